/* Terms in the form that fuzzy machines and utility selectors both evaluate. */
#ifndef FOEWIT_DECIDE_FUZZY_TERMS_H
#define FOEWIT_DECIDE_FUZZY_TERMS_H

#include "core/arena.h"
#include "core/cpu.h"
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

/* A batch is worked on this many agents at a time, in loops that the compiler vectorises. The rest
 * go through the same code with one lane. */
enum { FWI_LANES = 32 };

/* The degrees of `lanes` values that lie `stride` apart. */
FWI_INLINE void fwi_term_degrees(const fwi_term *term, const float *values, size_t stride,
                                 size_t lanes, float *restrict degrees) {
    for (size_t i = 0; i < lanes; i++) {
        float below = (term->top_start - values[i * stride]) / term->rise;
        float above = (values[i * stride] - term->top_end) / term->fall;
        degrees[i] = 1 - fwi_clampf(fwi_maxf(below, above), term->zero, term->one);
    }
    if (term->hedge != FW_HEDGE_NONE) {
        for (size_t i = 0; i < lanes; i++) {
            float degree = degrees[i];
            degrees[i] = term->hedge == FW_HEDGE_VERY       ? degree * degree
                         : term->hedge == FW_HEDGE_SOMEWHAT ? sqrtf(degree)
                                                            : degree * degree * (3 - 2 * degree);
        }
    }
    if (term->negated) {
        for (size_t i = 0; i < lanes; i++) {
            degrees[i] = 1 - degrees[i];
        }
    }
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
