/* The state of play, and the rules that change it.
 *
 * A world is plain data that the autopilot copies freely. The tiles are too many for that, so they
 * stay on the stage, which logs each change to let it be undone. */
#ifndef GAMES_PLATFORMER_WORLD_H
#define GAMES_PLATFORMER_WORLD_H

#include "common/effects.h"
#include "platformer/level.h"

/* What anyone can do in a tick: fw_input bits, and these. */
enum { COMMAND_UP = 1 << 5, COMMAND_DOWN = 1 << 6, COMMAND_FIRE = 1 << 7 };

typedef enum power { POWER_SMALL, POWER_GROWN, POWER_FIERY } power;

typedef struct hero {
    fw_character character;
    int32_t power, facing;
    int32_t safe, star, dead, warping; /* ticks left of each */
    int32_t warp;                      /* the one being taken */
    bool bounced;                      /* off an enemy, during the last tick */
} hero;

typedef enum actor_kind {
    ACTOR_WALKER,
    ACTOR_SHELLED,
    ACTOR_SPIKED,
    ACTOR_HUNTER,
    ACTOR_PLANT,
    ACTOR_CANNONBALL,
    ACTOR_BOSS, /* the last that has a chart */
    ACTOR_EMBER,
    ACTOR_CANNON,
    ACTOR_FIREBALL,
    ACTOR_MUSHROOM,
    ACTOR_STAR,
    ACTOR_FLOWER,
    ACTOR_CHECKPOINT,
    ACTOR_KINDS
} actor_kind;

typedef enum enemy_state {
    STATE_PATROL,
    STATE_CHASE,
    STATE_SHELL,
    STATE_SLIDE,
    STATE_FALLING,
    STATE_DYING,
    STATE_COUNT
} enemy_state;

/* What the rules did to an enemy, which it perceives in the next tick. */
enum { BLOW_STOMPED = 1 << 0, BLOW_KICKED = 1 << 1, BLOW_STRUCK = 1 << 2 };

enum { MIND_WORDS = 6 };

typedef struct actor {
    uint64_t mind[MIND_WORDS]; /* its agent's state */
    fw_character character;
    fw_nav_pilot pilot;
    int32_t id;
    int32_t spawn; /* that it came from, or NOBODY */
    int32_t age;   /* ticks awake, or dying, or into a plant's cycle */
    int8_t facing;
    uint8_t kind, blows, grace;
    uint8_t state, command; /* what its brain chose for this tick */
    bool thinks, winged, in_shell, flattened, gone;
} actor;

typedef struct world {
    int32_t tick, score, coins, lives, hits;
    outcome outcome;
    hero hero;
    fw_cell checkpoint;
    fw_cell quarry; /* where the hunters last placed the hero */
    int32_t column; /* in the middle of the screen */
    int32_t boss_health;
    int32_t next_id, actor_count;
    actor actors[MAX_ACTORS]; /* last, so that a copy can stop after those in use */
} world;

typedef struct cell_edit {
    int32_t index;
    uint8_t before, after;
} cell_edit;

enum { MAX_EDITS = 8192, MAX_EDITS_A_TICK = 8 * MAX_ACTORS };

typedef struct stage {
    const level *level;
    uint8_t *cells; /* the tiles, and then for each spawn whether it has been used */
    cell_edit edits[MAX_EDITS];
    int32_t edit_count;
    fw_level physics;
    fw_platform platforms[MAX_LIFTS];
    fw_gait gaits[ACTOR_KINDS], hero_gait, slide_gait, flyer_gait;
    uint32_t phase; /* from the seed: shifts the timing of plants and cannons */
    int32_t cannon_reload;
    effects *effects; /* NULL while the autopilot is imagining */
} stage;

static inline size_t world_size(const world *world) {
    return offsetof(struct world, actors) + (size_t)world->actor_count * sizeof(actor);
}

static inline const actor *world_find_actor(const world *world, int32_t id) {
    for (int32_t i = 0; i < world->actor_count; i++) {
        if (world->actors[i].id == id) {
            return &world->actors[i];
        }
    }
    return NULL;
}

static inline bool actor_is_enemy(const actor *actor) {
    return actor->kind <= ACTOR_BOSS;
}

static inline bool body_is_grounded(const fw_body *body) {
    return body->contacts & FW_CONTACT_BELOW;
}

static inline int32_t box_middle(fw_box box) {
    return box.x + box.width / 2;
}

static inline int32_t box_bottom(fw_box box) {
    return box.y + box.height;
}

static inline int32_t tile_of(int32_t subpixels) {
    return subpixels < 0 ? (subpixels + 1) / SUBTILE - 1 : subpixels / SUBTILE;
}

/* The cell that holds the middle of a box's feet. */
static inline fw_cell box_cell(fw_box box) {
    return (fw_cell){tile_of(box_middle(box)), tile_of(box_bottom(box) - 1)};
}

/* A box of this many pixels, standing in the middle of a cell. */
static inline fw_box box_standing(fw_cell cell, int32_t width, int32_t height) {
    return (fw_box){cell.x * SUBTILE + (TILE - width) * FW_SUBPIXELS / 2,
                    (cell.y + 1) * SUBTILE - height * FW_SUBPIXELS, width * FW_SUBPIXELS,
                    height * FW_SUBPIXELS};
}

static inline uint8_t command_toward(int32_t sign) {
    return sign < 0 ? FW_INPUT_LEFT : FW_INPUT_RIGHT;
}

/* rules.c */
bool platformer_stage_create(stage *stage, const level *level, const match_setup *setup);
void platformer_world_start(world *world, stage *stage, const match_setup *setup, fw_cell start);

/* One tick under the hero's command and those that the enemies hold. Empty the log before it has
 * less than MAX_EDITS_A_TICK of room. */
void platformer_world_tick(world *world, stage *stage, uint8_t command);

/* Puts the lifts on the stage where they are in this world. */
void platformer_place_lifts(const world *world, stage *stage);
void platformer_set_cell(stage *stage, int32_t index, uint8_t value);
void platformer_effect(stage *stage, effect_kind kind, fw_box where, fw_color color);
void platformer_sound(stage *stage, sound sound);
void platformer_award(world *world, stage *stage, fw_box where, int32_t points);

/* hero.c */
void platformer_hero_place(world *world, fw_cell cell);
void platformer_hero_tick(world *world, stage *stage, uint8_t command);
void platformer_hero_hurt(world *world, stage *stage);

/* blocks.c */
void platformer_bump_ceiling(world *world, stage *stage);
void platformer_collect_coins(world *world, stage *stage);

/* actors.c. Adding gives NULL when there are too many. */
actor *platformer_actor_add(world *world, actor_kind kind, fw_cell cell, int32_t facing);
void platformer_actor_shoot(world *world, actor_kind kind, fw_box from, int32_t facing);
void platformer_wake_column(world *world, stage *stage, int32_t column);
void platformer_actors_move(world *world, stage *stage);

/* encounters.c */
void platformer_actors_meet(world *world, stage *stage, fw_box hero_before);
void platformer_strike(world *world, stage *stage, actor *enemy);

#endif
