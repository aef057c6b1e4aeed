/* Rollback for a grid: a restore replays the differences as edits. */
#include "grid/upkeep.h"

#include <string.h>

/* The terrain follows, then any barriers, the portals and the log. */
typedef struct grid_snapshot_head {
    uint64_t revision;
    int32_t width, height, terrain_count, moves, barrier_count, portal_count;
} grid_snapshot_head;

static size_t grid_log_size(uint64_t revision) {
    return (size_t)(revision < FWI_EDIT_LOG ? revision : FWI_EDIT_LOG) * sizeof(fwi_edit);
}

fw_status fw_grid_snapshot(const fw_grid *grid, fw_stream *stream) {
    if (!grid) {
        return FW_BAD_ARGUMENT;
    }
    grid_snapshot_head head = {grid->revision,      grid->width, grid->height,
                               grid->terrain_count, grid->moves, grid->barrier_count,
                               grid->portal_count};
    fw_stream_write(stream, &head, sizeof head);
    fw_stream_write(stream, grid->terrain, (size_t)grid->cell_count);
    fw_stream_write(stream, grid->barriers, head.barrier_count > 0 ? (size_t)grid->cell_count : 0);
    fw_stream_write(stream, grid->portals, (size_t)grid->portal_count * sizeof *grid->portals);
    return fw_stream_write(stream, grid->log, grid_log_size(grid->revision));
}

/* Skips `size` bytes and returns them where they lie. */
static const uint8_t *grid_borrow(fw_stream *stream, size_t size) {
    const char *bytes = fw_stream_data(stream) + fw_stream_size(stream);
    bytes -= fw_stream_remaining(stream);
    fw_stream_read(stream, NULL, size);
    return (const uint8_t *)bytes;
}

/* Edits each cell in which `present` differs from `wanted`, where NULL is all zeros. */
static void grid_restore_cells(fw_grid *grid, const uint8_t *present, const uint8_t *wanted,
                               void (*put)(fw_grid *, fw_cell, uint8_t)) {
    for (int32_t y = 0; y < grid->height; y++) {
        int32_t row = fwi_grid_index(grid, (fw_cell){0, y});
        if (wanted && memcmp(present + row, wanted + row, (size_t)grid->width) == 0) {
            continue;
        }
        for (int32_t x = 0; x < grid->width; x++) {
            put(grid, (fw_cell){x, y}, wanted ? wanted[row + x] : 0);
        }
    }
}

static void grid_restore_portals(fw_grid *grid, const uint8_t *wanted, int32_t count) {
    for (int32_t i = 0; i < grid->portal_count; i++) {
        grid->flags[grid->portals[i].to] &= (uint8_t)~FWI_PORTAL_TO;
        grid->flags[grid->portals[i].from] &= (uint8_t)~FWI_PORTAL_FROM;
        grid->hash ^= fwi_grid_term(FWI_TERM_PORTAL, grid->portals[i].from, grid->portals[i].to,
                                    grid->portals[i].cost);
    }
    grid->portal_count = 0;
    for (int32_t i = 0; i < count; i++) {
        fwi_portal portal;
        memcpy(&portal, wanted + (size_t)i * sizeof portal, sizeof portal);
        fwi_grid_put_portal(grid, portal);
    }
}

fw_status fw_grid_restore(fw_grid *grid, fw_stream *stream) {
    grid_snapshot_head head;
    fw_status status = grid ? fw_stream_read(stream, &head, sizeof head) : FW_BAD_ARGUMENT;
    if (status != FW_OK) {
        return status;
    }
    if (head.width != grid->width || head.height != grid->height ||
        head.moves != (int)grid->moves || head.terrain_count != grid->terrain_count ||
        head.portal_count < 0) {
        return FW_BAD_DATA;
    }
    size_t cells = (size_t)grid->cell_count;
    const uint8_t *terrain = grid_borrow(stream, cells);
    const uint8_t *barriers = head.barrier_count > 0 ? grid_borrow(stream, cells) : NULL;
    const uint8_t *portals = grid_borrow(stream, (size_t)head.portal_count * sizeof(fwi_portal));
    const uint8_t *log = grid_borrow(stream, grid_log_size(head.revision));
    if (fw_stream_status(stream) != FW_OK) {
        return fw_stream_status(stream);
    }
    if ((barriers && !fwi_grid_reserve_barriers(grid)) ||
        !fwi_grid_reserve_portals(grid, head.portal_count)) {
        return FW_OUT_OF_MEMORY;
    }
    grid_restore_cells(grid, grid->terrain, terrain, fwi_grid_put_terrain);
    if (barriers || grid->barrier_count > 0) {
        grid_restore_cells(grid, grid->barriers, barriers, fwi_grid_put_barriers);
    }
    grid_restore_portals(grid, portals, head.portal_count);
    grid->revision = head.revision;
    memcpy(grid->log, log, grid_log_size(head.revision));
    return FW_OK;
}
