/* What happens when two things touch. An enemy only receives a blow: its chart decides the rest. */
#include "platformer/world.h"

#include "common/numbers.h"
#include "common/palette.h"
#include "foewit/box.h"

#include <stdlib.h>

static bool touches(fw_box a, fw_box b) {
    return abs(a.x - b.x) < 2 * SUBTILE && fw_rect_overlaps(fw_box_to_rect(a), fw_box_to_rect(b));
}

static bool is_out_of_play(const actor *actor) {
    return actor->gone || actor->state == STATE_DYING || (actor->blows & BLOW_STRUCK);
}

static void wound_boss(world *world, stage *stage, actor *boss, int32_t damage) {
    fw_box box = boss->character.body.box;
    world->boss_health = max_int(world->boss_health - damage, 0);
    platformer_effect(stage, world->boss_health > 0 ? EFFECT_SPARKS : EFFECT_EXPLOSION, box,
                      COLOR_ORANGE);
    platformer_sound(stage, world->boss_health > 0 ? SOUND_HIT : SOUND_BIG_EXPLOSION);
    if (world->boss_health == 0) {
        boss->blows |= BLOW_STRUCK;
        platformer_award(world, stage, box, SCORE_BOSS);
    }
}

void platformer_strike(world *world, stage *stage, actor *enemy) {
    if (is_out_of_play(enemy)) {
        return;
    }
    if (enemy->kind == ACTOR_BOSS) {
        wound_boss(world, stage, enemy, 1);
        return;
    }
    enemy->blows |= BLOW_STRUCK;
    platformer_award(world, stage, enemy->character.body.box, SCORE_ENEMY);
    platformer_effect(stage, EFFECT_SPARKS, enemy->character.body.box, COLOR_WHITE);
    platformer_sound(stage, SOUND_HIT);
}

static void stomp(world *world, stage *stage, actor *enemy) {
    hero *hero = &world->hero;
    hero->character.body.velocity.y = -STOMP_BOUNCE * stage->hero_gait.jump_speed;
    hero->character.rising = false;
    hero->bounced = true;
    if (enemy->grace > 0) {
        platformer_sound(stage, SOUND_CLANG);
        return;
    }
    enemy->grace = enemy->kind == ACTOR_BOSS ? BOSS_GUARD_TICKS : KICK_GRACE_TICKS;
    platformer_sound(stage, SOUND_STOMP);
    platformer_effect(stage, EFFECT_PUFF, enemy->character.body.box, COLOR_WHITE);
    if (enemy->winged) {
        enemy->winged = false;
        return;
    }
    enemy->blows |= BLOW_STOMPED;
    enemy->flattened = enemy->kind == ACTOR_WALKER || enemy->kind == ACTOR_HUNTER;
    if (enemy->kind == ACTOR_BOSS) {
        wound_boss(world, stage, enemy, STOMP_DAMAGE);
    } else if (!enemy->in_shell) {
        platformer_award(world, stage, enemy->character.body.box, SCORE_ENEMY);
    }
}

static void meet_enemy(world *world, stage *stage, actor *enemy, fw_box hero_before) {
    fw_box box = enemy->character.body.box;
    fw_box hero_box = world->hero.character.body.box;
    bool from_above = box_bottom(hero_before) <= box.y + box.height / 2 &&
                      box_bottom(hero_box) > box_bottom(hero_before);
    bool prickly = enemy->kind == ACTOR_SPIKED || enemy->kind == ACTOR_PLANT;
    if (world->hero.star > 0) {
        platformer_strike(world, stage, enemy);
    } else if (enemy->kind == ACTOR_BOSS ? enemy->state == STATE_SHELL : enemy->grace > 0) {
        return;
    } else if (enemy->state == STATE_SHELL) {
        enemy->blows |= BLOW_KICKED;
        enemy->facing = box_middle(box) < box_middle(hero_box) ? -1 : 1;
        enemy->grace = KICK_GRACE_TICKS;
        platformer_sound(stage, SOUND_CLANG);
    } else if (from_above && !prickly) {
        stomp(world, stage, enemy);
    } else {
        platformer_hero_hurt(world, stage);
    }
}

static void meet_thing(world *world, stage *stage, actor *thing) {
    hero *hero = &world->hero;
    fw_box box = thing->character.body.box;
    if (thing->kind == ACTOR_EMBER) {
        platformer_hero_hurt(world, stage);
    } else if (thing->kind == ACTOR_CHECKPOINT) {
        thing->gone = true;
        world->checkpoint = box_cell(box);
        platformer_effect(stage, EFFECT_RING, box, COLOR_CYAN);
        platformer_sound(stage, SOUND_CONFIRM);
    } else if (thing->kind >= ACTOR_MUSHROOM) {
        thing->gone = true;
        hero->star = thing->kind == ACTOR_STAR ? STAR_TICKS : hero->star;
        hero->power = max_int(hero->power, thing->kind == ACTOR_FLOWER     ? POWER_FIERY
                                           : thing->kind == ACTOR_MUSHROOM ? POWER_GROWN
                                                                           : POWER_SMALL);
        platformer_award(world, stage, box, SCORE_POWER_UP);
        platformer_effect(stage, EFFECT_RING, box, COLOR_YELLOW);
        platformer_sound(stage, SOUND_POWER_UP);
    }
}

/* A fireball is spent on the first enemy, and a sliding shell goes on through them all. */
static void sweep_enemies(world *world, stage *stage, actor *missile) {
    for (actor *enemy = world->actors; enemy < world->actors + world->actor_count; enemy++) {
        if (enemy != missile && !missile->gone && actor_is_enemy(enemy) && !is_out_of_play(enemy) &&
            touches(missile->character.body.box, enemy->character.body.box)) {
            platformer_strike(world, stage, enemy);
            missile->gone = missile->kind == ACTOR_FIREBALL || enemy->kind == ACTOR_BOSS;
        }
    }
}

void platformer_actors_meet(world *world, stage *stage, fw_box hero_before) {
    const hero *hero = &world->hero;
    for (actor *actor = world->actors; actor < world->actors + world->actor_count; actor++) {
        if (is_out_of_play(actor)) {
            continue;
        }
        if (actor->kind == ACTOR_FIREBALL || actor->state == STATE_SLIDE) {
            sweep_enemies(world, stage, actor);
        }
        if (!touches(hero->character.body.box, actor->character.body.box) || hero->dead ||
            hero->warping) {
            continue;
        }
        if (actor_is_enemy(actor)) {
            meet_enemy(world, stage, actor, hero_before);
        } else {
            meet_thing(world, stage, actor);
        }
    }
}
