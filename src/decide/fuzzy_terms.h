/* Terms in the form that fuzzy machines and utility selectors both evaluate. */
#ifndef FOEWIT_DECIDE_FUZZY_TERMS_H
#define FOEWIT_DECIDE_FUZZY_TERMS_H

#include "core/arena.h"
#include "core/numbers.h"
#include "foewit/fuzzy.h"

/* Every shape is a trapezoid. One that is open on a side has its corners there at infinity. */
typedef struct fwi_term {
    float start, top_start, top_end, end;
    int32_t input;
    fw_hedge hedge;
    bool negated, reads_state;
} fwi_term;

typedef struct fwi_terms {
    fwi_term items[FW_FUZZY_TERMS];
    int32_t count;
} fwi_terms;

static inline float fwi_term_degree(const fwi_term *term, float value) {
    float degree = 1;
    if (value < term->top_start) {
        degree = value <= term->start ? 0 : (value - term->start) / (term->top_start - term->start);
    } else if (value > term->top_end) {
        degree = value >= term->end ? 0 : (term->end - value) / (term->end - term->top_end);
    }
    if (term->hedge != FW_HEDGE_NONE) {
        degree = term->hedge == FW_HEDGE_VERY       ? degree * degree
                 : term->hedge == FW_HEDGE_SOMEWHAT ? sqrtf(degree)
                                                    : degree * degree * (3 - 2 * degree);
    }
    return term->negated ? 1 - degree : degree;
}

/* Returns what is wrong with the terms, or NULL. */
const char *fwi_terms_compile(const fw_fuzzy_term given[FW_FUZZY_TERMS], int32_t input_count,
                              int32_t state_count, fwi_terms *terms);

/* Whether there are `rows` times `columns` values, all from `low` to `high`. */
bool fwi_rows_within(const float *values, int32_t rows, int32_t columns, float low, float high);

/* A copy of a name that may be NULL, or NULL when memory runs out. */
const char *fwi_bar_name(fwi_arena *arena, const char *name);

/* Row `row` of a bar chart of `rows` that fills `box`. */
void fwi_bar_draw(fw_draw_list *list, fw_rect box, int32_t row, int32_t rows, const char *name,
                  float fraction, bool lit);

#endif
