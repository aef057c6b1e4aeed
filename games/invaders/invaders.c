/* Invaders behind the interface that all the games share. */
#include "common/numbers.h"
#include "common/palette.h"
#include "foewit/hash.h"
#include "invaders/match.h"
#include "invaders/view.h"

#include <stdlib.h>

static void destroy(void *handle) {
    invaders_match *match = handle;
    if (match) {
        fw_dodger_destroy(match->brains.dodger);
        fw_agents_destroy(match->brains.aliens);
        fw_agents_destroy(match->brains.boss);
        fw_brain_destroy(match->brains.alien_brain);
        fw_brain_destroy(match->brains.boss_brain);
        invaders_destroy_world(&match->world);
        free(match);
    }
}

static fw_status start(void *handle, const match_setup *setup, fw_error *error) {
    invaders_match *match = handle;
    match->watched = setup->watched;
    match->brains = (brains){.world = &match->world, .pilot = (pilot_kind)setup->player};
    fw_status status = invaders_create_world(&match->world, setup, error);
    status = status == FW_OK ? invaders_create_aliens(&match->brains, setup->seed, error) : status;
    status = status == FW_OK ? invaders_load_boss(&match->brains, setup->seed, error) : status;
    status = status == FW_OK ? invaders_create_pilot(&match->brains) : status;
    return status == FW_OUT_OF_MEMORY ? explained(status, NULL, error) : status;
}

static ship_command read_pad(pad pad, bool on_a_line) {
    static const fw_ship_move moves[3][3] = {
        {FW_SHIP_UP_LEFT, FW_SHIP_UP, FW_SHIP_UP_RIGHT},
        {FW_SHIP_LEFT, FW_SHIP_STAY, FW_SHIP_RIGHT},
        {FW_SHIP_DOWN_LEFT, FW_SHIP_DOWN, FW_SHIP_DOWN_RIGHT},
    };
    uint8_t down = pad.held | pad.pressed;
    int across = !!(down & BUTTON_RIGHT) - !!(down & BUTTON_LEFT);
    int along = on_a_line ? 0 : !!(down & BUTTON_DOWN) - !!(down & BUTTON_UP);
    return (ship_command){moves[along + 1][across + 1], down & BUTTON_A};
}

static void think(invaders_match *match, const game_input *input) {
    brains *brains = &match->brains;
    if (match->world.now.stage == STAGE_WAVE) {
        invaders_command_aliens(brains);
    } else if (match->world.now.stage == STAGE_BOSS) {
        invaders_command_boss(brains);
    }
    if (input->manual) {
        brains->commands.ship = read_pad(input->pads[0], match->world.level != NULL);
    } else {
        invaders_command_ship(brains);
    }
    if (input->manual && match->watched) {
        invaders_advise_ship(brains);
    }
    match->has_plan = input->manual ? match->watched : brains->pilot == PILOT_AUTO;
}

static void tick(void *handle, const game_input *input) {
    invaders_match *match = handle;
    match->has_plan = false;
    if (match->world.now.outcome == OUTCOME_PLAYING) {
        think(match, input);
    }
    invaders_step_world(&match->world, &match->brains.commands);
}

static void report(const void *handle, match_report *report) {
    const invaders_match *match = handle;
    const scene *now = &match->world.now;
    *report = (match_report){(outcome)now->outcome,
                             now->tick,
                             now->score,
                             now->lives,
                             .sounds = match->world.effects.sounds,
                             .no_enemies = !match->world.level};
    for (int32_t state = 0; state < ALIEN_STATES; state++) {
        report->state_ticks[state] = match->brains.memories.state_ticks[state];
    }
}

static uint64_t hash(const void *handle) {
    const invaders_match *match = handle;
    const memories *memories = &match->brains.memories;
    uint64_t hash = fw_hash_bytes(0, &match->world.now, sizeof match->world.now);
    hash = fw_hash_bytes(hash, &memories->course, sizeof memories->course);
    hash = fw_hash_u64(hash, fw_bullets_hash(match->world.bullets));
    hash = fw_hash_u64(hash, fw_bullets_hash(match->world.shots));
    hash = fw_hash_u64(hash, fw_agents_hash(match->brains.aliens));
    return fw_hash_u64(hash, fw_agents_hash(match->brains.boss));
}

static fw_status snapshot(const void *handle, fw_stream *stream) {
    const invaders_match *match = handle;
    fw_stream_write(stream, &match->world, offsetof(world, bullets));
    fw_stream_write(stream, &match->brains.memories, sizeof match->brains.memories);
    fw_bullets_snapshot(match->world.bullets, stream);
    fw_bullets_snapshot(match->world.shots, stream);
    fw_agents_snapshot(match->brains.aliens, stream);
    return fw_agents_snapshot(match->brains.boss, stream);
}

static fw_status restore(void *handle, fw_stream *stream) {
    invaders_match *match = handle;
    match->has_plan = false;
    fw_stream_read(stream, &match->world, offsetof(world, bullets));
    fw_stream_read(stream, &match->brains.memories, sizeof match->brains.memories);
    fw_status status = fw_bullets_restore(match->world.bullets, stream);
    status = status == FW_OK ? fw_bullets_restore(match->world.shots, stream) : status;
    status = status == FW_OK ? fw_agents_restore(match->brains.aliens, stream) : status;
    return status == FW_OK ? fw_agents_restore(match->brains.boss, stream) : status;
}

static const char *check(const void *handle) {
    return invaders_check_world(&((const invaders_match *)handle)->world);
}

static void draw(const void *handle, const game_view *view) {
    const invaders_match *match = handle;
    const world *world = &match->world;
    fw_draw_rect(view->list, (fw_rect){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT}, COLOR_BLACK);
    fw_draw_rect(view->list, rect_inset(FIELD_WINDOW, -2), COLOR_SLATE);
    fw_draw_push_view(view->list, &(fw_view){{FIELD_WINDOW.x, FIELD_WINDOW.y}, 1, FIELD_WINDOW});
    invaders_draw_sky(world, view->list);
    if (view->shows_ai) {
        invaders_draw_forecast(&match->brains, match->has_plan, view->list);
    }
    invaders_draw_actors(world, view->list);
    if (view->shows_ai) {
        invaders_draw_states(&match->brains, view);
    }
    fw_draw_pop_view(view->list);
    invaders_draw_score(world, view);
    if (view->shows_ai) {
        invaders_draw_ai_key(&match->brains, view);
    } else {
        invaders_draw_guide(world, view);
    }
    fw_vec2 onto_field = {rect_center(FIELD_WINDOW).x - SCREEN_WIDTH / 2.0f, 0};
    fw_draw_push_view(view->list, &(fw_view){onto_field, 1, FIELD_WINDOW});
    invaders_draw_banner(world, view);
    fw_draw_pop_view(view->list);
}

static int32_t pick(const void *handle, fw_vec2 point) {
    const scene *now = &((const invaders_match *)handle)->world.now;
    fw_vec2 spot = {point.x - FIELD_WINDOW.x, point.y - FIELD_WINDOW.y};
    for (int32_t slot = 0; slot < MAX_ALIENS; slot++) {
        const alien *alien = &now->aliens[slot];
        if (alien->health > 0 &&
            rect_contains(rect_around(alien->at, SLOT_WIDTH, SLOT_HEIGHT), spot)) {
            return slot;
        }
    }
    bool on_boss = rect_contains(rect_around(now->boss.at, BOSS_WIDTH, BOSS_HEIGHT), spot);
    return now->boss.health > 0 && on_boss ? PICKED_BOSS : NOBODY;
}

static bool inspect(const void *handle, const game_view *view, fw_rect panel) {
    const invaders_match *match = handle;
    const scene *now = &match->world.now;
    int32_t picked = view->selected;
    bool present = picked == PICKED_BOSS
                       ? now->boss.health > 0
                       : picked >= 0 && picked < MAX_ALIENS && now->aliens[picked].health > 0;
    if (present) {
        invaders_draw_inspector(&match->brains, view, panel);
    }
    return present;
}

static const char *const *brain_files(const void *handle) {
    return ((const invaders_match *)handle)->world.level ? invaders_brain_files : NULL;
}

static fw_status reload(void *handle, fw_error *error) {
    return invaders_load_boss(&((invaders_match *)handle)->brains, 0, error);
}

static phrase describe(const void *handle) {
    const world *world = &((const invaders_match *)handle)->world;
    return phrase_format("ship %d,%d shots %d", (int)world->now.ship.x, (int)world->now.ship.y,
                         (int)fw_bullets_totals(world->shots).fired);
}

const game invaders_game = {
    .name = "invaders",
    .levels = invaders_level_names,
    .extra_levels = invaders_practice_names,
    .players = (const char *const[]){"auto", "reflex", NULL},
    .enemies = (const char *const[]){"formation", NULL},
    .states = invaders_state_names,
    .tick_limit = MATCH_TICK_LIMIT,
    .inspector = {644, 224, 372, 406}, /* below the score and the formation */
    .match_size = sizeof(invaders_match),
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
    .brains = brain_files,
    .reload = reload,
    .describe = describe,
};
