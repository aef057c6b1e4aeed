/* How everything but the hero comes to be, and moves under its command. */
#include "platformer/world.h"

#include "common/numbers.h"
#include "common/palette.h"

#include <stdlib.h>
#include <string.h>

static const fw_cell sizes[ACTOR_KINDS] = {
    [ACTOR_WALKER] = {26, 26},          [ACTOR_SHELLED] = {26, 26},
    [ACTOR_SPIKED] = {26, 26},          [ACTOR_HUNTER] = {HERO_WIDTH, HUNTER_HEIGHT},
    [ACTOR_CANNONBALL] = {24, 22},      [ACTOR_BOSS] = {56, 56},
    [ACTOR_PLANT] = {22, PLANT_HEIGHT}, [ACTOR_EMBER] = {16, 16},
    [ACTOR_CANNON] = {32, 32},          [ACTOR_FIREBALL] = {14, 14},
    [ACTOR_MUSHROOM] = {26, 26},        [ACTOR_STAR] = {26, 26},
    [ACTOR_FLOWER] = {26, 26},          [ACTOR_CHECKPOINT] = {32, 160},
};

actor *platformer_actor_add(world *world, actor_kind kind, fw_cell cell, int32_t facing) {
    if (world->actor_count == MAX_ACTORS) {
        return NULL;
    }
    actor *made = memset(&world->actors[world->actor_count++], 0, sizeof *made);
    made->character.body.box = box_standing(cell, sizes[kind].x, sizes[kind].y);
    made->character.body.velocity =
        kind == ACTOR_STAR ? (fw_vec2){STAR_SPEED * (float)facing, STAR_START} : (fw_vec2){0, 0};
    made->id = world->next_id++;
    made->spawn = NOBODY;
    made->kind = (uint8_t)kind;
    made->facing = (int8_t)facing;
    return made;
}

void platformer_actor_shoot(world *world, actor_kind kind, fw_box from, int32_t facing) {
    actor *shot = platformer_actor_add(world, kind, (fw_cell){0, 0}, facing);
    if (shot) {
        fw_box *box = &shot->character.body.box;
        box->x = box_middle(from) - box->width / 2;
        box->y = from.y + (from.height - box->height) / 2;
    }
}

/* ACTOR_KINDS for a mark that is no actor. */
static actor_kind kind_of(terrain mark) {
    static const struct {
        terrain mark;
        actor_kind kind;
    } kinds[] = {{MARK_WALKER, ACTOR_WALKER},       {MARK_FLYER, ACTOR_WALKER},
                 {MARK_SHELLED, ACTOR_SHELLED},     {MARK_WINGED_SHELLED, ACTOR_SHELLED},
                 {MARK_SPIKED, ACTOR_SPIKED},       {MARK_WINGED_SPIKED, ACTOR_SPIKED},
                 {MARK_HUNTER, ACTOR_HUNTER},       {MARK_BOSS, ACTOR_BOSS},
                 {MARK_MUSHROOM, ACTOR_MUSHROOM},   {MARK_STAR, ACTOR_STAR},
                 {MARK_FLOWER, ACTOR_FLOWER},       {MARK_CHECKPOINT, ACTOR_CHECKPOINT},
                 {TERRAIN_PLANT_PIPE, ACTOR_PLANT}, {TERRAIN_CANNON, ACTOR_CANNON}};
    for (int32_t i = 0; i < COUNT_OF(kinds); i++) {
        if (kinds[i].mark == mark) {
            return kinds[i].kind;
        }
    }
    return ACTOR_KINDS;
}

/* A plant's box is the part of it that is out of the pipe. */
static void raise_plant(const stage *stage, actor *plant) {
    fw_cell mouth = stage->level->spawns[plant->spawn].cell;
    fw_box *box = &plant->character.body.box;
    bool wide =
        terrain_is_pipe(level_tile(stage->level, stage->cells, (fw_cell){mouth.x + 1, mouth.y}));
    int32_t out = min_int(plant->age - PLANT_CYCLE / 2, PLANT_CYCLE - plant->age) * 3 / 2;
    box->height = clamp_int(out, 0, PLANT_HEIGHT) * FW_SUBPIXELS;
    box->x = mouth.x * SUBTILE + (wide ? SUBTILE : SUBTILE / 2) - box->width / 2;
    box->y = mouth.y * SUBTILE - box->height;
}

void platformer_wake_column(world *world, stage *stage, int32_t column) {
    const level *level = stage->level;
    int32_t used = level->width * level->height;
    for (int32_t i = level->first_spawn[column]; i < level->first_spawn[column + 1]; i++) {
        const spawn *spawn = &level->spawns[i];
        actor_kind kind = kind_of(spawn->mark);
        bool is_item = spawn->mark >= MARK_MUSHROOM;
        int32_t facing = is_item || column < box_cell(world->hero.character.body.box).x ? 1 : -1;
        actor *woken = kind == ACTOR_KINDS || stage->cells[used + i]
                           ? NULL
                           : platformer_actor_add(world, kind, spawn->cell, facing);
        if (woken) {
            platformer_set_cell(stage, used + i, true);
            woken->spawn = i;
            woken->winged = spawn->mark >= MARK_FLYER && spawn->mark <= MARK_WINGED_SPIKED;
            woken->age = (int32_t)((stage->phase + (uint32_t)i * 37) % (PLANT_CYCLE / 2));
            if (kind == ACTOR_PLANT) {
                raise_plant(stage, woken);
            }
        }
    }
}

static int32_t pixels_to_hero(const world *world, const actor *actor) {
    return (box_middle(world->hero.character.body.box) - box_middle(actor->character.body.box)) /
           FW_SUBPIXELS;
}

static void grow_plant(const world *world, const stage *stage, actor *plant) {
    bool shy = abs(pixels_to_hero(world, plant)) < PLANT_SHYNESS;
    plant->age = plant->age == PLANT_CYCLE / 2 && shy ? plant->age - 1 : plant->age % PLANT_CYCLE;
    raise_plant(stage, plant);
}

static void load_cannon(world *world, stage *stage, actor *cannon) {
    int32_t across = pixels_to_hero(world, cannon);
    if (cannon->age >= stage->cannon_reload && abs(across) > CANNON_SHYNESS) {
        cannon->age = 0;
        platformer_actor_shoot(world, ACTOR_CANNONBALL, cannon->character.body.box,
                               across < 0 ? -1 : 1);
        platformer_effect(stage, EFFECT_PUFF, cannon->character.body.box, COLOR_SILVER);
        platformer_sound(stage, SOUND_ENEMY_SHOT);
    }
}

/* Shots and the dying pass through the level. */
static void drift(actor *actor, fw_vec2 velocity) {
    fw_body *body = &actor->character.body;
    body->velocity = velocity;
    fw_body_move(&(fw_level){.tile_size = TILE}, body);
}

static void fade_away(const stage *stage, actor *actor) {
    if (!actor->flattened) {
        float fall = actor->character.body.velocity.y + stage->hero_gait.gravity;
        drift(actor, (fw_vec2){0, actor->age == 1 ? DYING_POP : fall});
    }
    actor->gone = actor->age >= DYING_TICKS;
}

static void move_enemy(world *world, stage *stage, actor *enemy) {
    fw_body *body = &enemy->character.body;
    uint8_t command = enemy->command;
    const fw_gait *gait = enemy->winged     ? &stage->flyer_gait
                          : enemy->in_shell ? &stage->slide_gait
                                            : &stage->gaits[enemy->kind];
    if (enemy->winged) {
        body->velocity.y =
            FLYER_CLIMB * (float)(!!(command & COMMAND_DOWN) - !!(command & COMMAND_UP));
    }
    int32_t heading = !!(command & FW_INPUT_RIGHT) - !!(command & FW_INPUT_LEFT);
    enemy->facing = (int8_t)(heading ? heading : enemy->facing);
    fw_character_step(&stage->physics, gait, &enemy->character, command);
    if (command & COMMAND_FIRE) {
        fw_box mouth = {body->box.x, box_bottom(body->box) - SUBTILE, body->box.width, SUBTILE};
        platformer_actor_shoot(world, ACTOR_EMBER, mouth,
                               pixels_to_hero(world, enemy) < 0 ? -1 : 1);
        platformer_sound(stage, SOUND_ENEMY_SHOT);
    }
    if (body->contacts & FW_CONTACT_CRUSHED) {
        platformer_strike(world, stage, enemy);
    }
}

static void move_item(stage *stage, actor *item) {
    fw_body *body = &item->character.body;
    uint8_t command = item->kind == ACTOR_FLOWER ? 0 : command_toward(item->facing);
    fw_character_step(&stage->physics, &stage->gaits[item->kind], &item->character, command);
    if (body_is_grounded(body) && (item->kind == ACTOR_STAR || item->kind == ACTOR_FIREBALL)) {
        body->velocity.y = item->kind == ACTOR_STAR ? STAR_BOUNCE : FIREBALL_BOUNCE;
    }
    bool walled = body->contacts & (FW_CONTACT_LEFT | FW_CONTACT_RIGHT);
    item->facing = (int8_t)(walled ? -item->facing : item->facing);
    if ((walled && item->kind == ACTOR_FIREBALL) || (body->contacts & FW_CONTACT_CRUSHED)) {
        item->gone = true;
        platformer_effect(stage, EFFECT_SPARKS, body->box, COLOR_ORANGE);
    }
}

static void move_actor(world *world, stage *stage, actor *actor) {
    if (actor->state == STATE_DYING) {
        fade_away(stage, actor);
    } else if (actor->kind == ACTOR_PLANT) {
        grow_plant(world, stage, actor);
    } else if (actor->kind == ACTOR_CANNONBALL || actor->kind == ACTOR_EMBER) {
        float speed = actor->kind == ACTOR_EMBER ? EMBER_SPEED : CANNONBALL_SPEED;
        drift(actor, (fw_vec2){speed * (float)actor->facing, 0});
    } else if (actor_is_enemy(actor)) {
        move_enemy(world, stage, actor);
    } else if (actor->kind == ACTOR_CANNON) {
        load_cannon(world, stage, actor);
    } else if (actor->kind != ACTOR_CHECKPOINT) {
        move_item(stage, actor);
    }
}

void platformer_actors_move(world *world, stage *stage) {
    for (int32_t i = 0, count = world->actor_count; i < count; i++) {
        actor *actor = &world->actors[i];
        actor->age++;
        actor->grace -= actor->grace > 0;
        move_actor(world, stage, actor);
        if (actor->character.body.box.y > stage->level->height * SUBTILE) {
            actor->gone = true;
            world->boss_health = actor->kind == ACTOR_BOSS ? 0 : world->boss_health;
        }
    }
}
