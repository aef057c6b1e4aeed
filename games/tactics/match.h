/* One match of Tactics: the battle, the AIs that play it, and the state of the screen. */
#ifndef GAMES_TACTICS_MATCH_H
#define GAMES_TACTICS_MATCH_H

#include "common/effects.h"
#include "common/game.h"
#include "foewit/commander.h"
#include "tactics/rules.h"

typedef enum phase {
    /* A person is choosing. */
    PHASE_CHOOSE_UNIT,
    PHASE_CHOOSE_MOVE,
    PHASE_CHOOSE_ACTION,
    PHASE_CHOOSE_ITEM,
    PHASE_CHOOSE_TARGET,
    PHASE_TURN_MENU,
    /* An AI is choosing. */
    PHASE_THINK,
    PHASE_SHOW_CHOICE,
    /* Things play out. */
    PHASE_BANNER,
    PHASE_WALK,
    PHASE_ACT,
    PHASE_OVER,
} phase;

/* How long things take on the screen, in ticks. */
enum {
    BANNER_TICKS = 64,
    SHOW_CHOICE_TICKS = 20,
    STEP_TICKS = 5,
    BLOW_TICKS = 28,
    BLOW_LANDS_AT = 10,
    REPEAT_DELAY = 14,
    REPEAT_TICKS = 4,
};

/* What an enemy did last, in the order of the game's `states`. */
enum { DEED_HOLD, DEED_ADVANCE, DEED_ATTACK, DEED_HEAL, DEED_ITEM, DEED_ASLEEP, DEED_COUNT };

enum { MAX_ROUTE = MAX_UNIT_MOVE + 1 };

/* Plain data. A move stays here, out of the battle, until its action is confirmed: so taking it
 * back cannot touch the dice. */
typedef struct screen {
    phase phase;
    int32_t timer;       /* ticks in this phase */
    int32_t round, team; /* as announced, which lags behind the battle while an action plays out */
    fw_cell cursor;
    fw_vec2 focus; /* of the camera, in the grid's units */
    int32_t held_ticks;
    int32_t studied; /* the enemy whose range is shown, or FW_NOBODY */
    bool shows_danger;
    bool by_ai; /* `action` is complete, and follows the walk without a menu */
    fw_action action;
    fw_cell route[MAX_ROUTE];
    int32_t route_length;
    int32_t menu_row;
    fw_action_result result;
    request request;
    effects effects;
} screen;

/* Plain data too. */
typedef struct tally {
    int32_t ticks, carried_score;
    int64_t deed_ticks[DEED_COUNT];
    uint8_t deeds[MAX_TROOPS];
} tally;

typedef struct tactics_match {
    scenario scenario;
    uint64_t seed;
    int32_t kinds[2]; /* of commander, by team */
    difficulty difficulty;
    bool watched;
    fw_grid *grid;
    fw_battle *battle;
    const fw_unit *units; /* the battle's */
    const fw_turn *turn;
    fw_commander *commanders[2];
    tally tally;
    screen screen;
    uint8_t *counts; /* scratch for the view, one a cell */
    fw_cell *cells;  /* and MAX_MOVE_CELLS of these */
} tactics_match;

enum { MAX_MOVE_CELLS = 3 * MAX_UNIT_MOVE * (MAX_UNIT_MOVE + 1) + 1 };

/* These complete a match that has its scenario and settings; for the second, its battle too. */
fw_status tactics_deploy(tactics_match *match, fw_error *error);
fw_status tactics_start(tactics_match *match, fw_error *error);
void tactics_destroy(void *handle);

/* The one way in which people and AIs change the battle. */
void tactics_command(tactics_match *match, const fw_action *action);

/* play.c: one tick. */
void tactics_play(tactics_match *match, const game_input *input);
void tactics_enter(tactics_match *match, phase phase);
void tactics_announce(tactics_match *match);

/* Commands the screen's action, and plays it out. */
void tactics_act(tactics_match *match);

/* choose.c: one tick of the phases in which a person is choosing. */
void tactics_choose(tactics_match *match, const game_input *input);

/* save.c */
fw_status tactics_save(const void *handle, fw_stream *stream, fw_error *error);
fw_status tactics_load(fw_stream *stream, void **handle, fw_error *error);

static inline bool same_cell(fw_cell a, fw_cell b) {
    return a.x == b.x && a.y == b.y;
}

#endif
