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
    /* The rows of this many cells make a square tile. Tiles lie transposed until all floods are
     * done, so that a flood writes one cache line a tile and not one a cell. */
    LANDMARK_TILE = FWI_LANDMARKS,
};

/* Distances stop growing at the ceiling, which only weakens the bounds. */
#define LANDMARK_UNREACHED UINT32_MAX
#define LANDMARK_CEILING (UINT32_MAX - (1u << 17))

typedef struct landmark_visit {
    uint32_t cell, distance;
    uint32_t arrival; /* a direction, or FWI_NOWHERE if every exit must be tried */
} landmark_visit;

typedef struct landmark_bucket {
    landmark_visit *visits;
    size_t count, capacity;
} landmark_bucket;

typedef struct landmark_region {
    uint32_t farthest; /* the cell farthest from the landmarks so far */
    int32_t gap;       /* how far that is, in quanta */
} landmark_region;

typedef struct landmark_work {
    const fwi_jump_map *map;
    size_t cell_count;              /* rounded up to whole tiles */
    uint32_t *distance, *region_of; /* by cell */
    int16_t *gap;                   /* by cell: quanta to the nearest landmark so far */
    landmark_region *regions;
    size_t region_count, region_capacity;
    int bucket_shift, quantum_shift;
    uint32_t bucket_mask; /* the ring has only as many buckets as this map needs */
    size_t waiting;       /* visits in all the buckets */
    landmark_bucket buckets[LANDMARK_BUCKETS];
} landmark_work;

/* Queues a visit if it is the shortest way yet. Always writing it saves an unpredictable branch. */
FWI_INLINE bool landmark_offer(landmark_work *work, landmark_visit visit) {
    landmark_bucket *bucket =
        &work->buckets[(visit.distance >> work->bucket_shift) & work->bucket_mask];
    if (!fwi_reserve(&work->map->grid->allocator, &bucket->visits, &bucket->capacity,
                     bucket->count + 1, sizeof *bucket->visits)) {
        return false;
    }
    uint32_t known = work->distance[visit.cell];
    work->distance[visit.cell] = visit.distance < known ? visit.distance : known;
    bucket->visits[bucket->count] = visit;
    bucket->count += visit.distance < known;
    work->waiting += visit.distance < known;
    FWI_PREFETCH(&work->map->layer->costs[visit.cell]);
    FWI_PREFETCH(&work->map->cells[visit.cell]);
    return true;
}

static bool landmark_seed(landmark_work *work, uint32_t cell) {
    return landmark_offer(work, (landmark_visit){cell, 0, FWI_NOWHERE});
}

/* The directions in which the offers, straight and diagonal, beat what is known. */
FWI_INLINE unsigned landmark_gains(const uint32_t *distance, ptrdiff_t stride,
                                   const uint32_t offers[2]) {
    unsigned gains = 0;
    for (int d = FWI_DIRECTIONS - 1; d >= 0; d--) {
        gains = 2 * gains + (offers[d / 4] < distance[fwi_step_y[d] * stride + fwi_step_x[d]]);
    }
    return gains;
}

FWI_INLINE uint32_t landmark_capped(uint32_t distance) {
    return distance < LANDMARK_CEILING ? distance : LANDMARK_CEILING;
}

/* Offers the way through a cell to its neighbours. */
FWI_INLINE bool landmark_spread(landmark_work *work, landmark_visit from) {
    const fwi_jump_map *map = work->map;
    uint32_t cost = map->layer->costs[from.cell];
    uint32_t offers[2] = {landmark_capped(from.distance + cost * LANDMARK_STRAIGHT),
                          landmark_capped(from.distance + cost * LANDMARK_DIAGONAL)};
    unsigned steps = map->onward[from.arrival][map->cells[from.cell].exits];
    if (from.arrival == FWI_NOWHERE) {
        steps &= landmark_gains(&work->distance[from.cell], map->grid->stride, offers);
    }
    /* On even ground the next cell skips the same steps as a search would. */
    bool prunes = !map->cells[from.cell].mixed && offers[1] < LANDMARK_CEILING;
    for (; steps; steps &= steps - 1) {
        uint32_t d = (uint32_t)fwi_lowest_bit(steps);
        landmark_visit next = {from.cell + (uint32_t)map->grid->offsets[d], offers[d / 4],
                               prunes ? d : FWI_NOWHERE};
        if (!landmark_offer(work, next)) {
            return false;
        }
    }
    return true;
}

/* Spreads from the seeds. While `labelling`, what it reaches joins the newest region. */
static bool landmark_flood(landmark_work *work, bool labelling) {
    for (size_t turn = 0; work->waiting > 0; turn++) {
        landmark_bucket *bucket = &work->buckets[turn & work->bucket_mask];
        for (size_t i = 0; i < bucket->count; i++) {
            landmark_visit visit = bucket->visits[i];
            if (visit.distance != work->distance[visit.cell]) {
                continue; /* a shorter way has been found since */
            }
            if (labelling) {
                work->region_of[visit.cell] = (uint32_t)work->region_count - 1;
                work->regions[work->region_count - 1].farthest = visit.cell;
            }
            if (!landmark_spread(work, visit)) {
                return false;
            }
        }
        work->waiting -= bucket->count;
        bucket->count = 0;
    }
    return true;
}

static void landmark_forget_distances(landmark_work *work) {
    memset(work->distance, 0xff, work->cell_count * sizeof *work->distance);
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

/* Gives the flood's quanta for the tile that starts at `first`, and looks there for the next
 * landmarks. Walls count as 0, so they are never chosen. */
static fwi_landmark_row landmark_measure_tile(landmark_work *work, size_t first) {
    fwi_landmark_row line;
    const uint32_t *distance = &work->distance[first], *region_of = &work->region_of[first];
    int16_t *gap = &work->gap[first];
    for (int i = 0; i < LANDMARK_TILE; i++) {
        int32_t whole = (int32_t)(distance[i] >> work->quantum_shift & INT32_MAX);
        int32_t reached = -(distance[i] != LANDMARK_UNREACHED);
        line.quanta[i] = (int16_t)(fwi_min(whole, INT16_MAX) & reached);
    }
    for (int i = 0; i < LANDMARK_TILE; i++) {
        gap[i] = line.quanta[i] < gap[i] ? line.quanta[i] : gap[i];
    }
    for (int i = 0; i < LANDMARK_TILE; i++) {
        landmark_region *region = &work->regions[region_of[i]];
        if (gap[i] > region->gap) {
            *region = (landmark_region){(uint32_t)first + (uint32_t)i, gap[i]};
        }
    }
    return line;
}

static void landmark_transpose_tile(fwi_landmark_row *tile) {
    fwi_landmark_row lines[LANDMARK_TILE];
    memcpy(lines, tile, sizeof lines);
    for (int i = 0; i < LANDMARK_TILE; i++) {
        for (int column = 0; column < FWI_LANDMARKS; column++) {
            tile[i].quanta[column] = lines[column].quanta[i];
        }
    }
}

/* Makes each region's farthest cell its next landmark. */
static bool landmark_add(landmark_work *work, fwi_landmark_row *rows, size_t column) {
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
    for (size_t first = 0; first < work->cell_count; first += LANDMARK_TILE) {
        rows[first + column] = landmark_measure_tile(work, first);
    }
    return true;
}

static bool landmark_fill(landmark_work *work, fwi_landmark_row *rows) {
    const fwi_jump_map *map = work->map;
    size_t count = work->cell_count;
    work->distance = fwi_allocate_raw(&map->grid->allocator, count, sizeof *work->distance);
    work->region_of = fwi_allocate(&map->grid->allocator, count, sizeof *work->region_of);
    work->gap = fwi_allocate(&map->grid->allocator, count, sizeof *work->gap);
    work->bucket_shift = fwi_highest_bit(LANDMARK_STRAIGHT) + fwi_max(map->cost_bits - 2, 0);
    uint32_t span = (uint32_t)map->layer->max_cost * LANDMARK_DIAGONAL >> work->bucket_shift;
    work->bucket_mask = (2u << fwi_highest_bit(span + 1)) - 1;
    bool filled = work->distance && work->region_of && work->gap && landmark_find_regions(work);
    for (size_t column = 0; filled && work->region_count > 0 && column < FWI_LANDMARKS; column++) {
        filled = landmark_add(work, rows, column);
    }
    for (size_t first = 0; filled && first < count; first += LANDMARK_TILE) {
        landmark_transpose_tile(&rows[first]);
    }
    for (size_t i = 0; i < LANDMARK_BUCKETS; i++) {
        fwi_release(&map->grid->allocator, work->buckets[i].visits);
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
    size_t tiles = ((size_t)map->grid->cell_count + LANDMARK_TILE - 1) / LANDMARK_TILE;
    landmark_work work = {.map = map, .cell_count = tiles * LANDMARK_TILE};
    if (!landmarks->block) {
        size_t spare_rows = LANDMARK_ALIGNMENT / sizeof *landmarks->rows;
        landmarks->block = fwi_allocate(&map->grid->allocator, work.cell_count + spare_rows,
                                        sizeof *landmarks->rows);
    }
    if (!landmarks->block) {
        return FW_OUT_OF_MEMORY;
    }
    void *rows = (char *)landmarks->block + -(uintptr_t)landmarks->block % LANDMARK_ALIGNMENT;
    if (!landmark_fill(&work, rows)) {
        return FW_OUT_OF_MEMORY;
    }
    landmarks->rows = rows;
    landmarks->quantum = (FWI_FINE_STRAIGHT / LANDMARK_STRAIGHT) << work.quantum_shift;
    return FW_OK;
}
