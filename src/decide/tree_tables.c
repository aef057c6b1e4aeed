/* Finds, for each leaf and each value of the percept bits, whether a tick from the root would only
 * come back to that leaf. An agent running it then needs no tick at all, just the leaf's update. */
#include "decide/tree.h"

#include "decide/guard.h"

/* FW_IDLE stands for a result that the percepts do not settle. */
static fw_result tree_guard_verdict(const fwi_expr *guard, fwi_known known) {
    fwi_onset onset = fwi_guard_onset(guard, known);
    return onset.time == FWI_NEVER ? FW_FAILURE : onset.exact ? FW_SUCCESS : FW_IDLE;
}

/* What an idle node would return with no effect, given the verdicts of the nodes after it. */
static fw_result tree_verdict(const fwi_tree_node *nodes, int32_t index, const uint8_t *verdicts,
                              fwi_known known) {
    const fwi_tree_node *node = &nodes[index];
    fw_result below = verdicts[index + 1];
    if (node->hooks || node->traits & FWI_NODE_YIELDS) {
        return FW_IDLE;
    }
    switch (node->kind) {
    case FWI_NODE_PERCEPT:
        if (!(known.mask >> node->percept & 1)) {
            return FW_IDLE;
        }
        return known.percepts >> node->percept & 1 ? FW_SUCCESS : FW_FAILURE;
    case FWI_NODE_CONSTANT:
        return node->result;
    case FWI_NODE_CONDITION:
        return tree_guard_verdict(node->code, known);
    case FWI_NODE_SUBTREE:
        return below;
    case FWI_NODE_INVERTER:
        return below == FW_IDLE ? FW_IDLE : FW_SUCCESS + FW_FAILURE - below;
    case FWI_NODE_FORCE:
        return below == FW_IDLE ? FW_IDLE : node->result;
    case FWI_NODE_PRECONDITION:
        if (tree_guard_verdict(node->code, known) == FW_FAILURE &&
            node->ports[1].value == FW_FAILURE) {
            return FW_FAILURE;
        }
        return tree_guard_verdict(node->code, known) == FW_SUCCESS ? below : FW_IDLE;
    case FWI_NODE_SEQUENCE:
    case FWI_NODE_REACTIVE:
        for (int32_t child = index + 1; child < node->end; child = nodes[child].end) {
            if (verdicts[child] != node->result) {
                return verdicts[child];
            }
        }
        return node->result;
    default:
        return FW_IDLE;
    }
}

/* Marks the children that a tick of the running node goes straight to, if they are running. */
static void tree_reach_children(const fwi_tree_node *nodes, int32_t index, const uint8_t *verdicts,
                                bool *reached) {
    const fwi_tree_node *node = &nodes[index];
    bool open = reached[index] && node->kind != FWI_NODE_TIMEOUT && node->kind != FWI_NODE_SWITCH &&
                node->kind != FWI_NODE_UTILITY;
    open &= node->kind != FWI_NODE_REPEAT || node->ports[0].variable < 0;
    for (int32_t child = index + 1, place = 0; child < node->end;
         child = nodes[child].end, place++) {
        reached[child] = open && nodes[child].deferrable;
        if (node->kind == FWI_NODE_REACTIVE) {
            open &= verdicts[child] == node->result;
        } else if (node->kind == FWI_NODE_WHILE) {
            reached[child] &= verdicts[index + 1] == (place == 1 ? FW_SUCCESS : FW_FAILURE);
        }
    }
}

static uint32_t tree_calm_time(const fw_brain *brain, const fwi_tree_node *node) {
    if (node->kind == FWI_NODE_SLEEP && node->ports[0].variable < 0) {
        return fwi_tree_ticks(brain, node, node->ports[0].value);
    }
    return node->kind == FWI_NODE_ACTION ? FWI_NEVER : 0;
}

static bool tree_is_inert(const fwi_tree_node *node) {
    switch (node->kind) {
    case FWI_NODE_PERCEPT:
    case FWI_NODE_CONSTANT:
    case FWI_NODE_CONDITION:
    case FWI_NODE_SUBTREE:
    case FWI_NODE_INVERTER:
    case FWI_NODE_FORCE:
    case FWI_NODE_PRECONDITION:
    case FWI_NODE_COOLDOWN:
    case FWI_NODE_REACTIVE:
    case FWI_NODE_IF:
    case FWI_NODE_WHILE:
    case FWI_NODE_SWITCH:
        return true;
    default:
        return node->kind == FWI_NODE_SEQUENCE && !(node->traits & FWI_NODE_REMEMBERS);
    }
}

static bool tree_is_test(const fwi_tree_node *node) {
    bool only_reads = node->kind == FWI_NODE_CONDITION &&
                      !(node->code->uses & ~(FWI_USES_FLAGS | FWI_USES_VARIABLES));
    return !node->hooks && (only_reads || node->kind == FWI_NODE_PERCEPT);
}

static void tree_classify(fw_brain *brain, fwi_tree_node *nodes) {
    nodes[0].deferrable = true;
    for (int32_t i = 1; i < brain->part_count; i++) {
        fwi_part *part = &brain->parts[i];
        const fwi_tree_node *above = &nodes[part->shown.parent];
        bool is_condition = above->kind == FWI_NODE_WHILE && i == part->shown.parent + 1;
        nodes[i].deferrable = above->deferrable && !fwi_node_runs_several(above) && !is_condition;
        nodes[i].inert = tree_is_inert(&nodes[i]);
        nodes[i].is_test = tree_is_test(&nodes[i]);
        bool in_turn = nodes[i].kind == FWI_NODE_SEQUENCE || nodes[i].kind == FWI_NODE_REACTIVE;
        nodes[i].gated =
            in_turn && nodes[i].inert && !nodes[i].hooks && tree_is_test(&nodes[i + 1]);
        part->timer_at = brain->leaf_timer_at;
        bool updates = nodes[i].kind == FWI_NODE_ACTION && (part->code.update || part->code.brain);
        part->updater = updates && nodes[i].deferrable ? i : -1;
    }
}

void fwi_tree_tabulate(fwi_builder *builder, fwi_tree *tree) {
    fw_brain *brain = builder->brain;
    int32_t count = brain->part_count;
    tree_classify(brain, tree->nodes);
    uint8_t *verdicts = fwi_build_scratch(builder, (size_t)count + 1, 1);
    bool *reached = fwi_build_scratch(builder, (size_t)count, sizeof *reached);
    if (!fwi_build_calm(builder, builder->terms + count) || !verdicts || !reached) {
        return;
    }
    for (uint32_t column = 0; column < 1u << brain->calm_bits; column++) {
        fwi_known known = {column, (1u << brain->calm_bits) - 1};
        for (int32_t i = count - 1; i > 0; i--) {
            verdicts[i] = (uint8_t)tree_verdict(tree->nodes, i, verdicts, known);
        }
        reached[0] = true;
        for (int32_t i = 0; i < count; i++) {
            const fwi_tree_node *node = &tree->nodes[i];
            reached[i] &= !node->hooks ||
                          tree_guard_verdict(node->hooks[FWI_HOOK_WHILE], known) == FW_SUCCESS;
            tree_reach_children(tree->nodes, i, verdicts, reached);
            brain->calm[(uint32_t)i << brain->calm_bits | column] =
                reached[i] ? tree_calm_time(brain, node) : 0;
        }
    }
}
