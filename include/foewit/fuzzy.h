/* Decisions by degree: membership curves, fuzzy state machines, utility selection, and the chooser
 * that makes an AI a little less predictable.
 *
 * A definition is shared and never changes. An agent's whole state is a few numbers that you own
 * (its degrees, or its current option), so saving it or rolling it back is a copy. Calls that take
 * `count` work on that many agents, whose rows lie one after another; 1 steps a single agent. */
#ifndef FOEWIT_FUZZY_H
#define FOEWIT_FUZZY_H

#include "foewit/draw.h"
#include "foewit/random.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The most inputs, states, outputs or options in one definition. */
#define FW_FUZZY_MAX 256

/* The most terms in one rule or option. */
#define FW_FUZZY_TERMS 6

typedef enum fw_curve_shape {
    FW_CURVE_NONE,      /* ends a list of terms */
    FW_CURVE_RISING,    /* 0 up to at[0], 1 from at[1] */
    FW_CURVE_FALLING,   /* 1 up to at[0], 0 from at[1] */
    FW_CURVE_TRIANGLE,  /* 0 up to at[0], 1 at at[1], 0 from at[2] */
    FW_CURVE_TRAPEZOID, /* 0 up to at[0], 1 from at[1] to at[2], 0 from at[3] */
} fw_curve_shape;

/* Bends the slopes of a curve. */
typedef enum fw_hedge {
    FW_HEDGE_NONE,
    FW_HEDGE_VERY,     /* the square */
    FW_HEDGE_SOMEWHAT, /* the square root */
    FW_HEDGE_SMOOTH,   /* an S: 3d^2 - 2d^3 */
} fw_hedge;

/* Turns a measurement into a degree from 0 to 1. */
typedef struct fw_curve {
    fw_curve_shape shape;
    float at[4]; /* never falling; two equal points make a step, whose edge counts as 1 */
    fw_hedge hedge;
    bool negated; /* 1 less the degree, after the hedge */
} fw_curve;

/* The degree of `value`. A curve that is not valid, or a value that is not finite, gives 0. */
FW_API float fw_curve_degree(const fw_curve *curve, float value);

/* "The input is such", as in {HEALTH, {FW_CURVE_FALLING, {20, 60}}} for "health is low". */
typedef struct fw_fuzzy_term {
    int32_t input;
    fw_curve curve;
    bool reads_state; /* machines only: `input` names a state, whose degree so far is measured */
} fw_fuzzy_term;

/* If the terms hold, then the state is active to that degree. A state's strongest rule counts. */
typedef struct fw_fuzzy_rule {
    int32_t state;
    fw_fuzzy_term terms[FW_FUZZY_TERMS]; /* with none, the rule always holds */
    bool any;                            /* OR (the greatest term) in place of AND (the least) */
    float weight;                        /* scales the rule, up to 1; 0 means 1 */
} fw_fuzzy_rule;

typedef struct fw_fuzzy_state {
    const char *name;     /* for drawing; may be NULL */
    const float *outputs; /* `output_count` values: what this state alone would ask for */
    float rise, fall;     /* the fastest change of its degree, per unit of time; 0 is at once */
} fw_fuzzy_state;

/* A fuzzy state machine: every state is active at once, each to its own degree. */
typedef struct fw_fuzzy fw_fuzzy;

typedef struct fw_fuzzy_desc {
    int32_t input_count, output_count;
    const fw_fuzzy_state *states;
    int32_t state_count;
    const fw_fuzzy_rule *rules;
    int32_t rule_count;
    fw_allocator allocator;
} fw_fuzzy_desc;

FW_API fw_status fw_fuzzy_create(const fw_fuzzy_desc *desc, fw_fuzzy **fuzzy, fw_error *error);
FW_API void fw_fuzzy_destroy(fw_fuzzy *fuzzy);

/* Moves each agent's `degrees` (one a state, starting as zeros) toward what the rules say of its
 * `inputs`, as far as `elapsed` units of time allow. `outputs`, which may be NULL, gets the states'
 * outputs averaged by degree, or zeros when no state is active. A failure changes nothing. */
FW_API fw_status fw_fuzzy_step(const fw_fuzzy *fuzzy, int32_t count, const float *inputs,
                               float elapsed, float *degrees, float *outputs);

/* One agent's degrees as labelled bars that fill `box`. */
FW_API void fw_fuzzy_draw(const fw_fuzzy *fuzzy, const float *degrees, fw_rect box,
                          fw_draw_list *list);

/* Scores `weight` times the product of its terms, so any one of them can veto it. */
typedef struct fw_utility_option {
    const char *name; /* for drawing; may be NULL */
    fw_fuzzy_term terms[FW_FUZZY_TERMS];
    float weight; /* 0 means 1 */
} fw_utility_option;

/* Picks the one option with the best score. */
typedef struct fw_utility fw_utility;

typedef struct fw_utility_desc {
    int32_t input_count;
    const fw_utility_option *options;
    int32_t option_count;
    float inertia; /* a rival must beat the current option by this share: 0.2 is by 20% */
    fw_allocator allocator;
} fw_utility_desc;

FW_API fw_status fw_utility_create(const fw_utility_desc *desc, fw_utility **utility,
                                   fw_error *error);
FW_API void fw_utility_destroy(fw_utility *utility);

/* Updates each agent's entry in `choices`: an option, or -1 at the start and when all score 0. The
 * earlier option wins a tie. `scores`, which may be NULL, gets one score an option for each agent.
 * After a failure nothing has changed. */
FW_API fw_status fw_utility_select(const fw_utility *utility, int32_t count, const float *inputs,
                                   int32_t *choices, float *scores);

/* One agent's scores as labelled bars that fill `box`, with its choice lit. */
FW_API void fw_utility_draw(const fw_utility *utility, const float *scores, int32_t choice,
                            fw_rect box, fw_draw_list *list);

/* Fuzzy behaviour: usually the best option, sometimes another that is plausible. */
typedef struct fw_chooser {
    float chance;      /* of passing over the best, from 0 to 1 */
    int32_t shortlist; /* how many runners-up are plausible, up to 16; 0 means 3 */
    float margin;      /* and how far below the best score they may be; 0 means any distance */
} fw_chooser;

/* For each of `count` agents with `option_count` scores, writes the index of the best or, with the
 * chooser's chance, of a plausible runner-up, each as likely as the next. */
FW_API fw_status fw_fuzzy_choose(const fw_chooser *chooser, int32_t count, const float *scores,
                                 int32_t option_count, fw_random *random, int32_t *choices);

#ifdef __cplusplus
}
#endif

#endif
