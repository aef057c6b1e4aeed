/* A definition as charts and trees both see it, and the steps that build one. */
#ifndef FOEWIT_DECIDE_BRAIN_H
#define FOEWIT_DECIDE_BRAIN_H

#include "decide/expr.h"
#include "decide/names.h"
#include "foewit/brain.h"

#define FWI_NEVER UINT32_MAX

typedef struct fwi_part {
    uint32_t timer_at;    /* where an agent keeps the tick at which the part was entered */
    int32_t updater;      /* the nearest part, from this one upward, to update with it; or -1 */
    int32_t next_updater; /* the one above that */
    int32_t slot;         /* which of an agent's slots holds the part or its first active leaf */
    int32_t end;          /* one past its last descendant */
    int32_t nested;       /* which nested brain it runs, or -1 */
    fw_behavior code;     /* all zeros when it has none */
    fw_part shown;
    const char *key; /* tells it from all others, and stays the same when the brain is edited */
} fwi_part;

typedef struct fwi_variable {
    fw_variable shown;
    bool known;        /* declared, or written somewhere */
    bool is_argument;  /* a literal given to a subtree, so its first value is part of the tree */
    fw_type port_type; /* of the ports that use it */
    uint32_t count_at; /* where an agent counts writes to it, or 0 when nothing asks */
    const char *file;  /* where it was first met */
    int32_t line;
} fwi_variable;

typedef enum fwi_call_kind {
    FWI_CALL_QUERY,
    FWI_CALL_LOG,
    FWI_CALL_IN,
    FWI_CALL_RAISE,
    FWI_CALL_SEND,
    FWI_CALL_CANCEL,
} fwi_call_kind;

/* What a call in an expression does. */
typedef struct fwi_call {
    fwi_call_kind kind;
    int32_t index;    /* a behaviour, a state or an event */
    const char *text; /* its subject */
} fwi_call;

/* The start of an agent's state. The rest lies at offsets that its brain hands out. */
typedef struct fwi_agent {
    uint32_t now, percepts;
    uint16_t change; /* the engine's note of the latest move, or 0 */
    /* The active leaves. The root, 0, means that nothing has started, and part_count means none. */
    uint16_t slots[];
} fwi_agent;

/* An event that an agent has sent to itself for later. They are kept soonest first. */
typedef struct fwi_pending {
    uint32_t due, event, id; /* event 0 ends the list */
} fwi_pending;

/* What a decision that changed nothing has shown: with these percepts, and until a variable
 * changes, there is nothing to decide. It only saves work, so it is neither saved nor hashed. */
typedef struct fwi_lull {
    uint32_t percepts;
    uint32_t until; /* a time in the agent's first leaf */
} fwi_lull;

/* A transition that is certain and plain. */
typedef struct fwi_shortcut {
    uint16_t change, target; /* as an agent notes them, or zeros for none */
} fwi_shortcut;

struct fw_brain {
    fwi_arena arena;
    const struct fwi_engine *engine;
    const struct fwi_chart *chart; /* one of these two */
    const struct fwi_tree *tree;

    fwi_part *parts; /* and one more, which stands for none */
    int32_t part_count, nested_count;

    /* For each leaf and each value of the low percept bits: how long an agent can have been in that
     * leaf before it has anything to decide. */
    uint32_t *calm;
    int32_t calm_bits;
    fwi_shortcut *shortcuts; /* laid out alike, or NULL: what a chart does then */

    fw_behavior *behaviors;
    fwi_variable *variables;
    fwi_call *calls;
    int32_t behavior_count, variable_count, call_count, percept_count, ticks_per_second;
    fwi_names part_names, part_keys, variable_names, texts;
    int32_t work_limit; /* for one agent's decision */

    /* The layout of an agent. An offset of 0 means that there is no such field. */
    uint32_t agent_size, random_at, variables_at, pending_at;
    uint32_t leaf_timer_at; /* the timer that all first leaves share */
    uint32_t lull_at;       /* the last field */
    int32_t slot_count, pending_count;
    uint64_t fingerprint;
};

/* The first failure sticks, and later steps do nothing. */
typedef struct fwi_builder {
    fw_brain *brain;
    fwi_arena scratch;
    fwi_names percepts, behaviors;
    size_t variable_room, call_room;
    bool stub_unknown, draws;
    int32_t terms;
    /* The engine's own names. Returns false to leave `symbol` to the bindings. */
    bool (*resolve)(struct fwi_builder *builder, fw_symbol *symbol);
    const char *file; /* what is being built */
    int32_t line;
    fw_status status;
    fw_error *error;
} fwi_builder;

/* Set `file`, `resolve` and `error` first. Always end with fwi_build_finish. */
bool fwi_build_begin(fwi_builder *builder, const fw_bindings *bindings, fw_allocator allocator);
fw_status fwi_build_finish(fwi_builder *builder, fw_brain **brain);

static inline bool fwi_build_ok(const fwi_builder *builder) {
    return builder->status == FW_OK;
}

/* Always returns false. */
bool fwi_build_fail(fwi_builder *builder, fw_status status, const char *format, ...)
    FW_PRINTF(3, 4);

/* Cleared memory, and copies of text, that last as long as the brain or as the build. */
void *fwi_build_take(fwi_builder *builder, size_t count, size_t size);
void *fwi_build_scratch(fwi_builder *builder, size_t count, size_t size);
const char *fwi_build_text(fwi_builder *builder, const char *text);
const char *fwi_build_name(fwi_builder *builder, fwi_names *names, const char *text, size_t length,
                           int32_t index);

/* Lists a name for as long as the build lasts. */
bool fwi_build_scratch_name(fwi_builder *builder, fwi_names *names, const char *text,
                            int32_t index);

/* Makes room for one more item in a growing array that lasts as long as the brain. */
bool fwi_build_grow(fwi_builder *builder, void *array, size_t *room, int32_t count, size_t size);

/* Gives each agent `size` more bytes, and returns their offset. */
uint32_t fwi_build_field(fwi_builder *builder, size_t size, size_t alignment);

/* Binds a part to a behaviour, or with -1 to none. */
void fwi_build_bind(fwi_builder *builder, fwi_part *part, int32_t behavior);

/* The variable of that name, which is added if need be. -1 after a failure. */
int32_t fwi_build_variable(fwi_builder *builder, const char *name, bool written);

/* Makes `symbol` stand for a variable, or for a call that takes up to `argument_count` values. */
void fwi_build_use_variable(fwi_builder *builder, fw_symbol *symbol, int32_t variable);
void fwi_build_use_call(fwi_builder *builder, fw_symbol *symbol, fwi_call call,
                        int32_t argument_count);

/* NULL for a blank text, and after a failure. */
const fwi_expr *fwi_build_expr(fwi_builder *builder, const char *text);

/* Makes the calm table, all zeros, as wide as is affordable when a column costs `work`. */
bool fwi_build_calm(fwi_builder *builder, int64_t work);

/* Whether a variable or a port of this type can hold `value`. */
bool fwi_type_accepts(fw_type type, double value);

static inline bool fwi_part_contains(const fw_brain *brain, int32_t outer, int32_t inner) {
    return inner >= outer && inner < brain->parts[outer].end;
}

static inline int32_t fwi_part_parent(const fw_brain *brain, int32_t part) {
    return brain->parts[part].shown.parent;
}

/* The child of `outer` that holds its descendant `inner`. */
static inline int32_t fwi_part_toward(const fw_brain *brain, int32_t outer, int32_t inner) {
    while (fwi_part_parent(brain, inner) != outer) {
        inner = fwi_part_parent(brain, inner);
    }
    return inner;
}

static inline bool fwi_pending_is_due(const fwi_pending *pending, uint32_t now) {
    return (pending->event != 0) & (now - pending->due <= INT32_MAX);
}

#define FWI_EACH_CHILD(child, brain, part)                                                         \
    for (int32_t(child) = (part) + 1; (child) < (brain)->parts[part].end;                          \
         (child) = (brain)->parts[child].end)

#endif
