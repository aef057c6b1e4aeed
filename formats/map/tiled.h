/* The Tiled reader. JSON is first turned into the tree that TMX would give, so all that follows is
 * written once. */
#ifndef FOEWIT_FORMATS_MAP_TILED_H
#define FOEWIT_FORMATS_MAP_TILED_H

#include "map/reader.h"
#include "xml.h"

enum {
    FWI_TILED_MAX_CELLS = 1 << 25, /* over all tile layers */
    FWI_TILED_MAX_LAYERS = 4096,
    FWI_TILED_MAX_GID = 1 << 22,
    FWI_TILED_MAX_FILES = 1024,        /* tilesets and templates */
    FWI_TILED_MAX_INCLUDED = 8 << 20,  /* bytes in all of those */
    FWI_TILED_MAX_EXPANDED = 48 << 20, /* bytes of properties, once inherited */
    FWI_TILED_MAX_COVERED = 1 << 25,   /* cells tested against objects that mark terrain */
    FWI_TILED_GID_BITS = 0x0fffffff,   /* the rest are the flags for flips and turns */
};

/* What a tile, a layer or an object says about the cells under it. */
typedef struct fwi_mark {
    bool present;
    bool unblocked; /* it says that it does not block, which alone opens nothing below it */
    uint8_t terrain, cost;
} fwi_mark;

/* The class and properties of something, with where they were written. */
typedef struct fwi_traits {
    const char *type;
    fw_properties properties;
    const char *file;
    int32_t line;
} fwi_traits;

typedef struct fwi_tile {
    uint32_t id;
    fwi_traits traits;
} fwi_tile;

typedef struct fwi_tileset {
    uint32_t first_gid, id_count;
    const char *name;
    const char *alignment; /* of its tile objects */
    double tile_width, tile_height;
    fwi_traits traits;
    fwi_mark mark;
    fwi_tile *tiles; /* in order of id; only those that the file lists */
    size_t tile_count;
} fwi_tileset;

/* A tile layer or an object layer, with what it inherits from its groups. */
typedef struct fwi_tiled_layer {
    const fwi_xml *element;
    fwi_mark mark;
    double offset_x, offset_y;
    const uint32_t *gids; /* NULL for an object layer */
} fwi_tiled_layer;

typedef struct fwi_tiled {
    const fwi_map_reader *reader;
    fwi_arena *arena; /* the map's */
    const char *file; /* the one that messages blame */
    fw_status status; /* the first failure, after which every step does nothing */

    bool infinite;
    fw_moves moves; /* in Tiled's own coordinates */
    double tile_width, tile_height, hex_side;
    fwi_tileset *tilesets;
    size_t tileset_count;
    fwi_tiled_layer *layers;
    size_t layer_count;
    struct fwi_template *templates;

    size_t files, included, expanded, covered; /* spent against the limits */
    bool has_plain_tiles;                      /* some tile says nothing of itself */
    bool has_marks;                            /* some mark makes more than empty ground */
} fwi_tiled;

/* ---- tiled_values.c. After a failure these give harmless values. ---- */

void fwi_tiled_fail(fwi_tiled *tiled, fw_status status, int32_t line, const char *format, ...)
    FW_PRINTF(4, 5);

/* Keeps a status whose message is written already, and returns whether all is still well. */
bool fwi_tiled_keep(fwi_tiled *tiled, fw_status status);

/* NULL after a failure. */
void *fwi_tiled_take(fwi_tiled *tiled, size_t count, size_t size);

/* Adds to a running total, and returns whether it is still within its limit. */
bool fwi_tiled_spend(fwi_tiled *tiled, size_t *total, double amount, size_t limit, int32_t line,
                     const char *what);

bool fwi_tiled_is(const fwi_xml *element, const char *name);
size_t fwi_tiled_count(const fwi_xml *parent, const char *name);

const char *fwi_tiled_text(const fwi_xml *element, const char *name, const char *otherwise);
double fwi_tiled_number(fwi_tiled *tiled, const fwi_xml *element, const char *name,
                        double otherwise);

/* An attribute that is missing counts as 0. */
int64_t fwi_tiled_integer(fwi_tiled *tiled, const fwi_xml *element, const char *name, int64_t least,
                          int64_t most);
bool fwi_tiled_flag(const fwi_xml *element, const char *name, bool otherwise);
fwi_traits fwi_tiled_traits(fwi_tiled *tiled, const fwi_xml *element);

/* ---- tiled_files.c ---- */

/* The root of a file in memory, which must be an element of that name. */
const fwi_xml *fwi_tiled_parse(fwi_tiled *tiled, const fw_source *held, const char *root);
void fwi_tiled_read_tilesets(fwi_tiled *tiled, const fwi_xml *map);

/* The tileset that holds a gid, and its tile if it lists it. Both may be NULL. */
const fwi_tileset *fwi_tiled_find_tile(const fwi_tiled *tiled, uint32_t gid, const fwi_tile **tile);

/* The object in a template file, with its gid as the map numbers it. */
const fw_map_object *fwi_tiled_template(fwi_tiled *tiled, const char *reference, int32_t line);

/* ---- The rest, one file each ---- */

/* tiled_data.c: sets the map's size, and reads the gids of all tile layers. */
void fwi_tiled_read_cells(fwi_tiled *tiled, const fwi_xml *element);

/* tiled_objects.c: overrides `object` with whatever the element gives. */
void fwi_tiled_describe_object(fwi_tiled *tiled, const fwi_xml *element, fw_map_object *object);
void fwi_tiled_read_objects(fwi_tiled *tiled, const fwi_tiled_layer *layer);

/* tiled_marks.c */
fwi_mark fwi_tiled_mark(fwi_tiled *tiled, const fwi_traits *traits);
fwi_mark fwi_tiled_inherit_mark(fwi_mark own, fwi_mark parent);
fwi_mark fwi_tiled_layer_mark(fwi_tiled *tiled, const fwi_xml *layer);
fwi_mark fwi_tiled_tile_mark(fwi_tiled *tiled, uint32_t gid, int32_t line);
bool fwi_tiled_has_unused_marks(fwi_tiled *tiled);
void fwi_tiled_mark_cell(fwi_tiled *tiled, fw_cell cell, fwi_mark mark, int32_t line);

/* tiled_json.c: the only user of jansson. `root` names the element that the file stands for. */
fw_status fwi_tiled_json_load(const fw_source *held, const char *root, fwi_arena *arena,
                              const fwi_xml **tree, fw_error *error);

/* tiled_inflate.c: the only user of zlib and zstd. FW_BAD_DATA unless the data fills `out` exactly,
 * and FW_UNSUPPORTED for an unknown `compression`. */
fw_status fwi_tiled_inflate(const char *compression, const uint8_t *data, size_t size, uint8_t *out,
                            size_t out_size);

#endif
