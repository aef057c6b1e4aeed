/* Nodes with one child, which is always the next node. */
#include "decide/tree.h"

#include "foewit/maths.h"

#include <stdio.h>

enum { DECORATOR_ITEM_SIZE = 256 };

static bool decorator_child_runs(const fw_agents *agents, int32_t index) {
    return fwi_tree_work_of(agents)->marks[index + 1] & FWI_MARK_RUNNING;
}

/* Repeat and Retry. A child that ends as soon as it starts has the next round in the next tick,
 * which bounds the work of an endless loop. */
static fw_result decorator_repeat(fw_agents *agents, int32_t index, const fwi_tree_node *node) {
    const fwi_tree_work *work = agents->workspace;
    uint32_t *rounds = fwi_node_words(agents, node);
    for (;;) {
        double limit = fwi_node_port_value(agents, node, 0);
        if (!work->resumed && limit != -1 && !(*rounds < limit)) {
            return node->result;
        }
        bool was_running = decorator_child_runs(agents, index);
        fw_result result = fwi_tree_tick(agents, index + 1);
        if (result != node->result) {
            return result;
        }
        ++*rounds;
        if (!was_running) {
            return limit == -1 || *rounds < limit ? FW_RUNNING : result;
        }
    }
}

static fw_result decorator_run_once(fw_agents *agents, int32_t index, const fwi_tree_node *node) {
    uint32_t *first_result = fwi_node_words(agents, node);
    if (*first_result && !decorator_child_runs(agents, index)) {
        return fwi_is_true(fwi_node_port_value(agents, node, 0)) ? FW_SKIPPED
               : *first_result == FW_SUCCESS                     ? FW_SUCCESS
                                                                 : FW_FAILURE;
    }
    fw_result result = fwi_tree_tick(agents, index + 1);
    *first_result = fwi_result_is_final(result) ? result : 0;
    return result;
}

static fw_result decorator_status_port(const fw_agents *agents, const fwi_tree_node *node,
                                       int32_t port) {
    double value = fwi_node_port_value(agents, node, port);
    const char *text = fwi_is_text(value) ? fw_agents_text(agents, value) : NULL;
    bool known = text ? fwi_tree_parse_literal(text, FWI_PORT_STATUS, &value)
                      : value >= FW_RUNNING && value <= FW_SKIPPED;
    return known ? (fw_result)value : FW_FAILURE;
}

/* Moves the next item of a list such as "1;2;3" into the node's `value` port. */
static bool decorator_next_item(fw_agents *agents, int32_t index, const fwi_tree_node *node) {
    char digits[FW_NUMBER_SIZE], item[DECORATOR_ITEM_SIZE];
    double queue = fwi_node_port_value(agents, node, 0), value;
    const char *list = fwi_is_text(queue) ? fw_agents_text(agents, queue)
                                          : fw_number_format(queue, FWI_TEXT_DECIMALS, digits);
    uint32_t *offset = fwi_node_words(agents, node);
    if (!list || *offset >= strlen(list)) {
        return false;
    }
    size_t length = strcspn(list + *offset, ";");
    snprintf(item, sizeof item, "%.*s", (int)length, list + *offset);
    *offset += (uint32_t)length + 1;
    int32_t type = fwi_tree_find_type(agents->brain->parts[index].shown.type)->ports[1].type;
    if (length >= sizeof item || !fwi_tree_parse_literal(item, type, &value)) {
        fwi_agents_report(agents, FW_BAD_DATA);
        return false;
    }
    if (type == FW_TYPE_TEXT) {
        fwi_agents_report(agents, fw_agents_keep_text(agents, item, &value));
    }
    if (node->ports[1].variable >= 0) {
        fwi_agents_store(agents, agents->state, node->ports[1].variable, value);
    }
    return true;
}

/* What a decorator returns in place of starting its child, or FW_IDLE to start it. */
static fw_result decorator_gate(fw_agents *agents, int32_t index, const fwi_tree_node *node,
                                bool fresh) {
    switch (node->kind) {
    case FWI_NODE_PRECONDITION:
        return fwi_is_true(fwi_agents_run(agents, index, node->code))
                   ? FW_IDLE
                   : decorator_status_port(agents, node, 1);
    case FWI_NODE_DELAY:
        return fresh || !fwi_tree_timer_is_up(agents, node) ? FW_RUNNING : FW_IDLE;
    case FWI_NODE_COOLDOWN:
        return fwi_tree_timer_is_up(agents, node) ? FW_IDLE : FW_FAILURE;
    case FWI_NODE_IF_UPDATED:
        return fwi_tree_saw_update(agents, node) ? FW_IDLE : node->result;
    case FWI_NODE_LOOP:
        return decorator_next_item(agents, index, node) ? FW_IDLE
                                                        : decorator_status_port(agents, node, 2);
    default:
        return FW_IDLE;
    }
}

static fw_result decorator_translate(fw_agents *agents, const fwi_tree_node *node,
                                     fw_result result) {
    if (node->kind == FWI_NODE_KEEP_RUNNING || node->kind == FWI_NODE_LOOP) {
        return result == FW_FAILURE ? FW_FAILURE : FW_RUNNING;
    }
    if (!fwi_result_is_final(result)) {
        return result;
    }
    if (node->kind == FWI_NODE_COOLDOWN) {
        fwi_tree_set_timer(agents, node);
    }
    return node->kind == FWI_NODE_INVERTER ? (fw_result)(FW_SUCCESS + FW_FAILURE - result)
           : node->kind == FWI_NODE_FORCE  ? (fw_result)node->result
                                           : result;
}

fw_result fwi_tree_tick_decorator(fw_agents *agents, int32_t index, bool fresh) {
    fwi_tree_work *work = agents->workspace;
    const fwi_tree_node *node = &work->nodes[index];
    if (node->kind == FWI_NODE_REPEAT) {
        return decorator_repeat(agents, index, node);
    }
    if (node->kind == FWI_NODE_RUN_ONCE) {
        return decorator_run_once(agents, index, node);
    }
    if (fresh && (node->kind == FWI_NODE_DELAY || node->kind == FWI_NODE_TIMEOUT)) {
        fwi_tree_set_timer(agents, node);
    }
    fw_result refusal =
        decorator_child_runs(agents, index) ? FW_IDLE : decorator_gate(agents, index, node, fresh);
    if (node->kind == FWI_NODE_TIMEOUT && !work->resumed && fwi_node_words(agents, node)[1] > 0 &&
        fwi_tree_timer_is_up(agents, node)) {
        refusal = FW_FAILURE;
    }
    if (refusal != FW_IDLE) {
        fwi_tree_note_cause(work, index, refusal);
        return refusal;
    }
    return decorator_translate(agents, node, fwi_tree_tick(agents, index + 1));
}
