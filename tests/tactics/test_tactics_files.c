/* Scenario files, maps and saved games. */
#include "support/program.h"

#include "common/match.h"
#include "common/numbers.h"
#include "tactics/match.h"

#define TWO_UNITS "[player]\nclass = hero\nat = 0,0\n[enemy]\nclass = archer\nat = 3,1\n"

static fw_status open_level(const char *level, uint64_t seed, tactics_match **match,
                            fw_error *error) {
    match_setup setup = {
        .seed = seed, .level = level, .player = FW_COMMANDER_GREEDY, .enemy = FW_COMMANDER_GREEDY};
    void *made;
    fw_status status = match_create(game_find("tactics"), &setup, &made, error);
    *match = made;
    return status;
}

static tactics_match *open_text(const char *text) {
    tactics_match *match;
    write_scratch_file("field.txt", "0010\n0320\n");
    write_scratch_file("mine.scenario", text);
    assert_ok(open_level("mine.scenario", 1, &match, NULL));
    assert_non_null(match);
    return match;
}

TEST(the_campaign_covers_every_victory_hexes_and_priority) {
    const game *tactics = game_find("tactics");
    int32_t routs = 0, leaders = 0, seizures = 0, holds = 0, hexes = 0, priorities = 0;
    for (int32_t i = 0; tactics->levels[i]; i++) {
        tactics_match *match;
        assert_ok(open_level(tactics->levels[i], 1, &match, NULL));
        const scenario *scenario = &match->scenario;
        const fw_objective *goal = &scenario->objectives[TEAM_PLAYER];
        bool hunts = scenario_has_leader(scenario, TEAM_ENEMY);
        routs += !hunts && !goal->seize && !goal->hold_rounds;
        leaders += hunts;
        seizures += goal->seize;
        holds += goal->hold_rounds > 0;
        hexes += scenario->moves != FW_MOVES_4;
        priorities += scenario->by_priority;
        assert_true(i > 0 || scenario->unit_count == 3 + 4);
        assert_int_not_equal(match_play(tactics, match, 0).outcome, OUTCOME_DRAW);
        tactics_destroy(match);
    }
    assert_true(routs && leaders && seizures && holds && hexes && priorities);
}

TEST(a_player_who_only_waits_loses_every_level_within_twenty_turns) {
    const game *tactics = game_find("tactics");
    for (int32_t i = 0; tactics->levels[i]; i++) {
        void *made;
        match_setup setup = {.seed = 1, .level = tactics->levels[i], .enemy = FW_COMMANDER_PLANNER};
        assert_ok(match_create(tactics, &setup, &made, NULL));
        tactics_match *match = made;
        while (match->turn->ending == FW_ENDING_NONE) {
            fw_action action = {FW_ACTION_END_TURN};
            if (match->turn->team == TEAM_ENEMY) {
                assert_ok(fw_commander_think(match->commanders[TEAM_ENEMY], 0, &action));
            }
            tactics_command(match, &action);
        }
        assert_int_equal(match->turn->winner, TEAM_ENEMY);
        assert_in_range(match->turn->round, 1, 20);
        tactics_destroy(match);
    }
}

TEST(a_random_battle_is_mirrored_and_its_armies_can_meet) {
    for (uint64_t seed = 0; seed < 200; seed++) {
        tactics_match *match;
        assert_ok(open_level(seed % 4 < 2 ? "random" : "random-hex", seed, &match, NULL));
        assert_int_equal(match->scenario.unit_count, 16);
        assert_int_equal(match->turn->team, seed % 2 ? TEAM_PLAYER : TEAM_ENEMY);
        for (int32_t i = 0; i < 256; i++) {
            assert_int_equal(match->scenario.ground[i], match->scenario.ground[255 - i]);
        }
        for (int32_t i = 0; i < 16; i += 2) {
            const fw_unit *ours = &match->units[i], *theirs = ours + 1;
            assert_int_equal(ours->kind, theirs->kind);
            assert_true(ours->cell.x + theirs->cell.x == 15 && ours->cell.y + theirs->cell.y == 15);
            assert_true(fw_grid_connected(match->grid, ours->movement, ours->cell, theirs->cell));
        }
        tactics_destroy(match);
    }
}

TEST(a_scenario_reads_the_same_however_it_was_typed) {
    tactics_match *clean = open_text("map = field.txt\nzones = yes\nseize = 3,0\n" TWO_UNITS
                                     "items = potion, charm\nhp = 7\n");
    tactics_match *typed =
        open_text("\xef\xbb\xbf; mine\r\n\r\nMap:\tfield.txt \r\nZones = TRUE\r\nSeize = 3; 0\r\n"
                  "[ Player ]\r\nAt = 0 0\r\nClass = Hero\r\n[ENEMY]\r\nHP=7\r\nclass=archer\r\n"
                  "at=3, 1\r\nitems = Potion charm");
    assert_int_equal(fw_battle_hash(clean->battle), fw_battle_hash(typed->battle));
    assert_true(typed->scenario.zones_of_control);
    assert_int_equal(typed->scenario.objectives[TEAM_PLAYER].place.x, 3);
    assert_int_equal(typed->units[1].hp, 7);
    assert_int_equal(typed->units[1].items[1], ITEM_CHARM + 1);
    assert_int_equal(fw_grid_terrain(typed->grid, (fw_cell){2, 1}), GROUND_MOUNTAIN);
    tactics_destroy(clean);
    tactics_destroy(typed);
}

TEST(a_mistake_is_named_with_its_line) {
    const char *const cases[][2] = {
        {"title = x\n" TWO_UNITS, "bad.scenario:1: a scenario names its map"},
        {"\nmap = nowhere.txt\n", "bad.scenario:2: nowhere.txt"},
        {"map = field.txt\nwether = rain\n", ":2: a battle has no setting \"wether\""},
        {"map = field.txt\nturns = both\n", ":2: turns must be sides or priority"},
        {"map = field.txt\nseize = 4,0\n", ":2: seize must be a cell from 0,0 to 3,1"},
        {"map = field.txt\nseize = 1,1\n" TWO_UNITS, "can stand on the place to seize"},
        {"map = field.txt\n[ally]\nclass = hero\n", ":2: a section must be player or enemy"},
        {"map = field.txt\n[enemy]\nclass = mage\n", ":3: class must be infantry, guard"},
        {"map = field.txt\n[enemy]\nclass = hero\nat = 1,1\n", ":2: this hero needs a cell"},
        {"map = field.txt\n[enemy]\nclass = hero\nat = 0,0\n", "the player has no unit"},
        {"map = field.txt\n" TWO_UNITS "hp = 1.5\n", ":8: hp must be a whole number from 1"},
        {"map = field.txt\n" TWO_UNITS "items = sword\n", ":8: items must be potion,"},
        {"map = field.txt\n" TWO_UNITS "stance = patrol\n", ":5: this archer patrols"},
        {"map = field.txt\n" TWO_UNITS "max_range = 1\n", ":5: this archer has a min_range above"},
        {"map = field.txt\n" TWO_UNITS TWO_UNITS, ":8: this hero stands on the same cell"},
        {"000\n090\n", "bad.scenario:2:"},
        {"333\n303\n", "no open ground with room"},
    };
    write_scratch_file("field.txt", "0010\n0320\n");
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        tactics_match *match;
        fw_error error;
        write_scratch_file("bad.scenario", cases[i][0]);
        assert_true(open_level("bad.scenario", 1, &match, &error) < 0);
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(a_bare_map_of_digits_plays_at_any_size) {
    const int32_t sizes[][2] = {{2, 1}, {3, 40}, {10, 10}, {120, 100}};
    for (int32_t i = 0; i < COUNT_OF(sizes); i++) {
        static char text[121 * 100 + 1];
        int32_t width = sizes[i][0], length = (width + 1) * sizes[i][1];
        for (int32_t at = 0; at < length; at++) {
            text[at] = at % (width + 1) == width ? '\n' : "00010020000103000"[at % 17];
        }
        text[length] = '\0';
        write_scratch_file("bare.txt", text);
        program_run run =
            run_foewit("sim tactics --level bare.txt --player greedy --enemy fuzzy --json");
        assert_int_equal(run.exit_code, 0);
        assert_null(strstr(run.out, "draw"));
    }
}

static fw_stream *read_fixture(void) {
    fw_stream *stream;
    assert_ok(fw_source_read(&(fw_source){.name = SOURCE_FOLDER "/tests/fixtures/tactics-v1.save"},
                             &stream, NULL));
    return stream;
}

TEST(a_save_of_version_1_still_loads_and_saves_the_same) {
    fw_stream *fixture = read_fixture(), *again;
    void *loaded;
    assert_ok(tactics_load(fixture, &loaded, NULL));
    const tactics_match *match = loaded;
    assert_string_equal(match->scenario.title, "fens");
    assert_string_equal(match->scenario.names[0], "Maren");
    assert_int_equal(match->scenario.moves, FW_MOVES_HEX_ODD_ROWS);
    assert_int_equal(match->turn->round, 3);
    assert_ok(fw_stream_create(NULL, &again));
    assert_ok(tactics_save(match, again, NULL));
    assert_int_equal(fw_stream_size(again), fw_stream_size(fixture));
    assert_memory_equal(fw_stream_data(again), fw_stream_data(fixture), fw_stream_size(again));
    tactics_destroy(loaded);
    fw_stream_destroy(again);
    fw_stream_destroy(fixture);
}

TEST(a_damaged_cut_or_newer_save_is_refused) {
    fw_stream *fixture = read_fixture(), *stream;
    size_t size = fw_stream_size(fixture);
    void *match;
    assert_ok(fw_stream_create(NULL, &stream));
    for (size_t at = 0; at < size; at += 7) {
        fw_stream_clear(stream);
        fw_stream_write(stream, fw_stream_data(fixture), at);
        assert_status(tactics_load(stream, &match, NULL), FW_BAD_DATA);
        fw_stream_write(stream, &(char){(char)(fw_stream_data(fixture)[at] ^ 4)}, 1);
        fw_stream_write(stream, fw_stream_data(fixture) + at + 1, size - at - 1);
        assert_status(tactics_load(stream, &match, NULL), FW_BAD_DATA);
    }
    fw_stream_clear(stream);
    fw_stream_end_record(stream, fw_stream_begin_record(stream, "FWTG", 2));
    assert_status(tactics_load(stream, &match, NULL), FW_NEWER_VERSION);
    fw_stream_destroy(stream);
    fw_stream_destroy(fixture);
}

#define ENTITY(class, x, team, hp)                                                                 \
    "<object name='" class "' type='" class "' x='" x "' y='0' width='8' height='8'><properties>"  \
                                            "<property name='__anchorX' type='int' value='" x      \
                                            "'/><property name='Team' value='" team "'/>"          \
                                            "<property name='Hp' type='int' value='" hp            \
                                            "'/></properties></object>"

TEST(units_may_come_from_the_export_of_ldtk) {
    tactics_match *match =
        open_text("<map width='4' height='1' tilewidth='8' tileheight='8'><objectgroup>"
                  "<object type='forest' x='9' y='1'/>" ENTITY("Infantry", "0", "Player", "7")
                      ENTITY("Infantry", "24", "Enemy", "null") "</objectgroup></map>");
    assert_int_equal(match->scenario.unit_count, 2);
    assert_int_equal(match->scenario.units[0].max_hp, 7);
    assert_int_equal(match->scenario.units[1].max_hp, tactics_classes[CLASS_INFANTRY].max_hp);
    assert_int_equal(match->scenario.units[1].cell.x, 3);
    game_find("tactics")->destroy(match);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_campaign_covers_every_victory_hexes_and_priority),
        cmocka_unit_test(a_player_who_only_waits_loses_every_level_within_twenty_turns),
        cmocka_unit_test(a_random_battle_is_mirrored_and_its_armies_can_meet),
        cmocka_unit_test(a_scenario_reads_the_same_however_it_was_typed),
        cmocka_unit_test(a_mistake_is_named_with_its_line),
        cmocka_unit_test(a_bare_map_of_digits_plays_at_any_size),
        cmocka_unit_test(a_save_of_version_1_still_loads_and_saves_the_same),
        cmocka_unit_test(a_damaged_cut_or_newer_save_is_refused),
        cmocka_unit_test(units_may_come_from_the_export_of_ldtk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
