#include "scxml_script.h"

#include "core/numbers.h"
#include "foewit/maths.h"

enum { SCXML_DEFAULT_TICK_RATE = 60 };

bool fwi_scxml_owns(const fwi_xml *element) {
    return !*element->space || !strcmp(element->space, "http://www.w3.org/2005/07/scxml");
}

static void script_refuse_children(fwi_xml_reader *reader, const fwi_xml *element) {
    for (const fwi_xml *child = element->child; child; child = child->next) {
        if (fwi_scxml_owns(child)) {
            fwi_xml_reader_fail(reader, child, FW_UNSUPPORTED, "<%s> inside <%s> is not supported",
                                child->name, element->name);
        }
    }
}

/* Code that stands outside a <script> would otherwise be lost in silence. */
static void script_refuse_text(fwi_xml_reader *reader, const fwi_xml *element) {
    if (*element->text) {
        fwi_xml_reader_fail(reader, element, FW_BAD_DATA,
                            "stray text \"%.40s\" inside <%s>; code belongs in a <script>",
                            element->text, element->name);
    }
}

/* The new line ends any comment in `code`. */
static void script_write_code(fwi_xml_reader *reader, const char *code) {
    fw_stream_print(reader->text, strstr(code, "//") ? "(%s\n)" : "(%s)", code);
}

static void script_write_call(fwi_xml_reader *reader, const char *function, const char *subject) {
    fw_stream_print(reader->text, "%s(", function);
    fwi_xml_reader_quote(reader, subject);
}

static void script_write_assignment(fwi_xml_reader *reader, const fwi_xml *element,
                                    const char *target) {
    const char *name = fwi_xml_reader_require(reader, element, target);
    const char *value = fwi_xml_get(element, "expr");
    fw_stream_print(reader->text, "%s := ", name);
    double number;
    if (value && *value) {
        script_write_code(reader, value);
    } else if (!*element->text) {
        fw_stream_print(reader->text, "0");
    } else if (strchr("\"'[{", *element->text) || fw_number_parse(element->text, &number) ||
               !strcmp(element->text, "true") || !strcmp(element->text, "false")) {
        script_write_code(reader, element->text);
    } else {
        fwi_xml_reader_quote(reader, element->text);
    }
}

static void script_assign(fwi_xml_reader *reader, const fwi_xml *element) {
    script_write_assignment(reader, element, "location");
}

static void script_raise(fwi_xml_reader *reader, const fwi_xml *element) {
    script_write_call(reader, "raise", fwi_xml_reader_require(reader, element, "event"));
    fw_stream_print(reader->text, ")");
}

static void script_cancel(fwi_xml_reader *reader, const fwi_xml *element) {
    script_write_call(reader, "cancel", fwi_xml_reader_require(reader, element, "sendid"));
    fw_stream_print(reader->text, ")");
}

static void script_log(fwi_xml_reader *reader, const fwi_xml *element) {
    const char *label = fwi_xml_get(element, "label"), *value = fwi_xml_get(element, "expr");
    script_write_call(reader, "log", label ? label : "");
    fw_stream_print(reader->text, ", ");
    script_write_code(reader, value && *value ? value : "''");
    fw_stream_print(reader->text, ")");
}

/* The 0 makes a statement of a script that is empty, or all comments. */
static void script_code(fwi_xml_reader *reader, const fwi_xml *element) {
    fw_stream_print(reader->text, "(0; %s\n)", element->text);
}

/* The value of an attribute, or of its twin that holds an expression, if that is a quoted text. */
static const char *script_literal(fwi_xml_reader *reader, const fwi_xml *element,
                                  const char *attribute, const char *twin) {
    const char *code = fwi_xml_get(element, twin);
    if (!code) {
        return fwi_xml_get(element, attribute);
    }
    size_t length = strlen(code);
    if (length < 2 || !strchr("'\"", *code) || strchr(code + 1, *code) != code + length - 1) {
        fwi_xml_reader_fail(reader, element, FW_UNSUPPORTED, "\"%s\" must be one quoted text",
                            twin);
        return NULL;
    }
    const char *text = fwi_arena_text(&reader->arena, code + 1, length - 2);
    if (!text) {
        fwi_xml_reader_fail(reader, NULL, FW_OUT_OF_MEMORY, "out of memory");
    }
    return text;
}

/* Whole ticks, rounded up. */
static double script_delay(fwi_xml_reader *reader, const fwi_xml *element, const char *delay) {
    double amount = 0;
    const char *start = delay + strspn(delay, " ");
    const char *unit = start + fw_number_parse(start, &amount);
    unit += strspn(unit, " ");
    size_t length = strcspn(unit, " ");
    bool seconds = length == 1 && (*unit | 32) == 's';
    bool milliseconds = length == 2 && (unit[0] | 32) == 'm' && (unit[1] | 32) == 's';
    if (unit == start || amount < 0 || unit[length + strspn(unit + length, " ")] ||
        !(seconds || milliseconds || (amount == 0 && length == 0))) {
        fwi_xml_reader_fail(reader, element, FW_BAD_DATA,
                            "the delay \"%s\" is not a time such as 500ms or 1.5s", delay);
    }
    int32_t rate = reader->bindings.ticks_per_second;
    double ticks = amount * (rate ? rate : SCXML_DEFAULT_TICK_RATE) / (seconds ? 1 : 1000);
    return ticks < INT32_MAX ? ceil(ticks * (1 - 1e-12)) : INT32_MAX;
}

static void script_send(fwi_xml_reader *reader, const fwi_xml *element) {
    const char *event = script_literal(reader, element, "event", "eventexpr");
    const char *delay = script_literal(reader, element, "delay", "delayexpr");
    const char *target = script_literal(reader, element, "target", "targetexpr");
    const char *type = fwi_xml_get(element, "type"), *id = fwi_xml_get(element, "id");
    double ticks = delay && *delay ? script_delay(reader, element, delay) : 0;
    bool internal = target && !strcmp(target, "#_internal") && ticks == 0;
    if (target && *target && !internal) {
        fwi_xml_reader_fail(reader, element, FW_UNSUPPORTED,
                            "a chart can only send to itself, not to the target \"%s\"", target);
    }
    if (type && strcmp(type, "scxml") != 0 && !strstr(type, "#SCXMLEventProcessor")) {
        fwi_xml_reader_fail(reader, element, FW_UNSUPPORTED, "the type \"%s\" is not supported",
                            type);
    }
    script_write_call(reader, internal ? "raise" : "send",
                      event ? event : fwi_xml_reader_require(reader, element, "event"));
    if (!internal) {
        char digits[FW_NUMBER_SIZE];
        fw_stream_print(reader->text, ", %s%s", fw_number_format(ticks, 0, digits), id ? ", " : "");
        if (id) {
            fwi_xml_reader_quote(reader, id);
        }
    }
    fw_stream_print(reader->text, ")");
}

/* (a) ? (...; 0) : (b) ? (...; 0) : (...; 0) */
static void script_if(fwi_xml_reader *reader, const fwi_xml *element) {
    bool has_else = false;
    script_refuse_text(reader, element);
    script_write_code(reader, fwi_xml_reader_require(reader, element, "cond"));
    fw_stream_print(reader->text, " ? (");
    for (const fwi_xml *child = element->child; child; child = child->next) {
        bool is_else = fwi_xml_is(child, "else");
        if (!is_else && !fwi_xml_is(child, "elseif")) {
            fwi_scxml_write_statement(reader, child);
            continue;
        }
        if (has_else) {
            fwi_xml_reader_fail(reader, child, FW_BAD_DATA, "<%s> comes after <else>", child->name);
        }
        has_else = is_else;
        fwi_xml_reader_allow(reader, child, is_else ? "" : " cond ");
        script_refuse_children(reader, child);
        fw_stream_print(reader->text, "0) : #%d ", (int)child->line);
        if (!is_else) {
            script_write_code(reader, fwi_xml_reader_require(reader, child, "cond"));
        }
        fw_stream_print(reader->text, is_else ? "(" : " ? (");
    }
    fw_stream_print(reader->text, has_else ? "0)" : "0) : 0");
}

void fwi_scxml_write_statement(fwi_xml_reader *reader, const fwi_xml *element) {
    static const struct {
        const char *name, *attributes;
        void (*write)(fwi_xml_reader *reader, const fwi_xml *element);
    } statements[] = {
        {"assign", " location expr ", script_assign},
        {"raise", " event ", script_raise},
        {"send", " event eventexpr delay delayexpr target targetexpr type id ", script_send},
        {"cancel", " sendid ", script_cancel},
        {"log", " label expr ", script_log},
        {"script", "", script_code},
        {"if", " cond ", script_if},
    };
    if (!fwi_xml_reader_has_room(reader, element)) {
        return;
    }
    for (size_t i = 0; i < FWI_COUNT(statements) && fwi_scxml_owns(element); i++) {
        if (fwi_xml_is(element, statements[i].name)) {
            fwi_xml_reader_allow(reader, element, statements[i].attributes);
            if (statements[i].write != script_if) {
                script_refuse_children(reader, element);
            }
            fw_stream_print(reader->text, "#%d ", (int)element->line);
            statements[i].write(reader, element);
            fw_stream_print(reader->text, "; ");
            fwi_xml_reader_has_room(reader, element);
            return;
        }
    }
    /* Another namespace can also hold custom actions, which must not be lost in silence. */
    if (!fwi_xml_is(element, "editorinfo") && !fwi_xml_is(element, "metadata") &&
        !fwi_xml_is(element, "layout")) {
        fwi_xml_reader_fail(reader, element, FW_UNSUPPORTED, "<%s> is not supported here",
                            element->name);
    }
}

void fwi_scxml_write_block(fwi_xml_reader *reader, const fwi_xml *block) {
    script_refuse_text(reader, block);
    for (const fwi_xml *child = block->child; child; child = child->next) {
        fwi_scxml_write_statement(reader, child);
    }
}

static bool script_is_bound(const fwi_xml_reader *reader, const char *name) {
    const fw_bindings *bindings = &reader->bindings;
    for (int32_t i = 0; bindings->variables && i < bindings->variable_count; i++) {
        if (bindings->variables[i].name && !strcmp(bindings->variables[i].name, name)) {
            return true;
        }
    }
    return false;
}

void fwi_scxml_write_data(fwi_xml_reader *reader, const fwi_xml *datamodel) {
    for (const fwi_xml *data = datamodel->child; data && fwi_xml_reader_has_room(reader, data);
         data = data->next) {
        if (!fwi_scxml_owns(data)) {
            continue;
        }
        if (!fwi_xml_is(data, "data")) {
            fwi_xml_reader_fail(reader, data, FW_UNSUPPORTED, "<%s> is not supported here",
                                data->name);
        }
        fwi_xml_reader_allow(reader, data, " id expr ");
        script_refuse_children(reader, data);
        /* As the specification asks, a value from the host wins over the file's. */
        if (!script_is_bound(reader, fwi_xml_reader_require(reader, data, "id"))) {
            fw_stream_print(reader->text, "#%d ", (int)data->line);
            script_write_assignment(reader, data, "id");
            fw_stream_print(reader->text, "; ");
        }
    }
}
