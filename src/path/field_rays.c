/* A whole field on even ground. Of the many equally short routes it follows only those that take
 * their diagonals (or with 4 moves their vertical steps) first, after Sturtevant and Rabin 2016.
 * Most cells then have one step onward, straight ahead, and the flood is a sheaf of rays.
 *
 * Rays advance together, one level of distance at a time, in loops with no branch to mispredict. */
#include "path/field.h"

#include "core/numbers.h"

/* A ray offers a value to a cell: it is a pair of that value and index * RAY_WAYS + way in. */
enum { RAY_WAYS = 16, RAY_FROM_SOURCE = FWI_DIRECTIONS };

/* What becomes of a ray in a cell that takes its value, unless it ends there. */
enum { RAY_GOES_ON = 1, RAY_FORKS = 2 };

/* Room is made for this many rays at a time. */
enum { RAY_BATCH = 128 };

/* The directions clockwise from east, and the place of each in that order. */
static const uint8_t ray_compass[FWI_DIRECTIONS] = {0, 4, 1, 5, 2, 6, 3, 7};
static const uint8_t ray_bearing[FWI_DIRECTIONS] = {0, 2, 4, 6, 1, 3, 5, 7};

static unsigned ray_turned(int way, int eighths) {
    return 1u << ray_compass[(ray_bearing[way] + eighths + 8) % 8];
}

/* The natural steps onward, and those that an obstacle beside the way in forces. */
static unsigned ray_onward_8(fw_corners corners, int way, unsigned exits) {
    unsigned steps = ray_turned(way, 0);
    for (int side = -1; side <= 1; side += 2) {
        unsigned ahead = ray_turned(way, side), abeam = ray_turned(way, 2 * side);
        bool open_behind = exits & ray_turned(way, 3 * side);
        if (way >= FWI_SOUTH_EAST) {
            steps |= ahead | (open_behind ? 0 : abeam);
        } else if (corners == FW_CORNERS_NEVER) {
            steps |= open_behind ? 0 : ahead | abeam;
        } else {
            steps |= exits & abeam ? 0 : ahead;
        }
    }
    return steps & exits;
}

/* With 4 moves the upper half of `exits` holds those of the cell before. */
static unsigned ray_onward_4(int way, unsigned exits) {
    unsigned abeam = ray_turned(way, 2) | ray_turned(way, -2);
    bool vertical = way == FWI_NORTH || way == FWI_SOUTH;
    return (ray_turned(way, 0) | (vertical ? abeam : abeam & ~(exits >> 4))) & exits & 0x0f;
}

bool fwi_rays_create(fwi_rays *rays, const fw_grid *grid, const fw_allocator *allocator) {
    bool four = grid->moves == FW_MOVES_4;
    for (int way = 0; way <= RAY_FROM_SOURCE; way++) {
        for (unsigned exits = 0; exits < 256; exits++) {
            unsigned steps = way == RAY_FROM_SOURCE ? exits & (four ? 0x0f : 0xff)
                             : four                 ? ray_onward_4(way, exits)
                                                    : ray_onward_8(grid->corners, way, exits);
            bool goes_on = way < FWI_SOUTH_EAST && steps == 1u << way;
            rays->onward[exits][way] = (uint8_t)steps;
            rays->fates[exits][way] = goes_on ? RAY_GOES_ON : steps ? RAY_FORKS : 0;
        }
    }
    size_t room = FWI_FIELD_NODES_PER_LINE * (size_t)(grid->width + grid->height);
    bool ok = true;
    for (size_t i = 0; ok && i < FWI_COUNT(rays->levels); i++) {
        ok = fwi_pairs_reserve(&rays->levels[i], allocator, room + RAY_BATCH * FWI_DIRECTIONS);
    }
    return ok;
}

void fwi_rays_release(fwi_rays *rays, const fw_allocator *allocator) {
    for (size_t i = 0; i < FWI_COUNT(rays->levels); i++) {
        fwi_release(allocator, rays->levels[i].items);
    }
}

typedef struct ray_flood {
    fw_field *field;
    uint64_t strides[RAY_WAYS]; /* what a step each way adds to a ray */
    int32_t behind[RAY_WAYS];   /* from a cell to the one before, by the way in */
    uint32_t step, diagonal;
    uint32_t level_end; /* the least value that belongs to the next level */
} ray_flood;

FWI_INLINE unsigned ray_surroundings(const ray_flood *flood, const uint8_t *exits, uint32_t index,
                                     unsigned way, bool four) {
    return exits[index] | (four ? exits[(int32_t)index + flood->behind[way]] << 4 : 0);
}

/* Sends straight rays on to `next`, and gathers those that fork at the start of `rays`. */
FWI_INLINE size_t ray_land(const ray_flood *flood, uint64_t *rays, size_t count, fwi_pairs *next,
                           bool four) {
    const fwi_rays *tables = &flood->field->rays;
    const uint8_t *exits = fwi_field_layer(flood->field)->exits;
    uint32_t *values = flood->field->values;
    uint64_t *out = next->items + next->count, *forks = rays;
    for (size_t i = 0; i < count; i++) {
        uint64_t ray = rays[i];
        uint32_t index = (uint32_t)ray / RAY_WAYS, way = (uint32_t)ray % RAY_WAYS;
        uint32_t value = fwi_pair_key(ray), old = values[index];
        unsigned fate = tables->fates[ray_surroundings(flood, exits, index, way, four)][way];
        fate &= 0u - (value < old);
        values[index] = value < old ? value : old;
        *out = ray + flood->strides[way];
        uint32_t ahead = (uint32_t)(ray + flood->strides[way]) / RAY_WAYS;
        FWI_PREFETCH(&values[ahead]); /* a whole level before it is read */
        FWI_PREFETCH(&exits[ahead]);
        out += fate & RAY_GOES_ON;
        *forks = ray;
        forks += fate / RAY_FORKS;
    }
    next->count = (size_t)(out - next->items);
    return (size_t)(forks - rays);
}

/* Writes a ray for each of four directions, and keeps those in `steps`. */
FWI_INLINE uint64_t *ray_emit(const ray_flood *flood, uint64_t *out, uint64_t origin,
                              unsigned steps, unsigned first) {
    for (unsigned way = first; way < first + 4; way++) {
        *out = origin + flood->strides[way] + way;
        out += steps >> way & 1;
    }
    return out;
}

/* A diagonal step lands in the next level or in the one after. */
FWI_INLINE void ray_fork(const ray_flood *flood, const uint64_t *rays, size_t count,
                         fwi_pairs *next, fwi_pairs *after, bool four) {
    const fwi_rays *tables = &flood->field->rays;
    const uint8_t *exits = fwi_field_layer(flood->field)->exits;
    uint64_t *near = next->items + next->count, *far = after->items + after->count;
    uint32_t far_from = flood->level_end + flood->step - flood->diagonal;
    for (size_t i = 0; i < count; i++) {
        uint32_t index = (uint32_t)rays[i] / RAY_WAYS, way = (uint32_t)rays[i] % RAY_WAYS;
        unsigned steps = tables->onward[ray_surroundings(flood, exits, index, way, four)][way];
        near = ray_emit(flood, near, rays[i] - way, steps, FWI_EAST);
        if (!four) {
            ptrdiff_t is_far = fwi_pair_key(rays[i]) >= far_from;
            uint64_t *out = is_far ? far : near;
            ptrdiff_t added = ray_emit(flood, out, rays[i] - way, steps, FWI_SOUTH_EAST) - out;
            far += added * is_far;
            near += added - added * is_far;
        }
    }
    next->count = (size_t)(near - next->items);
    after->count = (size_t)(far - after->items);
}

FWI_INLINE bool ray_advance(const ray_flood *flood, fwi_pairs *levels, bool four) {
    const fw_allocator *allocator = &flood->field->allocator;
    for (size_t done = 0; done < levels[0].count; done += RAY_BATCH) {
        size_t count = levels[0].count - done < RAY_BATCH ? levels[0].count - done : RAY_BATCH;
        if (!fwi_pairs_reserve(&levels[1], allocator, levels[1].count + count * FWI_DIRECTIONS) ||
            !fwi_pairs_reserve(&levels[2], allocator, levels[2].count + count * FWI_DIRECTIONS)) {
            return false;
        }
        uint64_t *rays = levels[0].items + done;
        size_t forks = ray_land(flood, rays, count, &levels[1], four);
        ray_fork(flood, rays, forks, &levels[1], &levels[2], four);
    }
    fwi_pairs spent = {levels[0].items, 0, levels[0].capacity};
    levels[0] = levels[1];
    levels[1] = levels[2];
    levels[2] = spent;
    return true;
}

bool fwi_rays_apply(const fw_field *field) {
    const fwi_layer *layer = fwi_field_layer(field);
    bool apply = fwi_layer_is_plain(field->grid, layer) && layer->min_cost == layer->max_cost &&
                 !field->state.repelled;
    for (size_t i = 0; apply && i < field->sources.count; i++) {
        apply = fwi_pair_key(field->sources.items[i]) == 0;
    }
    return apply;
}

/* Takes the sources back out of the wave. */
static bool ray_take_sources(fw_field *field) {
    fwi_pairs *levels = field->rays.levels;
    levels[0].count = levels[1].count = levels[2].count = 0;
    bool ok = true;
    while (ok && field->wave.count > 0) {
        int32_t index = fwi_wave_pop(&field->wave).index;
        field->values[index] = FWI_UNREACHED;
        ok = fwi_pairs_append(levels, &field->allocator,
                              fwi_pair(0, index * RAY_WAYS + RAY_FROM_SOURCE));
    }
    return ok;
}

fw_status fwi_rays_flood(fw_field *field) {
    const fw_grid *grid = field->grid;
    fwi_field_state *state = &field->state;
    fwi_pairs *levels = field->rays.levels;
    uint32_t cost = (uint32_t)fwi_field_layer(field)->min_cost;
    ray_flood flood = {field, .step = cost * FWI_STRAIGHT, .diagonal = cost * FWI_DIAGONAL};
    for (int way = 0; way < FWI_DIRECTIONS; way++) {
        flood.strides[way] = fwi_pair(cost * (uint32_t)grid->step_costs[way], 0) +
                             (uint64_t)((int64_t)grid->offsets[way] * RAY_WAYS);
        flood.behind[way] = -grid->offsets[way];
    }
    bool ok = ray_take_sources(field);
    while (ok && levels[0].count + levels[1].count > 0 && flood.level_end <= state->reach) {
        flood.level_end += flood.step;
        ok = grid->moves == FW_MOVES_4 ? ray_advance(&flood, levels, true)
                                       : ray_advance(&flood, levels, false);
    }
    int32_t rows = fwi_min((int32_t)(flood.level_end / flood.step), grid->height);
    state->low = fwi_max(state->low - (rows + 1) * grid->stride, 0);
    state->high = fwi_min(state->high + (rows + 1) * grid->stride, grid->cell_count - 1);
    field->wave.bucket = flood.level_end >> FWI_WAVE_SHIFT;
    if (!ok) {
        fwi_field_empty(field);
        return FW_OUT_OF_MEMORY;
    }
    return flood.level_end > FWI_FIELD_CEILING ? fwi_field_start(field, true) : FW_OK;
}
