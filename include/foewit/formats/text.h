/* UTF-8 text files as people save them, split into lines or into `key = value` entries.
 *
 * A byte order mark, the kind of line ending, blanks at the end of a line and empty lines at the
 * end of the file make no difference. */
#ifndef FOEWIT_FORMATS_TEXT_H
#define FOEWIT_FORMATS_TEXT_H

#include "foewit/formats/source.h"

#ifdef __cplusplus
extern "C" {
#endif

/* No text file has more lines. */
#define FW_MAX_LINES (4 << 20)

typedef struct fw_lines fw_lines;

FW_API fw_status fw_lines_load(const fw_source *source, fw_lines **lines, fw_error *error);
FW_API void fw_lines_destroy(fw_lines *lines);
FW_API int32_t fw_lines_count(const fw_lines *lines);

/* The line at `index`, which messages call line `index` + 1. NULL past either end. */
FW_API const char *fw_lines_get(const fw_lines *lines, int32_t index);

/* No file has more entries, or more bytes between the brackets of a section's heading. */
#define FW_MAX_ENTRIES (1 << 18)
#define FW_MAX_SECTION_NAME 256

/* One `key = value` line. A colon serves as well as the equals sign. `[name]` starts a section,
 * and a line that starts with `#` or `;` is a comment. */
typedef struct fw_entry {
    const char *section; /* in lower case; empty before the first section */
    const char *key;     /* in lower case */
    const char *value;
    int32_t line;
    int32_t section_line; /* tells apart two sections of one name */
} fw_entry;

typedef struct fw_entries fw_entries;

/* A key given twice under one section heading is an error. */
FW_API fw_status fw_entries_load(const fw_source *source, fw_entries **entries, fw_error *error);
FW_API void fw_entries_destroy(fw_entries *entries);
FW_API int32_t fw_entries_count(const fw_entries *entries);

/* In file order. NULL past either end. */
FW_API const fw_entry *fw_entries_get(const fw_entries *entries, int32_t index);

/* The first entry with this lower-case section and key, or NULL. */
FW_API const fw_entry *fw_entries_find(const fw_entries *entries, const char *section,
                                       const char *key);

#ifdef __cplusplus
}
#endif

#endif
