#include "squad/squad.h"

#include <math.h>

static const float *role_costs_of(void *user, int32_t member) {
    const fw_role_query *query = user;
    return query->role_count > 0 ? query->costs + (size_t)member * (size_t)query->role_count : NULL;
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
    fw_role_query asked = *query;
    fwi_assignment_solve(&(fwi_assignment){
        .member_count = query->member_count,
        .role_count = query->role_count,
        .costs_of = role_costs_of,
        .user = &asked,
        .largest_cost = largest,
        .places = query->places,
        .held = roles,
        .inertia = query->inertia,
        .members = squad->members,
        .roles = squad->roles,
    });
    for (int32_t member = 0; member < query->member_count; member++) {
        int32_t role = squad->members[member].role;
        roles[member] = role == idle ? FW_NO_ROLE : role;
    }
    return squad->roles[idle].first < 0 ? FW_OK : FW_PARTIAL;
}
