#include "tactics/rules.h"

#include <stdlib.h>

enum { ARROW_BONUS_AGAINST_WINGS = 2 };

static const fw_terrain grounds[GROUND_COUNT] = {
    {"grass", "0.", 1}, {"forest", "1", 2}, {"mountain", "2", 3},       {"lake", "3", FW_BLOCKED},
    {"road", "4", 1},   {"fort", "5", 2},   {"wall", "6#", FW_BLOCKED},
};

const fw_legend tactics_legend = {grounds, GROUND_COUNT, "wall"};

const int32_t tactics_cover[GROUND_COUNT] = {
    [GROUND_FOREST] = 1, [GROUND_MOUNTAIN] = 2, [GROUND_FORT] = 2};

static const int32_t costs[MOVEMENT_COUNT][GROUND_COUNT] = {
    [ON_FOOT] = {1, 2, 3, FW_BLOCKED, 1, 2, FW_BLOCKED},
    [ON_HORSE] = {1, 3, 5, FW_BLOCKED, 1, 2, FW_BLOCKED},
    [ON_WING] = {1, 1, 1, 1, 1, 1, FW_BLOCKED},
};

const char *const tactics_class_names[] = {"infantry", "guard", "cavalry", "archer",
                                           "healer",   "flyer", "hero",    NULL};

const fw_unit tactics_classes[CLASS_COUNT] = {
    [CLASS_INFANTRY] =
        {.move = 4, .attack = 6, .defence = 2, .hit = 85, .critical = 5, .priority = 3},
    [CLASS_GUARD] = {.move = 3, .max_hp = 12, .attack = 6, .defence = 3, .hit = 80, .priority = 1},
    [CLASS_CAVALRY] = {.movement = ON_HORSE,
                       .move = 6,
                       .attack = 6,
                       .defence = 1,
                       .hit = 80,
                       .critical = 5,
                       .priority = 6},
    [CLASS_ARCHER] = {.move = 4,
                      .attack = 6,
                      .hit = 85,
                      .critical = 10,
                      .min_range = 2,
                      .max_range = 3,
                      .priority = 4},
    [CLASS_HEALER] =
        {.move = 4, .attack = 3, .hit = 90, .max_range = 2, .healing = 4, .priority = 2},
    [CLASS_FLYER] = {.movement = ON_WING,
                     .move = 6,
                     .attack = 5,
                     .defence = 1,
                     .hit = 90,
                     .critical = 5,
                     .priority = 7,
                     .ignores_cover = true},
    [CLASS_HERO] = {.move = 4,
                    .max_hp = 14,
                    .attack = 7,
                    .defence = 2,
                    .hit = 90,
                    .critical = 10,
                    .priority = 5,
                    .aura = 1,
                    .aura_range = 2},
};

const char *const tactics_item_names[] = {"potion", "whetstone", "charm", NULL};

const fw_item tactics_items[ITEM_COUNT] = {
    [ITEM_POTION] = {.hp = 6}, [ITEM_WHETSTONE] = {.attack = 1}, [ITEM_CHARM] = {.defence = 1}};

/* The library's formula, with one rule of our own. */
static void strike(void *user, const fw_battle *battle, const fw_clash *clash, fw_strike *strike) {
    (void)user;
    (void)battle;
    if (clash->striker->kind == CLASS_ARCHER && clash->target->kind == CLASS_FLYER) {
        strike->damage += ARROW_BONUS_AGAINST_WINGS;
        strike->critical_damage = 2 * strike->damage;
    }
}

int32_t tactics_ground_cost(int32_t movement, int32_t ground) {
    return costs[movement][ground];
}

bool scenario_can_stand(const scenario *scenario, int32_t movement, fw_cell cell) {
    return cell.x >= 0 && cell.y >= 0 && cell.x < scenario->width && cell.y < scenario->height &&
           costs[movement][scenario->ground[cell.y * scenario->width + cell.x]] != FW_BLOCKED;
}

fw_status scenario_set_board(scenario *scenario, int32_t width, int32_t height, fw_moves moves,
                             fw_error *error) {
    if (width < 1 || height < 1 || width > MAX_BOARD_SIDE || height > MAX_BOARD_SIDE) {
        return fw_error_set(error, FW_OVER_LIMIT, NULL, 0,
                            "the board is %dx%d, and its sides must be from 1 to %d", (int)width,
                            (int)height, MAX_BOARD_SIDE);
    }
    scenario->width = width;
    scenario->height = height;
    scenario->moves = moves;
    scenario->ground = calloc((size_t)width, (size_t)height);
    return scenario->ground ? FW_OK
                            : fw_error_set(error, FW_OUT_OF_MEMORY, NULL, 0, "out of memory");
}

fw_unit *scenario_add_unit(scenario *scenario, int32_t team, int32_t unit_class, fw_cell cell) {
    if (scenario->unit_count == MAX_TROOPS) {
        return NULL;
    }
    fw_unit *unit = &scenario->units[scenario->unit_count++];
    *unit = tactics_classes[unit_class];
    unit->kind = unit_class;
    unit->team = team;
    unit->cell = cell;
    return unit;
}

bool scenario_has_leader(const scenario *scenario, int32_t team) {
    for (int32_t i = 0; i < scenario->unit_count; i++) {
        if (scenario->units[i].team == team && scenario->units[i].leader) {
            return true;
        }
    }
    return false;
}

fw_status scenario_make_grid(const scenario *scenario, fw_grid **grid, fw_error *error) {
    const fw_movement classes[] = {{costs[ON_FOOT]}, {costs[ON_HORSE]}, {costs[ON_WING]}};
    fw_status status = fw_grid_create(&(fw_grid_desc){.width = scenario->width,
                                                      .height = scenario->height,
                                                      .terrain = scenario->ground,
                                                      .moves = scenario->moves,
                                                      .classes = classes,
                                                      .class_count = MOVEMENT_COUNT,
                                                      .terrain_count = GROUND_COUNT},
                                      grid);
    return status == FW_OK
               ? FW_OK
               : fw_error_set(error, status, NULL, 0, "the board: %s", fw_status_name(status));
}

fw_battle_desc scenario_rules(const scenario *scenario, const fw_grid *grid, uint64_t seed) {
    return (fw_battle_desc){.grid = grid,
                            .units = scenario->units,
                            .unit_count = scenario->unit_count,
                            .cover = tactics_cover,
                            .cover_count = GROUND_COUNT,
                            .items = tactics_items,
                            .item_count = ITEM_COUNT,
                            .objectives = {scenario->objectives[0], scenario->objectives[1]},
                            .first_team = scenario->first_team,
                            .by_priority = scenario->by_priority,
                            .zones_of_control = scenario->zones_of_control,
                            .round_limit = scenario->round_limit,
                            .alarm_round = scenario->alarm_round,
                            .seed = seed,
                            .strike = strike};
}
