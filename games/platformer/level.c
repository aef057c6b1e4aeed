#include "platformer/level.h"

#include "common/numbers.h"
#include "foewit/maths.h"

#include <stdlib.h>
#include <string.h>

typedef struct level_reader {
    level *level;
    const fw_map *map;
    const char *file;
    fw_error *error;
    bool has_goal;
} level_reader;

static int32_t shape_at(const level *level, int32_t x, int32_t y) {
    return platformer_shapes[level_tile(level, level->tiles, (fw_cell){x, y})];
}

bool platformer_level_ground(const level *level, int32_t column, fw_cell *cell) {
    for (int32_t y = level->height - 2; y >= 0; y--) {
        int32_t below = shape_at(level, column, y + 1);
        if (shape_at(level, column, y) < FW_TILE_SOLID &&
            (below == FW_TILE_ONE_WAY || below >= FW_TILE_SOLID)) {
            *cell = (fw_cell){column, y};
            return true;
        }
    }
    return false;
}

static int32_t lift_offset(int32_t length, int32_t speed, int32_t tick) {
    int32_t leg = length / speed + LIFT_PAUSE;
    int32_t moment = tick % (2 * leg);
    int32_t gone = min_int(moment % leg * speed, length);
    return moment < leg ? gone : length - gone;
}

fw_platform platformer_lift_at(const lift *lift, int32_t tick) {
    bool crushes = lift->mark == MARK_CRUSHER;
    int32_t speed = (int32_t)((crushes ? CRUSHER_SPEED : LIFT_SPEED) * FW_SUBPIXELS);
    int32_t tiles = max_int(abs(lift->travel.x + lift->travel.y), 1);
    int32_t now = lift_offset(tiles * SUBTILE, speed, tick);
    int32_t step = now - lift_offset(tiles * SUBTILE, speed, max_int(tick - 1, 0));
    fw_cell way = {lift->travel.x / tiles, lift->travel.y / tiles};
    fw_box box = {lift->cell.x * SUBTILE + way.x * now, lift->cell.y * SUBTILE + way.y * now,
                  lift->size.x * SUBTILE, crushes ? lift->size.y * SUBTILE : SUBTILE / 2};
    return (fw_platform){box, way.x * step, way.y * step, !crushes};
}

static fw_status refuse(const level_reader *reader, const fw_map_object *object, const char *why) {
    return fw_error_set(reader->error, FW_BAD_DATA, reader->file, object->line,
                        "the %s at %d,%d %s", *object->type ? object->type : object->name,
                        (int)object->cell.x, (int)object->cell.y, why);
}

static bool lift_has_room(const level *level, const lift *lift, fw_cell travel) {
    for (int32_t i = 0; i < lift->size.x * lift->size.y; i++) {
        fw_cell cell = {lift->cell.x + travel.x + i % lift->size.x,
                        lift->cell.y + travel.y + i / lift->size.x};
        if (!level_holds(level, cell) || shape_at(level, cell.x, cell.y) != FW_TILE_EMPTY) {
            return false;
        }
    }
    return true;
}

static fw_status read_lift(level_reader *reader, const fw_map_object *object) {
    level *level = reader->level;
    terrain mark = (terrain)object->terrain;
    const char *text = fw_properties_find(&object->properties, "travel");
    double most = mark == MARK_RISER ? RISER_TRAVEL : LIFT_TRAVEL;
    if (text && (fw_number_parse(text, &most) != strlen(text) || !*text || most < 0 ||
                 most > MAX_LEVEL_ROWS)) {
        return refuse(reader, object, "needs a travel of 0 to 256 tiles");
    }
    if (level->lift_count == MAX_LIFTS) {
        return refuse(reader, object, "is over the limit of 256 moving platforms");
    }
    lift *made = &level->lifts[level->lift_count++];
    *made = (lift){.cell = object->cell, .size = {3, 1}, .mark = mark};
    made->size = mark == MARK_CRUSHER ? (fw_cell){2, 2} : made->size;
    fw_cell way = {mark == MARK_LIFT, (mark == MARK_CRUSHER) - (mark == MARK_RISER)};
    for (int32_t tiles = 1;
         tiles <= most && lift_has_room(level, made, (fw_cell){way.x * tiles, way.y * tiles});
         tiles++) {
        made->travel = (fw_cell){way.x * tiles, way.y * tiles};
    }
    return FW_OK;
}

static void set_goal(level *level, fw_cell flag, bool whole_column) {
    level->flag = flag;
    level->goal = whole_column
                      ? (fw_nav_goal){{flag.x, -MAX_LEVEL_ROWS},
                                      {level->width, MAX_LEVEL_ROWS + level->height - 1}}
                      : (fw_nav_goal){{flag.x, flag.y - GOAL_HEIGHT + 1}, {0, GOAL_HEIGHT - 1}};
}

/* Notes that a level has something of which it may have only one. */
static fw_status claim(const level_reader *reader, const fw_map_object *object, bool *taken) {
    bool twice = *taken;
    *taken = true;
    return twice ? refuse(reader, object, "is the second in the level") : FW_OK;
}

static fw_status read_mark(level_reader *reader, const fw_map_object *object) {
    level *level = reader->level;
    switch (object->terrain) {
    case MARK_START:
        level->start = object->cell;
        return claim(reader, object, &level->start_is_marked);
    case MARK_GOAL:
    case MARK_FINISH:
        set_goal(level, object->cell, object->terrain == MARK_FINISH);
        return claim(reader, object, &reader->has_goal);
    case MARK_BOSS:
        return claim(reader, object, &level->has_boss);
    case MARK_LIFT:
    case MARK_RISER:
    case MARK_CRUSHER:
        return read_lift(reader, object);
    default:
        level->has_hunter |= object->terrain == MARK_HUNTER;
        return FW_OK;
    }
}

static fw_status check_object(const level_reader *reader, const fw_map_object *object) {
    if (!level_holds(reader->level, object->cell)) {
        return refuse(reader, object, "lies outside the map");
    }
    bool buried = shape_at(reader->level, object->cell.x, object->cell.y) >= FW_TILE_SOLID;
    return buried ? refuse(reader, object, "lies inside a solid tile") : FW_OK;
}

/* Either counts a spawn in its column or, once the counts are offsets, files it. */
static void deal_spawn(level *level, fw_cell cell, terrain mark) {
    int32_t slot = level->first_spawn[cell.x + 1]++;
    if (level->spawns) {
        level->spawns[slot] = (spawn){cell, mark};
    }
}

/* A plant lives at the top of its pipe, and only the top of a stack of cannons fires. */
static void deal_spawns(level *level, const fw_map *map) {
    for (int32_t i = 0; i < map->object_count; i++) {
        int32_t mark = map->objects[i].terrain;
        if (mark >= MARK_WALKER || mark == MARK_CHECKPOINT || mark == MARK_WARP_IN ||
            mark == MARK_WARP_OUT) {
            deal_spawn(level, map->objects[i].cell, (terrain)mark);
        }
    }
    for (int32_t x = 0; x < level->width; x++) {
        terrain above = TERRAIN_AIR;
        int32_t mouth = NOBODY;
        for (int32_t y = 0; y < level->height; y++) {
            terrain tile = level_tile(level, level->tiles, (fw_cell){x, y});
            mouth = terrain_is_pipe(above) ? mouth : y;
            if (tile == TERRAIN_CANNON && above != TERRAIN_CANNON) {
                deal_spawn(level, (fw_cell){x, y}, tile);
            } else if (tile == TERRAIN_PLANT_PIPE && mouth != NOBODY &&
                       level_tile(level, level->tiles, (fw_cell){x - 1, y}) != tile) {
                deal_spawn(level, (fw_cell){x, mouth}, tile);
                mouth = NOBODY;
            }
            above = tile;
        }
    }
}

static bool read_spawns(level *level, const fw_map *map) {
    level->first_spawn = calloc((size_t)level->width + 1, sizeof *level->first_spawn);
    if (!level->first_spawn) {
        return false;
    }
    deal_spawns(level, map);
    for (int32_t x = 1; x <= level->width; x++) {
        int32_t count = level->first_spawn[x];
        level->first_spawn[x] = level->spawn_count;
        level->spawn_count += count;
    }
    level->spawns = calloc((size_t)level->spawn_count + 1, sizeof *level->spawns);
    if (level->spawns) {
        deal_spawns(level, map);
    }
    return level->spawns != NULL;
}

/* Counted from the left, each way in leads to the way out of the same number. */
static fw_status pair_warps(const level_reader *reader) {
    level *level = reader->level;
    int32_t exits = 0;
    for (int32_t i = 0; i < level->spawn_count; i++) {
        const spawn *spawn = &level->spawns[i];
        int32_t *count = spawn->mark == MARK_WARP_IN    ? &level->warp_count
                         : spawn->mark == MARK_WARP_OUT ? &exits
                                                        : NULL;
        if (count && *count == MAX_WARPS) {
            return fw_error_set(reader->error, FW_OVER_LIMIT, reader->file, 0,
                                "a level can have at most %d warps", MAX_WARPS);
        }
        if (count) {
            fw_nav_link *warp = &level->warps[(*count)++];
            *(spawn->mark == MARK_WARP_IN ? &warp->from : &warp->to) = spawn->cell;
            warp->ticks = WARP_TICKS;
        }
    }
    return exits == level->warp_count
               ? FW_OK
               : fw_error_set(reader->error, FW_BAD_DATA, reader->file, 0,
                              "%d warp_in marks but %d warp_out: each needs the other",
                              (int)level->warp_count, (int)exits);
}

static fw_status choose_ends(const level_reader *reader) {
    level *level = reader->level;
    if (!reader->has_goal) {
        fw_cell flag = {level->width - 1, level->height - 1};
        platformer_level_ground(level, flag.x, &flag);
        set_goal(level, flag, true);
    }
    for (int32_t x = 0; !level->start_is_marked; x++) {
        if (x == level->width) {
            return fw_error_set(reader->error, FW_BAD_DATA, reader->file, 0,
                                "there is no ground to start on");
        }
        if (platformer_level_ground(level, x, &level->start)) {
            break;
        }
    }
    return FW_OK;
}

static fw_status read_level(level_reader *reader) {
    level *level = reader->level;
    const fw_map *map = reader->map;
    if (map->moves != FW_MOVES_8 && map->moves != FW_MOVES_4) {
        return fw_error_set(reader->error, FW_UNSUPPORTED, reader->file, 0,
                            "a platformer level cannot be hexagonal");
    }
    if (map->width > MAX_LEVEL_COLUMNS || map->height > MAX_LEVEL_ROWS ||
        map->width * map->height > MAX_LEVEL_CELLS) {
        return fw_error_set(reader->error, FW_OVER_LIMIT, reader->file, 0,
                            "a level can have at most %d columns, %d rows and %d tiles",
                            MAX_LEVEL_COLUMNS, MAX_LEVEL_ROWS, MAX_LEVEL_CELLS);
    }
    level->width = map->width;
    level->height = map->height;
    level->tiles = calloc((size_t)map->width, (size_t)map->height);
    if (!level->tiles) {
        return fw_error_set(reader->error, FW_OUT_OF_MEMORY, reader->file, 0, "out of memory");
    }
    memcpy(level->tiles, map->terrain, (size_t)map->width * (size_t)map->height);
    fw_status status = FW_OK;
    for (int32_t i = 0; i < map->object_count && status == FW_OK; i++) {
        /* The rest have become tiles already, or are meant for other tools. */
        if (map->objects[i].terrain >= TILE_KINDS) {
            status = check_object(reader, &map->objects[i]);
            status = status == FW_OK ? read_mark(reader, &map->objects[i]) : status;
        }
    }
    if (status == FW_OK && !read_spawns(level, map)) {
        return fw_error_set(reader->error, FW_OUT_OF_MEMORY, reader->file, 0, "out of memory");
    }
    status = status == FW_OK ? pair_warps(reader) : status;
    return status == FW_OK ? choose_ends(reader) : status;
}

fw_status platformer_level_load(const fw_source *source, const char *legend, level *level,
                                fw_error *error) {
    fw_map *map = NULL;
    memset(level, 0, sizeof *level);
    fw_status status = platformer_map_load(source, legend, &map, error);
    if (status == FW_OK) {
        status = read_level(&(level_reader){level, map, source->name, error});
    }
    fw_map_destroy(map);
    return status;
}

void platformer_level_free(level *level) {
    free(level->tiles);
    free(level->spawns);
    free(level->first_spawn);
}
