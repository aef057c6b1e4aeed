/* Definitions as Graphviz graphs. Parts are known by number, so names appear only in labels. */
#include "decide/chart.h"
#include "decide/tree.h"

/* The text passes through an error's message, which makes it valid UTF-8 of a bounded length. */
static void dot_text(fw_stream *out, const char *text) {
    fw_error clean;
    fw_error_set(&clean, FW_OK, NULL, 0, "%s", text);
    for (const char *at = clean.message; *at; at++) {
        const char *escape = *at == '&'    ? "&amp;"
                             : *at == '"'  ? "\\\""
                             : *at == '\\' ? "\\\\"
                                           : NULL;
        fw_stream_write(out, escape ? escape : at, escape ? strlen(escape) : 1);
    }
}

static void dot_label(fw_stream *out, const char *first, const char *second) {
    fw_stream_print(out, "label=\"");
    dot_text(out, first);
    fw_stream_print(out, "%s", *second ? "\\n" : "");
    dot_text(out, second);
    fw_stream_print(out, "\"");
}

static void dot_tree(const fw_brain *brain, fw_stream *out) {
    fw_stream_print(out, "  ordering=out;\n");
    for (int32_t i = 1; i < brain->part_count; i++) {
        const fw_part *part = &brain->parts[i].shown;
        const fwi_tree_node *node = &brain->tree->nodes[i];
        bool asks = node->kind == FWI_NODE_PERCEPT || node->kind == FWI_NODE_QUERY ||
                    node->kind == FWI_NODE_CONDITION;
        fw_stream_print(out, "  p%d [%s", (int)i,
                        asks                ? "shape=ellipse, "
                        : part->child_count ? "style=solid, "
                                            : "");
        dot_label(out, part->name,
                  *node->detail || part->name == part->type ? node->detail : part->type);
        fw_stream_print(out, "];\n");
        if (part->parent > 0) {
            fw_stream_print(out, "  p%d -> p%d;\n", (int)part->parent, (int)i);
        }
    }
}

/* A state with children is a cluster, and its node is the dot at which it starts. */
static void dot_state(const fw_brain *brain, int32_t index, fw_stream *out) {
    const fwi_state *state = &brain->chart->states[index];
    const fw_part *part = &brain->parts[index].shown;
    bool parallel = state->kind == FW_STATE_PARALLEL;
    if (part->child_count == 0) {
        fw_stream_print(out, "  p%d [%s", (int)index,
                        state->kind == FW_STATE_FINAL ? "peripheries=2, " : "");
        dot_label(out, part->name,
                  state->kind == FW_STATE_HISTORY        ? "(H)"
                  : state->kind == FW_STATE_DEEP_HISTORY ? "(H*)"
                                                         : "");
        fw_stream_print(out, "];\n");
        return;
    }
    if (index > 0) {
        fw_stream_print(out, "  subgraph cluster%d {\n  style=%s; ", (int)index,
                        parallel ? "dashed" : "rounded");
        dot_label(out, part->name, "");
        fw_stream_print(out, ";\n");
    }
    fw_stream_print(out, "  p%d [shape=point, style=%s];\n", (int)index,
                    parallel ? "invis" : "filled");
    FWI_EACH_CHILD(child, brain, index) {
        dot_state(brain, child, out);
    }
    fw_stream_print(out, "%s", index > 0 ? "  }\n" : "");
}

static void dot_edge(const fw_brain *brain, int32_t from, int32_t to, const char *label,
                     fw_stream *out) {
    fw_stream_print(out, "  p%d -> p%d [", (int)from, (int)to);
    if (brain->parts[from].shown.child_count > 0 && !fwi_part_contains(brain, from, to)) {
        fw_stream_print(out, "ltail=cluster%d, ", (int)from);
    }
    if (brain->parts[to].shown.child_count > 0 && !fwi_part_contains(brain, to, from)) {
        fw_stream_print(out, "lhead=cluster%d, ", (int)to);
    }
    dot_label(out, label, "");
    fw_stream_print(out, "];\n");
}

static void dot_chart(const fw_brain *brain, fw_stream *out) {
    const fwi_chart *chart = brain->chart;
    fw_stream_print(out, "  compound=true;\n");
    dot_state(brain, 0, out);
    for (int32_t i = 0; i < brain->part_count; i++) {
        const fwi_state *state = &chart->states[i];
        for (int32_t k = 0; k < state->initial.count && state->kind != FW_STATE_PARALLEL; k++) {
            dot_edge(brain, i, state->initial.items[k], "", out);
        }
    }
    for (int32_t i = 0; i < chart->transition_count; i++) {
        const fwi_transition *transition = &chart->transitions[i];
        for (int32_t k = 0; k < transition->targets.count || k == 0; k++) {
            int32_t to =
                transition->targets.count ? transition->targets.items[k] : transition->source;
            dot_edge(brain, transition->source, to, transition->why, out);
        }
    }
}

fw_status fw_brain_write_dot(const fw_brain *brain, fw_stream *stream) {
    if (!brain || !stream) {
        return FW_BAD_ARGUMENT;
    }
    fw_stream_print(stream, "digraph brain {\n  node [shape=box, style=rounded];\n");
    if (brain->chart) {
        dot_chart(brain, stream);
    } else {
        dot_tree(brain, stream);
    }
    return fw_stream_print(stream, "}\n");
}
