/* The input is the body of a record, so that the checksum does not turn every change away. */
#include "foewit/learn.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fw_stream *stream;
    if (fw_stream_create(NULL, &stream) != FW_OK) {
        return 0;
    }
    size_t record = fw_stream_begin_record(stream, "FWQL", 1);
    size_t header = fw_stream_size(stream);
    if (size > header) {
        fw_stream_write(stream, data + header, size - header);
    }
    fw_stream_end_record(stream, record);
    fw_learner *learner;
    if (fw_learner_load(stream, NULL, &learner, NULL) == FW_OK) {
        fw_experience step = {.reward = 1};
        fw_learner_choose(learner, &step.state, 1, &step.action);
        fw_learner_update(learner, &step, 1);
        fw_learner_destroy(learner);
    }
    fw_stream_destroy(stream);
    return 0;
}
