/* Tanks behind the interface that all the games share. */
#include "common/palette.h"
#include "common/ui.h"
#include "tanks/match.h"
#include "tanks/view.h"

static fw_status start(void *handle, const match_setup *setup, fw_error *error) {
    tanks_match *match = handle;
    fw_status status = tanks_create_world(setup, &match->world, error);
    return status == FW_OK ? tanks_create_minds(&match->world, setup, &match->minds, error)
                           : status;
}

static void destroy(void *handle) {
    tanks_match *match = handle;
    if (match) {
        tanks_destroy_minds(&match->minds);
        tanks_destroy_world(&match->world);
        free(match);
    }
}

/* Of two direction keys held, the later wins. */
static tank_command read_pad(pad pad, heading *steering) {
    static const uint8_t keys[] = {BUTTON_UP, BUTTON_RIGHT, BUTTON_DOWN, BUTTON_LEFT, 0};
    uint8_t down = pad.held | pad.pressed;
    uint8_t fresh = down & keys[*steering] ? pad.pressed : down;
    *steering = down & keys[*steering] ? *steering : NO_HEADING;
    for (int32_t toward = 0; toward < HEADINGS; toward++) {
        *steering = fresh & keys[toward] ? (heading)toward : *steering;
    }
    return (tank_command){*steering, down & BUTTON_A};
}

static void tick(void *handle, const game_input *input) {
    tanks_match *match = handle;
    if (match->world.now.outcome == OUTCOME_PLAYING) {
        tanks_think(&match->minds);
    }
    for (int32_t slot = 0; input->manual && slot < match->world.player_count; slot++) {
        match->minds.commands[slot] = read_pad(input->pads[slot], &match->steering[slot]);
    }
    tanks_step_world(&match->world, match->minds.commands);
}

static void report(const void *handle, match_report *report) {
    const tanks_match *match = handle;
    const tally *now = &match->world.now;
    *report = (match_report){now->outcome, now->tick, now->score, now->lives,
                             .sounds = match->world.effects.sounds};
    for (int32_t state = 0; state < STATE_COUNT; state++) {
        report->state_ticks[state] = match->minds.shared.state_ticks[state];
    }
}

static uint64_t hash(const void *handle) {
    const tanks_match *match = handle;
    return tanks_hash_minds(&match->minds, tanks_hash_world(&match->world));
}

static fw_status snapshot(const void *handle, fw_stream *stream) {
    const tanks_match *match = handle;
    fw_stream_write(stream, match->steering, sizeof match->steering);
    fw_status status = tanks_snapshot_world(&match->world, stream);
    return status == FW_OK ? tanks_snapshot_minds(&match->minds, stream) : status;
}

static fw_status restore(void *handle, fw_stream *stream) {
    tanks_match *match = handle;
    fw_stream_read(stream, match->steering, sizeof match->steering);
    fw_status status = tanks_restore_world(&match->world, stream);
    return status == FW_OK ? tanks_restore_minds(&match->minds, stream) : status;
}

static const char *check(const void *handle) {
    const tanks_match *match = handle;
    return tanks_check_world(&match->world);
}

static void draw(const void *handle, const game_view *view) {
    const tanks_match *match = handle;
    const world *world = &match->world;
    fw_draw_rect(view->list, (fw_rect){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT}, COLOR_BLACK);
    fw_draw_rect(view->list, rect_inset(field_window, -4), COLOR_SLATE);
    fw_view camera = tanks_camera(world);
    fw_draw_push_view(view->list, &camera);
    tanks_draw_floor(world, view->list);
    if (view->shows_ai) {
        tanks_draw_thoughts_below(&match->minds, view);
    }
    tanks_draw_actors(world, view->list);
    tanks_draw_thoughts_above(&match->minds, view);
    fw_draw_pop_view(view->list);
    tanks_draw_score_panel(world, view);
    if (view->shows_ai) {
        tanks_draw_ai_key(&match->minds, view);
    } else {
        tanks_draw_guide_panel(world, view);
    }
}

/* The nearest enemy within reach of the point, since a small moving tank is hard to hit. */
static int32_t pick(const void *handle, fw_vec2 point) {
    const world *world = &((const tanks_match *)handle)->world;
    fw_view camera = tanks_camera(world);
    fw_vec2 spot = ui_camera_to_world(&camera, point);
    float least = TILE * TILE;
    int32_t picked = NOBODY;
    for (int32_t slot = world->first_enemy; slot < world->tank_count; slot++) {
        fw_vec2 center = in_cells(tank_center(&world->tanks[slot]));
        fw_vec2 apart = {center.x - spot.x, center.y - spot.y};
        if (world->tanks[slot].health > 0 && apart.x * apart.x + apart.y * apart.y < least) {
            least = apart.x * apart.x + apart.y * apart.y;
            picked = slot;
        }
    }
    return rect_contains(field_window, point) ? picked : NOBODY;
}

static bool inspect(const void *handle, const game_view *view, fw_rect panel) {
    const tanks_match *match = handle;
    const world *world = &match->world;
    bool present = is_enemy(world, view->selected) && view->selected < world->tank_count &&
                   world->tanks[view->selected].health > 0;
    if (present) {
        tanks_draw_inspector(&match->minds, view, panel);
    }
    return present;
}

static phrase describe(const void *handle) {
    static const char *const headings[] = {"up", "right", "down", "left"};
    const tank *player = &((const tanks_match *)handle)->world.tanks[0];
    return phrase_format("at %d,%d facing %s%s", (int)player->stand.x, (int)player->stand.y,
                         headings[player->facing], player->reloading > 0 ? ", firing" : "");
}

static const char *const *brain_files(const void *handle) {
    return tanks_brain_files(&((const tanks_match *)handle)->minds);
}

static fw_status reload(void *handle, fw_error *error) {
    tanks_match *match = handle;
    return tanks_load_brain(&match->minds, error);
}

const game tanks_game = {
    .name = "tanks",
    .levels = tanks_levels,
    .extra_levels = tanks_extra_levels,
    .players = (const char *const[]){"auto", NULL},
    .enemies = (const char *const[]){"squad", "tree", "solo", "classic", NULL},
    .states = tanks_state_names,
    .tick_limit = MATCH_TICK_LIMIT,
    .takes_two_players = true,
    .inspector = {644, 8, 370, 624}, /* over both panels, which leaves the field clear */
    .match_size = sizeof(tanks_match),
    .start = start,
    .destroy = destroy,
    .tick = tick,
    .report = report,
    .hash = hash,
    .snapshot = snapshot,
    .restore = restore,
    .check = check,
    .draw = draw,
    .pick = pick,
    .inspect = inspect,
    .describe = describe,
    .brains = brain_files,
    .reload = reload,
};
