/* From classes, properties and the legend's tiles to terrain and costs. */
#include "map/tiled.h"

#include "core/numbers.h"

/* Reports a mark that makes no sense, unless the map is only being looked at. */
static fwi_mark refuse_mark(fwi_tiled *tiled, const fwi_traits *traits, fw_status status,
                            const char *name, const char *value, const char *cause) {
    if (!tiled->reader->allow_unmarked) {
        tiled->file = traits->file;
        fwi_tiled_fail(tiled, status, traits->line, "%s \"%.40s\" %s", name, value, cause);
    }
    return (fwi_mark){0};
}

typedef struct blocking_property {
    const char *name;
    bool blocks_when;
} blocking_property;

/* Ours, and the names that other engines have made common. */
static const blocking_property blocking_properties[] = {{"blocked", true},
                                                        {"collides", true},
                                                        {"solid", true},
                                                        {"walkable", false},
                                                        {"passable", false}};

typedef enum blocking { BLOCKING_UNSAID, BLOCKING_DENIED, BLOCKING_SAID } blocking;

static blocking read_blocking(fwi_tiled *tiled, const fwi_traits *traits) {
    blocking found = BLOCKING_UNSAID;
    for (size_t i = 0; i < FWI_COUNT(blocking_properties); i++) {
        const char *value = fw_properties_find(&traits->properties, blocking_properties[i].name);
        if (!value) {
            continue;
        }
        bool yes = fwi_same_word(value, "true") || fwi_same_word(value, "yes") ||
                   fwi_same_word(value, "1");
        if (yes || fwi_same_word(value, "false") || fwi_same_word(value, "no") ||
            fwi_same_word(value, "0")) {
            bool blocks = found == BLOCKING_SAID || yes == blocking_properties[i].blocks_when;
            found = blocks ? BLOCKING_SAID : BLOCKING_DENIED;
        } else {
            refuse_mark(tiled, traits, FW_BAD_DATA, blocking_properties[i].name, value,
                        "is neither true nor false");
        }
    }
    return found;
}

fwi_mark fwi_tiled_mark(fwi_tiled *tiled, const fwi_traits *traits) {
    const fw_legend *legend = tiled->reader->legend;
    const char *named = fw_properties_find(&traits->properties, "terrain");
    const char *priced = fw_properties_find(&traits->properties, "cost");
    named = named && *named ? named : NULL;
    int32_t terrain =
        named || *traits->type ? fwi_legend_find(legend, named ? named : traits->type) : -1;
    int32_t cost = priced ? fwi_read_cost(priced) : -1;
    if (priced && cost < 0) {
        return refuse_mark(tiled, traits, FW_BAD_COST, "the cost", priced,
                           "is not a whole number from 1 to 255, or 0 for blocked");
    }
    blocking blocks = read_blocking(tiled, traits);
    cost = blocks == BLOCKING_SAID ? FW_BLOCKED : cost;
    if (terrain < 0 && cost >= 0) {
        terrain = fwi_legend_find_cost(legend, cost);
        if (terrain < 0) {
            return refuse_mark(tiled, traits, FW_BAD_DATA, "the mark", cost ? "cost" : "blocked",
                               "fits no terrain of the legend");
        }
    }
    if (terrain < 0) {
        return named ? refuse_mark(tiled, traits, FW_BAD_DATA, "the terrain", named,
                                   "is not in the legend; correct it, or add cost or blocked")
                     : (fwi_mark){.unblocked = blocks == BLOCKING_DENIED};
    }
    return (fwi_mark){true, .terrain = (uint8_t)terrain,
                      .cost = (uint8_t)(cost >= 0 ? cost : legend->terrains[terrain].cost)};
}

fwi_mark fwi_tiled_inherit_mark(fwi_mark own, fwi_mark parent) {
    bool overrides = own.unblocked && (!parent.present || parent.cost == FW_BLOCKED);
    return own.present || overrides ? own : parent;
}

static fwi_mark mark_of_terrain(const fw_legend *legend, int32_t terrain) {
    return (fwi_mark){true, .terrain = (uint8_t)terrain,
                      .cost = (uint8_t)legend->terrains[terrain].cost};
}

fwi_mark fwi_tiled_layer_mark(fwi_tiled *tiled, const fwi_xml *layer) {
    const fw_legend *legend = tiled->reader->legend;
    int32_t listed = fwi_legend_find_layer(legend, fwi_tiled_text(layer, "name", ""));
    fwi_traits traits = fwi_tiled_traits(tiled, layer);
    return listed >= 0 ? mark_of_terrain(legend, listed) : fwi_tiled_mark(tiled, &traits);
}

static bool lists_tile(const char *tiles, const fwi_tileset *tileset, uint32_t gid) {
    for (fwi_tile_range range; tiles && fwi_legend_next_tiles(&tiles, &range);) {
        uint32_t number = range.tileset ? gid - tileset->first_gid : gid;
        if (number >= range.first && number <= range.last &&
            (!range.tileset || (strncmp(tileset->name, range.tileset, range.tileset_size) == 0 &&
                                tileset->name[range.tileset_size] == '\0'))) {
            return true;
        }
    }
    return false;
}

fwi_mark fwi_tiled_tile_mark(fwi_tiled *tiled, uint32_t gid, int32_t line) {
    const fw_legend *legend = tiled->reader->legend;
    const fwi_tile *tile;
    const fwi_tileset *tileset = fwi_tiled_find_tile(tiled, gid, &tile);
    if (!tileset) {
        fwi_tiled_fail(tiled, FW_BAD_DATA, line, "tile %d is in no tileset", (int)gid);
        return (fwi_mark){0};
    }
    for (int32_t i = 0; i < legend->count; i++) {
        if (lists_tile(legend->terrains[i].tiles, tileset, gid)) {
            return mark_of_terrain(legend, i);
        }
    }
    fwi_mark own = tile ? fwi_tiled_mark(tiled, &tile->traits) : (fwi_mark){0};
    return fwi_tiled_inherit_mark(own, tileset->mark);
}

static bool is_more_than_ground(const fwi_tiled *tiled, fwi_mark mark) {
    const fw_terrain *terrains = tiled->reader->legend->terrains;
    return mark.present && !terrains[mark.terrain].spawn &&
           (mark.terrain != 0 || mark.cost != terrains[0].cost);
}

bool fwi_tiled_has_unused_marks(fwi_tiled *tiled) {
    bool found = false;
    for (size_t i = 0; i < tiled->layer_count; i++) {
        found |= is_more_than_ground(tiled, tiled->layers[i].mark);
    }
    for (size_t i = 0; i < tiled->tileset_count; i++) {
        const fwi_tileset *tileset = &tiled->tilesets[i];
        found |= is_more_than_ground(tiled, tileset->mark);
        for (size_t tile = 0; !found && tile < tileset->tile_count; tile++) {
            found = is_more_than_ground(tiled, fwi_tiled_mark(tiled, &tileset->tiles[tile].traits));
        }
    }
    return found;
}

void fwi_tiled_mark_cell(fwi_tiled *tiled, fw_cell cell, fwi_mark mark, int32_t line) {
    const fw_terrain *terrains = tiled->reader->legend->terrains;
    fwi_map *made = tiled->reader->made;
    fwi_tiled_keep(tiled, fwi_map_put(tiled->reader, cell, mark.terrain, line));
    if (!terrains[mark.terrain].spawn) {
        made->costs[cell.y * made->map.width + cell.x] = mark.cost;
        tiled->has_marks |= is_more_than_ground(tiled, mark);
    }
}
