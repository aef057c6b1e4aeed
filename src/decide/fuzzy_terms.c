#include "decide/fuzzy_terms.h"

#include <float.h>

/* Keeps the width of any slope finite. */
#define CURVE_POINT_LIMIT 1e37f

static const char *curve_compile(const fw_curve *curve, fwi_term *term) {
    static const int32_t point_counts[] = {0, 2, 2, 3, 4};
    if (curve->shape <= FW_CURVE_NONE || curve->shape > FW_CURVE_TRAPEZOID ||
        (uint32_t)curve->hedge > FW_HEDGE_SMOOTH) {
        return "a curve has an unknown shape or hedge";
    }
    const float *at = curve->at;
    int32_t last = point_counts[curve->shape] - 1;
    for (int32_t i = 0; i <= last; i++) {
        if (!(fabsf(at[i]) <= CURVE_POINT_LIMIT) || (i > 0 && at[i] < at[i - 1])) {
            return "a curve's points must be finite and in rising order";
        }
    }
    bool open_left = curve->shape == FW_CURVE_FALLING;
    bool open_right = curve->shape == FW_CURVE_RISING;
    *term = (fwi_term){.top_start = open_left ? 0 : at[1],
                       .top_end = open_right ? 0 : at[last - 1],
                       .rise = open_left ? INFINITY : fwi_maxf(at[1] - at[0], FLT_MIN),
                       .fall = open_right ? INFINITY : fwi_maxf(at[last] - at[last - 1], FLT_MIN),
                       .one = 1,
                       .hedge = curve->hedge,
                       .negated = curve->negated};
    return NULL;
}

float fw_curve_degree(const fw_curve *curve, float value) {
    fwi_term term;
    float degree = 0;
    if (curve && isfinite(value) && !curve_compile(curve, &term)) {
        fwi_term_degrees(&term, &value, 0, 1, &degree);
    }
    return degree;
}

const char *fwi_terms_compile(const fw_fuzzy_term given[FW_FUZZY_TERMS], int32_t input_count,
                              int32_t state_count, fwi_terms *terms) {
    terms->count = 0;
    for (int32_t i = 0; i < FW_FUZZY_TERMS; i++) {
        if (given[i].curve.shape == FW_CURVE_NONE) {
            continue;
        }
        if (terms->count < i) {
            return "a term has no curve";
        }
        fwi_term *term = &terms->items[terms->count++];
        const char *fault = curve_compile(&given[i].curve, term);
        if (fault) {
            return fault;
        }
        term->input = given[i].input;
        term->reads_state = given[i].reads_state;
        if (term->input < 0 || term->input >= (term->reads_state ? state_count : input_count)) {
            return "a term reads an input or a state that does not exist";
        }
    }
    return NULL;
}

bool fwi_rows_within(const float *values, int32_t rows, int32_t columns, float low, float high) {
    if (rows < 0 || columns < 0 || (uint64_t)rows * (uint64_t)columns > SIZE_MAX / sizeof(float)) {
        return false;
    }
    size_t count = (size_t)rows * (size_t)columns;
    if (!values) {
        return count == 0;
    }
    int within = 1;
    for (size_t i = 0; i < count; i++) {
        within &= (values[i] >= low) & (values[i] <= high);
    }
    return within;
}

const char *fwi_bar_name(fwi_arena *arena, const char *name) {
    return name ? fwi_arena_text(arena, name, strlen(name)) : "";
}

void fwi_bar_draw(fw_draw_list *list, fw_rect box, int32_t row, int32_t rows, const char *name,
                  float fraction, bool lit) {
    const fw_color track = 0x1e2036ffu, plain = 0x3b8be6ffu, bright = 0xf68f3cffu;
    const fw_color ink = 0xf6f4eeffu;
    float height = box.height / (float)rows;
    fw_rect bar = {box.x, box.y + height * (float)row, box.width, height * 0.85f};
    fw_draw_rect(list, bar, track);
    bar.width *= fwi_clampf(fraction, 0, 1);
    fw_draw_rect(list, bar, lit ? bright : plain);
    fw_draw_text(list, (fw_vec2){bar.x + height / 4, bar.y + bar.height / 2}, height * 0.55f,
                 FW_ALIGN_LEFT, ink, name);
}
