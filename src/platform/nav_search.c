/* Dijkstra's algorithm, backward from the goal. Every node starts as a possible end, priced by how
 * far it misses, so that one pass also gives the nearest approach from wherever no route exists. */
#include "platform/nav_search.h"

#include "core/memory.h"

fw_status fw_nav_search_create(const fw_nav_search_desc *desc, fw_nav_search **search) {
    if (search) {
        *search = NULL;
    }
    if (!desc || !search || !desc->graph) {
        return FW_BAD_ARGUMENT;
    }
    fw_nav_search *made = fwi_allocate(&desc->allocator, 1, sizeof *made);
    if (!made) {
        return FW_OUT_OF_MEMORY;
    }
    size_t count = (size_t)desc->graph->scene.level.width * (size_t)desc->graph->rows;
    made->allocator = desc->allocator;
    made->graph = desc->graph;
    made->marks = fwi_allocate_raw(&desc->allocator, count, sizeof *made->marks);
    made->heap = fwi_allocate_raw(&desc->allocator, count, sizeof *made->heap);
    if (!made->marks || !made->heap) {
        fw_nav_search_destroy(made);
        return FW_OUT_OF_MEMORY;
    }
    *search = made;
    return FW_OK;
}

void fw_nav_search_destroy(fw_nav_search *search) {
    if (search) {
        fwi_release(&search->allocator, search->marks);
        fwi_release(&search->allocator, search->heap);
        fwi_release(&search->allocator, search);
    }
}

/* A total order, so that the result does not depend on the order of any list of edges. */
static bool nav_heap_precedes(const fw_nav_search *search, int32_t a, int32_t b) {
    uint64_t cost_a = search->marks[a].cost;
    uint64_t cost_b = search->marks[b].cost;
    return cost_a < cost_b || (cost_a == cost_b && a < b);
}

static void nav_heap_put(fw_nav_search *search, int32_t place, int32_t node) {
    search->heap[place] = node;
    search->marks[node].place = place;
}

static void nav_heap_raise(fw_nav_search *search, int32_t place, int32_t node) {
    for (; place > 0 && nav_heap_precedes(search, node, search->heap[(place - 1) / 2]);
         place = (place - 1) / 2) {
        nav_heap_put(search, place, search->heap[(place - 1) / 2]);
    }
    nav_heap_put(search, place, node);
}

static int32_t nav_heap_pop(fw_nav_search *search) {
    int32_t first = search->heap[0];
    int32_t size = --search->heap_size;
    int32_t hole = 0;
    for (int32_t child = 1; child < size; child = 2 * hole + 1) {
        child += child + 1 < size &&
                 nav_heap_precedes(search, search->heap[child + 1], search->heap[child]);
        nav_heap_put(search, hole, search->heap[child]);
        hole = child;
    }
    if (size > 0) {
        nav_heap_raise(search, hole, search->heap[size]);
    }
    search->marks[first].place = FWI_NAV_NONE;
    return first;
}

static bool nav_search_covers(const fw_nav_search *search, int32_t node) {
    return node >= search->first && node < search->end &&
           search->graph->nodes[node].floor != FWI_NAV_NO_FLOOR;
}

static int32_t nav_search_miss(int32_t place, int32_t first, int32_t extent) {
    return fwi_max(fwi_max(first - place, place - first - extent), 0);
}

static void nav_search_seed(fw_nav_search *search, int32_t node) {
    const fw_nav_goal *goal = &search->goal;
    fw_cell cell = fwi_nav_cell(search->graph, node);
    int32_t miss = nav_search_miss(cell.x, goal->cell.x, goal->extent.x) +
                   nav_search_miss(cell.y, goal->cell.y, goal->extent.y);
    search->marks[node] = (fwi_nav_mark){(uint64_t)miss << 32, node, FWI_NAV_NONE};
    nav_heap_raise(search, search->heap_size++, node);
}

static void nav_search_expand(fw_nav_search *search, int32_t node) {
    const fw_nav_graph *graph = search->graph;
    const fwi_nav_mark *reached = &search->marks[node];
    for (int32_t index = graph->nodes[node].first_in; index != FWI_NAV_NONE;
         index = graph->arcs[index].next_in) {
        const fwi_nav_arc *arc = &graph->arcs[index];
        fwi_nav_mark *mark = &search->marks[arc->from];
        uint64_t cost = reached->cost + arc->edge.ticks;
        if (nav_search_covers(search, arc->from) && cost < mark->cost) {
            *mark = (fwi_nav_mark){cost, reached->end, index, mark->place};
            nav_heap_raise(search, mark->place, arc->from);
        }
    }
}

fw_status fw_nav_search_begin(fw_nav_search *search, const fw_nav_goal *goal) {
    if (!search || !goal || !fwi_within(goal->cell.x, -FWI_MAX_SPAN, FWI_MAX_SPAN) ||
        !fwi_within(goal->cell.y, -FWI_MAX_SPAN, FWI_MAX_SPAN) ||
        !fwi_within(goal->extent.x, 0, FWI_MAX_SPAN) ||
        !fwi_within(goal->extent.y, 0, FWI_MAX_SPAN) || !fwi_within(goal->range, 0, FWI_MAX_SPAN)) {
        return FW_BAD_ARGUMENT;
    }
    const fw_nav_graph *graph = search->graph;
    int32_t width = graph->scene.level.width;
    int32_t range = goal->range > 0 ? goal->range : FWI_MAX_PLACE;
    search->revision = graph->revision;
    search->goal = *goal;
    search->first = fwi_clamp(goal->cell.x - range, 0, width) * graph->rows;
    search->end = fwi_clamp(goal->cell.x + goal->extent.x + range + 1, 0, width) * graph->rows;
    search->seeded = search->first;
    search->heap_size = 0;
    return FW_OK;
}

fw_status fw_nav_search_step(fw_nav_search *search, int32_t budget) {
    if (!search || budget < 0) {
        return FW_BAD_ARGUMENT;
    }
    if (search->revision != search->graph->revision) {
        return FW_STALE;
    }
    for (; budget > 0 && search->seeded < search->end; budget--, search->seeded++) {
        if (nav_search_covers(search, search->seeded)) {
            nav_search_seed(search, search->seeded);
        }
    }
    for (; budget > 0 && search->heap_size > 0; budget--) {
        nav_search_expand(search, nav_heap_pop(search));
    }
    return fwi_nav_search_is_done(search) ? FW_OK : FW_PENDING;
}

fw_status fw_nav_search_aim(fw_nav_search *search, const fw_nav_goal *goal) {
    bool is_begun = search && goal && search->revision == search->graph->revision &&
                    memcmp(goal, &search->goal, sizeof *goal) == 0;
    fw_status status = is_begun ? FW_OK : fw_nav_search_begin(search, goal);
    return status == FW_OK ? fw_nav_search_step(search, INT32_MAX) : status;
}

fw_status fw_nav_search_reach(const fw_nav_search *search, fw_cell node, fw_nav_reach *reach) {
    if (!search || !reach) {
        return FW_BAD_ARGUMENT;
    }
    const fw_nav_graph *graph = search->graph;
    if (search->revision != graph->revision) {
        return FW_STALE;
    }
    if (!fwi_nav_node_at(graph, node) || !nav_search_covers(search, fwi_nav_index(graph, node))) {
        return FW_UNREACHABLE;
    }
    const fwi_nav_mark *mark = &search->marks[fwi_nav_index(graph, node)];
    if (search->seeded < search->end || mark->place != FWI_NAV_NONE) {
        return FW_PENDING;
    }
    *reach = (fw_nav_reach){fwi_nav_cell(graph, mark->end), (int32_t)(mark->cost >> 32),
                            (int32_t)(mark->cost & INT32_MAX)};
    return reach->miss == 0 ? FW_OK : FW_PARTIAL;
}
