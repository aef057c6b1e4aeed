/* What the two passes over a BulletML script share: writing its code, and sizing its stack. */
#ifndef FOEWIT_BULLETS_COMPILER_H
#define FOEWIT_BULLETS_COMPILER_H

#include "bullets/grammar.h"

typedef struct fwi_routine_draft {
    const fw_script_element *element;
    int32_t owner; /* whose parameters it reads: itself, unless it is a bullet's script */
    int32_t entry, frame_size;
    int32_t stack_size; /* with all that it calls; 0 until measured */
    bool measuring;
} fwi_routine_draft;

typedef struct fwi_script_compiler {
    fwi_grammar grammar;
    fw_pattern *pattern;
    fw_status status; /* the first failure sticks */
    fwi_routine_draft *drafts;
    size_t draft_count, draft_capacity;
    int32_t current; /* the draft being written */
    size_t formula_bytes;
} fwi_script_compiler;

/* Sets the pattern's routines and stack size, and turns calls that never return into jumps. */
fw_status fwi_script_link(fwi_script_compiler *compiler);

#endif
