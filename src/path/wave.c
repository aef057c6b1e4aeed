#include "path/wave.h"

bool fwi_wave_create(fwi_wave *wave, const fw_allocator *allocator) {
    *wave = (fwi_wave){.shift = FWI_WAVE_SHIFT};
    wave->heads = fwi_allocate(allocator, FWI_WAVE_BUCKETS, sizeof *wave->heads);
    return wave->heads != NULL;
}

void fwi_wave_release(fwi_wave *wave, const fw_allocator *allocator) {
    fwi_release(allocator, wave->heads);
    fwi_release(allocator, wave->nodes);
}

bool fwi_wave_grow(fwi_wave *wave, const fw_allocator *allocator, int32_t room) {
    size_t slots = wave->nodes ? (size_t)wave->capacity + 1 : 0;
    size_t needed = (size_t)wave->count + (size_t)room + 1;
    if (needed > INT32_MAX / 2 ||
        !fwi_reserve(allocator, &wave->nodes, &slots, needed, sizeof *wave->nodes)) {
        return false;
    }
    for (int32_t slot = (int32_t)slots - 1; slot > wave->capacity; slot--) {
        wave->nodes[slot].next = wave->free;
        wave->free = slot;
    }
    wave->capacity = (int32_t)slots - 1;
    return true;
}

void fwi_wave_clear(fwi_wave *wave) {
    while (wave->count > 0) {
        fwi_wave_take(wave);
    }
    wave->bucket = 0;
}

bool fwi_pairs_append(fwi_pairs *pairs, const fw_allocator *allocator, uint64_t pair) {
    if (!fwi_pairs_reserve(pairs, allocator, pairs->count + 1)) {
        return false;
    }
    pairs->items[pairs->count++] = pair;
    return true;
}

bool fwi_pairs_push(fwi_pairs *heap, const fw_allocator *allocator, uint64_t pair) {
    if (!fwi_pairs_append(heap, allocator, pair)) {
        return false;
    }
    size_t at = heap->count - 1;
    for (; at > 0 && heap->items[(at - 1) / 2] > pair; at = (at - 1) / 2) {
        heap->items[at] = heap->items[(at - 1) / 2];
    }
    heap->items[at] = pair;
    return true;
}

uint64_t fwi_pairs_pop(fwi_pairs *heap) {
    uint64_t *items = heap->items;
    uint64_t least = items[0], last = items[--heap->count];
    size_t at = 0;
    for (size_t child = 1; child < heap->count; at = child, child = 2 * at + 1) {
        child += child + 1 < heap->count && items[child + 1] < items[child];
        if (last <= items[child]) {
            break;
        }
        items[at] = items[child];
    }
    items[at] = last;
    return least;
}
