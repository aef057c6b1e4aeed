/* The gids of tile layers: XML, CSV and base64, whole or in chunks. */
#include "map/tiled.h"

#include "core/numbers.h"

enum { MAX_CHUNK_CELLS = 1 << 22, MAX_COORDINATE = 1 << 29 };

static const char data_blanks[] = " \t\r\n";

/* Each of these fills `gids` and returns how many the data holds, which may be more. */

static size_t decode_elements(fwi_tiled *tiled, const fwi_xml *holder, uint32_t *gids,
                              size_t room) {
    size_t count = 0;
    for (const fwi_xml *tile = holder->child; tile; tile = tile->next) {
        if (fwi_tiled_is(tile, "tile") && count++ < room) {
            gids[count - 1] = (uint32_t)fwi_tiled_integer(tiled, tile, "gid", 0, UINT32_MAX);
        }
    }
    return count;
}

static size_t decode_csv(fwi_tiled *tiled, const fwi_xml *holder, uint32_t *gids, size_t room) {
    size_t count = 0;
    for (const char *at = holder->text; *at; count++) {
        int64_t gid;
        const char *start = at;
        if (!fwi_read_integer(&at, &gid) || gid < 0 || gid > UINT32_MAX) {
            fwi_tiled_fail(tiled, FW_BAD_DATA, holder->line,
                           "value %d of the layer is no gid: \"%.*s\"", (int)count + 1,
                           fwi_min((int32_t)strcspn(start, ",\r\n"), 20), start);
            break;
        }
        if (count < room) {
            gids[count] = (uint32_t)gid;
        }
        at += *at == ',' ? 0 : strspn(at, data_blanks);
        at += *at == ',';
        at += *at >= '0' ? 0 : strspn(at, data_blanks);
    }
    return count;
}

static int base64_digit(char c) {
    return c >= 'A' && c <= 'Z'   ? c - 'A'
           : c >= 'a' && c <= 'z' ? c - 'a' + 26
           : c >= '0' && c <= '9' ? c - '0' + 52
           : c == '+'             ? 62
           : c == '/'             ? 63
                                  : -1;
}

/* Returns the count of bytes. */
static size_t read_base64(fwi_tiled *tiled, const fwi_xml *holder, uint8_t *bytes) {
    size_t size = 0;
    uint32_t held = 0, bits = 0;
    const char *at = holder->text;
    for (; *at && (base64_digit(*at) >= 0 || strchr(data_blanks, *at)); at++) {
        if (base64_digit(*at) >= 0) {
            held = held << 6 | (uint32_t)base64_digit(*at);
            bits += 6;
        }
        if (bits >= 8) {
            bits -= 8;
            bytes[size++] = (uint8_t)(held >> bits);
        }
    }
    if (at[strspn(at, "= \t\r\n")]) {
        fwi_tiled_fail(tiled, FW_BAD_DATA, holder->line, "the layer's data is not base64");
    }
    return size;
}

static size_t decode_base64(fwi_tiled *tiled, const fwi_xml *holder, const char *compression,
                            uint32_t *gids, size_t room) {
    uint8_t *bytes = fwi_allocate(&tiled->arena->allocator, strlen(holder->text) / 4 + 1, 3);
    if (!bytes) {
        fwi_tiled_keep(tiled, FW_OUT_OF_MEMORY);
        return 0;
    }
    size_t size = read_base64(tiled, holder, bytes);
    const uint8_t *plain = bytes;
    if (*compression) {
        plain = (const uint8_t *)gids;
        fw_status status = fwi_tiled_inflate(compression, bytes, size, (uint8_t *)gids, room * 4);
        size = room * 4;
        if (status != FW_OK) {
            fwi_tiled_fail(tiled, status, holder->line,
                           status == FW_UNSUPPORTED
                               ? "compression \"%.40s\" is not supported"
                               : "the layer's %.40s data is damaged, or not of the layer's size",
                           compression);
        }
    }
    for (size_t i = 0; size == room * 4 && i < room; i++, plain += 4) {
        gids[i] = plain[0] | plain[1] << 8 | plain[2] << 16 | (uint32_t)plain[3] << 24;
    }
    fwi_release(&tiled->arena->allocator, bytes);
    return size % 4 == 0 || size < room * 4 ? size / 4 : size / 4 + 1;
}

/* `holder` is `data` itself or one of its chunks. */
static void decode(fwi_tiled *tiled, const fwi_xml *data, const fwi_xml *holder, uint32_t *gids,
                   size_t room) {
    const char *encoding = fwi_tiled_text(data, "encoding", "");
    size_t count = room;
    if (!*encoding) {
        count = decode_elements(tiled, holder, gids, room);
    } else if (fwi_same_word(encoding, "csv")) {
        count = decode_csv(tiled, holder, gids, room);
    } else if (fwi_same_word(encoding, "base64")) {
        count = decode_base64(tiled, holder, fwi_tiled_text(data, "compression", ""), gids, room);
    } else {
        fwi_tiled_fail(tiled, FW_UNSUPPORTED, data->line, "encoding \"%.40s\" is not supported",
                       encoding);
    }
    if (count != room) {
        fwi_tiled_fail(tiled, FW_BAD_DATA, holder->line, "the layer has %d tiles where %d belong",
                       (int)count, (int)room);
    }
}

/* ---- Infinite maps ---- */

typedef struct tile_box {
    fw_cell first, last;
} tile_box;

/* With `gids`, copies a chunk's tiles into the map's box. Without, grows the box to hold them. */
static void read_chunk(fwi_tiled *tiled, const fwi_xml *data, const fwi_xml *chunk, size_t *total,
                       tile_box *box, uint32_t *gids) {
    int32_t left = (int32_t)fwi_tiled_integer(tiled, chunk, "x", -MAX_COORDINATE, MAX_COORDINATE);
    int32_t top = (int32_t)fwi_tiled_integer(tiled, chunk, "y", -MAX_COORDINATE, MAX_COORDINATE);
    int32_t width = (int32_t)fwi_tiled_integer(tiled, chunk, "width", 1, FW_MAX_GRID_SIDE);
    int32_t count = width * (int32_t)fwi_tiled_integer(tiled, chunk, "height", 1, FW_MAX_GRID_SIDE);
    size_t own = 0;
    if (!fwi_tiled_spend(tiled, &own, count, MAX_CHUNK_CELLS, chunk->line, "cells in a chunk") ||
        !fwi_tiled_spend(tiled, total, count, FWI_TILED_MAX_CELLS, chunk->line,
                         "cells in all layers")) {
        return;
    }
    uint32_t *tiles = fwi_allocate(&tiled->arena->allocator, own, sizeof *tiles);
    if (fwi_tiled_keep(tiled, tiles ? FW_OK : FW_OUT_OF_MEMORY)) {
        decode(tiled, data, chunk, tiles, own);
    }
    for (int32_t i = 0; tiles && tiled->status == FW_OK && i < count; i++) {
        if (tiles[i] == 0) {
            continue;
        }
        fw_cell at = {left + i % width, top + i / width};
        if (gids) {
            gids[(at.y - box->first.y) * (box->last.x - box->first.x + 1) + at.x - box->first.x] =
                tiles[i];
        }
        box->first = (fw_cell){fwi_min(box->first.x, at.x), fwi_min(box->first.y, at.y)};
        box->last = (fw_cell){fwi_max(box->last.x, at.x), fwi_max(box->last.y, at.y)};
    }
    fwi_release(&tiled->arena->allocator, tiles);
}

static void read_chunks(fwi_tiled *tiled, const fwi_xml *layer, size_t *total, tile_box *box,
                        uint32_t *gids) {
    const fwi_xml *data = fwi_xml_find(layer, "data");
    if (data && (*data->text || fwi_xml_find(data, "tile"))) {
        fwi_tiled_fail(tiled, FW_BAD_DATA, data->line, "an infinite map keeps its tiles in chunks");
    }
    for (const fwi_xml *chunk = data ? data->child : NULL; chunk && tiled->status == FW_OK;
         chunk = chunk->next) {
        if (fwi_tiled_is(chunk, "chunk")) {
            read_chunk(tiled, data, chunk, total, box, gids);
        }
    }
}

/* The box of all tiles of an infinite map, or else the size that the file states. */
static tile_box measure_map(fwi_tiled *tiled, fw_cell stated) {
    tile_box box = {{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}};
    size_t total = 0;
    for (size_t i = 0; tiled->infinite && i < tiled->layer_count; i++) {
        if (fwi_tiled_is(tiled->layers[i].element, "layer")) {
            read_chunks(tiled, tiled->layers[i].element, &total, &box, NULL);
        }
    }
    return box.first.x <= box.last.x ? box : (tile_box){{0, 0}, {stated.x - 1, stated.y - 1}};
}

/* ---- Layers ---- */

static void read_whole_layer(fwi_tiled *tiled, const fwi_xml *layer, uint32_t *gids) {
    const fw_map *map = &tiled->reader->made->map;
    const fwi_xml *data = fwi_xml_find(layer, "data");
    if (fwi_tiled_number(tiled, layer, "width", map->width) != map->width ||
        fwi_tiled_number(tiled, layer, "height", map->height) != map->height ||
        fwi_tiled_number(tiled, layer, "x", 0) != 0 ||
        fwi_tiled_number(tiled, layer, "y", 0) != 0) {
        fwi_tiled_fail(tiled, FW_UNSUPPORTED, layer->line,
                       "the layer \"%.40s\" does not have the size and place of the map",
                       fwi_tiled_text(layer, "name", ""));
    } else if (!data) {
        fwi_tiled_fail(tiled, FW_BAD_DATA, layer->line, "the layer \"%.40s\" has no data",
                       fwi_tiled_text(layer, "name", ""));
    } else {
        decode(tiled, data, data, gids, (size_t)map->width * (size_t)map->height);
    }
}

void fwi_tiled_read_cells(fwi_tiled *tiled, const fwi_xml *element) {
    fw_map *map = &tiled->reader->made->map;
    map->stated_size.x =
        (int32_t)fwi_tiled_integer(tiled, element, "width", !tiled->infinite, INT32_MAX);
    map->stated_size.y =
        (int32_t)fwi_tiled_integer(tiled, element, "height", !tiled->infinite, INT32_MAX);
    tile_box box = measure_map(tiled, map->stated_size);
    int64_t width = (int64_t)box.last.x - box.first.x + 1,
            height = (int64_t)box.last.y - box.first.y + 1;
    size_t count = 0, cells = 0, total = 0;
    for (size_t i = 0; i < tiled->layer_count; i++) {
        count += fwi_tiled_is(tiled->layers[i].element, "layer");
    }
    if (!fwi_tiled_spend(tiled, &cells, (double)width * (double)height * (double)count,
                         FWI_TILED_MAX_CELLS, element->line, "cells in all layers") ||
        !fwi_tiled_keep(tiled, fwi_map_set_size(tiled->reader, width, height, element->line))) {
        return;
    }
    map->origin = box.first;
    fw_map_layer *layers = fwi_tiled_take(tiled, count, sizeof *layers);
    map->layers = layers;
    for (size_t i = 0; layers && i < tiled->layer_count; i++) {
        fwi_tiled_layer *layer = &tiled->layers[i];
        uint32_t *gids = fwi_tiled_is(layer->element, "layer")
                             ? fwi_tiled_take(tiled, (size_t)(width * height), sizeof *gids)
                             : NULL;
        if (!gids) {
            continue;
        }
        if (tiled->infinite) {
            read_chunks(tiled, layer->element, &total, &box, gids);
        } else {
            read_whole_layer(tiled, layer->element, gids);
        }
        layer->gids = gids;
        layers[map->layer_count++] =
            (fw_map_layer){fwi_tiled_text(layer->element, "name", ""), gids};
    }
}
