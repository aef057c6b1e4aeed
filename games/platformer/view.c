/* The camera, and the order in which the picture is painted. */
#include "platformer/view.h"

/* A level that is lower than the field sits on its bottom edge. */
static fw_view camera_of(const platformer *match) {
    fw_rect field = {0, PANEL_HEIGHT, SCREEN_WIDTH, SCREEN_HEIGHT - PANEL_HEIGHT};
    fw_vec2 size = {(float)(match->level.width * TILE), (float)(match->level.height * TILE)};
    fw_vec2 focus = {(float)box_middle(match->world.hero.character.body.box) / FW_SUBPIXELS,
                     match->scenery.focus_y};
    fw_view camera = ui_camera(field, size, focus, VIEW_SCALE);
    if (size.y * VIEW_SCALE < field.height) {
        camera.offset.y = SCREEN_HEIGHT - size.y * VIEW_SCALE;
    }
    return camera;
}

void platformer_draw(const void *opaque, const game_view *view) {
    const platformer *match = opaque;
    fw_draw_list *list = view->list;
    fw_view camera = camera_of(match);
    platformer_draw_sky(match, &camera, list);
    fw_draw_push_view(list, &camera);
    platformer_draw_backdrop(match, list);
    platformer_draw_actors(match, true, list);
    platformer_draw_tiles(match, list);
    if (view->shows_ai) { /* dimmed, so that the graph stands out */
        fw_draw_rect(list, fw_draw_visible(list), fw_color_fade(COLOR_BLACK, 0.4f));
    }
    platformer_draw_actors(match, false, list);
    effects_draw(&match->scenery.effects, list);
    platformer_draw_thoughts(match, view);
    fw_draw_pop_view(list);
    platformer_draw_tally(match, view);
    if (view->shows_ai) {
        platformer_draw_key(match, view);
    }
}

int32_t platformer_pick(const void *opaque, fw_vec2 point) {
    const float leeway = 12; /* they are small, and they move */
    const platformer *match = opaque;
    fw_view camera = camera_of(match);
    fw_vec2 place = ui_camera_to_world(&camera, point);
    for (int32_t i = 0; i < match->world.actor_count; i++) {
        const actor *actor = &match->world.actors[i];
        fw_rect box = fw_box_to_rect(actor->character.body.box);
        if (actor_is_enemy(actor) && rect_contains(rect_inset(box, -leeway), place)) {
            return actor->id;
        }
    }
    return NOBODY;
}
