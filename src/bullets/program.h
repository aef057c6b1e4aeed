/* A compiled pattern. Volleys and BulletML become instructions for the same small machine. */
#ifndef FOEWIT_BULLETS_PROGRAM_H
#define FOEWIT_BULLETS_PROGRAM_H

#include "decide/expr.h"
#include "foewit/pattern.h"

enum {
    FWI_SCRIPT_MAX_STACK = 512, /* numbers: parameters, loop counters and return addresses */
    FWI_SCRIPT_MAX_TOPS = 256,
    FWI_SCRIPT_MAX_PARAMETERS = 99,
    FWI_SCRIPT_LINK = 2, /* what a call keeps on the stack: where it came from, and that frame */
    FWI_SCRIPT_NOWHERE = -1,
};

#define FWI_SCRIPT_MISSING_PARAMETER 1.0

typedef enum fwi_script_op {
    /* Commands, which a wait holds back. */
    FWI_DO_NOTHING,
    FWI_DO_WAIT,
    FWI_DO_VANISH,
    FWI_DO_VOLLEY,    /* `link` indexes the volleys */
    FWI_DO_DIRECTION, /* of the next shot */
    FWI_DO_SPEED,
    FWI_DO_SHOOT, /* `link` is the routine of the bullet's script, or nowhere */
    FWI_DO_TERM,  /* of the changes that follow */
    FWI_DO_CHANGE_DIRECTION,
    FWI_DO_CHANGE_SPEED,
    FWI_DO_CHANGE_DRIFT, /* `link` is 0 for <horizontal> and 1 for <vertical> */
    FWI_DO_REPEAT,
    FWI_DO_CALL, /* `link` is a routine, and its parameters are the next `count` instructions */
    FWI_DO_JUMP, /* a call that can never return, and so forgets its caller */
    FWI_DO_PARAMETER,
    /* Bookkeeping, which runs as soon as the command before it has. */
    FWI_DO_LOOP, /* `link` is the first instruction of the body */
    FWI_DO_RETURN,
    FWI_DO_NEXT_FRAME,
    FWI_DO_END,
} fwi_script_op;

/* BulletML's `type`: what a number is measured from. */
typedef enum fwi_script_basis {
    FWI_FROM_AIM,
    FWI_FROM_ABSOLUTE,
    FWI_FROM_RELATIVE,
    FWI_FROM_SEQUENCE,
} fwi_script_basis;

typedef struct fwi_script_instruction {
    uint8_t op, basis, count;
    int32_t link;
    const fwi_expr *formula; /* NULL when the number is `constant` */
    double constant;
} fwi_script_instruction;

/* A routine's frame on the stack is $rank and then $1, $2 and so on. */
typedef struct fwi_script_routine {
    int32_t entry, frame_size;
} fwi_script_routine;

struct fw_pattern {
    fwi_arena arena; /* holds the pattern itself and its formulas */
    fwi_script_instruction *code;
    size_t code_capacity;
    int32_t code_size;
    fwi_script_routine *routines; /* an emitter runs the first `top_count` side by side */
    int32_t top_count;
    int32_t stack_size;
    fw_volley *volleys;
    bool horizontal;
    uint64_t fingerprint; /* of the shape of the code, which a snapshot's threads depend on */
};

/* False when out of memory. */
bool fwi_pattern_emit(fw_pattern *pattern, fwi_script_instruction instruction);

fw_status fwi_pattern_compile_parts(fw_pattern *pattern, const fw_pattern_desc *desc,
                                    fw_error *error);
fw_status fwi_pattern_compile_script(fw_pattern *pattern, const fw_pattern_desc *desc,
                                     fw_error *error);

#endif
