/* Maps from files: plain text, Moving AI and Tiled (TMX or JSON), told apart by their contents.
 *
 * A legend lists a game's kinds of terrain. Whatever the format, each cell comes out as an index
 * into that list, and spawn points come out as objects, so one piece of code reads every level. */
#ifndef FOEWIT_FORMATS_MAP_H
#define FOEWIT_FORMATS_MAP_H

#include "foewit/formats/source.h"
#include "foewit/grid.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Legends ---- */

typedef struct fw_terrain {
    const char *name;    /* how legend files and Tiled name it, in any letter case */
    const char *symbols; /* each of these characters stands for it in a text map; may be NULL */
    int32_t cost;        /* 1 to FW_MAX_COST, or FW_BLOCKED */
    bool spawn;          /* not ground but a thing on it: it becomes an object over terrain 0 */
    const char *tiles;   /* Tiled tiles that stand for it, as in "7 12-15 walls:3"; may be NULL */
    const char *layers;  /* likewise whole layers or groups, as in "Walls, Big trees" */
} fw_terrain;

/* At most 256 terrains, of which the first is the empty ground. */
typedef struct fw_legend {
    const fw_terrain *terrains;
    int32_t count;

    /* Some maps say only what is blocked and what a cell costs. A blocked cell then becomes the
     * terrain of this name (NULL: the first that is blocked), and any other the nearest in cost. */
    const char *wall;

    /* Its symbols hold in Moving AI maps too, ahead of that format's own. Set when it is loaded. */
    bool overrides_moving_ai;
} fw_legend;

/* Reads lines such as `brick = # B`. With a `base`, the result has its terrains in the same order,
 * under the file's symbols, and other names are refused. With NULL the file makes its own,
 * or gives no costs and uses those of plain text: ground, wall and 2 to 9. */
FW_API fw_status fw_legend_load(const fw_source *source, const fw_legend *base, fw_legend **legend,
                                fw_error *error);

/* Only for a legend that fw_legend_load made. */
FW_API void fw_legend_destroy(fw_legend *legend);

/* ---- Maps ---- */

typedef enum fw_map_format { FW_MAP_TEXT, FW_MAP_MOVING_AI, FW_MAP_TILED } fw_map_format;

/* A custom property from Tiled. A class or a list is empty, and is followed by its parts, named
 * as in `name.member` and `name.0`. */
typedef struct fw_property {
    const char *name, *value;
} fw_property;

typedef struct fw_properties {
    const fw_property *items;
    int32_t count;
} fw_properties;

/* A spawn symbol of a text map, or an object of a Tiled map. No text is NULL. */
typedef struct fw_map_object {
    const char *name;
    const char *type; /* Tiled's class, or the name of the symbol's terrain */
    int32_t terrain;  /* the legend's entry for its type, or else for its name, or -1 */
    fw_cell cell;     /* under its centre; a Tiled object may lie outside the map */
    int32_t line;     /* in the file, or 0 if unknown */

    /* As Tiled has them, in pixels and degrees, with any template applied. */
    int32_t id;
    uint32_t gid;
    double x, y, width, height, rotation;
    const char *layer;
    const char *shape;     /* rectangle, ellipse, capsule, point, polygon, polyline or text */
    const fw_vec2 *points; /* of a polygon or a polyline, from x,y */
    int32_t point_count;
    const char *text; /* of a text object */
    bool visible;
    fw_properties properties; /* its own, then those of its template and its tile */
} fw_map_object;

/* A tile layer of a Tiled map. */
typedef struct fw_map_layer {
    const char *name;
    const uint32_t *gids; /* one a cell of the map, with the four flag bits; 0 is empty */
} fw_map_layer;

/* Read-only, and independent of the legend and the source once loaded. */
typedef struct fw_map {
    fw_map_format format;
    int32_t width, height;
    fw_moves moves;         /* FW_MOVES_8, unless the file gives a hexagonal layout */
    const uint8_t *terrain; /* row after row: an index into the legend */
    const uint8_t *costs;   /* row after row: ready to be the terrain of a plain grid */
    const fw_map_object *objects;
    int32_t object_count;

    /* Tiled only. */
    const fw_map_layer *layers; /* in file order, with groups flattened */
    int32_t layer_count;
    fw_cell origin;      /* where cell 0,0 lies in Tiled: not 0,0 on an infinite map */
    fw_cell stated_size; /* as the file has it; an infinite map is cut to fit its tiles instead */
    fw_properties properties;
} fw_map;

typedef struct fw_map_options {
    const fw_legend *legend; /* NULL: `.` costs 1, `1` to `9` cost that much, and `#` blocks */
    bool allow_unmarked;     /* to look at any Tiled map: accept missing and unknown marks */
} fw_map_options;

/* `options` may be NULL. */
FW_API fw_status fw_map_load(const fw_source *source, const fw_map_options *options, fw_map **map,
                             fw_error *error);
FW_API void fw_map_destroy(fw_map *map);

/* The value of the first property of that name, in any letter case, or NULL. */
FW_API const char *fw_properties_find(const fw_properties *properties, const char *name);

/* ---- Moving AI scenarios: queries with their known lengths ---- */

typedef struct fw_scenario_row {
    fw_cell start, goal;
    double length;
    int32_t line;
} fw_scenario_row;

typedef struct fw_scenario {
    const char *map;       /* the name that its rows give, or empty if it has none */
    int32_t width, height; /* of that map */
    const fw_scenario_row *rows;
    int32_t count;
} fw_scenario;

FW_API fw_status fw_scenario_load(const fw_source *source, fw_scenario **scenario, fw_error *error);
FW_API void fw_scenario_destroy(fw_scenario *scenario);

#ifdef __cplusplus
}
#endif

#endif
