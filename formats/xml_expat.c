#include "xml.h"

#include "foewit/hash.h"

#include <expat.h>
#include <stdio.h>

enum { NAME_SLOTS = 2 * FWI_XML_MAX_NAMES };

typedef struct open_element {
    fwi_xml *element;
    fwi_xml **next_child;
    size_t text_start;
} open_element;

typedef struct xml_reader {
    XML_Parser parser;
    fwi_arena *arena;
    const char *file;
    fw_error *error;
    fw_status status;
    open_element open[FWI_XML_MAX_DEPTH + 1];
    int32_t depth;
    int32_t skipped_lines;
    size_t parts, kept_size, name_count;
    const char **names; /* a hash set */
    XML_Index doctype_start;
    char *text; /* of all open elements, outermost first */
    size_t text_size, text_capacity;
} xml_reader;

static int32_t current_line(const xml_reader *reader) {
    return reader->skipped_lines + (int32_t)XML_GetCurrentLineNumber(reader->parser);
}

static void refuse(xml_reader *reader, fw_status status, const char *cause) {
    if (reader->status == FW_OK) {
        reader->status =
            fw_error_set(reader->error, status, reader->file, current_line(reader), "%s", cause);
        XML_StopParser(reader->parser, XML_FALSE);
    }
}

/* Default attributes repeat text, so what is kept has a limit of its own. */
static const char *keep(xml_reader *reader, const char *text, size_t length) {
    reader->kept_size += length;
    if (reader->kept_size > (size_t)FWI_XML_MAX_SIZE * 2) {
        refuse(reader, FW_OVER_LIMIT, "names and text expand past the limit of 64 MB");
    }
    if (length == 0 || reader->status != FW_OK) {
        return "";
    }
    const char *copy = fwi_arena_text(reader->arena, text, length);
    if (!copy) {
        refuse(reader, FW_OUT_OF_MEMORY, "out of memory");
    }
    return copy;
}

/* Expat has a table entry for each different name, and millions of those take seconds. */
static const char *keep_name(xml_reader *reader, const char *name, size_t length) {
    size_t slot = fw_hash_bytes(0, name, length) % NAME_SLOTS;
    for (; reader->names[slot]; slot = (slot + 1) % NAME_SLOTS) {
        if (strncmp(reader->names[slot], name, length) == 0 && !reader->names[slot][length]) {
            return reader->names[slot];
        }
    }
    if (++reader->name_count > FWI_XML_MAX_NAMES) {
        refuse(reader, FW_OVER_LIMIT, "more than the limit of 4,096 different names");
        return "";
    }
    return reader->names[slot] = keep(reader, name, length);
}

static void on_namespace(void *user, const char *prefix, const char *space) {
    (void)space;
    if (prefix) {
        keep_name(user, prefix, strlen(prefix));
    }
}

static void on_start(void *user, const char *name, const char **attributes) {
    xml_reader *reader = user;
    size_t count = 0;
    while (attributes[count * 2]) {
        count++;
    }
    reader->parts += count + 1;
    if (reader->depth == FWI_XML_MAX_DEPTH) {
        refuse(reader, FW_OVER_LIMIT, "elements nest deeper than the limit of 256");
    } else if (reader->parts > FWI_XML_MAX_PARTS) {
        refuse(reader, FW_OVER_LIMIT, "more than the limit of 2,200,000 elements and attributes");
    }
    size_t size = sizeof(fwi_xml) + count * sizeof(fwi_xml_attribute);
    fwi_xml *element = reader->status == FW_OK ? fwi_arena_take(reader->arena, 1, size) : NULL;
    if (!element) {
        refuse(reader, FW_OUT_OF_MEMORY, "out of memory");
        return;
    }
    const char *gap = strrchr(name, ' ');
    const char *local = gap ? gap + 1 : name;
    element->space = gap ? keep_name(reader, name, (size_t)(gap - name)) : "";
    element->name = keep_name(reader, local, strlen(local));
    element->line = current_line(reader);
    element->attributes = (fwi_xml_attribute *)(element + 1);
    element->attribute_count = (int32_t)count;
    for (size_t i = 0; i < count; i++, attributes += 2) {
        element->attributes[i].name = keep_name(reader, attributes[0], strlen(attributes[0]));
        element->attributes[i].value = keep(reader, attributes[1], strlen(attributes[1]));
    }
    open_element *parent = &reader->open[reader->depth++];
    *parent->next_child = element;
    parent->next_child = &element->next;
    parent[1] = (open_element){element, &element->child, reader->text_size};
}

static void on_text(void *user, const char *text, int length) {
    xml_reader *reader = user;
    size_t size = reader->text_size + (size_t)length;
    if (!fwi_reserve(&reader->arena->allocator, &reader->text, &reader->text_capacity, size + 1,
                     1)) {
        refuse(reader, FW_OUT_OF_MEMORY, "out of memory");
        return;
    }
    memcpy(reader->text + reader->text_size, text, (size_t)length);
    reader->text_size = size;
}

static void on_end(void *user, const char *name) {
    (void)name;
    xml_reader *reader = user;
    if (reader->status != FW_OK) {
        return;
    }
    const open_element *closing = &reader->open[reader->depth--];
    size_t start = closing->text_start;
    size_t end = reader->text_size;
    while (start < end && strchr(" \t\r\n", reader->text[start])) {
        start++;
    }
    while (start < end && strchr(" \t\r\n", reader->text[end - 1])) {
        end--;
    }
    closing->element->text = start < end ? keep(reader, reader->text + start, end - start) : "";
    reader->text_size = closing->text_start;
}

static void on_entity(void *user, const char *name, int is_parameter, const char *value, int length,
                      const char *base, const char *system, const char *public,
                      const char *notation) {
    (void)name, (void)is_parameter, (void)value, (void)length;
    (void)base, (void)system, (void)public, (void)notation;
    refuse(user, FW_UNSUPPORTED, "<!ENTITY> declarations are not supported");
}

static void on_skipped_entity(void *user, const char *name, int is_parameter) {
    (void)name, (void)is_parameter;
    refuse(user, FW_UNSUPPORTED, "entities from a DTD are not supported");
}

/* Expat's work grows with the square of the declarations in a DOCTYPE. */
static void on_doctype_part(void *user, const char *text, int length) {
    (void)text, (void)length;
    xml_reader *reader = user;
    if (XML_GetCurrentByteIndex(reader->parser) - reader->doctype_start > FWI_XML_MAX_DOCTYPE) {
        refuse(reader, FW_OVER_LIMIT, "the DOCTYPE is longer than the limit of 4 KB");
    }
}

static void on_doctype_start(void *user, const char *name, const char *system, const char *public,
                             int has_declarations) {
    (void)name, (void)system, (void)public, (void)has_declarations;
    xml_reader *reader = user;
    reader->doctype_start = XML_GetCurrentByteIndex(reader->parser);
    XML_SetDefaultHandlerExpand(reader->parser, on_doctype_part);
}

static void on_doctype_end(void *user) {
    XML_SetDefaultHandlerExpand(((xml_reader *)user)->parser, NULL);
}

/* Expat takes in a whole tag before it calls back, so one with too many attributes is sought first.
 * Returns its line, or 0. */
static int32_t find_crowded_tag(const char *at, const char *end) {
    int32_t line = 1, values = 0;
    bool in_tag = false;
    for (char quote = 0; at < end; at++) {
        line += at[0] == '\n' || (at[0] == '\r' && at[1] != '\n');
        if (*at == '<') {
            in_tag = at[1] != '!';
            values = 0;
            quote = 0;
        } else if (quote) {
            quote = *at == quote ? 0 : quote;
        } else if (*at == '>') {
            in_tag = false;
        } else if (in_tag && (*at == '"' || *at == '\'')) {
            quote = *at;
            if (++values > FWI_XML_MAX_NAMES) {
                return line;
            }
        }
    }
    return 0;
}

/* Other encodings, such as Shift_JIS or windows-1252, are read as far as they are ASCII. */
static int on_unknown_encoding(void *user, const char *name, XML_Encoding *encoding) {
    (void)user, (void)name;
    for (int byte = 0; byte <= UINT8_MAX; byte++) {
        encoding->map[byte] = byte <= INT8_MAX ? byte : -1;
    }
    return XML_STATUS_OK;
}

/* The parser stops at the first byte that cannot go on, which may be a name's length past an &. */
static const char *explain_token(const char *start, const char *at) {
    const char *word = at;
    while (word > start && !strchr("&<>\"' \t\r\n", word[-1])) {
        word--;
    }
    return *at & 0x80                        ? "a stray character; is the file saved as UTF-8?"
           : word > start && word[-1] == '&' ? "in XML, write & as &amp;"
           : *at == '<' || (at > start && at[-1] == '<')
               ? "a tag or a quotation is left open, or a < needs writing as &lt;"
               : "this is not well-formed XML";
}

/* Expat's own words for the common slips do not say what to change. */
static void refuse_malformed(xml_reader *reader, const char *start) {
    enum XML_Error code = XML_GetErrorCode(reader->parser);
    const fwi_xml *unclosed = reader->open[reader->depth].element;
    char cause[160];
    if (code == XML_ERROR_NO_MEMORY) {
        refuse(reader, FW_OUT_OF_MEMORY, "out of memory");
        return;
    }
    if (code == XML_ERROR_INVALID_TOKEN) {
        snprintf(cause, sizeof cause, "column %d: %s",
                 (int)XML_GetCurrentColumnNumber(reader->parser) + 1,
                 explain_token(start, start + XML_GetCurrentByteIndex(reader->parser)));
    } else if (unclosed && (code == XML_ERROR_TAG_MISMATCH || code == XML_ERROR_NO_ELEMENTS)) {
        snprintf(cause, sizeof cause, "expected </%.40s>, to close the element of line %d",
                 unclosed->name, (int)unclosed->line);
    } else {
        snprintf(cause, sizeof cause, "bad XML: %s", XML_ErrorString(code));
    }
    refuse(reader, FW_BAD_DATA, cause);
}

/* XML allows nothing before <?xml, but a pasted file often has an empty line there. */
static const char *skip_to_declaration(xml_reader *reader, const char *text) {
    const char *start = text + (strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
    start += strspn(start, " \t\r\n");
    if (strncmp(start, "<?xml", 5) != 0) {
        return text;
    }
    for (; text < start; text++) {
        reader->skipped_lines += text[0] == '\n' || (text[0] == '\r' && text[1] != '\n');
    }
    return start;
}

static fw_status parse(xml_reader *reader, const fw_stream *contents) {
    const char *end = fw_stream_data(contents) + fw_stream_size(contents);
    int32_t crowded = find_crowded_tag(fw_stream_data(contents), end);
    if (crowded > 0) {
        return fw_error_set(reader->error, FW_OVER_LIMIT, reader->file, crowded,
                            "more than the limit of 4,096 attributes in a tag");
    }
    reader->names = fwi_allocate(&reader->arena->allocator, NAME_SLOTS, sizeof *reader->names);
    reader->parser = reader->names ? XML_ParserCreateNS(NULL, ' ') : NULL;
    if (!reader->parser) {
        return fw_error_set(reader->error, FW_OUT_OF_MEMORY, reader->file, 0, "out of memory");
    }
    XML_SetUserData(reader->parser, reader);
    XML_SetElementHandler(reader->parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader->parser, on_text);
    XML_SetStartNamespaceDeclHandler(reader->parser, on_namespace);
    XML_SetDoctypeDeclHandler(reader->parser, on_doctype_start, on_doctype_end);
    XML_SetEntityDeclHandler(reader->parser, on_entity);
    XML_SetSkippedEntityHandler(reader->parser, on_skipped_entity);
    XML_SetUnknownEncodingHandler(reader->parser, on_unknown_encoding, NULL);
    const char *start = skip_to_declaration(reader, fw_stream_data(contents));
    if (!XML_Parse(reader->parser, start, (int)(end - start), 1) && reader->status == FW_OK) {
        refuse_malformed(reader, start);
    }
    XML_ParserFree(reader->parser);
    return reader->status;
}

fw_status fwi_xml_load(const fw_source *source, fwi_arena *arena, const fwi_xml **root,
                       fw_error *error) {
    fw_stream *contents;
    fwi_xml *first = NULL;
    fw_status status = fw_source_read(source, &contents, error);
    if (status == FW_OK && fw_stream_size(contents) > FWI_XML_MAX_SIZE) {
        status = fw_error_set(error, FW_OVER_LIMIT, source->name, 0,
                              "larger than the limit of %d MB for XML", FWI_XML_MAX_SIZE >> 20);
    } else if (status == FW_OK) {
        xml_reader reader = {
            .arena = arena, .file = source->name, .error = error, .open[0].next_child = &first};
        status = parse(&reader, contents);
        fwi_release(&arena->allocator, reader.names);
        fwi_release(&arena->allocator, reader.text);
    }
    fw_stream_destroy(contents);
    *root = status == FW_OK ? first : NULL;
    return status;
}
