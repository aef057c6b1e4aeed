/* Following a path, and noticing when it has gone stale.
 *
 * A follower is plain data, and the path stays in your own buffer: copy both to take a snapshot.
 * While the grid is unchanged a call takes constant time; after an edit it reads the rest of the
 * path once. It does not notice that an edit has opened a shorter way elsewhere. */
#ifndef FOEWIT_FOLLOW_H
#define FOEWIT_FOLLOW_H

#include "foewit/path.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum fw_staleness {
    FW_STALENESS_NONE,
    FW_STALENESS_BLOCKED,    /* the rest of the path can no longer be walked */
    FW_STALENESS_DEARER,     /* edits have raised its cost */
    FW_STALENESS_GOAL_MOVED, /* farther than `goal_slack` */
    FW_STALENESS_STRAYED,    /* the unit has left the path */
    FW_STALENESS_CUT_SHORT,  /* it has walked all the cells that fitted into the path's buffer */
} fw_staleness;

/* Set the first two fields. The library keeps the rest. */
typedef struct fw_follower {
    int32_t movement;   /* the unit's class in the grid */
    int32_t goal_slack; /* how many steps the goal may move before the path is stale */

    int32_t reached; /* the index of the last cell of the path that the unit stood on */
    fw_staleness staleness;
    fw_cell goal;       /* as it was at the beginning */
    uint64_t grid_hash; /* when the path was last checked */
    double cost_left;   /* of the path from `reached` on */
    double leg_cost;    /* the part of that up to its next cell */
} fw_follower;

/* Starts on a path, smoothed or not, that was just found for `goal`. An empty one is FW_STALE. One
 * that came with FW_BUFFER_TOO_SMALL is followed as far as it goes. */
FW_API fw_status fw_follow_begin(fw_follower *follower, const fw_grid *grid, const fw_path *path,
                                 fw_cell goal);

/* Give it where the unit and the goal are now. FW_PENDING: head for `next`. FW_OK: the unit is at
 * the end. FW_STALE: find another path, for the reason in `staleness`. With anything but
 * FW_PENDING, `next` is `at`. */
FW_API fw_status fw_follow_next(fw_follower *follower, const fw_grid *grid, const fw_path *path,
                                fw_cell at, fw_cell goal, fw_cell *next);

/* The same for `count` units, with an item for each in every array. Returns FW_OK unless an
 * argument is bad. */
FW_API fw_status fw_follow_next_many(fw_follower *followers, const fw_grid *grid,
                                     const fw_path *paths, const fw_cell *at, const fw_cell *goals,
                                     int32_t count, fw_cell *next, fw_status *statuses);

/* What is left of the path, faint if it is stale. */
FW_API void fw_follow_draw(const fw_follower *follower, const fw_grid *grid, const fw_path *path,
                           fw_color color, fw_draw_list *list);

#ifdef __cplusplus
}
#endif

#endif
