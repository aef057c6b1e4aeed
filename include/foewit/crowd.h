/* A crowd: many agents of mixed sizes that walk a grid together, cell by cell.
 *
 * Agents never overlap, and never pass through each other. They queue, go round each other, and
 * make way in doorways and corridors. Each belongs to a group, and a group has one goal. For a goal
 * of its own, give an agent a group of its own.
 *
 * Time is counted in calls of fw_crowd_step, called ticks. The grid may be edited between them. */
#ifndef FOEWIT_CROWD_H
#define FOEWIT_CROWD_H

#include "foewit/grid.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FW_CROWD_MAX_AGENTS (1 << 22)
#define FW_CROWD_MAX_GROUPS (1 << 16)
#define FW_CROWD_MAX_RANGE 16

typedef struct fw_crowd fw_crowd;

/* Never 0. Once its agent is removed, calls that are given it return FW_STALE. */
typedef uint64_t fw_crowd_id;

typedef struct fw_crowd_desc {
    const fw_grid *grid; /* must outlive the crowd */
    int32_t capacity;    /* the most agents at one time */
    int32_t group_count; /* groups are numbered from 0; 0 means 1 */

    /* The crowd keeps a field for each movement class in each group, and rebuilds it in slices when
     * the goal or the grid changes. This is how many cells a tick may spend on them all. With 0 it
     * is enough to rebuild them all in 16 ticks, or in (width + height) / 64 if that is more. */
    int32_t field_budget;
    uint64_t seed; /* chooses among equally good ways to step aside, and breaks stand-offs */
    fw_allocator allocator;
} fw_crowd_desc;

FW_API fw_status fw_crowd_create(const fw_crowd_desc *desc, fw_crowd **crowd);
FW_API void fw_crowd_destroy(fw_crowd *crowd);

/* ---- Goals ---- */

/* An agent has arrived when a cell of its body is within `range` of `cell`, by fw_grid_distance.
 * Where it cannot get there, as when the goal is a wall or sealed in, it goes as near as it can. */
typedef struct fw_crowd_goal {
    fw_cell cell;
    int32_t range; /* up to FW_CROWD_MAX_RANGE */
} fw_crowd_goal;

/* Cheap enough to call every tick for a moving target. With NULL, which is how a group starts, its
 * agents stand still except to make way. */
FW_API fw_status fw_crowd_set_goal(fw_crowd *crowd, int32_t group, const fw_crowd_goal *goal);

/* ---- Agents ---- */

typedef struct fw_crowd_agent {
    fw_cell cell;     /* the top left cell of its body */
    int32_t movement; /* its class in the grid, which also gives its size */
    int32_t group;

    /* The cost that it covers in a tick, from 0.001 to 1000; 0 means 1. At 0.25, a straight step
     * onto ground of cost 3 lasts 12 ticks. No agent takes more than one step in a tick. */
    float speed;

    /* Neither walks nor makes way: a player, say, whom you move with fw_crowd_set. Others go round
     * it if a few steps will do, and otherwise stop at it. */
    bool fixed;
} fw_crowd_agent;

/* FW_UNREACHABLE if a wall or another agent is in the way, and FW_OVER_LIMIT if the crowd is full.
 * The first agent of a class in a group allocates a field. `id` may be NULL. */
FW_API fw_status fw_crowd_add(fw_crowd *crowd, const fw_crowd_agent *agent, fw_crowd_id *id);

/* Changes anything about an agent, its place included. It fails as fw_crowd_add
 * does, and then changes nothing. */
FW_API fw_status fw_crowd_set(fw_crowd *crowd, fw_crowd_id id, const fw_crowd_agent *agent);
FW_API fw_status fw_crowd_remove(fw_crowd *crowd, fw_crowd_id id);
FW_API int32_t fw_crowd_count(const fw_crowd *crowd);

/* The agent whose body covers a cell, or 0. */
FW_API fw_crowd_id fw_crowd_at(const fw_crowd *crowd, fw_cell cell);

typedef enum fw_crowd_activity {
    FW_CROWD_MOVING,
    FW_CROWD_WAITING, /* for others to pass or make way, or for its field */
    FW_CROWD_ARRIVED,
    FW_CROWD_STOPPED, /* as near as walls and its fellows let it get, or has no goal, or is fixed */
    FW_CROWD_BURIED,  /* a wall has appeared on it, and it has found no way out yet */
} fw_crowd_activity;

typedef struct fw_crowd_state {
    fw_crowd_agent agent; /* it holds its new cell from the moment that a step begins */
    fw_vec2 center;       /* where to draw it: glides over the step, in fw_grid_center's units */
    fw_crowd_activity activity;
} fw_crowd_state;

/* Sets states[i] for each ids[i]. A stale id gives zeros there, and FW_STALE. */
FW_API fw_status fw_crowd_get(const fw_crowd *crowd, const fw_crowd_id *ids, int32_t count,
                              fw_crowd_state *states);

/* Plays one tick. If a field fails, with FW_OUT_OF_MEMORY or FW_OVER_LIMIT, the agents still move
 * by the old one, and it is tried again. */
FW_API fw_status fw_crowd_step(fw_crowd *crowd);

/* ---- Rollback ---- */

/* Snapshot and restore the grid along with the crowd, which must come from the same desc. Ids stay
 * good. After a failure the crowd has no agents and no goals. */
FW_API fw_status fw_crowd_snapshot(const fw_crowd *crowd, fw_stream *stream);
FW_API fw_status fw_crowd_restore(fw_crowd *crowd, fw_stream *stream);
FW_API uint64_t fw_crowd_hash(const fw_crowd *crowd);

/* Bodies in their groups' colours, paler at rest, with an arrow for the next step. A line joins one
 * that is making way to the agent that it yields to, and a ring marks each goal. */
FW_API void fw_crowd_draw(const fw_crowd *crowd, fw_draw_list *list);

#ifdef __cplusplus
}
#endif

#endif
