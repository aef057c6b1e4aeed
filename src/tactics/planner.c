/* The planner's search. It starts from a few whole turns, the greedy one among them, and then
 * climbs: change a little of the best plan, imagine the result, and keep it if it is no worse. */
#include "tactics/commander.h"

/* The first search of a turn takes this share of the budget. After each roll that goes otherwise
 * than imagined, mending the plan takes this share of what is left. */
enum { PLANNER_FIRST_SHARE = 2, PLANNER_MENDING_SHARE = 3 };

/* With no enemy near, a few trials find the best advance. */
enum { PLANNER_QUIET_TRIALS = 12 };

/* How often a fresh order may be a deed, and how often the other units then choose theirs again. */
enum { PLANNER_DEEDS_PERCENT = 70, PLANNER_FOLLOW_PERCENT = 15 };

typedef struct planner_opening {
    fwi_order_mode mode;
    fwi_taste taste;
} planner_opening;

static const planner_opening planner_openings[] = {
    /* The greedy turn; strike or edge closer; stay out of reach; strike or keep that place. */
    {FWI_ORDER_SAMPLE, {.approach = 1}},
    {FWI_ORDER_SAMPLE, {.approach = 0.1f, .caution = 1, .cover = 0.3f}},
    {FWI_ORDER_MOVE, {.approach = 0.1f, .caution = 2, .cover = 0.3f}},
    {FWI_ORDER_RETHINK},
    /* March together. The second time, the middle is that of the first. */
    {FWI_ORDER_SAMPLE, {.approach = 0.2f, .cohesion = 1}},
    {FWI_ORDER_SAMPLE, {.approach = 0.2f, .cohesion = 1}},
};

static int32_t planner_below(fw_commander *commander, int32_t bound) {
    return (int32_t)fw_random_below(&commander->thought.random, (uint32_t)bound);
}

static fwi_taste planner_scaled(const fw_commander *commander, fwi_taste taste) {
    float scale = commander->thought.front.scale;
    return (fwi_taste){
        taste.approach * scale, taste.caution * scale,
        taste.cover * scale,    taste.whim * scale,
        taste.cohesion * scale, fwi_front_middle(commander, &commander->thought.plan)};
}

static fwi_taste planner_any_taste(fw_commander *commander) {
    static const float approaches[] = {-0.2f, 0.1f, 0.3f, 1};
    static const float cautions[] = {0, 0.3f, 1, 3};
    static const float covers[] = {0, 0.5f, 1, 2};
    static const float whims[] = {0.5f, 1.5f, 3, 8};
    uint32_t bits = fw_random_next(&commander->thought.random);
    return planner_scaled(commander, (fwi_taste){approaches[bits & 3], cautions[bits >> 2 & 3],
                                                 covers[bits >> 4 & 3], whims[bits >> 6 & 3]});
}

static void planner_move_order(fwi_plan *plan, int32_t from, int32_t to) {
    fwi_order moved = plan->orders[from];
    for (int32_t step = to > from ? 1 : -1; from != to; from += step) {
        plan->orders[from] = plan->orders[from + step];
    }
    plan->orders[to] = moved;
}

/* Gives one unit a fresh order, and perhaps another place in the turn. */
static void planner_reorder_one(fw_commander *commander, fwi_plan *plan, bool prefers_deeds) {
    bool by_priority = commander->battle->rules.by_priority;
    int32_t slot =
        by_priority && planner_below(commander, 2) == 0 ? 0 : planner_below(commander, plan->count);
    plan->orders[slot].mode = prefers_deeds ? FWI_ORDER_SAMPLE : FWI_ORDER_MOVE;
    if (!by_priority && planner_below(commander, 2) == 0) {
        planner_move_order(plan, slot, planner_below(commander, plan->count));
    }
}

static void planner_vary(fw_commander *commander, fwi_plan *plan) {
    /* Of 16 trials, how many units get a fresh order. */
    static const int32_t breadths[] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 3, 4, 8, 24};
    int32_t breadth = breadths[planner_below(commander, FWI_COUNT(breadths))];
    bool prefers_deeds = planner_below(commander, 100) < PLANNER_DEEDS_PERCENT;
    bool others_follow = planner_below(commander, 100) < PLANNER_FOLLOW_PERCENT;
    plan->taste = planner_any_taste(commander);
    for (int32_t i = 0; others_follow && i < plan->count; i++) {
        plan->orders[i].mode = FWI_ORDER_RETHINK;
    }
    for (int32_t i = 0; i < breadth; i++) {
        planner_reorder_one(commander, plan, prefers_deeds);
    }
}

static bool planner_same_action(const fw_action *a, const fw_action *b) {
    return a->kind == b->kind && fwi_same_cell(a->to, b->to) && a->target == b->target;
}

/* Each unit's list keeps its actions by the best score of any plan that they were in. The newest
 * goes first among equals, as it is the newest plan that is kept. */
static void planner_note(fwi_shortlist *list, const fw_action *action, float score) {
    int32_t slot = 0;
    while (slot < list->count && !planner_same_action(&list->items[slot].action, action)) {
        slot++;
    }
    slot = fwi_min(slot, FW_MAX_CANDIDATES - 1);
    if (slot < list->count && score < list->items[slot].score) {
        return;
    }
    list->count += slot == list->count;
    for (; slot > 0 && score >= list->items[slot - 1].score; slot--) {
        list->items[slot] = list->items[slot - 1];
    }
    list->items[slot] = (fw_candidate){*action, score};
}

static void planner_explain(fwi_thought *thought, const fwi_plan *plan) {
    for (int32_t i = 0; i < plan->count; i++) {
        int32_t slot = 0;
        while (thought->explained[slot] != plan->orders[i].action.unit) {
            slot++;
        }
        planner_note(&thought->options[slot], &plan->orders[i].action, plan->score);
    }
}

static void planner_start_search(fw_commander *commander, int64_t nodes) {
    fwi_thought *thought = &commander->thought;
    fwi_front_survey(commander);
    bool is_quiet =
        thought->front.unit_count == thought->front.friend_count && !commander->desc.place;
    int64_t enough = is_quiet ? PLANNER_QUIET_TRIALS * thought->front.step_count : nodes;
    thought->nodes = nodes < enough ? nodes : enough;
    thought->spare -= thought->nodes;
    thought->trials = 0;
    thought->searching = true;
    thought->explained_count = thought->plan.count;
    for (int32_t i = 0; i < thought->plan.count; i++) {
        thought->explained[i] = thought->plan.orders[i].action.unit;
        thought->options[i].count = 0;
    }
    commander->prepared = false;
}

void fwi_planner_begin(fw_commander *commander) {
    fwi_thought *thought = &commander->thought;
    fwi_front_gather(commander);
    bool by_priority = commander->battle->rules.by_priority;
    thought->spare = (int64_t)commander->desc.budget * (by_priority ? 1 : thought->plan.count);
    planner_start_search(commander,
                         by_priority ? thought->spare : thought->spare / PLANNER_FIRST_SHARE);
}

bool fwi_planner_resume(fw_commander *commander) {
    const fw_battle *battle = commander->battle;
    fwi_thought *thought = &commander->thought;
    fwi_plan *plan = &thought->plan;
    fwi_order played = plan->orders[0];
    const fw_unit *unit = &battle->units[played.action.unit];
    if (plan->count < 2 || battle->rules.by_priority || !unit->acted ||
        !fwi_same_cell(unit->cell, played.action.to)) {
        return false;
    }
    planner_move_order(plan, 0, --plan->count);
    for (int32_t i = 0; i < plan->count; i++) {
        if (!fw_battle_is_ready(battle, plan->orders[i].action.unit)) {
            return false;
        }
    }
    bool as_imagined =
        unit->hp == played.hp[0] && (!fwi_action_targets_unit(&played.action) ||
                                     battle->units[played.action.target].hp == played.hp[1]);
    const fw_action *next = &plan->orders[0].action;
    commander->board = battle;
    fwi_commander_flood(commander, next->unit);
    if (!as_imagined || !fw_range_contains(commander->range, next->to) ||
        !fwi_battle_allows_deed(battle, next)) {
        planner_start_search(commander, thought->spare / PLANNER_MENDING_SHARE);
    }
    return true;
}

/* Brings the shadow up to date, and maps the threat of the front's enemies. */
static void planner_prepare(fw_commander *commander) {
    const fwi_front *front = &commander->thought.front;
    const fw_grid *grid = commander->battle->grid;
    fwi_battle_replace_units(commander->shadow, commander->battle->units);
    commander->shadow->state.turn = commander->battle->state.turn;
    memset(commander->threat, 0, (size_t)grid->width * (size_t)grid->height);
    for (int32_t i = front->friend_count; i < front->unit_count; i++) {
        fw_status status =
            fwi_battle_add_threat(commander->shadow, front->units[i], commander->threat);
        commander->failure = status < 0 ? status : commander->failure;
    }
    commander->prepared = true;
}

/* Trial 0 is the plan as it stands, the next few are the openings, and the rest vary the best. */
static int32_t planner_try(fw_commander *commander) {
    fwi_thought *thought = &commander->thought;
    fwi_plan trial = thought->plan;
    int32_t opening = thought->trials - 1;
    if (opening >= (int32_t)FWI_COUNT(planner_openings)) {
        planner_vary(commander, &trial);
    } else if (opening >= 0) {
        trial.taste = planner_scaled(commander, planner_openings[opening].taste);
        for (int32_t i = 0; i < trial.count; i++) {
            trial.orders[i].mode = planner_openings[opening].mode;
        }
    }
    int32_t nodes = fwi_rollout(commander, &trial);
    planner_explain(thought, &trial);
    if (thought->trials++ == 0 || trial.score >= thought->plan.score) {
        thought->plan = trial;
    }
    return nodes;
}

void fwi_planner_search(fw_commander *commander, int64_t slice) {
    fwi_thought *thought = &commander->thought;
    commander->board = commander->shadow;
    if (!commander->prepared) {
        planner_prepare(commander);
    }
    while (thought->searching && slice > 0) {
        int32_t nodes = planner_try(commander);
        slice -= nodes;
        thought->nodes -= nodes;
        /* However small the budget, the greedy turn is tried. */
        thought->searching = thought->nodes >= nodes || thought->trials < 2;
    }
}
