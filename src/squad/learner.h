#ifndef FOEWIT_SQUAD_LEARNER_H
#define FOEWIT_SQUAD_LEARNER_H

#include "foewit/learn.h"
#include "foewit/random.h"

struct fw_learner {
    fw_allocator allocator;
    int32_t state_count, action_count;
    float learning_rate, discount, exploration;
    fw_random random;
    float values[];
};

static inline size_t fwi_learner_size(const fw_learner *learner) {
    return (size_t)learner->state_count * (size_t)learner->action_count;
}

#endif
