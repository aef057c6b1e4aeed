#include "common/numbers.h"
#include "common/ui.h"
#include "foewit/maths.h"
#include "tactics/layout.h"
#include "tactics/sprites.h"
#include "tactics/view.h"

#include <math.h>

/* The cells from `first` to `last` cover all that can be seen. */
typedef struct cell_span {
    fw_cell first, last;
} cell_span;

static cell_span visible_cells(const tactics_match *match, const fw_draw_list *list) {
    fw_rect seen = fw_draw_visible(list);
    fw_cell first = fw_grid_cell_at(match->grid, (fw_vec2){seen.x, seen.y});
    fw_cell last =
        fw_grid_cell_at(match->grid, (fw_vec2){seen.x + seen.width, seen.y + seen.height});
    return (cell_span){{max_int(first.x - 1, 0), max_int(first.y - 1, 0)},
                       {min_int(last.x + 1, match->scenario.width - 1),
                        min_int(last.y + 1, match->scenario.height - 1)}};
}

static float wave(const tactics_match *match, float speed, int32_t phase) {
    return fw_sin((float)(match->screen.effects.now % 36000) * speed + (float)phase);
}

static void draw_ground(const tactics_match *match, fw_cell cell, fw_draw_list *list) {
    static const fw_color colors[GROUND_COUNT] = {
        0x62a851ffu, 0x4f9549ffu, 0x7c9461ffu, 0x2f6cc0ffu, COLOR_TAN, 0x8fa474ffu, COLOR_SLATE};
    int32_t ground = fw_grid_terrain(match->grid, cell);
    int32_t variety = (cell.x * 7 + cell.y * 13 + cell.x * cell.y) % 5;
    fw_color color = fw_color_mix(colors[ground], COLOR_BLACK, (cell.x + cell.y) % 2 ? 0.05f : 0);
    fw_vec2 at = fw_grid_center(match->grid, cell);
    if (match->scenario.moves != FW_MOVES_4) { /* or the seams between a hexagon's triangles show */
        fw_draw_circle(list, at, 0.48f, color);
    }
    fw_grid_draw_cell(match->grid, cell, 0.975f, color, list);
    at.x += ground == GROUND_LAKE ? 0.04f * wave(match, 0.04f, variety) : 0;
    float size = match->scenario.moves == FW_MOVES_4 ? 0.96f : 0.82f;
    bool mirrored = variety % 2 && ground != GROUND_MOUNTAIN && ground != GROUND_FOREST;
    if (ground != GROUND_GRASS || variety < 2) {
        fw_draw_sprite(list, tactics_ground_sprites[ground], rect_around(at, size, size), 0,
                       mirrored, COLOR_WHITE);
    }
}

typedef void (*count_painter)(const fw_grid *grid, fw_cell cell, int32_t count, fw_draw_list *list);

static void paint_strike(const fw_grid *grid, fw_cell cell, int32_t count, fw_draw_list *list) {
    (void)count;
    fw_grid_draw_cell(grid, cell, 0.92f, fw_color_fade(COLOR_STRIKE, 0.5f), list);
}

/* A badge and only a faint tint, so that the ground can still be read. */
static void paint_threat(const fw_grid *grid, fw_cell cell, int32_t count, fw_draw_list *list) {
    fw_vec2 center = fw_grid_center(grid, cell), at = {center.x + 0.27f, center.y - 0.24f};
    float depth = 0.08f + 0.02f * (float)min_int(count, 5);
    fw_grid_draw_cell(grid, cell, 0.975f, fw_color_fade(COLOR_DANGER, depth), list);
    fw_draw_circle(list, at, 0.15f, COLOR_DANGER);
    fw_draw_text(list, at, 0.22f, FW_ALIGN_CENTER, COLOR_WHITE, number(count).text);
}

/* Paints each cell that has a count, and that some unit could stand on. */
static void draw_counts(const tactics_match *match, count_painter paint, fw_draw_list *list) {
    cell_span span = visible_cells(match, list);
    for (int32_t y = span.first.y; y <= span.last.y; y++) {
        for (int32_t x = span.first.x; x <= span.last.x; x++) {
            int32_t count = match->counts[y * match->scenario.width + x];
            if (count > 0 && fw_grid_terrain(match->grid, (fw_cell){x, y}) != GROUND_WALL) {
                paint(match->grid, (fw_cell){x, y}, count, list);
            }
        }
    }
}

static void draw_range(const tactics_match *match, int32_t unit, fw_draw_list *list) {
    int32_t count = 0;
    fw_battle_threat(match->battle, match->units[unit].team, unit, match->counts);
    fw_battle_moves(match->battle, unit, match->cells, MAX_MOVE_CELLS, &count);
    fw_color color = match->units[unit].team == TEAM_PLAYER ? COLOR_MOVE : COLOR_ENEMY_MOVE;
    for (int32_t i = 0; i < count; i++) {
        match->counts[match->cells[i].y * match->scenario.width + match->cells[i].x] = 0;
        fw_grid_draw_cell(match->grid, match->cells[i], 0.92f, fw_color_fade(color, 0.55f), list);
    }
    draw_counts(match, paint_strike, list);
}

static void draw_route(const tactics_match *match, fw_draw_list *list) {
    const screen *screen = &match->screen;
    for (int32_t i = 1; i < screen->route_length; i++) {
        fw_vec2 from = fw_grid_center(match->grid, screen->route[i - 1]);
        fw_vec2 to = fw_grid_center(match->grid, screen->route[i]);
        fw_draw_circle(list, from, 0.07f, COLOR_YELLOW);
        (i + 1 < screen->route_length ? fw_draw_line : fw_draw_arrow)(list, from, to, 0.14f,
                                                                      COLOR_YELLOW);
    }
}

static void draw_targets(const tactics_match *match, fw_draw_list *list) {
    int32_t targets[MAX_TROOPS];
    fw_action_kind kind = match->screen.action.kind;
    fw_color color = fw_color_fade(kind == FW_ACTION_HEAL ? COLOR_LIME : COLOR_STRIKE, 0.7f);
    for (int32_t i = layout_targets(match, kind, targets) - 1; i >= 0; i--) {
        fw_grid_draw_cell(match->grid, match->units[targets[i]].cell, 0.92f, color, list);
    }
}

static void draw_overlays(const tactics_match *match, const game_view *view) {
    const screen *screen = &match->screen;
    if (screen->phase == PHASE_CHOOSE_MOVE || screen->phase == PHASE_SHOW_CHOICE) {
        draw_range(match, screen->action.unit, view->list);
        draw_route(match, view->list);
    } else if (screen->phase == PHASE_CHOOSE_TARGET) {
        draw_targets(match, view->list);
    } else if (screen->phase == PHASE_CHOOSE_UNIT && screen->studied != FW_NOBODY) {
        draw_range(match, screen->studied, view->list);
    }
    if (screen->shows_danger || view->shows_ai) {
        int32_t threatening = view->shows_ai ? 1 - screen->team : TEAM_ENEMY;
        fw_battle_threat(match->battle, threatening, FW_NOBODY, match->counts);
        draw_counts(match, paint_threat, view->list);
    }
}

static void draw_badge(int32_t badge, fw_vec2 at, float size, fw_color color, fw_draw_list *list) {
    fw_draw_sprite(list, tactics_badge_sprites[badge], rect_around(at, size, size), 0, false,
                   color);
}

static void draw_objectives(const tactics_match *match, fw_draw_list *list) {
    for (int32_t team = 0; team < 2; team++) {
        const fw_objective *objective = &match->scenario.objectives[team];
        if (objective->seize) {
            fw_vec2 at = fw_grid_center(match->grid, objective->place);
            fw_draw_ring(list, at, 0.5f + 0.04f * wave(match, 0.1f, 0), 0.07f, COLOR_YELLOW);
            draw_badge(BADGE_FLAG, (fw_vec2){at.x + 0.4f, at.y - 0.5f}, 0.6f, team_color(1 - team),
                       list);
        }
    }
}

static fw_vec2 between(fw_vec2 from, fw_vec2 to, float amount) {
    return (fw_vec2){from.x + (to.x - from.x) * amount, from.y + (to.y - from.y) * amount};
}

/* The blow on the screen now, or NULL. */
static const fw_blow *current_blow(const screen *screen) {
    int32_t index = screen->timer / BLOW_TICKS;
    return screen->phase == PHASE_ACT && index < screen->result.blow_count
               ? &screen->result.blows[index]
               : NULL;
}

int32_t tactics_shown_hp(const tactics_match *match, int32_t unit) {
    const screen *screen = &match->screen;
    int32_t hp = match->units[unit].hp;
    for (int32_t i = 0; screen->phase == PHASE_ACT && i < screen->result.blow_count; i++) {
        const fw_blow *blow = &screen->result.blows[i];
        hp += blow->target == unit && screen->timer < i * BLOW_TICKS + BLOW_LANDS_AT ? blow->damage
                                                                                     : 0;
    }
    return hp;
}

typedef struct pose {
    fw_vec2 at;
    bool faces_left, flashes;
} pose;

static void pose_for_blow(const tactics_match *match, const fw_blow *blow, int32_t unit,
                          pose *pose) {
    bool strikes = blow->striker == unit;
    fw_cell other = match->units[strikes ? blow->target : blow->striker].cell;
    fw_vec2 facing = fw_grid_center(match->grid, other);
    float distance = (float)fw_grid_distance(match->grid, match->units[unit].cell, other);
    float from_impact = fabsf((float)(match->screen.timer % BLOW_TICKS - BLOW_LANDS_AT));
    float swing = clamp_float(1 - from_impact / 7, 0, 1) / distance;
    pose->faces_left = facing.x == pose->at.x ? pose->faces_left : facing.x < pose->at.x;
    pose->flashes = !strikes && blow->hit && from_impact < 3;
    pose->at = between(pose->at, facing,
                       swing * (strikes     ? 0.45f / distance
                                : blow->hit ? -0.1f
                                            : -0.35f));
}

static pose pose_of(const tactics_match *match, int32_t unit) {
    const screen *screen = &match->screen;
    const fw_blow *blow = current_blow(screen);
    pose pose = {fw_grid_center(match->grid, match->units[unit].cell),
                 match->units[unit].team == TEAM_ENEMY};
    bool chosen = unit == screen->action.unit;
    if (chosen && screen->phase == PHASE_WALK) {
        int32_t last = screen->route_length - 1, step = screen->timer / STEP_TICKS;
        fw_vec2 from = fw_grid_center(match->grid, screen->route[min_int(step, last)]);
        fw_vec2 to = fw_grid_center(match->grid, screen->route[min_int(step + 1, last)]);
        pose.at = between(from, to, (float)(screen->timer % STEP_TICKS) / STEP_TICKS);
        pose.faces_left = to.x == from.x ? pose.faces_left : to.x < from.x;
    } else if (chosen && screen->phase >= PHASE_CHOOSE_ACTION &&
               screen->phase <= PHASE_CHOOSE_TARGET) {
        pose.at = fw_grid_center(match->grid, screen->action.to);
    } else if (blow && (blow->striker == unit || blow->target == unit)) {
        pose_for_blow(match, blow, unit, &pose);
    }
    return pose;
}

static void draw_unit(const tactics_match *match, int32_t index, fw_draw_list *list) {
    const screen *screen = &match->screen;
    const fw_unit *unit = &match->units[index];
    int32_t hp = tactics_shown_hp(match, index);
    if (hp == 0) {
        return;
    }
    pose pose = pose_of(match, index);
    bool on_stage = screen->phase == PHASE_ACT && screen->action.unit == index;
    bool spent =
        unit->acted && !on_stage && (unit->team == screen->team || match->scenario.by_priority);
    fw_color color = team_color(unit->team);
    fw_vec2 at = pose.at;
    fw_draw_circle(
        list, at, 0.45f,
        fw_color_fade(fw_color_mix(spent ? COLOR_GREY : color, COLOR_BLACK, 0.45f), 0.75f));
    fw_draw_ring(list, at, 0.45f, 0.05f, fw_color_mix(color, COLOR_GREY, spent ? 0.6f : 0));
    if (screen->phase == PHASE_CHOOSE_UNIT && index == match->turn->unit) {
        fw_draw_ring(list, at, 0.5f + 0.04f * wave(match, 0.15f, 0), 0.1f, COLOR_CYAN);
    }
    float bob = !spent && wave(match, 0.1f, index) > 0 ? 0.04f : 0;
    fw_color cloth = pose.flashes ? COLOR_WHITE : spent ? fw_color_fade(COLOR_GREY, 0.7f) : color;
    fw_draw_sprite(list, tactics_unit_sprites[unit->kind],
                   rect_around((fw_vec2){at.x, at.y - 0.07f - bob}, 0.9f, 0.9f), 0, pose.faces_left,
                   cloth);
    float health = (float)hp / (float)unit->max_hp;
    ui_bar(list, (fw_rect){at.x - 0.38f, at.y + 0.33f, 0.76f, 0.15f}, health,
           health > 0.6f   ? COLOR_LIME
           : health > 0.3f ? COLOR_YELLOW
                           : COLOR_RED);
    if (unit->leader) {
        draw_badge(BADGE_CROWN, (fw_vec2){at.x - 0.34f, at.y - 0.4f}, 0.34f, color, list);
    }
    if (unit->stance != FW_STANCE_ACTIVE) {
        draw_badge(BADGE_ASLEEP, (fw_vec2){at.x + 0.4f, at.y - 0.36f - bob}, 0.36f, color, list);
    }
}

static void draw_missile(const tactics_match *match, fw_draw_list *list) {
    const fw_blow *blow = current_blow(&match->screen);
    float flown = (float)(match->screen.timer % BLOW_TICKS) / BLOW_LANDS_AT;
    if (!blow || flown > 1) {
        return;
    }
    fw_cell from = match->units[blow->striker].cell, to = match->units[blow->target].cell;
    if (fw_grid_distance(match->grid, from, to) > 1) {
        fw_vec2 start = fw_grid_center(match->grid, from), end = fw_grid_center(match->grid, to);
        fw_draw_arrow(list, between(start, end, flown * 0.75f),
                      between(start, end, flown * 0.75f + 0.25f), 0.06f, COLOR_WHITE);
    }
}

static void draw_cursor(const tactics_match *match, fw_cell cell, fw_color color,
                        fw_draw_list *list) {
    fw_vec2 at = fw_grid_center(match->grid, cell);
    float reach = 0.48f + 0.03f * wave(match, 0.15f, 0);
    for (int32_t corner = 0; corner < 4; corner++) {
        fw_vec2 out = {corner % 2 ? reach : -reach, corner / 2 ? reach : -reach};
        fw_draw_rect(list, rect_around((fw_vec2){at.x + out.x * 0.8f, at.y + out.y}, 0.27f, 0.08f),
                     color);
        fw_draw_rect(list, rect_around((fw_vec2){at.x + out.x, at.y + out.y * 0.8f}, 0.08f, 0.27f),
                     color);
    }
}

void tactics_draw_board(const tactics_match *match, const game_view *view) {
    const screen *screen = &match->screen;
    fw_draw_list *list = view->list;
    fw_view camera = layout_camera(match);
    fw_draw_push_view(list, &camera);
    cell_span span = visible_cells(match, list);
    for (int32_t y = span.first.y; y <= span.last.y; y++) {
        for (int32_t x = span.first.x; x <= span.last.x; x++) {
            draw_ground(match, (fw_cell){x, y}, list);
        }
    }
    draw_overlays(match, view);
    for (int32_t i = 1; i <= match->scenario.unit_count; i++) { /* the chosen unit last, on top */
        draw_unit(match, (screen->action.unit + i) % match->scenario.unit_count, list);
    }
    draw_objectives(match, list);
    if (view->shows_ai && screen->phase != PHASE_ACT) {
        fw_commander_draw(match->commanders[screen->team], list);
    }
    draw_missile(match, list);
    if (screen->phase <= PHASE_SHOW_CHOICE) {
        draw_cursor(match, screen->cursor, screen->team == TEAM_PLAYER ? COLOR_WHITE : COLOR_PINK,
                    list);
    }
    if (view->selected >= 0 && view->selected < match->scenario.unit_count &&
        match->units[view->selected].hp > 0) {
        draw_cursor(match, match->units[view->selected].cell, COLOR_CYAN, list);
    }
    effects_draw(&screen->effects, list);
    fw_draw_pop_view(list);
}
