/* Each Tiled map must give the layers and objects of the JSON that Tiled itself exported from it.
 * That export is a map too, so it is read and compared as well. */
#include "foewit/formats/map.h"

#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct comparison {
    const char *path;
    const fw_map *map;
    int32_t layers, objects;
    bool same;
} comparison;

static void require(comparison *c, bool condition, const char *what, const char *name) {
    if (!condition && c->same) {
        printf("%s: wrong %s in \"%s\"\n", c->path, what, name);
    }
    c->same &= condition;
}

static double number_in(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static const char *text_in(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

/* Returns how many of the block's tiles are not empty. */
static int32_t compare_block(comparison *c, const fw_map_layer *layer, const json_t *block) {
    const json_t *data = json_object_get(block, "data");
    int32_t width = (int32_t)number_in(block, "width"), tiles = 0;
    for (int32_t i = 0; i < (int32_t)json_array_size(data); i++) {
        json_int_t gid = json_integer_value(json_array_get(data, (size_t)i));
        int32_t x = (int32_t)number_in(block, "x") + i % width - c->map->origin.x;
        int32_t y = (int32_t)number_in(block, "y") + i / width - c->map->origin.y;
        bool inside = x >= 0 && y >= 0 && x < c->map->width && y < c->map->height;
        require(c, gid == (inside ? layer->gids[y * c->map->width + x] : 0), "gid", layer->name);
        tiles += gid != 0;
    }
    return tiles;
}

static void compare_layer(comparison *c, const fw_map_layer *layer, const json_t *expected) {
    require(c, strcmp(layer->name, text_in(expected, "name")) == 0, "name", layer->name);
    int32_t tiles = compare_block(c, layer, expected);
    const json_t *chunks = json_object_get(expected, "chunks");
    for (size_t i = 0; i < json_array_size(chunks); i++) {
        tiles += compare_block(c, layer, json_array_get(chunks, i));
    }
    for (int32_t i = 0; i < c->map->width * c->map->height; i++) {
        tiles -= layer->gids[i] != 0;
    }
    require(c, tiles == 0, "count of tiles", layer->name);
}

static bool same_value(const char *text, const json_t *expected) {
    if (!text || json_is_object(expected)) {
        return json_is_object(expected);
    }
    if (json_is_number(expected)) {
        return fabs(strtod(text, NULL) - json_number_value(expected)) < 1e-6;
    }
    const char *truth = json_is_true(expected) ? "true" : "false";
    return strcmp(text, json_is_boolean(expected) ? truth : json_string_value(expected)) == 0;
}

static void compare_properties(comparison *c, const fw_properties *found, const json_t *owner) {
    const json_t *expected = json_object_get(owner, "properties");
    for (size_t i = 0; i < json_array_size(expected); i++) {
        const char *name = text_in(json_array_get(expected, i), "name");
        const json_t *value = json_object_get(json_array_get(expected, i), "value");
        require(c, same_value(fw_properties_find(found, name), value), "property", name);
    }
}

static void compare_shape(comparison *c, const fw_map_object *object, const json_t *expected) {
    static const char *const shapes[] = {"ellipse", "point", "polygon", "polyline", "text"};
    const char *shape = "rectangle";
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        shape = json_object_get(expected, shapes[i]) ? shapes[i] : shape;
    }
    const json_t *detail = json_object_get(expected, shape);
    require(c, strcmp(object->shape, shape) == 0, "shape", object->name);
    require(c, strcmp(object->text, text_in(detail, "text")) == 0, "text", object->name);
    require(c, (size_t)object->point_count == json_array_size(detail), "points", object->name);
    for (int32_t i = 0; c->same && i < object->point_count; i++) {
        const json_t *point = json_array_get(detail, (size_t)i);
        require(c,
                hypot(object->points[i].x - number_in(point, "x"),
                      object->points[i].y - number_in(point, "y")) < 1e-3,
                "point", object->name);
    }
}

static void compare_object(comparison *c, const fw_map_object *object, const json_t *expected) {
    const char *keys[] = {"id", "gid", "x", "y", "width", "height", "rotation"};
    double values[] = {object->id,    object->gid,    object->x,       object->y,
                       object->width, object->height, object->rotation};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        require(c, fabs(values[i] - number_in(expected, keys[i])) < 1e-3, keys[i], object->name);
    }
    require(c, strcmp(object->name, text_in(expected, "name")) == 0, "name", object->name);
    require(c, object->visible == json_is_true(json_object_get(expected, "visible")), "visible",
            object->name);
    /* The export drops `class`, and leaves out what an object inherits from its tile. */
    const char *type = text_in(expected, "type");
    require(c, !*type || strcmp(object->type, type) == 0, "type", object->name);
    compare_properties(c, &object->properties, expected);
    compare_shape(c, object, expected);
}

static void compare_group(comparison *c, const json_t *group) {
    const json_t *layers = json_object_get(group, "layers");
    for (size_t i = 0; i < json_array_size(layers); i++) {
        const json_t *layer = json_array_get(layers, i),
                     *objects = json_object_get(layer, "objects");
        if (strcmp(text_in(layer, "type"), "tilelayer") == 0 && c->layers++ < c->map->layer_count) {
            compare_layer(c, &c->map->layers[c->layers - 1], layer);
        }
        for (size_t j = 0; j < json_array_size(objects); j++) {
            if (c->objects++ < c->map->object_count) {
                compare_object(c, &c->map->objects[c->objects - 1], json_array_get(objects, j));
            }
        }
        compare_group(c, layer);
    }
}

static bool check_map(const char *path, const json_t *expected) {
    fw_map *map;
    fw_error error;
    if (fw_map_load(&(fw_source){.name = path}, &(fw_map_options){.allow_unmarked = true}, &map,
                    &error) != FW_OK) {
        puts(error.message);
        return false;
    }
    comparison c = {path, map, .same = true};
    require(&c,
            map->stated_size.x == number_in(expected, "width") &&
                map->stated_size.y == number_in(expected, "height"),
            "size", "the map");
    compare_properties(&c, &map->properties, expected);
    compare_group(&c, expected);
    require(&c, c.layers == map->layer_count, "count of layers", "the map");
    require(&c, c.objects == map->object_count, "count of objects", "the map");
    fw_map_destroy(map);
    return c.same;
}

int main(int argc, char **argv) {
    char line[1024], paths[2][4096];
    snprintf(paths[0], sizeof paths[0], "%s/tiled/INDEX.tsv", argc > 1 ? argv[1] : ".");
    FILE *index = fopen(paths[0], "r");
    if (!index || !fgets(line, sizeof line, index)) {
        printf("cannot read %s\n", paths[0]);
        return 1;
    }
    int passed = 0, failed = 0;
    while (fgets(line, sizeof line, index)) {
        for (int i = 0; i < 2; i++) {
            snprintf(paths[i], sizeof paths[i], "%s/tiled/%s", argv[1],
                     strtok(i ? NULL : line, "\t"));
        }
        json_t *expected = json_load_file(paths[1], 0, NULL);
        bool same = check_map(paths[0], expected) && check_map(paths[1], expected);
        passed += same;
        failed += !same;
        json_decref(expected);
    }
    fclose(index);
    printf("%d passed, %d failed\n", passed, failed);
    return failed > 0 || passed == 0;
}
