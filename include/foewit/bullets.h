/* A pool of bullets: motion, culling, swept hit tests, and the emitters that play patterns into it.
 *
 * Lengths are in your units, usually pixels, and time is in frames: one fw_bullets_step is one
 * frame. A NaN, or a length, speed or angle beyond 1e9, is FW_BAD_ARGUMENT. All memory is taken
 * when the pool is created. */
#ifndef FOEWIT_BULLETS_H
#define FOEWIT_BULLETS_H

#include "foewit/draw.h"
#include "foewit/random.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FW_MAX_BULLETS (1 << 24)
#define FW_MAX_EMITTERS (1 << 16)

/* A script that runs more commands than this in one frame is stopped, and an emitter that runs it
 * goes, even one that loops. When all scripts together have run four times as many, the rest wait
 * for the next frame. */
#define FW_MAX_SCRIPT_COMMANDS 1000000

typedef struct fw_bullets fw_bullets;
typedef struct fw_pattern fw_pattern; /* see pattern.h */

/* These name one bullet or emitter for as long as it lives, and are FW_STALE after. Never 0. */
typedef uint64_t fw_bullet_id;
typedef uint64_t fw_emitter_id;

typedef struct fw_bullets_desc {
    int32_t capacity; /* live bullets; 0 means 4096 */
    fw_rect bounds;   /* a bullet whose centre moves outside is removed; all zeros means no edge */
    const fw_pattern *const *patterns; /* what emitters can play; each must outlive the pool */
    int32_t pattern_count;
    int32_t emitter_capacity; /* emitters at one time; 0 means 64 */
    uint64_t seed;            /* for noise and $rand */
    fw_allocator allocator;
} fw_bullets_desc;

FW_API fw_status fw_bullets_create(const fw_bullets_desc *desc, fw_bullets **bullets);
FW_API void fw_bullets_destroy(fw_bullets *bullets);

/* How a velocity changes before each move, in the order below. All zeros flies straight. */
typedef struct fw_motion {
    float turn;      /* radians a frame */
    float homing;    /* the most radians a frame that it turns toward the target */
    float thrust;    /* speed gained each frame, or lost if negative */
    float min_speed; /* limits on the speed after thrust; a max_speed of 0 means none */
    float max_speed;
    fw_vec2 gravity; /* added to the velocity each frame */
    int32_t frames;  /* after this many it flies straight; 0 means never */
} fw_motion;

typedef struct fw_bullet {
    fw_vec2 position;
    fw_vec2 velocity; /* how far it goes in a frame */
    float radius;
    int32_t kind; /* yours: a sprite, an owner, a damage */
    fw_motion motion;
} fw_bullet;

/* Adds `count` bullets. `ids` may be NULL. Those that do not fit are dropped, with an id of 0, and
 * the result is FW_OVER_LIMIT. */
FW_API fw_status fw_bullets_add(fw_bullets *bullets, const fw_bullet *added, int32_t count,
                                fw_bullet_id *ids);

FW_API fw_status fw_bullets_get(const fw_bullets *bullets, fw_bullet_id id, fw_bullet *bullet);

/* Replaces a bullet and ends its script, keeping its id: this is how to reflect one. */
FW_API fw_status fw_bullets_set(fw_bullets *bullets, fw_bullet_id id, const fw_bullet *bullet);

FW_API fw_status fw_bullets_remove(fw_bullets *bullets, fw_bullet_id id);

/* Removes every bullet. Emitters play on. */
FW_API void fw_bullets_clear(fw_bullets *bullets);

/* Bullets fired together. One is a single shot, several with a spread are a fan, and a spread of a
 * whole turn is a ring. Repeating one with a spin makes a spiral: see pattern.h. */
typedef struct fw_volley {
    int32_t count; /* 0 means 1 */
    float heading; /* of the middle of a fan or the first bullet of a ring, in radians */
    float spread;  /* from the first bullet to the last; 2 * FW_PI or more spaces them evenly */
    bool aimed;    /* `heading` is measured from the line to the target */
    float noise;   /* the whole volley turns by a random angle of up to this, either way */
    float speed;
    float radius;
    int32_t kind;
    fw_motion motion;
} fw_volley;

/* FW_OVER_LIMIT when some did not fit. */
FW_API fw_status fw_bullets_fire(fw_bullets *bullets, const fw_volley *volley, fw_vec2 origin,
                                 fw_vec2 target);

typedef struct fw_emitter {
    int32_t pattern; /* an index into the pool's patterns */
    fw_vec2 position;
    bool loops; /* a finished pattern starts again, from `position` */
    /* The rest is for BulletML, since volleys say these things for themselves. */
    fw_vec2 facing;    /* what "relative" directions start from; zero means down */
    double rank;       /* $rank, usually from 0 to 1 */
    float speed_scale; /* your units for each of the file's; 0 means 1 */
    float radius;      /* of its bullets */
    int32_t kind;      /* of its bullets */
} fw_emitter;

/* The pattern begins in the next step, and the emitter goes when it ends. FW_OVER_LIMIT when the
 * pool has no room for another. `id` may be NULL. */
FW_API fw_status fw_bullets_start(fw_bullets *bullets, const fw_emitter *emitter,
                                  fw_emitter_id *id);

/* Bullets already fired fly on. */
FW_API fw_status fw_bullets_stop(fw_bullets *bullets, fw_emitter_id id);

/* Carries an emitter along with the enemy that holds it. */
FW_API fw_status fw_bullets_move_emitter(fw_bullets *bullets, fw_emitter_id id, fw_vec2 position);

/* Where an emitter is, since a script can move it. */
FW_API fw_status fw_bullets_emitter_position(const fw_bullets *bullets, fw_emitter_id id,
                                             fw_vec2 *position);

/* One frame: each bullet and emitter runs its script and then moves, and what it fires starts in
 * the next frame. Aimed and homing shots seek `target`. FW_OVER_LIMIT means that the frame was
 * played but a bullet was dropped or a script held back: fw_bullets_totals says which. */
FW_API fw_status fw_bullets_step(fw_bullets *bullets, fw_vec2 target);

typedef struct fw_bullet_totals {
    int32_t bullets, emitters; /* live now */
    int64_t fired;             /* since the pool was created */
    int64_t dropped;           /* for want of room */
    int64_t overruns;          /* scripts stopped or delayed by FW_MAX_SCRIPT_COMMANDS */
} fw_bullet_totals;

FW_API fw_bullet_totals fw_bullets_totals(const fw_bullets *bullets);

/* All that a player can see of some bullets, as parallel arrays: for drawing and for dodge.h. */
typedef struct fw_bullet_arrays {
    int32_t count;
    const float *x, *y;
    const float *vx, *vy;
    const float *radius;
    const float *ax, *ay; /* the change of velocity in the last frame; dodge.h accepts NULL */
    const int32_t *kind;  /* dodge.h does not read it */
} fw_bullet_arrays;

/* The live bullets, in no set order, valid until the pool changes. */
FW_API fw_bullet_arrays fw_bullets_arrays(const fw_bullets *bullets);

/* The id of the bullet at `index` in those arrays, or 0. */
FW_API fw_bullet_id fw_bullets_id(const fw_bullets *bullets, int32_t index);

/* Something to hit. Give `radius` for a circle, `size` for a box, or both for round corners. */
typedef struct fw_hitbox {
    fw_vec2 center;
    fw_vec2 size; /* the whole width and height */
    float radius;
    fw_vec2 moved; /* how far it came during the frame, to end at `center` */
} fw_hitbox;

typedef struct fw_bullet_hit {
    fw_bullet_id bullet; /* stale if the bullet went on to leave the bounds */
    int32_t hitbox;      /* an index into those given */
    int32_t kind;
    float time;       /* of first contact, from 0 to 1 through the frame */
    fw_vec2 position; /* of the bullet at that time */
} fw_bullet_hit;

/* Finds each pair of a bullet and a hitbox that touched at any moment of the last step, however
 * fast either moved. It removes nothing. `count` gets the number of pairs, even when that is above
 * `capacity` and the result is FW_BUFFER_TOO_SMALL. The hits written are the earliest, in order
 * of time. */
FW_API fw_status fw_bullets_hits(const fw_bullets *bullets, const fw_hitbox *hitboxes,
                                 int32_t hitbox_count, fw_bullet_hit *hits, int32_t capacity,
                                 int32_t *count);

/* A snapshot can be restored to any pool made from the same desc. */
FW_API fw_status fw_bullets_snapshot(const fw_bullets *bullets, fw_stream *stream);
FW_API fw_status fw_bullets_restore(fw_bullets *bullets, fw_stream *stream);
FW_API uint64_t fw_bullets_hash(const fw_bullets *bullets);

/* Bullets with their last few frames as tails, coloured by what drives them, and the emitters. */
FW_API void fw_bullets_draw(const fw_bullets *bullets, fw_draw_list *list);

#ifdef __cplusplus
}
#endif

#endif
