/* Looking things up in a legend. */
#include "map/reader.h"

#include "core/numbers.h"

static const fw_terrain plain_terrains[] = {
    {"ground", ".1", 1}, {"wall", "#", FW_BLOCKED},
    {"2", "2", 2},       {"3", "3", 3},
    {"4", "4", 4},       {"5", "5", 5},
    {"6", "6", 6},       {"7", "7", 7},
    {"8", "8", 8},       {"9", "9", 9},
};

const fw_legend fwi_plain_legend = {plain_terrains, FWI_COUNT(plain_terrains)};

int32_t fwi_legend_find(const fw_legend *legend, const char *name) {
    for (int32_t i = 0; i < legend->count; i++) {
        if (fwi_same_word(legend->terrains[i].name, name)) {
            return i;
        }
    }
    return -1;
}

int32_t fwi_legend_find_symbol(const fw_legend *legend, const char *symbol, size_t size) {
    for (int32_t i = 0; i < legend->count; i++) {
        for (const char *at = legend->terrains[i].symbols; at && *at; at += fwi_symbol_size(at)) {
            if (fwi_symbol_size(at) == size && memcmp(at, symbol, size) == 0) {
                return i;
            }
        }
    }
    return -1;
}

static bool lists_layer(const char *list, const char *name) {
    while (*(list += strspn(list, " \t,"))) {
        if (fwi_starts_with(list, name)) {
            const char *rest = list + strlen(name);
            if (strchr(",", rest[strspn(rest, " \t")])) {
                return true;
            }
        }
        list += strcspn(list, ",");
    }
    return false;
}

int32_t fwi_legend_find_layer(const fw_legend *legend, const char *name) {
    for (int32_t i = 0; i < legend->count; i++) {
        if (legend->terrains[i].layers && lists_layer(legend->terrains[i].layers, name)) {
            return i;
        }
    }
    return -1;
}

int32_t fwi_legend_find_cost(const fw_legend *legend, int32_t cost) {
    if (cost == FW_BLOCKED && legend->wall) {
        return fwi_legend_find(legend, legend->wall);
    }
    int32_t nearest = -1;
    for (int32_t i = 0; i < legend->count; i++) {
        const fw_terrain *terrain = &legend->terrains[i];
        if (!terrain->spawn && (terrain->cost == FW_BLOCKED) == (cost == FW_BLOCKED) &&
            (nearest < 0 ||
             abs(terrain->cost - cost) < abs(legend->terrains[nearest].cost - cost))) {
            nearest = i;
        }
    }
    return nearest;
}

bool fwi_legend_next_tiles(const char **text, fwi_tile_range *range) {
    static const char separators[] = " \t,;";
    *text += strspn(*text, separators);
    const char *at = *text;
    *range = (fwi_tile_range){0};
    bool quoted = *at == '"';
    size_t size = quoted ? strcspn(at + 1, "\"") : strcspn(at, ": \t,;");
    const char *after = at + size + (quoted ? 1 + (at[size + 1] == '"') : 0);
    if (*after == ':') {
        range->tileset = at + quoted;
        range->tileset_size = size;
        at = after + 1;
    }
    if (!fwi_read_integer(&at, &range->first)) {
        return false;
    }
    range->last = range->first;
    if (*at == '-') {
        at++;
        if (!fwi_read_integer(&at, &range->last)) {
            return false;
        }
    }
    if (range->first < 0 || range->last < range->first || !strchr(separators, *at)) {
        return false;
    }
    *text = at;
    return true;
}

fw_status fwi_legend_check(const fw_legend *legend, fw_error *error) {
    if (!legend->terrains || legend->count < 1 || legend->count > FWI_MAX_TERRAINS) {
        return fw_error_set(error, FW_BAD_ARGUMENT, NULL, 0, "a legend needs 1 to %d terrains",
                            FWI_MAX_TERRAINS);
    }
    for (int32_t i = 0; i < legend->count; i++) {
        const fw_terrain *terrain = &legend->terrains[i];
        const char *tiles = terrain->tiles ? terrain->tiles : "";
        for (fwi_tile_range range; fwi_legend_next_tiles(&tiles, &range);) {
        }
        if (!terrain->name || *tiles) {
            return fw_error_set(error, FW_BAD_ARGUMENT, NULL, 0,
                                "terrain %d of the legend has no name, or bad tiles", (int)i);
        }
        if (terrain->cost < 0 || terrain->cost > FW_MAX_COST) {
            return fw_error_set(error, FW_BAD_COST, NULL, 0, "the cost of %.60s is not 0 to %d",
                                terrain->name, FW_MAX_COST);
        }
    }
    if (legend->wall && fwi_legend_find(legend, legend->wall) < 0) {
        return fw_error_set(error, FW_BAD_ARGUMENT, NULL, 0, "the legend has no terrain \"%.60s\"",
                            legend->wall);
    }
    return FW_OK;
}
