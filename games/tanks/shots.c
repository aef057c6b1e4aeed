/* How shots fly and what they break. A shot runs along the line between two rows or columns of
 * cells, touches both, and never covers more than half a cell in a tick. */
#include "common/palette.h"
#include "tanks/world.h"

enum { MAX_SHOT_TICKS = 150, EARSHOT = 40 };

/* In a large battle, only what happens near the first player is heard or throws sparks. */
static void show(world *world, fw_cell at, effect_kind kind, fw_color color, sound sound) {
    if (manhattan(at, tank_center(&world->tanks[0])) < EARSHOT * CELL || !world->stage.is_battle) {
        effects_add(&world->effects, (effect){kind, in_cells(at), 0.55f, color});
        effects_sound(&world->effects, sound);
    }
}

int32_t tanks_shot_speed(const world *world, int32_t slot) {
    const tank *tank = &world->tanks[slot];
    int32_t speed = tank_models[tank->kind].shot_speed + tank->stars * STAR_SHOT_SPEED;
    return is_enemy(world, slot) ? speed * world->handicap.shot_speed_percent / 100 : speed;
}

void tanks_fire(world *world, int32_t slot) {
    tank *tank = &world->tanks[slot];
    if (tank->reloading > 0 || world->now.shot_count == world->tank_count * SHOTS_PER_TANK) {
        return;
    }
    bool enemy = is_enemy(world, slot);
    int32_t reload = tank_models[tank->kind].reload - tank->stars * STAR_RELOAD;
    tank->reloading = enemy ? reload * world->handicap.reload_percent / 100 : reload;
    tank->fired_at = world->now.tick;
    fw_cell muzzle = stepped(tank_center(tank), tank->facing, CELL - SHOT_RADIUS);
    world->shots[world->now.shot_count++] =
        (shot){muzzle, tank->facing, tanks_shot_speed(world, slot), .shooter = slot};
    world->now.enemy_shots += enemy;
    if (tank->kind == KIND_PLAYER || !world->stage.is_battle) {
        effects_sound(&world->effects, enemy ? SOUND_ENEMY_SHOT : SOUND_SHOT);
    }
}

fw_cell tanks_shot_cell(const shot *shot, int32_t side) {
    fw_cell point = stepped(shot->at, turned(shot->toward, side ? 1 : 3), CELL / 2);
    return (fw_cell){(point.x + CELL) / CELL - 1, (point.y + CELL) / CELL - 1};
}

static void strike_base(world *world, const shot *shot) {
    if (!is_enemy(world, shot->shooter) || world->now.base_health == 0) {
        show(world, shot->at, EFFECT_SPARKS, COLOR_SILVER, SOUND_CLANG);
        return;
    }
    world->now.base_hit_at = world->now.tick;
    bool falls = --world->now.base_health == 0;
    fw_vec2 center = in_cells(center_of(world->stage.places.base));
    effects_add(&world->effects,
                (effect){falls ? EFFECT_EXPLOSION : EFFECT_RING, center, 3, COLOR_RED});
    effects_sound(&world->effects, falls ? SOUND_BIG_EXPLOSION : SOUND_ALARM);
}

static bool strikes_ground(world *world, const shot *shot) {
    uint32_t struck = 0;
    for (int32_t side = 0; side < TILE; side++) {
        fw_cell cell = tanks_shot_cell(shot, side);
        ground kind = tanks_ground_at(world->stage.grid, cell);
        struck |= 1u << kind;
        if (kind == GROUND_BRICK) {
            fw_grid_set(world->stage.grid, cell, GROUND_EMPTY);
        }
    }
    if (struck & 1u << GROUND_BASE) {
        strike_base(world, shot);
    } else if (struck & 1u << GROUND_BRICK) {
        show(world, shot->at, EFFECT_DEBRIS, COLOR_RUST, SOUND_CRUMBLE);
    } else if (struck & 1u << GROUND_STEEL) {
        show(world, shot->at, EFFECT_SPARKS, COLOR_SILVER, SOUND_CLANG);
    } else {
        return false;
    }
    return true;
}

static void wound(world *world, int32_t slot, const shot *shot) {
    tank *tank = &world->tanks[slot];
    world->now.enemy_hits += is_enemy(world, shot->shooter);
    if (tank->shielded > 0) {
        show(world, shot->at, EFFECT_SPARKS, COLOR_CYAN, SOUND_CLANG);
        return;
    }
    tank->hit_at = world->now.tick;
    if (tank->health > 1) {
        tank->health--;
        show(world, shot->at, EFFECT_SPARKS, COLOR_YELLOW,
             tank->kind == KIND_PLAYER ? SOUND_HURT : SOUND_HIT);
        return;
    }
    tanks_destroy_tank(world, slot);
    show(world, shot->at, EFFECT_DEBRIS, COLOR_GREY, SOUND_EXPLOSION);
    if (shot->shooter < world->player_count) {
        int32_t points = tank_models[tank->kind].score;
        world->now.score += points;
        effects_add(&world->effects, (effect){EFFECT_NUMBER, in_cells(tank_center(tank)), 0.8f,
                                              COLOR_WHITE, points});
    }
}

/* Shots pass through the shooter's own side. */
static bool strikes_tank(world *world, const shot *shot) {
    for (int32_t side = 0; side < TILE; side++) {
        int32_t slot = tanks_holder(world, tanks_shot_cell(shot, side));
        if (slot == NOBODY || is_enemy(world, slot) == is_enemy(world, shot->shooter) ||
            !is_active(&world->tanks[slot])) {
            continue;
        }
        fw_cell center = tank_center(&world->tanks[slot]);
        if (max_int(abs(center.x - shot->at.x), abs(center.y - shot->at.y)) < CELL + SHOT_RADIUS) {
            wound(world, slot, shot);
            return true;
        }
    }
    return false;
}

/* Shots of the two sides destroy each other. The reach covers all that two can close in a tick. */
static void cancel_meeting_shots(world *world) {
    for (shot *ours = world->shots; ours < world->shots + world->now.shot_count; ours++) {
        if (is_enemy(world, ours->shooter)) {
            continue;
        }
        for (shot *theirs = world->shots;
             ours->speed > 0 && theirs < world->shots + world->now.shot_count; theirs++) {
            if (manhattan(ours->at, theirs->at) <= CELL / 2 && theirs->speed > 0 &&
                is_enemy(world, theirs->shooter)) {
                ours->speed = theirs->speed = 0;
                show(world, ours->at, EFFECT_PUFF, COLOR_WHITE, SOUND_BUMP);
            }
        }
    }
}

void tanks_move_shots(world *world) {
    cancel_meeting_shots(world);
    int32_t kept = 0;
    for (int32_t i = 0; i < world->now.shot_count; i++) {
        shot shot = world->shots[i];
        shot.at = stepped(shot.at, shot.toward, shot.speed);
        if (shot.speed > 0 && ++shot.age < MAX_SHOT_TICKS && !strikes_tank(world, &shot) &&
            !strikes_ground(world, &shot)) {
            world->shots[kept++] = shot;
        }
    }
    world->now.shot_count = kept;
}
