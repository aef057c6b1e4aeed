#include "foewit/core.h"

#include "core/utf8.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *fw_version(void) {
    return FW_VERSION;
}

const char *fw_status_name(fw_status status) {
    switch (status) {
    case FW_OK:
        return "ok";
    case FW_PARTIAL:
        return "partial";
    case FW_UNREACHABLE:
        return "unreachable";
    case FW_PENDING:
        return "pending";
    case FW_BAD_ARGUMENT:
        return "bad argument";
    case FW_OUT_OF_MEMORY:
        return "out of memory";
    case FW_BUFFER_TOO_SMALL:
        return "buffer too small";
    case FW_OUT_OF_BOUNDS:
        return "outside the map";
    case FW_BAD_COST:
        return "bad cost";
    case FW_UNSUPPORTED:
        return "not supported";
    case FW_OVER_LIMIT:
        return "over a limit";
    case FW_STALE:
        return "stale";
    case FW_BAD_DATA:
        return "bad data";
    case FW_NEWER_VERSION:
        return "from a newer version";
    case FW_IO_ERROR:
        return "cannot read or write the file";
    }
    return "unknown status";
}

fw_status fw_error_set(fw_error *error, fw_status status, const char *file, int32_t line,
                       const char *format, ...) {
    if (!error || !format) {
        return status;
    }
    /* A very long path loses its start, so that the cause always fits. */
    enum { LONGEST_PATH = 240 };
    if (file && strlen(file) > LONGEST_PATH) {
        file += strlen(file) - LONGEST_PATH;
    }
    /* Built aside, because an argument may be the message that this one replaces. */
    fw_error fresh = {.line = line};
    int used = 0;
    if (line > 0) {
        used = snprintf(fresh.message, sizeof fresh.message, "%s%s%d: ", file ? file : "line",
                        file ? ":" : " ", (int)line);
    } else if (file) {
        used = snprintf(fresh.message, sizeof fresh.message, "%s: ", file);
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh.message + used, sizeof fresh.message - (size_t)used, format, arguments);
    va_end(arguments);
    fwi_utf8_clean(fresh.message);
    *error = fresh;
    return status;
}
