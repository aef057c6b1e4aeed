/* The sky, the tiles, the lifts, the flags and the score panel. */
#include "platformer/view.h"

#include "foewit/hash.h"
#include "foewit/maths.h"
#include "platformer/art_scenery.h"

#include <math.h>

typedef struct theme {
    fw_color zenith, horizon, hills, turf, soil, stone;
    bool clouds;
} theme;

/* One for each level of the campaign. Any other level has the first. */
static const theme *theme_of(const platformer *match) {
    static const theme themes[] = {
        {COLOR_BLUE, COLOR_ICE, COLOR_DARK_GREEN, COLOR_GREEN, COLOR_BROWN, COLOR_TAN, true},
        {COLOR_PURPLE, COLOR_SAND, COLOR_RUST, COLOR_GOLD, COLOR_BROWN, COLOR_TAN, true},
        {COLOR_DARK_BLUE, COLOR_CYAN, COLOR_WHITE, COLOR_ICE, COLOR_GREY, COLOR_SILVER, true},
        {COLOR_BLACK, COLOR_SLATE, COLOR_NIGHT, COLOR_CYAN, COLOR_DARK_BLUE, COLOR_GREY, false},
        {COLOR_DARK_PURPLE, COLOR_ORANGE, COLOR_PINE, COLOR_DARK_GREEN, COLOR_DARK_BROWN,
         COLOR_GREY, true},
        {COLOR_BLACK, COLOR_DARK_RED, COLOR_BLACK, COLOR_SILVER, COLOR_SLATE, COLOR_GREY, false},
    };
    return &themes[max_int(match->level_index, 0) % COUNT_OF(themes)];
}

/* From 0 to 1, and always the same for one place in one layer. */
static float scatter(int32_t layer, int32_t place) {
    return (float)(fw_hash_u64((uint64_t)layer, (uint32_t)place) % 256) / 255;
}

void platformer_draw_sky(const platformer *match, const fw_view *camera, fw_draw_list *list) {
    enum { BANDS = 16, BAND = SCREEN_HEIGHT / BANDS, SPACING = 190 };
    const theme *theme = theme_of(match);
    for (int32_t band = 0; band < BANDS; band++) {
        fw_draw_rect(list, (fw_rect){0, (float)(band * BAND), SCREEN_WIDTH, BAND},
                     fw_color_mix(theme->zenith, theme->horizon, (float)band / (BANDS - 1)));
    }
    for (int32_t layer = 0; layer < 3; layer++) { /* clouds, far hills and near hills */
        float shift = -camera->offset.x * 0.13f * (float)(layer + 1);
        int32_t first = (int32_t)floorf(shift / SPACING) - 2;
        for (int32_t i = first; i < first + SCREEN_WIDTH / SPACING + 6; i++) {
            float x = floorf((float)(i * SPACING) - shift + 90 * scatter(layer, i));
            float size = scatter(layer + 3, i);
            if (layer == 0 && theme->clouds) {
                fw_draw_sprite(list, &cloud_art, (fw_rect){x, 90 + floorf(190 * size), 120, 36}, 0,
                               i % 2, fw_color_fade(COLOR_WHITE, 0.7f));
            } else if (layer == 0) {
                fw_draw_triangle(list, (fw_vec2){x - 60, 0}, (fw_vec2){x + 60, 0},
                                 (fw_vec2){x, 170 + 170 * size}, COLOR_NIGHT);
            } else {
                float height = (170 + 150 * size) / (float)layer + 50;
                fw_draw_triangle(list, (fw_vec2){x - height, SCREEN_HEIGHT},
                                 (fw_vec2){x + height, SCREEN_HEIGHT},
                                 (fw_vec2){x, SCREEN_HEIGHT - height},
                                 fw_color_mix(theme->horizon, theme->hills, 0.24f * (float)layer));
            }
        }
    }
}

static terrain tile_at(const platformer *match, int32_t x, int32_t y) {
    return level_tile(&match->level, match->stage.cells, (fw_cell){x, y});
}

static void draw_art(fw_draw_list *list, const fw_sprite *art, fw_rect cell, fw_color color) {
    cell.height = (float)art->height * ART_PIXEL;
    fw_draw_sprite(list, art, cell, 0, false, color);
}

static void draw_pipe(const platformer *match, fw_cell cell, fw_draw_list *list) {
    enum { LONGEST_RUN = 64 };
    int32_t before = 0;
    while (before < LONGEST_RUN && terrain_is_pipe(tile_at(match, cell.x - before - 1, cell.y))) {
        before++;
    }
    bool left = before % 2 == 0;
    bool right = !left || !terrain_is_pipe(tile_at(match, cell.x + 1, cell.y));
    fw_rect box = cell_rect(cell);
    fw_color copper = fw_color_mix(COLOR_RUST, COLOR_GOLD, 0.35f);
    fw_color dark = fw_color_mix(copper, COLOR_BLACK, 0.4f);
    fw_rect tube = {box.x + (left ? 2.0f : 0), box.y, TILE - 2 * (float)(left + right), TILE};
    fw_draw_rect(list, tube, copper);
    fw_draw_rect(list, (fw_rect){box.x + (left ? 8.0f : 20.0f), box.y, left ? 6 : 10, TILE},
                 left ? COLOR_SAND : dark);
    if (!terrain_is_pipe(tile_at(match, cell.x, cell.y - 1))) {
        fw_draw_rect(list, (fw_rect){box.x, box.y, TILE, 13}, dark);
        fw_draw_rect(list, (fw_rect){box.x, box.y, TILE, 10}, COLOR_GOLD);
        fw_draw_rect(list, (fw_rect){box.x + 6, box.y + 3, 4, 4}, dark);
        fw_draw_rect(list, (fw_rect){box.x + 22, box.y + 3, 4, 4}, dark);
    }
}

static void draw_slope(const theme *theme, terrain tile, fw_rect box, fw_draw_list *list) {
    static const fw_vec2 heights[] = {{0, 1}, {1, 0}, {0, 0.5f}, {0.5f, 1}, {1, 0.5f}, {0.5f, 0}};
    const float turf = 11;
    float floor = box.y + TILE;
    fw_vec2 left = {box.x, floor - heights[tile - TERRAIN_RISE].x * TILE};
    fw_vec2 right = {box.x + TILE, floor - heights[tile - TERRAIN_RISE].y * TILE};
    fw_vec2 under_left = {left.x, left.y + turf};
    fw_draw_triangle(list, left, right, (fw_vec2){right.x, floor}, theme->soil);
    fw_draw_triangle(list, left, (fw_vec2){right.x, floor}, (fw_vec2){left.x, floor}, theme->soil);
    fw_draw_triangle(list, left, right, under_left, theme->turf);
    fw_draw_triangle(list, under_left, right, (fw_vec2){right.x, right.y + turf}, theme->turf);
}

static void draw_ground(const platformer *match, fw_cell cell, fw_draw_list *list) {
    const theme *theme = theme_of(match);
    terrain above = tile_at(match, cell.x, cell.y - 1);
    fw_rect box = cell_rect(cell);
    fw_draw_sprite(list, &soil_art, box, 0, (cell.x + cell.y) % 2, theme->soil);
    if (above != TERRAIN_GROUND && above < TERRAIN_RISE && cell.y > 0) {
        draw_art(list, &turf_art, box, theme->turf);
    }
    if (above == TERRAIN_AIR && cell.y > 0 && theme->clouds && scatter(7, cell.x) < 0.2f) {
        box.y -= TILE;
        fw_draw_sprite(list, &tuft_art, art_standing(&tuft_art, box), 0, cell.x % 2, theme->turf);
    }
}

static void draw_tile(const platformer *match, fw_cell cell, fw_draw_list *list) {
    const theme *theme = theme_of(match);
    terrain tile = tile_at(match, cell.x, cell.y);
    fw_rect box = cell_rect(cell);
    float pulse = fw_sin((float)(match->scenery.effects.now + cell.x * 4) * 0.08f);
    if (tile == TERRAIN_GROUND) {
        draw_ground(match, cell, list);
    } else if (tile == TERRAIN_STONE || tile == TERRAIN_USED_BLOCK) {
        draw_art(list, &stone_art, box, tile == TERRAIN_STONE ? theme->stone : COLOR_BROWN);
    } else if (tile >= TERRAIN_BRICK && tile <= TERRAIN_LIFE_BRICK) {
        draw_art(list, &brick_art, box, COLOR_RUST);
    } else if (tile >= TERRAIN_COIN_BLOCK && tile <= TERRAIN_STAR_BLOCK) {
        draw_art(list, &question_art, box,
                 fw_color_mix(COLOR_PURPLE, COLOR_PINK, 0.3f + 0.3f * pulse));
    } else if (terrain_is_pipe(tile)) {
        draw_pipe(match, cell, list);
    } else if (tile == TERRAIN_CANNON) {
        bool is_top = tile_at(match, cell.x, cell.y - 1) != tile;
        draw_art(list, is_top ? &cannon_art : &stone_art, box, COLOR_SLATE);
    } else if (tile == TERRAIN_ONE_WAY) {
        draw_art(list, &plank_art, box, COLOR_WHITE);
    } else if (tile == TERRAIN_COIN) {
        fw_draw_sprite(list, &coin_art, rect_around(rect_center(box), 5 + 16 * fabsf(pulse), 21), 0,
                       false, COLOR_WHITE);
    } else if (tile >= TERRAIN_RISE) {
        draw_slope(theme, tile, box, list);
    }
}

static void draw_backdrop_tile(const platformer *match, fw_cell cell, fw_draw_list *list) {
    terrain tile = tile_at(match, cell.x, cell.y);
    if (tile == TERRAIN_BACKDROP ||
        (tile == TERRAIN_ONE_WAY && tile_at(match, cell.x, cell.y + 1) == TERRAIN_BACKDROP)) {
        draw_art(list, &lattice_art, cell_rect(cell), fw_color_fade(COLOR_TAN, 0.55f));
    }
}

/* From the bottom up, so that turf can hang over the tile below. */
static void draw_visible(const platformer *match, fw_draw_list *list,
                         void (*draw)(const platformer *, fw_cell, fw_draw_list *)) {
    fw_rect seen = fw_draw_visible(list);
    int32_t right = min_int((int32_t)((seen.x + seen.width) / TILE), match->level.width - 1);
    int32_t bottom = min_int((int32_t)((seen.y + seen.height) / TILE) + 1, match->level.height - 1);
    for (int32_t y = bottom; y >= max_int((int32_t)(seen.y / TILE) - 1, 0); y--) {
        for (int32_t x = max_int((int32_t)(seen.x / TILE), 0); x <= right; x++) {
            draw(match, (fw_cell){x, y}, list);
        }
    }
}

static void draw_flag(const platformer *match, fw_cell cell, int32_t tiles, bool raised,
                      fw_color color, fw_draw_list *list) {
    fw_rect foot = cell_rect(cell);
    fw_rect pole = {foot.x + 14, foot.y - (float)((tiles - 1) * TILE), 4, (float)(tiles * TILE)};
    float wave = 2 * fw_sin((float)match->scenery.effects.now * 0.15f);
    fw_draw_rect(list, pole, COLOR_SILVER);
    fw_draw_circle(list, (fw_vec2){pole.x + 2, pole.y}, 5, COLOR_YELLOW);
    fw_draw_sprite(list, &pennant_art,
                   (fw_rect){pole.x - 30 - wave, raised ? pole.y + 6 : foot.y, 30 + wave, 24}, 0,
                   true, raised ? color : COLOR_GREY);
}

void platformer_draw_backdrop(const platformer *match, fw_draw_list *list) {
    const level *level = &match->level;
    const world *world = &match->world;
    draw_visible(match, list, draw_backdrop_tile);
    draw_flag(match, level->flag, GOAL_HEIGHT, world->boss_health == 0, COLOR_RED, list);
    int32_t end = level->first_spawn[min_int(world->column + SLEEP_COLUMNS, level->width)];
    for (int32_t i = level->first_spawn[max_int(world->column - SLEEP_COLUMNS, 0)]; i < end; i++) {
        fw_cell cell = level->spawns[i].cell;
        if (level->spawns[i].mark == MARK_CHECKPOINT) {
            bool reached = world->checkpoint.x == cell.x && world->checkpoint.y == cell.y;
            draw_flag(match, cell, 2, reached, COLOR_CYAN, list);
        } else if (level->spawns[i].mark == MARK_WARP_IN) {
            fw_vec2 tip = {(float)((cell.x + 1) * TILE),
                           (float)(cell.y * TILE + 10 + match->scenery.effects.now / 6 % 8)};
            fw_draw_triangle(list, tip, (fw_vec2){tip.x - 9, tip.y - 12},
                             (fw_vec2){tip.x + 9, tip.y - 12}, COLOR_YELLOW);
        }
    }
}

static void draw_lift(const platformer *match, const lift *lift, fw_draw_list *list) {
    fw_rect box = fw_box_to_rect(platformer_lift_at(lift, match->world.tick).box);
    bool crushes = lift->mark == MARK_CRUSHER;
    if (crushes) {
        float top = (float)(lift->cell.y * TILE);
        fw_draw_rect(list, (fw_rect){box.x + TILE - 5, top, 10, box.y - top}, COLOR_GREY);
        fw_draw_sprite(list, &stone_art, box, 0, false, COLOR_DARK_RED);
    }
    for (int32_t i = 0; i < lift->size.x; i++) {
        fw_rect part = {box.x + (float)(i * TILE), box.y + box.height - TILE / 2.0f, TILE, 0};
        draw_art(list, &girder_art, part, COLOR_WHITE);
    }
}

void platformer_draw_tiles(const platformer *match, fw_draw_list *list) {
    for (int32_t i = 0; i < match->level.lift_count; i++) {
        draw_lift(match, &match->level.lifts[i], list);
    }
    draw_visible(match, list, draw_tile);
}

static void draw_figure(const game_view *view, float x, const char *key, const char *value) {
    fw_draw_text(view->list, (fw_vec2){x, 19}, TEXT_SMALL, FW_ALIGN_LEFT, COLOR_SILVER,
                 say(view->language, key));
    fw_draw_text(view->list, (fw_vec2){x, 41}, TEXT_LARGE, FW_ALIGN_LEFT, COLOR_WHITE, value);
}

/* How far the hero has come, or else what is left of a boss that is awake. */
static void draw_progress(const platformer *match, const game_view *view) {
    const world *world = &match->world;
    bool fights = false;
    for (int32_t i = 0; i < world->actor_count; i++) {
        fights |= world->actors[i].kind == ACTOR_BOSS;
    }
    float along =
        (float)box_cell(world->hero.character.body.box).x / (float)max_int(match->level.flag.x, 1);
    draw_figure(view, 760, fights ? "platformer.kind.boss" : "platformer.progress", "");
    ui_bar(view->list, (fw_rect){760, 34, 240, 14},
           fights ? (float)world->boss_health / BOSS_HEALTH : along,
           fights ? COLOR_RED : COLOR_GREEN);
}

void platformer_draw_tally(const platformer *match, const game_view *view) {
    const world *world = &match->world;
    fw_draw_list *list = view->list;
    int32_t seconds = world->tick / TICKS_PER_SECOND;
    phrase name = phrase_format("platformer.level.%s", match->level_name ? match->level_name : "");
    fw_draw_rect(list, (fw_rect){0, 0, SCREEN_WIDTH, PANEL_HEIGHT}, COLOR_NIGHT);
    fw_draw_rect(list, (fw_rect){0, PANEL_HEIGHT - 2, SCREEN_WIDTH, 2}, COLOR_SLATE);
    draw_figure(view, 24, "platformer.place",
                say(view->language, match->level_name ? name.text : "platformer.own_level"));
    draw_figure(view, 280, "platformer.score", number(world->score).text);
    draw_figure(view, 430, "platformer.coins", number(world->coins).text);
    draw_figure(view, 540, "platformer.lives", number(world->lives).text);
    draw_figure(view, 630, "platformer.time",
                phrase_format("%d:%02d", (int)(seconds / 60), (int)(seconds % 60)).text);
    fw_draw_sprite(list, &coin_art, (fw_rect){406, 33, 16, 16}, 0, false, COLOR_WHITE);
    fw_draw_sprite(list, &heart_art, (fw_rect){512, 32, 21, 18}, 0, false, COLOR_WHITE);
    draw_progress(match, view);
}
