/* What the readers of the map formats share. */
#ifndef FOEWIT_FORMATS_MAP_READER_H
#define FOEWIT_FORMATS_MAP_READER_H

#include "core/arena.h"
#include "foewit/formats/map.h"

enum { FWI_MAX_TERRAINS = 256, FWI_MAX_MAP_OBJECTS = 1 << 18 };

/* A map and the memory behind it. */
typedef struct fwi_map {
    fw_map map;
    fwi_arena arena;
    uint8_t *terrain, *costs;
    fw_map_object *objects;
    size_t object_capacity;
} fwi_map;

typedef struct fwi_map_reader {
    const fw_source *source; /* with its contents in memory */
    const fw_legend *legend;
    bool allow_unmarked;
    fwi_map *made;
    fw_error *error;
} fwi_map_reader;

/* A file that breaks its format. */
#define FWI_MAP_REFUSE(reader, line, ...)                                                          \
    fw_error_set((reader)->error, FW_BAD_DATA, (reader)->source->name, line, __VA_ARGS__)

/* Makes room for the cells, which start as terrain 0. */
fw_status fwi_map_set_size(const fwi_map_reader *reader, int64_t width, int64_t height,
                           int32_t line);

/* Gives a cell a terrain of the legend. A spawn leaves the cell alone and adds an object. */
fw_status fwi_map_put(const fwi_map_reader *reader, fw_cell cell, int32_t terrain, int32_t line);
fw_status fwi_map_add_object(const fwi_map_reader *reader, const fw_map_object *object);

fw_status fwi_map_read_text(const fwi_map_reader *reader, fw_stream *contents); /* destroys it */
fw_status fwi_map_read_tiled(const fwi_map_reader *reader);

typedef enum fwi_syntax { FWI_SYNTAX_TEXT, FWI_SYNTAX_XML, FWI_SYNTAX_JSON } fwi_syntax;

/* The source's contents must be in memory, with a zero byte after them. */
fwi_syntax fwi_syntax_of(const fw_source *held);

/* ---- Legends ---- */

extern const fw_legend fwi_plain_legend;

fw_status fwi_legend_check(const fw_legend *legend, fw_error *error);

/* These give an index into the legend, or -1. */
int32_t fwi_legend_find(const fw_legend *legend, const char *name);
int32_t fwi_legend_find_symbol(const fw_legend *legend, const char *symbol, size_t size);
int32_t fwi_legend_find_layer(const fw_legend *legend, const char *name);
int32_t fwi_legend_find_cost(const fw_legend *legend, int32_t cost);

/* A run of Tiled tiles: gids, or with a tileset's name the ids within it. */
typedef struct fwi_tile_range {
    const char *tileset; /* not terminated */
    size_t tileset_size;
    int64_t first, last;
} fwi_tile_range;

/* Reads the next range of a terrain's `tiles` and moves past it. Returns false at the end, where
 * `*text` is empty, and at anything else that is not a range. */
bool fwi_legend_next_tiles(const char **text, fwi_tile_range *range);

/* ---- Text ---- */

/* Whether `text` starts with `word`, or is it, in any letter case. */
bool fwi_starts_with(const char *text, const char *word);
bool fwi_same_word(const char *text, const char *word);

/* The count of bytes in the UTF-8 character at `text`. */
size_t fwi_symbol_size(const char *text);

/* Reads a whole number of at most 18 digits, perhaps negative, and moves past it. */
bool fwi_read_integer(const char **text, int64_t *value);

/* Reads a cost: 1 to FW_MAX_COST, or 0 or "blocked". Gives -1 for anything else. */
int32_t fwi_read_cost(const char *text);

#endif
