/* Where a bullet seems to be going: it keeps turning and gaining speed as it did in its last frame.
 * Written without branches, so that loops over it are vectorised. */
#ifndef FOEWIT_BULLETS_FORECAST_H
#define FOEWIT_BULLETS_FORECAST_H

#include "core/cpu.h"
#include "core/numbers.h"

/* A change of velocity above this, as a share of the speed or outright, was a jolt and not
 * a curve. */
#define FWI_JOLT_SHARE 0.2f
#define FWI_JOLT_FLOOR 0.1f

#define FWI_FORECAST_TINY 1e-12f

typedef struct fwi_forecast {
    fw_vec2 position, heading;
    float speed, turn, thrust;
} fwi_forecast;

FWI_INLINE float fwi_at_least_zero(float value) {
    return (value + fabsf(value)) * 0.5f;
}

FWI_INLINE fwi_forecast fwi_forecast_begin(fw_vec2 position, fw_vec2 velocity, fw_vec2 change) {
    float speed = fwi_length(velocity);
    float inverse = 1 / (speed + FWI_FORECAST_TINY);
    fw_vec2 heading = fwi_scale(velocity, inverse);
    float jolt = speed * FWI_JOLT_SHARE + FWI_JOLT_FLOOR;
    float steady = (float)(fwi_dot(change, change) < jolt * jolt);
    float turn = (heading.x * change.y - heading.y * change.x) * inverse;
    float thrust = speed - fwi_length(fwi_subtract(velocity, change));
    return (fwi_forecast){position, heading, speed, turn * steady, thrust * steady};
}

FWI_INLINE fwi_forecast fwi_forecast_advance(fwi_forecast now, float frames) {
    /* A rotation from the tangent of half its angle, which needs no trigonometry. */
    float half = now.turn * frames * 0.5f;
    float inverse = 1 / (1 + half * half);
    float cosine = (1 - half * half) * inverse;
    float sine = 2 * half * inverse;
    fwi_forecast next = now;
    next.heading = (fw_vec2){now.heading.x * cosine - now.heading.y * sine,
                             now.heading.x * sine + now.heading.y * cosine};
    next.speed = fwi_at_least_zero(now.speed + now.thrust * frames);
    fw_vec2 early = fwi_scale(now.heading, now.speed * (frames - 1) * 0.5f);
    fw_vec2 late = fwi_scale(next.heading, next.speed * (frames + 1) * 0.5f);
    next.position = fwi_add(now.position, fwi_add(early, late));
    return next;
}

#endif
