/* A frame of each game with the AI view on, painted by SDL's software renderer: the
 * slowest case. */
#include "bench.h"

#include "common/match.h"
#include "painter.h"
#include "shell.h"

#include <math.h>

enum { FRAMES = 900, PAINT_EVERY = 10 };

typedef struct timing {
    double sum, worst;
    int32_t count;
} timing;

static void timing_add(timing *timing, double start) {
    double milliseconds = (bench_seconds() - start) * 1e3;
    timing->sum += milliseconds;
    timing->worst = fmax(timing->worst, milliseconds);
    timing->count++;
}

static void time_level(const game *game, const char *level, const game_view *view, painter *painter,
                       timing *thinking, timing *painting) {
    void *match;
    bench_require(match_create(game, &(match_setup){.seed = 1, .level = level, .watched = true},
                               &match, NULL),
                  level);
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        double start = bench_seconds();
        game->tick(match, &(game_input){0});
        fw_draw_list_clear(view->list);
        game->draw(match, view);
        timing_add(thinking, start);
        if (frame % PAINT_EVERY == 0) {
            start = bench_seconds();
            painter_show(painter, view->list);
            timing_add(painting, start);
        }
    }
    game->destroy(match);
}

static void time_game(const game *game, const game_view *view, painter *painter) {
    timing thinking = {0}, painting = {0};
    for (int32_t i = 0; i < name_count(game->levels); i++) {
        time_level(game, game->levels[i], view, painter, &thinking, &painting);
    }
    for (int32_t i = 0; i < name_count(game->extra_levels); i++) {
        time_level(game, game->extra_levels[i], view, painter, &thinking, &painting);
    }
    bench_figure(phrase_format("%s: tick and draw list, mean", game->name).text,
                 thinking.sum / thinking.count, "ms");
    bench_figure("  worst", thinking.worst, "ms");
    bench_figure("  painting with no GPU, mean", painting.sum / painting.count, "ms");
    bench_figure("  worst", painting.worst, "ms");
}

int main(void) {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "software");
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "0");
    SDL_Window *window = SDL_CreateWindow("", 0, 0, WINDOW_WIDTH, WINDOW_HEIGHT, 0);
    painter *painter = window ? painter_create(window) : NULL;
    language *words;
    fw_draw_list *list;
    bench_require(painter ? FW_OK : FW_UNSUPPORTED, SDL_GetError());
    bench_require(language_load("en", &words, NULL), "language");
    bench_require(fw_draw_list_create(&(fw_draw_list_desc){SCREEN_WIDTH, SCREEN_HEIGHT}, &list),
                  "list");
    bench_heading(
        "The arcade with the AI view on, over every built-in level (a frame lasts 16.7 ms)");
    for (const game *const *game = all_games; *game; game++) {
        time_game(*game, &(game_view){list, words, true, NOBODY}, painter);
    }
    fw_draw_list_destroy(list);
    language_destroy(words);
    painter_destroy(painter);
    SDL_Quit();
    return 0;
}
