#include "tanks/stage.h"

#include "common/match.h"
#include "foewit/formats/map.h"

#include <stdio.h>

const char *const tanks_levels[] = {"outpost", "crossing", "thicket", "marsh", "glacier",
                                    "foundry", "islands",  "citadel", NULL};
const char *const tanks_extra_levels[] = {"battle", "harbour", NULL};

enum { MARK_PLAYER = GROUND_COUNT, MARK_ENEMY, MAX_ZOOM = 32, MAX_ZOOMED_CELLS = 1 << 22 };

static const fw_terrain terrains[] = {
    [GROUND_EMPTY] = {"empty", ".01", 1},
    [GROUND_BRICK] = {"brick", "#", FW_BLOCKED},
    [GROUND_STEEL] = {"steel", "@", FW_BLOCKED},
    [GROUND_RIVER] = {"river", "~", FW_BLOCKED},
    [GROUND_GRASS] = {"grass", "%", 1},
    [GROUND_MUD] = {"mud", ":23456789", MUD_COST},
    [GROUND_ICE] = {"ice", "-", 1},
    [GROUND_BASE] = {"base", "Bb", 1, .spawn = true},
    [MARK_PLAYER] = {"player", "Pp", 1, .spawn = true},
    [MARK_ENEMY] = {"enemy", "Ee", 1, .spawn = true},
};

static const fw_legend stage_legend = {terrains, COUNT_OF(terrains), .wall = "steel"};

static const places usual_places = {
    .base = {12, 24},
    .starts = {{8, 24}, {16, 24}},
    .spawns = {{12, 0}, {24, 0}, {0, 0}},
    .base_count = 1,
    .start_count = MAX_PLAYERS,
    .spawn_count = SPAWN_POINTS,
};

static fw_status load_map(const fw_source *source, const char *legend, fw_map **map,
                          fw_error *error) {
    fw_legend *custom = NULL;
    fw_status status =
        legend ? fw_legend_load(&(fw_source){.name = legend}, &stage_legend, &custom, error)
               : FW_OK;
    if (status == FW_OK) {
        fw_map_options options = {.legend = custom ? custom : &stage_legend};
        status = fw_map_load(source, &options, map, error);
    }
    fw_legend_destroy(custom);
    return status;
}

/* Adds a place unless it is part of one already there, as when a mark fills all four cells. */
static bool add_mark(fw_cell *cells, int32_t *count, int32_t room, fw_cell cell) {
    for (int32_t i = 0; i < *count; i++) {
        if (abs(cells[i].x - cell.x) < TILE && abs(cells[i].y - cell.y) < TILE) {
            return true;
        }
    }
    if (*count == room) {
        return false;
    }
    cells[(*count)++] = cell;
    return true;
}

static fw_status read_marks(const fw_map *map, const char *file, places *marks, fw_error *error) {
    const struct {
        fw_cell *cells;
        int32_t *count;
        int32_t room;
    } lists[] = {{&marks->base, &marks->base_count, 1},
                 {marks->starts, &marks->start_count, MAX_PLAYERS},
                 {marks->spawns, &marks->spawn_count, MAX_SPAWN_POINTS}};
    for (int32_t i = 0; i < map->object_count; i++) {
        const fw_map_object *object = &map->objects[i];
        int32_t kind = object->terrain - GROUND_BASE;
        fw_cell cell = object->cell;
        if (kind < 0) {
            continue;
        }
        const char *name = terrains[object->terrain].name;
        if (cell.x < 0 || cell.y < 0 || cell.x >= map->width || cell.y >= map->height) {
            return fw_error_set(error, FW_BAD_DATA, file, object->line,
                                "the %s mark lies outside the map", name);
        }
        if (!add_mark(lists[kind].cells, lists[kind].count, lists[kind].room, cell)) {
            return fw_error_set(error, FW_OVER_LIMIT, file, object->line,
                                "too many %s marks: a stage has at most %d", name,
                                (int)lists[kind].room);
        }
    }
    return FW_OK;
}

static fw_cell zoomed_place(const stage *stage, fw_cell cell, int32_t zoom) {
    return (fw_cell){min_int(cell.x * zoom, stage->width - TILE),
                     min_int(cell.y * zoom, stage->height - TILE)};
}

/* A zoom of TILE opens every passage, so any more is only for want of room. */
static bool can_zoom(const fw_map *map, int32_t zoom) {
    int32_t most_cells = zoom <= TILE ? FW_MAX_GRID_CELLS : MAX_ZOOMED_CELLS;
    return zoom <= MAX_ZOOM && max_int(map->width, map->height) * zoom <= FW_MAX_GRID_SIDE &&
           map->width * map->height <= most_cells / (zoom * zoom);
}

/* Lays out the map with each of its cells `zoom` cells wide. */
static fw_status lay_out(const fw_map *map, int32_t zoom, places marks, stage *stage) {
    stage->width = map->width * zoom;
    stage->height = map->height * zoom;
    uint8_t *terrain = malloc((size_t)stage->width * (size_t)stage->height);
    if (!terrain) {
        return FW_OUT_OF_MEMORY;
    }
    for (int32_t y = 0; y < stage->height; y++) {
        for (int32_t x = 0; x < stage->width; x++) {
            terrain[y * stage->width + x] = map->terrain[y / zoom * map->width + x / zoom];
        }
    }
    marks.base = zoomed_place(stage, marks.base, zoom);
    for (int32_t i = 0; i < marks.start_count; i++) {
        marks.starts[i] = zoomed_place(stage, marks.starts[i], zoom);
    }
    for (int32_t i = 0; i < marks.spawn_count; i++) {
        marks.spawns[i] = zoomed_place(stage, marks.spawns[i], zoom);
    }
    stage->places = marks;
    fw_status status = tanks_create_ground(stage->width, stage->height, terrain, &stage->grid);
    free(terrain);
    if (status == FW_OK) {
        bool unmarked = marks.base_count + marks.start_count + marks.spawn_count == 0;
        bool widen = zoom == 1 && unmarked && can_zoom(map, TILE) && tanks_is_cramped(stage);
        status = widen ? FW_UNREACHABLE : tanks_settle_places(stage);
    }
    if (status != FW_OK) {
        fw_grid_destroy(stage->grid);
        stage->grid = NULL;
    }
    return status;
}

/* A map that is too tight or too small for tanks is enlarged until they fit. */
static fw_status build_stage(const fw_map *map, const char *file, stage *stage, fw_error *error) {
    if (map->moves != FW_MOVES_8) {
        return fw_error_set(error, FW_UNSUPPORTED, file, 0, "tanks cannot drive on hexagons");
    }
    places marks = {0};
    fw_status status = read_marks(map, file, &marks, error);
    if (status != FW_OK) {
        return status;
    }
    bool marked = marks.base_count + marks.start_count + marks.spawn_count > 0;
    bool usual = !marked && map->width == STAGE_SIDE && map->height == STAGE_SIDE;
    status = usual ? lay_out(map, 1, usual_places, stage) : FW_UNREACHABLE;
    for (int32_t zoom = 1; status == FW_UNREACHABLE && can_zoom(map, zoom); zoom *= 2) {
        status = lay_out(map, zoom, marks, stage);
    }
    if (status == FW_UNREACHABLE) {
        return fw_error_set(error, FW_BAD_DATA, file, 0, "%s",
                            marked
                                ? "tanks cannot drive from every player and enemy mark to the base"
                                : "the map has no open ground on which tanks could fight");
    }
    return explained(status, file, error);
}

fw_status tanks_read_stage(const fw_source *source, const char *legend, stage *stage,
                           fw_error *error) {
    fw_map *map = NULL;
    fw_status status = load_map(source, legend, &map, error);
    if (status == FW_OK) {
        status = build_stage(map, source->name, stage, error);
    }
    fw_map_destroy(map);
    return status;
}

fw_status tanks_load_stage(const match_setup *setup, stage *stage, fw_error *error) {
    const char *level = setup->level;
    *stage = (struct stage){.number = name_index(tanks_levels, level) + 1,
                            .is_battle = name_equals(level, "battle")};
    if (level_is_built_in(&tanks_game, setup)) {
        snprintf(stage->name, sizeof stage->name, "%s", level);
    }
    content_file file;
    const char *extension = name_equals(level, "harbour") ? "tmx" : "txt";
    return tanks_read_stage(level_open(&file, &tanks_game, setup, extension), setup->legend, stage,
                            error);
}
