/* A match of the Platformer on a level that is written in the test. */
#ifndef TESTS_PLATFORMER_RIG_H
#define TESTS_PLATFORMER_RIG_H

#include "support/test.h"

#include "platformer/platformer.h"

platformer *rig_open(const char *rows);

/* A person holds these buttons. The invariants are checked after every tick. */
void rig_hold(platformer *match, uint8_t buttons, int ticks);

/* The first actor of a kind, or NULL. */
actor *rig_find(platformer *match, actor_kind kind);

/* Moves the hero at once, by the middle of its feet, in pixels. */
void rig_put_hero(platformer *match, float x, float feet);

/* In pixels. */
float rig_middle(const fw_character *character);
float rig_feet(const fw_character *character);

#endif
