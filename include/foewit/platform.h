/* Platform physics: a kinematic mover over tiles and boxes, and a character controller.
 *
 * Everything here is plain data that you own, so a copy is a snapshot and nothing allocates.
 * Lengths are in pixels and times in ticks, except that an fw_box counts whole subpixels: contact
 * is then exact, and a jump is the same jump anywhere in the level. */
#ifndef FOEWIT_PLATFORM_H
#define FOEWIT_PLATFORM_H

#include "foewit/draw.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Levels ---- */

#define FW_SUBPIXELS 256 /* in a pixel */

/* The longest side of a level or a box, in pixels. A corner may lie twice as far from zero. */
#define FW_MAX_LEVEL_PIXELS (1 << 20)

/* An upright box by its top left corner and its size, in subpixels. */
typedef struct fw_box {
    int32_t x, y, width, height;
} fw_box;

/* From pixels, to the nearest subpixel. A NaN or a value out of range gives a box of no size,
 * which every call refuses. */
FW_API fw_box fw_box_from_rect(fw_rect rect);
FW_API fw_rect fw_box_to_rect(fw_box box);

/* Slopes are floors, named as they look from left to right. Any other value is solid. */
typedef enum fw_tile {
    FW_TILE_EMPTY,
    FW_TILE_ONE_WAY, /* stops only what comes down on it */
    FW_TILE_CEILING, /* stops only what rises into it, like a hidden block */
    FW_TILE_SOLID,
    FW_TILE_RISE, /* 45 degrees */
    FW_TILE_FALL,
    FW_TILE_RISE_LOW, /* half as steep, over two tiles */
    FW_TILE_RISE_HIGH,
    FW_TILE_FALL_HIGH,
    FW_TILE_FALL_LOW,
} fw_tile;

/* A free-standing box. To move one, set its new place and its step before moving the bodies. */
typedef struct fw_platform {
    fw_box box;
    int32_t step_x, step_y; /* how far it came during this tick, in subpixels */
    bool one_way;
} fw_platform;

/* A view of your own arrays, which you may change between calls. Outside the tiles is air. */
typedef struct fw_level {
    const uint8_t *tiles;  /* row after row */
    const uint8_t *shapes; /* the fw_tile of each value in `tiles`; NULL if they are fw_tiles */
    int32_t width, height; /* in tiles */
    int32_t tile_size;     /* in pixels, from 1 to 1024 */
    bool walled;           /* the left and right edges are walls of any height */
    const fw_platform *platforms; /* each body looks at them all: give those that matter now */
    int32_t platform_count;
} fw_level;

/* Whether no solid tile, slope, wall or solid platform overlaps `box`. False for a bad argument. */
FW_API bool fw_level_has_room(const fw_level *level, fw_box box);

/* ---- Bodies ---- */

typedef enum fw_contact {
    FW_CONTACT_LEFT = 1 << 0,
    FW_CONTACT_RIGHT = 1 << 1,
    FW_CONTACT_ABOVE = 1 << 2,
    FW_CONTACT_BELOW = 1 << 3,
    FW_CONTACT_SLOPE = 1 << 4,   /* what is below is a slope */
    FW_CONTACT_CRUSHED = 1 << 5, /* a platform overlaps it, having left it no room */
} fw_contact;

/* Set the box and leave the rest zero. */
typedef struct fw_body {
    fw_box box;
    fw_vec2 velocity;  /* pixels a tick; add your own gravity */
    uint16_t contacts; /* fw_contact bits from the last move */
    bool drops;        /* falls through one-way ground while this is set */
} fw_body;

/* One tick: platforms carry or push the body, and then it moves by its velocity, across and then up
 * or down. Whatever stops it zeroes that part of the velocity. It passes through nothing at any
 * speed. A body that you put inside a solid is free to move out of it. */
FW_API fw_status fw_body_move(const fw_level *level, fw_body *body);

/* A bad body stays where it is, the rest move, and the result is FW_BAD_ARGUMENT. */
FW_API fw_status fw_body_move_many(const fw_level *level, fw_body *bodies, int32_t count);

/* Changes the size about the middle of the feet. With no room: FW_UNREACHABLE, and no change. */
FW_API fw_status fw_body_resize(const fw_level *level, fw_body *body, fw_vec2 size);

/* Probes the next `distance` pixels to the right, or to the left if it is negative. A slope is
 * neither a wall nor a ledge. False for a bad argument. */
FW_API bool fw_body_wall_ahead(const fw_level *level, const fw_body *body, float distance);
FW_API bool fw_body_ledge_ahead(const fw_level *level, const fw_body *body, float distance);

/* The box, with its touching sides marked, in pixels. */
FW_API void fw_body_draw(const fw_body *body, fw_color color, fw_draw_list *list);

/* ---- Characters ---- */

/* How a character moves. Zero is a real value here, so start from a preset. Speeds are pixels a
 * tick, positive, and at most 4096. */
typedef struct fw_gait {
    float gravity;         /* added to the speed of falling each tick */
    float fall_speed;      /* the fastest fall */
    float acceleration;    /* each tick that a direction is held, on the ground or off it */
    float ground_friction; /* the share of speed kept each tick while coasting or turning */
    float air_resistance;  /* the same, off the ground */
    float run_speed;       /* the fastest across */
    float sprint_speed;    /* the same, while FW_INPUT_SPRINT is held */
    float jump_speed;      /* upward, as it leaves the ground */
    float jump_cut;        /* the share of a jump's speed kept when the button is let go */
    float corner_nudge;    /* pixels by which a rising head slips around a corner */
    uint8_t coyote_ticks;  /* a jump still works this long after the ground has gone */
    uint8_t buffer_ticks;  /* a press this long before landing still counts */
} fw_gait;

/* Both are for tiles of 32 pixels at 60 ticks a second. The classic jump rises 126 pixels, just
 * short of four tiles, and the default one 138.6. */
FW_API fw_gait fw_gait_default(void);
FW_API fw_gait fw_gait_classic(void);

/* What is held during a tick. */
typedef enum fw_input {
    FW_INPUT_LEFT = 1 << 0,
    FW_INPUT_RIGHT = 1 << 1,
    FW_INPUT_JUMP = 1 << 2,
    FW_INPUT_SPRINT = 1 << 3,
    FW_INPUT_DROP = 1 << 4, /* through one-way ground; the bits above it are yours */
} fw_input;

/* Set the body's box and leave the rest zero. */
typedef struct fw_character {
    fw_body body;
    uint8_t coyote, buffer; /* ticks left of each grace */
    bool jump_held;
    bool rising; /* in a jump that letting go would cut short */
    bool jumped; /* left the ground during the last tick */
} fw_character;

/* One tick under `input`, a set of fw_input bits. */
FW_API fw_status fw_character_step(const fw_level *level, const fw_gait *gait,
                                   fw_character *character, uint8_t input);

/* One input for each character. Bad ones are treated as in fw_body_move_many. */
FW_API fw_status fw_character_step_many(const fw_level *level, const fw_gait *gait,
                                        fw_character *characters, const uint8_t *inputs,
                                        int32_t count);

/* Folds the whole character, body included, into `hash`. */
FW_API uint64_t fw_character_hash(uint64_t hash, const fw_character *character);

#ifdef __cplusplus
}
#endif

#endif
