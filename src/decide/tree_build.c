/* From the table of a fw_tree_desc to a checked tree, with each subtree written out in place. */
#include "decide/tree_build.h"

#include "core/numbers.h"

#include <stdio.h>

enum { TREE_KEY_SIZE = 1100, TREE_MAX_ATTRIBUTE_BYTES = 8 << 20 };

static void tree_locate(fwi_tree_builder *builder, const fwi_listed_node *listed) {
    builder->base.file = listed->given->file;
    builder->base.line = listed->given->line;
}

static void tree_list_root(fwi_tree_builder *builder, const char *id, int32_t row) {
    if (fwi_names_find(&builder->trees, id) >= 0) {
        fwi_build_fail(&builder->base, FW_BAD_DATA, "there are two trees with the ID \"%s\"", id);
    } else {
        fwi_build_scratch_name(&builder->base, &builder->trees, id, row);
    }
}

/* Turns depths into families. */
static void tree_list_nodes(fwi_tree_builder *builder, const fw_tree_desc *desc) {
    fwi_builder *base = &builder->base;
    int32_t path[FW_BRAIN_MAX_DEPTH] = {0};
    for (int32_t row = 0; row < desc->node_count && fwi_build_ok(base); row++) {
        const fw_node *given = builder->listed[row].given = &desc->nodes[row];
        tree_locate(builder, &builder->listed[row]);
        if (!given->type || given->depth < 0 || given->depth > (row ? given[-1].depth + 1 : 0)) {
            fwi_build_fail(base, FW_BAD_DATA, "node %d has no type, or no parent one level up",
                           (int)row);
        } else if (given->depth >= FW_BRAIN_MAX_DEPTH) {
            fwi_build_fail(base, FW_OVER_LIMIT, "nodes nest over %d deep", FW_BRAIN_MAX_DEPTH);
        } else {
            path[given->depth] = row;
            for (int32_t depth = 0; depth <= given->depth; depth++) {
                builder->listed[path[depth]].end = row + 1;
                builder->listed[path[depth]].child_count += depth == given->depth - 1;
            }
            if (given->depth == 0) {
                tree_list_root(builder, given->tree ? given->tree : "", row);
            }
            fwi_tree_read_attributes(base, &builder->listed[row]);
        }
    }
}

/* The row of the tree that a SubTree node stands for, or -1. */
static int32_t tree_referred(const fwi_tree_builder *builder, const fwi_listed_node *listed) {
    return strcmp(listed->given->type, "SubTree")
               ? -1
               : fwi_names_find(&builder->trees, fwi_tree_attribute(listed, "ID"));
}

static int32_t tree_choose_main(fwi_tree_builder *builder, const fw_tree_desc *desc) {
    if (desc->main) {
        int32_t row = fwi_names_find(&builder->trees, desc->main);
        tree_locate(builder, &builder->listed[0]);
        return row >= 0 ? row
                        : fwi_build_fail(&builder->base, FW_BAD_DATA,
                                         "there is no main tree \"%s\"", desc->main);
    }
    for (int32_t row = 0; row < desc->node_count; row++) {
        int32_t referred = tree_referred(builder, &builder->listed[row]);
        if (referred >= 0) {
            builder->listed[referred].referred_to = true;
        }
    }
    for (int32_t row = 0; row < desc->node_count; row = builder->listed[row].end) {
        if (!builder->listed[row].referred_to) {
            return row;
        }
    }
    return 0;
}

/* The count of nodes under and including `row` once subtrees are written out. */
static int32_t tree_measure(fwi_tree_builder *builder, int32_t row, int32_t depth, int32_t count) {
    fwi_listed_node *listed = &builder->listed[row];
    tree_locate(builder, listed);
    if (listed->open) {
        return fwi_build_fail(&builder->base, FW_BAD_DATA, "the tree \"%s\" contains itself",
                              listed->given->tree ? listed->given->tree : "");
    }
    builder->attribute_bytes += listed->given->attributes ? strlen(listed->given->attributes) : 0;
    if (++count > FW_BRAIN_MAX_PARTS || depth >= FW_BRAIN_MAX_DEPTH ||
        builder->attribute_bytes > TREE_MAX_ATTRIBUTE_BYTES) {
        return fwi_build_fail(
            &builder->base, FW_OVER_LIMIT,
            "with its subtrees the tree has over %d nodes, %d levels or 8 MB of attributes",
            FW_BRAIN_MAX_PARTS, FW_BRAIN_MAX_DEPTH);
    }
    listed->open = true;
    int32_t referred = tree_referred(builder, listed);
    count = referred >= 0 ? tree_measure(builder, referred, depth + 1, count) : count;
    for (int32_t child = row + 1; child < listed->end && fwi_build_ok(&builder->base);
         child = builder->listed[child].end) {
        count = tree_measure(builder, child, depth + 1, count);
    }
    listed->open = false;
    return count;
}

/* Finds what a node's type names. `*stub` says that nothing did. */
static fwi_node_type tree_choose_type(fwi_tree_builder *builder, const fwi_listed_node *listed,
                                      fwi_part *part, bool *stub) {
    fwi_builder *base = &builder->base;
    const char *name = listed->given->type;
    bool is_subtree = !strcmp(name, "SubTree");
    fwi_build_bind(base, part, is_subtree ? -1 : fwi_names_find(&base->behaviors, name));
    const fw_behavior *code = &part->code;
    if (code->control) {
        return (fwi_node_type){name, FWI_NODE_CUSTOM, .most = FW_BRAIN_MAX_PARTS,
                               .words = FW_TREE_MEMORY};
    }
    if (code->name) {
        bool instant = code->query && !code->update && !code->brain;
        return (fwi_node_type){name, instant ? FWI_NODE_QUERY : FWI_NODE_ACTION};
    }
    const fwi_node_type *built_in = fwi_tree_find_type(name);
    if (built_in && (!is_subtree || tree_referred(builder, listed) >= 0)) {
        return *built_in;
    }
    if (fwi_names_find(&base->percepts, name) >= 0) {
        return (fwi_node_type){name, FWI_NODE_PERCEPT};
    }
    const char *id = fwi_tree_attribute(listed, "ID");
    if (is_subtree && (!base->stub_unknown || !id)) {
        fwi_build_fail(base, FW_BAD_DATA, "there is no tree with the ID \"%s\"", id ? id : "");
    } else if (!base->stub_unknown) {
        fwi_build_fail(base, FW_UNSUPPORTED, "unknown node \"%s\": it is not built in or bound",
                       name);
    }
    *stub = true;
    return *fwi_tree_find_type(listed->child_count ? "Sequence" : "AlwaysSuccess");
}

/* Appends "#2", "#3" and so on to a key that has occurred before. Unlike a part's index, that
 * survives edits elsewhere in the tree. */
static void tree_number(fwi_tree_builder *builder, char key[TREE_KEY_SIZE]) {
    int32_t index = fwi_names_find(&builder->occurrences, key);
    size_t length = strlen(key);
    if (index < 0) {
        index = (int32_t)builder->occurrences.count;
        fwi_build_scratch_name(&builder->base, &builder->occurrences, key, index);
    }
    if (++builder->occurrence_counts[index] > 1) {
        snprintf(key + length, TREE_KEY_SIZE - length, "#%d",
                 (int)builder->occurrence_counts[index]);
    }
}

static void tree_name_part(fwi_tree_builder *builder, const fwi_listed_node *listed,
                           int32_t index) {
    fwi_builder *base = &builder->base;
    fwi_part *part = &base->brain->parts[index];
    const char *type = listed->given->type, *name = fwi_tree_attribute(listed, "name");
    if (!name || !*name) {
        name = !strcmp(type, "SubTree") ? fwi_tree_attribute(listed, "ID") : NULL;
    }
    char key[TREE_KEY_SIZE];
    snprintf(key, sizeof key, "%s%s %s", builder->board->prefix, type, name ? name : "");
    tree_number(builder, key);
    part->key = fwi_build_name(base, &base->brain->part_keys, key, strlen(key), index);
    part->shown.type = fwi_build_text(base, type);
    part->shown.name = name ? fwi_build_text(base, name) : part->shown.type;
}

static void tree_check_node(fwi_tree_builder *builder, const fwi_node_type *type, int32_t index,
                            int32_t children) {
    fwi_builder *base = &builder->base;
    fwi_tree_node *node = &builder->tree->nodes[index];
    const fw_part *shown = &base->brain->parts[index].shown;
    if (children < type->least || children > type->most) {
        bool few = children < type->least;
        int32_t bound = few ? type->least : type->most;
        fwi_build_fail(base, FW_BAD_DATA, "%s takes %s %d child%s, not %d", shown->type,
                       few ? "at least" : "at most", (int)bound, bound == 1 ? "" : "ren",
                       (int)children);
    }
    if (builder->tree->nodes[shown->parent].kind == FWI_NODE_UTILITY && !node->score) {
        fwi_build_fail(base, FW_BAD_DATA, "each child of a UtilitySelector needs a _score");
    }
    bool counts = node->kind == FWI_NODE_PARALLEL || node->kind == FWI_NODE_PARALLEL_ALL;
    for (int32_t i = 0; counts && fwi_build_ok(base) && type->ports[i].name; i++) {
        if (node->ports[i].value > children) {
            fwi_build_fail(base, FW_BAD_DATA, "%s is above the count of children",
                           type->ports[i].name);
        }
    }
    if (fwi_build_ok(base) && type->ports[0].type == FWI_PORT_KEY) {
        fwi_variable *variable = &base->brain->variables[node->ports[0].variable];
        if (variable->shown.constant) {
            fwi_build_fail(base, FW_BAD_DATA, "\"%s\" is a constant", variable->shown.name);
        } else if (node->words > 0 && !variable->count_at) {
            variable->count_at = fwi_build_field(base, sizeof(uint32_t), 4);
        }
    }
}

static int32_t tree_add(fwi_tree_builder *builder, int32_t row, int32_t parent, int32_t index);

static int32_t tree_add_subtree(fwi_tree_builder *builder, const fwi_listed_node *listed,
                                int32_t index) {
    const char *flag = fwi_tree_attribute(listed, "_autoremap");
    double autoremap = 0;
    if (flag && !fwi_tree_parse_literal(flag, FW_TYPE_BOOL, &autoremap)) {
        fwi_build_fail(&builder->base, FW_BAD_DATA, "_autoremap is true or false, not \"%s\"",
                       flag);
    }
    char prefix[TREE_KEY_SIZE];
    snprintf(prefix, sizeof prefix, "%s%s", builder->board->prefix,
             builder->base.brain->parts[index].shown.name);
    tree_number(builder, prefix);
    snprintf(prefix + strlen(prefix), sizeof prefix - strlen(prefix), "/");
    fwi_board board = {builder->board, listed, prefix, autoremap != 0};
    builder->board = &board;
    int32_t end = tree_add(builder, tree_referred(builder, listed), index, index + 1);
    builder->board = board.parent;
    return end;
}

/* Builds the part `index` from a row, and all below it. Returns the next free index. */
static int32_t tree_add(fwi_tree_builder *builder, int32_t row, int32_t parent, int32_t index) {
    fwi_builder *base = &builder->base;
    const fwi_listed_node *listed = &builder->listed[row];
    fwi_part *part = &base->brain->parts[index];
    fwi_tree_node *node = &builder->tree->nodes[index];
    tree_locate(builder, listed);
    part->shown.parent = parent;
    base->brain->parts[parent].shown.child_count++;
    bool stub = false;
    fwi_node_type type = tree_choose_type(builder, listed, part, &stub);
    *node = (fwi_tree_node){type.kind, type.result, type.words, type.traits};
    node->percept = type.kind == FWI_NODE_PERCEPT ? fwi_names_find(&base->percepts, type.name) : 0;
    node->words_at = type.words ? fwi_build_field(base, type.words * sizeof(uint32_t), 4) : 0;
    base->draws |= type.kind == FWI_NODE_RANDOM;
    tree_name_part(builder, listed, index);
    fwi_tree_compile_attributes(builder, listed,
                                stub || type.kind == FWI_NODE_SUBTREE ? NULL : &type, index);
    tree_check_node(builder, &type, index, listed->child_count);
    int32_t end = index + 1;
    if (type.kind == FWI_NODE_SUBTREE && fwi_build_ok(base)) {
        end = tree_add_subtree(builder, listed, index);
    }
    for (int32_t child = row + 1; child < listed->end && fwi_build_ok(base);
         child = builder->listed[child].end) {
        end = tree_add(builder, child, index, end);
    }
    return part->end = node->end = end;
}

static void tree_compile(fwi_tree_builder *builder, const fw_tree_desc *desc) {
    fwi_builder *base = &builder->base;
    fw_brain *brain = base->brain;
    tree_list_nodes(builder, desc);
    int32_t main_row = fwi_build_ok(base) ? tree_choose_main(builder, desc) : 0;
    brain->part_count = fwi_build_ok(base) ? 1 + tree_measure(builder, main_row, 0, 0) : 0;
    size_t count = (size_t)brain->part_count + 1;
    brain->parts = fwi_build_take(base, count, sizeof *brain->parts);
    fwi_tree_node *nodes = fwi_build_take(base, count, sizeof *nodes);
    builder->occurrence_counts = fwi_build_scratch(base, 2 * count, sizeof(int32_t));
    brain->tree = builder->tree = fwi_build_take(base, 1, sizeof *builder->tree);
    if (!builder->tree) {
        return;
    }
    builder->tree->nodes = nodes;
    brain->engine = &fwi_tree_engine;
    brain->slot_count = 1;
    brain->leaf_timer_at = FWI_TREE_AGENT_AT + offsetof(fwi_tree_agent, started);
    brain->agent_size =
        (uint32_t)(FWI_TREE_AGENT_AT + offsetof(fwi_tree_agent, marks) + brain->part_count);
    const char *id = fwi_build_text(base, desc->nodes[main_row].tree);
    brain->parts[0] = (fwi_part){.end = brain->part_count, .shown = {id, "tree", -1}, .key = ""};
    nodes[0] = (fwi_tree_node){FWI_NODE_PASS, .end = brain->part_count, .detail = ""};
    fwi_build_bind(base, &brain->parts[0], -1);
    static const fwi_board main_board = {.prefix = ""};
    builder->board = &main_board;
    tree_add(builder, main_row, 0, 1);
    if (fwi_build_ok(base)) {
        fwi_tree_tabulate(base, builder->tree);
    }
}

fw_status fw_tree_create(const fw_tree_desc *desc, fw_brain **brain, fw_error *error) {
    if (brain) {
        *brain = NULL;
    }
    if (!desc || !brain || !desc->nodes || desc->node_count < 1) {
        return fw_error_set(error, FW_BAD_ARGUMENT, NULL, 0, "a tree needs a table of nodes");
    }
    fwi_tree_builder builder = {{.resolve = fwi_tree_resolve, .error = error}};
    if (fwi_build_begin(&builder.base, &desc->bindings, desc->allocator)) {
        builder.listed =
            fwi_build_scratch(&builder.base, (size_t)desc->node_count, sizeof *builder.listed);
    }
    if (builder.listed) {
        tree_compile(&builder, desc);
    }
    return fwi_build_finish(&builder.base, brain);
}
