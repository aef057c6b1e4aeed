/* Variables, texts, and the calls that expressions make. */
#include "decide/agents.h"

#include "core/numbers.h"
#include "decide/chart.h"
#include "foewit/maths.h"

#include <stdio.h>

enum { VALUES_MAX_TEXT = 1024, VALUES_TEXT_BYTES = 4 << 20, VALUES_TEXT_OVERHEAD = 64 };

static bool values_has(const fw_agents *agents, int32_t agent, int32_t variable) {
    return fwi_agents_has(agents, agent) && variable >= 0 &&
           variable < agents->brain->variable_count;
}

double fw_agents_get(const fw_agents *agents, int32_t agent, int32_t variable) {
    if (!values_has(agents, agent, variable)) {
        return NAN;
    }
    const double *values =
        fwi_agent_field(fwi_agents_state(agents, agent), agents->brain->variables_at);
    return values[variable];
}

void fwi_agents_store(fw_agents *agents, fwi_agent *state, int32_t variable, double value) {
    const fwi_variable *stored = &agents->brain->variables[variable];
    if (stored->shown.type != FW_TYPE_ANY && !fwi_type_accepts(stored->shown.type, value)) {
        fwi_agents_report(agents, FW_BAD_DATA);
        return;
    }
    double *held = (double *)fwi_agent_field(state, agents->brain->variables_at) + variable;
    if (*held != value || !signbit(*held) != !signbit(value)) {
        fwi_agent_end_lull(agents->brain, state);
    }
    *held = value;
    if (stored->count_at) {
        ++*fwi_agent_word(state, stored->count_at);
    }
}

fw_status fw_agents_set(fw_agents *agents, int32_t agent, int32_t variable, double value) {
    const fw_variable *shown =
        values_has(agents, agent, variable) ? &agents->brain->variables[variable].shown : NULL;
    if (!shown || shown->constant || !fwi_type_accepts(shown->type, value)) {
        return FW_BAD_ARGUMENT;
    }
    fwi_agents_store(agents, fwi_agents_state(agents, agent), variable, value);
    return FW_OK;
}

const char *fw_agents_text(const fw_agents *agents, double value) {
    if (!agents) {
        return NULL;
    }
    const char *text = fwi_names_text(&agents->brain->texts, value);
    return text ? text : fwi_names_text(&agents->texts, value);
}

fw_status fw_agents_keep_text(fw_agents *agents, const char *text, double *value) {
    if (!agents || !text || !value) {
        return FW_BAD_ARGUMENT;
    }
    *value = fw_expr_text(text);
    if (fw_agents_text(agents, *value)) {
        return FW_OK;
    }
    size_t length = strlen(text);
    if (length + agents->text_bytes > VALUES_TEXT_BYTES) {
        return FW_OVER_LIMIT;
    }
    agents->text_bytes += length + VALUES_TEXT_OVERHEAD;
    return fwi_names_add(&agents->texts, &agents->arena, text, length, 0) ? FW_OK
                                                                          : FW_OUT_OF_MEMORY;
}

static const char *values_spell(const fw_agents *agents, double value,
                                char digits[FW_NUMBER_SIZE]) {
    const char *text = fwi_is_text(value) ? fw_agents_text(agents, value)
                                          : fw_number_format(value, FWI_TEXT_DECIMALS, digits);
    return text ? text : "?";
}

static double values_join(void *user, double left, double right) {
    fw_agents *agents = user;
    char joined[VALUES_MAX_TEXT + 1], digits[2][FW_NUMBER_SIZE];
    int length = snprintf(joined, sizeof joined, "%s%s", values_spell(agents, left, digits[0]),
                          values_spell(agents, right, digits[1]));
    double value = FWI_EMPTY_TEXT;
    fwi_agents_report(agents, length > VALUES_MAX_TEXT
                                  ? FW_OVER_LIMIT
                                  : fw_agents_keep_text(agents, joined, &value));
    return value;
}

static void values_assign(void *user, int32_t variable, double value) {
    fw_agents *agents = user;
    fwi_agents_store(agents, agents->state, variable, value);
}

static void values_log(fw_agents *agents, const char *label, double value) {
    char digits[FW_NUMBER_SIZE];
    fw_change change = {FW_CHANGE_LOG, agents->agent, agents->part, -1};
    fwi_change_explain(&change, label, values_spell(agents, value, digits));
    agents->desc.trace(agents->desc.user, &change);
}

static double values_call(void *user, int32_t index, double first, double second) {
    fw_agents *agents = user;
    const fwi_call *call = &agents->brain->calls[index];
    if (call->kind == FWI_CALL_QUERY) {
        fw_call asked = *fwi_agents_call(agents, agents->part);
        asked.behavior = call->index;
        return agents->brain->behaviors[call->index].query(agents->desc.user, &asked);
    }
    if (call->kind != FWI_CALL_LOG) {
        return fwi_chart_call(agents, call, first, second);
    }
    if (agents->desc.trace) {
        values_log(agents, call->text, first);
    }
    return 1;
}

void fwi_agents_connect_scope(fw_agents *agents) {
    agents->scope = (fw_expr_scope){.inputs = agents->inputs,
                                    .call = values_call,
                                    .assign = values_assign,
                                    .join = values_join,
                                    .user = agents};
}
