/* Turns the chain of nodes that a search found into cells. */
#ifndef FOEWIT_PATH_JUMP_CELLS_H
#define FOEWIT_PATH_JUMP_CELLS_H

#include "path/jump_frontier.h"

/* The steps from one node to the next. */
typedef struct jump_link {
    fw_cell lead, tail;
    int32_t lead_steps, tail_steps;
} jump_link;

FWI_INLINE jump_link jump_link_between(bool four_moves, fwi_spot from, fwi_spot to) {
    fw_cell way = fwi_spot_displacement(from, to);
    int32_t across = abs(way.x), down = abs(way.y);
    fw_cell sign = {way.x < 0 ? -1 : 1, way.y < 0 ? -1 : 1};
    if (four_moves) {
        return (jump_link){{sign.x, 0}, {0, sign.y}, across, down};
    }
    fw_cell tail = {sign.x * (across > down), sign.y * (across < down)};
    return (jump_link){sign, tail, fwi_min(across, down), abs(across - down)};
}

/* Writes the cells after `from` along `step`, up to `end`. Where there is room it writes whole
 * blocks, whose excess the next run overwrites. */
FWI_INLINE fw_cell *jump_write_run(fw_cell *out, const fw_cell *end, fw_cell from, fw_cell step,
                                   int32_t steps) {
    enum { BLOCK = 8 };
    if (FWI_UNLIKELY(end - out < steps + BLOCK)) {
        for (int32_t i = 1; i <= steps && out < end; i++) {
            *out++ = (fw_cell){from.x + i * step.x, from.y + i * step.y};
        }
        return out;
    }
    /* Along the path no coordinate turns negative, so one 64-bit sum can step both. */
    fw_cell next = {from.x + step.x, from.y + step.y};
    uint64_t at, stride;
    memcpy(&at, &from, sizeof at);
    memcpy(&stride, &next, sizeof stride);
    stride -= at;
    int32_t done = 0;
    do {
        for (int32_t i = 0; i < BLOCK; i++) {
            at += stride;
            memcpy(&out[done + i], &at, sizeof at);
        }
        done += BLOCK;
    } while (done < steps);
    return out + steps;
}

/* Walks back from the goal to count the cells and to link each node to the next, then forward. */
FWI_INLINE fw_status fwi_jump_write_path(fwi_jump_node *nodes, bool four_moves, fw_path *path) {
    int32_t count = 1;
    for (uint32_t id = FWI_GOAL_NODE; id != FWI_START_NODE; id = nodes[id].parent) {
        fwi_jump_node *parent = &nodes[nodes[id].parent];
        jump_link link = jump_link_between(four_moves, parent->spot, nodes[id].spot);
        count += link.lead_steps + link.tail_steps;
        parent->next = id;
    }
    path->count = count;
    path->cost = (double)nodes[FWI_GOAL_NODE].cost / (double)FWI_FINE_STRAIGHT;
    if (path->capacity == 0) {
        return FW_BUFFER_TOO_SMALL;
    }
    fw_cell *out = path->cells, *end = out + fwi_min(count, path->capacity);
    *out++ = fwi_spot_cell(nodes[FWI_START_NODE].spot);
    for (uint32_t id = FWI_START_NODE; id != FWI_GOAL_NODE; id = nodes[id].next) {
        jump_link link = jump_link_between(four_moves, nodes[id].spot, nodes[nodes[id].next].spot);
        fw_cell from = fwi_spot_cell(nodes[id].spot);
        fw_cell elbow = {from.x + link.lead_steps * link.lead.x,
                         from.y + link.lead_steps * link.lead.y};
        out = jump_write_run(out, end, from, link.lead, link.lead_steps);
        out = jump_write_run(out, end, elbow, link.tail, link.tail_steps);
    }
    return count <= path->capacity ? FW_OK : FW_BUFFER_TOO_SMALL;
}

#endif
