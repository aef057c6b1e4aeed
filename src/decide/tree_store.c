/* A tree's share of a saved agent: the marks and words of its nodes, and its latest move. */
#include "decide/store.h"
#include "decide/tree.h"

static bool tree_has_state(const fwi_agent *state, const fwi_tree_node *node, int32_t index) {
    return fwi_tree_agent_of(state)->marks[index] || node->traits & FWI_NODE_REMEMBERS;
}

void fwi_tree_save(const fw_brain *brain, const fwi_agent *state, fw_stream *stream) {
    const fwi_tree_agent *own = fwi_tree_agent_of(state);
    const fwi_tree_node *nodes = brain->tree->nodes;
    uint32_t count = 0;
    for (int32_t i = 0; i < brain->part_count; i++) {
        count += tree_has_state(state, &nodes[i], i);
    }
    fw_stream_write_u32(stream, count);
    for (int32_t i = 0; i < brain->part_count; i++) {
        if (tree_has_state(state, &nodes[i], i)) {
            fw_stream_write_u32(stream, (uint32_t)i);
            fw_stream_write_u32(stream, own->marks[i]);
            fw_stream_write_u32(stream, nodes[i].words);
            for (int32_t word = 0; word < nodes[i].words; word++) {
                fw_stream_write_u32(stream, fwi_agent_word(state, nodes[i].words_at)[word]);
            }
        }
    }
    const uint32_t rest[] = {state->slots[0],   state->change, own->from,   own->cause,
                             own->cause_result, own->result,   own->started};
    for (size_t i = 0; i < sizeof rest / sizeof *rest; i++) {
        fw_stream_write_u32(stream, rest[i]);
    }
}

/* Reads a node's words and marks. Whether it runs goes into `kept`, for now as a wish. */
static void tree_load_node(const fwi_loader *loader) {
    const fw_brain *brain = loader->agents->brain;
    int32_t index = fwi_loader_part(loader);
    uint32_t marks = fw_stream_read_u32(loader->stream),
             count = fwi_store_read_count(loader->stream);
    const fwi_tree_node *node = index >= 0 ? &brain->tree->nodes[index] : NULL;
    if (!node || node->words != count) {
        fw_stream_read(loader->stream, NULL, count * sizeof(uint32_t));
        return;
    }
    uint32_t *words = fwi_node_words(loader->agents, node);
    for (uint32_t i = 0; i < count; i++) {
        if (node->traits & FWI_NODE_HAS_CURSOR) {
            int32_t child = fwi_loader_part(loader);
            words[i] = child > 0 && fwi_part_parent(brain, child) == index ? (uint32_t)child : 0;
        } else {
            words[i] = fw_stream_read_u32(loader->stream);
        }
    }
    loader->kept[index] = marks & FWI_MARK_RUNNING;
    fwi_tree_agent_of(loader->agents->state)->marks[index] =
        marks & (FWI_MARK_DONE | FWI_MARK_FAILED | FWI_MARK_TRIED);
}

/* Whether a node can run without a second running child under a node that allows only one. */
static bool tree_can_run(const fw_brain *brain, const uint8_t *marks, int32_t index) {
    const fwi_tree_node *nodes = brain->tree->nodes;
    for (int32_t at = index; at > 0 && !(marks[at] & FWI_MARK_RUNNING);
         at = fwi_part_parent(brain, at)) {
        int32_t parent = fwi_part_parent(brain, at);
        if (fwi_node_runs_several(&nodes[parent]) || !(marks[parent] & FWI_MARK_RUNNING)) {
            continue;
        }
        FWI_EACH_CHILD(other, brain, parent) {
            bool beside_condition =
                nodes[parent].kind == FWI_NODE_WHILE && (at == parent + 1 || other == parent + 1);
            if (marks[other] & FWI_MARK_RUNNING && !beside_condition) {
                return false;
            }
        }
    }
    return true;
}

static void tree_set_running(fw_agents *agents, uint8_t *marks, int32_t index) {
    const fwi_tree_node *nodes = agents->brain->tree->nodes;
    for (int32_t at = index; at >= 0; at = fwi_part_parent(agents->brain, at)) {
        int32_t parent = fwi_part_parent(agents->brain, at);
        marks[at] = (marks[at] & FWI_MARK_TRIED) | FWI_MARK_RUNNING;
        if (parent >= 0 && nodes[parent].traits & FWI_NODE_HAS_CURSOR) {
            *fwi_node_words(agents, &nodes[parent]) = (uint32_t)at;
        }
    }
}

/* Leaves keep running wherever they now are, and other nodes if that still leaves room for them. */
static void tree_grant_wishes(const fwi_loader *loader, uint8_t *marks) {
    const fw_brain *brain = loader->agents->brain;
    for (int pass = 0; pass < 2; pass++) {
        for (int32_t i = 1; i < brain->part_count; i++) {
            bool is_leaf = brain->parts[i].shown.child_count == 0;
            bool its_turn = pass == 0 ? is_leaf : !is_leaf;
            if (loader->kept[i] && its_turn && tree_can_run(brain, marks, i)) {
                tree_set_running(loader->agents, marks, i);
            }
        }
    }
    for (int32_t i = 1; i < brain->part_count; i++) {
        const fwi_tree_node *node = &brain->tree->nodes[i];
        if (!(marks[i] & FWI_MARK_RUNNING)) {
            marks[i] &= marks[fwi_part_parent(brain, i)] & FWI_MARK_RUNNING ? ~FWI_MARK_TRIED : 0;
            if (!(node->traits & FWI_NODE_REMEMBERS)) {
                memset(fwi_node_words(loader->agents, node), 0, node->words * sizeof(uint32_t));
            }
        }
    }
}

static uint16_t tree_load_part(const fwi_loader *loader) {
    int32_t part = fwi_loader_part(loader);
    return (uint16_t)(part > 0 ? part : 0);
}

static uint8_t tree_load_result(const fwi_loader *loader) {
    uint32_t result = fw_stream_read_u32(loader->stream);
    return (uint8_t)(result <= FW_SKIPPED ? result : FW_IDLE);
}

void fwi_tree_load(const fwi_loader *loader) {
    fwi_agent *state = loader->agents->state;
    fwi_tree_agent *own = fwi_tree_agent_of(state);
    for (uint32_t count = fwi_store_read_count(loader->stream); count > 0; count--) {
        tree_load_node(loader);
    }
    tree_grant_wishes(loader, own->marks);
    uint16_t leaf = tree_load_part(loader);
    bool runs = own->marks[leaf] & FWI_MARK_RUNNING &&
                loader->agents->brain->parts[leaf].shown.child_count == 0;
    state->slots[0] = runs ? leaf : 0;
    state->change = tree_load_part(loader);
    own->from = tree_load_part(loader);
    own->cause = tree_load_part(loader);
    own->cause_result = tree_load_result(loader);
    own->result = tree_load_result(loader);
    own->started = fw_stream_read_u32(loader->stream);
}
