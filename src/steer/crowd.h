/* The inside of a crowd. crowd.c keeps the agents, crowd_routes.c their fields and crowd_space.c
 * their bodies. crowd_step.c decides what each does, and crowd_push.c clears its way.
 *
 * Positions are indices into the grid's arrays. An agent moves only through fwi_crowd_move and only
 * into empty cells, one agent after another, so no decision can cause an overlap or a swap. */
#ifndef FOEWIT_STEER_CROWD_H
#define FOEWIT_STEER_CROWD_H

#include "foewit/crowd.h"

#include "foewit/random.h"
#include "path/field.h"

enum {
    FWI_CROWD_NAP = 8, /* ticks between an idle agent's looks around */
    FWI_CROWD_MOST_CELLS = (FW_MAX_UNIT_SIZE + 1) * (FW_MAX_UNIT_SIZE + 1),
    FWI_CROWD_MOST_BLOCKERS = 2 * FW_MAX_UNIT_SIZE + 1,
    FWI_CROWD_MOST_SETBACKS = 6,
    FWI_CROWD_SEARCH_NODES = 1024,
    FWI_CROWD_PATH_ROOM = 4096,
    FWI_CROWD_SOURCE_SIDE = 2 * FW_CROWD_MAX_RANGE + FW_MAX_UNIT_SIZE,
};

/* Bits of a walker's `flags`. The last three hold for one tick. */
enum {
    FWI_WALKER_ALIVE = 1,
    FWI_WALKER_FIXED = 2,
    FWI_WALKER_SETTLED = 4,   /* it wants nothing, so anyone may push it */
    FWI_WALKER_DONE = 8,      /* it has moved, or is kept still for a push that is under way */
    FWI_WALKER_DEFERRED = 16, /* it has traded its rank away */
    FWI_WALKER_DEMOTED = 32,  /* it goes to the back of the ranking */
};

/* An agent. It has no padding. Walkers name each other by slot, and slot 0 is nobody. */
typedef struct fwi_walker {
    int64_t rest, toll; /* what is left of the present step's cost, and the whole of it */
    int32_t at, from;
    int32_t movement, group, size;
    int32_t route; /* its index in the crowd's routes */
    float speed;
    uint32_t flags, generation;
    int32_t rank;       /* its place in the crowd's order: lower is senior */
    int32_t nap;        /* ticks until it next thinks */
    int32_t watched;    /* the walker that it queues behind */
    int32_t watched_at; /* the nap ends when that one leaves here */
    int32_t waited;     /* ticks for which it could have moved and has not */
    uint32_t detour;    /* directions still to take, three bits each, under a leading 1; or 0 */
    int32_t yields_to;  /* the walker whose lane it keeps out of */
    int32_t wariness;   /* for this many more steps */
    int32_t cornered;   /* the walker for which it is backing out */
    uint32_t record;    /* the lowest field value from which it has pushed */
    int32_t strain;     /* pushes since then */
    int32_t setbacks;   /* how often it has lost patience on this journey */
    int32_t next_free;
} fwi_walker;

_Static_assert(sizeof(fwi_walker) == 2 * sizeof(int64_t) + 22 * sizeof(int32_t), "no padding");

typedef struct fwi_crowd_order {
    fw_crowd_goal goal;
    int32_t given; /* whether there is a goal at all */
} fwi_crowd_order;

/* The way for one class in one group. */
typedef struct fwi_crowd_route {
    fw_field *field;    /* whole or empty; NULL until it has had a member */
    fw_crowd_goal goal; /* what the field leads to */
    int32_t members;
    bool renewed; /* in this tick */
} fwi_crowd_route;

/* The plain numbers of a crowd, without padding. */
typedef struct fwi_crowd_tally {
    fw_random random;
    int32_t slots; /* how many have ever been used, slot 0 included */
    int32_t count, first_free;
    int32_t route;       /* the one that `spare` is being built for, or was last */
    fw_crowd_goal goal;  /* what `spare` leads to */
    int32_t live_routes; /* how many have members */
} fwi_crowd_tally;

typedef struct fwi_crowd_node {
    int32_t at, parent, depth;
} fwi_crowd_node;

struct fw_crowd {
    const fw_grid *grid;
    int32_t capacity, group_count, route_count, field_budget;
    fwi_crowd_tally tally;
    fwi_walker *walkers;     /* by slot */
    int32_t *ranking;        /* by rank, from 1: the slot */
    fwi_crowd_order *orders; /* by group */
    fwi_crowd_route *routes; /* by group, then class */
    fw_field *spare;
    int32_t *occupants; /* by cell: a slot */

    /* Scratch, which means nothing from one tick to the next. */
    int32_t effort;   /* search nodes left in this tick */
    int32_t *demoted; /* slots on their way to the back of the ranking */
    uint32_t attempt; /* counts attempts to clear a way */
    uint32_t *pins;   /* by slot: the attempt in which it cannot be pushed */
    uint32_t *marks;  /* by cell: see crowd_push.c */
    uint8_t *visited; /* by cell: all zeros between searches */
    fwi_crowd_node nodes[FWI_CROWD_SEARCH_NODES];
    int32_t paths[FWI_CROWD_PATH_ROOM];
    fw_cell sources[FWI_CROWD_SOURCE_SIDE * FWI_CROWD_SOURCE_SIDE];
    fw_allocator allocator;
};

FWI_INLINE int32_t fwi_walker_slot(const fw_crowd *crowd, const fwi_walker *walker) {
    return (int32_t)(walker - crowd->walkers);
}

FWI_INLINE const fwi_layer *fwi_walker_layer(const fw_crowd *crowd, const fwi_walker *walker) {
    return &crowd->grid->layers[walker->movement];
}

FWI_INLINE fwi_crowd_route *fwi_walker_route(const fw_crowd *crowd, const fwi_walker *walker) {
    return &crowd->routes[walker->route];
}

/* How far its field says that a position is, which is FWI_UNREACHED while there is no goal. */
FWI_INLINE uint32_t fwi_walker_value(const fw_crowd *crowd, const fwi_walker *walker, int32_t at) {
    return fwi_walker_route(crowd, walker)->field->values[at];
}

/* The cost that it covers in a tick, on the grid's scale. */
FWI_INLINE int64_t fwi_walker_pace(const fwi_walker *walker) {
    return (int64_t)(walker->speed * FWI_STRAIGHT + 0.5f);
}

FWI_INLINE bool fwi_walker_is_busy(const fwi_walker *walker) {
    return walker->rest > 0 || (walker->flags & FWI_WALKER_DONE);
}

FWI_INLINE bool fwi_walker_is_buried(const fw_crowd *crowd, const fwi_walker *walker) {
    return fwi_walker_layer(crowd, walker)->costs[walker->at] == FW_BLOCKED;
}

FWI_INLINE bool fwi_crowd_same_goal(fw_crowd_goal a, fw_crowd_goal b) {
    return a.cell.x == b.cell.x && a.cell.y == b.cell.y && a.range == b.range;
}

FWI_INLINE bool fwi_crowd_is_current(const fwi_crowd_route *route, const fwi_crowd_order *order) {
    return !fw_field_is_stale(route->field) && fwi_crowd_same_goal(route->goal, order->goal);
}

/* ---- crowd.c ---- */

/* Leaves no agents and no goals. */
void fwi_crowd_empty(fw_crowd *crowd);

/* Checks all but whether there is room for the agent. */
fw_status fwi_crowd_check_agent(const fw_crowd *crowd, const fw_crowd_agent *agent);
fw_crowd_state fwi_crowd_describe(const fw_crowd *crowd, const fwi_walker *walker);

/* ---- crowd_routes.c ---- */

/* Each counts one member in or out. */
fw_status fwi_crowd_join_route(fw_crowd *crowd, fwi_crowd_route *route);
void fwi_crowd_leave_route(fw_crowd *crowd, fwi_crowd_route *route);
fw_status fwi_crowd_refresh_routes(fw_crowd *crowd);
bool fwi_crowd_reaches(const fw_grid *grid, int32_t size, fw_cell cell, fw_crowd_goal goal);

/* Whether two walkers have the same goal, even if in different groups. */
bool fwi_crowd_are_fellows(const fw_crowd *crowd, const fwi_walker *a, const fwi_walker *b);

/* Writes the steps from `at` that lead nearer to the goal, the best first, and returns
 * their count. */
int32_t fwi_crowd_downhill(const fw_crowd *crowd, const fwi_walker *walker, int32_t at,
                           fwi_field_move moves[FWI_FIELD_MOVES]);

/* The best of them, or `at` at the end of the way. */
int32_t fwi_crowd_flow(const fw_crowd *crowd, const fwi_walker *walker, int32_t at);

/* ---- crowd_space.c ---- */

/* Whether the whole body would be on the map. */
bool fwi_crowd_fits(const fw_grid *grid, int32_t size, fw_cell cell);

/* The direction of a step, or FWI_DIRECTIONS if the two are not neighbours. */
int fwi_crowd_direction(const fw_grid *grid, int32_t from, int32_t to);

/* Writes the cells that a body needs for a step, and returns their count: where it lands and, on a
 * diagonal, the corners that it brushes. With `from` equal to `to` they are the body's own. */
int32_t fwi_crowd_sweep(const fw_grid *grid, int32_t size, int32_t from, int32_t to,
                        int32_t cells[FWI_CROWD_MOST_CELLS]);

bool fwi_crowd_is_clear(const fw_crowd *crowd, const fwi_walker *walker, int32_t from, int32_t to);

/* Writes the others who stand in the way of its step, each once, and returns their count. */
int32_t fwi_crowd_blockers(const fw_crowd *crowd, const fwi_walker *walker, int32_t to,
                           int32_t slots[FWI_CROWD_MOST_BLOCKERS]);

/* Writes `slot` into every cell of its body. */
void fwi_crowd_occupy(fw_crowd *crowd, const fwi_walker *walker, int32_t slot);

/* The step must be clear. */
void fwi_crowd_move(fw_crowd *crowd, fwi_walker *walker, int32_t to);

typedef enum fwi_crowd_verdict {
    FWI_CROWD_SHUT,
    FWI_CROWD_PASSABLE,
    FWI_CROWD_TOLERABLE, /* the nearest of these will do if nothing is wanted */
    FWI_CROWD_WANTED,
} fwi_crowd_verdict;

typedef struct fwi_crowd_search {
    const fwi_walker *walker;
    fwi_crowd_verdict (*judge)(const void *user, int32_t from, int32_t to);
    const void *user;
    int32_t most_nodes, most_steps;
} fwi_crowd_search;

/* Finds the fewest steps to a wanted position and writes them, without the start. Returns their
 * count, or 0. A buried walker may cross a little wall. */
int32_t fwi_crowd_find(fw_crowd *crowd, const fwi_crowd_search *search, int32_t *path);

/* ---- crowd_push.c ---- */

/* Takes the step if those in the way can be moved now, and otherwise works toward that. */
void fwi_crowd_push(fw_crowd *crowd, fwi_walker *leader, int32_t to);

/* Goes on backing out for a cornered walker. False once there is no more need. */
bool fwi_crowd_back_out(fw_crowd *crowd, fwi_walker *leader);

void fwi_crowd_dig_out(fw_crowd *crowd, fwi_walker *walker);

/* Whether the step would cross the lane of the walker that it yields to. */
bool fwi_crowd_must_yield(fw_crowd *crowd, fwi_walker *walker, int32_t to);

#endif
