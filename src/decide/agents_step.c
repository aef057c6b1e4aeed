/* Stepping agents, one at a time or in batches.
 *
 * Most agents have nothing to decide in most steps, and one look in the brain's calm table says so
 * without a branch. A batch lists the few that do and hands them to the engine, then sorts all by
 * their active leaves and updates each leaf's agents in one call. */
#include "decide/agents.h"

#include "core/numbers.h"
#include "decide/chart.h"

enum { STEP_MAIL_ROUNDS = 8 };

fw_status fwi_agents_post(fw_agents *agents, fwi_mailbox *mailbox, fwi_message message) {
    if (mailbox->count == mailbox->capacity) {
        fwi_agents_report(agents, FW_OVER_LIMIT);
        return FW_OVER_LIMIT;
    }
    mailbox->messages[(mailbox->first + mailbox->count++) % mailbox->capacity] = message;
    return FW_OK;
}

fwi_message fwi_mailbox_take(fwi_mailbox *mailbox) {
    fwi_message message = mailbox->messages[mailbox->first];
    mailbox->first = mailbox->first + 1 < mailbox->capacity ? mailbox->first + 1 : 0;
    mailbox->count--;
    return message;
}

static FWI_NOINLINE void step_deliver_mail(fw_agents *agents) {
    fwi_mailbox *mailbox = &agents->mailbox;
    /* Events that keep causing events run out of rounds or of work. */
    int64_t work_left = (int64_t)agents->brain->work_limit * STEP_MAIL_ROUNDS * mailbox->count;
    while (mailbox->count > 0 && work_left > 0) {
        fwi_message message = fwi_mailbox_take(mailbox);
        fwi_agents_focus(agents, message.agent);
        if (!fwi_agent_is_stopped(agents->brain, agents->state)) {
            agents->brain->engine->deliver(agents, &message);
        }
        work_left -= 1 + agents->brain->work_limit - agents->work_left;
    }
    if (mailbox->count > 0) {
        mailbox->count = 0;
        fwi_agents_report(agents, FW_OVER_LIMIT);
    }
}

FWI_INLINE void step_check_mail(fw_agents *agents) {
    if (FWI_UNLIKELY(agents->mailbox.count > 0)) {
        step_deliver_mail(agents);
    }
}

fw_status fwi_agents_begin(fw_agents *agents, int32_t agent) {
    if (!fwi_agents_has(agents, agent) || agents->busy) {
        return FW_BAD_ARGUMENT;
    }
    agents->busy = true;
    fwi_agents_focus(agents, agent);
    return FW_OK;
}

fw_status fwi_agents_end(fw_agents *agents) {
    step_check_mail(agents);
    fw_status status = agents->status;
    agents->status = FW_OK;
    agents->busy = false;
    return status;
}

/* What the calm test reads, copied out so that a loop can keep it in registers. */
typedef struct step_tables {
    const fwi_part *parts;
    const uint32_t *calm;
    int32_t bits, slot_count;
    uint32_t pending_at;
} step_tables;

FWI_INLINE step_tables step_tables_of(const fw_brain *brain) {
    return (step_tables){brain->parts, brain->calm, brain->calm_bits, brain->slot_count,
                         brain->pending_at};
}

FWI_INLINE bool step_is_restless(step_tables tables, const fwi_agent *state) {
    uint32_t column = state->percepts & ((1u << tables.bits) - 1);
    bool restless = false;
    for (int32_t slot = 0; slot < tables.slot_count; slot++) {
        uint32_t leaf = state->slots[slot];
        restless |=
            fwi_agent_time(state, &tables.parts[leaf]) >= tables.calm[leaf << tables.bits | column];
    }
    if (tables.pending_at) {
        restless |= fwi_pending_is_due(fwi_agent_field(state, tables.pending_at), state->now);
    }
    return restless;
}

static bool step_decide(fw_agents *agents, int32_t agent) {
    fwi_agents_focus(agents, agent);
    bool due = !fwi_agent_is_stopped(agents->brain, agents->state) &&
               agents->brain->engine->decide(agents);
    step_check_mail(agents);
    return due;
}

static FWI_NOINLINE void step_finish(fw_agents *agents, const fw_call *call) {
    for (int32_t i = 0; i < call->count; i++) {
        if (call->results[i] != FW_RUNNING) {
            fwi_agents_focus(agents, call->agents[i]);
            agents->brain->engine->finish(agents, call->part, fwi_result_checked(call->results[i]));
        }
    }
}

FWI_INLINE void step_update_part(fw_agents *agents, int32_t part, const int32_t *list,
                                 int32_t count) {
    const fwi_part *updated = &agents->brain->parts[part];
    uint8_t *results = agents->results, differing = 0;
    fw_call call = {list, count, updated->shown.behavior, part, results, agents};
    memset(results, FW_RUNNING, (uint32_t)count);
    fwi_agents_update(agents, updated, &call);
    for (int32_t i = 0; i < count; i++) {
        differing |= results[i] ^ FW_RUNNING;
    }
    if (FWI_UNLIKELY(differing)) {
        step_finish(agents, &call);
    }
}

/* Outer states are updated before inner ones. */
static void step_update_above(fw_agents *agents, int32_t part, const int32_t *list, int32_t count) {
    int32_t above = agents->brain->parts[part].next_updater;
    if (above >= 0) {
        step_update_above(agents, above, list, count);
    }
    step_update_part(agents, part, list, count);
}

fw_status fw_agents_step(fw_agents *agents, int32_t agent, uint32_t percepts, int32_t ticks) {
    if (!fwi_agents_has(agents, agent) || agents->busy || ticks < 0) {
        return FW_BAD_ARGUMENT;
    }
    const fw_brain *brain = agents->brain;
    fwi_agent *state = fwi_agents_state(agents, agent);
    state->now += (uint32_t)ticks;
    state->percepts = percepts;
    agents->busy = true;
    if (!step_is_restless(step_tables_of(brain), state) || step_decide(agents, agent)) {
        for (int32_t slot = 0; slot < brain->slot_count; slot++) {
            int32_t part = brain->parts[state->slots[slot]].updater;
            if (part >= 0 && brain->parts[part].next_updater >= 0) {
                step_update_above(agents, part, &agent, 1);
            } else if (part >= 0) {
                step_update_part(agents, part, &agent, 1);
            }
        }
    }
    return fwi_agents_end(agents);
}

/* Moves the clocks on and lists the agents that have something to decide. */
FWI_INLINE int32_t step_advance(fw_agents *agents, step_tables tables, int32_t first, int32_t count,
                                const uint32_t *percepts, uint32_t ticks) {
    size_t size = agents->brain->agent_size;
    uint8_t *at = (uint8_t *)fwi_agents_state(agents, first);
    int32_t *end = agents->restless;
    for (int32_t agent = first; agent < first + count; agent++, at += size) {
        fwi_agent *state = (fwi_agent *)at;
        state->now += ticks;
        state->percepts = percepts ? percepts[agent] : state->percepts;
        *end = agent;
        end += step_is_restless(tables, state);
    }
    return (int32_t)(end - agents->restless);
}

static void step_update_slot(fw_agents *agents, int32_t slot, int32_t first, int32_t count) {
    const fw_brain *brain = agents->brain;
    const fwi_part *parts = brain->parts;
    const uint8_t *resting = agents->resting;
    int32_t **ends = agents->bucket_ends;
    for (int32_t bucket = 0; bucket < brain->bucket_count; bucket++) {
        ends[bucket] = agents->buckets + (size_t)bucket * agents->batch_size;
    }
    size_t size = brain->agent_size;
    const uint8_t *at = (const uint8_t *)&fwi_agents_state(agents, first)->slots[slot];
    for (int32_t i = 0; i < count; i++, at += size) {
        int32_t bucket = parts[*(const uint16_t *)at].bucket & (resting[i] - 1);
        *ends[bucket]++ = first + i;
    }
    for (int32_t bucket = 1; bucket < brain->bucket_count; bucket++) {
        const int32_t *list = agents->buckets + (size_t)bucket * agents->batch_size;
        if (ends[bucket] > list) {
            step_update_above(agents, parts[brain->bucket_leaves[bucket]].updater, list,
                              (int32_t)(ends[bucket] - list));
        }
    }
}

static void step_batch(fw_agents *agents, int32_t first, int32_t count, const uint32_t *percepts,
                       uint32_t ticks) {
    step_tables tables = step_tables_of(agents->brain);
    int32_t restless;
    if (tables.slot_count == 1 && !tables.pending_at && percepts) { /* the usual case, unrolled */
        step_tables plain = {tables.parts, tables.calm, tables.bits, 1, 0};
        restless = step_advance(agents, plain, first, count, percepts, ticks);
    } else {
        restless = step_advance(agents, tables, first, count, percepts, ticks);
    }
    memset(agents->resting, 0, (uint32_t)agents->batch_size);
    for (int32_t i = 0; i < restless; i++) {
        agents->resting[agents->restless[i] - first] = !step_decide(agents, agents->restless[i]);
    }
    for (int32_t slot = 0; slot < tables.slot_count && agents->brain->bucket_count > 1; slot++) {
        step_update_slot(agents, slot, first, count);
    }
    step_check_mail(agents);
}

fw_status fw_agents_step_all(fw_agents *agents, const uint32_t *percepts, int32_t ticks) {
    if (!agents || agents->busy || ticks < 0) {
        return FW_BAD_ARGUMENT;
    }
    agents->busy = true;
    for (int32_t first = 0, count; first < agents->desc.count; first += count) {
        count = fwi_min(agents->batch_size, agents->desc.count - first);
        step_batch(agents, first, count, percepts, (uint32_t)ticks);
    }
    return fwi_agents_end(agents);
}

fw_status fw_agents_send(fw_agents *agents, int32_t agent, const char *event, double data) {
    if (!fwi_agents_has(agents, agent) || !event || !*event || isnan(data)) {
        return FW_BAD_ARGUMENT;
    }
    bool outermost = !agents->busy;
    agents->busy = true;
    fwi_nested_send(agents, agent, event, data);
    fw_status status = FW_OK;
    if (agents->brain->chart) {
        fwi_message message = {agent, fwi_chart_find_event(agents->brain->chart, event),
                               fw_expr_text(event), data};
        status = fwi_agents_post(agents, &agents->mailbox, message);
    }
    return outermost ? fwi_agents_end(agents) : status;
}
