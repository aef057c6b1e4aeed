/* The games that play themselves on the title screen. */
#include "screens.h"

#include "common/numbers.h"
#include "common/palette.h"

enum { DEMO_TICKS = 90 * TICKS_PER_SECOND, AFTERMATH_TICKS = 2 * TICKS_PER_SECOND };

static void demo_tick(demo *demo, const game *game) {
    if (demo->ticks_left-- == 0) {
        if (demo->match) {
            game->destroy(demo->match);
        }
        /* A level that will not load leaves its card blank; starting it tells the player why. */
        match_create(game, &(match_setup){.seed = ++demo->seed, .level = "all", .watched = true},
                     &demo->match, NULL);
        demo->ticks_left = DEMO_TICKS;
    }
    if (demo->match) {
        match_report report = {0};
        game->tick(demo->match, &(game_input){0});
        game->report(demo->match, &report);
        demo->ticks_left = min_int(
            demo->ticks_left, report.outcome == OUTCOME_PLAYING ? DEMO_TICKS : AFTERMATH_TICKS);
    }
}

void demos_tick(shell *shell) {
    for (int32_t i = 0; all_games[i]; i++) {
        demo_tick(&shell->demos[i], all_games[i]);
    }
}

void demos_release(shell *shell) {
    for (int32_t i = 0; all_games[i]; i++) {
        if (shell->demos[i].match) {
            all_games[i]->destroy(shell->demos[i].match);
        }
    }
}

void demo_draw(shell *shell, int32_t index, fw_rect rect) {
    if (!shell->demos[index].match) {
        fw_draw_rect(shell->list, rect, COLOR_NIGHT);
        return;
    }
    fw_draw_push_view(shell->list, &(fw_view){{rect.x, rect.y}, rect.width / SCREEN_WIDTH, rect});
    all_games[index]->draw(shell->demos[index].match,
                           &(game_view){shell->list, shell->language, false, NOBODY});
    fw_draw_pop_view(shell->list);
}
