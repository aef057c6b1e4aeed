/* Loading a map of any format, and what the formats share in building one. */
#include "map/reader.h"

#include "core/numbers.h"

fw_status fwi_map_set_size(const fwi_map_reader *reader, int64_t width, int64_t height,
                           int32_t line) {
    if (width < 1 || height < 1) {
        return FWI_MAP_REFUSE(reader, line, "the map has no cells");
    }
    if (width > FW_MAX_GRID_SIDE || height > FW_MAX_GRID_SIDE ||
        width * height > FW_MAX_GRID_CELLS) {
        return fw_error_set(reader->error, FW_OVER_LIMIT, reader->source->name, line,
                            "the map is larger than the limit of %d cells a side and %d in all",
                            FW_MAX_GRID_SIDE, FW_MAX_GRID_CELLS);
    }
    fwi_map *made = reader->made;
    size_t count = (size_t)(width * height);
    made->terrain = fwi_allocate(&made->arena.allocator, count, 2);
    if (!made->terrain) {
        return FW_OUT_OF_MEMORY;
    }
    made->costs = memset(made->terrain + count, reader->legend->terrains[0].cost, count);
    made->map.width = (int32_t)width;
    made->map.height = (int32_t)height;
    made->map.terrain = made->terrain;
    made->map.costs = made->costs;
    return FW_OK;
}

fw_status fwi_map_add_object(const fwi_map_reader *reader, const fw_map_object *object) {
    fwi_map *made = reader->made;
    if (made->map.object_count == FWI_MAX_MAP_OBJECTS) {
        return fw_error_set(reader->error, FW_OVER_LIMIT, reader->source->name, object->line,
                            "more than the limit of %d objects", FWI_MAX_MAP_OBJECTS);
    }
    if (!fwi_reserve(&made->arena.allocator, &made->objects, &made->object_capacity,
                     (size_t)made->map.object_count + 1, sizeof *object)) {
        return FW_OUT_OF_MEMORY;
    }
    made->objects[made->map.object_count++] = *object;
    made->map.objects = made->objects;
    return FW_OK;
}

fw_status fwi_map_put(const fwi_map_reader *reader, fw_cell cell, int32_t terrain, int32_t line) {
    const fw_terrain *kind = &reader->legend->terrains[terrain];
    fwi_map *made = reader->made;
    if (!kind->spawn) {
        made->terrain[cell.y * made->map.width + cell.x] = (uint8_t)terrain;
        made->costs[cell.y * made->map.width + cell.x] = (uint8_t)kind->cost;
        return FW_OK;
    }
    fw_map_object object = {.name = "",
                            .terrain = terrain,
                            .cell = cell,
                            .line = line,
                            .layer = "",
                            .shape = "point",
                            .text = "",
                            .visible = true};
    object.type = fwi_arena_text(&made->arena, kind->name, strlen(kind->name));
    return object.type ? fwi_map_add_object(reader, &object) : FW_OUT_OF_MEMORY;
}

/* Rows of a text map may well start with < or {, so it takes more than that. */
fwi_syntax fwi_syntax_of(const fw_source *held) {
    static const char blanks[] = " \t\r\n";
    static const char *const xml_starts[] = {"<?xml", "<!--",     "<!DOCTYPE",
                                             "<map",  "<tileset", "<template"};
    const char *text = held->data;
    if (held->size >= 4 &&
        (memcmp(text, "\xff\xfe<", 3) == 0 || memcmp(text, "\xfe\xff\0<", 4) == 0)) {
        return FWI_SYNTAX_XML; /* in UTF-16 */
    }
    text += strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    text += strspn(text, blanks);
    for (size_t i = 0; i < FWI_COUNT(xml_starts); i++) {
        if (fwi_starts_with(text, xml_starts[i])) {
            return FWI_SYNTAX_XML;
        }
    }
    bool json = text[0] == '{' && text[1 + strspn(text + 1, blanks)] == '"';
    return json ? FWI_SYNTAX_JSON : FWI_SYNTAX_TEXT;
}

fw_status fw_map_load(const fw_source *source, const fw_map_options *options, fw_map **map,
                      fw_error *error) {
    if (!map) {
        return fw_error_set(error, FW_BAD_ARGUMENT, NULL, 0, "nowhere to put the map");
    }
    *map = NULL;
    const fw_legend *legend = options && options->legend ? options->legend : &fwi_plain_legend;
    fw_stream *contents = NULL;
    fw_status status = fwi_legend_check(legend, error);
    status = status == FW_OK ? fw_source_read(source, &contents, error) : status;
    if (status != FW_OK) {
        return status;
    }
    fw_source held = *source;
    held.data = fw_stream_data(contents);
    held.size = fw_stream_size(contents);
    fwi_map *made = fwi_allocate(&source->allocator, 1, sizeof *made);
    status = FW_OUT_OF_MEMORY;
    if (made) {
        made->arena.allocator = source->allocator;
        fwi_map_reader reader = {&held, legend, options && options->allow_unmarked, made, error};
        bool is_text = fwi_syntax_of(&held) == FWI_SYNTAX_TEXT;
        status = is_text ? fwi_map_read_text(&reader, contents) : fwi_map_read_tiled(&reader);
        contents = is_text ? NULL : contents;
    }
    fw_stream_destroy(contents);
    if (status == FW_OK) {
        *map = &made->map;
        return FW_OK;
    }
    fw_map_destroy((fw_map *)made);
    return status == FW_OUT_OF_MEMORY
               ? fw_error_set(error, status, source->name, 0, "out of memory")
               : status;
}

void fw_map_destroy(fw_map *map) {
    fwi_map *made = (fwi_map *)map;
    if (made) {
        fwi_arena_release(&made->arena);
        fwi_release(&made->arena.allocator, made->terrain);
        fwi_release(&made->arena.allocator, made->objects);
        fwi_release(&made->arena.allocator, made);
    }
}

const char *fw_properties_find(const fw_properties *properties, const char *name) {
    for (int32_t i = 0; properties && name && i < properties->count; i++) {
        if (fwi_same_word(properties->items[i].name, name)) {
            return properties->items[i].value;
        }
    }
    return NULL;
}
