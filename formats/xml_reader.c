#include "xml_reader.h"

#include <stdarg.h>
#include <stdio.h>

enum { READER_MAX_ATTRIBUTE_NAME = 64, READER_MAX_TEXT = 8 << 20 };

bool fwi_xml_reader_open(fwi_xml_reader *reader, const fw_source *source,
                         const fw_bindings *bindings, fw_brain **brain, fw_error *error) {
    *reader = (fwi_xml_reader){.error = error};
    if (brain) {
        *brain = NULL;
    }
    if (!source || !brain) {
        fwi_xml_reader_fail(reader, NULL, FW_BAD_ARGUMENT, "a reader needs a source and a result");
        return false;
    }
    reader->arena.allocator = source->allocator;
    reader->file = source->name;
    reader->bindings = bindings ? *bindings : (fw_bindings){0};
    if (fw_stream_create(&(fw_stream_desc){.allocator = source->allocator}, &reader->text) !=
        FW_OK) {
        fwi_xml_reader_fail(reader, NULL, FW_OUT_OF_MEMORY, "out of memory");
    }
    return reader->status == FW_OK;
}

fw_status fwi_xml_reader_close(fwi_xml_reader *reader) {
    fw_stream_destroy(reader->text);
    fwi_arena_release(&reader->arena);
    return reader->status;
}

void fwi_xml_reader_fail(fwi_xml_reader *reader, const fwi_xml *element, fw_status status,
                         const char *format, ...) {
    if (reader->status == FW_OK) {
        fw_error cause;
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(cause.message, sizeof cause.message, format, arguments);
        va_end(arguments);
        reader->status = fw_error_set(reader->error, status, reader->file,
                                      element ? element->line : 0, "%s", cause.message);
    }
}

void fwi_xml_reader_allow(fwi_xml_reader *reader, const fwi_xml *element, const char *allowed) {
    for (int32_t i = 0; i < element->attribute_count; i++) {
        const char *name = element->attributes[i].name;
        char word[READER_MAX_ATTRIBUTE_NAME];
        snprintf(word, sizeof word, " %s ", name);
        if (!strchr(name, ' ') && !strstr(allowed, word)) {
            fwi_xml_reader_fail(reader, element, FW_UNSUPPORTED,
                                "the attribute \"%s\" of <%s> is not supported", name,
                                element->name);
        }
    }
}

const char *fwi_xml_reader_require(fwi_xml_reader *reader, const fwi_xml *element,
                                   const char *attribute) {
    const char *value = fwi_xml_get(element, attribute);
    if (!value) {
        fwi_xml_reader_fail(reader, element, FW_BAD_DATA, "<%s> needs the attribute \"%s\"",
                            element->name, attribute);
    }
    return value ? value : "";
}

void *fwi_xml_reader_append(fwi_xml_reader *reader, const fwi_xml *element, void *table,
                            int32_t *count, size_t *room, size_t size) {
    if (*count == FW_BRAIN_MAX_PARTS) {
        fwi_xml_reader_fail(reader, element, FW_OVER_LIMIT, "over %d elements such as <%s>",
                            FW_BRAIN_MAX_PARTS, element->name);
    } else if (!fwi_reserve(&reader->arena.allocator, table, room, (size_t)*count + 1, size)) {
        fwi_xml_reader_fail(reader, NULL, FW_OUT_OF_MEMORY, "out of memory");
    }
    char *items;
    memcpy(&items, table, sizeof items);
    return reader->status == FW_OK ? memset(items + size * (size_t)(*count)++, 0, size) : NULL;
}

void fwi_xml_reader_quote(fwi_xml_reader *reader, const char *value) {
    fw_stream_write(reader->text, "\"", 1);
    while (*value) {
        size_t plain = strcspn(value, "\"\\");
        fw_stream_write(reader->text, value, plain);
        value += plain;
        if (*value) {
            fw_stream_write(reader->text, (char[]){'\\', *value++}, 2);
        }
    }
    fw_stream_write(reader->text, "\"", 1);
}

bool fwi_xml_reader_has_room(fwi_xml_reader *reader, const fwi_xml *element) {
    if (reader->text_bytes + fw_stream_size(reader->text) > READER_MAX_TEXT) {
        fwi_xml_reader_fail(reader, element, FW_OVER_LIMIT, "over 8 MB of scripts and attributes");
    }
    return reader->status == FW_OK;
}

const char *fwi_xml_reader_take_text(fwi_xml_reader *reader) {
    size_t size = reader->status == FW_OK ? fw_stream_size(reader->text) : 0;
    reader->text_bytes += size;
    const char *copy =
        size ? fwi_arena_text(&reader->arena, fw_stream_data(reader->text), size) : NULL;
    if (fw_stream_status(reader->text) != FW_OK || (size && !copy)) {
        fwi_xml_reader_fail(reader, NULL, FW_OUT_OF_MEMORY, "out of memory");
    }
    fw_stream_clear(reader->text);
    return copy;
}
