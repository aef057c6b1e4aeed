/* The Hungarian method in its shortest-path form, with several places a role. Members are seated
 * one by one, each by the cheapest chain of moves that ends in a role with room. */
#include "core/numbers.h"
#include "squad/squad.h"

typedef struct role_problem {
    fw_squad *squad;
    const fw_role_query *query;
    const int32_t *held;
    double idle_cost; /* of getting no role: more than any reshuffle of the others could save */
} role_problem;

static double role_priced_cost(const role_problem *problem, int32_t member, int32_t role) {
    const fw_role_query *query = problem->query;
    if (role == query->role_count) {
        return problem->idle_cost;
    }
    double cost = query->costs[member * query->role_count + role];
    return cost - (problem->held[member] == role ? query->inertia : 0) +
           problem->squad->roles[role].price;
}

/* Notes each role that is cheaper to reach by moving `member`, at a cost so far of `start`. */
static void role_try_moving(const role_problem *problem, int32_t member, double start) {
    for (int32_t index = 0; index <= problem->query->role_count; index++) {
        squad_role *role = &problem->squad->roles[index];
        double distance = start + role_priced_cost(problem, member, index);
        if (!role->settled && distance < role->distance) {
            role->distance = distance;
            role->mover = member;
        }
    }
}

/* On a tie, a role with room comes first, which ends the search. */
static int32_t role_nearest(const role_problem *problem) {
    const squad_role *roles = problem->squad->roles;
    int32_t best = problem->query->role_count;
    for (int32_t index = 0; index < problem->query->role_count; index++) {
        const squad_role *role = &roles[index];
        if (!role->settled && (role->distance < roles[best].distance ||
                               (role->distance == roles[best].distance && roles[best].room == 0))) {
            best = index;
        }
    }
    return best;
}

static void role_move(fw_squad *squad, int32_t index, int32_t role) {
    squad_member *member = &squad->members[index];
    if (member->role != FW_NO_ROLE) {
        squad->roles[member->role].room++;
        *(member->previous >= 0 ? &squad->members[member->previous].next
                                : &squad->roles[member->role].first) = member->next;
        if (member->next >= 0) {
            squad->members[member->next].previous = member->previous;
        }
    }
    *member = (squad_member){role, -1, squad->roles[role].first};
    if (member->next >= 0) {
        squad->members[member->next].previous = index;
    }
    squad->roles[role].first = index;
    squad->roles[role].room--;
}

static void role_seat(const role_problem *problem, int32_t newcomer) {
    fw_squad *squad = problem->squad;
    squad_role *roles = squad->roles;
    for (int32_t role = 0; role <= problem->query->role_count; role++) {
        roles[role].distance = INFINITY;
        roles[role].settled = false;
    }
    squad->members[newcomer].role = FW_NO_ROLE;
    role_try_moving(problem, newcomer, 0);
    int32_t end = role_nearest(problem);
    for (; roles[end].room == 0; end = role_nearest(problem)) {
        roles[end].settled = true;
        for (int32_t member = roles[end].first; member >= 0; member = squad->members[member].next) {
            role_try_moving(problem, member,
                            roles[end].distance - role_priced_cost(problem, member, end));
        }
    }
    for (int32_t role = 0; role < problem->query->role_count; role++) {
        roles[role].price += roles[role].settled ? roles[end].distance - roles[role].distance : 0;
    }
    while (end != FW_NO_ROLE) {
        int32_t vacated = squad->members[roles[end].mover].role;
        role_move(squad, roles[end].mover, end);
        end = vacated;
    }
}

static fw_status role_check(const fw_squad *squad, const fw_role_query *query, const int32_t *held,
                            double *largest) {
    if (!squad || !query || query->member_count < 0 || query->role_count < 0 ||
        !isfinite(query->inertia) || query->inertia < 0 || (query->member_count > 0 && !held) ||
        (query->member_count > 0 && query->role_count > 0 && !query->costs)) {
        return FW_BAD_ARGUMENT;
    }
    if (query->member_count > squad->max_members || query->role_count > squad->max_roles) {
        return FW_OVER_LIMIT;
    }
    bool valid = true;
    for (int32_t role = 0; query->places && role < query->role_count; role++) {
        valid &= query->places[role] >= 0;
    }
    for (int32_t member = 0; member < query->member_count; member++) {
        valid &= held[member] >= FW_NO_ROLE && held[member] < query->role_count;
    }
    for (int32_t i = 0; i < query->member_count * query->role_count; i++) {
        double cost = query->costs[i];
        valid &= cost > -INFINITY;
        *largest = isfinite(cost) && fabs(cost) > *largest ? fabs(cost) : *largest;
    }
    return valid ? FW_OK : FW_BAD_ARGUMENT;
}

fw_status fw_squad_assign(fw_squad *squad, const fw_role_query *query, int32_t *roles) {
    double largest = 0;
    fw_status status = role_check(squad, query, roles, &largest);
    if (status != FW_OK) {
        return status;
    }
    int32_t idle = query->role_count;
    for (int32_t role = 0; role <= idle; role++) {
        int32_t room = role == idle ? INT32_MAX : query->places ? query->places[role] : 1;
        squad->roles[role] = (squad_role){.first = -1, .room = room};
    }
    double step = largest + query->inertia;
    role_problem problem = {squad, query, roles, step > 0 ? step * 2 * (idle + 1) : 1};
    for (int32_t member = 0; member < query->member_count; member++) {
        role_seat(&problem, member);
    }
    for (int32_t member = 0; member < query->member_count; member++) {
        int32_t role = squad->members[member].role;
        roles[member] = role == idle ? FW_NO_ROLE : role;
    }
    return squad->roles[idle].first < 0 ? FW_OK : FW_PARTIAL;
}
