/* BulletML's rules, each on a file small enough to work out by hand. */
#include "support/program.h"

#include "bullets/firing_log.h"
#include "foewit/formats/bulletml.h"

#include <stdio.h>

#define FILE_OF(body) "<bulletml>" body "</bulletml>"
#define TOP(body) "<action label='top'>" body "</action>"
#define ACTION(body) "<action>" body "</action>"
#define WAIT(frames) "<wait>" frames "</wait>"
#define REPEAT(times, body) "<repeat><times>" times "</times>" ACTION(body) "</repeat>"
#define DIRECTION(type, value) "<direction type='" type "'>" value "</direction>"
#define SPEED(type, value) "<speed type='" type "'>" value "</speed>"
#define TERM(frames) "<term>" frames "</term>"
#define FIRE(settings) "<fire>" settings "<bullet/></fire>"
#define LAUNCH(bullet) "<fire><bullet>" bullet "</bullet></fire>"
#define ECHO FIRE(DIRECTION("relative", "0") SPEED("relative", "0"))

static fw_pattern *load(const char *text) {
    fw_pattern *pattern;
    fw_error error;
    if (fw_bulletml_load(TEXT_SOURCE("test.xml", text), &pattern, &error) != FW_OK) {
        fail_msg("%s", error.message);
    }
    return pattern;
}

#define assert_fires(body, expected)                                                               \
    assert_string_equal(firing_log(load(FILE_OF(body)), false, 30), expected)

/* clang-format off */
TEST(waits_and_repeats_are_truncated_and_a_repeat_runs_at_least_once) {
    assert_fires(TOP(REPEAT("2.9", FIRE("") WAIT("2.9"))), "0:180@1 2:180@1");
    assert_fires(TOP(REPEAT("-3", FIRE("")) WAIT("0.9") WAIT("-5") FIRE("")), "0:180@1 0:180@1");
}

TEST(the_first_sequence_is_aimed_at_speed_one) {
    assert_fires(TOP(REPEAT("3", FIRE(DIRECTION("sequence", "10") SPEED("sequence", "2")))),
                 "0:180@1 0:190@3 0:200@5");
}

TEST(a_change_overwrites_what_a_sequence_builds_on) {
    assert_fires(TOP("<changeDirection>" DIRECTION("absolute", "50") TERM("9") "</changeDirection>"
                     "<changeSpeed>" SPEED("absolute", "3") TERM("9") "</changeSpeed>"
                     FIRE(DIRECTION("sequence", "10") SPEED("sequence", "1"))),
                 "0:60@4");
}

TEST(the_bullet_wins_over_the_fire_and_its_sequence_adds_to_it) {
    assert_fires(TOP("<fire>" DIRECTION("absolute", "20") SPEED("absolute", "5")
                     "<bullet>" SPEED("absolute", "2") DIRECTION("sequence", "7") "</bullet></fire>"),
                 "0:27@2");
}

TEST(changes_do_not_block_start_a_frame_later_and_take_the_shorter_arc) {
    assert_fires(TOP(LAUNCH(DIRECTION("absolute", "350") ACTION(
                     "<changeDirection>" DIRECTION("absolute", "30") TERM("8") "</changeDirection>"
                     "<changeSpeed>" SPEED("absolute", "3") TERM("4") "</changeSpeed>"
                     REPEAT("4", ECHO WAIT("3"))))),
                 "0:350@1 1:350@1 4:5@2.5 7:20@3 10:30@3");
}

TEST(a_bullet_that_has_wound_far_round_unwinds_as_in_libbulletml) {
    assert_fires(TOP("<changeDirection>" DIRECTION("sequence", "720") TERM("1") "</changeDirection>" WAIT("1")
                     "<changeDirection>" DIRECTION("absolute", "180") TERM("4") "</changeDirection>" WAIT("1")
                     FIRE(DIRECTION("relative", "0"))),
                 "2:90@1");
}

static fw_bullet fly_one(const char *text, int frames) {
    const fw_pattern *pattern = load(text);
    fw_bullets *pool;
    fw_bullet bullet;
    assert_ok(fw_bullets_create(&(fw_bullets_desc){4, {0}, &pattern, 1}, &pool));
    assert_ok(fw_bullets_start(pool, &(fw_emitter){0}, NULL));
    while (frames-- > 0) {
        assert_ok(fw_bullets_step(pool, (fw_vec2){0, 100}));
    }
    assert_ok(fw_bullets_get(pool, fw_bullets_id(pool, 0), &bullet));
    fw_bullets_destroy(pool);
    fw_pattern_destroy((fw_pattern *)pattern);
    return bullet;
}

TEST(an_absolute_accel_is_a_velocity_to_reach) {
    const char *text = FILE_OF(TOP(LAUNCH(ACTION("<accel><horizontal>5</horizontal>" TERM("10") "</accel>"))));
    assert_near(fly_one(text, 6).velocity.x, 2, 1e-6);
    fw_bullet late = fly_one(text, 22);
    assert_near(late.velocity.x, 5, 1e-6);
    assert_near(late.position.x, 27.5 + 50, 1e-4);
    assert_near(late.position.y, 21, 1e-4);
}

TEST(a_long_turn_keeps_its_speed_and_its_angle) {
    fw_bullet bullet = fly_one(FILE_OF(TOP(LAUNCH(ACTION(
        "<changeDirection>" DIRECTION("sequence", "0.7") TERM("99999") "</changeDirection>")))), 2 + 3600);
    assert_near(bullet.velocity.x, 0, 1e-5);
    assert_near(bullet.velocity.y, 1, 1e-5);
}

TEST(the_rest_of_the_frame_runs_after_a_vanish) {
    assert_fires(TOP("<vanish/>" FIRE("") WAIT("1") FIRE("")), "0:180@1");
}

TEST(actions_of_a_bullet_run_a_frame_apart_and_every_top_runs) {
    assert_fires(TOP(LAUNCH(ACTION(ECHO) ACTION(ECHO))) "<action label='top2'>" FIRE(SPEED("absolute", "2")) "</action>",
                 "0:180@1 0:180@2 1:180@1 2:180@1");
}

TEST(parameters_are_evaluated_once_and_a_missing_one_is_one) {
    assert_fires(TOP("<actionRef label='a'><param>$rand * 90</param></actionRef>")
                 "<action label='a'>" FIRE(DIRECTION("aim", "$1 - $1") SPEED("absolute", "$2 + $rank")) "</action>",
                 "0:180@1.5");
}

TEST(a_horizontal_file_turns_absolute_directions) {
    const char *text = "<bulletml type='horizontal'>" TOP(FIRE(DIRECTION("absolute", "100"))) "</bulletml>";
    assert_string_equal(firing_log(load(text), false, 1), "0:10@1");
}

TEST(formulas_that_break_libbulletml_work) {
    assert_fires(TOP(FIRE(SPEED("absolute", "7%4")) FIRE(SPEED("absolute", "+3"))
                     FIRE(SPEED("absolute", "1e2")) FIRE(SPEED("absolute", "-(-3)"))),
                 "0:180@3 0:180@3 0:180@100 0:180@3");
}

TEST(files_load_as_people_save_them) {
    const char *text = "\xef\xbb\xbf<?xml version=\"1.0\" ?>\r\n"
                       "<!DOCTYPE bulletml SYSTEM \"bulletml.dtd\">\r\n"
                       "<bulletml xmlns=\"urn:bulletml\">\r\n"
                       "<bullet label='b'><speed>9</speed></bullet>\r\n"
                       "<bullet label='b'><speed>\r\n\t2 </speed></bullet>\r\n"
                       "<action label='top'><repeat><fire><bulletRef label='b'/>"
                       "<direction>5</direction></fire><wait>1</wait><times>2</times></repeat>"
                       "</action></bulletml>\r\n\r\n";
    assert_string_equal(firing_log(load(text), false, 9), "0:185@2 1:185@2");
}

TEST(an_action_that_calls_itself_after_a_wait_runs_for_ever) {
    const char *text = FILE_OF(TOP("<actionRef label='a'/>")
        "<action label='a'>" REPEAT("2", WAIT("1") "<actionRef label='b'><param>$1 + 1</param></actionRef>") "</action>"
        "<action label='b'>" REPEAT("1", "<actionRef label='a'><param>$1</param></actionRef>") ECHO "</action>");
    assert_string_equal(firing_log(load(text), false, 5000), "");
    assert_string_equal(firing_log(load(FILE_OF(TOP(FIRE("") WAIT("2") "<actionRef label='top'/>"))), false, 5),
                        "0:180@1 2:180@1 4:180@1");
}

TEST(bad_files_are_refused_by_line_and_cause) {
    static const char *const cases[][2] = {
        {"<map/>", "test.xml:1: the root element is <map>"},
        {FILE_OF("<action label='start'/>"), "starts with \"top\""},
        {FILE_OF(TOP("\n<laser/>")), "test.xml:2: <laser> is not part of BulletML"},
        {FILE_OF(TOP("\n\n<fire/>")), "test.xml:3: <fire> lacks its <bullet>"},
        {FILE_OF(TOP("<term>1</term>")), "<term> cannot stand inside <action>"},
        {FILE_OF(TOP("<fire><bullet/><bullet/></fire>")), "one too many"},
        {FILE_OF(TOP("\n<fireRef label='x'/>")), "test.xml:2: <fireRef> refers to \"x\""},
        {FILE_OF(TOP("<wait/>")), "<wait> needs a number"},
        {FILE_OF(TOP("\n" WAIT("$level"))), "test.xml:2:"},
        {FILE_OF(TOP(WAIT("1/0"))), "not a finite number"},
        {FILE_OF(TOP(FIRE(SPEED("Absolute", "1")))), "type \"Absolute\""},
        {FILE_OF(TOP("<fire color='red'><bullet/></fire>")), "\"color\""},
        {FILE_OF(TOP("5")), "stray text"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        fw_pattern *pattern;
        fw_error error;
        assert_true(fw_bulletml_load(TEXT_SOURCE("test.xml", cases[i][0]), &pattern, &error) < 0);
        assert_null(pattern);
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(a_chain_of_references_too_deep_for_the_stack_is_refused_at_load) {
    fw_stream *text;
    fw_pattern *pattern;
    assert_ok(fw_stream_create(NULL, &text));
    fw_stream_print(text, "<bulletml>" TOP("<actionRef label='0'/>"));
    for (int i = 0; i < 20000; i++) {
        fw_stream_print(text, "<action label='%d'><actionRef label='%d'/></action>", i, i + 1);
    }
    fw_stream_print(text, "<action label='20000'/></bulletml>");
    assert_status(fw_bulletml_load(TEXT_SOURCE("deep.xml", fw_stream_data(text)), &pattern, NULL), FW_OVER_LIMIT);
    fw_stream_destroy(text);
}

TEST(a_runaway_script_is_stopped_for_good_and_the_others_play_on) {
    const fw_pattern *patterns[] = {load(FILE_OF(TOP("<actionRef label='top'/>"))),
                                    load(FILE_OF(TOP(REPEAT("9", FIRE("") WAIT("1")))))};
    fw_bullets *pool;
    assert_ok(fw_bullets_create(&(fw_bullets_desc){16, {0}, patterns, 2}, &pool));
    assert_ok(fw_bullets_start(pool, &(fw_emitter){0, .loops = true}, NULL));
    assert_ok(fw_bullets_start(pool, &(fw_emitter){1}, NULL));
    assert_status(fw_bullets_step(pool, (fw_vec2){0}), FW_OVER_LIMIT);
    assert_ok(fw_bullets_step(pool, (fw_vec2){0}));
    assert_int_equal(fw_bullets_totals(pool).overruns, 1);
    assert_int_equal(fw_bullets_totals(pool).fired, 2);
    fw_bullets_destroy(pool);
    fw_pattern_destroy((fw_pattern *)patterns[0]);
    fw_pattern_destroy((fw_pattern *)patterns[1]);
}

TEST(the_command_counts_loops_and_dodges) {
    write_scratch_file("drip.xml", FILE_OF(TOP(FIRE(SPEED("absolute", "4")) WAIT("50"))));
    assert_string_equal(run_foewit("bullets drip.xml --json").out, "{\"fired\":1,\"peak\":1}\n");
    assert_contains(run_foewit("bullets drip.xml drip.xml --loop").out, "24 fired in 600 frames, at most 6");
    program_run run = run_foewit("bullets drip.xml --loop --dodge planner --delay 4 --json --svg a.svg");
    assert_int_equal(run.exit_code, 0);
    assert_contains(run.out, "\"hits\":0,\"decide_us\":");
}

TEST(deep_scripts_get_a_smaller_pool_unless_one_is_asked_for) {
    write_scratch_file("deep.xml", FILE_OF(TOP(REPEAT("200000", FIRE("")) WAIT("$99"))));
    assert_contains(run_foewit("bullets deep.xml --frames 1").err, "125000 live bullets");
    assert_contains(run_foewit("bullets deep.xml --frames 1 --capacity 200000").out, "200000 fired");
}

TEST(the_command_stops_at_a_limit_and_names_it) {
    write_scratch_file("spin.xml", FILE_OF(TOP("<actionRef label='top'/>")));
    write_scratch_file("split.xml", FILE_OF(TOP("<fire><bulletRef label='b'/></fire>")
        "<bullet label='b'>" ACTION(REPEAT("2", "<fire><bulletRef label='b'/></fire>")) "</bullet>"));
    program_run run = run_foewit("bullets spin.xml");
    assert_int_equal(run.exit_code, 2);
    assert_contains(run.err, "1000000 commands");
    assert_contains(run_foewit("bullets split.xml --capacity 1000").err, "1000 live bullets");
    assert_int_equal(run_foewit("bullets absent.xml").exit_code, 2);
}
/* clang-format on */

TEST(comments_may_be_in_any_encoding_and_hold_dashes) {
    static const char *const declarations[] = {"", "<?xml version='1.0' encoding='Shift_JIS'?>"};
    for (size_t i = 0; i < sizeof declarations / sizeof *declarations; i++) {
        char text[256];
        snprintf(text, sizeof text, "%s<!---- \x92\x65\x96\x8b ---->" FILE_OF(TOP(FIRE(""))),
                 declarations[i]);
        assert_string_equal(firing_log(load(text), false, 2), "0:180@1");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(waits_and_repeats_are_truncated_and_a_repeat_runs_at_least_once),
        cmocka_unit_test(the_first_sequence_is_aimed_at_speed_one),
        cmocka_unit_test(a_change_overwrites_what_a_sequence_builds_on),
        cmocka_unit_test(the_bullet_wins_over_the_fire_and_its_sequence_adds_to_it),
        cmocka_unit_test(changes_do_not_block_start_a_frame_later_and_take_the_shorter_arc),
        cmocka_unit_test(a_bullet_that_has_wound_far_round_unwinds_as_in_libbulletml),
        cmocka_unit_test(an_absolute_accel_is_a_velocity_to_reach),
        cmocka_unit_test(a_long_turn_keeps_its_speed_and_its_angle),
        cmocka_unit_test(the_rest_of_the_frame_runs_after_a_vanish),
        cmocka_unit_test(actions_of_a_bullet_run_a_frame_apart_and_every_top_runs),
        cmocka_unit_test(parameters_are_evaluated_once_and_a_missing_one_is_one),
        cmocka_unit_test(a_horizontal_file_turns_absolute_directions),
        cmocka_unit_test(formulas_that_break_libbulletml_work),
        cmocka_unit_test(files_load_as_people_save_them),
        cmocka_unit_test(an_action_that_calls_itself_after_a_wait_runs_for_ever),
        cmocka_unit_test(bad_files_are_refused_by_line_and_cause),
        cmocka_unit_test(a_chain_of_references_too_deep_for_the_stack_is_refused_at_load),
        cmocka_unit_test(a_runaway_script_is_stopped_for_good_and_the_others_play_on),
        cmocka_unit_test(the_command_counts_loops_and_dodges),
        cmocka_unit_test(deep_scripts_get_a_smaller_pool_unless_one_is_asked_for),
        cmocka_unit_test(the_command_stops_at_a_limit_and_names_it),
        cmocka_unit_test(comments_may_be_in_any_encoding_and_hold_dashes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
