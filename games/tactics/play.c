/* The passing of a match: banners, the AI's turns, and actions as they play out. */
#include "common/numbers.h"
#include "common/palette.h"
#include "tactics/layout.h"

/* Planner nodes in one tick, which is about a millisecond of thought. */
enum { THINKING_SLICE = 600 };

void tactics_enter(tactics_match *match, phase phase) {
    match->screen.phase = phase;
    match->screen.timer = 0;
    match->screen.menu_row = 0;
}

void tactics_announce(tactics_match *match) {
    screen *screen = &match->screen;
    screen->round = match->turn->round;
    screen->team = match->turn->team;
    screen->studied = FW_NOBODY;
    for (int32_t i = match->scenario.unit_count - 1; i >= 0; i--) {
        screen->cursor =
            fw_battle_is_ready(match->battle, i) ? match->units[i].cell : screen->cursor;
    }
    tactics_enter(match, match->turn->ending == FW_ENDING_NONE ? PHASE_BANNER : PHASE_OVER);
}

/* After an action or a banner: whoever is next. */
static void carry_on(tactics_match *match) {
    screen *screen = &match->screen;
    const fw_turn *turn = match->turn;
    bool new_side = turn->team != screen->team && !match->scenario.by_priority;
    if (turn->ending != FW_ENDING_NONE) {
        tactics_enter(match, PHASE_OVER);
    } else if (new_side || turn->round != screen->round) {
        effects_sound(&screen->effects, turn->team == TEAM_PLAYER ? SOUND_FANFARE : SOUND_ALARM);
        tactics_announce(match);
    } else {
        screen->team = turn->team;
        screen->cursor = turn->unit != FW_NOBODY ? match->units[turn->unit].cell : screen->cursor;
        tactics_enter(match, PHASE_THINK);
    }
}

void tactics_act(tactics_match *match) {
    screen *screen = &match->screen;
    tactics_command(match, &screen->action);
    if (screen->action.kind == FW_ACTION_WAIT || screen->action.kind == FW_ACTION_END_TURN) {
        carry_on(match);
    } else {
        tactics_enter(match, PHASE_ACT);
    }
}

static void think(tactics_match *match) {
    screen *screen = &match->screen;
    if (fw_commander_think(match->commanders[screen->team], THINKING_SLICE, &screen->action) !=
        FW_OK) {
        return;
    }
    const fw_action *action = &screen->action;
    screen->by_ai = true;
    fw_battle_route(match->battle, action->unit, action->to, screen->route, MAX_ROUTE,
                    &screen->route_length);
    if (action->kind == FW_ACTION_WAIT && screen->route_length == 1) {
        tactics_act(match); /* nothing to see */
    } else {
        screen->cursor = screen->route[0];
        tactics_enter(match, PHASE_SHOW_CHOICE);
    }
}

static void walk(tactics_match *match) {
    screen *screen = &match->screen;
    int32_t step = min_int(screen->timer / STEP_TICKS, screen->route_length - 1);
    screen->cursor = screen->route[step];
    if (screen->timer % STEP_TICKS == 1 && step + 1 < screen->route_length) {
        effects_sound(&screen->effects, SOUND_STEP);
    }
    if (step + 1 == screen->route_length && screen->by_ai) {
        tactics_act(match);
    } else if (step + 1 == screen->route_length) {
        tactics_enter(match, PHASE_CHOOSE_ACTION);
    }
}

static void show_blow(tactics_match *match, int32_t index) {
    effects *effects = &match->screen.effects;
    const fw_blow *blow = &match->screen.result.blows[index];
    const fw_unit *target = &match->units[blow->target];
    fw_vec2 at = fw_grid_center(match->grid, target->cell);
    if (!blow->hit) {
        effects_add(effects, (effect){EFFECT_PUFF, at, 0.3f, COLOR_SILVER});
        effects_sound(effects, SOUND_MISS);
        return;
    }
    bool kills = target->hp == 0 && index + 1 == match->screen.result.blow_count;
    effects_add(effects, kills ? (effect){EFFECT_EXPLOSION, at, 0.5f}
                               : (effect){EFFECT_SPARKS, at, 0.4f, COLOR_YELLOW});
    effects_add(effects, (effect){EFFECT_NUMBER, at, blow->critical ? 0.7f : 0.5f,
                                  blow->critical ? COLOR_YELLOW : COLOR_WHITE, -blow->damage});
    effects_sound(effects, kills ? SOUND_EXPLOSION : blow->critical ? SOUND_CLANG : SOUND_HIT);
}

static void show_blessing(tactics_match *match) {
    screen *screen = &match->screen;
    const fw_action *action = &screen->action;
    int32_t blessed = action->kind == FW_ACTION_HEAL ? action->target : action->unit;
    fw_vec2 at = fw_grid_center(match->grid, match->units[blessed].cell);
    effects_add(&screen->effects, (effect){EFFECT_RING, at, 0.8f, COLOR_LIME});
    if (screen->result.healed > 0) {
        effects_add(&screen->effects,
                    (effect){EFFECT_NUMBER, at, 0.5f, COLOR_LIME, screen->result.healed});
    }
    effects_sound(&screen->effects, screen->result.healed > 0 ? SOUND_HEAL : SOUND_POWER_UP);
}

static void play_out(tactics_match *match) {
    screen *screen = &match->screen;
    int32_t blow = screen->timer / BLOW_TICKS;
    bool lands = screen->timer % BLOW_TICKS == BLOW_LANDS_AT;
    if (blow >= max_int(screen->result.blow_count, 1)) {
        carry_on(match);
    } else if (lands && screen->action.kind == FW_ACTION_ATTACK) {
        show_blow(match, blow);
    } else if (lands) {
        show_blessing(match);
    }
}

/* The autopilot and a person may change places at any moment of the player's turn. */
static void hand_over(tactics_match *match, bool by_person) {
    phase phase = match->screen.phase;
    if (by_person && phase == PHASE_THINK) {
        tactics_enter(match, PHASE_CHOOSE_UNIT);
    } else if (!by_person && phase < PHASE_THINK) {
        tactics_enter(match, PHASE_THINK);
    }
}

static void play_phase(tactics_match *match, const game_input *input) {
    screen *screen = &match->screen;
    bool hurried = (input->pads[0].pressed & BUTTON_A) || input->clicked;
    fw_action advice;
    switch (screen->phase) {
    case PHASE_BANNER:
        if (screen->timer >= BANNER_TICKS || hurried) {
            carry_on(match);
        }
        break;
    case PHASE_THINK:
        think(match);
        break;
    case PHASE_SHOW_CHOICE:
        if (screen->timer >= SHOW_CHOICE_TICKS || (input->pads[0].held & BUTTON_A)) {
            tactics_enter(match, PHASE_WALK);
        }
        break;
    case PHASE_WALK:
        walk(match);
        break;
    case PHASE_ACT:
        play_out(match);
        break;
    case PHASE_OVER:
        break;
    default: /* the AI view shows what the autopilot would do in the person's place */
        fw_commander_think(match->commanders[TEAM_PLAYER], THINKING_SLICE, &advice);
        tactics_choose(match, input);
    }
}

static void play_at_once(tactics_match *match) {
    screen *screen = &match->screen;
    screen->round = match->turn->round;
    screen->team = match->turn->team;
    if (fw_commander_think(match->commanders[screen->team], 0, &screen->action) == FW_OK) {
        tactics_command(match, &screen->action);
        screen->cursor = screen->action.to;
        screen->focus = fw_grid_center(match->grid, screen->cursor);
    }
    tactics_enter(match, match->turn->ending == FW_ENDING_NONE ? PHASE_THINK : PHASE_OVER);
}

static void count_tick(tactics_match *match) {
    tally *tally = &match->tally;
    tally->ticks++;
    for (int32_t i = 0; i < match->scenario.unit_count; i++) {
        const fw_unit *unit = &match->units[i];
        if (unit->team == TEAM_ENEMY && unit->hp > 0) {
            tally->deed_ticks[unit->stance == FW_STANCE_ACTIVE ? tally->deeds[i] : DEED_ASLEEP]++;
        }
    }
}

void tactics_play(tactics_match *match, const game_input *input) {
    screen *screen = &match->screen;
    effects_tick(&screen->effects);
    screen->request = REQUEST_NONE;
    if (screen->phase == PHASE_OVER) {
        return;
    }
    count_tick(match);
    if (!match->watched && !(input->manual && match->turn->team == TEAM_PLAYER)) {
        play_at_once(match);
        return;
    }
    if (screen->phase == PHASE_THINK) {
        screen->team = match->turn->team;
    }
    screen->timer++;
    screen->shows_danger ^= (input->pads[0].pressed & BUTTON_C) != 0;
    hand_over(match, input->manual && screen->team == TEAM_PLAYER);
    play_phase(match, input);
    layout_follow_cursor(match);
}
