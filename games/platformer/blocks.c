/* Coins, and what blocks do when the hero's head meets them. */
#include "platformer/world.h"

#include "common/palette.h"
#include "foewit/box.h"

static void set_tile(stage *stage, fw_cell cell, terrain tile) {
    platformer_set_cell(stage, cell.y * stage->level->width + cell.x, (uint8_t)tile);
}

static void gain_life(world *world, stage *stage, fw_box where) {
    world->lives++;
    platformer_sound(stage, SOUND_HEAL);
    platformer_effect(stage, EFFECT_RING, where, COLOR_GREEN);
}

static void gain_coin(world *world, stage *stage, fw_box where) {
    platformer_award(world, stage, where, SCORE_COIN);
    platformer_effect(stage, EFFECT_SPARKS, where, COLOR_YELLOW);
    platformer_sound(stage, SOUND_COIN);
    if (++world->coins % COINS_FOR_A_LIFE == 0) {
        gain_life(world, stage, where);
    }
}

void platformer_collect_coins(world *world, stage *stage) {
    fw_box box = world->hero.character.body.box;
    for (fw_cell cell = {.y = tile_of(box.y)}; cell.y <= tile_of(box_bottom(box) - 1); cell.y++) {
        for (cell.x = tile_of(box.x); cell.x <= tile_of(box.x + box.width - 1); cell.x++) {
            if (level_tile(stage->level, stage->cells, cell) == TERRAIN_COIN) {
                set_tile(stage, cell, TERRAIN_AIR);
                gain_coin(world, stage, box_standing(cell, TILE / 2, TILE));
            }
        }
    }
}

/* An item comes out on top of its block, or underneath when something is in the way. */
static void release_item(world *world, stage *stage, fw_cell block, actor_kind kind) {
    fw_cell cell = {block.x, block.y - 1};
    if (!fw_level_has_room(&stage->physics, box_standing(cell, TILE, TILE))) {
        cell.y = block.y + 1;
    }
    if (fw_level_has_room(&stage->physics, box_standing(cell, TILE, TILE))) {
        platformer_actor_add(world, kind, cell, 1);
        platformer_effect(stage, EFFECT_PUFF, box_standing(cell, TILE / 2, TILE), COLOR_WHITE);
    }
}

/* A hidden block cannot turn solid around somebody. */
static bool is_occupied(const world *world, fw_rect area) {
    for (int32_t i = 0; i < world->actor_count; i++) {
        if (fw_rect_overlaps(area, fw_box_to_rect(world->actors[i].character.body.box))) {
            return true;
        }
    }
    return false;
}

static void open_block(world *world, stage *stage, fw_cell cell, terrain tile) {
    fw_box above = box_standing((fw_cell){cell.x, cell.y - 1}, TILE / 2, TILE);
    set_tile(stage, cell, TERRAIN_USED_BLOCK);
    if (tile == TERRAIN_POWER_BLOCK || tile == TERRAIN_POWER_BRICK) {
        release_item(world, stage, cell,
                     world->hero.power == POWER_SMALL ? ACTOR_MUSHROOM : ACTOR_FLOWER);
    } else if (tile == TERRAIN_STAR_BLOCK) {
        release_item(world, stage, cell, ACTOR_STAR);
    } else if (tile == TERRAIN_LIFE_BRICK) {
        gain_life(world, stage, above);
    } else {
        gain_coin(world, stage, above);
    }
}

static void bump_block(world *world, stage *stage, fw_cell cell) {
    terrain tile = level_tile(stage->level, stage->cells, cell);
    fw_box box = box_standing(cell, TILE, TILE);
    platformer_sound(stage, SOUND_BUMP);
    if (tile < TERRAIN_BRICK || tile > TERRAIN_HIDDEN_BLOCK ||
        (tile == TERRAIN_HIDDEN_BLOCK && is_occupied(world, fw_box_to_rect(box)))) {
        return;
    }
    fw_rect top = {(float)(cell.x * TILE), (float)(cell.y * TILE - 1), TILE, 1};
    for (actor *actor = world->actors; actor < world->actors + world->actor_count; actor++) {
        if (actor_is_enemy(actor) &&
            fw_rect_overlaps(top, fw_box_to_rect(actor->character.body.box))) {
            platformer_strike(world, stage, actor);
        }
    }
    if (tile != TERRAIN_BRICK) {
        open_block(world, stage, cell, tile);
    } else if (world->hero.power != POWER_SMALL) {
        set_tile(stage, cell, TERRAIN_AIR);
        world->score += SCORE_BRICK;
        platformer_effect(stage, EFFECT_DEBRIS, box, COLOR_RUST);
        platformer_sound(stage, SOUND_CRUMBLE);
    }
}

/* The block over the middle of the head, or else the one that its side caught. */
void platformer_bump_ceiling(world *world, stage *stage) {
    fw_box box = world->hero.character.body.box;
    int32_t places[] = {box_middle(box), box.x, box.x + box.width - 1};
    for (int32_t i = 0; i < 3 && box.y % SUBTILE == 0; i++) {
        fw_cell cell = {tile_of(places[i]), tile_of(box.y - 1)};
        if (platformer_shapes[level_tile(stage->level, stage->cells, cell)] >= FW_TILE_CEILING) {
            bump_block(world, stage, cell);
            return;
        }
    }
}
