/* A picture of a crowd: who is going where, and who is making way for whom. */
#include "steer/crowd.h"

#include "core/numbers.h"
#include "steer/ink.h"

static const fw_color crowd_group_colors[] = {FWI_INK_AGENT, FWI_INK_GOAL, FWI_INK_ROUTE,
                                              0xa347baff,    0x159aa8ff,   0x7a5c3eff,
                                              0xd1518fff,    0x6b7a2aff};
static const fw_color crowd_light_color = 0xffffffff;

static fw_color crowd_group_color(int32_t group) {
    return crowd_group_colors[(size_t)group % FWI_COUNT(crowd_group_colors)];
}

static void crowd_draw_walker(const fw_crowd *crowd, const fwi_walker *walker, fw_draw_list *list) {
    const fw_grid *grid = crowd->grid;
    fw_crowd_state state = fwi_crowd_describe(crowd, walker);
    float radius = (float)walker->size / 2 - 0.06f;
    bool resting = state.activity == FW_CROWD_STOPPED || (walker->flags & FWI_WALKER_SETTLED);
    fw_color color = crowd_group_color(walker->group);
    fw_draw_circle(list, state.center, radius,
                   fw_color_mix(color, crowd_light_color, resting ? 0.4f : 0));
    int way = fwi_crowd_direction(grid, walker->at, fwi_crowd_flow(crowd, walker, walker->at));
    if (state.activity == FW_CROWD_BURIED) {
        fw_draw_ring(list, state.center, radius, 0.14f, FWI_INK_DANGER);
    } else if (state.activity == FW_CROWD_ARRIVED) {
        fw_draw_circle(list, state.center, radius / 3, color);
    } else if (!resting && way < FWI_DIRECTIONS) {
        fw_cell cell = state.agent.cell, next = fwi_cell_toward(cell, way);
        fw_vec2 half = fwi_subtract(fw_grid_center(grid, next), fw_grid_center(grid, cell));
        half = fwi_scale(half, 0.7f * radius / fwi_length(half));
        fw_draw_arrow(list, fwi_subtract(state.center, half), fwi_add(state.center, half),
                      0.2f * radius, crowd_light_color);
    }
}

void fw_crowd_draw(const fw_crowd *crowd, fw_draw_list *list) {
    if (!crowd || !list) {
        return;
    }
    const fwi_walker *end = &crowd->walkers[crowd->tally.slots];
    for (const fwi_walker *walker = crowd->walkers; walker < end; walker++) {
        if (walker->flags & FWI_WALKER_ALIVE) {
            crowd_draw_walker(crowd, walker, list);
        }
    }
    for (const fwi_walker *walker = crowd->walkers; walker < end; walker++) {
        const fwi_walker *leader = &crowd->walkers[walker->yields_to];
        if (leader->flags & FWI_WALKER_ALIVE) {
            fw_draw_line(list, fwi_crowd_describe(crowd, walker).center,
                         fwi_crowd_describe(crowd, leader).center, 0.06f,
                         fw_color_fade(FWI_INK_DANGER, 0.7f));
        }
    }
    for (int32_t group = 0; group < crowd->group_count; group++) {
        const fwi_crowd_order *order = &crowd->orders[group];
        if (order->given) {
            fw_draw_ring(list, fw_grid_center(crowd->grid, order->goal.cell),
                         (float)order->goal.range + 0.6f, 0.12f, crowd_group_color(group));
        }
    }
}
