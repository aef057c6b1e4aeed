/* BulletML's directions: degrees, clockwise from up. The four axes come out exactly, because
 * patterns often balance on them. */
#ifndef FOEWIT_BULLETS_DEGREES_H
#define FOEWIT_BULLETS_DEGREES_H

#include "foewit/maths.h"

#include <math.h>

#define FWI_RADIANS_A_DEGREE 0.017453292519943295

/* From 0 to 360, both included. */
static inline double fwi_degrees_wrap(double degrees) {
    if (degrees < -360 || degrees > 720) {
        degrees = fmod(degrees, 360);
    }
    return degrees > 360 ? degrees - 360 : degrees < 0 ? degrees + 360 : degrees;
}

static inline fw_vec2 fwi_degrees_heading(double degrees) {
    degrees = fwi_degrees_wrap(degrees);
    int32_t quarters = (int32_t)(degrees * (1.0 / 90) + 0.5);
    fw_vec2 rest = fw_direction((float)((degrees - quarters * 90) * FWI_RADIANS_A_DEGREE));
    const float around[4] = {rest.y, rest.x, 0 - rest.y, 0 - rest.x};
    return (fw_vec2){around[quarters & 3], around[(quarters + 3) & 3]};
}

/* Above -180 and up to 180. The zero vector points down. */
static inline double fwi_degrees_of(fw_vec2 v) {
    float across = fabsf(v.x);
    float along = fabsf(v.y);
    double angle = across <= along ? fw_atan2(across, along) / FWI_RADIANS_A_DEGREE
                                   : 90 - fw_atan2(along, across) / FWI_RADIANS_A_DEGREE;
    angle = v.y < 0 ? angle : 180 - angle;
    return v.x < 0 ? -angle : angle;
}

#endif
