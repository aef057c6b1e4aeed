/* Whose turn it is, who wakes, and how a battle ends. */
#include "tactics/battle.h"

void fwi_battle_end(fw_battle *battle, fw_ending ending, int32_t winner) {
    fw_turn *turn = &battle->state.turn;
    if (turn->ending == FW_ENDING_NONE) {
        turn->ending = ending;
        turn->winner = winner;
    }
}

void fwi_battle_wake(fw_battle *battle, int32_t unit) {
    const fw_unit *woken = &battle->units[unit];
    const fwi_roster *team = &battle->teams[woken->team];
    fwi_roster roused = woken->group > 0 ? *team : (fwi_roster){&unit, 1};
    for (int32_t i = 0; i < roused.count; i++) {
        const fw_unit *ally = &battle->units[roused.units[i]];
        if (ally->group == woken->group && ally->stance != FW_STANCE_ACTIVE) {
            fwi_battle_edit(battle, roused.units[i])->stance = FW_STANCE_ACTIVE;
        }
    }
}

static bool turns_range_touches(const fw_battle *battle, const fw_unit *unit, fw_cell cell) {
    for (int32_t i = battle->ring_starts[unit->min_range];
         i < battle->ring_starts[unit->max_range + 1]; i++) {
        if (fw_range_contains(battle->range, fwi_battle_ring_cell(battle, cell, i))) {
            return true;
        }
    }
    return false;
}

static fw_status turns_wake_if_provoked(fw_battle *battle, int32_t index) {
    const fw_unit *unit = &battle->units[index];
    int32_t alarm = battle->rules.alarm_round;
    if (alarm > 0 && battle->state.turn.round >= alarm) {
        fwi_battle_wake(battle, index);
    }
    int32_t nearby[FWI_NEARBY_ROOM];
    fwi_roster foes = fwi_battle_nearby(battle, unit, unit->max_range, 1 - unit->team, nearby);
    bool flooded = false;
    for (int32_t i = 0; i < foes.count && unit->stance != FW_STANCE_ACTIVE; i++) {
        const fw_unit *foe = &battle->units[foes.units[i]];
        if (foe->hp == 0 || !fwi_battle_may_reach(battle, unit, foe->cell, unit->max_range)) {
            continue;
        }
        fw_status status = flooded ? FW_OK : fwi_battle_flood(battle, index, battle->range);
        if (status < 0) {
            return status;
        }
        flooded = true;
        if (turns_range_touches(battle, unit, foe->cell)) {
            fwi_battle_wake(battle, index);
        }
    }
    return FW_OK;
}

static int32_t turns_first_waiting(const fw_battle *battle, const fwi_roster *queue,
                                   int32_t *passed) {
    for (; *passed < queue->count; ++*passed) {
        const fw_unit *unit = &battle->units[queue->units[*passed]];
        if (unit->hp > 0 && !unit->acted) {
            return queue->units[*passed];
        }
    }
    return FW_NOBODY;
}

/* A unit that may act next in this round, or FW_NOBODY. By priority, both teams share a queue. */
static int32_t turns_next_unit(fw_battle *battle) {
    int32_t *passed = battle->state.passed;
    if (battle->rules.by_priority) {
        return turns_first_waiting(battle, &battle->by_priority, passed);
    }
    int32_t team = battle->rules.first_team;
    int32_t first = turns_first_waiting(battle, &battle->teams[team], &passed[team]);
    return first != FW_NOBODY
               ? first
               : turns_first_waiting(battle, &battle->teams[1 - team], &passed[1 - team]);
}

/* Whether two enemies might be in range of each other after both have moved. */
static bool turns_armies_are_near(const fw_battle *battle) {
    int32_t longest = 0; /* of any move and range */
    for (int32_t i = 0; i < battle->unit_count; i++) {
        longest = fwi_max(longest, battle->units[i].move + battle->units[i].max_range);
    }
    for (int32_t i = 0; i < battle->teams[0].count; i++) {
        const fw_unit *unit = &battle->units[battle->teams[0].units[i]];
        int32_t nearby[FWI_NEARBY_ROOM];
        fwi_roster foes = fwi_battle_nearby(battle, unit, longest + unit->max_range, 1, nearby);
        for (int32_t k = 0; unit->hp > 0 && k < foes.count; k++) {
            const fw_unit *foe = &battle->units[foes.units[k]];
            int32_t range = foe->move + fwi_max(unit->max_range, foe->max_range);
            if (foe->hp > 0 && fwi_battle_may_reach(battle, unit, foe->cell, range)) {
                return true;
            }
        }
    }
    return false;
}

static void turns_close_round(fw_battle *battle) {
    const fw_battle_desc *rules = &battle->rules;
    fw_turn *turn = &battle->state.turn;
    bool held[2];
    for (int32_t team = 0; team < 2; team++) {
        held[team] = rules->objectives[team].hold_rounds > 0 &&
                     turn->round >= rules->objectives[team].hold_rounds;
    }
    if (held[0] != held[1]) {
        fwi_battle_end(battle, FW_ENDING_HOLD, held[1]);
    } else if (held[0] ||
               turn->round >= (rules->round_limit > 0 ? rules->round_limit : INT32_MAX)) {
        fwi_battle_end(battle, FW_ENDING_DRAW, FW_NOBODY);
    } else {
        if (!turns_armies_are_near(battle)) { /* a long march is no stand-off */
            battle->state.last_loss_round = battle->state.last_blow_round = turn->round;
        }
        turn->round++;
        battle->state.passed[0] = battle->state.passed[1] = 0;
        for (int32_t i = 0; i < battle->unit_count; i++) {
            fwi_battle_edit(battle, i)->acted = false;
        }
    }
}

fw_status fwi_battle_pass_turn(fw_battle *battle, bool is_first) {
    fw_turn *turn = &battle->state.turn;
    int32_t next = turns_next_unit(battle);
    if (next == FW_NOBODY && turn->ending == FW_ENDING_NONE) {
        turns_close_round(battle);
        next = turns_next_unit(battle);
    }
    if (turn->ending != FW_ENDING_NONE) {
        return FW_OK;
    }
    int32_t team = battle->units[next].team;
    if (team == turn->team && !battle->rules.by_priority && !is_first) {
        return FW_OK;
    }
    turn->team = team;
    turn->unit = battle->rules.by_priority ? next : FW_NOBODY;
    fwi_roster starting = battle->rules.by_priority ? (fwi_roster){&next, 1} : battle->teams[team];
    fw_status status = FW_OK;
    for (int32_t i = 0; status == FW_OK && i < starting.count; i++) {
        const fw_unit *unit = &battle->units[starting.units[i]];
        if (unit->hp > 0 && unit->stance != FW_STANCE_ACTIVE) {
            status = turns_wake_if_provoked(battle, starting.units[i]);
        }
    }
    return status;
}
