/* The six power-ups. A flashing enemy leaves one where it falls. */
#include "common/palette.h"
#include "tanks/world.h"

enum { BOMB_REACH = 2 * STAGE_SIDE };

void tanks_drop_bonus(world *world, fw_cell stand) {
    bonus_kind kind = (bonus_kind)fw_random_below(&world->now.random, BONUS_KINDS);
    world->now.bonus = (bonus){kind, stand, BONUS_TICKS};
    effects_sound(&world->effects, SOUND_COIN);
}

static void rebuild_wall(world *world, ground material) {
    for (int32_t i = 0; i < world->stage.wall_count; i++) {
        if (tanks_holder(world, world->stage.wall[i]) == NOBODY) {
            fw_grid_set(world->stage.grid, world->stage.wall[i], (int32_t)material);
        }
    }
}

static void set_off_bomb(world *world, fw_cell at) {
    for (int32_t slot = world->first_enemy; slot < world->tank_count; slot++) {
        const tank *enemy = &world->tanks[slot];
        if (is_active(enemy) && manhattan(enemy->stand, at) <= BOMB_REACH) {
            tanks_destroy_tank(world, slot);
        }
    }
    effects_sound(&world->effects, SOUND_BIG_EXPLOSION);
}

static void collect(world *world, tank *player) {
    tally *now = &world->now;
    now->bonus.ticks_left = 0;
    now->score += BONUS_SCORE;
    effects_add(&world->effects,
                (effect){EFFECT_RING, in_cells(center_of(now->bonus.stand)), 3, COLOR_YELLOW});
    effects_sound(&world->effects, SOUND_POWER_UP);
    switch (now->bonus.kind) {
    case BONUS_SHIELD:
        player->shielded = SHIELD_TICKS;
        break;
    case BONUS_FREEZE:
        now->frozen = FREEZE_TICKS;
        break;
    case BONUS_FORTIFY:
        now->fortified = FORTIFY_TICKS;
        rebuild_wall(world, GROUND_STEEL);
        break;
    case BONUS_UPGRADE:
        player->stars = min_int(player->stars + 1, MAX_STARS);
        player->health = tank_models[player->kind].health;
        break;
    case BONUS_BOMB:
        set_off_bomb(world, player->stand);
        break;
    default:
        now->lives++;
        break;
    }
}

void tanks_step_bonuses(world *world) {
    tally *now = &world->now;
    now->frozen -= now->frozen > 0;
    now->bonus.ticks_left -= now->bonus.ticks_left > 0;
    if (now->fortified > 0 && --now->fortified == 0) {
        rebuild_wall(world, GROUND_BRICK);
    }
    for (int32_t slot = 0; slot < world->player_count && now->bonus.ticks_left > 0; slot++) {
        tank *player = &world->tanks[slot];
        fw_cell stand = nearest_stand(player);
        if (is_active(player) && abs(stand.x - now->bonus.stand.x) < TILE &&
            abs(stand.y - now->bonus.stand.y) < TILE) {
            collect(world, player);
        }
    }
}
