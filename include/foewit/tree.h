/* Behaviour trees, defined as a table of nodes with their depths. Node types, attributes and rules
 * are those of BehaviorTree.CPP 4, and docs/trees.md lists them.
 *
 *     static const fw_node nodes[] = {
 *         {0, "ReactiveFallback"},
 *         {1, "ReactiveSequence"},
 *         {2, "see"},
 *         {2, "Chase", "speed=2 _while='!hurt'"},
 *         {1, "Patrol"},
 *     };
 *
 * A type is a behaviour from the bindings, a built-in node, or a percept, which succeeds when its
 * bit is set. brain.h has the rest. */
#ifndef FOEWIT_TREE_H
#define FOEWIT_TREE_H

#include "foewit/brain.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct fw_node {
    int32_t depth; /* one more than its parent's; 0 starts a tree */
    const char *type;
    /* name=value between blanks, with quotation marks around a value that has blanks: its ports,
     * its `name`, and conditions such as _skipIf and _onSuccess. */
    const char *attributes;
    const char *tree; /* at depth 0: the ID by which SubTree nodes refer to this tree */
    const char *file; /* for messages */
    int32_t line;
} fw_node;

typedef struct fw_tree_desc {
    const fw_node *nodes;
    int32_t node_count;
    fw_bindings bindings;
    const char *main; /* the tree to run; NULL means the first that no SubTree refers to */
    fw_allocator allocator;
} fw_tree_desc;

FW_API fw_status fw_tree_create(const fw_tree_desc *desc, fw_brain **brain, fw_error *error);

/* Inside a behaviour: its port, by place in fw_behavior.ports, for one of the call's agents.
 * A wrong index reads as NaN. Only a port that is given as {name} can be written. */
FW_API double fw_tree_read_port(const fw_call *call, int32_t agent, int32_t port);
FW_API fw_status fw_tree_write_port(const fw_call *call, int32_t agent, int32_t port, double value);

/* Inside a `control` function: its children, counted from 0. When it returns anything but
 * FW_RUNNING, those that still run are halted for it. A child that does not exist gives FW_FAILURE
 * or FW_BAD_ARGUMENT. */
FW_API fw_result fw_tree_tick_child(const fw_call *call, int32_t child);
FW_API fw_status fw_tree_halt_child(const fw_call *call, int32_t child);

/* Inside a `control` function: numbers that the node keeps for this agent, all zero when it starts.
 * They are part of the agent's state. NULL anywhere else. */
#define FW_TREE_MEMORY 4
FW_API int32_t *fw_tree_memory(const fw_call *call);

#ifdef __cplusplus
}
#endif

#endif
