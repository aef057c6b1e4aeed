/* What hit what during a tick. Each bullet is spent on the first thing that it touched. */
#include "common/numbers.h"
#include "common/palette.h"
#include "invaders/world.h"

enum { MAX_TARGETS = SHIELD_BLOCKS + MAX_ALIENS + 1, MAX_HITS = 128, FLASH_TICKS = 5 };

typedef enum target_kind { TARGET_SHIP, TARGET_BLOCK, TARGET_ALIEN, TARGET_BOSS } target_kind;

typedef struct targets {
    fw_hitbox boxes[MAX_TARGETS];
    target_kind kinds[MAX_TARGETS];
    int32_t indexes[MAX_TARGETS];
    int32_t count;
} targets;

static void add_target(targets *all, target_kind kind, int32_t index, fw_hitbox box) {
    all->boxes[all->count] = box;
    all->kinds[all->count] = kind;
    all->indexes[all->count++] = index;
}

static void add_blocks(targets *all, const scene *now) {
    for (int32_t i = 0; i < SHIELD_BLOCKS; i++) {
        if (now->blocks[i] > 0) {
            fw_hitbox box = {rect_center(invaders_block(i)), {BLOCK_SIZE, BLOCK_SIZE}};
            add_target(all, TARGET_BLOCK, i, box);
        }
    }
}

static fw_hitbox hull_of(const world *world) {
    return (fw_hitbox){world->now.ship, .radius = invaders_ship(world).radius,
                       .moved = world->now.ship_moved};
}

static void add_score(world *world, fw_vec2 at, int32_t points) {
    world->now.score += points;
    effects_add(&world->effects, (effect){EFFECT_NUMBER, at, 14, COLOR_YELLOW, points});
}

static bool hurt_ship(world *world) {
    scene *now = &world->now;
    if (now->safe_ticks > 0) {
        return false;
    }
    now->safe_ticks = SHIP_SAFE_TICKS + 1;
    if (--now->lives == 0) {
        now->outcome = OUTCOME_LOSS;
    }
    effects_add(&world->effects, (effect){EFFECT_EXPLOSION, now->ship, 34, COLOR_CYAN});
    effects_add(&world->effects, (effect){EFFECT_RING, now->ship, 70, COLOR_WHITE});
    effects_sound(&world->effects, SOUND_HURT);
    return true;
}

static void kill_alien(world *world, alien *alien) {
    alien->health = 0;
    world->now.aliens_left--;
    effects_add(&world->effects, (effect){EFFECT_EXPLOSION, alien->at, 20, COLOR_ORANGE});
    effects_sound(&world->effects, SOUND_EXPLOSION);
}

static bool hurt_alien(world *world, alien *alien, fw_vec2 at) {
    if (alien->health == 0) {
        return false;
    }
    if (alien->health > 1) {
        alien->health--;
        alien->flash = FLASH_TICKS;
        effects_add(&world->effects, (effect){EFFECT_SPARKS, at, 9, COLOR_YELLOW});
        effects_sound(&world->effects, SOUND_CLANG);
        return true;
    }
    add_score(world, alien->at, invaders_alien_traits[alien->kind].score * (alien->diving ? 2 : 1));
    kill_alien(world, alien);
    return true;
}

static bool hurt_boss(world *world, fw_vec2 at) {
    boss *boss = &world->now.boss;
    if (boss->health == 0) {
        return false;
    }
    boss->flash = FLASH_TICKS;
    world->now.score += BOSS_HIT_SCORE;
    effects_add(&world->effects, (effect){EFFECT_SPARKS, at, 12, COLOR_YELLOW});
    effects_sound(&world->effects, SOUND_HIT);
    if (--boss->health == 0) {
        for (int32_t gun = 0; gun < BOSS_GUNS; gun++) {
            effects_add(&world->effects,
                        (effect){EFFECT_EXPLOSION, invaders_gun(boss, gun), 64, COLOR_ORANGE});
        }
        effects_add(&world->effects, (effect){EFFECT_RING, boss->at, 300, COLOR_WHITE});
        effects_sound(&world->effects, SOUND_BIG_EXPLOSION);
        add_score(world, boss->at, BOSS_SCORE);
    }
    return true;
}

static bool wear_block(world *world, int32_t block, fw_vec2 at) {
    if (world->now.blocks[block] == 0) {
        return false;
    }
    world->now.blocks[block]--;
    effects_add(&world->effects, (effect){EFFECT_DEBRIS, at, 7, COLOR_GREEN});
    effects_sound(&world->effects, SOUND_CRUMBLE);
    return true;
}

/* False when the target has already gone, or cannot be hurt, and the bullet flies on. */
static bool strike(world *world, target_kind kind, int32_t index, fw_vec2 at) {
    switch (kind) {
    case TARGET_SHIP:
        return hurt_ship(world);
    case TARGET_BLOCK:
        return wear_block(world, index, at);
    case TARGET_ALIEN:
        return hurt_alien(world, &world->now.aliens[index], at);
    case TARGET_BOSS:
        return hurt_boss(world, at);
    }
    return false;
}

static void settle(world *world, fw_bullets *pool, const targets *all) {
    fw_bullet_hit hits[MAX_HITS];
    int32_t count;
    fw_bullets_hits(pool, all->boxes, all->count, hits, MAX_HITS, &count);
    count = min_int(count, MAX_HITS);
    for (int32_t i = 0; i < count; i++) {
        fw_bullet_hit hit = hits[i];
        if (hit.bullet &&
            strike(world, all->kinds[hit.hitbox], all->indexes[hit.hitbox], hit.position)) {
            fw_bullets_remove(pool, hit.bullet);
            for (int32_t later = i + 1; later < count; later++) {
                hits[later].bullet = hits[later].bullet == hit.bullet ? 0 : hits[later].bullet;
            }
        }
    }
}

/* Seen from the ship, each alien is a bullet that flew for one tick. */
static void settle_ramming(world *world) {
    scene *now = &world->now;
    rammers room;
    fw_bullet_arrays all = invaders_rammers(now, &room);
    fw_hitbox hull = hull_of(world);
    for (int32_t i = 0; i < all.count; i++) {
        fw_vec2 back = {hull.moved.x - all.vx[i], hull.moved.y - all.vy[i]};
        fw_bullet_arrays one = {1, &all.x[i], &all.y[i], &back.x, &back.y, &all.radius[i]};
        fw_danger danger;
        fw_danger_at(&one, &hull, 1, 1, &danger);
        if (danger.level > 0 && hurt_ship(world)) {
            kill_alien(world, &now->aliens[room.slots[i]]);
        }
    }
}

void invaders_resolve_hits(world *world) {
    scene *now = &world->now;
    targets all;
    all.count = 0;
    add_blocks(&all, now);
    int32_t blocks = all.count;
    add_target(&all, TARGET_SHIP, 0, hull_of(world));
    settle(world, world->bullets, &all);
    settle_ramming(world);
    now->safe_ticks -= now->safe_ticks > 0;

    all.count = blocks;
    for (int32_t slot = 0; slot < MAX_ALIENS; slot++) {
        const alien *alien = &now->aliens[slot];
        if (alien->health > 0) {
            add_target(&all, TARGET_ALIEN, slot,
                       (fw_hitbox){alien->at, {ALIEN_WIDTH, ALIEN_HEIGHT}, 0, alien->velocity});
        }
    }
    if (now->boss.health > 0) {
        add_target(&all, TARGET_BOSS, 0,
                   (fw_hitbox){now->boss.at, {BOSS_WIDTH, BOSS_HEIGHT}, 0, now->boss.velocity});
    }
    settle(world, world->shots, &all);
}
