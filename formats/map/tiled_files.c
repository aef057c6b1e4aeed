/* Tilesets and templates, in the map or in files of their own. Neither kind of file may refer to
 * another of its kind, so there can be no cycle. */
#include "map/tiled.h"

#include "foewit/hash.h"
#include "include.h"

/* An old tileset leaves its count of tiles to its image, which is never read. */
enum { IDS_IF_UNSTATED = 1 << 16 };

const fwi_xml *fwi_tiled_parse(fwi_tiled *tiled, const fw_source *held, const char *root) {
    const fwi_xml *tree = NULL;
    fw_error *error = tiled->reader->error;
    tiled->file = held->name;
    fwi_tiled_keep(tiled, fwi_syntax_of(held) == FWI_SYNTAX_JSON
                              ? fwi_tiled_json_load(held, root, tiled->arena, &tree, error)
                              : fwi_xml_load(held, tiled->arena, &tree, error));
    if (tiled->status == FW_OK && !fwi_tiled_is(tree, root)) {
        fwi_tiled_fail(tiled, FW_BAD_DATA, tree->line, "expected a Tiled %s, but this is a %.40s",
                       root, tree->name);
    }
    return tiled->status == FW_OK ? tree : NULL;
}

/* A reference starts from the folder of the file that is being read. */
static bool locate_included(fwi_tiled *tiled, const char *reference, fw_source *source) {
    fw_source referrer = *tiled->reader->source;
    referrer.name = tiled->file;
    return fwi_tiled_keep(tiled, fwi_source_beside(&referrer, reference, tiled->arena, source));
}

/* Reads a file that another refers to. Messages then blame that file. */
static const fwi_xml *open_included(fwi_tiled *tiled, const char *reference, int32_t line,
                                    const char *root) {
    fw_source source;
    if (!fwi_tiled_spend(tiled, &tiled->files, 1, FWI_TILED_MAX_FILES, line,
                         "tilesets and templates") ||
        !locate_included(tiled, reference, &source)) {
        return NULL;
    }
    fw_stream *contents;
    fw_error cause;
    fw_status status = fw_source_read(&source, &contents, &cause);
    if (status != FW_OK) {
        fwi_tiled_fail(tiled, status, line, "cannot read the %s %s", root, cause.message);
        return NULL;
    }
    source.data = fw_stream_data(contents);
    source.size = fw_stream_size(contents);
    bool fits = fwi_tiled_spend(tiled, &tiled->included, (double)source.size,
                                FWI_TILED_MAX_INCLUDED, line, "bytes of tilesets and templates");
    const fwi_xml *tree = fits ? fwi_tiled_parse(tiled, &source, root) : NULL;
    fw_stream_destroy(contents);
    return tree;
}

/* ---- Tilesets ---- */

static int compare_tiles(const void *a, const void *b) {
    uint32_t left = ((const fwi_tile *)a)->id, right = ((const fwi_tile *)b)->id;
    return (left > right) - (left < right);
}

static void read_tiles(fwi_tiled *tiled, const fwi_xml *element, fwi_tileset *tileset) {
    tileset->tiles = fwi_tiled_take(tiled, fwi_tiled_count(element, "tile"), sizeof(fwi_tile));
    if (!tileset->tiles) {
        return;
    }
    for (const fwi_xml *child = element->child; child; child = child->next) {
        if (fwi_tiled_is(child, "tile")) {
            fwi_tile *tile = &tileset->tiles[tileset->tile_count++];
            tile->id = (uint32_t)fwi_tiled_integer(tiled, child, "id", 0, FWI_TILED_GID_BITS);
            tile->traits = fwi_tiled_traits(tiled, child);
            tileset->id_count = tile->id < tileset->id_count ? tileset->id_count : tile->id + 1;
        }
    }
    qsort(tileset->tiles, tileset->tile_count, sizeof(fwi_tile), compare_tiles);
    for (size_t i = 1; i < tileset->tile_count; i++) {
        if (tileset->tiles[i].id == tileset->tiles[i - 1].id) {
            fwi_tiled_fail(tiled, FW_BAD_DATA, element->line, "the tileset lists tile %d twice",
                           (int)tileset->tiles[i].id);
        }
    }
}

static void read_tileset(fwi_tiled *tiled, const fwi_xml *element, fwi_tileset *tileset) {
    const char *reference = fwi_xml_get(element, "source"), *referrer = tiled->file;
    element = reference ? open_included(tiled, reference, element->line, "tileset") : element;
    if (!element) {
        return;
    }
    if (fwi_xml_get(element, "source")) {
        fwi_tiled_fail(tiled, FW_BAD_DATA, element->line,
                       "a tileset file cannot refer to a tileset: that could make a cycle");
    }
    tileset->name = fwi_tiled_text(element, "name", "");
    tileset->alignment = fwi_tiled_text(element, "objectalignment", "unspecified");
    tileset->tile_width = fwi_tiled_number(tiled, element, "tilewidth", tiled->tile_width);
    tileset->tile_height = fwi_tiled_number(tiled, element, "tileheight", tiled->tile_height);
    tileset->traits = fwi_tiled_traits(tiled, element);
    tileset->mark = fwi_tiled_mark(tiled, &tileset->traits);
    int64_t stated = fwi_tiled_integer(tiled, element, "tilecount", 0, FWI_TILED_GID_BITS);
    tileset->id_count = stated > 0 ? (uint32_t)stated : IDS_IF_UNSTATED;
    read_tiles(tiled, element, tileset);
    tiled->file = referrer;
}

static int compare_tilesets(const void *a, const void *b) {
    uint32_t left = ((const fwi_tileset *)a)->first_gid,
             right = ((const fwi_tileset *)b)->first_gid;
    return (left > right) - (left < right);
}

void fwi_tiled_read_tilesets(fwi_tiled *tiled, const fwi_xml *map) {
    size_t count = 0;
    fwi_tiled_spend(tiled, &count, (double)fwi_tiled_count(map, "tileset"), FWI_TILED_MAX_FILES,
                    map->line, "tilesets");
    /* A template may add one more, which takes two of the files. */
    tiled->tilesets = fwi_tiled_take(tiled, count + FWI_TILED_MAX_FILES / 2, sizeof(fwi_tileset));
    for (const fwi_xml *child = map->child; child && tiled->status == FW_OK; child = child->next) {
        if (!fwi_tiled_is(child, "tileset")) {
            continue;
        }
        fwi_tileset *tileset = &tiled->tilesets[tiled->tileset_count++];
        tileset->first_gid =
            (uint32_t)fwi_tiled_integer(tiled, child, "firstgid", 1, FWI_TILED_GID_BITS);
        for (const fwi_tileset *other = tiled->tilesets; other < tileset; other++) {
            if (other->first_gid == tileset->first_gid) {
                fwi_tiled_fail(tiled, FW_BAD_DATA, child->line, "two tilesets have one firstgid");
            }
        }
        read_tileset(tiled, child, tileset);
    }
    if (tiled->status == FW_OK) {
        qsort(tiled->tilesets, count, sizeof(fwi_tileset), compare_tilesets);
    }
}

const fwi_tileset *fwi_tiled_find_tile(const fwi_tiled *tiled, uint32_t gid,
                                       const fwi_tile **tile) {
    gid &= FWI_TILED_GID_BITS;
    size_t low = 0, high = tiled->tileset_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (tiled->tilesets[middle].first_gid <= gid) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const fwi_tileset *tileset = low > 0 ? &tiled->tilesets[low - 1] : NULL;
    *tile = tileset ? bsearch(&(fwi_tile){.id = gid - tileset->first_gid}, tileset->tiles,
                              tileset->tile_count, sizeof(fwi_tile), compare_tiles)
                    : NULL;
    return tileset;
}

/* ---- Templates ---- */

typedef struct fwi_template {
    struct fwi_template *next;
    uint64_t hash;
    const char *reference;
    fw_map_object object;
} fwi_template;

/* A map does not list a tileset that only its templates use. As in Tiled, it then joins the end. */
static const fwi_tileset *find_or_add_tileset(fwi_tiled *tiled, const fwi_xml *element,
                                              const char *path) {
    fwi_tileset added = {.first_gid = 1};
    for (size_t i = 0; i < tiled->tileset_count; i++) {
        const fwi_tileset *tileset = &tiled->tilesets[i];
        if (tileset->traits.file && strcmp(tileset->traits.file, path) == 0) {
            return tileset;
        }
        added.first_gid = tileset->first_gid + tileset->id_count;
    }
    read_tileset(tiled, element, &added);
    if (added.first_gid > FWI_TILED_MAX_GID) {
        fwi_tiled_fail(tiled, FW_OVER_LIMIT, element->line, "more than the limit of %d tiles",
                       FWI_TILED_MAX_GID);
    }
    if (tiled->status != FW_OK) {
        return NULL;
    }
    tiled->tilesets[tiled->tileset_count] = added;
    return &tiled->tilesets[tiled->tileset_count++];
}

/* A template numbers its tileset's tiles in its own way. */
static uint32_t renumber_gid(fwi_tiled *tiled, const fwi_xml *root, uint32_t gid) {
    const fwi_xml *element = fwi_xml_find(root, "tileset");
    const char *reference = element ? fwi_xml_get(element, "source") : NULL;
    if (!reference) {
        fwi_tiled_fail(tiled, FW_BAD_DATA, root->line,
                       "the template has a tile but no tileset file");
        return 0;
    }
    fw_source source;
    const fwi_tileset *tileset = locate_included(tiled, reference, &source)
                                     ? find_or_add_tileset(tiled, element, source.name)
                                     : NULL;
    if (!tileset) {
        return 0;
    }
    int64_t first = fwi_tiled_integer(tiled, element, "firstgid", 1, gid & FWI_TILED_GID_BITS);
    return gid - (uint32_t)first + tileset->first_gid;
}

static void read_template(fwi_tiled *tiled, const fwi_xml *root, fw_map_object *object) {
    const fwi_xml *element = fwi_xml_find(root, "object");
    if (!element || fwi_xml_get(element, "template")) {
        fwi_tiled_fail(tiled, FW_BAD_DATA, root->line, "%s",
                       element ? "a template cannot use a template: that could make a cycle"
                               : "the template has no object");
        return;
    }
    fwi_tiled_describe_object(tiled, element, object);
    object->gid = object->gid ? renumber_gid(tiled, root, object->gid) : 0;
}

const fw_map_object *fwi_tiled_template(fwi_tiled *tiled, const char *reference, int32_t line) {
    static const fw_map_object blank = {
        .name = "", .type = "", .shape = "rectangle", .text = "", .visible = true};
    if (!reference) {
        return &blank;
    }
    uint64_t hash = fw_hash_bytes(0, reference, strlen(reference));
    for (const fwi_template *known = tiled->templates; known; known = known->next) {
        if (known->hash == hash && strcmp(known->reference, reference) == 0) {
            return &known->object;
        }
    }
    const fwi_xml *root = open_included(tiled, reference, line, "template");
    fwi_template *made = fwi_tiled_take(tiled, 1, sizeof *made);
    if (!root || !made) {
        return &blank;
    }
    *made = (fwi_template){tiled->templates, hash, reference, blank};
    tiled->templates = made;
    read_template(tiled, root, &made->object);
    tiled->file = tiled->reader->source->name;
    return &made->object;
}
