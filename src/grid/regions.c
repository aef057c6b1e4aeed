/* Region labels that stay right under edits.
 *
 * The map is cut into chunks, and each chunk into its connected pieces. A piece is named after the
 * place of one of its cells, on the rim if it has any there. Only a piece on the rim can lead out,
 * so only those hold a label. An edit is a few links added or removed, and most are settled by a
 * glance at the cells around. The rest flood one piece. Only when a region may really split or
 * merge do two searches race over pieces, and they stop as soon as the smaller side is known. */
#include "grid/upkeep.h"

#include "core/numbers.h"

#include <string.h>

enum { REGION_END_OF_RIM = 0xff, REGION_PLACES = FWI_CHUNK * FWI_CHUNK };

/* Labels below REGION_FIRST mark work in progress. From `region_enclosed` on they belong to pieces
 * that do not reach their rim. */
enum { REGION_UNLABELLED, REGION_RACER, REGION_FIRST = REGION_RACER + 2, REGION_LAST = 1 << 30 };
static const uint32_t region_enclosed = 1u << 31;

typedef struct region_chunk {
    fw_cell corner;
    int32_t width, height;
    uint32_t rim; /* where its places start in the arrays by rim */
} region_chunk;

FWI_INLINE uint32_t region_chunk_number(const fw_grid *grid, fw_cell cell) {
    return (uint32_t)cell.y / FWI_CHUNK * (uint32_t)grid->chunk_columns +
           (uint32_t)cell.x / FWI_CHUNK;
}

FWI_INLINE region_chunk region_chunk_at(const fw_grid *grid, fw_cell cell) {
    fw_cell corner = {cell.x & -FWI_CHUNK, cell.y & -FWI_CHUNK};
    return (region_chunk){corner, fwi_min(FWI_CHUNK, grid->width - corner.x),
                          fwi_min(FWI_CHUNK, grid->height - corner.y),
                          region_chunk_number(grid, cell) * FWI_CHUNK_RIM};
}

static region_chunk region_chunk_numbered(const fw_grid *grid, int32_t number) {
    fw_cell at = {number % grid->chunk_columns, number / grid->chunk_columns};
    return region_chunk_at(grid, (fw_cell){at.x * FWI_CHUNK, at.y * FWI_CHUNK});
}

/* The directions that stay inside a chunk from its cell x,y. A wrapped step never does. */
FWI_INLINE unsigned region_inward(const region_chunk *chunk, int32_t x, int32_t y) {
    enum { EASTWARD = 0x91, SOUTHWARD = 0x32, WESTWARD = 0x64, NORTHWARD = 0xc8 };
    return 0xffu & ~((x == 0 ? WESTWARD : 0u) | (x == chunk->width - 1 ? EASTWARD : 0u) |
                     (y == 0 ? NORTHWARD : 0u) | (y == chunk->height - 1 ? SOUTHWARD : 0u));
}

/* Places run along the top, the bottom, the left and the right, and then over the inside. */
enum { REGION_BOTTOM = FWI_CHUNK, REGION_LEFT = 2 * FWI_CHUNK, REGION_RIGHT = 3 * FWI_CHUNK - 2 };

FWI_INLINE int32_t region_place(const region_chunk *chunk, int32_t x, int32_t y) {
    if (y == 0 || y == chunk->height - 1) {
        return (y == 0 ? 0 : REGION_BOTTOM) + x;
    }
    if (x == 0 || x == chunk->width - 1) {
        return (x == 0 ? REGION_LEFT : REGION_RIGHT) + y - 1;
    }
    return FWI_CHUNK_RIM + (y - 1) * (FWI_CHUNK - 2) + x - 1;
}

FWI_INLINE fw_cell region_rim_cell(const region_chunk *chunk, int32_t place) {
    if (place < REGION_LEFT) {
        return (fw_cell){place % FWI_CHUNK, place < REGION_BOTTOM ? 0 : chunk->height - 1};
    }
    return place < REGION_RIGHT ? (fw_cell){0, place - REGION_LEFT + 1}
                                : (fw_cell){chunk->width - 1, place - REGION_RIGHT + 1};
}

/* Where the label of a rim cell's piece is. */
FWI_INLINE uint32_t region_node(const fw_grid *grid, const fwi_regions *regions, fw_cell cell) {
    return region_chunk_number(grid, cell) * FWI_CHUNK_RIM +
           regions->pieces[fwi_grid_index(grid, cell)];
}

uint32_t fwi_region_of(const fw_grid *grid, const fwi_layer *layer, fw_cell cell) {
    uint32_t piece = layer->regions.pieces[fwi_grid_index(grid, cell)];
    uint32_t chunk = region_chunk_number(grid, cell);
    return piece < FWI_CHUNK_RIM ? layer->regions.labels[chunk * FWI_CHUNK_RIM + piece]
                                 : region_enclosed + chunk * REGION_PLACES + piece;
}

/* Names the piece that holds `first`, lists its rim and gives it `label`. `seen` is by cell of the
 * chunk, row after row. */
static void region_flood_piece(const fw_grid *grid, fwi_regions *regions, fw_cell first,
                               uint32_t label, bool seen[REGION_PLACES]) {
    region_chunk chunk = region_chunk_at(grid, first);
    int32_t corner = fwi_grid_index(grid, chunk.corner), stride = grid->stride;
    uint8_t queue[REGION_PLACES + 1] = {0};
    int32_t count = 1, name = REGION_END_OF_RIM;
    queue[0] = (uint8_t)(first.y % FWI_CHUNK * FWI_CHUNK + first.x % FWI_CHUNK);
    seen[queue[0]] = true;
    for (int32_t i = 0; i < count; i++) {
        int32_t x = queue[i] % FWI_CHUNK, y = queue[i] / FWI_CHUNK;
        unsigned inward = region_inward(&chunk, x, y);
        if (inward != 0xff) {
            int32_t place = region_place(&chunk, x, y);
            regions->next[chunk.rim + (uint32_t)place] = (uint8_t)name;
            name = place;
        }
        for (unsigned left = regions->links[corner + y * stride + x] & inward; left;
             left &= left - 1) {
            int d = fwi_lowest_bit(left);
            int32_t next = queue[i] + fwi_step_y[d] * FWI_CHUNK + fwi_step_x[d];
            queue[count] = (uint8_t)next;
            count += !seen[next];
            seen[next] = true;
        }
    }
    if (name == REGION_END_OF_RIM) {
        name = region_place(&chunk, first.x % FWI_CHUNK, first.y % FWI_CHUNK);
    } else {
        regions->labels[chunk.rim + (uint32_t)name] = label;
    }
    for (int32_t i = 0; i < count; i++) {
        regions->pieces[corner + queue[i] / FWI_CHUNK * stride + queue[i] % FWI_CHUNK] =
            (uint8_t)name;
    }
}

/* ---- Searches over pieces ---- */

/* It gives `mark` to each piece that it reaches. Two can share one queue, from its two ends. */
typedef struct region_search {
    uint32_t *queue;
    ptrdiff_t stride;
    int32_t done, count;
    uint32_t mark;
} region_search;

FWI_INLINE void region_reach(fwi_regions *regions, region_search *search, uint32_t node) {
    regions->labels[node] = search->mark;
    search->queue[search->stride * search->count++] = node;
}

/* Spreads from the next piece in the queue. Returns true on meeting the mark `rival`. */
static bool region_spread(const fw_grid *grid, fwi_regions *regions, region_search *search,
                          uint32_t rival) {
    uint32_t node = search->queue[search->stride * search->done++];
    region_chunk chunk = region_chunk_numbered(grid, (int32_t)(node / FWI_CHUNK_RIM));
    for (uint32_t place = node - chunk.rim; place != REGION_END_OF_RIM;
         place = regions->next[chunk.rim + place]) {
        fw_cell at = region_rim_cell(&chunk, (int32_t)place);
        fw_cell cell = {chunk.corner.x + at.x, chunk.corner.y + at.y};
        unsigned left = regions->links[fwi_grid_index(grid, cell)];
        for (left &= ~region_inward(&chunk, at.x, at.y); left; left &= left - 1) {
            fw_cell beyond = fwi_grid_beside(grid, cell, fwi_lowest_bit(left));
            uint32_t other = region_node(grid, regions, beyond);
            if (regions->labels[other] == rival) {
                return true;
            }
            if (regions->labels[other] != search->mark) {
                region_reach(regions, search, other);
            }
        }
    }
    return false;
}

/* Searches from two rim cells by turns. If one side ends without meeting the other, it takes the
 * other's label, or a fresh one if they had the same. */
static void region_race(fw_grid *grid, fwi_regions *regions, fw_cell a, fw_cell b) {
    uint32_t nodes[2] = {region_node(grid, regions, a), region_node(grid, regions, b)};
    if (nodes[0] == nodes[1]) {
        return;
    }
    uint32_t labels[2] = {regions->labels[nodes[0]], regions->labels[nodes[1]]};
    uint32_t *last = grid->region_queue + grid->chunk_count * FWI_CHUNK_RIM - 1;
    region_search sides[2] = {{.queue = grid->region_queue, .stride = 1, .mark = REGION_RACER},
                              {.queue = last, .stride = -1, .mark = REGION_RACER + 1}};
    region_reach(regions, &sides[0], nodes[0]);
    region_reach(regions, &sides[1], nodes[1]);
    for (int turn = 0; !region_spread(grid, regions, &sides[turn], sides[!turn].mark);
         turn = !turn) {
        if (sides[turn].done == sides[turn].count) {
            labels[turn] = labels[0] == labels[1] ? regions->fresh_label++ : labels[!turn];
            break;
        }
    }
    for (int side = 0; side < 2; side++) {
        for (int32_t i = 0; i < sides[side].count; i++) {
            regions->labels[sides[side].queue[sides[side].stride * i]] = labels[side];
        }
    }
}

/* ---- Links ---- */

/* Unless it may squeeze between corners, a diagonal joins nothing that straight steps do not. */
static unsigned region_link_directions(const fw_grid *grid) {
    return fwi_grid_is_hex(grid) || grid->corners == FW_CORNERS_ALWAYS ? 0xff : FWI_SIDES;
}

/* A step in either direction makes a link. */
static unsigned region_wanted_links(const fw_grid *grid, const fwi_layer *layer, fw_cell cell) {
    unsigned links = layer->exits[fwi_grid_index(grid, cell)];
    for (int d = 0; d < FWI_DIRECTIONS && grid->barriers; d++) {
        int32_t next = fwi_grid_index(grid, fwi_grid_beside(grid, cell, d));
        links |= (layer->exits[next] >> fwi_opposite(d) & 1u) << d;
    }
    return links & region_link_directions(grid);
}

typedef struct region_link {
    fw_cell ends[2];
    int32_t indices[2];
    int direction;
    region_chunk chunk; /* of the first end */
    bool crosses;       /* out of that chunk */
} region_link;

static region_link region_link_at(const fw_grid *grid, fw_cell cell, int direction) {
    region_link link = {.ends = {cell, fwi_grid_beside(grid, cell, direction)},
                        .direction = direction,
                        .chunk = region_chunk_at(grid, cell)};
    link.indices[0] = fwi_grid_index(grid, link.ends[0]);
    link.indices[1] = fwi_grid_index(grid, link.ends[1]);
    unsigned inward = region_inward(&link.chunk, cell.x % FWI_CHUNK, cell.y % FWI_CHUNK);
    link.crosses = !(inward >> direction & 1);
    return link;
}

static void region_toggle(fwi_regions *regions, const region_link *link) {
    regions->links[link->indices[0]] ^= (uint8_t)(1 << link->direction);
    regions->links[link->indices[1]] ^= (uint8_t)(1 << fwi_opposite(link->direction));
}

/* The place of an end that has no links and is off the rim, or else 0. */
static int32_t region_loose_place(const fwi_regions *regions, const region_link *link, int end) {
    fw_cell cell = link->ends[end];
    int32_t place = region_place(&link->chunk, cell.x % FWI_CHUNK, cell.y % FWI_CHUNK);
    return place >= FWI_CHUNK_RIM && regions->links[link->indices[end]] == 0 ? place : 0;
}

static void region_join(fw_grid *grid, fwi_layer *layer, const region_link *link) {
    fwi_regions *regions = &layer->regions;
    uint8_t *pieces[2] = {&regions->pieces[link->indices[0]], &regions->pieces[link->indices[1]]};
    for (int end = 0; end < 2 && !link->crosses; end++) {
        if (region_loose_place(regions, link, end)) {
            *pieces[end] = *pieces[!end];
            break;
        }
    }
    if (*pieces[0] < FWI_CHUNK_RIM && *pieces[1] < FWI_CHUNK_RIM &&
        fwi_region_of(grid, layer, link->ends[0]) != fwi_region_of(grid, layer, link->ends[1])) {
        region_race(grid, regions, link->ends[0], link->ends[1]);
    }
    region_toggle(regions, link);
    if (!link->crosses && *pieces[0] != *pieces[1]) {
        bool seen[REGION_PLACES] = {false};
        uint32_t label = fwi_region_of(grid, layer, link->ends[*pieces[1] < *pieces[0]]);
        region_flood_piece(grid, regions, link->ends[0], label, seen);
    }
}

/* Whether at most `steps` links lead from `cell` to the link's second end, inside its chunk if the
 * link is. */
static bool region_has_detour(const fw_grid *grid, const fwi_regions *regions,
                              const region_link *link, fw_cell cell, int32_t steps) {
    unsigned left = regions->links[fwi_grid_index(grid, cell)];
    if (!link->crosses) {
        left &= region_inward(&link->chunk, cell.x % FWI_CHUNK, cell.y % FWI_CHUNK);
    }
    for (; left; left &= left - 1) {
        fw_cell next = fwi_grid_beside(grid, cell, fwi_lowest_bit(left));
        int32_t away = fwi_max(abs(next.x - link->ends[1].x), abs(next.y - link->ends[1].y));
        if (away == 0 ||
            (away < steps && region_has_detour(grid, regions, link, next, steps - 1))) {
            return true;
        }
    }
    return false;
}

/* Sorts out the pieces after a link inside a chunk has gone. Returns whether both reach the rim. */
static bool region_split_piece(const fw_grid *grid, fwi_layer *layer, const region_link *link) {
    fwi_regions *regions = &layer->regions;
    for (int end = 0; end < 2; end++) {
        int32_t place = region_loose_place(regions, link, end);
        if (place != 0 && place != regions->pieces[link->indices[end]]) {
            regions->pieces[link->indices[end]] = (uint8_t)place;
            return false;
        }
    }
    bool seen[REGION_PLACES] = {false};
    uint32_t label = fwi_region_of(grid, layer, link->ends[0]);
    for (int end = 0; end < 2; end++) {
        fw_cell cell = link->ends[end];
        if (!seen[cell.y % FWI_CHUNK * FWI_CHUNK + cell.x % FWI_CHUNK]) {
            region_flood_piece(grid, regions, cell, label, seen);
        }
    }
    return regions->pieces[link->indices[0]] < FWI_CHUNK_RIM &&
           regions->pieces[link->indices[1]] < FWI_CHUNK_RIM;
}

static void region_part(fw_grid *grid, fwi_layer *layer, const region_link *link) {
    region_toggle(&layer->regions, link);
    if (!region_has_detour(grid, &layer->regions, link, link->ends[0], 3) &&
        (link->crosses || region_split_piece(grid, layer, link))) {
        region_race(grid, &layer->regions, link->ends[0], link->ends[1]);
    }
}

/* ---- Building and repair ---- */

static void region_flood_chunk(const fw_grid *grid, fwi_regions *regions, int32_t number) {
    region_chunk chunk = region_chunk_numbered(grid, number);
    bool seen[REGION_PLACES] = {false};
    for (int32_t y = 0; y < chunk.height; y++) {
        for (int32_t x = 0; x < chunk.width; x++) {
            fw_cell cell = {chunk.corner.x + x, chunk.corner.y + y};
            int32_t index = fwi_grid_index(grid, cell);
            if (regions->links[index] == 0 && region_inward(&chunk, x, y) == 0xff) {
                regions->pieces[index] = (uint8_t)region_place(&chunk, x, y); /* most walls */
            } else if (!seen[y * FWI_CHUNK + x]) {
                region_flood_piece(grid, regions, cell, REGION_UNLABELLED, seen);
            }
        }
    }
}

void fwi_regions_build(fw_grid *grid, fwi_layer *layer) {
    fwi_regions *regions = &layer->regions;
    for (fw_cell cell = {0, 0}; cell.y < grid->height; cell.y++) {
        for (cell.x = 0; cell.x < grid->width; cell.x++) {
            regions->links[fwi_grid_index(grid, cell)] =
                (uint8_t)region_wanted_links(grid, layer, cell);
        }
    }
    uint32_t node_count = (uint32_t)grid->chunk_count * FWI_CHUNK_RIM;
    memset(regions->labels, 0xff, node_count * sizeof *regions->labels);
    for (int32_t number = 0; number < grid->chunk_count; number++) {
        region_flood_chunk(grid, regions, number);
    }
    regions->fresh_label = REGION_FIRST;
    for (uint32_t node = 0; node < node_count; node++) {
        if (regions->labels[node] == REGION_UNLABELLED) {
            region_search search = {grid->region_queue, 1, .mark = regions->fresh_label++};
            region_reach(regions, &search, node);
            while (search.done < search.count) {
                region_spread(grid, regions, &search, REGION_RACER);
            }
        }
    }
}

void fwi_regions_repair(fw_grid *grid, fwi_layer *layer, fwi_patch patch) {
    if (layer->regions.fresh_label > REGION_LAST) {
        fwi_regions_build(grid, layer);
        return;
    }
    /* Links are added first, so that no region splits only to merge again. */
    for (int pass = 0; pass < 2; pass++) {
        for (int32_t i = 0; i < patch.side * patch.side; i++) {
            fw_cell cell;
            if (!fwi_patch_cell(grid, patch, i, &cell)) {
                continue;
            }
            unsigned wanted = region_wanted_links(grid, layer, cell);
            unsigned present = layer->regions.links[fwi_grid_index(grid, cell)];
            for (unsigned left = (wanted ^ present) & (pass == 0 ? wanted : present); left;
                 left &= left - 1) {
                region_link link = region_link_at(grid, cell, fwi_lowest_bit(left));
                (pass == 0 ? region_join : region_part)(grid, layer, &link);
            }
        }
    }
}
