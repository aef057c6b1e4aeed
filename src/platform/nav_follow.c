/* Following a search. An edge is proved from rest, but a character seldom is at rest, so each
 * flight is rehearsed from its true state. It takes off as soon as a rehearsal lands, and until
 * then brakes for the spot that the edge was proved from. */
#include "platform/nav_search.h"

enum { FOLLOW_EARLY_CELLS = 2 }; /* how far before its spot a jump may start */

static const fwi_nav_arc *follow_next(const fw_nav_search *search, int32_t node) {
    int32_t arc = search->marks[node].next;
    return arc == FWI_NAV_NONE ? NULL : &search->graph->arcs[arc];
}

/* The input for a character that stands on `node`, which is not the end. May start a flight. */
static uint8_t follow_from(const fw_nav_search *search, fw_nav_pilot *pilot,
                           const fw_character *character, fw_cell node) {
    const fw_nav_graph *graph = search->graph;
    float stopping = graph->top_speed * graph->top_speed * graph->braking;
    float sight = stopping / (float)graph->scene.level.tile_size + FOLLOW_EARLY_CELLS;
    const fwi_nav_arc *arc = follow_next(search, fwi_nav_index(graph, node));
    int32_t walks = 0;
    for (; arc && arc->edge.kind == FW_NAV_WALK && (float)walks < sight; walks++) {
        node = arc->edge.to;
        arc = follow_next(search, arc->to);
    }
    uint8_t approach = fwi_nav_steer_to(graph, character, node.x);
    if (!arc || arc->edge.kind == FW_NAV_WALK ||
        walks > (arc->edge.kind == FW_NAV_JUMP ? FOLLOW_EARLY_CELLS : 0)) {
        return approach;
    }
    bool settled = approach == 0 && character->body.velocity.x == 0;
    if (arc->edge.kind == FW_NAV_LINK) {
        return settled ? FW_INPUT_DROP : approach;
    }
    fw_nav_edge edge = arc->edge;
    if (fwi_nav_fly(graph, &edge, *character).landed ||
        (settled && fwi_nav_find_way(graph, &edge, character).landed)) {
        *pilot = (fw_nav_pilot){edge, 1};
        return fw_nav_graph_steer(graph, &edge, 0, character);
    }
    /* A hair to one side of the spot can spoil a narrow flight, so try the other side. */
    int32_t gap = fwi_nav_left(graph, node.x) - character->body.box.x;
    return settled ? fwi_nav_toward(graph, gap) : approach;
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
    bool grounded = character->body.contacts & FW_CONTACT_BELOW;
    bool arrived = grounded && fwi_same_cell(node, reach.end);
    *input = grounded && !arrived ? follow_from(search, pilot, character, node)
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
    fw_nav_reach reach = {0};
    fw_status status = FW_PENDING;
    uint64_t least = UINT64_MAX;
    route->count = 0;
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
            if (fw_nav_search_reach(search, route->end, &reach) != FW_UNREACHABLE &&
                search->marks[fwi_nav_index(graph, route->end)].cost < least) {
                least = search->marks[fwi_nav_index(graph, route->end)].cost;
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
