/* A set of agents, and what it asks of the engine that runs its brain. */
#ifndef FOEWIT_DECIDE_AGENTS_H
#define FOEWIT_DECIDE_AGENTS_H

#include "core/cpu.h"
#include "decide/brain.h"

enum { FWI_INPUT_TIME, FWI_INPUT_EVENT_NAME, FWI_INPUT_EVENT_DATA, FWI_INPUT_COUNT };

typedef struct fwi_message {
    int32_t agent, event;
    double name, data;
} fwi_message;

typedef struct fwi_mailbox {
    fwi_message *messages;
    int32_t first, count, capacity;
    int32_t limit; /* that the capacity may grow to */
} fwi_mailbox;

/* A brain that runs inside a part, and the variables that the two share. */
typedef struct fwi_nested {
    fw_agents *agents;
    int32_t (*shared)[2]; /* ours, then theirs */
    int32_t shared_count;
} fwi_nested;

/* All that stepping one agent needs to know of a part, ready in one cache line. */
typedef struct fwi_cue {
    fw_call call;                                    /* for the agent in focus */
    void (*update)(void *user, const fw_call *call); /* never NULL */
    /* Its row of the calm table, or zeros when an agent in it has more to mind than this update. */
    const uint32_t *calm;
    const fwi_shortcut *shortcuts; /* its row of those, or NULL when the engine must move it */
} fwi_cue;

struct fw_agents {
    const fw_brain *brain;
    fwi_cue *cues; /* one for each part */
    /* These three are the brain's, one load nearer. */
    size_t agent_size;
    uint32_t leaf_timer_at, calm_mask;
    uint8_t *states, *own_states;
    fw_agents_desc desc;
    fwi_arena arena;
    fwi_nested *nested;
    int32_t nested_count;
    fwi_names texts; /* those that the brain does not have */
    size_t text_bytes;

    /* The call in progress. */
    bool busy, had_mail;
    fw_status status;
    fwi_mailbox mailbox;

    /* The agent that is deciding. */
    int32_t agent, part, work_left;
    uint8_t result; /* of its update */
    uint32_t lull;  /* ticks for which its decision would come out the same, as far as is known */
    fwi_agent *state;
    fw_expr_scope scope;
    double inputs[FWI_INPUT_COUNT];
    void *workspace; /* the engine's */

    /* Room for one batch. */
    int32_t batch_size;
    int32_t *lists, **list_ends; /* of agents, one for each part */
    uint8_t *resting, *results;
};

/* The first seven work on the agent that fwi_agents_focus chose. */
typedef struct fwi_engine {
    void (*start)(fw_agents *agents);
    void (*stop)(fw_agents *agents);
    bool (*decide)(fw_agents *agents); /* true when the active leaves are still to be updated */
    void (*finish)(fw_agents *agents, int32_t part, fw_result result); /* an update gave a result */
    void (*deliver)(fw_agents *agents, const fwi_message *message);
    void (*arrive)(fw_agents *agents, int32_t part); /* what entering does, for a reload */
    void (*leave)(fw_agents *agents, int32_t part);
    void *(*make_workspace)(const fw_brain *brain, fwi_arena *arena);
    bool (*is_active)(const fw_brain *brain, const fwi_agent *state, int32_t part);
    fw_result (*result)(const fw_brain *brain, const fwi_agent *state);
    void (*describe)(const fw_brain *brain, const fwi_agent *state, fw_change *change);
} fwi_engine;

static inline bool fwi_agents_has(const fw_agents *agents, int32_t agent) {
    return agents && (uint32_t)agent < (uint32_t)agents->desc.count;
}

static inline fwi_agent *fwi_agents_state(const fw_agents *agents, int32_t agent) {
    return (fwi_agent *)(agents->states + (size_t)agent * agents->agent_size);
}

/* The field at an offset from fwi_build_field. */
static inline void *fwi_agent_field(const fwi_agent *state, uint32_t at) {
    return (uint8_t *)state + at;
}

static inline uint32_t *fwi_agent_word(const fwi_agent *state, uint32_t at) {
    return fwi_agent_field(state, at);
}

static inline uint32_t fwi_agent_time(const fwi_agent *state, const fwi_part *part) {
    return state->now - *fwi_agent_word(state, part->timer_at);
}

static inline bool fwi_agent_is_stopped(const fw_brain *brain, const fwi_agent *state) {
    return state->slots[0] == brain->part_count;
}

static inline void fwi_agent_mark_stopped(const fw_brain *brain, fwi_agent *state) {
    state->slots[0] = (uint16_t)brain->part_count;
}

static inline void fwi_agent_end_lull(const fw_brain *brain, fwi_agent *state) {
    if (brain->lull_at) {
        *(fwi_lull *)fwi_agent_field(state, brain->lull_at) = (fwi_lull){0};
    }
}

/* Whether `elapsed` has reached `wait`. If not, a lull can last no longer than what is left. */
static inline bool fwi_agents_waited(fw_agents *agents, uint32_t elapsed, uint32_t wait) {
    if (elapsed < wait && wait - elapsed < agents->lull) {
        agents->lull = wait - elapsed;
    }
    return elapsed >= wait;
}

static inline void fwi_agents_focus(fw_agents *agents, int32_t agent) {
    fwi_agent *state = agents->state = fwi_agents_state(agents, agent);
    fwi_agent_end_lull(agents->brain, state);
    agents->agent = agent;
    agents->work_left = agents->brain->work_limit;
    agents->scope.flags = state->percepts;
    agents->scope.variables = fwi_agent_field(state, agents->brain->variables_at);
    agents->scope.random = fwi_agent_field(state, agents->brain->random_at);
}

/* Keeps the first failure for the public call to return. */
static inline void fwi_agents_report(fw_agents *agents, fw_status status) {
    agents->status = agents->status == FW_OK ? status : agents->status;
}

/* Evaluates an expression that belongs to `part`. */
static inline double fwi_agents_run(fw_agents *agents, int32_t part, const fwi_expr *expr) {
    agents->part = part;
    agents->work_left -= expr->size;
    agents->lull = expr->uses & (FWI_HAS_EFFECTS | FWI_USES_INPUTS) ? 0 : agents->lull;
    agents->inputs[FWI_INPUT_TIME] = fwi_agent_time(agents->state, &agents->brain->parts[part]);
    return fwi_expr_value(expr, &agents->scope);
}

/* A call for the agent in focus. */
static inline const fw_call *fwi_agents_call(const fw_agents *agents, int32_t part) {
    return &agents->cues[part].call;
}

/* Brackets a public call that runs behaviours. The end handles queued events. */
fw_status fwi_agents_begin(fw_agents *agents, int32_t agent);
fw_status fwi_agents_end(fw_agents *agents);

/* Empties an agent's state, but for its clock, its percepts and its random sequence. */
void fwi_agents_reset(const fw_brain *brain, fwi_agent *state);

/* Points the scope and the cues at the set, once it is where it will stay. */
void fwi_agents_connect_scope(fw_agents *agents);
void fwi_agents_connect_cues(fw_agents *agents);

void fwi_agents_store(fw_agents *agents, fwi_agent *state, int32_t variable, double value);

void fwi_agents_trace(fw_agents *agents, fw_change_kind kind, int32_t from, int32_t to,
                      const char *why);
void fwi_change_explain(fw_change *change, const char *first, const char *second);

/* Queues a message, or reports that there is no room. */
fw_status fwi_agents_post(fw_agents *agents, fwi_mailbox *mailbox, fwi_message message);
fwi_message fwi_mailbox_take(fwi_mailbox *mailbox);

/* Nested brains, in agents_nested.c. */
fw_status fwi_nested_create(fw_agents *agents);
void fwi_nested_start(fw_agents *agents, int32_t nested);
void fwi_nested_stop(fw_agents *agents, int32_t nested);
void fwi_nested_update(void *user, const fw_call *call);
void fwi_nested_send(fw_agents *agents, int32_t agent, const char *event, double data);

/* Run a part's behaviour for the agent in focus. */
static inline void fwi_agents_enter(fw_agents *agents, int32_t part) {
    const fwi_part *entered = &agents->brain->parts[part];
    if (entered->code.enter) {
        entered->code.enter(agents->desc.user, fwi_agents_call(agents, part));
    }
    if (entered->nested >= 0) {
        fwi_nested_start(agents, entered->nested);
    }
}

static inline void fwi_agents_exit(fw_agents *agents, int32_t part) {
    const fwi_part *left = &agents->brain->parts[part];
    if (left->nested >= 0) {
        fwi_nested_stop(agents, left->nested);
    }
    if (left->code.exit) {
        left->code.exit(agents->desc.user, fwi_agents_call(agents, part));
    }
}

static inline int fwi_agents_update(fw_agents *agents, const fwi_cue *cue) {
    agents->result = FW_RUNNING;
    cue->update(agents->desc.user, &cue->call);
    return agents->result;
}

/* Whatever else a behaviour leaves in its results counts as failure. */
static inline fw_result fwi_result_checked(int result) {
    return result == FW_RUNNING || result == FW_SUCCESS ? (fw_result)result : FW_FAILURE;
}

#endif
