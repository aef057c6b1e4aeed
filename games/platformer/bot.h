/* The autopilot. It plays ahead on copies of the world, under the real rules and the real enemy
 * brains, and then gives the hero the commands that worked.
 *
 * The search goes from landing to landing. The navigation graph says how far each landing is from
 * the goal and proposes the first move from it; when that move dies, others are drawn at random. */
#ifndef GAMES_PLATFORMER_BOT_H
#define GAMES_PLATFORMER_BOT_H

#include "foewit/random.h"
#include "platformer/brains.h"

enum { MAX_PLAN_TICKS = 1024, MAX_MOVE_TICKS = 120, MAX_TRAIL = 1536, PLACES = 512 };

/* Marks the command of a plan with which a move ends. */
enum { PLAN_WAYPOINT = 1 << 8 };

/* All that the autopilot remembers from tick to tick. Plain data that starts as zeros. */
typedef struct bot_memory {
    fw_random random;
    int32_t next, length; /* of the plan */
    int32_t rest;         /* ticks until it searches again */
    int32_t record;       /* the least distance from the goal that any plan has reached, plus 1 */
    int32_t setbacks;     /* searches since that fell */
    uint16_t plan[MAX_PLAN_TICKS];
    uint16_t visits[PLACES]; /* moves tried since then, in counters shared out among the cells */
} bot_memory;

typedef enum trail_kind { TRAIL_START, TRAIL_TRIED, TRAIL_DIED, TRAIL_CHOSEN } trail_kind;

typedef struct trail_point {
    fw_vec2 at;
    trail_kind kind; /* of the line that leads here */
} trail_point;

/* A picture of the last search, for the AI view. */
typedef struct bot_trail {
    int32_t moves, ticks;
    int32_t count;
    trail_point points[MAX_TRAIL];
} bot_trail;

typedef struct bot {
    bot_memory memory;
    bot_trail trail;
    uint8_t *tracks; /* for each tile, whether a lift makes it worth counting as ground */
    fw_nav_graph *graph;
    fw_nav_search *route;
    struct bot_tree *tree; /* scratch memory */
} bot;

/* bot.c */
fw_status platformer_bot_create(bot *bot, const stage *stage, uint64_t seed);
void platformer_bot_free(bot *bot);
void platformer_bot_set_tile(bot *bot, const stage *stage, fw_cell cell);

/* Drops the plan, as when a person has the controls. */
void platformer_bot_forget(bot *bot);

/* The hero's command for this tick. Leaves the world and the stage as they were. */
uint8_t platformer_bot_command(bot *bot, brains *brains, const world *world, stage *stage);

/* bot_moves.c */
typedef enum move_kind { MOVE_FOLLOW, MOVE_STEER, MOVE_POUNCE, MOVE_REPLAY } move_kind;

typedef struct bot_move {
    move_kind kind;
    fw_nav_pilot pilot; /* a steered move keeps its edge here too */
    int32_t ticks;      /* after which it ends as soon as the hero is on the ground */
    int32_t prey;       /* the enemy to pounce on */
    uint8_t extra;      /* held throughout */
    const uint16_t *replay;
} bot_move;

/* The move to try from a world, after `tries` others. */
bot_move platformer_bot_choose(bot *bot, const world *world, int32_t tries);
uint8_t platformer_bot_steer(const bot *bot, bot_move *move, int32_t tick, const world *world);

/* An estimate in ticks, or NOBODY when the hero is over a pit. */
int32_t platformer_bot_distance(const bot *bot, const world *world);

/* bot_search.c */
struct bot_tree *platformer_bot_tree_create(void);

/* Improves the plan, within a budget of steps of one body. Returns the distance at its end. */
int32_t platformer_bot_search(bot *bot, brains *brains, const world *world, stage *stage,
                              int32_t budget);

#endif
