/* A level as it was loaded. Nothing here changes during play. */
#ifndef GAMES_PLATFORMER_LEVEL_H
#define GAMES_PLATFORMER_LEVEL_H

#include "foewit/platform_nav.h"
#include "platformer/constants.h"
#include "platformer/terrain.h"

/* An enemy, an item or a checkpoint, which appears when its column comes near the screen. */
typedef struct spawn {
    fw_cell cell;
    terrain mark; /* or the tile that it lives in */
} spawn;

/* A platform that goes out by `travel` tiles and comes back. */
typedef struct lift {
    fw_cell cell, size, travel;
    terrain mark;
} lift;

typedef struct level {
    int32_t width, height;
    uint8_t *tiles;
    spawn *spawns;        /* from left to right */
    int32_t *first_spawn; /* of each column, and of one past the last */
    int32_t spawn_count;
    lift lifts[MAX_LIFTS];
    int32_t lift_count;
    fw_nav_link warps[MAX_WARPS];
    int32_t warp_count;
    fw_cell start, flag;
    fw_nav_goal goal; /* the cells in which the level is won */
    bool start_is_marked, has_hunter, has_boss;
} level;

fw_status platformer_level_load(const fw_source *source, const char *legend, level *level,
                                fw_error *error);
void platformer_level_free(level *level);

/* The lowest cell of a column in which the hero can stand. */
bool platformer_level_ground(const level *level, int32_t column, fw_cell *cell);

/* Where a lift is at the end of a tick. */
fw_platform platformer_lift_at(const lift *lift, int32_t tick);

static inline bool level_holds(const level *level, fw_cell cell) {
    return cell.x >= 0 && cell.x < level->width && cell.y >= 0 && cell.y < level->height;
}

/* From the level's own tiles or from a changed copy of them. Outside is air. */
static inline terrain level_tile(const level *level, const uint8_t *tiles, fw_cell cell) {
    return level_holds(level, cell) ? (terrain)tiles[cell.y * level->width + cell.x] : TERRAIN_AIR;
}

static inline bool terrain_is_pipe(terrain tile) {
    return tile == TERRAIN_PIPE || tile == TERRAIN_PLANT_PIPE;
}

#endif
