/* Dodging bullets: how dangerous a place is, and how a ship should move.
 *
 * Everything here reads only fw_bullet_arrays, which is what a player can see: never a script or a
 * random state. The arrays may come from a pool or from your own engine. Time is in frames. */
#ifndef FOEWIT_DODGE_H
#define FOEWIT_DODGE_H

#include "foewit/bullets.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The most frames of any horizon, foresight or input delay. */
#define FW_MAX_DODGE_FRAMES 240

typedef struct fw_danger {
    float first_impact; /* frames until the first bullet touches; negative when none does */
    float level;        /* the sum of 1 / (f + 1), where f is the frame of each bullet's impact */
} fw_danger;

/* For each of `count` hitboxes that stand still (`moved` is not read), the danger from bullets that
 * fly straight on for `horizon` frames. Frames count from 0. */
FW_API fw_status fw_danger_at(const fw_bullet_arrays *bullets, const fw_hitbox *places,
                              int32_t count, int32_t horizon, fw_danger *dangers);

typedef struct fw_danger_map {
    fw_rect area;
    int32_t columns, rows;
    float radius;    /* of a ship at the centre of each cell */
    int32_t horizon; /* frames, from 1 */
    float *levels;   /* yours: columns * rows of them, row after row */
} fw_danger_map;

/* Gives each cell the level that fw_danger_at would, visiting only the cells near each track. */
FW_API fw_status fw_danger_map_fill(const fw_danger_map *map, const fw_bullet_arrays *bullets);
FW_API void fw_danger_map_draw(const fw_danger_map *map, fw_color color, fw_draw_list *list);

/* Clockwise from the right. Zero stays. */
typedef enum fw_ship_move {
    FW_SHIP_STAY,
    FW_SHIP_RIGHT,
    FW_SHIP_DOWN_RIGHT,
    FW_SHIP_DOWN,
    FW_SHIP_DOWN_LEFT,
    FW_SHIP_LEFT,
    FW_SHIP_UP_LEFT,
    FW_SHIP_UP,
    FW_SHIP_UP_RIGHT,
    FW_SHIP_MOVE_COUNT
} fw_ship_move;

typedef struct fw_ship {
    fw_vec2 position;
    float radius;
    float speed;   /* how far it goes in a frame, the same in all eight directions */
    fw_rect walls; /* its centre stays inside; with no height, or no width, it moves on a line */
    const fw_ship_move *pending; /* moves given and not yet obeyed, oldest first */
    int32_t delay;               /* how many of those there are */
    int32_t safe_frames;         /* for which nothing can hurt it, as after a hit */
} fw_ship;

/* Where one move takes the ship from its position. */
FW_API fw_vec2 fw_ship_step(const fw_ship *ship, fw_ship_move move);

/* The simple dodger: looks one move ahead, and takes the move whose bonus less `caution` times its
 * danger level over 30 frames is greatest, staying still on a tie. `bonuses` has one for each move,
 * or is NULL. */
FW_API fw_status fw_dodge_reflex(const fw_ship *ship, const fw_bullet_arrays *bullets,
                                 const float *bonuses, float caution, fw_ship_move *move);

/* The planner. Each frame it searches the next moves exactly, with curving shots forecast. Every
 * few frames it also surveys the whole field for seconds ahead, and plots a course through it.
 * It is only scratch memory: use one a thread for any number of ships, and never snapshot it. */
typedef struct fw_dodger fw_dodger;

typedef struct fw_dodger_desc {
    int32_t capacity;  /* the most bullets in one query; 0 means 4096 */
    int32_t horizon;   /* frames that each search covers; 0 means 10, or 40 without a course */
    int32_t budget;    /* the most places in each search, from 32; 0 means 7 * horizon */
    int32_t foresight; /* frames that each survey covers; 0 means 224 */
    fw_allocator allocator;
} fw_dodger_desc;

/* `desc` may be NULL. */
FW_API fw_status fw_dodger_create(const fw_dodger_desc *desc, fw_dodger **dodger);
FW_API void fw_dodger_destroy(fw_dodger *dodger);

#define FW_COURSE_POINTS 32

/* A ship's long-range course, which the planner renews every few frames. Plain data: start it as
 * all zeros, keep it with the ship, and copy it to roll back. */
typedef struct fw_course {
    fw_vec2 points[FW_COURSE_POINTS];
    int32_t spacing;     /* frames between points */
    int32_t age;         /* frames since the first */
    int32_t safe_frames; /* the ship's, as last seen: a rise renews the course */
} fw_course;

typedef struct fw_dodge_query {
    fw_ship ship;
    const fw_bullet_arrays *threats; /* bullets, and anything else to keep clear of */
    int32_t threat_count;            /* how many sets of arrays that is */
    fw_vec2 goal;                    /* where it would like to be, such as under an enemy */
    float eagerness;   /* from 0, which only dodges, to 1, which grazes bullets to get there */
    fw_course *course; /* NULL skips the survey, which only slow, dense bullets need */
} fw_dodge_query;

typedef struct fw_dodge {
    fw_ship_move move; /* to give now */
    int32_t searched;  /* how many places, at most the budget */
} fw_dodge;

/* Call each frame. FW_PARTIAL means that every route found is hit, and this is the least bad. More
 * bullets than the capacity is FW_OVER_LIMIT. */
FW_API fw_status fw_dodger_plan(fw_dodger *dodger, const fw_dodge_query *query, fw_dodge *dodge);

/* The last decision: the moves searched in blue (red where hit), the chosen route in bright green
 * and the course in dark green. Each frame ahead is drawn `rise` higher, so that the routes of a
 * ship that moves on a line do not lie on top of each other. */
FW_API void fw_dodger_draw(const fw_dodger *dodger, float rise, fw_draw_list *list);

/* The tracks that the planner expects of these bullets over `frames`, curves included. */
FW_API void fw_dodge_draw_tracks(const fw_bullet_arrays *bullets, int32_t frames, fw_color color,
                                 fw_draw_list *list);

#ifdef __cplusplus
}
#endif

#endif
