/* The AIs that play a battle of tactics.h, one action at a time, for whichever team is to move.
 *
 * A commander never reads the dice: the planner thinks on a copy of the position that has none. Its
 * choices depend on its desc and on the actions played, never on how it was sliced. */
#ifndef FOEWIT_COMMANDER_H
#define FOEWIT_COMMANDER_H

#include "foewit/fuzzy.h"
#include "foewit/tactics.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum fw_commander_kind {
    FW_COMMANDER_PLANNER, /* searches the side's whole turn, with the reply, for the objective */
    FW_COMMANDER_GREEDY,  /* each unit in turn makes its best attack, or else advances */
    FW_COMMANDER_FUZZY,   /* greedy, but now and then takes a runner-up */
    FW_COMMANDER_RANDOM,  /* moves anywhere, and attacks if it then can */
} fw_commander_kind;

/* The planner's default budget. A node is one unit's action in an imagined turn. */
#define FW_PLANNER_BUDGET 1600

/* What a unit is worth to its team with `hp` hit points, which is 0 when dead. An action scores the
 * expected change in worth. The default is hp, plus 6 for being alive; the planner prizes a
 * leader far above that. */
typedef float (*fw_worth_fn)(void *user, const fw_unit *unit, int32_t hp);

/* What it is worth, on the same scale, for the unit to end its turn on `cell`. */
typedef float (*fw_place_fn)(void *user, const fw_unit *unit, fw_cell cell);

typedef struct fw_commander fw_commander;

typedef struct fw_commander_desc {
    const fw_battle *battle; /* must outlive the commander */
    fw_commander_kind kind;
    int32_t budget;     /* the planner's nodes in a round for each unit; 0 means the default */
    fw_chooser chooser; /* for the fuzzy kind; a chance of 0 means 0.15 */
    uint64_t seed;
    fw_worth_fn worth; /* these may be NULL, and must depend on their arguments alone */
    fw_place_fn place;
    void *user;
    fw_allocator allocator;
} fw_commander_desc;

FW_API fw_status fw_commander_create(const fw_commander_desc *desc, fw_commander **commander);
FW_API void fw_commander_destroy(fw_commander *commander);

/* Chooses the next action, for you to apply. With `slice` above 0 it stops after about that many
 * nodes and returns FW_PENDING. It notices when the battle has changed under it, and is
 * FW_UNREACHABLE once that is over. Does not allocate. */
FW_API fw_status fw_commander_think(fw_commander *commander, int32_t slice, fw_action *action);

#define FW_MAX_CANDIDATES 4

typedef struct fw_candidate {
    fw_action action;
    float score; /* the planner's is that of the best whole turn found with this action in it */
} fw_candidate;

/* The best few options that it weighed for a unit, the best first, and their count. The planner
 * knows of the units in its plan, and the other kinds of the one that they chose for last. */
FW_API int32_t fw_commander_explain(const fw_commander *commander, int32_t unit,
                                    fw_candidate candidates[FW_MAX_CANDIDATES]);

#define FW_MAX_PLAN 12

/* The actions that it means to take, from the one that it chose last, and their count. A larger
 * army is planned one front at a time. */
FW_API int32_t fw_commander_plan(const fw_commander *commander, fw_action actions[FW_MAX_PLAN]);

/* The plan as arrows and the first unit's options as rings with scores, in the grid's units. */
FW_API void fw_commander_draw(const fw_commander *commander, fw_draw_list *list);

/* Restore into a commander made from the same desc. A saved game needs no commander's state: each
 * turn is planned afresh. */
FW_API fw_status fw_commander_snapshot(const fw_commander *commander, fw_stream *stream);
FW_API fw_status fw_commander_restore(fw_commander *commander, fw_stream *stream);

#ifdef __cplusplus
}
#endif

#endif
