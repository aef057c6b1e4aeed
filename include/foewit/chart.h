/* State machines and statecharts, defined as tables. They run by the W3C SCXML algorithm.
 *
 *     static const fw_state states[] = {{"patrol"}, {"chase"}};
 *     static const fw_transition transitions[] = {
 *         {"patrol", "chase", "see && !hurt"},
 *         {"chase", "patrol", "!see", .after = 30},
 *     };
 *
 * A state runs the behaviour of the same name, if there is one. brain.h has the rest.
 *
 * Guards and scripts are expressions (expr.h) over percepts, variables, queries and these:
 *     time                      ticks since the state was entered
 *     In('chase')               whether a state is active
 *     _event.name, _event.data  the event being handled
 *     raise('hit')              an event that is handled before any from outside
 *     send('wake', ticks, 'id') an event for later, which cancel('id') withdraws
 *     log('label', value)       a line in the trace */
#ifndef FOEWIT_CHART_H
#define FOEWIT_CHART_H

#include "foewit/brain.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum fw_state_kind {
    FW_STATE_PLAIN,        /* one child is active at a time, if it has any */
    FW_STATE_PARALLEL,     /* all children are active together */
    FW_STATE_FINAL,        /* raises done.state.PARENT, or at the top ends the chart */
    FW_STATE_HISTORY,      /* as a target: the child that its parent was last in */
    FW_STATE_DEEP_HISTORY, /* as a target: the leaves that its parent was last in */
} fw_state_kind;

typedef struct fw_state {
    const char *name;
    const char *parent; /* a state listed earlier, or NULL for the top */
    fw_state_kind kind;
    const char *initial;  /* where to start inside it, or a history's default; NULL: first child */
    const char *on_entry; /* scripts: the first runs before `enter`, the second after `exit` */
    const char *on_exit;
    const char *on_initial; /* a script for when `initial` is followed */
    int32_t line;           /* for messages */
} fw_state;

/* Of the transitions that apply, the first listed on the innermost state is taken. */
typedef struct fw_transition {
    const char *from; /* NULL means any state */
    const char *to;   /* several states between blanks for parallel regions; NULL stays put */
    const char *when; /* a guard; NULL always holds */
    /* Names between blanks; "hit" also matches "hit.fire", and "*" any event but tick.
     * NULL means "tick", which each step sends once, so that a step takes one such transition.
     * "" needs no event: it is taken as soon as its guard holds, however many follow in a row. */
    const char *event;
    int32_t after;   /* ticks that must have passed in `from` */
    float chance;    /* of being taken when all else holds, up to 1; 0 also means always */
    const char *run; /* a script, between the exits and the entries */
    bool internal;   /* does not leave `from` when all targets are inside it */
    int32_t line;    /* for messages */
} fw_transition;

typedef struct fw_chart_desc {
    const fw_state *states;
    int32_t state_count;
    const fw_transition *transitions;
    int32_t transition_count;
    fw_bindings bindings;
    const char *initial;  /* NULL means the first state */
    const char *on_start; /* a script that runs before any state is entered */
    const char *file;     /* for messages */
    int32_t line;
    fw_allocator allocator;
} fw_chart_desc;

FW_API fw_status fw_chart_create(const fw_chart_desc *desc, fw_brain **brain, fw_error *error);

#ifdef __cplusplus
}
#endif

#endif
