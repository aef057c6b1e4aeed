/* The score, the guide beside the field, and the banner between stages. */
#include "common/numbers.h"
#include "common/palette.h"
#include "common/ui.h"
#include "invaders/view.h"

static fw_rect next_row(fw_rect *rest) {
    fw_rect row = {rest->x, rest->y, rest->width, PANEL_ROW};
    rest->y += PANEL_ROW;
    return row;
}

static void draw_stat(const game_view *view, fw_rect *rest, const char *key, const char *value) {
    ui_stat(view->list, next_row(rest), say(view->language, key), value);
}

void invaders_draw_score(const world *world, const game_view *view) {
    const scene *now = &world->now;
    fw_rect rest = rect_inset(SCORE_PANEL, PANEL_PADDING);
    ui_panel(view->list, SCORE_PANEL);
    draw_stat(view, &rest, "invaders.score", "");
    fw_draw_text(view->list, (fw_vec2){rest.x + rest.width, rest.y + PANEL_ROW * 0.7f}, TEXT_TITLE,
                 FW_ALIGN_RIGHT, COLOR_YELLOW, phrase_format("%06d", now->score).text);
    rest.y += 1.7f * PANEL_ROW;
    for (int32_t life = 0; life < now->lives; life++) {
        fw_vec2 at = {rest.x + rest.width - 8 - (float)life * 19, rest.y + PANEL_ROW / 2.0f};
        invaders_draw_ship(at, 1.15f, view->list);
    }
    draw_stat(view, &rest, "invaders.lives", "");
    float progress = 1;
    if (now->stage == STAGE_PRACTICE) {
        int32_t left = PRACTICE_TICKS - max_int(now->stage_tick, 0);
        int32_t seconds = (left + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
        draw_stat(view, &rest, "invaders.time", number(seconds).text);
        draw_stat(view, &rest, "invaders.rank", number(invaders_rank(world)).text);
        progress = 1 - (float)left / PRACTICE_TICKS;
    } else {
        bool at_boss = now->stage == STAGE_BOSS;
        draw_stat(view, &rest, "invaders.wave",
                  at_boss ? say(view->language, "invaders.boss")
                          : phrase_format("%d / %d", now->wave + 1, WAVES_A_LEVEL).text);
        draw_stat(view, &rest, "invaders.difficulty", number(now->difficulty).text);
        float left = at_boss ? (float)now->boss.health / (float)now->boss.full_health
                             : (float)now->aliens_left / (float)now->aliens_at_first;
        progress = ((float)(now->wave + 1 + at_boss) - left) / (WAVES_A_LEVEL + 1);
    }
    draw_stat(view, &rest, "invaders.bullets",
              number(fw_bullets_totals(world->bullets).bullets).text);
    ui_bar(view->list, (fw_rect){rest.x, rest.y + 8, rest.width, 10}, progress, COLOR_CYAN);
}

void invaders_draw_guide(const world *world, const game_view *view) {
    fw_rect rest = rect_inset(GUIDE_PANEL, PANEL_PADDING);
    ui_panel(view->list, GUIDE_PANEL);
    if (!world->level) {
        ui_paragraph(view->list, rest, TEXT_BODY, COLOR_SILVER,
                     say(view->language, "invaders.practice.guide"));
        return;
    }
    const float pitch = 52;
    for (int32_t kind = 0; kind < ALIEN_KINDS; kind++) {
        const alien_traits *traits = &invaders_alien_traits[kind];
        fw_vec2 at = {rest.x + 44, rest.y + 14 + (float)kind * pitch};
        invaders_draw_alien((alien_kind)kind, (fw_vec2){rest.x + 17, at.y + 8}, 2.5f, view->list);
        fw_draw_text(view->list, at, TEXT_BODY, FW_ALIGN_LEFT, COLOR_WHITE,
                     say_name(view->language, "invaders.alien", traits->name));
        fw_draw_text(view->list, (fw_vec2){rest.x + rest.width, at.y}, TEXT_BODY, FW_ALIGN_RIGHT,
                     COLOR_YELLOW, number(traits->score).text);
        fw_draw_text(view->list, (fw_vec2){at.x, at.y + 18}, TEXT_SMALL, FW_ALIGN_LEFT,
                     COLOR_SILVER, say_name(view->language, "invaders.fires", traits->name));
    }
    fw_rect note = {rest.x, rest.y + ALIEN_KINDS * pitch + 8, rest.width, 2 * PANEL_ROW};
    ui_paragraph(view->list, note, TEXT_SMALL, COLOR_SILVER, say(view->language, "invaders.hint"));
}

/* Without this, a file that met a limit would only look like an easy one. */
static void draw_limit_notice(const world *world, const game_view *view) {
    fw_bullet_totals totals = fw_bullets_totals(world->bullets);
    if (totals.overruns > 0 || totals.dropped > 0) {
        const char *key = totals.overruns > 0 ? "invaders.limit.script" : "invaders.limit.pool";
        ui_tag(view->list, (fw_vec2){SCREEN_WIDTH / 2.0f, FIELD_WINDOW.y + PANEL_ROW}, TEXT_BODY,
               COLOR_YELLOW, say(view->language, key));
    }
}

void invaders_draw_banner(const world *world, const game_view *view) {
    const scene *now = &world->now;
    const language *words = view->language;
    if (now->stage_tick >= 0) {
        draw_limit_notice(world, view);
        return;
    }
    float progress = 1 + (float)now->stage_tick / BANNER_TICKS;
    if (now->stage == STAGE_PRACTICE) {
        ui_banner(view->list, progress, COLOR_CYAN, say(words, "invaders.practice"),
                  world->pattern_name.text);
    } else if (now->stage == STAGE_BOSS) {
        ui_banner(view->list, progress, COLOR_RED, say(words, "invaders.warning"),
                  say(words, "invaders.warning.detail"));
    } else {
        const char *level = invaders_level_names[world->level - invaders_levels];
        ui_banner(view->list, progress, COLOR_YELLOW,
                  say_with(words, "invaders.wave.banner", number(now->wave + 1).text, NULL).text,
                  say_name(words, "invaders.level", level));
    }
}
