/* Rollback for a sliced search. */
#include "path/search.h"

typedef struct search_snapshot_head {
    size_t cell_count, goals, ends, route, pages, entries;
} search_snapshot_head;

fw_status fw_search_snapshot(const fw_search *search, fw_stream *stream) {
    if (!search) {
        return FW_BAD_ARGUMENT;
    }
    fw_status status = search->progress.status;
    fw_stream_write(stream, &status, sizeof status);
    if (status < 0) {
        return fw_stream_status(stream);
    }
    search_snapshot_head head = {.cell_count = (size_t)search->grid->cell_count};
    if (status == FW_PENDING) {
        head.goals = search->goals.count;
        head.ends = search->ends.count;
        head.pages = search->pages.count;
        head.entries = search->open.used;
    } else {
        head.route = search->route.count;
    }
    fw_stream_write(stream, &head, sizeof head);
    fw_stream_write(stream, &search->progress, sizeof search->progress);
    fw_stream_write(stream, search->route.items, head.route * sizeof(fw_cell));
    if (status != FW_PENDING) {
        return fw_stream_status(stream);
    }
    fw_stream_write(stream, search->goals.items, head.goals * sizeof(fw_cell));
    fw_stream_write(stream, search->ends.items, head.ends * sizeof(int32_t));
    fw_stream_write(stream, search->nodes.items + FWI_PAGE,
                    head.pages * FWI_PAGE * sizeof(fwi_node));
    fw_stream_write(stream, search->entries.items + 1, head.entries * sizeof(fwi_open_entry));
    fw_stream_write(stream, &search->open, sizeof search->open);
    return fw_stream_write(stream, search->pages.items, head.pages * sizeof(uint32_t));
}

static fw_status search_restore_nodes(fw_search *search, const search_snapshot_head *head,
                                      fw_stream *stream) {
    size_t nodes = head->pages * FWI_PAGE;
    if (!fwi_astar_clear(search) || !FWI_LIST_RESERVE(search, goals, head->goals) ||
        !FWI_LIST_RESERVE(search, ends, head->ends) ||
        !FWI_LIST_RESERVE(search, pages, head->pages) ||
        !FWI_LIST_RESERVE(search, nodes, FWI_PAGE + nodes) ||
        !FWI_LIST_RESERVE(search, entries, head->entries + 1)) {
        return FW_OUT_OF_MEMORY;
    }
    fw_stream_read(stream, search->goals.items, head->goals * sizeof(fw_cell));
    fw_stream_read(stream, search->ends.items, head->ends * sizeof(int32_t));
    fw_stream_read(stream, search->nodes.items + FWI_PAGE, nodes * sizeof(fwi_node));
    fw_stream_read(stream, search->entries.items + 1, head->entries * sizeof(fwi_open_entry));
    fw_stream_read(stream, &search->open, sizeof search->open);
    fw_status status = fw_stream_read(stream, search->pages.items, head->pages * sizeof(uint32_t));
    if (status != FW_OK) {
        return status;
    }
    search->goals.count = head->goals;
    search->ends.count = head->ends;
    search->pages.count = head->pages;
    search->nodes.count = FWI_PAGE + nodes;
    for (size_t i = 0; i < head->pages; i++) {
        search->page_table.items[search->pages.items[i]] = (uint32_t)((i + 1) * FWI_PAGE);
    }
    search->engine = FWI_ENGINE_GENERAL;
    return FW_OK;
}

static fw_status search_restore_progress(fw_search *search, fw_stream *stream) {
    search_snapshot_head head;
    fw_stream_read(stream, &head, sizeof head);
    if (fw_stream_read(stream, &search->progress, sizeof search->progress) != FW_OK ||
        head.cell_count != (size_t)search->grid->cell_count ||
        !fwi_grid_layer(search->grid, search->progress.query.movement)) {
        return FW_BAD_DATA;
    }
    if (!FWI_LIST_RESERVE(search, route, head.route)) {
        return FW_OUT_OF_MEMORY;
    }
    search->route.count = head.route;
    fw_status status = fw_stream_read(stream, search->route.items, head.route * sizeof(fw_cell));
    bool pending = status == FW_OK && search->progress.status == FW_PENDING;
    return pending ? search_restore_nodes(search, &head, stream) : status;
}

fw_status fw_search_restore(fw_search *search, fw_stream *stream) {
    if (!search) {
        return FW_BAD_ARGUMENT;
    }
    search->engine = FWI_ENGINE_NONE;
    fw_status status = fw_stream_read(stream, &search->progress.status, sizeof(fw_status));
    if (status == FW_OK && search->progress.status >= 0) {
        status = search_restore_progress(search, stream);
    }
    if (status != FW_OK) {
        search->progress.status = FW_STALE;
    }
    return status;
}
