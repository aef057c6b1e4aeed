/* Clearing a way: priority inheritance with backtracking (PIBT; Okumura, Machida, Defago and Tamura
 * 2019), widened to bodies of any size that move at different paces.
 *
 * A leader marks its lane, the next stretch of its route. Whoever blocks it looks for the nearest
 * room off that lane and takes one step toward it, pushing others with the leader's authority. One
 * that cannot move refuses, and its pusher looks again. If the blocker is cornered, the leader
 * backs out before it until it can step aside, which is how two agents swap ends of a passage. */
#include "steer/crowd.h"

#include "core/numbers.h"

enum {
    CROWD_LANE_STEPS = 32,
    CROWD_MOST_DEPTH = 128,      /* the longest chain of pushes */
    CROWD_TRIES = 4,             /* ways out that one walker tries in one attempt */
    CROWD_ATTEMPT_EFFORT = 3072, /* search nodes */
    CROWD_LAST_CHANCES = 8,      /* ticks of refusals before a long retreat is thrown away */
    CROWD_WARY_STEPS = 8,
    CROWD_PATIENCE = 48, /* pushes without progress; it doubles with each setback */
};

/* A cell's mark holds these bits, under the number of the attempt that set them. */
enum {
    CROWD_LANE = 1, /* the leader will pass here */
    CROWD_PATH = 2, /* someone who is making way will */
    CROWD_END = 4,  /* the leader will stay here */
    CROWD_MARK_BITS = 3,
};

typedef enum crowd_outcome { CROWD_MOVED, CROWD_LATER, CROWD_REFUSED } crowd_outcome;

typedef struct crowd_attempt {
    fw_crowd *crowd;
    fwi_walker *leader;
    int32_t authority;   /* this rank and all junior ones can be pushed */
    int32_t last_effort; /* searching stops when the crowd's effort falls to this */
    int32_t depth, path_used;
    int32_t refuser; /* the slot that last refused */
    bool stirred;    /* whether anyone has moved */
} crowd_attempt;

/* ---- Marks ---- */

static unsigned crowd_mark_at(const fw_crowd *crowd, int32_t cell) {
    uint32_t mark = crowd->marks[cell] ^ crowd->attempt << CROWD_MARK_BITS;
    return mark >> CROWD_MARK_BITS ? 0 : mark;
}

/* Adds `bits` to the cells of a step, and returns the marks that were there. */
static unsigned crowd_mark(fw_crowd *crowd, const fwi_walker *walker, int32_t from, int32_t to,
                           unsigned bits) {
    int32_t cells[FWI_CROWD_MOST_CELLS];
    unsigned found = 0;
    for (int32_t i = fwi_crowd_sweep(crowd->grid, walker->size, from, to, cells); i-- > 0;) {
        unsigned old = crowd_mark_at(crowd, cells[i]);
        crowd->marks[cells[i]] = crowd->attempt << CROWD_MARK_BITS | old | bits;
        found |= old;
    }
    return found;
}

static unsigned crowd_marks_under(fw_crowd *crowd, const fwi_walker *walker, int32_t at) {
    return crowd_mark(crowd, walker, at, at, 0);
}

/* Forgets all marks and pins, and marks up to `length` steps of the leader's lane. */
static crowd_attempt crowd_begin_attempt(fw_crowd *crowd, fwi_walker *leader, int32_t length) {
    if (++crowd->attempt > UINT32_MAX >> CROWD_MARK_BITS) {
        memset(crowd->marks, 0, (size_t)crowd->grid->cell_count * sizeof *crowd->marks);
        memset(crowd->pins, 0, ((size_t)crowd->capacity + 1) * sizeof *crowd->pins);
        crowd->attempt = 1;
    }
    int32_t at = leader->at, next = at, steps = 0;
    do {
        crowd_mark(crowd, leader, at, next, CROWD_LANE);
        at = next;
        next = fwi_crowd_flow(crowd, leader, at);
    } while (next != at && steps++ < length);

    /* Past the end of a lane there is room only for the moment. Yet a leader that cannot back out
     * has no other way, so after a setback it tries that too. */
    if (steps > 0 && (leader->cornered || (next == at && leader->setbacks % 2 == 0))) {
        crowd_mark(crowd, leader, at, at, CROWD_END);
    }
    crowd->effort -= steps;
    return (crowd_attempt){crowd, leader, leader->rank,
                           .last_effort = crowd->effort - CROWD_ATTEMPT_EFFORT};
}

/* ---- Looking for room ---- */

static void crowd_pin(fw_crowd *crowd, const fwi_walker *walker) {
    crowd->pins[fwi_walker_slot(crowd, walker)] = crowd->attempt;
}

static bool crowd_can_push(const crowd_attempt *attempt, int32_t slot) {
    const fwi_walker *walker = &attempt->crowd->walkers[slot];
    return attempt->crowd->pins[slot] != attempt->crowd->attempt &&
           !(walker->flags & FWI_WALKER_FIXED) &&
           (walker->rank >= attempt->authority || (walker->flags & FWI_WALKER_SETTLED));
}

typedef struct crowd_refuge {
    const crowd_attempt *attempt;
    const fwi_walker *walker;
    unsigned shunned; /* marks that it must end up clear of */
    unsigned barred;  /* marks that it must not even cross */
} crowd_refuge;

/* Where two straight steps would do as well, a diagonal is not worth pushing more agents for. */
static bool crowd_is_short_cut(const fw_crowd *crowd, const fwi_walker *walker, int32_t from,
                               int32_t to) {
    int way = fwi_crowd_direction(crowd->grid, from, to) - FWI_SOUTH_EAST;
    return way >= 0 && crowd->grid->moves == FW_MOVES_8 &&
           (fwi_walker_layer(crowd, walker)->exits[from] & (1u << way | 1u << (way + 1) % 4));
}

static fwi_crowd_verdict crowd_judge_refuge(const void *user, int32_t from, int32_t to) {
    const crowd_refuge *refuge = user;
    const fwi_walker *walker = refuge->walker;
    const fw_crowd *crowd = refuge->attempt->crowd;
    int32_t cells[FWI_CROWD_MOST_CELLS], self = fwi_walker_slot(crowd, walker);
    unsigned marks = 0;
    bool taken = false;
    for (int32_t i = fwi_crowd_sweep(crowd->grid, walker->size, from, to, cells); i-- > 0;) {
        int32_t slot = crowd->occupants[cells[i]];
        if (slot && slot != self) {
            taken = true;
            if (!crowd_can_push(refuge->attempt, slot)) {
                return FWI_CROWD_SHUT;
            }
        }
    }
    for (int32_t i = fwi_crowd_sweep(crowd->grid, walker->size, to, to, cells); i-- > 0;) {
        marks |= crowd_mark_at(crowd, cells[i]);
    }
    if ((marks & refuge->barred) || (taken && crowd_is_short_cut(crowd, walker, from, to))) {
        return FWI_CROWD_SHUT;
    }
    if (fwi_walker_layer(crowd, walker)->costs[to] == FW_BLOCKED) {
        return FWI_CROWD_PASSABLE;
    }
    if (!(marks & refuge->shunned)) {
        return !taken             ? FWI_CROWD_WANTED
               : walker->size > 1 ? FWI_CROWD_TOLERABLE
                                  : FWI_CROWD_PASSABLE;
    }
    bool helps = refuge->attempt->depth > 0 && !taken && !(marks & CROWD_PATH);
    return helps ? FWI_CROWD_TOLERABLE : FWI_CROWD_PASSABLE;
}

/* One that was pushed past the leader's goal might have to come back through it, and then the two
 * would push each other to and fro for ever. */
static crowd_refuge crowd_refuge_for(const crowd_attempt *attempt, const fwi_walker *walker) {
    fw_crowd *crowd = attempt->crowd;
    const fwi_walker *leader = attempt->leader;
    if (walker == leader) {
        return (crowd_refuge){attempt, walker, CROWD_PATH, 0};
    }
    bool may_return = leader->cornered || (crowd->orders[walker->group].given &&
                                           !fwi_crowd_are_fellows(crowd, walker, leader));
    bool barred = may_return && !(crowd_marks_under(crowd, walker, walker->at) & CROWD_END);
    return (crowd_refuge){attempt, walker, CROWD_LANE | CROWD_PATH, barred ? CROWD_END : 0};
}

/* ---- Pushing ---- */

static crowd_outcome crowd_evict(crowd_attempt *attempt, fwi_walker *walker);
static crowd_outcome crowd_make_way(crowd_attempt *attempt, fwi_walker *walker, const int32_t *path,
                                    int32_t length);

/* Takes the first step of a path, once all who are in the way have left. */
static crowd_outcome crowd_press_on(crowd_attempt *attempt, fwi_walker *walker, const int32_t *path,
                                    int32_t length) {
    fw_crowd *crowd = attempt->crowd;
    int32_t blockers[FWI_CROWD_MOST_BLOCKERS];
    crowd_pin(crowd, walker);
    for (int32_t i = 0, count = fwi_crowd_blockers(crowd, walker, path[0], blockers); i < count;
         i++) {
        fwi_walker *blocker = &crowd->walkers[blockers[i]];
        if (fwi_walker_is_busy(blocker)) {
            continue;
        }
        /* A row of like agents shuffles along one path, and so needs room for just one more. */
        bool in_file =
            length > 1 && blocker->at == path[0] && blocker->movement == walker->movement;
        if (!crowd_can_push(attempt, blockers[i]) ||
            (in_file ? crowd_make_way(attempt, blocker, path + 1, length - 1)
                     : crowd_evict(attempt, blocker)) == CROWD_REFUSED) {
            crowd_pin(crowd, blocker);
            attempt->refuser = blockers[i];
            return CROWD_REFUSED;
        }
    }
    if (!fwi_crowd_is_clear(crowd, walker, walker->at, path[0])) {
        walker->flags |= FWI_WALKER_DONE;
        return CROWD_LATER;
    }
    fwi_crowd_move(crowd, walker, path[0]);
    attempt->stirred = true;
    return CROWD_MOVED;
}

static crowd_outcome crowd_make_way(crowd_attempt *attempt, fwi_walker *walker, const int32_t *path,
                                    int32_t length) {
    if (attempt->depth == CROWD_MOST_DEPTH) {
        return CROWD_REFUSED;
    }
    crowd_mark(attempt->crowd, walker, walker->at, path[0], CROWD_PATH);
    attempt->depth++;
    crowd_outcome outcome = crowd_press_on(attempt, walker, path, length);
    attempt->depth--;
    if (outcome != CROWD_REFUSED && walker != attempt->leader) {
        walker->yields_to = fwi_walker_slot(attempt->crowd, attempt->leader);
        walker->wariness = CROWD_WARY_STEPS << attempt->leader->setbacks;
        walker->cornered = 0;
    }
    return outcome;
}

/* Marks a path as far as the first position that is out of the way. */
static void crowd_claim(const crowd_refuge *refuge, const int32_t *path, int32_t length) {
    fw_crowd *crowd = refuge->attempt->crowd;
    int32_t last = 0;
    while (last < length - 1 &&
           (crowd_marks_under(crowd, refuge->walker, path[last]) & refuge->shunned)) {
        last++;
    }
    for (int32_t i = 0; i < last; i++) {
        crowd_mark(crowd, refuge->walker, path[i], path[i + 1], CROWD_PATH);
    }
}

static crowd_outcome crowd_evict(crowd_attempt *attempt, fwi_walker *walker) {
    fw_crowd *crowd = attempt->crowd;
    crowd_refuge refuge = crowd_refuge_for(attempt, walker);
    int32_t *path = &crowd->paths[attempt->path_used];
    crowd_outcome outcome = CROWD_REFUSED;
    for (int i = 0; i < CROWD_TRIES && outcome == CROWD_REFUSED; i++) {
        fwi_crowd_search search = {
            walker, crowd_judge_refuge, &refuge,
            .most_nodes = fwi_min(FWI_CROWD_SEARCH_NODES, crowd->effort - attempt->last_effort),
            .most_steps = FWI_CROWD_PATH_ROOM - attempt->path_used};
        int32_t length = fwi_crowd_find(crowd, &search, path);
        if (length == 0) {
            break;
        }
        crowd_claim(&refuge, path, length);
        attempt->path_used += length;
        outcome = crowd_make_way(attempt, walker, path, length);
        attempt->path_used -= length;
    }
    return outcome;
}

/* ---- Leading ---- */

/* Lets the others try: what one order of precedence cannot untangle, another often can. Chance
 * picks its next tactic and its pause, or the same round of failures could repeat for ever. */
static void crowd_give_up(fw_crowd *crowd, fwi_walker *leader) {
    fw_random *random = &crowd->tally.random;
    leader->flags |= FWI_WALKER_DEMOTED;
    leader->setbacks =
        (leader->setbacks + fw_random_between(random, 1, 2)) % FWI_CROWD_MOST_SETBACKS;
    leader->nap = fw_random_between(random, 1, 2 * FWI_CROWD_NAP);
    leader->cornered = leader->strain = 0;
    leader->record = 0;
}

static void crowd_take_stock(const crowd_attempt *attempt, uint32_t value) {
    fwi_walker *leader = attempt->leader;
    if (leader->record == 0 || value < leader->record) {
        leader->record = value;
        leader->strain = 0;
    } else if (attempt->stirred && ++leader->strain > CROWD_PATIENCE << leader->setbacks) {
        crowd_give_up(attempt->crowd, leader);
    }
}

bool fwi_crowd_back_out(fw_crowd *crowd, fwi_walker *leader) {
    fwi_walker *cornered = &crowd->walkers[leader->cornered];
    uint32_t value = fwi_walker_value(crowd, leader, leader->at);
    crowd_attempt attempt = crowd_begin_attempt(crowd, leader, CROWD_LANE_STEPS);
    if (!(cornered->flags & FWI_WALKER_ALIVE) || !crowd_can_push(&attempt, leader->cornered) ||
        !(crowd_marks_under(crowd, cornered, cornered->at) & CROWD_LANE)) {
        leader->cornered = 0;
        return false;
    }
    if (fwi_walker_is_busy(cornered)) {
        return true;
    }
    crowd_pin(crowd, leader);
    crowd_outcome outcome = crowd_evict(&attempt, cornered);
    if (outcome == CROWD_REFUSED) {
        /* A new attempt has no pins, so this time the leader can be pushed too. */
        attempt = crowd_begin_attempt(crowd, leader, CROWD_LANE_STEPS);
        outcome = crowd_evict(&attempt, cornered);
    }
    if (outcome != CROWD_REFUSED) {
        crowd_take_stock(&attempt, value);
    } else if (leader->waited > fwi_min(leader->strain, CROWD_LAST_CHANCES)) {
        crowd_give_up(crowd, leader);
    }
    return true;
}

void fwi_crowd_push(fw_crowd *crowd, fwi_walker *leader, int32_t to) {
    uint32_t value = fwi_walker_value(crowd, leader, leader->at);
    crowd_attempt attempt = crowd_begin_attempt(crowd, leader, CROWD_LANE_STEPS);
    if (crowd_press_on(&attempt, leader, &to, 1) == CROWD_REFUSED) {
        leader->cornered = attempt.refuser;
    }
    crowd_take_stock(&attempt, value);
}

void fwi_crowd_dig_out(fw_crowd *crowd, fwi_walker *walker) {
    crowd_attempt attempt = crowd_begin_attempt(crowd, walker, 0);
    attempt.authority = 0;
    if (crowd_evict(&attempt, walker) == CROWD_REFUSED) {
        walker->flags |= FWI_WALKER_SETTLED;
        walker->nap = FWI_CROWD_NAP;
    }
}

bool fwi_crowd_must_yield(fw_crowd *crowd, fwi_walker *walker, int32_t to) {
    fwi_walker *leader = &crowd->walkers[walker->yields_to];
    bool under_way = (leader->flags & (FWI_WALKER_ALIVE | FWI_WALKER_SETTLED)) == FWI_WALKER_ALIVE;
    if (!under_way || leader->rank > walker->rank || walker->wariness <= 0) {
        walker->yields_to = 0;
        return false;
    }
    int32_t gap = fw_grid_distance(crowd->grid, fwi_grid_cell(crowd->grid, leader->at),
                                   fwi_grid_cell(crowd->grid, to));
    crowd_begin_attempt(crowd, leader, fwi_min(2 * (gap + walker->size), CROWD_LANE_STEPS));
    bool crosses = crowd_mark(crowd, walker, walker->at, to, 0) & CROWD_LANE;
    walker->wariness -= !crosses;
    return crosses;
}
