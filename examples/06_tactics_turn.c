/* A turn of a naval game on hexagons: other combat rules and other scoring, on the same planner. */
#include <foewit/commander.h>

#include <stdio.h>

enum { FRIGATE, GALLEON };
enum { NAVY, PIRATES };

/* Ships fire broadsides of three shots, which miss more at a distance. Return fire is one shot. */
static void broadside(void *grid, const fw_battle *battle, const fw_clash *clash,
                      fw_strike *strike) {
    (void)battle;
    int32_t distance = fw_grid_distance(grid, clash->from, clash->at);
    *strike = (fw_strike){.blows = clash->is_counter ? 1 : 3,
                          .hit = 100 - 20 * distance,
                          .damage = clash->striker->attack};
}

/* The pirates' galleon carries the gold, so sinking it is worth more than any frigate. */
static float worth(void *user, const fw_unit *ship, int32_t hp) {
    (void)user;
    return hp == 0 ? 0 : (float)hp + (ship->kind == GALLEON ? 40.0f : 5.0f);
}

static const fw_unit ships[] = {
    {.cell = {1, 2}, .team = NAVY, .move = 3, .attack = 2, .max_range = 3},
    {.cell = {1, 4}, .team = NAVY, .move = 3, .attack = 2, .max_range = 3},
    {.cell = {2, 6}, .team = NAVY, .move = 3, .attack = 2, .max_range = 3},
    {.cell = {5, 2}, .team = PIRATES, .move = 3, .attack = 2, .max_range = 3},
    {.cell = {6, 5}, .team = PIRATES, .move = 2, .attack = 1, .max_range = 2, .kind = GALLEON},
};

static void play_navy_turn(fw_battle *battle, fw_commander *admiral) {
    fw_action action;
    while (fw_battle_turn(battle)->team == NAVY &&
           fw_commander_think(admiral, 0, &action) == FW_OK) {
        printf("ship %d sails to %d,%d", action.unit, action.to.x, action.to.y);
        fw_forecast odds;
        if (fw_battle_forecast(battle, &action, &odds) == FW_OK) {
            printf(" and fires on ship %d, with a %d%% chance to sink it", action.target,
                   (int)(odds.defender.death * 100 + 0.5));
        }
        printf("\n");
        fw_battle_apply(battle, &action, NULL);
        fw_battle_commit(battle); /* or fw_battle_undo, which takes back the dice too */
    }
}

int main(void) {
    fw_grid *sea = NULL;
    fw_battle *battle = NULL;
    fw_commander *admiral = NULL;
    fw_status status = fw_grid_create(
        &(fw_grid_desc){.width = 10, .height = 8, .moves = FW_MOVES_HEX_ODD_ROWS}, &sea);
    if (status == FW_OK) {
        fw_battle_desc rules = {
            .grid = sea, .units = ships, .unit_count = 5, .strike = broadside, .user = sea};
        status = fw_battle_create(&rules, &battle, NULL);
    }
    if (status == FW_OK) {
        status =
            fw_commander_create(&(fw_commander_desc){.battle = battle, .worth = worth}, &admiral);
    }
    if (status == FW_OK) {
        play_navy_turn(battle, admiral);
    }
    fw_commander_destroy(admiral);
    fw_battle_destroy(battle);
    fw_grid_destroy(sea);
    return status != FW_OK;
}
