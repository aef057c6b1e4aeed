/* The `key = value` settings of a battle and of its units, which scenario files and Tiled share. */
#ifndef GAMES_TACTICS_SETTINGS_H
#define GAMES_TACTICS_SETTINGS_H

#include "tactics/rules.h"

typedef struct setting {
    const char *key, *value;
    const char *file;
    int32_t line;
    fw_error *error;
} setting;

/* These say what is wrong in the setting's error. An unknown key is FW_UNSUPPORTED, and a bad value
 * FW_BAD_DATA. A unit's `class` and `team` are the caller's to read, before it adds the unit. */
fw_status setting_apply_to_battle(const setting *setting, scenario *scenario);
fw_status setting_apply_to_unit(const setting *setting, scenario *scenario, int32_t index);
fw_status setting_choose(const setting *setting, const char *const *choices, int32_t *choice);

extern const char *const tactics_team_names[];

#endif
