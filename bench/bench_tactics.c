/* What tactics costs, and what the planner's budget buys. Win rates for other pairs and boards come
 * from `foewit sim tactics --level random --seeds 1-400`. */
#include "bench.h"

#include "common/language.h"
#include "common/numbers.h"
#include "foewit/commander.h"
#include "tactics/skirmish.h"

#include <stdlib.h>
#include <string.h>

typedef struct arena {
    scenario scenario;
    fw_grid *grid;
    fw_battle *battle;
} arena;

typedef struct turn_costs {
    double total, worst;
    int32_t turns;
} turn_costs;

static arena *arena_new(void) {
    arena *made = calloc(1, sizeof *made);
    if (!made) {
        abort();
    }
    return made;
}

static void arena_start(arena *arena, uint64_t seed) {
    bench_require(scenario_make_grid(&arena->scenario, &arena->grid, NULL), "the grid");
    fw_battle_desc rules = scenario_rules(&arena->scenario, arena->grid, seed);
    bench_require(fw_battle_create(&rules, &arena->battle, NULL), "the battle");
}

static void arena_free(arena *arena) {
    fw_battle_destroy(arena->battle);
    fw_grid_destroy(arena->grid);
    free(arena->scenario.ground);
    free(arena);
}

/* Two armies of every class, in loose ranks across the middle of a board of mixed ground. */
static arena *arena_of_armies(int32_t side, int32_t army, int32_t gap) {
    static const uint8_t grounds[16] = {GROUND_FOREST, GROUND_FOREST, GROUND_MOUNTAIN, GROUND_LAKE};
    arena *arena = arena_new();
    scenario *scenario = &arena->scenario;
    fw_random random = fw_random_seed(1);
    bench_require(scenario_set_board(scenario, side, side, FW_MOVES_4, NULL), "the board");
    for (int32_t i = 0; i < side * side; i++) {
        scenario->ground[i] = grounds[fw_random_below(&random, COUNT_OF(grounds))];
    }
    int32_t files = min_int(army, 25);
    for (int32_t i = 0; i < 2 * army; i++) {
        int32_t team = i % 2, depth = gap / 2 + i / 2 / files * 2;
        fw_cell cell = {side / 2 + (team ? depth : -depth),
                        side / 2 + (i / 2 % files - files / 2) * 3};
        scenario->ground[cell.y * side + cell.x] = GROUND_GRASS;
        scenario_add_unit(scenario, team, i / 2 % CLASS_COUNT, cell);
    }
    return arena;
}

/* Plays to the end against greedy, timing the player's turns with their actions applied. */
static bool play(arena *arena, fw_commander_desc player, turn_costs *costs) {
    fw_commander *commanders[2];
    const fw_turn *turn = fw_battle_turn(arena->battle);
    player.battle = arena->battle;
    bench_require(fw_commander_create(&player, &commanders[0]), "the player");
    bench_require(fw_commander_create(&(fw_commander_desc){arena->battle, FW_COMMANDER_GREEDY},
                                      &commanders[1]),
                  "the enemy");
    while (turn->ending == FW_ENDING_NONE) {
        int32_t team = turn->team;
        double start = bench_seconds();
        for (fw_action action; turn->ending == FW_ENDING_NONE && turn->team == team;) {
            bench_require(fw_commander_think(commanders[team], 0, &action), "thinking");
            bench_require(fw_battle_apply(arena->battle, &action, NULL), "an action");
            fw_battle_commit(arena->battle);
        }
        double spent = team == TEAM_PLAYER ? bench_seconds() - start : 0;
        costs->total += spent;
        costs->worst = spent > costs->worst ? spent : costs->worst;
        costs->turns += team == TEAM_PLAYER;
    }
    fw_commander_destroy(commanders[0]);
    fw_commander_destroy(commanders[1]);
    return turn->winner == TEAM_PLAYER;
}

static void print_costs(const char *who, const turn_costs *costs) {
    bench_figure(phrase_format("%s: mean turn", who).text, costs->total / costs->turns * 1e3, "ms");
    bench_figure(phrase_format("%s: worst turn", who).text, costs->worst * 1e3, "ms");
}

static void time_ranges(int32_t side, int32_t army, bool open_ground) {
    enum { REPEATS = 200000 };
    arena *arena = arena_of_armies(side, army, 8);
    for (int32_t i = 0; i < arena->scenario.unit_count; i++) {
        arena->scenario.units[i].move = 6;
        arena->scenario.units[i].movement = open_ground ? ON_WING : ON_FOOT;
    }
    arena_start(arena, 1);
    fw_cell cells[128];
    double start = bench_seconds();
    for (int32_t i = 0, count; i < REPEATS; i++) {
        bench_require(
            fw_battle_moves(arena->battle, i % (2 * army), cells, COUNT_OF(cells), &count),
            "a range");
    }
    bench_figure(
        phrase_format("%dx%d, %s ground", (int)side, (int)side, open_ground ? "open" : "mixed")
            .text,
        (bench_seconds() - start) / REPEATS * 1e6, "us");
    arena_free(arena);
}

static void time_large_battle(const char *who, fw_commander_kind kind, int32_t side,
                              int32_t rounds) {
    turn_costs costs = {0};
    arena *arena = arena_of_armies(side, 100, 50);
    arena->scenario.round_limit = rounds;
    arena_start(arena, 1);
    play(arena, (fw_commander_desc){.kind = kind}, &costs);
    print_costs(who, &costs);
    arena_free(arena);
}

static void weigh_budget(int32_t budget, int32_t games) {
    turn_costs costs = {0};
    int32_t wins = 0;
    for (int32_t seed = 1; seed <= games; seed++) {
        arena *arena = arena_new();
        bench_require(skirmish_generate(SKIRMISH_SQUARE, (uint64_t)seed, &arena->scenario, NULL),
                      "a skirmish");
        arena_start(arena, (uint64_t)seed);
        wins +=
            play(arena, (fw_commander_desc){.budget = budget, .seed = 2 * (uint64_t)seed}, &costs);
        arena_free(arena);
    }
    phrase who = phrase_format("budget %d", (int)budget);
    bench_figure(phrase_format("%s: won of %d games", who.text, (int)games).text,
                 100.0 * wins / games, "%");
    print_costs(who.text, &costs);
}

/* Only choices with a plausible runner-up count, as only those can go another way. */
static void count_fuzzy_choices(float chance) {
    int32_t choices = 0, strays = 0;
    for (uint64_t seed = 1; choices < 20000; seed++) {
        arena *arena = arena_new();
        fw_commander *fuzzy;
        bench_require(skirmish_generate(SKIRMISH_SQUARE, seed, &arena->scenario, NULL),
                      "a skirmish");
        arena_start(arena, seed);
        bench_require(fw_commander_create(&(fw_commander_desc){arena->battle, FW_COMMANDER_FUZZY,
                                                               .chooser = {chance}, .seed = seed},
                                          &fuzzy),
                      "fuzzy");
        for (fw_action action; fw_commander_think(fuzzy, 0, &action) == FW_OK;) {
            fw_candidate options[FW_MAX_CANDIDATES];
            choices += fw_commander_explain(fuzzy, action.unit, options) > 1;
            strays += memcmp(&action, &options[0].action, sizeof action) != 0;
            bench_require(fw_battle_apply(arena->battle, &action, NULL), "an action");
        }
        fw_commander_destroy(fuzzy);
        arena_free(arena);
    }
    bench_figure(phrase_format("set to %s%%", number(chance * 100).text).text,
                 100.0 * strays / choices, "%");
}

int main(void) {
    bench_heading("Tactics: a movement range of 6");
    for (int32_t open_ground = 0; open_ground < 2; open_ground++) {
        time_ranges(40, 8, open_ground);
        time_ranges(1000, 8, open_ground);
    }
    bench_heading("Tactics: 100 against 100, from 50 cells apart");
    time_large_battle("greedy on 100x100", FW_COMMANDER_GREEDY, 100, 30);
    time_large_battle("planner on 100x100", FW_COMMANDER_PLANNER, 100, 14);
    time_large_battle("greedy on 1000x1000", FW_COMMANDER_GREEDY, 1000, 30);
    bench_heading("Tactics: the measured rate of fuzzy choices");
    count_fuzzy_choices(0.05f);
    count_fuzzy_choices(0.15f);
    bench_heading("Tactics: the planner against greedy, 8 against 8");
    for (int32_t budget = FW_PLANNER_BUDGET / 64; budget <= FW_PLANNER_BUDGET; budget *= 4) {
        weigh_budget(budget, 400);
    }
    return 0;
}
