/* The pixel art. Units face right and take their team's colour. */
#ifndef GAMES_TACTICS_SPRITES_H
#define GAMES_TACTICS_SPRITES_H

#include "tactics/rules.h"

enum { BADGE_FLAG, BADGE_CROWN, BADGE_ASLEEP, BADGE_ITEM, BADGE_COUNT };

extern const fw_sprite *const tactics_unit_sprites[CLASS_COUNT];
extern const fw_sprite *const tactics_ground_sprites[GROUND_COUNT];
extern const fw_sprite *const tactics_badge_sprites[BADGE_COUNT];

#endif
