/* The built-in levels go through most readers, so playing them shows whether a locale matters. */
#define _POSIX_C_SOURCE 200809L
#include "support/test.h"

#include "common/match.h"
#include "foewit/formats/map.h"
#include "foewit/hash.h"

#include <locale.h>
#include <stdlib.h>

/* Covers how the level plays, and every number in its picture. */
static uint64_t hash_level(const game *game, const char *level, int32_t enemy) {
    void *match;
    fw_draw_list *list;
    fw_stream *svg;
    assert_ok(match_create(game, &(match_setup){.seed = 1, .level = level, .enemy = enemy}, &match,
                           NULL));
    assert_ok(fw_draw_list_create(&(fw_draw_list_desc){SCREEN_WIDTH, SCREEN_HEIGHT}, &list));
    assert_ok(fw_stream_create(NULL, &svg));
    match_play(game, match, 10);
    game->draw(match, &(game_view){list, NULL, true, NOBODY});
    assert_ok(fw_draw_list_write_svg(list, svg));
    uint64_t hash = fw_hash_bytes(game->hash(match), fw_stream_data(svg), fw_stream_size(svg));
    fw_stream_destroy(svg);
    fw_draw_list_destroy(list);
    game->destroy(match);
    return hash;
}

static uint64_t hash_everything(void) {
    uint64_t hash = 0;
    for (const game *const *entry = all_games; *entry; entry++) {
        const game *game = *entry;
        for (int32_t i = 0; i < name_count(game->levels); i++) {
            hash =
                fw_hash_u64(hash, hash_level(game, game->levels[i], i % name_count(game->enemies)));
        }
        for (int32_t i = 0; i < name_count(game->extra_levels); i++) {
            hash = fw_hash_u64(hash, hash_level(game, game->extra_levels[i], 0));
        }
        void *match;
        assert_ok(match_create(game, &(match_setup){.seed = 2}, &match, NULL));
        match_play(game, match, 0);
        hash = fw_hash_u64(hash, game->hash(match));
        game->destroy(match);
    }
    return hash;
}

/* No built-in level is a JSON map or a Moving AI scenario. */
static void check_other_readers(void) {
    const char *json = "{\"width\":1,\"height\":1,\"tilewidth\":8,\"tileheight\":8,"
                       "\"properties\":[{\"name\":\"WIND\",\"value\":0.25}],"
                       "\"layers\":[{\"type\":\"objectgroup\",\"objects\":[{\"x\":1.5}]}]}";
    fw_map *map;
    assert_ok(
        fw_map_load(TEXT_SOURCE("a", json), &(fw_map_options){.allow_unmarked = true}, &map, NULL));
    assert_near(map->objects[0].x, 1.5, 0);
    assert_string_equal(fw_properties_find(&map->properties, "wind"), "0.25");
    fw_map_destroy(map);
    fw_scenario *scenario;
    assert_ok(fw_scenario_load(TEXT_SOURCE("a", "version 1\n0 a.map 2 2 0 0 1 1 1.25\n"), &scenario,
                               NULL));
    assert_near(scenario->rows[0].length, 1.25, 0);
    fw_scenario_destroy(scenario);
}

/* Turkish has a decimal comma, and its own idea of the lower case of I. */
TEST(a_turkish_locale_changes_nothing) {
    uint64_t plain = hash_everything();
    assert_int_equal(system("test -d tr_TR || localedef -i tr_TR -f UTF-8 ./tr_TR"), 0);
    setenv("LOCPATH", ".", 1);
    assert_non_null(setlocale(LC_ALL, "tr_TR"));
    assert_string_equal(localeconv()->decimal_point, ",");
    assert_true(hash_everything() == plain);
    check_other_readers();
    assert_true(name_equals("INVADERS", "invaders"));
    setlocale(LC_ALL, "C");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turkish_locale_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
