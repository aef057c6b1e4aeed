/* The inside of a pool. Live bullets are packed at the front of parallel arrays, those with a
 * motion first, so that each pass is one plain loop. Ids reach them through a table of slots. */
#ifndef FOEWIT_BULLETS_POOL_H
#define FOEWIT_BULLETS_POOL_H

#include "bullets/script.h"

enum { FWI_STEERING_LANES = 32, FWI_NO_GLIDE = -1 };

/* A bullet at rest that has a motion keeps this much speed, and with it its heading. */
#define FWI_BULLET_CRAWL 1e-6f

/* The fields of a fw_motion, in the form that the step wants. */
typedef enum fwi_steering_field {
    FWI_STEER_TURN_COS,
    FWI_STEER_TURN_SIN,
    FWI_STEER_HOMING_COS,
    FWI_STEER_HOMING_SIN,
    FWI_STEER_THRUST,
    FWI_STEER_MIN_SPEED,
    FWI_STEER_MAX_SPEED,
    FWI_STEER_GRAVITY_X,
    FWI_STEER_GRAVITY_Y,
    FWI_STEER_FIELDS
} fwi_steering_field;

typedef struct fwi_steering {
    float fields[FWI_STEER_FIELDS][FWI_STEERING_LANES];
} fwi_steering;

typedef struct fwi_bullet_slot {
    uint32_t generation; /* odd while a bullet holds the slot */
    int32_t index;       /* of that bullet, or else the next free slot */
    int32_t glide;       /* its place among the glides, or FWI_NO_GLIDE */
    bool scripted;
} fwi_bullet_slot;

/* A bullet at the end of a move. */
typedef struct fwi_bullet_sweep {
    fw_bullet_id id;
    fw_vec2 position, velocity;
    float radius;
    int32_t kind;
} fwi_bullet_sweep;

/* A scripted bullet in the middle of a long change. A few sums carry its velocity on, so that its
 * script can sleep until the change ends. Pairs are x and y. */
typedef struct fwi_glide {
    double heading[2], turn[2]; /* the turn of each frame, as its cosine and sine */
    double drift[2], drift_step[2];
    double speed, speed_step;
    int32_t slot;
} fwi_glide;

typedef struct fwi_emitter {
    fw_emitter setup;
    fwi_script_body body;
    fw_vec2 position;
    uint32_t generation; /* odd while it plays */
} fwi_emitter;

/* All of a pool's changing state that is not in an array. */
typedef struct fwi_pool_counts {
    fw_bullet_totals totals;
    int64_t frame;
    fw_random random;
    int32_t steered, gliding, departed;
    int32_t slots_used, free_slot; /* free_slot is -1 when there is no gap below slots_used */
    int32_t emitters_used;
    int32_t first_idle; /* every emitter before this one is playing */
} fwi_pool_counts;

/* The count of the arrays by index below, and the bytes of an item in each. */
enum { FWI_BULLET_COLUMNS = 11, FWI_BULLET_CELL = 4 };

struct fw_bullets {
    fwi_pool_counts now;
    int32_t capacity, emitter_capacity;
    fw_vec2 least, most; /* the bounds */

    /* By index. These lie in `columns`, so that moving or saving a bullet is one loop. */
    float *x, *y, *vx, *vy, *radius, *ax, *ay;
    int32_t *kind, *slot;
    uint32_t *born; /* the frame in which it was placed */
    uint32_t *wake; /* the frame in which its script next runs, or its motion has ended */
    unsigned char *columns;
    size_t column_size;
    fwi_steering *steering;

    /* By slot. */
    fwi_bullet_slot *slots;
    fw_motion *motions;
    unsigned char *scripts; /* each a fwi_script_body and a thread */

    fwi_bullet_sweep *departed; /* left the bounds in the last step, and may have hit on the way */
    fwi_glide *glides;
    fwi_emitter *emitters;
    unsigned char *emitter_threads;
    const fw_pattern **patterns;
    int32_t pattern_count;
    int32_t threads_each; /* for an emitter */
    size_t thread_size;   /* with the deepest stack that any of the patterns needs */

    uint8_t *marks;
    int32_t *marked;
    fw_allocator allocator;
};

static inline size_t fwi_bullet_script_size(const fw_bullets *pool) {
    return sizeof(fwi_script_body) + pool->thread_size;
}

static inline fwi_script_body *fwi_bullet_body(const fw_bullets *pool, int32_t slot) {
    return (fwi_script_body *)(pool->scripts + (size_t)slot * fwi_bullet_script_size(pool));
}

static inline fwi_script_thread *fwi_bullet_thread(const fw_bullets *pool, int32_t slot) {
    return (fwi_script_thread *)(fwi_bullet_body(pool, slot) + 1);
}

static inline fwi_script_thread *fwi_emitter_thread(const fw_bullets *pool, int32_t emitter,
                                                    int32_t thread) {
    size_t place = (size_t)emitter * (size_t)pool->threads_each + (size_t)thread;
    return (fwi_script_thread *)(pool->emitter_threads + place * pool->thread_size);
}

static inline uint64_t fwi_pool_id(uint32_t generation, int32_t slot) {
    return (uint64_t)generation << 32 | (uint32_t)slot;
}

static inline bool fwi_emitter_plays(const fwi_emitter *emitter) {
    return emitter->generation % 2 == 1;
}

static inline bool fwi_pool_id_is_live(uint64_t id, uint32_t generation) {
    return generation % 2 == 1 && id >> 32 == generation;
}

/* Adds a bullet that flies straight and returns its index, or -1 when the pool is full. */
int32_t fwi_pool_append(fw_bullets *pool, fw_vec2 position, fw_vec2 velocity, float radius,
                        int32_t kind);

/* Adds a valid bullet and returns its id, or 0. This may move others to new indexes. */
fw_bullet_id fwi_pool_add(fw_bullets *pool, const fw_bullet *bullet);

/* These move only bullets at `index` and above. The first returns the bullet's new index. */
int32_t fwi_pool_straighten(fw_bullets *pool, int32_t index);
void fwi_pool_remove(fw_bullets *pool, int32_t index);

static inline void fwi_pool_end_glide(fw_bullets *pool, int32_t slot) {
    int32_t place = pool->slots[slot].glide;
    if (place != FWI_NO_GLIDE) {
        pool->glides[place] = pool->glides[--pool->now.gliding];
        pool->slots[pool->glides[place].slot].glide = place;
        pool->slots[slot].glide = FWI_NO_GLIDE;
    }
}

void fwi_glides_step(fw_bullets *pool);

bool fwi_motion_is_valid(const fw_motion *motion);
bool fwi_volley_is_valid(const fw_volley *volley);
void fwi_volley_fire(fw_bullets *pool, const fw_volley *volley, fw_vec2 origin, fw_vec2 target);

void fwi_emitters_step(fwi_script_frame *frame);

#endif
