/* One tick. Agents take their turns by seniority, which grows for as long as they are under way.
 * Each takes the gentlest course that works: step on, go round, queue, and only then push. */
#include "steer/crowd.h"

#include "core/numbers.h"

enum {
    CROWD_BASE_EFFORT = 2048, /* search nodes a tick, beside one for each agent */
    CROWD_DETOUR_NODES = 64,
    CROWD_DETOUR_STEPS = 10,
    CROWD_DETOUR_BITS = 3,
    CROWD_DETOUR_DELAY = 2, /* ticks; most hold-ups are over sooner */
    CROWD_STALLED = 8,      /* ticks of waiting after which an agent is not just slow */
    CROWD_DOZE = 4,         /* ticks between looks around in a queue that is not moving */
    CROWD_LOOK_AHEAD = 8,   /* ranks for which memory is fetched early */
    CROWD_LONGEST_RING = 128,
    CROWD_MOST_WAIT = 1 << 20,
};

/* ---- Going round ---- */

typedef struct crowd_turn {
    fw_crowd *crowd;
    fwi_walker *walker;
    fwi_field_move moves[FWI_FIELD_MOVES]; /* downhill, the best first */
    int32_t move_count;
} crowd_turn;

/* Ground that is dearer than its route's is entered only after waiting as long as it would add. */
static bool crowd_can_stray(const crowd_turn *turn, int32_t from, int32_t to) {
    const fwi_walker *walker = turn->walker;
    const uint8_t *costs = fwi_walker_layer(turn->crowd, walker)->costs;
    int32_t extra = costs[to] - fwi_max(costs[walker->at], costs[turn->moves[0].to]);
    return (float)extra <= (float)walker->waited * walker->speed &&
           fwi_crowd_is_clear(turn->crowd, walker, from, to);
}

static fwi_crowd_verdict crowd_judge_detour(const void *user, int32_t from, int32_t to) {
    const crowd_turn *turn = user;
    const fwi_walker *walker = turn->walker;
    if (!crowd_can_stray(turn, from, to)) {
        return FWI_CROWD_SHUT;
    }
    bool nearer = fwi_walker_value(turn->crowd, walker, to) <
                  fwi_walker_value(turn->crowd, walker, walker->at);
    return nearer ? FWI_CROWD_WANTED : FWI_CROWD_PASSABLE;
}

static bool crowd_follow_detour(fw_crowd *crowd, fwi_walker *walker) {
    int way = (int)(walker->detour % FWI_DIRECTIONS);
    uint32_t onward = walker->detour >> CROWD_DETOUR_BITS;
    int32_t to = fwi_grid_step(crowd->grid, walker->at, way);
    walker->detour = 0;
    if (!(fwi_walker_layer(crowd, walker)->exits[walker->at] >> way & 1) ||
        !fwi_crowd_is_clear(crowd, walker, walker->at, to)) {
        return false;
    }
    fwi_crowd_move(crowd, walker, to);
    walker->detour = onward > 1 ? onward : 0;
    return true;
}

/* Sets off on a few steps over empty ground that end nearer to the goal. */
static bool crowd_begin_detour(const crowd_turn *turn) {
    fw_crowd *crowd = turn->crowd;
    fwi_walker *walker = turn->walker;
    int32_t path[CROWD_DETOUR_STEPS + 1] = {walker->at};
    fwi_crowd_search search = {walker, crowd_judge_detour, turn, CROWD_DETOUR_NODES,
                               CROWD_DETOUR_STEPS};
    int32_t length = crowd->effort > 0 ? fwi_crowd_find(crowd, &search, path + 1) : 0;
    if (length == 0) {
        return false;
    }
    walker->detour = 1;
    for (int32_t i = length; i > 0; i--) {
        walker->detour = walker->detour << CROWD_DETOUR_BITS |
                         (uint32_t)fwi_crowd_direction(crowd->grid, path[i - 1], path[i]);
    }
    return crowd_follow_detour(crowd, walker);
}

/* ---- Queueing ---- */

static bool crowd_can_arrive(const fw_crowd *crowd, const fwi_walker *walker) {
    return fwi_walker_value(crowd, walker, walker->at) <
           fwi_walker_route(crowd, walker)->field->state.cut_off;
}

/* Lower is nearer, and all who can arrive come before all who cannot. No two are equal. */
static uint64_t crowd_place_in_queue(const fw_crowd *crowd, const fwi_walker *walker) {
    uint64_t value = fwi_walker_value(crowd, walker, walker->at);
    value += crowd_can_arrive(crowd, walker) ? 0 : FWI_UNREACHED;
    return value * (FW_CROWD_MAX_AGENTS + 1) + (uint32_t)fwi_walker_slot(crowd, walker);
}

/* The walker that it queues behind, if that one is still there. */
static const fwi_walker *crowd_watched(const fw_crowd *crowd, const fwi_walker *walker) {
    const fwi_walker *watched = &crowd->walkers[walker->watched];
    return walker->watched && watched->at == walker->watched_at ? watched : NULL;
}

/* Pushing slows a throng down, so fellows queue unless that is hopeless: the queue is a ring, or
 * its head has stopped at a gap that only the walker fits through. Every ring has a member that is
 * nearer than the one it waits for, so only such members need to look. */
static bool crowd_queue_can_move(const fw_crowd *crowd, const fwi_walker *walker,
                                 const fwi_walker *head) {
    if (crowd_place_in_queue(crowd, head) < crowd_place_in_queue(crowd, walker)) {
        return true;
    }
    for (int32_t i = 0; i < CROWD_LONGEST_RING && crowd_watched(crowd, head); i++) {
        head = crowd_watched(crowd, head);
    }
    bool stopped = (head->flags & (FWI_WALKER_SETTLED | FWI_WALKER_FIXED)) == FWI_WALKER_SETTLED;
    return head != walker &&
           !(stopped && !crowd_can_arrive(crowd, head) && crowd_can_arrive(crowd, walker));
}

/* Whether to wait for a blocker to go on by itself. */
static bool crowd_queues_behind(const fw_crowd *crowd, const fwi_walker *walker,
                                const fwi_walker *blocker) {
    int32_t self = fwi_walker_slot(crowd, walker), blockers[FWI_CROWD_MOST_BLOCKERS];
    if (blocker->flags & FWI_WALKER_FIXED) {
        return true;
    }
    if (fwi_crowd_are_fellows(crowd, walker, blocker)) {
        return blocker->yields_to != self && crowd_queue_can_move(crowd, walker, blocker);
    }
    if (walker->setbacks > 1) {
        return false; /* courtesy has not worked */
    }
    if (blocker->cornered) {
        return blocker->cornered != self;
    }
    if ((blocker->flags & FWI_WALKER_SETTLED) || blocker->waited >= CROWD_STALLED ||
        blocker->yields_to == self) {
        return false;
    }
    int32_t next = fwi_crowd_flow(crowd, blocker, blocker->at);
    bool leaving = next != blocker->at;
    for (int32_t i = fwi_crowd_blockers(crowd, blocker, next, blockers); i-- > 0;) {
        leaving = leaving && blockers[i] != self;
    }
    return leaving;
}

static void crowd_settle(fwi_walker *walker) {
    walker->flags |= FWI_WALKER_SETTLED | FWI_WALKER_DEMOTED;
    walker->nap = FWI_CROWD_NAP;
    walker->yields_to = walker->strain = walker->setbacks = 0;
    walker->record = 0;
}

/* Deals with those who block the best step. Returns the one that it queues behind, if any. */
static fwi_walker *crowd_meet_blockers(const crowd_turn *turn) {
    fw_crowd *crowd = turn->crowd;
    fwi_walker *walker = turn->walker, *ahead = NULL;
    int32_t blockers[FWI_CROWD_MOST_BLOCKERS];
    bool outranked = false, standing = false;
    for (int32_t i = fwi_crowd_blockers(crowd, walker, turn->moves[0].to, blockers); i-- > 0;) {
        fwi_walker *blocker = &crowd->walkers[blockers[i]];
        bool settled = blocker->flags & FWI_WALKER_SETTLED;
        if ((!ahead || settled) && crowd_queues_behind(crowd, walker, blocker)) {
            ahead = blocker;
        }
        standing |= settled;
        outranked |= !settled && blocker->rank < walker->rank;
    }
    bool overdue = (ahead || outranked) && walker->waited % CROWD_STALLED == CROWD_DETOUR_DELAY;
    if (((standing && !walker->strain) || overdue) && crowd_begin_detour(turn)) {
        return NULL;
    }
    if (ahead &&
        ((ahead->flags & FWI_WALKER_FIXED) || fwi_crowd_are_fellows(crowd, walker, ahead))) {
        walker->watched = fwi_walker_slot(crowd, ahead);
        walker->watched_at = ahead->at;
        walker->nap = CROWD_DOZE - (walker->waited + CROWD_DOZE - CROWD_DETOUR_DELAY) % CROWD_DOZE;
    }
    if (ahead && (ahead->flags & FWI_WALKER_SETTLED)) {
        crowd_settle(walker);
        return NULL;
    }
    if (!ahead && !outranked && crowd->effort > 0) {
        fwi_crowd_push(crowd, walker, turn->moves[0].to);
    }
    return ahead;
}

/* ---- Turns ---- */

/* Returns the walker that it queues behind, if any. */
static fwi_walker *crowd_take_turn(fw_crowd *crowd, fwi_walker *walker) {
    walker->flags &= ~(uint32_t)FWI_WALKER_SETTLED;
    walker->nap = walker->watched = 0;
    if (walker->flags & FWI_WALKER_FIXED) {
        crowd_settle(walker);
        return NULL;
    }
    if (fwi_walker_is_buried(crowd, walker)) {
        if (crowd->effort > 0) {
            fwi_crowd_dig_out(crowd, walker);
        }
        return NULL;
    }
    if ((walker->cornered && (crowd->effort <= 0 || fwi_crowd_back_out(crowd, walker))) ||
        (walker->detour && crowd_follow_detour(crowd, walker))) {
        return NULL;
    }
    crowd_turn turn;
    turn.crowd = crowd;
    turn.walker = walker;
    turn.move_count = fwi_crowd_downhill(crowd, walker, walker->at, turn.moves);
    if (turn.move_count == 0) {
        crowd_settle(walker);
        return NULL;
    }
    if (walker->yields_to && fwi_crowd_must_yield(crowd, walker, turn.moves[0].to)) {
        return NULL;
    }
    for (int32_t i = 0; i < turn.move_count; i++) {
        if (crowd_can_stray(&turn, walker->at, turn.moves[i].to)) {
            fwi_crowd_move(crowd, walker, turn.moves[i].to);
            return NULL;
        }
    }
    return crowd_meet_blockers(&turn);
}

static bool crowd_is_ready(const fw_crowd *crowd, const fwi_walker *walker) {
    return (walker->flags & FWI_WALKER_ALIVE) && !fwi_walker_is_busy(walker) &&
           (walker->nap == 0 || (walker->watched && !crowd_watched(crowd, walker)));
}

/* Seniority scatters the turns over the map, so a large crowd mostly waits for memory. */
static void crowd_prefetch(const fw_crowd *crowd, const fwi_walker *walker) {
    if (!(walker->flags & FWI_WALKER_ALIVE) || walker->rest > 0 || walker->nap > 0) {
        return;
    }
    const fwi_layer *layer = fwi_walker_layer(crowd, walker);
    const uint32_t *values = fwi_walker_route(crowd, walker)->field->values;
    FWI_PREFETCH(&layer->exits[walker->at]);
    for (int32_t row = -1; row <= 1; row++) {
        int32_t cell = walker->at + row * crowd->grid->stride;
        FWI_PREFETCH(&values[cell]);
        FWI_PREFETCH(&layer->costs[cell]);
        FWI_PREFETCH(&crowd->occupants[cell]);
    }
}

/* An agent that queues behind a junior trades ranks with it, so that the head of a column has the
 * authority of its oldest member. Both then get a turn. */
static void crowd_play_rank(fw_crowd *crowd, int32_t rank) {
    fwi_walker *walker = &crowd->walkers[crowd->ranking[rank]];
    while (crowd_is_ready(crowd, walker)) {
        fwi_walker *ahead = crowd_take_turn(crowd, walker);
        if (!ahead || ahead->rank < rank || (walker->flags & FWI_WALKER_DEFERRED) ||
            (ahead->waited == 0 && !ahead->cornered)) {
            return;
        }
        walker->flags |= FWI_WALKER_DEFERRED;
        walker->rank = ahead->rank;
        ahead->rank = rank;
        crowd->ranking[walker->rank] = fwi_walker_slot(crowd, walker);
        crowd->ranking[rank] = fwi_walker_slot(crowd, ahead);
        walker = ahead;
    }
}

static void crowd_pass_time(const fw_crowd *crowd, fwi_walker *walker) {
    walker->flags &= FWI_WALKER_ALIVE | FWI_WALKER_FIXED | FWI_WALKER_SETTLED;
    walker->rest = walker->rest > 0 ? walker->rest - fwi_walker_pace(walker) : 0;
    walker->nap -= walker->nap > 0;
    if (walker->rest <= 0) {
        walker->waited =
            walker->waited < CROWD_MOST_WAIT ? walker->waited + 1 : CROWD_MOST_WAIT / 2;
    }
    if (fwi_walker_route(crowd, walker)->renewed) {
        walker->flags &= ~(uint32_t)FWI_WALKER_SETTLED;
        walker->nap = 0;
    }
}

/* Those who have settled or given up go to the back, and all others keep their order. */
static void crowd_begin_tick(fw_crowd *crowd) {
    int32_t kept = 1, demoted = 0;
    for (int32_t rank = 1; rank < crowd->tally.slots; rank++) {
        int32_t slot = crowd->ranking[rank];
        fwi_walker *walker = &crowd->walkers[slot];
        bool alive = walker->flags & FWI_WALKER_ALIVE;
        if (!alive || (walker->flags & (FWI_WALKER_SETTLED | FWI_WALKER_DEMOTED))) {
            crowd->demoted[demoted++] = slot;
        } else {
            walker->rank = kept;
            crowd->ranking[kept++] = slot;
        }
        if (alive) {
            crowd_pass_time(crowd, walker);
        }
    }
    for (int32_t i = 0; i < demoted; i++) {
        crowd->walkers[crowd->demoted[i]].rank = kept;
        crowd->ranking[kept++] = crowd->demoted[i];
    }
    crowd->effort = CROWD_BASE_EFFORT + crowd->tally.count;
}

fw_status fw_crowd_step(fw_crowd *crowd) {
    if (!crowd) {
        return FW_BAD_ARGUMENT;
    }
    fw_status status = fwi_crowd_refresh_routes(crowd);
    crowd_begin_tick(crowd);
    for (int32_t rank = 1; rank < crowd->tally.slots; rank++) {
        int32_t soon = fwi_min(rank + CROWD_LOOK_AHEAD, crowd->tally.slots - 1);
        crowd_prefetch(crowd, &crowd->walkers[crowd->ranking[soon]]);
        crowd_play_rank(crowd, rank);
    }
    return status;
}
