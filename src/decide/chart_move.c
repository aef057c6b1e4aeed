/* Leaving and entering states, in the order that the W3C algorithm gives. While an agent moves, a
 * slot holds the deepest state that is active so far, so that In() is right at every moment. */
#include "decide/chart.h"

static void chart_remember(fw_agents *agents, int32_t index) {
    const fwi_state *state = &agents->brain->chart->states[index];
    if (state->history_at) {
        memcpy(fwi_agent_field(agents->state, state->history_at),
               &agents->state->slots[agents->brain->parts[index].slot],
               state->width * sizeof(uint16_t));
    }
}

void fwi_chart_leave(fw_agents *agents, int32_t index) {
    const fwi_expr *script = agents->brain->chart->states[index].on_exit;
    fwi_agents_exit(agents, index);
    if (script) {
        fwi_agents_run(agents, index, script);
    }
    if (agents->desc.trace) {
        fwi_agents_trace(agents, FW_CHANGE_EXIT, index, -1, "");
    }
}

static void chart_exit(fw_agents *agents, int32_t index) {
    const fw_brain *brain = agents->brain;
    const fwi_part *part = &brain->parts[index];
    if (part->shown.child_count > 0) {
        chart_remember(agents, index);
        fwi_chart_exit_below(agents, index);
    }
    fwi_chart_leave(agents, index);
    *fwi_agent_word(agents->state, part->timer_at) = 0; /* so that equal states hash alike */
    bool shares_slot = brain->parts[part->shown.parent].slot == part->slot;
    agents->state->slots[part->slot] =
        (uint16_t)(shares_slot ? part->shown.parent : brain->part_count);
}

void fwi_chart_exit_below(fw_agents *agents, int32_t index) {
    const fw_brain *brain = agents->brain;
    int32_t first = brain->parts[index].slot;
    for (int32_t slot = first + brain->chart->states[index].width - 1; slot >= first; slot--) {
        int32_t leaf = agents->state->slots[slot];
        if (leaf != index && leaf != brain->part_count) {
            chart_exit(agents, fwi_part_toward(brain, index, leaf));
        }
    }
}

static void chart_aim_at(fw_agents *agents, int32_t target, int32_t top) {
    fwi_chart_work *work = agents->workspace;
    for (int32_t at = target; at != top; at = fwi_part_parent(agents->brain, at)) {
        work->aimed[fwi_part_parent(agents->brain, at)] = (uint16_t)at;
    }
}

static void chart_aim_at_history(fw_agents *agents, int32_t history, int32_t top) {
    const fw_brain *brain = agents->brain;
    int32_t parent = fwi_part_parent(brain, history);
    const fwi_state *states = brain->chart->states;
    const uint16_t *leaves = fwi_agent_field(agents->state, states[parent].history_at);
    if (leaves[0] == 0) {
        fwi_chart_work_of(agents)->fallen[parent] = (uint16_t)history;
        fwi_chart_aim(agents, states[history].initial, top);
    } else if (states[history].kind == FW_STATE_HISTORY) {
        chart_aim_at(agents, fwi_part_toward(brain, parent, leaves[0]), top);
    } else {
        for (int32_t i = 0; i < states[parent].width; i++) {
            if (leaves[i] != brain->part_count) {
                chart_aim_at(agents, leaves[i], top);
            }
        }
    }
}

void fwi_chart_aim(fw_agents *agents, fwi_indices targets, int32_t top) {
    for (int32_t i = 0; i < targets.count; i++) {
        if (fwi_state_is_history(&agents->brain->chart->states[targets.items[i]])) {
            chart_aim_at_history(agents, targets.items[i], top);
        } else {
            chart_aim_at(agents, targets.items[i], top);
        }
    }
}

static bool chart_is_done(const fw_agents *agents, int32_t index) {
    const fw_brain *brain = agents->brain;
    const fwi_state *states = brain->chart->states;
    if (states[index].kind != FW_STATE_PARALLEL) {
        int32_t leaf = agents->state->slots[brain->parts[index].slot];
        return states[leaf].kind == FW_STATE_FINAL && fwi_part_parent(brain, leaf) == index;
    }
    FWI_EACH_CHILD(child, brain, index) {
        if (!fwi_state_is_history(&states[child]) && !chart_is_done(agents, child)) {
            return false;
        }
    }
    return true;
}

static void chart_announce_final(fw_agents *agents, int32_t final) {
    const fw_brain *brain = agents->brain;
    const fwi_state *states = brain->chart->states;
    for (int32_t at = fwi_part_parent(brain, final); at > 0 && chart_is_done(agents, at);
         at = fwi_part_parent(brain, at)) {
        fwi_chart_raise(agents, states[at].done_event, 0);
        if (states[fwi_part_parent(brain, at)].kind != FW_STATE_PARALLEL) {
            break;
        }
    }
}

void fwi_chart_arrive(fw_agents *agents, int32_t index) {
    const fwi_state *state = &agents->brain->chart->states[index];
    if (agents->desc.trace) {
        fwi_agents_trace(agents, FW_CHANGE_ENTER, -1, index, "");
    }
    if (state->on_entry) {
        fwi_agents_run(agents, index, state->on_entry);
    }
    fwi_agents_enter(agents, index);
    if (state->kind == FW_STATE_FINAL) {
        chart_announce_final(agents, index);
    }
}

static void chart_enter(fw_agents *agents, int32_t index) {
    const fwi_part *part = &agents->brain->parts[index];
    const bool *kept = fwi_chart_work_of(agents)->kept;
    agents->state->slots[part->slot] = (uint16_t)index;
    agents->work_left--;
    if (!kept || !kept[index]) {
        *fwi_agent_word(agents->state, part->timer_at) = agents->state->now;
    }
    if (!kept) {
        fwi_chart_arrive(agents, index);
    }
    if (part->shown.child_count > 0) {
        fwi_chart_enter_below(agents, index);
    }
}

static void chart_follow_initial(fw_agents *agents, int32_t index, const fwi_state *state) {
    if (state->on_initial && !fwi_chart_work_of(agents)->kept) {
        fwi_agents_run(agents, index, state->on_initial);
    }
}

void fwi_chart_enter_below(fw_agents *agents, int32_t state) {
    const fwi_state *states = agents->brain->chart->states;
    fwi_chart_work *work = agents->workspace;
    if (!work->aimed[state]) {
        fwi_chart_aim(agents, states[state].initial, state);
        chart_follow_initial(agents, state, &states[state]);
    }
    if (work->fallen[state]) {
        chart_follow_initial(agents, state, &states[work->fallen[state]]);
    }
    int32_t aimed = work->aimed[state];
    work->aimed[state] = work->fallen[state] = 0;
    if (states[state].kind != FW_STATE_PARALLEL) {
        chart_enter(agents, aimed);
        return;
    }
    FWI_EACH_CHILD(child, agents->brain, state) {
        if (!fwi_state_is_history(&states[child])) {
            chart_enter(agents, child);
        }
    }
}
