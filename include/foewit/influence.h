/* Influence maps: a number for each cell, such as threat or control, that spreads from charges
 * along the ground and so does not pass through walls.
 *
 * Give fw_influence_values to a field as its `repulsion` to get a potential field. */
#ifndef FOEWIT_INFLUENCE_H
#define FOEWIT_INFLUENCE_H

#include "foewit/grid.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FW_MAX_STRENGTH 1e9f

typedef struct fw_charge {
    fw_cell cell;     /* where the class cannot stand, the charge does nothing */
    float strength;   /* at the cell, of either sign, and within FW_MAX_STRENGTH */
    float radius;     /* it fades evenly to 0 at this cost of walking, up to 100,000 */
    int32_t movement; /* the class that it spreads as */
} fw_charge;

typedef struct fw_influence fw_influence;

typedef struct fw_influence_desc {
    const fw_grid *grid; /* must outlive the map */
    fw_allocator allocator;
} fw_influence_desc;

/* The map starts at zero everywhere. */
FW_API fw_status fw_influence_create(const fw_influence_desc *desc, fw_influence **influence);
FW_API void fw_influence_destroy(fw_influence *influence);

/* Takes time for the cells that the charges reach. If one of them is bad, none is added. */
FW_API fw_status fw_influence_add(fw_influence *influence, const fw_charge *charges, int32_t count);

/* Multiplies every value by `keep`, from 0 (which clears the map) to 1. */
FW_API fw_status fw_influence_fade(fw_influence *influence, float keep);

/* 0 outside the map. */
FW_API float fw_influence_at(const fw_influence *influence, fw_cell cell);

/* Every value, row after row. The pointer is good for the life of the map. */
FW_API const float *fw_influence_values(const fw_influence *influence);

/* The first of `cells` with the lowest value, and the first with the highest: give it a movement
 * range to find the safest place in reach. Either output may be NULL. */
FW_API fw_status fw_influence_extremes(const fw_influence *influence, const fw_cell *cells,
                                       int32_t count, fw_cell *lowest, fw_cell *highest);

FW_API fw_status fw_influence_snapshot(const fw_influence *influence, fw_stream *stream);
FW_API fw_status fw_influence_restore(fw_influence *influence, fw_stream *stream);

/* Shades each cell by its share of the strongest value in view. */
FW_API void fw_influence_draw(const fw_influence *influence, fw_color positive, fw_color negative,
                              fw_draw_list *list);

#ifdef __cplusplus
}
#endif

#endif
