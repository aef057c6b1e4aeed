/* The cost for each agent of a fuzzy machine and of utility selection, in a batch and alone. */
#include "bench.h"

#include "foewit/fuzzy.h"

enum { AGENTS = 100000, TICKS = 10, INPUTS = 3, STATES = 4 };

static float inputs[AGENTS * INPUTS], degrees[AGENTS * STATES], speeds[AGENTS];
static int32_t choices[AGENTS];

static void time_both(const fw_fuzzy *fuzzy, const fw_utility *utility, int32_t batch) {
    double start = bench_seconds();
    for (int32_t i = 0; i < AGENTS * TICKS; i += batch) {
        int32_t first = i % AGENTS;
        bench_require(fw_fuzzy_step(fuzzy, batch, &inputs[first * INPUTS], 0.1f,
                                    &degrees[first * STATES], &speeds[first]),
                      "a step");
    }
    double middle = bench_seconds();
    for (int32_t i = 0; i < AGENTS * TICKS; i += batch) {
        bench_require(fw_utility_select(utility, batch, &inputs[i % AGENTS * INPUTS],
                                        &choices[i % AGENTS], NULL),
                      "a selection");
    }
    bench_figure("fuzzy machine", (middle - start) / (AGENTS * TICKS) * 1e9, "ns an agent");
    bench_figure("utility", (bench_seconds() - middle) / (AGENTS * TICKS) * 1e9, "ns an agent");
}

int main(void) {
    static const float outputs[STATES] = {4, -6, 0, 1};
    fw_fuzzy_state states[STATES];
    fw_fuzzy_rule rules[STATES];
    fw_utility_option options[STATES];
    for (int32_t i = 0; i < STATES; i++) {
        fw_fuzzy_term high = {i % INPUTS, {FW_CURVE_RISING, {0.2f, 0.7f}}};
        fw_fuzzy_term middling = {(i + 1) % INPUTS,
                                  {FW_CURVE_TRIANGLE, {0, 0.2f * (float)(i + 1), 1}}};
        states[i] = (fw_fuzzy_state){.outputs = &outputs[i], .rise = 2, .fall = 1};
        rules[i] = (fw_fuzzy_rule){i, {high, middling}};
        options[i] = (fw_utility_option){.terms = {high, middling}};
    }
    fw_random random = fw_random_seed(1);
    for (int32_t i = 0; i < AGENTS * INPUTS; i++) {
        inputs[i] = fw_random_float(&random);
    }
    fw_fuzzy *fuzzy;
    fw_utility *utility;
    bench_require(
        fw_fuzzy_create(&(fw_fuzzy_desc){INPUTS, 1, states, STATES, rules, STATES}, &fuzzy, NULL),
        "the machine");
    bench_require(
        fw_utility_create(&(fw_utility_desc){INPUTS, options, STATES, 0.2f}, &utility, NULL),
        "the selector");
    bench_heading("Fuzzy: 4 states of 2 terms, 100,000 agents in a batch");
    time_both(fuzzy, utility, AGENTS);
    bench_heading("Fuzzy: the same, agent by agent");
    time_both(fuzzy, utility, 1);
    fw_utility_destroy(utility);
    fw_fuzzy_destroy(fuzzy);
    return 0;
}
