#include "tactics/match.h"

#include <stdlib.h>

static const int32_t enemy_budgets[] = {[DIFFICULTY_NORMAL] = FW_PLANNER_BUDGET,
                                        [DIFFICULTY_EASY] = FW_PLANNER_BUDGET / 32,
                                        [DIFFICULTY_HARD] = FW_PLANNER_BUDGET * 4};

fw_status tactics_start(tactics_match *match, fw_error *error) {
    match->units = fw_battle_units(match->battle, NULL);
    match->turn = fw_battle_turn(match->battle);
    match->counts = calloc((size_t)match->scenario.width, (size_t)match->scenario.height);
    match->cells = calloc(MAX_MOVE_CELLS, sizeof *match->cells);
    fw_status status = match->counts && match->cells ? FW_OK : FW_OUT_OF_MEMORY;
    for (int32_t team = 0; team < 2 && status == FW_OK; team++) {
        fw_commander_desc desc = {
            .battle = match->battle,
            .kind = (fw_commander_kind)match->kinds[team],
            .budget = enemy_budgets[team == TEAM_ENEMY ? match->difficulty : DIFFICULTY_NORMAL],
            .seed = match->seed * 2 + (uint64_t)team};
        status = fw_commander_create(&desc, &match->commanders[team]);
    }
    if (status != FW_OK) {
        return explained(status, NULL, error);
    }
    tactics_announce(match);
    match->screen.focus = fw_grid_center(match->grid, match->screen.cursor);
    return FW_OK;
}

fw_status tactics_deploy(tactics_match *match, fw_error *error) {
    fw_status status = scenario_make_grid(&match->scenario, &match->grid, error);
    if (status == FW_OK) {
        fw_battle_desc rules = scenario_rules(&match->scenario, match->grid, match->seed);
        status = fw_battle_create(&rules, &match->battle, error);
    }
    return status == FW_OK ? tactics_start(match, error) : status;
}

void tactics_destroy(void *handle) {
    tactics_match *match = handle;
    if (match) {
        fw_commander_destroy(match->commanders[TEAM_PLAYER]);
        fw_commander_destroy(match->commanders[TEAM_ENEMY]);
        fw_battle_destroy(match->battle);
        fw_grid_destroy(match->grid);
        free(match->scenario.ground);
        free(match->counts);
        free(match->cells);
        free(match);
    }
}

void tactics_command(tactics_match *match, const fw_action *action) {
    static const uint8_t deeds[] = {[FW_ACTION_WAIT] = DEED_ADVANCE,
                                    [FW_ACTION_ATTACK] = DEED_ATTACK,
                                    [FW_ACTION_HEAL] = DEED_HEAL,
                                    [FW_ACTION_ITEM] = DEED_ITEM};
    if (action->kind != FW_ACTION_END_TURN) {
        bool stays = same_cell(action->to, match->units[action->unit].cell);
        match->tally.deeds[action->unit] =
            action->kind == FW_ACTION_WAIT && stays ? DEED_HOLD : deeds[action->kind];
    }
    fw_battle_apply(match->battle, action, &match->screen.result);
    fw_battle_commit(match->battle);
}
