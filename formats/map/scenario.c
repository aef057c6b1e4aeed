/* Moving AI scenario files: a version line, then one query a line. */
#include "map/reader.h"

#include "foewit/formats/text.h"
#include "foewit/maths.h"

#include <math.h>

enum { SCENARIO_MAX_ROWS = 1 << 20 };

/* The fields that follow the bucket and the map's name. */
enum { WIDTH, HEIGHT, START_X, START_Y, GOAL_X, GOAL_Y, LENGTH, NUMBERS };

static const char scenario_separators[] = " \t,;";

typedef struct loaded_scenario {
    fw_scenario scenario;
    fwi_arena arena;
    fw_scenario_row *rows;
    size_t capacity;
} loaded_scenario;

typedef struct scenario_line {
    const char *map;
    size_t map_size;
    double numbers[NUMBERS];
} scenario_line;

/* A comma separates fields only if nothing else does, so that a decimal comma is never taken for
 * one. */
static const char *separators_of(const char *text) {
    int32_t commas = 0;
    for (const char *at = text; *at; at++) {
        commas += *at == ',';
    }
    return strchr(text, ';') ? " \t;" : commas > NUMBERS ? " \t," : " \t";
}

static const char *trim_end(const char *start, const char *end, const char *separators) {
    while (end > start && strchr(separators, end[-1])) {
        end--;
    }
    return end;
}

/* The numbers are taken from the right, because a map's name may hold blanks. */
static bool split_line(const char *text, scenario_line *line) {
    const char *separators = separators_of(text);
    int64_t bucket;
    text += strspn(text, separators);
    if (!fwi_read_integer(&text, &bucket) || strspn(text, separators) == 0) {
        return false;
    }
    text += strspn(text, separators);
    const char *end = trim_end(text, text + strlen(text), separators);
    for (int field = LENGTH; field >= 0; field--) {
        const char *start = end;
        while (start > text && !strchr(separators, start[-1])) {
            start--;
        }
        double *number = &line->numbers[field];
        if (start == end || start + fw_number_parse(start, number) != end ||
            (field != LENGTH && (fabs(*number) > INT32_MAX || *number != (int32_t)*number))) {
            return false;
        }
        end = trim_end(text, start, separators);
    }
    line->map = text;
    line->map_size = (size_t)(end - text);
    return end > text && !memchr(text, '\t', line->map_size);
}

static fw_status add_row(loaded_scenario *made, const char *text, const char *file, int32_t number,
                         fw_error *error) {
    fw_scenario *scenario = &made->scenario;
    scenario_line line;
    if (!split_line(text, &line)) {
        return fw_error_set(error, FW_BAD_DATA, file, number,
                            "expected nine fields: bucket, map, width, height, start x and y, "
                            "goal x and y, and length (with a decimal point)");
    }
    if (scenario->count == SCENARIO_MAX_ROWS) {
        return fw_error_set(error, FW_OVER_LIMIT, file, number, "more than the limit of %d rows",
                            SCENARIO_MAX_ROWS);
    }
    const double *n = line.numbers;
    for (int field = 0; field < NUMBERS; field++) {
        if (n[field] < 0) {
            return fw_error_set(error, FW_BAD_DATA, file, number, "%s",
                                field == LENGTH ? "the length is negative"
                                                : "a cell is outside the map");
        }
    }
    if (scenario->count == 0) {
        scenario->map = fwi_arena_text(&made->arena, line.map, line.map_size);
        scenario->width = (int32_t)n[WIDTH];
        scenario->height = (int32_t)n[HEIGHT];
    }
    if (!scenario->map || !fwi_reserve(&made->arena.allocator, &made->rows, &made->capacity,
                                       (size_t)scenario->count + 1, sizeof *made->rows)) {
        return FW_OUT_OF_MEMORY;
    }
    if (strncmp(scenario->map, line.map, line.map_size) != 0 || scenario->map[line.map_size] ||
        scenario->width != n[WIDTH] || scenario->height != n[HEIGHT]) {
        return fw_error_set(error, FW_UNSUPPORTED, file, number,
                            "this row is for another map or size than the first; use one a file");
    }
    made->rows[scenario->count++] = (fw_scenario_row){{(int32_t)n[START_X], (int32_t)n[START_Y]},
                                                      {(int32_t)n[GOAL_X], (int32_t)n[GOAL_Y]},
                                                      n[LENGTH],
                                                      number};
    scenario->rows = made->rows;
    return FW_OK;
}

static fw_status read_scenario(loaded_scenario *made, const fw_lines *lines, const char *file,
                               fw_error *error) {
    fw_status status = FW_OK;
    bool has_version = false;
    for (int32_t i = 0; status == FW_OK && i < fw_lines_count(lines); i++) {
        const char *text = fw_lines_get(lines, i);
        text += strspn(text, scenario_separators);
        if (made->scenario.count == 0 && !has_version && fwi_starts_with(text, "version")) {
            double version = 0;
            text += strlen("version");
            fw_number_parse(text + strspn(text, scenario_separators), &version);
            has_version = true;
            status = version == 1 ? FW_OK
                                  : fw_error_set(error, FW_UNSUPPORTED, file, i + 1,
                                                 "only version 1 of scenarios is supported");
        } else if (*text) {
            status = add_row(made, text, file, i + 1, error);
        }
    }
    if (status == FW_OK && !has_version && made->scenario.count == 0) {
        return fw_error_set(error, FW_BAD_DATA, file, 1, "the scenario file is empty");
    }
    return status;
}

fw_status fw_scenario_load(const fw_source *source, fw_scenario **scenario, fw_error *error) {
    if (!scenario) {
        return fw_error_set(error, FW_BAD_ARGUMENT, NULL, 0, "nowhere to put the scenario");
    }
    *scenario = NULL;
    fw_lines *lines;
    fw_status status = fw_lines_load(source, &lines, error);
    if (status != FW_OK) {
        return status;
    }
    loaded_scenario *made = fwi_allocate(&source->allocator, 1, sizeof *made);
    status = FW_OUT_OF_MEMORY;
    if (made) {
        made->arena.allocator = source->allocator;
        made->scenario.map = "";
        status = read_scenario(made, lines, source->name, error);
    }
    fw_lines_destroy(lines);
    if (status == FW_OK) {
        *scenario = &made->scenario;
        return FW_OK;
    }
    fw_scenario_destroy((fw_scenario *)made);
    return status == FW_OUT_OF_MEMORY
               ? fw_error_set(error, status, source->name, 0, "out of memory")
               : status;
}

void fw_scenario_destroy(fw_scenario *scenario) {
    loaded_scenario *made = (loaded_scenario *)scenario;
    if (made) {
        fwi_arena_release(&made->arena);
        fwi_release(&made->arena.allocator, made->rows);
        fwi_release(&made->arena.allocator, made);
    }
}
