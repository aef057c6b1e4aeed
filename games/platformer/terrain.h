/* What a level is made of, and the legends that spell it. */
#ifndef GAMES_PLATFORMER_TERRAIN_H
#define GAMES_PLATFORMER_TERRAIN_H

#include "foewit/formats/map.h"

typedef enum terrain {
    TERRAIN_AIR,
    TERRAIN_GROUND,
    TERRAIN_STONE,
    TERRAIN_BRICK,
    TERRAIN_COIN_BRICK,
    TERRAIN_POWER_BRICK,
    TERRAIN_LIFE_BRICK,
    TERRAIN_COIN_BLOCK,
    TERRAIN_POWER_BLOCK,
    TERRAIN_STAR_BLOCK,
    TERRAIN_HIDDEN_BLOCK,
    TERRAIN_USED_BLOCK,
    TERRAIN_PIPE,
    TERRAIN_PLANT_PIPE,
    TERRAIN_CANNON,
    TERRAIN_ONE_WAY,
    TERRAIN_BACKDROP,
    TERRAIN_COIN,
    TERRAIN_RISE, /* the slopes, in the order of fw_tile */
    TERRAIN_FALL,
    TERRAIN_RISE_LOW,
    TERRAIN_RISE_HIGH,
    TERRAIN_FALL_HIGH,
    TERRAIN_FALL_LOW,
    TILE_KINDS,

    /* Things that stand in the air of a cell. */
    MARK_START = TILE_KINDS,
    MARK_GOAL,
    MARK_FINISH,
    MARK_CHECKPOINT,
    MARK_WARP_IN,
    MARK_WARP_OUT,
    MARK_LIFT,
    MARK_RISER,
    MARK_CRUSHER,
    MARK_WALKER,
    MARK_SHELLED,
    MARK_SPIKED,
    MARK_FLYER,
    MARK_WINGED_SHELLED,
    MARK_WINGED_SPIKED,
    MARK_HUNTER,
    MARK_BOSS,
    MARK_MUSHROOM,
    MARK_STAR,
    MARK_FLOWER,
    TERRAIN_COUNT
} terrain;

/* The fw_tile of each kind of tile. */
extern const uint8_t platformer_shapes[TILE_KINDS];

/* `legend` is a built-in name, a path, or NULL for the default. */
fw_status platformer_map_load(const fw_source *level, const char *legend, fw_map **map,
                              fw_error *error);

#endif
