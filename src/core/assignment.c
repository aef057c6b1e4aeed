/* The Hungarian method in its shortest-path form, with several places a role. Members are seated
 * one by one, each by the cheapest chain of moves that ends in a role with room. */
#include "core/assignment.h"

#include <math.h>

enum { ASSIGNMENT_UNSEATED = -1 };

static void assignment_offer(fwi_role *role, int32_t member, double distance) {
    if (distance < role->distance && !role->settled) {
        role->distance = distance;
        role->mover = member;
    }
}

static double assignment_priced(const fwi_assignment *problem, const float *costs, int32_t held,
                                int32_t role) {
    return costs[role] - (held == role ? problem->inertia : 0) + problem->roles[role].price;
}

/* Notes each role that is cheaper to reach by moving `member` out of the one that it has. */
static void assignment_try_moving(const fwi_assignment *problem, int32_t member) {
    fwi_role *roles = problem->roles;
    int32_t idle = problem->role_count, from = problem->members[member].role;
    int32_t held = problem->held ? problem->held[member] : ASSIGNMENT_UNSEATED;
    const float *costs = problem->costs_of(problem->user, member);
    double start = from == ASSIGNMENT_UNSEATED
                       ? 0
                       : roles[from].distance - assignment_priced(problem, costs, held, from);
    for (int32_t role = 0; role < idle; role++) {
        assignment_offer(&roles[role], member,
                         start + assignment_priced(problem, costs, held, role));
    }

    /* Getting no role costs more than any reshuffle of the others could save. */
    double step = problem->largest_cost + problem->inertia;
    assignment_offer(&roles[idle], member, start + (step > 0 ? step * 2 * (idle + 1) : 1));
}

/* On a tie, a role with room comes first, which ends the search. */
static int32_t assignment_nearest(const fwi_assignment *problem) {
    const fwi_role *roles = problem->roles;
    int32_t best = problem->role_count;
    for (int32_t index = 0; index < problem->role_count; index++) {
        const fwi_role *role = &roles[index];
        if (!role->settled && (role->distance < roles[best].distance ||
                               (role->distance == roles[best].distance && roles[best].room == 0))) {
            best = index;
        }
    }
    return best;
}

static void assignment_move(const fwi_assignment *problem, int32_t index, int32_t role) {
    fwi_role *roles = problem->roles;
    fwi_member *members = problem->members, *member = &members[index];
    if (member->role != ASSIGNMENT_UNSEATED) {
        roles[member->role].room++;
        *(member->previous >= 0 ? &members[member->previous].next : &roles[member->role].first) =
            member->next;
        if (member->next >= 0) {
            members[member->next].previous = member->previous;
        }
    }
    *member = (fwi_member){role, -1, roles[role].first};
    if (member->next >= 0) {
        members[member->next].previous = index;
    }
    roles[role].first = index;
    roles[role].room--;
}

static void assignment_seat(const fwi_assignment *problem, int32_t newcomer) {
    fwi_role *roles = problem->roles;
    fwi_member *members = problem->members;
    for (int32_t role = 0; role <= problem->role_count; role++) {
        roles[role].distance = INFINITY;
        roles[role].settled = false;
    }
    members[newcomer].role = ASSIGNMENT_UNSEATED;
    assignment_try_moving(problem, newcomer);
    int32_t end = assignment_nearest(problem);
    for (; roles[end].room == 0; end = assignment_nearest(problem)) {
        roles[end].settled = true;
        for (int32_t member = roles[end].first; member >= 0; member = members[member].next) {
            assignment_try_moving(problem, member);
        }
    }
    for (int32_t role = 0; role < problem->role_count; role++) {
        roles[role].price += roles[role].settled ? roles[end].distance - roles[role].distance : 0;
    }
    while (end != ASSIGNMENT_UNSEATED) {
        int32_t vacated = members[roles[end].mover].role;
        assignment_move(problem, roles[end].mover, end);
        end = vacated;
    }
}

void fwi_assignment_solve(const fwi_assignment *problem) {
    for (int32_t role = 0; role < problem->role_count; role++) {
        int32_t room = problem->places ? problem->places[role] : 1;
        problem->roles[role] = (fwi_role){.first = -1, .room = room};
    }
    problem->roles[problem->role_count] = (fwi_role){.first = -1, .room = INT32_MAX};
    for (int32_t member = 0; member < problem->member_count; member++) {
        assignment_seat(problem, member);
    }
}
