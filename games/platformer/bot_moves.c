/* The moves that the autopilot tries, and how it judges where they leave the hero. */
#include "platformer/bot.h"

#include "common/numbers.h"

#include <stdlib.h>

enum {
    STRIDE_TICKS = 12, /* of plain walking between two waypoints */
    LONGEST_JUMP = 11, /* columns */
    FULL_JUMP_TICKS = 22,
    MISS_TICKS = 400,      /* the price of having no route at all */
    MISS_TICKS_A_CELL = 8, /* and of each cell by which the best one falls short */
    BOSS_TICKS_A_POINT = 50,
    BOSS_PULL = 400, /* pixels within which the boss draws the hero more than the goal does */
    FIRE_TICKS = 12,
};

/* The boss if it is near, or else the nearest enemy. */
static const actor *find_prey(const world *world, int32_t *pixels) {
    const actor *prey = NULL;
    *pixels = BOSS_PULL;
    for (const actor *actor = world->actors; actor < world->actors + world->actor_count; actor++) {
        int32_t gap = abs(box_middle(actor->character.body.box) -
                          box_middle(world->hero.character.body.box)) /
                      FW_SUBPIXELS;
        bool is_boss = actor->kind == ACTOR_BOSS && gap < BOSS_PULL;
        if (is_boss || (actor_is_enemy(actor) && gap < *pixels)) {
            prey = actor;
            *pixels = gap;
        }
        if (is_boss) {
            break;
        }
    }
    return prey;
}

int32_t platformer_bot_distance(const bot *bot, const world *world) {
    fw_cell node;
    fw_nav_reach reach;
    if (world->outcome == OUTCOME_WIN) {
        return 0;
    }
    if (fw_nav_graph_locate(bot->graph, world->hero.character.body.box, &node) != FW_OK ||
        fw_nav_search_reach(bot->route, node, &reach) > FW_PARTIAL) {
        return NOBODY;
    }
    int32_t distance = 1 + reach.ticks;
    if (reach.miss > 0) {
        distance += MISS_TICKS + MISS_TICKS_A_CELL * reach.miss;
    }
    if (world->boss_health > 0) {
        int32_t pixels;
        const actor *prey = find_prey(world, &pixels);
        distance += world->boss_health * BOSS_TICKS_A_POINT +
                    (prey && prey->kind == ACTOR_BOSS ? pixels : BOSS_PULL) / 4;
    }
    return distance;
}

/* A column with ground in it, mostly on the side of the goal. */
static int32_t choose_column(bot *bot, fw_box hero, int32_t *sign) {
    enum { ATTEMPTS = 3, HEADROOM = 4 };
    fw_random *random = &bot->memory.random;
    fw_cell here = box_cell(hero);
    fw_cell node;
    fw_nav_reach reach;
    bool leftward = fw_nav_graph_locate(bot->graph, hero, &node) == FW_OK &&
                    fw_nav_search_reach(bot->route, node, &reach) == FW_OK && reach.end.x < here.x;
    *sign = fw_random_chance(random, 0.2f) == leftward ? 1 : -1;
    int32_t column = here.x;
    for (int32_t attempt = 0; attempt < ATTEMPTS; attempt++) {
        column = max_int(here.x + *sign * fw_random_between(random, 0, LONGEST_JUMP), 0);
        fw_box above = box_standing((fw_cell){column, here.y - HEADROOM}, HERO_WIDTH, HERO_HEIGHT);
        if (fw_nav_graph_locate(bot->graph, above, &node) == FW_OK) {
            break;
        }
    }
    return column;
}

static bot_move choose_jump(bot *bot, const world *world) {
    fw_random *random = &bot->memory.random;
    int32_t sign;
    bot_move move = {.kind = MOVE_STEER};
    fw_nav_edge *edge = &move.pilot.edge;
    edge->to.x = choose_column(bot, world->hero.character.body.box, &sign);
    /* More than half start at once, and about as many go as high as they can. */
    edge->jump_tick = (uint8_t)max_int(fw_random_between(random, -14, 14), 0);
    edge->jump_tick += edge->jump_tick == 0 && world->hero.character.jump_held;
    edge->jump_ticks = (uint8_t)fw_random_between(random, 1, FULL_JUMP_TICKS + 8);
    edge->lead = command_toward(sign) | FW_INPUT_SPRINT;
    edge->lead_ticks = edge->jump_tick;
    if (fw_random_chance(random, 0.2f)) { /* up or back first, and across later */
        edge->lead = fw_random_chance(random, 0.5f) ? command_toward(-sign) : 0;
        edge->lead_ticks = (uint8_t)fw_random_between(random, 4, 24);
    }
    move.ticks = edge->jump_tick + 2;
    return move;
}

static bot_move choose_at_random(bot *bot, const world *world) {
    fw_random *random = &bot->memory.random;
    int32_t roll = fw_random_between(random, 1, 100);
    int32_t pixels;
    const actor *prey = find_prey(world, &pixels);
    bot_move move = choose_jump(bot, world);
    fw_nav_edge *edge = &move.pilot.edge;
    if (roll <= 16) { /* wait */
        *edge =
            (fw_nav_edge){.to = box_cell(world->hero.character.body.box), .lead_ticks = UINT8_MAX};
        edge->lead_ticks = roll <= 8 ? edge->lead_ticks : 0;
        move.ticks = fw_random_between(random, 4, 70);
    } else if (roll <= 28) { /* run */
        edge->jump_ticks = 0;
        move.ticks = fw_random_between(random, 4, 28);
    } else if (prey && roll <= (prey->kind == ACTOR_BOSS ? 70 : 38)) {
        move.kind = MOVE_POUNCE;
        move.prey = prey->id;
    }
    return move;
}

bot_move platformer_bot_choose(bot *bot, const world *world, int32_t tries) {
    /* The graph is for a small hero, which a grown one matches by crouching. */
    bool grown = world->hero.power != POWER_SMALL;
    bool follows = tries == 0 || (tries == 1 && grown);
    bot_move move = follows ? (bot_move){.kind = MOVE_FOLLOW, .ticks = STRIDE_TICKS}
                            : choose_at_random(bot, world);
    bool crouches = grown && (follows ? tries == 1 : fw_random_chance(&bot->memory.random, 0.3f));
    move.extra = crouches ? COMMAND_DOWN : 0;
    return move;
}

uint8_t platformer_bot_steer(const bot *bot, bot_move *move, int32_t tick, const world *world) {
    const fw_character *hero = &world->hero.character;
    uint8_t command = 0;
    if (move->kind == MOVE_REPLAY) {
        return (uint8_t)move->replay[tick];
    }
    if (move->kind == MOVE_FOLLOW) {
        fw_nav_search_follow(bot->route, &move->pilot, hero, &command);
    } else {
        const actor *prey = move->kind == MOVE_POUNCE ? world_find_actor(world, move->prey) : NULL;
        if (prey) {
            move->pilot.edge.to = box_cell(prey->character.body.box);
        }
        command = fw_nav_graph_steer(bot->graph, &move->pilot.edge, tick, hero);
    }
    bool fires = world->hero.power == POWER_FIERY && world->tick % FIRE_TICKS == 0;
    return command | move->extra | (fires ? COMMAND_FIRE : 0);
}
