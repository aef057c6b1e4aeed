/* Field of view. It is symmetric among clear cells, and agrees there with fw_grid_sees. Only
 * opaque terrain blocks it, so a river can stop feet and not eyes, and tall grass the reverse. */
#ifndef FOEWIT_SIGHT_H
#define FOEWIT_SIGHT_H

#include "foewit/grid.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct fw_sight {
    fw_cell origin;
    float radius;  /* in a straight line between centres, or in steps on hexagons; 0 for no limit */
    float heading; /* the middle of a cone of vision */
    float spread;  /* the whole angle of that cone; 0 looks all round */
} fw_sight;

/* Sets to 1 the byte of each cell that any of `count` watchers sees, the opaque cells at the edge
 * of the view included. `seen` has a byte for every cell, row after row, and the others are left as
 * they were. Nothing is allocated. */
FW_API fw_status fw_sight_cast(const fw_grid *grid, const fw_sight *watchers, int32_t count,
                               uint8_t *seen);

/* Shades the cells whose byte is not 0. */
FW_API void fw_sight_draw(const fw_grid *grid, const uint8_t *seen, fw_color color,
                          fw_draw_list *list);

#ifdef __cplusplus
}
#endif

#endif
