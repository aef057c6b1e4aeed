/* A pool's memory, and adding, finding and removing its bullets. */
#include "bullets/pool.h"

#include "bullets/impact.h"
#include "bullets/marks.h"
#include "core/memory.h"
#include "foewit/maths.h"

enum { POOL_DEFAULT_CAPACITY = 4096, POOL_DEFAULT_EMITTERS = 64 };

static bool pool_desc_is_valid(const fw_bullets_desc *desc) {
    bool valid = desc && desc->capacity >= 0 && desc->emitter_capacity >= 0 &&
                 fwi_bullet_rect_fits(desc->bounds) &&
                 (desc->pattern_count == 0 || (desc->pattern_count > 0 && desc->patterns));
    for (int32_t i = 0; valid && i < desc->pattern_count; i++) {
        valid = desc->patterns[i] != NULL;
    }
    return valid;
}

static void pool_lay_out_columns(fw_bullets *pool) {
    void *column[FWI_BULLET_COLUMNS];
    for (size_t i = 0; i < FWI_BULLET_COLUMNS; i++) {
        column[i] = pool->columns + i * pool->column_size;
    }
    pool->x = column[0];
    pool->y = column[1];
    pool->vx = column[2];
    pool->vy = column[3];
    pool->radius = column[4];
    pool->ax = column[5];
    pool->ay = column[6];
    pool->kind = column[7];
    pool->slot = column[8];
    pool->born = column[9];
    pool->wake = column[10];
}

/* Large arrays are left uncleared, so that their pages cost nothing until bullets fill them. */
static bool pool_allocate(fw_bullets *pool) {
    const fw_allocator *from = &pool->allocator;
    size_t bullets = (size_t)pool->capacity;
    size_t scripted = pool->pattern_count > 0 ? bullets : 0;
    size_t emitters = (size_t)pool->emitter_capacity;
    size_t blocks = bullets / FWI_STEERING_LANES + 1;
    /* An odd number of blocks keeps the columns from competing for the same cache sets. */
    pool->column_size = (blocks | 1) * FWI_STEERING_LANES * FWI_BULLET_CELL;
    pool->columns = fwi_allocate_raw(from, FWI_BULLET_COLUMNS, pool->column_size);
    pool->steering = fwi_allocate(from, blocks, sizeof *pool->steering);
    pool->slots = fwi_allocate(from, bullets, sizeof *pool->slots);
    pool->motions = fwi_allocate_raw(from, bullets, sizeof *pool->motions);
    pool->scripts = fwi_allocate_raw(from, scripted, fwi_bullet_script_size(pool));
    pool->departed = fwi_allocate_raw(from, bullets, sizeof *pool->departed);
    pool->glides = fwi_allocate_raw(from, scripted, sizeof *pool->glides);
    pool->emitters = fwi_allocate(from, emitters, sizeof *pool->emitters);
    pool->emitter_threads =
        fwi_allocate(from, emitters * (size_t)pool->threads_each, pool->thread_size);
    pool->patterns = fwi_allocate_raw(from, (size_t)pool->pattern_count, sizeof(fw_pattern *));
    pool->marks = fwi_allocate_raw(from, bullets + FWI_MARK_GROUP, 1);
    pool->marked = fwi_allocate_raw(from, bullets, sizeof *pool->marked);
    return pool->columns && pool->steering && pool->slots && pool->motions && pool->scripts &&
           pool->departed && pool->glides && pool->emitters && pool->emitter_threads &&
           pool->patterns && pool->marks && pool->marked;
}

fw_status fw_bullets_create(const fw_bullets_desc *desc, fw_bullets **bullets) {
    if (bullets) {
        *bullets = NULL;
    }
    if (!bullets || !pool_desc_is_valid(desc)) {
        return FW_BAD_ARGUMENT;
    }
    if (desc->capacity > FW_MAX_BULLETS || desc->emitter_capacity > FW_MAX_EMITTERS) {
        return FW_OVER_LIMIT;
    }
    fw_bullets *pool = fwi_allocate(&desc->allocator, 1, sizeof *pool);
    if (!pool) {
        return FW_OUT_OF_MEMORY;
    }
    fw_rect bounds = desc->bounds;
    if (bounds.width == 0 && bounds.height == 0) {
        bounds = (fw_rect){-FWI_BULLET_RANGE, -FWI_BULLET_RANGE, 2 * FWI_BULLET_RANGE,
                           2 * FWI_BULLET_RANGE};
    }
    pool->allocator = desc->allocator;
    pool->capacity = desc->capacity ? desc->capacity : POOL_DEFAULT_CAPACITY;
    pool->emitter_capacity =
        desc->emitter_capacity ? desc->emitter_capacity : POOL_DEFAULT_EMITTERS;
    pool->least = (fw_vec2){bounds.x, bounds.y};
    pool->most = (fw_vec2){bounds.x + bounds.width, bounds.y + bounds.height};
    pool->pattern_count = desc->pattern_count;
    pool->now.random = fw_random_seed(desc->seed);
    pool->now.free_slot = -1;
    int32_t stack = 0;
    for (int32_t i = 0; i < desc->pattern_count; i++) {
        stack = fwi_max(stack, desc->patterns[i]->stack_size);
        pool->threads_each = fwi_max(pool->threads_each, desc->patterns[i]->top_count);
    }
    pool->thread_size = sizeof(fwi_script_thread) + (size_t)stack * sizeof(double);
    if (!pool_allocate(pool)) {
        fw_bullets_destroy(pool);
        return FW_OUT_OF_MEMORY;
    }
    pool_lay_out_columns(pool);
    for (int32_t i = 0; i < desc->pattern_count; i++) {
        pool->patterns[i] = desc->patterns[i];
    }
    *bullets = pool;
    return FW_OK;
}

void fw_bullets_destroy(fw_bullets *bullets) {
    if (!bullets) {
        return;
    }
    void *blocks[] = {bullets->columns,
                      bullets->steering,
                      bullets->slots,
                      bullets->motions,
                      bullets->scripts,
                      bullets->departed,
                      bullets->glides,
                      bullets->emitters,
                      bullets->emitter_threads,
                      (void *)bullets->patterns,
                      bullets->marks,
                      bullets->marked,
                      bullets};
    for (size_t i = 0; i < FWI_COUNT(blocks); i++) {
        fwi_release(&bullets->allocator, blocks[i]);
    }
}

static void pool_place(fw_bullets *pool, int32_t index, fw_vec2 position, fw_vec2 velocity,
                       float radius, int32_t kind) {
    pool->x[index] = position.x;
    pool->y[index] = position.y;
    pool->vx[index] = velocity.x;
    pool->vy[index] = velocity.y;
    pool->ax[index] = pool->ay[index] = 0;
    pool->radius[index] = radius;
    pool->kind[index] = kind;
    pool->born[index] = pool->wake[index] = (uint32_t)pool->now.frame;
    pool->slots[pool->slot[index]].scripted = false;
}

int32_t fwi_pool_append(fw_bullets *pool, fw_vec2 position, fw_vec2 velocity, float radius,
                        int32_t kind) {
    fwi_pool_counts *now = &pool->now;
    if (now->totals.bullets == pool->capacity) {
        now->totals.dropped++;
        return -1;
    }
    int32_t slot = now->free_slot;
    if (slot >= 0) {
        now->free_slot = pool->slots[slot].index;
    } else {
        slot = now->slots_used++;
        pool->slots[slot] = (fwi_bullet_slot){.glide = FWI_NO_GLIDE};
    }
    int32_t index = now->totals.bullets++;
    now->totals.fired++;
    pool->slots[slot].generation++;
    pool->slots[slot].index = index;
    pool->slot[index] = slot;
    pool_place(pool, index, position, velocity, radius, kind);
    return index;
}

static float *pool_steering_field(fw_bullets *pool, int32_t index, int field) {
    return &pool->steering[index / FWI_STEERING_LANES].fields[field][index % FWI_STEERING_LANES];
}

static void pool_copy(fw_bullets *pool, int32_t from, int32_t to) {
    unsigned char *column = pool->columns;
    size_t column_size = pool->column_size;
    for (int i = 0; i < FWI_BULLET_COLUMNS; i++, column += column_size) {
        memmove(column + (size_t)to * FWI_BULLET_CELL, column + (size_t)from * FWI_BULLET_CELL,
                FWI_BULLET_CELL);
    }
    pool->slots[pool->slot[to]].index = to;
}

/* The columns have room for one bullet past the capacity, which serves as the spare. */
static void pool_swap(fw_bullets *pool, int32_t a, int32_t b) {
    int32_t spare = pool->now.totals.bullets;
    pool_copy(pool, a, spare);
    pool_copy(pool, b, a);
    pool_copy(pool, spare, b);
}

int32_t fwi_pool_straighten(fw_bullets *pool, int32_t index) {
    if (index >= pool->now.steered) {
        return index;
    }
    int32_t last = --pool->now.steered;
    pool->ax[index] = pool->ay[index] = 0;
    pool_swap(pool, index, last);
    for (int field = 0; field < FWI_STEER_FIELDS; field++) {
        *pool_steering_field(pool, index, field) = *pool_steering_field(pool, last, field);
    }
    return last;
}

static void pool_steer(fw_bullets *pool, int32_t index, const fw_motion *motion) {
    if (motion->turn == 0 && motion->homing == 0 && motion->thrust == 0 && motion->min_speed == 0 &&
        motion->max_speed == 0 && motion->gravity.x == 0 && motion->gravity.y == 0) {
        return;
    }
    int32_t place = pool->now.steered++;
    pool_swap(pool, index, place);
    fw_vec2 turn = fw_direction(motion->turn);
    fw_vec2 homing = fw_direction(fwi_minf(motion->homing, FW_PI));
    const float fields[FWI_STEER_FIELDS] = {
        [FWI_STEER_TURN_COS] = turn.x,
        [FWI_STEER_TURN_SIN] = turn.y,
        [FWI_STEER_HOMING_COS] = homing.x,
        [FWI_STEER_HOMING_SIN] = homing.y,
        [FWI_STEER_THRUST] = motion->thrust,
        [FWI_STEER_MIN_SPEED] = fwi_maxf(motion->min_speed, FWI_BULLET_CRAWL),
        [FWI_STEER_MAX_SPEED] = motion->max_speed > 0 ? motion->max_speed : FWI_BULLET_RANGE,
        [FWI_STEER_GRAVITY_X] = motion->gravity.x,
        [FWI_STEER_GRAVITY_Y] = motion->gravity.y,
    };
    for (int field = 0; field < FWI_STEER_FIELDS; field++) {
        *pool_steering_field(pool, place, field) = fields[field];
    }
    pool->motions[pool->slot[place]] = *motion;
    if (motion->frames > 0) {
        pool->wake[place] += (uint32_t)motion->frames + 1;
    }
}

fw_bullet_id fwi_pool_add(fw_bullets *pool, const fw_bullet *bullet) {
    int32_t index =
        fwi_pool_append(pool, bullet->position, bullet->velocity, bullet->radius, bullet->kind);
    if (index < 0) {
        return 0;
    }
    fw_bullet_id id = fw_bullets_id(pool, index);
    pool_steer(pool, index, &bullet->motion);
    return id;
}

void fwi_pool_remove(fw_bullets *pool, int32_t index) {
    index = fwi_pool_straighten(pool, index);
    int32_t slot = pool->slot[index];
    fwi_pool_end_glide(pool, slot);
    pool_copy(pool, --pool->now.totals.bullets, index);
    pool->slots[slot].generation++;
    pool->slots[slot].index = pool->now.free_slot;
    pool->now.free_slot = slot;
}

bool fwi_motion_is_valid(const fw_motion *motion) {
    return fwi_bullet_number_fits(motion->turn) && fwi_bullet_length_fits(motion->homing) &&
           fwi_bullet_number_fits(motion->thrust) && fwi_bullet_length_fits(motion->min_speed) &&
           fwi_bullet_length_fits(motion->max_speed) && fwi_bullet_point_fits(motion->gravity) &&
           (motion->max_speed == 0 || motion->min_speed <= motion->max_speed) &&
           motion->frames >= 0;
}

static bool pool_bullet_is_valid(const fw_bullet *bullet) {
    return bullet && fwi_bullet_point_fits(bullet->position) &&
           fwi_bullet_point_fits(bullet->velocity) && fwi_bullet_length_fits(bullet->radius) &&
           fwi_motion_is_valid(&bullet->motion);
}

fw_status fw_bullets_add(fw_bullets *bullets, const fw_bullet *added, int32_t count,
                         fw_bullet_id *ids) {
    bool valid = bullets && (count == 0 || (count > 0 && added));
    for (int32_t i = 0; valid && i < count; i++) {
        valid = pool_bullet_is_valid(&added[i]);
    }
    if (!valid) {
        return FW_BAD_ARGUMENT;
    }
    fw_status status = FW_OK;
    for (int32_t i = 0; i < count; i++) {
        fw_bullet_id id = fwi_pool_add(bullets, &added[i]);
        status = id ? status : FW_OVER_LIMIT;
        if (ids) {
            ids[i] = id;
        }
    }
    return status;
}

static fw_status pool_find(const fw_bullets *pool, fw_bullet_id id, int32_t *index) {
    if (!pool) {
        return FW_BAD_ARGUMENT;
    }
    uint32_t slot = (uint32_t)id;
    if (slot >= (uint32_t)pool->now.slots_used ||
        !fwi_pool_id_is_live(id, pool->slots[slot].generation)) {
        return FW_STALE;
    }
    *index = pool->slots[slot].index;
    return FW_OK;
}

fw_status fw_bullets_get(const fw_bullets *bullets, fw_bullet_id id, fw_bullet *bullet) {
    int32_t i;
    fw_status status = bullet ? pool_find(bullets, id, &i) : FW_BAD_ARGUMENT;
    if (status != FW_OK) {
        return status;
    }
    *bullet = (fw_bullet){.position = {bullets->x[i], bullets->y[i]},
                          .velocity = {bullets->vx[i], bullets->vy[i]},
                          .radius = bullets->radius[i],
                          .kind = bullets->kind[i]};
    if (i < bullets->now.steered) {
        fw_motion motion = bullets->motions[bullets->slot[i]];
        uint32_t frames_left = bullets->wake[i] - (uint32_t)bullets->now.frame - 1;
        if (motion.frames == 0 || frames_left > 0) {
            bullet->motion = motion;
            bullet->motion.frames = motion.frames ? (int32_t)frames_left : 0;
        }
    }
    return FW_OK;
}

fw_status fw_bullets_set(fw_bullets *bullets, fw_bullet_id id, const fw_bullet *bullet) {
    int32_t i;
    fw_status status = pool_bullet_is_valid(bullet) ? pool_find(bullets, id, &i) : FW_BAD_ARGUMENT;
    if (status == FW_OK) {
        fwi_pool_end_glide(bullets, bullets->slot[i]);
        i = fwi_pool_straighten(bullets, i);
        pool_place(bullets, i, bullet->position, bullet->velocity, bullet->radius, bullet->kind);
        pool_steer(bullets, i, &bullet->motion);
    }
    return status;
}

fw_status fw_bullets_remove(fw_bullets *bullets, fw_bullet_id id) {
    int32_t index;
    fw_status status = pool_find(bullets, id, &index);
    if (status == FW_OK) {
        fwi_pool_remove(bullets, index);
    }
    return status;
}

void fw_bullets_clear(fw_bullets *bullets) {
    if (!bullets) {
        return;
    }
    while (bullets->now.totals.bullets > 0) {
        fwi_pool_remove(bullets, bullets->now.totals.bullets - 1);
    }
    bullets->now.departed = 0;
}

fw_bullet_totals fw_bullets_totals(const fw_bullets *bullets) {
    return bullets ? bullets->now.totals : (fw_bullet_totals){0};
}

fw_bullet_arrays fw_bullets_arrays(const fw_bullets *bullets) {
    if (!bullets) {
        return (fw_bullet_arrays){0};
    }
    return (fw_bullet_arrays){.count = bullets->now.totals.bullets,
                              .x = bullets->x,
                              .y = bullets->y,
                              .vx = bullets->vx,
                              .vy = bullets->vy,
                              .radius = bullets->radius,
                              .ax = bullets->ax,
                              .ay = bullets->ay,
                              .kind = bullets->kind};
}

fw_bullet_id fw_bullets_id(const fw_bullets *bullets, int32_t index) {
    if (!bullets || index < 0 || index >= bullets->now.totals.bullets) {
        return 0;
    }
    int32_t slot = bullets->slot[index];
    return fwi_pool_id(bullets->slots[slot].generation, slot);
}
