#include "platformer/brains.h"

#include "common/brain_file.h"
#include "common/numbers.h"

#include <stdlib.h>
#include <string.h>

const char *const platformer_chart_files[] = {"platformer/enemy.scxml", "platformer/boss.scxml",
                                              NULL};

/* The lowest bits are the blows. */
enum {
    SENSE_NEAR = 1 << 3,
    SENSE_GROUNDED = 1 << 4,
    SENSE_FAR = 1 << 5,
    SENSE_LEDGE = 1 << 6,
    SENSE_SHELLED = 1 << 7,
    SENSE_HURT = 1 << 5, /* the boss has these in place of the last three */
    SENSE_DESPERATE = 1 << 6,
};

static const fw_behavior enemy_behaviors[STATE_COUNT] = {{"patrol"}, {"chase"},   {"shell"},
                                                         {"slide"},  {"falling"}, {"dying"}};

/* What each state of the boss does. */
static const struct boss_move {
    fw_behavior behavior;
    enemy_state counts_as;
    bool advances;
    uint8_t command;
} boss_moves[] = {
    {{"asleep"}, STATE_PATROL},
    {{"stalk"}, STATE_CHASE, true},
    {{"hop"}, STATE_CHASE, true, FW_INPUT_JUMP},
    {{"pace"}, STATE_CHASE, true},
    {{"spit"}, STATE_CHASE, false, COMMAND_FIRE},
    {{"charge"}, STATE_CHASE, true, FW_INPUT_SPRINT},
    {{"pounce"}, STATE_CHASE, true, FW_INPUT_SPRINT | FW_INPUT_JUMP},
    {{"volley"}, STATE_CHASE, false, COMMAND_FIRE | FW_INPUT_JUMP},
    {{"dazed"}, STATE_SHELL},
    {{"dying"}, STATE_DYING},
};

static void free_charts(chart *charts) {
    for (int32_t i = 0; i < CHART_COUNT; i++) {
        fw_agents_destroy(charts[i].agent);
        fw_brain_destroy(charts[i].brain);
    }
}

static fw_status load_chart(const char *name, const fw_bindings *bindings, chart *chart,
                            fw_error *error) {
    fw_status status = brain_file_run(name, bindings, (fw_agents_desc){.count = 1}, &chart->brain,
                                      &chart->agent, error);
    if (status != FW_OK) {
        return status;
    }
    size_t size = fw_agents_state_size(chart->agent);
    return size <= MIND_WORDS * sizeof(uint64_t)
               ? FW_OK
               : fw_error_set(error, FW_OVER_LIMIT, name, 0,
                              "the chart needs %d bytes an enemy, and an enemy has %d", (int)size,
                              MIND_WORDS * (int)sizeof(uint64_t));
}

fw_status platformer_charts_load(brains *brains, world *world, fw_error *error) {
    fw_behavior boss_behaviors[COUNT_OF(boss_moves)];
    for (int32_t i = 0; i < COUNT_OF(boss_moves); i++) {
        boss_behaviors[i] = boss_moves[i].behavior;
    }
    const fw_bindings bindings[CHART_COUNT] = {
        {"stomped kicked struck near grounded far ledge shelled", enemy_behaviors, STATE_COUNT},
        {"stomped kicked struck near grounded hurt desperate", boss_behaviors,
         COUNT_OF(boss_moves)}};
    chart charts[CHART_COUNT] = {{0}};
    fw_status status = FW_OK;
    for (int32_t i = 0; i < CHART_COUNT && status == FW_OK; i++) {
        status = load_chart(platformer_chart_files[i], &bindings[i], &charts[i], error);
    }
    free_charts(status == FW_OK ? brains->charts : charts);
    if (status == FW_OK) {
        memcpy(brains->charts, charts, sizeof charts);
        for (int32_t i = 0; i < world->actor_count; i++) {
            world->actors[i].thinks = false;
            world->actors[i].gone |= world->actors[i].state == STATE_DYING; /* or it would revive */
        }
    }
    return status;
}

fw_status platformer_hunters_prepare(brains *brains, const stage *stage) {
    if (!stage->level->has_hunter) {
        return FW_OK;
    }
    fw_level tiles = stage->physics;
    tiles.platform_count = 0;
    fw_nav_graph_desc desc = {&tiles, &stage->gaits[ACTOR_HUNTER], {HERO_WIDTH, HUNTER_HEIGHT}};
    fw_status status = fw_nav_graph_create(&desc, &brains->graph);
    return status == FW_OK
               ? fw_nav_search_create(&(fw_nav_search_desc){brains->graph}, &brains->search)
               : status;
}

void platformer_brains_free(brains *brains) {
    free_charts(brains->charts);
    fw_nav_search_destroy(brains->search);
    fw_nav_graph_destroy(brains->graph);
}

fw_agents *platformer_agent_of(const brains *brains, actor *enemy) {
    fw_agents *agent = brains->charts[enemy->kind == ACTOR_BOSS ? CHART_BOSS : CHART_ENEMY].agent;
    if (!enemy->thinks) {
        memset(enemy->mind, 0, sizeof enemy->mind);
    }
    fw_agents_attach(agent, enemy->mind, sizeof enemy->mind);
    if (!enemy->thinks) {
        fw_agents_start(agent, 0);
        enemy->thinks = true;
    }
    return agent;
}

/* What one enemy knows during one tick. */
typedef struct outlook {
    const world *world;
    const stage *stage;
    actor *enemy;
    fw_cell hero; /* in pixels, from feet to feet */
    bool ledge;
} outlook;

static int32_t side_of_hero(const outlook *view) {
    enum { OVERHEAD = 12 }; /* running on past the hero keeps a chaser from shivering */
    return abs(view->hero.x) < OVERHEAD ? view->enemy->facing : view->hero.x < 0 ? -1 : 1;
}

static uint32_t perceive(outlook *view) {
    const actor *enemy = view->enemy;
    const fw_body *body = &enemy->character.body;
    int32_t across = view->world->hero.dead ? INT32_MAX : abs(view->hero.x);
    bool grounded = body_is_grounded(body);
    if (enemy->kind == ACTOR_BOSS) {
        int32_t health = view->world->boss_health;
        return (across <= BOSS_NOTICE ? SENSE_NEAR : 0) | (grounded ? SENSE_GROUNDED : 0) |
               (3 * health <= 2 * BOSS_HEALTH ? SENSE_HURT : 0) |
               (3 * health <= BOSS_HEALTH ? SENSE_DESPERATE : 0);
    }
    if (enemy->blows) { /* a blow is all that it notices, so no inner transition can come first */
        return SENSE_GROUNDED | (enemy->kind == ACTOR_SHELLED ? SENSE_SHELLED : 0);
    }
    if (enemy->kind > ACTOR_HUNTER) {
        return SENSE_GROUNDED; /* a plant or a cannonball has only to learn of its death */
    }
    bool hunts = enemy->kind == ACTOR_HUNTER;
    bool near = hunts ? across <= HUNTER_NOTICE
                      : across <= NOTICE_ACROSS && abs(view->hero.y) <= NOTICE_UPRIGHT;
    int32_t heading = enemy->state == STATE_CHASE ? side_of_hero(view) : enemy->facing;
    view->ledge = grounded && !enemy->winged && !enemy->in_shell &&
                  fw_body_ledge_ahead(&view->stage->physics, body, (float)(heading * LEDGE_PROBE));
    return (near ? SENSE_NEAR : 0) |
           (across > (hunts ? HUNTER_FORGET : FORGET_DISTANCE) ? SENSE_FAR : 0) |
           (grounded || enemy->winged || enemy->pilot.tick > 0 ? SENSE_GROUNDED : 0) |
           (view->ledge && !hunts ? SENSE_LEDGE : 0) |
           (enemy->kind == ACTOR_SHELLED ? SENSE_SHELLED : 0);
}

static uint8_t go_on_or_turn(const actor *enemy, bool turns) {
    uint16_t wall = enemy->facing < 0 ? FW_CONTACT_LEFT : FW_CONTACT_RIGHT;
    return command_toward(turns || (enemy->character.body.contacts & wall) ? -enemy->facing
                                                                           : enemy->facing);
}

static uint8_t patrol(const outlook *view) {
    const actor *enemy = view->enemy;
    if (!enemy->winged) {
        return go_on_or_turn(enemy, view->ledge);
    }
    enum { BOB_TICKS = 64, BOB_HEIGHT = 40 * FW_SUBPIXELS };
    fw_box box = enemy->character.body.box;
    fw_box home = box_standing(view->stage->level->spawns[enemy->spawn].cell, TILE, TILE);
    int32_t height = box_bottom(home) - (enemy->age / BOB_TICKS % 2 ? BOB_HEIGHT : 0);
    return go_on_or_turn(enemy, (box.x - home.x) * enemy->facing > FLYER_BEAT * FW_SUBPIXELS) |
           (box_bottom(box) > height + FW_SUBPIXELS ? COMMAND_UP : 0) |
           (box_bottom(box) < height - FW_SUBPIXELS ? COMMAND_DOWN : 0);
}

/* A hunter follows the graph to where the hero last stood, and from there closes in by sight. */
static uint8_t chase(brains *brains, const outlook *view) {
    actor *enemy = view->enemy;
    uint8_t command = command_toward(side_of_hero(view)) | FW_INPUT_SPRINT;
    if (enemy->winged) {
        return command | (view->hero.y < 0 ? COMMAND_UP : view->hero.y > 0 ? COMMAND_DOWN : 0);
    }
    if (enemy->kind != ACTOR_HUNTER) {
        return command;
    }
    uint8_t input;
    fw_nav_search_aim(brains->search, &(fw_nav_goal){view->world->quarry, .range = HUNTER_RANGE});
    fw_status status =
        fw_nav_search_follow(brains->search, &enemy->pilot, &enemy->character, &input);
    return status == FW_OK && !view->ledge ? command : input;
}

static uint8_t act(brains *brains, const outlook *view) {
    const actor *enemy = view->enemy;
    switch (enemy->state) {
    case STATE_PATROL:
        return patrol(view);
    case STATE_CHASE:
        return chase(brains, view);
    case STATE_SLIDE:
        return go_on_or_turn(enemy, false);
    case STATE_FALLING: /* a sliding shell keeps its speed and still rebounds */
        return enemy->in_shell && enemy->command ? go_on_or_turn(enemy, false) : 0;
    default:
        return 0;
    }
}

static uint8_t act_as_boss(const outlook *view, const struct boss_move *move, uint32_t time) {
    const actor *boss = view->enemy;
    int32_t heading =
        time == 0 || !(move->command & FW_INPUT_SPRINT) ? side_of_hero(view) : boss->facing;
    bool advances =
        move->advances && !fw_body_ledge_ahead(&view->stage->physics, &boss->character.body,
                                               (float)(heading * TILE) / 2);
    uint8_t command = move->command;
    if (time % BOSS_SPIT_TICKS != BOSS_SPIT_TICKS / 2) {
        command &= (uint8_t)~COMMAND_FIRE;
    }
    bool airborne = !body_is_grounded(&boss->character.body);
    return command | (advances || (airborne && move->advances) ? command_toward(heading) : 0);
}

static void think(brains *brains, outlook *view) {
    actor *enemy = view->enemy;
    fw_agents *agent = platformer_agent_of(brains, enemy);
    fw_agents_step(agent, 0, perceive(view) | enemy->blows, 1);
    enemy->blows = 0;
    int32_t behavior = max_int(fw_agents_behavior(agent, 0), 0);
    bool is_boss = enemy->kind == ACTOR_BOSS;
    uint8_t state = (uint8_t)(is_boss ? (int32_t)boss_moves[behavior].counts_as : behavior);
    if (state != enemy->state) {
        enemy->state = state;
        enemy->age = state == STATE_DYING ? 0 : enemy->age;
        enemy->pilot = (fw_nav_pilot){0};
        if (state != STATE_FALLING && state != STATE_DYING) {
            enemy->in_shell = !is_boss && (state == STATE_SHELL || state == STATE_SLIDE);
        }
    }
    enemy->command = is_boss ? act_as_boss(view, &boss_moves[behavior], fw_agents_time(agent, 0))
                             : act(brains, view);
}

void platformer_enemies_think(brains *brains, world *world, stage *stage) {
    fw_box hero = world->hero.character.body.box;
    platformer_place_lifts(world, stage);
    if (brains->graph && world->tick % HUNTER_RETARGET_TICKS == 0) {
        fw_nav_graph_locate(brains->graph, hero, &world->quarry);
    }
    for (actor *enemy = world->actors; enemy < world->actors + world->actor_count; enemy++) {
        if (actor_is_enemy(enemy)) {
            fw_box box = enemy->character.body.box;
            fw_cell offset = {(box_middle(hero) - box_middle(box)) / FW_SUBPIXELS,
                              (box_bottom(hero) - box_bottom(box)) / FW_SUBPIXELS};
            think(brains, &(outlook){world, stage, enemy, offset});
        }
    }
}
