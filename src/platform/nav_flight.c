/* Flying one edge, and finding the way to fly it. */
#include "platform/body_move.h"
#include "platform/nav.h"

/* Pixels by which a jump should clear its landing. */
#define FLIGHT_CLEARANCE 10.0f

fw_character fwi_nav_stand(const fw_nav_graph *graph, fw_cell cell) {
    int32_t floor = graph->nodes[fwi_nav_index(graph, cell)].floor;
    fw_box box = {fwi_nav_left(graph, cell.x), floor - graph->height, graph->width, graph->height};
    bool sloped = fwi_sweep_down(&graph->scene, box, 0, false).by_slope;
    return (fw_character){
        .body = {.box = box, .contacts = FW_CONTACT_BELOW | (sloped ? FW_CONTACT_SLOPE : 0)}};
}

/* This tick's step and all the steps of braking after it, in pixels. */
static float flight_stopping(const fw_nav_graph *graph, float speed) {
    return speed + fwi_maxf(speed * (speed - graph->gait.acceleration) * graph->braking, 0);
}

uint8_t fwi_nav_steer_to(const fw_nav_graph *graph, const fw_character *character, int32_t column) {
    int32_t gap = fwi_nav_left(graph, column) - character->body.box.x;
    int32_t sign = gap < 0 ? -1 : 1;
    float speed = character->body.velocity.x * (float)sign;
    float room = (float)abs(gap) / FW_SUBPIXELS + graph->gait.acceleration / 2;
    float faster = fwi_minf(speed + graph->gait.acceleration, graph->top_speed);
    if (speed < 0 || (gap != 0 && flight_stopping(graph, faster) < room - 1.0f / FW_SUBPIXELS)) {
        return fwi_nav_toward(graph, sign);
    }
    return flight_stopping(graph, speed) < room ? 0 : fwi_nav_toward(graph, -sign);
}

static uint8_t flight_input(const fw_nav_graph *graph, const fw_nav_edge *edge, int32_t tick,
                            const fw_character *character) {
    bool jumps = tick >= edge->jump_tick && tick < edge->jump_tick + edge->jump_ticks;
    uint8_t input =
        tick < edge->lead_ticks ? edge->lead : fwi_nav_steer_to(graph, character, edge->to.x);
    return input | (jumps ? FW_INPUT_JUMP : 0);
}

uint8_t fw_nav_graph_steer(const fw_nav_graph *graph, const fw_nav_edge *edge, int32_t tick,
                           const fw_character *character) {
    bool valid = graph && edge && character && fwi_box_is_valid(character->body.box) &&
                 fwi_within(edge->to.x, -1, graph->scene.level.width);
    return valid ? flight_input(graph, edge, tick, character) : 0;
}

/* Whether a body stands on the same stretch of ground as a node, as far as heights can tell. */
static bool flight_is_level_with(const fw_nav_graph *graph, const fw_body *body, fw_cell cell) {
    int32_t across = abs(body->box.x - fwi_nav_left(graph, cell.x));
    int32_t slack =
        body->contacts & FW_CONTACT_SLOPE ? across : fwi_min(across, graph->scene.tile / 2);
    int32_t floor = graph->nodes[fwi_nav_index(graph, cell)].floor;
    return abs(body->box.y + body->box.height - floor) <= slack + 1;
}

/* On plain ground it is enough to be able to stop within the cell. Anywhere else something may
 * still be in the way, so the body has to be on the spot. */
static bool flight_is_home(const fw_nav_graph *graph, const fw_body *body, fw_cell cell) {
    int32_t gap = fwi_nav_left(graph, cell.x) - body->box.x;
    int32_t floor = graph->nodes[fwi_nav_index(graph, cell)].floor;
    bool plain = fwi_nav_is_plain(graph) && !(body->contacts & FW_CONTACT_SLOPE) &&
                 body->box.y + body->box.height == floor &&
                 floor == (cell.y + 1) * graph->scene.tile;
    int32_t leeway = plain ? graph->scene.tile / 2 : fwi_nav_hair(graph);
    float slide = copysignf(flight_stopping(graph, fabsf(body->velocity.x)), body->velocity.x);
    return abs(gap) < leeway && abs(gap - fwi_subpixels(slide)) < leeway;
}

fw_status fwi_nav_progress(const fw_nav_graph *graph, const fw_nav_edge *edge, int32_t tick,
                           const fw_character *character) {
    const fw_body *body = &character->body;
    int32_t tile = graph->scene.tile;
    int32_t gap = fwi_nav_left(graph, edge->to.x) - body->box.x;
    bool has_jumped = edge->kind == FW_NAV_JUMP && tick > edge->jump_tick;
    bool will_jump = edge->kind == FW_NAV_JUMP && !has_jumped;
    int32_t depth = body->box.y + body->box.height - (edge->to.y + 1) * tile;
    if (tick >= FWI_NAV_MAX_TICKS || abs(gap) > graph->range * tile ||
        !fwi_within(depth, -graph->above * tile, graph->below * tile)) {
        return FW_UNREACHABLE;
    }
    if (!(body->contacts & FW_CONTACT_BELOW)) {
        int32_t floor = graph->nodes[fwi_nav_index(graph, edge->to)].floor;
        bool sunk = body->velocity.y > 0 && body->box.y + body->box.height > floor + tile / 2;
        return edge->kind == FW_NAV_WALK || (sunk && !will_jump) ? FW_UNREACHABLE : FW_PENDING;
    }
    if (will_jump) {
        return FW_PENDING;
    }
    if (flight_is_level_with(graph, body, edge->to)) {
        if (tick >= edge->lead_ticks && flight_is_home(graph, body, edge->to)) {
            return FW_OK;
        }
    } else if (has_jumped ||
               (edge->kind != FW_NAV_WALK && !flight_is_level_with(graph, body, edge->from))) {
        return FW_UNREACHABLE;
    }
    bool stuck = (body->contacts & (FW_CONTACT_LEFT | FW_CONTACT_RIGHT)) ||
                 (body->velocity.x == 0 && tick > edge->lead_ticks &&
                  fwi_nav_steer_to(graph, character, edge->to.x) == 0);
    return stuck ? FW_UNREACHABLE : FW_PENDING;
}

fwi_nav_flight fwi_nav_fly(const fw_nav_graph *graph, const fw_nav_edge *edge, fw_character start) {
    fwi_nav_flight flight = {0};
    fw_status progress = FW_PENDING;
    while (progress == FW_PENDING) {
        uint8_t input = flight_input(graph, edge, flight.ticks++, &start);
        fwi_character_step(&graph->scene, &graph->gait, &start, input);
        flight.brushed |= (start.body.contacts & ~FW_CONTACT_BELOW) != 0;
        flight.bumped |= (start.body.contacts & FW_CONTACT_ABOVE) != 0;
        progress = fwi_nav_progress(graph, edge, flight.ticks, &start);
    }
    flight.landed = progress == FW_OK;
    flight.perched = !flight.landed && start.body.contacts == FW_CONTACT_BELOW &&
                     start.body.box.y + start.body.box.height <
                         graph->nodes[fwi_nav_index(graph, edge->to)].floor;
    return flight;
}

bool fwi_nav_has_margin(const fw_nav_graph *graph, const fw_nav_edge *edge,
                        const fw_character *start) {
    for (int32_t sign = -1; sign <= 1; sign += 2) {
        fw_character beside = *start;
        beside.body.velocity.x = (float)sign * graph->gait.acceleration / 2;
        fwi_body_move_by_sweeps(&graph->scene, &beside.body);
        beside.body.velocity.x = 0;
        if (!fwi_nav_fly(graph, edge, beside).landed) {
            return false;
        }
    }
    return true;
}

/* ---- Estimates, which only choose what to try ---- */

static float flight_fall_ticks(const fw_gait *gait, float height) {
    float speeding = gait->fall_speed * gait->fall_speed / (2 * gait->gravity);
    return height < speeding
               ? sqrtf(2 * height / gait->gravity)
               : gait->fall_speed / gait->gravity + (height - speeding) / gait->fall_speed;
}

/* The time in the air of a jump that is held for `held` ticks. */
static float flight_hop_ticks(const fw_gait *gait, float held, float rise) {
    float left = gait->jump_speed - gait->gravity * held;
    float coast = left * gait->jump_cut;
    float apex =
        held * (gait->jump_speed + left + gait->gravity) / 2 + coast * coast / (2 * gait->gravity);
    return apex < rise ? -1 : held + coast / gait->gravity + flight_fall_ticks(gait, apex - rise);
}

float fwi_nav_air_ticks(const fw_gait *gait, float rise) {
    return flight_hop_ticks(gait, gait->jump_speed / gait->gravity, rise - 1);
}

/* From rest, at full effort. */
static float flight_run_ticks(const fw_nav_graph *graph, float distance) {
    float speeding = graph->top_speed * graph->top_speed * graph->braking;
    return distance < speeding ? sqrtf(2 * fwi_maxf(distance, 0) / graph->gait.acceleration)
                               : (distance + speeding) / graph->top_speed;
}

static uint8_t flight_ticks(float ticks) {
    return (uint8_t)fwi_clampf(ticks, 0, UINT8_MAX);
}

/* ---- The ways to try ---- */

typedef struct flight_trial {
    const fw_nav_graph *graph;
    fw_character start;
    bool needs_margin;
    fw_nav_edge *edge;
    float rise, distance; /* in pixels, from node to node */
    float overhang;       /* how far the character goes before it leaves its tile */
    uint8_t toward, full_hold;
    fwi_nav_flight result;
} flight_trial;

static bool flight_try(flight_trial *trial, fw_nav_edge way) {
    way.from = trial->edge->from;
    way.to = trial->edge->to;
    fwi_nav_flight flight = fwi_nav_fly(trial->graph, &way, trial->start);
    if (flight.landed && trial->needs_margin) {
        flight.landed = fwi_nav_has_margin(trial->graph, &way, &trial->start);
    }
    flight.bumped |= trial->result.bumped;
    trial->result = flight;
    if (flight.landed) {
        way.ticks = (uint16_t)flight.ticks;
        *trial->edge = way;
    }
    return flight.landed;
}

static bool flight_try_jump(flight_trial *trial, float when, uint8_t hold, uint8_t lead,
                            float lead_ticks) {
    return flight_try(trial, (fw_nav_edge){.kind = FW_NAV_JUMP,
                                           .lead = lead,
                                           .lead_ticks = flight_ticks(lead_ticks),
                                           .jump_tick = flight_ticks(when),
                                           .jump_ticks = hold});
}

/* The shortest press that looks as if it would clear the landing and last for `ticks`. */
static uint8_t flight_least_hold(const flight_trial *trial, float ticks) {
    float rise = trial->rise + FLIGHT_CLEARANCE;
    int32_t hold = 1;
    while (hold < trial->full_hold &&
           flight_hop_ticks(&trial->graph->gait, (float)hold, rise) < fwi_maxf(ticks, 0)) {
        hold++;
    }
    return (uint8_t)fwi_min(hold, trial->full_hold);
}

/* A low jump, which is quicker, and then the highest. */
static bool flight_try_standing(flight_trial *trial) {
    const float landing_early = 0.8f; /* the last of the braking can be done on the ground */
    float there_and_stop = 2 * flight_run_ticks(trial->graph, trial->distance / 2);
    uint8_t hold = flight_least_hold(trial, there_and_stop * landing_early);
    return (hold < trial->full_hold && flight_try_jump(trial, 0, hold, 0, 0)) ||
           flight_try_jump(trial, 0, trial->full_hold, 0, 0);
}

/* From the very brink, or from the air beyond it; braking before the landing, or only after it. */
static bool flight_try_running(flight_trial *trial) {
    float brink = flight_run_ticks(trial->graph, trial->overhang) - 1;
    float late = brink + (float)trial->graph->gait.coyote_ticks;
    float across = flight_run_ticks(trial->graph, trial->distance - trial->overhang);
    if (flight_try_jump(trial, late, trial->full_hold, trial->toward, late)) {
        return true;
    }
    float braking = trial->graph->top_speed / trial->graph->gait.acceleration;
    bool is_tight = across + braking > late + fwi_nav_air_ticks(&trial->graph->gait, trial->rise);
    bool cramped = trial->result.bumped || trial->result.brushed;
    uint8_t low_hold = flight_least_hold(trial, across - late);
    return (is_tight && across > late &&
            flight_try_jump(trial, late, trial->full_hold, trial->toward, across)) ||
           (cramped && !trial->result.perched &&
            flight_try_jump(trial, brink, trial->full_hold, trial->toward, across)) ||
           (cramped && low_hold < trial->full_hold &&
            flight_try_jump(trial, late, low_hold, trial->toward, across));
}

/* Up first and across later, to get around an overhang. */
static bool flight_try_rising(flight_trial *trial) {
    const fw_gait *gait = &trial->graph->gait;
    float climb = 2 * gait->jump_speed / gait->gravity - fwi_nav_air_ticks(gait, trial->rise);
    float wait = climb - flight_run_ticks(trial->graph, trial->distance - trial->overhang);
    return wait >= 1 && flight_try_jump(trial, 0, trial->full_hold, 0, wait);
}

/* Out from a brink and back, to a place that is above or below this one. */
static bool flight_try_turning(flight_trial *trial, int32_t sign) {
    const fw_nav_graph *graph = trial->graph;
    float brink = flight_run_ticks(graph, trial->overhang);
    uint8_t away = fwi_nav_toward(graph, sign);
    if (trial->rise < 0) {
        bool landed = false;
        for (int32_t more = -1; more <= 1 && !landed; more++) { /* as gently as will get it off */
            uint8_t ticks = flight_ticks(brink + (float)more);
            landed = flight_try(
                trial, (fw_nav_edge){.kind = FW_NAV_FALL, .lead = away, .lead_ticks = ticks});
        }
        return landed;
    }
    float clear = flight_run_ticks(graph, (trial->overhang + trial->distance) * 0.7f);
    return flight_try_jump(trial, fwi_minf(clear, brink) - 1, trial->full_hold, away, clear + 1);
}

fwi_nav_flight fwi_nav_find_way(const fw_nav_graph *graph, fw_nav_edge *edge,
                                const fw_character *start) {
    const fwi_nav_node *from = fwi_nav_node_at(graph, edge->from);
    int32_t columns = edge->to.x - edge->from.x;
    flight_trial trial = {
        .graph = graph,
        .start = start ? *start : fwi_nav_stand(graph, edge->from),
        .needs_margin = !start,
        .edge = edge,
        .rise = (float)(from->floor - fwi_nav_node_at(graph, edge->to)->floor) / FW_SUBPIXELS,
        .distance = (float)(abs(columns) * graph->scene.level.tile_size),
        .overhang = (float)(graph->scene.tile + graph->width) / (2 * FW_SUBPIXELS),
        .toward = fwi_nav_toward(graph, columns),
        .full_hold = flight_ticks(graph->gait.jump_speed / graph->gait.gravity + 1)};
    bool at_brink = columns != 0 && from->walks[columns > 0] == FWI_NAV_NONE;
    bool lower = trial.rise < 0;
    bool done = false;
    if (lower && columns == 0) {
        done = flight_try(
            &trial, (fw_nav_edge){.kind = FW_NAV_DROP, .lead = FW_INPUT_DROP, .lead_ticks = 1});
    } else if (!lower || at_brink) {
        done = (lower && flight_try(&trial, (fw_nav_edge){.kind = FW_NAV_FALL})) ||
               flight_try_standing(&trial) ||
               (trial.result.bumped && trial.rise > 0 && flight_try_rising(&trial)) ||
               (at_brink && (trial.result.bumped || (abs(columns) > 2 && !trial.result.perched)) &&
                flight_try_running(&trial));
    }
    for (int32_t side = 0; side < 2 && !done && trial.rise != 0 && abs(columns) <= 2; side++) {
        int32_t sign = side ? 1 : -1;
        bool beyond = lower ? columns * sign <= 0 : columns * sign >= 0 && trial.result.bumped;
        done = beyond && from->walks[side] == FWI_NAV_NONE && flight_try_turning(&trial, sign);
    }
    return trial.result;
}
