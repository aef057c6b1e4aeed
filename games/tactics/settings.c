#include "tactics/settings.h"

#include "common/match.h"
#include "common/numbers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SHOWN_STAT = 999, MAX_UNIT_RANGE = 12 };

const char *const tactics_team_names[] = {"player", "enemy", NULL};

typedef struct stat_setting {
    const char *key;
    size_t offset;
    int32_t least, most;
} stat_setting;

static const stat_setting stat_settings[] = {
    {"hp", offsetof(fw_unit, max_hp), 1, MAX_SHOWN_STAT},
    {"move", offsetof(fw_unit, move), 0, MAX_UNIT_MOVE},
    {"attack", offsetof(fw_unit, attack), 0, MAX_SHOWN_STAT},
    {"defence", offsetof(fw_unit, defence), 0, MAX_SHOWN_STAT},
    {"defense", offsetof(fw_unit, defence), 0, MAX_SHOWN_STAT},
    {"hit", offsetof(fw_unit, hit), 1, 100},
    {"critical", offsetof(fw_unit, critical), 0, 100},
    {"min_range", offsetof(fw_unit, min_range), 1, MAX_UNIT_RANGE},
    {"max_range", offsetof(fw_unit, max_range), 1, MAX_UNIT_RANGE},
    {"healing", offsetof(fw_unit, healing), 0, MAX_SHOWN_STAT},
    {"priority", offsetof(fw_unit, priority), 0, MAX_SHOWN_STAT},
    {"aura", offsetof(fw_unit, aura), 0, MAX_SHOWN_STAT},
    {"aura_range", offsetof(fw_unit, aura_range), 0, MAX_UNIT_RANGE},
    {"group", offsetof(fw_unit, group), 0, MAX_TROOPS},
};

static fw_status refuse(const setting *setting, const char *wanted) {
    return fw_error_set(setting->error, FW_BAD_DATA, setting->file, setting->line,
                        "%s must be %s, not \"%.40s\"", setting->key, wanted, setting->value);
}

static fw_status refuse_key(const setting *setting, const char *owner) {
    return fw_error_set(setting->error, FW_UNSUPPORTED, setting->file, setting->line,
                        "%s has no setting \"%.40s\"", owner, setting->key);
}

fw_status setting_choose(const setting *setting, const char *const *choices, int32_t *choice) {
    *choice = name_index(choices, setting->value);
    if (*choice >= 0) {
        return FW_OK;
    }
    *choice = 0;
    phrase wanted = phrase_format("%s", choices[0]);
    for (int32_t i = 1; choices[i]; i++) {
        wanted = phrase_format("%s%s%s", wanted.text, choices[i + 1] ? ", " : " or ", choices[i]);
    }
    return refuse(setting, wanted.text);
}

/* Each list of choices has its "no" at the even places. */
static fw_status read_switch(const setting *setting, const char *const *choices, bool *on) {
    static const char *const yes_or_no[] = {"no", "yes", "false", "true", "off", "on", NULL};
    int32_t choice;
    fw_status status = setting_choose(setting, choices ? choices : yes_or_no, &choice);
    *on = choice % 2 == 1;
    return status;
}

static fw_status read_number(const setting *setting, int32_t least, int32_t most, int32_t *number) {
    char *end;
    long value = strtol(setting->value, &end, 10);
    if (end == setting->value || *end || value < least || value > most) {
        return refuse(setting,
                      phrase_format("a whole number from %d to %d", (int)least, (int)most).text);
    }
    *number = (int32_t)value;
    return FW_OK;
}

static fw_status read_cell(const setting *setting, const scenario *scenario, fw_cell *cell) {
    char *gap, *end;
    long x = strtol(setting->value, &gap, 10);
    const char *second = gap + strspn(gap, ",; \t");
    long y = strtol(second, &end, 10);
    if (gap == setting->value || second == gap || end == second || *end || x < 0 || y < 0 ||
        x >= scenario->width || y >= scenario->height) {
        return refuse(setting, phrase_format("a cell from 0,0 to %d,%d", (int)scenario->width - 1,
                                             (int)scenario->height - 1)
                                   .text);
    }
    *cell = (fw_cell){(int32_t)x, (int32_t)y};
    return FW_OK;
}

static fw_status read_text(const setting *setting, char *text, size_t size) {
    if (strlen(setting->value) >= size) {
        return refuse(setting, phrase_format("at most %d bytes long", (int)size - 1).text);
    }
    snprintf(text, size, "%s", setting->value);
    return FW_OK;
}

static fw_status read_items(const setting *list, int32_t items[FW_UNIT_ITEMS]) {
    static const char separators[] = ",; \t";
    const char *at = list->value + strspn(list->value, separators);
    for (int32_t slot = 0; *at; slot++) {
        if (slot == FW_UNIT_ITEMS) {
            return refuse(list, phrase_format("a list of at most %d", FW_UNIT_ITEMS).text);
        }
        size_t length = strcspn(at, separators);
        phrase word = phrase_format("%.*s", (int)length, at);
        setting item = *list;
        item.value = word.text;
        if (setting_choose(&item, tactics_item_names, &items[slot]) != FW_OK) {
            return FW_BAD_DATA;
        }
        items[slot]++;
        at += length + strspn(at + length, separators);
    }
    return FW_OK;
}

/* A map from Tiled that is hexagonal already keeps its own layout. */
static fw_status read_board(const setting *setting, scenario *scenario) {
    bool hex;
    fw_status status = read_switch(setting, (const char *const[]){"square", "hex", NULL}, &hex);
    scenario->moves = !hex                            ? FW_MOVES_4
                      : scenario->moves == FW_MOVES_4 ? FW_MOVES_HEX_ODD_ROWS
                                                      : scenario->moves;
    return status;
}

fw_status setting_apply_to_battle(const setting *setting, scenario *scenario) {
    const char *key = setting->key;
    for (int32_t team = 0; team < 2; team++) {
        fw_objective *objective = &scenario->objectives[team];
        if (name_equals(key, team == TEAM_PLAYER ? "seize" : "enemy_seize")) {
            objective->seize = true;
            return read_cell(setting, scenario, &objective->place);
        }
        if (name_equals(key, team == TEAM_PLAYER ? "hold" : "enemy_hold")) {
            return read_number(setting, 1, MAX_ROUNDS, &objective->hold_rounds);
        }
    }
    if (name_equals(key, "title")) {
        return read_text(setting, scenario->title, sizeof scenario->title);
    }
    if (name_equals(key, "board")) {
        return read_board(setting, scenario);
    }
    if (name_equals(key, "turns")) {
        return read_switch(setting, (const char *const[]){"sides", "priority", NULL},
                           &scenario->by_priority);
    }
    if (name_equals(key, "zones")) {
        return read_switch(setting, NULL, &scenario->zones_of_control);
    }
    if (name_equals(key, "first")) {
        return setting_choose(setting, tactics_team_names, &scenario->first_team);
    }
    if (name_equals(key, "rounds")) {
        return read_number(setting, 1, MAX_ROUNDS, &scenario->round_limit);
    }
    if (name_equals(key, "alarm")) {
        return read_number(setting, 1, MAX_ROUNDS, &scenario->alarm_round);
    }
    return refuse_key(setting, "a battle");
}

fw_status setting_apply_to_unit(const setting *setting, scenario *scenario, int32_t index) {
    static const char *const stances[] = {"active", "reactive", "patrol", "wander", NULL};
    fw_unit *unit = &scenario->units[index];
    const char *key = setting->key;
    for (int32_t i = 0; i < COUNT_OF(stat_settings); i++) {
        const stat_setting *stat = &stat_settings[i];
        if (name_equals(key, stat->key)) {
            return read_number(setting, stat->least, stat->most,
                               (void *)((char *)unit + stat->offset));
        }
    }
    if (name_equals(key, "name")) {
        return read_text(setting, scenario->names[index], NAME_SIZE);
    }
    if (name_equals(key, "at")) {
        return read_cell(setting, scenario, &unit->cell);
    }
    if (name_equals(key, "waypoint")) {
        return read_cell(setting, scenario, &unit->waypoint);
    }
    if (name_equals(key, "stance")) {
        return setting_choose(setting, stances, &unit->stance);
    }
    if (name_equals(key, "leader")) {
        return read_switch(setting, NULL, &unit->leader);
    }
    return name_equals(key, "items") ? read_items(setting, unit->items)
                                     : refuse_key(setting, "a unit");
}
