#include "foewit/follow.h"

#include "core/numbers.h"
#include "grid/grid.h"

/* After FW_BUFFER_TOO_SMALL a path counts more cells than it holds. */
static int32_t follow_length(const fw_path *path) {
    return fwi_min(path->count, path->capacity);
}

static fw_vec2 follow_line(const fw_grid *grid, fw_cell from, fw_cell to) {
    return fwi_subtract(fw_grid_center(grid, to), fw_grid_center(grid, from));
}

/* The direction whose step points straight at `to`, or -1. */
static int follow_heading(const fw_grid *grid, fw_cell from, fw_cell to) {
    const float straying = 0.1f; /* in cells, by the end of the line */
    fw_vec2 line = follow_line(grid, from, to);
    for (unsigned left = fwi_grid_directions(grid, from); left; left &= left - 1) {
        int d = fwi_lowest_bit(left);
        fw_vec2 step = follow_line(grid, from, fwi_cell_toward(from, d));
        float aside = fabsf(step.x * line.y - step.y * line.x);
        if (fwi_dot(step, line) > 0 && aside < straying + fwi_length(line) / 1024 &&
            (fwi_grid_is_hex(grid) || aside == 0)) {
            return d;
        }
    }
    return -1;
}

/* The cost of a leg made of equal steps, or infinity. */
static double follow_run_cost(const fw_grid *grid, int32_t movement, fw_cell from, fw_cell to) {
    double cost = 0;
    while (!fwi_same_cell(from, to)) {
        int d = follow_heading(grid, from, to);
        fw_cell next = d < 0 ? from : fwi_cell_toward(from, d);
        double step = d < 0 ? 0 : fw_grid_step_cost(grid, movement, from, next);
        if (step == 0) {
            return INFINITY;
        }
        cost += step;
        from = next;
    }
    return cost;
}

/* What it costs now to go from the path's cell `leg` to the one after, or infinity. */
static double follow_leg_cost(const fw_grid *grid, int32_t movement, const fw_path *path,
                              int32_t leg) {
    if (leg + 1 >= follow_length(path)) {
        return 0;
    }
    fw_cell from = path->cells[leg], to = path->cells[leg + 1];
    double step = fw_grid_step_cost(grid, movement, from, to);
    double ground = fw_grid_cost(grid, movement, to);
    if (step > 0 || ground == FW_BLOCKED || !fwi_grid_contains(grid, from)) {
        return step > 0 ? step : INFINITY;
    }
    double length = fwi_length(follow_line(grid, from, to));
    if (leg == 0 && fw_grid_cost(grid, movement, from) == FW_BLOCKED) {
        return ground * length; /* the path leaves a blocked start */
    }
    double run = follow_run_cost(grid, movement, from, to);
    bool slides = isinf(run) && grid->moves == FW_MOVES_8 &&
                  fwi_line_is_clear(grid, &grid->layers[movement], from, to);
    return slides ? ground * length : run;
}

static double follow_cost_left(const fw_follower *follower, const fw_grid *grid,
                               const fw_path *path) {
    double cost = 0;
    for (int32_t leg = follower->reached; leg < follow_length(path); leg++) {
        cost += follow_leg_cost(grid, follower->movement, path, leg);
    }
    return cost;
}

static bool follow_is_valid(const fw_follower *follower, const fw_grid *grid, const fw_path *path) {
    return follower && fwi_grid_layer(grid, follower->movement) && follower->goal_slack >= 0 &&
           path && follow_length(path) >= 0 && (path->cells || follow_length(path) == 0);
}

fw_status fw_follow_begin(fw_follower *follower, const fw_grid *grid, const fw_path *path,
                          fw_cell goal) {
    if (!follow_is_valid(follower, grid, path)) {
        return FW_BAD_ARGUMENT;
    }
    if (!fwi_grid_contains(grid, goal)) {
        return FW_OUT_OF_BOUNDS;
    }
    follower->reached = 0;
    follower->goal = goal;
    follower->grid_hash = grid->hash;
    follower->cost_left = follow_cost_left(follower, grid, path);
    follower->leg_cost = follow_leg_cost(grid, follower->movement, path, 0);
    bool blocked = follow_length(path) == 0 || isinf(follower->cost_left);
    follower->staleness = blocked ? FW_STALENESS_BLOCKED : FW_STALENESS_NONE;
    return blocked ? FW_STALE : FW_OK;
}

/* Whether a leg goes through a portal or over a wrapped edge, and so crosses no cell on its way. */
static bool follow_is_leap(const fw_grid *grid, fw_cell from, fw_cell to) {
    if (!fwi_grid_contains(grid, from) || !fwi_grid_contains(grid, to)) {
        return true;
    }
    bool far = abs(to.x - from.x) > 1 || abs(to.y - from.y) > 1;
    return far && (fwi_grid_direction_to(grid, from, to) >= 0 ||
                   fwi_grid_portal_cost(grid, fwi_grid_index(grid, from),
                                        fwi_grid_index(grid, to)) != FW_BLOCKED);
}

/* Whether a cell is one that a unit may cover on its way along a leg. */
static bool follow_is_on_leg(const fw_grid *grid, const fw_path *path, int32_t leg, fw_cell at) {
    const float half_width = 0.75f; /* just over half a cell's diagonal */
    fw_cell from = path->cells[leg];
    if (fwi_same_cell(from, at) || leg + 1 == follow_length(path) ||
        follow_is_leap(grid, from, path->cells[leg + 1])) {
        return fwi_same_cell(from, at);
    }
    fw_vec2 line = follow_line(grid, from, path->cells[leg + 1]);
    fw_vec2 offset = follow_line(grid, from, at);
    float along = fwi_clampf(fwi_dot(offset, line) / fwi_dot(line, line), 0, 1);
    return !fwi_same_cell(path->cells[leg + 1], at) &&
           fwi_length(fwi_subtract(offset, fwi_scale(line, along))) < half_width;
}

static fw_staleness follow_update(fw_follower *follower, const fw_grid *grid, const fw_path *path,
                                  fw_cell at) {
    const double rounding = 1e-3;
    int32_t leg = follower->reached;
    while (leg < follow_length(path) && !follow_is_on_leg(grid, path, leg, at)) {
        leg++;
    }
    if (leg == follow_length(path)) {
        return FW_STALENESS_STRAYED;
    }
    while (follower->reached < leg) {
        follower->cost_left -= isinf(follower->leg_cost) ? 0 : follower->leg_cost;
        follower->leg_cost = follow_leg_cost(grid, follower->movement, path, ++follower->reached);
    }
    if (leg + 1 == path->capacity && path->count > path->capacity) {
        return FW_STALENESS_CUT_SHORT;
    }
    if (follower->grid_hash == grid->hash) {
        return FW_STALENESS_NONE;
    }
    double expected = follower->cost_left;
    follower->grid_hash = grid->hash;
    follower->cost_left = follow_cost_left(follower, grid, path);
    follower->leg_cost = follow_leg_cost(grid, follower->movement, path, leg);
    if (isinf(follower->cost_left)) {
        return FW_STALENESS_BLOCKED;
    }
    return follower->cost_left > expected + rounding ? FW_STALENESS_DEARER : FW_STALENESS_NONE;
}

fw_status fw_follow_next(fw_follower *follower, const fw_grid *grid, const fw_path *path,
                         fw_cell at, fw_cell goal, fw_cell *next) {
    if (next) {
        *next = at;
    }
    if (!follow_is_valid(follower, grid, path) || !next || follower->reached < 0 ||
        follower->reached > follow_length(path)) {
        return FW_BAD_ARGUMENT;
    }
    if (!fwi_grid_contains(grid, at) || !fwi_grid_contains(grid, goal)) {
        return FW_OUT_OF_BOUNDS;
    }
    if (follower->staleness == FW_STALENESS_NONE) {
        bool moved = fw_grid_distance(grid, follower->goal, goal) > follower->goal_slack;
        follower->staleness =
            moved ? FW_STALENESS_GOAL_MOVED : follow_update(follower, grid, path, at);
    }
    if (follower->staleness != FW_STALENESS_NONE) {
        return FW_STALE;
    }
    if (follower->reached + 1 == path->count) {
        return FW_OK;
    }
    *next = path->cells[follower->reached + 1];
    return FW_PENDING;
}

fw_status fw_follow_next_many(fw_follower *followers, const fw_grid *grid, const fw_path *paths,
                              const fw_cell *at, const fw_cell *goals, int32_t count, fw_cell *next,
                              fw_status *statuses) {
    if (count < 0 || (count > 0 && !(followers && paths && at && goals && next && statuses))) {
        return FW_BAD_ARGUMENT;
    }
    fw_status result = FW_OK;
    for (int32_t i = 0; i < count; i++) {
        statuses[i] = fw_follow_next(&followers[i], grid, &paths[i], at[i], goals[i], &next[i]);
        result = statuses[i] < 0 && statuses[i] != FW_STALE ? statuses[i] : result;
    }
    return result;
}

void fw_follow_draw(const fw_follower *follower, const fw_grid *grid, const fw_path *path,
                    fw_color color, fw_draw_list *list) {
    if (!follow_is_valid(follower, grid, path) || follower->reached < 0 ||
        follower->reached >= follow_length(path)) {
        return;
    }
    int32_t left = follow_length(path) - follower->reached;
    float opacity = follower->staleness == FW_STALENESS_NONE ? 1 : 0.3f;
    fw_path_draw(&(fw_path){path->cells + follower->reached, left, left}, grid,
                 fw_color_fade(color, opacity), list);
}
