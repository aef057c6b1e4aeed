#include "platformer/view.h"

#include "foewit/maths.h"
#include "platformer/art_actors.h"

#include <math.h>

static fw_color hero_color(const hero *hero, int32_t now) {
    static const fw_color rainbow[] = {COLOR_YELLOW, COLOR_PINK, COLOR_CYAN, COLOR_LIME};
    fw_color color = hero->star > 0               ? rainbow[now / 3 % COUNT_OF(rainbow)]
                     : hero->power == POWER_FIERY ? COLOR_RED
                                                  : COLOR_DARK_GREEN;
    return fw_color_fade(color, hero->safe / 4 % 2 ? 0.35f : 1);
}

static void draw_hero(const platformer *match, fw_draw_list *list) {
    static const fw_sprite *const poses[2][4] = {
        {&hero_stand_art, &hero_run_art, &hero_pass_art, &hero_jump_art},
        {&tall_stand_art, &tall_run_art, &tall_pass_art, &tall_jump_art}};
    const hero *hero = &match->world.hero;
    const fw_body *body = &hero->character.body;
    fw_rect box = fw_box_to_rect(body->box);
    int32_t pose = !body_is_grounded(body) && !hero->warping && match->world.tick > 0 ? 3
                   : fabsf(body->velocity.x) < 0.4f                                   ? 0
                                                    : 1 + (int32_t)(box.x / 22) % 2;
    const fw_sprite *art = poses[box.height > HERO_HEIGHT][pose];
    fw_rect rect = art_standing(art, box);
    float angle = 0;
    if (hero->dead) { /* up, over and off the screen */
        float gone = (float)(DEATH_TICKS - hero->dead);
        rect.y += gone * (gone * 0.25f - 9);
        angle = gone * 0.2f;
    }
    float depth = 1 - fabsf((float)hero->warping / (WARP_TICKS / 2.0f) - 1);
    rect.y += depth * rect.height;
    if (hero->star > 0) {
        fw_draw_circle(list, rect_center(rect), rect.height * 0.7f,
                       fw_color_fade(COLOR_YELLOW, 0.3f));
    }
    fw_draw_sprite(list, art, rect, angle, hero->facing < 0,
                   hero_color(hero, match->scenery.effects.now));
}

static const fw_sprite *art_of(const actor *actor) {
    static const fw_sprite *const frames[ACTOR_KINDS][2] = {
        [ACTOR_WALKER] = {&walker_art, &walker_step_art},
        [ACTOR_SHELLED] = {&shelled_art, &shelled_step_art},
        [ACTOR_SPIKED] = {&spiked_art, &spiked_step_art},
        [ACTOR_HUNTER] = {&hunter_art, &hunter_step_art},
        [ACTOR_PLANT] = {&plant_art, &plant_shut_art},
        [ACTOR_BOSS] = {&boss_art, &boss_step_art},
        [ACTOR_CANNONBALL] = {&cannonball_art},
        [ACTOR_EMBER] = {&flame_art},
        [ACTOR_FIREBALL] = {&flame_art},
        [ACTOR_MUSHROOM] = {&mushroom_art},
        [ACTOR_STAR] = {&star_art},
        [ACTOR_FLOWER] = {&flower_art}};
    const fw_sprite *step =
        frames[actor->kind][actor->age / (actor->state == STATE_CHASE ? 5 : 10) % 2];
    return actor->in_shell ? &shell_art : step ? step : frames[actor->kind][0];
}

static fw_color boss_color(const world *world, const actor *boss) {
    fw_color color = 3 * world->boss_health > 2 * BOSS_HEALTH ? COLOR_GREY
                     : 3 * world->boss_health > BOSS_HEALTH   ? COLOR_RUST
                                                              : COLOR_RED;
    return boss->state == STATE_SHELL && boss->age / 4 % 2 ? COLOR_WHITE : color;
}

static void draw_actor(const world *world, const actor *actor, fw_draw_list *list) {
    const fw_sprite *art = art_of(actor);
    if (!art) {
        return; /* cannons and checkpoints are scenery */
    }
    fw_rect box = fw_box_to_rect(actor->character.body.box);
    fw_rect rect = art_standing(art, box);
    float angle = art == &flame_art ? (float)actor->age * 0.5f : 0;
    fw_color color = actor->kind == ACTOR_BOSS ? boss_color(world, actor) : COLOR_WHITE;
    if (actor->kind == ACTOR_BOSS) {
        rect = (fw_rect){box.x - 4, box.y - 8, 2 * TILE, 2 * TILE};
    } else if (actor->kind == ACTOR_PLANT) {
        rect = (fw_rect){box.x - 3, box.y, box.width + 6, PLANT_HEIGHT};
    } else if (actor->kind == ACTOR_CANNONBALL) {
        rect = (fw_rect){box.x - 4, box.y - 1, TILE, 24};
    }
    if (actor->state == STATE_DYING && actor->flattened) {
        rect = (fw_rect){rect.x - 3, rect.y + rect.height - 11, rect.width + 6, 11};
    } else if (actor->state == STATE_DYING) {
        angle = FW_PI;
        color = fw_color_fade(color, 2 - 2 * (float)actor->age / DYING_TICKS);
    } else if (actor->state == STATE_SLIDE) {
        angle = box.x / 13;
    }
    if (actor->winged) {
        float beat = 0.6f * fw_sin((float)actor->age * 0.4f);
        fw_draw_sprite(list, &wing_art, (fw_rect){box.x - 12, box.y - 4, 16, 16}, beat, false,
                       color);
        fw_draw_sprite(list, &wing_art, (fw_rect){box.x + 22, box.y - 4, 16, 16}, -beat, true,
                       color);
    }
    fw_draw_sprite(list, art, rect, angle, actor->facing < 0, color);
    if (actor->kind == ACTOR_BOSS && actor->grace > 0 && actor->state != STATE_DYING) {
        fw_draw_ring(list, rect_center(rect), 1.3f * TILE, 3,
                     fw_color_fade(COLOR_CYAN, (float)actor->grace / TICKS_PER_SECOND));
    }
}

void platformer_draw_actors(const platformer *match, bool in_pipes, fw_draw_list *list) {
    const world *world = &match->world;
    for (const actor *actor = world->actors; actor < world->actors + world->actor_count; actor++) {
        if ((actor->kind == ACTOR_PLANT) == in_pipes) {
            draw_actor(world, actor, list);
        }
    }
    if ((world->hero.warping > 0) == in_pipes) {
        draw_hero(match, list);
    }
}
