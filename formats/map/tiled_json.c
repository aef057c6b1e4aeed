/* Turns Tiled's JSON into the tree that the same file would give as TMX. */
#include "map/tiled.h"

#include "core/numbers.h"
#include "foewit/maths.h"

#include <errno.h>
#include <jansson.h>
#include <stdio.h>

/* jansson takes about 50 bytes a number, and several times that for a key, an array or
 * an object. */
enum { JSON_MAX_WEIGHT = 3200000, JSON_HEAVY_PART = 6 };

typedef struct object_line {
    uintptr_t object;
    int32_t line;
} object_line;

typedef struct converter {
    fwi_arena *arena;
    const char *file;
    fw_error *error;
    fw_status status;
    int32_t depth;
    int32_t line;       /* of the object that is being turned into an element */
    object_line *lines; /* of every object, in order of address */
    size_t line_count, line_capacity;
} converter;

/* An element, and where its next child goes. After a failure it is NULL. */
typedef struct builder {
    fwi_xml *element;
    fwi_xml **next_child;
} builder;

static void refuse_value(converter *c, const char *key, const char *expected) {
    if (c->status == FW_OK) {
        c->status = fw_error_set(c->error, FW_BAD_DATA, c->file, c->line, "\"%.40s\" must be %s",
                                 key, expected);
    }
}

static void *take(converter *c, size_t count, size_t size) {
    void *block = c->status == FW_OK ? fwi_arena_take(c->arena, count, size) : NULL;
    c->status = c->status == FW_OK && !block ? FW_OUT_OF_MEMORY : c->status;
    return block;
}

static const char *keep(converter *c, const char *text) {
    char *copy = take(c, strlen(text) + 1, 1);
    return copy ? memcpy(copy, text, strlen(text) + 1) : "";
}

/* NULL for anything but a string, a number or a truth value. */
static const char *scalar_text(converter *c, const json_t *value) {
    char number[FW_NUMBER_SIZE];
    if (json_is_number(value)) {
        return keep(c, fw_number_format(json_number_value(value), 9, number));
    }
    if (json_is_boolean(value)) {
        return json_is_true(value) ? "true" : "false";
    }
    return json_is_string(value) ? keep(c, json_string_value(value)) : NULL;
}

static builder add_child(converter *c, builder *parent, const char *name, size_t attributes) {
    fwi_xml *element = take(c, 1, sizeof *element + attributes * sizeof(fwi_xml_attribute));
    if (!element || !parent->next_child) {
        return (builder){0};
    }
    *element = (fwi_xml){name, "", "", (fwi_xml_attribute *)(element + 1), .line = c->line};
    *parent->next_child = element;
    parent->next_child = &element->next;
    return (builder){element, &element->child};
}

static void add_attribute(builder *to, const char *name, const char *value) {
    if (to->element && value) {
        to->element->attributes[to->element->attribute_count++] = (fwi_xml_attribute){name, value};
    }
}

static void set_text(builder *of, const char *text) {
    if (of->element && text) {
        of->element->text = text;
    }
}

/* Returns false past the limit. Each call that succeeds needs a `depth--`. */
static bool descend(converter *c) {
    if (c->status == FW_OK && c->depth == FWI_XML_MAX_DEPTH) {
        c->status = fw_error_set(c->error, FW_OVER_LIMIT, c->file, c->line,
                                 "values nest deeper than the limit of %d", FWI_XML_MAX_DEPTH);
    }
    c->depth += c->status == FW_OK;
    return c->status == FW_OK;
}

/* ---- Lines. jansson keeps none, but it keeps the order of the file, so the nth object of the tree
 * starts at the nth brace outside a string. ---- */

typedef struct text_cursor {
    const char *at;
    int32_t line;
} text_cursor;

/* The text must be valid JSON with an object still to come. */
static void pass_next_brace(text_cursor *cursor) {
    for (bool quoted = false; quoted || *cursor->at != '{'; cursor->at++) {
        cursor->line += *cursor->at == '\n';
        quoted ^= *cursor->at == '"';
        cursor->at += *cursor->at == '\\';
    }
    cursor->at++;
}

static void list_lines(converter *c, text_cursor *cursor, json_t *value) {
    if (json_is_object(value)) {
        if (!fwi_reserve(&c->arena->allocator, &c->lines, &c->line_capacity, c->line_count + 1,
                         sizeof *c->lines)) {
            c->status = FW_OUT_OF_MEMORY;
            return;
        }
        pass_next_brace(cursor);
        c->lines[c->line_count++] = (object_line){(uintptr_t)value, cursor->line};
    }
    const char *key;
    json_t *member;
    json_object_foreach(value, key, member) {
        list_lines(c, cursor, member);
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        list_lines(c, cursor, json_array_get(value, i));
    }
}

static int compare_addresses(const void *a, const void *b) {
    uintptr_t left = ((const object_line *)a)->object, right = ((const object_line *)b)->object;
    return (left > right) - (left < right);
}

/* Anything but an object has the line of the object around it. */
static int32_t line_of(const converter *c, const json_t *value) {
    const object_line *found = bsearch(&(object_line){(uintptr_t)value}, c->lines, c->line_count,
                                       sizeof *c->lines, compare_addresses);
    return found ? found->line : c->line;
}

/* ---- Properties ---- */

static void add_properties(converter *c, builder *owner, json_t *properties);

/* A list's item has no name. The value of a class is an object, and that of a list an array. */
static void add_property(converter *c, builder *parent, const char *name, json_t *value) {
    if (!descend(c)) {
        return;
    }
    builder property = add_child(c, parent, name ? "property" : "item", 2);
    add_attribute(&property, "name", name ? keep(c, name) : NULL);
    add_attribute(&property, "value", scalar_text(c, value));
    if (json_is_object(value)) {
        add_properties(c, &property, value);
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        add_property(c, &property, NULL, json_object_get(json_array_get(value, i), "value"));
    }
    c->depth--;
}

/* An array of names with values, or as before Tiled 1.2 and inside a class, an object. */
static void add_properties(converter *c, builder *owner, json_t *properties) {
    builder list = add_child(c, owner, "properties", 0);
    const char *name;
    json_t *value;
    json_object_foreach(properties, name, value) {
        add_property(c, &list, name, value);
    }
    for (size_t i = 0; i < json_array_size(properties); i++) {
        json_t *property = json_array_get(properties, i);
        name = json_string_value(json_object_get(property, "name"));
        add_property(c, &list, name ? name : "", json_object_get(property, "value"));
    }
}

/* ---- Tile data and shapes ---- */

/* Base64 stays as it is, and an array becomes CSV. */
static const char *data_text(converter *c, const json_t *data) {
    enum { LONGEST_GID = sizeof "4294967295," };
    if (!json_is_array(data)) {
        return scalar_text(c, data);
    }
    char *text = take(c, json_array_size(data) + 1, LONGEST_GID), *end = text;
    for (size_t i = 0; text && i < json_array_size(data); i++) {
        const json_t *gid = json_array_get(data, i);
        double value = json_number_value(gid);
        if (!json_is_number(gid) || value < 0 || value > UINT32_MAX || value != floor(value)) {
            refuse_value(c, "data", "a list of gids");
            break;
        }
        end += snprintf(end, LONGEST_GID, "%lu,", (unsigned long)value);
    }
    return text;
}

static void add_element(converter *c, builder *parent, const char *name, json_t *object);

static void add_elements(converter *c, builder *parent, const char *key, const char *name,
                         json_t *array) {
    if (!json_is_array(array)) {
        refuse_value(c, key, "an array");
    }
    for (size_t i = 0; i < json_array_size(array); i++) {
        add_element(c, parent, name, json_array_get(array, i));
    }
}

static void add_data(converter *c, builder *layer, json_t *object) {
    json_t *chunks = json_object_get(object, "chunks"), *whole = json_object_get(object, "data");
    json_t *sample = whole ? whole : json_object_get(json_array_get(chunks, 0), "data");
    builder data = add_child(c, layer, "data", 2);
    const char *encoding = scalar_text(c, json_object_get(object, "encoding"));
    add_attribute(&data, "encoding",
                  json_is_string(sample) ? encoding ? encoding : "base64" : "csv");
    add_attribute(&data, "compression", scalar_text(c, json_object_get(object, "compression")));
    set_text(&data, data_text(c, whole));
    if (chunks) {
        add_elements(c, &data, "chunks", "chunk", chunks);
    }
}

static void add_points(converter *c, builder *object, const char *shape, const json_t *points) {
    char *text = take(c, json_array_size(points) + 1, 2 * FW_NUMBER_SIZE), *end = text;
    for (size_t i = 0; text && i < 2 * json_array_size(points); i++) {
        const json_t *value = json_object_get(json_array_get(points, i / 2), i % 2 ? "y" : "x");
        if (!json_is_number(value)) {
            refuse_value(c, shape, "a list of points with x and y");
        }
        end += strlen(fw_number_format(json_number_value(value), 9, end));
        *end++ = i % 2 ? ' ' : ',';
        *end = '\0';
    }
    builder element = add_child(c, object, shape, 1);
    add_attribute(&element, "points", text);
}

static void add_shape(converter *c, builder *element, json_t *object) {
    static const char *const flags[] = {"ellipse", "capsule", "point"};
    static const char *const lists[] = {"polygon", "polyline"};
    for (size_t i = 0; i < FWI_COUNT(flags); i++) {
        if (json_is_true(json_object_get(object, flags[i]))) {
            add_child(c, element, flags[i], 0);
        }
    }
    for (size_t i = 0; i < FWI_COUNT(lists); i++) {
        if (json_object_get(object, lists[i])) {
            add_points(c, element, lists[i], json_object_get(object, lists[i]));
        }
    }
    if (json_object_get(object, "text")) {
        builder text = add_child(c, element, "text", 0);
        set_text(&text, scalar_text(c, json_object_get(json_object_get(object, "text"), "text")));
    }
}

/* ---- Elements ---- */

/* Before Tiled 1.2, a tileset had two objects by tile id: "tiles" and "tileproperties". */
static void add_old_tile(converter *c, builder *tileset, const char *id, json_t *object) {
    builder tile = add_child(c, tileset, "tile", 2);
    json_t *described = json_object_get(json_object_get(object, "tiles"), id);
    add_attribute(&tile, "id", keep(c, id));
    add_attribute(&tile, "type", scalar_text(c, json_object_get(described, "type")));
    add_properties(c, &tile, json_object_get(json_object_get(object, "tileproperties"), id));
}

static void add_tiles(converter *c, builder *tileset, json_t *object) {
    json_t *tiles = json_object_get(object, "tiles"), *value;
    if (json_is_array(tiles)) {
        add_elements(c, tileset, "tiles", "tile", tiles);
        return;
    }
    const char *id;
    json_object_foreach(tiles, id, value) {
        add_old_tile(c, tileset, id, object);
    }
    json_object_foreach(json_object_get(object, "tileproperties"), id, value) {
        if (!json_object_get(tiles, id)) {
            add_old_tile(c, tileset, id, object);
        }
    }
}

static void add_children(converter *c, builder *element, const char *name, json_t *object) {
    static const char *const arrays[][2] = {
        {"tilesets", "tileset"}, {"layers", NULL}, {"objects", "object"}};
    static const char *const singles[] = {"tileset", "object"};
    if (json_object_get(object, "properties")) {
        add_properties(c, element, json_object_get(object, "properties"));
    }
    for (size_t i = 0; i < FWI_COUNT(arrays); i++) {
        if (json_object_get(object, arrays[i][0])) {
            add_elements(c, element, arrays[i][0], arrays[i][1],
                         json_object_get(object, arrays[i][0]));
        }
    }
    for (size_t i = 0; strcmp(name, "template") == 0 && i < FWI_COUNT(singles); i++) {
        if (json_object_get(object, singles[i])) {
            add_element(c, element, singles[i], json_object_get(object, singles[i]));
        }
    }
    if (strcmp(name, "layer") == 0) {
        add_data(c, element, object);
    } else if (strcmp(name, "chunk") == 0) {
        set_text(element, data_text(c, json_object_get(object, "data")));
    } else if (strcmp(name, "object") == 0) {
        add_shape(c, element, object);
    } else if (strcmp(name, "tileset") == 0) {
        add_tiles(c, element, object);
    }
}

/* With no `name` it is a layer, and its "type" gives one. */
static void add_element(converter *c, builder *parent, const char *name, json_t *object) {
    static const char *const layer_types[][2] = {{"tilelayer", "layer"},
                                                 {"objectgroup", "objectgroup"},
                                                 {"imagelayer", "imagelayer"},
                                                 {"group", "group"}};
    const char *type = json_string_value(json_object_get(object, "type"));
    for (size_t i = 0; !name && type && i < FWI_COUNT(layer_types); i++) {
        name = strcmp(type, layer_types[i][0]) == 0 ? layer_types[i][1] : NULL;
    }
    int32_t outer_line = c->line;
    c->line = line_of(c, object);
    if (!name || !json_is_object(object)) {
        refuse_value(c, name ? name : "type",
                     name ? "an object" : "tilelayer, objectgroup, imagelayer or group");
        return;
    }
    if (!descend(c)) {
        return;
    }
    builder element = add_child(c, parent, name, json_object_size(object));
    bool type_is_class = strcmp(name, "object") == 0 || strcmp(name, "tile") == 0;
    const char *key;
    json_t *value;
    void *rest;
    json_object_foreach_safe(object, rest, key, value) {
        if (json_is_null(value)) {
            json_object_del(object, key); /* as other tools write what is absent */
        } else if (strcmp(key, "data") != 0 && (type_is_class || strcmp(key, "type") != 0)) {
            add_attribute(&element, keep(c, key), scalar_text(c, value));
        }
    }
    add_children(c, &element, name, object);
    c->line = outer_line;
    c->depth--;
}

static const fwi_xml *convert(converter *c, const char *text, json_t *document, const char *root) {
    list_lines(c, &(text_cursor){text, 1}, document);
    fwi_xml *tree = NULL;
    if (c->status == FW_OK) {
        qsort(c->lines, c->line_count, sizeof *c->lines, compare_addresses);
        const char *type = json_string_value(json_object_get(document, "type"));
        add_element(c, &(builder){.next_child = &tree}, type ? keep(c, type) : root, document);
    }
    fwi_release(&c->arena->allocator, c->lines);
    return tree;
}

static bool is_too_heavy(const char *text, size_t size) {
    size_t weight = 0;
    for (size_t i = 0; i < size; i++) {
        weight += text[i] == ',';
        weight += text[i] == ':' || text[i] == '[' || text[i] == '{' ? JSON_HEAVY_PART : 0;
    }
    return size > FWI_XML_MAX_SIZE || weight > JSON_MAX_WEIGHT;
}

fw_status fwi_tiled_json_load(const fw_source *held, const char *root, fwi_arena *arena,
                              const fwi_xml **tree, fw_error *error) {
    const char *text = held->data;
    size_t mark = strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    if (is_too_heavy(text, held->size)) {
        return fw_error_set(error, FW_OVER_LIMIT, held->name, 0,
                            "more than the limit of 32 MB or 3 million values in JSON; set the "
                            "map's tile layer format to compressed Base64");
    }
    json_error_t cause;
    errno = 0; /* jansson often reports a failed allocation as bad syntax */
    json_t *document = json_loadb(text + mark, held->size - mark, JSON_REJECT_DUPLICATES, &cause);
    if (!document && errno == ENOMEM) {
        return FW_OUT_OF_MEMORY;
    }
    if (!document) {
        return fw_error_set(error, FW_BAD_DATA, held->name, fwi_max(cause.line, 0), "column %d: %s",
                            cause.column, cause.text);
    }
    converter c = {.arena = arena, .file = held->name, .error = error};
    if (json_object_get(document, "jsonVersion")) {
        c.status = fw_error_set(error, FW_UNSUPPORTED, held->name, 1,
                                "this is an LDtk project; in LDtk, export it as Tiled TMX");
    } else {
        *tree = convert(&c, text, document, root);
    }
    json_decref(document);
    return c.status;
}
