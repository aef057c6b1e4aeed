/* Scoring a plan by imagining it: our orders, the enemy's greedy reply, and a round after that.
 *
 * There are no dice here. Each attack adds its exact expected gain to the score, and play goes on
 * from its median result. So a score has no noise, and two plans can be compared by one rollout. */
#include "tactics/commander.h"

/* In hit points: winning outright, and each step by which our flag is left unguarded. */
#define ROLLOUT_VICTORY 500.0f
#define ROLLOUT_UNGUARDED 3.0f

/* Each step of a retreat. Running only puts a loss beyond the horizon, and is dull to chase. */
#define ROLLOUT_RETREAT 1.5f

static const fwi_taste rollout_plain = {0};
static const fwi_taste rollout_advance = {.approach = 1};

static bool rollout_best_deed(fw_commander *commander, int32_t unit, const fwi_taste *taste,
                              fw_action *action) {
    fwi_shortlist best;
    best.count = 0;
    fwi_weigh_deeds(commander, unit, taste, 1, &best);
    *action = best.count > 0 ? best.items[0].action : *action;
    return best.count > 0;
}

static void rollout_best_move(fw_commander *commander, int32_t unit, const fwi_taste *taste,
                              fw_action *action) {
    fwi_shortlist best;
    best.count = 0;
    fwi_weigh_moves(commander, unit, taste, 1, &best);
    *action = best.count > 0 ? best.items[0].action : *action;
}

/* Turns an order into an action that is legal on the shadow as it now is. */
static void rollout_settle(fw_commander *commander, const fwi_taste *taste, fwi_order *order) {
    const fw_battle *shadow = commander->shadow;
    fw_action *action = &order->action;
    int32_t unit = action->unit;
    fwi_order_mode mode = order->mode;
    order->mode = FWI_ORDER_KEEP;
    fwi_commander_flood(commander, unit);
    bool place_is_free = fw_range_contains(commander->range, action->to);
    if (mode == FWI_ORDER_KEEP && place_is_free && fwi_battle_allows_deed(shadow, action)) {
        return;
    }
    *action = fwi_idle_action(shadow, unit, place_is_free ? action->to : shadow->units[unit].cell);
    bool by_taste = mode >= FWI_ORDER_SAMPLE;
    bool has_deed = mode != FWI_ORDER_MOVE &&
                    rollout_best_deed(commander, unit, by_taste ? taste : &rollout_plain, action);
    if (by_taste && !has_deed) {
        rollout_best_move(commander, unit, taste, action);
    }
}

/* What a unit outside the plan is expected to do. False when that is nothing. A leader is not
 * expected to walk into a trap, or every plan would be a retreat that lays one. */
static bool rollout_predict(fw_commander *commander, const fwi_step *step, fw_action *action) {
    const fw_unit *unit = &commander->shadow->units[step->unit];
    bool advances = step->advances && unit->stance == FW_STANCE_ACTIVE && !unit->leader;
    bool may_have_deed = fwi_may_have_deed(commander->shadow, step->unit);
    if (!may_have_deed && !advances) {
        return false;
    }
    *action = (fw_action){FW_ACTION_WAIT, step->unit, unit->cell};
    fwi_commander_flood(commander, step->unit);
    if (may_have_deed && rollout_best_deed(commander, step->unit, &rollout_plain, action)) {
        return true;
    }
    if (advances) {
        rollout_best_move(commander, step->unit, &rollout_advance, action);
    }
    return advances;
}

/* The units that a rollout has changed, to be copied back from the battle. */
typedef struct rollout_trace {
    int32_t units[2 * FWI_FRONT_STEPS];
    int32_t count;
    bool is_over;
} rollout_trace;

static void rollout_set(fw_battle *shadow, int32_t index, fw_cell cell, int32_t hp,
                        rollout_trace *trace) {
    fw_unit *unit = &shadow->units[index];
    fwi_battle_lift(shadow, index);
    unit->cell = cell;
    unit->hp = hp;
    fwi_battle_put(shadow, index);
    trace->units[trace->count++] = index;
    trace->is_over |= hp == 0 && (unit->leader || shadow->living[unit->team] == 0);
}

/* Plays an action on the shadow, and returns what it gains for its own team. */
static float rollout_play(fw_commander *commander, fwi_order *order, rollout_trace *trace) {
    fw_battle *shadow = commander->shadow;
    const fw_action *action = &order->action;
    float gain = fwi_action_gain(commander, action, order->hp);
    rollout_set(shadow, action->unit, action->to, order->hp[0], trace);
    if (fwi_action_targets_unit(action)) {
        rollout_set(shadow, action->target, shadow->units[action->target].cell, order->hp[1],
                    trace);
    }
    if (order->hp[0] > 0 &&
        fwi_battle_seizes(shadow, shadow->units[action->unit].team, action->to)) {
        trace->is_over = true;
        gain += ROLLOUT_VICTORY * commander->thought.front.scale;
    }
    return gain;
}

/* All leave the board before any goes back, since one may stand where another belongs. A unit that
 * is listed twice is lifted and put back once: in between it has no hit points. */
static void rollout_erase(fw_commander *commander, const rollout_trace *trace) {
    fw_battle *shadow = commander->shadow;
    for (int32_t i = 0; i < trace->count; i++) {
        fwi_battle_lift(shadow, trace->units[i]);
        shadow->units[trace->units[i]].hp = 0;
    }
    for (int32_t i = 0; i < trace->count; i++) {
        fw_unit *unit = &shadow->units[trace->units[i]];
        if (unit->hp == 0) {
            unit->cell = commander->battle->units[trace->units[i]].cell;
            unit->hp = commander->battle->units[trace->units[i]].hp;
            fwi_battle_put(shadow, trace->units[i]);
        }
    }
}

/* The fewest steps beyond one move that any of a team needs to reach a place. */
static int32_t rollout_lag(const fw_battle *board, int32_t team, fw_cell place) {
    int32_t lag = FW_MAX_GRID_SIDE;
    for (int32_t i = 0; i < board->teams[team].count; i++) {
        const fw_unit *unit = &board->units[board->teams[team].units[i]];
        lag = unit->hp > 0
                  ? fwi_min(lag, fwi_battle_distance(board, unit->cell, place) - unit->move)
                  : lag;
    }
    return lag;
}

/* The reply shows only a seizure in the next turn. This keeps a defender ahead in the race. */
static float rollout_exposure(const fw_commander *commander, int32_t team) {
    enum { HEAD_START = 3 };
    const fw_objective *theirs = &commander->shadow->rules.objectives[1 - team];
    if (!theirs->seize) {
        return 0;
    }
    int32_t allowed =
        fwi_max(rollout_lag(commander->shadow, 1 - team, theirs->place) - HEAD_START, 0);
    int32_t late = fwi_max(rollout_lag(commander->shadow, team, theirs->place) - allowed, 0);
    return ROLLOUT_UNGUARDED * commander->thought.front.scale *
           (float)fwi_min(late, 2 * HEAD_START);
}

/* A greedy enemy is easily lured apart by scattering, but no other is. So in a plain fight, units
 * pay a hit point for each step that they stray from their group. */
static float rollout_scatter(const fw_commander *commander, const fwi_plan *plan) {
    const fw_battle *battle = commander->battle;
    const fwi_front *front = &commander->thought.front;
    if (battle->rules.objectives[0].seize || battle->rules.objectives[1].seize) {
        return 0;
    }
    fw_cell middle = fwi_front_middle(commander, plan);
    int32_t strayed = 0;
    for (int32_t i = 0; i < plan->count; i++) {
        strayed += fwi_straying(battle, middle, plan->orders[i].action.to);
    }
    return front->scale * (float)strayed;
}

static float rollout_progress(fw_commander *commander, const fw_action *action) {
    fwi_bearing bearing = fwi_commander_bearing(commander, action->unit);
    const fwi_front *front = &commander->thought.front;
    float steps = bearing.here - fwi_bearing_distance(&bearing, commander->shadow, action->to);
    bool runs_away = steps < 0 && action->kind == FW_ACTION_WAIT && front->pull > 0 &&
                     !commander->battle->units[action->unit].leader;
    return (front->pull + (runs_away ? ROLLOUT_RETREAT * front->scale : 0)) * steps +
           (action->kind == FW_ACTION_ATTACK ? front->zeal : 0);
}

int32_t fwi_rollout(fw_commander *commander, fwi_plan *plan) {
    const fwi_front *front = &commander->thought.front;
    int32_t team = commander->battle->state.turn.team, next_order = 0;
    rollout_trace trace;
    trace.count = 0;
    trace.is_over = false;
    plan->score = 0;
    for (int32_t i = 0; i < front->step_count && !trace.is_over; i++) {
        const fwi_step *step = &front->steps[i];
        bool is_planned = step->unit == FW_NOBODY;
        fwi_order predicted;
        fwi_order *order = is_planned ? &plan->orders[next_order++] : &predicted;
        const fw_unit *unit =
            &commander->shadow->units[is_planned ? order->action.unit : step->unit];
        if (unit->hp == 0 || (!is_planned && !rollout_predict(commander, step, &order->action))) {
            continue;
        }
        if (is_planned) {
            rollout_settle(commander, &plan->taste, order);
            plan->score += rollout_progress(commander, &order->action);
        }
        plan->score += (unit->team == team ? step->weight : -step->weight) *
                       rollout_play(commander, order, &trace);
    }
    plan->score -= trace.is_over ? 0 : rollout_exposure(commander, team);
    plan->score -= rollout_scatter(commander, plan);
    rollout_erase(commander, &trace);
    return front->step_count;
}
