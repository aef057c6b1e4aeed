#include "support/test.h"

#include "foewit/maths.h"
#include "foewit/random.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

TEST(trigonometry_agrees_with_libm) {
    fw_random random = fw_random_seed(1);
    for (int i = 0; i < 200000; i++) {
        float angle = (fw_random_float(&random) - 0.5f) * (i % 2 ? 20 : 2e6f);
        float x = fw_random_float(&random) - 0.5f;
        float y = (fw_random_float(&random) - 0.5f) * (i % 3 ? 1 : 1e-6f);
        assert_near(fw_sin(angle), sin((double)angle), 1e-7);
        assert_near(fw_cos(angle), cos((double)angle), 1e-7);
        assert_near(fw_atan2(y, x), atan2((double)y, (double)x), 3e-7);
    }
}

TEST(angles_that_mean_nothing_count_as_zero) {
    assert_near(fw_sin(NAN), 0, 0);
    assert_near(fw_cos(INFINITY), 1, 0);
    assert_near(fw_atan2(0, 0), 0, 0);
    assert_near(fw_atan2(NAN, 1), 0, 0);
    assert_near(fw_atan2(0, -1), FW_PI, 0);
}

TEST(parsing_agrees_with_strtod) {
    fw_random random = fw_random_seed(2);
    for (int i = 0; i < 50000; i++) {
        char text[64];
        int32_t whole = fw_random_between(&random, -99999, 99999);
        uint32_t fraction = fw_random_below(&random, 1000000);
        snprintf(text, sizeof text, "%d.%ue%d", whole, fraction, fw_random_between(&random, -9, 9));
        double value;
        assert_int_equal(fw_number_parse(text, &value), strlen(text));
        assert_near(value, strtod(text, NULL), 0);
    }
}

TEST(parsing_stops_where_the_number_does) {
    static const struct {
        const char *text;
        size_t length;
        double value;
    } cases[] = {
        {"+.5x", 3, 0.5},         {"1e", 1, 1}, {"2.5.1", 3, 2.5}, {"1,5", 1, 1}, {"0e999", 5, 0},
        {"1e999", 0, 0},          {".", 0, 0},  {"-", 0, 0},       {"nan", 0, 0}, {"", 0, 0},
        {"1e-99999999999", 14, 0}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        double value = 0;
        assert_int_equal(fw_number_parse(cases[i].text, &value), cases[i].length);
        assert_near(value, cases[i].value, 0);
    }
}

TEST(formatting_rounds_and_drops_trailing_zeros) {
    char text[FW_NUMBER_SIZE];
    assert_string_equal(fw_number_format(100, 2, text), "100");
    assert_string_equal(fw_number_format(100, 0, text), "100");
    assert_string_equal(fw_number_format(-0.001, 2, text), "0");
    assert_string_equal(fw_number_format(-1.05, 3, text), "-1.05");
    assert_string_equal(fw_number_format(9.9996, 3, text), "10");
    assert_string_equal(fw_number_format(-2.5e300, 3, text), "-2.5e300");
    assert_string_equal(fw_number_format(NAN, 3, text), "nan");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trigonometry_agrees_with_libm),
        cmocka_unit_test(angles_that_mean_nothing_count_as_zero),
        cmocka_unit_test(parsing_agrees_with_strtod),
        cmocka_unit_test(parsing_stops_where_the_number_does),
        cmocka_unit_test(formatting_rounds_and_drops_trailing_zeros),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
