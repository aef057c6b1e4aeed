/* What the steering behaviours share. */
#ifndef FOEWIT_STEER_VEHICLE_H
#define FOEWIT_STEER_VEHICLE_H

#include "foewit/steer.h"

#include "core/numbers.h"

/* Within the limit no square or product overflows. NaN fails each of these. */
static inline bool fwi_steer_is_number(float value) {
    return fabsf(value) <= FW_STEER_LIMIT;
}

static inline bool fwi_steer_is_amount(float value) {
    return value >= 0 && value <= FW_STEER_LIMIT;
}

static inline bool fwi_steer_is_vector(fw_vec2 v) {
    return fwi_steer_is_number(v.x) && fwi_steer_is_number(v.y);
}

static inline float fwi_steer_or_one(float value) {
    return value != 0 ? value : 1;
}

/* `v` stretched to `length`. A vector too short to have a direction gives zero. */
static inline fw_vec2 fwi_steer_resize(fw_vec2 v, float length) {
    const float shortest = 1e-15f;
    float now = fwi_length(v);
    return fwi_scale(v, now > shortest ? length / now : 0);
}

static inline fw_vec2 fwi_steer_limit(fw_vec2 v, float length) {
    return fwi_dot(v, v) > length * length ? fwi_steer_resize(v, length) : v;
}

/* The velocity after one step under the present force. A plain sum of weights above 1 would
 * overshoot the velocity that is wanted, and the vehicle would shake. */
static inline fw_vec2 fwi_steer_next_velocity(const fw_vehicle *vehicle, float step) {
    fw_vec2 force =
        vehicle->weight > 1 ? fwi_scale(vehicle->force, 1 / vehicle->weight) : vehicle->force;
    fw_vec2 change = fwi_steer_limit(force, vehicle->max_acceleration * step);
    return fwi_steer_limit(fwi_add(vehicle->velocity, change), vehicle->max_speed);
}

/* The fastest approach from which the vehicle can stop within `distance`, in whole steps. */
static inline float fwi_steer_safe_speed(const fw_vehicle *vehicle, float distance, float step) {
    float slack = vehicle->max_acceleration * step;
    float braking = sqrtf(slack * slack / 4 + 2 * vehicle->max_acceleration * distance) - slack / 2;
    return fwi_minf(braking, distance / step);
}

bool fwi_vehicles_are_valid(const fw_vehicle *vehicles, int32_t count);

/* When the shot first can meet the target, or a negative number if never. */
double fwi_intercept_time(const fw_intercept *intercept);

#endif
