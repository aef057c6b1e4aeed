/* The array is a heap with the latest hit on top. Unlike qsort, that never allocates. */
#include "bullets/earliest.h"

#include "core/numbers.h"

#include <string.h>

/* The bits of a time that is not negative rise with it, and the shift drops the sign of -0. */
static uint64_t earliest_key(const fw_bullet_hit *hit) {
    uint32_t time;
    memcpy(&time, &hit->time, sizeof time);
    return (uint64_t)time << 33 | (uint32_t)hit->hitbox;
}

/* Ids only break a tie of the keys, and do so without a branch. */
static bool earliest_before(const fw_bullet_hit *a, const fw_bullet_hit *b) {
    return earliest_key(a) < earliest_key(b) + (a->bullet < b->bullet);
}

static void earliest_rise(fw_bullet_hit *heap, int32_t place, const fw_bullet_hit *hit) {
    for (; place > 0 && earliest_before(&heap[(place - 1) / 2], hit); place = (place - 1) / 2) {
        heap[place] = heap[(place - 1) / 2];
    }
    heap[place] = *hit;
}

/* Sinks the gap to the bottom and lets `hit` rise from there, which spares most comparisons. */
static void earliest_replace_top(fw_bullet_hit *heap, int32_t count, const fw_bullet_hit *hit) {
    int32_t gap = 0;
    while (gap < count / 2) {
        int32_t child = 2 * gap + 1;
        child += child + 1 < count && earliest_before(&heap[child], &heap[child + 1]);
        heap[gap] = heap[child];
        gap = child;
    }
    earliest_rise(heap, gap, hit);
}

void fwi_earliest_add(fwi_earliest_hits *kept, const fw_bullet_hit *hit) {
    if (kept->count < kept->capacity) {
        earliest_rise(kept->hits, kept->count, hit);
    } else if (kept->capacity > 0 && earliest_before(hit, kept->hits)) {
        earliest_replace_top(kept->hits, kept->capacity, hit);
    }
    kept->count += kept->count < INT32_MAX;
}

void fwi_earliest_sort(fwi_earliest_hits *kept) {
    for (int32_t last = fwi_min(kept->count, kept->capacity) - 1; last > 0; last--) {
        fw_bullet_hit displaced = kept->hits[last];
        kept->hits[last] = kept->hits[0];
        earliest_replace_top(kept->hits, last, &displaced);
    }
}
