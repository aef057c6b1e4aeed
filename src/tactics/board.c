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
