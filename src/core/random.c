#include "foewit/random.h"

#include "foewit/hash.h"

fw_random fw_random_seed(uint64_t seed) {
    return (fw_random){fw_hash_u64(0, seed)};
}

uint32_t fw_random_next(fw_random *random) {
    if (!random) {
        return 0;
    }
    uint64_t state = random->state;
    random->state = state * 6364136223846793005u + 1442695040888963407u;
    uint32_t mixed = (uint32_t)(((state >> 18) ^ state) >> 27);
    uint32_t turn = (uint32_t)(state >> 59);
    return mixed >> turn | mixed << ((32 - turn) & 31);
}

/* Multiply and shift, redrawing the few values that would favour some results (Lemire 2019). */
uint32_t fw_random_below(fw_random *random, uint32_t bound) {
    uint64_t product = (uint64_t)fw_random_next(random) * bound;
    if (random && (uint32_t)product < bound) {
        uint32_t unfair = (0u - bound) % bound;
        while ((uint32_t)product < unfair) {
            product = (uint64_t)fw_random_next(random) * bound;
        }
    }
    return (uint32_t)(product >> 32);
}

int32_t fw_random_between(fw_random *random, int32_t low, int32_t high) {
    uint32_t span = high < low ? 0 : (uint32_t)high - (uint32_t)low;
    uint32_t step = span == UINT32_MAX ? fw_random_next(random) : fw_random_below(random, span + 1);
    return (int32_t)((int64_t)low + step);
}

float fw_random_float(fw_random *random) {
    return (float)(fw_random_next(random) >> 8) * 0x1p-24f;
}

bool fw_random_chance(fw_random *random, float probability) {
    return fw_random_float(random) < probability;
}
