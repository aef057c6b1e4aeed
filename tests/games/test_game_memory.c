/* The games and the parsers take no allocator, so this program stands in for the C library's.
 * That needs glibc, and no sanitizer that does the same. */
#include "support/test.h"

#include "foewit/formats/map.h"
#include "games/trial.h"

#include <errno.h>
#include <stdlib.h>

#ifdef __has_feature
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer) ||                         \
    __has_feature(memory_sanitizer)
#define SANITIZED
#endif
#endif

#if defined(__GLIBC__) && !defined(SANITIZED) && !defined(__SANITIZE_ADDRESS__) &&                 \
    !defined(__SANITIZE_THREAD__)

void *plain_malloc(size_t size) __asm__("__libc_malloc");
void *plain_calloc(size_t nmemb, size_t size) __asm__("__libc_calloc");
void *plain_realloc(void *ptr, size_t size) __asm__("__libc_realloc");
void plain_free(void *ptr) __asm__("__libc_free");

static volatile allocation_count count;

static bool is_failing(void) {
    bool fails = ++count.calls == count.failing;
    errno = fails ? ENOMEM : errno;
    return fails;
}

static void *counted(void *block) {
    count.live += block != NULL;
    return block;
}

void *malloc(size_t size) {
    return is_failing() ? NULL : counted(plain_malloc(size));
}

void *calloc(size_t nmemb, size_t size) {
    return is_failing() ? NULL : counted(plain_calloc(nmemb, size));
}

void *realloc(void *ptr, size_t size) {
    if (!ptr) {
        return malloc(size);
    }
    return is_failing() ? NULL : plain_realloc(ptr, size);
}

void free(void *ptr) {
    count.live -= ptr != NULL;
    plain_free(ptr);
}

/* Every third seed has a person at the controls, and every second is watched. */
static void check_ticks(const game *game, match_setup setup, int32_t ticks) {
    void *match;
    setup.watched = setup.seed % 2 == 0;
    count.calls = 0;
    assert_ok(match_create(game, &setup, &match, NULL));
    assert_true(count.calls > 0);
    count.calls = 0;
    for (int32_t tick = 0; tick < ticks; tick++) {
        game_input input = setup.seed % 3 == 0 ? trial_input(setup.seed, tick) : (game_input){0};
        game->tick(match, &input);
        if (count.calls > 0) {
            fail_msg("%s %s, seed %d: tick %d allocates", game->name, setup.level, (int)setup.seed,
                     tick);
        }
    }
    game->destroy(match);
}

TEST(a_tick_allocates_nothing) {
    for (const game *const *entry = all_games; *entry; entry++) {
        const game *game = *entry;
        for (uint64_t seed = 1; seed <= 12; seed++) {
            match_setup setup = trial_setup(game, seed);
            setup.level = game_level(game, "all", seed);
            check_ticks(game, setup, 60 * TICKS_PER_SECOND);
        }
        for (int32_t i = 0; i < name_count(game->extra_levels); i++) {
            check_ticks(game, (match_setup){1, game->extra_levels[i]}, 20 * TICKS_PER_SECOND);
        }
    }
}

TEST(drawing_and_rolling_back_allocate_nothing_once_there_is_room) {
    language *words;
    fw_draw_list *list;
    fw_stream *snapshot;
    assert_ok(language_load("en", &words, NULL));
    assert_ok(fw_draw_list_create(&(fw_draw_list_desc){SCREEN_WIDTH, SCREEN_HEIGHT}, &list));
    assert_ok(fw_stream_create(NULL, &snapshot));
    for (const game *const *game = all_games; *game; game++) {
        void *match;
        assert_ok(match_create(*game, &(match_setup){1, .watched = true}, &match, NULL));
        match_play(*game, match, 300);
        for (int pass = 0; pass < 2; pass++) {
            count.calls = 0;
            fw_draw_list_clear(list);
            (*game)->draw(match, &(game_view){list, words, true, NOBODY});
            fw_stream_clear(snapshot);
            assert_ok((*game)->snapshot(match, snapshot));
            assert_ok((*game)->restore(match, snapshot));
        }
        assert_int_equal(count.calls, 0);
        (*game)->destroy(match);
    }
    fw_stream_destroy(snapshot);
    fw_draw_list_destroy(list);
    language_destroy(words);
}

typedef fw_status (*opener)(const void *what, const char *name, fw_error *error);

/* The C library gets by without some blocks, such as a file's buffer, so a run may succeed. */
static void fail_each_malloc(opener open_and_close, const void *what, const char *name) {
    count.calls = 0;
    for (int64_t failing = 1; count.calls >= failing - 1; failing++) {
        fw_error error = {0};
        count = (allocation_count){.failing = failing};
        fw_status status = open_and_close(what, name, &error);
        count.failing = 0;
        bool says_so = status == FW_OUT_OF_MEMORY && strstr(error.message, "out of memory");
        if (count.live != 0 || (status != FW_OK && !says_so)) {
            fail_msg("%s, allocation %d: %s, %d blocks left, \"%s\"", name, (int)failing,
                     fw_status_name(status), (int)count.live, error.message);
        }
    }
}

static fw_status open_match(const void *what, const char *level, fw_error *error) {
    const game *game = what;
    void *match;
    fw_status status = match_create(game, &(match_setup){1, level}, &match, error);
    if (status == FW_OK) {
        game->destroy(match);
    }
    return status;
}

static fw_status open_map(const void *text, const char *name, fw_error *error) {
    fw_map *map;
    fw_status status = fw_map_load(&(fw_source){name, text, text ? strlen(text) : 0},
                                   &(fw_map_options){.allow_unmarked = true}, &map, error);
    fw_map_destroy(map);
    return status;
}

TEST(a_match_that_runs_out_of_memory_says_so_and_leaks_nothing) {
    for (const game *const *game = all_games; *game; game++) {
        for (int32_t i = 0; i < name_count((*game)->levels); i++) {
            fail_each_malloc(open_match, *game, (*game)->levels[i]);
        }
    }
}

TEST(a_parser_that_runs_out_of_memory_does_not_blame_the_file) {
    fail_each_malloc(open_map, NULL, SOURCE_FOLDER "/tests/fixtures/maps/dale.tmx");
    fail_each_malloc(open_map,
                     "{\"width\":1,\"height\":1,\"tilewidth\":8,\"tileheight\":8,\"layers\":[{"
                     "\"type\":\"group\"}]}",
                     "short.tmj");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tick_allocates_nothing),
        cmocka_unit_test(drawing_and_rolling_back_allocate_nothing_once_there_is_room),
        cmocka_unit_test(a_match_that_runs_out_of_memory_says_so_and_leaks_nothing),
        cmocka_unit_test(a_parser_that_runs_out_of_memory_does_not_blame_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#else

TEST(counting_allocations) {
    skip();
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(counting_allocations)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#endif
