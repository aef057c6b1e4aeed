#ifndef FOEWIT_SQUAD_SQUAD_H
#define FOEWIT_SQUAD_SQUAD_H

#include "core/arena.h"
#include "core/assignment.h"
#include "foewit/squad.h"

typedef struct fwi_flank_spot {
    fw_cell cell;
    float clearance; /* squared, to the nearest place chosen so far; below 0 once it is too near */
} fwi_flank_spot;

struct fw_squad {
    fwi_arena arena;
    int32_t max_members, max_roles;
    fwi_member *members;
    fwi_role *roles; /* with one more at the end, for those who get none */

    /* For flanks. */
    fwi_flank_spot *spots;
    fw_cell *places;
    float *costs;
    int32_t *choices;
};

#endif
