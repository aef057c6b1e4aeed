/* Copies of running state for rollback. An agent's state has no pointer, and its padding
 * is zero. */
#include "decide/agents.h"

static size_t snapshot_own_size(const fw_agents *agents) {
    return (size_t)agents->desc.count * agents->brain->agent_size;
}

/* Tells apart sets whose states cannot be exchanged. */
static uint64_t snapshot_stamp(const fw_agents *agents) {
    uint64_t stamp = fw_hash_u64(agents->brain->fingerprint, (uint64_t)agents->desc.count);
    for (int32_t i = 0; i < agents->nested_count; i++) {
        stamp = fw_hash_u64(stamp, snapshot_stamp(agents->nested[i].agents));
    }
    return stamp;
}

static void snapshot_write(const fw_agents *agents, fw_stream *stream) {
    fw_stream_write(stream, agents->states, snapshot_own_size(agents));
    for (int32_t i = 0; i < agents->nested_count; i++) {
        snapshot_write(agents->nested[i].agents, stream);
    }
}

static void snapshot_read(fw_agents *agents, fw_stream *stream) {
    fw_stream_read(stream, agents->states, snapshot_own_size(agents));
    for (int32_t i = 0; i < agents->nested_count; i++) {
        snapshot_read(agents->nested[i].agents, stream);
    }
}

fw_status fw_agents_snapshot(const fw_agents *agents, fw_stream *stream) {
    if (!agents || agents->busy) {
        return FW_BAD_ARGUMENT;
    }
    fw_stream_write_u64(stream, snapshot_stamp(agents));
    snapshot_write(agents, stream);
    return fw_stream_status(stream);
}

fw_status fw_agents_restore(fw_agents *agents, fw_stream *stream) {
    if (!agents || agents->busy || !stream) {
        return FW_BAD_ARGUMENT;
    }
    if (fw_stream_read_u64(stream) != snapshot_stamp(agents) ||
        fw_stream_remaining(stream) < fw_agents_state_size(agents) * (size_t)agents->desc.count) {
        return FW_BAD_DATA;
    }
    snapshot_read(agents, stream);
    return fw_stream_status(stream);
}

uint64_t fw_agents_hash(const fw_agents *agents) {
    uint64_t hash = 0;
    for (int32_t i = 0; agents && i < agents->desc.count; i++) {
        size_t size = agents->brain->lull_at ? agents->brain->lull_at : agents->agent_size;
        hash = fw_hash_bytes(hash, fwi_agents_state(agents, i), size);
    }
    for (int32_t i = 0; agents && i < agents->nested_count; i++) {
        hash = fw_hash_u64(hash, fw_agents_hash(agents->nested[i].agents));
    }
    return hash;
}
