/* Shares a budget of nodes among many sliced searches, round robin. */
#include "path/search.h"

#include "core/numbers.h"

/* An agent's search starts small, and grows to fit the searches that it is given. */
enum { SCHEDULER_RESERVED_NODES = 1 << 10 };

struct fw_scheduler {
    fw_allocator allocator;
    int32_t agent_count;
    int32_t turn; /* the agent to be served next */
    fw_search *searches[];
};

fw_status fw_scheduler_create(const fw_scheduler_desc *desc, fw_scheduler **scheduler) {
    enum { MAX_AGENTS = 1 << 20 };
    if (scheduler) {
        *scheduler = NULL;
    }
    if (!scheduler || !desc || !desc->grid || desc->agent_count < 1) {
        return FW_BAD_ARGUMENT;
    }
    if (desc->agent_count > MAX_AGENTS) {
        return FW_OVER_LIMIT;
    }
    size_t size = sizeof(fw_scheduler) + (size_t)desc->agent_count * sizeof(fw_search *);
    fw_scheduler *made = fwi_allocate(&desc->allocator, 1, size);
    if (!made) {
        return FW_OUT_OF_MEMORY;
    }
    made->allocator = desc->allocator;
    made->agent_count = desc->agent_count;
    fw_search_desc each = {.grid = desc->grid, .allocator = desc->allocator};
    for (int32_t agent = 0; agent < made->agent_count; agent++) {
        if (fwi_search_create(&each, SCHEDULER_RESERVED_NODES, &made->searches[agent]) != FW_OK) {
            fw_scheduler_destroy(made);
            return FW_OUT_OF_MEMORY;
        }
    }
    *scheduler = made;
    return FW_OK;
}

void fw_scheduler_destroy(fw_scheduler *scheduler) {
    if (!scheduler) {
        return;
    }
    for (int32_t agent = 0; agent < scheduler->agent_count; agent++) {
        fw_search_destroy(scheduler->searches[agent]);
    }
    fwi_release(&scheduler->allocator, scheduler);
}

static fw_search *scheduler_search(const fw_scheduler *scheduler, int32_t agent) {
    return scheduler && agent >= 0 && agent < scheduler->agent_count ? scheduler->searches[agent]
                                                                     : NULL;
}

fw_status fw_scheduler_request(fw_scheduler *scheduler, int32_t agent, const fw_query *query) {
    fw_search *search = scheduler_search(scheduler, agent);
    if (search && !query) {
        search->progress.status = FW_STALE;
        return FW_OK;
    }
    return fw_search_begin(search, query);
}

static int32_t scheduler_count_waiting(const fw_scheduler *scheduler) {
    int32_t waiting = 0;
    for (int32_t agent = 0; agent < scheduler->agent_count; agent++) {
        waiting += scheduler->searches[agent]->progress.status == FW_PENDING;
    }
    return waiting;
}

fw_status fw_scheduler_run(fw_scheduler *scheduler, int32_t budget) {
    if (!scheduler || budget < 0) {
        return FW_BAD_ARGUMENT;
    }
    int32_t waiting = scheduler_count_waiting(scheduler);
    bool out_of_memory = false;
    while (waiting > 0 && budget > 0) {
        int32_t share = fwi_max(budget / waiting, 1);
        for (int32_t visits = 0; visits < scheduler->agent_count && budget > 0; visits++) {
            fw_search *search = scheduler->searches[scheduler->turn];
            scheduler->turn = (scheduler->turn + 1) % scheduler->agent_count;
            if (search->progress.status == FW_PENDING) {
                budget -= fwi_sliced_advance(search, share);
                waiting -= search->progress.status != FW_PENDING;
                out_of_memory |= search->progress.status == FW_OUT_OF_MEMORY;
            }
        }
    }
    return out_of_memory ? FW_OUT_OF_MEMORY : waiting > 0 ? FW_PENDING : FW_OK;
}

fw_status fw_scheduler_result(const fw_scheduler *scheduler, int32_t agent, fw_path *path) {
    const fw_search *search = scheduler_search(scheduler, agent);
    return fwi_path_reset(path) && search ? fwi_search_report(search, path) : FW_BAD_ARGUMENT;
}

fw_status fw_scheduler_snapshot(const fw_scheduler *scheduler, fw_stream *stream) {
    if (!scheduler) {
        return FW_BAD_ARGUMENT;
    }
    fw_stream_write_u32(stream, (uint32_t)scheduler->agent_count);
    fw_stream_write_u32(stream, (uint32_t)scheduler->turn);
    for (int32_t agent = 0; agent < scheduler->agent_count; agent++) {
        fw_search_snapshot(scheduler->searches[agent], stream);
    }
    return fw_stream_status(stream);
}

fw_status fw_scheduler_restore(fw_scheduler *scheduler, fw_stream *stream) {
    if (!scheduler || !stream) {
        return FW_BAD_ARGUMENT;
    }
    uint32_t agent_count = fw_stream_read_u32(stream);
    uint32_t turn = fw_stream_read_u32(stream);
    if (agent_count != (uint32_t)scheduler->agent_count || turn >= agent_count) {
        return FW_BAD_DATA;
    }
    scheduler->turn = (int32_t)turn;
    fw_status status = FW_OK;
    for (int32_t agent = 0; status == FW_OK && agent < scheduler->agent_count; agent++) {
        status = fw_search_restore(scheduler->searches[agent], stream);
    }
    return status;
}
