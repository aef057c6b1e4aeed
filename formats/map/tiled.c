/* A Tiled map, from its root element to cells and objects. See docs/formats/tiled.md. */
#include "map/tiled.h"

enum { MAX_TILE_PIXELS = 1 << 20 };

/* Whether an attribute has the first of its two words. */
static bool read_choice(fwi_tiled *tiled, const fwi_xml *map, const char *name, const char *usual,
                        const char *other) {
    const char *word = fwi_tiled_text(map, name, usual);
    if (!fwi_same_word(word, usual) && !fwi_same_word(word, other)) {
        fwi_tiled_fail(tiled, FW_UNSUPPORTED, map->line,
                       "%s \"%.40s\" is not supported, only %s and %s", name, word, usual, other);
    }
    return fwi_same_word(word, usual);
}

static void read_geometry(fwi_tiled *tiled, const fwi_xml *map) {
    if (!read_choice(tiled, map, "orientation", "orthogonal", "hexagonal")) {
        bool rows = read_choice(tiled, map, "staggeraxis", "y", "x");
        bool odd = read_choice(tiled, map, "staggerindex", "odd", "even");
        tiled->moves = rows  ? odd ? FW_MOVES_HEX_ODD_ROWS : FW_MOVES_HEX_EVEN_ROWS
                       : odd ? FW_MOVES_HEX_ODD_COLUMNS
                             : FW_MOVES_HEX_EVEN_COLUMNS;
        tiled->hex_side =
            (double)fwi_tiled_integer(tiled, map, "hexsidelength", 0, MAX_TILE_PIXELS);
    }
    tiled->infinite = fwi_tiled_flag(map, "infinite", false);
    tiled->tile_width = (double)fwi_tiled_integer(tiled, map, "tilewidth", 1, MAX_TILE_PIXELS);
    tiled->tile_height = (double)fwi_tiled_integer(tiled, map, "tileheight", 1, MAX_TILE_PIXELS);
}

/* Cutting an infinite map at an odd row or column exchanges odd and even. */
static fw_moves moves_from(fw_moves moves, fw_cell origin) {
    switch (moves) {
    case FW_MOVES_HEX_ODD_ROWS:
        return origin.y % 2 ? FW_MOVES_HEX_EVEN_ROWS : moves;
    case FW_MOVES_HEX_EVEN_ROWS:
        return origin.y % 2 ? FW_MOVES_HEX_ODD_ROWS : moves;
    case FW_MOVES_HEX_ODD_COLUMNS:
        return origin.x % 2 ? FW_MOVES_HEX_EVEN_COLUMNS : moves;
    case FW_MOVES_HEX_EVEN_COLUMNS:
        return origin.x % 2 ? FW_MOVES_HEX_ODD_COLUMNS : moves;
    default:
        return moves;
    }
}

static bool is_layer(const fwi_xml *element) {
    return fwi_tiled_is(element, "layer") || fwi_tiled_is(element, "objectgroup");
}

static size_t count_layers(const fwi_xml *group) {
    size_t count = 0;
    for (const fwi_xml *child = group->child; child; child = child->next) {
        count += fwi_tiled_is(child, "group") ? count_layers(child) : is_layer(child);
    }
    return count;
}

static void flatten_layers(fwi_tiled *tiled, const fwi_tiled_layer *group) {
    for (const fwi_xml *child = group->element->child; child; child = child->next) {
        if (!is_layer(child) && !fwi_tiled_is(child, "group")) {
            continue;
        }
        fwi_tiled_layer layer = {.element = child, .mark = fwi_tiled_layer_mark(tiled, child)};
        layer.mark = fwi_tiled_inherit_mark(layer.mark, group->mark);
        layer.offset_x = group->offset_x + fwi_tiled_number(tiled, child, "offsetx", 0);
        layer.offset_y = group->offset_y + fwi_tiled_number(tiled, child, "offsety", 0);
        if (is_layer(child)) {
            tiled->layers[tiled->layer_count++] = layer;
        } else {
            flatten_layers(tiled, &layer);
        }
    }
}

static void list_layers(fwi_tiled *tiled, const fwi_xml *map) {
    size_t count = 0;
    fwi_tiled_spend(tiled, &count, (double)count_layers(map), FWI_TILED_MAX_LAYERS, map->line,
                    "layers");
    tiled->layers = fwi_tiled_take(tiled, count, sizeof *tiled->layers);
    if (tiled->layers) {
        flatten_layers(tiled, &(fwi_tiled_layer){.element = map});
    }
}

/* The mark of each gid is worked out when it is first met. */
typedef struct known_mark {
    bool known;
    fwi_mark mark;
} known_mark;

static void mark_tiles(fwi_tiled *tiled, const fwi_tiled_layer *layer, known_mark *by_gid) {
    const fw_map *map = &tiled->reader->made->map;
    int32_t line = layer->element->line;
    const uint32_t *gids = layer->gids;
    for (fw_cell cell = {0, 0}; cell.y < map->height; cell.y++) {
        for (cell.x = 0; cell.x < map->width && tiled->status == FW_OK; cell.x++) {
            uint32_t gid = *gids++ & FWI_TILED_GID_BITS;
            if (gid == 0) {
                continue;
            }
            if (!by_gid[gid].known) {
                by_gid[gid] = (known_mark){true, fwi_tiled_tile_mark(tiled, gid, line)};
            }
            fwi_mark mark = fwi_tiled_inherit_mark(by_gid[gid].mark, layer->mark);
            tiled->has_plain_tiles |= !mark.present && !mark.unblocked;
            if (mark.present && tiled->status == FW_OK) {
                fwi_tiled_mark_cell(tiled, cell, mark, line);
            }
        }
    }
}

static uint32_t highest_gid(const fw_map *map) {
    uint32_t highest = 0;
    for (const fw_map_layer *layer = map->layers; layer < map->layers + map->layer_count; layer++) {
        for (int32_t i = 0; i < map->width * map->height; i++) {
            uint32_t gid = layer->gids[i] & FWI_TILED_GID_BITS;
            highest = gid > highest ? gid : highest;
        }
    }
    return highest;
}

/* From the bottom layer up, so that the upper ones win. */
static void mark_layers(fwi_tiled *tiled, int32_t line) {
    const fw_map *map = &tiled->reader->made->map;
    size_t highest = 0;
    if (!fwi_tiled_spend(tiled, &highest, highest_gid(map), FWI_TILED_MAX_GID, line, "tiles")) {
        return;
    }
    known_mark *by_gid = fwi_allocate(&tiled->arena->allocator, highest + 1, sizeof *by_gid);
    fwi_tiled_keep(tiled, by_gid ? FW_OK : FW_OUT_OF_MEMORY);
    for (size_t i = 0; by_gid && i < tiled->layer_count; i++) {
        if (tiled->layers[i].gids) {
            mark_tiles(tiled, &tiled->layers[i], by_gid);
        } else {
            fwi_tiled_read_objects(tiled, &tiled->layers[i]);
        }
    }
    fwi_release(&tiled->arena->allocator, by_gid);

    /* An empty field is believed only if every tile says so, or if there are walls to place. */
    bool unmarked = !tiled->has_marks && (tiled->has_plain_tiles || highest == 0);
    if (unmarked && tiled->status == FW_OK && !tiled->reader->allow_unmarked &&
        !fwi_tiled_has_unused_marks(tiled)) {
        const fw_legend *legend = tiled->reader->legend;
        fwi_tiled_fail(
            tiled, FW_BAD_DATA, line,
            "nothing marks walls or terrain. In Tiled, give tiles or a layer the bool "
            "property \"blocked\", the int property \"cost\", or a class from the legend "
            "such as \"%.40s\"; or in a legend file (--legend), list its [tiles] or [layers]",
            legend->terrains[legend->count > 1].name);
    }
}

fw_status fwi_map_read_tiled(const fwi_map_reader *reader) {
    fwi_tiled tiled = {.reader = reader, .arena = &reader->made->arena};
    fw_map *map = &reader->made->map;
    const fwi_xml *root = fwi_tiled_parse(&tiled, reader->source, "map");
    if (!root) {
        return tiled.status;
    }
    map->format = FW_MAP_TILED;
    map->properties = fwi_tiled_traits(&tiled, root).properties;
    read_geometry(&tiled, root);
    fwi_tiled_read_tilesets(&tiled, root);
    list_layers(&tiled, root);
    fwi_tiled_read_cells(&tiled, root);
    map->moves = moves_from(tiled.moves, map->origin);
    if (tiled.status == FW_OK) {
        mark_layers(&tiled, root->line);
    }
    return tiled.status;
}
