#include "xml_mend.h"

#include "core/numbers.h"

static bool mend_starts(const char *text, const char *prefix) {
    return !strncmp(text, prefix, strlen(prefix));
}

static bool mend_is_reference(const char *text) {
    static const char *const known[] = {"&#", "&amp;", "&lt;", "&gt;", "&quot;", "&apos;"};
    for (size_t i = 0; i < FWI_COUNT(known); i++) {
        if (mend_starts(text, known[i])) {
            return true;
        }
    }
    return false;
}

/* Copies text up to `stop`, which is `<` or a closing quotation mark, and returns where that is. */
static const char *mend_text(const char *at, char stop, fw_stream *out) {
    for (;;) {
        size_t plain = strcspn(at, (char[]){'&', '<', stop, '\0'});
        fw_stream_write(out, at, plain);
        at += plain;
        if (!*at || *at == stop || fw_stream_size(out) > FWI_XML_MAX_SIZE) {
            return at;
        }
        const char *mended = *at == '<' ? "&lt;" : mend_is_reference(at) ? "&" : "&amp;";
        fw_stream_write(out, mended, strlen(mended));
        at++;
    }
}

static const char *mend_tag(const char *at, fw_stream *out) {
    for (;;) {
        size_t plain = strcspn(at, "\"'>");
        char next = at[plain];
        fw_stream_write(out, at, plain + (next != '\0'));
        at += plain + (next != '\0');
        if (!next || next == '>' || *(at = mend_text(at, next, out)) != next) {
            return at;
        }
        at++;
        fw_stream_write(out, (char[]){next, ' '}, strchr(" />", *at) ? 1 : 2);
    }
}

/* Keeps a comment's line endings and nothing else of it. */
static const char *mend_comment(const char *at, const char *end, fw_stream *out) {
    fw_stream_write(out, "<!--", 4);
    for (; at < end; at++) {
        if (*at == '\n' || *at == '\r') {
            fw_stream_write(out, at, 1);
        }
    }
    fw_stream_write(out, "-->", 3);
    return end + 3;
}

static const char *mend_markup(const char *at, fw_stream *out) {
    bool comment = mend_starts(at, "<!--");
    const char *close = comment                        ? "-->"
                        : mend_starts(at, "<![CDATA[") ? "]]>"
                        : at[1] == '?'                 ? "?>"
                                                       : NULL;
    if (!close) {
        return mend_tag(at, out);
    }
    const char *end = strstr(at + (comment ? 4 : 1), close);
    if (comment && end) {
        return mend_comment(at, end, out);
    }
    size_t length = end ? (size_t)(end - at) + strlen(close) : strlen(at);
    fw_stream_write(out, at, length);
    return at + length;
}

/* Replaces the stream. Text in UTF-16, or too much of it, is left for the parser to judge. */
static fw_status mend_all(fw_stream **contents, fw_allocator allocator) {
    const char *at = fw_stream_data(*contents);
    if (strlen(at) != fw_stream_size(*contents) || fw_stream_size(*contents) > FWI_XML_MAX_SIZE) {
        return FW_OK;
    }
    fw_stream *out;
    fw_status status = fw_stream_create(&(fw_stream_desc){.allocator = allocator}, &out);
    while (status == FW_OK && *at && fw_stream_size(out) <= FWI_XML_MAX_SIZE) {
        at = *at == '<' ? mend_markup(at, out) : mend_text(at, '<', out);
        status = fw_stream_status(out);
    }
    fw_stream_destroy(*contents);
    *contents = out;
    return status;
}

fw_status fwi_xml_load_mended(const fw_source *source, fwi_arena *arena, const fwi_xml **root,
                              size_t *bytes, fw_error *error) {
    fw_stream *contents;
    fw_status status = fw_source_read(source, &contents, error);
    if (status != FW_OK) {
        return status;
    }
    *bytes += fw_stream_size(contents);
    status = mend_all(&contents, source->allocator);
    fw_source mended = *source;
    mended.data = fw_stream_data(contents);
    mended.size = fw_stream_size(contents);
    status = status == FW_OK ? fwi_xml_load(&mended, arena, root, error)
                             : fw_error_set(error, status, source->name, 0, "out of memory");
    fw_stream_destroy(contents);
    return status;
}
