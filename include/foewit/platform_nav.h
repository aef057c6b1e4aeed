/* Platform navigation: where a character can walk, jump and drop, and the inputs that do it.
 *
 * A node is a cell in which the character can stand, centred, with its feet in that cell. Row -1
 * is the top of the map. Each edge was found by flying it with the real controller. */
#ifndef FOEWIT_PLATFORM_NAV_H
#define FOEWIT_PLATFORM_NAV_H

#include "foewit/platform.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- The graph ---- */

/* It depends on its tiles alone, so after a rollback just set those that differ. */
typedef struct fw_nav_graph fw_nav_graph;

/* A way that your own rules provide, such as a pipe, taken by holding FW_INPUT_DROP at `from`. */
typedef struct fw_nav_link {
    fw_cell from, to;
    int32_t ticks; /* from 1 to 65535 */
} fw_nav_link;

typedef struct fw_nav_graph_desc {
    const fw_level *level; /* copied, without the platforms that are moving; at most 2^24 tiles */
    const fw_gait *gait;   /* NULL for the default; it needs gravity, acceleration and speed */
    fw_vec2 size;          /* of the character, in pixels; at most 16 tiles each way */
    const fw_nav_link *links;
    int32_t link_count;
    fw_allocator allocator;
} fw_nav_graph_desc;

typedef enum fw_nav_kind {
    FW_NAV_WALK,
    FW_NAV_JUMP,
    FW_NAV_FALL, /* off a ledge */
    FW_NAV_DROP, /* through one-way ground */
    FW_NAV_LINK,
} fw_nav_kind;

/* A move from rest at `from`: hold `lead` for `lead_ticks`, then steer for the middle of `to`. */
typedef struct fw_nav_edge {
    fw_cell from, to;
    uint16_t ticks; /* its cost; for a walk, at full speed */
    uint8_t kind;   /* an fw_nav_kind */
    uint8_t lead;   /* fw_input bits */
    uint8_t lead_ticks;
    uint8_t jump_tick, jump_ticks; /* when the jump is pressed, and for how long */
} fw_nav_edge;

FW_API fw_status fw_nav_graph_create(const fw_nav_graph_desc *desc, fw_nav_graph **graph);
FW_API void fw_nav_graph_destroy(fw_nav_graph *graph);

/* Changes a tile and repairs the edges near it, giving the graph that a new build would. It
 * allocates only if the edges come to twice their first number. Aim searches again afterwards. */
FW_API fw_status fw_nav_graph_set_tile(fw_nav_graph *graph, fw_cell cell, fw_tile tile);

/* The node that `box` stands on, or else the first one below it. FW_UNREACHABLE over a pit. */
FW_API fw_status fw_nav_graph_locate(const fw_nav_graph *graph, fw_box box, fw_cell *node);

/* A character at rest on a node. FW_UNREACHABLE if the cell is none. */
FW_API fw_status fw_nav_graph_stand(const fw_nav_graph *graph, fw_cell node,
                                    fw_character *character);

/* The edge at `index` among those that leave `node`. FW_UNREACHABLE past the last. */
FW_API fw_status fw_nav_graph_edge(const fw_nav_graph *graph, fw_cell node, int32_t index,
                                   fw_nav_edge *edge);

/* The input for tick `tick` of an edge, which may be one of your own making. */
FW_API uint8_t fw_nav_graph_steer(const fw_nav_graph *graph, const fw_nav_edge *edge, int32_t tick,
                                  const fw_character *character);

/* The nodes and edges in sight, in pixels, each jump as the arc that is really flown, and each
 * link as an arrow at either end. */
FW_API void fw_nav_graph_draw(const fw_nav_graph *graph, fw_color walks, fw_color jumps,
                              fw_color falls, fw_draw_list *list);

/* ---- Routes ---- */

/* The way to one goal from everywhere. Any number of characters can follow it. */
typedef struct fw_nav_search fw_nav_search;

typedef struct fw_nav_search_desc {
    const fw_nav_graph *graph; /* must outlive the search */
    fw_allocator allocator;
} fw_nav_search_desc;

typedef struct fw_nav_goal {
    fw_cell cell;
    fw_cell extent; /* the goal takes in this many more cells to the right and downward */
    int32_t range;  /* bounds the work: only this many columns either side count; 0 for all */
} fw_nav_goal;

FW_API fw_status fw_nav_search_create(const fw_nav_search_desc *desc, fw_nav_search **search);
FW_API void fw_nav_search_destroy(fw_nav_search *search);

/* Costs nothing if neither the goal nor the graph has changed. Until it is called, and after the
 * graph changes, the calls below give FW_STALE. */
FW_API fw_status fw_nav_search_aim(fw_nav_search *search, const fw_nav_goal *goal);

/* The same in slices. A step looks at no more than `budget` cells, and returns FW_PENDING until the
 * search is whole. That takes one look at each cell in range and a second at each node. The state
 * depends only on the graph, the goal and the budget spent, so to roll back, begin and spend it. */
FW_API fw_status fw_nav_search_begin(fw_nav_search *search, const fw_nav_goal *goal);
FW_API fw_status fw_nav_search_step(fw_nav_search *search, int32_t budget);

typedef struct fw_nav_reach {
    fw_cell end;   /* in the goal, or else the nearest to it that can be reached */
    int32_t miss;  /* from there to the goal, in cells across plus cells up or down */
    int32_t ticks; /* the cost of the edges that lead there */
} fw_nav_reach;

/* Whether the goal can be reached from a node: FW_OK, or FW_PARTIAL with how far one gets.
 * FW_UNREACHABLE if the cell is no node or is out of range, and FW_PENDING if a sliced search has
 * not come to it yet; a follower waits there. */
FW_API fw_status fw_nav_search_reach(const fw_nav_search *search, fw_cell node,
                                     fw_nav_reach *reach);

/* What one follower remembers. Plain data that starts as zeros; zero it after a knock. */
typedef struct fw_nav_pilot {
    fw_nav_edge edge; /* being flown */
    int32_t tick;     /* of that edge, or 0 between edges */
} fw_nav_pilot;

/* This tick's input for a character in any state. FW_PENDING on the way; at the end, and with an
 * input that brings it to rest there, what fw_nav_search_reach says. */
FW_API fw_status fw_nav_search_follow(const fw_nav_search *search, fw_nav_pilot *pilot,
                                      const fw_character *character, uint8_t *input);

typedef struct fw_nav_route {
    uint8_t *inputs; /* yours: one for each tick */
    int32_t capacity;
    int32_t count; /* how many there are, even after FW_BUFFER_TOO_SMALL */
    fw_cell end;   /* where they leave the character, at rest */
} fw_nav_route;

/* The whole route as the inputs that fly it. FW_PARTIAL if it ends short of the goal, as it does
 * at a link, and FW_UNREACHABLE if the character is falling to no node at all. FW_PENDING, with
 * no inputs, until a sliced search is whole. */
FW_API fw_status fw_nav_search_route(const fw_nav_search *search, const fw_character *character,
                                     fw_nav_route *route);

#ifdef __cplusplus
}
#endif

#endif
