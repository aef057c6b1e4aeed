/* Which nodes exist, and which pairs of them are worth a flight.
 *
 * All the edges into a node are found together, from the tiles within a fixed range of it. That
 * makes a build linear in the level's length, and a repair the same as a build. */
#include "platform/nav.h"

#include <string.h>

enum {
    DISCOVER_ROWS = 2 * FWI_NAV_MAX_RANGE + 1,
    DISCOVER_RUN_UPS = 3,        /* cells back from a brink to try, when a ceiling is in the way */
    DISCOVER_STOREYS = 3,        /* floors above the target that are tried in each column */
    DISCOVER_FLIGHTS = 8,        /* into one side of a node, which bounds the work in any level */
    DISCOVER_STEPPING_STONES = 2 /* with this many on the way, a longer jump adds nothing */
};

static bool discover_has_ground(const fw_nav_graph *graph, fw_cell cell) {
    const fwi_scene *scene = &graph->scene;
    return !fwi_nav_is_plain(graph) ||
           (cell.y >= 0 && fwi_scene_shape(scene, cell.x, cell.y) > FW_TILE_SOLID) ||
           (cell.y + 1 < scene->level.height && fwi_scene_shape(scene, cell.x, cell.y + 1));
}

/* On a slope, a hidden block can stop a head a hair short of a spot. That would count as arriving,
 * though no flight from the spot works from there. */
static bool discover_is_pinched(const fw_nav_graph *graph, fw_box box) {
    int32_t hair = fwi_nav_hair(graph);
    box.y += hair;
    return fwi_sweep_up(&graph->scene, box, hair).distance < hair;
}

void fwi_nav_find_floor(fw_nav_graph *graph, fw_cell cell) {
    const fwi_scene *scene = &graph->scene;
    fwi_nav_node *node = &graph->nodes[fwi_nav_index(graph, cell)];
    node->floor = FWI_NAV_NO_FLOOR;
    if (discover_has_ground(graph, cell)) {
        fw_box box = {fwi_nav_left(graph, cell.x), cell.y * scene->tile + 1 - graph->height,
                      graph->width, graph->height};
        fwi_sweep fall = fwi_sweep_down(scene, box, scene->tile - 1, false);
        box.y += fall.distance;
        if (fall.stopped && fwi_scene_has_room(scene, box) &&
            !(fall.by_slope && discover_is_pinched(graph, box))) {
            node->floor = box.y + box.height;
        }
    }
}

static bool discover_can_walk(const fw_nav_graph *graph, fw_cell from, fw_cell to) {
    const fwi_nav_node *target = fwi_nav_node_at(graph, to);
    if (!target) {
        return false;
    }
    fw_character start = fwi_nav_stand(graph, from);
    bool sloped = (start.body.contacts | fwi_nav_stand(graph, to).body.contacts) & FW_CONTACT_SLOPE;
    if (!sloped && fwi_nav_is_plain(graph)) {
        return from.y == to.y;
    }
    fw_nav_edge walk = {from, to, .kind = FW_NAV_WALK};
    return fwi_nav_fly(graph, &walk, start).landed &&
           (!sloped || !fwi_nav_forks(graph, to) || fwi_nav_has_margin(graph, &walk, &start));
}

void fwi_nav_find_walks(fw_nav_graph *graph, fw_cell cell) {
    fwi_nav_node *node = fwi_nav_node_at(graph, cell);
    for (int32_t side = 0; node && side < 2; side++) {
        node->walks[side] = FWI_NAV_NONE;
        for (int32_t row = cell.y - 1; row <= cell.y + 1; row++) {
            fw_cell next = {cell.x + (side ? 1 : -1), row};
            if (discover_can_walk(graph, cell, next)) {
                node->walks[side] = fwi_nav_index(graph, next);
            }
        }
    }
}

/* The search for edges into one node. */
typedef struct discover_scan {
    fw_nav_graph *graph;
    fw_cell target;
    int32_t index, floor; /* of the target */
    int32_t top, bottom;  /* the rows that a flight could come from */
    bool out_of_memory;
} discover_scan;

static fwi_nav_flight discover_flight(discover_scan *scan, fw_cell from) {
    fw_nav_edge edge = {.from = from, .to = scan->target};
    fwi_nav_flight flight = fwi_nav_find_way(scan->graph, &edge, NULL);
    scan->out_of_memory |= flight.landed && !fwi_nav_add_edge(scan->graph, &edge);
    return flight;
}

static bool discover_is_in_reach(const discover_scan *scan, fw_cell from, int32_t floor) {
    const fw_nav_graph *graph = scan->graph;
    float air = fwi_nav_air_ticks(&graph->gait, (float)(floor - scan->floor) / FW_SUBPIXELS);
    int32_t gap = (abs(from.x - scan->target.x) - 1) * graph->scene.tile - graph->width;
    return air >= 0 &&
           (air + (float)graph->gait.coyote_ticks) * graph->top_speed >= (float)gap / FW_SUBPIXELS;
}

/* Whether a column between two nodes is solid from the lower of them to above any jump. */
static bool discover_is_walled_off(const discover_scan *scan, fw_cell from) {
    int32_t apex = from.y - scan->graph->climb;
    int32_t lowest = fwi_min(fwi_max(from.y, scan->target.y) + 1, scan->graph->rows - 2);
    int32_t last = fwi_max(from.x, scan->target.x);
    for (int32_t x = fwi_min(from.x, scan->target.x) + 1; x < last && apex >= 0; x++) {
        int32_t y = apex;
        while (y <= lowest && fwi_scene_shape(&scan->graph->scene, x, y) == FW_TILE_SOLID) {
            y++;
        }
        if (y > lowest) {
            return true;
        }
    }
    return false;
}

/* Walks in, jumps and drops within the column, and falls from a brink in the next one. */
static void discover_from_near(discover_scan *scan) {
    fw_nav_graph *graph = scan->graph;
    const fwi_nav_node *target = &graph->nodes[scan->index];
    float pace = (float)graph->scene.level.tile_size / graph->top_speed;
    for (int32_t offset = -1; offset <= 1; offset++) {
        bool overhead = false; /* another floor would catch whatever fell from higher */
        for (fw_cell cell = {scan->target.x + offset, scan->bottom}; cell.y >= scan->top;
             cell.y--) {
            const fwi_nav_node *node = fwi_nav_node_at(graph, cell);
            if (node && offset != 0 && node->walks[offset < 0] == scan->index) {
                fw_nav_edge walk = {cell, scan->target, .kind = FW_NAV_WALK,
                                    .ticks = (uint16_t)fwi_clampf(pace + 0.5f, 1, UINT16_MAX)};
                scan->out_of_memory |= !fwi_nav_add_edge(graph, &walk);
            } else if (node && node != target && !overhead) {
                bool falls = offset != 0 && node->floor < scan->floor &&
                             node->walks[offset < 0] == FWI_NAV_NONE &&
                             target->walks[offset > 0] != FWI_NAV_NONE;
                if (falls || (offset == 0 && discover_is_in_reach(scan, cell, node->floor))) {
                    discover_flight(scan, cell);
                }
            }
            overhead |= cell.y < scan->target.y &&
                        fwi_nav_node_at(graph, (fw_cell){scan->target.x, cell.y}) != NULL;
        }
    }
}

static int32_t discover_count_below(const int32_t *rows, int32_t count, int32_t row) {
    int32_t below = 0;
    for (int32_t i = 0; i < count; i++) {
        below += rows[i] >= row;
    }
    return below;
}

/* Flights to the end of a stretch of ground, from each other stretch that lies beyond that end.
 * Each is tried at its nearest cell, and further back only when a ceiling spoiled the flight. */
static void discover_from_side(discover_scan *scan, int32_t sign) {
    const fw_nav_graph *graph = scan->graph;
    uint8_t tries[2][DISCOVER_ROWS + 2] = {{0}}; /* left for each stretch, by column and row */
    int32_t stones[DISCOVER_FLIGHTS];            /* the rows of the nodes that have an edge */
    int32_t stone_count = 0;
    int32_t flights = 0;
    for (int32_t away = 1; away < graph->range; away++) {
        int32_t storeys = 0;
        memset(tries[away % 2], 0, sizeof tries[0]);
        for (fw_cell cell = {scan->target.x + sign * away, scan->bottom};
             cell.y >= scan->top && storeys < DISCOVER_STOREYS && flights < DISCOVER_FLIGHTS;
             cell.y--) {
            const fwi_nav_node *node = fwi_nav_node_at(graph, cell);
            if (!node) {
                continue;
            }
            storeys += cell.y < scan->target.y;
            int32_t nearer = node->walks[sign < 0];
            int32_t left = DISCOVER_RUN_UPS;
            if (nearer != FWI_NAV_NONE && away > 1) {
                int32_t row = nearer - fwi_nav_index(graph, (fw_cell){cell.x - sign, scan->top});
                left = tries[(away - 1) % 2][row + 1];
            }
            if (left == 0 || nearer == scan->index ||
                discover_count_below(stones, stone_count, fwi_min(cell.y, scan->target.y)) >=
                    DISCOVER_STEPPING_STONES ||
                !discover_is_in_reach(scan, cell, node->floor) ||
                discover_is_walled_off(scan, cell)) {
                continue;
            }
            fwi_nav_flight flight = discover_flight(scan, cell);
            flights++;
            if (flight.landed) {
                stones[stone_count++] = cell.y;
            } else if (flight.bumped) {
                tries[away % 2][cell.y - scan->top + 1] = (uint8_t)(left - 1);
            }
        }
    }
}

/* Jumps out and back, from a brink that lies a little way under the target's own ground. */
static void discover_from_under(discover_scan *scan, int32_t sign) {
    for (fw_cell cell = {scan->target.x - sign, scan->target.y + 2}; cell.y <= scan->bottom;
         cell.y++) {
        const fwi_nav_node *node = fwi_nav_node_at(scan->graph, cell);
        if (node && node->walks[sign > 0] == FWI_NAV_NONE &&
            scan->graph->nodes[scan->index].walks[sign < 0] != FWI_NAV_NONE &&
            discover_is_in_reach(scan, cell, node->floor)) {
            discover_flight(scan, cell);
        }
    }
}

bool fwi_nav_find_arrivals(fw_nav_graph *graph, fw_cell target) {
    const fwi_nav_node *node = fwi_nav_node_at(graph, target);
    if (!node) {
        return true;
    }
    discover_scan scan = {.graph = graph,
                          .target = target,
                          .index = fwi_nav_index(graph, target),
                          .floor = node->floor,
                          .top = fwi_max(target.y - FWI_NAV_MAX_RANGE, -1),
                          .bottom = fwi_min(target.y + graph->climb, graph->rows - 2)};
    discover_from_near(&scan);
    for (int32_t side = 0; side < 2; side++) {
        if (node->walks[side] == FWI_NAV_NONE) {
            discover_from_side(&scan, side ? 1 : -1);
            discover_from_under(&scan, side ? 1 : -1);
        }
    }
    return !scan.out_of_memory;
}
