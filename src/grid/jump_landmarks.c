/* Preparation: the cost from every cell to a few far-flung landmarks. By the triangle inequality
 * the way from a to b costs at least a's way to a landmark less b's, which guides a search round
 * walls and swamps (Goldberg and Harrelson, "Computing the shortest path: A* search meets graph
 * theory", 2005). Each region has landmarks of its own, and one flood serves all regions. */
#include "core/memory.h"
#include "core/numbers.h"
#include "grid/jump_tables.h"

enum {
    /* Floods count in 32 bits, with diagonals a shade too cheap so that bounds stay bounds. */
    LANDMARK_STRAIGHT = 169,
    LANDMARK_DIAGONAL = 239,
    LANDMARK_BUCKETS = 512, /* more than the dearest step spans */
    LANDMARK_ALIGNMENT = 64,
};

/* Distances stop growing at the ceiling, which only weakens the bounds. */
#define LANDMARK_UNREACHED UINT32_MAX
#define LANDMARK_CEILING (UINT32_MAX - (1u << 17))

typedef struct landmark_bucket {
    uint32_t *cells;
    size_t count, capacity;
} landmark_bucket;

typedef struct landmark_region {
    uint32_t farthest; /* the cell farthest from the landmarks so far */
    int32_t gap;       /* how far that is, in quanta */
} landmark_region;

typedef struct landmark_work {
    const fwi_jump_map *map;
    uint32_t *distance, *region_of; /* by cell */
    int16_t *gap;                   /* by cell: quanta to the nearest landmark so far */
    landmark_region *regions;
    size_t region_count, region_capacity;
    int bucket_shift, quantum_shift;
    uint32_t bucket_mask; /* the ring has only as many buckets as this map needs */
    landmark_bucket buckets[LANDMARK_BUCKETS];
} landmark_work;

FWI_INLINE landmark_bucket *landmark_bucket_with_room(landmark_work *work, uint32_t distance) {
    landmark_bucket *bucket = &work->buckets[(distance >> work->bucket_shift) & work->bucket_mask];
    bool has_room = fwi_reserve(&work->map->grid->allocator, &bucket->cells, &bucket->capacity,
                                bucket->count + FWI_DIRECTIONS, sizeof *bucket->cells);
    return has_room ? bucket : NULL;
}

static bool landmark_seed(landmark_work *work, uint32_t cell) {
    landmark_bucket *bucket = landmark_bucket_with_room(work, 0);
    if (bucket) {
        work->distance[cell] = 0;
        bucket->cells[bucket->count++] = cell;
    }
    return bucket != NULL;
}

/* Offers the way through `cell` to its straight (0) or diagonal (1) neighbours. An illegal step
 * leads back to the cell itself and so changes nothing, which saves a branch. */
FWI_INLINE bool landmark_spread(landmark_work *work, uint32_t cell, unsigned diagonal,
                                size_t *waiting) {
    const fwi_jump_map *map = work->map;
    uint32_t *distance = work->distance;
    uint32_t step = map->layer->costs[cell] * (diagonal ? LANDMARK_DIAGONAL : LANDMARK_STRAIGHT);
    uint32_t offer =
        distance[cell] + step < LANDMARK_CEILING ? distance[cell] + step : LANDMARK_CEILING;
    landmark_bucket *bucket = landmark_bucket_with_room(work, offer);
    if (!bucket) {
        return false;
    }
    unsigned legal = map->cells[cell].exits;
    size_t count = bucket->count;
    for (unsigned d = 4 * diagonal; d < 4 * diagonal + 4; d++) {
        uint32_t next = cell + ((uint32_t)map->grid->offsets[d] & -(legal >> d & 1));
        uint32_t known = distance[next];
        distance[next] = offer < known ? offer : known;
        bucket->cells[count] = next;
        count += offer < known;
    }
    *waiting += count - bucket->count;
    bucket->count = count;
    return true;
}

/* Spreads from the seeds. While `labelling`, what it reaches joins the newest region. */
static bool landmark_flood(landmark_work *work, bool labelling) {
    bool diagonals = work->map->grid->moves == FW_MOVES_8;
    size_t waiting = work->buckets[0].count;
    for (size_t turn = 0; waiting > 0; turn++) {
        landmark_bucket *bucket = &work->buckets[turn & work->bucket_mask];
        for (size_t i = 0; i < bucket->count; i++) {
            uint32_t cell = bucket->cells[i];
            if (labelling) {
                work->region_of[cell] = (uint32_t)work->region_count - 1;
                work->regions[work->region_count - 1].farthest = cell;
            }
            if (!landmark_spread(work, cell, 0, &waiting) ||
                (diagonals && !landmark_spread(work, cell, 1, &waiting))) {
                return false;
            }
        }
        waiting -= bucket->count;
        bucket->count = 0;
    }
    return true;
}

static void landmark_forget_distances(landmark_work *work) {
    memset(work->distance, 0xff, (size_t)work->map->grid->cell_count * sizeof *work->distance);
}

/* Finds the regions, a far cell of each, and a quantum in which twice the longest way fits. */
static bool landmark_find_regions(landmark_work *work) {
    const fwi_jump_map *map = work->map;
    uint32_t longest = 0;
    landmark_forget_distances(work);
    for (uint32_t cell = 0; cell < (uint32_t)map->grid->cell_count; cell++) {
        if (map->layer->exits[cell] == 0) {
            continue;
        }
        if (work->distance[cell] == LANDMARK_UNREACHED) {
            if (!fwi_reserve(&map->grid->allocator, &work->regions, &work->region_capacity,
                             ++work->region_count, sizeof *work->regions) ||
                !landmark_seed(work, cell) || !landmark_flood(work, true)) {
                return false;
            }
        }
        longest = work->distance[cell] > longest ? work->distance[cell] : longest;
        work->gap[cell] = INT16_MAX;
    }
    while (longest >> work->quantum_shift > INT16_MAX / 2) {
        work->quantum_shift++;
    }
    return true;
}

/* Makes each region's farthest cell its next landmark. */
static bool landmark_add(landmark_work *work, fwi_landmark_row *rows, int column) {
    const fwi_jump_map *map = work->map;
    landmark_forget_distances(work);
    for (size_t i = 0; i < work->region_count; i++) {
        work->regions[i].gap = 0;
        if (!landmark_seed(work, work->regions[i].farthest)) {
            return false;
        }
    }
    if (!landmark_flood(work, false)) {
        return false;
    }
    for (uint32_t cell = 0; cell < (uint32_t)map->grid->cell_count; cell++) {
        if (work->distance[cell] == LANDMARK_UNREACHED) {
            continue;
        }
        uint32_t whole = work->distance[cell] >> work->quantum_shift;
        int16_t quanta = (int16_t)(whole < INT16_MAX ? whole : INT16_MAX);
        rows[cell].quanta[column] = quanta;
        work->gap[cell] = quanta < work->gap[cell] ? quanta : work->gap[cell];
        landmark_region *region = &work->regions[work->region_of[cell]];
        if (work->gap[cell] > region->gap) {
            *region = (landmark_region){cell, work->gap[cell]};
        }
    }
    return true;
}

static bool landmark_fill(landmark_work *work, fwi_landmark_row *rows) {
    const fwi_jump_map *map = work->map;
    size_t count = (size_t)map->grid->cell_count;
    work->distance = fwi_allocate_raw(&map->grid->allocator, count, sizeof *work->distance);
    work->region_of = fwi_allocate_raw(&map->grid->allocator, count, sizeof *work->region_of);
    work->gap = fwi_allocate_raw(&map->grid->allocator, count, sizeof *work->gap);
    work->bucket_shift = fwi_highest_bit(LANDMARK_STRAIGHT) + fwi_max(map->cost_bits - 2, 0);
    uint32_t span = (uint32_t)map->layer->max_cost * LANDMARK_DIAGONAL >> work->bucket_shift;
    work->bucket_mask = (2u << fwi_highest_bit(span + 1)) - 1;
    bool filled = work->distance && work->region_of && work->gap && landmark_find_regions(work);
    for (int column = 0; filled && column < FWI_LANDMARKS; column++) {
        filled = landmark_add(work, rows, column);
    }
    for (size_t i = 0; i < LANDMARK_BUCKETS; i++) {
        fwi_release(&map->grid->allocator, work->buckets[i].cells);
    }
    fwi_release(&map->grid->allocator, work->regions);
    fwi_release(&map->grid->allocator, work->gap);
    fwi_release(&map->grid->allocator, work->region_of);
    fwi_release(&map->grid->allocator, work->distance);
    return filled;
}

fw_status fwi_jump_map_prepare(fwi_jump_map *map) {
    fwi_landmarks *landmarks = &map->landmarks;
    if (landmarks->rows || !fwi_layer_is_plain(map->grid, map->layer)) {
        return FW_OK;
    }
    if (!landmarks->block) {
        size_t spare_rows = LANDMARK_ALIGNMENT / sizeof *landmarks->rows;
        landmarks->block =
            fwi_allocate(&map->grid->allocator, (size_t)map->grid->cell_count + spare_rows,
                         sizeof *landmarks->rows);
    }
    if (!landmarks->block) {
        return FW_OUT_OF_MEMORY;
    }
    void *rows = (char *)landmarks->block + -(uintptr_t)landmarks->block % LANDMARK_ALIGNMENT;
    landmark_work work = {.map = map};
    if (!landmark_fill(&work, rows)) {
        return FW_OUT_OF_MEMORY;
    }
    landmarks->rows = rows;
    landmarks->quantum = (FWI_FINE_STRAIGHT / LANDMARK_STRAIGHT) << work.quantum_shift;
    return FW_OK;
}
