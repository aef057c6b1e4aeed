/* One tick: everything obeys its command, bullets fly, hits are settled, and the stage moves on. */
#include "common/numbers.h"
#include "invaders/world.h"

static void count_down(int32_t *ticks) {
    *ticks -= *ticks > 0;
}

static void fly_ship(world *world, ship_command command) {
    scene *now = &world->now;
    fw_ship ship = invaders_ship(world);
    now->ship = fw_ship_step(&ship, command.move);
    now->ship_moved = (fw_vec2){now->ship.x - ship.position.x, now->ship.y - ship.position.y};
    count_down(&now->ship_reload);
    if (command.fire && now->ship_reload == 0 && now->stage != STAGE_PRACTICE &&
        now->stage_tick >= 0) {
        fw_bullet shot = {{now->ship.x, now->ship.y - SHIP_RADIUS}, {0, -SHOT_SPEED}, SHOT_RADIUS};
        fw_bullets_add(world->shots, &shot, 1, NULL);
        now->ship_reload = SHIP_RELOAD;
        effects_sound(&world->effects, SOUND_SHOT);
    }
}

/* It speeds up as it thins, and drops and turns when a living alien's slot reaches the edge. */
static void sweep_formation(scene *now) {
    float thinned = 1 - (float)(now->aliens_left - 1) / (float)now->aliens_at_first;
    float speed = FORMATION_FULL_SPEED * now->difficulty;
    speed += (FORMATION_LAST_SPEED - speed) * thinned * thinned;
    bool at_edge = false;
    for (int32_t slot = 0; slot < MAX_ALIENS; slot++) {
        fw_vec2 home = invaders_slot(now, slot);
        float room = now->sweep > 0 ? FIELD_WIDTH - home.x : home.x;
        at_edge |= now->aliens[slot].health > 0 && room < FORMATION_EDGE;
        if (now->aliens[slot].health > 0 && home.y >= INVASION_LINE) {
            now->outcome = OUTCOME_LOSS;
        }
    }
    if (at_edge) {
        now->sweep = -now->sweep;
        now->formation.y += FORMATION_DROP;
    }
    now->formation_moved = (fw_vec2){now->sweep * speed, 0};
    now->formation.x += now->formation_moved.x;
}

static void fire_alien(world *world, alien *alien) {
    const scene *now = &world->now;
    if (alien->kind == ALIEN_SPINNER) {
        fw_bullets_start(world->bullets, &(fw_emitter){PATTERN_SPINNER, alien->at}, NULL);
    } else {
        fw_volley volley = invaders_alien_traits[alien->kind].volley;
        volley.speed = volley.speed > 0 ? volley.speed : PLAIN_SHOT_SPEED * now->difficulty;
        volley.radius = BULLET_RADIUS;
        volley.kind = alien->kind;
        fw_bullets_fire(world->bullets, &volley, alien->at, now->ship);
    }
    alien->reload = (int32_t)(ALIEN_RELOAD / now->difficulty);
    effects_sound(&world->effects, SOUND_ENEMY_SHOT);
}

static void fly_aliens(world *world, const alien_command *commands) {
    for (int32_t slot = 0; slot < MAX_ALIENS; slot++) {
        alien *alien = &world->now.aliens[slot];
        if (alien->health == 0) {
            continue;
        }
        alien->velocity = commands[slot].velocity;
        alien->diving = commands[slot].dive;
        alien->at.x = clamp_float(alien->at.x + alien->velocity.x, 0, FIELD_WIDTH);
        alien->at.y += alien->velocity.y;
        count_down(&alien->reload);
        count_down(&alien->flash);
        if (commands[slot].fire && alien->reload == 0) {
            fire_alien(world, alien);
        }
    }
}

static void set_gun(world *world, int32_t gun, int32_t pattern) {
    boss *boss = &world->now.boss;
    fw_emitter_id *id = &world->gun_emitters[gun];
    if (pattern != boss->guns[gun]) {
        fw_bullets_stop(world->bullets, *id);
        boss->guns[gun] = pattern;
        if (pattern > 0) {
            fw_emitter emitter = {.pattern = PATTERN_FIRST_FILE + pattern - 1,
                                  .loops = true,
                                  .rank = invaders_rank(world),
                                  .radius = BULLET_RADIUS,
                                  .kind = BULLET_FIRST_BOSS + pattern - 1};
            fw_bullets_start(world->bullets, &emitter, id);
            effects_sound(&world->effects, SOUND_WARP);
        }
    }
    fw_bullets_move_emitter(world->bullets, *id, invaders_gun(boss, gun));
}

static void fly_boss(world *world, const boss_command *command) {
    boss *boss = &world->now.boss;
    boss->velocity = command->velocity;
    boss->at = (fw_vec2){boss->at.x + boss->velocity.x, boss->at.y + boss->velocity.y};
    count_down(&boss->flash);
    for (int32_t gun = 0; gun < BOSS_GUNS; gun++) {
        set_gun(world, gun, command->guns[gun]);
    }
}

static void run_practice(world *world) {
    scene *now = &world->now;
    if (now->stage_tick == 0) {
        fw_emitter emitter = {.position = now->boss.at,
                              .loops = true,
                              .rank = invaders_rank(world),
                              .radius = PRACTICE_BULLET_RADIUS,
                              .kind = BULLET_PRACTICE};
        fw_bullets_start(world->bullets, &emitter, world->gun_emitters);
    }
    fw_bullets_emitter_position(world->bullets, world->gun_emitters[0], &now->boss.at);
    now->score += now->stage_tick >= 0;
}

static void win(world *world) {
    world->now.outcome = OUTCOME_WIN;
    world->now.score += world->now.lives * LIFE_SCORE;
    fw_bullets_clear(world->bullets);
    fw_bullets_clear(world->shots);
}

static void advance_stage(world *world) {
    scene *now = &world->now;
    now->stage_tick++;
    if (now->stage == STAGE_WAVE && now->aliens_left == 0) {
        now->score += WAVE_SCORE * (now->wave + 1);
        fw_bullets_clear(world->shots);
        if (now->wave + 1 < WAVES_A_LEVEL) {
            invaders_begin_wave(world, now->wave + 1);
        } else {
            invaders_begin_boss(world);
        }
        effects_sound(&world->effects, now->stage == STAGE_BOSS ? SOUND_ALARM : SOUND_FANFARE);
    } else if ((now->stage == STAGE_BOSS && now->boss.health == 0) ||
               (now->stage == STAGE_PRACTICE && now->stage_tick == PRACTICE_TICKS)) {
        win(world);
    }
}

void invaders_step_world(world *world, const commands *commands) {
    scene *now = &world->now;
    effects_tick(&world->effects);
    if (now->outcome != OUTCOME_PLAYING) {
        return;
    }
    now->tick++;
    fly_ship(world, commands->ship);
    if (now->stage == STAGE_WAVE) {
        fly_aliens(world, commands->aliens);
        if (now->stage_tick >= 0) {
            sweep_formation(now);
        }
    } else if (now->stage == STAGE_BOSS) {
        fly_boss(world, &commands->boss);
    } else {
        run_practice(world);
    }
    fw_bullets_step(world->shots, now->ship);
    fw_bullets_step(world->bullets, now->ship);
    invaders_resolve_hits(world);
    if (now->outcome == OUTCOME_PLAYING) {
        advance_stage(world);
    }
}
