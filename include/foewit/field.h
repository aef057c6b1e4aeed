/* Distance and flow fields: the cheapest way from every cell to the nearest of many sources, so
 * that any number of agents share one search. They obey all that a grid can hold.
 *
 * A field does not follow edits by itself: fw_field_is_stale says when to build it again. Until
 * then its distances are old, but its flow never takes a step that the grid now forbids. */
#ifndef FOEWIT_FIELD_H
#define FOEWIT_FIELD_H

#include "foewit/path.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Distances up to 300,000 are as exact as a path's cost. A field with longer ones prices diagonals
 * to within two parts in a million, and one that passes this limit is FW_OVER_LIMIT. */
#define FW_FIELD_MAX_DISTANCE 10000000

typedef struct fw_field fw_field;

typedef struct fw_field_desc {
    const fw_grid *grid; /* must outlive the field */
    fw_allocator allocator;
} fw_field_desc;

FW_API fw_status fw_field_create(const fw_field_desc *desc, fw_field **field);
FW_API void fw_field_destroy(fw_field *field);

typedef struct fw_field_query {
    const fw_cell *sources; /* those where the unit cannot stand are passed over */
    int32_t source_count;
    const float *source_costs; /* by source: a handicap of 0 or more; NULL for none */
    int32_t movement;          /* the unit's class in the grid, which also gives its size */
    float limit;               /* cells farther than this are left out; 0 for the whole map */

    /* By position, row after row: added to the cost of entering it, as a whole number from 0 to
     * FW_MAX_COST (others are rounded and clamped). With sources that attract and an influence map
     * here that repels, this is a potential field whose only hollows are its sources. */
    const float *repulsion;

    /* Cells that can reach no source flow to the cell of their own region that is nearest to the
     * first source in a straight line (by column and row, and not across a wrapped edge). With a
     * limit this is FW_UNSUPPORTED. */
    bool partial;

    /* A flee field, in place of sources: it leads away from the sources of this other, finished
     * field, and past them if a far better refuge lies that way. Its distances rank cells from 0
     * at the safest, and cells beyond the other field's limit are all 0. */
    const fw_field *flee;
    float daring; /* from 1 (cowers in any corner) to 100 (runs for the best refuge); 0 means 1.2 */
} fw_field_query;

/* Builds the whole field. After a bad query the field is as it was, and after any other failure it
 * is empty. Memory grows to fit the widest wavefront so far. */
FW_API fw_status fw_field_build(fw_field *field, const fw_field_query *query);

/* The same in slices. The query and its arrays are copied. A step expands at most `budget` cells,
 * and returns FW_PENDING until the field is whole. Cells that it has reached can be used at once.
 * Outside the budget, the beginning reads the repulsion within the limit, and for a flee field the
 * whole of the other field. A step with no field begun is FW_STALE. */
FW_API fw_status fw_field_begin(fw_field *field, const fw_field_query *query);
FW_API fw_status fw_field_step(fw_field *field, int32_t budget);

/* True unless the field was begun, and built so far, on the grid as it is now. */
FW_API bool fw_field_is_stale(const fw_field *field);

/* The cost from `cell` to a source, or infinity. */
FW_API double fw_field_distance(const fw_field *field, fw_cell cell);

/* Writes the distance of every cell of the map, row after row. */
FW_API fw_status fw_field_distances(const fw_field *field, float *distances);

/* The flow: the cell to step to, which is `from` itself at the end of the way. FW_PARTIAL says that
 * the way ends short of a source. A stale field says so at any end whose distance is above 0, since
 * an edit may have cut the way there. With FW_UNREACHABLE, `next` is `from`. */
FW_API fw_status fw_field_next(const fw_field *field, fw_cell from, fw_cell *next);

/* Sets next[i] for each from[i]. Returns FW_OK unless an argument is bad. */
FW_API fw_status fw_field_next_many(const fw_field *field, const fw_cell *from, int32_t count,
                                    fw_cell *next);

/* The whole way from `from`, filled in as fw_search_find would. */
FW_API fw_status fw_field_route(const fw_field *field, fw_cell from, fw_path *path);

/* A passing danger, such as the lane of a shot. */
typedef struct fw_hazard {
    fw_cell low, high; /* the corners of a box of cells, both included */
    float strength;    /* the detour, in cost, that is worth making to stay out of the box */
    float radius;      /* how many cells beyond the box it takes to fade to nothing */
} fw_hazard;

/* As fw_field_next, but weighs each step, and standing still, against hazards that push on the
 * unit's whole body. It looks one step ahead and rebuilds nothing. A unit may wait for a hazard to
 * pass, so give lasting ones to the query as `repulsion`. */
FW_API fw_status fw_field_dodge(const fw_field *field, fw_cell from, const fw_hazard *hazards,
                                int32_t count, fw_cell *next);

/* Restore into a field on a grid of the same shape. After a failure the field is empty. */
FW_API fw_status fw_field_snapshot(const fw_field *field, fw_stream *stream);
FW_API fw_status fw_field_restore(fw_field *field, fw_stream *stream);

/* Shades cells more strongly the nearer they are to a source, with an arrow for the flow. */
FW_API void fw_field_draw(const fw_field *field, fw_color color, fw_draw_list *list);

#ifdef __cplusplus
}
#endif

#endif
