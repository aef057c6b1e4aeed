#include "support/test.h"

#include "foewit/learn.h"
#include "foewit/random.h"

#include <float.h>
#include <math.h>

/* A small world: a goal pays 1, a pit costs 1, each step costs a little, and `#` is a wall. */
enum { WIDTH = 4, STATES = 12, ACTIONS = 4 };
static const char layout[] = "...+"
                             ".#.-"
                             "....";
static const float discount = 0.9f;

static fw_experience move(int32_t state, int32_t action, int32_t way) {
    int32_t x = state % WIDTH + (way == 1) - (way == 3);
    int32_t next = (state / WIDTH + (way == 2) - (way == 0)) * WIDTH + x;
    if (x < 0 || x >= WIDTH || next < 0 || next >= STATES || layout[next] == '#') {
        next = state;
    }
    if (layout[next] == '.') {
        return (fw_experience){state, action, -0.04f, next};
    }
    return (fw_experience){state, action, layout[next] == '+' ? 1 : -1, FW_EPISODE_END};
}

/* With the chance `slip`, a move goes a quarter turn to the right. */
static void iterate_values(float slip, double values[STATES][ACTIONS]) {
    memset(values, 0, sizeof(double[STATES][ACTIONS]));
    for (int sweep = 0; sweep < 300 * STATES * ACTIONS; sweep++) {
        int32_t state = sweep / ACTIONS % STATES, action = sweep % ACTIONS;
        double sum = 0;
        for (int slipped = 0; slipped < 2; slipped++) {
            fw_experience step = move(state, action, (action + slipped) % ACTIONS);
            double future = step.next_state == FW_EPISODE_END ? 0 : -INFINITY;
            for (int next = 0; step.next_state != FW_EPISODE_END && next < ACTIONS; next++) {
                future = fmax(future, values[step.next_state][next]);
            }
            sum += (slipped ? slip : 1 - slip) * (step.reward + discount * future);
        }
        values[state][action] = sum;
    }
}

static fw_learner *make_learner(uint64_t seed) {
    fw_learner *learner;
    assert_ok(fw_learner_create(&(fw_learner_desc){STATES, ACTIONS, .learning_rate = 0.5f,
                                                   .discount = discount, .exploration = 0.5f,
                                                   .seed = seed},
                                &learner));
    return learner;
}

static void roam(fw_learner *learner, float slip, int steps, uint64_t seed) {
    fw_random random = fw_random_seed(seed);
    int32_t state = FW_EPISODE_END;
    for (int i = 0; i < steps; i++) {
        while (state == FW_EPISODE_END || layout[state] != '.') {
            state = (int32_t)fw_random_below(&random, STATES);
        }
        int32_t action;
        fw_learner_choose(learner, &state, 1, &action);
        fw_experience step = move(state, action, (action + fw_random_chance(&random, slip)) % 4);
        fw_learner_update(learner, &step, 1);
        state = step.next_state;
    }
}

static void check_convergence(float slip, double tolerance) {
    double expected[STATES][ACTIONS];
    iterate_values(slip, expected);
    fw_learner *learner = make_learner(1);
    for (int round = 0; round < 10; round++) {
        assert_ok(fw_learner_set_rates(learner, 0.5f / (float)(1 << round), 0.8f));
        roam(learner, slip, 100000, (uint64_t)round);
    }
    for (int32_t state = 0; state < STATES; state++) {
        int32_t best;
        assert_ok(fw_learner_best(learner, &state, 1, &best));
        for (int32_t action = 0; layout[state] == '.' && action < ACTIONS; action++) {
            assert_near(fw_learner_values(learner, NULL, NULL)[state * ACTIONS + action],
                        expected[state][action], tolerance);
            assert_true(expected[state][best] >= expected[state][action] - tolerance);
        }
    }
    fw_learner_destroy(learner);
}

TEST(values_converge_to_those_of_value_iteration) {
    check_convergence(0, 1e-5);
    check_convergence(0.2f, 0.04);
}

TEST(exploration_has_its_rate_and_ties_fall_evenly) {
    enum { DRAWS = 8000 };
    static int32_t states[DRAWS], actions[DRAWS];
    fw_learner *learner = make_learner(2);
    assert_ok(fw_learner_update(learner, (fw_experience[]){{0, 1, 1, -1}, {0, 3, 1, -1}}, 2));
    assert_ok(fw_learner_choose(learner, states, DRAWS, actions));
    int counts[ACTIONS] = {0};
    for (int i = 0; i < DRAWS; i++) {
        counts[actions[i]]++;
    }
    for (int action = 0; action < ACTIONS; action++) {
        assert_near(counts[action], action % 2 ? 3000 : 1000, 150);
    }
    assert_ok(fw_learner_best(learner, states, 1, actions));
    assert_int_equal(actions[0], 1);
    fw_learner_destroy(learner);
}

TEST(a_batch_equals_single_calls_and_a_bad_one_changes_nothing) {
    fw_learner *batched = make_learner(3), *single = make_learner(3);
    fw_experience steps[] = {move(2, 1, 1), move(1, 1, 1), move(0, 1, 1), move(2, 1, 1)};
    assert_ok(fw_learner_update(batched, steps, 4));
    for (int i = 0; i < 4; i++) {
        assert_ok(fw_learner_update(single, &steps[i], 1));
    }
    const fw_experience bad[] = {
        {STATES, 0, 0, 0}, {0, -1, 0, 0}, {0, 0, NAN, 0}, {0, 0, INFINITY, 0}, {0, 0, 0, -2}};
    for (int i = 0; i < 5; i++) {
        steps[3] = bad[i];
        assert_status(fw_learner_update(batched, steps, 4), FW_BAD_ARGUMENT);
    }
    int32_t actions[2];
    assert_status(fw_learner_choose(batched, (int32_t[]){0, -1}, 2, actions), FW_BAD_ARGUMENT);
    assert_status(fw_learner_set_rates(batched, NAN, 0), FW_BAD_ARGUMENT);
    assert_int_equal(fw_learner_hash(batched), fw_learner_hash(single));
    fw_learner_destroy(batched);
    fw_learner_destroy(single);
}

TEST(sizes_and_values_stay_within_their_limits) {
    fw_learner *learner;
    assert_status(fw_learner_create(&(fw_learner_desc){0, 1}, &learner), FW_BAD_ARGUMENT);
    assert_status(fw_learner_create(&(fw_learner_desc){1 << 20, 1 << 20}, &learner), FW_OVER_LIMIT);
    assert_ok(fw_learner_create(&(fw_learner_desc){1, 1, 1, 1}, &learner));
    for (int i = 0; i < 4; i++) {
        assert_ok(fw_learner_update(learner, &(fw_experience){0, 0, FLT_MAX, 0}, 1));
    }
    assert_true(fw_learner_values(learner, NULL, NULL)[0] == FLT_MAX);
    fw_learner_destroy(learner);
}

TEST(a_restored_or_loaded_learner_goes_on_alike) {
    fw_learner *first = make_learner(4), *restored = make_learner(5), *loaded;
    fw_stream *stream;
    assert_ok(fw_stream_create(NULL, &stream));
    roam(first, 0.2f, 500, 1);
    assert_ok(fw_learner_snapshot(first, stream));
    assert_ok(fw_learner_save(first, stream));
    assert_ok(fw_learner_restore(restored, stream));
    assert_ok(fw_learner_load(stream, NULL, &loaded, NULL));
    fw_learner *all[] = {first, restored, loaded};
    for (int i = 0; i < 3; i++) {
        roam(all[i], 0.2f, 500, 2);
        assert_int_equal(fw_learner_hash(all[i]), fw_learner_hash(first));
    }
    for (int i = 0; i < 3; i++) {
        fw_learner_destroy(all[i]);
    }
    fw_stream_destroy(stream);
}

static fw_status load_bytes(const void *data, size_t size, const fw_allocator *allocator,
                            float *last_value) {
    fw_stream *stream;
    fw_learner *learner;
    assert_ok(fw_stream_create(&(fw_stream_desc){data, size}, &stream));
    fw_status status = fw_learner_load(stream, allocator, &learner, NULL);
    int32_t states, actions;
    const float *values = fw_learner_values(learner, &states, &actions);
    *last_value = values ? values[states * actions - 1] : 0;
    fw_learner_destroy(learner);
    fw_stream_destroy(stream);
    return status;
}

static fw_stream *read_fixture(void) {
    fw_stream *file;
    assert_ok(fw_source_read(&(fw_source){.name = SOURCE_FOLDER "/tests/fixtures/learner-1.bin"},
                             &file, NULL));
    return file;
}

TEST(version_1_loads_and_any_damage_to_it_is_refused) {
    fw_stream *file = read_fixture();
    char bytes[128];
    size_t size = fw_stream_size(file);
    memcpy(bytes, fw_stream_data(file), size);
    float value;
    assert_ok(load_bytes(bytes, size, NULL, &value));
    assert_near(value, 1.5, 0);
    for (size_t i = 0; i < size; i++) {
        assert_status(load_bytes(bytes, i, NULL, &value), FW_BAD_DATA);
        bytes[i] ^= 4;
        assert_status(load_bytes(bytes, size, NULL, &value), FW_BAD_DATA);
        bytes[i] ^= 4;
    }
    fw_stream_clear(file);
    assert_ok(fw_stream_end_record(file, fw_stream_begin_record(file, "FWQL", 2)));
    assert_status(load_bytes(fw_stream_data(file), fw_stream_size(file), NULL, &value),
                  FW_NEWER_VERSION);
    fw_stream_destroy(file);
}

static fw_status load_fixture(fw_allocator allocator) {
    fw_stream *file = read_fixture();
    float value;
    fw_status status = load_bytes(fw_stream_data(file), fw_stream_size(file), &allocator, &value);
    fw_stream_destroy(file);
    return status;
}

TEST(running_out_of_memory_leaks_nothing) {
    fail_each_allocation(load_fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_converge_to_those_of_value_iteration),
        cmocka_unit_test(exploration_has_its_rate_and_ties_fall_evenly),
        cmocka_unit_test(a_batch_equals_single_calls_and_a_bad_one_changes_nothing),
        cmocka_unit_test(sizes_and_values_stay_within_their_limits),
        cmocka_unit_test(a_restored_or_loaded_learner_goes_on_alike),
        cmocka_unit_test(version_1_loads_and_any_damage_to_it_is_refused),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
