/* Where an agent keeps each state, and guards compiled to tables over the percept bits. */
#include "decide/chart.h"

#include "core/numbers.h"
#include "decide/guard.h"

enum { CHART_MAX_REGIONS = 1024 };

/* Children of a plain state take turns, so they share slots and timers. Regions have their own. */
static void chart_measure(const fw_brain *brain, fwi_chart *chart, int32_t *timer_counts) {
    for (int32_t i = brain->part_count - 1; i >= 0; i--) {
        fwi_state *state = &chart->states[i];
        state->width = fwi_max(state->width, 1);
        if (i == 0 || fwi_state_is_history(state)) {
            continue;
        }
        int32_t parent = fwi_part_parent(brain, i), timers = ++timer_counts[i];
        fwi_state *outer = &chart->states[parent];
        bool together = outer->kind == FW_STATE_PARALLEL;
        outer->width = together ? outer->width + state->width : fwi_max(outer->width, state->width);
        timer_counts[parent] =
            together ? timer_counts[parent] + timers : fwi_max(timer_counts[parent], timers);
    }
}

/* A state's timer follows those of its descendants, so every first leaf has the first. */
static void chart_place_children(fwi_builder *builder, fwi_chart *chart, int32_t parent,
                                 uint32_t timer_at, const int32_t *timer_counts) {
    fw_brain *brain = builder->brain;
    fwi_state *outer = &chart->states[parent];
    int32_t slot = brain->parts[parent].slot;
    FWI_EACH_CHILD(child, brain, parent) {
        fwi_part *part = &brain->parts[child];
        if (fwi_state_is_history(&chart->states[child])) {
            if (!outer->history_at) {
                outer->history_at = fwi_build_field(builder, outer->width * sizeof(uint16_t), 2);
            }
            continue;
        }
        part->slot = slot;
        part->timer_at = timer_at + (timer_counts[child] - 1) * sizeof(uint32_t);
        /* A state is updated along with its first leaf. */
        part->next_updater = slot == brain->parts[parent].slot ? brain->parts[parent].updater : -1;
        part->updater = part->code.update || part->code.brain ? child : part->next_updater;
        chart_place_children(builder, chart, child, timer_at, timer_counts);
        if (outer->kind == FW_STATE_PARALLEL) {
            slot += chart->states[child].width;
            timer_at += timer_counts[child] * sizeof(uint32_t);
        }
    }
}

void fwi_chart_lay_out(fwi_builder *builder, fwi_chart *chart) {
    fw_brain *brain = builder->brain;
    int32_t *timer_counts = fwi_build_scratch(builder, (size_t)brain->part_count, sizeof(int32_t));
    if (!timer_counts) {
        return;
    }
    chart_measure(brain, chart, timer_counts);
    brain->slot_count = chart->states[0].width;
    if (brain->slot_count > CHART_MAX_REGIONS) {
        fwi_build_fail(builder, FW_OVER_LIMIT, "over %d regions at once", CHART_MAX_REGIONS);
    }
    brain->agent_size =
        (uint32_t)(offsetof(fwi_agent, slots) + brain->slot_count * sizeof(uint16_t));
    brain->leaf_timer_at = fwi_build_field(builder, timer_counts[0] * sizeof(uint32_t), 4);
    bool root_is_timed = chart->states[0].transition_end > 0;
    brain->parts[0].timer_at = root_is_timed ? fwi_build_field(builder, sizeof(uint32_t), 4) : 0;
    chart_place_children(builder, chart, 0, brain->leaf_timer_at, timer_counts);
}

/* What a step can do from one state, for one column of percepts. */
typedef struct chart_outlook {
    uint32_t calm;   /* as in the calm table */
    int32_t certain; /* the transition that is taken from then on, or -1 when guards must run */
} chart_outlook;

/* From the state's own transitions. The time in an ancestor is not the leaf's, so it is unknown. */
static chart_outlook chart_look_ahead(const fwi_chart *chart, const fwi_state *state,
                                      fwi_known known, bool is_leaf) {
    chart_outlook outlook = {FWI_NEVER, -1};
    for (int32_t i = state->first_transition; i < state->transition_end; i++) {
        const fwi_transition *transition = &chart->transitions[i];
        bool ticks = fwi_indices_have(transition->events, FWI_EVENT_TICK);
        if (!ticks && transition->events.items[0] != FWI_EVENT_NONE) {
            continue;
        }
        fwi_onset onset = fwi_guard_onset(transition->guard, known);
        onset.time = onset.time > transition->after ? onset.time : transition->after;
        if (!is_leaf && onset.time != FWI_NEVER && onset.time > 0) {
            onset = (fwi_onset){0, false};
        }
        if (onset.time < outlook.calm) {
            bool first = outlook.calm == FWI_NEVER;
            outlook.certain = first && ticks && onset.exact && transition->chance == 0 ? i : -1;
            outlook.calm = onset.time;
        }
    }
    return outlook;
}

static chart_outlook chart_outlook_join(chart_outlook inner, chart_outlook outer) {
    if (inner.calm == FWI_NEVER) {
        return outer;
    }
    return outer.calm < inner.calm ? (chart_outlook){outer.calm, -1} : inner;
}

static bool chart_is_shortcut(const fw_brain *brain, int32_t leaf, int32_t index) {
    const fwi_transition *transition = index >= 0 ? &brain->chart->transitions[index] : NULL;
    if (!transition || transition->source != leaf || transition->targets.count != 1 ||
        transition->script) {
        return false;
    }
    int32_t target = transition->targets.items[0];
    const fwi_state *from = &brain->chart->states[leaf], *to = &brain->chart->states[target];
    return transition->domain == fwi_part_parent(brain, leaf) &&
           transition->domain == fwi_part_parent(brain, target) && !from->on_exit &&
           !from->restless && !to->on_entry && !to->restless && to->kind == FW_STATE_PLAIN &&
           brain->parts[target].shown.child_count == 0;
}

static void chart_mark_restless(const fw_brain *brain, fwi_chart *chart) {
    for (int32_t i = 0; i < brain->part_count; i++) {
        fwi_state *state = &chart->states[i];
        state->restless = i > 0 && chart->states[fwi_part_parent(brain, i)].restless;
        for (int32_t t = state->first_transition; t < state->transition_end; t++) {
            state->restless |= chart->transitions[t].events.items[0] == FWI_EVENT_NONE;
        }
        chart->restless |= state->restless;
    }
}

void fwi_chart_tabulate(fwi_builder *builder, fwi_chart *chart) {
    fw_brain *brain = builder->brain;
    if (!fwi_build_calm(builder, builder->terms + brain->part_count)) {
        return;
    }
    int32_t bits = brain->calm_bits, count = brain->part_count;
    size_t entries = (size_t)(count + 1) << bits;
    if (brain->slot_count == 1 && brain->pending_count == 0) {
        brain->shortcuts = fwi_build_take(builder, entries, sizeof *brain->shortcuts);
    }
    chart_outlook *outlooks = fwi_build_scratch(builder, (size_t)count, sizeof *outlooks);
    chart_mark_restless(brain, chart);
    for (uint32_t column = 0; outlooks && column < 1u << bits; column++) {
        for (int32_t i = 0; i < count; i++) {
            bool is_leaf = brain->parts[i].shown.child_count == 0;
            fwi_known known = {column, (1u << bits) - 1};
            outlooks[i] = chart_look_ahead(chart, &chart->states[i], known, is_leaf);
            if (i > 0) {
                outlooks[i] = chart_outlook_join(outlooks[i], outlooks[fwi_part_parent(brain, i)]);
            }
            brain->calm[(uint32_t)i << bits | column] = is_leaf ? outlooks[i].calm : 0;
            if (brain->shortcuts && is_leaf && chart_is_shortcut(brain, i, outlooks[i].certain)) {
                int32_t taken = outlooks[i].certain;
                brain->shortcuts[(uint32_t)i << bits | column] = (fwi_shortcut){
                    (uint16_t)(taken + 1), (uint16_t)chart->transitions[taken].targets.items[0]};
            }
        }
    }
}
