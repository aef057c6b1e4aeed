/* A front is the part of the battle that one plan is about: the units that it orders, the allies
 * and enemies nearest to them, and the order in which they will act. Keeping it small makes a
 * rollout cost about the same in any army. */
#include "tactics/commander.h"

/* The plan and the enemy's reply count in full. Our answer to that, and their retort, count less.
 * Without the retort, letting a crowd through a chokepoint would look like a chance to strike. */
#define FRONT_ANSWER_WEIGHT 0.75f
#define FRONT_RETORT_WEIGHT 0.35f

/* The worth of one step toward the objective, in hit points. It climbs quickly with each round
 * without a blow, and slowly with each without a death, until advancing and attacking outweigh any
 * danger. Otherwise two planners would each wait for the other to step into reach. */
#define FRONT_PULL 0.15f
#define FRONT_LULL_IMPATIENCE 1.0f
#define FRONT_DEADLOCK_IMPATIENCE 0.25f
enum { FRONT_LULL_PATIENCE = 1, FRONT_DEADLOCK_PATIENCE = 2, FRONT_MOST_IMPATIENT = 30 };
/* To an impatient side, making an attack is worth this many steps forward. */
enum { FRONT_STEPS_AN_ATTACK = 3 };

/* With a deadline, the pull is this times the steps that each remaining round must cover. */
#define FRONT_URGENCY 0.4f

/* An army too large for one plan is planned this many units at a time. */
enum { FRONT_DETACHMENT = 8 };

/* Of the search for a vanguard. Odd, so as to end on our own side. */
enum { FRONT_HOPS = 5 };

/* The units of least rank, in rising order. */
typedef struct front_pick {
    int32_t units[FWI_FRONT_SIDE], ranks[FWI_FRONT_SIDE];
    int32_t count, room;
} front_pick;

static void front_offer(front_pick *pick, int32_t unit, int32_t rank) {
    if (pick->count == pick->room && rank >= pick->ranks[pick->room - 1]) {
        return;
    }
    int32_t slot = pick->count < pick->room ? pick->count++ : pick->room - 1;
    for (; slot > 0 && rank < pick->ranks[slot - 1]; slot--) {
        pick->units[slot] = pick->units[slot - 1];
        pick->ranks[slot] = pick->ranks[slot - 1];
    }
    pick->units[slot] = unit;
    pick->ranks[slot] = rank;
}

static bool front_can_order(const fw_battle *battle, int32_t index) {
    const fw_unit *unit = &battle->units[index];
    return unit->hp > 0 && unit->stance == FW_STANCE_ACTIVE &&
           (battle->rules.by_priority || !unit->acted);
}

/* Offers each of a team by its distance from a unit: on our side, only those that can be ordered.
 * Returns how many that was. */
static int32_t front_offer_team(const fw_battle *battle, int32_t team, int32_t center,
                                front_pick *pick) {
    int32_t offered = 0;
    for (int32_t i = 0; i < battle->teams[team].count; i++) {
        int32_t index = battle->teams[team].units[i];
        const fw_unit *unit = &battle->units[index];
        if (team == battle->state.turn.team ? front_can_order(battle, index) : unit->hp > 0) {
            front_offer(pick, index,
                        fwi_battle_distance(battle, battle->units[center].cell, unit->cell));
            offered++;
        }
    }
    return offered;
}

/* A ready unit that is close to an enemy: found by stepping to the nearest of the other side and
 * back, which spares measuring every pair. */
static int32_t front_vanguard(const fw_battle *battle) {
    int32_t team = battle->state.turn.team, unit = battle->teams[team].units[0];
    for (int32_t hop = 0; hop < FRONT_HOPS; hop++) {
        front_pick nearest = {.room = 1};
        front_offer_team(battle, hop % 2 ? 1 - team : team, unit, &nearest);
        unit = nearest.units[0];
    }
    return unit;
}

static bool front_holds(const int32_t *units, int32_t count, int32_t unit) {
    for (int32_t i = 0; i < count; i++) {
        if (units[i] == unit) {
            return true;
        }
    }
    return false;
}

/* Where the unit that must act now stands in the order of priority. */
static int32_t front_priority_start(const fw_battle *battle) {
    int32_t start = 0;
    while (battle->by_priority.units[start] != battle->state.turn.unit) {
        start++;
    }
    return start;
}

static void front_enrol(fw_commander *commander, int32_t unit) {
    fwi_plan *plan = &commander->thought.plan;
    plan->orders[plan->count++] =
        (fwi_order){.action = {FW_ACTION_WAIT, unit, commander->battle->units[unit].cell}};
}

void fwi_front_gather(fw_commander *commander) {
    const fw_battle *battle = commander->battle;
    int32_t center = battle->rules.by_priority ? battle->state.turn.unit : front_vanguard(battle);
    front_pick members = {.room = FW_MAX_PLAN};
    if (front_offer_team(battle, battle->state.turn.team, center, &members) > FW_MAX_PLAN) {
        members.count = FRONT_DETACHMENT;
    }
    commander->thought.plan.count = 0;
    int32_t start = battle->rules.by_priority ? front_priority_start(battle) : 0;
    for (int32_t i = 0; battle->rules.by_priority && i < battle->unit_count; i++) {
        int32_t unit = battle->by_priority.units[(start + i) % battle->unit_count];
        if (front_holds(members.units, members.count, unit)) {
            front_enrol(commander, unit);
        }
    }
    for (int32_t i = 0; !battle->rules.by_priority && i < members.count; i++) {
        front_enrol(commander, members.units[i]);
    }
}

/* How many steps short of touching the plan's units this one is, if both made a full move. */
static int32_t front_gap(const fw_commander *commander, const fw_unit *unit) {
    const fwi_plan *plan = &commander->thought.plan;
    int32_t gap = INT32_MAX;
    for (int32_t i = 0; i < plan->count; i++) {
        const fw_unit *member = &commander->battle->units[plan->orders[i].action.unit];
        int32_t distance = fwi_battle_distance(commander->battle, unit->cell, member->cell);
        gap = fwi_min(gap, distance - member->move - fwi_max(member->max_range, unit->max_range));
    }
    return gap - unit->move;
}

/* Adds the nearest of a team that could matter within two moves, or that could seize. */
static void front_add_nearest(fw_commander *commander, int32_t team, int32_t room) {
    const fw_battle *battle = commander->battle;
    const fw_objective *objective = &battle->rules.objectives[team];
    fwi_front *front = &commander->thought.front;
    front_pick nearest = {.room = room};
    for (int32_t i = 0; i < battle->teams[team].count; i++) {
        int32_t index = battle->teams[team].units[i];
        const fw_unit *unit = &battle->units[index];
        if (unit->hp == 0 || front_holds(front->units, front->unit_count, index)) {
            continue;
        }
        bool may_seize =
            objective->seize && fwi_battle_may_reach(battle, unit, objective->place, 0);
        int32_t gap = may_seize ? INT32_MIN : front_gap(commander, unit);
        if (gap <= unit->move || battle->grid->portal_count > 0) {
            front_offer(&nearest, index, gap);
        }
    }
    for (int32_t i = 0; i < battle->teams[team].count; i++) { /* in the order that they will act */
        if (front_holds(nearest.units, nearest.count, battle->teams[team].units[i])) {
            front->units[front->unit_count++] = battle->teams[team].units[i];
        }
    }
}

static void front_add_step(fwi_front *front, int32_t unit, float weight, bool advances) {
    front->steps[front->step_count++] = (fwi_step){unit, weight, advances};
}

static void front_schedule_by_sides(fwi_front *front, int32_t member_count) {
    for (int32_t i = 0; i < member_count; i++) {
        front_add_step(front, FW_NOBODY, 1, false);
    }
    for (int32_t i = front->friend_count; i < front->unit_count; i++) {
        front_add_step(front, front->units[i], 1, true);
    }
    for (int32_t i = 0; i < front->friend_count && front->unit_count > front->friend_count; i++) {
        front_add_step(front, front->units[i], FRONT_ANSWER_WEIGHT, false);
    }
    for (int32_t i = front->friend_count; i < front->unit_count; i++) {
        front_add_step(front, front->units[i], FRONT_RETORT_WEIGHT, false);
    }
}

/* Two laps of the order of priority: the plan among the enemy's replies, and what follows. */
static void front_schedule_by_priority(fwi_front *front, const fw_battle *battle,
                                       int32_t member_count) {
    int32_t start = front_priority_start(battle);
    for (int32_t i = 0; i < 2 * battle->unit_count; i++) {
        int32_t unit = battle->by_priority.units[(start + i) % battle->unit_count];
        bool first_lap = i < battle->unit_count;
        bool is_foe = battle->units[unit].team != battle->state.turn.team;
        if (first_lap && front_holds(front->units, member_count, unit)) {
            front_add_step(front, FW_NOBODY, 1, false);
        } else if (front_holds(front->units, front->unit_count, unit)) {
            front_add_step(front, unit, first_lap ? 1 : FRONT_ANSWER_WEIGHT, first_lap && is_foe);
        }
    }
}

static float front_boredom(int32_t rounds, int32_t patience) {
    int32_t excess = fwi_clamp(rounds - patience, 0, FRONT_MOST_IMPATIENT);
    return (float)(excess * excess);
}

static void front_set_temper(fw_commander *commander) {
    fwi_front *front = &commander->thought.front;
    const fw_battle *battle = commander->battle;
    const fw_turn *turn = &battle->state.turn;
    int32_t our_hold = battle->rules.objectives[turn->team].hold_rounds;
    int32_t their_hold = battle->rules.objectives[1 - turn->team].hold_rounds;
    front->pull = front->zeal = 0;
    if (our_hold > 0 && (their_hold == 0 || our_hold < their_hold)) {
        return; /* time is on our side */
    }
    float lull = front_boredom(turn->round - battle->state.last_blow_round, FRONT_LULL_PATIENCE);
    float deadlock =
        front_boredom(turn->round - battle->state.last_loss_round, FRONT_DEADLOCK_PATIENCE);
    float impatience = FRONT_LULL_IMPATIENCE * lull + FRONT_DEADLOCK_IMPATIENCE * deadlock;
    float pull = FRONT_PULL + impatience;
    int32_t deadline = their_hold > 0 ? their_hold : battle->rules.round_limit;
    if (deadline > 0) {
        float steps =
            fwi_commander_bearing(commander, commander->thought.plan.orders[0].action.unit).here;
        pull += FRONT_URGENCY * steps / (float)(fwi_max(deadline - turn->round, 0) + 1);
    }
    front->pull = front->scale * pull;
    front->zeal = front->scale * impatience * FRONT_STEPS_AN_ATTACK;
}

/* A sixteenth of the worth of the team's cheapest unit. A default unit, with 10 hit points and 6
 * for its life, makes that one hit point. */
static float front_scale(const fw_commander *commander) {
    const fw_battle *battle = commander->battle;
    const fwi_roster *friends = &battle->teams[battle->state.turn.team];
    float least = INFINITY;
    for (int32_t i = 0; i < friends->count; i++) {
        const fw_unit *unit = &battle->units[friends->units[i]];
        float span = fwi_commander_worth(commander, unit, unit->max_hp) -
                     fwi_commander_worth(commander, unit, 0);
        least = span > 0 ? fwi_minf(least, span) : least;
    }
    return isinf(least) ? 1 : least / 16;
}

void fwi_front_survey(fw_commander *commander) {
    const fw_battle *battle = commander->battle;
    const fwi_plan *plan = &commander->thought.plan;
    fwi_front *front = &commander->thought.front;
    front->unit_count = front->step_count = 0;
    front->scale = front_scale(commander);
    for (int32_t i = 0; i < plan->count; i++) {
        front->units[front->unit_count++] = plan->orders[i].action.unit;
    }
    front_add_nearest(commander, battle->state.turn.team, FWI_FRONT_SIDE - plan->count);
    front->friend_count = front->unit_count;
    front_add_nearest(commander, 1 - battle->state.turn.team, FWI_FRONT_SIDE);
    if (battle->rules.by_priority) {
        front_schedule_by_priority(front, battle, plan->count);
    } else {
        front_schedule_by_sides(front, plan->count);
    }
    front_set_temper(commander);
}

fw_cell fwi_front_middle(const fw_commander *commander, const fwi_plan *plan) {
    const fwi_front *front = &commander->thought.front;
    int32_t count = fwi_max(front->friend_count, 1);
    fw_cell sum = {count / 2, count / 2};
    for (int32_t i = 0; i < count; i++) {
        fw_cell cell = i < plan->count ? plan->orders[i].action.to
                                       : commander->battle->units[front->units[i]].cell;
        sum = (fw_cell){sum.x + cell.x, sum.y + cell.y};
    }
    return (fw_cell){sum.x / count, sum.y / count};
}
