#include "foewit/hash.h"

#include "core/endian.h"

#include <string.h>

/* The mixing steps and constants are those of SplitMix64 (Steele, Lea and Flood 2014). */
static uint64_t hash_fold(uint64_t hash, uint64_t value) {
    uint64_t bits = (hash ^ value) + 0x9e3779b97f4a7c15u;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return bits ^ bits >> 31;
}

uint64_t fw_hash_u64(uint64_t hash, uint64_t value) {
    return hash_fold(hash, value);
}

uint64_t fw_hash_float(uint64_t hash, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return hash_fold(hash, bits);
}

uint64_t fw_hash_bytes(uint64_t hash, const void *data, size_t size) {
    const uint8_t *bytes = data;
    size = data ? size : 0;
    hash = hash_fold(hash, size);
    for (; size >= 8; size -= 8, bytes += 8) {
        hash = hash_fold(hash, fwi_load_u64(bytes));
    }
    uint64_t tail = 0;
    for (size_t i = 0; i < size; i++) {
        tail |= (uint64_t)bytes[i] << 8 * i;
    }
    return hash_fold(hash, tail);
}
