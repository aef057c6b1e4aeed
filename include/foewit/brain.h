/* What statecharts and behaviour trees share.
 *
 * A fw_brain is a definition: a chart (chart.h, formats/scxml.h) or a tree (tree.h,
 * formats/tree_xml.h). It never changes, and its states or nodes are called parts. A fw_agents is
 * any number of agents running one brain, each a few bytes without a pointer.
 *
 * The game tells an agent what it perceives, as bits, and how many ticks have passed. The brain
 * answers by calling the game's behaviours, which were bound to its parts by name. */
#ifndef FOEWIT_BRAIN_H
#define FOEWIT_BRAIN_H

#include "foewit/draw.h"

#ifdef __cplusplus
extern "C" {
#endif

/* No brain has more parts, transitions or variables, or nests its parts deeper. */
#define FW_BRAIN_MAX_PARTS 32000
#define FW_BRAIN_MAX_DEPTH 200

typedef struct fw_brain fw_brain;
typedef struct fw_agents fw_agents;

/* ---- Binding a brain to the game ---- */

/* How a behaviour, a node or a whole brain stands. FW_IDLE has not started or was halted, and
 * FW_SKIPPED is a tree node that its conditions passed over. */
typedef enum fw_result { FW_IDLE, FW_RUNNING, FW_SUCCESS, FW_FAILURE, FW_SKIPPED } fw_result;

/* Who a behaviour is called for. Only `update` is ever given more than one agent. */
typedef struct fw_call {
    const int32_t *agents; /* their numbers */
    int32_t count;
    int32_t behavior; /* its place in fw_bindings.behaviors, so that one function can serve many */
    int32_t part;     /* the state or node that calls it */
    uint8_t *results; /* in `update`: a fw_result for each agent, FW_RUNNING until you change it */
    fw_agents *owner;
} fw_call;

/* What a port or a variable may hold. Each is kept as a double: see fw_agents_keep_text. */
typedef enum fw_type {
    FW_TYPE_ANY,
    FW_TYPE_NUMBER,
    FW_TYPE_INTEGER,
    FW_TYPE_BOOL,
    FW_TYPE_TEXT
} fw_type;

/* A parameter of a tree node: a literal, or a variable written as {name}. */
typedef struct fw_port {
    const char *name;
    fw_type type;
    const char *fallback; /* used when the node leaves the port out; NULL makes that an error */
} fw_port;

/* Code for the states, or the tree nodes, of one name. Every function is optional.
 * Each `enter` is followed by exactly one `exit`. */
typedef struct fw_behavior {
    const char *name;
    /* Once a step while active. A result ends a tree's action; in a chart, success raises
     * done.state.NAME and failure raises error.state.NAME. */
    void (*update)(void *user, const fw_call *call);
    void (*enter)(void *user, const fw_call *call);
    void (*exit)(void *user, const fw_call *call);
    /* Answers at once. Expressions can use it by name, as a guard, a measurement or a command.
     * As a tree's leaf it succeeds unless it returns 0. */
    double (*query)(void *user, const fw_call *call);
    /* A control or decorator node of your own: see fw_tree_tick_child. */
    fw_result (*control)(void *user, const fw_call *call);
    /* In place of functions: a whole brain, run while the part is active. It sees the same percept
     * bits and shares the variables whose names match. It must outlive this one. */
    const fw_brain *brain;
    const fw_port *ports;
    int32_t port_count;
} fw_behavior;

/* Something that each agent remembers. Scripts can add variables of their own by assigning them. */
typedef struct fw_variable {
    const char *name;
    double value; /* at the start */
    fw_type type;
    bool constant; /* the same for all agents and folded into expressions, as an enum's value is */
} fw_variable;

/* The names that a definition may use. Everything here is copied. */
typedef struct fw_bindings {
    const char *percepts; /* up to 32 names between blanks, bit 0 first: "see near danger" */
    const fw_behavior *behaviors;
    int32_t behavior_count;
    const fw_variable *variables;
    int32_t variable_count;
    int32_t ticks_per_second; /* turns a file's "500ms" into ticks; 0 means 60 */
    bool stub_unknown;        /* for viewers: unknown names read as 0 and unknown nodes succeed */
} fw_bindings;

/* ---- Definitions ---- */

/* Part 0 is the root, and the rest follow in document order. */
typedef struct fw_part {
    const char *name; /* a state's id, or a node's name, or else its type */
    const char *type; /* "state", "parallel", "final", "history", or a node's type */
    int32_t parent;   /* -1 for the root */
    int32_t child_count;
    int32_t behavior; /* its place in fw_bindings.behaviors, or -1 */
} fw_part;

FW_API void fw_brain_destroy(fw_brain *brain);
FW_API int32_t fw_brain_part_count(const fw_brain *brain);

/* NULL past either end. */
FW_API const fw_part *fw_brain_part(const fw_brain *brain, int32_t part);

/* The first of that name, or -1. Bound variables keep their places in fw_bindings.variables. */
FW_API int32_t fw_brain_find_part(const fw_brain *brain, const char *name);
FW_API int32_t fw_brain_find_variable(const fw_brain *brain, const char *name);

/* Appends the definition as a Graphviz graph. */
FW_API fw_status fw_brain_write_dot(const fw_brain *brain, fw_stream *stream);

/* ---- Running ---- */

typedef enum fw_change_kind {
    FW_CHANGE_NONE,
    FW_CHANGE_MOVE,  /* a transition was taken, or a tree went on to another running leaf */
    FW_CHANGE_ENTER, /* `to` became active */
    FW_CHANGE_EXIT,  /* `from` ended, and in a tree `why` says how */
    FW_CHANGE_LOG,   /* a script called log(), and `why` is the message */
} fw_change_kind;

/* One line of the trace: what changed and why. */
typedef struct fw_change {
    fw_change_kind kind;
    int32_t agent;
    int32_t from, to; /* parts, or -1 */
    char why[112];    /* such as "see && !hurt", "kicked" or "danger: success" */
} fw_change;

typedef struct fw_agents_desc {
    const fw_brain *brain; /* must outlive the agents */
    int32_t count;         /* agents are numbered from 0 */
    void *user;            /* given to behaviours and to `trace` */
    uint64_t seed;         /* each agent draws from a sequence of its own */
    bool rest_on_entry;    /* in a chart, a step that changes state does not also update */
    void (*trace)(void *user, const fw_change *change); /* told of each change; may be NULL */
    fw_allocator allocator;
} fw_agents_desc;

/* Calls no behaviour: an agent starts at its first step or event, or at fw_agents_start. */
FW_API fw_status fw_agents_create(const fw_agents_desc *desc, fw_agents **agents);
/* Calls no behaviour either: stop the agents first if their `exit` functions must run. */
FW_API void fw_agents_destroy(fw_agents *agents);

/* Stops the agent, resets its variables and enters a chart's initial states: use it to respawn. */
FW_API fw_status fw_agents_start(fw_agents *agents, int32_t agent);

/* Puts the agent on another random sequence, which it keeps when it is started again. */
FW_API fw_status fw_agents_seed(fw_agents *agents, int32_t agent, uint64_t seed);

/* Exits whatever is active. Steps and events then pass the agent by until it is started. */
FW_API fw_status fw_agents_stop(fw_agents *agents, int32_t agent);

/* Moves the agent's clock on by `ticks`, lets it decide, and updates what is then active. Bit i of
 * `percepts` says whether name i of fw_bindings.percepts holds.
 * FW_OVER_LIMIT reports an endless cycle or a full queue; the agent is left in a valid state.
 * A behaviour may send events and use variables, but not step, start, stop or restore. */
FW_API fw_status fw_agents_step(fw_agents *agents, int32_t agent, uint32_t percepts, int32_t ticks);

/* The same for all agents, and faster: each `update` is called for up to 1,024 at a time, in an
 * order that is repeatable but not always rising.
 * `percepts` has an entry for each agent, or is NULL to keep the last ones. */
FW_API fw_status fw_agents_step_all(fw_agents *agents, const uint32_t *percepts, int32_t ticks);

/* Gives a chart an event and runs it to completion; guards see `data` as _event.data. From inside a
 * behaviour it is queued until the current change is complete. A tree only passes it on to the
 * charts that run inside it. */
FW_API fw_status fw_agents_send(fw_agents *agents, int32_t agent, const char *event, double data);

/* Variables, by fw_brain_find_variable. A wrong index reads as NaN, and a value of the wrong type
 * is FW_BAD_ARGUMENT. */
FW_API double fw_agents_get(const fw_agents *agents, int32_t agent, int32_t variable);
FW_API fw_status fw_agents_set(fw_agents *agents, int32_t agent, int32_t variable, double value);

/* Between a text and the value that stands for it in variables and ports. A new text is stored, up
 * to 4 MB in all. A value that no text stands for gives NULL. */
FW_API fw_status fw_agents_keep_text(fw_agents *agents, const char *text, double *value);
FW_API const char *fw_agents_text(const fw_agents *agents, double value);

/* ---- Looking inside ---- */

/* The first active leaf state, or a tree's running leaf. -1 when there is none. */
FW_API int32_t fw_agents_leaf(const fw_agents *agents, int32_t agent);

/* The behaviour of that leaf or else of its nearest ancestor that has one, or -1. List behaviours
 * in the order of an enum of yours, and this is the agent's state as that enum. */
FW_API int32_t fw_agents_behavior(const fw_agents *agents, int32_t agent);

FW_API bool fw_agents_is_active(const fw_agents *agents, int32_t agent, int32_t part);

/* Ticks since fw_agents_leaf was entered. */
FW_API uint32_t fw_agents_time(const fw_agents *agents, int32_t agent);

/* What a tree's last step gave. A chart is running until it reaches a final state at the top, which
 * counts as success unless its id is "failure". */
FW_API fw_result fw_agents_result(const fw_agents *agents, int32_t agent);

/* The agent's latest FW_CHANGE_MOVE, or FW_CHANGE_NONE. It needs no trace. */
FW_API fw_status fw_agents_last_change(const fw_agents *agents, int32_t agent, fw_change *change);

/* A diagram fitted into `area`, for a dark background, with the agent's active parts lit. */
FW_API void fw_agents_draw(const fw_agents *agents, int32_t agent, fw_rect area,
                           fw_draw_list *list);

/* ---- Keeping state ---- */

/* The bytes of running state that each agent has. */
FW_API size_t fw_agents_state_size(const fw_agents *agents);

/* Keeps the running state in memory of yours, for games that copy their whole state as plain data:
 * fw_agents_state_size bytes for each agent, aligned to 8. Nothing is copied, so a set of one agent
 * can serve each enemy in turn. NULL goes back to the agents' own memory. A brain that runs other
 * brains is FW_UNSUPPORTED.
 *
 * Begin with zeroed memory: attach it and call fw_agents_start. Enemies that share an agent's
 * number also share their luck, unless fw_agents_seed is called in between. */
FW_API fw_status fw_agents_attach(fw_agents *agents, void *states, size_t size);

/* For rollback, between agents of one brain and count. No behaviour is called. */
FW_API fw_status fw_agents_snapshot(const fw_agents *agents, fw_stream *stream);
FW_API fw_status fw_agents_restore(fw_agents *agents, fw_stream *stream);
FW_API uint64_t fw_agents_hash(const fw_agents *agents);

/* For files. State is stored by name, so it also loads into an edited brain, where parts that have
 * to become active are entered. The count of agents must match. A failed load changes nothing. */
FW_API fw_status fw_agents_save(const fw_agents *agents, fw_stream *stream);
FW_API fw_status fw_agents_load(fw_agents *agents, fw_stream *stream, fw_error *error);

/* Hot reload. Parts, timers and variables carry on where names match; other active parts exit, and
 * new ones are entered. After FW_OK the old brain may be destroyed. It is FW_UNSUPPORTED to swap
 * a chart with a tree, or to change the size of a state that is attached. */
FW_API fw_status fw_agents_reload(fw_agents *agents, const fw_brain *brain);

#ifdef __cplusplus
}
#endif

#endif
