/* Seeded random numbers (PCG32, O'Neill 2014): the same sequence on every platform.
 *
 * C leaves the order of evaluation open, so make one draw an expression. */
#ifndef FOEWIT_RANDOM_H
#define FOEWIT_RANDOM_H

#include "foewit/core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Plain data: copy it to save a place in the sequence. */
typedef struct fw_random {
    uint64_t state;
} fw_random;

/* Neighbouring seeds give unrelated sequences. */
FW_API fw_random fw_random_seed(uint64_t seed);

FW_API uint32_t fw_random_next(fw_random *random);

/* From 0 up to but not including `bound`, without bias. A bound of 0 gives 0. */
FW_API uint32_t fw_random_below(fw_random *random, uint32_t bound);

/* From `low` to `high`, both included. Gives `low` when `high` is below it. */
FW_API int32_t fw_random_between(fw_random *random, int32_t low, int32_t high);

/* From 0 up to but not including 1. */
FW_API float fw_random_float(fw_random *random);

/* True with the given probability. Always makes one draw. */
FW_API bool fw_random_chance(fw_random *random, float probability);

#ifdef __cplusplus
}
#endif

#endif
