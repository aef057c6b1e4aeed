/* The inside of a search.
 *
 * A query is first turned into an aim (aim.c): where it may end, and how to estimate the way there.
 * If the aim is a few cells on a plain layer, the jump engines answer it. Otherwise the general
 * search does (astar.c), and sliced.c keeps that right under edits. route.c writes the answer. */
#ifndef FOEWIT_PATH_SEARCH_H
#define FOEWIT_PATH_SEARCH_H

#include "core/memory.h"
#include "foewit/path.h"
#include "grid/grid.h"
#include "path/open_list.h"

/* An array that grows. */
#define FWI_LIST(type)                                                                             \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }
#define FWI_LIST_RESERVE(search, list, needed)                                                     \
    fwi_reserve(&(search)->allocator, &(search)->list.items, &(search)->list.capacity, needed,     \
                sizeof *(search)->list.items)

/* ---- Nodes ---- */

/* A state is a cell's index, shifted to make room for a heading when turns have a cost. Its node
 * packs the cost so far above the fields below. Nodes come in pages, handed out on first touch, so
 * that memory and clearing follow the size of the search and not that of the map. */
typedef uint64_t fwi_node;

enum {
    FWI_NODE_VIA = 0x0f, /* a direction, or one of the next two */
    FWI_VIA_PORTAL = 8,
    FWI_VIA_START = 9,
    FWI_NODE_PARENT_SHIFT = 4, /* three bits of the parent's heading */
    FWI_NODE_CLOSED = 0x80,
    FWI_NODE_COST_SHIFT = 8,
    FWI_PAGE = 32,
};

#define FWI_NODE_UNREACHED UINT64_MAX
#define FWI_NO_COST (FWI_NODE_UNREACHED >> FWI_NODE_COST_SHIFT)

/* ---- Aims ---- */

enum { FWI_MAX_BEACONS = 8 };

/* No route from a cell to an end is cheaper than the straight way to some beacon plus
 * its offset. */
typedef struct fwi_beacon {
    fw_cell cell;
    int64_t offset;
} fwi_beacon;

/* It has no padding, so two can be compared as bytes. */
typedef struct fwi_aim {
    fwi_beacon beacons[FWI_MAX_BEACONS];
    int64_t straight, diagonal; /* the least that a step can cost */
    uint64_t ends_hash;         /* so that comparing two aims also compares their ends */
    int32_t beacon_count;
    fw_shortfall shortfall; /* if there is one, the ends are the nearest cells instead */
} fwi_aim;

/* All of a search's state that is plain data. */
typedef struct fwi_progress {
    fw_query query; /* its goals are in the search's list */
    fwi_aim aim;
    fw_status status; /* FW_PENDING while under way, and FW_STALE with no search */
    fw_shortfall shortfall;
    double cost;
    int32_t nodes;

    /* The general search counts in units of its own. */
    int64_t step_costs[FWI_DIRECTIONS], turn_cost;
    uint32_t heading_bits;
    uint32_t best_state;
    uint64_t best_cost; /* of the best end so far, or FWI_NO_COST */

    fwi_grid_mark mark; /* the edits up to here are taken into account */
    int32_t restarts;
    bool ends_in_doubt; /* edits may have changed which cells meet the goal's conditions */
    bool missed_edits;  /* more came than the log holds, with no restart left */
} fwi_progress;

typedef enum fwi_path_engine {
    FWI_ENGINE_NONE,
    FWI_ENGINE_JUMP,
    FWI_ENGINE_GENERAL
} fwi_path_engine;

struct fw_search {
    const fw_grid *grid;
    fw_allocator allocator;
    struct fwi_jump_search *jump; /* NULL if the grid has no use for one */
    fwi_path_engine engine;       /* whose nodes show the latest search */

    fwi_progress progress;
    FWI_LIST(fw_cell) goals;
    FWI_LIST(int32_t) ends; /* indices, in order; unused for a goal that is a condition */
    FWI_LIST(fw_cell) route;
    FWI_LIST(uint32_t) page_table; /* by state / FWI_PAGE: its first node, or 0; count is unused */
    FWI_LIST(uint32_t) pages;      /* the places in that table that are in use, oldest first */
    FWI_LIST(fwi_node) nodes;      /* page 0 is never reached, and stands for all the others */
    FWI_LIST(fwi_open_entry) entries;
    fwi_open_list open;
};

FWI_INLINE const fwi_layer *fwi_search_layer(const fw_search *search) {
    return &search->grid->layers[search->progress.query.movement];
}

FWI_INLINE fwi_node *fwi_search_node(const fw_search *search, uint32_t state) {
    return &search->nodes.items[search->page_table.items[state / FWI_PAGE] + state % FWI_PAGE];
}

/* The state of the node at `place` in the list of nodes. */
FWI_INLINE uint32_t fwi_search_state_at(const fw_search *search, size_t place) {
    return search->pages.items[place / FWI_PAGE - 1] * FWI_PAGE + (uint32_t)(place % FWI_PAGE);
}

FWI_INLINE bool fwi_query_has_conditions(const fw_query *query) {
    return query->range > 0 || query->min_range > 0 || query->in_sight || query->aligned ||
           query->accept;
}

/* Empties a caller's path. Returns false if it is not fit to be written. */
FWI_INLINE bool fwi_path_reset(fw_path *path) {
    if (!path || path->capacity < 0 || (path->capacity > 0 && !path->cells)) {
        return false;
    }
    *path = (fw_path){.cells = path->cells, .capacity = path->capacity};
    return true;
}

/* The exits of a position on a route, where the start may be blocked. */
FWI_INLINE unsigned fwi_layer_ways_from(const fw_grid *grid, const fwi_layer *layer, fw_cell cell) {
    int32_t index = fwi_grid_index(grid, cell);
    return layer->costs[index] != FW_BLOCKED ? layer->exits[index]
                                             : fwi_layer_ways_out(grid, layer, cell);
}

/* The least cost of a displacement. */
FWI_INLINE int64_t fwi_aim_span(const fwi_aim *aim, const fw_grid *grid, fw_cell offset) {
    if (fwi_grid_is_hex(grid)) {
        return aim->straight * fwi_grid_steps(grid, offset);
    }
    int32_t x = abs(offset.x), y = abs(offset.y), both = x < y ? x : y;
    return aim->straight * (x + y - 2 * both) + aim->diagonal * both;
}

/* search.c: `expected_nodes` is how much room to reserve at once. */
fw_status fwi_search_create(const fw_search_desc *desc, size_t expected_nodes, fw_search **search);
fw_status fwi_search_accept(fw_search *search, const fw_query *query);
fw_status fwi_search_report(const fw_search *search, fw_path *path);

/* aim.c: sets the aim and the ends for the grid as it is now. Gives FW_PENDING if there is anything
 * to search for, and otherwise FW_UNREACHABLE or FW_OUT_OF_MEMORY. */
fw_status fwi_aim_take(fw_search *search);

/* The same, after the general search has run out of nodes without finding an end. */
fw_status fwi_aim_fall_short(fw_search *search);
bool fwi_aim_is_end(const fw_search *search, fw_cell cell);

/* targets.c. Sort once for each query, before taking aim. */
void fwi_targets_sort(fw_search *search);
bool fwi_targets_accept(const fw_search *search, fw_cell cell);

/* beacons.c */
void fwi_aim_place_beacons(fw_search *search);

/* astar.c: those that return bool give false when out of memory. */
void fwi_astar_choose_units(fw_search *search);
bool fwi_astar_clear(fw_search *search);
bool fwi_astar_start(fw_search *search);
bool fwi_astar_reaches(const fw_search *search, int32_t index);

/* Expands nodes until the best end is certain or there are no more (FW_OK), or `*budget` is 0. */
fw_status fwi_astar_run(fw_search *search, int32_t *budget);

/* Tries the steps from an expanded cell again. Only those that now gain anything make more work. */
bool fwi_astar_revisit(fw_search *search, fw_cell cell);

/* Finds the best end and fills the open list afresh, after a change of aim. */
bool fwi_astar_reconsider(fw_search *search);

/* sliced.c: both leave the outcome in the search's status. The second returns the nodes spent. */
void fwi_sliced_start(fw_search *search);
int32_t fwi_sliced_advance(fw_search *search, int32_t budget);

/* route.c: traces the route to the best end. If edits have spoiled it, gives FW_STALE and keeps the
 * part that can be walked. */
fw_status fwi_route_trace(fw_search *search);

/* smooth.c: cuts the route down to waypoints. */
void fwi_route_smooth(fw_search *search);

#endif
