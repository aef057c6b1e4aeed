/* Maps that are rows of symbols: plain text, and Moving AI's, which puts a header above them. */
#include "map/reader.h"

#include "core/numbers.h"
#include "lines.h"

#include <stdio.h>

enum { ASCII = 128, WIDE_SYMBOL_SLOTS = 2048 };

static const char possible_separators[] = " \t,;";

typedef struct symbol_meaning {
    uint32_t symbol; /* its bytes; 0 in an unused slot */
    uint8_t terrain, cost;
    bool spawn;
} symbol_meaning;

typedef struct text_map {
    const fwi_map_reader *reader;
    const fw_lines *lines;
    int32_t first_line;                          /* the index of the first row */
    char separators[sizeof possible_separators]; /* what stands between symbols; usually empty */
    size_t indent;                               /* blanks before every row */
    bool blank_is_symbol;
    symbol_meaning meanings[ASCII + WIDE_SYMBOL_SLOTS]; /* by code, and then a hash table */
} text_map;

/* The slot that has a symbol, or else the one in which it belongs, or NULL if there is no room. */
static symbol_meaning *slot_of(text_map *text, const char *symbol, size_t size, uint32_t *bytes) {
    *bytes = 0;
    for (size_t i = 0; i < size; i++) {
        *bytes = *bytes << 8 | (uint8_t)symbol[i];
    }
    if (*bytes < ASCII) {
        return &text->meanings[*bytes];
    }
    for (uint32_t i = 0, start = *bytes * 2654435761u >> 16; i < WIDE_SYMBOL_SLOTS; i++) {
        symbol_meaning *slot = &text->meanings[ASCII + (start + i) % WIDE_SYMBOL_SLOTS];
        if (slot->symbol == 0 || slot->symbol == *bytes) {
            return slot;
        }
    }
    return NULL;
}

/* The first meaning given to a symbol stays. */
static void define_symbols(text_map *text, const char *symbols, int32_t terrain, int32_t cost) {
    for (const char *at = symbols; at && *at && terrain >= 0; at += fwi_symbol_size(at)) {
        uint32_t bytes;
        symbol_meaning *slot = slot_of(text, at, fwi_symbol_size(at), &bytes);
        if (slot && slot->symbol == 0) {
            *slot = (symbol_meaning){bytes, (uint8_t)terrain, (uint8_t)cost,
                                     text->reader->legend->terrains[terrain].spawn};
        }
    }
}

static void define_legend(text_map *text, bool with_spawns) {
    const fw_legend *legend = text->reader->legend;
    for (int32_t i = 0; i < legend->count; i++) {
        if (with_spawns || !legend->terrains[i].spawn) {
            define_symbols(text, legend->terrains[i].symbols, i, legend->terrains[i].cost);
        }
    }
}

/* ---- Rows ---- */

/* The count of blanks that every row starts with. */
static size_t common_indent(const text_map *text) {
    size_t indent = SIZE_MAX;
    for (int32_t i = text->first_line; i < fw_lines_count(text->lines) && indent > 0; i++) {
        const char *row = fw_lines_get(text->lines, i);
        indent = *row && strspn(row, " \t") < indent ? strspn(row, " \t") : indent;
    }
    return indent;
}

/* Cells may be separated, as in "0 1 0" or "0,1,0", by whatever is not a symbol itself. */
static void find_spacing(text_map *text) {
    for (const char *at = possible_separators; *at; at++) {
        if (text->meanings[(uint8_t)*at].symbol == 0) {
            text->separators[strlen(text->separators)] = *at;
        }
    }
    const char *first = fw_lines_get(text->lines, text->first_line);
    first = first ? first + strspn(first, text->separators) : "";
    if (!*first || strspn(first + fwi_symbol_size(first), text->separators) == 0) {
        text->separators[0] = '\0';
    }
    text->indent = text->blank_is_symbol ? 0 : common_indent(text);
}

static const char *next_symbol(const text_map *text, const char *at) {
    at += (uint8_t)*at < ASCII ? 1 : fwi_symbol_size(at);
    return *text->separators ? at + strspn(at, text->separators) : at;
}

/* An empty line is a row only where blanks, which editors trim, are symbols. */
static const char *row_at(const text_map *text, int32_t line) {
    const char *row = fw_lines_get(text->lines, line);
    row += strspn(row, " \t") >= text->indent ? text->indent : 0;
    return *row || text->blank_is_symbol ? row + strspn(row, text->separators) : NULL;
}

static int32_t column_of(const char *line, const char *at) {
    int32_t column = 1;
    for (; line < at; line += fwi_symbol_size(line)) {
        column++;
    }
    return column;
}

static fw_status refuse_symbol(const text_map *text, int32_t line, const char *at) {
    char known[200] = "";
    for (size_t code = '!', used = 0; code < ASCII; code++) {
        if (text->meanings[code].symbol != 0) {
            known[used++] = ' ';
            known[used++] = (char)code;
        }
    }
    char shown[16];
    snprintf(shown, sizeof shown, *at == '\t' ? "tab" : "'%.*s'", (int)fwi_symbol_size(at), at);
    return FWI_MAP_REFUSE(text->reader, line + 1,
                          "column %d: unknown character %s; the symbols are%s",
                          (int)column_of(fw_lines_get(text->lines, line), at), shown, known);
}

/* Counts the symbols of a row. With a `y` from 0 up, also stores them in that row of the map. */
static fw_status scan_row(text_map *text, int32_t line, int32_t y, int32_t *count) {
    fwi_map *made = text->reader->made;
    int32_t x = 0;
    for (const char *at = row_at(text, line); *at; at = next_symbol(text, at), x++) {
        uint32_t bytes;
        size_t size = (uint8_t)*at < ASCII ? 1 : fwi_symbol_size(at);
        const symbol_meaning *meaning = slot_of(text, at, size, &bytes);
        if (!meaning || meaning->symbol == 0) {
            return refuse_symbol(text, line, at);
        }
        if (*text->separators && !strchr(text->separators, at[size])) {
            return FWI_MAP_REFUSE(text->reader, line + 1,
                                  "column %d: cells are separated here, so each is one character",
                                  (int)column_of(fw_lines_get(text->lines, line), at + size));
        }
        if (y >= 0 && meaning->spawn) {
            fw_status status =
                fwi_map_put(text->reader, (fw_cell){x, y}, meaning->terrain, line + 1);
            if (status != FW_OK) {
                return status;
            }
        } else if (y >= 0) {
            made->terrain[y * made->map.width + x] = meaning->terrain;
            made->costs[y * made->map.width + x] = meaning->cost;
        }
    }
    *count = x;
    return FW_OK;
}

/* Checks every row. A `size` of 0 by 0 is taken from the rows, and any other must match them. */
static fw_status measure_rows(text_map *text, fw_cell *size) {
    int32_t rows = 0, line_count = fw_lines_count(text->lines);
    const char *measure = size->x > 0 ? "the header says" : "the rows above have";
    for (int32_t line = text->first_line; line < line_count; line++) {
        if (!row_at(text, line)) {
            continue;
        }
        int32_t count = 0;
        fw_status status = scan_row(text, line, -1, &count);
        if (status != FW_OK) {
            return status;
        }
        if (text->blank_is_symbol || (rows == 0 && size->x == 0)) {
            size->x = fwi_max(size->x, count);
        } else if (count != size->x) {
            return FWI_MAP_REFUSE(
                text->reader, line + 1, "column %d: this row has %d cells, but %s %d",
                (int)fwi_min(count, size->x) + 1, (int)count, measure, (int)size->x);
        }
        if (++rows > size->y && size->y > 0) {
            return FWI_MAP_REFUSE(text->reader, line + 1, "more rows than the height of %d",
                                  (int)size->y);
        }
    }
    if (rows < size->y) {
        return FWI_MAP_REFUSE(text->reader, line_count, "the map is cut off after %d of %d rows",
                              (int)rows, (int)size->y);
    }
    size->y = rows;
    return FW_OK;
}

/* Gives the end of a row back the blanks that were trimmed from it. */
static void pad_row(const text_map *text, fw_cell from) {
    fwi_map *made = text->reader->made;
    int32_t first = from.y * made->map.width + from.x;
    memset(made->terrain + first, text->meanings[' '].terrain, (size_t)(made->map.width - from.x));
    memset(made->costs + first, text->meanings[' '].cost, (size_t)(made->map.width - from.x));
}

static fw_status read_rows(text_map *text, fw_cell size) {
    fw_status status = measure_rows(text, &size);
    if (status == FW_OK) {
        status = fwi_map_set_size(text->reader, size.x, size.y, text->first_line + 1);
    }
    fw_cell end = {0, 0};
    for (int32_t line = text->first_line; status == FW_OK && end.y < size.y; line++) {
        if (row_at(text, line)) {
            status = scan_row(text, line, end.y, &end.x);
            pad_row(text, end);
            end.y++;
        }
    }
    return status;
}

/* ---- The two formats ---- */

static fw_status read_plain(text_map *text) {
    define_legend(text, true);
    text->blank_is_symbol = text->meanings[' '].symbol != 0;
    find_spacing(text);
    text->first_line = text->blank_is_symbol ? 0 : text->first_line;
    return read_rows(text, (fw_cell){0, 0});
}

/* The value of a header line such as "width 512", or NULL if it is another. */
static const char *header_value(const char *line, const char *key) {
    line += strspn(line, " \t");
    if (!fwi_starts_with(line, key) || !strchr(" \t", line[strlen(key)])) {
        return NULL;
    }
    return line + strlen(key) + strspn(line + strlen(key), " \t");
}

static fw_status read_header_line(const text_map *text, int32_t index, fw_cell *size) {
    const char *line = fw_lines_get(text->lines, index);
    const char *type = header_value(line, "type"), *width = header_value(line, "width");
    const char *value = width ? width : header_value(line, "height");
    int64_t side;
    if (type && !fwi_same_word(type, "octile")) {
        return fw_error_set(text->reader->error, FW_UNSUPPORTED, text->reader->source->name,
                            index + 1, "maps of type \"%.40s\" are not supported, only octile",
                            type);
    }
    if (type || !*line) {
        return FW_OK;
    }
    if (!value) {
        return FWI_MAP_REFUSE(text->reader, index + 1,
                              "expected height, width or map, not \"%.40s\"", line);
    }
    if (!fwi_read_integer(&value, &side) || *value || side < 1) {
        return FWI_MAP_REFUSE(text->reader, index + 1,
                              "expected a whole number from 1 up in \"%.40s\"", line);
    }
    if (side > FW_MAX_GRID_SIDE) {
        return fwi_map_set_size(text->reader, side, side, index + 1);
    }
    *(width ? &size->x : &size->y) = (int32_t)side;
    return FW_OK;
}

static fw_status read_moving_ai(text_map *text) {
    const fw_legend *legend = text->reader->legend;
    int32_t line = text->first_line, line_count = fw_lines_count(text->lines);
    fw_cell size = {0, 0};
    for (; line < line_count && !header_value(fw_lines_get(text->lines, line), "map"); line++) {
        fw_status status = read_header_line(text, line, &size);
        if (status != FW_OK) {
            return status;
        }
    }
    if (size.x == 0 || size.y == 0) {
        return FWI_MAP_REFUSE(text->reader, fwi_min(line + 1, line_count), "the header has no %s",
                              size.y == 0 ? "height" : "width");
    }
    if (legend->overrides_moving_ai) {
        define_legend(text, false);
    }
    define_symbols(text, ".GS", fwi_legend_find_cost(legend, 1), 1);
    define_symbols(text, "@OTW", fwi_legend_find_cost(legend, FW_BLOCKED), FW_BLOCKED);
    text->first_line = line + 1;
    find_spacing(text);
    text->reader->made->map.format = FW_MAP_MOVING_AI;
    return read_rows(text, size);
}

fw_status fwi_map_read_text(const fwi_map_reader *reader, fw_stream *contents) {
    fw_lines *lines;
    fw_status status = fwi_lines_adopt(reader->source, contents, &lines, reader->error);
    if (status != FW_OK) {
        return status;
    }
    text_map text = {.reader = reader, .lines = lines};
    const char *first;
    while ((first = fw_lines_get(lines, text.first_line)) && !*first) {
        text.first_line++;
    }
    bool has_header = first && (header_value(first, "type") || header_value(first, "height") ||
                                header_value(first, "width"));
    status = has_header ? read_moving_ai(&text) : read_plain(&text);
    fw_lines_destroy(lines);
    return status;
}
