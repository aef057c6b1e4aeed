/* Bullet patterns, compiled once and then played by any number of emitters (see bullets.h).
 *
 * Build one from volleys, or from a BulletML script: formats/bulletml.h reads those from files. */
#ifndef FOEWIT_PATTERN_H
#define FOEWIT_PATTERN_H

#include "foewit/bullets.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A pattern holds at most this many volleys, with repeats written out, or script elements. */
#define FW_MAX_PATTERN_SIZE 200000

/* The most levels of parts or of script elements. */
#define FW_MAX_PATTERN_DEPTH 256

typedef enum fw_pattern_kind {
    FW_PATTERN_VOLLEY,   /* fires `volley` */
    FW_PATTERN_PAUSE,    /* fires nothing */
    FW_PATTERN_SEQUENCE, /* plays `parts` one after another */
    FW_PATTERN_LAYER,    /* plays `parts` at once, and lasts as long as the longest */
    FW_PATTERN_WEAVE,    /* takes a volley from each of `parts` in turn, with the wait after it */
} fw_pattern_kind;

/* A spiral is {.volley = {.speed = 3}, .wait = 2, .repeat = 60, .spin = 0.3f}. */
typedef struct fw_pattern_part {
    fw_pattern_kind kind;
    fw_volley volley;
    const struct fw_pattern_part *parts;
    int32_t part_count;
    int32_t wait;   /* frames after each repeat */
    int32_t repeat; /* 0 means once */
    float spin;     /* radians added to the headings with each repeat */
} fw_pattern_part;

/* One BulletML element, as plain data. */
typedef struct fw_script_element {
    const char *name; /* such as "fire" */
    const char *type; /* its attributes, or NULL */
    const char *label;
    const char *text; /* its formula, or NULL */
    const struct fw_script_element *children;
    int32_t child_count;
    int32_t line; /* for messages */
} fw_script_element;

/* Give one of `part` and `script`. */
typedef struct fw_pattern_desc {
    const fw_pattern_part *part;
    const fw_script_element *script; /* the <bulletml> element */
    const char *name;                /* for messages */
    fw_allocator allocator;
} fw_pattern_desc;

FW_API fw_status fw_pattern_create(const fw_pattern_desc *desc, fw_pattern **pattern,
                                   fw_error *error);
FW_API void fw_pattern_destroy(fw_pattern *pattern);

#ifdef __cplusplus
}
#endif

#endif
