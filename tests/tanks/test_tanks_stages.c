#include "tanks/tank_scene.h"

#include <stdio.h>

enum { ROOM = 1 << 16 };

static fw_status load_text(const char *text, tanks_match **match, fw_error *error) {
    write_scratch_file("stage.txt", text);
    void *handle;
    fw_status status =
        match_create(&tanks_game, &(match_setup){.seed = 1, .level = "stage.txt"}, &handle, error);
    *match = handle;
    return status;
}

/* With the player idle, the enemy must come and win. Returns the final hash. */
static uint64_t check_playable(const char *text) {
    tanks_match *match;
    fw_error error = {0};
    load_text(text, &match, &error);
    assert_string_equal(error.message, "");
    assert_non_null(match);
    while (match->world.now.outcome == OUTCOME_PLAYING && match->world.now.tick < 12000) {
        scene_play(match, 1, 0);
    }
    if (match->world.now.outcome != OUTCOME_LOSS) {
        fail_msg("the enemy never won on:\n%s", text);
    }
    uint64_t hash = tanks_game.hash(match);
    tanks_game.destroy(match);
    return hash;
}

static const char *usual_stage(const char *start, const char *line_end, const char *end) {
    static char text[ROOM];
    int length = snprintf(text, sizeof text, "%s", start);
    for (int y = 0; y < STAGE_SIDE; y++) {
        const char *row = y == 0    ? "##......................##"
                          : y == 10 ? "..@@..%%..~~~~..--..####.."
                          : y == 23 ? "...........####..........."
                          : y > 23  ? "...........#..#..........."
                                    : "..........................";
        length += snprintf(text + length, sizeof text - (size_t)length, "%s%s", row,
                           y < STAGE_SIDE - 1 ? line_end : end);
    }
    return text;
}

TEST(a_usual_stage_has_the_usual_places_however_it_was_saved) {
    tanks_match *match;
    assert_ok(load_text(usual_stage("", "\n", "\n"), &match, NULL));
    assert_non_null(match);
    const places *places = &match->world.stage.places;
    assert_true(same_cell(places->base, (fw_cell){12, 24}));
    assert_true(same_cell(places->starts[0], (fw_cell){8, 24}));
    assert_true(same_cell(places->spawns[2], (fw_cell){0, 0}));
    assert_int_equal(match->world.stage.wall_count, 8);
    tanks_game.destroy(match);
    uint64_t clean = check_playable(usual_stage("", "\n", "\n"));
    assert_int_equal(check_playable(usual_stage("\xef\xbb\xbf", "\r\n", "")), clean);
    assert_int_equal(check_playable(usual_stage("", " \t\n", "\n\n\n")), clean);
}

TEST(tiny_and_narrow_maps_play) {
    check_playable(".\n");
    check_playable("..\n..\n");
    check_playable("........................................\n");
    check_playable(".\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n");
    check_playable("###\n###\n");
    check_playable("@@@@@@@@@\n@...@...@\n@@@.@.@.@\n@.....@.@\n@@@@@@@@@\n");
}

TEST(random_maps_play) {
    static char text[ROOM];
    fw_random random = fw_random_seed(1);
    for (int trial = 0; trial < 60; trial++) {
        int32_t width = fw_random_between(&random, 3, 40);
        int32_t height = fw_random_between(&random, 3, 40);
        static const char grounds[] = "#%:-@~@@..........................";
        uint32_t choices = (uint32_t)fw_random_between(&random, 12, COUNT_OF(grounds) - 1);
        int32_t length = 0;
        for (; length < (width + 1) * height; length++) {
            text[length] = grounds[fw_random_below(&random, choices)];
            text[length] = length % (width + 1) == width ? '\n' : text[length];
        }
        text[length] = '\0';
        check_playable(text);
    }
}

TEST(marks_give_the_places) {
    tanks_match *match;
    assert_ok(
        load_text("E.......BB\n........BB\n..........\n....P.....\n..........\n", &match, NULL));
    assert_non_null(match);
    const places *places = &match->world.stage.places;
    assert_true(same_cell(places->base, (fw_cell){8, 0}));
    assert_true(same_cell(places->starts[0], (fw_cell){4, 3}));
    assert_int_equal(places->spawn_count, 1);
    tanks_game.destroy(match);
}

TEST(the_tiled_level_has_its_ground_and_its_places) {
    stage stage;
    assert_ok(tanks_load_stage(&(match_setup){.level = "harbour"}, &stage, NULL));
    assert_int_equal(stage.width, 38);
    assert_int_equal(tanks_ground_at(stage.grid, (fw_cell){10, 0}), GROUND_RIVER);
    assert_true(same_cell(stage.places.base, (fw_cell){18, 26}));
    assert_true(same_cell(stage.places.spawns[1], (fw_cell){36, 0}));
    fw_grid_destroy(stage.grid);
}

TEST(a_map_that_cannot_play_says_why) {
    static const char *const cases[][2] = {
        {"@@@\n@~@\n", "no open ground"},
        {"E.@...\n..@...\n..@.B.\n..@...\n", "cannot drive from every"},
        {"B.....\n......\n....B.\n", "stage.txt:3: too many base marks"},
        {"....\n..?.\n", "stage.txt:2"},
    };
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        tanks_match *match;
        fw_error error;
        assert_true(load_text(cases[i][0], &match, &error) < FW_OK);
        assert_contains(error.message, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_usual_stage_has_the_usual_places_however_it_was_saved),
        cmocka_unit_test(tiny_and_narrow_maps_play),
        cmocka_unit_test(random_maps_play),
        cmocka_unit_test(marks_give_the_places),
        cmocka_unit_test(the_tiled_level_has_its_ground_and_its_places),
        cmocka_unit_test(a_map_that_cannot_play_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
