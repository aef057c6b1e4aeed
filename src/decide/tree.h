/* A compiled behaviour tree, with its subtrees written out in place. Part 0 is a root above the
 * first node. An agent keeps a byte of marks for each node, and a few words for one with more
 * to remember. */
#ifndef FOEWIT_DECIDE_TREE_H
#define FOEWIT_DECIDE_TREE_H

#include "decide/agents.h"
#include "foewit/tree.h"

typedef enum fwi_node_kind {
    /* Leaves. */
    FWI_NODE_PERCEPT,
    FWI_NODE_QUERY,
    FWI_NODE_ACTION,
    FWI_NODE_CONSTANT,
    FWI_NODE_CONDITION,
    FWI_NODE_SCRIPT,
    FWI_NODE_SET,
    FWI_NODE_UNSET,
    FWI_NODE_SLEEP,
    FWI_NODE_WAS_UPDATED,
    /* Decorators. */
    FWI_NODE_PASS,
    FWI_NODE_SUBTREE,
    FWI_NODE_INVERTER,
    FWI_NODE_FORCE,
    FWI_NODE_KEEP_RUNNING,
    FWI_NODE_REPEAT,
    FWI_NODE_RUN_ONCE,
    FWI_NODE_PRECONDITION,
    FWI_NODE_DELAY,
    FWI_NODE_TIMEOUT,
    FWI_NODE_COOLDOWN,
    FWI_NODE_IF_UPDATED,
    FWI_NODE_LOOP,
    /* Controls. */
    FWI_NODE_SEQUENCE,
    FWI_NODE_REACTIVE,
    FWI_NODE_IF,
    FWI_NODE_WHILE,
    FWI_NODE_SWITCH,
    FWI_NODE_TRY,
    FWI_NODE_RANDOM,
    FWI_NODE_UTILITY,
    FWI_NODE_PARALLEL,
    FWI_NODE_PARALLEL_ALL,
    FWI_NODE_CUSTOM,
} fwi_node_kind;

enum {
    FWI_NODE_REMEMBERS = 1, /* its words outlast a run */
    FWI_NODE_YIELDS = 2,    /* it ends the tick after each child that finishes at once */
    FWI_NODE_HAS_CURSOR = 4 /* its first word is the child that it has come to, or 0 */
};

/* Port types that only built-in nodes have. */
enum { FWI_PORT_CODE = FW_TYPE_TEXT + 1, FWI_PORT_KEY, FWI_PORT_STATUS, FWI_PORT_DURATION };

enum { FWI_NODE_MAX_PORTS = 7 };

typedef struct fwi_node_port {
    const char *name;
    int32_t type;
    const char *fallback;
} fwi_node_port;

typedef struct fwi_node_type {
    const char *name;
    fwi_node_kind kind;
    fw_result result;    /* what lets a sequence go on or a repeat go round, or what is forced */
    int32_t least, most; /* children */
    int32_t words, traits;
    fwi_node_port ports[FWI_NODE_MAX_PORTS];
} fwi_node_type;

/* Expressions that any node can carry. */
typedef enum fwi_hook {
    FWI_HOOK_FAILURE_IF,
    FWI_HOOK_SUCCESS_IF,
    FWI_HOOK_SKIP_IF,
    FWI_HOOK_WHILE,
    FWI_HOOK_ON_SUCCESS,
    FWI_HOOK_ON_FAILURE,
    FWI_HOOK_POST,
    FWI_HOOK_ON_HALTED,
    FWI_HOOK_COUNT
} fwi_hook;

typedef struct fwi_operand {
    int32_t variable; /* or -1 for `value` */
    double value;
} fwi_operand;

typedef struct fwi_tree_node {
    uint8_t kind, result, words, traits;
    bool deferrable; /* nothing above it runs anything beside it, so its update can join a batch */
    bool inert;      /* starting and ending within one tick, it changes nothing itself */
    bool is_test;    /* a leaf without hooks that only reads percepts and variables */
    bool gated;      /* an inert sequence or fallback without hooks, whose first child is a test */
    bool in_ticks;   /* its duration was not given in milliseconds */
    uint8_t percept;
    uint32_t words_at;
    int32_t end;            /* as its part's */
    const fwi_expr **hooks; /* NULL when it has none */
    const fwi_expr *code, *score;
    const fwi_operand *ports;
    const char *detail; /* its most telling attribute, for diagrams */
} fwi_tree_node;

typedef struct fwi_tree {
    fwi_tree_node *nodes;
} fwi_tree;

enum {
    FWI_MARK_RUNNING = 1,
    FWI_MARK_DONE = 2,   /* its parent has no more use for it in this run */
    FWI_MARK_FAILED = 4, /* and that was because it failed */
    FWI_MARK_TRIED = 8,  /* one of its children was not skipped */
};

/* Follows the fwi_agent, whose `change` is the leaf of the latest move. */
typedef struct fwi_tree_agent {
    uint32_t started;             /* the tick of that move */
    uint16_t from, cause;         /* the leaf that it left, and the node whose result led to it */
    uint8_t cause_result, result; /* that node's, and that of the last whole tick */
    uint8_t marks[];
} fwi_tree_agent;

enum { FWI_TREE_AGENT_AT = offsetof(fwi_agent, slots) + sizeof(uint16_t) }; /* after one slot */

/* What the engine needs while it ticks one agent. */
typedef struct fwi_tree_work {
    const fwi_tree_node *nodes;
    uint8_t *marks;
    int32_t resumed; /* the leaf whose update has given `answer`, until the tick reaches it */
    fw_result answer;
    bool deferred;   /* the running leaf still needs its update */
    int32_t halting; /* how many halts are under way, one inside another */
    int32_t leaf;    /* the first that was left running */
    bool leaf_is_new;
    int32_t cause; /* the node to blame if the tick moves to another leaf */
    fw_result cause_result;
    bool cause_is_settled; /* something that ran has ended, so later results are not to blame */
    int32_t custom;        /* the user's node whose function is running, or 0 */
} fwi_tree_work;

extern const fwi_engine fwi_tree_engine;

static inline fwi_tree_work *fwi_tree_work_of(const fw_agents *agents) {
    return agents->workspace;
}

static inline fwi_tree_agent *fwi_tree_agent_of(const fwi_agent *state) {
    return fwi_agent_field(state, FWI_TREE_AGENT_AT);
}

static inline uint32_t *fwi_node_words(const fw_agents *agents, const fwi_tree_node *node) {
    return fwi_agent_word(agents->state, node->words_at);
}

static inline double fwi_node_port_value(const fw_agents *agents, const fwi_tree_node *node,
                                         int32_t port) {
    const fwi_operand *operand = &node->ports[port];
    return operand->variable >= 0 ? agents->scope.variables[operand->variable] : operand->value;
}

static inline void fwi_tree_note_cause(fwi_tree_work *work, int32_t index, fw_result result) {
    if (!work->cause_is_settled) {
        work->cause = index;
        work->cause_result = result;
    }
}

/* The result of a node for which `is_test` holds. */
static inline fw_result fwi_node_test(const fwi_tree_node *node, const fw_expr_scope *scope) {
    bool holds = node->code ? fwi_is_true(fwi_expr_value(node->code, scope))
                            : scope->flags >> node->percept & 1;
    return holds ? FW_SUCCESS : FW_FAILURE;
}

static inline bool fwi_node_runs_several(const fwi_tree_node *node) {
    return node->kind >= FWI_NODE_PARALLEL;
}

static inline bool fwi_result_is_final(fw_result result) {
    return result == FW_SUCCESS || result == FW_FAILURE;
}

/* tree_types.c */
const fwi_node_type *fwi_tree_find_type(const char *name);
const char *fwi_result_name(fw_result result);

/* Reads a literal as a value of `type`. */
bool fwi_tree_parse_literal(const char *text, int32_t type, double *value);

/* A node's duration, when its port holds `value`. */
uint32_t fwi_tree_ticks(const fw_brain *brain, const fwi_tree_node *node, double value);

/* tree_tables.c */
void fwi_tree_tabulate(fwi_builder *builder, fwi_tree *tree);

/* tree_run.c */
fw_result fwi_tree_tick(fw_agents *agents, int32_t index);
void fwi_tree_halt(fw_agents *agents, int32_t index);
void fwi_tree_halt_others(fw_agents *agents, int32_t parent, int32_t spared);

/* What each kind of node does in a tick, where `fresh` says that it was not running. */
fw_result fwi_tree_tick_leaf(fw_agents *agents, int32_t index, bool fresh);
fw_result fwi_tree_tick_decorator(fw_agents *agents, int32_t index, bool fresh);
fw_result fwi_tree_tick_control(fw_agents *agents, int32_t index, bool fresh);

/* Calls the `enter` of an action or of a user's control node. */
void fwi_tree_enter(fw_agents *agents, int32_t index);

/* A timer is two words: when it was set, and for how long. */
void fwi_tree_set_timer(fw_agents *agents, const fwi_tree_node *node);
bool fwi_tree_timer_is_up(fw_agents *agents, const fwi_tree_node *node);

/* Whether the variable in the node's first port was written since it last asked. */
bool fwi_tree_saw_update(fw_agents *agents, const fwi_tree_node *node);

#endif
