/* The scene that both engines run: boxes that walk, turn at walls and fall, in a level 20 high. */
#ifndef BENCH_PLATFORM_SCENE_H
#define BENCH_PLATFORM_SCENE_H

#include "foewit/platform.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { SCENE_TILE = 32, SCENE_ROWS = 20, SCENE_TICKS = 600 };

#define SCENE_GRAVITY 0.6f
#define SCENE_FALL_SPEED 12.0f

typedef struct scene {
    fw_level level;
    fw_body *bodies;
    float *paces; /* the speed at which each walks */
    int32_t count;
} scene;

/* Seconds of CPU for SCENE_TICKS in Box2D, with the rows of tiles merged into long boxes and no
 * contact between bodies. Counts the bodies that are still in the level. */
double box2d_seconds(const scene *scene, int32_t *inside);

/* The parts of the benchmark. */
void measure_bodies(void);
void measure_levels(const char *data_folder);

#ifdef __cplusplus
}
#endif

#endif
