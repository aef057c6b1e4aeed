#include "support/test.h"

#include "foewit/expr.h"

#include <math.h>
#include <stdlib.h>

static fw_status resolve(void *user, fw_symbol *symbol) {
    (void)user;
    static const fw_symbol known[] = {
        {"x", .kind = FW_SYMBOL_VARIABLE, .index = 0},
        {"y", .kind = FW_SYMBOL_VARIABLE, .index = 1},
        {"$1", .kind = FW_SYMBOL_INPUT, .index = 0},
        {"$rank", .kind = FW_SYMBOL_CONSTANT, .value = 0.5},
        {"$rand", .kind = FW_SYMBOL_RANDOM},
        {"see", .kind = FW_SYMBOL_FLAG, .index = 2},
        {"minus", .kind = FW_SYMBOL_CALL, .argument_count = 2},
    };
    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        if (!strcmp(known[i].name, symbol->name)) {
            symbol->kind = known[i].kind;
            symbol->index = known[i].index;
            symbol->value = known[i].value;
            symbol->argument_count = known[i].argument_count;
            return FW_OK;
        }
    }
    return FW_BAD_DATA;
}

static double subtract(void *user, int32_t index, double first, double second) {
    (void)user, (void)index;
    return first - second;
}

static fw_status parse(const char *text, fw_expr **expr, fw_error *error) {
    return fw_expr_create(&(fw_expr_desc){text, resolve, .file = "f", .line = 3}, expr, error);
}

static double value_of(const char *text) {
    fw_expr *expr;
    fw_error error;
    if (parse(text, &expr, &error) != FW_OK) {
        fail_msg("%s: %s", text, error.message);
    }
    fw_random random = fw_random_seed(1);
    fw_expr_scope scope = {(double[]){7}, (double[]){2, 3}, 4, &random, subtract};
    double value = fw_expr_evaluate(expr, &scope);
    fw_expr_destroy(expr);
    return value;
}

TEST(values_follow_the_grammar) {
    static const struct {
        const char *text;
        double value;
    } cases[] = {
        {"7%4", 3},
        {"+3", 3},
        {"1e2", 100},
        {"-(-3)", 3},
        {"$1--2", 9},
        {"x--1", 3},
        {".5+5.", 5.5},
        {"2+3*4-$1/2", 10.5},
        {"10-x-y", 5},
        {"0x1F & 6 == 6", 1},
        {"1<x<y", 1},
        {"y>x>2", 0},
        {"see && !0", 1},
        {"0 || x", 1},
        {"x>2 ? 1 : y>2 ? 5 : 6", 5},
        {"x := 4; y *= x; y;", 12},
        {"x++; x", 3},
        {"++x == 3 && x == 3", 1},
        {"2 * --y + y", 6},
        {"--$1 + --2 + - -x", 11},
        {"(x > 5) == false", 1},
        {"var x = y = 9; x+y", 18},
        {"0 && (x = 5); x", 2},
        {"1 ? 4 : 5", 4},
        {"'a' == \"a\"", 1},
        {"'a' !== 'b'", 1},
        {"!''", 1},
        {"'2' == x", 1},
        {"~x", -3},
        {"Math.max(x, min(9, $1))", 7},
        {"minus(y, 1) // note", 2},
        {"/* a */ true", 1},
        {"floor(-1.5) + ceil(1.2) + round(2.5) + abs(-1) + sqrt(16)", 8},
        {"$rank*4", 2},
        {"Math.pow(-x, 3) + pow(16, -0.75)", -7.875},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        if (value_of(cases[i].text) != cases[i].value) {
            fail_msg("%s gave %g", cases[i].text, value_of(cases[i].text));
        }
    }
}

TEST(each_occurrence_draws_once_from_left_to_right) {
    fw_random random = fw_random_seed(1);
    double first = fw_random_float(&random);
    fw_random_float(&random);
    double third = fw_random_float(&random);
    assert_true(value_of("$rand + 0*$rand - 2*random()") == first - 2 * third);
}

TEST(constants_fold_and_a_short_scope_gives_nan) {
    fw_expr *expr;
    double value = 0;
    assert_ok(parse("(1+$rank)*4", &expr, NULL));
    assert_true(fw_expr_is_constant(expr, &value) && value == 6);
    fw_expr_destroy(expr);
    assert_ok(parse("x+1", &expr, NULL));
    assert_false(fw_expr_is_constant(expr, NULL));
    assert_true(isnan(fw_expr_evaluate(expr, NULL)));
    fw_expr_destroy(expr);
}

TEST(mistakes_are_named) {
    static const char *const cases[][2] = {
        {"1 +", "f:3: unfinished"},
        {"", "unfinished"},
        {"(1", "unfinished"},
        {"1 2", "\"2\""},
        {"speed", "unknown name \"speed\""},
        {"see = 1", "only a variable"},
        {"'a", "quotation"},
        {"min(1)", "number of arguments"},
        {"x(1)", "number of arguments"},
        {"1; #9 [1]", "f:9:"},
        {"0 < $rand < 1", "two comparisons"},
        {"x > 5 == false", "use brackets"},
        {"1 + x++ - 1", "must stand alone"},
        {"++see", "only a variable"},
        {"x < 'a'", "a text can only"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        fw_expr *expr;
        fw_error error;
        assert_true(parse(cases[i][0], &expr, &error) < 0);
        assert_null(expr);
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(depth_is_limited) {
    enum { SIZE = 120000 };
    static const char *const units[] = {"(", "-", "x+", "x=", "x?", "abs(", "x;"};
    static char text[SIZE + 1];
    for (size_t unit = 0; unit < sizeof units / sizeof *units; unit++) {
        for (size_t i = 0; i < SIZE; i++) {
            text[i] = units[unit][i % strlen(units[unit])];
        }
        fw_expr *expr;
        assert_status(parse(text, &expr, NULL), FW_OVER_LIMIT);
    }
}

static fw_status parse_a_script(fw_allocator allocator) {
    fw_expr_desc desc = {"x=1;x=2;x=3;x=4;x=5;x=6;x=7;x=8;x=9;y='a';x+=y*2;x+=y*3;x+=y*4;x+=y*5",
                         resolve, .allocator = allocator};
    fw_expr *expr;
    fw_status status = fw_expr_create(&desc, &expr, NULL);
    fw_expr_destroy(expr);
    return status;
}

TEST(out_of_memory_is_reported) {
    fail_each_allocation(parse_a_script);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_follow_the_grammar),
        cmocka_unit_test(each_occurrence_draws_once_from_left_to_right),
        cmocka_unit_test(constants_fold_and_a_short_scope_gives_nan),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(depth_is_limited),
        cmocka_unit_test(out_of_memory_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
