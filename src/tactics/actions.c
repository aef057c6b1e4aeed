/* Which actions the rules allow, and what they do. */
#include "tactics/battle.h"

#include "foewit/hash.h"

static bool actions_item_helps(const fw_battle *battle, const fw_unit *unit, int32_t slot) {
    if (slot < 0 || slot >= FW_UNIT_ITEMS || unit->items[slot] == 0) {
        return false;
    }
    const fw_item *item = &battle->rules.items[unit->items[slot] - 1];
    return item->attack > 0 || item->defence > 0 || (item->hp > 0 && unit->hp < unit->max_hp);
}

bool fwi_battle_allows_deed(const fw_battle *battle, const fw_action *action) {
    if (!fwi_battle_is_alive(battle, action->unit) ||
        !fwi_grid_contains(battle->grid, action->to)) {
        return false;
    }
    const fw_unit *unit = &battle->units[action->unit];
    if (!fwi_action_targets_unit(action)) {
        return action->kind == FW_ACTION_WAIT ||
               (action->kind == FW_ACTION_ITEM && actions_item_helps(battle, unit, action->target));
    }
    if (!fwi_battle_is_alive(battle, action->target) || action->target == action->unit) {
        return false;
    }
    const fw_unit *target = &battle->units[action->target];
    bool suits =
        action->kind == FW_ACTION_ATTACK
            ? target->team != unit->team && unit->attack > 0
            : target->team == unit->team && unit->healing > 0 && target->hp < target->max_hp;
    return suits && fwi_unit_reaches(unit, fwi_battle_distance(battle, action->to, target->cell));
}

fw_status fw_battle_actions(const fw_battle *battle, int32_t unit, fw_cell to, fw_action *actions,
                            int32_t capacity, int32_t *count) {
    if (count) {
        *count = 0;
    }
    if (!count || capacity < 0 || (!actions && capacity > 0) ||
        !fwi_battle_allows_deed(battle, &(fw_action){FW_ACTION_WAIT, unit, to})) {
        return FW_BAD_ARGUMENT;
    }
    const int32_t kinds[][2] = {{FW_ACTION_ATTACK, battle->unit_count},
                                {FW_ACTION_HEAL, battle->unit_count},
                                {FW_ACTION_ITEM, FW_UNIT_ITEMS},
                                {FW_ACTION_WAIT, 1}};
    for (size_t i = 0; i < FWI_COUNT(kinds); i++) {
        for (int32_t target = 0; target < kinds[i][1]; target++) {
            fw_action action = {(fw_action_kind)kinds[i][0], unit, to, target};
            if (fwi_battle_allows_deed(battle, &action) && ++*count <= capacity) {
                actions[*count - 1] = action;
            }
        }
    }
    return *count > capacity ? FW_BUFFER_TOO_SMALL : FW_OK;
}

static bool actions_roll(fw_battle *battle, int32_t percent) {
    return (int32_t)fw_random_below(&battle->state.dice, 100) < percent;
}

static fw_blow actions_strike(fw_battle *battle, int32_t striker, int32_t target,
                              const fw_strike *strike) {
    fw_blow blow = {.striker = striker, .target = target};
    blow.hit = actions_roll(battle, strike->hit);
    blow.critical = blow.hit && actions_roll(battle, strike->critical);
    blow.damage = !blow.hit ? 0 : blow.critical ? strike->critical_damage : strike->damage;
    fw_unit *victim = fwi_battle_edit(battle, target);
    blow.damage = fwi_min(blow.damage, victim->hp);
    fwi_battle_lift(battle, target);
    victim->hp -= blow.damage;
    fwi_battle_put(battle, target);
    return blow;
}

static void actions_mourn(fw_battle *battle, const fw_unit *fallen) {
    battle->state.last_loss_round = battle->state.turn.round;
    if (fallen->leader || battle->living[fallen->team] == 0) {
        fwi_battle_end(battle, fallen->leader ? FW_ENDING_LEADER : FW_ENDING_ROUT,
                       1 - fallen->team);
    }
}

static void actions_attack(fw_battle *battle, const fw_action *attack, fw_action_result *result) {
    const int32_t fighters[] = {attack->unit, attack->target};
    fw_strike strikes[2];
    fwi_battle_exchange(battle, attack, strikes);
    battle->state.last_blow_round = battle->state.turn.round;
    fwi_battle_wake(battle, attack->unit);
    fwi_battle_wake(battle, attack->target);
    for (int32_t turn = 0; turn < 2 * FW_MAX_BLOWS; turn++) {
        int32_t side = turn % 2, target = fighters[1 - side];
        if (turn / 2 < strikes[side].blows) {
            result->blows[result->blow_count++] =
                actions_strike(battle, fighters[side], target, &strikes[side]);
        }
        if (battle->units[target].hp == 0) {
            actions_mourn(battle, &battle->units[target]);
            return;
        }
    }
}

static int32_t actions_restore_hp(fw_unit *unit, int32_t amount) {
    int32_t gain = fwi_min(amount, unit->max_hp - unit->hp);
    unit->hp += gain;
    return gain;
}

static int32_t actions_use_item(const fw_battle *battle, fw_unit *unit, int32_t slot) {
    const fw_item *item = &battle->rules.items[unit->items[slot] - 1];
    unit->items[slot] = 0;
    unit->attack = fwi_min(unit->attack + item->attack, FW_MAX_STAT);
    unit->defence = fwi_min(unit->defence + item->defence, FW_MAX_STAT);
    return actions_restore_hp(unit, item->hp);
}

/* A patrol turns back at its waypoint, or beside it when it is taken or closed. */
static void actions_turn_patrol(const fw_battle *battle, fw_unit *unit) {
    fw_cell waypoint = unit->waypoint;
    bool taken = fw_battle_unit_at(battle, waypoint) != FW_NOBODY ||
                 fw_grid_cost(battle->grid, unit->movement, waypoint) == FW_BLOCKED;
    if (taken && fwi_battle_distance(battle, unit->cell, waypoint) <= 1) {
        unit->waypoint = unit->next_waypoint;
        unit->next_waypoint = waypoint;
    }
}

static void actions_play(fw_battle *battle, const fw_action *action, fw_action_result *result) {
    fw_unit *unit = fwi_battle_edit(battle, action->unit);
    fwi_battle_lift(battle, action->unit);
    unit->cell = action->to;
    unit->acted = true;
    fwi_battle_put(battle, action->unit);
    if (unit->stance == FW_STANCE_PATROL) {
        actions_turn_patrol(battle, unit);
    }
    if (action->kind == FW_ACTION_ATTACK) {
        actions_attack(battle, action, result);
    } else if (action->kind == FW_ACTION_HEAL) {
        result->healed = actions_restore_hp(fwi_battle_edit(battle, action->target), unit->healing);
    } else if (action->kind == FW_ACTION_ITEM) {
        result->healed = actions_use_item(battle, unit, action->target);
    }
    if (unit->hp > 0 && fwi_battle_seizes(battle, unit->team, unit->cell)) {
        fwi_battle_end(battle, FW_ENDING_SEIZE, unit->team);
    }
}

static void actions_end_turn(fw_battle *battle) {
    for (int32_t i = 0; i < battle->unit_count; i++) {
        if (fw_battle_is_ready(battle, i)) {
            fwi_battle_edit(battle, i)->acted = true;
        }
    }
}

static void actions_extend_trail(fwi_battle_state *state, const fw_action *action,
                                 const fw_action_result *result) {
    uint64_t trail = fw_hash_u64(state->trail, action->kind);
    if (action->kind != FW_ACTION_END_TURN) {
        uint64_t target = action->kind == FW_ACTION_WAIT ? 0 : (uint64_t)action->target;
        trail = fw_hash_u64(trail, (uint64_t)action->unit << 48 | target << 32 |
                                       (uint64_t)action->to.x << 16 | (uint64_t)action->to.y);
    }
    for (int32_t i = 0; i < result->blow_count; i++) {
        trail = fw_hash_u64(trail, (uint64_t)result->blows[i].damage);
    }
    state->previous_trail = state->trail;
    state->trail = trail;
}

static fw_status actions_check(fw_battle *battle, const fw_action *action) {
    if (!battle || !action || battle->state.turn.ending != FW_ENDING_NONE) {
        return FW_BAD_ARGUMENT;
    }
    if (action->kind == FW_ACTION_END_TURN) {
        return FW_OK;
    }
    if (!fw_battle_is_ready(battle, action->unit) || !fwi_battle_allows_deed(battle, action)) {
        return FW_BAD_ARGUMENT;
    }
    if (fwi_same_cell(action->to, battle->units[action->unit].cell)) {
        return FW_OK;
    }
    fw_status status = fwi_battle_flood(battle, action->unit, battle->range);
    return status < 0                                     ? status
           : fw_range_contains(battle->range, action->to) ? FW_OK
                                                          : FW_BAD_ARGUMENT;
}

fw_status fw_battle_apply(fw_battle *battle, const fw_action *action, fw_action_result *result) {
    fw_action_result unwanted;
    result = result ? result : &unwanted;
    memset(result, 0, sizeof *result);
    fw_status status = actions_check(battle, action);
    if (status != FW_OK) {
        return status;
    }
    if (!fwi_battle_begin_action(battle)) {
        return FW_OUT_OF_MEMORY;
    }
    if (action->kind == FW_ACTION_END_TURN) {
        actions_end_turn(battle);
    } else {
        actions_play(battle, action, result);
    }
    actions_extend_trail(&battle->state, action, result);
    status = fwi_battle_pass_turn(battle, false);
    if (status != FW_OK) {
        fw_battle_undo(battle);
    }
    return status;
}
