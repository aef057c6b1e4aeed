#include "support/test.h"

#include "foewit/fuzzy.h"

#include <math.h>

enum { HEALTH, DISTANCE, INPUTS };
enum { ATTACK, FLEE, PANIC, STATES };

static const float forward[] = {4}, backward[] = {-6}, frozen[] = {0};
static const fw_fuzzy_state states[] = {
    {"attack", forward}, {"flee", backward, .rise = 0.5f, .fall = 0.25f}, {"panic", frozen}};
static const fw_fuzzy_rule rules[] = {
    {ATTACK, {{HEALTH, {FW_CURVE_RISING, {20, 60}}}, {DISTANCE, {FW_CURVE_FALLING, {5, 15}}}}},
    {FLEE,
     {{HEALTH, {FW_CURVE_FALLING, {20, 60}}}, {DISTANCE, {FW_CURVE_FALLING, {0, 2}}}},
     .any = true},
    {PANIC, {{FLEE, {FW_CURVE_RISING, {0.9f, 1}}, .reads_state = true}}, .weight = 0.5f},
};
static const fw_fuzzy_desc machine = {INPUTS, 1, states, STATES, rules, 3};

static const fw_utility_option options[] = {
    {"fight", {{HEALTH, {FW_CURVE_RISING, {0, 100}}}, {DISTANCE, {FW_CURVE_FALLING, {10, 20}}}}},
    {"heal", {{HEALTH, {FW_CURVE_FALLING, {0, 100}}}}},
};

TEST(curves_have_their_documented_shapes) {
    const struct {
        fw_curve curve;
        float value, degree;
    } cases[] = {
        {{FW_CURVE_RISING, {2, 6}}, 3, 0.25f},
        {{FW_CURVE_RISING, {2, 6}}, 1e30f, 1},
        {{FW_CURVE_RISING, {2, 2}}, 2, 1},
        {{FW_CURVE_FALLING, {2, 6}}, 3, 0.75f},
        {{FW_CURVE_FALLING, {2, 6}}, -9, 1},
        {{FW_CURVE_TRIANGLE, {0, 2, 6}}, 2, 1},
        {{FW_CURVE_TRIANGLE, {0, 2, 6}}, 5, 0.25f},
        {{FW_CURVE_TRAPEZOID, {0, 1, 3, 5}}, 2, 1},
        {{FW_CURVE_TRAPEZOID, {0, 1, 3, 5}}, 5, 0},
        {{FW_CURVE_RISING, {0, 4}, FW_HEDGE_VERY}, 2, 0.25f},
        {{FW_CURVE_RISING, {0, 4}, FW_HEDGE_SOMEWHAT}, 1, 0.5f},
        {{FW_CURVE_RISING, {0, 4}, FW_HEDGE_SMOOTH}, 1, 0.15625f},
        {{FW_CURVE_RISING, {0, 4}, FW_HEDGE_VERY, true}, 2, 0.75f},
        {{FW_CURVE_RISING, {4, 0}}, 9, 0},
        {{FW_CURVE_RISING, {0, 4}}, NAN, 0},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_near(fw_curve_degree(&cases[i].curve, cases[i].value), cases[i].degree, 1e-7);
    }
}

TEST(states_are_active_together_and_blend_their_outputs) {
    fw_fuzzy *fuzzy;
    assert_ok(fw_fuzzy_create(&machine, &fuzzy, NULL));
    float degrees[STATES] = {0}, speed;
    assert_ok(fw_fuzzy_step(fuzzy, 1, (float[]){50, 10}, 1, degrees, &speed));
    assert_near(degrees[ATTACK], 0.5, 1e-6);
    assert_near(degrees[FLEE], 0.25, 1e-6);
    assert_near(speed, (0.5 * 4 - 0.25 * 6) / 0.75, 1e-6);
    assert_ok(fw_fuzzy_step(fuzzy, 1, (float[]){100, 50}, 9, degrees, &speed));
    assert_near(speed, 0, 0);
    fw_draw_list *list;
    int32_t count;
    assert_ok(fw_draw_list_create(&(fw_draw_list_desc){100, 100}, &list));
    fw_fuzzy_draw(fuzzy, degrees, (fw_rect){0, 0, 100, 60}, list);
    const fw_draw_command *commands = fw_draw_list_commands(list, &count);
    assert_string_equal(commands[count - 1].text, states[STATES - 1].name);
    fw_draw_list_destroy(list);
    fw_fuzzy_destroy(fuzzy);
}

TEST(degrees_change_at_their_rates_and_feed_other_rules) {
    fw_fuzzy *fuzzy;
    assert_ok(fw_fuzzy_create(&machine, &fuzzy, NULL));
    const float health[] = {0, 0, 0, 100, 100};
    const float flee[] = {0.5f, 1, 1, 0.75f, 0.5f}, panic[] = {0, 0, 0.5f, 0.5f, 0};
    float degrees[STATES] = {0};
    for (int i = 0; i < 5; i++) {
        assert_ok(fw_fuzzy_step(fuzzy, 1, (float[]){health[i], 9}, 1, degrees, NULL));
        assert_near(degrees[FLEE], flee[i], 1e-6);
        assert_near(degrees[PANIC], panic[i], 1e-6);
    }
    fw_fuzzy_destroy(fuzzy);
}

TEST(a_batch_equals_its_agents_stepped_alone) {
    enum { AGENTS = 50 };
    fw_fuzzy *fuzzy;
    assert_ok(fw_fuzzy_create(&machine, &fuzzy, NULL));
    fw_random random = fw_random_seed(1);
    float inputs[AGENTS * INPUTS], batch[AGENTS * STATES] = {0}, speeds[AGENTS];
    for (int i = 0; i < AGENTS * INPUTS; i++) {
        inputs[i] = fw_random_float(&random) * (i % 2 ? 20 : 100);
    }
    assert_ok(fw_fuzzy_step(fuzzy, AGENTS, inputs, 1, batch, speeds));
    for (int i = 0; i < AGENTS; i++) {
        float alone[STATES] = {0}, speed;
        assert_ok(fw_fuzzy_step(fuzzy, 1, &inputs[i * INPUTS], 1, alone, &speed));
        assert_memory_equal(alone, &batch[i * STATES], sizeof alone);
        assert_near(speed, speeds[i], 0);
    }
    fw_fuzzy_destroy(fuzzy);
}

static int changes_of_mind(float inertia) {
    fw_utility *utility;
    assert_ok(fw_utility_create(&(fw_utility_desc){INPUTS, options, 2, inertia}, &utility, NULL));
    int32_t choice = -1;
    int changes = 0;
    for (int i = 0; i < 20; i++) {
        int32_t before = choice;
        assert_ok(fw_utility_select(utility, 1, (float[]){i % 2 ? 48 : 52, 0}, &choice, NULL));
        changes += choice != before;
    }
    assert_ok(fw_utility_select(utility, 1, (float[]){30, 0}, &choice, NULL));
    assert_int_equal(choice, 1);
    fw_utility_destroy(utility);
    return changes;
}

TEST(inertia_stops_dithering_but_yields_to_a_clear_winner) {
    assert_int_equal(changes_of_mind(0), 20);
    assert_int_equal(changes_of_mind(0.2f), 1);
}

TEST(utility_multiplies_terms_and_one_can_veto) {
    fw_utility *utility;
    assert_ok(fw_utility_create(&(fw_utility_desc){INPUTS, options, 2, 9}, &utility, NULL));
    int32_t choices[] = {-1, 0};
    float scores[4];
    assert_ok(fw_utility_select(utility, 2, (float[]){80, 15, 100, 30}, choices, scores));
    assert_near(scores[0], 0.4, 1e-6);
    assert_int_equal(choices[0], 0);
    assert_int_equal(choices[1], -1);
    fw_draw_list *list;
    assert_ok(fw_draw_list_create(&(fw_draw_list_desc){100, 100}, &list));
    fw_utility_draw(utility, scores, 0, (fw_rect){0, 0, 100, 40}, list);
    int32_t count;
    const fw_draw_command *commands = fw_draw_list_commands(list, &count);
    assert_string_equal(commands[count - 1].text, "heal");
    fw_draw_list_destroy(list);
    fw_utility_destroy(utility);
}

TEST(a_batch_of_choices_follows_the_plain_rule) {
    enum { AGENTS = 75, OPTIONS = 4 };
    const float inertia = 0.3f;
    fw_utility_option hedged[OPTIONS];
    for (int k = 0; k < OPTIONS; k++) {
        fw_curve curve = {FW_CURVE_RISING, {0.4f, 0.9f}, (fw_hedge)k, .negated = k == 3};
        hedged[k] = (fw_utility_option){.terms = {{k % INPUTS, curve}}, .weight = 1};
        hedged[k].terms[1] = (fw_fuzzy_term){0, {FW_CURVE_FALLING, {0.7f, 0.8f}}};
    }
    fw_utility *utility;
    assert_ok(
        fw_utility_create(&(fw_utility_desc){INPUTS, hedged, OPTIONS, inertia}, &utility, NULL));
    fw_random random = fw_random_seed(2);
    float inputs[AGENTS][INPUTS], scores[AGENTS][OPTIONS];
    int32_t before[AGENTS], choices[AGENTS];
    for (int i = 0; i < AGENTS; i++) {
        inputs[i][0] = fw_random_float(&random);
        inputs[i][1] = fw_random_float(&random);
        before[i] = choices[i] = fw_random_between(&random, -1, OPTIONS - 1);
    }
    assert_ok(fw_utility_select(utility, AGENTS, &inputs[0][0], choices, &scores[0][0]));
    for (int i = 0; i < AGENTS; i++) {
        int32_t best = 0;
        for (int k = 0; k < OPTIONS; k++) {
            const fw_fuzzy_term *terms = hedged[k].terms;
            float score = fw_curve_degree(&terms[0].curve, inputs[i][terms[0].input]) *
                          fw_curve_degree(&terms[1].curve, inputs[i][0]);
            assert_near(scores[i][k], score, 0);
            best = score > scores[i][best] ? k : best;
        }
        bool holds = before[i] >= 0 && scores[i][before[i]] * (1 + inertia) >= scores[i][best];
        assert_int_equal(choices[i], scores[i][best] == 0 ? -1 : holds ? before[i] : best);
    }
    fw_utility_destroy(utility);
}

TEST(the_chooser_strays_at_its_set_rate_and_only_to_plausible_options) {
    enum { DRAWS = 40000 };
    const float scores[] = {1, 9, -50, 8, 7, 2};
    const fw_chooser choosers[] = {{0}, {0.15f}, {0.5f, .margin = 2}, {1, .shortlist = 1}};
    const double shares[][6] = {
        {0, 1}, {0, 0.85, 0, 0.05, 0.05, 0.05}, {0, 0.5, 0, 0.25, 0.25}, {0, 0, 0, 1}};
    fw_random random = fw_random_seed(2);
    for (int c = 0; c < 4; c++) {
        int counts[6] = {0};
        for (int i = 0; i < DRAWS; i++) {
            int32_t choice;
            assert_ok(fw_fuzzy_choose(&choosers[c], 1, scores, 6, &random, &choice));
            counts[choice]++;
        }
        for (int i = 0; i < 6; i++) {
            assert_near((double)counts[i] / DRAWS, shares[c][i], shares[c][i] > 0 ? 0.008 : 0);
        }
    }
}

TEST(bad_definitions_and_inputs_are_refused) {
    fw_fuzzy *fuzzy;
    fw_error error;
    fw_fuzzy_desc desc = machine;
    desc.input_count = 1;
    assert_status(fw_fuzzy_create(&desc, &fuzzy, &error), FW_BAD_ARGUMENT);
    assert_contains(error.message, "rule 0: a term reads an input");
    assert_null(fuzzy);
    assert_ok(fw_fuzzy_create(&machine, &fuzzy, NULL));
    float degrees[STATES] = {0.5f};
    assert_status(fw_fuzzy_step(fuzzy, 1, (float[]){NAN, 0}, 1, degrees, NULL), FW_BAD_ARGUMENT);
    assert_status(fw_fuzzy_step(fuzzy, -1, (float[]){0, 0}, 1, degrees, NULL), FW_BAD_ARGUMENT);
    assert_status(fw_fuzzy_step(fuzzy, 1, (float[]){0, 0}, -1, degrees, NULL), FW_BAD_ARGUMENT);
    assert_near(degrees[0], 0.5, 0);
    fw_fuzzy_destroy(fuzzy);
    fw_random random = fw_random_seed(1);
    int32_t choice;
    assert_status(fw_fuzzy_choose(&(fw_chooser){2}, 1, degrees, 3, &random, &choice),
                  FW_BAD_ARGUMENT);
}

TEST(too_many_of_anything_is_over_the_limit) {
    enum { MANY = FW_FUZZY_MAX + 1 };
    const fw_fuzzy_desc machines[] = {
        {MANY, 1, states, STATES}, {INPUTS, MANY, states, STATES}, {INPUTS, 1, states, MANY}};
    const fw_utility_desc selectors[] = {{MANY, options, 2}, {INPUTS, options, MANY}};
    for (size_t i = 0; i < sizeof machines / sizeof *machines; i++) {
        fw_fuzzy *fuzzy;
        assert_status(fw_fuzzy_create(&machines[i], &fuzzy, NULL), FW_OVER_LIMIT);
    }
    for (size_t i = 0; i < sizeof selectors / sizeof *selectors; i++) {
        fw_utility *utility;
        assert_status(fw_utility_create(&selectors[i], &utility, NULL), FW_OVER_LIMIT);
    }
}

static fw_status make_both(fw_allocator allocator) {
    fw_fuzzy_desc desc = machine;
    desc.allocator = allocator;
    fw_fuzzy *fuzzy;
    fw_utility *utility = NULL;
    fw_status status = fw_fuzzy_create(&desc, &fuzzy, NULL);
    if (status == FW_OK) {
        status =
            fw_utility_create(&(fw_utility_desc){INPUTS, options, 2, 0, allocator}, &utility, NULL);
    }
    fw_utility_destroy(utility);
    fw_fuzzy_destroy(fuzzy);
    return status;
}

TEST(running_out_of_memory_leaks_nothing) {
    fail_each_allocation(make_both);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(curves_have_their_documented_shapes),
        cmocka_unit_test(states_are_active_together_and_blend_their_outputs),
        cmocka_unit_test(degrees_change_at_their_rates_and_feed_other_rules),
        cmocka_unit_test(a_batch_equals_its_agents_stepped_alone),
        cmocka_unit_test(inertia_stops_dithering_but_yields_to_a_clear_winner),
        cmocka_unit_test(utility_multiplies_terms_and_one_can_veto),
        cmocka_unit_test(a_batch_of_choices_follows_the_plain_rule),
        cmocka_unit_test(the_chooser_strays_at_its_set_rate_and_only_to_plausible_options),
        cmocka_unit_test(bad_definitions_and_inputs_are_refused),
        cmocka_unit_test(too_many_of_anything_is_over_the_limit),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
