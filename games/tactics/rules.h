/* This game's ground, classes and items, and the scenarios made of them. The library's battle does
 * the rest of the rules. All the numbers are in rules.c. */
#ifndef GAMES_TACTICS_RULES_H
#define GAMES_TACTICS_RULES_H

#include "foewit/formats/map.h"
#include "foewit/tactics.h"

enum { TEAM_PLAYER, TEAM_ENEMY };

/* In the order of their digits in a map file. */
enum {
    GROUND_GRASS,
    GROUND_FOREST,
    GROUND_MOUNTAIN,
    GROUND_LAKE,
    GROUND_ROAD,
    GROUND_FORT,
    GROUND_WALL,
    GROUND_COUNT
};

enum { ON_FOOT, ON_HORSE, ON_WING, MOVEMENT_COUNT };

enum {
    CLASS_INFANTRY,
    CLASS_GUARD,
    CLASS_CAVALRY,
    CLASS_ARCHER,
    CLASS_HEALER,
    CLASS_FLYER,
    CLASS_HERO,
    CLASS_COUNT
};

/* A unit holds these plus one, as 0 is an empty slot. */
enum { ITEM_POTION, ITEM_WHETSTONE, ITEM_CHARM, ITEM_COUNT };

enum {
    MAX_BOARD_SIDE = 1024,
    MAX_TROOPS = 512,
    MAX_UNIT_MOVE = 30,
    MAX_ROUNDS = 9999,
    USUAL_ROUND_LIMIT = 60,
    NAME_SIZE = 48,
    TITLE_SIZE = 96,
};

/* The lists of names end with NULL. */
extern const char *const tactics_class_names[];
extern const char *const tactics_item_names[];
extern const fw_unit tactics_classes[CLASS_COUNT];
extern const fw_item tactics_items[ITEM_COUNT];
extern const int32_t tactics_cover[GROUND_COUNT];
extern const fw_legend tactics_legend;

/* How a battle starts. */
typedef struct scenario {
    char title[TITLE_SIZE]; /* a built-in level's name, or the author's own words */
    int32_t width, height;
    fw_moves moves;
    uint8_t *ground; /* from malloc */
    fw_objective objectives[2];
    int32_t first_team, round_limit, alarm_round;
    bool by_priority, zones_of_control;
    int32_t unit_count;
    fw_unit units[MAX_TROOPS];
    char names[MAX_TROOPS][NAME_SIZE];
} scenario;

/* Gives the scenario a board of grass. */
fw_status scenario_set_board(scenario *scenario, int32_t width, int32_t height, fw_moves moves,
                             fw_error *error);

/* Adds a unit as its class has it, or returns NULL when there is no room. */
fw_unit *scenario_add_unit(scenario *scenario, int32_t team, int32_t unit_class, fw_cell cell);

fw_status scenario_make_grid(const scenario *scenario, fw_grid **grid, fw_error *error);
fw_battle_desc scenario_rules(const scenario *scenario, const fw_grid *grid, uint64_t seed);

/* Whether the cell is on the board, and open to that way of moving. */
bool scenario_can_stand(const scenario *scenario, int32_t movement, fw_cell cell);

/* What a class pays to enter that ground, or FW_BLOCKED. */
int32_t tactics_ground_cost(int32_t movement, int32_t ground);

/* Whether any unit of the team is a leader. */
bool scenario_has_leader(const scenario *scenario, int32_t team);

#endif
