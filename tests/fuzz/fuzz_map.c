/* Reads the input as a map, and searches whatever loads. A zero byte splits it: the part after one
 * is what every tileset or template that it names will hold. */
#include "foewit/formats/map.h"
#include "foewit/path.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CELLS_SEARCHED = 1 << 12, MOST_BYTES = 1 << 22 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static fw_status read_included(void *user, const char *name, fw_stream *contents) {
    static const char tileset[] = "<tileset name='t'><tile id='1' type='wall'/></tileset>";
    static const char template[] =
        "<template><tileset firstgid='1' source='tiles.tsx'/><object gid='2'/></template>";
    const fw_source *rest = user;
    const char *usual = strstr(name, ".tx") ? template : tileset;
    return rest->size > 0 ? fw_stream_write(contents, rest->data, rest->size)
                          : fw_stream_write(contents, usual, strlen(usual));
}

/* A few bytes can ask for a huge empty map, which is valid but slows the run. */
static void *allocate_little(void *user, size_t size) {
    (void)user;
    return size <= MOST_BYTES ? malloc(size) : NULL;
}

static void release(void *user, void *block) {
    (void)user;
    free(block);
}

static void search_map(const fw_map *map) {
    fw_grid *grid;
    fw_search *search;
    fw_query query = {.goal = {map->width - 1, map->height - 1}, .partial = true, .smooth = true};
    if (fw_grid_create(&(fw_grid_desc){map->width, map->height, map->costs, map->moves}, &grid) !=
            FW_OK ||
        fw_search_create(&(fw_search_desc){.grid = grid}, &search) != FW_OK) {
        abort();
    }
    fw_search_find(search, &query, &(fw_path){0});
    fw_search_destroy(search);
    fw_grid_destroy(grid);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const fw_terrain terrains[] = {
        {"ground", ".1-", 1},
        {"wall", "#@\xe2\x96\x88", FW_BLOCKED, .tiles = "9 t:4-5"},
        {"mud", ":3%~", 3},
        {"guard", "PEB", 1, true}};
    if (size == 0) {
        return 0;
    }
    const uint8_t *split = memchr(data, 0, size);
    size_t own = split ? (size_t)(split - data) : size;
    fw_source rest = {.data = split ? split + 1 : NULL, .size = split ? size - own - 1 : 0};
    fw_source source = {"fuzz", data, own, read_included, &rest, {allocate_little, release}};
    fw_map_options options = {size % 2 ? &(fw_legend){terrains, 4} : NULL, size % 3 == 0};
    fw_map *map;
    fw_error error;
    if (fw_map_load(&source, &options, &map, &error) == FW_OK &&
        map->width * map->height <= MOST_CELLS_SEARCHED) {
        search_map(map);
    }
    fw_map_destroy(map);
    return 0;
}
