/* The inside of the planner. Time is cut into legs, short at first and longer as the future blurs.
 * A route holds one move for each leg. */
#ifndef FOEWIT_BULLETS_DODGER_H
#define FOEWIT_BULLETS_DODGER_H

#include "bullets/survey.h"

enum { FWI_DODGE_LANES = 32 };

/* Forecasts of bullets, in blocks that suit vector loops. */
typedef struct fwi_threat_block {
    float x[FWI_DODGE_LANES], y[FWI_DODGE_LANES];
    float heading_x[FWI_DODGE_LANES], heading_y[FWI_DODGE_LANES];
    float speed[FWI_DODGE_LANES], turn[FWI_DODGE_LANES], thrust[FWI_DODGE_LANES];
    float radius[FWI_DODGE_LANES];                            /* the ship's included */
    float moved_x[FWI_DODGE_LANES], moved_y[FWI_DODGE_LANES]; /* in the last leg */
} fwi_threat_block;

/* The bullets that the ship could meet in one leg, as straight strokes. */
typedef struct fwi_strokes {
    float *x, *y, *moved_x, *moved_y, *radius;
    int32_t count;
} fwi_strokes;

/* A place at the end of a leg, and the cheapest way found to it. */
typedef struct fwi_dodge_node {
    fw_vec2 at;
    float cost;
    int32_t parent;
    uint8_t frame; /* counted from the end of the delay */
    uint8_t move;  /* that led here */
    bool hit;      /* anywhere on the way */
} fwi_dodge_node;

/* The leg being searched. */
typedef struct fwi_dodge_leg {
    float frames;
    float margin;  /* passing closer than this costs something */
    fw_rect reach; /* holds every place that the ship can be in by its end */
} fwi_dodge_leg;

/* What each option of one leg would meet. */
typedef struct fwi_move_risks {
    float closeness[FW_SHIP_MOVE_COUNT]; /* up to 1 for each bullet that is grazed */
    float hits[FW_SHIP_MOVE_COUNT];
} fwi_move_risks;

struct fw_dodger {
    fw_dodger_desc desc;
    fwi_threat_block *threats;
    int32_t threat_count;
    fwi_strokes strokes;
    uint8_t *marks;
    int32_t *marked;
    fwi_dodge_node *nodes;
    int32_t node_count;       /* the last is the end of the chosen route */
    fwi_dodge_node *arrivals; /* of one leg, before they are thinned */
    int32_t *cell_holders;
    fwi_survey *survey;
    fw_course course; /* a copy of the last one, for drawing */
};

/* Where the course wants the ship, `frames` after the end of its delay. */
fw_vec2 fwi_course_at(const fw_course *course, int32_t frames);

/* Leaves the routes that it tried in `nodes`. */
void fwi_dodger_search(fw_dodger *dodger, const fw_dodge_query *query, int32_t horizon,
                       int32_t budget);

/* Begins the forecasts, and carries them through the ship's delay. */
void fwi_dodger_observe(fw_dodger *dodger, const fw_dodge_query *query);

/* Carries the forecasts through a leg, and gathers its strokes. */
void fwi_dodger_foresee(fw_dodger *dodger, const fwi_dodge_leg *leg);

/* `ends` has where each of nine options takes the ship, the first being where it starts. */
void fwi_dodger_weigh(fw_dodger *dodger, const fwi_dodge_leg *leg, float stride,
                      const fw_vec2 *ends, fwi_move_risks *risks);

#endif
