/* Snapshots and hashes of a pool. Both cover only what is live, so an empty pool is cheap. */
#include "bullets/pool.h"
#include "core/cpu.h"
#include "foewit/hash.h"

/* One walk over the state measures, saves or restores it. */
typedef struct pool_transfer {
    fw_stream *stream; /* NULL only measures */
    bool restoring;
    uint64_t size;
} pool_transfer;

static void pool_transfer_items(pool_transfer *transfer, void *items, int32_t count, size_t size) {
    transfer->size += (size_t)count * size;
    if (transfer->restoring) {
        fw_stream_read(transfer->stream, items, (size_t)count * size);
    } else if (transfer->stream) {
        fw_stream_write(transfer->stream, items, (size_t)count * size);
    }
}

static void pool_transfer_arrays(pool_transfer *transfer, const fw_bullets *pool) {
    const fwi_pool_counts *now = &pool->now;
    for (size_t i = 0; i < FWI_BULLET_COLUMNS; i++) {
        pool_transfer_items(transfer, pool->columns + i * pool->column_size, now->totals.bullets,
                            FWI_BULLET_CELL);
    }
    int32_t blocks = (now->steered + FWI_STEERING_LANES - 1) / FWI_STEERING_LANES;
    pool_transfer_items(transfer, pool->steering, blocks, sizeof *pool->steering);
    pool_transfer_items(transfer, pool->slots, now->slots_used, sizeof *pool->slots);
    pool_transfer_items(transfer, pool->glides, now->gliding, sizeof *pool->glides);
    pool_transfer_items(transfer, pool->departed, now->departed, sizeof *pool->departed);
    pool_transfer_items(transfer, pool->emitters, now->emitters_used, sizeof *pool->emitters);
    pool_transfer_items(transfer, pool->emitter_threads, now->emitters_used * pool->threads_each,
                        pool->thread_size);
    for (int32_t i = 0; i < now->totals.bullets; i++) {
        int32_t slot = pool->slot[i];
        if (i < now->steered) {
            pool_transfer_items(transfer, &pool->motions[slot], 1, sizeof *pool->motions);
        } else if (pool->slots[slot].scripted) {
            pool_transfer_items(transfer, fwi_bullet_body(pool, slot), 1,
                                fwi_bullet_script_size(pool));
        }
    }
}

/* Tells apart pools that cannot take each other's snapshots. */
static uint64_t pool_shape(const fw_bullets *pool) {
    uint64_t shape = fw_hash_u64((uint64_t)pool->capacity, (uint64_t)pool->emitter_capacity);
    shape = fw_hash_u64(shape, pool->thread_size);
    for (int32_t i = 0; i < pool->pattern_count; i++) {
        shape = fw_hash_u64(shape, pool->patterns[i]->fingerprint);
    }
    return shape;
}

fw_status fw_bullets_snapshot(const fw_bullets *bullets, fw_stream *stream) {
    if (!bullets || !stream) {
        return FW_BAD_ARGUMENT;
    }
    pool_transfer measuring = {0};
    pool_transfer_arrays(&measuring, bullets);
    fw_stream_write_u64(stream, pool_shape(bullets));
    fw_stream_write_u64(stream, measuring.size + sizeof bullets->now);
    fw_stream_write(stream, &bullets->now, sizeof bullets->now);
    pool_transfer_arrays(&(pool_transfer){.stream = stream}, bullets);
    return fw_stream_status(stream);
}

fw_status fw_bullets_restore(fw_bullets *bullets, fw_stream *stream) {
    if (!bullets || !stream) {
        return FW_BAD_ARGUMENT;
    }
    uint64_t shape = fw_stream_read_u64(stream);
    uint64_t size = fw_stream_read_u64(stream);
    if (fw_stream_status(stream) != FW_OK || shape != pool_shape(bullets) ||
        size > fw_stream_remaining(stream)) {
        return FW_BAD_DATA;
    }
    fw_stream_read(stream, &bullets->now, sizeof bullets->now);
    pool_transfer_arrays(&(pool_transfer){.stream = stream, .restoring = true}, bullets);
    return fw_stream_status(stream);
}

static uint64_t pool_hash_thread(uint64_t hash, const fwi_script_thread *thread) {
    hash = fw_hash_bytes(hash, thread, offsetof(fwi_script_thread, ramps));
    for (uint32_t left = thread->changing; left; left &= left - 1) {
        hash = fw_hash_bytes(hash, &thread->ramps[fwi_lowest_bit(left)], sizeof *thread->ramps);
    }
    return fw_hash_bytes(hash, thread->stack, thread->top * sizeof *thread->stack);
}

uint64_t fw_bullets_hash(const fw_bullets *bullets) {
    if (!bullets) {
        return 0;
    }
    const fwi_pool_counts *now = &bullets->now;
    uint64_t hash = fw_hash_u64(now->random.state, (uint64_t)now->frame);
    hash = fw_hash_bytes(hash, &now->totals, sizeof now->totals);
    for (size_t i = 0; i < FWI_BULLET_COLUMNS; i++) {
        hash = fw_hash_bytes(hash, bullets->columns + i * bullets->column_size,
                             (size_t)now->totals.bullets * FWI_BULLET_CELL);
    }
    for (int32_t i = 0; i < now->totals.bullets; i++) {
        int32_t slot = bullets->slot[i];
        if (i < now->steered) {
            hash = fw_hash_bytes(hash, &bullets->motions[slot], sizeof *bullets->motions);
        } else if (bullets->slots[slot].scripted) {
            hash = fw_hash_bytes(hash, fwi_bullet_body(bullets, slot), sizeof(fwi_script_body));
            hash = pool_hash_thread(hash, fwi_bullet_thread(bullets, slot));
        }
    }
    for (int32_t i = 0; i < now->emitters_used; i++) {
        const fwi_emitter *emitter = &bullets->emitters[i];
        hash = fw_hash_u64(hash, emitter->generation);
        hash = fw_hash_bytes(hash, &emitter->position, sizeof emitter->position);
        hash = fw_hash_bytes(hash, &emitter->body, sizeof emitter->body);
        for (int32_t top = 0; top < bullets->patterns[emitter->setup.pattern]->top_count; top++) {
            hash = pool_hash_thread(hash, fwi_emitter_thread(bullets, i, top));
        }
    }
    return hash;
}
