#include "squad/learner.h"

#include "foewit/hash.h"

#include <math.h>

enum { LEARNER_VERSION = 1 };
static const char learner_tag[] = "FWQL";

/* What a snapshot holds before the table. It has no padding. */
typedef struct learner_head {
    fw_random random;
    int32_t state_count, action_count;
    float learning_rate, exploration;
} learner_head;

uint64_t fw_learner_hash(const fw_learner *learner) {
    if (!learner) {
        return 0;
    }
    uint64_t hash = fw_hash_u64(0, learner->random.state);
    hash = fw_hash_float(hash, learner->learning_rate);
    hash = fw_hash_float(hash, learner->exploration);
    return fw_hash_bytes(hash, learner->values, fwi_learner_size(learner) * sizeof(float));
}

fw_status fw_learner_snapshot(const fw_learner *learner, fw_stream *stream) {
    if (!learner) {
        return FW_BAD_ARGUMENT;
    }
    learner_head head = {learner->random, learner->state_count, learner->action_count,
                         learner->learning_rate, learner->exploration};
    fw_stream_write(stream, &head, sizeof head);
    return fw_stream_write(stream, learner->values, fwi_learner_size(learner) * sizeof(float));
}

fw_status fw_learner_restore(fw_learner *learner, fw_stream *stream) {
    if (!learner || !stream) {
        return FW_BAD_ARGUMENT;
    }
    learner_head head;
    size_t bytes = fwi_learner_size(learner) * sizeof(float);
    if (fw_stream_read(stream, &head, sizeof head) != FW_OK ||
        head.state_count != learner->state_count || head.action_count != learner->action_count ||
        fw_stream_remaining(stream) < bytes) {
        return FW_BAD_DATA;
    }
    learner->random = head.random;
    learner->learning_rate = head.learning_rate;
    learner->exploration = head.exploration;
    return fw_stream_read(stream, learner->values, bytes);
}

fw_status fw_learner_save(const fw_learner *learner, fw_stream *stream) {
    if (!learner) {
        return FW_BAD_ARGUMENT;
    }
    size_t record = fw_stream_begin_record(stream, learner_tag, LEARNER_VERSION);
    fw_stream_write_u32(stream, (uint32_t)learner->state_count);
    fw_stream_write_u32(stream, (uint32_t)learner->action_count);
    fw_stream_write_float(stream, learner->discount);
    fw_stream_write_float(stream, learner->learning_rate);
    fw_stream_write_float(stream, learner->exploration);
    fw_stream_write_u64(stream, learner->random.state);
    for (size_t i = 0; i < fwi_learner_size(learner); i++) {
        fw_stream_write_float(stream, learner->values[i]);
    }
    return fw_stream_end_record(stream, record);
}

static bool learner_read_state(fw_learner *learner, fw_stream *stream) {
    float learning_rate = fw_stream_read_float(stream);
    float exploration = fw_stream_read_float(stream);
    learner->random.state = fw_stream_read_u64(stream);
    bool valid = fw_learner_set_rates(learner, learning_rate, exploration) == FW_OK;
    for (size_t i = 0; valid && i < fwi_learner_size(learner); i++) {
        learner->values[i] = fw_stream_read_float(stream);
        valid = isfinite(learner->values[i]);
    }
    return valid && fw_stream_status(stream) == FW_OK;
}

fw_status fw_learner_load(fw_stream *stream, const fw_allocator *allocator, fw_learner **learner,
                          fw_error *error) {
    if (!learner) {
        return fw_error_set(error, FW_BAD_ARGUMENT, NULL, 0, "there is no place for the learner");
    }
    *learner = NULL;
    fw_status status = fw_stream_open_record(stream, learner_tag, LEARNER_VERSION, NULL, error);
    if (status != FW_OK) {
        return status;
    }
    fw_learner_desc desc = {.allocator = allocator ? *allocator : (fw_allocator){0}};
    desc.state_count = (int32_t)fw_stream_read_u32(stream);
    desc.action_count = (int32_t)fw_stream_read_u32(stream);
    desc.discount = fw_stream_read_float(stream);
    uint64_t claimed = (uint64_t)(uint32_t)desc.state_count * (uint32_t)desc.action_count;
    bool present = claimed <= fw_stream_remaining(stream) / sizeof(float);
    status = present ? fw_learner_create(&desc, learner) : FW_BAD_DATA;
    if (status == FW_OUT_OF_MEMORY) {
        return fw_error_set(error, status, NULL, 0, "%s", fw_status_name(status));
    }
    if (status != FW_OK || !learner_read_state(*learner, stream)) {
        fw_learner_destroy(*learner);
        *learner = NULL;
        return fw_error_set(error, FW_BAD_DATA, NULL, 0,
                            "the learned table has a size, a rate or a value out of range");
    }
    return FW_OK;
}
