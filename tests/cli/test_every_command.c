/* What all commands promise: help, clean JSON, progress, and care for files and for lost output. */
#define _XOPEN_SOURCE 700
#include "support/program.h"

#include <fcntl.h>
#include <jansson.h>
#include <stdlib.h>
#include <unistd.h>

static const char *const commands[][2] = {
    {"path", "'地 é/map' 0,0 1,0"},
    {"scen", "'地 é/map.scen'"},
    {"map", "'地 é/map'"},
    {"brain", "'地 é/chart'"},
    {"bullets", "'地 é/pattern'"},
    {"sim", "platformer --level '地 é/level' --legend '地 é/legend'"},
};
enum { COMMANDS = sizeof commands / sizeof *commands };

static int write_inputs(void **state) {
    (void)state;
    assert_int_equal(system("mkdir -p '地 é' && ln -sf '地 é/map' link"), 0);
    write_scratch_file("地 é/map", "..\n");
    write_scratch_file("地 é/map.scen", "version 1\n0 map 2 1 0 0 1 0 1\n");
    write_scratch_file("地 é/chart", "<scxml><state id='a&quot;\\&lt;&#x85;'/></scxml>");
    write_scratch_file("地 é/pattern", "<bulletml><action label='top'/></bulletml>");
    write_scratch_file("地 é/level", "......\n......\n......\n######\n");
    write_scratch_file("地 é/legend", "air = .\nbrick = #\n");
    return 0;
}

TEST(each_has_help_with_an_example_and_a_version) {
    for (int i = 0; i <= COMMANDS; i++) {
        const char *name = i < COMMANDS ? commands[i][0] : "";
        program_run run = run_foewit("%s --help", name);
        assert_int_equal(run.exit_code, 0);
        assert_contains(run.out, "\nexample: foewit ");
        assert_string_equal(run_foewit("%s --version", name).out, "foewit " FW_VERSION "\n");
        run = run_foewit("%s", name);
        assert_int_equal(run.exit_code, 2);
        assert_contains(run.err, "usage: foewit ");
    }
}

TEST(json_is_one_line_and_nothing_else) {
    for (int i = 0; i < COMMANDS; i++) {
        program_run run = run_foewit("%s %s --json", commands[i][0], commands[i][1]);
        assert_string_equal(run.err, "");
        assert_int_equal(run.exit_code, 0);
        json_t *object = json_loads(run.out, 0, NULL);
        assert_true(json_is_object(object));
        assert_string_equal(strchr(run.out, '\n'), "\n");
        json_decref(object);
    }
}

TEST(a_name_stays_text_in_dot_in_json_and_on_the_terminal) {
    assert_string_equal(run_foewit("brain '地 é/chart'").out, "start: a\"\\<??\n");
    assert_contains(run_foewit("brain '地 é/chart' --json").out, "[\"a\\\"\\\\<\\u0085\"]");
    assert_contains(run_foewit("brain '地 é/chart' --dot a.dot >/dev/null && cat a.dot").out,
                    "[label=\"a\\\"\\\\<??\"]");
}

TEST(an_input_is_never_overwritten) {
    static const char *const cases[] = {
        "path '地 é/map' 0,0 1,0 --svg './地 é/map'",
        "map '地 é/map' --svg link",
        "map link --legend '地 é/legend' --svg '地 é/legend'",
        "brain '地 é/chart' --dot '地 é/chart'",
        "brain '地 é/chart' --svg '地 é/chart'",
        "bullets '地 é/pattern' --svg '地 é/pattern'",
        "sim platformer --level '地 é/level' --svg '地 é/level'",
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        program_run run = run_foewit("%s", cases[i]);
        assert_int_equal(run.exit_code, 2);
        assert_contains(run.err, "would overwrite this input");
    }
    assert_contains(run_foewit("map link").out, "2x1");
}

static void check_lost_output(const char *command, const char *words) {
    program_run run = run_foewit("%s %s >/dev/full 2>why; echo $? >>why; cat why", command, words);
    assert_string_equal(run.out, "the output could not be written\n2\n");
}

TEST(output_to_a_full_disk_is_an_error_and_ends_a_sweep) {
    if (access("/dev/full", W_OK) != 0) {
        skip();
    }
    for (int i = 0; i < COMMANDS; i++) {
        check_lost_output(commands[i][0], commands[i][1]);
        check_lost_output(commands[i][0], "--help");
    }
    check_lost_output("sim", "tanks --ticks 1 --seeds 1-1000000000 --jobs 2");
    assert_contains(run_foewit("map link --svg /dev/full").err, "/dev/full: not written");
}

TEST(long_work_shows_progress_on_a_terminal) {
    static const char *const cases[][2] = {
        {"sim tanks --ticks 1 --seeds 1-2", "match 1 of 2"},
        {"bullets '地 é/pattern'", "frame 256 of 600"},
        {"scen '地 é/map.scen'", "timing 0 of 1"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        int terminal = posix_openpt(O_RDWR | O_NOCTTY);
        assert_true(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
        run_foewit("%s >/dev/null 2>%s; true", cases[i][0], ptsname(terminal));
        char shown[512] = "";
        for (ssize_t size = 0, got = 1; got > 0; size += got) {
            got = read(terminal, shown + size, sizeof shown - 1 - (size_t)size);
        }
        assert_contains(shown, cases[i][1]);
        close(terminal);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_has_help_with_an_example_and_a_version),
        cmocka_unit_test(json_is_one_line_and_nothing_else),
        cmocka_unit_test(a_name_stays_text_in_dot_in_json_and_on_the_terminal),
        cmocka_unit_test(an_input_is_never_overwritten),
        cmocka_unit_test(output_to_a_full_disk_is_an_error_and_ends_a_sweep),
        cmocka_unit_test(long_work_shows_progress_on_a_terminal),
    };
    return cmocka_run_group_tests(tests, write_inputs, NULL);
}
