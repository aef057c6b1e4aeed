/* The names in a chart's tables and expressions: events, lists of targets, and calls. */
#include "decide/chart_build.h"

#include <stdio.h>

enum {
    CHART_MAX_EVENT_NAME = 300,
    CHART_MAX_LISTED = 1 << 18, /* targets and events in all lists */
    CHART_MAX_QUOTED = 112,
};

static int32_t chart_add_event(fwi_chart_builder *builder, const char *name, size_t length,
                               int32_t wider) {
    fwi_chart *chart = builder->chart;
    if (chart->event_count == CHART_MAX_LISTED) {
        fwi_build_fail(&builder->base, FW_OVER_LIMIT, "over %d events", CHART_MAX_LISTED);
    }
    if (!fwi_build_grow(&builder->base, &chart->events, &builder->event_room, chart->event_count,
                        sizeof *chart->events)) {
        return FWI_EVENT_ANY;
    }
    name = fwi_build_name(&builder->base, &chart->event_names, name, length, chart->event_count);
    chart->events[chart->event_count] = (fwi_event){name, fw_expr_text(name), wider};
    return chart->event_count++;
}

void fwi_chart_add_standard_events(fwi_chart_builder *builder) {
    chart_add_event(builder, "*", 1, -1);
    chart_add_event(builder, "tick", 4, -1);
    chart_add_event(builder, "", 0, -1);
}

/* Adds "a.b" along with "a", which also matches it. */
static int32_t chart_event(fwi_chart_builder *builder, const char *name, size_t length) {
    if (length > CHART_MAX_EVENT_NAME) {
        return fwi_build_fail(&builder->base, FW_OVER_LIMIT, "too long an event: \"%.40s...\"",
                              name);
    }
    int32_t event = fwi_names_find_part(&builder->chart->event_names, name, length);
    if (event >= 0) {
        return event;
    }
    size_t dot = length;
    while (dot > 0 && name[--dot] != '.') {
    }
    return chart_add_event(builder, name, length,
                           dot > 0 ? chart_event(builder, name, dot) : FWI_EVENT_ANY);
}

int32_t fwi_chart_state_event(fwi_chart_builder *builder, const char *prefix, const char *state) {
    char name[CHART_MAX_EVENT_NAME + 2];
    snprintf(name, sizeof name, "%s.state.%s", prefix, state);
    return chart_event(builder, name, strlen(name));
}

int32_t fwi_chart_find_state(fwi_chart_builder *builder, const char *name, size_t length) {
    int32_t state = fwi_names_find_part(&builder->base.brain->part_keys, name, length);
    return state > 0
               ? state
               : fwi_build_fail(&builder->base, FW_BAD_DATA, "there is no state \"%.*s\"",
                                (int)(length < CHART_MAX_QUOTED ? length : CHART_MAX_QUOTED), name);
}

static bool chart_resolve_call(fwi_chart_builder *builder, fw_symbol *symbol) {
    const char *name = symbol->name, *subject = symbol->subject;
    bool sends = !strcmp(name, "send");
    if (!strcmp(name, "In")) {
        fwi_call call = {FWI_CALL_IN, fwi_chart_find_state(builder, subject, strlen(subject))};
        fwi_build_use_call(&builder->base, symbol, call, 0);
    } else if (!strcmp(name, "cancel")) {
        fwi_build_use_call(&builder->base, symbol, (fwi_call){FWI_CALL_CANCEL}, 0);
    } else if (sends || !strcmp(name, "raise")) {
        if (!*subject || strpbrk(subject, " *")) {
            fwi_build_fail(&builder->base, FW_BAD_DATA, "\"%s\" is not one event", subject);
        }
        fwi_call call = {sends ? FWI_CALL_SEND : FWI_CALL_RAISE,
                         chart_event(builder, subject, strlen(subject))};
        fwi_build_use_call(&builder->base, symbol, call, sends ? 2 : 1);
        builder->sends += sends;
    } else {
        return false;
    }
    return true;
}

/* What ECMAScript or SCXML's own variables would give a meaning, and must not pass for
 * a variable. */
static bool chart_is_foreign(const char *name) {
    const char *word = "_event _sessionid _name _ioprocessors _x null undefined NaN Infinity this "
                       "typeof instanceof in new delete void function return if else for while do "
                       "switch break continue throw try let const";
    size_t length = 0;
    while ((length = fwi_next_word(&word, length)) &&
           (strncmp(word, name, length) != 0 || name[length])) {
    }
    return length > 0 || strchr(name, '.');
}

bool fwi_chart_resolve(fwi_builder *base, fw_symbol *symbol) {
    static const char *const inputs[FWI_INPUT_COUNT] = {"time", "_event.name", "_event.data"};
    if (symbol->subject) {
        return chart_resolve_call((fwi_chart_builder *)base, symbol);
    }
    if (fw_brain_find_variable(base->brain, symbol->name) < 0) {
        for (int32_t i = 0; i < FWI_INPUT_COUNT; i++) {
            if (!strcmp(symbol->name, inputs[i]) && !(symbol->assigned && i == FWI_INPUT_TIME)) {
                symbol->kind = FW_SYMBOL_INPUT;
                symbol->index = i;
                return true;
            }
        }
        if (chart_is_foreign(symbol->name)) {
            return fwi_build_fail(base, FW_UNSUPPORTED, "\"%s\" is not in the expression language",
                                  symbol->name);
        }
    }
    fwi_build_use_variable(base, symbol, fwi_build_variable(base, symbol->name, symbol->assigned));
    return true;
}

static int32_t *chart_take_list(fwi_chart_builder *builder, const char *words, fwi_indices *list) {
    int32_t count = 0;
    for (size_t length = 0;
         builder->listed <= CHART_MAX_LISTED && (length = fwi_next_word(&words, length));) {
        count++;
        builder->listed++;
    }
    if (builder->listed > CHART_MAX_LISTED) {
        fwi_build_fail(&builder->base, FW_OVER_LIMIT, "over %d targets and events",
                       CHART_MAX_LISTED);
    }
    int32_t *items = fwi_build_take(&builder->base, (size_t)count + 1, sizeof *items);
    *list = (fwi_indices){items, items ? count : 0};
    return items;
}

/* Several targets must lie in different regions of a parallel state. */
static void chart_check_together(fwi_chart_builder *builder, fwi_indices targets) {
    const fw_brain *brain = builder->base.brain;
    const fwi_state *states = builder->chart->states;
    for (int32_t i = 0; i < targets.count; i++) {
        for (int32_t at = targets.items[i]; at > 0; at = fwi_part_parent(brain, at)) {
            int32_t parent = fwi_part_parent(brain, at), other = builder->claims[parent];
            if (other && other != at &&
                (states[parent].kind != FW_STATE_PARALLEL || fwi_state_is_history(&states[at]) ||
                 fwi_state_is_history(&states[other]))) {
                fwi_build_fail(&builder->base, FW_BAD_DATA,
                               "\"%s\" and \"%s\" cannot be entered together",
                               brain->parts[other].key, brain->parts[at].key);
            }
            builder->claims[parent] = at;
        }
    }
    for (int32_t i = 0; i < targets.count; i++) {
        for (int32_t at = targets.items[i]; at >= 0; at = fwi_part_parent(brain, at)) {
            builder->claims[at] = 0;
        }
    }
}

fwi_indices fwi_chart_read_targets(fwi_chart_builder *builder, const char *words) {
    fwi_indices targets;
    int32_t *items = chart_take_list(builder, words, &targets);
    size_t length = 0;
    for (int32_t i = 0; i < targets.count; i++) {
        length = fwi_next_word(&words, length);
        items[i] = fwi_chart_find_state(builder, words, length);
    }
    if (targets.count > 1) {
        chart_check_together(builder, targets);
    }
    return targets;
}

fwi_indices fwi_chart_read_events(fwi_chart_builder *builder, const char *words) {
    static const int32_t none = FWI_EVENT_NONE;
    fwi_indices events;
    words = words ? words : "tick";
    int32_t *items = chart_take_list(builder, words, &events);
    size_t length = 0;
    for (int32_t i = 0; i < events.count; i++) {
        size_t kept = length = fwi_next_word(&words, length);
        kept -= words[kept - 1] == '*' && (kept == 1 || words[kept - 2] == '.');
        kept -= kept > 0 && words[kept - 1] == '.';
        items[i] = kept > 0 ? chart_event(builder, words, kept) : FWI_EVENT_ANY;
    }
    return events.count > 0 ? events : (fwi_indices){&none, 1};
}
