#include "tactics/battle_scene.h"

#include <ctype.h>

static const int32_t cover[] = {0, 0, 1, 2};
static const fw_item items[] = {{.hp = 5}, {.attack = 1, .defence = 1}};

static void make_board(battle_scene *scene, const uint8_t *terrain, fw_moves moves) {
    static const int32_t walking[] = {FW_BLOCKED, 1, 2, 3},
                         riding[] = {FW_BLOCKED, 1, 4, FW_BLOCKED};
    fw_grid_desc desc = {.width = scene->width,
                         .height = scene->height,
                         .terrain = terrain,
                         .moves = moves,
                         .classes = (const fw_movement[]){{walking}, {riding}},
                         .class_count = 2,
                         .terrain_count = 4};
    assert_ok(fw_grid_create(&desc, &scene->grid));
    scene->desc.grid = scene->grid;
    scene->desc.units = scene->units;
    scene->desc.cover = cover;
    scene->desc.cover_count = 4;
    scene->desc.items = items;
    scene->desc.item_count = 2;
}

void scene_draw(battle_scene *scene, const char *rows) {
    uint8_t terrain[SCENE_MAX_CELLS];
    *scene = (battle_scene){.width = (int32_t)strcspn(rows, "/")};
    for (int32_t x = 0; *rows; rows++, x++) {
        int symbol = (unsigned char)*rows;
        if (symbol == '/') {
            scene->height++;
            x = -1;
            continue;
        }
        terrain[scene->height * scene->width + x] = (uint8_t)(symbol == '#'     ? 0
                                                              : isdigit(symbol) ? symbol - '0'
                                                                                : 1);
        if (isalpha(symbol)) {
            scene->units[tolower(symbol) - 'a'] = (fw_unit){
                .cell = {x, scene->height}, .team = islower(symbol) != 0, .move = 3, .attack = 4};
            scene->desc.unit_count++;
        }
    }
    make_board(scene, terrain, FW_MOVES_4);
}

static fw_unit random_unit(fw_random *random) {
    fw_unit unit = {0};
    unit.movement = fw_random_between(random, 0, 1);
    unit.move = fw_random_between(random, 0, 7);
    unit.max_hp = fw_random_between(random, 3, 14);
    unit.attack = fw_random_between(random, 0, 7);
    unit.defence = fw_random_between(random, 0, 2);
    unit.hit = fw_random_between(random, 40, 100);
    unit.critical = fw_random_between(random, 0, 30);
    unit.min_range = fw_random_between(random, 1, 2);
    unit.max_range = unit.min_range + fw_random_between(random, 0, 1);
    unit.healing = fw_random_chance(random, 0.2f) ? 3 : 0;
    unit.priority = fw_random_between(random, 0, 3);
    unit.aura = unit.aura_range = fw_random_chance(random, 0.2f) ? 2 : 0;
    unit.items[1] = fw_random_between(random, 0, 2);
    unit.stance =
        fw_random_chance(random, 0.7f) ? FW_STANCE_ACTIVE : fw_random_between(random, 1, 3);
    unit.group = fw_random_between(random, 0, 2);
    return unit;
}

void scene_randomize(battle_scene *scene, uint64_t seed) {
    static const uint8_t grounds[] = {0, 1, 1, 1, 1, 2, 2, 3};
    fw_random random = fw_random_seed(seed);
    uint8_t terrain[SCENE_MAX_CELLS];
    *scene = (battle_scene){.desc = {.seed = seed, .round_limit = 12}};
    scene->width = fw_random_between(&random, 6, 14);
    scene->height = fw_random_between(&random, 6, 14);
    scene->desc.zones_of_control = fw_random_chance(&random, 0.5f);
    scene->desc.by_priority = fw_random_chance(&random, 0.3f);
    int32_t cells = scene->width * scene->height, spacing = seed % 4 == 0 ? 5 : 13;
    for (int32_t i = 0; i < cells; i++) {
        terrain[i] = grounds[fw_random_below(&random, sizeof grounds)];
    }
    for (int32_t i = 0; i < cells; i += fw_random_between(&random, 4, spacing)) {
        fw_unit *unit = &scene->units[scene->desc.unit_count];
        *unit = random_unit(&random);
        unit->cell = (fw_cell){i % scene->width, i / scene->width};
        unit->team = scene->desc.unit_count % 2;
        terrain[i] = 1;
        if (++scene->desc.unit_count == SCENE_MAX_UNITS) {
            break;
        }
    }
    make_board(scene, terrain, (fw_moves)(seed % (FW_MOVES_HEX_EVEN_COLUMNS + 1)));
}

void scene_start(battle_scene *scene) {
    assert_ok(fw_battle_create(&scene->desc, &scene->battle, NULL));
    scene->now = fw_battle_units(scene->battle, NULL);
    scene->turn = fw_battle_turn(scene->battle);
}

void scene_end(battle_scene *scene) {
    fw_battle_destroy(scene->battle);
    fw_grid_destroy(scene->grid);
}

void scene_act(battle_scene *scene, fw_action_kind kind, int32_t unit, int32_t x, int32_t y,
               int32_t target) {
    assert_ok(fw_battle_apply(scene->battle, &(fw_action){kind, unit, {x, y}, target}, NULL));
}

fw_commander *scene_commander(const battle_scene *scene, fw_commander_desc desc) {
    fw_commander *commander;
    desc.battle = scene->battle;
    assert_ok(fw_commander_create(&desc, &commander));
    return commander;
}

void scene_play_turn(battle_scene *scene, fw_commander *commander) {
    for (int32_t team = scene->turn->team; scene->turn->team == team && !scene->turn->ending;) {
        fw_action action;
        assert_ok(fw_commander_think(commander, 0, &action));
        assert_ok(fw_battle_apply(scene->battle, &action, NULL));
    }
}
