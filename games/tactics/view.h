/* The picture of a match: the field, the side panel, the forecast and the inspector. */
#ifndef GAMES_TACTICS_VIEW_H
#define GAMES_TACTICS_VIEW_H

#include "common/palette.h"
#include "tactics/match.h"

/* Stronger than the palette has them, as they are seen thinly over green. */
#define COLOR_MOVE 0x5c90ffffu
#define COLOR_ENEMY_MOVE 0xff7a00ffu
#define COLOR_STRIKE 0xff1848ffu
#define COLOR_DANGER 0x9010d8ffu

static inline fw_color team_color(int32_t team) {
    return team == TEAM_PLAYER ? COLOR_BLUE : COLOR_RED;
}

/* Rows are one and a half times their font size, for the tall stacks of Tibetan. */
enum { SMALL_LINE = 18 };

static inline void write_line(const game_view *view, float x, float y, float size, fw_color color,
                              const char *text) {
    fw_draw_text(view->list, (fw_vec2){x, y}, size, FW_ALIGN_LEFT, color, text);
}

void tactics_draw(const void *handle, const game_view *view);
bool tactics_inspect(const void *handle, const game_view *view, fw_rect panel);

void tactics_draw_board(const tactics_match *match, const game_view *view);

/* The odds of the attack, or the gain of the healing, that a person is about to confirm. */
void tactics_draw_forecast(const tactics_match *match, const game_view *view);

/* A unit's hit points, with the blows that have yet to land on the screen left out. */
int32_t tactics_shown_hp(const tactics_match *match, int32_t unit);

/* The options that the unit's commander weighed, a line each, under a heading. */
void tactics_draw_options(const tactics_match *match, const game_view *view, int32_t unit,
                          fw_rect box);

/* A sentence or two on a unit's talent and stance. */
phrase tactics_traits(const fw_unit *unit, const language *language);

/* Its own name, or else that of its class. */
phrase tactics_unit_name(const tactics_match *match, const language *language, int32_t unit);

#endif
