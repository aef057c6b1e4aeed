/* Which BulletML elements there are, and what each may hold. */
#ifndef FOEWIT_BULLETS_GRAMMAR_H
#define FOEWIT_BULLETS_GRAMMAR_H

#include "bullets/program.h"

typedef enum fwi_tag {
    FWI_TAG_ACTION,
    FWI_TAG_FIRE,
    FWI_TAG_BULLET,
    FWI_TAG_ACTION_REF, /* the references follow in the order of what they refer to */
    FWI_TAG_FIRE_REF,
    FWI_TAG_BULLET_REF,
    FWI_TAG_BULLETML,
    FWI_TAG_REPEAT,
    FWI_TAG_CHANGE_DIRECTION,
    FWI_TAG_CHANGE_SPEED,
    FWI_TAG_ACCEL,
    FWI_TAG_VANISH,
    FWI_TAG_WAIT, /* from here on they hold a formula */
    FWI_TAG_DIRECTION,
    FWI_TAG_SPEED,
    FWI_TAG_HORIZONTAL,
    FWI_TAG_VERTICAL,
    FWI_TAG_TERM,
    FWI_TAG_TIMES,
    FWI_TAG_PARAM,
    FWI_TAG_UNKNOWN,
} fwi_tag;

/* An <action>, <fire> or <bullet> with a label. */
typedef struct fwi_definition {
    const fw_script_element *element;
    fwi_tag tag;
    int32_t order;   /* in the file */
    int32_t routine; /* for the compiler; starts as FWI_SCRIPT_NOWHERE */
} fwi_definition;

typedef struct fwi_grammar {
    const fw_pattern_desc *desc;
    fw_error *error;
    fwi_definition *definitions; /* in file order; the caller releases them */
    size_t definition_count, definition_capacity;
    int32_t elements;
} fwi_grammar;

/* Checks the whole of desc->script and lists its definitions. */
fw_status fwi_grammar_check(fwi_grammar *grammar);

/* The rest are for elements that have passed that check. */
fwi_tag fwi_tag_of(const fw_script_element *element);
fwi_script_basis fwi_basis_of(const fw_script_element *element);

/* The first child with that tag, or NULL. */
const fw_script_element *fwi_child_of(const fw_script_element *element, fwi_tag tag);

#endif
