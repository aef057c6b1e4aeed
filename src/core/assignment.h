/* The cheapest way to give members roles, where each role has room for some number of them. */
#ifndef FOEWIT_CORE_ASSIGNMENT_H
#define FOEWIT_CORE_ASSIGNMENT_H

#include "foewit/core.h"

typedef struct fwi_member {
    int32_t role;
    int32_t previous, next; /* among the holders of that role, or -1 */
} fwi_member;

typedef struct fwi_role {
    double price;    /* what a place in it is worth, once all are taken */
    double distance; /* the cost of making room in it for the member being seated */
    int32_t mover;   /* who would move in */
    int32_t first, room;
    bool settled;
} fwi_role;

typedef struct fwi_assignment {
    int32_t member_count, role_count;

    /* A member's cost for each role, good until the next call. Infinity forbids the role. */
    const float *(*costs_of)(void *user, int32_t member);
    void *user;
    double largest_cost; /* no finite cost is farther from 0 */

    const int32_t *places; /* by role; NULL gives each one */
    const int32_t *held; /* by member: the role that is cheaper for it by `inertia`; may be NULL */
    double inertia;

    fwi_member *members;
    fwi_role *roles; /* with one more at the end, for those who get none */
} fwi_assignment;

/* Seats as many members as can be, at the least cost in all, and sets the `role` of each. */
void fwi_assignment_solve(const fwi_assignment *problem);

#endif
