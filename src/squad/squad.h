#ifndef FOEWIT_SQUAD_SQUAD_H
#define FOEWIT_SQUAD_SQUAD_H

#include "core/arena.h"
#include "foewit/squad.h"

typedef struct squad_member {
    int32_t role;
    int32_t previous, next; /* among the holders of that role, or -1 */
} squad_member;

typedef struct squad_role {
    double price;    /* what a place in it is worth, once all are taken */
    double distance; /* the cost of making room in it for the member being seated */
    int32_t mover;   /* who would move in */
    int32_t first, room;
    bool settled;
} squad_role;

typedef struct squad_spot {
    fw_cell cell;
    float clearance; /* squared, to the nearest place chosen so far; below 0 once it is too near */
} squad_spot;

struct fw_squad {
    fwi_arena arena;
    int32_t max_members, max_roles;
    squad_member *members;
    squad_role *roles; /* with one more at the end, for those who get none */

    /* For flanks. */
    squad_spot *spots;
    fw_cell *places;
    float *costs;
    int32_t *choices;
};

#endif
