/* Tanks: who beats whom, what learning adds, and the cost of a tick. */
#include "bench.h"

#include "../tests/tanks/firing_range.h"
#include "common/match.h"

enum { SEEDS = 200, RANGE_SEEDS = 40, BATTLE_TICKS = 3600 };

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

static void measure_learning(const char *title, range_trial trial) {
    static const char *const phases[PHASES] = {"first 30 s", "30 s after the change", "next 30 s"};
    marksmanship totals[2][PHASES] = {{{0}}};
    for (uint64_t run = 0; run < 2 * RANGE_SEEDS; run++) {
        tanks_match *match = start((match_setup){1 + run / 2});
        range_play(match, &trial, run % 2, totals[run % 2]);
        tanks_game.destroy(match);
    }
    bench_heading(title);
    for (int32_t phase = 0; phase < PHASES; phase++) {
        marksmanship plain = totals[0][phase], learned = totals[1][phase];
        bench_figure(phrase_format("%s: no learning", phases[phase]).text, 100 * hit_rate(plain),
                     "% hit");
        bench_figure("  learning, hit rate", hit_rate(learned) / hit_rate(plain), "times that");
        bench_figure("  learning, hits landed", (double)learned.hits / plain.hits, "times as many");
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
    measure_learning("Tanks: posts 3 tiles from a loop, then a zigzag",
                     (range_trial){range_hold_posts, NEAR_ROW, loop_habit, zigzag_habit});
    measure_learning("Tanks: posts 7 tiles from a loop, then a zigzag",
                     (range_trial){range_hold_posts, FAR_ROW, loop_habit, zigzag_habit});
    measure_learning("Tanks: posts 7 tiles from a zigzag, then a loop",
                     (range_trial){range_hold_posts, FAR_ROW, zigzag_habit, loop_habit});
    measure_learning("Tanks: the whole squad against a loop, then a zigzag",
                     (range_trial){range_fight, FAR_ROW, loop_habit, zigzag_habit});
    measure_learning("Tanks: the whole squad against a zigzag, then a loop",
                     (range_trial){range_fight, FAR_ROW, zigzag_habit, loop_habit});
    measure_battle();
    return 0;
}
