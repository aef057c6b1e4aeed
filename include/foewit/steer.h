/* Steering in continuous space (Reynolds 1999), formations, and aiming at a moving target.
 *
 * Vehicles are plain data in your own array: copy it to take a snapshot. Each behaviour adds to the
 * `force` of `count` vehicles, and fw_steer_advance spends it. Lengths and times are in any units
 * that you keep to. A number beyond FW_STEER_LIMIT, a NaN, or a negative speed, size or time is
 * FW_BAD_ARGUMENT, and then nothing has changed. Nothing here allocates. */
#ifndef FOEWIT_STEER_H
#define FOEWIT_STEER_H

#include "foewit/grid.h"
#include "foewit/random.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FW_STEER_LIMIT 1e9f

typedef struct fw_vehicle {
    fw_vec2 position;
    fw_vec2 velocity;
    float max_speed;
    float max_acceleration;
    float radius;       /* kept clear of walls and of other vehicles */
    float wander_angle; /* the heading that wandering has drifted to */
    fw_vec2 force;      /* the change of velocity that the behaviours have asked for so far */
    float weight;       /* the sum of their weights, which divides the force if it is above 1 */
} fw_vehicle;

typedef struct fw_steer_target {
    fw_vec2 position;
    const fw_vec2 *positions; /* if given, one for each vehicle in place of `position` */
    fw_vec2 velocity;         /* read by arrive, pursue and evade */
    float range;              /* vehicles farther off than this take no notice; 0 for no limit */
    float weight;             /* against other behaviours; 0 means 1 */
} fw_steer_target;

/* Straight toward the target, or away from it, at full speed. */
FW_API fw_status fw_steer_seek(fw_vehicle *vehicles, int32_t count, const fw_steer_target *target);
FW_API fw_status fw_steer_flee(fw_vehicle *vehicles, int32_t count, const fw_steer_target *target);

/* Brakes in time to rest on the target, or to keep pace with it if it moves. `time_step` is the one
 * that fw_steer_advance will be given, and is above 0. */
FW_API fw_status fw_steer_arrive(fw_vehicle *vehicles, int32_t count, const fw_steer_target *target,
                                 float time_step);

/* Toward the place where the target can be met, or away from where it is about to be. */
FW_API fw_status fw_steer_pursue(fw_vehicle *vehicles, int32_t count,
                                 const fw_steer_target *target);
FW_API fw_status fw_steer_evade(fw_vehicle *vehicles, int32_t count, const fw_steer_target *target);

/* Cruises on a heading that drifts by up to `jitter` radians a call. One draw a vehicle. Here and
 * in fw_steer_separate, `weight` is as in fw_steer_target. */
FW_API fw_status fw_steer_wander(fw_vehicle *vehicles, int32_t count, float jitter, float weight,
                                 fw_random *random);

/* Pushes apart vehicles whose edges are within `gap`, in time that grows with `count` and not with
 * its square. `scratch` has room for 2 * `count` numbers. */
FW_API fw_status fw_steer_separate(fw_vehicle *vehicles, int32_t count, float gap, float weight,
                                   int32_t *scratch);

/* A grid, a list of boxes, or both. The walls of a grid are the terrain that blocks one class, thin
 * walls, one-way edges from their barred side, and the rim of the map unless it wraps. Its cells
 * lie at fw_grid_center times `cell_size`. */
typedef struct fw_steer_walls {
    const fw_grid *grid;
    int32_t movement;
    float cell_size; /* 0 means 1 */
    const fw_rect *boxes;
    int32_t box_count;
} fw_steer_walls;

/* Brakes and turns along walls in time. It overrules the other behaviours, so call it last. */
FW_API fw_status fw_steer_avoid_walls(fw_vehicle *vehicles, int32_t count,
                                      const fw_steer_walls *walls, float time_step);

/* Moves the vehicles within their limits, and clears their forces and weights. */
FW_API fw_status fw_steer_advance(fw_vehicle *vehicles, int32_t count, float time_step);

/* Each body, with arrows for how far its velocity and its force would carry it in `time`. */
FW_API void fw_steer_draw(const fw_vehicle *vehicles, int32_t count, float time,
                          fw_draw_list *list);

typedef enum fw_formation_shape {
    FW_FORMATION_LINE,   /* abreast, outward from the centre */
    FW_FORMATION_COLUMN, /* one behind another */
    FW_FORMATION_WEDGE,  /* a V with its tip in front */
    FW_FORMATION_RING,
    FW_FORMATION_BLOCK, /* ranks of `columns`, each centred */
} fw_formation_shape;

typedef struct fw_formation {
    fw_formation_shape shape;
    fw_vec2 position; /* the middle of the front rank, or of a ring */
    float heading;
    float spacing;   /* between neighbouring slots; 0 means 1 */
    int32_t columns; /* of a block; 0 makes it square */
} fw_formation;

/* A greater `count` below is FW_OVER_LIMIT. */
#define FW_FORMATION_MAX_SLOTS 512

/* Writes the places of `count` slots. */
FW_API fw_status fw_formation_slots(const fw_formation *formation, int32_t count, fw_vec2 *slots);

/* Reorders `slots` so that slot i is for vehicle i, with the least sum of squared distances. Give
 * the result to fw_steer_arrive as `positions`. */
FW_API fw_status fw_formation_assign(const fw_vehicle *vehicles, int32_t count, fw_vec2 *slots);

FW_API void fw_formation_draw(const fw_formation *formation, int32_t count, fw_draw_list *list);

/* A shot of constant speed, at a target of constant velocity. */
typedef struct fw_intercept {
    fw_vec2 shooter;
    float shot_speed;
    fw_vec2 target;
    fw_vec2 target_velocity;
} fw_intercept;

/* Where and when they first can meet; `time` may be NULL. If the shot cannot catch the target the
 * answer is FW_UNREACHABLE, with the target's present place and a time of 0. */
FW_API fw_status fw_intercept_solve(const fw_intercept *intercept, fw_vec2 *point, float *time);

FW_API void fw_intercept_draw(const fw_intercept *intercept, float line_width, fw_draw_list *list);

#ifdef __cplusplus
}
#endif

#endif
