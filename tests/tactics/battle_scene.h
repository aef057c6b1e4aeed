/* Battles for tests: drawn as text, or made at random. */
#ifndef TESTS_TACTICS_BATTLE_SCENE_H
#define TESTS_TACTICS_BATTLE_SCENE_H

#include "foewit/commander.h"
#include "support/test.h"

enum { SCENE_MAX_CELLS = 1024, SCENE_MAX_UNITS = 48 };

/* Set `desc` and `units` as the test needs, and then call scene_start. */
typedef struct battle_scene {
    fw_grid *grid;
    int32_t width, height;
    fw_unit units[SCENE_MAX_UNITS];
    fw_battle_desc desc;
    fw_battle *battle;
    const fw_unit *now; /* the battle's units */
    const fw_turn *turn;
} battle_scene;

/* Rows end with `/`. `.` costs 1, `2` and `3` cost that much and give 1 and 2 cover, and `#` is
 * closed. Capitals from A are team 0 and small letters team 1; units are numbered by letter across
 * both teams, move 3 and deal a sure 4 to 10 hit points. Item 1 heals 5. */
void scene_draw(battle_scene *scene, const char *rows);

/* Any layout of cells, two movement classes, and units with random numbers. */
void scene_randomize(battle_scene *scene, uint64_t seed);

void scene_start(battle_scene *scene);
void scene_end(battle_scene *scene);

/* Applies a legal action. */
void scene_act(battle_scene *scene, fw_action_kind kind, int32_t unit, int32_t x, int32_t y,
               int32_t target);

fw_commander *scene_commander(const battle_scene *scene, fw_commander_desc desc);

/* Lets a commander play until the other team is to move or the battle is over. */
void scene_play_turn(battle_scene *scene, fw_commander *commander);

#endif
