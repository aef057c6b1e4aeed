/* foewit sim and the options that all commands share, run as a user would. */
#include "support/program.h"

#include "common/match.h"

#include <stdio.h>
#include <stdlib.h>

/* The output without its times, which differ from run to run. */
static void drop_times(char *text) {
    for (char *time = strstr(text, "\"cpu_ms\""); time; time = strstr(time, "\"cpu_ms\"")) {
        const char *rest = strchr(time, ',');
        memmove(time, rest, strlen(rest) + 1);
    }
}

TEST(two_jobs_print_the_lines_of_one) {
    for (const game *const *game = all_games; *game; game++) {
        char lines[2][2048];
        for (int i = 0; i < 2; i++) {
            program_run run =
                run_foewit("sim %s --level all --seeds 1-4 --ticks 100 --json --jobs %d",
                           (*game)->name, i + 1);
            assert_int_equal(run.exit_code, 0);
            assert_contains(run.out, "{\"seed\":4,");
            snprintf(lines[i], sizeof lines[i], "%s", run.out);
            drop_times(lines[i]);
        }
        assert_string_equal(lines[0], lines[1]);
    }
}

TEST(a_mistake_is_named_before_any_match_is_played) {
    static const char *const cases[][2] = {
        {"sim tanks --seeds 5-1", "a rising range"},
        {"sim tanks -xy", "unknown option -xy"},
        {"sim tanks --ticks", "--ticks needs a value"},
        {"sim tanks --jobs 0", "from 1 to 256"},
        {"sim tanks --level outpst", "Built-in levels: outpost, "},
        {"sim tanks --difficulty mild", "normal, easy or hard"},
        {"sim tanks --svg a.svg --lang fr", "no language \"fr\""},
        {"sim tanks --lang fr", "no language \"fr\""},
        {"sim tanks --legend mine.txt", "a legend is for a level file"},
        {"sim tactics --level random --legend mine.txt", "random is built in"},
        {"sim platformer --legend vglc", "meadow is built in"},
        {"sim invaders --level /dev/null --legend mine.txt", "takes no legend"},
        {"sim invaders --two-players", "for one player"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        program_run run = run_foewit("%s", cases[i][0]);
        assert_int_equal(run.exit_code, 2);
        assert_contains(run.err, cases[i][1]);
        assert_string_equal(run.out, "");
    }
}

TEST(make_run_with_no_display_plays_and_draws_every_game) {
#ifdef __APPLE__
    skip(); /* there it always opens the window */
#endif
    assert_int_equal(system("rm -rf pictures && ln -sf ../../../foewit . && env -u DISPLAY -u "
                            "WAYLAND_DISPLAY '" SOURCE_FOLDER "/scripts/run' . >results"),
                     0);
    for (const game *const *game = all_games; *game; game++) {
        const char *name = (*game)->name;
        assert_int_equal(system(phrase_format("grep -A1 -x %s results | grep -q '^seed 1 ' && grep "
                                              "-q '</svg>' pictures/%s.svg",
                                              name, name)
                                    .text),
                         0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_jobs_print_the_lines_of_one),
        cmocka_unit_test(a_mistake_is_named_before_any_match_is_played),
        cmocka_unit_test(make_run_with_no_display_plays_and_draws_every_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
