/* Terms in the form that fuzzy machines and utility selectors both evaluate. */
#ifndef FOEWIT_DECIDE_FUZZY_TERMS_H
#define FOEWIT_DECIDE_FUZZY_TERMS_H

#include "core/arena.h"
#include "core/numbers.h"
#include "foewit/fuzzy.h"

/* Every shape is a trapezoid. An open side slopes down without end, and a step has the least
 * width, so no case needs a branch. */
typedef struct fwi_term {
    float top_start, top_end;
    float rise, fall; /* the widths of the slopes */
    float zero, one;  /* against constants, gcc clamps by branches that varied inputs mispredict */
    int32_t input;
    fw_hedge hedge;
    bool negated, reads_state;
} fwi_term;

typedef struct fwi_terms {
    fwi_term items[FW_FUZZY_TERMS];
    int32_t count;
} fwi_terms;

static inline float fwi_term_degree(const fwi_term *term, float value) {
    float below = (term->top_start - value) / term->rise;
    float above = (value - term->top_end) / term->fall;
    float degree = 1 - fwi_clampf(fwi_maxf(below, above), term->zero, term->one);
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
