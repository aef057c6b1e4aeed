/* Tanks: who beats whom, what learning adds, and the cost of a tick. */
#include "bench.h"

#include "../tests/tanks/firing_range.h"
#include "common/match.h"

enum { SEEDS = 200, RANGE_SEEDS = 40, RANGE_TICKS = 30 * TICKS_PER_SECOND, BATTLE_TICKS = 3600 };

static tanks_match *start(match_setup setup) {
    void *match;
    fw_error error = {0};
    bench_require(match_create(&tanks_game, &setup, &match, &error), error.message);
    return match;
}

/* Returns ticks a second, with the set-up of each match counted in. */
static double play_series(const char *what, enemy_ai enemy, difficulty difficulty,
                          outcome counted) {
    double begun = bench_seconds(), ticks = 0;
    int32_t count = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        tanks_match *match =
            start((match_setup){seed, "all", .enemy = enemy, .difficulty = difficulty});
        match_report report = match_play(&tanks_game, match, 0);
        count += report.outcome == counted;
        ticks += report.ticks;
        tanks_game.destroy(match);
    }
    bench_figure(what, 100.0 * count / SEEDS, "%");
    return ticks / (bench_seconds() - begun);
}

static void measure_matches(void) {
    bench_heading("Tanks: seeds 1-200 on all stages");
    play_series("auto beats classic", AI_CLASSIC, DIFFICULTY_NORMAL, OUTCOME_WIN);
    play_series("solo beats auto", AI_SOLO, DIFFICULTY_NORMAL, OUTCOME_LOSS);
    double speed = play_series("squad beats auto", AI_SQUAD, DIFFICULTY_NORMAL, OUTCOME_LOSS);
    play_series("tree beats auto", AI_TREE, DIFFICULTY_NORMAL, OUTCOME_LOSS);
    play_series("auto beats squad on easy", AI_SQUAD, DIFFICULTY_EASY, OUTCOME_WIN);
    bench_figure("auto against squad", speed, "ticks/s");
}

static void measure_learning(const char *title, int32_t row, habit first, habit second) {
    static const char *const captions[2][3] = {
        {"no learning: first 30 s", "no learning: 30 s after the change", "no learning: next 30 s"},
        {"learning: first 30 s", "learning: 30 s after the change", "learning: next 30 s"}};
    bench_heading(title);
    for (int learns = 0; learns < 2; learns++) {
        marksmanship totals[3] = {{0}};
        for (uint64_t seed = 1; seed <= RANGE_SEEDS; seed++) {
            tanks_match *match = start((match_setup){seed});
            range_open(&match->world, row);
            for (int phase = 0; phase < 3; phase++) {
                range_shoot(match, phase ? second : first, learns, RANGE_TICKS, &totals[phase]);
            }
            tanks_game.destroy(match);
        }
        for (int phase = 0; phase < 3; phase++) {
            bench_figure(captions[learns][phase], 100 * hit_rate(totals[phase]), "% hit");
        }
    }
}

static void measure_battle(void) {
    tanks_match *match = start((match_setup){1, "battle"});
    const world *world = &match->world;
    double total = 0, worst = 0, tanks = 0;
    while (world->now.tick < BATTLE_TICKS && world->now.outcome == OUTCOME_PLAYING) {
        double begun = bench_seconds();
        tanks_game.tick(match, &(game_input){0});
        double spent = bench_seconds() - begun;
        total += spent;
        worst = spent > worst ? spent : worst;
        for (int32_t slot = 0; slot < world->tank_count; slot++) {
            tanks += world->tanks[slot].health > 0;
        }
    }
    bench_heading("Tanks: the first minute of the large battle");
    bench_figure("tanks on the field, mean", tanks / world->now.tick, "");
    bench_figure("a tick, mean", 1e3 * total / world->now.tick, "ms");
    bench_figure("a tick, worst", 1e3 * worst, "ms");
    tanks_game.destroy(match);
}

int main(void) {
    measure_matches();
    measure_learning("Tanks: a near target that loops, then zigzags", NEAR_ROW, loop_habit,
                     zigzag_habit);
    measure_learning("Tanks: a far target that loops, then zigzags", FAR_ROW, loop_habit,
                     zigzag_habit);
    measure_learning("Tanks: a far target that zigzags, then loops", FAR_ROW, zigzag_habit,
                     loop_habit);
    measure_battle();
    return 0;
}
