#include "platformer/terrain.h"

#include "common/content.h"
#include "common/match.h"
#include "foewit/platform.h"

#include <stdio.h>
#include <string.h>

const uint8_t platformer_shapes[TILE_KINDS] = {
    [TERRAIN_GROUND] = FW_TILE_SOLID,        [TERRAIN_STONE] = FW_TILE_SOLID,
    [TERRAIN_BRICK] = FW_TILE_SOLID,         [TERRAIN_COIN_BRICK] = FW_TILE_SOLID,
    [TERRAIN_POWER_BRICK] = FW_TILE_SOLID,   [TERRAIN_LIFE_BRICK] = FW_TILE_SOLID,
    [TERRAIN_COIN_BLOCK] = FW_TILE_SOLID,    [TERRAIN_POWER_BLOCK] = FW_TILE_SOLID,
    [TERRAIN_STAR_BLOCK] = FW_TILE_SOLID,    [TERRAIN_HIDDEN_BLOCK] = FW_TILE_CEILING,
    [TERRAIN_USED_BLOCK] = FW_TILE_SOLID,    [TERRAIN_PIPE] = FW_TILE_SOLID,
    [TERRAIN_PLANT_PIPE] = FW_TILE_SOLID,    [TERRAIN_CANNON] = FW_TILE_SOLID,
    [TERRAIN_ONE_WAY] = FW_TILE_ONE_WAY,     [TERRAIN_RISE] = FW_TILE_RISE,
    [TERRAIN_FALL] = FW_TILE_FALL,           [TERRAIN_RISE_LOW] = FW_TILE_RISE_LOW,
    [TERRAIN_RISE_HIGH] = FW_TILE_RISE_HIGH, [TERRAIN_FALL_HIGH] = FW_TILE_FALL_HIGH,
    [TERRAIN_FALL_LOW] = FW_TILE_FALL_LOW,
};

static const fw_terrain terrains[TERRAIN_COUNT] = {
    [TERRAIN_AIR] = {"air", ".- ", 1},
    [TERRAIN_GROUND] = {"ground", "X", FW_BLOCKED},
    [TERRAIN_STONE] = {"stone", "B", FW_BLOCKED},
    [TERRAIN_BRICK] = {"brick", "#", FW_BLOCKED},
    [TERRAIN_COIN_BRICK] = {"coin_brick", "$", FW_BLOCKED},
    [TERRAIN_POWER_BRICK] = {"power_brick", "&", FW_BLOCKED},
    [TERRAIN_LIFE_BRICK] = {"life_brick", "+", FW_BLOCKED},
    [TERRAIN_COIN_BLOCK] = {"coin_block", "?", FW_BLOCKED},
    [TERRAIN_POWER_BLOCK] = {"power_block", "!", FW_BLOCKED},
    [TERRAIN_STAR_BLOCK] = {"star_block", "*", FW_BLOCKED},
    [TERRAIN_HIDDEN_BLOCK] = {"hidden_block", "h", 1},
    [TERRAIN_USED_BLOCK] = {"used_block", "u", FW_BLOCKED},
    [TERRAIN_PIPE] = {"pipe", "P", FW_BLOCKED},
    [TERRAIN_PLANT_PIPE] = {"plant_pipe", "T", FW_BLOCKED},
    [TERRAIN_CANNON] = {"cannon", "C", FW_BLOCKED},
    [TERRAIN_ONE_WAY] = {"one_way", "=", 1},
    [TERRAIN_BACKDROP] = {"backdrop", "|", 1},
    [TERRAIN_COIN] = {"coin", "o", 1},
    [TERRAIN_RISE] = {"rise", "/", 1},
    [TERRAIN_FALL] = {"fall", "\\", 1},
    [TERRAIN_RISE_LOW] = {"rise_low", "1", 1},
    [TERRAIN_RISE_HIGH] = {"rise_high", "2", 1},
    [TERRAIN_FALL_HIGH] = {"fall_high", "3", 1},
    [TERRAIN_FALL_LOW] = {"fall_low", "4", 1},
    [MARK_START] = {"start", "@", 1, true},
    [MARK_GOAL] = {"goal", "E", 1, true},
    [MARK_FINISH] = {"finish", "e", 1, true},
    [MARK_CHECKPOINT] = {"checkpoint", "c", 1, true},
    [MARK_WARP_IN] = {"warp_in", "(", 1, true},
    [MARK_WARP_OUT] = {"warp_out", ")", 1, true},
    [MARK_LIFT] = {"lift", ">", 1, true},
    [MARK_RISER] = {"riser", "^", 1, true},
    [MARK_CRUSHER] = {"crusher", "v", 1, true},
    [MARK_WALKER] = {"walker", "G", 1, true},
    [MARK_SHELLED] = {"shelled", "K", 1, true},
    [MARK_SPIKED] = {"spiked", "Y", 1, true},
    [MARK_FLYER] = {"flyer", "g", 1, true},
    [MARK_WINGED_SHELLED] = {"winged_shelled", "k", 1, true},
    [MARK_WINGED_SPIKED] = {"winged_spiked", "y", 1, true},
    [MARK_HUNTER] = {"hunter", "H", 1, true},
    [MARK_BOSS] = {"boss", "Z", 1, true},
    [MARK_MUSHROOM] = {"mushroom", "M", 1, true},
    [MARK_STAR] = {"star", "S", 1, true},
    [MARK_FLOWER] = {"flower", "F", 1, true},
};

static const fw_legend default_legend = {terrains, TERRAIN_COUNT, "ground"};
static const char *const named_legends[] = {"vglc", "mario-ai", NULL};

static fw_status load_legend(const char *name, fw_legend **legend, fw_error *error) {
    int32_t index = name_index(named_legends, name);
    content_file file;
    const fw_source *source =
        index >= 0 ? content_open(&file, "platformer/legends/%s.txt", named_legends[index])
                   : &(fw_source){.name = name};
    fw_status status = fw_legend_load(source, &default_legend, legend, error);
    if (status == FW_IO_ERROR && !strpbrk(name, "./\\")) {
        return fw_error_set(error, status, name, 0,
                            "no such legend: give default, mario-ai, vglc or a file");
    }
    return status;
}

static fw_status load_map(const fw_source *level, const char *legend, fw_map **map,
                          fw_error *error) {
    fw_legend *loaded = NULL;
    fw_status status = legend ? load_legend(legend, &loaded, error) : FW_OK;
    if (status == FW_OK) {
        fw_map_options options = {.legend = loaded ? loaded : &default_legend};
        status = fw_map_load(level, &options, map, error);
    }
    fw_legend_destroy(loaded);
    return status;
}

/* The usual cause of an unknown character is a level that was written for another legend. */
static void suggest_legend(const fw_source *level, fw_error *error) {
    for (const char *const *name = named_legends; *name; name++) {
        fw_map *map = NULL;
        if (load_map(level, *name, &map, NULL) == FW_OK) {
            size_t used = strlen(error->message);
            snprintf(error->message + used, sizeof error->message - used, "; try --legend %s",
                     *name);
            fw_map_destroy(map);
            return;
        }
    }
}

fw_status platformer_map_load(const fw_source *level, const char *legend, fw_map **map,
                              fw_error *error) {
    fw_stream *contents;
    fw_source held;
    fw_status status = level_hold(level, &held, &contents, error);
    if (status != FW_OK) {
        return status;
    }
    status = load_map(&held, legend, map, error);
    if (status == FW_BAD_DATA && !legend && error) {
        suggest_legend(&held, error);
    }
    fw_stream_destroy(contents);
    return status;
}
