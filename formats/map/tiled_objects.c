/* Objects: what they inherit, the cell that they stand on, and the terrain that they mark. */
#include "map/tiled.h"

#include "core/numbers.h"
#include "foewit/maths.h"

static fw_properties inherit(fwi_tiled *tiled, fw_properties own, fw_properties parent,
                             int32_t line) {
    size_t count = (size_t)own.count + (size_t)parent.count;
    /* Shared properties count too: whoever reads the map will go through them for each object. */
    fwi_tiled_spend(tiled, &tiled->expanded, (double)count * 16, FWI_TILED_MAX_EXPANDED, line,
                    "bytes of properties");
    if (own.count == 0 || parent.count == 0) {
        return own.count > 0 ? own : parent;
    }
    fw_property *items = fwi_tiled_take(tiled, count, sizeof *items);
    if (!items) {
        return own;
    }
    memcpy(items, own.items, (size_t)own.count * sizeof *items);
    memcpy(items + own.count, parent.items, (size_t)parent.count * sizeof *items);
    return (fw_properties){items, (int32_t)count};
}

static void read_points(fwi_tiled *tiled, const fwi_xml *shape, fw_map_object *object) {
    const char *at = fwi_tiled_text(shape, "points", "");
    size_t room = 0;
    for (const char *comma = at; (comma = strchr(comma, ',')); comma++) {
        room++;
    }
    fw_vec2 *points = fwi_tiled_take(tiled, room, sizeof *points);
    object->points = points;
    object->point_count = 0;
    for (at += strspn(at, " "); points && *at; at += strspn(at, " ")) {
        double x = 0, y = 0;
        size_t first = fw_number_parse(at, &x);
        size_t second = first > 0 && at[first] == ',' ? fw_number_parse(at + first + 1, &y) : 0;
        if (second == 0 || fabs(x) > 1e12 || fabs(y) > 1e12) {
            fwi_tiled_fail(tiled, FW_BAD_DATA, shape->line, "expected points such as 0,0 8,4");
            return;
        }
        points[object->point_count++] = (fw_vec2){(float)x, (float)y};
        at += first + 1 + second;
    }
}

void fwi_tiled_describe_object(fwi_tiled *tiled, const fwi_xml *element, fw_map_object *object) {
    static const char *const shapes[] = {"ellipse", "capsule",  "point",
                                         "polygon", "polyline", "text"};
    fwi_traits traits = fwi_tiled_traits(tiled, element);
    object->name = fwi_tiled_text(element, "name", object->name);
    object->type = *traits.type ? traits.type : object->type;
    object->properties = inherit(tiled, traits.properties, object->properties, element->line);
    object->line = element->line;
    object->id = (int32_t)fwi_tiled_integer(tiled, element, "id", 0, INT32_MAX);
    if (fwi_xml_get(element, "gid")) {
        object->gid = (uint32_t)fwi_tiled_integer(tiled, element, "gid", 0, UINT32_MAX);
    }
    object->x = fwi_tiled_number(tiled, element, "x", 0);
    object->y = fwi_tiled_number(tiled, element, "y", 0);
    object->width = fwi_tiled_number(tiled, element, "width", object->width);
    object->height = fwi_tiled_number(tiled, element, "height", object->height);
    object->rotation = fwi_tiled_number(tiled, element, "rotation", object->rotation);
    object->visible = fwi_tiled_flag(element, "visible", object->visible);
    for (size_t i = 0; i < FWI_COUNT(shapes); i++) {
        const fwi_xml *shape = fwi_xml_find(element, shapes[i]);
        if (shape) {
            object->shape = shapes[i];
            object->text = shape->text;
            read_points(tiled, shape, object);
        }
    }
}

/* ---- Geometry, in Tiled's pixels ---- */

typedef struct pixel {
    double x, y;
} pixel;

static bool staggers_columns(const fwi_tiled *tiled) {
    return tiled->moves >= FW_MOVES_HEX_ODD_COLUMNS;
}

/* From one cell to the next, across and down. */
static pixel cell_pitch(const fwi_tiled *tiled) {
    pixel pitch = {tiled->tile_width, tiled->tile_height};
    if (tiled->moves != FW_MOVES_8) {
        double *staggered = staggers_columns(tiled) ? &pitch.x : &pitch.y;
        *staggered = (*staggered + tiled->hex_side) / 2;
    }
    return pitch;
}

static pixel cell_center(const fwi_tiled *tiled, fw_cell cell) {
    pixel pitch = cell_pitch(tiled);
    pixel center = {cell.x * pitch.x + tiled->tile_width / 2,
                    cell.y * pitch.y + tiled->tile_height / 2};
    bool odd_pushed =
        tiled->moves == FW_MOVES_HEX_ODD_ROWS || tiled->moves == FW_MOVES_HEX_ODD_COLUMNS;
    if (staggers_columns(tiled)) {
        center.y += (cell.x % 2 != 0) == odd_pushed ? pitch.y / 2 : 0;
    } else if (tiled->moves != FW_MOVES_8) {
        center.x += (cell.y % 2 != 0) == odd_pushed ? pitch.x / 2 : 0;
    }
    return center;
}

static int32_t whole_cells(double pixels, double pitch) {
    double cells = floor(pixels / pitch);
    return (int32_t)(cells < -1e9 ? -1e9 : cells > 1e9 ? 1e9 : cells);
}

static fw_cell cell_under(const fwi_tiled *tiled, pixel point) {
    pixel pitch = cell_pitch(tiled);
    fw_cell guess = {whole_cells(point.x, pitch.x), whole_cells(point.y, pitch.y)}, nearest = guess;
    double least = HUGE_VAL;
    for (int32_t i = 0; tiled->moves != FW_MOVES_8 && i < 4; i++) {
        fw_cell cell = {guess.x - i % 2, guess.y - i / 2};
        pixel center = cell_center(tiled, cell);
        double x = center.x - point.x, y = center.y - point.y;
        if (x * x + y * y < least) {
            least = x * x + y * y;
            nearest = cell;
        }
    }
    return nearest;
}

/* An object's own frame: it turns about `pivot`, and its box runs from `low` to `high`. */
typedef struct placement {
    pixel pivot, low, high;
    fw_vec2 turn;
} placement;

static placement place_object(const fwi_tiled_layer *layer, const fw_map_object *object,
                              const fwi_tileset *tileset) {
    placement place = {.pivot = {object->x + layer->offset_x, object->y + layer->offset_y}};
    place.turn = fw_direction((float)fmod(object->rotation, 360) * (FW_PI / 180));
    pixel size = {object->width, object->height};
    if (tileset) {
        const char *anchor = tileset->alignment;
        anchor = strcmp(anchor, "unspecified") == 0 ? "bottomleft" : anchor;
        size = size.x > 0 && size.y > 0 ? size : (pixel){tileset->tile_width, tileset->tile_height};
        place.low.x = -size.x * (strstr(anchor, "left") ? 0 : strstr(anchor, "right") ? 1 : 0.5);
        place.low.y = -size.y * (strstr(anchor, "top") ? 0 : strstr(anchor, "bottom") ? 1 : 0.5);
    }
    place.high = (pixel){place.low.x + size.x, place.low.y + size.y};
    for (int32_t i = 0; i < object->point_count; i++) {
        pixel point = {object->points[i].x, object->points[i].y};
        place.low.x = i == 0 || point.x < place.low.x ? point.x : place.low.x;
        place.low.y = i == 0 || point.y < place.low.y ? point.y : place.low.y;
        place.high.x = i == 0 || point.x > place.high.x ? point.x : place.high.x;
        place.high.y = i == 0 || point.y > place.high.y ? point.y : place.high.y;
    }
    return place;
}

/* The map's cell under a point of the object's frame. */
static fw_cell cell_of(const fwi_tiled *tiled, const placement *place, pixel local) {
    fw_cell origin = tiled->reader->made->map.origin;
    fw_cell cell = cell_under(
        tiled, (pixel){place->pivot.x + local.x * place->turn.x - local.y * place->turn.y,
                       place->pivot.y + local.x * place->turn.y + local.y * place->turn.x});
    return (fw_cell){cell.x - origin.x, cell.y - origin.y};
}

static bool polygon_holds(const fw_map_object *object, pixel point) {
    bool inside = false;
    for (int32_t i = 0; i < object->point_count; i++) {
        fw_vec2 a = object->points[i], b = object->points[(i + 1) % object->point_count];
        if ((a.y > point.y) != (b.y > point.y)) {
            inside ^= point.x < a.x + (point.y - a.y) * (b.x - a.x) / (b.y - a.y);
        }
    }
    return inside;
}

static bool covers(const fw_map_object *object, const placement *place, pixel point) {
    pixel from = {point.x - place->pivot.x, point.y - place->pivot.y};
    pixel local = {from.x * place->turn.x + from.y * place->turn.y,
                   from.y * place->turn.x - from.x * place->turn.y};
    if (local.x < place->low.x || local.x >= place->high.x || local.y < place->low.y ||
        local.y >= place->high.y) {
        return false;
    }
    if (strcmp(object->shape, "ellipse") == 0) {
        double x = (local.x - place->low.x) / (place->high.x - place->low.x) - 0.5;
        double y = (local.y - place->low.y) / (place->high.y - place->low.y) - 0.5;
        return x * x + y * y <= 0.25;
    }
    return object->point_count == 0 || polygon_holds(object, local);
}

/* Marks the cells whose centres an object covers, or if there is none the one that it stands on. */
static void mark_covered_cells(fwi_tiled *tiled, const fw_map_object *object,
                               const placement *place, fwi_mark mark) {
    const fw_map *map = &tiled->reader->made->map;
    if (!tiled->reader->allow_unmarked &&
        (strcmp(object->shape, "polyline") == 0 || strcmp(object->shape, "capsule") == 0)) {
        fwi_tiled_fail(tiled, FW_UNSUPPORTED, object->line,
                       "a %s cannot mark terrain; use a rectangle, an ellipse or a polygon",
                       object->shape);
    }
    fw_cell first = object->cell, last = object->cell;
    for (int32_t i = 0; i < 4; i++) {
        pixel corner = {i % 2 ? place->high.x : place->low.x, i / 2 ? place->high.y : place->low.y};
        fw_cell cell = cell_of(tiled, place, corner);
        first = (fw_cell){fwi_min(first.x, cell.x - 1), fwi_min(first.y, cell.y - 1)};
        last = (fw_cell){fwi_max(last.x, cell.x + 1), fwi_max(last.y, cell.y + 1)};
    }
    first = (fw_cell){fwi_clamp(first.x, 0, map->width), fwi_clamp(first.y, 0, map->height)};
    last = (fw_cell){fwi_clamp(last.x, -1, map->width - 1), fwi_clamp(last.y, -1, map->height - 1)};
    int32_t width = last.x - first.x + 1, count = width * (last.y - first.y + 1);
    bool any = false;
    fwi_tiled_spend(tiled, &tiled->covered, count * (object->point_count + 1.0),
                    FWI_TILED_MAX_COVERED, object->line, "cells under objects");
    for (int32_t i = 0; tiled->status == FW_OK && i < count; i++) {
        fw_cell cell = {first.x + i % width, first.y + i / width};
        if (covers(object, place,
                   cell_center(tiled, (fw_cell){cell.x + map->origin.x, cell.y + map->origin.y}))) {
            fwi_tiled_mark_cell(tiled, cell, mark, object->line);
            any = true;
        }
    }
    if (!any && (uint32_t)object->cell.x < (uint32_t)map->width &&
        (uint32_t)object->cell.y < (uint32_t)map->height) {
        fwi_tiled_mark_cell(tiled, object->cell, mark, object->line);
    }
}

/* An object of a class that the legend lacks is the game's own affair: its `cost` may be
 * a price. */
static fwi_mark object_mark(fwi_tiled *tiled, const fwi_tiled_layer *layer,
                            const fw_map_object *object) {
    if (*object->type && object->terrain < 0 && fw_properties_find(&object->properties, "cost") &&
        !fw_properties_find(&object->properties, "terrain")) {
        return layer->mark;
    }
    fwi_traits traits = {object->type, object->properties, tiled->file, object->line};
    fwi_mark mark = fwi_tiled_mark(tiled, &traits);
    uint32_t gid = object->gid & FWI_TILED_GID_BITS;
    if (!mark.present && gid != 0) {
        mark = fwi_tiled_inherit_mark(mark, fwi_tiled_tile_mark(tiled, gid, object->line));
    }
    return fwi_tiled_inherit_mark(mark, layer->mark);
}

static void read_object(fwi_tiled *tiled, const fwi_tiled_layer *layer, const fwi_xml *element) {
    const fw_legend *legend = tiled->reader->legend;
    fw_map_object object =
        *fwi_tiled_template(tiled, fwi_xml_get(element, "template"), element->line);
    fwi_tiled_describe_object(tiled, element, &object);
    object.layer = fwi_tiled_text(layer->element, "name", "");
    const fwi_tile *tile;
    const fwi_tileset *tileset = fwi_tiled_find_tile(tiled, object.gid, &tile);
    if (tile) {
        object.type = *object.type ? object.type : tile->traits.type;
        object.properties = inherit(tiled, object.properties, tile->traits.properties, object.line);
    }
    object.terrain = fwi_legend_find(legend, object.type);
    placement place = place_object(layer, &object, tileset);
    object.cell = cell_of(
        tiled, &place, (pixel){(place.low.x + place.high.x) / 2, (place.low.y + place.high.y) / 2});
    fwi_mark mark = object_mark(tiled, layer, &object);
    object.terrain = object.terrain >= 0 ? object.terrain : fwi_legend_find(legend, object.name);
    if (object.terrain < 0 && mark.present && legend->terrains[mark.terrain].spawn) {
        object.terrain = mark.terrain;
    }
    bool spawns = object.terrain >= 0 && legend->terrains[object.terrain].spawn;
    if (mark.present && !spawns && !legend->terrains[mark.terrain].spawn) {
        mark_covered_cells(tiled, &object, &place, mark);
    }
    if (tiled->status == FW_OK) {
        fwi_tiled_keep(tiled, fwi_map_add_object(tiled->reader, &object));
    }
}

void fwi_tiled_read_objects(fwi_tiled *tiled, const fwi_tiled_layer *layer) {
    for (const fwi_xml *child = layer->element->child; child && tiled->status == FW_OK;
         child = child->next) {
        if (fwi_tiled_is(child, "object")) {
            read_object(tiled, layer, child);
        }
    }
}
