/* Sort and sweep within horizontal bands. The sort is by radix and a band is twice the mean height,
 * so the work is linear in the boxes and their neighbours, however they are spread. */
#include "foewit/box.h"

#include "core/cpu.h"
#include "core/memory.h"
#include "core/numbers.h"

#if FWI_HAS_AVX2
#include <immintrin.h>
#endif

enum {
    BROAD_MAX_BOXES = 1 << 24,
    BROAD_LANES = 8,
    BROAD_BANDS = 1024,   /* further bands share these, in rotation */
    BROAD_BANDS_A_BOX = 3 /* on average, at most: two that it clips and half of one by its height */
};

typedef struct broad_key {
    uint32_t order;
    int32_t box;
} broad_key;

/* Each box once for each band that it touches, band after band, and from left to right in each. */
typedef struct broad_entries {
    float *left, *right, *top, *bottom;
    float *start; /* the top in the band that holds it, and infinity in the others */
    int32_t *box;
} broad_entries;

struct fw_broad_phase {
    fw_allocator allocator;
    int32_t capacity;
    broad_key *keys; /* two arrays, which the sort passes between */
    broad_entries entries;
    double bands_a_unit;
    int32_t band_mask;
    int32_t band_ends[BROAD_BANDS];
    uint8_t set_lanes[1 << BROAD_LANES][BROAD_LANES]; /* the places of the set bits of each mask */
};

static bool broad_allocate(fw_broad_phase *phase) {
    enum { FLOAT_ARRAYS = 5 };
    const fw_allocator *allocator = &phase->allocator;
    size_t room = BROAD_BANDS_A_BOX * (size_t)phase->capacity + BROAD_LANES;
    phase->keys = fwi_allocate_raw(allocator, 2 * (size_t)phase->capacity, sizeof *phase->keys);
    phase->entries.box = fwi_allocate(allocator, room, sizeof *phase->entries.box);
    float *floats = fwi_allocate(allocator, room, FLOAT_ARRAYS * sizeof *floats);
    if (floats) {
        phase->entries = (broad_entries){floats,
                                         floats + room,
                                         floats + 2 * room,
                                         floats + 3 * room,
                                         floats + 4 * room,
                                         phase->entries.box};
    }
    return phase->keys && phase->entries.box && floats;
}

fw_status fw_broad_phase_create(const fw_broad_phase_desc *desc, fw_broad_phase **phase) {
    if (phase) {
        *phase = NULL;
    }
    if (!desc || !phase || desc->capacity < 0) {
        return FW_BAD_ARGUMENT;
    }
    if (desc->capacity > BROAD_MAX_BOXES) {
        return FW_OVER_LIMIT;
    }
    fw_broad_phase *made = fwi_allocate(&desc->allocator, 1, sizeof *made);
    if (!made) {
        return FW_OUT_OF_MEMORY;
    }
    made->allocator = desc->allocator;
    made->capacity = desc->capacity;
    if (!broad_allocate(made)) {
        fw_broad_phase_destroy(made);
        return FW_OUT_OF_MEMORY;
    }
    for (uint32_t mask = 0; mask < FWI_COUNT(made->set_lanes); mask++) {
        for (uint32_t rest = mask, i = 0; rest != 0; rest &= rest - 1) {
            made->set_lanes[mask][i++] = (uint8_t)fwi_lowest_bit(rest);
        }
    }
    *phase = made;
    return FW_OK;
}

void fw_broad_phase_destroy(fw_broad_phase *phase) {
    if (phase) {
        fwi_release(&phase->allocator, phase->keys);
        fwi_release(&phase->allocator, phase->entries.left);
        fwi_release(&phase->allocator, phase->entries.box);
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
    broad_entries entries = phase->entries;
    for (int32_t i = 0; i < count; i++) {
        int32_t index = phase->keys[i].box;
        fw_rect box = boxes[index];
        float bottom = box.y + box.height;
        float start = box.y;
        int32_t first = broad_band(phase, box.y);
        int32_t last = fwi_min(broad_band(phase, bottom), first + phase->band_mask);
        for (int32_t band = first; band <= last; band++) {
            int32_t slot = phase->band_ends[band & phase->band_mask]++;
            if (files) {
                entries.left[slot] = box.x;
                entries.right[slot] = box.x + box.width;
                entries.top[slot] = box.y;
                entries.bottom[slot] = bottom;
                entries.start[slot] = start;
                entries.box[slot] = index;
                start = INFINITY;
            }
        }
    }
}

/* Adds the pairs that entry `a` makes with those after it in its band. A pair that shares several
 * bands belongs to the one in which the lower box starts. Without branches, since whether two
 * neighbours overlap cannot be predicted. */
static int64_t broad_meet(const broad_entries *all, int32_t a, int32_t end,
                          const fw_box_pairs *pairs, int64_t found) {
    for (int32_t b = a + 1; b < end && all->left[b] < all->right[a]; b++) {
        if (FWI_LIKELY(found < pairs->capacity)) {
            pairs->items[found] =
                (fw_box_pair){fwi_min(all->box[a], all->box[b]), fwi_max(all->box[a], all->box[b])};
        }
        found += ((all->top[b] <= all->start[a]) & (all->start[a] < all->bottom[b])) |
                 ((all->top[a] < all->start[b]) & (all->start[b] < all->bottom[a]));
    }
    return found;
}

#if FWI_HAS_AVX2
FWI_WIDE static inline __m256 broad_less(__m256 a, __m256 b) {
    return _mm256_cmp_ps(a, b, _CMP_LT_OQ);
}

/* The same, eight neighbours at a time. There must be room for all of them and eight more. */
FWI_WIDE static int64_t broad_meet_wide(const fw_broad_phase *phase, int32_t a, int32_t end,
                                        fw_box_pair *items, int64_t found) {
    const uint32_t all_lanes = (1u << BROAD_LANES) - 1;
    broad_entries all = phase->entries;
    __m256 right = _mm256_set1_ps(all.right[a]), start = _mm256_set1_ps(all.start[a]);
    __m256 top = _mm256_set1_ps(all.top[a]), bottom = _mm256_set1_ps(all.bottom[a]);
    __m256i box = _mm256_set1_epi32(all.box[a]);
    uint32_t beside = all_lanes;
    for (int32_t b = a + 1; beside == all_lanes; b += BROAD_LANES) {
        beside = (uint32_t)_mm256_movemask_ps(broad_less(_mm256_loadu_ps(all.left + b), right));
        beside = _bzhi_u32(beside, (uint32_t)fwi_min(end - b, BROAD_LANES));
        __m256 starts = _mm256_loadu_ps(all.start + b);
        __m256 higher = _mm256_andnot_ps(broad_less(start, _mm256_loadu_ps(all.top + b)),
                                         broad_less(start, _mm256_loadu_ps(all.bottom + b)));
        __m256 lower = _mm256_and_ps(broad_less(top, starts), broad_less(starts, bottom));
        uint32_t met = beside & (uint32_t)_mm256_movemask_ps(_mm256_or_ps(higher, lower));
        __m256i lanes = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)phase->set_lanes[met]));
        __m256i others =
            _mm256_permutevar8x32_epi32(_mm256_loadu_si256((const void *)(all.box + b)), lanes);
        others = _mm256_permute4x64_epi64(others, _MM_SHUFFLE(3, 1, 2, 0)); /* as unpacking needs */
        __m256i first = _mm256_min_epi32(box, others), second = _mm256_max_epi32(box, others);
        _mm256_storeu_si256((void *)(items + found), _mm256_unpacklo_epi32(first, second));
        _mm256_storeu_si256((void *)(items + found + BROAD_LANES / 2),
                            _mm256_unpackhi_epi32(first, second));
        found += _mm_popcnt_u32(met);
    }
    return found;
}
#endif

static int64_t broad_sweep(const fw_broad_phase *phase, fw_box_pairs pairs) {
    int64_t found = 0;
    for (int32_t band = 0, a = 0; band <= phase->band_mask; band++) {
        for (int32_t end = phase->band_ends[band]; a < end; a++) {
#if FWI_HAS_AVX2
            if (found + (end - a) + BROAD_LANES <= pairs.capacity && fwi_cpu_is_wide()) {
                found = broad_meet_wide(phase, a, end, pairs.items, found);
                continue;
            }
#endif
            found = broad_meet(&phase->entries, a, end, &pairs, found);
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
    int64_t found = broad_sweep(phase, *pairs);
    if (found > INT32_MAX) {
        return FW_OVER_LIMIT;
    }
    pairs->count = (int32_t)found;
    return found > pairs->capacity ? FW_BUFFER_TOO_SMALL : FW_OK;
}
