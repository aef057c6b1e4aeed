/* Text maps, Moving AI maps, legends, scenarios and Tiled maps. */
#include "support/test.h"

#include "foewit/formats/map.h"

#include <stdio.h>

#define FIXTURE(file) (&(fw_source){.name = SOURCE_FOLDER "/tests/fixtures/maps/" file})
#define TMX(attributes, body)                                                                      \
    "<map width='3' height='2' tilewidth='8' tileheight='8' " attributes ">\n"                     \
    "<tileset firstgid='1' name='t'><tile id='1' type='wall'/></tileset>\n" body "</map>"
#define LAYER(data) "<layer><data encoding='csv'>" data "</data></layer>"

enum { GRASS, WALL, MUD, WATER, GUARD };
static const fw_terrain terrains[] = {{"grass", ".", 1},
                                      {"wall", "#\xe2\x96\x88", FW_BLOCKED},
                                      {"mud", ":", 3},
                                      {"water", "~", FW_BLOCKED},
                                      {"guard", "G", 1, .spawn = true}};
static const fw_legend legend = {terrains, 5};

static fw_map *map;
static fw_error error;

static int close_map(void **state) {
    (void)state;
    fw_map_destroy(map);
    map = NULL;
    return 0;
}

static fw_status load(const fw_source *source, const fw_legend *with) {
    close_map(NULL);
    return fw_map_load(source, &(fw_map_options){.legend = with}, &map, &error);
}

/* The cells as digits, with a slash after each row. */
static const char *digits_of(const uint8_t *cells) {
    static char text[256];
    char *end = text;
    for (int32_t i = 0; i < map->width * map->height; i++) {
        end += sprintf(end, (i + 1) % map->width ? "%d" : "%d/", cells[i]);
    }
    return text;
}

static void check_refused(const char *text, fw_status status, const char *message) {
    assert_status(load(TEXT_SOURCE("m", text), NULL), status);
    assert_null(map);
    assert_contains(error.message, message);
}

TEST(a_text_map_reads_the_same_however_it_was_saved) {
    static const char *const forms[] = {
        ".#3\n1..\n",           ".#3\r\n1..",           "\xef\xbb\xbf.#3 \t\n1..\n\n\n",
        "\n.#3\r\r\n1..\r\r\n", ". # 3\n1 . .\n",       ".\t#\t3\n1\t.\t.\n",
        ".,#,3\n1,.,.\n",       ".; #; 3;\n1; .; .;\n", "  .#3\n  1..\n"};
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        assert_ok(load(TEXT_SOURCE("m", forms[i]), NULL));
        assert_string_equal(digits_of(map->costs), "103/111/");
    }
}

TEST(a_moving_ai_map_may_be_indented_or_spaced_too) {
    static const char *const forms[] = {"  type octile\n  height 2\n  width 2\n  map\n  .@\n  T.\n",
                                        "type octile\nheight 2\nwidth 2\nmap\n. @\nT .\n"};
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        assert_ok(load(TEXT_SOURCE("m", forms[i]), NULL));
        assert_string_equal(digits_of(map->costs), "10/01/");
    }
}

TEST(bad_text_is_named_by_line_and_column) {
    check_refused("...\n.x.\n", FW_BAD_DATA, "m:2: column 2: unknown character 'x'");
    check_refused("...\n. .\n", FW_BAD_DATA, "m:2: column 2: unknown character ' '");
    check_refused("...\n..\n...\n", FW_BAD_DATA, "m:2: column 3: this row has 2 cells");
    check_refused("1 1\n1 12\n", FW_BAD_DATA, "m:2: column 4: cells are separated");
    check_refused("\n", FW_BAD_DATA, "no cells");
    check_refused("type octile\nheight 3\nwidth 2\nmap\n..\n..\n", FW_BAD_DATA,
                  "m:6: the map is cut off");
    check_refused("type octile\nheight 1\nwidth 2\nmap\n..\n..\n", FW_BAD_DATA, "m:6: more rows");
    check_refused("type octile\nheight 1\nmap\n..\n", FW_BAD_DATA, "no width");
    check_refused("type octile\nheight -1\n", FW_BAD_DATA, "m:2:");
    check_refused("type octile\nheight 99999999999\n", FW_OVER_LIMIT, "m:2:");
    check_refused("type hex\n", FW_UNSUPPORTED, "\"hex\"");
}

TEST(a_legend_gives_terrain_and_spawn_points) {
    assert_ok(load(TEXT_SOURCE("m", "\xe2\x96\x88:G\n~.#\n"), &legend));
    assert_string_equal(digits_of(map->terrain), "120/301/");
    assert_string_equal(digits_of(map->costs), "031/010/");
    assert_int_equal(map->object_count, 1);
    assert_string_equal(map->objects[0].type, "guard");
    assert_int_equal(map->objects[0].cell.x, 2);
}

TEST(a_moving_ai_map_fits_any_legend) {
    assert_ok(load(FIXTURE("yard.map"), &(fw_legend){terrains, 5, .wall = "water"}));
    assert_string_equal(digits_of(map->terrain), "00300/00300/00003/");
    assert_int_equal(map->object_count, 0);
    fw_legend *swamp;
    assert_ok(fw_legend_load(FIXTURE("swamp.legend"), NULL, &swamp, &error));
    assert_ok(load(FIXTURE("yard.map"), swamp));
    assert_string_equal(digits_of(map->costs), "11011/14011/11110/");
    assert_ok(load(FIXTURE("dale.tmx"), swamp));
    assert_string_equal(digits_of(map->terrain), "0221/0200/0002/");
    fw_legend_destroy(swamp);
    assert_ok(fw_legend_load(
        TEXT_SOURCE("l", "dry = .\nwet = S\nwall = #\n[costs]\ndry = 1\nwet = 4\nwall = 0"), NULL,
        &swamp, &error));
    assert_ok(load(FIXTURE("yard.map"), swamp));
    assert_string_equal(digits_of(map->costs), "11011/14011/11110/");
    fw_legend_destroy(swamp);
}

TEST(a_legend_file_gives_a_game_new_symbols) {
    fw_legend *own;
    assert_ok(fw_legend_load(TEXT_SOURCE("l", "Wall = = ;\r\nmud: space\ngrass = , ["), &legend,
                             &own, &error));
    assert_ok(load(TEXT_SOURCE("m", "= ,[\n;\n"), own));
    assert_string_equal(digits_of(map->terrain), "1200/1222/");
    fw_legend_destroy(own);

    static const char *const bad[][2] = {{"lava = ~", "l:1: unknown terrain \"lava\""},
                                         {"wall = #\nmud = #", "l:2: '#' already stands for wall"},
                                         {"wall = brick", "one character"},
                                         {"[tiles]\nwall = 9-3", "l:2: expected tiles"},
                                         {"[colours]\nwall = 1", "l:1: unknown section"}};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        assert_status(fw_legend_load(TEXT_SOURCE("l", bad[i][0]), &legend, &own, &error),
                      FW_BAD_DATA);
        assert_contains(error.message, bad[i][1]);
    }
    assert_status(fw_legend_load(TEXT_SOURCE("l", "wall = #\nmoat = ~"), NULL, &own, &error),
                  FW_BAD_DATA);
    assert_contains(error.message, "wall has no cost");
    assert_status(fw_legend_load(TEXT_SOURCE("l", "[costs]\nmud = 1.5"), NULL, &own, &error),
                  FW_BAD_COST);
}

TEST(scenarios_take_any_separator_and_names_with_blanks) {
    fw_scenario *scenario;
    const char *text =
        "Version 1.0\r\n\r\n0 my map.map 5 3 0 1 4 2 6.5\r\n1,my map.map,5,3,1,1,2,2,1e0";
    assert_ok(fw_scenario_load(TEXT_SOURCE("s", text), &scenario, &error));
    assert_string_equal(scenario->map, "my map.map");
    assert_int_equal(scenario->count, 2);
    assert_int_equal(scenario->rows[0].goal.x, 4);
    assert_int_equal(scenario->rows[1].line, 4);
    assert_near(scenario->rows[0].length, 6.5, 0);
    fw_scenario_destroy(scenario);
    static const char *const bad[] = {"version 1\n0 m 5 3 0 1 4 2",
                                      "version 1\n0\tm\t5\t3\t0\t1\t4\t2\t6,5",
                                      "version 1\n0 m 5 3 0 1.5 4 2 6"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        assert_status(fw_scenario_load(TEXT_SOURCE("s", bad[i]), &scenario, &error), FW_BAD_DATA);
        assert_contains(error.message, "s:2: expected nine fields");
    }
}

static void check_dale(const fw_source *source) {
    static const uint32_t gids[] = {1, 2, 0x80000002, 3, 1, 0x70000004, 1, 1, 0, 1, 1, 5};
    assert_ok(load(source, &legend));
    assert_int_equal(map->layer_count, 6);
    for (int32_t i = 0; i < map->layer_count; i++) {
        assert_memory_equal(map->layers[i].gids, gids, sizeof gids);
    }
    assert_string_equal(digits_of(map->terrain), "0112/0100/0002/");
    assert_string_equal(digits_of(map->costs), "10040/1011/1113/");
    assert_string_equal(fw_properties_find(&map->properties, "rules.lives"), "2");
    assert_string_equal(fw_properties_find(&map->properties, "waves.1"), "9");
    assert_int_equal(map->object_count, 2);
    const fw_map_object *guard = &map->objects[0];
    assert_string_equal(guard->name, "sentry");
    assert_int_equal(guard->terrain, GUARD);
    assert_int_equal(guard->gid, 6);
    assert_memory_equal(&guard->cell, (&(fw_cell){1, 2}), sizeof(fw_cell));
    assert_string_equal(fw_properties_find(&guard->properties, "post"), "well");
    assert_string_equal(fw_properties_find(&guard->properties, "speed"), "2");
    assert_string_equal(fw_properties_find(&guard->properties, "Health"), "3");
    assert_near(map->objects[1].points[1].y, 16.5, 0);
}

TEST(every_tiled_encoding_gives_the_same_map) {
    check_dale(FIXTURE("dale.tmx"));
    check_dale(FIXTURE("dale.tmj"));
}

TEST(an_infinite_map_is_cut_to_its_tiles_and_keeps_its_hexagons) {
    assert_ok(load(FIXTURE("hexes.tmx"), &legend));
    assert_memory_equal(&map->origin, (&(fw_cell){-1, -1}), sizeof(fw_cell));
    assert_string_equal(digits_of(map->terrain), "100/000/000/");
    assert_int_equal(map->moves, FW_MOVES_HEX_EVEN_ROWS);
    assert_memory_equal(&map->objects[0].cell, (&(fw_cell){1, 2}), sizeof(fw_cell));
}

TEST(layers_groups_and_objects_can_mark_terrain) {
    const char *text =
        TMX("", "<group><properties><property name='terrain' value='mud'/></properties>" LAYER(
                    "1,1,2,0,0,0") "</group>"
                                   "<objectgroup><object type='water' x='8' y='0' width='16' "
                                   "height='8' rotation='90'/>"
                                   "<object type='shop' x='9' y='9'><properties><property "
                                   "name='cost' value='900'/></properties></object>"
                                   "<object type='wall' x='16' y='8'><polygon points='0,0 12,0 "
                                   "0,12'/></object></objectgroup>");
    assert_ok(load(TEXT_SOURCE("m", text), &legend));
    assert_string_equal(digits_of(map->terrain), "321/301/");
}

#define BLOCKED(value) "<properties><property name='blocked' value='" value "'/></properties>"
#define OPEN_TILE_9 "<tileset firstgid='9'><tile id='0'>" BLOCKED("false") "</tile></tileset>"

TEST(saying_not_blocked_overrides_what_is_inherited_but_opens_no_wall) {
    static const char *const cases[][2] = {
        {TMX("", OPEN_TILE_9 "<group>" BLOCKED("true") LAYER("1,9,0,0,0,0") "</group>"),
         "011/111/"},
        {TMX("", "<group>" BLOCKED("true") "<group>" BLOCKED("false")
                     LAYER("1,2,0,0,0,0") "</group></group>"),
         "101/111/"},
        {TMX("", "<objectgroup>" BLOCKED("true") "<object x='1'/><object x='9'>" BLOCKED(
                     "false") "</object></objectgroup>"),
         "011/111/"},
        {TMX("", OPEN_TILE_9 LAYER("2,0,0,0,0,0") LAYER("9,9,0,0,0,0")), "011/111/"},
        {TMX("", LAYER("1,1,1,1,1,1")), "111/111/"},
        {TMX("", OPEN_TILE_9 LAYER("9,9,9,9,9,9")), "111/111/"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_ok(load(TEXT_SOURCE("m", cases[i][0]), NULL));
        assert_string_equal(digits_of(map->costs), cases[i][1]);
    }
}

#define TMJ(layer)                                                                                 \
    "{\"width\":2,\"height\":1,\"tilewidth\":8,\"tileheight\":8,\"x{\":\"\\\"{\\\\\",\n"           \
    "\"editorsettings\":{\"export\":{}},\"layers\":[\n{\"type\":\"group\",\"layers\":null},"       \
    "\n" layer "]}"

TEST(faults_in_a_json_map_have_the_line_of_their_object) {
    check_refused(TMJ("{\"type\":\"tilelayer\",\"data\":[0]}"), FW_BAD_DATA,
                  "m:4: the layer has 1");
    check_refused(TMJ("\n{\"type\":\"odd\"}"), FW_BAD_DATA, "m:5: \"type\" must be");
    check_refused(TMJ("{\"type\":\"objectgroup\",\"objects\":[{},\n{\"x\":\"far\"}]}"), FW_BAD_DATA,
                  "m:5: the x of");
}

TEST(bad_tiled_maps_are_refused_by_name) {
    check_refused("<map width='1' height='1' tilewidth='8' tileheight='8'><tileset "
                  "firstgid='1'><tile id='0' type='tree'/></tileset>" LAYER("1") "</map>",
                  FW_BAD_DATA, "property \"blocked\"");
    check_refused(TMX("", LAYER("2,1,1,1,1")), FW_BAD_DATA,
                  "m:3: the layer has 5 tiles where 6 belong");
    check_refused(TMX("", LAYER("2,1,x,1,1,1")), FW_BAD_DATA, "value 3");
    check_refused(TMX("orientation='isometric'", ""), FW_UNSUPPORTED, "isometric");
    check_refused(TMX("", "<layer><data encoding='base64' compression='lzma'/></layer>"),
                  FW_UNSUPPORTED, "lzma");
    check_refused(TMX("", "<layer><data encoding='base64' compression='zlib'>eJw=</data></layer>"),
                  FW_BAD_DATA, "damaged");
    check_refused(
        TMX("", "<group><properties><property name='cost' value='1.5'/></properties></group>"),
        FW_BAD_COST, "m:3: the cost \"1.5\"");
    check_refused(
        TMX("", "<group><properties><property name='terrain' value='lava'/></properties></group>"),
        FW_BAD_DATA, "\"lava\" is not in the legend");
    check_refused(TMX("", "<tileset firstgid='9' source='gone.tsx'/>"), FW_IO_ERROR,
                  "m:3: cannot read the tileset gone.tsx");
    check_refused(
        TMX("infinite='1'",
            "<layer><data encoding='csv'><chunk x='0' y='0' width='1' height='1'>2</chunk>"
            "<chunk x='99999' y='99999' width='1' height='1'>2</chunk></data></layer>"),
        FW_OVER_LIMIT, "limit");
    check_refused("<tileset/>", FW_BAD_DATA, "expected a Tiled map");
    check_refused("{\"width\": 3,\n\"layers\": [}", FW_BAD_DATA, "m:2: column");
    check_refused("{\"jsonVersion\": \"1.5.3\"}", FW_UNSUPPORTED, "LDtk");
}

static fw_status read_cyclic_archive(void *user, const char *name, fw_stream *contents) {
    (void)user;
    return fw_stream_print(contents, strstr(name, ".tsx")
                                         ? "<tileset source='a.tsx'/>"
                                         : "<template><object template='a.tx'/></template>");
}

TEST(includes_come_from_the_callers_archive_and_may_not_cycle) {
    static const char *const maps[] = {
        TMX("", "<tileset firstgid='9' source='../a.tsx'/>"),
        TMX("", "<objectgroup><object template='../a.tx'/></objectgroup>")};
    for (int i = 0; i < 2; i++) {
        fw_source source = {"pack/levels/m.tmx", maps[i], strlen(maps[i]), read_cyclic_archive};
        assert_status(load(&source, NULL), FW_BAD_DATA);
        assert_contains(error.message, "pack/a.t");
        assert_contains(error.message, "cycle");
    }
}

static fw_status read_prop_archive(void *user, const char *name, fw_stream *contents) {
    (void)user;
    if (strcmp(name, "props/art/props.tsx") == 0) {
        return fw_stream_print(contents,
                               "<tileset tilecount='4'><tile id='2' type='wall'/></tileset>");
    }
    return fw_stream_print(contents, "<template><tileset firstgid='1' source='art/props.tsx'/>"
                                     "<object gid='3' width='8' height='8'/></template>");
}

TEST(a_template_brings_a_tileset_that_the_map_does_not_list) {
    const char *text = TMX("", "<tileset firstgid='10' tilecount='20'/><objectgroup>"
                               "<object template='props/a.tx' x='8' y='8'/>"
                               "<object template='props/b.tx' x='16' y='16'/></objectgroup>");
    assert_ok(load(&(fw_source){"m.tmx", text, strlen(text), read_prop_archive}, NULL));
    assert_string_equal(digits_of(map->costs), "101/110/");
    assert_int_equal(map->objects[0].gid, 32);
    assert_int_equal(map->objects[1].gid, 32);
}

static fw_status reading_scene(fw_allocator allocator) {
    fw_source sources[] = {*FIXTURE("swamp.legend"),  *FIXTURE("yard.map.scen"),
                           *TEXT_SOURCE("m", ".G\n"), *FIXTURE("dale.tmx"),
                           *FIXTURE("dale.tmj"),      *FIXTURE("hexes.tmx")};
    for (int i = 0; i < 6; i++) {
        sources[i].allocator = allocator;
    }
    fw_legend *swamp;
    fw_scenario *scenario = NULL;
    fw_status status = fw_legend_load(&sources[0], NULL, &swamp, &error);
    status = status == FW_OK ? fw_scenario_load(&sources[1], &scenario, &error) : status;
    for (int i = 2; status == FW_OK && i < 6; i++) {
        status = load(&sources[i], &legend);
    }
    close_map(NULL);
    fw_scenario_destroy(scenario);
    fw_legend_destroy(swamp);
    return status;
}

TEST(running_out_of_memory_leaks_nothing) {
    fail_each_allocation(reading_scene);
}

#define a_legend_marks_layers_and_groups_by_nameD_LAYER(name, data)                                \
    "<layer name='" name "'><data encoding='csv'>" data "</data></layer>"

TEST(a_legend_marks_layers_and_groups_by_name) {
    const char *text = TMX(
        "", a_legend_marks_layers_and_groups_by_nameD_LAYER("Trees", "1,1,1,1,1,1")
                a_legend_marks_layers_and_groups_by_nameD_LAYER(
                    "Big trees",
                    "1,0,0,0,0,0") "<group name='Bog'>" LAYER("0,0,1,0,0,0") "</group>"
                                                                             "<objectgroup "
                                                                             "name='COLLISIONS'>"
                                                                             "<object x='8' y='8' "
                                                                             "width='16' "
                                                                             "height='8'/></"
                                                                             "objectgroup>");
    fw_legend *own;
    assert_ok(fw_legend_load(
        TEXT_SOURCE("l", "[layers]\nwall = Trees 2, Big trees , Collisions\n4 = bog"), NULL, &own,
        &error));
    assert_ok(load(TEXT_SOURCE("m", text), own));
    assert_string_equal(digits_of(map->costs), "014/100/");
    fw_legend_destroy(own);
    assert_ok(fw_legend_load(TEXT_SOURCE("l", "[layers]\nwater = bog\nguard = collisions"), &legend,
                             &own, &error));
    assert_ok(load(TEXT_SOURCE("m", text), own));
    assert_string_equal(digits_of(map->terrain), "003/000/");
    assert_int_equal(map->objects[0].terrain, GUARD);
    fw_legend_destroy(own);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_text_map_reads_the_same_however_it_was_saved, close_map),
        cmocka_unit_test_teardown(a_moving_ai_map_may_be_indented_or_spaced_too, close_map),
        cmocka_unit_test_teardown(bad_text_is_named_by_line_and_column, close_map),
        cmocka_unit_test_teardown(a_legend_gives_terrain_and_spawn_points, close_map),
        cmocka_unit_test_teardown(a_moving_ai_map_fits_any_legend, close_map),
        cmocka_unit_test_teardown(a_legend_file_gives_a_game_new_symbols, close_map),
        cmocka_unit_test_teardown(scenarios_take_any_separator_and_names_with_blanks, close_map),
        cmocka_unit_test_teardown(every_tiled_encoding_gives_the_same_map, close_map),
        cmocka_unit_test_teardown(an_infinite_map_is_cut_to_its_tiles_and_keeps_its_hexagons,
                                  close_map),
        cmocka_unit_test_teardown(layers_groups_and_objects_can_mark_terrain, close_map),
        cmocka_unit_test_teardown(saying_not_blocked_overrides_what_is_inherited_but_opens_no_wall,
                                  close_map),
        cmocka_unit_test_teardown(faults_in_a_json_map_have_the_line_of_their_object, close_map),
        cmocka_unit_test_teardown(bad_tiled_maps_are_refused_by_name, close_map),
        cmocka_unit_test_teardown(includes_come_from_the_callers_archive_and_may_not_cycle,
                                  close_map),
        cmocka_unit_test_teardown(a_template_brings_a_tileset_that_the_map_does_not_list,
                                  close_map),
        cmocka_unit_test_teardown(running_out_of_memory_leaks_nothing, close_map),
        cmocka_unit_test_teardown(a_legend_marks_layers_and_groups_by_name, close_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
