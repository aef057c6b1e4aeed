/* Small arithmetic that the modules share. */
#ifndef FOEWIT_CORE_NUMBERS_H
#define FOEWIT_CORE_NUMBERS_H

#include "foewit/core.h"

#include <math.h>

#define FWI_COUNT(array) (sizeof(array) / sizeof((array)[0]))

static inline int32_t fwi_min(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t fwi_max(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline int32_t fwi_clamp(int32_t value, int32_t low, int32_t high) {
    return fwi_min(fwi_max(value, low), high);
}

/* Unlike fminf and fmaxf, these treat signed zeros alike on every platform. */
static inline float fwi_minf(float a, float b) {
    return a < b ? a : b;
}

static inline float fwi_maxf(float a, float b) {
    return a > b ? a : b;
}

/* NaN gives `low`. */
static inline float fwi_clampf(float value, float low, float high) {
    return fwi_minf(fwi_maxf(value, low), high);
}

static inline fw_vec2 fwi_add(fw_vec2 a, fw_vec2 b) {
    return (fw_vec2){a.x + b.x, a.y + b.y};
}

static inline fw_vec2 fwi_subtract(fw_vec2 a, fw_vec2 b) {
    return (fw_vec2){a.x - b.x, a.y - b.y};
}

static inline fw_vec2 fwi_scale(fw_vec2 v, float factor) {
    return (fw_vec2){v.x * factor, v.y * factor};
}

static inline float fwi_dot(fw_vec2 a, fw_vec2 b) {
    return a.x * b.x + a.y * b.y;
}

static inline float fwi_length(fw_vec2 v) {
    return sqrtf(fwi_dot(v, v));
}

static inline bool fwi_vec2_is_finite(fw_vec2 v) {
    return isfinite(v.x) && isfinite(v.y);
}

static inline bool fwi_same_cell(fw_cell a, fw_cell b) {
    return a.x == b.x && a.y == b.y;
}

#endif
