/* Swept hit tests. Boxes around each bullet's last move rule out nearly all pairs cheaply, and the
 * rest get an exact time of impact. */
#include "bullets/earliest.h"
#include "bullets/impact.h"
#include "bullets/marks.h"
#include "bullets/pool.h"

enum {
    HITS_CHUNK = 512,
    HITS_FEW = 12, /* up to this many hitboxes, a vector pass for each beats the bands */
    HITS_WORDS = 4,
    HITS_GROUP = 64 * HITS_WORDS, /* hitboxes, one bit each */
    HITS_BANDS = 128,
};

typedef struct hits_search {
    const fw_bullets *pool;
    const fw_hitbox *hitboxes;
    fwi_earliest_hits found;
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
    if (time <= 1) {
        fw_bullet_hit hit = {.bullet = bullet->id,
                             .hitbox = hitbox,
                             .kind = bullet->kind,
                             .time = time,
                             .position = fwi_add(start, fwi_scale(bullet->velocity, time))};
        fwi_earliest_add(&search->found, &hit);
    }
}

static fwi_bullet_sweep hits_sweep_of(const fw_bullets *pool, int32_t i) {
    bool has_moved = pool->born[i] != (uint32_t)pool->now.frame;
    return (fwi_bullet_sweep){.id = fw_bullets_id(pool, i),
                              .position = {pool->x[i], pool->y[i]},
                              .velocity =
                                  has_moved ? (fw_vec2){pool->vx[i], pool->vy[i]} : (fw_vec2){0},
                              .radius = pool->radius[i],
                              .kind = pool->kind[i]};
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
            fwi_bullet_sweep bullet = hits_sweep_of(search->pool, first + near[k]);
            hits_test(search, &bullet, hitbox);
        }
    }
    for (int32_t i = 0; i < search->pool->now.departed; i++) {
        const fwi_bullet_sweep *bullet = &search->pool->departed[i];
        if (hits_is_near(reach, bullet->position, bullet->velocity, bullet->radius)) {
            hits_test(search, bullet, hitbox);
        }
    }
}

/* A bit for each hitbox of a group. */
typedef struct hits_set {
    uint64_t words[HITS_WORDS];
} hits_set;

/* One axis cut into bands, with the hitboxes that begin at or before each, and end at or after. */
typedef struct hits_axis {
    float origin, bands_a_unit;
    hits_set begun[HITS_BANDS], unfinished[HITS_BANDS];
} hits_axis;

typedef struct hits_group {
    int32_t first; /* hitbox */
    hits_axis across, down;
} hits_group;

/* The first and last band that a bullet's move touches. */
typedef struct hits_span {
    int32_t low, high;
} hits_span;

FWI_INLINE int32_t hits_band(const hits_axis *axis, float at) {
    return (int32_t)fwi_clampf((at - axis->origin) * axis->bands_a_unit + 1, 0, HITS_BANDS - 1);
}

FWI_INLINE hits_span hits_span_of(const hits_axis *axis, float at, float velocity, float radius) {
    return (hits_span){hits_band(axis, fwi_minf(at, at - velocity) - radius),
                       hits_band(axis, fwi_maxf(at, at - velocity) + radius)};
}

/* The bands cover only the pool's bounds, so that a hitbox parked far away does not widen them. */
FWI_INLINE void hits_axis_fill(hits_axis *axis, const float *center, const float *half,
                               int32_t count, float least_bound, float most_bound) {
    float least = most_bound;
    float most = least_bound;
    for (int32_t i = 0; i < count; i++) {
        least = fwi_minf(least, fwi_maxf(center[i] - half[i], least_bound));
        most = fwi_maxf(most, fwi_minf(center[i] + half[i], most_bound));
    }
    memset(axis, 0, sizeof *axis);
    axis->origin = least;
    axis->bands_a_unit = most > least ? (HITS_BANDS - 3) / (most - least) : 0;
    for (int32_t i = 0; i < count; i++) {
        uint64_t bit = (uint64_t)1 << i % 64;
        axis->begun[hits_band(axis, center[i] - half[i])].words[i / 64] |= bit;
        axis->unfinished[hits_band(axis, center[i] + half[i])].words[i / 64] |= bit;
    }
    for (int32_t up = 1, down = HITS_BANDS - 2; up < HITS_BANDS; up++, down--) {
        for (int word = 0; word < HITS_WORDS; word++) {
            axis->begun[up].words[word] |= axis->begun[up - 1].words[word];
            axis->unfinished[down].words[word] |= axis->unfinished[down + 1].words[word];
        }
    }
}

FWI_INLINE void hits_group_fill(hits_group *group, const hits_search *search, int32_t first,
                                int32_t count) {
    float x[HITS_GROUP], y[HITS_GROUP], half_x[HITS_GROUP], half_y[HITS_GROUP];
    for (int32_t i = 0; i < count; i++) {
        hits_reach reach = hits_reach_of(&search->hitboxes[first + i]);
        x[i] = reach.center.x;
        y[i] = reach.center.y;
        half_x[i] = reach.half.x;
        half_y[i] = reach.half.y;
    }
    const fw_bullets *pool = search->pool;
    group->first = first;
    hits_axis_fill(&group->across, x, half_x, count, pool->least.x, pool->most.x);
    hits_axis_fill(&group->down, y, half_y, count, pool->least.y, pool->most.y);
}

FWI_INLINE uint64_t hits_within(const hits_group *group, hits_span x, hits_span y, int word) {
    return group->across.begun[x.high].words[word] & group->across.unfinished[x.low].words[word] &
           group->down.begun[y.high].words[word] & group->down.unfinished[y.low].words[word];
}

static void hits_test_group(hits_search *search, const hits_group *group,
                            const fwi_bullet_sweep *bullet) {
    hits_span x =
        hits_span_of(&group->across, bullet->position.x, bullet->velocity.x, bullet->radius);
    hits_span y =
        hits_span_of(&group->down, bullet->position.y, bullet->velocity.y, bullet->radius);
    for (int word = 0; word < HITS_WORDS; word++) {
        for (uint64_t near = hits_within(group, x, y, word); near; near &= near - 1) {
            hits_test(search, bullet, group->first + word * 64 + fwi_lowest_bit(near));
        }
    }
}

FWI_INLINE void hits_mark_group(const hits_group *restrict group, fw_bullet_arrays all,
                                int32_t first, int32_t count, uint8_t *restrict marks) {
    hits_span x[HITS_CHUNK], y[HITS_CHUNK];
    for (int32_t k = 0, i = first; k < count; k++, i++) {
        x[k] = hits_span_of(&group->across, all.x[i], all.vx[i], all.radius[i]);
        y[k] = hits_span_of(&group->down, all.y[i], all.vy[i], all.radius[i]);
    }
    for (int32_t k = 0; k < count; k++) {
        uint64_t near = 0;
        for (int word = 0; word < HITS_WORDS; word++) {
            near |= hits_within(group, x[k], y[k], word);
        }
        marks[k] = near != 0;
    }
}

FWI_INLINE void hits_find_group(hits_search *search, int32_t first_hitbox, int32_t hitbox_count) {
    const fw_bullet_arrays all = fw_bullets_arrays(search->pool);
    hits_group group;
    hits_group_fill(&group, search, first_hitbox, hitbox_count);
    uint8_t marks[HITS_CHUNK + FWI_MARK_GROUP];
    int32_t near[HITS_CHUNK];
    for (int32_t first = 0; first < all.count; first += HITS_CHUNK) {
        int32_t count = fwi_min(all.count - first, HITS_CHUNK);
        hits_mark_group(&group, all, first, count, marks);
        count = fwi_list_marks(marks, count, near);
        for (int32_t k = 0; k < count; k++) {
            fwi_bullet_sweep bullet = hits_sweep_of(search->pool, first + near[k]);
            hits_test_group(search, &group, &bullet);
        }
    }
    for (int32_t i = 0; i < search->pool->now.departed; i++) {
        hits_test_group(search, &group, &search->pool->departed[i]);
    }
}

FWI_INLINE void hits_find(hits_search *search, int32_t hitbox_count) {
    int32_t next = 0;
    while (hitbox_count - next > HITS_FEW) {
        int32_t count = fwi_min(hitbox_count - next, HITS_GROUP);
        hits_find_group(search, next, count);
        next += count;
    }
    for (; next < hitbox_count; next++) {
        hits_find_one(search, next);
    }
}

FWI_WIDE static void hits_find_wide(hits_search *search, int32_t hitbox_count) {
    hits_find(search, hitbox_count);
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
    hits_search search = {bullets, hitboxes, {.hits = hits, .capacity = capacity}};
    if (fwi_cpu_is_wide()) {
        hits_find_wide(&search, hitbox_count);
    } else {
        hits_find(&search, hitbox_count);
    }
    fwi_earliest_sort(&search.found);
    *count = search.found.count;
    return *count > capacity ? FW_BUFFER_TOO_SMALL : FW_OK;
}
