/* Walks an SCXML document into the tables that fw_chart_create takes. */
#include "foewit/formats/scxml.h"

#include "scxml_script.h"

typedef struct scxml_reader {
    fwi_xml_reader xml;
    fw_state *states;
    fw_transition *transitions;
    int32_t state_count, transition_count;
    size_t state_room, transition_room;
} scxml_reader;

static void scxml_read_children(scxml_reader *reader, const fwi_xml *parent, const char *name);

static bool scxml_is_state(const fwi_xml *element) {
    return fwi_xml_is(element, "state") || fwi_xml_is(element, "parallel") ||
           fwi_xml_is(element, "final") || fwi_xml_is(element, "history");
}

/* True for the second word, false for the first or for none. */
static bool scxml_choice(scxml_reader *reader, const fwi_xml *element, const char *attribute,
                         const char *usual, const char *other) {
    const char *value = fwi_xml_get(element, attribute);
    if (value && strcmp(value, usual) != 0 && strcmp(value, other) != 0) {
        fwi_xml_reader_fail(&reader->xml, element, FW_BAD_DATA,
                            "%s must be \"%s\" or \"%s\", not \"%s\"", attribute, usual, other,
                            value);
    }
    return value && !strcmp(value, other);
}

/* All the blocks of one name, as one script. */
static const char *scxml_blocks(scxml_reader *reader, const fwi_xml *element, const char *name) {
    for (const fwi_xml *block = element->child; block; block = block->next) {
        if (fwi_scxml_owns(block) && fwi_xml_is(block, name)) {
            fwi_xml_reader_allow(&reader->xml, block, "");
            fwi_scxml_write_block(&reader->xml, block);
        }
    }
    return fwi_xml_reader_take_text(&reader->xml);
}

/* Reads the one transition of an <initial> or a <history>, leaving its script in the text. */
static const char *scxml_default(scxml_reader *reader, const fwi_xml *element) {
    const char *target = NULL;
    for (const fwi_xml *child = element->child; child; child = child->next) {
        if (!fwi_scxml_owns(child)) {
            continue;
        }
        if (target || !fwi_xml_is(child, "transition")) {
            fwi_xml_reader_fail(&reader->xml, child, FW_BAD_DATA,
                                "<%s> holds one <transition> and nothing else", element->name);
        }
        fwi_xml_reader_allow(&reader->xml, child, " target type ");
        target = fwi_xml_reader_require(&reader->xml, child, "target");
        fwi_scxml_write_block(&reader->xml, child);
    }
    return target;
}

static const char *scxml_initial(scxml_reader *reader, const fwi_xml *element) {
    const char *initial = fwi_xml_get(element, "initial");
    for (const fwi_xml *child = element->child; child; child = child->next) {
        if (fwi_scxml_owns(child) && fwi_xml_is(child, "initial")) {
            const char *target = scxml_default(reader, child);
            if (initial && (!target || strcmp(initial, target) != 0)) {
                fwi_xml_reader_fail(&reader->xml, child, FW_BAD_DATA,
                                    "the initial state is given twice");
            }
            fwi_xml_reader_allow(&reader->xml, child, " id ");
            initial = target;
        }
    }
    return initial;
}

static void scxml_read_transition(scxml_reader *reader, const fwi_xml *element, const char *from) {
    fwi_xml_reader_allow(&reader->xml, element, " event cond target type ");
    fwi_scxml_write_block(&reader->xml, element);
    const char *event = fwi_xml_get(element, "event");
    if (event && strchr(event, ',')) {
        fwi_xml_reader_fail(&reader->xml, element, FW_BAD_DATA,
                            "put blanks, not commas, between the events in \"%.40s\"", event);
    }
    fw_transition transition = {from, fwi_xml_get(element, "target"), fwi_xml_get(element, "cond"),
                                event ? event : "", .line = element->line};
    transition.run = fwi_xml_reader_take_text(&reader->xml);
    transition.internal = scxml_choice(reader, element, "type", "external", "internal");
    fw_transition *added =
        fwi_xml_reader_append(&reader->xml, element, &reader->transitions,
                              &reader->transition_count, &reader->transition_room, sizeof *added);
    if (added) {
        *added = transition;
    }
}

static void scxml_read_state(scxml_reader *reader, const fwi_xml *element, const char *parent) {
    fw_state state = {fwi_xml_get(element, "id"), parent, .line = element->line};
    if (!state.name) {
        fw_stream_print(reader->xml.text, "_%s%d", element->name, (int)reader->state_count + 1);
        state.name = fwi_xml_reader_take_text(&reader->xml);
    }
    bool history = fwi_xml_is(element, "history");
    fwi_xml_reader_allow(&reader->xml, element, history ? " id type " : " id initial ");
    if (history) {
        bool deep = scxml_choice(reader, element, "type", "shallow", "deep");
        state.kind = deep ? FW_STATE_DEEP_HISTORY : FW_STATE_HISTORY;
    } else if (!fwi_xml_is(element, "state")) {
        state.kind = fwi_xml_is(element, "final") ? FW_STATE_FINAL : FW_STATE_PARALLEL;
    }
    state.initial = history ? scxml_default(reader, element) : scxml_initial(reader, element);
    state.on_initial = fwi_xml_reader_take_text(&reader->xml);
    state.on_entry = scxml_blocks(reader, element, "onentry");
    state.on_exit = scxml_blocks(reader, element, "onexit");
    fw_state *added =
        fwi_xml_reader_append(&reader->xml, element, &reader->states, &reader->state_count,
                              &reader->state_room, sizeof *added);
    if (added) {
        *added = state;
    }
    if (!history) {
        scxml_read_children(reader, element, state.name);
    }
}

static void scxml_read_children(scxml_reader *reader, const fwi_xml *parent, const char *name) {
    for (const fwi_xml *child = parent->child; child && reader->xml.status == FW_OK;
         child = child->next) {
        bool read_apart = fwi_xml_is(child, "datamodel") || fwi_xml_is(child, "initial") ||
                          (name ? fwi_xml_is(child, "onentry") || fwi_xml_is(child, "onexit")
                                : fwi_xml_is(child, "script"));
        if (!fwi_scxml_owns(child) || read_apart) {
            continue;
        }
        if (scxml_is_state(child)) {
            scxml_read_state(reader, child, name);
        } else if (fwi_xml_is(child, "transition")) {
            scxml_read_transition(reader, child, name);
        } else {
            fwi_xml_reader_fail(&reader->xml, child, FW_UNSUPPORTED,
                                "<%s> inside <%s> is not supported", child->name, parent->name);
        }
    }
}

/* With early binding all data gets its value at the start, wherever it stands. */
static void scxml_write_all_data(scxml_reader *reader, const fwi_xml *element, bool refuse,
                                 int32_t depth) {
    for (const fwi_xml *child = element->child; child; child = child->next) {
        if (fwi_scxml_owns(child) && scxml_is_state(child)) {
            scxml_write_all_data(reader, child, refuse, depth + 1);
        } else if (fwi_scxml_owns(child) && fwi_xml_is(child, "datamodel")) {
            if (refuse && depth > 0) {
                fwi_xml_reader_fail(&reader->xml, child, FW_UNSUPPORTED,
                                    "binding=\"late\" is not supported for data inside a state");
            }
            fwi_scxml_write_data(&reader->xml, child);
        }
    }
}

static void scxml_read_root(scxml_reader *reader, const fwi_xml *root, fw_chart_desc *desc) {
    if (!fwi_xml_is(root, "scxml") || !fwi_scxml_owns(root)) {
        fwi_xml_reader_fail(&reader->xml, root, FW_BAD_DATA, "not SCXML: the document is <%s>%s%s",
                            root->name, *root->space ? " in " : "", root->space);
        return;
    }
    fwi_xml_reader_allow(&reader->xml, root, " initial name version datamodel binding profile ");
    const char *model = fwi_xml_get(root, "datamodel");
    if (model && !strcmp(model, "xpath")) {
        fwi_xml_reader_fail(&reader->xml, root, FW_UNSUPPORTED,
                            "the xpath data model is not supported");
    }
    scxml_write_all_data(reader, root, scxml_choice(reader, root, "binding", "early", "late"), 0);
    for (const fwi_xml *child = root->child; child; child = child->next) {
        if (fwi_scxml_owns(child) && fwi_xml_is(child, "script")) {
            fwi_scxml_write_statement(&reader->xml, child);
        }
    }
    desc->initial = scxml_initial(reader, root);
    desc->on_start = fwi_xml_reader_take_text(&reader->xml);
    scxml_read_children(reader, root, NULL);
    if (reader->state_count == 0) {
        fwi_xml_reader_fail(&reader->xml, root, FW_BAD_DATA, "the chart has no state");
    }
}

fw_status fw_scxml_load(const fw_source *source, const fw_bindings *bindings, fw_brain **brain,
                        fw_error *error) {
    scxml_reader reader = {0};
    const fwi_xml *root = NULL;
    if (fwi_xml_reader_open(&reader.xml, source, bindings, brain, error)) {
        reader.xml.status = fwi_xml_load(source, &reader.xml.arena, &root, error);
    }
    fw_chart_desc desc = {.bindings = reader.xml.bindings,
                          .file = reader.xml.file,
                          .allocator = reader.xml.arena.allocator};
    if (root && reader.xml.status == FW_OK) {
        desc.line = root->line;
        scxml_read_root(&reader, root, &desc);
    }
    if (reader.xml.status == FW_OK) {
        desc.states = reader.states;
        desc.state_count = reader.state_count;
        desc.transitions = reader.transitions;
        desc.transition_count = reader.transition_count;
        reader.xml.status = fw_chart_create(&desc, brain, error);
    }
    fwi_release(&desc.allocator, reader.states);
    fwi_release(&desc.allocator, reader.transitions);
    return fwi_xml_reader_close(&reader.xml);
}
