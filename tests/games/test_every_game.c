/* What the game interface promises, checked for each game. */
#include "support/test.h"

#include "common/content.h"
#include "foewit/formats/text.h"
#include "games/trial.h"

enum { RUN_TICKS = 900 };

static void *start_match(const game *game, const match_setup *setup) {
    void *match;
    fw_error error;
    if (match_create(game, setup, &match, &error) != FW_OK) {
        fail_msg("%s", error.message);
    }
    return match;
}

/* Even seeds pass the controls back and forth between a person and the autopilot. */
static void step(const game *game, void *match, uint64_t seed, int32_t tick) {
    game_input input =
        seed % 2 == 0 && tick / 150 % 2 == 0 ? trial_input(seed, tick) : (game_input){0};
    game->tick(match, &input);
}

/* Each snapshot is restored after the match has run on, sometimes into a second match. */
static void check_rollback(const game *game, uint64_t seed) {
    static uint64_t unbroken[RUN_TICKS];
    match_setup setup = trial_setup(game, seed);
    setup.watched = seed % 2 == 0;
    setup.player = seed <= 2 ? 0 : setup.player;
    setup.enemy = seed <= 2 ? 0 : setup.enemy;
    void *matches[] = {start_match(game, &setup), start_match(game, &setup)};
    for (int32_t tick = 0; tick < RUN_TICKS; tick++) {
        step(game, matches[1], seed, tick);
        unbroken[tick] = game->hash(matches[1]);
    }
    fw_stream *snapshot;
    assert_ok(fw_stream_create(NULL, &snapshot));
    fw_random random = fw_random_seed(seed);
    for (int32_t tick = 0, current = 0; tick < RUN_TICKS; tick++) {
        if (fw_random_chance(&random, 0.02f)) {
            fw_stream_clear(snapshot);
            assert_ok(game->snapshot(matches[current], snapshot));
            for (int32_t ahead = fw_random_between(&random, 0, 40); ahead > 0; ahead--) {
                step(game, matches[current], seed + 2, tick + ahead);
            }
            current = (int32_t)fw_random_below(&random, 2);
            assert_ok(game->restore(matches[current], snapshot));
            assert_int_equal(fw_stream_remaining(snapshot), 0);
        }
        step(game, matches[current], seed, tick);
        if (game->hash(matches[current]) != unbroken[tick]) {
            fail_msg("%s, seed %d: the hashes part at tick %d", game->name, (int)seed, tick);
        }
    }
    assert_true(unbroken[0] != unbroken[RUN_TICKS - 1]);
    fw_stream_destroy(snapshot);
    game->destroy(matches[0]);
    game->destroy(matches[1]);
}

TEST(restoring_a_snapshot_and_playing_on_gives_the_unbroken_hashes) {
    for (const game *const *game = all_games; *game; game++) {
        for (uint64_t seed = 1; seed <= 6; seed++) {
            check_rollback(*game, seed);
        }
    }
}

static void assert_no_bare_keys(const game *game, const fw_draw_list *list) {
    int32_t count;
    const fw_draw_command *commands = fw_draw_list_commands(list, &count);
    assert_ok(fw_draw_list_status(list));
    assert_true(count > 20);
    for (int32_t i = 0; i < count; i++) {
        if (commands[i].text && strstr(commands[i].text, phrase_format("%s.", game->name).text)) {
            fail_msg("no text for %s", commands[i].text);
        }
    }
}

static void check_drawing(const game *game, const char *level, const language *words,
                          fw_draw_list *list) {
    match_setup setup = {.seed = 1, .level = level, .watched = true};
    void *drawn = start_match(game, &setup);
    void *unseen = start_match(game, &setup);
    for (int32_t tick = 0; tick < 200; tick++) {
        game->tick(drawn, &(game_input){0});
        game->tick(unseen, &(game_input){0});
        if (tick % 40 == 39) {
            game_view view = {list, words, true, NOBODY};
            for (int32_t spot = 0; spot < 2560 && view.selected == NOBODY; spot++) {
                int32_t row = spot / 64;
                view.selected =
                    game->pick(drawn, (fw_vec2){(float)(spot % 64 * 16), (float)(row * 16)});
            }
            fw_draw_list_clear(list);
            game->draw(drawn, &view);
            assert_true(view.selected == NOBODY ||
                        game->inspect(drawn, &view, (fw_rect){0, 0, 400, 500}));
            assert_no_bare_keys(game, list);
        }
    }
    assert_true(game->hash(drawn) == game->hash(unseen));
    assert_null(game->check(drawn));
    phrase title = phrase_format("%s.level.%s", game->name, level);
    assert_string_not_equal(say(words, title.text), title.text);
    game->destroy(drawn);
    game->destroy(unseen);
}

TEST(every_level_draws_with_its_text_and_drawing_changes_nothing) {
    language *words;
    fw_draw_list *list;
    assert_ok(language_load("en", &words, NULL));
    assert_ok(fw_draw_list_create(&(fw_draw_list_desc){SCREEN_WIDTH, SCREEN_HEIGHT}, &list));
    for (const game *const *game = all_games; *game; game++) {
        for (int32_t i = 0; i < name_count((*game)->levels); i++) {
            check_drawing(*game, (*game)->levels[i], words, list);
        }
        for (int32_t i = 0; i < name_count((*game)->extra_levels); i++) {
            check_drawing(*game, (*game)->extra_levels[i], words, list);
        }
    }
    fw_draw_list_destroy(list);
    language_destroy(words);
}

static void check_translation(const char *code, const char *part) {
    content_file file;
    fw_entries *english, *translated;
    assert_ok(fw_entries_load(content_open(&file, "lang/en/%s.txt", part), &english, NULL));
    assert_ok(
        fw_entries_load(content_open(&file, "lang/%s/%s.txt", code, part), &translated, NULL));
    for (int32_t i = 0; i < fw_entries_count(english); i++) {
        const fw_entry *original = fw_entries_get(english, i);
        const fw_entry *entry = fw_entries_find(translated, "", original->key);
        if (!entry) {
            fail_msg("%s lacks %s", file.name, original->key);
            continue;
        }
        for (char slot[] = "{1}"; slot[1] <= '9'; slot[1]++) {
            assert_int_equal(!strstr(original->value, slot), !strstr(entry->value, slot));
        }
    }
    assert_int_equal(fw_entries_count(translated), fw_entries_count(english));
    fw_entries_destroy(english);
    fw_entries_destroy(translated);
}

TEST(translations_have_every_key_and_every_slot) {
    check_translation("zh", "arcade");
    for (const game *const *game = all_games; *game; game++) {
        check_translation("zh", (*game)->name);
    }
    check_translation("bo", "tactics");
}

TEST(a_missing_level_is_refused_by_name) {
    for (const game *const *game = all_games; *game; game++) {
        void *match;
        fw_error error;
        assert_true(match_create(*game, &(match_setup){.level = "nowhere.txt"}, &match, &error) <
                    FW_OK);
        assert_null(match);
        assert_contains(error.message, "nowhere.txt");
    }
}

TEST(a_huge_level_is_refused_before_it_is_parsed) {
    enum { SIZE = (32 << 20) + 1 };
    fw_source source = {"huge", test_calloc(SIZE, 1), SIZE};
    for (const char *const *name = (const char *[]){"tactics", "platformer", NULL}; *name; name++) {
        void *match;
        fw_error error;
        assert_status(
            match_create(game_find(*name), &(match_setup){.source = &source}, &match, &error),
            FW_OVER_LIMIT);
        assert_contains(error.message, "huge: larger than the limit of 32 MB");
    }
    test_free((void *)source.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(restoring_a_snapshot_and_playing_on_gives_the_unbroken_hashes),
        cmocka_unit_test(every_level_draws_with_its_text_and_drawing_changes_nothing),
        cmocka_unit_test(translations_have_every_key_and_every_slot),
        cmocka_unit_test(a_missing_level_is_refused_by_name),
        cmocka_unit_test(a_huge_level_is_refused_before_it_is_parsed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
