#include "crowd_referee.h"

#include "support/test.h"

void referee_open(referee *match, fw_grid_desc desc, uint64_t seed) {
    static const fw_movement classes[REFEREE_SIZES] = {{.size = 1}, {.size = 2}, {.size = 3}};
    desc.classes = classes;
    desc.class_count = desc.moves > FW_MOVES_4 ? 1 : REFEREE_SIZES;
    match->count = 0;
    assert_true(desc.width <= REFEREE_SIDE && desc.height <= REFEREE_SIDE);
    assert_ok(fw_grid_create(&desc, &match->grid));
    assert_ok(fw_crowd_create(&(fw_crowd_desc){match->grid, REFEREE_AGENTS, REFEREE_AGENTS,
                                               .seed = seed, .allocator = desc.allocator},
                              &match->crowd));
}

void referee_close(referee *match) {
    fw_crowd_destroy(match->crowd);
    fw_grid_destroy(match->grid);
}

void referee_open_picture(referee *match, const char *picture, fw_moves moves) {
    uint8_t terrain[REFEREE_SIDE * REFEREE_SIDE];
    fw_grid_desc desc = {
        .width = (int32_t)strcspn(picture, "\n"), .terrain = terrain, .moves = moves};
    for (uint8_t *cell = terrain; *picture; picture++) {
        if (*picture == '\n') {
            desc.height++;
        } else {
            *cell++ = (uint8_t)(*picture == '#' ? 0 : *picture == '.' ? 1 : *picture - '0');
        }
    }
    referee_open(match, desc, 1);
}

bool referee_add(referee *match, fw_crowd_agent agent) {
    if (fw_crowd_add(match->crowd, &agent, &match->ids[match->count]) != FW_OK) {
        return false;
    }
    match->count++;
    assert_ok(fw_crowd_get(match->crowd, match->ids, match->count, match->states));
    return true;
}

void referee_remove(referee *match, int32_t index) {
    assert_ok(fw_crowd_remove(match->crowd, match->ids[index]));
    match->count--;
    match->ids[index] = match->ids[match->count];
    match->states[index] = match->states[match->count];
}

/* Whether two spans meet on a ring. A map that does not wrap is a ring whose seam is
 * never covered. */
static bool spans_meet(int32_t a, int32_t a_size, int32_t b, int32_t b_size, int32_t ring) {
    return (b < a ? b - a + ring : b - a) < a_size || (a < b ? a - b + ring : a - b) < b_size;
}

static bool bodies_meet(const fw_grid *grid, const fw_crowd_agent *a, const fw_crowd_agent *b) {
    return spans_meet(a->cell.x, a->movement + 1, b->cell.x, b->movement + 1,
                      fw_grid_width(grid)) &&
           spans_meet(a->cell.y, a->movement + 1, b->cell.y, b->movement + 1, fw_grid_height(grid));
}

/* Whether two that each took a plain step would overlap half way through it. */
static bool cross_midway(const fw_crowd_agent *was[2], const fw_crowd_agent *now[2]) {
    int32_t x[2], y[2], size[2];
    for (int i = 0; i < 2; i++) {
        int32_t dx = now[i]->cell.x - was[i]->cell.x, dy = now[i]->cell.y - was[i]->cell.y;
        if (dx * dx + dy * dy != 2) {
            return false;
        }
        x[i] = was[i]->cell.x + now[i]->cell.x;
        y[i] = was[i]->cell.y + now[i]->cell.y;
        size[i] = 2 * (now[i]->movement + 1);
    }
    return x[0] < x[1] + size[1] && x[1] < x[0] + size[0] && y[0] < y[1] + size[1] &&
           y[1] < y[0] + size[0];
}

static void check_pair(const fw_grid *grid, const fw_crowd_agent *was[2],
                       const fw_crowd_agent *now[2]) {
    if (bodies_meet(grid, now[0], now[1])) {
        fail_msg("overlap at %d,%d", now[0]->cell.x, now[0]->cell.y);
    }
    if (bodies_meet(grid, now[0], was[1]) && bodies_meet(grid, now[1], was[0])) {
        fail_msg("swap at %d,%d", now[0]->cell.x, now[0]->cell.y);
    }
    if (fw_grid_moves(grid) == FW_MOVES_8 && cross_midway(was, now)) {
        fail_msg("crossing at %d,%d", now[0]->cell.x, now[0]->cell.y);
    }
}

void referee_tick(referee *match) {
    fw_crowd_state before[REFEREE_AGENTS];
    memcpy(before, match->states, (size_t)match->count * sizeof *before);
    assert_int_equal(fw_crowd_step(match->crowd), FW_OK);
    assert_int_equal(fw_crowd_get(match->crowd, match->ids, match->count, match->states), FW_OK);
    for (int32_t i = 0; i < match->count; i++) {
        const fw_crowd_agent *was = &before[i].agent, *now = &match->states[i].agent;
        if (was->cell.x == now->cell.x && was->cell.y == now->cell.y) {
            continue;
        }
        assert_false(now->fixed);
        if (fw_grid_cost(match->grid, was->movement, was->cell) == FW_BLOCKED) {
            assert_int_equal(fw_grid_distance(match->grid, was->cell, now->cell), 1);
        } else {
            assert_true(fw_grid_step_cost(match->grid, was->movement, was->cell, now->cell) > 0);
        }
        for (int32_t k = 0; k < match->count; k++) {
            if (k != i) {
                check_pair(match->grid, (const fw_crowd_agent *[]){was, &before[k].agent},
                           (const fw_crowd_agent *[]){now, &match->states[k].agent});
            }
        }
    }
}

int32_t referee_count(const referee *match, fw_crowd_activity activity) {
    int32_t count = 0;
    for (int32_t i = 0; i < match->count; i++) {
        count += match->states[i].activity == activity;
    }
    return count;
}

bool referee_play(referee *match, int32_t count, int32_t ticks) {
    do {
        referee_tick(match);
    } while (referee_count(match, FW_CROWD_ARRIVED) < count && --ticks > 0);
    return ticks > 0;
}
