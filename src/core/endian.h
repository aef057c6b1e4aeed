/* Little-endian numbers in bytes. Compilers reduce these to one load or store. */
#ifndef FOEWIT_CORE_ENDIAN_H
#define FOEWIT_CORE_ENDIAN_H

#include <stdint.h>

static inline uint32_t fwi_load_u32(const uint8_t *at) {
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static inline uint64_t fwi_load_u64(const uint8_t *at) {
    return fwi_load_u32(at) | (uint64_t)fwi_load_u32(at + 4) << 32;
}

static inline void fwi_store_u64(uint8_t *at, uint64_t value) {
    for (int i = 0; i < 8; i++) {
        at[i] = (uint8_t)(value >> 8 * i);
    }
}

#endif
