#include "tactics/scenario_file.h"

#include "common/content.h"
#include "common/match.h"
#include "common/numbers.h"
#include "foewit/formats/text.h"
#include "tactics/settings.h"
#include "tactics/skirmish.h"

#include <stdio.h>
#include <string.h>

static const fw_cell unset = {-1, -1};

/* Gives an error that knows of no file its file and line. */
static fw_status blame(fw_status status, const char *file, int32_t line, const fw_error *cause,
                       fw_error *error) {
    return status == FW_OK ? FW_OK : fw_error_set(error, status, file, line, "%s", cause->message);
}

static const char *file_name_of(const char *path) {
    const char *name = path ? path : "";
    for (const char *at = name; *at; at++) {
        name = *at == '/' || *at == '\\' ? at + 1 : name;
    }
    return name;
}

static fw_status start_unit(const setting *team_setting, const setting *class_setting,
                            scenario *scenario) {
    int32_t team, unit_class;
    if (setting_choose(team_setting, tactics_team_names, &team) != FW_OK ||
        setting_choose(class_setting, tactics_class_names, &unit_class) != FW_OK) {
        return FW_BAD_DATA;
    }
    fw_unit *unit = scenario_add_unit(scenario, team, unit_class, unset);
    if (!unit) {
        return fw_error_set(team_setting->error, FW_OVER_LIMIT, team_setting->file,
                            team_setting->line, "more than the limit of %d units", MAX_TROOPS);
    }
    unit->waypoint = unset;
    return FW_OK;
}

/* The battle checks these too, but only here is the line known. */
static fw_status finish_unit(const setting *where, const scenario *scenario) {
    const fw_unit *unit = &scenario->units[scenario->unit_count - 1];
    fw_cell cell = unit->cell;
    const char *fault = NULL;
    if (!scenario_can_stand(scenario, unit->movement, cell)) {
        fault = "needs a cell of the board that it can stand on, as in at = 3,4";
    } else if (unit->stance == FW_STANCE_PATROL &&
               !scenario_can_stand(scenario, unit->movement, unit->waypoint)) {
        fault = "patrols, and so needs a cell that it can stand on, as in waypoint = 3,4";
    } else if (unit->max_range > 0 && unit->min_range > unit->max_range) {
        fault = "has a min_range above its max_range";
    }
    for (const fw_unit *other = scenario->units; !fault && other < unit; other++) {
        if (other->cell.x == cell.x && other->cell.y == cell.y) {
            fault = "stands on the same cell as an earlier unit";
        }
    }
    return fault ? fw_error_set(where->error, FW_BAD_DATA, where->file, where->line, "this %s %s",
                                tactics_class_names[unit->kind], fault)
                 : FW_OK;
}

/* LDtk gives every entity properties such as __cx, and writes a field that is not set as null. */
static bool is_ldtk_filler(const fw_property *property) {
    return strncmp(property->name, "__", 2) == 0 || strcmp(property->value, "null") == 0;
}

/* Tiled maps hold properties and objects meant for other tools too, so those are passed over. */
static fw_status read_object(const fw_map_object *object, setting where, scenario *scenario) {
    const char *team = fw_properties_find(&object->properties, "team");
    const char *type = *object->type ? object->type : object->name;
    where.line = object->line;
    if (name_equals(type, "seize") || name_equals(type, "enemy_seize")) {
        phrase cell = phrase_format("%d,%d", (int)object->cell.x, (int)object->cell.y);
        return setting_apply_to_battle(
            &(setting){type, cell.text, where.file, where.line, where.error}, scenario);
    }
    if (!team && name_index(tactics_class_names, type) < 0) {
        return FW_OK;
    }
    fw_status status = start_unit(
        &(setting){"a unit's property team", team ? team : "", where.file, where.line, where.error},
        &(setting){"class", type, where.file, where.line, where.error}, scenario);
    if (status != FW_OK) {
        return status;
    }
    int32_t index = scenario->unit_count - 1;
    scenario->units[index].cell = object->cell;
    where.key = "name";
    where.value = *object->type ? object->name : "";
    status = setting_apply_to_unit(&where, scenario, index);
    for (int32_t i = 0; status == FW_OK && i < object->properties.count; i++) {
        const fw_property *property = &object->properties.items[i];
        where.key = property->name;
        where.value = property->value;
        bool overridden = fw_properties_find(&object->properties, where.key) != where.value;
        if (!name_equals(where.key, "team") && !overridden && !is_ldtk_filler(property)) {
            status = setting_apply_to_unit(&where, scenario, index);
        }
    }
    return status == FW_OK ? finish_unit(&where, scenario) : status;
}

static fw_status read_map(const fw_map *map, const char *file, scenario *scenario,
                          fw_error *error) {
    fw_error cause;
    fw_moves moves = map->moves == FW_MOVES_8 ? FW_MOVES_4 : map->moves;
    fw_status status = scenario_set_board(scenario, map->width, map->height, moves, &cause);
    if (status != FW_OK) {
        return blame(status, file, 0, &cause, error);
    }
    memcpy(scenario->ground, map->terrain, (size_t)map->width * (size_t)map->height);
    for (int32_t i = 0; status == FW_OK && i < map->properties.count; i++) {
        const fw_property *property = &map->properties.items[i];
        status = setting_apply_to_battle(
            &(setting){property->name, property->value, file, 0, error}, scenario);
        status = status == FW_UNSUPPORTED ? FW_OK : status;
    }
    for (int32_t i = 0; status == FW_OK && i < map->object_count; i++) {
        status = read_object(&map->objects[i], (setting){.file = file, .error = error}, scenario);
    }
    return status;
}

static fw_status load_map(const fw_source *source, const fw_legend *legend, scenario *scenario,
                          fw_error *error) {
    fw_map *map;
    fw_map_options options = {.legend = legend ? legend : &tactics_legend};
    fw_status status = fw_map_load(source, &options, &map, error);
    if (status == FW_OK) {
        status = read_map(map, source->name, scenario, error);
        fw_map_destroy(map);
    }
    return status;
}

static fw_status load_named_map(const fw_source *source, const fw_entries *entries,
                                const fw_legend *legend, scenario *scenario, fw_error *error) {
    const fw_entry *entry = fw_entries_find(entries, "", "map");
    if (!entry) {
        return fw_error_set(error, FW_BAD_DATA, source->name, 1,
                            "a scenario names its map before any unit, as in map = field.txt");
    }
    const char *path = source->name ? source->name : "";
    int folder = entry->value[0] == '/' ? 0 : (int)(file_name_of(path) - path);
    content_file file = {.source = {.read = source->read, .user = source->user}};
    snprintf(file.name, sizeof file.name, "%.*s%s", folder, path, entry->value);
    file.source.name = file.name;
    fw_error cause;
    fw_status status = load_map(&file.source, legend, scenario, &cause);
    return blame(status, source->name, entry->line, &cause, error);
}

/* Reads the entries from `first` up to `end`, which are one unit's section. */
static fw_status read_unit(const fw_entries *entries, int32_t first, int32_t end, setting where,
                           scenario *scenario) {
    setting team = where, unit_class = where;
    team.key = "a section";
    team.value = fw_entries_get(entries, first)->section;
    unit_class.key = "class";
    unit_class.value = "";
    for (int32_t i = first; i < end; i++) {
        const fw_entry *entry = fw_entries_get(entries, i);
        if (name_equals(entry->key, "class")) {
            unit_class.value = entry->value;
            unit_class.line = entry->line;
        }
    }
    fw_status status = start_unit(&team, &unit_class, scenario);
    for (int32_t i = first; status == FW_OK && i < end; i++) {
        const fw_entry *entry = fw_entries_get(entries, i);
        if (!name_equals(entry->key, "class")) {
            status = setting_apply_to_unit(
                &(setting){entry->key, entry->value, where.file, entry->line, where.error},
                scenario, scenario->unit_count - 1);
        }
    }
    return status == FW_OK ? finish_unit(&where, scenario) : status;
}

static fw_status read_entries(const fw_entries *entries, const char *file, scenario *scenario,
                              fw_error *error) {
    fw_status status = FW_OK;
    int32_t count = fw_entries_count(entries);
    for (int32_t first = 0, end = 1; status == FW_OK && first < count; first = end++) {
        const fw_entry *entry = fw_entries_get(entries, first);
        setting where = {entry->key, entry->value, file, entry->line, error};
        if (*entry->section) {
            while (end < count &&
                   fw_entries_get(entries, end)->section_line == entry->section_line) {
                end++;
            }
            where.line = entry->section_line;
            status = read_unit(entries, first, end, where, scenario);
        } else if (!name_equals(entry->key, "map")) {
            status = setting_apply_to_battle(&where, scenario);
        }
    }
    return status;
}

static fw_status load_entries(const fw_source *source, const fw_legend *legend, scenario *scenario,
                              fw_error *error) {
    fw_entries *entries;
    fw_status status = fw_entries_load(source, &entries, error);
    if (status == FW_OK) {
        status = load_named_map(source, entries, legend, scenario, error);
    }
    if (status == FW_OK) {
        status = read_entries(entries, source->name, scenario, error);
    }
    fw_entries_destroy(entries);
    return status;
}

/* A scenario's first line that is not a comment is a setting or a heading, which no map's is. */
static fw_status detect_scenario(const fw_source *source, bool *found) {
    fw_lines *lines;
    const char *text = "";
    fw_status status = fw_lines_load(source, &lines, NULL);
    for (int32_t i = 0; i < fw_lines_count(lines) && strchr("#;", *text); i++) {
        text = fw_lines_get(lines, i);
        text += strspn(text, " \t");
    }
    bool heading = *text == '[';
    text += heading;
    size_t word = strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_ \t");
    *found = word > 0 && (heading || text[word] == '=' || text[word] == ':');
    fw_lines_destroy(lines);
    return status == FW_OUT_OF_MEMORY ? status : FW_OK; /* the map reader names other faults */
}

static fw_status check_sides(const scenario *scenario, fw_error *error) {
    for (int32_t team = 0; team < 2; team++) {
        const fw_objective *objective = &scenario->objectives[team];
        bool fielded = false, can_seize = !objective->seize;
        for (int32_t i = 0; i < scenario->unit_count; i++) {
            const fw_unit *unit = &scenario->units[i];
            fielded |= unit->team == team;
            can_seize |= unit->team == team &&
                         scenario_can_stand(scenario, unit->movement, objective->place);
        }
        if (!fielded || !can_seize) {
            return fw_error_set(error, FW_BAD_DATA, NULL, 0, "the %s has no unit%s",
                                tactics_team_names[team],
                                fielded ? " that can stand on the place to seize" : "");
        }
    }
    return FW_OK;
}

fw_status scenario_load(const fw_source *source, const fw_legend *legend, scenario *scenario,
                        fw_error *error) {
    fw_stream *contents;
    fw_source held;
    fw_status status = level_hold(source, &held, &contents, error);
    if (status != FW_OK) {
        return status;
    }
    const char *name = file_name_of(source->name);
    snprintf(scenario->title, sizeof scenario->title, "%.*s", (int)strcspn(name, "."), name);
    bool is_scenario;
    status = explained(detect_scenario(&held, &is_scenario), source->name, error);
    if (status == FW_OK) {
        status = (is_scenario ? load_entries : load_map)(&held, legend, scenario, error);
    }
    fw_stream_destroy(contents);
    if (status != FW_OK) {
        return status;
    }
    if (scenario->round_limit == 0) {
        int32_t held_for =
            max_int(scenario->objectives[0].hold_rounds, scenario->objectives[1].hold_rounds);
        scenario->round_limit =
            max_int(USUAL_ROUND_LIMIT + (scenario->width + scenario->height) / 2, held_for);
    }
    fw_error cause;
    status = scenario->unit_count == 0 ? skirmish_deploy(scenario, &cause) : FW_OK;
    status = status == FW_OK ? check_sides(scenario, &cause) : status;
    return blame(status, source->name, 0, &cause, error);
}
