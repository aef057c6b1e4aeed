/* A chart's share of a saved agent: its history, active states, latest move and delayed events. */
#include "decide/chart.h"
#include "decide/store.h"

static void chart_save_history(const fw_brain *brain, const fwi_agent *state, fw_stream *stream) {
    const fwi_state *states = brain->chart->states;
    uint32_t count = 0;
    for (int32_t i = 0; i < brain->part_count; i++) {
        count += states[i].history_at != 0;
    }
    fw_stream_write_u32(stream, count);
    for (int32_t i = 0; i < brain->part_count; i++) {
        if (states[i].history_at) {
            fw_stream_write_u32(stream, (uint32_t)i);
            fw_stream_write_u32(stream, (uint32_t)states[i].width);
            for (int32_t slot = 0; slot < states[i].width; slot++) {
                fw_stream_write_u32(
                    stream, ((const uint16_t *)fwi_agent_field(state, states[i].history_at))[slot]);
            }
        }
    }
}

void fwi_chart_save(const fw_brain *brain, const fwi_agent *state, fw_stream *stream) {
    chart_save_history(brain, state, stream);
    uint32_t active = 0, waiting = 0;
    for (int32_t i = 0; i < brain->part_count; i++) {
        active += fwi_chart_is_active(brain, state, i);
    }
    fw_stream_write_u32(stream, active);
    for (int32_t i = brain->part_count - 1; i >= 0; i--) { /* inner states first */
        if (fwi_chart_is_active(brain, state, i)) {
            fw_stream_write_u32(stream, (uint32_t)i);
            fw_stream_write_u32(stream, *fwi_agent_word(state, brain->parts[i].timer_at));
        }
    }
    fw_stream_write_u32(stream, state->change);
    const fwi_pending *pending = fwi_agent_field(state, brain->pending_at);
    while (waiting < (uint32_t)brain->pending_count && pending[waiting].event) {
        waiting++;
    }
    fw_stream_write_u32(stream, waiting);
    for (uint32_t i = 0; i < waiting; i++) {
        fw_stream_write_text(stream, brain->chart->events[pending[i].event].name);
        fw_stream_write_u32(stream, pending[i].due);
        fw_stream_write_u32(stream, pending[i].id);
    }
}

/* Whether two states, the first earlier in the document, lie in different regions. */
static bool chart_are_concurrent(const fw_brain *brain, int32_t first, int32_t second) {
    int32_t outer = first;
    while (!fwi_part_contains(brain, outer, second)) {
        outer = fwi_part_parent(brain, outer);
    }
    return first < second && outer != first &&
           brain->chart->states[outer].kind == FW_STATE_PARALLEL;
}

static void chart_load_history(const fwi_loader *loader) {
    const fw_brain *brain = loader->agents->brain;
    const fwi_state *states = brain->chart->states;
    int32_t owner = fwi_loader_part(loader), previous = 0;
    bool remembers = owner >= 0 && states[owner].history_at;
    uint16_t *leaves =
        remembers ? fwi_agent_field(loader->agents->state, states[owner].history_at) : NULL;
    for (uint32_t count = fwi_store_read_count(loader->stream); count > 0; count--) {
        int32_t leaf = fwi_loader_part(loader);
        if (!remembers || leaf <= owner || !fwi_part_contains(brain, owner, leaf) ||
            fwi_state_is_history(&states[leaf]) ||
            (previous && !chart_are_concurrent(brain, previous, leaf))) {
            continue;
        }
        for (int32_t slot = 0; !previous && slot < states[owner].width; slot++) {
            leaves[slot] = (uint16_t)brain->part_count;
        }
        leaves[previous ? brain->parts[leaf].slot - brain->parts[owner].slot : 0] = (uint16_t)leaf;
        previous = leaf;
    }
}

/* Whether `state` can be active along with those already aimed at. */
static bool chart_can_aim(const fw_agents *agents, int32_t state) {
    const fwi_state *states = agents->brain->chart->states;
    const uint16_t *aimed = fwi_chart_work_of(agents)->aimed;
    for (int32_t at = state; at > 0; at = fwi_part_parent(agents->brain, at)) {
        int32_t parent = fwi_part_parent(agents->brain, at);
        if (aimed[parent] && aimed[parent] != at && states[parent].kind != FW_STATE_PARALLEL) {
            return false;
        }
    }
    return !fwi_state_is_history(&states[state]);
}

static void chart_load_active(const fwi_loader *loader) {
    fw_agents *agents = loader->agents;
    fwi_chart_work *work = agents->workspace;
    bool started = false;
    for (uint32_t count = fwi_store_read_count(loader->stream); count > 0; count--) {
        int32_t state = fwi_loader_part(loader);
        uint32_t entered = fw_stream_read_u32(loader->stream);
        started |= state != 0;
        if (state >= 0 && chart_can_aim(agents, state)) {
            fwi_chart_aim(agents, (fwi_indices){&state, 1}, 0);
            loader->kept[state] = true;
            if (agents->brain->parts[state].timer_at) {
                *fwi_agent_word(agents->state, agents->brain->parts[state].timer_at) = entered;
            }
        }
    }
    if (started) {
        work->kept = loader->kept;
        fwi_chart_enter_below(agents, 0);
        work->kept = NULL;
    }
}

void fwi_chart_load(const fwi_loader *loader) {
    const fw_brain *brain = loader->agents->brain;
    fwi_agent *state = loader->agents->state;
    for (uint32_t count = fwi_store_read_count(loader->stream); count > 0; count--) {
        chart_load_history(loader);
    }
    chart_load_active(loader);
    uint32_t taken = fw_stream_read_u32(loader->stream) - 1;
    if (loader->same_brain && taken < (uint32_t)brain->chart->transition_count &&
        brain->chart->transitions[taken].domain >= 0) {
        state->change = (uint16_t)(taken + 1);
    }
    fwi_pending *pending = fwi_agent_field(state, brain->pending_at);
    int32_t kept = 0;
    memset(pending, 0, (size_t)brain->pending_count * sizeof *pending);
    for (uint32_t count = fwi_store_read_count(loader->stream); count > 0; count--) {
        fwi_pending next = {.event = (uint32_t)fwi_chart_find_event(
                                brain->chart, fw_stream_read_text(loader->stream))};
        next.due = fw_stream_read_u32(loader->stream);
        next.id = fw_stream_read_u32(loader->stream);
        if (next.event && kept < brain->pending_count) {
            pending[kept++] = next;
        }
    }
}
