/* How a ship moves, and the dodger that looks one move ahead. */
#include "bullets/danger.h"

#define SHIP_DIAGONAL 0.70710677f

enum { SHIP_REFLEX_HORIZON = 30 };

const fw_vec2 fwi_ship_directions[FW_SHIP_MOVE_COUNT] = {
    [FW_SHIP_STAY] = {0, 0},
    [FW_SHIP_RIGHT] = {1, 0},
    [FW_SHIP_DOWN_RIGHT] = {SHIP_DIAGONAL, SHIP_DIAGONAL},
    [FW_SHIP_DOWN] = {0, 1},
    [FW_SHIP_DOWN_LEFT] = {-SHIP_DIAGONAL, SHIP_DIAGONAL},
    [FW_SHIP_LEFT] = {-1, 0},
    [FW_SHIP_UP_LEFT] = {-SHIP_DIAGONAL, -SHIP_DIAGONAL},
    [FW_SHIP_UP] = {0, -1},
    [FW_SHIP_UP_RIGHT] = {SHIP_DIAGONAL, -SHIP_DIAGONAL},
};

static bool ship_move_is_valid(fw_ship_move move) {
    return (unsigned)move < FW_SHIP_MOVE_COUNT;
}

bool fwi_ship_is_valid(const fw_ship *ship) {
    bool valid = ship && fwi_bullet_point_fits(ship->position) &&
                 fwi_bullet_length_fits(ship->radius) && fwi_bullet_length_fits(ship->speed) &&
                 fwi_bullet_rect_fits(ship->walls) && ship->safe_frames >= 0 && ship->delay >= 0 &&
                 ship->delay <= FW_MAX_DODGE_FRAMES && (ship->delay == 0 || ship->pending);
    for (int32_t i = 0; valid && i < ship->delay; i++) {
        valid = ship_move_is_valid(ship->pending[i]);
    }
    /* Without this, forgetting the walls would silently pin the ship to the origin. */
    return valid && (ship->walls.width > 0 || ship->walls.height > 0);
}

fw_vec2 fw_ship_step(const fw_ship *ship, fw_ship_move move) {
    if (!ship) {
        return (fw_vec2){0};
    }
    return fwi_ship_after(ship, ship->position, ship_move_is_valid(move) ? (int)move : 0, 1);
}

fw_vec2 fwi_ship_after_delay(const fw_ship *ship) {
    fw_vec2 at = fwi_ship_after(ship, ship->position, FW_SHIP_STAY, 0);
    for (int32_t i = 0; i < ship->delay; i++) {
        at = fwi_ship_after(ship, at, (int)ship->pending[i], 1);
    }
    return at;
}

fw_status fw_dodge_reflex(const fw_ship *ship, const fw_bullet_arrays *bullets,
                          const float *bonuses, float caution, fw_ship_move *move) {
    if (!move || !fwi_ship_is_valid(ship) || !fwi_bullet_arrays_are_valid(bullets) ||
        !fwi_bullet_length_fits(caution)) {
        return FW_BAD_ARGUMENT;
    }
    fw_vec2 start = fwi_ship_after_delay(ship);
    fw_hitbox places[FW_SHIP_MOVE_COUNT];
    fw_danger dangers[FW_SHIP_MOVE_COUNT] = {0};
    for (int i = 0; i < FW_SHIP_MOVE_COUNT; i++) {
        places[i] = (fw_hitbox){fwi_ship_after(ship, start, i, 1), .radius = ship->radius};
    }
    fwi_danger_add(bullets, places, FW_SHIP_MOVE_COUNT, ship->radius + ship->speed, ship->delay,
                   SHIP_REFLEX_HORIZON, dangers);
    float best = -INFINITY;
    *move = FW_SHIP_STAY;
    for (int i = 0; i < FW_SHIP_MOVE_COUNT; i++) {
        float score = (bonuses ? bonuses[i] : 0) - caution * dangers[i].level;
        if (score > best && fwi_ship_can(ship, i)) {
            best = score;
            *move = (fw_ship_move)i;
        }
    }
    return FW_OK;
}
