/* The planner's long view. Dodging only what is near, a ship backs away from a slow crowd of
 * bullets until it meets a wall. So every few frames the field is solved for several seconds ahead,
 * which gives a course for the near search to follow. */
#ifndef FOEWIT_BULLETS_SURVEY_H
#define FOEWIT_BULLETS_SURVEY_H

#include "bullets/danger.h"

enum {
    FWI_SURVEY_SPAN = 168,   /* the most lattice points a side */
    FWI_SURVEY_STAMP = 8,    /* points a side of the patch that one bullet marks */
    FWI_SURVEY_OFFSETS = 4,  /* patches for each axis, by where between two points the bullet is */
    FWI_SURVEY_EIGHTHS = 8,  /* patches for each step of radius */
    FWI_SURVEY_SIZES = 28,   /* a larger bullet is painted row by row */
    FWI_SURVEY_LANES = 32,   /* rows are solved in whole runs of this many points */
    FWI_SURVEY_STRIDE = 224, /* the span, with room for a patch on either side and for a run */
    FWI_SURVEY_POINTS = FWI_SURVEY_STRIDE * (FWI_SURVEY_SPAN + 2 * FWI_SURVEY_STAMP),
    FWI_SURVEY_ORIGIN = FWI_SURVEY_STAMP * FWI_SURVEY_STRIDE + FWI_SURVEY_STAMP,
    FWI_SURVEY_CHUNK = 256,
};

typedef struct fwi_survey_box {
    int32_t left, top, right, bottom; /* all included */
} fwi_survey_box;

/* Straight tracks, in lattice steps and slices. */
typedef struct fwi_survey_tracks {
    float x[FWI_SURVEY_CHUNK], y[FWI_SURVEY_CHUNK];
    float vx[FWI_SURVEY_CHUNK], vy[FWI_SURVEY_CHUNK];
    float radius[FWI_SURVEY_CHUNK];  /* the ship's included */
    uint32_t size[FWI_SURVEY_CHUNK]; /* of its stamp, or FWI_SURVEY_SIZES when none is enough */
} fwi_survey_tracks;

/* A lattice of points through the ship, and time cut into slices. In each slice the ship stays or
 * takes one step along a row or a column, so it can fly any path that is found exactly. */
typedef struct fwi_survey {
    /* By size, and then by offset down and across. */
    uint64_t stamps[FWI_SURVEY_SIZES * FWI_SURVEY_OFFSETS * FWI_SURVEY_OFFSETS][FWI_SURVEY_STAMP];
    uint8_t comfort[FWI_SURVEY_POINTS];   /* the cost of a slice at each point, bullets aside */
    uint8_t peril[FWI_SURVEY_POINTS];     /* from the bullets of one slice */
    int16_t values[2][FWI_SURVEY_POINTS]; /* the least cost onward, in two slices by turns */
    /* The values around the ship in the first slices, from which the course is read. */
    int16_t kept[FW_COURSE_POINTS][2 * FW_COURSE_POINTS][2 * FW_COURSE_POINTS];
    fw_vec2 origin; /* where the first point lies in the field */
    float step;
    int32_t slice_frames, safe_slices;
    fw_cell ship, last; /* points */
    int32_t track_count;
    fwi_survey_tracks tracks[];
} fwi_survey;

/* One block, for fwi_release. NULL when out of memory. */
fwi_survey *fwi_survey_create(const fw_allocator *allocator, int32_t capacity);

/* Renews the query's course, which starts at the end of the ship's delay. */
void fwi_survey_plot(fwi_survey *survey, const fw_dodge_query *query, int32_t frames);

/* Adds the peril of one bullet of any size, within `box`. */
void fwi_survey_paint(fwi_survey *survey, fw_vec2 center, float radius, fwi_survey_box box);

/* Fills in `kept`, looking at least `slices` ahead. */
void fwi_survey_solve(fwi_survey *survey, int32_t slices);

static inline int16_t *fwi_survey_kept(fwi_survey *survey, int32_t slice, fw_cell point) {
    return &survey->kept[slice][point.y - survey->ship.y + FW_COURSE_POINTS]
                        [point.x - survey->ship.x + FW_COURSE_POINTS];
}

#endif
