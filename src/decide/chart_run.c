/* Choosing transitions and running events to completion, as in appendix D of the W3C's SCXML. */
#include "decide/chart.h"

enum { CHART_BASE_RAISED = 64 };

static bool chart_has_ended(const fw_brain *brain, const fwi_agent *state) {
    int32_t leaf = state->slots[0];
    return brain->chart->states[leaf].kind == FW_STATE_FINAL && fwi_part_parent(brain, leaf) == 0;
}

static bool chart_is_enabled(fw_agents *agents, const fwi_transition *transition, int32_t event) {
    const fw_brain *brain = agents->brain;
    agents->work_left -= transition->events.count;
    while (event >= 0 && !fwi_indices_have(transition->events, event)) {
        event = brain->chart->events[event].wider;
    }
    uint32_t time = fwi_agent_time(agents->state, &brain->parts[transition->source]);
    if (event < 0 || !fwi_agents_waited(agents, time, transition->after) ||
        (transition->guard &&
         !fwi_is_true(fwi_agents_run(agents, transition->source, transition->guard)))) {
        return false;
    }
    agents->lull = 0;
    return transition->chance == 0 || fw_random_chance(agents->scope.random, transition->chance);
}

/* The first enabled transition from `leaf` outward, or -1. A state that several regions share is
 * asked once, so that a chance on it is not multiplied. */
static int32_t chart_first_enabled(fw_agents *agents, int32_t leaf, int32_t event) {
    const fwi_chart *chart = agents->brain->chart;
    fwi_chart_work *work = agents->workspace;
    for (int32_t at = leaf; at >= 0 && work->visited[at] != work->round;
         at = fwi_part_parent(agents->brain, at)) {
        work->visited[at] = work->round;
        agents->work_left--;
        for (int32_t i = chart->states[at].first_transition; i < chart->states[at].transition_end;
             i++) {
            if (chart_is_enabled(agents, &chart->transitions[i], event)) {
                return i;
            }
        }
    }
    return -1;
}

static bool chart_conflict(const fw_brain *brain, const fwi_transition *a,
                           const fwi_transition *b) {
    return a->domain >= 0 && b->domain >= 0 &&
           (fwi_part_contains(brain, a->domain, b->domain) ||
            fwi_part_contains(brain, b->domain, a->domain));
}

/* Adds a transition to the `count` chosen so far, and returns their new count. Of two that would
 * exit the same state the earlier wins, unless the later starts inside the earlier's source. */
static int32_t chart_admit(fw_agents *agents, int32_t count, int32_t candidate) {
    const fw_brain *brain = agents->brain;
    const fwi_transition *all = brain->chart->transitions, *later = &all[candidate];
    int32_t *chosen = fwi_chart_work_of(agents)->chosen, kept = 0;
    for (int32_t i = 0; i < count; i++) {
        const fwi_transition *earlier = &all[chosen[i]];
        if (chart_conflict(brain, earlier, later) &&
            !fwi_part_contains(brain, earlier->source, later->source)) {
            return count;
        }
    }
    for (int32_t i = 0; i < count; i++) {
        chosen[kept] = chosen[i];
        kept += !chart_conflict(brain, &all[chosen[i]], later);
    }
    chosen[kept] = candidate;
    return kept + 1;
}

static int32_t chart_select(fw_agents *agents, int32_t event) {
    const fw_brain *brain = agents->brain;
    fwi_chart_work_of(agents)->round++;
    int32_t count = 0;
    for (int32_t slot = 0; slot < brain->slot_count; slot++) {
        int32_t leaf = agents->state->slots[slot];
        if (leaf != brain->part_count &&
            (event != FWI_EVENT_NONE || brain->chart->states[leaf].restless)) {
            int32_t found = chart_first_enabled(agents, leaf, event);
            count = found >= 0 ? chart_admit(agents, count, found) : count;
        }
    }
    return count;
}

/* One microstep: all exits, then all scripts, then all entries. */
static void chart_take(fw_agents *agents, const int32_t *chosen, int32_t count) {
    const fwi_transition *all = agents->brain->chart->transitions;
    for (int32_t i = 0; i < count; i++) {
        if (all[chosen[i]].domain >= 0) {
            agents->state->change = (uint16_t)(chosen[i] + 1);
            fwi_chart_work_of(agents)->moved = true;
            if (agents->desc.trace) {
                fwi_agents_trace(agents, FW_CHANGE_MOVE, -1, -1, "");
            }
        }
    }
    for (int32_t i = count - 1; i >= 0; i--) {
        if (all[chosen[i]].domain >= 0) {
            fwi_chart_exit_below(agents, all[chosen[i]].domain);
        }
    }
    for (int32_t i = 0; i < count; i++) {
        if (all[chosen[i]].script) {
            fwi_agents_run(agents, all[chosen[i]].source, all[chosen[i]].script);
        }
    }
    for (int32_t i = 0; i < count; i++) {
        if (all[chosen[i]].domain >= 0) {
            fwi_chart_aim(agents, all[chosen[i]].targets, all[chosen[i]].domain);
            fwi_chart_enter_below(agents, all[chosen[i]].domain);
        }
    }
}

static bool chart_try(fw_agents *agents, int32_t event) {
    int32_t count = chart_select(agents, event);
    if (count > 0) {
        chart_take(agents, fwi_chart_work_of(agents)->chosen, count);
    }
    return count > 0;
}

static void chart_show_event(fw_agents *agents, double name, double data) {
    agents->inputs[FWI_INPUT_EVENT_NAME] = name;
    agents->inputs[FWI_INPUT_EVENT_DATA] = data;
}

/* Follows transitions without events, and raised events, until none is left. */
static void chart_settle(fw_agents *agents) {
    fwi_mailbox *raised = &fwi_chart_work_of(agents)->raised;
    while (!chart_has_ended(agents->brain, agents->state)) {
        if (agents->work_left < 0) {
            fwi_agents_report(agents, FW_OVER_LIMIT);
            break;
        }
        if (agents->brain->chart->restless && chart_try(agents, FWI_EVENT_NONE)) {
            continue;
        }
        if (raised->count == 0) {
            break;
        }
        fwi_message message = fwi_mailbox_take(raised);
        chart_show_event(agents, message.name, message.data);
        chart_try(agents, message.event);
    }
    raised->count = 0;
}

static void chart_run_start_script(fw_agents *agents) {
    const fwi_expr *script = agents->brain->chart->states[0].on_entry;
    *fwi_agent_word(agents->state, agents->brain->parts[0].timer_at) = agents->state->now;
    chart_show_event(agents, FWI_EMPTY_TEXT, 0);
    if (script) {
        fwi_agents_run(agents, 0, script);
    }
}

void fwi_chart_set_up_data(fw_agents *agents) {
    chart_run_start_script(agents);
    fwi_chart_work_of(agents)->raised.count = 0;
}

/* Nothing runs to completion during a reload, so raised events wait with those from outside. */
static void chart_arrive_by_reload(fw_agents *agents, int32_t part) {
    fwi_mailbox *raised = &fwi_chart_work_of(agents)->raised;
    fwi_chart_arrive(agents, part);
    while (raised->count > 0) {
        fwi_agents_post(agents, &agents->mailbox, fwi_mailbox_take(raised));
    }
}

static void chart_start(fw_agents *agents) {
    agents->lull = 0;
    chart_run_start_script(agents);
    fwi_chart_enter_below(agents, 0);
    chart_settle(agents);
}

static void chart_stop(fw_agents *agents) {
    if (agents->state->slots[0] != 0) {
        chart_show_event(agents, FWI_EMPTY_TEXT, 0);
        fwi_chart_exit_below(agents, 0);
        fwi_chart_work_of(agents)->raised.count = 0;
    }
}

static void chart_deliver(fw_agents *agents, const fwi_message *message) {
    if (agents->state->slots[0] == 0) {
        chart_start(agents);
    }
    if (!chart_has_ended(agents->brain, agents->state)) {
        chart_show_event(agents, message->name, message->data);
        chart_try(agents, message->event);
        chart_settle(agents);
    }
}

static bool chart_decide(fw_agents *agents) {
    fwi_chart_work *work = agents->workspace;
    fwi_message message, tick = fwi_chart_message(agents, FWI_EVENT_TICK, 0);
    work->moved = false;
    if (agents->state->slots[0] == 0) {
        chart_start(agents);
    } else {
        chart_show_event(agents, tick.name, 0);
        chart_settle(agents);
    }
    while (agents->brain->pending_at && fwi_chart_take_due(agents, &message)) {
        chart_deliver(agents, &message);
    }
    chart_deliver(agents, &tick);
    return !(work->moved && agents->desc.rest_on_entry);
}

static void chart_finish(fw_agents *agents, int32_t part, fw_result result) {
    const fwi_state *state = &agents->brain->chart->states[part];
    int32_t event = result == FW_SUCCESS ? state->done_event : state->error_event;
    fwi_agents_post(agents, &agents->mailbox, fwi_chart_message(agents, event, 0));
}

static void *chart_make_workspace(const fw_brain *brain, fwi_arena *arena) {
    size_t count = (size_t)brain->part_count;
    fwi_chart_work made = {.raised.capacity =
                               CHART_BASE_RAISED + 2 * (brain->slot_count + brain->call_count)};
    made.raised.messages = fwi_arena_take(arena, (size_t)made.raised.capacity, sizeof(fwi_message));
    made.chosen = fwi_arena_take(arena, (size_t)brain->slot_count, sizeof *made.chosen);
    made.aimed = fwi_arena_take(arena, count, sizeof *made.aimed);
    made.fallen = fwi_arena_take(arena, count, sizeof *made.fallen);
    made.visited = fwi_arena_take(arena, count, sizeof *made.visited);
    fwi_chart_work *work = fwi_arena_take(arena, 1, sizeof *work);
    bool whole =
        work && made.raised.messages && made.chosen && made.aimed && made.fallen && made.visited;
    return whole ? memcpy(work, &made, sizeof made) : NULL;
}

static fw_result chart_result(const fw_brain *brain, const fwi_agent *state) {
    if (!chart_has_ended(brain, state)) {
        return state->slots[0] == 0 ? FW_IDLE : FW_RUNNING;
    }
    return strcmp(brain->parts[state->slots[0]].key, "failure") ? FW_SUCCESS : FW_FAILURE;
}

static void chart_describe(const fw_brain *brain, const fwi_agent *state, fw_change *change) {
    const fwi_transition *transition = &brain->chart->transitions[state->change - 1];
    change->from = transition->source;
    change->to = transition->targets.items[0];
    fwi_change_explain(change, transition->why, "");
}

const fwi_engine fwi_chart_engine = {
    .start = chart_start,
    .stop = chart_stop,
    .decide = chart_decide,
    .finish = chart_finish,
    .deliver = chart_deliver,
    .arrive = chart_arrive_by_reload,
    .leave = fwi_chart_leave,
    .make_workspace = chart_make_workspace,
    .is_active = fwi_chart_is_active,
    .result = chart_result,
    .describe = chart_describe,
};
