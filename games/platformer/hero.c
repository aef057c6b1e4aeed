#include "platformer/world.h"

#include "common/palette.h"

void platformer_hero_place(world *world, fw_cell cell) {
    world->hero = (hero){.facing = 1};
    world->hero.character.body.box = box_standing(cell, HERO_WIDTH, HERO_HEIGHT);
}

static void die(world *world, stage *stage) {
    world->hero.dead = DEATH_TICKS;
    platformer_sound(stage, SOUND_HURT);
    platformer_effect(stage, EFFECT_RING, world->hero.character.body.box, COLOR_WHITE);
}

void platformer_hero_hurt(world *world, stage *stage) {
    hero *hero = &world->hero;
    if (hero->safe > 0 || hero->star > 0 || hero->dead) {
        return;
    }
    world->hits++;
    if (hero->power == POWER_SMALL) {
        die(world, stage);
        return;
    }
    hero->power = POWER_SMALL;
    hero->safe = SAFE_TICKS;
    platformer_sound(stage, SOUND_HIT);
    platformer_effect(stage, EFFECT_PUFF, hero->character.body.box, COLOR_WHITE);
}

/* Without room to stand up, a grown hero stays crouched until there is some. */
static void take_height(hero *hero, const stage *stage, bool crouches) {
    int32_t height = hero->power == POWER_SMALL || crouches ? HERO_HEIGHT : GROWN_HEIGHT;
    if (hero->character.body.box.height != height * FW_SUBPIXELS) {
        fw_body_resize(&stage->physics, &hero->character.body,
                       (fw_vec2){HERO_WIDTH, (float)height});
    }
}

/* A warp's mark is over the left half of its pipe, and either half will do. */
static bool enter_warp(hero *hero, stage *stage) {
    fw_cell cell = box_cell(hero->character.body.box);
    for (int32_t i = 0; i < stage->level->warp_count; i++) {
        fw_cell mouth = stage->level->warps[i].from;
        if (cell.y == mouth.y && (cell.x == mouth.x || cell.x == mouth.x + 1)) {
            hero->warp = i;
            hero->warping = WARP_TICKS;
            platformer_sound(stage, SOUND_WARP);
            return true;
        }
    }
    return false;
}

static void pass_through_warp(hero *hero, const stage *stage) {
    if (--hero->warping == WARP_TICKS / 2) {
        fw_cell exit = stage->level->warps[hero->warp].to;
        hero->character = (fw_character){.body.box = box_standing(exit, HERO_WIDTH, HERO_HEIGHT)};
    }
}

static void throw_fireball(world *world, stage *stage) {
    int32_t flying = 0;
    for (int32_t i = 0; i < world->actor_count; i++) {
        flying += world->actors[i].kind == ACTOR_FIREBALL;
    }
    if (flying < MAX_FIREBALLS) {
        platformer_actor_shoot(world, ACTOR_FIREBALL, world->hero.character.body.box,
                               world->hero.facing);
        platformer_sound(stage, SOUND_SHOT);
    }
}

void platformer_hero_tick(world *world, stage *stage, uint8_t command) {
    hero *hero = &world->hero;
    fw_body *body = &hero->character.body;
    hero->bounced = false;
    if (hero->warping > 0) {
        pass_through_warp(hero, stage);
        return;
    }
    if ((command & (COMMAND_DOWN | FW_INPUT_DROP)) && body_is_grounded(body) &&
        enter_warp(hero, stage)) {
        return;
    }
    hero->safe -= hero->safe > 0;
    hero->star -= hero->star > 0;
    int32_t heading = !!(command & FW_INPUT_RIGHT) - !!(command & FW_INPUT_LEFT);
    hero->facing = heading ? heading : hero->facing;
    fw_character_step(&stage->physics, &stage->hero_gait, &hero->character, command);
    if (hero->character.jumped) {
        platformer_sound(stage, SOUND_JUMP);
    }
    if ((body->contacts & FW_CONTACT_CRUSHED) || body->box.y > stage->level->height * SUBTILE) {
        die(world, stage);
        return;
    }
    if (body->contacts & FW_CONTACT_ABOVE) {
        platformer_bump_ceiling(world, stage);
    }
    take_height(hero, stage, command & COMMAND_DOWN);
    platformer_collect_coins(world, stage);
    if ((command & COMMAND_FIRE) && hero->power == POWER_FIERY) {
        throw_fireball(world, stage);
    }
}
