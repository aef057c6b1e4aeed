/* Who stands where, kept as maps that range queries read directly. */
#include "tactics/battle.h"

static void board_spread_zone(fw_battle *battle, const fw_unit *unit, int32_t change) {
    uint8_t *marks = battle->marks[1 - unit->team];
    fw_cell neighbors[8];
    for (int32_t i = fw_grid_neighbors(battle->grid, unit->cell, neighbors) - 1; i >= 0; i--) {
        uint8_t *mark = &marks[fwi_battle_index(battle, neighbors[i])];
        *mark = (uint8_t)(*mark + change * FWI_MARK_ZONE);
    }
}

/* `change` is 1 as the unit arrives and -1 as it leaves. */
static void board_mark(fw_battle *battle, int32_t index, int32_t change) {
    const fw_unit *unit = &battle->units[index];
    if (unit->hp == 0) {
        return;
    }
    int32_t at = fwi_battle_index(battle, unit->cell);
    uint64_t print = (uint64_t)(at + 1) * 0x9e3779b97f4a7c15u;
    battle->occupants[at] = (int16_t)(change > 0 ? index + 1 : 0);
    battle->marks[unit->team][at] ^= FWI_MARK_ALLY;
    battle->marks[1 - unit->team][at] ^= FWI_MARK_FOE;
    battle->held[unit->team][(uint32_t)at / 64] ^= (uint64_t)1 << (uint32_t)at % 64;
    battle->living[unit->team] += change;
    battle->footprints[unit->team] ^= (print ^ print >> 29) * 0xbf58476d1ce4e5b9u;
    if (battle->rules.zones_of_control) {
        board_spread_zone(battle, unit, change);
    }
}

void fwi_battle_lift(fw_battle *battle, int32_t unit) {
    board_mark(battle, unit, -1);
}

void fwi_battle_put(fw_battle *battle, int32_t unit) {
    board_mark(battle, unit, 1);
}

/* Adds those of a team on the cells from `first` to `last`, keeping the list in order. False when
 * they do not fit. */
static bool board_gather(const fw_battle *battle, int32_t team, uint32_t first, uint32_t last,
                         fwi_roster *list) {
    for (uint32_t at = first; at <= last; at = (at | 63) + 1) {
        uint64_t bits = battle->held[team][at / 64] >> at % 64;
        bits &= last - at < 63 ? ((uint64_t)2 << (last - at)) - 1 : UINT64_MAX;
        for (; bits; bits &= bits - 1) {
            if (list->count == FWI_NEARBY_ROOM) {
                return false;
            }
            int32_t unit = battle->occupants[at + (uint32_t)fwi_lowest_bit(bits)] - 1;
            int32_t slot = list->count++;
            for (; slot > 0 && list->units[slot - 1] > unit; slot--) {
                list->units[slot] = list->units[slot - 1];
            }
            list->units[slot] = unit;
        }
    }
    return true;
}

fwi_roster fwi_battle_nearby(const fw_battle *battle, const fw_unit *unit, int32_t range,
                             int32_t team, int32_t room[FWI_NEARBY_ROOM]) {
    const fw_grid *grid = battle->grid;
    int32_t reach = unit->move + range;
    if (battle->teams[team].count <= 4 * reach || grid->portal_count > 0) {
        return battle->teams[team]; /* quicker to go through than the rows, or any may be near */
    }
    fwi_roster list = {room};
    int32_t left = fwi_max(unit->cell.x - reach, 0);
    int32_t right = fwi_min(unit->cell.x + reach, grid->width - 1);
    int32_t bottom = fwi_min(unit->cell.y + reach, grid->height - 1);
    for (int32_t y = fwi_max(unit->cell.y - reach, 0); y <= bottom; y++) {
        if (!board_gather(battle, team, (uint32_t)(y * grid->width + left),
                          (uint32_t)(y * grid->width + right), &list)) {
            return battle->teams[team];
        }
    }
    return list;
}

void fwi_battle_replace_units(fw_battle *battle, const void *units) {
    for (int32_t i = 0; i < battle->unit_count; i++) {
        fwi_battle_lift(battle, i);
    }
    memcpy(battle->units, units, (size_t)battle->unit_count * sizeof(fw_unit));
    for (int32_t i = 0; i < battle->unit_count; i++) {
        fwi_battle_put(battle, i);
    }
}

const fw_turn *fw_battle_turn(const fw_battle *battle) {
    return battle ? &battle->state.turn : NULL;
}

const fw_unit *fw_battle_units(const fw_battle *battle, int32_t *count) {
    if (count) {
        *count = battle ? battle->unit_count : 0;
    }
    return battle ? battle->units : NULL;
}

int32_t fw_battle_unit_at(const fw_battle *battle, fw_cell cell) {
    return battle && fwi_grid_contains(battle->grid, cell)
               ? battle->occupants[fwi_battle_index(battle, cell)] - 1
               : FW_NOBODY;
}

bool fw_battle_is_ready(const fw_battle *battle, int32_t unit) {
    if (!fwi_battle_is_alive(battle, unit)) {
        return false;
    }
    const fw_turn *turn = &battle->state.turn;
    return turn->ending == FW_ENDING_NONE && battle->units[unit].team == turn->team &&
           !battle->units[unit].acted && (turn->unit == FW_NOBODY || turn->unit == unit);
}
