#include "golden.h"

#include "foewit/fuzzy.h"
#include "foewit/hash.h"

uint64_t golden_fuzzy(void) {
    const fw_fuzzy_term low = {0, {FW_CURVE_FALLING, {0.1f, 0.7f}, FW_HEDGE_SOMEWHAT}};
    const fw_fuzzy_term middle = {1, {FW_CURVE_TRIANGLE, {0, 0.4f, 0.9f}, FW_HEDGE_SMOOTH}};
    const fw_fuzzy_state states[] = {{"a", (float[]){3}, 0.3f, 0.7f}, {"b", (float[]){-1.1f}}};
    const fw_fuzzy_rule rules[] = {{0, {low, middle}}, {1, {low, middle}, true, 0.6f}};
    const fw_utility_option options[] = {{"a", {low, middle}, 2}, {"b", {middle}}};
    fw_fuzzy *fuzzy;
    fw_utility *utility;
    fw_fuzzy_create(&(fw_fuzzy_desc){2, 1, states, 2, rules, 2}, &fuzzy, NULL);
    fw_utility_create(&(fw_utility_desc){2, options, 2, 0.1f}, &utility, NULL);
    fw_random random = fw_random_seed(1);
    float degrees[2] = {0}, scores[2] = {0}, output = 0;
    int32_t option = -1, choice = 0;
    uint64_t hash = 0;
    for (int i = 0; i < 5000; i++) {
        float inputs[2];
        inputs[0] = fw_random_float(&random);
        inputs[1] = fw_random_float(&random);
        fw_fuzzy_step(fuzzy, 1, inputs, 0.25f, degrees, &output);
        fw_utility_select(utility, 1, inputs, &option, scores);
        fw_fuzzy_choose(&(fw_chooser){0.2f}, 1, scores, 2, &random, &choice);
        hash = fw_hash_float(fw_hash_float(hash, output), scores[0]);
        hash = fw_hash_u64(hash, (uint64_t)(option + 1) * 2 + (uint64_t)choice);
    }
    fw_utility_destroy(utility);
    fw_fuzzy_destroy(fuzzy);
    return hash;
}
