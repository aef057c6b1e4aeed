/* Turns any map into a stage: ground, a base, and places for both sides to start from. */
#ifndef GAMES_TANKS_STAGE_H
#define GAMES_TANKS_STAGE_H

#include "foewit/field.h"
#include "foewit/formats/source.h"
#include "tanks/ground.h"

enum { MAX_SPAWN_POINTS = 16, WALL_CELLS = 12 };

typedef struct places {
    fw_cell base;
    fw_cell starts[MAX_PLAYERS];
    fw_cell spawns[MAX_SPAWN_POINTS];
    int32_t base_count, start_count, spawn_count;
} places;

typedef struct stage {
    fw_grid *grid;
    int32_t width, height;
    places places;
    fw_cell wall[WALL_CELLS]; /* the brick around the base, which can be fortified */
    int32_t wall_count;
    float siege_reach; /* how far from the base its field extends; 0 for everywhere */
    int32_t number;    /* in the campaign from 1, or 0 */
    bool is_battle;
    char name[64]; /* of a built-in level, or else empty */
} stage;

extern const game tanks_game;
extern const char *const tanks_levels[];
extern const char *const tanks_extra_levels[];

/* `level` is a built-in name or a path. The caller destroys the grid. */
fw_status tanks_load_stage(const match_setup *setup, stage *stage, fw_error *error);

/* The same for any source. Sets only what the map decides. */
fw_status tanks_read_stage(const fw_source *source, const char *legend, stage *stage,
                           fw_error *error);

/* Builds the base, and chooses each kind of place that `stage->places` lacks. Gives FW_UNREACHABLE
 * if there is no room for them or they are cut off from each other, and then the grid
 * is spoiled. */
fw_status tanks_settle_places(stage *stage);

/* Whether most of the open ground is too narrow for tanks to reach. */
bool tanks_is_cramped(const stage *stage);

/* The way to the base. Nothing can enter the base, so it leads to its sides. */
fw_status tanks_build_siege_field(const stage *stage, fw_field *field);

#endif
