/* The general search: A* over a layer's exits, which serves every query. */
#include "path/search.h"

#include "core/numbers.h"

/* When the fewest turns break ties, a turn costs one unit and a step this many. */
enum { ASTAR_TIE_BREAKING_STEP = 1 << 20 };

enum { ASTAR_HEADING_BITS = 3, ASTAR_WIDEST_BUCKET_BITS = 11 };

void fwi_astar_choose_units(fw_search *search) {
    fwi_progress *progress = &search->progress;
    const fw_grid *grid = search->grid;
    progress->turn_cost = (int64_t)((double)progress->query.turn_cost * FWI_STRAIGHT + 0.5);
    bool breaks_ties =
        progress->query.smooth && progress->turn_cost == 0 && grid->moves != FW_MOVES_8;
    for (int d = 0; d < FWI_DIRECTIONS; d++) {
        progress->step_costs[d] = breaks_ties ? ASTAR_TIE_BREAKING_STEP : grid->step_costs[d];
    }
    progress->turn_cost += breaks_ties;
}

/* Buckets are no wider than a turn, or turns alone would reorder them many times over. */
static uint32_t astar_bucket_shift(const fwi_progress *progress) {
    int bits = progress->turn_cost > 0 ? fwi_highest_bit((uint64_t)progress->turn_cost) : 64;
    return ASTAR_HEADING_BITS + (uint32_t)fwi_min(bits, ASTAR_WIDEST_BUCKET_BITS);
}

/* Makes room to reach `count` more states. */
FWI_INLINE bool astar_reserve(fw_search *search, size_t count) {
    return FWI_LIST_RESERVE(search, nodes, search->nodes.count + count * FWI_PAGE) &&
           FWI_LIST_RESERVE(search, pages, search->pages.count + count) &&
           FWI_LIST_RESERVE(search, entries, search->open.used + count + 1);
}

FWI_INLINE fwi_node *astar_fresh_page(fw_search *search) {
    fwi_node *page = &search->nodes.items[search->nodes.count];
    search->nodes.count += FWI_PAGE;
    return memset(page, 0xff, FWI_PAGE * sizeof *page);
}

bool fwi_astar_clear(fw_search *search) {
    for (; search->pages.count > 0; search->pages.count--) {
        search->page_table.items[search->pages.items[search->pages.count - 1]] = 0;
    }
    search->nodes.count = 0;
    fwi_progress *progress = &search->progress;
    fwi_open_clear(&search->open, astar_bucket_shift(progress));
    uint32_t bits = search->grid->moves == FW_MOVES_4 ? 2 : ASTAR_HEADING_BITS;
    progress->heading_bits = progress->turn_cost > 0 ? bits : 0;
    size_t had = search->page_table.capacity;
    size_t states = (size_t)search->grid->cell_count << progress->heading_bits;
    if (!FWI_LIST_RESERVE(search, page_table, states / FWI_PAGE + 1)) {
        return false;
    }
    memset(search->page_table.items + had, 0,
           (search->page_table.capacity - had) * sizeof(uint32_t));
    if (!astar_reserve(search, 1)) {
        return false;
    }
    astar_fresh_page(search);
    return true;
}

/* What a search must allow for. Each is a constant where the loop is compiled. */
typedef struct astar_mode {
    bool turning; /* states have headings */
    bool simple;  /* one beacon, on squares that do not wrap */
} astar_mode;

FWI_INLINE uint64_t astar_estimate(const fw_search *search, fw_cell cell, astar_mode mode) {
    const fwi_aim *aim = &search->progress.aim;
    int64_t least = INT64_MAX;
    for (int32_t i = 0; i < (mode.simple ? 1 : aim->beacon_count); i++) {
        fw_cell beacon = aim->beacons[i].cell;
        fw_cell offset = {beacon.x - cell.x, beacon.y - cell.y};
        if (!mode.simple && (search->grid->wraps || fwi_grid_is_hex(search->grid))) {
            offset = fwi_grid_displacement(search->grid, cell, beacon);
        }
        int64_t estimate = fwi_aim_span(aim, search->grid, offset) + aim->beacons[i].offset;
        least = estimate < least ? estimate : least;
    }
    return least > 0 ? (uint64_t)least : 0;
}

FWI_INLINE void astar_queue(fw_search *search, fw_cell cell, uint32_t heading, uint64_t cost,
                            astar_mode mode) {
    uint64_t key = (cost + astar_estimate(search, cell, mode)) << ASTAR_HEADING_BITS | heading;
    fwi_open_push(&search->open, search->entries.items, key, cell);
}

/* Records a cheaper way to a state. `node` is what it will hold. */
FWI_INLINE void astar_improve(fw_search *search, uint32_t state, fw_cell cell, fwi_node node,
                              astar_mode mode) {
    uint32_t *page = &search->page_table.items[state / FWI_PAGE];
    if (FWI_UNLIKELY(*page == 0)) {
        *page = (uint32_t)search->nodes.count;
        search->pages.items[search->pages.count++] = state / FWI_PAGE;
        astar_fresh_page(search);
    }
    search->nodes.items[*page + state % FWI_PAGE] = node;
    uint32_t heading = mode.turning ? state & ((1u << search->progress.heading_bits) - 1) : 0;
    astar_queue(search, cell, heading, node >> FWI_NODE_COST_SHIFT, mode);
}

FWI_INLINE uint64_t astar_cost(const fw_search *search, uint32_t state) {
    return *fwi_search_node(search, state) >> FWI_NODE_COST_SHIFT;
}

static const astar_mode astar_any_mode = {.turning = true};

/* Arrives at a cell with a free choice of heading. */
static bool astar_appear(fw_search *search, int32_t index, uint64_t cost, unsigned via) {
    uint32_t bits = search->progress.heading_bits;
    if (!astar_reserve(search, 1u << bits)) {
        return false;
    }
    for (uint32_t state = (uint32_t)index << bits; state >> bits == (uint32_t)index; state++) {
        if (cost < astar_cost(search, state)) {
            astar_improve(search, state, fwi_grid_cell(search->grid, index),
                          cost << FWI_NODE_COST_SHIFT | via, astar_any_mode);
        }
    }
    return true;
}

bool fwi_astar_start(fw_search *search) {
    search->progress.best_cost = FWI_NO_COST;
    int32_t start = fwi_grid_index(search->grid, search->progress.query.start);
    return fwi_astar_clear(search) && astar_appear(search, start, 0, FWI_VIA_START);
}

bool fwi_astar_reaches(const fw_search *search, int32_t index) {
    uint32_t bits = search->progress.heading_bits;
    bool reached = false;
    for (uint32_t state = (uint32_t)index << bits; state >> bits == (uint32_t)index; state++) {
        reached |= *fwi_search_node(search, state) != FWI_NODE_UNREACHED;
    }
    return reached;
}

static bool astar_take_portals(fw_search *search, int32_t index, uint32_t heading, uint64_t cost) {
    const uint8_t *costs = fwi_search_layer(search)->costs;
    int32_t count;
    const fwi_portal *portals = fwi_grid_portals_from(search->grid, index, &count);
    for (int32_t i = 0; i < count && costs[index] != FW_BLOCKED; i++) {
        uint64_t total = cost + (uint64_t)(portals[i].cost * search->progress.step_costs[0]);
        if (costs[portals[i].to] != FW_BLOCKED &&
            !astar_appear(search, portals[i].to, total,
                          heading << FWI_NODE_PARENT_SHIFT | FWI_VIA_PORTAL)) {
            return false;
        }
    }
    return true;
}

/* The cost of the cheapest state of a cell that has been expanded. */
FWI_INLINE uint64_t astar_cheapest_closed(const fw_search *search, int32_t index) {
    uint32_t bits = search->progress.heading_bits;
    const fwi_node *nodes = fwi_search_node(search, (uint32_t)index << bits);
    fwi_node least = FWI_NODE_UNREACHED;
    for (uint32_t i = 0; i < 1u << bits; i++) {
        least = nodes[i] & FWI_NODE_CLOSED && nodes[i] < least ? nodes[i] : least;
    }
    return least >> FWI_NODE_COST_SHIFT;
}

FWI_INLINE void astar_take_steps(fw_search *search, const fwi_layer *layer, fw_cell cell,
                                 uint32_t heading, uint64_t cost, bool may_turn, astar_mode mode) {
    const fw_grid *grid = search->grid;
    const fwi_progress *progress = &search->progress;
    int32_t index = fwi_grid_index(grid, cell);
    unsigned exits =
        FWI_LIKELY(cost > 0) ? layer->exits[index] : fwi_layer_ways_from(grid, layer, cell);
    const uint8_t *headings = mode.turning ? fwi_grid_headings(grid, cell) : NULL;
    for (; exits; exits &= exits - 1) {
        int d = fwi_lowest_bit(exits);
        bool turns = mode.turning && headings[d] != heading;
        if (turns && !may_turn) {
            continue;
        }
        fw_cell next = {cell.x + fwi_step_x[d], cell.y + fwi_step_y[d]};
        int32_t next_index = index + grid->offsets[d];
        if (!mode.simple && grid->wraps) {
            next = fwi_grid_wrap(grid, next);
            next_index = fwi_grid_index(grid, next);
        }
        uint32_t state = (uint32_t)next_index;
        state = mode.turning ? state << progress->heading_bits | headings[d] : state;
        uint64_t total = cost + (uint64_t)(layer->costs[next_index] * progress->step_costs[d] +
                                           (turns ? progress->turn_cost : 0));
        if (total < astar_cost(search, state)) {
            fwi_node node = total << FWI_NODE_COST_SHIFT | heading << FWI_NODE_PARENT_SHIFT;
            astar_improve(search, state, next, node | (unsigned)d, mode);
        }
    }
}

FWI_INLINE bool astar_expand(fw_search *search, const fwi_layer *layer, fw_cell cell,
                             uint32_t heading, uint64_t cost, bool may_turn, astar_mode mode) {
    int32_t index = fwi_grid_index(search->grid, cell);
    if ((search->grid->flags[index] & FWI_PORTAL_FROM &&
         !astar_take_portals(search, index, heading, cost)) ||
        !astar_reserve(search, FWI_DIRECTIONS)) {
        return false;
    }
    astar_take_steps(search, layer, cell, heading, cost, may_turn, mode);
    return true;
}

FWI_INLINE fw_status astar_loop(fw_search *search, int32_t *budget, astar_mode mode) {
    const fw_grid *grid = search->grid;
    const fwi_layer *layer = fwi_search_layer(search);
    fwi_progress *progress = &search->progress;
    fwi_open_list *open = &search->open;
    fwi_open_entry entry;
    while (fwi_open_pop(open, search->entries.items, &entry)) {
        fw_cell cell = {entry.x, entry.y};
        uint64_t estimate = entry.key >> ASTAR_HEADING_BITS;
        if (FWI_UNLIKELY(estimate >= progress->best_cost)) {
            if (entry.key >> open->shift > progress->best_cost << ASTAR_HEADING_BITS >>
                open->shift) {
                break;
            }
            continue;
        }
        int32_t index = fwi_grid_index(grid, cell);
        uint32_t heading = mode.turning ? entry.key & ((1u << ASTAR_HEADING_BITS) - 1) : 0;
        uint32_t state = (uint32_t)index << (mode.turning ? progress->heading_bits : 0) | heading;
        fwi_node *node = fwi_search_node(search, state);
        if (*node & FWI_NODE_CLOSED) {
            continue;
        }
        if (FWI_UNLIKELY(*budget == 0)) {
            fwi_open_push(open, search->entries.items, entry.key, cell);
            return FW_PENDING;
        }
        --*budget;
        uint64_t cost = *node >> FWI_NODE_COST_SHIFT;
        /* A state of this cell that is no dearer has made every turn already. */
        bool is_first = !mode.turning || cost < astar_cheapest_closed(search, index);
        *node |= FWI_NODE_CLOSED;
        if (FWI_UNLIKELY(astar_estimate(search, cell, mode) == 0) && is_first &&
            fwi_aim_is_end(search, cell)) {
            progress->best_cost = cost;
            progress->best_state = state;
        }
        if (!astar_expand(search, layer, cell, heading, cost, is_first, mode)) {
            return FW_OUT_OF_MEMORY;
        }
    }
    return FW_OK;
}

fw_status fwi_astar_run(fw_search *search, int32_t *budget) {
    const fw_grid *grid = search->grid;
    bool simple = search->progress.aim.beacon_count == 1 && !grid->wraps && !fwi_grid_is_hex(grid);
    int32_t left = *budget;
    fw_status status;
    if (search->progress.heading_bits > 0) {
        status = astar_loop(search, &left, (astar_mode){.turning = true});
    } else if (simple) {
        status = astar_loop(search, &left, (astar_mode){.simple = true});
    } else {
        status = astar_loop(search, &left, (astar_mode){0});
    }
    int32_t spent = *budget - left;
    search->progress.nodes += fwi_min(spent, INT32_MAX - search->progress.nodes);
    *budget = left;
    return status;
}

bool fwi_astar_revisit(fw_search *search, fw_cell cell) {
    uint32_t bits = search->progress.heading_bits;
    int32_t index = fwi_grid_index(search->grid, cell);
    astar_mode mode = {.turning = bits > 0};
    bool fits = true;
    for (uint32_t heading = 0; fits && heading < 1u << bits; heading++) {
        fwi_node node = *fwi_search_node(search, (uint32_t)index << bits | heading);
        if (node != FWI_NODE_UNREACHED && node & FWI_NODE_CLOSED) {
            fits = astar_expand(search, fwi_search_layer(search), cell, heading,
                                node >> FWI_NODE_COST_SHIFT, true, mode);
        }
    }
    return fits;
}

bool fwi_astar_reconsider(fw_search *search) {
    fwi_progress *progress = &search->progress;
    fwi_open_clear(&search->open, search->open.shift);
    progress->best_cost = FWI_NO_COST;
    for (size_t place = FWI_PAGE; place < search->nodes.count; place++) {
        fwi_node node = search->nodes.items[place];
        if (node == FWI_NODE_UNREACHED) {
            continue;
        }
        uint32_t state = fwi_search_state_at(search, place);
        fw_cell cell = fwi_grid_cell(search->grid, (int32_t)(state >> progress->heading_bits));
        uint64_t cost = node >> FWI_NODE_COST_SHIFT;
        if (!(node & FWI_NODE_CLOSED)) {
            if (!astar_reserve(search, 1)) {
                return false;
            }
            astar_queue(search, cell, state & ((1u << progress->heading_bits) - 1), cost,
                        astar_any_mode);
        } else if (cost < progress->best_cost && fwi_aim_is_end(search, cell)) {
            progress->best_cost = cost;
            progress->best_state = state;
        }
    }
    return true;
}
