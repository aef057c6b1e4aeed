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
} wall_avoidance;

static void avoid_box(wall_avoidance *avoidance, fw_rect box) {
    fw_vehicle *vehicle = avoidance->vehicle;
    fw_vec2 at = vehicle->position;
    fw_vec2 toward = {fwi_clampf(at.x, box.x, box.x + box.width) - at.x,
                      fwi_clampf(at.y, box.y, box.y + box.height) - at.y};
    float gap = fwi_length(toward) - vehicle->radius;
    if (toward.x == 0 && toward.y == 0) {
        toward = (fw_vec2){box.x + box.width / 2 - at.x, box.y + box.height / 2 - at.y};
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

static bool avoid_is_wall(const fw_steer_walls *walls, int32_t x, int32_t y) {
    const fw_grid *grid = walls->grid;
    fw_cell cell = {x, y};
    return !fwi_grid_contains(grid, cell) ||
           grid->layers[walls->movement].terrain_costs[grid->terrain[fwi_grid_index(grid, cell)]] ==
               FW_BLOCKED;
}

/* The cell under a point, kept to the map and its border. */
static fw_cell avoid_cell_at(const fw_grid *grid, fw_vec2 point, float size) {
    return (fw_cell){(int32_t)floorf(fwi_clampf(point.x / size, -1, (float)grid->width)),
                     (int32_t)floorf(fwi_clampf(point.y / size, -1, (float)grid->height))};
}

/* A cell behind another wall cell is passed over, or the joints of a flat wall would be corners. */
static void avoid_cells(wall_avoidance *avoidance, const fw_steer_walls *walls) {
    const fw_vehicle *vehicle = &avoidance->cautious;
    float size = fwi_steer_or_one(walls->cell_size), speed = fwi_length(avoidance->wanted);
    float braking = vehicle->max_acceleration > 0 ? speed / vehicle->max_acceleration / 2 : 0;
    float reach = vehicle->radius + speed * (braking + avoidance->time_step);
    fw_vec2 around = {reach, reach};
    fw_cell home = avoid_cell_at(walls->grid, vehicle->position, size);
    fw_cell first = avoid_cell_at(walls->grid, fwi_subtract(vehicle->position, around), size);
    fw_cell last = avoid_cell_at(walls->grid, fwi_add(vehicle->position, around), size);
    for (int32_t y = first.y; y <= last.y; y++) {
        for (int32_t x = first.x; x <= last.x; x++) {
            if (avoid_is_wall(walls, x, y) &&
                (x == home.x || !avoid_is_wall(walls, x < home.x ? x + 1 : x - 1, y)) &&
                (y == home.y || !avoid_is_wall(walls, x, y < home.y ? y + 1 : y - 1))) {
                avoid_box(avoidance, (fw_rect){(float)x * size, (float)y * size, size, size});
            }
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
    if (walls->grid &&
        (fwi_grid_is_hex(walls->grid) || walls->grid->wraps || walls->grid->barrier_count > 0)) {
        return FW_UNSUPPORTED;
    }
    for (int32_t i = 0; i < count; i++) {
        fw_vehicle *vehicle = &vehicles[i];
        wall_avoidance avoidance = {vehicle, *vehicle, fwi_steer_next_velocity(vehicle, time_step),
                                    time_step};
        avoidance.cautious.max_acceleration *= braking_share;
        if (walls->grid) {
            avoid_cells(&avoidance, walls);
        }
        for (int32_t box = 0; box < walls->box_count; box++) {
            avoid_box(&avoidance, walls->boxes[box]);
        }
        vehicle->force = fwi_subtract(avoidance.wanted, vehicle->velocity);
    }
    return FW_OK;
}
