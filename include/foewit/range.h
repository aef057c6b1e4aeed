/* Movement range: every cell that a unit can reach within an allowance, and the route to each.
 *
 * The time taken depends on the cells reached, and not on the size of the map. The object is
 * scratch memory for one thread, and holds its latest answer until the next. */
#ifndef FOEWIT_RANGE_H
#define FOEWIT_RANGE_H

#include "foewit/path.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FW_MAX_ALLOWANCE 100000

typedef struct fw_range_query {
    fw_cell start;
    int32_t movement; /* the unit's class in the grid */
    float allowance;  /* the most that it may spend, from 0 to FW_MAX_ALLOWANCE */

    /* Your own bits for each cell, row after row, or NULL. The masks say what they mean to this
     * unit, so one array serves every side. Marks never hold a unit at its start. A large unit
     * meets the marks of every cell under it, apart from those that it starts on. */
    const uint8_t *marks;
    uint8_t block_mask;   /* cannot be entered: an enemy */
    uint8_t no_stop_mask; /* can be crossed but not stopped on: an ally */
    uint8_t halt_mask;    /* entering it ends the move: a zone of control */
} fw_range_query;

typedef struct fw_range fw_range;

typedef struct fw_range_desc {
    const fw_grid *grid; /* must outlive the range */
    fw_allocator allocator;
} fw_range_desc;

FW_API fw_status fw_range_create(const fw_range_desc *desc, fw_range **range);
FW_API void fw_range_destroy(fw_range *range);

/* A start where the unit cannot stand is FW_UNREACHABLE. Anything but FW_OK leaves the range empty.
 * Memory starts with room for 32 steps, and grows to fit the largest range so far. */
FW_API fw_status fw_range_find(fw_range *range, const fw_range_query *query);

/* The cells where the unit may stop, with the start first, and what each costs. */
FW_API const fw_cell *fw_range_cells(const fw_range *range, int32_t *count);
FW_API const float *fw_range_costs(const fw_range *range, int32_t *count);

/* Whether the unit may stop on `cell`. */
FW_API bool fw_range_contains(const fw_range *range, fw_cell cell);

/* The cost of reaching `cell`, if only to cross it, or infinity. */
FW_API float fw_range_cost(const fw_range *range, fw_cell cell);

/* The cheapest route from the start to `cell`, filled in as fw_search_find would. A cell that was
 * not reached is FW_UNREACHABLE. */
FW_API fw_status fw_range_route(const fw_range *range, fw_cell cell, fw_path *path);

/* Shades the cells, fainter where the unit may only pass. */
FW_API void fw_range_draw(const fw_range *range, fw_color color, fw_draw_list *list);

#ifdef __cplusplus
}
#endif

#endif
