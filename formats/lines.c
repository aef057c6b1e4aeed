#include "foewit/formats/text.h"

#include "core/memory.h"

struct fw_lines {
    fw_allocator allocator;
    char *text;
    const char **starts;
    size_t count, capacity;
};

/* Cuts the text into lines in place. On FW_BAD_DATA the last line counted holds a zero byte. */
static fw_status split_lines(fw_lines *lines, size_t size) {
    char *at = lines->text + (strncmp(lines->text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
    const char *end = lines->text + size;
    while (at < end) {
        if (lines->count == FW_MAX_LINES) {
            return FW_OVER_LIMIT;
        }
        if (!fwi_reserve(&lines->allocator, &lines->starts, &lines->capacity, lines->count + 1,
                         sizeof *lines->starts)) {
            return FW_OUT_OF_MEMORY;
        }
        lines->starts[lines->count++] = at;
        char *stop = at + strcspn(at, "\r\n");
        if (stop < end && *stop == '\0') {
            return FW_BAD_DATA;
        }
        char *next = stop + 1 + (stop[0] == '\r' && stop[1] == '\n');
        while (stop > at && (stop[-1] == ' ' || stop[-1] == '\t')) {
            stop--;
        }
        *stop = '\0';
        at = next;
    }
    while (lines->count > 0 && lines->starts[lines->count - 1][0] == '\0') {
        lines->count--;
    }
    return FW_OK;
}

static fw_status fill_lines(fw_lines *lines, const fw_stream *contents) {
    size_t size = fw_stream_size(contents);
    lines->text = fwi_allocate_raw(&lines->allocator, size + 1, 1);
    if (!lines->text) {
        return FW_OUT_OF_MEMORY;
    }
    memcpy(lines->text, fw_stream_data(contents), size + 1);
    return split_lines(lines, size);
}

fw_status fw_lines_load(const fw_source *source, fw_lines **lines, fw_error *error) {
    if (!lines) {
        return fw_error_set(error, FW_BAD_ARGUMENT, NULL, 0, "nowhere to put the lines");
    }
    *lines = NULL;
    fw_stream *contents;
    fw_status status = fw_source_read(source, &contents, error);
    if (status != FW_OK) {
        return status;
    }
    fw_lines *made = fwi_allocate(&source->allocator, 1, sizeof *made);
    status = FW_OUT_OF_MEMORY;
    if (made) {
        made->allocator = source->allocator;
        status = fill_lines(made, contents);
    }
    fw_stream_destroy(contents);
    if (status == FW_OK) {
        *lines = made;
        return FW_OK;
    }
    int32_t line = fw_lines_count(made);
    fw_lines_destroy(made);
    if (status == FW_OVER_LIMIT) {
        return fw_error_set(error, status, source->name, line, "more than the limit of %d lines",
                            FW_MAX_LINES);
    }
    if (status == FW_BAD_DATA) {
        return fw_error_set(error, status, source->name, line,
                            "this is not UTF-8 text; if it is UTF-16, save it as UTF-8");
    }
    return fw_error_set(error, status, source->name, 0, "%s", fw_status_name(status));
}

void fw_lines_destroy(fw_lines *lines) {
    if (lines) {
        fwi_release(&lines->allocator, lines->text);
        fwi_release(&lines->allocator, lines->starts);
        fwi_release(&lines->allocator, lines);
    }
}

int32_t fw_lines_count(const fw_lines *lines) {
    return lines ? (int32_t)lines->count : 0;
}

const char *fw_lines_get(const fw_lines *lines, int32_t index) {
    return index >= 0 && index < fw_lines_count(lines) ? lines->starts[index] : NULL;
}
