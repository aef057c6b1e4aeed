#include "platform/body_move.h"

fw_box fw_box_from_rect(fw_rect rect) {
    const float span = FW_MAX_LEVEL_PIXELS;
    if (!(fabsf(rect.x) <= 2 * span && fabsf(rect.y) <= 2 * span && fabsf(rect.width) <= span &&
          fabsf(rect.height) <= span)) {
        return (fw_box){0};
    }
    return (fw_box){fwi_round_subpixels(rect.x), fwi_round_subpixels(rect.y),
                    fwi_round_subpixels(rect.width), fwi_round_subpixels(rect.height)};
}

fw_rect fw_box_to_rect(fw_box box) {
    return (fw_rect){(float)box.x / FW_SUBPIXELS, (float)box.y / FW_SUBPIXELS,
                     (float)box.width / FW_SUBPIXELS, (float)box.height / FW_SUBPIXELS};
}

bool fw_level_has_room(const fw_level *level, fw_box box) {
    fwi_scene scene;
    return fwi_scene_open(&scene, level) && fwi_box_is_valid(box) &&
           fwi_scene_has_room(&scene, box);
}

bool fwi_platform_is_near(const fwi_scene *scene, const fw_body *body) {
    fw_box box = body->box;
    for (int32_t i = 0; i < scene->level.platform_count; i++) {
        const fw_platform *platform = &scene->level.platforms[i];
        int32_t across = scene->tile + abs(platform->step_x);
        int32_t upright = scene->tile + abs(platform->step_y);
        fw_box around = {box.x - across, box.y - upright, box.width + 2 * across,
                         box.height + 2 * upright};
        if (fwi_boxes_overlap(around, platform->box)) {
            return true;
        }
    }
    return false;
}

/* A body that walks on slopes keeps to them downhill and over crests, by looking as far down as
 * the steepest slope could have fallen away. */
static fwi_sweep body_descend(const fwi_scene *scene, const fw_body *body, int32_t step,
                              fwi_sweep walk) {
    int32_t reach = walk.distance + 1;
    if ((body->contacts & FW_CONTACT_BELOW) && !body->drops && reach > step) {
        fwi_sweep ground = fwi_sweep_down(scene, body->box, reach, false);
        bool sloped = ground.by_slope || walk.by_slope || (body->contacts & FW_CONTACT_SLOPE);
        if (ground.stopped && sloped) {
            return ground;
        }
    }
    return fwi_sweep_down(scene, body->box, step, body->drops);
}

void fwi_body_move_by_sweeps(const fwi_scene *scene, fw_body *body) {
    int32_t step_x = fwi_subpixels(body->velocity.x);
    int32_t step_y = fwi_subpixels(body->velocity.y);
    fw_box *box = &body->box;
    uint16_t contacts = scene->level.platform_count > 0 ? fwi_platforms_shove(scene, body) : 0;
    if (contacts & FW_CONTACT_CRUSHED) {
        body->velocity = (fw_vec2){0, 0};
    } else {
        fwi_sweep walk = fwi_walk_across(scene, box, step_x);
        if (walk.stopped) {
            contacts |= step_x > 0 ? FW_CONTACT_RIGHT : FW_CONTACT_LEFT;
            body->velocity.x = 0;
        }
        fwi_sweep upright = step_y < 0 ? fwi_sweep_up(scene, *box, -step_y)
                                       : body_descend(scene, body, step_y, walk);
        box->y += step_y < 0 ? -upright.distance : upright.distance;
        if (upright.stopped) {
            contacts |= step_y < 0 ? FW_CONTACT_ABOVE : FW_CONTACT_BELOW;
            contacts |= upright.by_slope ? FW_CONTACT_SLOPE : 0;
            body->velocity.y = 0;
        }
    }
    box->x = fwi_clamp(box->x, -FWI_MAX_PLACE, FWI_MAX_PLACE);
    box->y = fwi_clamp(box->y, -FWI_MAX_PLACE, FWI_MAX_PLACE);
    body->contacts = contacts;
}

FWI_INLINE bool body_move_among_tiles(const fw_level *level, const uint8_t *shapes, fw_body *body) {
    fw_level tiles = {level->tiles, shapes, level->width, level->height, level->tile_size};
    fwi_scene scene;
    return tiles.tiles && fwi_scene_open(&scene, &tiles) && fwi_body_move_by_corners(&scene, body);
}

/* The usual case is compiled with and without a table of shapes, so that each fits in registers. */
fw_status fw_body_move(const fw_level *level, fw_body *body) {
    bool moved = level && body && level->platform_count == 0 &&
                 (level->shapes ? body_move_among_tiles(level, level->shapes, body)
                                : body_move_among_tiles(level, NULL, body));
    return FWI_LIKELY(moved) ? FW_OK : fw_body_move_many(level, body, 1);
}

fw_status fw_body_move_many(const fw_level *level, fw_body *bodies, int32_t count) {
    fwi_scene scene;
    if (!fwi_scene_open(&scene, level) || count < 0 || (count > 0 && !bodies)) {
        return FW_BAD_ARGUMENT;
    }
    fw_status status = FW_OK;
    for (int32_t i = 0; i < count; i++) {
        if (FWI_LIKELY(fwi_body_move_by_corners(&scene, &bodies[i]))) {
            continue;
        }
        if (fwi_body_is_valid(&bodies[i])) {
            fwi_body_move_by_sweeps(&scene, &bodies[i]);
        } else {
            status = FW_BAD_ARGUMENT;
        }
    }
    return status;
}

fw_status fw_body_resize(const fw_level *level, fw_body *body, fw_vec2 size) {
    fwi_scene scene;
    fw_box box = fw_box_from_rect((fw_rect){0, 0, size.x, size.y});
    if (!fwi_scene_open(&scene, level) || !fwi_body_is_valid(body) || !fwi_box_is_valid(box)) {
        return FW_BAD_ARGUMENT;
    }
    box.x = body->box.x + (body->box.width - box.width) / 2;
    box.y = body->box.y + body->box.height - box.height;
    if (!fwi_box_is_valid(box) || !fwi_scene_has_room(&scene, box)) {
        return FW_UNREACHABLE;
    }
    if (body->contacts & FW_CONTACT_SLOPE) { /* a narrower box rests lower */
        int32_t narrowed = fwi_max(body->box.width - box.width, 0);
        fwi_sweep ground = fwi_sweep_down(&scene, box, narrowed, false);
        box.y += ground.stopped ? ground.distance : 0;
    }
    body->box = box;
    return FW_OK;
}

bool fw_body_wall_ahead(const fw_level *level, const fw_body *body, float distance) {
    fwi_scene scene;
    if (!fwi_scene_open(&scene, level) || !fwi_body_is_valid(body) || !isfinite(distance)) {
        return false;
    }
    fw_box box = body->box;
    return fwi_walk_across(&scene, &box, fwi_subpixels(distance)).stopped;
}

bool fw_body_ledge_ahead(const fw_level *level, const fw_body *body, float distance) {
    fwi_scene scene;
    if (!fwi_scene_open(&scene, level) || !fwi_body_is_valid(body) || !isfinite(distance)) {
        return false;
    }
    fw_box box = body->box;
    fw_box toe = {distance < 0 ? box.x : box.x + box.width - 1, box.y + box.height - 1, 1, 1};
    bool on_slope = body->contacts & FW_CONTACT_SLOPE;
    int32_t left = abs(fwi_subpixels(distance));
    do { /* a tile at a time, so as not to step over a pit */
        int32_t stride = fwi_min(left, scene.tile);
        fwi_sweep walk = fwi_walk_across(&scene, &toe, distance < 0 ? -stride : stride);
        fwi_sweep ground = fwi_sweep_down(&scene, toe, box.width + walk.distance, false);
        if (!ground.stopped ||
            (!ground.by_slope && !on_slope && ground.distance > scene.tile / 4)) {
            return true;
        }
        toe.y += ground.distance;
        on_slope = ground.by_slope;
        left = walk.stopped ? 0 : left - stride;
    } while (left > 0);
    return false;
}

void fw_body_draw(const fw_body *body, fw_color color, fw_draw_list *list) {
    if (!body) {
        return;
    }
    const float thick = 3;
    fw_rect box = fw_box_to_rect(body->box);
    fw_rect sides[] = {{box.x, box.y, thick, box.height},
                       {box.x + box.width - thick, box.y, thick, box.height},
                       {box.x, box.y, box.width, thick},
                       {box.x, box.y + box.height - thick, box.width, thick}};
    fw_draw_frame(list, box, 1, color);
    for (size_t side = 0; side < FWI_COUNT(sides); side++) {
        if (body->contacts & (FW_CONTACT_LEFT << side)) {
            fw_draw_rect(list, sides[side], color);
        }
    }
}
