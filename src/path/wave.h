/* The wavefront of a flood: a ring of buckets (Dial 1969). A bucket is narrower than any step, so
 * the order within it cannot matter, and pushing and popping take constant time. */
#ifndef FOEWIT_PATH_WAVE_H
#define FOEWIT_PATH_WAVE_H

#include "core/cpu.h"
#include "core/memory.h"

/* On the grid's cost scale a bucket is 1 << FWI_WAVE_SHIFT wide, and the ring spans any step. */
enum { FWI_WAVE_BUCKETS = 1024, FWI_WAVE_SHIFT = 13 };

typedef struct fwi_wave_node {
    uint32_t value;
    int32_t index;
    uint32_t tag; /* the caller's own */
    int32_t next; /* node 0 ends a list */
} fwi_wave_node;

/* Small, so that a hot loop can work on a copy in registers. */
typedef struct fwi_wave {
    fwi_wave_node *nodes;
    int32_t *heads;
    int32_t free, count, capacity;
    uint32_t bucket, shift; /* the present bucket holds the values with value >> shift == bucket */
} fwi_wave;

bool fwi_wave_create(fwi_wave *wave, const fw_allocator *allocator);
void fwi_wave_release(fwi_wave *wave, const fw_allocator *allocator);
bool fwi_wave_grow(fwi_wave *wave, const fw_allocator *allocator, int32_t room);

/* Empties the wave and takes it back to bucket 0. */
void fwi_wave_clear(fwi_wave *wave);

FWI_INLINE bool fwi_wave_reserve(fwi_wave *wave, const fw_allocator *allocator, int32_t room) {
    return wave->count + room <= wave->capacity || fwi_wave_grow(wave, allocator, room);
}

/* Whether `value` lies within the ring from the present bucket. */
FWI_INLINE bool fwi_wave_spans(const fwi_wave *wave, uint32_t value) {
    return (value >> wave->shift) - wave->bucket < FWI_WAVE_BUCKETS;
}

/* There must be room, and the wave must span `value`. */
FWI_INLINE void fwi_wave_push(fwi_wave *wave, uint32_t value, int32_t index, uint32_t tag) {
    int32_t *head = &wave->heads[(value >> wave->shift) % FWI_WAVE_BUCKETS];
    int32_t slot = wave->free;
    wave->free = wave->nodes[slot].next;
    wave->nodes[slot] = (fwi_wave_node){value, index, tag, *head};
    *head = slot;
    wave->count++;
}

FWI_INLINE bool fwi_wave_bucket_is_empty(const fwi_wave *wave) {
    return wave->heads[wave->bucket % FWI_WAVE_BUCKETS] == 0;
}

/* Takes a node from the present bucket, which must not be empty. */
FWI_INLINE fwi_wave_node fwi_wave_pop(fwi_wave *wave) {
    int32_t *head = &wave->heads[wave->bucket % FWI_WAVE_BUCKETS];
    int32_t slot = *head;
    fwi_wave_node node = wave->nodes[slot];
    *head = node.next;
    wave->nodes[slot].next = wave->free;
    wave->free = slot;
    wave->count--;
    return node;
}

/* Takes the next node of a wave that is not empty. */
FWI_INLINE fwi_wave_node fwi_wave_take(fwi_wave *wave) {
    while (fwi_wave_bucket_is_empty(wave)) {
        wave->bucket++;
    }
    return fwi_wave_pop(wave);
}

/* A growing list of pairs, packed so that they sort by key and then by cell. */
typedef struct fwi_pairs {
    uint64_t *items;
    size_t count, capacity;
} fwi_pairs;

FWI_INLINE uint64_t fwi_pair(uint32_t key, int32_t index) {
    return (uint64_t)key << 32 | (uint32_t)index;
}

FWI_INLINE uint32_t fwi_pair_key(uint64_t pair) {
    return (uint32_t)(pair >> 32);
}

FWI_INLINE int32_t fwi_pair_index(uint64_t pair) {
    return (int32_t)(uint32_t)pair;
}

FWI_INLINE bool fwi_pairs_reserve(fwi_pairs *pairs, const fw_allocator *allocator, size_t count) {
    return count <= pairs->capacity ||
           fwi_reserve(allocator, &pairs->items, &pairs->capacity, count, sizeof *pairs->items);
}

bool fwi_pairs_append(fwi_pairs *pairs, const fw_allocator *allocator, uint64_t pair);

/* The same list as a heap, with the least pair first. */
bool fwi_pairs_push(fwi_pairs *heap, const fw_allocator *allocator, uint64_t pair);
uint64_t fwi_pairs_pop(fwi_pairs *heap);

#endif
