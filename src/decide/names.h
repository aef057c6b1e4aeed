/* Names and texts in a hash table that lives in an arena. */
#ifndef FOEWIT_DECIDE_NAMES_H
#define FOEWIT_DECIDE_NAMES_H

#include "core/arena.h"

typedef struct fwi_name {
    uint64_t key;
    const char *text; /* NULL in an empty place */
    int32_t index;
} fwi_name;

typedef struct fwi_names {
    fwi_name *places;
    size_t capacity, count;
} fwi_names;

/* The index kept for the first `length` bytes of `text`, or -1. */
int32_t fwi_names_find_part(const fwi_names *names, const char *text, size_t length);
int32_t fwi_names_find(const fwi_names *names, const char *text);

/* Copies a name that is not there yet, and returns the copy or NULL. */
const char *fwi_names_add(fwi_names *names, fwi_arena *arena, const char *text, size_t length,
                          int32_t index);

/* The text for which fw_expr_text gives `value`, or NULL. */
const char *fwi_names_text(const fwi_names *names, double value);

/* Steps through words between blanks. Returns the length of the one now at `*text`, or 0. */
size_t fwi_next_word(const char **text, size_t previous_length);

#endif
