/* Events by name, and those that an agent raises or sends to itself. */
#include "decide/chart.h"

#include <math.h>

int32_t fwi_chart_find_event(const fwi_chart *chart, const char *name) {
    /* Every shorter form of a known name is known, so the first miss ends the search. */
    int32_t event = FWI_EVENT_ANY;
    for (size_t length = 0; name[length];) {
        length += 1 + strcspn(name + length + 1, ".");
        int32_t longer = fwi_names_find_part(&chart->event_names, name, length);
        if (longer < 0) {
            break;
        }
        event = longer;
    }
    return event;
}

fwi_message fwi_chart_message(const fw_agents *agents, int32_t event, double data) {
    return (fwi_message){agents->agent, event, agents->brain->chart->events[event].value, data};
}

void fwi_chart_raise(fw_agents *agents, int32_t event, double data) {
    fwi_chart_work *work = agents->workspace;
    fwi_agents_post(agents, &work->raised, fwi_chart_message(agents, event, data));
}

static fwi_pending *chart_pending(const fw_agents *agents) {
    return fwi_agent_field(agents->state, agents->brain->pending_at);
}

static uint32_t chart_send_id(double id) {
    uint64_t bits;
    memcpy(&bits, &id, sizeof bits);
    return id == 0 || isnan(id) ? 0 : (uint32_t)fw_hash_u64(0, bits) | 1;
}

static void chart_send_later(fw_agents *agents, int32_t event, double delay, double id) {
    fwi_pending *pending = chart_pending(agents);
    int32_t at = agents->brain->pending_count - 1;
    if (pending[at].event) {
        fwi_agents_report(agents, FW_OVER_LIMIT);
        return;
    }
    uint32_t due = agents->state->now + (delay < INT32_MAX ? (uint32_t)ceil(delay) : INT32_MAX);
    for (; at > 0 && !fwi_pending_is_due(&pending[at - 1], due); at--) {
        pending[at] = pending[at - 1];
    }
    pending[at] = (fwi_pending){due, (uint32_t)event, chart_send_id(id)};
}

static void chart_withdraw(fw_agents *agents, int32_t at) {
    fwi_pending *pending = chart_pending(agents);
    int32_t last = agents->brain->pending_count - 1;
    memmove(&pending[at], &pending[at + 1], (size_t)(last - at) * sizeof *pending);
    pending[last] = (fwi_pending){0};
}

static void chart_cancel(fw_agents *agents, uint32_t id) {
    for (int32_t at = agents->brain->pending_count - 1; at >= 0; at--) {
        if (chart_pending(agents)[at].id == id) {
            chart_withdraw(agents, at);
        }
    }
}

bool fwi_chart_take_due(fw_agents *agents, fwi_message *message) {
    if (!fwi_pending_is_due(chart_pending(agents), agents->state->now)) {
        return false;
    }
    *message = fwi_chart_message(agents, (int32_t)chart_pending(agents)->event, 0);
    chart_withdraw(agents, 0);
    return true;
}

double fwi_chart_call(fw_agents *agents, const fwi_call *call, double first, double second) {
    if (call->kind == FWI_CALL_IN) {
        return fwi_chart_is_active(agents->brain, agents->state, call->index);
    }
    if (call->kind == FWI_CALL_RAISE) {
        fwi_chart_raise(agents, call->index, first);
    } else if (call->kind == FWI_CALL_CANCEL) {
        chart_cancel(agents, chart_send_id(fw_expr_text(call->text)));
    } else if (first > 0) {
        chart_send_later(agents, call->index, first, second);
    } else {
        fwi_agents_post(agents, &agents->mailbox, fwi_chart_message(agents, call->index, 0));
    }
    return 1;
}
