/* When a moving point first touches a box with round corners, and checks on such shapes. */
#ifndef FOEWIT_BULLETS_IMPACT_H
#define FOEWIT_BULLETS_IMPACT_H

#include "core/numbers.h"
#include "foewit/bullets.h"

/* Larger numbers are refused, so that their squares and sums stay finite. */
#define FWI_BULLET_RANGE 1e9f

static inline bool fwi_bullet_number_fits(float value) {
    return fabsf(value) <= FWI_BULLET_RANGE;
}

static inline bool fwi_bullet_length_fits(float value) {
    return value >= 0 && value <= FWI_BULLET_RANGE;
}

static inline bool fwi_bullet_point_fits(fw_vec2 point) {
    return fwi_bullet_number_fits(point.x) && fwi_bullet_number_fits(point.y);
}

static inline bool fwi_bullet_rect_fits(fw_rect rect) {
    return fwi_bullet_point_fits((fw_vec2){rect.x, rect.y}) && fwi_bullet_length_fits(rect.width) &&
           fwi_bullet_length_fits(rect.height);
}

bool fwi_hitboxes_are_valid(const fw_hitbox *hitboxes, int32_t count);

/* The point starts at `from`, measured from the box's centre. The result is in the time unit of
 * `velocity`: 0 when it starts inside, and INFINITY when it never touches. */
float fwi_impact_time(fw_vec2 from, fw_vec2 velocity, fw_vec2 size, float radius);

#endif
