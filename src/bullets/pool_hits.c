/* Swept hit tests. Boxes around each bullet's last move rule out nearly all pairs cheaply, and the
 * rest get an exact time of impact. */
#include "bullets/impact.h"
#include "bullets/marks.h"
#include "bullets/pool.h"

enum {
    HITS_CHUNK = 2048,
    HITS_FEW = 12,   /* up to this many hitboxes, a vector pass for each beats the bands */
    HITS_GROUP = 64, /* hitboxes, one bit each */
    HITS_BANDS = 128,
};

typedef struct hits_search {
    const fw_bullets *pool;
    const fw_hitbox *hitboxes;
    fw_bullet_hit *hits;
    int32_t capacity, count;
} hits_search;

/* A box that holds all of a hitbox's move. */
typedef struct hits_reach {
    fw_vec2 center, half;
} hits_reach;

static hits_reach hits_reach_of(const fw_hitbox *box) {
    const float rounding = 1e-5f;
    float slack = box->radius + (fabsf(box->center.x) + fabsf(box->center.y) + 1) * rounding;
    return (hits_reach){.center = fwi_subtract(box->center, fwi_scale(box->moved, 0.5f)),
                        .half = {(box->size.x + fabsf(box->moved.x)) / 2 + slack,
                                 (box->size.y + fabsf(box->moved.y)) / 2 + slack}};
}

FWI_INLINE bool hits_is_near(hits_reach reach, fw_vec2 at, fw_vec2 velocity, float radius) {
    return (fabsf(at.x - reach.center.x) - fabsf(velocity.x) - radius <= reach.half.x) &
           (fabsf(at.y - reach.center.y) - fabsf(velocity.y) - radius <= reach.half.y);
}

static void hits_test(hits_search *search, const fwi_bullet_sweep *bullet, int32_t hitbox) {
    const fw_hitbox *box = &search->hitboxes[hitbox];
    fw_vec2 start = fwi_subtract(bullet->position, bullet->velocity);
    float time = fwi_impact_time(fwi_subtract(start, fwi_subtract(box->center, box->moved)),
                                 fwi_subtract(bullet->velocity, box->moved), box->size,
                                 box->radius + bullet->radius);
    if (!(time <= 1) || search->count == INT32_MAX) {
        return;
    }
    if (search->count < search->capacity) {
        search->hits[search->count] =
            (fw_bullet_hit){.bullet = bullet->id,
                            .hitbox = hitbox,
                            .kind = bullet->kind,
                            .time = time,
                            .position = fwi_add(start, fwi_scale(bullet->velocity, time))};
    }
    search->count++;
}

static void hits_test_live(hits_search *search, int32_t i, int32_t hitbox) {
    const fw_bullets *pool = search->pool;
    fwi_bullet_sweep bullet = {.id = fw_bullets_id(pool, i),
                               .position = {pool->x[i], pool->y[i]},
                               .radius = pool->radius[i],
                               .kind = pool->kind[i]};
    if (pool->born[i] != (uint32_t)pool->now.frame) {
        bullet.velocity = (fw_vec2){pool->vx[i], pool->vy[i]};
    }
    hits_test(search, &bullet, hitbox);
}

FWI_INLINE void hits_find_one(hits_search *search, int32_t hitbox) {
    const fw_bullet_arrays all = fw_bullets_arrays(search->pool);
    hits_reach reach = hits_reach_of(&search->hitboxes[hitbox]);
    uint8_t marks[HITS_CHUNK + FWI_MARK_GROUP];
    int32_t near[HITS_CHUNK];
    for (int32_t first = 0; first < all.count; first += HITS_CHUNK) {
        int32_t count = fwi_min(all.count - first, HITS_CHUNK);
        for (int32_t k = 0; k < count; k++) {
            int32_t i = first + k;
            marks[k] = hits_is_near(reach, (fw_vec2){all.x[i], all.y[i]},
                                    (fw_vec2){all.vx[i], all.vy[i]}, all.radius[i]);
        }
        count = fwi_list_marks(marks, count, near);
        for (int32_t k = 0; k < count; k++) {
            hits_test_live(search, first + near[k], hitbox);
        }
    }
}

FWI_WIDE static void hits_find_one_wide(hits_search *search, int32_t hitbox) {
    hits_find_one(search, hitbox);
}

/* One axis cut into bands, with the hitboxes that begin at or before each, and end at or after. */
typedef struct hits_axis {
    float origin, bands_a_unit;
    uint64_t begun[HITS_BANDS], unfinished[HITS_BANDS];
} hits_axis;

static int32_t hits_band(const hits_axis *axis, float at) {
    return (int32_t)fwi_clampf((at - axis->origin) * axis->bands_a_unit + 1, 0, HITS_BANDS - 1);
}

static void hits_axis_fill(hits_axis *axis, const float *low, const float *high, int32_t count) {
    float least = low[0];
    float most = high[0];
    for (int32_t i = 1; i < count; i++) {
        least = fwi_minf(least, low[i]);
        most = fwi_maxf(most, high[i]);
    }
    *axis = (hits_axis){.origin = least, .bands_a_unit = (HITS_BANDS - 3) / (most - least)};
    for (int32_t i = 0; i < count; i++) {
        axis->begun[hits_band(axis, low[i])] |= (uint64_t)1 << i;
        axis->unfinished[hits_band(axis, high[i])] |= (uint64_t)1 << i;
    }
    for (int32_t band = 1; band < HITS_BANDS; band++) {
        axis->begun[band] |= axis->begun[band - 1];
        axis->unfinished[HITS_BANDS - 1 - band] |= axis->unfinished[HITS_BANDS - band];
    }
}

static uint64_t hits_axis_overlaps(const hits_axis *axis, float center, float half) {
    return axis->begun[hits_band(axis, center + half)] &
           axis->unfinished[hits_band(axis, center - half)];
}

static void hits_find_group(hits_search *search, int32_t first, int32_t count) {
    float left[HITS_GROUP], right[HITS_GROUP], top[HITS_GROUP], bottom[HITS_GROUP];
    for (int32_t i = 0; i < HITS_GROUP; i++) {
        hits_reach reach = hits_reach_of(&search->hitboxes[first + fwi_min(i, count - 1)]);
        left[i] = reach.center.x - reach.half.x;
        right[i] = reach.center.x + reach.half.x;
        top[i] = reach.center.y - reach.half.y;
        bottom[i] = reach.center.y + reach.half.y;
    }
    hits_axis across, down;
    hits_axis_fill(&across, left, right, count);
    hits_axis_fill(&down, top, bottom, count);
    const fw_bullet_arrays all = fw_bullets_arrays(search->pool);
    for (int32_t i = 0; i < all.count; i++) {
        uint64_t near = hits_axis_overlaps(&across, all.x[i], fabsf(all.vx[i]) + all.radius[i]) &
                        hits_axis_overlaps(&down, all.y[i], fabsf(all.vy[i]) + all.radius[i]);
        for (; near; near &= near - 1) {
            hits_test_live(search, i, first + fwi_lowest_bit(near));
        }
    }
}

static void hits_find_departed(hits_search *search, int32_t hitbox) {
    hits_reach reach = hits_reach_of(&search->hitboxes[hitbox]);
    for (int32_t i = 0; i < search->pool->now.departed; i++) {
        const fwi_bullet_sweep *bullet = &search->pool->departed[i];
        if (hits_is_near(reach, bullet->position, bullet->velocity, bullet->radius)) {
            hits_test(search, bullet, hitbox);
        }
    }
}

static bool hits_before(const fw_bullet_hit *a, const fw_bullet_hit *b) {
    if (a->time != b->time) {
        return a->time < b->time;
    }
    return a->hitbox != b->hitbox ? a->hitbox < b->hitbox : a->bullet < b->bullet;
}

/* Shell's sort, because qsort may allocate. */
static void hits_sort(fw_bullet_hit *hits, int32_t count) {
    for (int32_t gap = count; gap > 1;) {
        gap = gap / 3 + 1;
        for (int32_t i = gap; i < count; i++) {
            fw_bullet_hit hit = hits[i];
            int32_t place = i;
            for (; place >= gap && hits_before(&hit, &hits[place - gap]); place -= gap) {
                hits[place] = hits[place - gap];
            }
            hits[place] = hit;
        }
    }
}

fw_status fw_bullets_hits(const fw_bullets *bullets, const fw_hitbox *hitboxes,
                          int32_t hitbox_count, fw_bullet_hit *hits, int32_t capacity,
                          int32_t *count) {
    if (count) {
        *count = 0;
    }
    if (!bullets || !count || capacity < 0 || (capacity > 0 && !hits) ||
        !fwi_hitboxes_are_valid(hitboxes, hitbox_count)) {
        return FW_BAD_ARGUMENT;
    }
    hits_search search = {bullets, hitboxes, hits, capacity, 0};
    for (int32_t next = 0; next < hitbox_count;) {
        int32_t group = fwi_min(hitbox_count - next, HITS_GROUP);
        if (group > HITS_FEW) {
            hits_find_group(&search, next, group);
            next += group;
        } else if (fwi_cpu_is_wide()) {
            hits_find_one_wide(&search, next++);
        } else {
            hits_find_one(&search, next++);
        }
    }
    for (int32_t hitbox = 0; hitbox < hitbox_count; hitbox++) {
        hits_find_departed(&search, hitbox);
    }
    hits_sort(hits, fwi_min(search.count, capacity));
    *count = search.count;
    return search.count > capacity ? FW_BUFFER_TOO_SMALL : FW_OK;
}
