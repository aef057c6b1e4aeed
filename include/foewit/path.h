/* Cheapest paths on a grid. State the problem in a query, and the library picks the algorithm.
 *
 * Every option of a query combines with every other, and with all that a grid can hold. An answer
 * is exact, and depends on what the grid holds now, never on the edits that led there. Only
 * fw_grid_prepare may change which of several equal routes it is. */
#ifndef FOEWIT_PATH_H
#define FOEWIT_PATH_H

#include "foewit/grid.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FW_MAX_TURN_COST 1000

/* Whether a path may end at x,y. It must not edit the grid or use the search that calls it. */
typedef bool (*fw_accept_fn)(void *user, int32_t x, int32_t y);

typedef struct fw_query {
    fw_cell start, goal;
    int32_t movement; /* the index of the unit's class in the grid, which also gives its size */

    /* Several goals, in place of `goal` unless NULL: the path leads to the cheapest to reach. */
    const fw_cell *goals;
    int32_t goal_count;

    /* A goal that is a condition. With any of these set, a goal is a target, which may be blocked,
     * and the path ends at the cheapest position that meets them all. */
    int32_t range;     /* at most this far, by fw_grid_distance; 0 sets no limit */
    int32_t min_range; /* at least this far */
    bool in_sight;     /* by fw_grid_sees */
    bool aligned;      /* on a line of equal steps: a row, a column, or with 8 moves a diagonal */
    fw_accept_fn accept;
    void *user;

    /* When no goal can be reached, go to the position nearest to one in a straight line (of several
     * such, the cheapest to reach) and return FW_PARTIAL. */
    bool partial;

    bool leave_blocked_start; /* a unit caught in a wall may step to an open neighbour */

    /* Return only waypoints, with a straight walk from each to the next. With 8 moves they are
     * joined at any angle, wherever the unit's whole body stays clear of corners and other ground,
     * and the cost is that of the shortened route. With 4 moves or hexagons the route is the
     * cheapest one with the fewest turns. Both ends of a portal or of a step across a wrapped edge
     * are waypoints. */
    bool smooth;

    /* Added to the cost at each change of heading, up to FW_MAX_TURN_COST. The first step is free,
     * as is the first after a portal. With `smooth`, the waypoints are this route's corners. */
    float turn_cost;
} fw_query;

/* Why a path falls short of what was asked. */
typedef enum fw_shortfall {
    FW_SHORTFALL_NONE,
    FW_SHORTFALL_START_BLOCKED,
    FW_SHORTFALL_GOAL_BLOCKED,
    FW_SHORTFALL_NO_ROUTE,
    FW_SHORTFALL_EDITS, /* see fw_search_step and fw_field_next */
} fw_shortfall;

/* Set `cells` and `capacity`; a search fills in the rest. */
typedef struct fw_path {
    fw_cell *cells; /* from the start to the end, both included */
    int32_t capacity;
    int32_t count;
    double cost;   /* in cells: a straight step on ground of cost 1 is 1 */
    int32_t nodes; /* how many the search expanded */
    fw_shortfall shortfall;
} fw_path;

/* ---- Searches ---- */

/* Scratch memory for one thread. It grows to fit the largest search so far and is then reused. */
typedef struct fw_search fw_search;

typedef struct fw_search_desc {
    const fw_grid *grid; /* must outlive the search */
    fw_allocator allocator;
} fw_search_desc;

FW_API fw_status fw_search_create(const fw_search_desc *desc, fw_search **search);
FW_API void fw_search_destroy(fw_search *search);

/* Returns FW_OK, FW_PARTIAL or FW_UNREACHABLE. After FW_BUFFER_TOO_SMALL the path is filled in as
 * usual, with the count that is needed and as many of the first cells as fit. An end outside the
 * map is FW_OUT_OF_BOUNDS. */
FW_API fw_status fw_search_find(fw_search *search, const fw_query *query, fw_path *path);

/* Answers queries[i] in paths[i] and statuses[i]. Returns the first negative status, or FW_OK. */
FW_API fw_status fw_search_find_many(fw_search *search, const fw_query *queries, int32_t count,
                                     fw_path *paths, fw_status *statuses);

/* Starts a sliced search, in place of any that is under way. The query and its goals are copied. */
FW_API fw_status fw_search_begin(fw_search *search, const fw_query *query);

/* Expands at most `budget` more nodes. Returns FW_PENDING, or the answer as fw_search_find would,
 * which later calls repeat. With no search begun, or after fw_search_find, it returns FW_STALE.
 *
 * The grid may be edited between calls, and the answer is exact for the grid as it is at the end.
 * The search starts again only if edits spoil the very route that it found, or if more than 256
 * cells change between two calls. So that it always ends, it does so at most three times. After
 * that the route is returned as far as it can be walked, as FW_PARTIAL with FW_SHORTFALL_EDITS. */
FW_API fw_status fw_search_step(fw_search *search, int32_t budget, fw_path *path);

/* The state of a sliced search. Snapshot and restore its grid along with it. */
FW_API fw_status fw_search_snapshot(const fw_search *search, fw_stream *stream);
FW_API fw_status fw_search_restore(fw_search *search, fw_stream *stream);

/* Shades the cells that the latest search reached, with its frontier fainter. */
FW_API void fw_search_draw(const fw_search *search, fw_color color, fw_draw_list *list);

/* A line through the centres of the path's cells. */
FW_API void fw_path_draw(const fw_path *path, const fw_grid *grid, fw_color color,
                         fw_draw_list *list);

/* ---- The scheduler: one frame's budget, shared among the searches of many agents ---- */

typedef struct fw_scheduler fw_scheduler;

typedef struct fw_scheduler_desc {
    const fw_grid *grid; /* must outlive the scheduler */
    int32_t agent_count; /* from 1 to 1,048,576; agents are numbered from 0 */
    fw_allocator allocator;
} fw_scheduler_desc;

FW_API fw_status fw_scheduler_create(const fw_scheduler_desc *desc, fw_scheduler **scheduler);
FW_API void fw_scheduler_destroy(fw_scheduler *scheduler);

/* Replaces the agent's request. A NULL query only cancels it. */
FW_API fw_status fw_scheduler_request(fw_scheduler *scheduler, int32_t agent,
                                      const fw_query *query);

/* Expands at most `budget` nodes, in equal shares among the waiting agents. What one leaves unused
 * goes to the others, and the turn carries over to the next call, so none starves. Returns
 * FW_PENDING while any still waits. */
FW_API fw_status fw_scheduler_run(fw_scheduler *scheduler, int32_t budget);

/* The agent's answer as fw_search_step gives it: FW_PENDING while it waits, and FW_STALE if it has
 * no request. */
FW_API fw_status fw_scheduler_result(const fw_scheduler *scheduler, int32_t agent, fw_path *path);

FW_API fw_status fw_scheduler_snapshot(const fw_scheduler *scheduler, fw_stream *stream);
FW_API fw_status fw_scheduler_restore(fw_scheduler *scheduler, fw_stream *stream);

#ifdef __cplusplus
}
#endif

#endif
