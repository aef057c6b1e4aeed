/* The picture of a match: view_board.c paints the field, and view_panel.c the words around it. */
#ifndef GAMES_TACTICS_VIEW_H
#define GAMES_TACTICS_VIEW_H

#include "common/palette.h"
#include "tactics/match.h"

/* Stronger than the palette has them, as they are seen thinly over green. */
#define COLOR_MOVE 0x3c78ffffu
#define COLOR_STRIKE 0xff1848ffu
#define COLOR_DANGER 0x9010d8ffu

static inline fw_color team_color(int32_t team) {
    return team == TEAM_PLAYER ? COLOR_BLUE : COLOR_RED;
}

void tactics_draw(const void *handle, const game_view *view);
bool tactics_inspect(const void *handle, const game_view *view, fw_rect panel);

void tactics_draw_board(const tactics_match *match, const game_view *view);

/* The odds of the attack, or the gain of the healing, that a person is about to confirm. */
void tactics_draw_forecast(const tactics_match *match, const game_view *view);

/* A unit's hit points, with the blows that have yet to land on the screen left out. */
int32_t tactics_shown_hp(const tactics_match *match, int32_t unit);

/* Its own name, or else that of its class. */
phrase tactics_unit_name(const tactics_match *match, const language *language, int32_t unit);

#endif
