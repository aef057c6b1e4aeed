#include "lines.h"

#include "core/memory.h"

struct fw_lines {
    fw_allocator allocator;
    fw_stream *contents;
    const char **starts;
    size_t count, capacity;
};

/* Cuts the text into lines in place. On FW_BAD_DATA the last line counted holds a zero byte. */
static fw_status split_lines(fw_lines *lines) {
    char *at = (char *)fw_stream_data(lines->contents);
    const char *end = at + fw_stream_size(lines->contents);
    at += strncmp(at, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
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

fw_status fwi_lines_adopt(const fw_source *source, fw_stream *contents, fw_lines **lines,
                          fw_error *error) {
    fw_lines *made = fwi_allocate(&source->allocator, 1, sizeof *made);
    fw_status status = FW_OUT_OF_MEMORY;
    if (made) {
        *made = (fw_lines){source->allocator, contents};
        status = split_lines(made);
    } else {
        fw_stream_destroy(contents);
    }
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

fw_status fw_lines_load(const fw_source *source, fw_lines **lines, fw_error *error) {
    if (!lines) {
        return fw_error_set(error, FW_BAD_ARGUMENT, NULL, 0, "nowhere to put the lines");
    }
    *lines = NULL;
    fw_stream *contents;
    fw_status status = fw_source_read(source, &contents, error);
    return status == FW_OK ? fwi_lines_adopt(source, contents, lines, error) : status;
}

void fw_lines_destroy(fw_lines *lines) {
    if (lines) {
        fw_stream_destroy(lines->contents);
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
