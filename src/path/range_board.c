/* A short range on a board game's grid: a unit of one cell, steps of one length, and no wrapped
 * edge or portal in reach. Costs are then small whole numbers and the first way found to a cell is
 * its cheapest, so the flood needs no queue, and hardly a branch. */
#include "path/range.h"

#include "core/numbers.h"

/* Each whole cost may take a pass over the waiting cells. */
enum { BOARD_MOST_ALLOWANCE = 100 };

/* A cell that has been found is one number: its slot, then the slot of the cell before it, then the
 * cost up to that cell. */
enum { BOARD_FROM = FWI_BOARD_SLOTS, BOARD_SPENT = BOARD_FROM * FWI_BOARD_SLOTS };

typedef struct board_flood {
    uint32_t waiting[FWI_BOARD_SLOTS], ready[FWI_BOARD_SLOTS];
    uint8_t is_new[FWI_BOARD_SLOTS];
} board_flood;

bool fwi_range_is_on_board(const fw_range *range, const fwi_layer *layer) {
    const fw_grid *grid = range->grid;
    return grid->moves != FW_MOVES_8 && layer->size == 1 &&
           range->full / FWI_STRAIGHT <= BOARD_MOST_ALLOWANCE &&
           fwi_max(range->window.columns, range->window.rows) <= FWI_BOARD_SIDE;
}

/* On a large map each row is a cache miss. Asked for together, they overlap. */
FWI_INLINE void board_prefetch(const fw_range *range, const fwi_layer *layer,
                               const uint8_t *marks) {
    const fw_grid *grid = range->grid;
    fwi_range_window window = range->window;
    int32_t last = window.columns - 3;
    for (int32_t row = 1; row + 1 < window.rows; row++) {
        fw_cell first = {window.corner.x + 1, window.corner.y + row};
        for (int end = 0; end < 2; end++, first.x += last) {
            FWI_PREFETCH(&layer->costs[fwi_grid_index(grid, first)]);
            FWI_PREFETCH(&layer->exits[fwi_grid_index(grid, first)]);
            FWI_PREFETCH(marks ? &marks[first.y * grid->width + first.x] : layer->costs);
        }
    }
}

FWI_INLINE fw_cell board_cell(const fw_range *range, uint32_t slot) {
    return (fw_cell){range->window.corner.x + (int32_t)(slot % FWI_BOARD_SIDE),
                     range->window.corner.y + (int32_t)(slot / FWI_BOARD_SIDE)};
}

/* By four bits of a cell's exits, the steps between slots that they allow. A step of 0 stays on a
 * cell that is not new, and so does nothing. A hexagon has at most two diagonal exits. */
/* clang-format off */
#define BOARD_ROW FWI_BOARD_SIDE
#define BOARD_SIDES(bits) \
    {(bits) & 1 ? 1 : 0, (bits) & 2 ? BOARD_ROW : 0, \
     (bits) & 4 ? -1 : 0, (bits) & 8 ? -BOARD_ROW : 0}
#define BOARD_SLANTS(bits) \
    {(bits) & 1 ? BOARD_ROW + 1 : (bits) & 4 ? -BOARD_ROW - 1 : 0, \
     (bits) & 2 ? BOARD_ROW - 1 : (bits) & 8 ? 1 - BOARD_ROW : 0}
#define BOARD_FOUR(row, bits) row(bits), row((bits) + 1), row((bits) + 2), row((bits) + 3)
#define BOARD_TABLE(row) \
    {BOARD_FOUR(row, 0), BOARD_FOUR(row, 4), BOARD_FOUR(row, 8), BOARD_FOUR(row, 12)}
/* clang-format on */
static const int32_t board_sides[16][4] = BOARD_TABLE(BOARD_SIDES);
static const int32_t board_slants[16][2] = BOARD_TABLE(BOARD_SLANTS);

/* Writes each neighbour at `out`, and keeps those that are open and new. */
FWI_INLINE uint32_t *board_spread(uint8_t *is_new, uint32_t *out, uint32_t slot, uint32_t spent,
                                  unsigned exits, bool hexagons) {
    uint32_t here = spent * BOARD_SPENT + slot * BOARD_FROM + slot;
    uint8_t *around = is_new + slot;
    for (int i = 0; i < (hexagons ? 6 : 4); i++) {
        int32_t step = i < 4 ? board_sides[exits % 16][i] : board_slants[exits / 16][i - 4];
        unsigned fresh = around[step];
        around[step] = 0;
        *out = here + (uint32_t)step;
        out += fresh;
    }
    return out;
}

FWI_INLINE void board_run(fw_range *shared, fw_range_query query, const fwi_layer *layer,
                          board_flood *flood, bool hexagons) {
    fw_range range = *shared; /* a copy can live in registers */
    const uint8_t *costs = layer->costs, *exits = layer->exits;
    int32_t width = range.grid->width, stride = range.grid->stride;
    int32_t allowance = (range.full - 1) / FWI_STRAIGHT;
    uint32_t start = (uint32_t)fwi_range_slot(range.window, query.start);
    uint32_t *waiting_end = flood->waiting, *ready_end = flood->ready;
    *ready_end++ = start * BOARD_FROM + start;
    flood->is_new[start] = 0;
    for (int32_t spent = 0;;) {
        for (const uint32_t *entry = flood->ready; entry < ready_end; entry++) {
            uint32_t slot = *entry % FWI_BOARD_SLOTS;
            fw_cell cell = board_cell(&range, slot);
            range.left[slot] = range.full - spent * FWI_STRAIGHT;
            range.came[slot] =
                fwi_range_tag(board_cell(&range, *entry % BOARD_SPENT / BOARD_FROM)) * 2;
            unsigned marks = query.marks && spent > 0 ? query.marks[cell.y * width + cell.x] : 0;
            if (fwi_range_settle(&range, &query, cell, (int32_t)slot, spent * FWI_STRAIGHT,
                                 marks)) {
                waiting_end = board_spread(flood->is_new, waiting_end, slot, (uint32_t)spent,
                                           exits[(cell.y + 1) * stride + cell.x + 1], hexagons);
            }
        }
        if (++spent > allowance || waiting_end == flood->waiting) {
            break;
        }
        uint32_t *kept = flood->waiting;
        ready_end = flood->ready;
        for (const uint32_t *entry = flood->waiting; entry < waiting_end; entry++) {
            uint32_t found = *entry;
            fw_cell cell = board_cell(&range, found % FWI_BOARD_SLOTS);
            int32_t due =
                (int32_t)(found / BOARD_SPENT) + costs[(cell.y + 1) * stride + cell.x + 1];
            *kept = *ready_end = found;
            ready_end += due == spent;
            kept += due != spent;
        }
        waiting_end = kept;
    }
    shared->count = range.count;
    shared->passed = range.passed;
}

void fwi_range_flood_board(fw_range *range, const fw_range_query *query, const fwi_layer *layer) {
    board_flood flood;
    board_prefetch(range, layer, query->marks);
    range->window.columns = FWI_BOARD_SIDE;
    memset(flood.is_new, 1, (size_t)range->window.rows * FWI_BOARD_SIDE);
    if (fwi_grid_is_hex(range->grid)) {
        board_run(range, *query, layer, &flood, true);
    } else {
        board_run(range, *query, layer, &flood, false);
    }
}
