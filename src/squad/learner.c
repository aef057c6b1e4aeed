#include "squad/learner.h"

#include "core/memory.h"
#include "core/numbers.h"

#include <float.h>

static const float learner_default_rate = 0.1f;

static bool learner_is_fraction(float value) {
    return value >= 0 && value <= 1;
}

fw_status fw_learner_create(const fw_learner_desc *desc, fw_learner **learner) {
    if (!learner) {
        return FW_BAD_ARGUMENT;
    }
    *learner = NULL;
    if (!desc || desc->state_count < 1 || desc->action_count < 1 ||
        !learner_is_fraction(desc->learning_rate) || !learner_is_fraction(desc->discount) ||
        !learner_is_fraction(desc->exploration) || !isfinite(desc->initial_value)) {
        return FW_BAD_ARGUMENT;
    }
    if (desc->state_count > FW_MAX_LEARNED_VALUES / desc->action_count) {
        return FW_OVER_LIMIT;
    }
    size_t size = (size_t)desc->state_count * (size_t)desc->action_count;
    fw_learner *made = fwi_allocate_raw(&desc->allocator, 1, sizeof *made + size * sizeof(float));
    if (!made) {
        return FW_OUT_OF_MEMORY;
    }
    *made = (fw_learner){
        .allocator = desc->allocator,
        .state_count = desc->state_count,
        .action_count = desc->action_count,
        .learning_rate = desc->learning_rate > 0 ? desc->learning_rate : learner_default_rate,
        .discount = desc->discount,
        .exploration = desc->exploration,
        .random = fw_random_seed(desc->seed),
    };
    for (size_t i = 0; i < size; i++) {
        made->values[i] = desc->initial_value;
    }
    *learner = made;
    return FW_OK;
}

void fw_learner_destroy(fw_learner *learner) {
    if (learner) {
        fwi_release(&learner->allocator, learner);
    }
}

fw_status fw_learner_set_rates(fw_learner *learner, float learning_rate, float exploration) {
    if (!learner || !learner_is_fraction(learning_rate) || !learner_is_fraction(exploration)) {
        return FW_BAD_ARGUMENT;
    }
    learner->learning_rate = learning_rate;
    learner->exploration = exploration;
    return FW_OK;
}

static const float *learner_row(const fw_learner *learner, int32_t state) {
    return learner->values + state * learner->action_count;
}

static float learner_top_value(const fw_learner *learner, int32_t state) {
    const float *row = learner_row(learner, state);
    float top = row[0];
    for (int32_t action = 1; action < learner->action_count; action++) {
        top = fwi_maxf(row[action], top);
    }
    return top;
}

/* The action with the top value, after passing over `skipped` others that have it too. */
static int32_t learner_find_action(const float *row, float top, uint32_t skipped) {
    int32_t action = 0;
    while (row[action] != top || skipped-- > 0) {
        action++;
    }
    return action;
}

static bool learner_has_state(const fw_learner *learner, int32_t state) {
    return state >= 0 && state < learner->state_count;
}

static bool learner_takes_states(const fw_learner *learner, const int32_t *states, int32_t count,
                                 const int32_t *actions) {
    bool valid = learner && count >= 0 && (count == 0 || (states && actions));
    for (int32_t i = 0; valid && i < count; i++) {
        valid = learner_has_state(learner, states[i]);
    }
    return valid;
}

static int32_t learner_choose_one(fw_learner *learner, int32_t state) {
    if (fw_random_chance(&learner->random, learner->exploration)) {
        return (int32_t)fw_random_below(&learner->random, (uint32_t)learner->action_count);
    }
    const float *row = learner_row(learner, state);
    float top = learner_top_value(learner, state);
    uint32_t ties = 0;
    for (int32_t action = 0; action < learner->action_count; action++) {
        ties += row[action] == top;
    }
    return learner_find_action(row, top, ties > 1 ? fw_random_below(&learner->random, ties) : 0);
}

fw_status fw_learner_choose(fw_learner *learner, const int32_t *states, int32_t count,
                            int32_t *actions) {
    if (!learner_takes_states(learner, states, count, actions)) {
        return FW_BAD_ARGUMENT;
    }
    for (int32_t i = 0; i < count; i++) {
        actions[i] = learner_choose_one(learner, states[i]);
    }
    return FW_OK;
}

fw_status fw_learner_best(const fw_learner *learner, const int32_t *states, int32_t count,
                          int32_t *actions) {
    if (!learner_takes_states(learner, states, count, actions)) {
        return FW_BAD_ARGUMENT;
    }
    for (int32_t i = 0; i < count; i++) {
        actions[i] = learner_find_action(learner_row(learner, states[i]),
                                         learner_top_value(learner, states[i]), 0);
    }
    return FW_OK;
}

static bool learner_takes_experience(const fw_learner *learner, const fw_experience *step) {
    return learner_has_state(learner, step->state) && step->action >= 0 &&
           step->action < learner->action_count && isfinite(step->reward) &&
           (step->next_state == FW_EPISODE_END || learner_has_state(learner, step->next_state));
}

/* Sums in double and saturates, so that no run of rewards can bring infinity into the table. */
static void learner_update_one(fw_learner *learner, const fw_experience *step) {
    double target = step->reward;
    if (step->next_state != FW_EPISODE_END) {
        target += (double)learner->discount * learner_top_value(learner, step->next_state);
    }
    float *value = &learner->values[step->state * learner->action_count + step->action];
    double learned = *value + learner->learning_rate * (target - *value);
    *value = learned > FLT_MAX ? FLT_MAX : learned < -FLT_MAX ? -FLT_MAX : (float)learned;
}

fw_status fw_learner_update(fw_learner *learner, const fw_experience *experiences, int32_t count) {
    bool valid = learner && count >= 0 && (count == 0 || experiences);
    for (int32_t i = 0; valid && i < count; i++) {
        valid = learner_takes_experience(learner, &experiences[i]);
    }
    for (int32_t i = 0; valid && i < count; i++) {
        learner_update_one(learner, &experiences[i]);
    }
    return valid ? FW_OK : FW_BAD_ARGUMENT;
}

const float *fw_learner_values(const fw_learner *learner, int32_t *state_count,
                               int32_t *action_count) {
    if (state_count) {
        *state_count = learner ? learner->state_count : 0;
    }
    if (action_count) {
        *action_count = learner ? learner->action_count : 0;
    }
    return learner ? learner->values : NULL;
}

void fw_learner_draw(const fw_learner *learner, int32_t first, int32_t count, fw_draw_list *list) {
    static const fw_color worst = 0x363d5affu, best = 0xf68f3cffu, chosen = 0xf6f4eeffu;
    if (!learner || !learner_has_state(learner, first) || count < 1) {
        return;
    }
    int32_t width = learner->action_count;
    int32_t size = fwi_min(count, learner->state_count - first) * width;
    const float *values = learner_row(learner, first);
    float low = values[0], high = values[0];
    for (int32_t i = 1; i < size; i++) {
        low = fwi_minf(low, values[i]);
        high = fwi_maxf(high, values[i]);
    }
    for (int32_t row = 0; row * width < size; row++) {
        float top = learner_top_value(learner, first + row);
        for (int32_t action = 0; action < width; action++) {
            float value = values[row * width + action];
            double share = high > low ? ((double)value - low) / ((double)high - low) : 0;
            fw_rect box = {(float)action, (float)row, 0.92f, 0.92f};
            fw_draw_rect(list, box, fw_color_mix(worst, best, (float)share));
            if (value == top && value > low) {
                fw_draw_frame(list, box, 0.1f, chosen);
            }
        }
    }
}
