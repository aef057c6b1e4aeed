#include "foewit/formats/text.h"

#include "core/arena.h"

struct fw_entries {
    fwi_arena arena;
    fw_entry *items;
    const fw_entry **sorted; /* by section, key and line */
    int32_t count;
};

static const char *skip_blanks(const char *text) {
    return text + strspn(text, " \t");
}

/* The trimmed, lower-case copy of a section's or a key's name. */
static const char *keep_name(fwi_arena *arena, const char *text, const char *end) {
    text = skip_blanks(text);
    while (end > text && (end[-1] == ' ' || end[-1] == '\t')) {
        end--;
    }
    char *name = fwi_arena_text(arena, text, (size_t)(end - text));
    for (char *at = name; at && *at; at++) {
        *at += *at >= 'A' && *at <= 'Z' ? 'a' - 'A' : 0;
    }
    return name;
}

static bool is_entry_line(const char *text) {
    return !strchr("#;[", *skip_blanks(text));
}

static fw_status read_entries(fw_entries *entries, const fw_lines *lines, const char *file,
                              fw_error *error) {
    fw_entry entry = {.section = "", .key = "", .value = ""};
    for (entry.line = 1; entry.line <= fw_lines_count(lines); entry.line++) {
        const char *text = skip_blanks(fw_lines_get(lines, entry.line - 1));
        if (*text == '[') {
            const char *last = text + strlen(text) - 1;
            if (*last != ']') {
                return fw_error_set(error, FW_BAD_DATA, file, entry.line,
                                    "a section heading must end with ]");
            }
            /* Sorting compares a section's name once for each pair of entries. */
            if (last - (text + 1) > FW_MAX_SECTION_NAME) {
                return fw_error_set(error, FW_OVER_LIMIT, file, entry.line,
                                    "a section's name is longer than the limit of %d bytes",
                                    FW_MAX_SECTION_NAME);
            }
            entry.section = keep_name(&entries->arena, text + 1, last);
            entry.section_line = entry.line;
        } else if (is_entry_line(text)) {
            const char *mark = strpbrk(text + 1, "=:");
            if (!mark) {
                return fw_error_set(error, FW_BAD_DATA, file, entry.line,
                                    "expected key = value, not \"%.40s\"", text);
            }
            const char *value = skip_blanks(mark + 1);
            entry.key = keep_name(&entries->arena, text, mark);
            entry.value = fwi_arena_text(&entries->arena, value, strlen(value));
            entries->sorted[entries->count] = &entries->items[entries->count];
            entries->items[entries->count++] = entry;
        }
        if (!entry.section || !entry.key || !entry.value) {
            return FW_OUT_OF_MEMORY;
        }
    }
    return FW_OK;
}

static int compare_names(const fw_entry *entry, const char *section, const char *key) {
    int order = entry->section == section ? 0 : strcmp(entry->section, section);
    return order != 0 ? order : strcmp(entry->key, key);
}

static int compare_entries(const void *left, const void *right) {
    const fw_entry *a = *(const fw_entry *const *)left;
    const fw_entry *b = *(const fw_entry *const *)right;
    int order = compare_names(a, b->section, b->key);
    return order != 0 ? order : a->line - b->line;
}

static fw_status sort_entries(fw_entries *entries, const char *file, fw_error *error) {
    qsort(entries->sorted, (size_t)entries->count, sizeof(const fw_entry *), compare_entries);
    for (int32_t i = 1; i < entries->count; i++) {
        const fw_entry *first = entries->sorted[i - 1];
        const fw_entry *again = entries->sorted[i];
        if (first->section_line == again->section_line && strcmp(first->key, again->key) == 0) {
            return fw_error_set(error, FW_BAD_DATA, file, again->line,
                                "\"%.60s\" was already given on line %d", again->key,
                                (int)first->line);
        }
    }
    return FW_OK;
}

static fw_status fill_entries(fw_entries *entries, const fw_lines *lines, const char *file,
                              fw_error *error) {
    size_t count = 0;
    for (int32_t i = 0; i < fw_lines_count(lines); i++) {
        count += is_entry_line(fw_lines_get(lines, i));
        if (count > FW_MAX_ENTRIES) {
            return fw_error_set(error, FW_OVER_LIMIT, file, i + 1,
                                "more than the limit of %d entries", FW_MAX_ENTRIES);
        }
    }
    entries->items = fwi_arena_take(&entries->arena, count, sizeof(fw_entry));
    entries->sorted = fwi_arena_take(&entries->arena, count, sizeof(const fw_entry *));
    if (!entries->items || !entries->sorted) {
        return FW_OUT_OF_MEMORY;
    }
    fw_status status = read_entries(entries, lines, file, error);
    return status == FW_OK ? sort_entries(entries, file, error) : status;
}

fw_status fw_entries_load(const fw_source *source, fw_entries **entries, fw_error *error) {
    if (!entries) {
        return fw_error_set(error, FW_BAD_ARGUMENT, NULL, 0, "nowhere to put the entries");
    }
    *entries = NULL;
    fw_lines *lines;
    fw_status status = fw_lines_load(source, &lines, error);
    if (status != FW_OK) {
        return status;
    }
    fwi_arena arena = {.allocator = source->allocator};
    fw_entries *made = fwi_arena_take(&arena, 1, sizeof *made);
    status = FW_OUT_OF_MEMORY;
    if (made) {
        made->arena = arena;
        status = fill_entries(made, lines, source->name, error);
    }
    fw_lines_destroy(lines);
    if (status == FW_OK) {
        *entries = made;
    } else {
        fw_entries_destroy(made);
    }
    return status == FW_OUT_OF_MEMORY
               ? fw_error_set(error, status, source->name, 0, "out of memory")
               : status;
}

void fw_entries_destroy(fw_entries *entries) {
    if (entries) {
        fwi_arena_release(&entries->arena);
    }
}

int32_t fw_entries_count(const fw_entries *entries) {
    return entries ? entries->count : 0;
}

const fw_entry *fw_entries_get(const fw_entries *entries, int32_t index) {
    return index >= 0 && index < fw_entries_count(entries) ? &entries->items[index] : NULL;
}

const fw_entry *fw_entries_find(const fw_entries *entries, const char *section, const char *key) {
    if (!entries || !section || !key) {
        return NULL;
    }
    int32_t low = 0;
    for (int32_t high = entries->count; low < high;) {
        int32_t middle = low + (high - low) / 2;
        if (compare_names(entries->sorted[middle], section, key) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    bool found = low < entries->count && compare_names(entries->sorted[low], section, key) == 0;
    return found ? entries->sorted[low] : NULL;
}
