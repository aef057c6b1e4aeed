#include "golden.h"

#include "foewit/commander.h"
#include "foewit/hash.h"

enum { SIDE = 12, UNITS = 10 };

static uint64_t play_battle(const fw_battle_desc *desc, fw_commander_kind rival, uint64_t hash) {
    fw_battle *battle;
    fw_commander *commanders[2];
    fw_battle_create(desc, &battle, NULL);
    fw_commander_create(&(fw_commander_desc){battle, FW_COMMANDER_PLANNER, 200}, &commanders[0]);
    fw_commander_create(&(fw_commander_desc){battle, rival}, &commanders[1]);
    fw_action action;
    while (fw_commander_think(commanders[fw_battle_turn(battle)->team], 0, &action) == FW_OK) {
        fw_candidate options[FW_MAX_CANDIDATES];
        if (fw_commander_explain(commanders[0], action.unit, options) > 0) {
            hash = fw_hash_float(hash, options[0].score);
        }
        fw_battle_apply(battle, &action, NULL);
        hash = fw_hash_u64(hash, fw_battle_hash(battle));
    }
    fw_commander_destroy(commanders[0]);
    fw_commander_destroy(commanders[1]);
    fw_battle_destroy(battle);
    return hash;
}

uint64_t golden_tactics(void) {
    uint8_t terrain[SIDE * SIDE];
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        terrain[i] = (uint8_t)(i % 7 == 3 ? 2 : i % 11 == 5 ? 3 : 1);
    }
    fw_unit units[UNITS];
    for (int32_t i = 0; i < UNITS; i++) {
        units[i] = (fw_unit){.cell = {i % 2 * (SIDE - 1), i},
                             .team = i % 2,
                             .move = 3 + i % 3,
                             .attack = 5,
                             .hit = 70 + 3 * i,
                             .critical = 10,
                             .max_range = 1 + i / 6,
                             .healing = i >= 8 ? 3 : 0,
                             .priority = i % 4};
    }
    const fw_moves layouts[] = {FW_MOVES_4, FW_MOVES_HEX_ODD_ROWS, FW_MOVES_8};
    uint64_t hash = 0;
    for (int32_t i = 0; i < 3; i++) {
        fw_grid *grid;
        fw_grid_create(&(fw_grid_desc){SIDE, SIDE, terrain, layouts[i]}, &grid);
        fw_battle_desc desc = {grid,
                               units,
                               UNITS,
                               (int32_t[]){0, 0, 1, 2},
                               4,
                               .by_priority = i == 2,
                               .zones_of_control = i == 1,
                               .round_limit = 20};
        hash = play_battle(&desc, (fw_commander_kind)(FW_COMMANDER_GREEDY + i), hash);
        fw_grid_destroy(grid);
    }
    return hash;
}
