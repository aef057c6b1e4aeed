/* Tactics behind the common interface. */
#include "common/match.h"
#include "tactics/layout.h"
#include "tactics/scenario_file.h"
#include "tactics/skirmish.h"
#include "tactics/view.h"

#include <stdio.h>

enum { POINTS_FOR_A_FOE = 100, POINTS_FOR_A_SURVIVOR = 200, TICK_LIMIT = 10000000 };

static const char *const levels[] = {"lesson", "ford", "warlord", "keep", "fens", "duel", NULL};
static const char *const extra_levels[] = {"random", "random-hex", "random-priority", NULL};
static const char *const commander_names[] = {"planner", "greedy", "fuzzy", "random", NULL};
static const char *const deed_names[] = {"hold", "advance", "attack", "heal",
                                         "item", "asleep",  NULL};

extern const game tactics_game;

static bool is_built_in(const char *level) {
    return level_is_built_in(&tactics_game, &(match_setup){.level = level});
}

static fw_status read_level(const match_setup *setup, scenario *scenario, fw_error *error) {
    fw_legend *legend = NULL;
    int32_t skirmish = name_index(extra_levels, setup->level);
    content_file file;
    fw_status status = FW_OK;
    if (setup->legend) {
        status =
            fw_legend_load(&(fw_source){.name = setup->legend}, &tactics_legend, &legend, error);
    }
    if (skirmish >= 0) {
        status = skirmish_generate((skirmish_kind)skirmish, setup->seed, scenario, error);
    } else if (status == FW_OK) {
        status = scenario_load(level_open(&file, &tactics_game, setup, "scenario"), legend,
                               scenario, error);
    }
    if (is_built_in(setup->level)) {
        snprintf(scenario->title, sizeof scenario->title, "%s", setup->level);
    } else if (status == FW_OK && is_built_in(scenario->title)) {
        /* A save knows its level by the title, so an edited copy must not pass for the original. */
        snprintf(scenario->title, sizeof scenario->title, "%.*s", TITLE_SIZE - 1,
                 phrase_format("%s*", scenario->title).text);
    }
    fw_legend_destroy(legend);
    return status;
}

static fw_status start(void *handle, const match_setup *setup, fw_error *error) {
    tactics_match *match = handle;
    match->seed = setup->seed;
    match->kinds[TEAM_PLAYER] = setup->player;
    match->kinds[TEAM_ENEMY] = setup->enemy;
    match->difficulty = setup->difficulty;
    match->watched = setup->watched;
    match->tally.carried_score = setup->score;
    fw_status status = read_level(setup, &match->scenario, error);
    return status == FW_OK ? tactics_deploy(match, error) : status;
}

static void tick(void *match, const game_input *input) {
    tactics_play(match, input);
}

static void report(const void *handle, match_report *report) {
    const tactics_match *match = handle;
    const screen *screen = &match->screen;
    int32_t winner = match->turn->winner;
    *report = (match_report){.outcome = screen->phase != PHASE_OVER ? OUTCOME_PLAYING
                                        : winner == TEAM_PLAYER     ? OUTCOME_WIN
                                        : winner == TEAM_ENEMY      ? OUTCOME_LOSS
                                                                    : OUTCOME_DRAW,
                             .ticks = match->tally.ticks,
                             .score = match->tally.carried_score,
                             .sounds = screen->effects.sounds,
                             .can_cancel = screen->phase == PHASE_CHOOSE_UNIT
                                               ? screen->studied != FW_NOBODY
                                               : screen->phase < PHASE_THINK,
                             .is_decided = match->turn->ending != FW_ENDING_NONE,
                             .request = screen->request};
    for (int32_t i = 0; i < match->scenario.unit_count; i++) {
        const fw_unit *unit = &match->units[i];
        if (unit->team == TEAM_ENEMY && unit->hp == 0) {
            report->score += POINTS_FOR_A_FOE;
        } else if (unit->team == TEAM_PLAYER && unit->hp > 0 && report->outcome == OUTCOME_WIN) {
            report->score += POINTS_FOR_A_SURVIVOR;
        }
    }
    for (int32_t i = 0; i < DEED_COUNT; i++) {
        report->state_ticks[i] = match->tally.deed_ticks[i];
    }
}

static uint64_t hash(const void *match) {
    return fw_battle_hash(((const tactics_match *)match)->battle);
}

static fw_status snapshot(const void *handle, fw_stream *stream) {
    const tactics_match *match = handle;
    fw_battle_snapshot(match->battle, stream);
    fw_commander_snapshot(match->commanders[TEAM_PLAYER], stream);
    fw_commander_snapshot(match->commanders[TEAM_ENEMY], stream);
    fw_stream_write(stream, &match->tally, sizeof match->tally);
    return fw_stream_write(stream, &match->screen, sizeof match->screen);
}

static fw_status restore(void *handle, fw_stream *stream) {
    tactics_match *match = handle;
    fw_status status = fw_battle_restore(match->battle, stream);
    for (int32_t team = 0; team < 2 && status == FW_OK; team++) {
        status = fw_commander_restore(match->commanders[team], stream);
    }
    status = status == FW_OK ? fw_stream_read(stream, &match->tally, sizeof match->tally) : status;
    return status == FW_OK ? fw_stream_read(stream, &match->screen, sizeof match->screen) : status;
}

static const char *check(const void *handle) {
    const tactics_match *match = handle;
    bool someone_is_ready = false;
    for (int32_t i = 0; i < match->scenario.unit_count; i++) {
        const fw_unit *unit = &match->units[i];
        if (unit->hp < 0 || unit->hp > unit->max_hp) {
            return "a unit's hit points are out of range";
        }
        if ((fw_battle_unit_at(match->battle, unit->cell) == i) != (unit->hp > 0)) {
            return "a living unit does not hold its cell, or a dead one does";
        }
        if (!scenario_can_stand(&match->scenario, unit->movement, unit->cell)) {
            return "a unit stands on closed ground";
        }
        someone_is_ready |= fw_battle_is_ready(match->battle, i);
    }
    if (someone_is_ready != (match->turn->ending == FW_ENDING_NONE)) {
        return "nobody can act in a battle that goes on, or somebody can in one that is over";
    }
    return fw_grid_contains(match->grid, match->screen.cursor) ? NULL
                                                               : "the cursor is off the board";
}

static int32_t pick(const void *handle, fw_vec2 point) {
    const tactics_match *match = handle;
    phase phase = match->screen.phase;
    if (phase > PHASE_CHOOSE_UNIT && phase < PHASE_THINK) {
        return NOBODY; /* in the middle of a move, a click on an enemy is an order */
    }
    fw_cell cell;
    int32_t unit =
        layout_cell_at(match, point, &cell) ? fw_battle_unit_at(match->battle, cell) : FW_NOBODY;
    return unit != FW_NOBODY && match->units[unit].team == TEAM_ENEMY ? unit : NOBODY;
}

static phrase describe(const void *handle) {
    static const char *const phases[] = {
        "choose_unit", "choose_move", "choose_action", "choose_item", "choose_target", "turn_menu",
        "think",       "show_choice", "banner",        "walk",        "act",           "over"};
    const tactics_match *match = handle;
    const screen *screen = &match->screen;
    phrase choice = {""};
    if (screen->phase > PHASE_CHOOSE_UNIT && screen->phase < PHASE_TURN_MENU) {
        choice = phrase_format(" unit %d route %d", (int)screen->action.unit,
                               (int)screen->route_length - 1);
    }
    return phrase_format("%s%s at %d,%d turn %d %s", phases[screen->phase], choice.text,
                         (int)screen->cursor.x, (int)screen->cursor.y, (int)screen->round,
                         screen->team == TEAM_PLAYER ? "player" : "enemy");
}

static match_setup setup_of(const void *handle) {
    const tactics_match *match = handle;
    const char *title = match->scenario.title;
    return (match_setup){.seed = match->seed,
                         .level = is_built_in(title) ? game_level(&tactics_game, title, 0) : NULL,
                         .player = match->kinds[TEAM_PLAYER],
                         .enemy = match->kinds[TEAM_ENEMY],
                         .difficulty = match->difficulty,
                         .score = match->tally.carried_score};
}

const game tactics_game = {
    .name = "tactics",
    .levels = levels,
    .extra_levels = extra_levels,
    .players = commander_names,
    .enemies = commander_names,
    .states = deed_names,
    .tick_limit = TICK_LIMIT, /* a scenario's own limit of rounds comes first */
    .match_size = sizeof(tactics_match),
    .start = start,
    .destroy = tactics_destroy,
    .tick = tick,
    .report = report,
    .hash = hash,
    .snapshot = snapshot,
    .restore = restore,
    .check = check,
    .draw = tactics_draw,
    .pick = pick,
    .inspect = tactics_inspect,
    .save = tactics_save,
    .load = tactics_load,
    .setup_of = setup_of,
    .describe = describe,
};
