#include "games/trial.h"

#include "foewit/hash.h"

match_setup trial_setup(const game *game, uint64_t seed) {
    fw_random random = fw_random_seed(seed);
    match_setup setup = {.seed = seed};
    setup.level = game->levels[fw_random_below(&random, (uint32_t)name_count(game->levels))];
    setup.player = (int32_t)fw_random_below(&random, (uint32_t)name_count(game->players));
    setup.enemy = (int32_t)fw_random_below(&random, (uint32_t)name_count(game->enemies));
    setup.difficulty = (difficulty)fw_random_below(&random, 3);
    setup.two_players = game->takes_two_players && fw_random_chance(&random, 0.25f);
    return setup;
}

static uint8_t held_buttons(uint64_t seed, int32_t player, int32_t tick) {
    enum { TICKS_HELD = 7 };
    uint64_t bits = fw_hash_u64(seed * 2 + (uint64_t)player, (uint64_t)(tick / TICKS_HELD));
    uint8_t often = (uint8_t)(bits & (BUTTON_A | BUTTON_RIGHT));
    return (uint8_t)(often | (bits >> 8 & bits >> 16));
}

game_input trial_input(uint64_t seed, int32_t tick) {
    game_input input = {.manual = true};
    for (int32_t player = 0; player < MAX_PLAYERS; player++) {
        uint8_t held = held_buttons(seed, player, tick);
        input.pads[player] = (pad){held, (uint8_t)(held & ~held_buttons(seed, player, tick - 1))};
    }
    fw_random random = fw_random_seed(fw_hash_u64(seed, (uint64_t)tick));
    input.pointer.x = (float)fw_random_between(&random, -20, SCREEN_WIDTH + 20);
    input.pointer.y = (float)fw_random_between(&random, -20, SCREEN_HEIGHT + 20);
    input.pointer_moved = fw_random_chance(&random, 0.1f);
    input.clicked = input.pointer_moved && fw_random_chance(&random, 0.5f);
    return input;
}
