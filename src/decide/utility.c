/* Utility selection: score every option, and keep the current one unless it is clearly beaten. */
#include "decide/fuzzy_terms.h"

#include <float.h>

typedef struct utility_option {
    fwi_terms terms;
    float weight;
    const char *name;
} utility_option;

struct fw_utility {
    fwi_arena arena;
    int32_t input_count, option_count;
    float inertia, greatest_weight;
    utility_option options[];
};

static fw_status utility_copy_options(fw_utility *utility, const fw_utility_desc *desc,
                                      fw_error *error) {
    for (int32_t i = 0; i < desc->option_count; i++) {
        const fw_utility_option *given = &desc->options[i];
        utility_option *option = &utility->options[i];
        const char *fault =
            fwi_rows_within(&given->weight, 1, 1, 0, FLT_MAX)
                ? fwi_terms_compile(given->terms, desc->input_count, 0, &option->terms)
                : "its weight must be 0 or more";
        if (fault) {
            return fw_error_set(error, FW_BAD_ARGUMENT, NULL, 0, "option %d: %s", (int)i, fault);
        }
        option->weight = given->weight > 0 ? given->weight : 1;
        option->name = fwi_bar_name(&utility->arena, given->name);
        if (!option->name) {
            return fw_error_set(error, FW_OUT_OF_MEMORY, NULL, 0, "out of memory");
        }
        utility->greatest_weight = fwi_maxf(utility->greatest_weight, option->weight);
    }
    return FW_OK;
}

fw_status fw_utility_create(const fw_utility_desc *desc, fw_utility **utility, fw_error *error) {
    if (utility) {
        *utility = NULL;
    }
    if (!utility || !desc || !desc->options || desc->option_count < 1 ||
        desc->option_count > FW_FUZZY_MAX || desc->input_count < 0 ||
        desc->input_count > FW_FUZZY_MAX || !fwi_rows_within(&desc->inertia, 1, 1, 0, FLT_MAX)) {
        return fw_error_set(error, FW_BAD_ARGUMENT, NULL, 0,
                            "a selector takes 1 to %d options, up to as many inputs, and an "
                            "inertia of 0 or more",
                            FW_FUZZY_MAX);
    }
    fw_utility *made = fwi_allocate(
        &desc->allocator, 1, sizeof *made + (size_t)desc->option_count * sizeof(utility_option));
    if (!made) {
        return fw_error_set(error, FW_OUT_OF_MEMORY, NULL, 0, "out of memory");
    }
    made->arena.allocator = desc->allocator;
    made->input_count = desc->input_count;
    made->option_count = desc->option_count;
    made->inertia = desc->inertia;
    fw_status status = utility_copy_options(made, desc, error);
    if (status != FW_OK) {
        fw_utility_destroy(made);
        return status;
    }
    *utility = made;
    return FW_OK;
}

void fw_utility_destroy(fw_utility *utility) {
    if (utility) {
        fwi_arena_release(&utility->arena);
        fwi_release(&utility->arena.allocator, utility);
    }
}

static int32_t utility_pick(const fw_utility *utility, const float *inputs, size_t row,
                            int32_t current, float *scores) {
    int32_t best = 0;
    for (int32_t i = 0; i < utility->option_count; i++) {
        const utility_option *option = &utility->options[i];
        float score = option->weight;
        for (int32_t k = 0; k < option->terms.count; k++) {
            const fwi_term *term = &option->terms.items[k];
            score *= fwi_term_degree(term, inputs[row + (size_t)term->input]);
        }
        scores[i] = score;
        best = score > scores[best] ? i : best;
    }
    if (scores[best] <= 0) {
        return -1;
    }
    bool holds = current >= 0 && scores[current] * (1 + utility->inertia) >= scores[best];
    return holds ? current : best;
}

fw_status fw_utility_select(const fw_utility *utility, int32_t count, const float *inputs,
                            int32_t *choices, float *scores) {
    if (!utility || (!choices && count > 0) ||
        !fwi_rows_within(inputs, count, utility->input_count, -FLT_MAX, FLT_MAX)) {
        return FW_BAD_ARGUMENT;
    }
    for (int32_t agent = 0; agent < count; agent++) {
        if (choices[agent] < -1 || choices[agent] >= utility->option_count) {
            return FW_BAD_ARGUMENT;
        }
    }
    float unwanted[FW_FUZZY_MAX] = {0};
    for (size_t agent = 0; agent < (size_t)count; agent++) {
        float *own = scores ? scores + agent * (size_t)utility->option_count : unwanted;
        choices[agent] = utility_pick(utility, inputs, agent * (size_t)utility->input_count,
                                      choices[agent], own);
    }
    return FW_OK;
}

void fw_utility_draw(const fw_utility *utility, const float *scores, int32_t choice, fw_rect box,
                     fw_draw_list *list) {
    for (int32_t i = 0; utility && scores && i < utility->option_count; i++) {
        fwi_bar_draw(list, box, i, utility->option_count, utility->options[i].name,
                     scores[i] / utility->greatest_weight, i == choice);
    }
}
