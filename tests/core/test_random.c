#include "support/test.h"

#include "foewit/hash.h"
#include "foewit/random.h"

TEST(every_value_below_a_bound_is_equally_likely) {
    fw_random random = fw_random_seed(1);
    int counts[7] = {0};
    for (int i = 0; i < 70000; i++) {
        counts[fw_random_below(&random, 7)]++;
    }
    for (int i = 0; i < 7; i++) {
        assert_in_range(counts[i], 9600, 10400);
    }
}

TEST(a_large_bound_has_no_bias_toward_low_values) {
    fw_random random = fw_random_seed(2);
    int low = 0;
    for (int i = 0; i < 30000; i++) {
        low += fw_random_below(&random, 3u << 30) % 3 == 0;
    }
    assert_in_range(low, 9600, 10400);
}

TEST(ranges_include_both_ends_and_survive_extremes) {
    fw_random random = fw_random_seed(3);
    unsigned seen = 0;
    for (int i = 0; i < 200; i++) {
        seen |= 1u << (fw_random_between(&random, -2, 2) + 2);
    }
    assert_int_equal(seen, 0x1f);
    assert_int_equal(fw_random_between(&random, 5, 4), 5);
    assert_int_equal(fw_random_below(&random, 0), 0);
    assert_true(fw_random_between(&random, INT32_MIN, INT32_MAX) != INT32_MIN);
}

TEST(first_draws_of_neighbouring_seeds_are_unrelated) {
    int heads = 0;
    for (uint64_t seed = 0; seed < 10000; seed++) {
        fw_random random = fw_random_seed(seed);
        heads += fw_random_chance(&random, 0.25f);
    }
    assert_in_range(heads, 2350, 2650);
}

TEST(the_hash_sees_every_bit_and_the_length) {
    uint8_t bytes[19] = {0};
    uint64_t plain = fw_hash_bytes(0, bytes, sizeof bytes);
    assert_true(fw_hash_bytes(0, bytes, sizeof bytes - 1) != plain);
    for (size_t bit = 0; bit < sizeof bytes * 8; bit++) {
        bytes[bit / 8] = (uint8_t)(1 << bit % 8);
        assert_true(fw_hash_bytes(0, bytes, sizeof bytes) != plain);
        bytes[bit / 8] = 0;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_value_below_a_bound_is_equally_likely),
        cmocka_unit_test(a_large_bound_has_no_bias_toward_low_values),
        cmocka_unit_test(ranges_include_both_ends_and_survive_extremes),
        cmocka_unit_test(first_draws_of_neighbouring_seeds_are_unrelated),
        cmocka_unit_test(the_hash_sees_every_bit_and_the_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
