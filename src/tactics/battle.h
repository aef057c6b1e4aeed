/* The inside of a battle, for the files of this module. */
#ifndef FOEWIT_TACTICS_BATTLE_H
#define FOEWIT_TACTICS_BATTLE_H

#include "core/arena.h"
#include "core/numbers.h"
#include "foewit/random.h"
#include "foewit/range.h"
#include "foewit/tactics.h"
#include "grid/grid.h"

/* A cell as one team finds it. The bits from FWI_MARK_ZONE up count the enemies that touch it. */
enum { FWI_MARK_FOE = 1, FWI_MARK_ALLY = 2, FWI_MARK_ZONE = 4, FWI_MARK_ZONES = 0xfc };

/* All that changes, apart from the units. */
typedef struct fwi_battle_state {
    fw_turn turn;
    /* The planner grows impatient from these. Both move on while the armies are far apart. */
    int32_t last_loss_round; /* when a unit last died */
    int32_t last_blow_round; /* when one last attacked, or 0 */
    int32_t passed[2];       /* so many at the head of each queue are dead or have acted */
    uint64_t trail;          /* a hash of the actions so far and their results, but not the dice */
    uint64_t previous_trail;
    fw_random dice;
} fwi_battle_state;

/* The history is a stack of frames, one an action, over a stack of the units that each changed. */
typedef struct fwi_battle_frame {
    fwi_battle_state state;
    size_t first_change;
} fwi_battle_frame;

typedef struct fwi_unit_change {
    int32_t index;
    fw_unit before;
} fwi_unit_change;

typedef struct fwi_roster {
    int32_t *units;
    int32_t count;
} fwi_roster;

struct fw_battle {
    fwi_arena arena;
    fw_battle_desc rules; /* its arrays are the battle's own copies */
    const fw_grid *grid;
    fw_unit *units;
    int32_t unit_count;
    fwi_battle_state state;
    fwi_roster teams[2], heroes[2], by_priority;

    /* These follow from the living units. The maps have an entry a cell, row after row. */
    int16_t *occupants; /* a unit plus one */
    uint8_t *marks[2];  /* as each team's range queries need them */
    uint64_t *held[2];  /* a bit for each cell that a team holds */
    int32_t living[2];
    uint64_t footprints[2]; /* a hash of the cells that each team holds */

    /* Displacements in order of distance: those of distance d start at ring_starts[d]. */
    fw_cell *rings;
    int32_t ring_starts[FW_MAX_RANGE + 2];

    fwi_battle_frame *frames;
    fwi_unit_change *changes;
    size_t frame_count, frame_capacity, change_count, change_capacity;

    fw_range *range;
    float *scratch; /* an entry a cell, all zeros between calls */
};

FWI_INLINE int32_t fwi_battle_index(const fw_battle *battle, fw_cell cell) {
    return cell.y * battle->grid->width + cell.x;
}

FWI_INLINE bool fwi_battle_is_alive(const fw_battle *battle, int32_t unit) {
    return battle && unit >= 0 && unit < battle->unit_count && battle->units[unit].hp > 0;
}

FWI_INLINE int32_t fwi_battle_distance(const fw_battle *battle, fw_cell from, fw_cell to) {
    return fwi_grid_steps(battle->grid, fwi_grid_is_hex(battle->grid)
                                            ? fwi_grid_displacement(battle->grid, from, to)
                                            : (fw_cell){to.x - from.x, to.y - from.y});
}

/* Entry `i` of the rings about `center`, which may be off the board. */
FWI_INLINE fw_cell fwi_battle_ring_cell(const fw_battle *battle, fw_cell center, int32_t i) {
    fw_cell offset = battle->rings[i];
    return fwi_grid_is_hex(battle->grid) ? fwi_grid_displace(battle->grid, center, offset)
                                         : (fw_cell){center.x + offset.x, center.y + offset.y};
}

FWI_INLINE bool fwi_action_targets_unit(const fw_action *action) {
    return action->kind == FW_ACTION_ATTACK || action->kind == FW_ACTION_HEAL;
}

FWI_INLINE bool fwi_unit_reaches(const fw_unit *unit, int32_t distance) {
    return distance >= unit->min_range && distance <= unit->max_range;
}

/* False only when the unit could not possibly move and then be within `range` of the cell. */
FWI_INLINE bool fwi_battle_may_reach(const fw_battle *battle, const fw_unit *unit, fw_cell cell,
                                     int32_t range) {
    return fwi_battle_distance(battle, unit->cell, cell) <= unit->move + range ||
           battle->grid->portal_count > 0;
}

FWI_INLINE int32_t fwi_battle_cover(const fw_battle *battle, const fw_unit *unit, fw_cell cell) {
    int32_t terrain = battle->grid->terrain[fwi_grid_index(battle->grid, cell)];
    return unit->ignores_cover || terrain >= battle->rules.cover_count
               ? 0
               : battle->rules.cover[terrain];
}

FWI_INLINE bool fwi_battle_seizes(const fw_battle *battle, int32_t team, fw_cell cell) {
    const fw_objective *objective = &battle->rules.objectives[team];
    return objective->seize && fwi_same_cell(objective->place, cell);
}

/* battle.c. Makes a battle of these very units, dead ones included, with its turn left unset. */
fw_status fwi_battle_make(const fw_battle_desc *desc, fw_battle **battle, fw_error *error);

/* board.c. A unit comes off the maps before its cell or its life changes, and goes back after. */
void fwi_battle_lift(fw_battle *battle, int32_t unit);
void fwi_battle_put(fw_battle *battle, int32_t unit);

/* Some of a team, in order, among whom are all the living that `unit` might have within `range`
 * after a move. The list may lie in `room`. */
enum { FWI_NEARBY_ROOM = 128 };
fwi_roster fwi_battle_nearby(const fw_battle *battle, const fw_unit *unit, int32_t range,
                             int32_t team, int32_t room[FWI_NEARBY_ROOM]);

/* Replaces every unit. `units` need not be aligned. */
void fwi_battle_replace_units(fw_battle *battle, const void *units);

/* ranges.c */
fw_status fwi_battle_flood(const fw_battle *battle, int32_t unit, fw_range *range);

/* Grows a range to fit any unit's, so that play need not allocate. */
fw_status fwi_battle_fit_range(const fw_battle *battle, fw_range *range);

/* Adds one to each cell that the unit could strike. */
fw_status fwi_battle_add_threat(fw_battle *battle, int32_t unit, uint8_t *counts);

/* combat.c */
fw_strike fwi_battle_strike(const fw_battle *battle, const fw_clash *clash);

/* Sets strikes[0] to the attack and strikes[1] to the counter-attack. */
void fwi_battle_exchange(const fw_battle *battle, const fw_action *attack, fw_strike strikes[2]);
void fwi_exchange_odds(const fw_strike strikes[2], int32_t attacker_hp, int32_t defender_hp,
                       fw_forecast *forecast);

/* actions.c */
bool fwi_battle_allows_deed(const fw_battle *battle, const fw_action *action);

/* history.c. The first makes room to undo any one action, and the second also opens its frame. */
bool fwi_battle_make_room(fw_battle *battle);
bool fwi_battle_begin_action(fw_battle *battle);
/* Notes a unit as it is, and returns it to be changed. */
fw_unit *fwi_battle_edit(fw_battle *battle, int32_t unit);

/* battle_store.c. Tells apart snapshots whose units would not fit this battle. */
uint64_t fwi_battle_shape(const fw_battle *battle);

/* turns.c */
void fwi_battle_wake(fw_battle *battle, int32_t unit);
void fwi_battle_end(fw_battle *battle, fw_ending ending, int32_t winner);

/* Finds who is next to act, in this round or a new one, and wakes those whom that provokes. */
fw_status fwi_battle_pass_turn(fw_battle *battle, bool is_first);

#endif
