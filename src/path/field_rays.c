/* A field on even ground. Of the many equally short routes it follows only those that take
 * their diagonals (or with 4 moves their vertical steps) first, after Sturtevant and Rabin 2016.
 * Most cells then have one step onward, straight ahead, and the flood is a sheaf of rays.
 *
 * Rays advance together, one level of distance at a time, in loops with no branch to mispredict. */
#include "path/field.h"

#include "core/numbers.h"
#include "grid/jump_tables.h"

enum { RAY_FROM_SOURCE = FWI_NOWHERE };

/* What becomes of a ray in a cell that takes its value, unless it ends there. */
enum { RAY_GOES_ON = 1, RAY_FORKS = 2 };

/* Room is made for this many rays at a time. */
enum { RAY_BATCH = 128 };

/* With 4 moves the upper half of `exits` holds those of the cell before. */
static unsigned ray_onward_4(int way, unsigned exits) {
    const unsigned horizontal = 1u << FWI_EAST | 1u << FWI_WEST, vertical = FWI_SIDES & ~horizontal;
    unsigned turns = vertical >> way & 1 ? horizontal : vertical & ~(exits >> 4);
    return (1u << way | turns) & exits & FWI_SIDES;
}

/* With 8 moves a ray takes the steps that jump point search would. A grid without a jump map is
 * never plain, and so needs no tables. */
bool fwi_rays_create(fwi_rays *rays, const fw_grid *grid, const fw_allocator *allocator) {
    const fwi_jump_map *jump = grid->layers[0].jump;
    bool four = grid->moves == FW_MOVES_4;
    for (int way = 0; jump && way <= RAY_FROM_SOURCE; way++) {
        for (unsigned exits = 0; exits < 256; exits++) {
            unsigned steps = four && way != RAY_FROM_SOURCE ? ray_onward_4(way, exits)
                                                            : jump->onward[way][exits];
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
    uint64_t strides[FWI_RAY_WAYS]; /* what a step each way adds to a ray */
    int32_t behind[FWI_RAY_WAYS];   /* from a cell to the one before, by the way in */
    uint32_t step, diagonal;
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
        uint32_t index = (uint32_t)ray / FWI_RAY_WAYS, way = (uint32_t)ray % FWI_RAY_WAYS;
        uint32_t value = fwi_pair_key(ray), old = values[index];
        unsigned fate = tables->fates[ray_surroundings(flood, exits, index, way, four)][way];
        fate &= 0u - (value < old);
        values[index] = value < old ? value : old;
        *out = ray + flood->strides[way];
        uint32_t ahead = (uint32_t)(ray + flood->strides[way]) / FWI_RAY_WAYS;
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
    uint32_t far_from = flood->field->state.level_end + flood->step - flood->diagonal;
    for (size_t i = 0; i < count; i++) {
        uint32_t index = (uint32_t)rays[i] / FWI_RAY_WAYS, way = (uint32_t)rays[i] % FWI_RAY_WAYS;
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

/* Any cell that a level can reach lies within a row of those before it. */
static void ray_open_level(fw_field *field) {
    fwi_field_state *state = &field->state;
    int32_t margin = field->grid->stride + 1;
    state->level_end += state->level_step;
    state->low = fwi_max(state->low - margin, 0);
    state->high = fwi_min(state->high + margin, field->grid->cell_count - 1);
}

/* Goes on from a level that is spent, or finds that the rays have done their work. */
static void ray_close_level(fw_field *field) {
    fwi_field_state *state = &field->state;
    fwi_pairs *levels = field->rays.levels, spent = levels[0];
    levels[0] = levels[1];
    levels[1] = levels[2];
    levels[2] = spent;
    if (levels[0].count + levels[1].count > 0 && state->level_end <= state->reach) {
        ray_open_level(field);
        return;
    }
    state->level_step = 0;
    state->overflowed = state->level_end > FWI_FIELD_CEILING;
    field->wave.bucket = state->level_end >> FWI_WAVE_SHIFT;
}

FWI_INLINE bool ray_run(const ray_flood *flood, int64_t *budget, bool four) {
    fw_field *field = flood->field;
    fwi_pairs *levels = field->rays.levels;
    while (*budget > 0 && field->state.level_step > 0) {
        size_t most = *budget < RAY_BATCH ? (size_t)*budget : RAY_BATCH;
        size_t count = levels[0].count < most ? levels[0].count : most;
        size_t room = count * FWI_DIRECTIONS;
        if (!fwi_pairs_reserve(&levels[1], &field->allocator, levels[1].count + room) ||
            !fwi_pairs_reserve(&levels[2], &field->allocator, levels[2].count + room)) {
            return false;
        }
        *budget -= (int64_t)count;
        levels[0].count -= count;
        uint64_t *rays = levels[0].items + levels[0].count;
        size_t forks = ray_land(flood, rays, count, &levels[1], four);
        ray_fork(flood, rays, forks, &levels[1], &levels[2], four);
        if (levels[0].count == 0) {
            ray_close_level(field);
        }
    }
    return true;
}

bool fwi_rays_advance(fw_field *field, int64_t *budget) {
    const fw_grid *grid = field->grid;
    uint32_t cost = (uint32_t)fwi_field_layer(field)->min_cost;
    ray_flood flood = {field, .step = cost * FWI_STRAIGHT, .diagonal = cost * FWI_DIAGONAL};
    for (int way = 0; way < FWI_DIRECTIONS; way++) {
        flood.strides[way] = fwi_pair(cost * (uint32_t)grid->step_costs[way], 0) +
                             (uint64_t)((int64_t)grid->offsets[way] * FWI_RAY_WAYS);
        flood.behind[way] = -grid->offsets[way];
    }
    return grid->moves == FW_MOVES_4 ? ray_run(&flood, budget, true)
                                     : ray_run(&flood, budget, false);
}

static bool ray_applies(const fw_field *field) {
    const fwi_layer *layer = fwi_field_layer(field);
    bool applies = fwi_layer_is_plain(field->grid, layer) && layer->min_cost == layer->max_cost &&
                   !field->state.repelled && field->wave.count > 0;
    for (size_t i = 0; applies && i < field->sources.count; i++) {
        applies = fwi_pair_key(field->sources.items[i]) == 0;
    }
    return applies;
}

/* Takes the sources back out of the wave, and lands them at once so that they can be used. */
bool fwi_rays_begin(fw_field *field) {
    if (!ray_applies(field)) {
        return true;
    }
    fwi_pairs *levels = field->rays.levels;
    int64_t sources = field->wave.count;
    levels[0].count = levels[1].count = levels[2].count = 0;
    field->state.level_step = (uint32_t)fwi_field_layer(field)->min_cost * FWI_STRAIGHT;
    ray_open_level(field);
    bool ok = true;
    while (ok && field->wave.count > 0) {
        int32_t index = fwi_wave_pop(&field->wave).index;
        field->values[index] = FWI_UNREACHED;
        ok = fwi_pairs_append(levels, &field->allocator,
                              fwi_pair(0, index * FWI_RAY_WAYS + RAY_FROM_SOURCE));
    }
    return ok && fwi_rays_advance(field, &sources);
}
