/* The mover's usual case, inline for the loops that run it thousands of times. */
#ifndef FOEWIT_PLATFORM_BODY_MOVE_H
#define FOEWIT_PLATFORM_BODY_MOVE_H

#include "platform/scene.h"

/* Handles everything. */
void fwi_body_move_by_sweeps(const fwi_scene *scene, fw_body *body);

/* Whether a platform is, or was at the start of the tick, within a tile of the box. */
bool fwi_platform_is_near(const fwi_scene *scene, fw_box box);

/* A small, slow body well inside the level can enter only one column and one row. This also fails
 * for every body that is not valid. */
FWI_INLINE bool fwi_body_is_ordinary(const fwi_scene *scene, const fw_body *body) {
    fw_box box = body->box;
    return fwi_within(box.width, 1, scene->tile) && fwi_within(box.height, 1, 2 * scene->tile) &&
           (uint32_t)box.x < (uint32_t)scene->right && (uint32_t)box.y < (uint32_t)scene->foot &&
           fabsf(body->velocity.x) * FW_SUBPIXELS < (float)(box.width - 1) &&
           fabsf(body->velocity.y) * FW_SUBPIXELS < (float)(scene->tile - 1) &&
           !(body->contacts & FW_CONTACT_SLOPE) && !body->drops &&
           (scene->level.platform_count == 0 || !fwi_platform_is_near(scene, box));
}

/* Gives what the sweeps would from seven tiles and no loop, or returns false and changes nothing.
 * It relies on a solid tile's value having the bits of both one-way kinds. */
FWI_INLINE bool fwi_body_move_by_corners(const fwi_scene *scene, fw_body *body) {
    if (FWI_UNLIKELY(!fwi_body_is_ordinary(scene, body))) {
        return false;
    }
    fw_box box = body->box;
    int32_t step_x = fwi_round_subpixels(body->velocity.x);
    int32_t step_y = fwi_round_subpixels(body->velocity.y);
    int32_t x = box.x + step_x;
    int32_t y = box.y + step_y;
    int32_t bottom = box.y + box.height;
    if (FWI_UNLIKELY((x | y) < 0 || fwi_max(x, box.x) + box.width > scene->right ||
                     fwi_max(y, box.y) + box.height >= scene->foot)) {
        return false;
    }
    int32_t contacts = 0;
    int32_t feet = fwi_scene_cell(scene, bottom - 1);
    int32_t left = fwi_scene_cell(scene, x);
    int32_t right = fwi_scene_cell(scene, x + box.width - 1);
    int32_t front = step_x > 0 ? right : left;
    int32_t head = fwi_scene_shape(scene, front, fwi_scene_cell(scene, box.y));
    int32_t waist = fwi_scene_shape(scene, front, fwi_scene_cell(scene, box.y + box.height / 2));
    int32_t side = fwi_max(fwi_max(head, waist), fwi_scene_shape(scene, front, feet));
    if (FWI_UNLIKELY(side >= FW_TILE_SOLID)) {
        x = step_x > 0 ? front * scene->tile - box.width : (front + 1) * scene->tile;
        if (side > FW_TILE_SOLID || (step_x > 0 ? x < box.x : x > box.x)) {
            return false;
        }
        contacts = step_x > 0 ? FW_CONTACT_RIGHT : FW_CONTACT_LEFT;
        left = fwi_scene_cell(scene, x);
        right = fwi_scene_cell(scene, x + box.width - 1);
    }
    int32_t row = fwi_scene_cell(scene, step_y < 0 ? y : bottom + step_y);
    int32_t met = fwi_scene_shape(scene, left, row) | fwi_scene_shape(scene, right, row);
    int32_t beside = fwi_scene_shape(scene, left, feet) | fwi_scene_shape(scene, right, feet);
    if (FWI_UNLIKELY((met | beside) > FW_TILE_SOLID)) {
        return false;
    }
    if (step_y >= 0 && (met & FW_TILE_ONE_WAY) && row > feet) {
        y = row * scene->tile - box.height;
        contacts |= FW_CONTACT_BELOW;
        body->velocity.y = 0;
    } else if (step_y < 0 && (met & FW_TILE_CEILING) && (row + 1) * scene->tile <= box.y) {
        y = (row + 1) * scene->tile;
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
