/* The leaves of a tree, and what a behaviour can do with its ports. */
#include "decide/tree.h"

#include <math.h>

void fwi_tree_set_timer(fw_agents *agents, const fwi_tree_node *node) {
    uint32_t *words = fwi_node_words(agents, node);
    agents->lull = 0;
    words[0] = agents->state->now;
    words[1] = fwi_tree_ticks(agents->brain, node, fwi_node_port_value(agents, node, 0));
}

bool fwi_tree_timer_is_up(fw_agents *agents, const fwi_tree_node *node) {
    const uint32_t *words = fwi_node_words(agents, node);
    return fwi_agents_waited(agents, agents->state->now - words[0], words[1]);
}

bool fwi_tree_saw_update(fw_agents *agents, const fwi_tree_node *node) {
    uint32_t writes =
        *fwi_agent_word(agents->state, agents->brain->variables[node->ports[0].variable].count_at);
    uint32_t *seen = fwi_node_words(agents, node), before = *seen;
    *seen = writes;
    return writes != before;
}

/* An action that is about to start first halts whatever it will displace. */
static void leaf_displace(fw_agents *agents, int32_t index) {
    const fwi_tree_work *work = agents->workspace;
    for (int32_t at = index; at > 0 && !work->halting; at = fwi_part_parent(agents->brain, at)) {
        int32_t parent = fwi_part_parent(agents->brain, at);
        if (work->nodes[parent].kind == FWI_NODE_REACTIVE) {
            fwi_tree_halt_others(agents, parent, at);
        }
    }
}

static fw_result leaf_act(fw_agents *agents, int32_t index, bool fresh) {
    fwi_tree_work *work = agents->workspace;
    if (work->resumed) {
        work->resumed = 0;
        return work->answer;
    }
    if (fresh) {
        leaf_displace(agents, index);
        fwi_tree_enter(agents, index);
    } else if (work->nodes[index].deferrable && !work->leaf) {
        work->deferred = true;
        return FW_RUNNING;
    }
    return fwi_result_checked(fwi_agents_update(agents, &agents->cues[index]));
}

static fw_result leaf_succeeds_if(bool holds) {
    return holds ? FW_SUCCESS : FW_FAILURE;
}

static fw_result leaf_run(fw_agents *agents, int32_t index, const fwi_tree_node *node, bool fresh) {
    switch (node->kind) {
    case FWI_NODE_PERCEPT:
        return leaf_succeeds_if(agents->state->percepts >> node->percept & 1);
    case FWI_NODE_ACTION:
        return leaf_act(agents, index, fresh);
    case FWI_NODE_QUERY:
        return leaf_succeeds_if(fwi_is_true(agents->brain->parts[index].code.query(
            agents->desc.user, fwi_agents_call(agents, index))));
    case FWI_NODE_CONDITION:
        return leaf_succeeds_if(fwi_is_true(fwi_agents_run(agents, index, node->code)));
    case FWI_NODE_SCRIPT:
        fwi_agents_run(agents, index, node->code);
        return FW_SUCCESS;
    case FWI_NODE_SET:
        fwi_agents_store(agents, agents->state, node->ports[0].variable,
                         fwi_node_port_value(agents, node, 1));
        return FW_SUCCESS;
    case FWI_NODE_UNSET:
        fwi_agents_store(agents, agents->state, node->ports[0].variable,
                         agents->brain->variables[node->ports[0].variable].shown.value);
        return FW_SUCCESS;
    case FWI_NODE_SLEEP:
        if (fresh) {
            fwi_tree_set_timer(agents, node);
        }
        return fwi_tree_timer_is_up(agents, node) ? FW_SUCCESS : FW_RUNNING;
    case FWI_NODE_WAS_UPDATED:
        return leaf_succeeds_if(fwi_tree_saw_update(agents, node));
    default:
        return node->result;
    }
}

fw_result fwi_tree_tick_leaf(fw_agents *agents, int32_t index, bool fresh) {
    fwi_tree_work *work = agents->workspace;
    fw_result result = leaf_run(agents, index, &work->nodes[index], fresh);
    if (result != FW_RUNNING) {
        fwi_tree_note_cause(work, index, result);
        work->cause_is_settled |= !fresh;
    } else if (!work->leaf) {
        work->leaf = index;
        work->leaf_is_new = fresh;
    }
    return result;
}

static const fwi_operand *leaf_port(const fw_call *call, int32_t agent, int32_t port) {
    if (!call || !fwi_agents_has(call->owner, agent)) {
        return NULL;
    }
    const fw_brain *brain = call->owner->brain;
    bool exists = brain->tree && fw_brain_part(brain, call->part) && port >= 0 &&
                  brain->parts[call->part].shown.behavior == call->behavior &&
                  port < brain->parts[call->part].code.port_count;
    return exists ? &brain->tree->nodes[call->part].ports[port] : NULL;
}

double fw_tree_read_port(const fw_call *call, int32_t agent, int32_t port) {
    const fwi_operand *operand = leaf_port(call, agent, port);
    if (!operand) {
        return NAN;
    }
    return operand->variable >= 0 ? fw_agents_get(call->owner, agent, operand->variable)
                                  : operand->value;
}

fw_status fw_tree_write_port(const fw_call *call, int32_t agent, int32_t port, double value) {
    const fwi_operand *operand = leaf_port(call, agent, port);
    if (!operand ||
        !fwi_type_accepts(call->owner->brain->parts[call->part].code.ports[port].type, value)) {
        return FW_BAD_ARGUMENT;
    }
    return fw_agents_set(call->owner, agent, operand->variable, value);
}
