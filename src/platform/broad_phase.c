/* Sort and sweep within horizontal bands. The sort is by radix and a band is twice the mean height,
 * so the work is linear in the boxes and their neighbours, however they are spread. */
#include "foewit/box.h"

#include "core/cpu.h"
#include "core/memory.h"
#include "core/numbers.h"

enum {
    BROAD_MAX_BOXES = 1 << 24,
    BROAD_BANDS = 1024,   /* further bands share these, in rotation */
    BROAD_BANDS_A_BOX = 3 /* on average, at most: two that it clips and half of one by its height */
};

typedef struct broad_key {
    uint32_t order;
    int32_t box;
} broad_key;

typedef struct broad_entry {
    float left, right, top, bottom;
    int32_t box;
    int32_t starts_here; /* 1 in the band that holds its top */
} broad_entry;

struct fw_broad_phase {
    fw_allocator allocator;
    int32_t capacity;
    broad_key *keys; /* two arrays, which the sort passes between */
    broad_entry *entries;
    double bands_a_unit;
    int32_t band_mask;
    int32_t band_ends[BROAD_BANDS];
};

fw_status fw_broad_phase_create(const fw_broad_phase_desc *desc, fw_broad_phase **phase) {
    if (phase) {
        *phase = NULL;
    }
    if (!desc || !phase || desc->capacity < 0 || desc->capacity > BROAD_MAX_BOXES) {
        return FW_BAD_ARGUMENT;
    }
    fw_broad_phase *made = fwi_allocate(&desc->allocator, 1, sizeof *made);
    if (!made) {
        return FW_OUT_OF_MEMORY;
    }
    size_t capacity = (size_t)desc->capacity;
    made->allocator = desc->allocator;
    made->capacity = desc->capacity;
    made->keys = fwi_allocate_raw(&desc->allocator, 2 * capacity, sizeof *made->keys);
    made->entries =
        fwi_allocate_raw(&desc->allocator, BROAD_BANDS_A_BOX * capacity, sizeof *made->entries);
    if (!made->keys || !made->entries) {
        fw_broad_phase_destroy(made);
        return FW_OUT_OF_MEMORY;
    }
    *phase = made;
    return FW_OK;
}

void fw_broad_phase_destroy(fw_broad_phase *phase) {
    if (phase) {
        fwi_release(&phase->allocator, phase->keys);
        fwi_release(&phase->allocator, phase->entries);
        fwi_release(&phase->allocator, phase);
    }
}

/* An integer that sorts as the float does. */
static uint32_t broad_order(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 31 ? ~bits : bits | 0x80000000u;
}

static void broad_sort(broad_key *keys, broad_key *spare, int32_t count) {
    int32_t starts[4][256] = {{0}};
    for (int32_t i = 0; i < count; i++) {
        for (int digit = 0; digit < 4; digit++) {
            starts[digit][(keys[i].order >> (8 * digit)) & 255]++;
        }
    }
    for (int digit = 0; digit < 4; digit++) {
        const broad_key *from = digit % 2 ? spare : keys;
        broad_key *to = digit % 2 ? keys : spare;
        for (int32_t value = 0, total = 0; value < 256; value++) {
            int32_t size = starts[digit][value];
            starts[digit][value] = total;
            total += size;
        }
        for (int32_t i = 0; i < count; i++) {
            to[starts[digit][(from[i].order >> (8 * digit)) & 255]++] = from[i];
        }
    }
}

static int32_t broad_band(const fw_broad_phase *phase, float y) {
    const double furthest = 1 << 29;
    double band = y * phase->bands_a_unit;
    return (int32_t)(furthest + (band < -furthest ? -furthest : band > furthest ? furthest : band));
}

/* Either counts the boxes of each band or, once the counts are offsets, files them in order. */
static void broad_deal(fw_broad_phase *phase, const fw_rect *boxes, int32_t count, bool files) {
    for (int32_t i = 0; i < count; i++) {
        int32_t index = phase->keys[i].box;
        fw_rect box = boxes[index];
        broad_entry entry = {box.x, box.x + box.width, box.y, box.y + box.height, index};
        int32_t first = broad_band(phase, entry.top);
        int32_t last = fwi_min(broad_band(phase, entry.bottom), first + phase->band_mask);
        for (int32_t band = first; band <= last; band++) {
            int32_t slot = phase->band_ends[band & phase->band_mask]++;
            if (files) {
                entry.starts_here = band == first;
                phase->entries[slot] = entry;
            }
        }
    }
}

/* Without branches, since whether two neighbours overlap cannot be predicted. A pair that shares
 * several bands belongs to the one in which the lower box starts. */
static int64_t broad_sweep(const fw_broad_phase *phase, fw_box_pair *pairs, int64_t capacity) {
    int64_t found = 0;
    const broad_entry *next = phase->entries;
    for (int32_t band = 0; band <= phase->band_mask; band++) {
        for (const broad_entry *end = phase->entries + phase->band_ends[band]; next < end;) {
            broad_entry a = *next++;
            for (const broad_entry *b = next; b < end && b->left < a.right; b++) {
                if (FWI_LIKELY(found < capacity)) {
                    pairs[found] = (fw_box_pair){fwi_min(a.box, b->box), fwi_max(a.box, b->box)};
                }
                int32_t a_is_lower = a.top >= b->top;
                found += (a_is_lower & a.starts_here & (a.top < b->bottom)) |
                         (~a_is_lower & b->starts_here & (b->top < a.bottom));
            }
        }
    }
    return found;
}

fw_status fw_broad_phase_find(fw_broad_phase *phase, const fw_rect *boxes, int32_t count,
                              fw_box_pairs *pairs) {
    if (!phase || !pairs || count < 0 || (count > 0 && !boxes) || pairs->capacity < 0 ||
        (pairs->capacity > 0 && !pairs->items)) {
        return FW_BAD_ARGUMENT;
    }
    pairs->count = 0;
    if (count > phase->capacity) {
        return FW_OVER_LIMIT;
    }
    int32_t kept = 0;
    double heights = 0;
    for (int32_t i = 0; i < count; i++) {
        fw_rect box = boxes[i];
        float bottom = box.y + box.height;
        if (!isfinite(box.x + box.width) || !isfinite(bottom) || box.width < 0 || box.height < 0) {
            return FW_BAD_ARGUMENT;
        }
        if (box.x + box.width > box.x && bottom > box.y) {
            phase->keys[kept++] = (broad_key){broad_order(box.x), i};
            heights += (double)bottom - box.y;
        }
    }
    phase->bands_a_unit = heights > 0 ? kept / (2 * heights) : 0;
    phase->band_mask = (kept < BROAD_BANDS ? BROAD_BANDS / 16 : BROAD_BANDS) - 1;
    broad_sort(phase->keys, phase->keys + kept, kept);
    memset(phase->band_ends, 0, ((size_t)phase->band_mask + 1) * sizeof phase->band_ends[0]);
    broad_deal(phase, boxes, kept, false);
    for (int32_t band = 0, total = 0; band <= phase->band_mask; band++) {
        total += phase->band_ends[band];
        phase->band_ends[band] = total - phase->band_ends[band];
    }
    broad_deal(phase, boxes, kept, true);
    int64_t found = broad_sweep(phase, pairs->items, pairs->capacity);
    if (found > INT32_MAX) {
        return FW_OVER_LIMIT;
    }
    pairs->count = (int32_t)found;
    return found > pairs->capacity ? FW_BUFFER_TOO_SMALL : FW_OK;
}
