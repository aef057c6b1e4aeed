/* What the dodgers share. */
#ifndef FOEWIT_BULLETS_DANGER_H
#define FOEWIT_BULLETS_DANGER_H

#include "bullets/impact.h"
#include "foewit/dodge.h"

bool fwi_bullet_arrays_are_valid(const fw_bullet_arrays *bullets);
bool fwi_ship_is_valid(const fw_ship *ship);

/* The unit vector of each move. */
extern const fw_vec2 fwi_ship_directions[FW_SHIP_MOVE_COUNT];

static inline bool fwi_ship_is_on_line(const fw_ship *ship) {
    return ship->walls.width == 0 || ship->walls.height == 0;
}

/* A ship on a line has only the moves along it. */
static inline bool fwi_ship_can(const fw_ship *ship, int move) {
    return (ship->walls.width > 0 || fwi_ship_directions[move].x == 0) &&
           (ship->walls.height > 0 || fwi_ship_directions[move].y == 0);
}

static inline fw_vec2 fwi_ship_after(const fw_ship *ship, fw_vec2 from, int move, float frames) {
    const fw_rect *walls = &ship->walls;
    fw_vec2 to = fwi_add(from, fwi_scale(fwi_ship_directions[move], ship->speed * frames));
    return (fw_vec2){fwi_clampf(to.x, walls->x, walls->x + walls->width),
                     fwi_clampf(to.y, walls->y, walls->y + walls->height)};
}

/* The speed, made safe to divide by: above zero, and not lost in rounding beside the walls. */
static inline float fwi_ship_pace(const fw_ship *ship) {
    const fw_rect *walls = &ship->walls;
    float far = fabsf(walls->x) + fabsf(walls->y) + walls->width + walls->height;
    return fwi_maxf(ship->speed, (far + 1e-3f) * 1e-6f);
}

/* Where the ship will be when a move given now is obeyed. */
fw_vec2 fwi_ship_after_delay(const fw_ship *ship);

/* Adds to each of `dangers`, for places that all lie within `reach` of the first one's centre, with
 * time counted from `delay` frames ahead. */
void fwi_danger_add(const fw_bullet_arrays *bullets, const fw_hitbox *places, int32_t count,
                    float reach, int32_t delay, int32_t horizon, fw_danger *dangers);

#endif
