/* The whole flow of the screen, through the inputs that a host would give. */
#include "support/program.h"

#include "common/match.h"
#include "common/numbers.h"
#include "tactics/layout.h"

static const game *tactics;
static void *match;
static language *words;
static fw_draw_list *picture;

static const tactics_match *inside(void) {
    return match;
}

static void begin(const char *level) {
    tactics = game_find("tactics");
    assert_ok(match_create(tactics, &(match_setup){.seed = 1, .level = level, .watched = true},
                           &match, NULL));
    assert_ok(language_load("en", &words, NULL));
    assert_ok(fw_draw_list_create(&(fw_draw_list_desc){SCREEN_WIDTH, SCREEN_HEIGHT}, &picture));
}

static void finish(void) {
    fw_draw_list_destroy(picture);
    language_destroy(words);
    tactics->destroy(match);
}

static match_report report(void) {
    match_report made;
    tactics->report(match, &made);
    return made;
}

static void give(game_input input) {
    input.manual = true;
    tactics->tick(match, &input);
    assert_null(tactics->check(match));
}

/* Lets walks, blows, banners and the enemy play out. */
static void settle(void) {
    while (inside()->screen.phase >= PHASE_THINK && inside()->screen.phase != PHASE_OVER) {
        give((game_input){0});
    }
}

/* One letter a key: l, r, u and d are arrows, a, b and c buttons, and x cancels. */
static void press(const char *keys) {
    static const char letters[] = "lrudabcx";
    for (settle(); *keys; keys++) {
        uint8_t bit = (uint8_t)(1u << (strchr(letters, *keys) - letters));
        give((game_input){.pads = {{bit, bit}}});
        settle();
    }
}

static fw_vec2 point_of(int32_t x, int32_t y) {
    fw_view camera = layout_camera(inside());
    fw_vec2 at = fw_grid_center(inside()->grid, (fw_cell){x, y});
    return (fw_vec2){camera.offset.x + at.x * camera.scale, camera.offset.y + at.y * camera.scale};
}

static void click(fw_vec2 point) {
    settle();
    give((game_input){.pointer = point, .clicked = true});
    settle();
}

static bool shows(const char *text, bool shows_ai) {
    int32_t count;
    fw_draw_list_clear(picture);
    game_view view = {picture, words, shows_ai, shows_ai ? inside()->screen.studied : NOBODY};
    tactics->draw(match, &view);
    tactics->inspect(match, &view, (fw_rect){0, 0, 400, 500});
    const fw_draw_command *commands = fw_draw_list_commands(picture, &count);
    for (int32_t i = 0; i < count; i++) {
        if (commands[i].kind == FW_DRAW_TEXT && strstr(commands[i].text, text)) {
            return true;
        }
    }
    return false;
}

#define assert_screen(line) assert_string_equal(tactics->describe(match).text, line)

TEST(a_turn_by_keys_with_every_step_undone_and_done_again) {
    begin("lesson");
    assert_true(shows("Defeat every enemy", false));
    press("b");
    assert_true(shows("Oswin", false));
    uint64_t start = tactics->hash(match);
    press("arrra");
    assert_screen("choose_action unit 1 route 3 at 5,5 turn 1 player");
    press("a");
    assert_screen("choose_target unit 1 route 3 at 6,5 turn 1 player");
    assert_true(shows("3: 80.8%", false)); /* 8 hit points, less 5 at 85% with no critical of 5% */
    assert_true(report().can_cancel);
    press("xxx");
    assert_screen("choose_unit at 2,5 turn 1 player");
    assert_false(report().can_cancel);
    assert_int_equal(tactics->hash(match), start);
    press("arrraaa");
    assert_true(inside()->units[1].acted);
    assert_int_equal(inside()->units[1].cell.x, 5);
    press("da");
    assert_screen("turn_menu at 6,6 turn 1 player");
    press("a");
    assert_contains(tactics->describe(match).text, "turn 2 player");
    finish();
}

TEST(the_route_follows_the_trail_while_affordable_and_then_snaps) {
    begin("lesson");
    press("aurd");
    assert_screen("choose_move unit 0 route 3 at 3,4 turn 1 player");
    press("u");
    assert_screen("choose_move unit 0 route 2 at 3,3 turn 1 player");
    press("drr");
    assert_screen("choose_move unit 0 route 3 at 5,4 turn 1 player");
    press("rrra");
    assert_screen("choose_move unit 0 route 4 at 8,4 turn 1 player");
    press("xada");
    assert_screen("choose_move unit 0 route 1 at 2,5 turn 1 player"); /* no stopping on an ally */
    finish();
}

TEST(a_turn_by_mouse) {
    begin("lesson");
    click(point_of(6, 5));
    assert_int_equal(inside()->screen.studied, 3);
    assert_int_equal(tactics->pick(match, point_of(6, 5)), 3);
    assert_true(shows("Oswin: 2.7 damage expected, 0% to kill", true));
    click(point_of(2, 5));
    give((game_input){.pointer = point_of(5, 5), .pointer_moved = true});
    click(point_of(6, 5));
    menu menu = layout_menu(inside());
    click(rect_center(layout_menu_row(&menu, 0)));
    click(point_of(0, 0));
    assert_screen("choose_target unit 1 route 3 at 6,5 turn 1 player");
    click(point_of(6, 5));
    assert_true(inside()->units[1].acted);
    click(rect_center(END_TURN_BUTTON));
    assert_int_equal(inside()->turn->round, 2);
    finish();
}

TEST(items_the_danger_zone_and_the_menu_s_requests) {
    begin("lesson");
    press("bbaaa");
    assert_true(shows("Whetstone: attack", false));
    press("a");
    assert_int_equal(inside()->units[2].attack, 7);
    press("c");
    assert_true(inside()->screen.shows_danger);
    press("aada"); /* a unit that has acted opens the menu, where the first entry ends the turn */
    press("xxx");
    click(point_of(0, 0));
    press("dda");
    assert_int_equal(report().request, REQUEST_SAVE);
    press("aua");
    assert_int_equal(report().request, REQUEST_LOAD);
    give((game_input){0});
    assert_int_equal(report().request, REQUEST_NONE);
    finish();
}

TEST(a_healer_heals_and_turns_by_priority_offer_one_unit) {
    write_scratch_file("strip.txt", "000000000000\n");
    write_scratch_file("aid.scenario", "map = strip.txt\nturns = priority\n"
                                       "[player]\nclass = healer\nat = 0,0\n"
                                       "[player]\nclass = cavalry\nat = 1,0\nhit = 1\n"
                                       "[enemy]\nclass = guard\nat = 3,0\nhit = 100\nmove = 0\n");
    begin("aid.scenario");
    press("la");
    assert_screen("choose_unit at 1,0 turn 1 player");
    assert_true(shows("Cavalry acts now", false));
    press("araaa");
    assert_int_equal(inside()->units[1].hp, 5);
    press("aaa");
    assert_true(shows("+4", false));
    press("a");
    assert_int_equal(inside()->units[1].hp, 4); /* healed to 9, and struck again */
    finish();
}

TEST(a_watched_match_plays_as_an_unwatched_one_and_shows_its_plan) {
    begin("lesson");
    bool explained = false;
    while (report().outcome == OUTCOME_PLAYING) {
        tactics->tick(match, &(game_input){0});
        explained = explained || shows("Best options for", true);
    }
    void *quick;
    assert_ok(match_create(tactics, &(match_setup){.seed = 1}, &quick, NULL));
    assert_int_equal(match_play(tactics, quick, 0).outcome, report().outcome);
    assert_int_equal(tactics->hash(quick), tactics->hash(match));
    assert_true(explained);
    tactics->destroy(quick);
    finish();
}

TEST(a_game_saved_in_mid_move_loads_and_goes_on_the_same) {
    uint64_t hashes[2];
    for (int32_t reloads = 0; reloads < 2; reloads++) {
        begin("lesson");
        press("barrraaa"
              "bara");
        fw_stream *stream;
        assert_ok(fw_stream_create(NULL, &stream));
        assert_ok(tactics->save(match, stream, NULL));
        if (reloads) {
            tactics->destroy(match);
            assert_ok(tactics->load(stream, &match, NULL));
        } else {
            press("xx");
        }
        for (int32_t turn = 0; turn < 3; turn++) {
            click(rect_center(END_TURN_BUTTON));
        }
        hashes[reloads] = tactics->hash(match);
        fw_stream_destroy(stream);
        finish();
    }
    assert_int_equal(hashes[0], hashes[1]);
}

TEST(random_keys_and_clicks_break_nothing) {
    const char *const levels[] = {"fens", "duel", "keep"};
    fw_random random = fw_random_seed(5);
    for (int32_t level = 0; level < COUNT_OF(levels); level++) {
        begin(levels[level]);
        for (int32_t i = 0; i < 4000; i++) {
            uint32_t bits = fw_random_next(&random);
            uint8_t pressed = (uint8_t)(bits % 3 ? 1u << (bits >> 4) % 8 : BUTTON_A);
            give((game_input){.pads = {{pressed, pressed}},
                              .pointer = {(float)(bits >> 8 & 1023), (float)(bits >> 18 & 1023)},
                              .clicked = bits >> 28 == 0});
            assert_true(i % 16 || shows("Turn", i % 32));
        }
        finish();
    }
}

TEST(a_scenario_s_long_names_stay_inside_the_panel) {
    write_scratch_file("strip.txt", "000000000000\n");
    write_scratch_file("long.scenario",
                       "map = strip.txt\ntitle = The battle of the northern marches\n"
                       "[player]\nclass = hero\nname = Maximilian of the Seven Rivers\nat = 0,0\n"
                       "[enemy]\nclass = guard\nat = 9,0\n");
    begin("long.scenario");
    assert_true(shows("The battle of the north", false) && shows("Maximilian", false));
    assert_false(shows("marches", false) || shows("Rivers", false));
    finish();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turn_by_keys_with_every_step_undone_and_done_again),
        cmocka_unit_test(the_route_follows_the_trail_while_affordable_and_then_snaps),
        cmocka_unit_test(a_turn_by_mouse),
        cmocka_unit_test(items_the_danger_zone_and_the_menu_s_requests),
        cmocka_unit_test(a_healer_heals_and_turns_by_priority_offer_one_unit),
        cmocka_unit_test(a_watched_match_plays_as_an_unwatched_one_and_shows_its_plan),
        cmocka_unit_test(a_game_saved_in_mid_move_loads_and_goes_on_the_same),
        cmocka_unit_test(random_keys_and_clicks_break_nothing),
        cmocka_unit_test(a_scenario_s_long_names_stay_inside_the_panel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
