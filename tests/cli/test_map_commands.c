/* foewit path, scen and map, run as a user would. */
#include "support/program.h"

#include <stdlib.h>
#include <string.h>

#define MAPS "'" SOURCE_FOLDER "'/tests/fixtures/maps/"

static void check_run(program_run run, int exit_code, const char *text) {
    assert_contains(exit_code == 2 ? run.err : run.out, text);
    assert_int_equal(run.exit_code, exit_code);
    assert_true(exit_code != 2 || !*run.out);
}

TEST(path_prints_the_route_and_its_cost) {
    check_run(run_foewit("path " MAPS "yard.txt 0,0 4,0"), 0, "found: cost 6.8284, 7 cells");
    check_run(run_foewit("path " MAPS "yard.txt 3,0 3,2 --json"), 0,
              "\"cells\":[[3,0],[3,1],[3,2]]}\n");
    check_run(run_foewit("path " MAPS "yard.txt 0,0 4,0 --moves 4 --json"), 0,
              "{\"status\":\"found\",\"cost\":8,");
    check_run(run_foewit("path " MAPS "yard.txt 0,0 4,0 --corners one --json"), 0,
              "\"cost\":6.242641,");
    check_run(run_foewit("path " MAPS "yard.txt 0,0 4,0 --moves hex --json"), 0, "\"cost\":6,");
    check_run(run_foewit("path " MAPS "yard.txt 0,0 4,0 --moves 4 --turn-cost 0.5 --json"), 0,
              "\"cost\":9,");
    check_run(run_foewit("path " MAPS "yard.txt 0,0 4,0 --moves 4 --smooth --json"), 0,
              "[[0,0],[0,2],[4,2],[4,0]]");
    check_run(run_foewit("path " MAPS "yard.map 1,0 1,1 --legend " MAPS "swamp.legend --json"), 0,
              "\"cost\":4,");
    check_run(run_foewit("path " MAPS "dale.tmj 0,0 3,0 --json"), 0, "\"cost\":45.414214,");
    check_run(run_foewit("path " MAPS "hexes.tmx 1,0 0,2 --json"), 0, "\"cost\":2,");
}

TEST(path_says_why_there_is_none) {
    check_run(run_foewit("path " MAPS "yard.txt 2,0 4,0"), 1, "unreachable: the start is blocked");
    check_run(run_foewit("path " MAPS "yard.txt 0,0 2,0 --json"), 1,
              "\"status\":\"unreachable\",\"reason\":\"the goal is blocked\"");
    check_run(run_foewit("path " MAPS "yard.txt 0,0 3,0 --size 2"), 1, "no route");
    check_run(run_foewit("path " MAPS "yard.txt 0,0 2,0 --partial --json"), 0,
              "\"cells\":[[0,0],[1,0]]");
}

TEST(path_names_the_cause_of_bad_input) {
    write_scratch_file("cut.map", "type octile\nheight 2\nwidth 2\nmap\n..\n.");
    check_run(run_foewit("path cut.map 0,0 1,1 --json"), 2, "cut.map:6: column 2");
    check_run(run_foewit("path gone.map 0,0 1,1"), 2, "gone.map: ");
    check_run(run_foewit("path " MAPS "yard.txt 0,0 5,0"), 2, "the goal 5,0 is outside the map");
    check_run(run_foewit("path " MAPS "yard.txt -1,0 0,0"), 2, "the start -1,0 is outside the map");
    check_run(run_foewit("path " MAPS "yard.txt 0 1,1"), 2, "must be a cell");
    check_run(run_foewit("path " MAPS "yard.txt 0,0 1,1 --turn-cost -1"), 2, "--turn-cost");
    check_run(run_foewit("path " MAPS "yard.txt 0,0 1,1 --moves hex --size 2"), 2, "hexagons");
    check_run(run_foewit("path " MAPS "hexes.tmx 1,0 1,1 --moves 4"), 2, "hexagonal");
    check_run(run_foewit("path " MAPS "hexes.tmx -1,0 1,1"), 2, "(0,0 is Tiled's -1,-1)");
}

TEST(scen_finds_its_map_and_checks_each_length) {
    check_run(run_foewit("scen " MAPS "yard.map.scen --json"), 0,
              "{\"queries\":2,\"wrong\":0,\"skipped\":1,\"mean_us\":");
    check_run(run_foewit("scen " MAPS "yard.map.scen --static"), 0, "2 queries, 0 wrong");
    write_scratch_file("wrong.scen", "version 1\n0 yard.map 5 3 0 2 3 2 3.02\n");
    program_run run = run_foewit("scen wrong.scen --map " MAPS "yard.map");
    check_run(run, 1, "1 wrong");
    assert_contains(run.err, "wrong.scen:2: the row gives 3.0200, but the search found 3.0000");
    check_run(run_foewit("scen wrong.scen"), 2, "--map");
    write_scratch_file("far.scen", "version 1\n0 yard.map 5 3 0 2 3 3 3\n");
    check_run(run_foewit("scen far.scen --map " MAPS "yard.map"), 2,
              "far.scen:2: a cell is outside");
    write_scratch_file("far.scen", "version 1\n0 yard.map 5 3 -1 2 3 2 4\n");
    check_run(run_foewit("scen far.scen"), 2, "far.scen:2: a cell is outside");
}

TEST(scen_takes_a_length_of_zero_for_no_path) {
    write_scratch_file("split.map", "type octile\nheight 1\nwidth 4\nmap\n..@.\n");
    write_scratch_file("none.scen",
                       "version 1\n0 split.map 4 1 0 0 3 0 0\n0 split.map 4 1 1 0 1 0 0\n");
    check_run(run_foewit("scen none.scen"), 0, "2 queries, 0 wrong, 0 skipped");
    write_scratch_file("some.scen",
                       "version 1\n0 split.map 4 1 0 0 3 0 3\n0 split.map 4 1 0 0 1 0 0\n");
    check_run(run_foewit("scen some.scen"), 1, "2 queries, 2 wrong");
}

TEST(a_grid_of_512_by_512_and_its_search_fit_in_24_bytes_a_cell) {
    enum { SIDE = 512, ROW = SIDE + 1 };
    static char rows[SIDE * ROW + 1];
    for (int i = 0; i < SIDE * ROW; i++) {
        rows[i] = i % ROW == SIDE ? '\n' : '.';
    }
    write_scratch_file("open.txt", rows);
    write_scratch_file("open.scen", "version 1\n0 open.txt 512 512 0 0 511 0 511\n");
    program_run run = run_foewit("scen open.scen --json");
    check_run(run, 0, "\"bytes\":");
    assert_in_range(strtol(strrchr(run.out, ':') + 1, NULL, 10), SIDE * SIDE, 24 * SIDE * SIDE);
}

TEST(map_lists_layers_and_objects) {
    check_run(run_foewit("map " MAPS "yard.map --json"), 0, "\"width\":5,\"height\":3,");
    check_run(run_foewit("map " MAPS "hexes.tmx --json"), 0,
              "\"layers\":[{\"name\":\"ground\",\"cells\":[[-1,-1,2],[0,0,1],[1,1,1]]}]");
    check_run(run_foewit("map " MAPS "dale.tmx --json"), 0, "[2,0,2147483650]");
    check_run(run_foewit("map " MAPS "dale.tmx"), 0, "object \"sentry\" of class \"guard\" at 1,2");
}

TEST(names_stay_text_and_pictures_show_the_search) {
    write_scratch_file(
        "odd.tmj",
        "{\"width\":2,\"height\":2,\"tilewidth\":8,\"tileheight\":8,\"layers\":[{\"type\":"
        "\"objectgroup\",\"objects\":[{\"name\":\"<b>\\u001b[2J\"}]}]}");
    check_run(run_foewit("map odd.tmj"), 0, "\"<b>?[2J\"");
    check_run(run_foewit("map odd.tmj --svg odd.svg >/dev/null && cat odd.svg"), 0,
              "&#60;b&#62;?[2J");
    check_run(run_foewit("path odd.tmj 0,0 1,1"), 2, "nothing marks walls");
    check_run(run_foewit("path " MAPS "yard.txt 0,0 4,0 --svg a.svg >/dev/null && cat a.svg"), 0,
              "nodes searched");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(path_prints_the_route_and_its_cost),
        cmocka_unit_test(path_says_why_there_is_none),
        cmocka_unit_test(path_names_the_cause_of_bad_input),
        cmocka_unit_test(scen_finds_its_map_and_checks_each_length),
        cmocka_unit_test(scen_takes_a_length_of_zero_for_no_path),
        cmocka_unit_test(a_grid_of_512_by_512_and_its_search_fit_in_24_bytes_a_cell),
        cmocka_unit_test(map_lists_layers_and_objects),
        cmocka_unit_test(names_stay_text_and_pictures_show_the_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
