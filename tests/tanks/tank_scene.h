/* Small set pieces for the tests of Tanks. */
#ifndef TESTS_TANKS_TANK_SCENE_H
#define TESTS_TANKS_TANK_SCENE_H

#include "support/program.h"

#include "common/match.h"
#include "tanks/match.h"

enum { PLAYER = 0, ENEMY = 1 };

/* An empty 26x26 stage with the player at `player`, to which no enemy comes unless it is put. */
tanks_match *scene_create(enemy_ai ai, fw_cell player);

void scene_fill(tanks_match *scene, fw_cell corner, int32_t width, int32_t height, ground kind);
tank *scene_put(tanks_match *scene, int32_t slot, tank_kind kind, fw_cell stand);

/* Plays on with the first player holding `buttons`, and checks the invariants. */
void scene_play(tanks_match *scene, int32_t ticks, uint8_t buttons);

#endif
