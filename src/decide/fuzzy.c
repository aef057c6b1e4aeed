/* Fuzzy state machines: min and max for AND and OR, and outputs averaged by degree. */
#include "decide/fuzzy_terms.h"

#include <float.h>

typedef struct fuzzy_rule {
    fwi_terms terms;
    int32_t state;
    float weight;
    bool any;
} fuzzy_rule;

typedef struct fuzzy_state {
    const char *name;
    float rise, fall;
} fuzzy_state;

struct fw_fuzzy {
    fwi_arena arena;
    int32_t input_count, output_count, state_count, rule_count;
    fuzzy_state *states;
    fuzzy_rule *rules;
    float *outputs; /* a row a state */
};

/* Keeps a sum over all the states finite. */
#define FUZZY_OUTPUT_LIMIT (FLT_MAX / (2 * FW_FUZZY_MAX))

static bool fuzzy_counts_are_valid(const fw_fuzzy_desc *desc) {
    return desc->input_count >= 0 && desc->output_count >= 0 && desc->states &&
           desc->state_count > 0 && desc->rule_count >= 0 && (desc->rules || desc->rule_count == 0);
}

static fw_status fuzzy_copy_states(fw_fuzzy *fuzzy, const fw_fuzzy_desc *desc, fw_error *error) {
    for (int32_t i = 0; i < desc->state_count; i++) {
        const fw_fuzzy_state *state = &desc->states[i];
        const float rates[] = {state->rise, state->fall};
        if (!fwi_rows_within(rates, 1, 2, 0, FLT_MAX) ||
            !fwi_rows_within(state->outputs, 1, desc->output_count, -FUZZY_OUTPUT_LIMIT,
                             FUZZY_OUTPUT_LIMIT)) {
            return fw_error_set(error, FW_BAD_ARGUMENT, NULL, 0,
                                "state %d needs finite outputs, and rates of 0 or more", (int)i);
        }
        fuzzy->states[i] =
            (fuzzy_state){fwi_bar_name(&fuzzy->arena, state->name), state->rise, state->fall};
        if (!fuzzy->states[i].name) {
            return fw_error_set(error, FW_OUT_OF_MEMORY, NULL, 0, "out of memory");
        }
        for (int32_t k = 0; k < desc->output_count; k++) {
            fuzzy->outputs[i * desc->output_count + k] = state->outputs[k];
        }
    }
    return FW_OK;
}

static fw_status fuzzy_copy_rules(fw_fuzzy *fuzzy, const fw_fuzzy_desc *desc, fw_error *error) {
    for (int32_t i = 0; i < desc->rule_count; i++) {
        const fw_fuzzy_rule *given = &desc->rules[i];
        fuzzy_rule *rule = &fuzzy->rules[i];
        const char *fault = given->state < 0 || given->state >= desc->state_count
                                ? "its state does not exist"
                            : !(given->weight >= 0 && given->weight <= 1)
                                ? "its weight must be from 0 to 1"
                                : fwi_terms_compile(given->terms, desc->input_count,
                                                    desc->state_count, &rule->terms);
        if (fault) {
            return fw_error_set(error, FW_BAD_ARGUMENT, NULL, 0, "rule %d: %s", (int)i, fault);
        }
        rule->state = given->state;
        rule->weight = given->weight > 0 ? given->weight : 1;
        rule->any = given->any && rule->terms.count > 0;
    }
    return FW_OK;
}

static fw_status fuzzy_fill(fw_fuzzy *fuzzy, const fw_fuzzy_desc *desc, fw_error *error) {
    size_t states = (size_t)desc->state_count;
    fuzzy->states = fwi_arena_take(&fuzzy->arena, states, sizeof(fuzzy_state));
    fuzzy->rules = fwi_arena_take(&fuzzy->arena, (size_t)desc->rule_count, sizeof(fuzzy_rule));
    fuzzy->outputs =
        fwi_arena_take(&fuzzy->arena, states * (size_t)desc->output_count, sizeof(float));
    if (!fuzzy->states || !fuzzy->rules || !fuzzy->outputs) {
        return fw_error_set(error, FW_OUT_OF_MEMORY, NULL, 0, "out of memory");
    }
    fw_status status = fuzzy_copy_states(fuzzy, desc, error);
    return status == FW_OK ? fuzzy_copy_rules(fuzzy, desc, error) : status;
}

fw_status fw_fuzzy_create(const fw_fuzzy_desc *desc, fw_fuzzy **fuzzy, fw_error *error) {
    if (fuzzy) {
        *fuzzy = NULL;
    }
    if (!fuzzy || !desc || !fuzzy_counts_are_valid(desc)) {
        return fw_error_set(error, FW_BAD_ARGUMENT, NULL, 0,
                            "a fuzzy machine needs a table of states, and no negative count");
    }
    if (fwi_max(desc->state_count, fwi_max(desc->input_count, desc->output_count)) > FW_FUZZY_MAX) {
        return fw_error_set(error, FW_OVER_LIMIT, NULL, 0, "over %d states, inputs or outputs",
                            FW_FUZZY_MAX);
    }
    fw_fuzzy *made = fwi_allocate(&desc->allocator, 1, sizeof *made);
    if (!made) {
        return fw_error_set(error, FW_OUT_OF_MEMORY, NULL, 0, "out of memory");
    }
    *made = (fw_fuzzy){.arena = {desc->allocator},
                       .input_count = desc->input_count,
                       .output_count = desc->output_count,
                       .state_count = desc->state_count,
                       .rule_count = desc->rule_count};
    fw_status status = fuzzy_fill(made, desc, error);
    if (status == FW_OK) {
        *fuzzy = made;
    } else {
        fw_fuzzy_destroy(made);
    }
    return status;
}

void fw_fuzzy_destroy(fw_fuzzy *fuzzy) {
    if (fuzzy) {
        fwi_arena_release(&fuzzy->arena);
        fwi_release(&fuzzy->arena.allocator, fuzzy);
    }
}

/* The caller's arrays, and the agents that are being worked on. */
typedef struct fuzzy_batch {
    const float *inputs;
    float *degrees, *outputs;
    size_t first, lanes;
} fuzzy_batch;

/* Raises each lane's target to the strength of the rule. */
FWI_INLINE void fuzzy_apply(const fw_fuzzy *fuzzy, const fuzzy_rule *rule, fuzzy_batch batch,
                            float *targets) {
    float strengths[FWI_LANES], degrees[FWI_LANES];
    for (size_t i = 0; i < batch.lanes; i++) {
        strengths[i] = rule->any ? 0 : 1;
    }
    for (int32_t k = 0; k < rule->terms.count; k++) {
        const fwi_term *term = &rule->terms.items[k];
        const float *rows = term->reads_state ? batch.degrees : batch.inputs;
        size_t stride = (size_t)(term->reads_state ? fuzzy->state_count : fuzzy->input_count);
        fwi_term_degrees(term, rows + batch.first * stride + term->input, stride, batch.lanes,
                         degrees);
        for (size_t i = 0; i < batch.lanes; i++) {
            strengths[i] =
                rule->any ? fwi_maxf(strengths[i], degrees[i]) : fwi_minf(strengths[i], degrees[i]);
        }
    }
    for (size_t i = 0; i < batch.lanes; i++) {
        targets[i] = fwi_maxf(targets[i], strengths[i] * rule->weight);
    }
}

/* `degrees` has the lanes of each state side by side. */
FWI_INLINE void fuzzy_blend(const fw_fuzzy *fuzzy, const float *degrees, fuzzy_batch batch) {
    size_t output_count = (size_t)fuzzy->output_count;
    for (size_t k = 0; k < output_count; k++) {
        float sums[FWI_LANES] = {0}, totals[FWI_LANES] = {0};
        for (size_t state = 0; state < (size_t)fuzzy->state_count; state++) {
            for (size_t i = 0; i < batch.lanes; i++) {
                float degree = degrees[state * batch.lanes + i];
                sums[i] += degree * fuzzy->outputs[state * output_count + k];
                totals[i] += degree;
            }
        }
        for (size_t i = 0; i < batch.lanes; i++) {
            /* Where no state is active the sum is 0 as well. */
            batch.outputs[(batch.first + i) * output_count + k] =
                sums[i] / (totals[i] + (float)(totals[i] == 0));
        }
    }
}

/* All rules read the degrees from before the step, so their order does not matter. */
FWI_INLINE void fuzzy_advance(const fw_fuzzy *fuzzy, float elapsed, fuzzy_batch batch) {
    size_t state_count = (size_t)fuzzy->state_count;
    float next[FW_FUZZY_MAX * FWI_LANES];
    memset(next, 0, state_count * batch.lanes * sizeof *next);
    for (const fuzzy_rule *rule = fuzzy->rules; rule < fuzzy->rules + fuzzy->rule_count; rule++) {
        fuzzy_apply(fuzzy, rule, batch, &next[(size_t)rule->state * batch.lanes]);
    }
    for (size_t k = 0; k < state_count; k++) {
        const fuzzy_state *state = &fuzzy->states[k];
        float fall = state->fall > 0 ? state->fall * elapsed : INFINITY;
        float rise = state->rise > 0 ? state->rise * elapsed : INFINITY;
        for (size_t i = 0; i < batch.lanes; i++) {
            float *degree = &batch.degrees[(batch.first + i) * state_count + k];
            float *target = &next[k * batch.lanes + i];
            *degree = *target = fwi_clampf(*target, *degree - fall, *degree + rise);
        }
    }
    if (batch.outputs) {
        fuzzy_blend(fuzzy, next, batch);
    }
}

fw_status fw_fuzzy_step(const fw_fuzzy *fuzzy, int32_t count, const float *inputs, float elapsed,
                        float *degrees, float *outputs) {
    if (!fuzzy || !(elapsed >= 0 && elapsed <= FLT_MAX) ||
        !fwi_rows_within(inputs, count, fuzzy->input_count, -FLT_MAX, FLT_MAX) ||
        !fwi_rows_within(degrees, count, fuzzy->state_count, 0, 1)) {
        return FW_BAD_ARGUMENT;
    }
    size_t first = 0;
    for (; first + FWI_LANES <= (size_t)count; first += FWI_LANES) {
        fuzzy_advance(fuzzy, elapsed, (fuzzy_batch){inputs, degrees, outputs, first, FWI_LANES});
    }
    for (; first < (size_t)count; first++) {
        fuzzy_advance(fuzzy, elapsed, (fuzzy_batch){inputs, degrees, outputs, first, 1});
    }
    return FW_OK;
}

void fw_fuzzy_draw(const fw_fuzzy *fuzzy, const float *degrees, fw_rect box, fw_draw_list *list) {
    for (int32_t i = 0; fuzzy && degrees && i < fuzzy->state_count; i++) {
        fwi_bar_draw(list, box, i, fuzzy->state_count, fuzzy->states[i].name, degrees[i],
                     degrees[i] >= 0.5f);
    }
}
