#include "platform/nav.h"

#include "core/memory.h"

enum { NAV_MAX_CELLS = 1 << 24, NAV_MAX_CHARACTER_TILES = 16 };

/* A walk to the next column depends on no floor more rows away than this. */
enum { NAV_WALK_ROWS = 3 };

bool fwi_nav_add_edge(fw_nav_graph *graph, const fw_nav_edge *edge) {
    int32_t index = graph->free_arc;
    if (index != FWI_NAV_NONE) {
        graph->free_arc = graph->arcs[index].next_in;
    } else if (graph->arc_count < INT32_MAX &&
               fwi_reserve(&graph->allocator, &graph->arcs, &graph->arc_capacity,
                           graph->arc_count + 1, sizeof *graph->arcs)) {
        index = (int32_t)graph->arc_count++;
    } else {
        return false;
    }
    int32_t from = fwi_nav_index(graph, edge->from);
    int32_t to = fwi_nav_index(graph, edge->to);
    int32_t *place = &graph->nodes[from].first_out;
    while (*place != FWI_NAV_NONE && graph->arcs[*place].to <= to) {
        place = &graph->arcs[*place].next_out;
    }
    graph->arcs[index] = (fwi_nav_arc){*edge, from, to, *place, graph->nodes[to].first_in};
    *place = graph->nodes[to].first_in = index;
    return true;
}

/* Links stay, since no tile made them. */
static void nav_remove_arrivals(fw_nav_graph *graph, fw_cell target) {
    int32_t *arrival = &graph->nodes[fwi_nav_index(graph, target)].first_in;
    while (*arrival != FWI_NAV_NONE) {
        int32_t index = *arrival;
        fwi_nav_arc *arc = &graph->arcs[index];
        if (arc->edge.kind == FW_NAV_LINK) {
            arrival = &arc->next_in;
            continue;
        }
        int32_t *departure = &graph->nodes[arc->from].first_out;
        while (*departure != index) {
            departure = &graph->arcs[*departure].next_out;
        }
        *departure = arc->next_out;
        *arrival = arc->next_in;
        arc->next_in = graph->free_arc;
        graph->free_arc = index;
    }
}

static const fwi_nav_area nav_nowhere = {{INT32_MAX, INT32_MAX}, {FWI_NAV_NONE, FWI_NAV_NONE}};

static fwi_nav_area nav_widen(const fw_nav_graph *graph, fwi_nav_area area, int32_t across,
                              int32_t up, int32_t down) {
    const fw_level *level = &graph->scene.level;
    return (fwi_nav_area){{fwi_max(area.first.x - across, 0), fwi_max(area.first.y - up, -1)},
                          {fwi_min(area.last.x + across, level->width - 1),
                           fwi_min(area.last.y + down, level->height - 1)}};
}

#define NAV_EACH_CELL(cell, area)                                                                  \
    for (fw_cell cell = (area).first; (cell).x <= (area).last.x; (cell).x++)                       \
        for ((cell).y = (area).first.y; (cell).y <= (area).last.y; (cell).y++)

/* Redoes whatever could depend on the dirty tiles. A failure leaves them dirty. */
static fw_status nav_refresh(fw_nav_graph *graph) {
    int32_t tile = graph->scene.tile;
    fwi_nav_area floors =
        nav_widen(graph, graph->dirty, graph->width / tile / 2 + 1, 1, graph->height / tile + 2);
    NAV_EACH_CELL(cell, floors) {
        fwi_nav_find_floor(graph, cell);
    }
    fwi_nav_area walks = nav_widen(graph, floors, 1, NAV_WALK_ROWS, NAV_WALK_ROWS);
    NAV_EACH_CELL(cell, walks) {
        fwi_nav_find_walks(graph, cell);
    }
    fwi_nav_area targets = nav_widen(graph, walks, graph->range - 1, graph->below, graph->above);
    bool complete = true;
    NAV_EACH_CELL(cell, targets) {
        nav_remove_arrivals(graph, cell);
        complete = complete && fwi_nav_find_arrivals(graph, cell);
    }
    graph->revision++;
    graph->dirty = complete ? nav_nowhere : graph->dirty;
    return complete ? FW_OK : FW_OUT_OF_MEMORY;
}

static bool nav_holds(const fw_level *level, fw_cell cell) {
    return cell.x >= 0 && cell.x < level->width && cell.y >= -1 && cell.y < level->height;
}

static int32_t nav_rows_over(const fw_level *level, float pixels) {
    return (int32_t)fwi_minf(pixels / (float)level->tile_size + 1, FWI_NAV_MAX_RANGE);
}

/* Works out what follows from the gait and the level, such as how far a flight can stray. */
static void nav_measure(fw_nav_graph *graph) {
    const fw_gait *gait = &graph->gait;
    const fw_level *level = &graph->scene.level;
    /* Far enough for a jump that ends eight tiles lower than it began. */
    float air = fwi_nav_air_ticks(gait, -8.0f * (float)level->tile_size);
    float range = (air + (float)gait->coyote_ticks) * graph->top_speed / (float)level->tile_size;
    graph->range = (int32_t)fwi_clampf(range + 2, 4, FWI_NAV_MAX_RANGE);
    float apex = gait->jump_speed * (gait->jump_speed + gait->gravity) / (2 * gait->gravity);
    graph->climb = nav_rows_over(level, apex);
    graph->above = FWI_NAV_MAX_RANGE + graph->climb + 1;
    graph->below =
        graph->climb + nav_rows_over(level, gait->fall_speed * (float)gait->coyote_ticks);
    graph->braking = 1 / (2 * gait->acceleration);
    graph->fastest = gait->sprint_speed > gait->run_speed ? FW_INPUT_SPRINT : 0;
    graph->rows = level->height + 1;
}

/* Checks the desc, and fills in all of the graph that needs no memory. */
static fw_status nav_describe(const fw_nav_graph_desc *desc, fw_nav_graph *graph) {
    fw_gait gait = desc->gait ? *desc->gait : fw_gait_default();
    fw_box box = fw_box_from_rect((fw_rect){0, 0, desc->size.x, desc->size.y});
    float top_speed = fwi_maxf(gait.run_speed, gait.sprint_speed);
    const float least = 1.0f / FW_SUBPIXELS;
    if (!fwi_scene_open(&graph->scene, desc->level) || desc->level->width < 1 ||
        desc->level->height < 1 || !fwi_gait_is_valid(&gait) || !fwi_box_is_valid(box) ||
        gait.gravity < least || gait.fall_speed < least || gait.acceleration < least ||
        top_speed < least || desc->link_count < 0 || (desc->link_count > 0 && !desc->links)) {
        return FW_BAD_ARGUMENT;
    }
    const fw_level *level = desc->level;
    if ((int64_t)level->width * level->height > NAV_MAX_CELLS ||
        fwi_max(box.width, box.height) > NAV_MAX_CHARACTER_TILES * graph->scene.tile) {
        return FW_OVER_LIMIT;
    }
    for (int32_t i = 0; i < desc->link_count; i++) {
        if (!nav_holds(level, desc->links[i].from) || !nav_holds(level, desc->links[i].to)) {
            return FW_OUT_OF_BOUNDS;
        }
        if (!fwi_within(desc->links[i].ticks, 1, UINT16_MAX)) {
            return FW_BAD_COST;
        }
    }
    graph->gait = gait;
    graph->top_speed = top_speed;
    graph->width = box.width;
    graph->height = box.height;
    graph->free_arc = FWI_NAV_NONE;
    graph->dirty.last = (fw_cell){level->width - 1, level->height - 1};
    nav_measure(graph);
    return FW_OK;
}

static bool nav_copy_level(fw_nav_graph *graph) {
    fw_level *level = &graph->scene.level;
    size_t node_count = (size_t)level->width * (size_t)graph->rows;
    graph->tiles = fwi_allocate_raw(&graph->allocator, (size_t)level->width, (size_t)level->height);
    graph->nodes = fwi_allocate_raw(&graph->allocator, node_count, sizeof *graph->nodes);
    graph->platforms = fwi_allocate_raw(&graph->allocator, (size_t)level->platform_count,
                                        sizeof *graph->platforms);
    if (!graph->tiles || !graph->nodes || !graph->platforms) {
        return false;
    }
    for (int32_t i = 0; i < level->width * level->height; i++) {
        graph->tiles[i] = level->shapes ? level->shapes[level->tiles[i]] : level->tiles[i];
    }
    for (size_t i = 0; i < node_count; i++) {
        graph->nodes[i] = (fwi_nav_node){
            FWI_NAV_NO_FLOOR, {FWI_NAV_NONE, FWI_NAV_NONE}, FWI_NAV_NONE, FWI_NAV_NONE};
    }
    int32_t standing = 0;
    for (int32_t i = 0; i < level->platform_count; i++) {
        if (level->platforms[i].step_x == 0 && level->platforms[i].step_y == 0) {
            graph->platforms[standing++] = level->platforms[i];
        }
    }
    level->tiles = graph->tiles;
    level->shapes = NULL;
    level->platforms = graph->platforms;
    level->platform_count = standing;
    return true;
}

static bool nav_build(fw_nav_graph *graph, const fw_nav_graph_desc *desc) {
    enum { SPARE_EDGES = 256 };
    bool built = nav_copy_level(graph);
    for (int32_t i = 0; built && i < desc->link_count; i++) {
        const fw_nav_link *link = &desc->links[i];
        built = fwi_nav_add_edge(graph, &(fw_nav_edge){link->from, link->to, (uint16_t)link->ticks,
                                                       .kind = FW_NAV_LINK});
    }
    return built && nav_refresh(graph) == FW_OK &&
           fwi_reserve(&graph->allocator, &graph->arcs, &graph->arc_capacity,
                       2 * graph->arc_count + SPARE_EDGES, sizeof *graph->arcs);
}

fw_status fw_nav_graph_create(const fw_nav_graph_desc *desc, fw_nav_graph **graph) {
    if (graph) {
        *graph = NULL;
    }
    fw_nav_graph described = {0};
    fw_status status = desc && graph ? nav_describe(desc, &described) : FW_BAD_ARGUMENT;
    if (status != FW_OK) {
        return status;
    }
    fw_nav_graph *made = fwi_allocate(&desc->allocator, 1, sizeof *made);
    if (!made) {
        return FW_OUT_OF_MEMORY;
    }
    *made = described;
    made->allocator = desc->allocator;
    if (!nav_build(made, desc)) {
        fw_nav_graph_destroy(made);
        return FW_OUT_OF_MEMORY;
    }
    *graph = made;
    return FW_OK;
}

void fw_nav_graph_destroy(fw_nav_graph *graph) {
    if (graph) {
        fwi_release(&graph->allocator, graph->tiles);
        fwi_release(&graph->allocator, graph->platforms);
        fwi_release(&graph->allocator, graph->nodes);
        fwi_release(&graph->allocator, graph->arcs);
        fwi_release(&graph->allocator, graph);
    }
}

fw_status fw_nav_graph_set_tile(fw_nav_graph *graph, fw_cell cell, fw_tile tile) {
    if (!graph || !fwi_within((int32_t)tile, 0, UINT8_MAX)) {
        return FW_BAD_ARGUMENT;
    }
    if (!nav_holds(&graph->scene.level, cell) || cell.y < 0) {
        return FW_OUT_OF_BOUNDS;
    }
    uint8_t *stored = &graph->tiles[cell.y * graph->scene.level.width + cell.x];
    if (*stored != tile) {
        *stored = (uint8_t)tile;
        fw_cell first = graph->dirty.first, last = graph->dirty.last;
        graph->dirty = (fwi_nav_area){{fwi_min(first.x, cell.x), fwi_min(first.y, cell.y)},
                                      {fwi_max(last.x, cell.x), fwi_max(last.y, cell.y)}};
    }
    return graph->dirty.last.x == FWI_NAV_NONE ? FW_OK : nav_refresh(graph);
}

/* Counts the nodes of a column whose floors are less than `slack` from `feet`, and finds the
 * nearest. */
static int32_t nav_floors_near(const fw_nav_graph *graph, int32_t column, int32_t feet,
                               int32_t slack, fw_cell *found) {
    int32_t row = fwi_scene_any_cell(&graph->scene, feet - 1);
    int32_t least = slack;
    int32_t count = 0;
    for (fw_cell cell = {column, row - 1}; cell.y <= row + 1; cell.y++) {
        const fwi_nav_node *node = fwi_nav_node_at(graph, cell);
        int32_t gap = node ? abs(node->floor - feet) : slack;
        count += gap < slack;
        if (gap < least) {
            least = gap;
            *found = cell;
        }
    }
    return count;
}

/* The node of a column that `box` could be standing on, allowing for a slope between them. Of two,
 * as where a slope runs under a plank, it is the one that a walk to the middle comes to. */
static bool nav_locate_in(const fw_nav_graph *graph, fw_box box, int32_t column, fw_cell *found) {
    int32_t step = fwi_nav_left(graph, column) - box.x - (box.width - graph->width) / 2;
    int32_t slack = abs(step) + 2;
    int32_t count = nav_floors_near(graph, column, box.y + box.height, slack, found);
    if (count > 1 && abs(step) <= FWI_MAX_SPAN) {
        fwi_walk_across(&graph->scene, &box, step);
        box.y += fwi_sweep_down(&graph->scene, box, slack, false).distance;
        nav_floors_near(graph, column, box.y + box.height, slack, found);
    }
    return count > 0;
}

fw_status fw_nav_graph_locate(const fw_nav_graph *graph, fw_box box, fw_cell *node) {
    if (!graph || !node || !fwi_box_is_valid(box)) {
        return FW_BAD_ARGUMENT;
    }
    const fwi_scene *scene = &graph->scene;
    int32_t column = fwi_scene_any_cell(scene, box.x + box.width / 2);
    int32_t beside = column + (box.x < fwi_nav_left(graph, column) ? -1 : 1);
    if (nav_locate_in(graph, box, column, node) ||
        (fwi_spans_overlap(box.x, box.width, beside * scene->tile, scene->tile) &&
         nav_locate_in(graph, box, beside, node))) {
        return FW_OK;
    }
    fw_cell cell = {column, fwi_scene_any_cell(scene, box.y + box.height - 1)};
    for (; cell.y < scene->level.height; cell.y++) {
        if (fwi_nav_node_at(graph, cell)) {
            *node = cell;
            return FW_OK;
        }
    }
    return FW_UNREACHABLE;
}

fw_status fw_nav_graph_stand(const fw_nav_graph *graph, fw_cell node, fw_character *character) {
    if (!graph || !character) {
        return FW_BAD_ARGUMENT;
    }
    if (!fwi_nav_node_at(graph, node)) {
        return FW_UNREACHABLE;
    }
    *character = fwi_nav_stand(graph, node);
    return FW_OK;
}

fw_status fw_nav_graph_edge(const fw_nav_graph *graph, fw_cell node, int32_t index,
                            fw_nav_edge *edge) {
    if (!graph || !edge || index < 0) {
        return FW_BAD_ARGUMENT;
    }
    const fwi_nav_node *source = fwi_nav_node_at(graph, node);
    int32_t arc = source ? source->first_out : FWI_NAV_NONE;
    for (; arc != FWI_NAV_NONE && index > 0; index--) {
        arc = graph->arcs[arc].next_out;
    }
    if (arc == FWI_NAV_NONE) {
        return FW_UNREACHABLE;
    }
    *edge = graph->arcs[arc].edge;
    return FW_OK;
}
