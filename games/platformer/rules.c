/* The order of a tick, and the part of the level that is awake. */
#include "platformer/world.h"

#include "common/numbers.h"
#include "common/palette.h"
#include "foewit/hash.h"

#include <stdlib.h>
#include <string.h>

/* Enemies and items reach their speed at once. */
static fw_gait brisk_gait(float run, float sprint) {
    fw_gait gait = fw_gait_default();
    gait.acceleration = sprint;
    gait.run_speed = run;
    gait.sprint_speed = sprint;
    gait.ground_friction = 0;
    gait.corner_nudge = 0;
    return gait;
}

static void choose_gaits(stage *stage) {
    for (int32_t kind = 0; kind < ACTOR_KINDS; kind++) {
        stage->gaits[kind] = brisk_gait(PATROL_SPEED, CHASE_SPEED);
    }
    stage->hero_gait = stage->gaits[ACTOR_HUNTER] = fw_gait_default();
    stage->gaits[ACTOR_HUNTER].run_speed = PATROL_SPEED;
    stage->gaits[ACTOR_HUNTER].sprint_speed = HUNTER_SPEED;
    stage->gaits[ACTOR_BOSS] = brisk_gait(BOSS_SPEED, BOSS_CHARGE_SPEED);
    stage->gaits[ACTOR_MUSHROOM] = brisk_gait(MUSHROOM_SPEED, MUSHROOM_SPEED);
    stage->gaits[ACTOR_STAR] = brisk_gait(STAR_SPEED, STAR_SPEED);
    stage->gaits[ACTOR_FIREBALL] = brisk_gait(FIREBALL_SPEED, FIREBALL_SPEED);
    stage->slide_gait = brisk_gait(SLIDE_SPEED, SLIDE_SPEED);
    stage->flyer_gait = stage->gaits[ACTOR_WALKER];
    stage->flyer_gait.gravity = 0;
}

bool platformer_stage_create(stage *stage, const level *level, const match_setup *setup) {
    size_t tile_count = (size_t)level->width * (size_t)level->height;
    stage->level = level;
    stage->cells = calloc(tile_count + (size_t)level->spawn_count, 1);
    if (!stage->cells) {
        return false;
    }
    memcpy(stage->cells, level->tiles, tile_count);
    stage->physics = (fw_level){.tiles = stage->cells,
                                .shapes = platformer_shapes,
                                .width = level->width,
                                .height = level->height,
                                .tile_size = TILE,
                                .walled = true,
                                .platforms = stage->platforms};
    choose_gaits(stage);
    stage->phase = (uint32_t)fw_hash_u64(0, setup->seed);
    stage->cannon_reload = setup->difficulty == DIFFICULTY_HARD   ? CANNON_RELOAD * 2 / 3
                           : setup->difficulty == DIFFICULTY_EASY ? CANNON_RELOAD * 3 / 2
                                                                  : CANNON_RELOAD;
    return true;
}

void platformer_set_cell(stage *stage, int32_t index, uint8_t value) {
    stage->edits[stage->edit_count++] = (cell_edit){index, stage->cells[index], value};
    stage->cells[index] = value;
}

void platformer_effect(stage *stage, effect_kind kind, fw_box where, fw_color color) {
    if (stage->effects) {
        fw_rect rect = fw_box_to_rect(where);
        effects_add(stage->effects, (effect){kind, rect_center(rect), rect.width * 0.8f, color});
    }
}

void platformer_sound(stage *stage, sound sound) {
    if (stage->effects) {
        effects_sound(stage->effects, sound);
    }
}

void platformer_award(world *world, stage *stage, fw_box where, int32_t points) {
    world->score += points;
    if (stage->effects) {
        fw_vec2 at = rect_center(fw_box_to_rect(where));
        effects_add(stage->effects, (effect){EFFECT_NUMBER, at, 14, COLOR_WHITE, points});
    }
}

/* The goal is shut until the boss is beaten, so it cannot wait for its post to scroll into view. */
static void recall_boss(world *world, stage *stage, int32_t spawn) {
    int32_t post = stage->level->spawns[spawn].cell.x;
    if (abs(post - world->column) <= WAKE_COLUMNS) {
        platformer_wake_column(world, stage, post);
    }
}

/* Removes what has gone or is far off the screen. A live enemy will be back at its post. */
static void retire_actors(world *world, stage *stage, bool all) {
    const level *level = stage->level;
    for (int32_t i = world->actor_count - 1; i >= 0; i--) {
        actor *actor = &world->actors[i];
        bool far = all || abs(tile_of(actor->character.body.box.x) - world->column) > SLEEP_COLUMNS;
        if (far && !actor->gone && actor->spawn != NOBODY && actor->state != STATE_DYING) {
            platformer_set_cell(stage, level->width * level->height + actor->spawn, false);
        }
        if (far || actor->gone) {
            int32_t boss_spawn = actor->kind == ACTOR_BOSS && !all ? actor->spawn : NOBODY;
            *actor = world->actors[--world->actor_count];
            if (boss_spawn != NOBODY) {
                recall_boss(world, stage, boss_spawn);
            }
        }
    }
}

/* Wakes the columns that have come near the screen since the last tick, or else all of them. */
static void scroll(world *world, stage *stage, bool afresh) {
    int32_t last = stage->level->width - 1;
    int32_t before = world->column;
    int32_t column = box_cell(world->hero.character.body.box).x;
    world->column =
        clamp_int(column, SCREEN_COLUMNS, max_int(last - SCREEN_COLUMNS, SCREEN_COLUMNS));
    retire_actors(world, stage, afresh);
    if (afresh || world->column != before) {
        int32_t end = min_int(world->column + WAKE_COLUMNS, last);
        for (int32_t x = max_int(world->column - WAKE_COLUMNS, 0); x <= end; x++) {
            if (afresh || abs(x - before) > WAKE_COLUMNS) {
                platformer_wake_column(world, stage, x);
            }
        }
    }
}

void platformer_place_lifts(const world *world, stage *stage) {
    const level *level = stage->level;
    stage->physics.platform_count = 0;
    for (const lift *lift = level->lifts; lift < level->lifts + level->lift_count; lift++) {
        if (lift->cell.x <= world->column + SLEEP_COLUMNS + 1 &&
            lift->cell.x + lift->size.x + lift->travel.x >= world->column - SLEEP_COLUMNS) {
            stage->platforms[stage->physics.platform_count++] =
                platformer_lift_at(lift, world->tick);
        }
    }
}

void platformer_world_start(world *world, stage *stage, const match_setup *setup, fw_cell start) {
    static const int32_t lives[] = {
        [DIFFICULTY_NORMAL] = 3, [DIFFICULTY_EASY] = 5, [DIFFICULTY_HARD] = 2};
    memset(world, 0, sizeof *world);
    world->score = setup->score;
    world->lives = setup->lives > 0 ? setup->lives : lives[setup->difficulty];
    world->boss_health = stage->level->has_boss ? BOSS_HEALTH : 0;
    world->checkpoint = world->quarry = start;
    platformer_hero_place(world, start);
    scroll(world, stage, true);
}

static void wait_out_death(world *world, stage *stage) {
    if (--world->hero.dead > 0) {
        return;
    }
    if (--world->lives == 0) {
        world->hero.dead = 1; /* it stays out of sight */
        world->outcome = OUTCOME_LOSS;
        return;
    }
    platformer_hero_place(world, world->checkpoint);
    world->hero.safe = SAFE_TICKS;
    scroll(world, stage, true);
}

static bool has_won(const world *world, const level *level) {
    fw_cell cell = box_cell(world->hero.character.body.box);
    const fw_nav_goal *goal = &level->goal;
    return cell.x >= goal->cell.x && cell.x <= goal->cell.x + goal->extent.x &&
           cell.y >= goal->cell.y && cell.y <= goal->cell.y + goal->extent.y &&
           world->boss_health == 0 && !world->hero.dead;
}

void platformer_world_tick(world *world, stage *stage, uint8_t command) {
    hero *hero = &world->hero;
    fw_box before = hero->character.body.box;
    world->tick++;
    platformer_place_lifts(world, stage);
    if (!hero->dead) {
        platformer_hero_tick(world, stage, command);
    }
    platformer_actors_move(world, stage);
    platformer_actors_meet(world, stage, before);
    scroll(world, stage, false);
    if (hero->dead) {
        wait_out_death(world, stage);
    } else if (has_won(world, stage->level)) {
        world->outcome = OUTCOME_WIN;
        platformer_award(world, stage, hero->character.body.box, SCORE_GOAL);
        platformer_effect(stage, EFFECT_SPARKS, hero->character.body.box, COLOR_YELLOW);
    }
}
