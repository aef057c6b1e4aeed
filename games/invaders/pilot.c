/* The two pilots. Both see only what is on the screen. */
#include "common/firing_range.h"
#include "common/numbers.h"
#include "invaders/brains.h"

#include <math.h>

/* `reflex` scores a bullet as 10 / (f + 1), and takes twice that from its bonus. */
#define REFLEX_CAUTION (2 * 10.0f)
#define REFLEX_LINED_UP 20.0f
#define REFLEX_LINED_UP_BONUS 5.0f

enum { AUTO_BUDGET = 140 };

#define AUTO_EAGERNESS 0.5f
#define AUTO_PRACTICE_EAGERNESS 0.1f
#define AUTO_LOW_TARGET_PULL 0.6f /* pixels of travel that a target one pixel lower is worth */
#define AUTO_SHIELD_DETOUR 150.0f
#define AUTO_CAUTION 3.0f /* pixels that it adds to its hull */

fw_status invaders_create_pilot(brains *brains) {
    int32_t capacity = brains->world->level ? MAX_BULLETS + MAX_ALIENS : PRACTICE_BULLETS;
    return fw_dodger_create(&(fw_dodger_desc){capacity, .budget = AUTO_BUDGET}, &brains->dodger);
}

static float aim_bonus(float ship_x, float enemy_x) {
    float distance = fabsf(enemy_x - ship_x);
    return distance <= REFLEX_LINED_UP ? REFLEX_LINED_UP_BONUS : 1 / (distance + 1);
}

static ship_command command_by_reflex(const world *world) {
    const scene *now = &world->now;
    fw_ship ship = invaders_ship(world);
    float bonuses[FW_SHIP_MOVE_COUNT] = {0};
    for (int move = 0; move < FW_SHIP_MOVE_COUNT; move++) {
        float x = fw_ship_step(&ship, (fw_ship_move)move).x;
        for (int32_t slot = 0; slot < MAX_ALIENS; slot++) {
            bonuses[move] +=
                now->aliens[slot].health > 0 ? aim_bonus(x, now->aliens[slot].at.x) : 0;
        }
        bonuses[move] += now->boss.health > 0 ? aim_bonus(x, now->boss.at.x) : 0;
    }
    fw_bullet_arrays bullets = fw_bullets_arrays(world->bullets);
    ship_command command = {.fire = true};
    fw_dodge_reflex(&ship, &bullets, bonuses, REFLEX_CAUTION, &command.move);
    return command;
}

/* The column in which a shot fired now would meet something that keeps its velocity. */
static float meeting_column(const scene *now, fw_vec2 at, fw_vec2 velocity) {
    float ticks = (now->ship.y - at.y) / (SHOT_SPEED + velocity.y);
    return clamp_float(at.x + velocity.x * ticks, SHIP_EDGE, FIELD_WIDTH - SHIP_EDGE);
}

static bool is_under_shield(const scene *now, float x) {
    bool under = false;
    for (int32_t i = 0; i < SHIELD_BLOCKS && !under; i++) {
        under = now->blocks[i] > 0 &&
                fabsf(rect_center(invaders_block(i)).x - x) <= BLOCK_SIZE / 2.0f + SHOT_RADIUS;
    }
    return under;
}

typedef struct firing_plan {
    float column;
    bool lined_up; /* with anything, right now */
} firing_plan;

/* Prefers what is near, low and not behind a shield. A diver is shot at but never sought. */
static firing_plan choose_target(const scene *now) {
    firing_plan plan = {FIELD_WIDTH / 2.0f};
    if (now->boss.health > 0) {
        plan.column = meeting_column(now, now->boss.at, now->boss.velocity);
        plan.lined_up = fabsf(plan.column - now->ship.x) < BOSS_WIDTH * 0.6f;
    }
    float least = INFINITY;
    for (int32_t slot = 0; slot < MAX_ALIENS; slot++) {
        const alien *alien = &now->aliens[slot];
        if (alien->health == 0 || alien->at.y > now->ship.y) {
            continue;
        }
        float column = meeting_column(now, alien->at, alien->velocity);
        float cost = fabsf(column - now->ship.x);
        plan.lined_up |= cost < ALIEN_WIDTH * 0.6f;
        cost -= alien->at.y * AUTO_LOW_TARGET_PULL;
        if (cost >= least || fabsf(alien->velocity.y) > 1) {
            continue;
        }
        cost += is_under_shield(now, column) ? AUTO_SHIELD_DETOUR : 0;
        if (cost < least) {
            least = cost;
            plan.column = column;
        }
    }
    return plan;
}

static ship_command command_by_plan(const brains *brains, fw_course *course) {
    const world *world = brains->world;
    const scene *now = &world->now;
    rammers room;
    fw_bullet_arrays threats[] = {fw_bullets_arrays(world->bullets), invaders_rammers(now, &room)};
    firing_plan plan = choose_target(now);
    fw_dodge_query query = {invaders_ship(world), threats, COUNT_OF(threats),
                            .goal = {plan.column, SHIP_LINE}, .eagerness = AUTO_EAGERNESS};
    if (world->level) {
        query.ship.radius += AUTO_CAUTION;
    } else {
        query.goal = range_sweep((fw_vec2){FIELD_WIDTH, FIELD_HEIGHT}, now->tick);
        query.eagerness = AUTO_PRACTICE_EAGERNESS;
        query.course = course;
    }
    fw_dodge dodge;
    fw_dodger_plan(brains->dodger, &query, &dodge);
    return (ship_command){dodge.move, plan.lined_up};
}

void invaders_command_ship(brains *brains) {
    brains->commands.ship = brains->pilot == PILOT_REFLEX
                                ? command_by_reflex(brains->world)
                                : command_by_plan(brains, &brains->memories.course);
}

void invaders_advise_ship(const brains *brains) {
    command_by_plan(brains, NULL);
}
