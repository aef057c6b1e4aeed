/* The inside of a field. field.c sets one up, field_flood.c fills it and field_flow.c reads it. */
#ifndef FOEWIT_PATH_FIELD_H
#define FOEWIT_PATH_FIELD_H

#include "foewit/field.h"

#include "grid/grid.h"
#include "path/wave.h"

#define FWI_UNREACHED UINT32_MAX

/* No value above this is expanded, which leaves room for one more step in 32 bits. */
#define FWI_FIELD_CEILING 4200000000u

/* All of a field that is plain numbers. It has no padding, so it can be written as it is. */
typedef struct fwi_field_state {
    uint64_t grid_hash;
    int32_t status; /* FW_STALE when empty, then FW_PENDING, then FW_OK */
    int32_t movement;
    uint32_t straight, diagonal; /* the cost scale */
    float limit;
    uint32_t reach;      /* the highest value that counts */
    uint32_t cut_off;    /* values from here up belong to regions that reach no source */
    int32_t low, high;   /* every reached cell lies between these indices */
    int32_t aim;         /* the cell that cut-off regions flow toward, or 0 for none */
    int32_t repelled;    /* whether `repulsion` is in use */
    int32_t overflowed;  /* whether a value did not fit the scale */
    uint32_t level_step; /* the cost of a step while rays do the work, and 0 while the wave does */
    uint32_t level_end;  /* the least value that belongs to the rays' next level */
} fwi_field_state;

/* Room for a wavefront of this many nodes for each row and column, so that few floods allocate. */
enum { FWI_FIELD_NODES_PER_LINE = 8 };

/* How many cells are expanded at a time. */
enum { FWI_FIELD_BATCH = 64 };

/* A ray offers a value to a cell: it is a pair of that value and index * FWI_RAY_WAYS + way in. */
enum { FWI_RAY_WAYS = 16 };

/* See field_rays.c. The tables are by a cell's exits and the way into it. */
typedef struct fwi_rays {
    fwi_pairs levels[3];
    uint8_t onward[256][FWI_RAY_WAYS];
    uint8_t fates[256][FWI_RAY_WAYS];
} fwi_rays;

struct fw_field {
    const fw_grid *grid;
    fwi_field_state state;
    uint32_t *values;   /* by cell */
    uint8_t *repulsion; /* by cell; NULL until it is first used */
    fwi_wave wave;
    fwi_pairs sources;  /* the bits of each source's cost as a float, and its cell */
    fwi_pairs havens;   /* runs of cells that start at 0 and spread nothing: a length and a cell */
    fwi_pairs late;     /* a heap of values too far ahead for the wave, and their cells */
    fwi_pairs scouts;   /* a heap of cells that may be cut off, by distance from the aim */
    fwi_pairs arrivals; /* each portal's far end and near end, in order */
    fwi_rays rays;
    fw_allocator allocator;
};

FWI_INLINE const fwi_layer *fwi_field_layer(const fw_field *field) {
    return &field->grid->layers[field->state.movement];
}

/* What it costs to enter a cell, repulsion included. */
FWI_INLINE uint32_t fwi_field_toll(const fw_field *field, int32_t index) {
    uint32_t extra = field->state.repelled ? field->repulsion[index] : 0;
    return fwi_field_layer(field)->costs[index] + extra;
}

FWI_INLINE uint32_t fwi_field_step_cost(const fw_field *field, int direction) {
    bool straight = field->grid->step_costs[direction] == FWI_STRAIGHT;
    return straight ? field->state.straight : field->state.diagonal;
}

FWI_INLINE uint64_t fwi_field_portal_cost(const fw_field *field, const fwi_portal *portal) {
    uint32_t extra = field->state.repelled ? field->repulsion[portal->to] : 0;
    return ((uint64_t)portal->cost + extra) * field->state.straight;
}

/* FWI_UNREACHED beyond the limit. */
FWI_INLINE uint32_t fwi_field_value(const fw_field *field, int32_t index) {
    return field->values[index] <= field->state.reach ? field->values[index] : FWI_UNREACHED;
}

bool fwi_rays_create(fwi_rays *rays, const fw_grid *grid, const fw_allocator *allocator);
void fwi_rays_release(fwi_rays *rays, const fw_allocator *allocator);

/* Hands a field that has just been started to the rays, if they apply. Both of these give false
 * when out of memory. */
bool fwi_rays_begin(fw_field *field);
bool fwi_rays_advance(fw_field *field, int64_t *budget);

/* The wave, in field_wave.c. Each gives false when out of memory. An offer is queued if it lowers
 * the cell's value, and an advance does some of the work that lies before the bucket `end`. */
bool fwi_field_enqueue(fw_field *field, int32_t index, uint32_t value);
bool fwi_field_offer(fw_field *field, int32_t index, uint64_t value);
bool fwi_field_advance(fw_field *field, uint32_t end, int64_t *budget);

/* These list sources before a flood starts, and give false when out of memory. */
bool fwi_field_add_source(fw_field *field, int32_t index, float cost);
bool fwi_field_add_refuges(fw_field *field, const fw_field *threat, float daring);

/* As fw_field_begin, with cells that cost more than `dearest` repelling as much as any can. */
fw_status fwi_field_begin(fw_field *field, const fw_field_query *query, int32_t dearest);

/* Forgets every value. */
void fwi_field_empty(fw_field *field);

/* Floods afresh from `sources`, on the fine scale or the coarse one. */
fw_status fwi_field_start(fw_field *field, bool coarse);

/* As fw_field_step, taking the cells that it expands off `budget`. */
fw_status fwi_field_flood(fw_field *field, int64_t *budget);

/* A step, and the value of the whole way on through it. */
typedef struct fwi_field_move {
    int32_t to;
    uint64_t total;
} fwi_field_move;

/* Writes the steps from a cell to reached cells, and returns their count. Of the cell's portals
 * only the best that leads downhill is among them. */
enum { FWI_FIELD_MOVES = FWI_DIRECTIONS + 1 };
int32_t fwi_field_moves(const fw_field *field, int32_t index, fwi_field_move *moves);

#endif
