/* Walks BehaviorTree.CPP files into the table that fw_tree_create takes. */
#include "foewit/formats/tree_xml.h"

#include "core/numbers.h"
#include "include.h"
#include "xml_mend.h"
#include "xml_reader.h"

enum {
    TREE_XML_MAX_FILES = 500,
    TREE_XML_MAX_BYTES = 8 << 20,
    TREE_XML_MAX_MODELS = 2000,
    TREE_XML_MAX_PORTS = 200
};

typedef struct tree_file {
    fw_source source;
    const fwi_xml *root;
    int32_t includer; /* or -1 */
} tree_file;

typedef struct tree_reader {
    fwi_xml_reader xml;
    tree_file *files;
    fw_node *nodes;
    const fwi_xml **models; /* of subtrees, for their ports' defaults */
    int32_t file_count, node_count, model_count;
    size_t file_room, node_room, model_room, bytes;
} tree_reader;

static void tree_write_attribute(tree_reader *reader, const char *name, const char *value) {
    fw_stream_print(reader->xml.text, "%s=", name);
    fwi_xml_reader_quote(&reader->xml, value);
    fw_stream_write(reader->xml.text, " ", 1);
}

/* A subtree's ports that are left out take their defaults, unless it is remapped automatically. */
static void tree_write_defaults(tree_reader *reader, const fwi_xml *element) {
    const char *id = fwi_xml_reader_require(&reader->xml, element, "ID");
    const char *autoremap = fwi_xml_get(element, "_autoremap");
    const fwi_xml *port = NULL;
    for (int32_t i = 0; i < reader->model_count && !(autoremap && strpbrk(autoremap, "tT1")); i++) {
        port = strcmp(fwi_xml_get(reader->models[i], "ID"), id) ? port : reader->models[i]->child;
    }
    for (int32_t count = 0; port && reader->xml.status == FW_OK; port = port->next) {
        const char *name = fwi_xml_get(port, "name"), *value = fwi_xml_get(port, "default");
        if (name && value && *value && !fwi_xml_get(element, name) && name[0] != '_') {
            tree_write_attribute(reader, name, value);
        }
        if (++count > TREE_XML_MAX_PORTS) {
            fwi_xml_reader_fail(&reader->xml, element, FW_OVER_LIMIT,
                                "the model of \"%s\" is too large", id);
        }
    }
}

static void tree_read_node(tree_reader *reader, const fwi_xml *element, int32_t depth,
                           const char *tree) {
    /* <Action ID="Walk"/> is the long way to write <Walk/>. */
    bool explicit = fwi_xml_is(element, "Action") || fwi_xml_is(element, "Condition") ||
                    fwi_xml_is(element, "Control") || fwi_xml_is(element, "Decorator");
    const char *type =
        explicit ? fwi_xml_reader_require(&reader->xml, element, "ID") : element->name;
    for (int32_t i = 0; i < element->attribute_count; i++) {
        const fwi_xml_attribute *attribute = &element->attributes[i];
        if (!strchr(attribute->name, ' ') && !(explicit && !strcmp(attribute->name, "ID"))) {
            tree_write_attribute(reader, attribute->name, attribute->value);
        }
    }
    if (fwi_xml_is(element, "SubTree")) {
        tree_write_defaults(reader, element);
    } else if (fwi_xml_is(element, "SubTreePlus")) {
        fwi_xml_reader_fail(&reader->xml, element, FW_UNSUPPORTED,
                            "<SubTreePlus> is version 3: write <SubTree>");
    }
    fwi_xml_reader_has_room(&reader->xml, element);
    const char *attributes = fwi_xml_reader_take_text(&reader->xml);
    fw_node *node = fwi_xml_reader_append(&reader->xml, element, &reader->nodes,
                                          &reader->node_count, &reader->node_room, sizeof *node);
    if (node) {
        *node = (fw_node){depth, type, attributes, tree, reader->xml.file, element->line};
    }
    for (const fwi_xml *child = element->child; child && reader->xml.status == FW_OK;
         child = child->next) {
        tree_read_node(reader, child, depth + 1, NULL);
    }
}

static void tree_read_trees(tree_reader *reader, const tree_file *file) {
    reader->xml.file = file->source.name;
    for (const fwi_xml *tree = file->root->child; tree && reader->xml.status == FW_OK;
         tree = tree->next) {
        if (!fwi_xml_is(tree, "BehaviorTree")) {
            continue;
        }
        if (!tree->child || tree->child->next) {
            fwi_xml_reader_fail(&reader->xml, tree, FW_BAD_DATA,
                                "<BehaviorTree> holds exactly one node");
        } else {
            tree_read_node(reader, tree->child, 0, fwi_xml_get(tree, "ID"));
        }
    }
}

static void tree_add_file(tree_reader *reader, tree_file file) {
    tree_file *added =
        fwi_xml_reader_append(&reader->xml, file.root, &reader->files, &reader->file_count,
                              &reader->file_room, sizeof *added);
    if (added) {
        *added = file;
    }
}

static bool tree_same_file(const tree_file *file, const char *name) {
    return file->source.name && !strcmp(file->source.name, name);
}

static void tree_load_include(tree_reader *reader, const fwi_xml *element, tree_file *file) {
    fw_error cause;
    fw_status status =
        fwi_xml_load_mended(&file->source, &reader->xml.arena, &file->root, &reader->bytes, &cause);
    if (status != FW_OK) {
        fwi_xml_reader_fail(&reader->xml, element, status, "%s", cause.message);
    } else if (reader->file_count == TREE_XML_MAX_FILES || reader->bytes > TREE_XML_MAX_BYTES) {
        fwi_xml_reader_fail(&reader->xml, element, FW_OVER_LIMIT,
                            "over %d files or 8 MB with includes", TREE_XML_MAX_FILES);
    }
}

static void tree_include(tree_reader *reader, const fwi_xml *element, int32_t includer) {
    fwi_xml_reader_allow(&reader->xml, element, " path ");
    const char *path = fwi_xml_reader_require(&reader->xml, element, "path");
    tree_file file = {.includer = includer};
    fw_status status =
        fwi_source_beside(&reader->files[includer].source, path, &reader->xml.arena, &file.source);
    if (status != FW_OK) {
        fwi_xml_reader_fail(&reader->xml, element, status, "cannot include \"%s\": %s", path,
                            fw_status_name(status));
    }
    for (int32_t at = includer; at >= 0 && reader->xml.status == FW_OK;
         at = reader->files[at].includer) {
        if (tree_same_file(&reader->files[at], file.source.name)) {
            fwi_xml_reader_fail(&reader->xml, element, FW_BAD_DATA, "\"%s\" includes itself", path);
        }
    }
    for (int32_t i = 0; i < reader->file_count; i++) {
        if (reader->xml.status != FW_OK || tree_same_file(&reader->files[i], file.source.name)) {
            return;
        }
    }
    tree_load_include(reader, element, &file);
    tree_add_file(reader, file);
}

static void tree_keep_models(tree_reader *reader, const fwi_xml *list) {
    for (const fwi_xml *model = list->child; model; model = model->next) {
        if (!fwi_xml_is(model, "SubTree") || !fwi_xml_get(model, "ID") || !model->child) {
            continue;
        }
        if (reader->model_count == TREE_XML_MAX_MODELS) {
            fwi_xml_reader_fail(&reader->xml, model, FW_OVER_LIMIT, "over %d models of subtrees",
                                TREE_XML_MAX_MODELS);
        }
        const fwi_xml **added =
            fwi_xml_reader_append(&reader->xml, model, &reader->models, &reader->model_count,
                                  &reader->model_room, sizeof(const fwi_xml *));
        if (added) {
            *added = model;
        }
    }
}

/* Checks a file, and finds its models and the files that it includes. */
static void tree_survey(tree_reader *reader, int32_t index) {
    const fwi_xml *root = reader->files[index].root;
    const char *format = fwi_xml_get(root, "BTCPP_format");
    reader->xml.file = reader->files[index].source.name;
    if (!fwi_xml_is(root, "root")) {
        fwi_xml_reader_fail(&reader->xml, root, FW_BAD_DATA,
                            "not a behaviour tree: the document is <%s>, not <root>", root->name);
    } else if (format && format[0] != '4') {
        fwi_xml_reader_fail(&reader->xml, root, FW_UNSUPPORTED,
                            "BTCPP_format is \"%s\", and only 4 is supported", format);
    }
    for (const fwi_xml *child = root->child; child && reader->xml.status == FW_OK;
         child = child->next) {
        if (fwi_xml_is(child, "include")) {
            tree_include(reader, child, index);
        } else if (fwi_xml_is(child, "TreeNodesModel")) {
            tree_keep_models(reader, child);
        } else if (!fwi_xml_is(child, "BehaviorTree") && !strcmp(child->space, root->space)) {
            fwi_xml_reader_fail(&reader->xml, child, FW_UNSUPPORTED,
                                "<%s> inside <root> is not supported", child->name);
        }
    }
}

fw_status fw_tree_xml_load(const fw_source *source, const fw_bindings *bindings, fw_brain **brain,
                           fw_error *error) {
    tree_reader reader = {0};
    const fwi_xml *root = NULL;
    if (fwi_xml_reader_open(&reader.xml, source, bindings, brain, error)) {
        reader.xml.status =
            fwi_xml_load_mended(source, &reader.xml.arena, &root, &reader.bytes, error);
    }
    if (!root || reader.xml.status != FW_OK) {
        return fwi_xml_reader_close(&reader.xml);
    }
    tree_add_file(&reader, (tree_file){*source, root, -1});
    for (int32_t i = 0; i < reader.file_count && reader.xml.status == FW_OK; i++) {
        tree_survey(&reader, i);
    }
    for (int32_t i = 0; i < reader.file_count && reader.xml.status == FW_OK; i++) {
        tree_read_trees(&reader, &reader.files[i]);
    }
    if (reader.node_count == 0) {
        reader.xml.file = source->name;
        fwi_xml_reader_fail(&reader.xml, root, FW_BAD_DATA, "the file has no <BehaviorTree>");
    }
    if (reader.xml.status == FW_OK) {
        const char *main = fwi_xml_get(root, "main_tree_to_execute");
        fw_tree_desc desc = {reader.nodes, reader.node_count, reader.xml.bindings,
                             main && *main ? main : NULL, source->allocator};
        reader.xml.status = fw_tree_create(&desc, brain, error);
    }
    fwi_release(&source->allocator, reader.files);
    fwi_release(&source->allocator, reader.nodes);
    fwi_release(&source->allocator, reader.models);
    return fwi_xml_reader_close(&reader.xml);
}
