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
    if (!utility || !desc || !desc->options || desc->option_count < 1 || desc->input_count < 0 ||
        !fwi_rows_within(&desc->inertia, 1, 1, 0, FLT_MAX)) {
        return fw_error_set(
            error, FW_BAD_ARGUMENT, NULL, 0,
            "a selector needs a table of options, and no negative count or inertia");
    }
    if (fwi_max(desc->option_count, desc->input_count) > FW_FUZZY_MAX) {
        return fw_error_set(error, FW_OVER_LIMIT, NULL, 0, "over %d options or inputs",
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

/* The caller's arrays, and the agents that are being worked on. */
typedef struct utility_batch {
    const float *inputs;
    int32_t *choices;
    float *scores;
    size_t first, lanes;
} utility_batch;

FWI_INLINE void utility_score(const fw_utility *utility, const utility_option *option,
                              utility_batch batch, float *scores) {
    size_t stride = (size_t)utility->input_count;
    float degrees[FWI_LANES];
    for (size_t i = 0; i < batch.lanes; i++) {
        scores[i] = option->weight;
    }
    for (int32_t k = 0; k < option->terms.count; k++) {
        const fwi_term *term = &option->terms.items[k];
        fwi_term_degrees(term, batch.inputs + batch.first * stride + term->input, stride,
                         batch.lanes, degrees);
        for (size_t i = 0; i < batch.lanes; i++) {
            scores[i] *= degrees[i];
        }
    }
}

FWI_INLINE void utility_pick(const fw_utility *utility, utility_batch batch) {
    int32_t *choices = batch.choices + batch.first, best[FWI_LANES];
    float scores[FWI_LANES], best_scores[FWI_LANES] = {0}, held_scores[FWI_LANES] = {0};
    memset(best, -1, sizeof best);
    for (int32_t option = 0; option < utility->option_count; option++) {
        utility_score(utility, &utility->options[option], batch, scores);
        for (size_t i = 0; i < batch.lanes; i++) {
            float score = scores[i], held_score = held_scores[i];
            best[i] = score > best_scores[i] ? option : best[i];
            held_scores[i] = choices[i] == option ? score : held_score;
        }
        /* Joined to the loop above, this makes gcc branch. */
        for (size_t i = 0; i < batch.lanes; i++) {
            best_scores[i] = fwi_maxf(scores[i], best_scores[i]);
        }
        for (size_t i = 0; batch.scores && i < batch.lanes; i++) {
            batch.scores[(batch.first + i) * (size_t)utility->option_count + option] = scores[i];
        }
    }
    for (size_t i = 0; i < batch.lanes; i++) {
        bool holds = (best[i] >= 0) & (held_scores[i] * (1 + utility->inertia) >= best_scores[i]);
        choices[i] = holds ? choices[i] : best[i];
    }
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
    size_t first = 0;
    for (; first + FWI_LANES <= (size_t)count; first += FWI_LANES) {
        utility_pick(utility, (utility_batch){inputs, choices, scores, first, FWI_LANES});
    }
    for (; first < (size_t)count; first++) {
        utility_pick(utility, (utility_batch){inputs, choices, scores, first, 1});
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
