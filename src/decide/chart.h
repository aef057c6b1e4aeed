/* A compiled statechart. States are numbered in document order, so a state's descendants are a
 * range. An agent keeps one slot for each region that can be active at once, holding its leaf. */
#ifndef FOEWIT_DECIDE_CHART_H
#define FOEWIT_DECIDE_CHART_H

#include "decide/agents.h"
#include "foewit/chart.h"

/* The events that every chart has. */
enum { FWI_EVENT_ANY, FWI_EVENT_TICK, FWI_EVENT_NONE };

typedef struct fwi_event {
    const char *name;
    double value;  /* of _event.name */
    int32_t wider; /* the event that its name less one part stands for, or -1 */
} fwi_event;

typedef struct fwi_indices {
    const int32_t *items;
    int32_t count;
} fwi_indices;

typedef struct fwi_transition {
    int32_t source;
    int32_t domain; /* the state inside which it exits and enters, or -1 when it has no target */
    fwi_indices targets, events;
    uint32_t after;
    float chance;
    const fwi_expr *guard, *script;
    const char *why;
} fwi_transition;

typedef struct fwi_state {
    fw_state_kind kind;
    int32_t first_transition, transition_end;
    int32_t width;       /* the slots that it spans */
    uint32_t history_at; /* where an agent keeps those slots as they last were, or 0 */
    int32_t done_event, error_event;
    bool restless; /* it or an ancestor has a transition without an event */
    fwi_indices initial;
    const fwi_expr *on_entry, *on_exit, *on_initial;
} fwi_state;

typedef struct fwi_chart {
    fwi_state *states;
    fwi_transition *transitions;
    fwi_event *events;
    int32_t transition_count, event_count;
    fwi_names event_names;
    bool restless; /* some state is */
} fwi_chart;

/* What the engine needs while it moves one agent. */
typedef struct fwi_chart_work {
    fwi_mailbox raised;
    int32_t *chosen;   /* the transitions of one microstep */
    uint16_t *aimed;   /* for each state, the child that is about to be entered, or 0 */
    uint16_t *fallen;  /* for each state, a history child whose default was followed, or 0 */
    uint64_t *visited; /* for each state, the latest round in which it was asked for a transition */
    uint64_t round;
    bool moved;
    const bool *kept; /* during a load: the states that keep their timers, while nothing is run */
} fwi_chart_work;

extern const fwi_engine fwi_chart_engine;

static inline fwi_chart_work *fwi_chart_work_of(const fw_agents *agents) {
    return agents->workspace;
}

static inline bool fwi_state_is_history(const fwi_state *state) {
    return state->kind == FW_STATE_HISTORY || state->kind == FW_STATE_DEEP_HISTORY;
}

static inline bool fwi_chart_is_active(const fw_brain *brain, const fwi_agent *state,
                                       int32_t part) {
    return fwi_part_contains(brain, part, state->slots[brain->parts[part].slot]);
}

static inline bool fwi_indices_have(fwi_indices indices, int32_t wanted) {
    for (int32_t i = 0; i < indices.count; i++) {
        if (indices.items[i] == wanted) {
            return true;
        }
    }
    return false;
}

/* A shortcut goes from a leaf to one beside it, with nothing to run but their behaviours. */
FWI_INLINE void fwi_chart_take_shortcut(fw_agents *agents, fwi_agent *state,
                                        fwi_shortcut shortcut) {
    agents->state = state;
    state->change = shortcut.change;
    fwi_agent_end_lull(agents->brain, state);
    fwi_agents_exit(agents, state->slots[0]);
    state->slots[0] = shortcut.target;
    *fwi_agent_word(state, agents->leaf_timer_at) = state->now;
    fwi_agents_enter(agents, shortcut.target);
}

/* chart_tables.c */
void fwi_chart_lay_out(fwi_builder *builder, fwi_chart *chart);
void fwi_chart_tabulate(fwi_builder *builder, fwi_chart *chart);

/* chart_move.c: exits and entries. Aim at the targets, then enter below the same state. */
void fwi_chart_exit_below(fw_agents *agents, int32_t index);
void fwi_chart_aim(fw_agents *agents, fwi_indices targets, int32_t top);
void fwi_chart_enter_below(fw_agents *agents, int32_t state);

/* What entering and leaving one state run. */
void fwi_chart_arrive(fw_agents *agents, int32_t index);
void fwi_chart_leave(fw_agents *agents, int32_t index);

/* chart_run.c: runs the script that gives the chart's data its first values. */
void fwi_chart_set_up_data(fw_agents *agents);

/* chart_events.c */
int32_t fwi_chart_find_event(const fwi_chart *chart, const char *name);
fwi_message fwi_chart_message(const fw_agents *agents, int32_t event, double data);
void fwi_chart_raise(fw_agents *agents, int32_t event, double data);
double fwi_chart_call(fw_agents *agents, const fwi_call *call, double first, double second);
bool fwi_chart_take_due(fw_agents *agents, fwi_message *message);

#endif
