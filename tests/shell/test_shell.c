/* The arcade's screens, under a host that has no window and stores its files in memory. */
#include "support/test.h"

#include "common/sound.h"
#include "common/ui.h"
#include "events.h"
#include "games/trial.h"
#include "screens.h"

static struct {
    const char *name;
    fw_stream *contents;
} stored[] = {{"settings.save"}, {"tactics.save"}};

static fw_stream **slot_of(const char *name) {
    return &stored[strcmp(name, stored[0].name) != 0].contents;
}

static fw_status copy_stream(const fw_stream *from, fw_stream **to) {
    return fw_stream_create(&(fw_stream_desc){fw_stream_data(from), fw_stream_size(from)}, to);
}

fw_status host_load(const char *name, fw_stream **contents, fw_error *error) {
    (void)error;
    *contents = NULL;
    return *slot_of(name) ? copy_stream(*slot_of(name), contents) : FW_UNREACHABLE;
}

fw_status host_store(const char *name, const fw_stream *contents, fw_error *error) {
    (void)error;
    fw_stream_destroy(*slot_of(name));
    return copy_stream(contents, slot_of(name));
}

double host_seconds(void) {
    static double now;
    return now += 0.01;
}

static shell *open_shell(const char *game, bool watch) {
    shell *made;
    assert_ok(shell_create(&(shell_options){game_find(game), {.seed = 1}, watch}, &made, NULL));
    return made;
}

static void close_shell(shell *shell) {
    shell_destroy(shell);
    for (int i = 0; i < 2; i++) {
        fw_stream_destroy(stored[i].contents);
        stored[i].contents = NULL;
    }
}

static void run(shell *shell, int32_t ticks) {
    while (ticks-- > 0) {
        shell_advance(shell, 1.0 / TICKS_PER_SECOND);
    }
}

static void tap(shell *shell, const char *key) {
    shell_key(shell, key, true);
    shell_key(shell, key, false);
    run(shell, 1);
}

static void click(shell *shell, float x, float y) {
    shell_pointer(shell, (fw_vec2){x, y});
    tap(shell, "mouse1");
}

static bool shows(shell *shell, const char *text) {
    int32_t count;
    const fw_draw_command *commands = fw_draw_list_commands(shell_draw(shell), &count);
    for (int32_t i = 0; i < count; i++) {
        if (commands[i].text && strstr(commands[i].text, text)) {
            return true;
        }
    }
    return false;
}

static uint64_t match_hash(const shell *shell) {
    return shell->play.game->hash(shell->play.match);
}

TEST(the_tick_is_fixed_whatever_the_display_rate) {
    static const int32_t rates[] = {24, 60, 75, 144, 360};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        shell *shell = open_shell("tanks", true);
        for (int32_t frame = 0; frame < 2 * rates[i]; frame++) {
            shell_advance(shell, 1.0 / rates[i]);
        }
        assert_int_equal(shell->play.report.ticks, 2 * TICKS_PER_SECOND);
        close_shell(shell);
    }
}

TEST(slow_motion_and_single_step_hold_the_match_back) {
    shell *shell = open_shell("tanks", true);
    tap(shell, "T");
    run(shell, 99);
    assert_int_equal(shell->play.report.ticks, 20);
    tap(shell, "N");
    run(shell, 50);
    tap(shell, "N");
    assert_int_equal(shell->play.report.ticks, 22);
    close_shell(shell);
}

TEST(rewinding_goes_back_ten_seconds_and_the_match_replays_alike) {
    shell *shell = open_shell("invaders", true);
    run(shell, 900);
    uint64_t unbroken = match_hash(shell);
    shell_key(shell, "B", true);
    run(shell, 400);
    shell_key(shell, "B", false);
    assert_in_range(shell->play.report.ticks, 290, 300);
    run(shell, 900 - shell->play.report.ticks);
    assert_true(match_hash(shell) == unbroken);
    close_shell(shell);
}

TEST(a_gamepad_gets_through_the_menus_and_plays_as_the_keyboard_does) {
    shell *by_pad = open_shell("", false);
    shell *by_keys = open_shell("", false);
    static const char *const moves[][2] = {
        {"dpdown", "Down"}, {"a", "Return"}, {"a", "Space"}, {"-leftx", "A"}, {"a", "Z"}};
    for (size_t i = 0; i < sizeof moves / sizeof *moves; i++) {
        for (int down = 1; down >= 0; down--) {
            shell_gamepad(by_pad, 0, moves[i][0], down);
            shell_key(by_keys, moves[i][1], down);
            run(by_pad, 60);
            run(by_keys, 60);
        }
    }
    assert_contains(shell_describe(by_pad).text, "play invaders");
    assert_true(match_hash(by_pad) == match_hash(by_keys));
    shell_destroy(by_keys);
    close_shell(by_pad);
}

TEST(a_controller_that_sdl_finds_works_the_menus) {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    assert_int_equal(SDL_Init(SDL_INIT_GAMECONTROLLER), 0);
    shell *shell = open_shell("", false);
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                           SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    SDL_Joystick *joystick = SDL_JoystickOpen(device);
    events_pump(shell, NULL);
    SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_LEFTY, 30000);
    events_pump(shell, NULL);
    run(shell, 1);
    assert_int_equal(shell->cursor, 1);
    SDL_JoystickSetVirtualButton(joystick, SDL_CONTROLLER_BUTTON_A, 1);
    events_pump(shell, NULL);
    run(shell, 1);
    assert_ptr_equal(shell->screen, &setup_screen);
    close_shell(shell);
    SDL_Quit();
}

TEST(every_sound_is_heard_and_none_clips_or_clicks) {
    static float samples[SOUND_MAX_SAMPLES];
    for (sound id = 0; id < SOUND_COUNT; id++) {
        int32_t count = sound_render(id, samples);
        assert_in_range(count, SOUND_RATE / 50, SOUND_MAX_SAMPLES - 1);
        float loudest = 0;
        for (int32_t i = 0; i < count; i++) {
            loudest = samples[i] > loudest ? samples[i] : loudest;
        }
        assert_near(loudest, 0.25, 0.22);
        assert_near(samples[0], 0, 0.001);
        assert_near(samples[count - 1], 0, 0.001);
    }
}

TEST(a_victory_leads_to_the_next_level_and_an_autopilot_sets_no_record) {
    shell *shell = open_shell("platformer", true);
    for (int i = 0; i < 20000 && shell->screen == &play_screen; i++) {
        run(shell, 1);
    }
    assert_contains(shell_describe(shell).text, "result platformer win");
    assert_true(shows(shell, "No record"));
    assert_false(shows(shell, "Esc"));
    int32_t score = shell->play.report.score;
    run(shell, 60);
    tap(shell, "Return");
    assert_string_equal(shell->play.setup.level, shell->play.game->levels[1]);
    assert_int_equal(shell->play.report.score, score);
    assert_null(*slot_of("settings.save"));
    close_shell(shell);
}

TEST(a_loaded_game_restarts_as_it_began) {
    shell *shell = open_shell("tactics", false);
    match_setup begun = {.seed = 9, .level = "ford", .difficulty = DIFFICULTY_HARD, .score = 700};
    assert_ok(play_start(shell, &begun, NULL));
    uint64_t first_hash = match_hash(shell);
    tap(shell, "O");
    run(shell, 600);
    tap(shell, "F5");
    shell_destroy(shell);

    shell = open_shell("tactics", false);
    tap(shell, "F9");
    assert_true(match_hash(shell) != first_hash);
    tap(shell, "R");
    assert_string_equal(shell->play.setup.level, "ford");
    assert_int_equal(shell->play.report.score, 700);
    assert_true(match_hash(shell) == first_hash);
    close_shell(shell);
}

/* The lines of a paragraph, each followed by a bar. */
static phrase wrapped(const char *text, float width) {
    fw_draw_list *list;
    assert_ok(fw_draw_list_create(&(fw_draw_list_desc){SCREEN_WIDTH, SCREEN_HEIGHT}, &list));
    float height = ui_paragraph_height(width, 10, text);
    assert_near(ui_paragraph(list, (fw_rect){0, 0, width, height}, 10, ~0u, text), height, 0);
    int32_t count;
    const fw_draw_command *commands = fw_draw_list_commands(list, &count);
    phrase lines = {""};
    for (int32_t i = 0; i < count; i++) {
        lines = phrase_format("%s%s|", lines.text, commands[i].text);
    }
    fw_draw_list_destroy(list);
    return lines;
}

TEST(lines_break_where_each_script_allows) {
    assert_string_equal(wrapped("one sun goes", 44).text, "one |sun |goes|");
    assert_string_equal(wrapped("abcdefgh", 30).text, "abcd|efgh|");
    assert_string_equal(wrapped("一二三，四", 35).text, "一二|三，四|");
    assert_string_equal(wrapped("一二（三）", 35).text, "一二|（三）|");
    assert_string_equal(wrapped("按 O 一二三", 45).text, "按 O 一二|三|");
    assert_string_equal(wrapped("ཀ་ཁ་ང་།", 29).text, "ཀ་ཁ་|ང་།|");
}

TEST(settings_from_version_1_open_whole) {
    fw_source fixture = {SOURCE_FOLDER "/tests/fixtures/settings-v1.save"};
    assert_ok(fw_source_read(&fixture, slot_of("settings.save"), NULL));
    shell *shell = open_shell("", false);
    assert_true(shell->settings.muted);
    assert_string_equal(shell_say(shell, "code"), "zh");
    assert_int_equal(shell->settings.best_scores[game_index(game_find("tanks"))], 1200);
    assert_int_equal(shell->settings.best_scores[game_index(game_find("platformer"))], 4800);
    close_shell(shell);
}

TEST(damaged_files_are_reported_and_never_replaced) {
    for (int i = 0; i < 2; i++) {
        assert_ok(fw_stream_create(&(fw_stream_desc){"FWAR damaged", 12}, &stored[i].contents));
    }
    shell *shell = open_shell("tactics", false);
    assert_contains(shell_describe(shell).text, "settings.save: the saved data is cut off");
    run(shell, 200);
    tap(shell, "M");
    tap(shell, "F5");
    assert_contains(shell_describe(shell).text, "tactics.save: ");
    assert_string_equal(fw_stream_data(stored[0].contents), "FWAR damaged");
    assert_string_equal(fw_stream_data(stored[1].contents), "FWAR damaged");
    close_shell(shell);
}

TEST(random_keys_and_clicks_reach_every_screen_and_break_nothing) {
    static const char *const keys[] = {
        "Up", "Down", "Left", "Right", "Return", "Escape", "Tab",    "O",      "T",    "N",
        "B",  "P",    "R",    "F5",    "F9",     "mouse1", "mouse1", "mouse3", "Down", "Down"};
    phrase seen = {""};
    for (uint64_t seed = 1; seed <= 12; seed++) {
        shell *shell = open_shell("", false);
        fw_random random = fw_random_seed(seed);
        shell->cursor = (int32_t)(seed % 6);
        for (int32_t step = 0; step < 250; step++) {
            shell_pointer(shell, trial_input(seed, step / 4).pointer);
            tap(shell,
                step == 0 ? "Return" : keys[fw_random_below(&random, sizeof keys / sizeof *keys)]);
            assert_ok(fw_draw_list_status(shell_draw(shell)));
            assert_null(shell->play.match ? shell->play.game->check(shell->play.match) : NULL);
            phrase name = phrase_format("%s.", shell->screen->name);
            seen =
                strstr(seen.text, name.text) ? seen : phrase_format("%s%s", seen.text, name.text);
        }
        close_shell(shell);
    }
    static const char *const screens[] = {"title", "setup", "play.", "pause", "playground"};
    for (size_t i = 0; i < sizeof screens / sizeof *screens; i++) {
        assert_contains(seen.text, screens[i]);
    }
}

TEST(a_battle_that_is_over_never_replaces_the_save) {
    shell *shell = open_shell("tactics", true);
    for (int i = 0; i < 20000 && shell->screen == &play_screen; i++) {
        tap(shell, "F5");
    }
    tap(shell, "F5");
    assert_contains(shell_describe(shell).text, "the earlier save is kept");
    tap(shell, "O");
    tap(shell, "F9");
    run(shell, 200);
    assert_contains(shell_describe(shell).text, "play tactics playing");
    close_shell(shell);
}

TEST(a_save_does_not_make_a_record_of_the_autopilot_s_score) {
    shell *shell = open_shell("tactics", true);
    run(shell, 600);
    tap(shell, "F5");
    shell_destroy(shell);
    shell = open_shell("tactics", false);
    tap(shell, "F9");
    assert_true(shell->play.report.score > 0);
    tap(shell, "R");
    assert_null(*slot_of("settings.save"));
    close_shell(shell);
}

TEST(a_save_of_an_edited_copy_does_not_restart_as_the_built_in_level) {
    shell *shell = open_shell("tactics", false);
    match_setup copy = {.level = SOURCE_FOLDER "/content/tactics/ford.scenario"};
    assert_ok(play_start(shell, &copy, NULL));
    tap(shell, "F5");
    tap(shell, "F9");
    assert_null(shell->play.setup.level);
    close_shell(shell);
}

TEST(a_click_on_the_inspector_closes_it_and_orders_nothing_beneath) {
    shell *shell = open_shell("tactics", false);
    run(shell, 100);
    tap(shell, "Tab");
    click(shell, 735, 352);
    assert_contains(shell_describe(shell).text, "inspecting");
    click(shell, 160, 288);
    assert_contains(shell_describe(shell).text, "ai-view | choose_unit");
    click(shell, 160, 288);
    assert_contains(shell_describe(shell).text, "choose_move unit 0");
    click(shell, 415, 352);
    assert_int_equal(shell->play.selected, NOBODY);
    close_shell(shell);
}

TEST(a_click_that_waits_for_a_step_lands_where_it_was_made) {
    shell *shell = open_shell("tactics", false);
    run(shell, 100);
    tap(shell, "N");
    click(shell, 160, 288);
    shell_pointer(shell, (fw_vec2){900, 612});
    tap(shell, "N");
    assert_contains(shell_describe(shell).text, "choose_move unit 0");
    close_shell(shell);
}

TEST(long_names_are_cut_between_characters_to_fit) {
    assert_string_equal(ui_fit("Maren", 10, 40).text, "Maren");
    assert_string_equal(ui_fit("abcdeghk", 10, 40).text, "abcd…");
    assert_string_equal(ui_fit("一二三四五", 10, 35).text, "一二…");
}

TEST(the_playground_says_which_options_hexagons_lack) {
    shell *shell;
    assert_ok(shell_create(&(shell_options){.playground = true}, &shell, NULL));
    tap(shell, "Down");
    tap(shell, "Down");
    assert_false(shows(shell, "not supported"));
    tap(shell, "Left");
    assert_true(shows(shell, "Unit size: not supported"));
    assert_true(shows(shell, "Cut corners: not supported"));
    close_shell(shell);
}

TEST(a_stroke_that_is_quicker_than_a_tick_is_painted_whole) {
    shell *shell;
    assert_ok(shell_create(&(shell_options){.playground = true}, &shell, NULL));
    static const char *const strokes[][2] = {{"mouse1", "unreachable"}, {"mouse3", "found"}};
    for (int i = 0; i < 2; i++) {
        run(shell, 1);
        shell_pointer(shell, (fw_vec2){20, 540});
        shell_key(shell, strokes[i][0], true);
        shell_pointer(shell, (fw_vec2){100, 630});
        shell_key(shell, strokes[i][0], false);
        run(shell, 2);
        assert_contains(shell_describe(shell).text, strokes[i][1]);
    }
    close_shell(shell);
}

TEST(a_record_outlasts_a_closed_page_and_an_older_window) {
    shell *older = open_shell("", false);
    shell *playing = open_shell("invaders", false);
    shell_key(playing, "Space", true);
    run(playing, 400);
    int32_t score = playing->play.report.score;
    shell_blur(playing);
    tap(older, "M");
    shell *later = open_shell("", false);
    assert_true(score > 0 && later->settings.muted);
    assert_int_equal(later->settings.best_scores[game_index(playing->play.game)], score);
    shell_destroy(later);
    shell_destroy(playing);
    close_shell(older);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tick_is_fixed_whatever_the_display_rate),
        cmocka_unit_test(slow_motion_and_single_step_hold_the_match_back),
        cmocka_unit_test(rewinding_goes_back_ten_seconds_and_the_match_replays_alike),
        cmocka_unit_test(a_gamepad_gets_through_the_menus_and_plays_as_the_keyboard_does),
        cmocka_unit_test(a_controller_that_sdl_finds_works_the_menus),
        cmocka_unit_test(every_sound_is_heard_and_none_clips_or_clicks),
        cmocka_unit_test(a_victory_leads_to_the_next_level_and_an_autopilot_sets_no_record),
        cmocka_unit_test(a_loaded_game_restarts_as_it_began),
        cmocka_unit_test(lines_break_where_each_script_allows),
        cmocka_unit_test(settings_from_version_1_open_whole),
        cmocka_unit_test(damaged_files_are_reported_and_never_replaced),
        cmocka_unit_test(random_keys_and_clicks_reach_every_screen_and_break_nothing),
        cmocka_unit_test(a_battle_that_is_over_never_replaces_the_save),
        cmocka_unit_test(a_save_does_not_make_a_record_of_the_autopilot_s_score),
        cmocka_unit_test(a_save_of_an_edited_copy_does_not_restart_as_the_built_in_level),
        cmocka_unit_test(a_click_on_the_inspector_closes_it_and_orders_nothing_beneath),
        cmocka_unit_test(a_click_that_waits_for_a_step_lands_where_it_was_made),
        cmocka_unit_test(long_names_are_cut_between_characters_to_fit),
        cmocka_unit_test(the_playground_says_which_options_hexagons_lack),
        cmocka_unit_test(a_stroke_that_is_quicker_than_a_tick_is_painted_whole),
        cmocka_unit_test(a_record_outlasts_a_closed_page_and_an_older_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
