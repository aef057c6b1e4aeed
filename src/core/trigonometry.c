/* Taylor series in double precision, using only operations that IEEE 754 makes exact. */
#include "foewit/maths.h"

#include <math.h>

#define QUARTER_TURN 1.57079632679489661923

fw_vec2 fw_direction(float angle) {
    double x = fabsf(angle) <= 1e6f ? angle : 0;
    int32_t quarters = (int32_t)(x * (1 / QUARTER_TURN) + (x < 0 ? -0.5 : 0.5));
    x -= quarters * QUARTER_TURN;
    double s = x * x;
    float sine =
        (float)(x + x * s * (-1.0 / 6 + s * (1.0 / 120 + s * (-1.0 / 5040 + s * (1.0 / 362880)))));
    float cosine =
        (float)(1 + s * (-1.0 / 2 + s * (1.0 / 24 + s * (-1.0 / 720 + s * (1.0 / 40320 -
                                                                           s * (1.0 / 3628800))))));
    const float around[4] = {sine, cosine, 0 - sine, 0 - cosine};
    return (fw_vec2){around[(uint32_t)(quarters + 1) & 3], around[(uint32_t)quarters & 3]};
}

float fw_sin(float angle) {
    return fw_direction(angle).y;
}

float fw_cos(float angle) {
    return fw_direction(angle).x;
}

/* The angle of (run, rise), where 0 <= rise <= run. */
static double octant_angle(double rise, double run) {
    /* Past a sixteenth of a turn, measure from the diagonal so that the series stays short. */
    bool from_diagonal = rise > run * 0.41421356237309503;
    double t = from_diagonal ? (rise - run) / (rise + run) : rise / run;
    double s = t * t;
    double tail = 1.0 / 9 + s * (-1.0 / 11 + s * (1.0 / 13 + s * (-1.0 / 15 + s * (1.0 / 17))));
    double angle = t + t * s * (-1.0 / 3 + s * (1.0 / 5 + s * (-1.0 / 7 + s * tail)));
    return from_diagonal ? QUARTER_TURN / 2 + angle : angle;
}

float fw_atan2(float y, float x) {
    double across = fabsf(x);
    double down = fabsf(y);
    double angle =
        down <= across ? octant_angle(down, across) : QUARTER_TURN - octant_angle(across, down);
    if (isnan(angle)) {
        return 0;
    }
    angle = x < 0 ? 2 * QUARTER_TURN - angle : angle;
    return (float)(y < 0 ? -angle : angle);
}
