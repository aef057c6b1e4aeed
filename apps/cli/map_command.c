/* foewit map: what the reader finds in a map file. */
#include "map_files.h"

#include "common/language.h"

#include <stdio.h>
#include <string.h>

enum { OBJECTS_SHOWN = 40 };

static const fw_color object_color = 0xe0342aff;

static const char *const format_names[] = {"text", "movingai", "tiled"};
static const char *const layout_names[] = {"square",        "square",          "hex-odd-rows",
                                           "hex-even-rows", "hex-odd-columns", "hex-even-columns"};

static int32_t count_open_cells(const fw_map *map) {
    int32_t open = 0;
    for (int32_t i = 0; i < map->width * map->height; i++) {
        open += map->costs[i] != FW_BLOCKED;
    }
    return open;
}

/* ---- JSON, printed piece by piece: a large map has millions of cells ---- */

static void print_value(json_t *value) {
    json_dumpf(value, stdout,
               JSON_COMPACT | JSON_ENSURE_ASCII | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    json_decref(value);
}

/* A name from a text map's legend may not be UTF-8. */
static json_t *text_value(const char *text) {
    json_t *value = json_string(text);
    return value ? value : json_string(cli_plain(text).message);
}

static json_t *properties_value(const fw_properties *properties) {
    json_t *value = json_object();
    for (int32_t i = 0; i < properties->count; i++) {
        const fw_property *property = &properties->items[i];
        if (!json_object_get(value, property->name)) {
            json_object_set_new(value, property->name, text_value(property->value));
        }
    }
    return value;
}

static json_t *object_value(const fw_map_object *object) {
    json_t *value = json_pack(
        "{si so so sf sf sf sf sf sb ss so s[ii] so}", "id", object->id, "name",
        text_value(object->name), "type", text_value(object->type), "x", object->x, "y", object->y,
        "width", object->width, "height", object->height, "rotation", object->rotation, "visible",
        object->visible, "shape", object->shape, "layer", text_value(object->layer), "cell",
        object->cell.x, object->cell.y, "properties", properties_value(&object->properties));
    if (object->gid != 0) {
        json_object_set_new(value, "gid", json_integer(object->gid));
    }
    if (*object->text) {
        json_object_set_new(value, "text", text_value(object->text));
    }
    if (object->point_count > 0) {
        json_t *points = json_array();
        for (int32_t i = 0; i < object->point_count; i++) {
            json_array_append_new(points,
                                  json_pack("[ff]", object->points[i].x, object->points[i].y));
        }
        json_object_set_new(value, "points", points);
    }
    return value;
}

/* Cells are in Tiled's own coordinates, which on an infinite map can be negative. */
static void print_layer(const fw_map *map, const fw_map_layer *layer) {
    printf("{\"name\":");
    print_value(text_value(layer->name));
    printf(",\"cells\":[");
    const char *separator = "";
    for (int32_t i = 0; i < map->width * map->height; i++) {
        if (layer->gids[i] != 0) {
            printf("%s[%d,%d,%lu]", separator, (int)(map->origin.x + i % map->width),
                   (int)(map->origin.y + i / map->width), (unsigned long)layer->gids[i]);
            separator = ",";
        }
    }
    printf("]}");
}

static void print_json(const fw_map *map) {
    bool tiled = map->format == FW_MAP_TILED;
    fw_cell size = tiled ? map->stated_size : (fw_cell){map->width, map->height};
    printf("{\"format\":\"%s\",\"layout\":\"%s\",\"width\":%d,\"height\":%d,\"open\":%d",
           format_names[map->format], layout_names[map->moves], (int)size.x, (int)size.y,
           (int)count_open_cells(map));
    if (tiled) {
        printf(",\"bounds\":[%d,%d,%d,%d],\"properties\":", (int)map->origin.x, (int)map->origin.y,
               (int)map->width, (int)map->height);
        print_value(properties_value(&map->properties));
        printf(",\"layers\":[");
        for (int32_t i = 0; i < map->layer_count; i++) {
            printf("%s", i > 0 ? "," : "");
            print_layer(map, &map->layers[i]);
        }
        printf("]");
    }
    printf(",\"objects\":[");
    for (int32_t i = 0; i < map->object_count; i++) {
        printf("%s", i > 0 ? "," : "");
        print_value(object_value(&map->objects[i]));
    }
    puts("]}");
}

/* ---- Text and picture ---- */

static phrase summarise(const fw_map *map) {
    int32_t open = count_open_cells(map);
    return phrase_format("%s map, %dx%d %s cells: %d open, %d blocked", format_names[map->format],
                         (int)map->width, (int)map->height, layout_names[map->moves], (int)open,
                         (int)(map->width * map->height - open));
}

static void print_text(const fw_map *map) {
    puts(summarise(map).text);
    if (map->origin.x != 0 || map->origin.y != 0) {
        printf("cell 0,0 is at %d,%d in Tiled\n", (int)map->origin.x, (int)map->origin.y);
    }
    for (int32_t i = 0; i < map->layer_count; i++) {
        int32_t tiles = 0;
        for (int32_t cell = 0; cell < map->width * map->height; cell++) {
            tiles += map->layers[i].gids[cell] != 0;
        }
        printf("layer \"%s\": %d tiles\n", cli_plain(map->layers[i].name).message, (int)tiles);
    }
    for (int32_t i = 0; i < map->object_count && i < OBJECTS_SHOWN; i++) {
        const fw_map_object *object = &map->objects[i];
        printf("object \"%s\" of class \"%s\" at %d,%d\n", cli_plain(object->name).message,
               cli_plain(object->type).message, (int)object->cell.x, (int)object->cell.y);
    }
    if (map->object_count > OBJECTS_SHOWN) {
        printf("and %d more objects; --json lists all\n", (int)map->object_count - OBJECTS_SHOWN);
    }
}

/* With nothing marked, each cell takes a colour from its top tile, so that the level
 * still shows. */
static void draw_tiles(const fw_map *map, const fw_grid *grid, fw_draw_list *list) {
    for (int32_t i = 0; i < map->width * map->height; i++) {
        uint32_t gid = 0;
        for (int32_t layer = map->layer_count - 1; layer >= 0 && gid == 0; layer--) {
            gid = map->layers[layer].gids[i];
        }
        if (gid != 0) {
            fw_color color = (gid * 2654435761u & 0x7f7f7f00u) + 0x606060ffu;
            fw_grid_draw_cell(grid, (fw_cell){i % map->width, i / map->width}, 1, color, list);
        }
    }
}

static bool is_featureless(const fw_map *map) {
    return memcmp(map->costs, map->costs + 1, (size_t)map->width * (size_t)map->height - 1) == 0;
}

static int write_picture(const fw_map *map, const char *path) {
    fw_grid *grid;
    fw_status status =
        fw_grid_create(&(fw_grid_desc){map->width, map->height, map->costs, map->moves}, &grid);
    fw_draw_list *list = NULL;
    int code = status == FW_OK ? cli_begin_map_picture(grid, summarise(map).text, &list)
                               : cli_fail("%s", fw_status_name(status));
    if (code == EXIT_OK) {
        fw_grid_draw(grid, 0, list);
        if (is_featureless(map)) {
            draw_tiles(map, grid, list);
        }
        for (int32_t i = 0; i < map->object_count; i++) {
            const fw_map_object *object = &map->objects[i];
            fw_vec2 center = fw_grid_center(grid, object->cell);
            fw_draw_ring(list, center, 0.3f, 0.12f, object_color);
            fw_draw_text(list, (fw_vec2){center.x, center.y + 0.65f}, 0.4f, FW_ALIGN_CENTER,
                         object_color, *object->type ? object->type : object->name);
        }
        code = cli_write_svg(path, list);
    }
    fw_draw_list_destroy(list);
    fw_grid_destroy(grid);
    return code;
}

extern const command map_command;

static int run_map(int argc, char **argv) {
    const char *legend = NULL, *svg = NULL;
    const option_spec specs[] = {
        {"legend", .text = &legend}, {"svg", .text = &svg, .is_output = true}, {0}};
    arguments given = cli_parse(&map_command, argc, argv, specs, 1, 1);
    fw_map *map = NULL;
    int code = cli_load_map(given.words[0], legend, true, &map);
    if (code == EXIT_OK && svg) {
        code = write_picture(map, svg);
    }
    if (code == EXIT_OK) {
        (given.json ? print_json : print_text)(map);
    }
    fw_map_destroy(map);
    return code;
}

const command map_command = {
    .name = "map",
    .summary = "show what a map file holds",
    .help = "usage: foewit map FILE [options]\n"
            "\n"
            "Reads plain text, a Moving AI map, or a Tiled map as TMX or JSON, and lists its\n"
            "size, layers and objects. In JSON, the tiles of an infinite map keep Tiled's own\n"
            "coordinates: subtract the corner of \"bounds\" to get cells for foewit path.\n"
            "\n"
            "  --legend FILE  what the map's characters or tiles cost\n"
            "  --svg FILE     draw its walls, costs and objects, or its tiles if none is marked\n"
            "  --json         print one JSON object, with every tile of every layer\n"
            "\n"
            "example: foewit map harbour.tmx --svg harbour.svg\n",
    .run = run_map,
};
