/* The behaviours that need only the vehicle and a target. */
#include "steer/vehicle.h"

#include "foewit/maths.h"

#include "steer/ink.h"

bool fwi_vehicles_are_valid(const fw_vehicle *vehicles, int32_t count) {
    bool valid = count == 0 || (count > 0 && vehicles);
    for (int32_t i = 0; valid && i < count; i++) {
        const fw_vehicle *v = &vehicles[i];
        valid = fwi_steer_is_vector(v->position) && fwi_steer_is_vector(v->velocity) &&
                fwi_steer_is_vector(v->force) && fwi_steer_is_amount(v->max_speed) &&
                fwi_steer_is_amount(v->max_acceleration) && fwi_steer_is_amount(v->radius) &&
                fwi_steer_is_number(v->wander_angle) && fwi_steer_is_amount(v->weight);
    }
    return valid;
}

static bool steer_target_is_valid(const fw_steer_target *target, int32_t count) {
    bool valid = target && fwi_steer_is_vector(target->position) &&
                 fwi_steer_is_vector(target->velocity) && fwi_steer_is_amount(target->range) &&
                 fwi_steer_is_amount(target->weight);
    for (int32_t i = 0; valid && target->positions && i < count; i++) {
        valid = fwi_steer_is_vector(target->positions[i]);
    }
    return valid;
}

/* A target as one vehicle sees it. */
typedef struct steer_sighting {
    fw_vec2 offset, velocity;
    float time_step;
} steer_sighting;

/* A behaviour gives the velocity that it would like. */
typedef fw_vec2 steer_behaviour(const fw_vehicle *vehicle, const steer_sighting *target);

static void steer_want(fw_vehicle *vehicle, fw_vec2 velocity, float weight) {
    fw_vec2 change = fwi_subtract(velocity, vehicle->velocity);
    vehicle->force = fwi_add(vehicle->force, fwi_scale(change, fwi_steer_or_one(weight)));
    vehicle->weight += fwi_steer_or_one(weight);
}

static inline fw_status steer_each(fw_vehicle *vehicles, int32_t count,
                                   const fw_steer_target *target, float time_step,
                                   steer_behaviour *behaviour) {
    if (!fwi_vehicles_are_valid(vehicles, count) || !steer_target_is_valid(target, count)) {
        return FW_BAD_ARGUMENT;
    }
    for (int32_t i = 0; i < count; i++) {
        fw_vec2 place = target->positions ? target->positions[i] : target->position;
        steer_sighting seen = {fwi_subtract(place, vehicles[i].position), target->velocity,
                               time_step};
        if (target->range == 0 || fwi_length(seen.offset) <= target->range) {
            steer_want(&vehicles[i], behaviour(&vehicles[i], &seen), target->weight);
        }
    }
    return FW_OK;
}

static fw_vec2 steer_seeking(const fw_vehicle *vehicle, const steer_sighting *target) {
    return fwi_steer_resize(target->offset, vehicle->max_speed);
}

static fw_vec2 steer_fleeing(const fw_vehicle *vehicle, const steer_sighting *target) {
    bool on_top = target->offset.x == 0 && target->offset.y == 0;
    fw_vec2 toward = on_top ? fw_direction(vehicle->wander_angle) : target->offset;
    return fwi_steer_resize(toward, -vehicle->max_speed);
}

static fw_vec2 steer_arriving(const fw_vehicle *vehicle, const steer_sighting *target) {
    float speed = fwi_steer_safe_speed(vehicle, fwi_length(target->offset), target->time_step);
    fw_vec2 closing = fwi_steer_resize(target->offset, speed);
    return fwi_steer_limit(fwi_add(closing, target->velocity), vehicle->max_speed);
}

static fw_vec2 steer_pursuing(const fw_vehicle *vehicle, const steer_sighting *target) {
    fw_intercept chase = {{0, 0}, vehicle->max_speed, target->offset, target->velocity};
    double time = fwi_intercept_time(&chase);
    fw_vec2 lead = fwi_scale(target->velocity, time > 0 ? (float)time : 0);
    return fwi_steer_resize(fwi_add(target->offset, lead), vehicle->max_speed);
}

/* Looks ahead by the time that the two would take to meet head on. That place is never past the
 * vehicle, so it does not run into the threat. */
static fw_vec2 steer_evading(const fw_vehicle *vehicle, const steer_sighting *target) {
    float speeds = vehicle->max_speed + fwi_length(target->velocity);
    float share = speeds > 0 ? fwi_length(target->velocity) / speeds : 0;
    fw_vec2 lead = fwi_steer_resize(target->velocity, fwi_length(target->offset) * share);
    return steer_fleeing(vehicle, &(steer_sighting){.offset = fwi_add(target->offset, lead)});
}

fw_status fw_steer_seek(fw_vehicle *vehicles, int32_t count, const fw_steer_target *target) {
    return steer_each(vehicles, count, target, 0, steer_seeking);
}

fw_status fw_steer_flee(fw_vehicle *vehicles, int32_t count, const fw_steer_target *target) {
    return steer_each(vehicles, count, target, 0, steer_fleeing);
}

fw_status fw_steer_arrive(fw_vehicle *vehicles, int32_t count, const fw_steer_target *target,
                          float time_step) {
    if (!fwi_steer_is_amount(time_step) || time_step == 0) {
        return FW_BAD_ARGUMENT;
    }
    return steer_each(vehicles, count, target, time_step, steer_arriving);
}

fw_status fw_steer_pursue(fw_vehicle *vehicles, int32_t count, const fw_steer_target *target) {
    return steer_each(vehicles, count, target, 0, steer_pursuing);
}

fw_status fw_steer_evade(fw_vehicle *vehicles, int32_t count, const fw_steer_target *target) {
    return steer_each(vehicles, count, target, 0, steer_evading);
}

fw_status fw_steer_wander(fw_vehicle *vehicles, int32_t count, float jitter, float weight,
                          fw_random *random) {
    if (!fwi_vehicles_are_valid(vehicles, count) || !fwi_steer_is_amount(jitter) ||
        !fwi_steer_is_amount(weight) || !random) {
        return FW_BAD_ARGUMENT;
    }
    for (int32_t i = 0; i < count; i++) {
        fw_vehicle *vehicle = &vehicles[i];
        float drift = (2 * fw_random_float(random) - 1) * jitter;
        vehicle->wander_angle = fmodf(vehicle->wander_angle + drift, 2 * FW_PI);
        steer_want(vehicle, fwi_scale(fw_direction(vehicle->wander_angle), vehicle->max_speed),
                   weight);
    }
    return FW_OK;
}

fw_status fw_steer_advance(fw_vehicle *vehicles, int32_t count, float time_step) {
    if (!fwi_vehicles_are_valid(vehicles, count) || !fwi_steer_is_amount(time_step)) {
        return FW_BAD_ARGUMENT;
    }
    for (int32_t i = 0; i < count; i++) {
        fw_vehicle *vehicle = &vehicles[i];
        vehicle->velocity = fwi_steer_next_velocity(vehicle, time_step);
        vehicle->position = fwi_add(vehicle->position, fwi_scale(vehicle->velocity, time_step));
        vehicle->force = (fw_vec2){0, 0};
        vehicle->weight = 0;
    }
    return FW_OK;
}

void fw_steer_draw(const fw_vehicle *vehicles, int32_t count, float time, fw_draw_list *list) {
    for (int32_t i = 0; vehicles && i < count; i++) {
        const fw_vehicle *vehicle = &vehicles[i];
        fw_vec2 at = vehicle->position;
        float width = vehicle->radius / 5;
        fw_draw_ring(list, at, vehicle->radius, width, FWI_INK_AGENT);
        fw_draw_arrow(list, at, fwi_add(at, fwi_scale(vehicle->velocity, time)), width,
                      FWI_INK_ROUTE);
        fw_draw_arrow(list, at, fwi_add(at, fwi_scale(vehicle->force, time)), width,
                      FWI_INK_DANGER);
    }
}
