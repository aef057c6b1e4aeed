/* Following a search. An edge is proved from rest, but a character seldom is at rest, so each
 * flight is rehearsed from its true state. It takes off as soon as a rehearsal lands, and until
 * then brakes for the spot that the edge was proved from. */
#include "platform/nav_search.h"

#include "foewit/hash.h"

enum {
    FOLLOW_EARLY_CELLS = 2, /* how far before its spot a jump may start */
    FOLLOW_ESCAPE_CELLS = 2,
    FOLLOW_SHUFFLES = 12,
    FOLLOW_SHUFFLE_TICKS = 90,
};

static const fwi_nav_arc *follow_next(const fw_nav_search *search, int32_t node) {
    int32_t arc = search->marks[node].next;
    return arc == FWI_NAV_NONE ? NULL : &search->graph->arcs[arc];
}

/* UINT64_MAX for a cell about which the search has nothing to say. */
static uint64_t follow_cost(const fw_nav_search *search, fw_cell cell) {
    fw_nav_reach reach;
    fw_status status = fw_nav_search_reach(search, cell, &reach);
    return status == FW_OK || status == FW_PARTIAL
               ? search->marks[fwi_nav_index(search->graph, cell)].cost
               : UINT64_MAX;
}

static uint8_t follow_take_off(const fw_nav_graph *graph, fw_nav_pilot *pilot, fw_nav_edge edge,
                               const fw_character *character) {
    *pilot = (fw_nav_pilot){edge, 1};
    return fw_nav_graph_steer(graph, &edge, 0, character);
}

/* For a character that is wedged somewhere that is no node: a flight to the best node in reach. */
static uint8_t follow_escape(const fw_nav_search *search, fw_nav_pilot *pilot,
                             const fw_character *character, fw_cell node) {
    enum { SIDE = 2 * FOLLOW_ESCAPE_CELLS + 1 };
    const fw_nav_graph *graph = search->graph;
    uint64_t least = UINT64_MAX;
    uint8_t input = 0;
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        fw_nav_edge edge = {
            node,
            {node.x + i / SIDE - FOLLOW_ESCAPE_CELLS, node.y + i % SIDE - FOLLOW_ESCAPE_CELLS}};
        uint64_t cost = follow_cost(search, edge.to);
        if (cost < least && fwi_nav_find_way(graph, &edge, character).landed) {
            least = cost;
            input = follow_take_off(graph, pilot, edge, character);
        }
    }
    return input;
}

/* Whether `edge` lands from where a shuffle leaves the character at rest. */
static bool follow_shuffle_helps(const fw_nav_graph *graph, const fw_nav_edge *shuffle,
                                 const fw_nav_edge *edge, fw_character character) {
    for (int32_t tick = 0; tick < FOLLOW_SHUFFLE_TICKS; tick++) {
        uint8_t input = fw_nav_graph_steer(graph, shuffle, tick, &character);
        if (input == 0 && character.body.velocity.x == 0) {
            return fwi_nav_fly(graph, edge, character).landed;
        }
        fwi_character_step(&graph->scene, &graph->gait, &character, input);
    }
    return false;
}

/* A hair to one side of its spot can spoil a narrow flight. A few steps away and back end on
 * another hair: one that works if there is any, or else one picked by where it stands. */
static fw_nav_edge follow_shuffle(const fw_nav_graph *graph, const fw_nav_edge *edge,
                                  const fw_character *character) {
    uint64_t lot = fw_hash_u64(0, (uint32_t)character->body.box.x) % FOLLOW_SHUFFLES;
    fw_nav_edge shuffle = {edge->from, edge->from, .kind = FW_NAV_WALK};
    for (uint64_t i = lot; i < lot + FOLLOW_SHUFFLES; i++) {
        shuffle.lead = fwi_nav_toward(graph, i % 2 ? 1 : -1);
        shuffle.lead_ticks = (uint8_t)(1 + i % FOLLOW_SHUFFLES / 2);
        if (follow_shuffle_helps(graph, &shuffle, edge, *character)) {
            break;
        }
    }
    return shuffle;
}

/* One that is past a fork in the ground has to go back to the middle of its cell, from which the
 * walk was proved. */
static bool follow_is_off_track(const fw_nav_graph *graph, const fw_nav_edge *edge,
                                const fw_character *character) {
    int32_t past =
        (character->body.box.x - fwi_nav_left(graph, edge->from.x)) * (edge->to.x - edge->from.x);
    return edge->kind == FW_NAV_WALK && (character->body.contacts & FW_CONTACT_SLOPE) &&
           past > fwi_subpixels(graph->gait.acceleration / 2) && fwi_nav_forks(graph, edge->to) &&
           !fwi_nav_fly(graph, edge, *character).landed;
}

/* The input for a character that stands on `node`, which is not the end. May start a flight. */
static uint8_t follow_from(const fw_nav_search *search, fw_nav_pilot *pilot,
                           const fw_character *character, fw_cell node) {
    const fw_nav_graph *graph = search->graph;
    float stopping = graph->top_speed * graph->top_speed * graph->braking;
    float sight = stopping / (float)graph->scene.level.tile_size + FOLLOW_EARLY_CELLS;
    const fwi_nav_arc *arc = follow_next(search, fwi_nav_index(graph, node));
    if (follow_is_off_track(graph, &arc->edge, character)) {
        return fwi_nav_steer_to(graph, character, node.x);
    }
    int32_t way = arc->edge.to.x - node.x;
    int32_t spot = node.x;
    int32_t walks = 0;
    for (; arc && arc->edge.kind == FW_NAV_WALK && arc->edge.to.x == spot + way &&
           (float)walks < sight;
         walks++) {
        spot = arc->edge.to.x;
        arc = follow_next(search, arc->to);
    }
    uint8_t approach = fwi_nav_steer_to(graph, character, spot);
    bool settled = approach == 0 && character->body.velocity.x == 0;
    bool takes_off = arc && arc->edge.kind != FW_NAV_WALK &&
                     walks <= (arc->edge.kind == FW_NAV_JUMP ? FOLLOW_EARLY_CELLS : 0);
    if (takes_off && arc->edge.kind == FW_NAV_LINK) {
        return settled ? FW_INPUT_DROP : approach;
    }
    if (takes_off) {
        fw_nav_edge edge = arc->edge;
        if (fwi_nav_fly(graph, &edge, *character).landed ||
            (settled && fwi_nav_find_way(graph, &edge, character).landed)) {
            return follow_take_off(graph, pilot, edge, character);
        }
    }
    uint16_t wall = approach & FW_INPUT_LEFT ? FW_CONTACT_LEFT : FW_CONTACT_RIGHT;
    if (approach != 0 && (character->body.contacts & wall)) {
        return follow_escape(search, pilot, character, node);
    }
    return settled && takes_off
               ? follow_take_off(graph, pilot, follow_shuffle(graph, &arc->edge, character),
                                 character)
               : approach;
}

fw_status fw_nav_search_follow(const fw_nav_search *search, fw_nav_pilot *pilot,
                               const fw_character *character, uint8_t *input) {
    if (!search || !pilot || !character || !input || !fwi_body_is_valid(&character->body)) {
        return FW_BAD_ARGUMENT;
    }
    const fw_nav_graph *graph = search->graph;
    *input = 0;
    if (search->revision != graph->revision) {
        return FW_STALE;
    }
    if (pilot->tick > 0 && fwi_nav_node_at(graph, pilot->edge.from) &&
        fwi_nav_node_at(graph, pilot->edge.to) &&
        fwi_nav_progress(graph, &pilot->edge, pilot->tick, character) == FW_PENDING) {
        *input = fw_nav_graph_steer(graph, &pilot->edge, pilot->tick++, character);
        return FW_PENDING;
    }
    *pilot = (fw_nav_pilot){0};
    fw_cell node;
    fw_nav_reach reach;
    fw_status status = fw_nav_graph_locate(graph, character->body.box, &node);
    status = status == FW_OK ? fw_nav_search_reach(search, node, &reach) : status;
    if (status == FW_UNREACHABLE) {
        return status;
    }
    bool can_go = (character->body.contacts & FW_CONTACT_BELOW) && status != FW_PENDING;
    bool arrived = can_go && fwi_same_cell(node, reach.end);
    *input = can_go && !arrived ? follow_from(search, pilot, character, node)
                                : fwi_nav_steer_to(graph, character, node.x);
    return arrived ? status : FW_PENDING;
}

fw_status fw_nav_search_route(const fw_nav_search *search, const fw_character *character,
                              fw_nav_route *route) {
    if (!search || !character || !route || route->capacity < 0 ||
        (route->capacity > 0 && !route->inputs)) {
        return FW_BAD_ARGUMENT;
    }
    const fw_nav_graph *graph = search->graph;
    fw_character flier = *character;
    fw_nav_pilot pilot = {0};
    fw_status status = FW_PENDING;
    uint64_t least = UINT64_MAX;
    route->count = 0;
    if (search->revision == graph->revision && !fwi_nav_search_is_done(search)) {
        return FW_PENDING;
    }
    /* Ends at rest, or when the goal has come no nearer for longer than any edge can take. */
    for (int32_t idle = 0; idle < 2 * FWI_NAV_MAX_TICKS && route->count < INT32_MAX; idle++) {
        uint8_t input;
        status = fw_nav_search_follow(search, &pilot, &flier, &input);
        if (status < 0) {
            return status;
        }
        if (flier.body.contacts & FW_CONTACT_BELOW) {
            fw_nav_graph_locate(graph, flier.body.box, &route->end);
            bool at_link = input == FW_INPUT_DROP && pilot.tick == 0;
            if (at_link || (status != FW_PENDING && input == 0 && flier.body.velocity.x == 0)) {
                break;
            }
            uint64_t cost = follow_cost(search, route->end);
            if (cost < least) {
                least = cost;
                idle = 0;
            }
        }
        if (route->count < route->capacity) {
            route->inputs[route->count] = input;
        }
        route->count++;
        fwi_character_step(&graph->scene, &graph->gait, &flier, input);
    }
    if (status == FW_UNREACHABLE) {
        route->count = 0;
        return status;
    }
    return route->count > route->capacity ? FW_BUFFER_TOO_SMALL
           : status == FW_OK              ? FW_OK
                                          : FW_PARTIAL;
}
