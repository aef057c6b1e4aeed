#include "platformer/rig.h"
#include "support/program.h"

#include "common/match.h"

static platformer *open_level(const char *name, uint64_t seed) {
    void *match;
    assert_ok(match_create(&platformer_game, &(match_setup){seed, name}, &match, NULL));
    return match;
}

TEST(the_autopilot_finishes_every_level_without_losing_a_life) {
    const char *const *lists[] = {platformer_game.levels, platformer_game.extra_levels};
    for (uint64_t seed = 0; seed < 20; seed++) {
        for (const char *const *name = lists[seed % 2]; *name; name++) {
            platformer *match = open_level(*name, seed);
            match_report report = match_play(&platformer_game, match, 0);
            assert_int_equal(report.outcome, OUTCOME_WIN);
            assert_true(report.lives >= 3);
            platformer_game.destroy(match);
        }
    }
}

TEST(the_autopilot_takes_over_from_a_person_at_any_moment) {
    fw_random random = fw_random_seed(1);
    for (uint64_t seed = 0; seed < 30; seed++) {
        platformer *match = open_level("all", seed);
        match->world.lives = 50;
        for (int turn = 0; turn < 6; turn++) {
            rig_hold(match, (uint8_t)fw_random_below(&random, 64), 20);
            match_play(&platformer_game, match,
                       match->world.tick + fw_random_between(&random, 1, 200));
        }
        assert_int_equal(match_play(&platformer_game, match, 0).outcome, OUTCOME_WIN);
        platformer_game.destroy(match);
    }
}

TEST(the_autopilot_wins_by_the_buttons_that_a_person_has) {
    platformer *played = open_level("keep", 1);
    platformer *copied = open_level("keep", 1);
    while (played->world.outcome == OUTCOME_PLAYING) {
        platformer_game.tick(played, &(game_input){0});
        uint8_t command = (uint8_t)played->bot.memory.plan[played->bot.memory.next - 1];
        pad pad = {(command & FW_INPUT_LEFT ? BUTTON_LEFT : 0) |
                       (command & FW_INPUT_RIGHT ? BUTTON_RIGHT : 0) |
                       (command & FW_INPUT_JUMP ? BUTTON_UP : 0) |
                       (command & FW_INPUT_SPRINT ? BUTTON_B : 0) |
                       (command & COMMAND_DOWN ? BUTTON_DOWN : 0) |
                       (command & FW_INPUT_DROP ? BUTTON_DOWN | BUTTON_A : 0),
                   command & COMMAND_FIRE ? BUTTON_C : 0};
        platformer_game.tick(copied, &(game_input){true, {pad}});
    }
    assert_int_equal(copied->world.outcome, OUTCOME_WIN);
    assert_int_equal(copied->world.score, played->world.score);
    platformer_game.destroy(played);
    platformer_game.destroy(copied);
}

static uint64_t hash_of(const char *text, const char *legend) {
    void *match;
    match_setup setup = {.legend = legend, .source = TEXT_SOURCE("a.txt", text)};
    assert_ok(match_create(&platformer_game, &setup, &match, NULL));
    assert_int_equal(match_play(&platformer_game, match, 0).outcome, OUTCOME_WIN);
    uint64_t hash = platformer_game.hash(match);
    platformer_game.destroy(match);
    return hash;
}

TEST(one_level_plays_the_same_under_every_legend_however_it_was_saved) {
    uint64_t plain = hash_of("..#?o.......\n............\n....PP.G.C..\nXXXXXXXXXXXX\n", NULL);
    assert_int_equal(
        hash_of("--SQo-------\n------------\n----tt-g-*--\nXXXXXXXXXXXX\n", "mario-ai"), plain);
    assert_int_equal(hash_of("--S?o-------\n------------\n----<>-E-B--\nXXXXXXXXXXXX\n", "VGLC"),
                     plain);
    assert_int_equal(
        hash_of("\xef\xbb\xbf  #?o\r\n\r\n    PP G C \r\nXXXXXXXXXXXX\r\n\r\n", "default"), plain);
    write_scratch_file("mine.txt", "air = _\nground = #\nbrick = b\ncoin_block = q\ncoin = $\n"
                                   "pipe = |\nwalker = w\ncannon = =\n");
    assert_int_equal(
        hash_of("__bq$_______\n____________\n____||_w_=__\n############\n", "mine.txt"), plain);
}

TEST(a_bad_level_is_refused_with_its_cause) {
    static const char *const cases[][3] = {
        {"..@..\nXX~XX\n", "", "bad.txt:2"},
        {"@...\n...@\nXXXX\n", "", "bad.txt:2: the start at 3,1 is the second"},
        {"-Q-E\nXXXX\n", "", "; try --legend vglc"},
        {"-tt-\nXXXX\n", "", "; try --legend mario-ai"},
        {"....\n....\n", "", "no ground"},
        {"@.(.\nXXXX\n", "", "warp_out"},
        {"@...\nXXXX\n", "--legend nes", "no such legend"},
        {"@...\nXXXX\n", "--legend vglc", "bad.txt:1"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        write_scratch_file("bad.txt", cases[i][0]);
        program_run run = run_foewit("sim platformer --level bad.txt %s", cases[i][1]);
        assert_int_equal(run.exit_code, 2);
        assert_contains(run.err, cases[i][2]);
    }
}

TEST(a_level_without_a_route_is_a_draw) {
    write_scratch_file("sealed.txt", "XXXXXX\n@.X..E\nXXXXXX\n");
    program_run run = run_foewit("sim platformer --level sealed.txt --ticks 600 --json");
    assert_int_equal(run.exit_code, 0);
    assert_contains(run.out, "\"draw\"");
}

#define BARRED_BY(tile)                                                                            \
    "--" tile "--\n--" tile "--\n--" tile "--\n--" tile "--\n--" tile "--\nXXXXX\n"

TEST(a_corpus_level_starts_past_a_castle_of_bricks_but_never_past_a_wall) {
    write_scratch_file("castle.txt", BARRED_BY("S"));
    assert_contains(run_foewit("sim platformer --level castle.txt --legend vglc").out, "win");
    write_scratch_file("wall.txt", BARRED_BY("X"));
    assert_contains(run_foewit("sim platformer --level wall.txt --legend vglc --ticks 600").out,
                    "draw");
}

TEST(tiled_objects_can_be_ground_or_be_meant_for_other_tools) {
    const char *drawn = "<map width='6' height='3' tilewidth='8' tileheight='8'><objectgroup>"
                        "<object type='ground' y='16' width='48' height='8'/>"
                        "<object type='camera' x='-40' width='8' height='8'/>"
                        "<object x='9' y='17'><text>a note</text></object>"
                        "<object name='walker' x='33' y='9'/></objectgroup></map>";
    assert_int_equal(hash_of(drawn, NULL), hash_of("......\n....G.\nXXXXXX\n", NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_autopilot_finishes_every_level_without_losing_a_life),
        cmocka_unit_test(the_autopilot_takes_over_from_a_person_at_any_moment),
        cmocka_unit_test(the_autopilot_wins_by_the_buttons_that_a_person_has),
        cmocka_unit_test(one_level_plays_the_same_under_every_legend_however_it_was_saved),
        cmocka_unit_test(a_bad_level_is_refused_with_its_cause),
        cmocka_unit_test(a_level_without_a_route_is_a_draw),
        cmocka_unit_test(a_corpus_level_starts_past_a_castle_of_bricks_but_never_past_a_wall),
        cmocka_unit_test(tiled_objects_can_be_ground_or_be_meant_for_other_tools),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
