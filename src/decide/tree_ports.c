/* A node's attributes: ports, hooks, and the blackboard names in them, all resolved at load. */
#include "decide/tree_build.h"

#include "core/numbers.h"

#include <stdio.h>

enum { PORTS_MAX_ATTRIBUTES = 1000, PORTS_NAME_SIZE = 1100 };

static const char *const ports_hook_names[FWI_HOOK_COUNT] = {
    "_failureIf", "_successIf", "_skipIf", "_while",
    "_onSuccess", "_onFailure", "_post",   "_onHalted",
};

/* Cuts the value at `*text` out in place, and moves past it. NULL when its quotes do not close. */
static const char *ports_cut_value(char **text) {
    char *value = *text, *in = value, *out = value, quote = *in == '"' || *in == '\'' ? *in++ : 0;
    for (; *in && (quote ? *in != quote : !strchr(" \t\r\n", *in)); in++) {
        in += quote == '"' && in[0] == '\\' && (in[1] == '"' || in[1] == '\\');
        *out++ = *in;
    }
    bool closed = !quote || *in;
    *text = in + (*in != '\0');
    *out = '\0';
    return closed ? value : NULL;
}

void fwi_tree_read_attributes(fwi_builder *builder, fwi_listed_node *listed) {
    const char *given = listed->given->attributes ? listed->given->attributes : "";
    int32_t most = 0;
    for (const char *at = given; *at && most < PORTS_MAX_ATTRIBUTES; at++) {
        most += *at == '=';
    }
    char *text = fwi_build_scratch(builder, strlen(given) + 1, 1);
    listed->attributes = fwi_build_scratch(builder, (size_t)most, sizeof *listed->attributes);
    if (!listed->attributes) {
        return;
    }
    memcpy(text, given, strlen(given) + 1);
    while (fwi_build_ok(builder) && *(text += strspn(text, " \t\r\n"))) {
        char *name = text;
        size_t length = strcspn(name, "= \t\r\n");
        bool paired = length > 0 && name[length] == '=';
        name[length] = '\0';
        text += length + paired;
        const char *value = paired ? ports_cut_value(&text) : NULL;
        if (!value || fwi_tree_attribute(listed, name)) {
            fwi_build_fail(builder, FW_BAD_DATA,
                           "the attribute \"%s\" must be given once, as name=value", name);
        } else if (listed->attribute_count == most) {
            fwi_build_fail(builder, FW_OVER_LIMIT, "over %d attributes", PORTS_MAX_ATTRIBUTES);
        } else if (fwi_build_scratch_name(builder, &listed->attribute_names, name,
                                          listed->attribute_count)) {
            listed->attributes[listed->attribute_count++] = (fwi_attribute){name, value};
        }
    }
}

const char *fwi_tree_attribute(const fwi_listed_node *listed, const char *name) {
    int32_t index = fwi_names_find(&listed->attribute_names, name);
    return index >= 0 ? listed->attributes[index].value : NULL;
}

/* Copies the key out of "{key}", where "{=}" means the port's own name. False for a literal. */
static bool ports_key(const char *value, const char *port, char key[PORTS_NAME_SIZE]) {
    value += strspn(value, " ");
    size_t length = strlen(value);
    while (length > 0 && value[length - 1] == ' ') {
        length--;
    }
    if (length < 3 || value[0] != '{' || value[length - 1] != '}') {
        return false;
    }
    bool same = length == 3 && value[1] == '=';
    snprintf(key, PORTS_NAME_SIZE, "%.*s", (int)(same ? strlen(port) : length - 2),
             same ? port : value + 1);
    return true;
}

static int32_t ports_constant(const fw_brain *brain, const char *name) {
    int32_t variable = fw_brain_find_variable(brain, name);
    return variable >= 0 && brain->variables[variable].shown.constant ? variable : -1;
}

static double ports_literal(fwi_builder *builder, const char *text, const char *port,
                            int32_t type) {
    static const char *const kinds[] = {"a value",
                                        "a number",
                                        "a whole number",
                                        "true or false",
                                        "a text",
                                        [FWI_PORT_STATUS] = "SUCCESS, FAILURE, RUNNING or SKIPPED",
                                        [FWI_PORT_DURATION] = "a time of 0 or more"};
    fw_brain *brain = builder->brain;
    int32_t constant =
        type == FW_TYPE_TEXT || type == FWI_PORT_STATUS ? -1 : ports_constant(brain, text);
    double value = 0;
    if (constant >= 0) {
        return brain->variables[constant].shown.value;
    }
    if (!fwi_tree_parse_literal(text, type, &value)) {
        fwi_build_fail(builder, FW_BAD_DATA, "the port \"%s\" takes %s, not \"%s\"", port,
                       kinds[type], text);
    } else if ((type == FW_TYPE_TEXT || fwi_is_text(value)) &&
               !fwi_names_add(&brain->texts, &brain->arena, text, strlen(text), 0)) {
        fwi_build_fail(builder, FW_OUT_OF_MEMORY, "out of memory");
    }
    return value;
}

/* Follows a name up through the subtrees' remappings to the variable that it means. */
static int32_t ports_variable(fwi_builder *builder, const fwi_board *board, const char *given,
                              bool written) {
    char name[PORTS_NAME_SIZE], outer[PORTS_NAME_SIZE];
    snprintf(name, sizeof name, "%s", given);
    const char *literal = NULL;
    for (; board->parent && name[0] != '@' && ports_constant(builder->brain, name) < 0;
         board = board->parent) {
        bool reserved = name[0] == '_' || !strcmp(name, "name") || !strcmp(name, "ID");
        const char *value = reserved ? NULL : fwi_tree_attribute(board->subtree, name);
        builder->terms++;
        if (value && ports_key(value, name, outer)) {
            memcpy(name, outer, strlen(outer) + 1);
        } else if (value || !board->autoremap || name[0] == '_') {
            snprintf(outer, sizeof outer, "%s%s", board->prefix, name);
            memcpy(name, outer, strlen(outer) + 1);
            literal = value;
            break;
        }
    }
    bool is_new = fw_brain_find_variable(builder->brain, name) < 0;
    int32_t variable = fwi_build_variable(builder, name + (name[0] == '@'), written || literal);
    if (literal && is_new && variable >= 0) {
        fwi_variable *argument = &builder->brain->variables[variable];
        argument->shown.value = ports_literal(builder, literal, given, FW_TYPE_ANY);
        argument->is_argument = true;
        argument->count_at = fwi_build_field(builder, sizeof(uint32_t), 4);
    }
    return variable;
}

bool fwi_tree_resolve(fwi_builder *builder, fw_symbol *symbol) {
    if (!symbol->subject) {
        const fwi_board *board = ((fwi_tree_builder *)builder)->board;
        fwi_build_use_variable(builder, symbol,
                               ports_variable(builder, board, symbol->name, symbol->assigned));
    }
    return !symbol->subject;
}

/* A variable takes the type of the first typed port that it meets. Numbers of any sort can mix. */
static void ports_check_type(fwi_builder *builder, int32_t variable, const char *port,
                             fw_type type) {
    fwi_variable *used = &builder->brain->variables[variable];
    fw_type held = used->shown.type != FW_TYPE_ANY ? used->shown.type : used->port_type;
    if (held != FW_TYPE_ANY && type != FW_TYPE_ANY &&
        (held == FW_TYPE_TEXT) != (type == FW_TYPE_TEXT)) {
        fwi_build_fail(builder, FW_BAD_DATA, "the port \"%s\" takes a %s, which \"%s\" is not",
                       port, type == FW_TYPE_TEXT ? "text" : "number", used->shown.name);
    }
    used->port_type = held != FW_TYPE_ANY ? held : type;
}

static fwi_operand ports_compile(fwi_tree_builder *builder, const fwi_listed_node *listed,
                                 fwi_tree_node *node, fwi_node_port port, bool may_write) {
    fwi_builder *base = &builder->base;
    const char *value = fwi_tree_attribute(listed, port.name);
    if (port.type == FWI_PORT_DURATION && !value) {
        value = fwi_tree_attribute(listed, "ticks");
        node->in_ticks = true;
    }
    fwi_operand operand = {-1};
    char key[PORTS_NAME_SIZE];
    if (!value && port.fallback && !*port.fallback) {
        operand.value = port.type == FW_TYPE_TEXT ? FWI_EMPTY_TEXT : 0;
    } else if (!(value = value ? value : port.fallback)) {
        fwi_build_fail(base, FW_BAD_DATA, "%s needs the port \"%s\"", listed->given->type,
                       port.name);
    } else if (port.type == FWI_PORT_CODE) {
        if (!(node->code = fwi_build_expr(base, value))) {
            fwi_build_fail(base, FW_BAD_DATA, "the port \"%s\" has no code", port.name);
        }
    } else if (ports_key(value, port.name, key) || port.type == FWI_PORT_KEY) {
        const char *name = ports_key(value, port.name, key) ? key : value;
        operand.variable =
            ports_variable(base, builder->board, name, may_write || port.type == FWI_PORT_KEY);
        if (operand.variable >= 0) {
            fw_type type = port.type == FWI_PORT_DURATION ? FW_TYPE_NUMBER : (fw_type)port.type;
            ports_check_type(base, operand.variable, port.name,
                             type <= FW_TYPE_TEXT ? type : FW_TYPE_ANY);
        }
    } else {
        operand.value = ports_literal(base, value, port.name, port.type);
    }
    return operand;
}

static void ports_compile_hook(fwi_builder *builder, fwi_tree_node *node, fwi_hook hook,
                               const char *code) {
    if (!node->hooks) {
        node->hooks = fwi_build_take(builder, FWI_HOOK_COUNT, sizeof(const fwi_expr *));
    }
    if (node->hooks) {
        node->hooks[hook] = fwi_build_expr(builder, code);
    }
}

/* Editors add notes of their own, such as _description. One that looks like a hook is a mistake. */
static bool ports_is_misspelt_hook(const char *name) {
    size_t length = strlen(name);
    for (fwi_hook hook = 0; hook < FWI_HOOK_COUNT; hook++) {
        size_t same = 0;
        while (name[same] && (name[same] | 32) == (ports_hook_names[hook][same] | 32)) {
            same++;
        }
        if (same == length && !ports_hook_names[hook][same]) {
            return true;
        }
    }
    return !strncmp(name, "_on", 3) || (length > 2 && !strcmp(name + length - 2, "If")) ||
           !strcmp(name, "__shared_blackboard");
}

static void ports_compile_underscored(fwi_tree_builder *builder, fwi_attribute attribute,
                                      int32_t index) {
    fwi_builder *base = &builder->base;
    fwi_tree_node *nodes = builder->tree->nodes;
    for (fwi_hook hook = 0; hook < FWI_HOOK_COUNT; hook++) {
        if (!strcmp(attribute.name, ports_hook_names[hook])) {
            ports_compile_hook(base, &nodes[index], hook, attribute.value);
            return;
        }
    }
    fwi_node_kind above = nodes[fwi_part_parent(base->brain, index)].kind;
    bool scores = !strcmp(attribute.name, "_score"), weighs = !strcmp(attribute.name, "_weight");
    if ((scores && above == FWI_NODE_UTILITY) || (weighs && above == FWI_NODE_RANDOM)) {
        nodes[index].score = fwi_build_expr(base, attribute.value);
    } else if (scores || weighs || ports_is_misspelt_hook(attribute.name)) {
        fwi_build_fail(base, FW_UNSUPPORTED, "the attribute \"%s\" is not supported here",
                       attribute.name);
    }
}

static fwi_node_port ports_declared(const fwi_node_type *type, const fw_behavior *code,
                                    int32_t port) {
    if (port < code->port_count) {
        const fw_port *own = &code->ports[port];
        return (fwi_node_port){own->name, (int32_t)own->type, own->fallback};
    }
    return !code->name && port < FWI_NODE_MAX_PORTS ? type->ports[port] : (fwi_node_port){0};
}

static void ports_compile_all(fwi_tree_builder *builder, const fwi_listed_node *listed,
                              const fwi_node_type *type, int32_t index) {
    fwi_tree_node *node = &builder->tree->nodes[index];
    const fw_behavior *code = &builder->base.brain->parts[index].code;
    int32_t count = 0;
    while (ports_declared(type, code, count).name) {
        count++;
    }
    fwi_operand *operands = fwi_build_take(&builder->base, (size_t)count, sizeof *operands);
    for (int32_t i = 0; i < count && fwi_build_ok(&builder->base); i++) {
        bool may_write = code->name || (type->kind == FWI_NODE_LOOP && i == 1);
        operands[i] =
            ports_compile(builder, listed, node, ports_declared(type, code, i), may_write);
    }
    node->ports = operands;
    for (int32_t i = 0; i < listed->attribute_count; i++) {
        const char *name = listed->attributes[i].name;
        bool known =
            name[0] == '_' || !strcmp(name, "name") || (node->in_ticks && !strcmp(name, "ticks"));
        for (int32_t port = 0; port < count && !known; port++) {
            known = !strcmp(name, ports_declared(type, code, port).name);
        }
        if (!known) {
            fwi_build_fail(&builder->base, FW_UNSUPPORTED, "%s has no port \"%s\"",
                           listed->given->type, name);
        }
    }
}

void fwi_tree_compile_attributes(fwi_tree_builder *builder, const fwi_listed_node *listed,
                                 const fwi_node_type *type, int32_t index) {
    fwi_tree_node *node = &builder->tree->nodes[index];
    if (type) {
        ports_compile_all(builder, listed, type, index);
    }
    const char *detail =
        type && type->ports[0].name
            ? fwi_tree_attribute(listed, node->in_ticks ? "ticks" : type->ports[0].name)
            : NULL;
    for (int32_t i = 0; i < listed->attribute_count; i++) {
        if (listed->attributes[i].name[0] == '_') {
            ports_compile_underscored(builder, listed->attributes[i], index);
        }
    }
    char timed[PORTS_NAME_SIZE];
    if (detail && type->ports[0].type == FWI_PORT_DURATION) {
        snprintf(timed, sizeof timed, "%s %s", detail, node->in_ticks ? "ticks" : "ms");
        detail = timed;
    }
    node->detail = fwi_build_text(&builder->base, detail);
}
