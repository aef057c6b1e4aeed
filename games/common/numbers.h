/* Small arithmetic that the games share. */
#ifndef GAMES_COMMON_NUMBERS_H
#define GAMES_COMMON_NUMBERS_H

#include "foewit/core.h"

#define COUNT_OF(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))

static inline int32_t min_int(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t max_int(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline int32_t clamp_int(int32_t value, int32_t low, int32_t high) {
    return min_int(max_int(value, low), high);
}

static inline float clamp_float(float value, float low, float high) {
    return value > high ? high : value > low ? value : low;
}

static inline bool rect_contains(fw_rect rect, fw_vec2 point) {
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

static inline fw_vec2 rect_center(fw_rect rect) {
    return (fw_vec2){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

static inline fw_rect rect_around(fw_vec2 center, float width, float height) {
    return (fw_rect){center.x - width / 2, center.y - height / 2, width, height};
}

static inline fw_rect rect_inset(fw_rect rect, float margin) {
    return (fw_rect){rect.x + margin, rect.y + margin, rect.width - 2 * margin,
                     rect.height - 2 * margin};
}

#endif
