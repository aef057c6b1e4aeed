/* The commanders that look at one unit at a time, and what units do while they are asleep. */
#include "tactics/commander.h"

enum { SIMPLE_WANDER_STEPS = 2 };

static const fwi_taste simple_advance = {.approach = 1};

/* Any of the unit's places that is within `steps`, each as likely as the next. */
static fw_cell simple_any_place(fw_commander *commander, const fw_unit *unit, int32_t steps) {
    int32_t count;
    const fw_cell *cells = fw_range_cells(commander->range, &count);
    fw_cell place = unit->cell;
    uint32_t seen = 0;
    for (int32_t i = 0; i < count; i++) {
        if (fwi_battle_distance(commander->board, unit->cell, cells[i]) <= steps &&
            fw_random_below(&commander->thought.random, ++seen) == 0) {
            place = cells[i];
        }
    }
    return place;
}

static fw_action simple_random(fw_commander *commander, int32_t index) {
    const fw_battle *board = commander->board;
    const fw_unit *unit = &board->units[index];
    int32_t nearby[FWI_NEARBY_ROOM];
    fwi_roster foes = fwi_battle_nearby(board, unit, unit->max_range, 1 - unit->team, nearby);
    fw_action action = {FW_ACTION_WAIT, index, simple_any_place(commander, unit, INT32_MAX)};
    uint32_t seen = 0;
    for (int32_t i = 0; i < foes.count; i++) {
        fw_action attack = {FW_ACTION_ATTACK, index, action.to, foes.units[i]};
        if (fwi_battle_allows_deed(board, &attack) &&
            fw_random_below(&commander->thought.random, ++seen) == 0) {
            action = attack;
        }
    }
    return action;
}

/* Any deed comes before any mere move, so moves only fill what is left of the list. */
static fw_action simple_greedy(fw_commander *commander, int32_t index, fwi_shortlist *options) {
    bool is_fuzzy = commander->desc.kind == FW_COMMANDER_FUZZY;
    fwi_weigh_deeds(commander, index, &(fwi_taste){0}, FW_MAX_CANDIDATES, options);
    const fw_candidate *best = &options->items[0];
    bool seizes = options->count > 0 && best->action.kind == FW_ACTION_WAIT;
    if (!seizes && options->count <= (is_fuzzy ? 1 : 0)) {
        fwi_shortlist moves = {0};
        fwi_weigh_moves(commander, index, &simple_advance, FW_MAX_CANDIDATES - options->count,
                        &moves);
        for (int32_t i = 0; i < moves.count; i++) {
            float ceiling = options->count > 0 ? best->score : INFINITY;
            fwi_shortlist_offer(options, FW_MAX_CANDIDATES, &moves.items[i].action,
                                fwi_minf(moves.items[i].score, ceiling));
        }
    }
    int32_t choice = 0;
    if (is_fuzzy) {
        float scores[FW_MAX_CANDIDATES];
        for (int32_t i = 0; i < FW_MAX_CANDIDATES; i++) {
            scores[i] = options->items[i].score;
        }
        fw_fuzzy_choose(&commander->desc.chooser, 1, scores, options->count,
                        &commander->thought.random, &choice);
    }
    return options->count > 0
               ? options->items[choice].action
               : (fw_action){FW_ACTION_WAIT, index, commander->board->units[index].cell};
}

static fw_action simple_asleep(fw_commander *commander, int32_t index, fwi_shortlist *options) {
    const fw_unit *unit = &commander->board->units[index];
    fw_action action = {FW_ACTION_WAIT, index, unit->cell};
    if (unit->stance == FW_STANCE_WANDER) {
        action.to = simple_any_place(commander, unit, SIMPLE_WANDER_STEPS);
    } else if (unit->stance == FW_STANCE_PATROL) {
        fwi_weigh_moves(commander, index, &simple_advance, FW_MAX_CANDIDATES, options);
        action.to = options->count > 0 ? options->items[0].action.to : action.to;
    }
    return action;
}

void fwi_choose_simply(fw_commander *commander, int32_t index) {
    fwi_thought *thought = &commander->thought;
    fwi_shortlist *options = &thought->options[0];
    commander->board = commander->battle;
    fwi_commander_flood(commander, index);
    options->count = 0;
    thought->explained[0] = index;
    thought->explained_count = thought->plan.count = 1;
    thought->plan.orders[0].action = commander->board->units[index].stance != FW_STANCE_ACTIVE
                                         ? simple_asleep(commander, index, options)
                                     : commander->desc.kind == FW_COMMANDER_RANDOM
                                         ? simple_random(commander, index)
                                         : simple_greedy(commander, index, options);
}
