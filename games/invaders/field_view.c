/* The field as a player sees it. */
#include "common/numbers.h"
#include "common/ui.h"
#include "foewit/maths.h"
#include "invaders/sprites.h"
#include "invaders/view.h"

enum { STARS = 90, STEP_TICKS = 20, BLINK_TICKS = 4, HORIZON = 586, GLOWING_BULLETS = 1500 };

#define ALIEN_PIXEL 3.0f
#define SHIP_PIXEL 2.5f
#define BOSS_PIXEL 4.0f

static const fw_sprite *const alien_sprites[ALIEN_KINDS] = {
    &drone_sprite, &sniper_sprite, &fantail_sprite, &jelly_sprite, &seeker_sprite, &spinner_sprite};

/* For each kind of alien and its bullets, then for each of the boss's patterns, then
 * for practice. */
static const fw_color kind_colors[BULLET_KINDS] = {
    COLOR_GREEN, COLOR_BLUE,   COLOR_ORANGE, COLOR_PINK,  COLOR_PURPLE, COLOR_YELLOW, COLOR_PINK,
    COLOR_RED,   COLOR_ORANGE, COLOR_PURPLE, COLOR_GREEN, COLOR_YELLOW, COLOR_YELLOW};

static const fw_color boss_colors[] = {COLOR_PURPLE, COLOR_BLUE, COLOR_RUST};

static void draw_ground(fw_draw_list *list) {
    fw_random random = fw_random_seed(2);
    for (int32_t x = -20; x < FIELD_WIDTH; x += 34) {
        float height = 8 + fw_random_float(&random) * 22;
        fw_draw_triangle(list, (fw_vec2){(float)x - 20, HORIZON},
                         (fw_vec2){(float)x + 17, HORIZON - height},
                         (fw_vec2){(float)x + 54, HORIZON}, COLOR_NIGHT);
    }
    fw_draw_rect(list, (fw_rect){0, HORIZON, FIELD_WIDTH, FIELD_HEIGHT - HORIZON}, COLOR_SLATE);
    fw_draw_rect(list, (fw_rect){0, HORIZON, FIELD_WIDTH, 2}, COLOR_GREY);
}

/* The stars come from a fixed seed, so none is stored. Nearer ones drift faster. */
void invaders_draw_sky(const world *world, fw_draw_list *list) {
    fw_draw_rect(list, (fw_rect){0, 0, FIELD_WIDTH, FIELD_HEIGHT}, COLOR_BLACK);
    fw_random random = fw_random_seed(1);
    for (int32_t i = 0; i < STARS; i++) {
        int32_t nearness = 1 + i % 3;
        int32_t x = fw_random_between(&random, 0, FIELD_WIDTH);
        int32_t y = fw_random_between(&random, 0, FIELD_HEIGHT);
        y = (y + world->effects.now / 2 * nearness / 4) % FIELD_HEIGHT;
        float size = nearness == 3 ? 2 : 1.5f;
        fw_draw_rect(list, (fw_rect){(float)x, (float)y, size, size},
                     fw_color_fade(COLOR_SILVER, 0.2f * (float)nearness));
    }
    fw_draw_circle(list, (fw_vec2){668, 392}, 54, COLOR_NIGHT);
    fw_draw_circle(list, (fw_vec2){686, 380}, 48, COLOR_BLACK);
    if (world->level) {
        draw_ground(list);
    }
}

void invaders_draw_alien(alien_kind kind, fw_vec2 at, float scale, fw_draw_list *list) {
    const fw_sprite *sprite = alien_sprites[kind];
    fw_draw_sprite(list, sprite, ui_sprite_box(sprite, at, scale), 0, false, kind_colors[kind]);
}

void invaders_draw_ship(fw_vec2 at, float scale, fw_draw_list *list) {
    fw_draw_sprite(list, &ship_sprite, ui_sprite_box(&ship_sprite, at, scale), 0, false,
                   COLOR_WHITE);
}

static void draw_aliens(const scene *now, fw_draw_list *list) {
    for (int32_t slot = 0; slot < MAX_ALIENS; slot++) {
        const alien *alien = &now->aliens[slot];
        if (alien->health == 0) {
            continue;
        }
        const fw_sprite *sprite = alien_sprites[alien->kind];
        fw_color color = alien->flash > 0 ? COLOR_WHITE : kind_colors[alien->kind];
        float lean = 0;
        if (alien->diving) {
            fw_vec2 wake = {alien->at.x - alien->velocity.x * 9,
                            alien->at.y - alien->velocity.y * 9};
            fw_draw_triangle(list, (fw_vec2){alien->at.x - 9, alien->at.y}, wake,
                             (fw_vec2){alien->at.x + 9, alien->at.y}, fw_color_fade(color, 0.4f));
            lean = -fw_atan2(alien->velocity.x, alien->velocity.y);
        } else if (alien->at.y > INVASION_LINE) {
            color = fw_color_fade(color, 0.45f); /* on its way home, and harmless */
        }
        bool stepping = (now->tick / STEP_TICKS + slot / FORMATION_COLUMNS) % 2;
        fw_draw_sprite(list, sprite, ui_sprite_box(sprite, alien->at, ALIEN_PIXEL), lean, stepping,
                       color);
    }
}

static void draw_boss(const world *world, fw_draw_list *list) {
    const boss *boss = &world->now.boss;
    float pulse = fw_sin((float)world->now.tick * 0.25f);
    for (int32_t gun = 0; gun < BOSS_GUNS; gun++) {
        if (boss->guns[gun] > 0) {
            fw_color glow = kind_colors[BULLET_FIRST_BOSS + boss->guns[gun] - 1];
            fw_draw_circle(list, invaders_gun(boss, gun), 15 + 3 * pulse,
                           fw_color_fade(glow, 0.5f));
        }
    }
    float health = (float)boss->health / (float)boss->full_health;
    fw_color color = boss_colors[(world->level - invaders_levels) % COUNT_OF(boss_colors)];
    color = boss->flash > 0 ? COLOR_WHITE : fw_color_mix(color, COLOR_RED, (1 - health) * 0.7f);
    fw_draw_sprite(list, &boss_sprite, ui_sprite_box(&boss_sprite, boss->at, BOSS_PIXEL),
                   boss->velocity.x * 0.02f, false, color);
    ui_bar(list, (fw_rect){FIELD_WIDTH / 4.0f, 12, FIELD_WIDTH / 2.0f, 10}, health, COLOR_RED);
}

static void draw_ship(const world *world, fw_draw_list *list) {
    const scene *now = &world->now;
    if (now->lives == 0 || now->safe_ticks / BLINK_TICKS % 2 == 1) {
        return;
    }
    fw_vec2 at = now->ship;
    float flame = (float)(22 + now->tick / 2 % 3 * 3);
    fw_draw_triangle(list, (fw_vec2){at.x - 5, at.y + 12}, (fw_vec2){at.x + 5, at.y + 12},
                     (fw_vec2){at.x - now->ship_moved.x, at.y + flame}, COLOR_ORANGE);
    invaders_draw_ship(at, SHIP_PIXEL, list);
    if (!world->level) {
        fw_draw_circle(list, at, PRACTICE_HULL_RADIUS + 1.5f, COLOR_BLACK);
        fw_draw_circle(list, at, PRACTICE_HULL_RADIUS, COLOR_LIME);
    }
}

static void draw_bullets(const world *world, fw_draw_list *list) {
    fw_bullet_arrays shots = fw_bullets_arrays(world->shots);
    for (int32_t i = 0; i < shots.count; i++) {
        fw_vec2 at = {shots.x[i], shots.y[i] + 4};
        fw_draw_rect(list, rect_around(at, 7, 20), fw_color_fade(COLOR_CYAN, 0.35f));
        fw_draw_rect(list, rect_around(at, 3, 16), COLOR_ICE);
    }
    fw_bullet_arrays bullets = fw_bullets_arrays(world->bullets);
    for (int32_t i = 0; i < bullets.count; i++) {
        fw_vec2 at = {bullets.x[i], bullets.y[i]};
        fw_draw_circle(list, at, bullets.radius[i] + 1, kind_colors[bullets.kind[i]]);
        if (bullets.count < GLOWING_BULLETS) {
            fw_draw_circle(list, at, bullets.radius[i] - 1.5f, COLOR_WHITE);
        }
    }
}

void invaders_draw_actors(const world *world, fw_draw_list *list) {
    const scene *now = &world->now;
    for (int32_t i = 0; i < SHIELD_BLOCKS; i++) {
        if (now->blocks[i] > 0) {
            fw_draw_sprite(list,
                           now->blocks[i] == BLOCK_STRENGTH ? &block_sprite : &worn_block_sprite,
                           invaders_block(i), 0, i % 2, COLOR_DARK_GREEN);
        }
    }
    draw_aliens(now, list);
    if (now->boss.health > 0) {
        draw_boss(world, list);
    } else if (!world->level) {
        fw_draw_sprite(list, &beacon_sprite,
                       ui_sprite_box(&beacon_sprite, now->boss.at, BOSS_PIXEL),
                       (float)now->tick * 0.03f, false, COLOR_PURPLE);
    }
    draw_ship(world, list);
    draw_bullets(world, list);
    effects_draw(&world->effects, list);
}
