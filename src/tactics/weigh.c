/* Ranking every place, deed and target of one unit. */
#include "tactics/commander.h"

/* What being alive adds to a unit's hit points in its default worth: the bonus for a kill. */
#define WEIGH_LIFE 6.0f
/* Seizing wins the battle, and a leader's death loses it. */
#define WEIGH_SEIZURE 1e6f
#define WEIGH_LEADER_LIFE 300.0f

/* Among equal attacks, the one from better cover is taken, and then the one from farther off. */
#define WEIGH_COVER_TIE (1.0f / 256)
#define WEIGH_DISTANCE_TIE (1.0f / 16384)

void fwi_shortlist_offer(fwi_shortlist *list, int32_t room, const fw_action *action, float score) {
    if (list->count == room && !(score > list->items[room - 1].score)) {
        return;
    }
    int32_t slot = list->count < room ? list->count++ : room - 1;
    for (; slot > 0 && score > list->items[slot - 1].score; slot--) {
        list->items[slot] = list->items[slot - 1];
    }
    list->items[slot] = (fw_candidate){*action, score};
}

/* A callback's NaN or infinity would poison every sum that it joined. */
static float weigh_tame(float value) {
    return isnan(value) ? 0 : fwi_clampf(value, -1e12f, 1e12f);
}

float fwi_commander_worth(const fw_commander *commander, const fw_unit *unit, int32_t hp) {
    const fw_commander_desc *desc = &commander->desc;
    if (desc->worth) {
        return weigh_tame(desc->worth(desc->user, unit, hp));
    }
    if (hp == 0) {
        return 0;
    }
    if (unit->leader && desc->kind == FW_COMMANDER_PLANNER) {
        /* Deep wounds cost far more than light ones: they stand for the risk of worse rolls than
         * the median that a rollout follows. */
        float wounds = (float)(unit->max_hp - hp) / (float)unit->max_hp;
        return WEIGH_LEADER_LIFE * (1 - wounds * wounds * wounds / 2) + (float)hp;
    }
    return WEIGH_LIFE + (float)hp;
}

void fwi_commander_flood(fw_commander *commander, int32_t unit) {
    fw_status status = fwi_battle_flood(commander->board, unit, commander->range);
    commander->failure = status < 0 ? status : commander->failure;
}

static float weigh_change(const fw_commander *commander, const fw_unit *unit, const fw_odds *odds) {
    float mean = 0;
    for (int32_t i = 0; i < odds->count; i++) {
        mean += (float)odds->chance[i] * fwi_commander_worth(commander, unit, odds->hp[i]);
    }
    return mean - fwi_commander_worth(commander, unit, unit->hp);
}

static int32_t weigh_median(const fw_odds *odds) {
    int32_t i = 0;
    for (double passed = odds->chance[0]; passed <= 0.5 && i + 1 < odds->count;
         passed += odds->chance[i]) {
        i++;
    }
    return odds->hp[i];
}

static float weigh_exchange(const fw_commander *commander, const fw_action *attack,
                            const fw_strike strikes[2], int32_t hp[2]) {
    const fw_unit *attacker = &commander->board->units[attack->unit];
    const fw_unit *defender = &commander->board->units[attack->target];
    fw_forecast forecast;
    fwi_exchange_odds(strikes, attacker->hp, defender->hp, &forecast);
    hp[0] = weigh_median(&forecast.attacker);
    hp[1] = weigh_median(&forecast.defender);
    hp[0] = hp[0] == 0 && hp[1] == 0 ? 1 : hp[0]; /* they cannot both fall */
    /* The simple kinds count their own wounds, but put no price on their own death. */
    bool is_baseline = commander->desc.kind != FW_COMMANDER_PLANNER && !commander->desc.worth;
    float own = is_baseline ? (float)(forecast.attacker.mean_hp - attacker->hp)
                            : weigh_change(commander, attacker, &forecast.attacker);
    return own - weigh_change(commander, defender, &forecast.defender);
}

static float weigh_mending(const fw_commander *commander, const fw_unit *unit, int32_t amount,
                           int32_t *hp) {
    *hp = fwi_min(unit->hp + amount, unit->max_hp);
    return fwi_commander_worth(commander, unit, *hp) -
           fwi_commander_worth(commander, unit, unit->hp);
}

static float weigh_place(const fw_commander *commander, const fw_unit *unit, fw_cell cell) {
    const fw_commander_desc *desc = &commander->desc;
    return desc->place ? weigh_tame(desc->place(desc->user, unit, cell)) : 0;
}

float fwi_action_gain(const fw_commander *commander, const fw_action *action, int32_t hp[2]) {
    const fw_battle *board = commander->board;
    const fw_unit *unit = &board->units[action->unit];
    float gain = weigh_place(commander, unit, action->to);
    hp[0] = unit->hp;
    hp[1] = 0;
    if (action->kind == FW_ACTION_ATTACK) {
        fw_strike strikes[2];
        fwi_battle_exchange(board, action, strikes);
        gain += weigh_exchange(commander, action, strikes, hp);
    } else if (action->kind == FW_ACTION_HEAL) {
        gain += weigh_mending(commander, &board->units[action->target], unit->healing, &hp[1]);
    } else if (action->kind == FW_ACTION_ITEM) {
        gain += weigh_mending(commander, unit,
                              board->rules.items[unit->items[action->target] - 1].hp, &hp[0]);
    }
    return gain;
}

static float weigh_taste(fw_commander *commander, const fw_unit *unit, const fwi_taste *taste,
                         fw_cell cell) {
    const fw_battle *board = commander->board;
    float score = weigh_place(commander, unit, cell) +
                  (taste->cover + WEIGH_COVER_TIE) * (float)fwi_battle_cover(board, unit, cell);
    if (taste->caution != 0) {
        score -= taste->caution * (float)commander->threat[fwi_battle_index(board, cell)];
    }
    if (taste->cohesion != 0) {
        score -= taste->cohesion * (float)fwi_straying(board, taste->rally, cell);
    }
    if (taste->whim != 0) {
        score += taste->whim * fw_random_float(&commander->thought.random);
    }
    return score;
}

static bool weigh_is_target(const fw_battle *board, const fw_unit *unit, const fw_unit *target) {
    return target->hp > 0 &&
           (target->team != unit->team || (target != unit && target->hp < target->max_hp)) &&
           fwi_battle_may_reach(board, unit, target->cell, unit->max_range);
}

/* The units of `team` that this one is equipped to act on, and may be near enough to. */
static fwi_roster weigh_targets(const fw_battle *board, const fw_unit *unit, int32_t team,
                                int32_t nearby[FWI_NEARBY_ROOM]) {
    bool equipped = (team == unit->team ? unit->healing : unit->attack) > 0;
    return equipped ? fwi_battle_nearby(board, unit, unit->max_range, team, nearby)
                    : (fwi_roster){0};
}

bool fwi_may_have_deed(const fw_battle *board, int32_t index) {
    const fw_unit *unit = &board->units[index];
    for (int32_t team = 0; team < 2; team++) {
        int32_t nearby[FWI_NEARBY_ROOM];
        fwi_roster targets = weigh_targets(board, unit, team, nearby);
        for (int32_t i = 0; i < targets.count; i++) {
            if (weigh_is_target(board, unit, &board->units[targets.units[i]])) {
                return true;
            }
        }
    }
    const fw_objective *objective = &board->rules.objectives[unit->team];
    return objective->seize && fwi_battle_may_reach(board, unit, objective->place, 0);
}

/* Offers the action from each place in range of its target. Most places give the same blows, so
 * the odds are worked out again only when those differ. */
static void weigh_target(fw_commander *commander, fw_action action, const fwi_taste *taste,
                         int32_t room, fwi_shortlist *list) {
    const fw_battle *board = commander->board;
    const fw_unit *unit = &board->units[action.unit], *target = &board->units[action.target];
    fw_strike strikes[2], known[2] = {{.blows = -1}};
    int32_t hp[2];
    float gain =
        action.kind == FW_ACTION_HEAL ? weigh_mending(commander, target, unit->healing, hp) : 0;
    for (int32_t distance = unit->min_range; distance <= unit->max_range; distance++) {
        for (int32_t i = board->ring_starts[distance]; i < board->ring_starts[distance + 1]; i++) {
            action.to = fwi_battle_ring_cell(board, target->cell, i);
            if (!fw_range_contains(commander->range, action.to)) {
                continue;
            }
            if (action.kind == FW_ACTION_ATTACK) {
                fwi_battle_exchange(board, &action, strikes);
                if (memcmp(strikes, known, sizeof known) != 0) {
                    gain = weigh_exchange(commander, &action, strikes, hp);
                    memcpy(known, strikes, sizeof known);
                }
            }
            float place = weigh_taste(commander, unit, taste, action.to) +
                          WEIGH_DISTANCE_TIE * (float)distance;
            fwi_shortlist_offer(list, room, &action, gain + place);
        }
    }
}

void fwi_weigh_deeds(fw_commander *commander, int32_t index, const fwi_taste *taste, int32_t room,
                     fwi_shortlist *list) {
    const fw_battle *board = commander->board;
    const fw_unit *unit = &board->units[index];
    const fw_objective *objective = &board->rules.objectives[unit->team];
    if (objective->seize && fw_range_contains(commander->range, objective->place)) {
        fwi_shortlist_offer(list, room, &(fw_action){FW_ACTION_WAIT, index, objective->place},
                            WEIGH_SEIZURE);
        return;
    }
    for (int32_t team = 0; team < 2; team++) {
        int32_t nearby[FWI_NEARBY_ROOM];
        fwi_roster targets = weigh_targets(board, unit, team, nearby);
        fw_action action = {team == unit->team ? FW_ACTION_HEAL : FW_ACTION_ATTACK, index};
        for (int32_t i = 0; i < targets.count; i++) {
            action.target = targets.units[i];
            if (weigh_is_target(board, unit, &board->units[action.target])) {
                weigh_target(commander, action, taste, room, list);
            }
        }
    }
}

fw_action fwi_idle_action(const fw_battle *board, int32_t index, fw_cell to) {
    const fw_unit *unit = &board->units[index];
    int32_t wounds = unit->max_hp - unit->hp;
    for (int32_t slot = 0; slot < FW_UNIT_ITEMS; slot++) {
        const fw_item *item =
            unit->items[slot] > 0 ? &board->rules.items[unit->items[slot] - 1] : NULL;
        if (item && (item->hp > 0 ? wounds >= fwi_min(item->hp, unit->hp)
                                  : item->attack + item->defence > 0)) {
            return (fw_action){FW_ACTION_ITEM, index, to, slot};
        }
    }
    return (fw_action){FW_ACTION_WAIT, index, to};
}

void fwi_weigh_moves(fw_commander *commander, int32_t index, const fwi_taste *taste, int32_t room,
                     fwi_shortlist *list) {
    const fw_unit *unit = &commander->board->units[index];
    fwi_bearing bearing = fwi_commander_bearing(commander, index);
    fw_action action = fwi_idle_action(commander->board, index, unit->cell);
    int32_t count;
    const fw_cell *cells = fw_range_cells(commander->range, &count);
    for (int32_t i = 0; i < count; i++) {
        action.to = cells[i];
        float distance = fwi_bearing_distance(&bearing, commander->board, action.to);
        fwi_shortlist_offer(list, room, &action,
                            weigh_taste(commander, unit, taste, action.to) -
                                taste->approach * distance);
    }
}
