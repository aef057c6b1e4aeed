/* The planner's near search: dynamic programming over legs of time.
 *
 * Every place reached at the end of one leg tries every move for the next. Positions stay exact,
 * but a grid is laid over the arrivals, and only the cheapest in each cell goes on. So the work is
 * bounded, and the survivors stay spread out. Keeping the cheapest few overall would bunch them,
 * and miss the far gap in a wall of bullets. */
#include "bullets/dodger.h"

/* Costs, where 1 is a frame spent one frame's flight from where the ship should be. */
#define DODGER_HIT_COST 50.0f
#define DODGER_GRAZE_COST 0.5f
#define DODGER_GOAL_COST 0.02f /* without a course, and at full eagerness */
#define DODGER_WALL_COST 0.02f

/* Lengths, in frames of the ship's flight. */
#define DODGER_MARGIN 0.1f
#define DODGER_MARGIN_GROWTH 0.02f /* for each frame ahead, as the forecast grows unsure */
#define DODGER_WALL_GAP 10.0f
#define DODGER_FINEST_CELL 0.5f

#define DODGER_HALF_WEIGHT_SHARE 0.33f /* of the horizon, where danger counts half */

enum {
    DODGER_LEG_GROWTH = 4,     /* a leg lasts a frame longer for each this many before it */
    DODGER_CELLS_TO_SPARE = 8, /* along one axis: see dodger_cut */
    DODGER_PARTS_OF_A_LEG = 4, /* see dodger_list_options */
    DODGER_NO_NODE = -1
};

/* The search of one leg. */
typedef struct dodger_pass {
    fw_dodger *dodger;
    const fw_dodge_query *query;
    fwi_dodge_leg leg;
    float weight;     /* of danger */
    fw_vec2 waypoint; /* on the course, at the end of the leg */
    int32_t arrival_count;
} dodger_pass;

static int32_t dodger_leg_frames(int32_t start, int32_t horizon) {
    int32_t frames = 1 + (start + 1) / DODGER_LEG_GROWTH;
    int32_t left = horizon - start;
    return left < frames + frames / 2 ? left : frames;
}

static int32_t dodger_count_legs(int32_t horizon) {
    int32_t legs = 0;
    for (int32_t start = 0; start < horizon; legs++) {
        start += dodger_leg_frames(start, horizon);
    }
    return legs;
}

/* The box around some nodes, grown by `margin`. */
static fw_rect dodger_extent(const fwi_dodge_node *nodes, int32_t count, float margin) {
    fw_vec2 least = nodes->at;
    fw_vec2 most = nodes->at;
    for (int32_t i = 1; i < count; i++) {
        least = (fw_vec2){fwi_minf(least.x, nodes[i].at.x), fwi_minf(least.y, nodes[i].at.y)};
        most = (fw_vec2){fwi_maxf(most.x, nodes[i].at.x), fwi_maxf(most.y, nodes[i].at.y)};
    }
    return (fw_rect){least.x - margin, least.y - margin, most.x - least.x + 2 * margin,
                     most.y - least.y + 2 * margin};
}

typedef struct dodger_axis {
    float scale, shift;
    int32_t last;
} dodger_axis;

/* With cells to spare, the two at the ends are made as thin as can be. They then keep the routes
 * that have run furthest, which would otherwise lose to cheaper ones a little behind them. */
static dodger_axis dodger_cut(float length, int32_t cells, float finest) {
    if (cells < DODGER_CELLS_TO_SPARE) {
        return (dodger_axis){(float)cells / length, 0, cells - 1};
    }
    float scale = (float)(cells - 2) / (length - 2 * finest);
    return (dodger_axis){scale, 1 - finest * scale, cells - 1};
}

static int32_t dodger_cell(float offset, dodger_axis axis) {
    return fwi_clamp((int32_t)(offset * axis.scale + axis.shift), 0, axis.last);
}

/* Lays at most `cells` cells over the arrivals, as nearly square as they can be, and keeps the
 * cheapest in each as a node. */
static void dodger_thin(const dodger_pass *pass, int32_t cells) {
    fw_dodger *dodger = pass->dodger;
    const fwi_dodge_node *arrivals = dodger->arrivals;
    float finest = fwi_ship_pace(&pass->query->ship) * DODGER_FINEST_CELL;
    fw_rect grid = dodger_extent(arrivals, pass->arrival_count, finest / 2);
    float square = sqrtf((float)cells * grid.height / grid.width) + 0.5f;
    int32_t rows = (int32_t)fwi_clampf(fwi_minf(square, grid.height / finest), 1, (float)cells);
    int32_t columns =
        fwi_min(cells / rows, (int32_t)fwi_clampf(grid.width / finest, 1, (float)cells));
    dodger_axis across = dodger_cut(grid.width, columns, finest);
    dodger_axis down = dodger_cut(grid.height, rows, finest);
    for (int32_t i = 0; i < columns * rows; i++) {
        dodger->cell_holders[i] = DODGER_NO_NODE;
    }
    for (int32_t i = 0; i < pass->arrival_count; i++) {
        int32_t column = dodger_cell(arrivals[i].at.x - grid.x, across);
        int32_t row = dodger_cell(arrivals[i].at.y - grid.y, down);
        int32_t *holder = &dodger->cell_holders[row * columns + column];
        bool cheaper = *holder == DODGER_NO_NODE || arrivals[i].cost < arrivals[*holder].cost;
        *holder = cheaper ? i : *holder;
    }
    for (int32_t i = 0; i < columns * rows; i++) {
        if (dodger->cell_holders[i] != DODGER_NO_NODE) {
            dodger->nodes[dodger->node_count++] = arrivals[dodger->cell_holders[i]];
        }
    }
}

/* From 0 in the open to 1 against a wall, where there is less room to dodge. */
static float dodger_cramp(float at, float wall, float length, float comfortable) {
    float cramp = fwi_maxf(1 - fwi_minf(at - wall, wall + length - at) / comfortable, 0);
    return cramp * cramp;
}

/* The cost of one frame spent at a place, bullets aside. A course has weighed goal and walls. */
static float dodger_place_cost(const dodger_pass *pass, fw_vec2 at) {
    const fw_dodge_query *query = pass->query;
    float pace = fwi_ship_pace(&query->ship);
    float astray = fwi_length(fwi_subtract(at, pass->waypoint)) / pace;
    if (query->course) {
        return astray;
    }
    const fw_rect *walls = &query->ship.walls;
    float cramp = dodger_cramp(at.x, walls->x, walls->width, pace * DODGER_WALL_GAP) +
                  dodger_cramp(at.y, walls->y, walls->height, pace * DODGER_WALL_GAP);
    return astray * query->eagerness * DODGER_GOAL_COST +
           cramp * (1 - query->eagerness) * DODGER_WALL_COST;
}

/* Where each option of a leg ends, and its first move. In the plane they are the nine moves. A line
 * has only two ways to go, so the other options go part of the way, to fit a narrow gap. */
static int32_t dodger_list_options(const fw_ship *ship, fw_vec2 from, int32_t frames, fw_vec2 *ends,
                                   uint8_t *moves) {
    const int32_t parts = fwi_ship_is_on_line(ship) ? fwi_min(frames, DODGER_PARTS_OF_A_LEG) : 1;
    int32_t count = 0;
    for (int move = 0; move < FW_SHIP_MOVE_COUNT; move++) {
        int32_t ways = move == FW_SHIP_STAY ? 1 : fwi_ship_can(ship, move) ? parts : 0;
        for (int32_t part = 1; part <= ways; part++) {
            int32_t moving = frames * part / ways;
            ends[count] = fwi_ship_after(ship, from, move, (float)moving);
            moves[count++] = (uint8_t)move;
        }
    }
    for (int32_t unused = count; unused < FW_SHIP_MOVE_COUNT; unused++) {
        ends[unused] = from;
    }
    return count;
}

static void dodger_expand(dodger_pass *pass, int32_t parent) {
    const fw_ship *ship = &pass->query->ship;
    const fwi_dodge_node from = pass->dodger->nodes[parent];
    float frames = pass->leg.frames;
    fw_vec2 ends[FW_SHIP_MOVE_COUNT];
    uint8_t moves[FW_SHIP_MOVE_COUNT];
    int32_t options = dodger_list_options(ship, from.at, (int32_t)frames, ends, moves);
    fwi_move_risks risks = {0};
    if (pass->weight > 0) {
        fwi_dodger_weigh(pass->dodger, &pass->leg, ship->speed * frames, ends, &risks);
    }
    for (int32_t i = 0; i < options; i++) {
        float danger = risks.hits[i] * DODGER_HIT_COST + risks.closeness[i] * DODGER_GRAZE_COST;
        float cost = danger * pass->weight + dodger_place_cost(pass, ends[i]) * frames;
        pass->dodger->arrivals[pass->arrival_count++] =
            (fwi_dodge_node){.at = ends[i],
                             .cost = from.cost + cost,
                             .parent = parent,
                             .frame = (uint8_t)(from.frame + (int32_t)frames),
                             .move = moves[i],
                             .hit = from.hit || risks.hits[i] > 0};
    }
}

void fwi_dodger_search(fw_dodger *dodger, const fw_dodge_query *query, int32_t horizon,
                       int32_t budget) {
    const fw_ship *ship = &query->ship;
    dodger->nodes[0] = (fwi_dodge_node){fwi_ship_after_delay(ship), .parent = DODGER_NO_NODE};
    dodger->node_count = 1;
    fwi_dodger_observe(dodger, query);
    int32_t first = 0;
    int32_t start = 0;
    for (int32_t legs = dodger_count_legs(horizon); legs > 0; legs--) {
        int32_t frames = dodger_leg_frames(start, horizon);
        int32_t end = dodger->node_count;
        float ahead = (float)(ship->delay + start);
        float half_weight = (float)horizon * DODGER_HALF_WEIGHT_SHARE;
        bool is_safe = ship->delay + start + frames <= ship->safe_frames;
        dodger_pass pass = {
            .dodger = dodger,
            .query = query,
            .leg = {.frames = (float)frames,
                    .margin = fwi_ship_pace(ship) * (DODGER_MARGIN + DODGER_MARGIN_GROWTH * ahead),
                    .reach = dodger_extent(dodger->nodes + first, end - first,
                                           ship->speed * (float)frames)},
            .weight = is_safe ? 0 : half_weight / (half_weight + (float)start),
            .waypoint = query->course ? fwi_course_at(query->course, start + frames) : query->goal};
        fwi_dodger_foresee(dodger, &pass.leg);
        for (; first < end; first++) {
            dodger_expand(&pass, first);
        }
        /* The last leg ends in one cell, whose holder is then the best of all. */
        dodger_thin(&pass, legs > 1 ? (budget - end) / (legs - 1) : 1);
        start += frames;
    }
}
