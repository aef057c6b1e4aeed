#include "grid/grid_model.h"

#include "support/test.h"

#include <math.h>
#include <stdlib.h>

/* Wall, ground, mud, bog, brick and river. */
enum { WALL, GROUND, MUD, BOG, BRICK, RIVER };
static const int32_t class_costs[MODEL_CLASSES][MODEL_TERRAINS] = {{0, 1, 3, 255, 0, 0},
                                                                   {0, 2, 1, 7, 1, 4}};
static const int32_t class_breaks[MODEL_CLASSES][MODEL_TERRAINS] = {{0, 0, 0, 0, 5},
                                                                    {0, 0, 0, 0, 1}};
static const bool terrain_opaque[MODEL_TERRAINS] = {[WALL] = true, [BRICK] = true};

/* A heading is (y + 1) * 3 + x + 1 of the step as drawn. The middle one is no heading. */
enum { HEADINGS = 9, NO_HEADING = 4 };

bool model_chance(grid_model *model, int32_t percent) {
    return fw_random_between(&model->random, 0, 99) < percent;
}

int32_t model_index(const grid_model *model, fw_cell cell) {
    return cell.y * model->desc.width + cell.x;
}

fw_cell model_cell(const grid_model *model, int32_t index) {
    return (fw_cell){index % model->desc.width, index / model->desc.width};
}

fw_cell model_any_cell(grid_model *model) {
    int32_t count = model->desc.width * model->desc.height;
    return model_cell(model, fw_random_between(&model->random, 0, count - 1));
}

static bool is_hex(const grid_model *model) {
    return model->desc.moves >= FW_MOVES_HEX_ODD_ROWS;
}

/* Moves a cell, and tells whether it is still on the map. */
static bool shift(const grid_model *model, fw_cell from, int32_t x, int32_t y, fw_cell *to) {
    const fw_grid_desc *desc = &model->desc;
    to->x = desc->wrap_x ? (from.x + x + desc->width) % desc->width : from.x + x;
    to->y = desc->wrap_y ? (from.y + y + desc->height) % desc->height : from.y + y;
    return to->x >= 0 && to->y >= 0 && to->x < desc->width && to->y < desc->height;
}

/* The line between two centres, without wrapping. */
static void plain_line(const grid_model *model, fw_cell from, fw_cell to, double *x, double *y) {
    fw_moves moves = model->desc.moves;
    double push = moves == FW_MOVES_HEX_ODD_ROWS || moves == FW_MOVES_HEX_ODD_COLUMNS ? 0.5 : -0.5;
    *x = to.x - from.x;
    *y = to.y - from.y;
    if (moves >= FW_MOVES_HEX_ODD_COLUMNS) {
        *x *= sqrt(0.75);
        *y += push * (abs(to.x % 2) - abs(from.x % 2));
    } else if (is_hex(model)) {
        *x += push * (abs(to.y % 2) - abs(from.y % 2));
        *y *= sqrt(0.75);
    }
}

void model_line(const grid_model *model, fw_cell from, fw_cell to, double *x, double *y) {
    plain_line(model, from, to, x, y);
    for (int32_t i = 0; i < 9 && (model->desc.wrap_x || model->desc.wrap_y); i++) {
        fw_cell copy = {to.x + (i % 3 - 1) * model->desc.width * model->desc.wrap_x,
                        to.y + (i / 3 - 1) * model->desc.height * model->desc.wrap_y};
        double u, v;
        plain_line(model, from, copy, &u, &v);
        if (u * u + v * v < *x * *x + *y * *y - 1e-9) {
            *x = u;
            *y = v;
        }
    }
}

int32_t model_distance(const grid_model *model, fw_cell from, fw_cell to) {
    double x, y;
    model_line(model, from, to, &x, &y);
    if (!is_hex(model)) {
        return (int32_t)(model->desc.moves == FW_MOVES_4 ? fabs(x) + fabs(y)
                                                         : fmax(fabs(x), fabs(y)));
    }
    bool columns = model->desc.moves >= FW_MOVES_HEX_ODD_COLUMNS;
    double rows = fabs(columns ? x : y) / sqrt(0.75), along = fabs(columns ? y : x);
    return (int32_t)lround(fmax(rows, along + rows / 2));
}

/* NO_HEADING if that is not a step to a neighbour. */
static int32_t heading_of(const grid_model *model, fw_cell from, int32_t x, int32_t y) {
    double u, v;
    plain_line(model, from, (fw_cell){from.x + x, from.y + y}, &u, &v);
    if (model->desc.moves != FW_MOVES_8 && u * u + v * v > 1.01) {
        return NO_HEADING;
    }
    return NO_HEADING + 3 * ((v > 0.1) - (v < -0.1)) + (u > 0.1) - (u < -0.1);
}

static bool is_wall_between(const grid_model *model, fw_cell from, int32_t x, int32_t y) {
    fw_cell to;
    return shift(model, from, x, y, &to) &&
           model->forbidden[model_index(model, from)][y + 1][x + 1] &&
           model->forbidden[model_index(model, to)][1 - y][1 - x];
}

/* What a unit finds at a position. */
typedef struct footing {
    int32_t cost;
    bool breaks;
} footing;

static footing footing_at(const grid_model *model, int32_t movement, fw_cell at) {
    int32_t size = model->classes[movement].size;
    footing found = {0};
    for (int32_t i = 0; i < size * size; i++) {
        fw_cell cell;
        if (!shift(model, at, i % size, i / size, &cell) ||
            (i % size > 0 && is_wall_between(model, cell, -1, 0)) ||
            (i / size > 0 && is_wall_between(model, cell, 0, -1))) {
            return (footing){0};
        }
        uint8_t terrain = model->terrain[model_index(model, cell)];
        int32_t cost = class_costs[movement][terrain] + class_breaks[movement][terrain];
        if (cost == 0) {
            return (footing){0};
        }
        found.cost = cost > found.cost ? cost : found.cost;
        found.breaks |= terrain == BRICK;
    }
    return found;
}

int32_t model_cost(const grid_model *model, int32_t movement, fw_cell cell) {
    return footing_at(model, movement, cell).cost;
}

static bool is_forbidden(const grid_model *model, int32_t movement, fw_cell from, int32_t x,
                         int32_t y) {
    int32_t size = model->classes[movement].size;
    bool forbidden = false;
    for (int32_t i = 0; i < size * size; i++) {
        fw_cell cell;
        forbidden |= shift(model, from, i % size, i / size, &cell) &&
                     model->forbidden[model_index(model, cell)][y + 1][x + 1];
    }
    return forbidden;
}

/* Whether the way round a corner that goes by `x1`, `y1` and then by `x2`, `y2` is clear. */
static bool is_way_round(const grid_model *model, int32_t movement, fw_cell from, int32_t x1,
                         int32_t y1, int32_t x2, int32_t y2) {
    fw_cell side;
    shift(model, from, x1, y1, &side);
    footing there = footing_at(model, movement, side);
    return !is_forbidden(model, movement, from, x1, y1) &&
           !is_forbidden(model, movement, side, x2, y2) &&
           (model->desc.corners == FW_CORNERS_ALWAYS || (there.cost > 0 && !there.breaks));
}

double model_step(const grid_model *model, int32_t movement, fw_cell from, int32_t x, int32_t y,
                  fw_cell *to) {
    if (!shift(model, from, x, y, to) || heading_of(model, from, x, y) == NO_HEADING ||
        is_forbidden(model, movement, from, x, y)) {
        return 0;
    }
    footing there = footing_at(model, movement, *to);
    if (is_hex(model) || x == 0 || y == 0 || there.cost == 0) {
        return there.cost;
    }
    int32_t ways = is_way_round(model, movement, from, x, 0, 0, y) +
                   is_way_round(model, movement, from, 0, y, x, 0);
    bool allowed = ways >= (model->desc.corners == FW_CORNERS_NEVER ? 2 : 1) && !there.breaks &&
                   !footing_at(model, movement, from).breaks;
    return allowed ? there.cost * sqrt(2) : 0;
}

/* ---- Searching ---- */

typedef struct model_move {
    int32_t to, heading;
    double cost;
} model_move;

enum { MAX_MOVES = HEADINGS + MODEL_PORTALS };

static int32_t list_moves(const grid_model *model, const fw_query *query, fw_cell from,
                          model_move moves[MAX_MOVES]) {
    bool open = model_cost(model, query->movement, from) > 0;
    int32_t count = 0;
    for (int32_t i = 0; i < 9 && (open || query->leave_blocked_start); i++) {
        fw_cell to;
        double cost = model_step(model, query->movement, from, i % 3 - 1, i / 3 - 1, &to);
        if (cost > 0) {
            int32_t heading = heading_of(model, from, i % 3 - 1, i / 3 - 1);
            moves[count++] = (model_move){model_index(model, to), heading, cost};
        }
    }
    for (const model_portal *p = model->portals; open && p < model->portals + MODEL_PORTALS; p++) {
        if (p->cost > 0 && model_index(model, p->from) == model_index(model, from) &&
            model_cost(model, query->movement, p->to) > 0) {
            moves[count++] = (model_move){model_index(model, p->to), NO_HEADING, p->cost};
        }
    }
    return count;
}

/* Lowers the cost of the state that a move leads to. `from` has a cost for each heading. */
static bool relax(const double *from, model_move move, double turn_cost, double *to) {
    bool lowered = false;
    for (int32_t heading = 0; heading < HEADINGS; heading++) {
        bool turns = heading != move.heading && heading != NO_HEADING && move.heading != NO_HEADING;
        double cost = from[heading] + move.cost + (turns ? turn_cost : 0);
        if (cost < to[move.heading] - 1e-9) {
            to[move.heading] = cost;
            lowered = true;
        }
    }
    return lowered;
}

static double least_of(const double by_heading[HEADINGS]) {
    double least = HUGE_VAL;
    for (int32_t i = 0; i < HEADINGS; i++) {
        least = by_heading[i] < least ? by_heading[i] : least;
    }
    return least;
}

static void forget(double by_heading[HEADINGS]) {
    for (int32_t i = 0; i < HEADINGS; i++) {
        by_heading[i] = HUGE_VAL;
    }
}

/* Takes the cheapest open cell each time. A cell opens again when any heading of it improves. */
void model_dijkstra(const grid_model *model, const fw_query *query, double turn_cost,
                    double costs[MODEL_CELLS]) {
    static double states[MODEL_CELLS][HEADINGS];
    bool open[MODEL_CELLS] = {false};
    int32_t count = model->desc.width * model->desc.height;
    for (int32_t i = 0; i < count; i++) {
        forget(states[i]);
        costs[i] = HUGE_VAL;
    }
    int32_t start = model_index(model, query->start);
    states[start][NO_HEADING] = 0;
    for (int32_t at = start; at >= 0;) {
        open[at] = false;
        model_move moves[MAX_MOVES];
        for (int32_t i = list_moves(model, query, model_cell(model, at), moves) - 1; i >= 0; i--) {
            open[moves[i].to] |= relax(states[at], moves[i], turn_cost, states[moves[i].to]);
            costs[moves[i].to] = least_of(states[moves[i].to]);
        }
        at = -1;
        for (int32_t i = 0; i < count; i++) {
            at = open[i] && (at < 0 || costs[i] < costs[at]) ? i : at;
        }
    }
    costs[start] = model_cost(model, query->movement, query->start) > 0 ? 0 : HUGE_VAL;
}

double model_walk(const grid_model *model, const fw_query *query, const fw_path *path) {
    double here[HEADINGS], there[HEADINGS];
    forget(here);
    here[NO_HEADING] = 0;
    for (int32_t step = 1; step < path->count; step++) {
        forget(there);
        model_move moves[MAX_MOVES];
        for (int32_t i = list_moves(model, query, path->cells[step - 1], moves) - 1; i >= 0; i--) {
            if (moves[i].to == model_index(model, path->cells[step])) {
                relax(here, moves[i], query->turn_cost, there);
            }
        }
        memcpy(here, there, sizeof here);
    }
    return least_of(here);
}

/* ---- Making and editing ---- */

static uint8_t any_terrain(grid_model *model) {
    if (model_chance(model, model->wall_percent)) {
        return model->features & MODEL_BREAKABLE && model_chance(model, 50) ? BRICK : WALL;
    }
    static const uint8_t weighted[] = {GROUND, GROUND, MUD, MUD, MUD, BOG, RIVER};
    bool varies = model->features & MODEL_WEIGHTS && model_chance(model, 60);
    return varies ? weighted[fw_random_below(&model->random, sizeof weighted)] : GROUND;
}

static void edit_edge(grid_model *model) {
    fw_cell from = model_any_cell(model), to;
    int32_t step = fw_random_between(&model->random, 0, 8), x = step % 3 - 1, y = step / 3 - 1;
    fw_edge edge = (fw_edge)fw_random_below(&model->random, 3);
    if (shift(model, from, x, y, &to) && heading_of(model, from, x, y) != NO_HEADING) {
        model->forbidden[model_index(model, from)][y + 1][x + 1] = edge == FW_EDGE_WALL;
        model->forbidden[model_index(model, to)][1 - y][1 - x] = edge != FW_EDGE_OPEN;
        assert_ok(fw_grid_set_edge(model->grid, from, to, edge));
    }
}

static void edit_portal(grid_model *model) {
    model_portal *portal = &model->portals[fw_random_below(&model->random, MODEL_PORTALS)];
    if (portal->cost > 0) {
        portal->cost = FW_BLOCKED;
        assert_ok(fw_grid_set_portal(model->grid, portal->from, portal->to, FW_BLOCKED));
        return;
    }
    portal->from = model_any_cell(model);
    portal->to = model_any_cell(model);
    bool taken = model_index(model, portal->from) == model_index(model, portal->to);
    for (const model_portal *p = model->portals; p < model->portals + MODEL_PORTALS; p++) {
        taken |= p->cost > 0 && memcmp(p, portal, 2 * sizeof(fw_cell)) == 0;
    }
    if (!taken) {
        portal->cost = fw_random_between(&model->random, 1, 6);
        assert_ok(fw_grid_set_portal(model->grid, portal->from, portal->to, portal->cost));
    }
}

void model_edit(grid_model *model) {
    if (model->features & MODEL_EDGES && model_chance(model, 50)) {
        edit_edge(model);
    } else if (model->features & MODEL_JUMPS && model_chance(model, 25)) {
        edit_portal(model);
    } else {
        fw_cell cell = model_any_cell(model);
        uint8_t terrain = model->terrain[model_index(model, cell)] = any_terrain(model);
        assert_ok(fw_grid_set(model->grid, cell, terrain));
    }
}

fw_grid *model_fresh_grid(const grid_model *model) {
    fw_grid *grid;
    assert_ok(fw_grid_create(&model->desc, &grid));
    for (int32_t i = 0; i < 9 * model->desc.width * model->desc.height; i++) {
        fw_cell from = model_cell(model, i / 9), to;
        int32_t x = i % 3 - 1, y = i % 9 / 3 - 1;
        if (model->forbidden[i / 9][y + 1][x + 1] && shift(model, from, x, y, &to)) {
            fw_edge edge = is_wall_between(model, from, x, y) ? FW_EDGE_WALL : FW_EDGE_ONE_WAY;
            assert_ok(fw_grid_set_edge(grid, to, from, edge));
        }
    }
    for (const model_portal *p = model->portals; p < model->portals + MODEL_PORTALS; p++) {
        assert_ok(p->cost > 0 ? fw_grid_set_portal(grid, p->from, p->to, p->cost) : FW_OK);
    }
    return grid;
}

void model_create(grid_model *model, uint64_t seed, unsigned features, int32_t side) {
    static const fw_moves moves[] = {FW_MOVES_8, FW_MOVES_8, FW_MOVES_4, FW_MOVES_HEX_ODD_ROWS};
    *model = (grid_model){.random = fw_random_seed(seed), .features = features};
    fw_grid_desc *desc = &model->desc;
    desc->moves = moves[fw_random_below(&model->random, 4)];
    desc->moves += is_hex(model) ? fw_random_below(&model->random, 4) : 0;
    desc->corners = (fw_corners)fw_random_below(&model->random, 3);
    desc->wrap_x = features & MODEL_WRAP && model_chance(model, 70);
    desc->wrap_y = features & MODEL_WRAP && model_chance(model, 50);
    desc->width = fw_random_between(&model->random, desc->wrap_x ? 4 : 1, side);
    desc->height = fw_random_between(&model->random, desc->wrap_y ? 4 : 1, side);
    desc->width -= desc->wrap_x && is_hex(model) ? desc->width % 2 : 0;
    desc->height -= desc->wrap_y && is_hex(model) ? desc->height % 2 : 0;
    bool large = features & MODEL_SIZES && !is_hex(model);
    model->wall_percent = fw_random_between(&model->random, 0, large ? 16 : 50);
    for (int32_t i = 0; i < MODEL_CLASSES; i++) {
        model->classes[i] = (fw_movement){class_costs[i], class_breaks[i], large ? 2 + i : 1};
    }
    for (int32_t i = 0; i < desc->width * desc->height; i++) {
        model->terrain[i] = any_terrain(model);
    }
    desc->terrain = model->terrain;
    desc->terrain_count = MODEL_TERRAINS;
    desc->classes = model->classes;
    desc->class_count = MODEL_CLASSES;
    desc->opaque = terrain_opaque;
    model->grid = model_fresh_grid(model);
    int32_t edits = features & (MODEL_EDGES | MODEL_JUMPS) ? desc->width * desc->height / 4 : 0;
    for (int32_t i = 0; i < edits; i++) {
        model_edit(model);
    }
}
