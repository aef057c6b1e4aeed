/* The open list of the general search: a window of buckets by estimate, and one list for all that
 * lies beyond it. A bucket is a stack, so pushing and popping take constant time. Order inside a
 * bucket is not exact; the search makes up for that by expanding a node again when it improves. */
#ifndef FOEWIT_PATH_OPEN_LIST_H
#define FOEWIT_PATH_OPEN_LIST_H

#include "core/cpu.h"
#include "foewit/core.h"

enum { FWI_OPEN_WORDS = 16, FWI_OPEN_BUCKETS = 64 * FWI_OPEN_WORDS };

typedef struct fwi_open_entry {
    uint64_t key; /* the estimate of the whole route, times 8, plus the heading */
    uint16_t x, y;
    uint32_t next; /* entries count from 1, and 0 ends a list */
} fwi_open_entry;

/* Plain data, apart from the entries, which the caller keeps. */
typedef struct fwi_open_list {
    uint64_t first; /* the window's first bucket, as key >> shift */
    uint32_t width; /* of the window: 0 until the first pop places it */
    uint32_t shift; /* a bucket holds keys that agree above this many bits */
    uint32_t far;   /* entries outside the window */
    uint32_t spare; /* entries that can be used again */
    uint32_t used;  /* the highest entry so far */
    uint32_t words; /* bit w: `filled[w]` is not 0 */
    uint64_t filled[FWI_OPEN_WORDS];
    uint32_t heads[FWI_OPEN_BUCKETS]; /* only good where `filled` says so */
} fwi_open_list;

FWI_INLINE void fwi_open_clear(fwi_open_list *open, uint32_t shift) {
    for (; open->words; open->words &= open->words - 1) {
        open->filled[fwi_lowest_bit(open->words)] = 0;
    }
    open->width = open->far = open->spare = open->used = 0;
    open->shift = shift;
}

FWI_INLINE void fwi_open_link(fwi_open_list *open, fwi_open_entry *entries, uint32_t id) {
    uint64_t bucket = (entries[id].key >> open->shift) - open->first;
    if (FWI_UNLIKELY(bucket >= open->width)) {
        entries[id].next = open->far;
        open->far = id;
        return;
    }
    uint64_t word = open->filled[bucket / 64];
    entries[id].next = open->heads[bucket] & (0u - (uint32_t)(word >> bucket % 64 & 1));
    open->heads[bucket] = id;
    open->filled[bucket / 64] = word | (uint64_t)1 << bucket % 64;
    open->words |= 1u << bucket / 64;
}

/* Moves the empty window to the least of the far entries. */
static inline void fwi_open_advance(fwi_open_list *open, fwi_open_entry *entries) {
    uint64_t least = UINT64_MAX;
    for (uint32_t id = open->far; id != 0; id = entries[id].next) {
        least = entries[id].key < least ? entries[id].key : least;
    }
    open->first = least >> open->shift;
    open->width = FWI_OPEN_BUCKETS;
    uint32_t id = open->far;
    open->far = 0;
    while (id != 0) {
        uint32_t next = entries[id].next;
        fwi_open_link(open, entries, id);
        id = next;
    }
}

/* Takes an entry from the lowest bucket of the window, which must not be empty. */
FWI_INLINE uint32_t fwi_open_unlink(fwi_open_list *open, const fwi_open_entry *entries) {
    int word = fwi_lowest_bit(open->words);
    int bucket = word * 64 + fwi_lowest_bit(open->filled[word]);
    uint32_t id = open->heads[bucket];
    open->heads[bucket] = entries[id].next;
    open->filled[word] &= open->filled[word] - (entries[id].next == 0);
    open->words &= open->words - (open->filled[word] == 0);
    return id;
}

/* Returns false when the list is empty. */
FWI_INLINE bool fwi_open_pop(fwi_open_list *open, fwi_open_entry *entries, fwi_open_entry *entry) {
    if (FWI_UNLIKELY(open->words == 0)) {
        if (open->far == 0) {
            return false;
        }
        fwi_open_advance(open, entries);
    }
    uint32_t id = fwi_open_unlink(open, entries);
    *entry = entries[id];
    entries[id].next = open->spare;
    open->spare = id;
    return true;
}

/* Empties the window into the far list, so that the next pop places it afresh. */
static inline void fwi_open_rewind(fwi_open_list *open, fwi_open_entry *entries) {
    open->width = 0;
    while (open->words != 0) {
        fwi_open_link(open, entries, fwi_open_unlink(open, entries));
    }
}

/* `entries` must have room for entry `used` + 1. */
FWI_INLINE void fwi_open_push(fwi_open_list *open, fwi_open_entry *entries, uint64_t key,
                              fw_cell cell) {
    if (FWI_UNLIKELY(key >> open->shift < open->first)) {
        fwi_open_rewind(open, entries); /* after an edit, or through a portal */
    }
    uint32_t id = open->spare;
    if (id != 0) {
        open->spare = entries[id].next;
    } else {
        id = ++open->used;
    }
    entries[id] = (fwi_open_entry){key, (uint16_t)cell.x, (uint16_t)cell.y, 0};
    fwi_open_link(open, entries, id);
}

#endif
