/* The mover's usual case, inline for the loops that run it thousands of times. */
#ifndef FOEWIT_PLATFORM_BODY_MOVE_H
#define FOEWIT_PLATFORM_BODY_MOVE_H

#include "platform/scene.h"

/* Handles everything. */
void fwi_body_move_by_sweeps(const fwi_scene *scene, fw_body *body);

/* Whether a platform is, or was at the start of the tick, within a tile of the body. */
bool fwi_platform_is_near(const fwi_scene *scene, const fw_body *body);

/* A small body, moving less than its width across and a tile up or down, can enter only one column
 * and one row. No bad size or speed passes. */
FWI_INLINE bool fwi_body_is_ordinary(const fwi_scene *scene, const fw_body *body) {
    return (uint32_t)body->box.width - 1 < (uint32_t)scene->tile &&
           (uint32_t)body->box.height - 1 < 2 * (uint32_t)scene->tile &&
           fabsf(fwi_subpixels_and_a_half(body->velocity.x)) < (float)body->box.width &&
           fabsf(fwi_subpixels_and_a_half(body->velocity.y)) < (float)scene->tile &&
           !(body->contacts & FW_CONTACT_SLOPE) && !body->drops;
}

/* Whether a span lies within the tiles both before and after a step. */
FWI_INLINE bool fwi_step_stays_in(int32_t start, int32_t step, int32_t room) {
    uint32_t from = (uint32_t)start, to = from + (uint32_t)step;
    return (int64_t)(from > to ? from : to) < room;
}

/* The greatest of the shapes in a column that are level with a box of up to two tiles. */
FWI_INLINE int32_t fwi_body_side(const fwi_scene *scene, fw_box box, int32_t column) {
    int32_t head = fwi_scene_cell(scene, box.y);
    int32_t waist = fwi_scene_cell(scene, box.y + box.height / 2);
    int32_t feet = fwi_scene_cell(scene, box.y + box.height - 1);
    return fwi_max(
        fwi_max(fwi_scene_shape(scene, column, head), fwi_scene_shape(scene, column, waist)),
        fwi_scene_shape(scene, column, feet));
}

/* Gives what the sweeps would from a few tiles and no loop, or returns false and changes nothing.
 * It relies on a solid tile's value having the bits of both one-way kinds. */
FWI_INLINE bool fwi_body_move_by_corners(const fwi_scene *scene, fw_body *body) {
    if (FWI_UNLIKELY(!fwi_body_is_ordinary(scene, body))) {
        return false;
    }
    fw_box box = body->box;
    int32_t step_x = fwi_round_subpixels(body->velocity.x);
    int32_t step_y = fwi_round_subpixels(body->velocity.y);
    if (FWI_UNLIKELY(!fwi_step_stays_in(box.x, step_x, scene->right - box.width + 1) ||
                     !fwi_step_stays_in(box.y, step_y, scene->foot - box.height) ||
                     (scene->level.platform_count > 0 && fwi_platform_is_near(scene, body)))) {
        return false;
    }
    int32_t x = box.x + step_x;
    int32_t y = box.y + step_y;
    int32_t bottom = box.y + box.height;
    int32_t contacts = 0;
    int32_t left = fwi_scene_cell(scene, x);
    int32_t right = fwi_scene_cell(scene, x + box.width - 1);
    if (FWI_UNLIKELY(left * scene->tile + scene->tile <= box.x ||
                     right * scene->tile >= box.x + box.width)) {
        int32_t front = step_x > 0 ? right : left;
        int32_t side = fwi_body_side(scene, box, front);
        if (side > FW_TILE_SOLID) {
            return false;
        }
        if (side == FW_TILE_SOLID) {
            contacts = step_x > 0 ? FW_CONTACT_RIGHT : FW_CONTACT_LEFT;
            x = step_x > 0 ? front * scene->tile - box.width : (front + 1) * scene->tile;
            left = fwi_scene_cell(scene, x);
            right = fwi_scene_cell(scene, x + box.width - 1);
        }
    }
    int32_t row = fwi_scene_cell(scene, step_y < 0 ? y : y + box.height);
    int32_t met = fwi_scene_shape(scene, left, row) | fwi_scene_shape(scene, right, row);
    int32_t top = row * scene->tile;
    if (top != bottom) { /* its feet are inside a row, where they could be over a slope */
        int32_t feet = fwi_scene_cell(scene, bottom - 1);
        met |= (fwi_scene_shape(scene, left, feet) | fwi_scene_shape(scene, right, feet)) &
               ~FW_TILE_SOLID;
    }
    if (FWI_UNLIKELY(met > FW_TILE_SOLID)) {
        return false;
    }
    if (top >= bottom && (met & FW_TILE_ONE_WAY)) {
        y = top - box.height;
        contacts |= FW_CONTACT_BELOW;
        body->velocity.y = 0;
    } else if (top + scene->tile <= box.y && (met & FW_TILE_CEILING)) {
        y = top + scene->tile;
        contacts |= FW_CONTACT_ABOVE;
        body->velocity.y = 0;
    }
    if (contacts & (FW_CONTACT_LEFT | FW_CONTACT_RIGHT)) {
        body->velocity.x = 0;
    }
    body->box.x = x;
    body->box.y = y;
    body->contacts = (uint16_t)contacts;
    return true;
}

#endif
