/* Allocation through an object's allocator. Inline, so that the formats library can share it. */
#ifndef FOEWIT_CORE_MEMORY_H
#define FOEWIT_CORE_MEMORY_H

#include "foewit/core.h"

#include <stdlib.h>
#include <string.h>

/* Room for `count` items, not cleared. NULL on failure or overflow, never for a count of 0. */
static inline void *fwi_allocate_raw(const fw_allocator *allocator, size_t count, size_t size) {
    if (size != 0 && count > (size_t)PTRDIFF_MAX / size) {
        return NULL;
    }
    size_t bytes = count * size > 0 ? count * size : 1;
    return allocator->allocate ? allocator->allocate(allocator->user, bytes) : malloc(bytes);
}

/* The same, filled with zeros. */
static inline void *fwi_allocate(const fw_allocator *allocator, size_t count, size_t size) {
    if (!allocator->allocate && count > 0 && size > 0) {
        return calloc(count, size); /* leaves the pages of a large block untouched */
    }
    void *block = fwi_allocate_raw(allocator, count, size);
    return block ? memset(block, 0, count * size) : NULL;
}

/* `allocator` may live inside `block`. */
static inline void fwi_release(const fw_allocator *allocator, void *block) {
    if (!allocator->allocate) {
        free(block);
    } else if (block && allocator->release) {
        allocator->release(allocator->user, block);
    }
}

/* Makes a growing array hold `needed` items. `array` is the address of the array's pointer. New
 * items are not cleared, and after a failure the array is as it was. */
static inline bool fwi_reserve(const fw_allocator *allocator, void *array, size_t *capacity,
                               size_t needed, size_t size) {
    if (needed <= *capacity) {
        return true;
    }
    size_t grown = *capacity + *capacity / 2 + 16;
    grown = grown > needed ? grown : needed;
    void *fresh = fwi_allocate_raw(allocator, grown, size);
    if (!fresh) {
        return false;
    }
    void *old;
    memcpy(&old, array, sizeof old);
    if (old) {
        memcpy(fresh, old, *capacity * size);
    }
    fwi_release(allocator, old);
    memcpy(array, &fresh, sizeof fresh);
    *capacity = grown;
    return true;
}

#endif
