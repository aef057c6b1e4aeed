/* What moving platforms do to a body. They are all at their new places already, and where each one
 * came from tells which side of it the body belongs on. */
#include "platform/scene.h"

bool fwi_platforms_are_valid(const fw_level *level) {
    bool valid = level->platforms && level->platform_count > 0;
    for (int32_t i = 0; valid && i < level->platform_count; i++) {
        const fw_platform *platform = &level->platforms[i];
        valid = fwi_box_is_valid(platform->box) &&
                fwi_within(platform->step_x, -FWI_MAX_SPAN / 4, FWI_MAX_SPAN / 4) &&
                fwi_within(platform->step_y, -FWI_MAX_SPAN / 4, FWI_MAX_SPAN / 4);
    }
    return valid;
}

static fw_box platform_before(const fw_platform *platform) {
    fw_box box = platform->box;
    return (fw_box){box.x - platform->step_x, box.y - platform->step_y, box.width, box.height};
}

static void platform_carry(const fwi_scene *scene, const fw_platform *platform, fw_body *body) {
    fw_box *box = &body->box;
    if (platform->step_y < 0) {
        box->y -= fwi_sweep_up(scene, *box, -platform->step_y).distance;
    }
    fwi_walk_across(scene, box, platform->step_x);
    if (platform->step_y > 0 && body->velocity.y >= 0) {
        box->y += fwi_sweep_down(scene, *box, platform->step_y, body->drops).distance;
    }
}

static uint16_t platform_push_across(const fwi_scene *scene, const fw_platform *platform,
                                     fw_box start, fw_box *box) {
    fw_box now = platform->box;
    fw_box before = platform_before(platform);
    if (platform->one_way || !fwi_spans_overlap(start.y, start.height, before.y, before.height) ||
        (!fwi_spans_overlap(box->y, box->height, before.y, before.height) &&
         !fwi_spans_overlap(box->y, box->height, now.y, now.height))) {
        return 0;
    }
    if (start.x >= before.x + before.width && box->x < now.x + now.width) {
        fwi_walk_across(scene, box, now.x + now.width - box->x);
        return FW_CONTACT_LEFT;
    }
    if (start.x + start.width <= before.x && box->x + box->width > now.x) {
        fwi_walk_across(scene, box, now.x - box->x - box->width);
        return FW_CONTACT_RIGHT;
    }
    return 0;
}

static uint16_t platform_push_upright(const fwi_scene *scene, const fw_platform *platform,
                                      fw_box start, fw_body *body) {
    fw_box *box = &body->box;
    fw_box now = platform->box;
    fw_box before = platform_before(platform);
    if (!fwi_spans_overlap(box->x, box->width, now.x, now.width) ||
        (platform->one_way && body->drops)) {
        return 0;
    }
    if (start.y + start.height <= before.y && box->y + box->height > now.y) {
        box->y -= fwi_sweep_up(scene, *box, box->y + box->height - now.y).distance;
    } else if (!platform->one_way && start.y >= before.y + before.height &&
               box->y < now.y + now.height) {
        box->y += fwi_sweep_down(scene, *box, now.y + now.height - box->y, true).distance;
        return FW_CONTACT_ABOVE;
    }
    return 0;
}

static bool platform_bears(const fw_platform *platform, const fw_body *body) {
    fw_box before = platform_before(platform);
    return body->box.y + body->box.height == before.y && !(platform->one_way && body->drops) &&
           fwi_spans_overlap(body->box.x, body->box.width, before.x, before.width);
}

uint16_t fwi_platforms_shove(const fwi_scene *scene, fw_body *body) {
    const fw_platform *platforms = scene->level.platforms;
    int32_t count = scene->level.platform_count;
    fw_box start = body->box;
    int32_t bearer = -1; /* of several, the one that ends highest */
    for (int32_t i = 0; i < count; i++) {
        if (platform_bears(&platforms[i], body) &&
            (bearer < 0 || platforms[i].box.y < platforms[bearer].box.y)) {
            bearer = i;
        }
    }
    fwi_scene others = *scene;
    if (bearer >= 0) {
        others.pusher = bearer;
        platform_carry(&others, &platforms[bearer], body);
    }
    uint16_t contacts = 0;
    for (int32_t i = 0; i < count; i++) {
        others.pusher = i;
        contacts |= platform_push_across(&others, &platforms[i], start, &body->box);
        contacts |= platform_push_upright(&others, &platforms[i], start, body);
    }
    for (int32_t i = 0; i < count; i++) {
        if (!platforms[i].one_way && fwi_boxes_overlap(body->box, platforms[i].box)) {
            contacts |= FW_CONTACT_CRUSHED;
        }
    }
    return contacts;
}
