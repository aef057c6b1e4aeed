/* Each wall nearby caps the speed at which a vehicle may approach it. What is left of the wanted
 * velocity runs along the wall. */
#include "steer/vehicle.h"

#include "foewit/maths.h"

#include "grid/grid.h"

typedef struct wall_avoidance {
    fw_vehicle *vehicle;
    fw_vehicle cautious; /* plans on part of its brakes, to have some in hand for a corner */
    fw_vec2 wanted;
    float time_step;
    const fw_grid *grid;
    const uint8_t *terrain_costs;
    float cell_size;
} wall_avoidance;

/* `toward` leads to the wall's nearest point. From within the wall, `middle` says what to leave. */
static void avoid_point(wall_avoidance *avoidance, fw_vec2 toward, fw_vec2 middle) {
    fw_vehicle *vehicle = avoidance->vehicle;
    float gap = fwi_length(toward) - vehicle->radius;
    if (toward.x == 0 && toward.y == 0) {
        toward = fwi_subtract(middle, vehicle->position);
    }
    toward = fwi_steer_resize(toward, 1);
    float safe = fwi_steer_safe_speed(&avoidance->cautious, fabsf(gap), avoidance->time_step);
    float excess = fwi_dot(avoidance->wanted, toward) - (gap < 0 ? -safe : safe);
    if (excess <= 0) {
        return;
    }
    avoidance->wanted = fwi_subtract(avoidance->wanted, fwi_scale(toward, excess));

    /* A wanderer's heading bounces off, or it would lean on the wall until it drifted round. */
    fw_vec2 heading = fw_direction(vehicle->wander_angle);
    if (fwi_dot(heading, toward) > 0) {
        heading = fwi_subtract(heading, fwi_scale(toward, 2 * fwi_dot(heading, toward)));
        vehicle->wander_angle = fw_atan2(heading.y, heading.x);
    }
}

static void avoid_box(wall_avoidance *avoidance, fw_rect box) {
    fw_vec2 at = avoidance->vehicle->position;
    fw_vec2 nearest = {fwi_clampf(at.x, box.x, box.x + box.width),
                       fwi_clampf(at.y, box.y, box.y + box.height)};
    avoid_point(avoidance, fwi_subtract(nearest, at),
                (fw_vec2){box.x + box.width / 2, box.y + box.height / 2});
}

/* One side of a cell, as the vehicle sees it. */
typedef struct avoid_side {
    fw_vec2 toward; /* to its nearest point */
    float depth;    /* how far the vehicle is on the cell's side of its line */
    fw_vec2 beyond; /* the centre of the cell across it */
} avoid_side;

static avoid_side avoid_side_of(const wall_avoidance *avoidance, fw_cell cell, int direction) {
    const fw_grid *grid = avoidance->grid;
    float size = avoidance->cell_size;
    float half = (fwi_grid_is_hex(grid) ? fwi_hex_radius : 1) * size / 2;
    fw_vec2 center = fw_grid_center(grid, cell);
    fw_vec2 beyond = fw_grid_center(grid, fwi_cell_toward(cell, direction));
    fw_vec2 out = fwi_subtract(beyond, center), along = {-out.y, out.x};
    fw_vec2 offset =
        fwi_subtract(fwi_scale(fwi_add(center, beyond), size / 2), avoidance->vehicle->position);
    float depth = fwi_dot(offset, out), aside = fwi_dot(offset, along);
    aside -= fwi_clampf(aside, -half, half);
    return (avoid_side){fwi_add(fwi_scale(out, depth), fwi_scale(along, aside)), depth,
                        fwi_scale(beyond, size)};
}

/* The nearest point lies on the side that the vehicle is farthest outside. */
static void avoid_hexagon(wall_avoidance *avoidance, fw_cell cell) {
    avoid_side nearest = {.depth = 0};
    for (unsigned left = fwi_grid_directions(avoidance->grid, cell); left; left &= left - 1) {
        avoid_side side = avoid_side_of(avoidance, cell, fwi_lowest_bit(left));
        nearest = side.depth < nearest.depth ? side : nearest;
    }
    avoid_point(avoidance, nearest.toward,
                fwi_scale(fw_grid_center(avoidance->grid, cell), avoidance->cell_size));
}

static bool avoid_is_wall(const wall_avoidance *avoidance, fw_cell cell) {
    const fw_grid *grid = avoidance->grid;
    cell = grid->wraps ? fwi_grid_wrap(grid, cell) : cell;
    return !fwi_grid_contains(grid, cell) ||
           avoidance->terrain_costs[grid->terrain[fwi_grid_index(grid, cell)]] == FW_BLOCKED;
}

/* The sides by which a cell cannot be left, as bits. */
static unsigned avoid_barred_sides(const fw_grid *grid, fw_cell cell) {
    cell = fwi_grid_wrap(grid, cell);
    unsigned barred =
        fwi_grid_contains(grid, cell) ? grid->barriers[fwi_grid_index(grid, cell)] : 0;
    return fwi_grid_is_hex(grid) ? barred : barred & FWI_SIDES;
}

/* On squares, a piece of wall that carries on a nearer piece is passed over, or the joints of a
 * flat wall would be corners. */
static void avoid_cell(wall_avoidance *avoidance, fw_cell cell, fw_cell home) {
    const fw_grid *grid = avoidance->grid;
    bool hexagons = fwi_grid_is_hex(grid);
    float size = avoidance->cell_size;
    fw_cell in_row = {cell.x + fwi_clamp(home.x - cell.x, -1, 1), cell.y};
    fw_cell in_column = {cell.x, cell.y + fwi_clamp(home.y - cell.y, -1, 1)};
    if (avoid_is_wall(avoidance, cell)) {
        if (hexagons) {
            avoid_hexagon(avoidance, cell);
        } else if ((cell.x == home.x || !avoid_is_wall(avoidance, in_row)) &&
                   (cell.y == home.y || !avoid_is_wall(avoidance, in_column))) {
            avoid_box(avoidance, (fw_rect){(float)cell.x * size, (float)cell.y * size, size, size});
        }
    }
    unsigned barred = grid->barrier_count > 0 ? avoid_barred_sides(grid, cell) : 0;
    for (; barred; barred &= barred - 1) {
        int d = fwi_lowest_bit(barred);
        fw_cell nearer = fwi_step_x[d] == 0 ? in_row : in_column;
        bool carries_on =
            !hexagons && !fwi_same_cell(nearer, cell) && avoid_barred_sides(grid, nearer) >> d & 1;
        avoid_side side = avoid_side_of(avoidance, cell, d);
        if (side.depth >= 0 && !carries_on) {
            avoid_point(avoidance, side.toward, side.beyond);
        }
    }
}

/* The cell under a point, kept to the map and its border or, where it wraps, to a lap
 * from `home`. */
static fw_cell avoid_cell_at(const wall_avoidance *avoidance, fw_vec2 point, int32_t nudge,
                             const fw_cell *home) {
    const fw_grid *grid = avoidance->grid;
    float size = avoidance->cell_size;
    fw_cell cell = fw_grid_cell_at(grid, (fw_vec2){point.x / size, point.y / size});
    fw_cell near = home ? *home : cell;
    return (fw_cell){fwi_clamp(cell.x + nudge, grid->wrap_x ? near.x - grid->width : -1,
                               grid->wrap_x ? near.x + grid->width : grid->width),
                     fwi_clamp(cell.y + nudge, grid->wrap_y ? near.y - grid->height : -1,
                               grid->wrap_y ? near.y + grid->height : grid->height)};
}

static void avoid_cells(wall_avoidance *avoidance) {
    const fw_vehicle *vehicle = &avoidance->cautious;
    float speed = fwi_length(avoidance->wanted);
    float braking = vehicle->max_acceleration > 0 ? speed / vehicle->max_acceleration / 2 : 0;
    float reach = vehicle->radius + speed * (braking + avoidance->time_step);
    fw_vec2 at = vehicle->position, around = {reach, reach};
    int32_t overhang = fwi_grid_is_hex(avoidance->grid); /* hexagons jut into the next row */
    fw_cell home = avoid_cell_at(avoidance, at, 0, NULL);
    fw_cell first = avoid_cell_at(avoidance, fwi_subtract(at, around), -overhang, &home);
    fw_cell last = avoid_cell_at(avoidance, fwi_add(at, around), overhang, &home);
    for (fw_cell cell = first; cell.y <= last.y; cell.y++) {
        for (cell.x = first.x; cell.x <= last.x; cell.x++) {
            avoid_cell(avoidance, cell, home);
        }
    }
}

static bool avoid_walls_are_valid(const fw_steer_walls *walls) {
    bool valid = walls && fwi_steer_is_amount(walls->cell_size) &&
                 (!walls->grid || fwi_grid_layer(walls->grid, walls->movement)) &&
                 (walls->box_count == 0 || (walls->box_count > 0 && walls->boxes));
    for (int32_t i = 0; valid && i < walls->box_count; i++) {
        fw_rect box = walls->boxes[i];
        valid = fwi_steer_is_vector((fw_vec2){box.x, box.y}) && fwi_steer_is_amount(box.width) &&
                fwi_steer_is_amount(box.height);
    }
    return valid;
}

fw_status fw_steer_avoid_walls(fw_vehicle *vehicles, int32_t count, const fw_steer_walls *walls,
                               float time_step) {
    const float braking_share = 0.4f;
    if (!fwi_vehicles_are_valid(vehicles, count) || !avoid_walls_are_valid(walls) ||
        !fwi_steer_is_amount(time_step) || time_step == 0) {
        return FW_BAD_ARGUMENT;
    }
    for (int32_t i = 0; i < count; i++) {
        fw_vehicle *vehicle = &vehicles[i];
        wall_avoidance avoidance = {
            vehicle,   *vehicle,    fwi_steer_next_velocity(vehicle, time_step),
            time_step, walls->grid, .cell_size = fwi_steer_or_one(walls->cell_size)};
        avoidance.cautious.max_acceleration *= braking_share;
        if (walls->grid) {
            avoidance.terrain_costs = walls->grid->layers[walls->movement].terrain_costs;
            avoid_cells(&avoidance);
        }
        for (int32_t box = 0; box < walls->box_count; box++) {
            avoid_box(&avoidance, walls->boxes[box]);
        }
        vehicle->force = fwi_subtract(avoidance.wanted, vehicle->velocity);
        vehicle->weight = 1;
    }
    return FW_OK;
}
