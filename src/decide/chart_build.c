/* From the tables of a fw_chart_desc to a checked chart. */
#include "decide/chart_build.h"

#include "core/numbers.h"
#include "foewit/maths.h"

#include <stdio.h>

enum {
    CHART_SPARE_PENDING = 6,
    CHART_MAX_PENDING = 64,
    CHART_WHY_SIZE = 112,
};

/* Checks the names, and counts each listed state's descendants and itself into `sizes`. */
static void chart_read_family(fwi_chart_builder *builder, int32_t *parents, int32_t *sizes) {
    const fw_chart_desc *desc = builder->desc;
    fwi_builder *base = &builder->base;
    fwi_names listed = {0};
    for (int32_t i = 0; i < desc->state_count && fwi_build_ok(base); i++) {
        const fw_state *state = &desc->states[i];
        base->line = state->line;
        parents[i] = fwi_names_find(&listed, state->parent);
        if (!state->name || !*state->name || strpbrk(state->name, " \t\r\n")) {
            fwi_build_fail(base, FW_BAD_DATA, "a state needs a name without blanks, not \"%s\"",
                           state->name ? state->name : "");
        } else if (fwi_names_find(&listed, state->name) >= 0) {
            fwi_build_fail(base, FW_BAD_DATA, "there are two states called \"%s\"", state->name);
        } else if (state->parent && parents[i] < 0) {
            fwi_build_fail(base, FW_BAD_DATA, "the parent of \"%s\" is not listed before it",
                           state->name);
        } else if ((unsigned)state->kind > FW_STATE_DEEP_HISTORY) {
            fwi_build_fail(base, FW_BAD_ARGUMENT, "\"%s\" is of no known kind", state->name);
        } else if (parents[i] >= 0 && desc->states[parents[i]].kind >= FW_STATE_FINAL) {
            fwi_build_fail(base, FW_BAD_DATA, "\"%s\" cannot have states inside it", state->parent);
        } else {
            fwi_build_scratch_name(base, &listed, state->name, i);
        }
    }
    for (int32_t i = desc->state_count - 1; i >= 0 && fwi_build_ok(base); i--) {
        sizes[i]++;
        if (parents[i] >= 0) {
            sizes[parents[i]] += sizes[i];
        }
    }
}

/* Numbers the states in document order, wherever the table lists them. */
static void chart_place_states(fwi_chart_builder *builder) {
    static const char *const types[] = {"state", "parallel", "final", "history", "history"};
    fwi_builder *base = &builder->base;
    fw_brain *brain = base->brain;
    size_t count = (size_t)brain->part_count;
    int32_t *parents = fwi_build_scratch(base, count, 4 * sizeof(int32_t));
    if (!parents) {
        return;
    }
    int32_t *sizes = parents + count, *used = sizes + count, *depths = used + count;
    chart_read_family(builder, parents, sizes);
    brain->parts[0] = (fwi_part){.end = brain->part_count, .shown = {"", "chart", -1}, .key = ""};
    fwi_build_bind(base, &brain->parts[0], -1);
    for (int32_t i = 0; i < builder->desc->state_count && fwi_build_ok(base); i++) {
        const fw_state *state = &builder->desc->states[i];
        int32_t parent = parents[i] < 0 ? 0 : builder->part_of[parents[i]];
        int32_t index = builder->part_of[i] = parent + 1 + used[parent];
        used[parent] += sizes[i];
        base->line = state->line;
        if ((depths[index] = depths[parent] + 1) > FW_BRAIN_MAX_DEPTH) {
            fwi_build_fail(base, FW_OVER_LIMIT, "states nest over %d deep", FW_BRAIN_MAX_DEPTH);
        }
        const char *name =
            fwi_build_name(base, &brain->part_keys, state->name, strlen(state->name), index);
        brain->parts[index] = (fwi_part){
            .end = index + sizes[i], .shown = {name, types[state->kind], parent}, .key = name};
        fwi_build_bind(base, &brain->parts[index], fwi_names_find(&base->behaviors, name));
        brain->parts[parent].shown.child_count++;
        builder->chart->states[index].kind = state->kind;
    }
}

/* Where a state starts inside, or where a history leads before anything is remembered. */
static void chart_choose_initial(fwi_chart_builder *builder, int32_t index, const char *words) {
    const fw_brain *brain = builder->base.brain;
    fwi_state *states = builder->chart->states, *state = &states[index];
    bool history = fwi_state_is_history(state);
    int32_t owner = history ? fwi_part_parent(brain, index) : index;
    state->initial = fwi_chart_read_targets(builder, words);
    for (int32_t i = 0; i < state->initial.count && fwi_build_ok(&builder->base); i++) {
        int32_t target = state->initial.items[i];
        if (target == owner || !fwi_part_contains(brain, owner, target) ||
            (history && fwi_state_is_history(&states[target]) &&
             fwi_part_parent(brain, target) == owner)) {
            fwi_build_fail(&builder->base, FW_BAD_DATA, "\"%s\" cannot start in \"%s\"",
                           brain->parts[index].key, brain->parts[target].key);
        }
    }
    if (state->initial.count > 0 || (!history && brain->parts[index].shown.child_count == 0)) {
        return;
    }
    FWI_EACH_CHILD(child, brain, owner) {
        if (!fwi_state_is_history(&states[child])) {
            state->initial = fwi_chart_read_targets(builder, brain->parts[child].key);
            return;
        }
    }
    fwi_build_fail(&builder->base, FW_BAD_DATA, "a history has no state beside it to remember");
}

static void chart_compile_state(fwi_chart_builder *builder, const fw_state *given, int32_t index) {
    fwi_builder *base = &builder->base;
    const fwi_part *part = &base->brain->parts[index];
    fwi_state *state = &builder->chart->states[index];
    base->line = given->line;
    chart_choose_initial(builder, index, given->initial);
    state->on_entry = fwi_build_expr(base, given->on_entry);
    state->on_exit = fwi_build_expr(base, given->on_exit);
    state->on_initial = fwi_build_expr(base, given->on_initial);
    bool reports = part->code.update || part->code.brain;
    if (index > 0 && (reports || part->shown.child_count > 0)) {
        state->done_event = fwi_chart_state_event(builder, "done", part->key);
    }
    if (reports) {
        state->error_event = fwi_chart_state_event(builder, "error", part->key);
    }
}

static int32_t chart_domain(const fwi_chart_builder *builder, const fwi_transition *transition,
                            bool internal) {
    const fw_brain *brain = builder->base.brain;
    int32_t lowest = brain->part_count, highest = 0, domain = transition->source;
    for (int32_t i = 0; i < transition->targets.count; i++) {
        lowest = fwi_min(lowest, transition->targets.items[i]);
        highest = fwi_max(highest, transition->targets.items[i]);
    }
    for (bool allowed = internal; domain > 0;
         domain = fwi_part_parent(brain, domain), allowed = true) {
        if (allowed && builder->chart->states[domain].kind == FW_STATE_PLAIN && lowest > domain &&
            highest < brain->parts[domain].end) {
            break;
        }
    }
    return transition->targets.count > 0 ? domain : -1;
}

/* Such as "hit [armour < 1]" or "!see, after 30". */
static const char *chart_why(fwi_chart_builder *builder, const fw_transition *given) {
    char why[CHART_WHY_SIZE], after[FW_NUMBER_SIZE] = "", digits[FW_NUMBER_SIZE];
    const char *event = given->event && strcmp(given->event, "tick") != 0 ? given->event : "";
    const char *when = given->when ? given->when : "";
    bool both = *event && *when, chancy = given->chance > 0 && given->chance < 1;
    if (given->after > 0) {
        snprintf(after, sizeof after, ", after %d", (int)given->after);
    }
    snprintf(why, sizeof why, "%s%s%s%s%s%s%s", event, both ? " [" : "", when, both ? "]" : "",
             after, chancy ? ", chance " : "",
             chancy ? fw_number_format(given->chance, 4, digits) : "");
    return fwi_build_text(&builder->base, *why ? why + strspn(why, ", ") : "always");
}

static void chart_compile_transition(fwi_chart_builder *builder, const fw_transition *given,
                                     int32_t source) {
    fwi_builder *base = &builder->base;
    fwi_state *state = &builder->chart->states[source];
    base->line = given->line;
    if (given->after < 0 || !(given->chance >= 0 && given->chance <= 1)) {
        fwi_build_fail(base, FW_BAD_ARGUMENT,
                       "a transition has a negative time or a chance outside 0 to 1");
        return;
    }
    if (state->kind >= FW_STATE_FINAL) {
        fwi_build_fail(base, FW_BAD_DATA, "no transition can leave \"%s\"", given->from);
    }
    fwi_transition *transition = &builder->chart->transitions[state->transition_end++];
    *transition = (fwi_transition){.source = source, .after = (uint32_t)given->after};
    transition->chance = given->chance < 1 ? given->chance : 0;
    transition->targets = fwi_chart_read_targets(builder, given->to);
    transition->events = fwi_chart_read_events(builder, given->event);
    transition->domain = chart_domain(builder, transition, given->internal);
    transition->guard = fwi_build_expr(base, given->when);
    transition->script = fwi_build_expr(base, given->run);
    transition->why = chart_why(builder, given);
    base->draws |= transition->chance > 0;
    base->terms += transition->events.count + transition->targets.count;
    base->brain->fingerprint =
        fw_hash_u64(base->brain->fingerprint, (uint64_t)source * 2 + (transition->domain >= 0));
}

/* Groups the transitions by their source, keeping their order. */
static void chart_compile_transitions(fwi_chart_builder *builder) {
    const fw_chart_desc *desc = builder->desc;
    fwi_builder *base = &builder->base;
    fwi_state *states = builder->chart->states;
    int32_t *sources = fwi_build_scratch(base, (size_t)desc->transition_count, sizeof *sources);
    for (int32_t i = 0; i < desc->transition_count && fwi_build_ok(base); i++) {
        const char *from = desc->transitions[i].from;
        base->line = desc->transitions[i].line;
        sources[i] = from ? fwi_chart_find_state(builder, from, strlen(from)) : 0;
        states[sources[i]].transition_end++;
    }
    for (int32_t i = 0, first = 0; i < base->brain->part_count; i++) {
        states[i].first_transition = first;
        first += states[i].transition_end;
        states[i].transition_end = states[i].first_transition;
    }
    for (int32_t i = 0; i < desc->transition_count && fwi_build_ok(base); i++) {
        chart_compile_transition(builder, &desc->transitions[i], sources[i]);
    }
}

static bool chart_allocate(fwi_chart_builder *builder) {
    fwi_builder *base = &builder->base;
    fw_brain *brain = base->brain;
    if (fwi_max(builder->desc->state_count, builder->desc->transition_count) > FW_BRAIN_MAX_PARTS) {
        return fwi_build_fail(base, FW_OVER_LIMIT, "over %d states or transitions",
                              FW_BRAIN_MAX_PARTS);
    }
    brain->part_count = builder->desc->state_count + 1;
    size_t count = (size_t)brain->part_count + 1;
    brain->engine = &fwi_chart_engine;
    brain->parts = fwi_build_take(base, count, sizeof *brain->parts);
    builder->part_of = fwi_build_scratch(base, count, sizeof(int32_t));
    builder->claims = fwi_build_scratch(base, count, sizeof(int32_t));
    fwi_chart *chart = builder->chart = fwi_build_take(base, 1, sizeof *chart);
    if (!chart) {
        return false;
    }
    brain->chart = chart;
    chart->transition_count = builder->desc->transition_count;
    chart->states = fwi_build_take(base, count, sizeof *chart->states);
    chart->transitions =
        fwi_build_take(base, (size_t)chart->transition_count, sizeof(fwi_transition));
    fwi_chart_add_standard_events(builder);
    return fwi_build_ok(base);
}

static void chart_compile(fwi_chart_builder *builder) {
    const fw_chart_desc *desc = builder->desc;
    fwi_builder *base = &builder->base;
    chart_place_states(builder);
    if (fwi_build_ok(base)) {
        fw_state root = {.initial = desc->initial, .on_entry = desc->on_start, .line = desc->line};
        chart_compile_state(builder, &root, 0);
    }
    for (int32_t i = 0; i < desc->state_count && fwi_build_ok(base); i++) {
        chart_compile_state(builder, &desc->states[i], builder->part_of[i]);
    }
    chart_compile_transitions(builder);
    base->line = 0;
    if (fwi_build_ok(base)) {
        base->brain->pending_count =
            builder->sends ? fwi_min(2 * builder->sends + CHART_SPARE_PENDING, CHART_MAX_PENDING)
                           : 0;
        fwi_chart_lay_out(base, builder->chart);
        fwi_chart_tabulate(base, builder->chart);
    }
}

fw_status fw_chart_create(const fw_chart_desc *desc, fw_brain **brain, fw_error *error) {
    if (brain) {
        *brain = NULL;
    }
    if (!desc || !brain || !desc->states || desc->state_count < 1 || desc->transition_count < 0 ||
        (desc->transition_count > 0 && !desc->transitions)) {
        return fw_error_set(error, FW_BAD_ARGUMENT, NULL, 0, "a chart needs a table of states");
    }
    fwi_chart_builder builder = {{.resolve = fwi_chart_resolve, .file = desc->file, .error = error},
                                 desc};
    if (fwi_build_begin(&builder.base, &desc->bindings, desc->allocator) &&
        chart_allocate(&builder)) {
        chart_compile(&builder);
    }
    return fwi_build_finish(&builder.base, brain);
}
