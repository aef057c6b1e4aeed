/* Stepping agents, one at a time or in batches.
 *
 * Most agents have nothing to decide in most steps, and one look in the brain's calm table says so
 * without a branch. A batch sorts the agents by their active leaves, hands the few restless ones to
 * the engine, and then updates each leaf's agents in one call. */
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
    agents->had_mail = true;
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
    int32_t bits;
} step_tables;

FWI_INLINE step_tables step_tables_of(const fw_brain *brain) {
    return (step_tables){brain->parts, brain->calm, brain->calm_bits};
}

FWI_INLINE bool step_leaf_is_restless(step_tables tables, const fwi_agent *state, uint32_t leaf) {
    uint32_t column = state->percepts & ((1u << tables.bits) - 1);
    return fwi_agent_time(state, &tables.parts[leaf]) >= tables.calm[leaf << tables.bits | column];
}

/* Whether there is anything to decide besides what the first leaf says. */
FWI_INLINE bool step_rest_is_restless(const fw_brain *brain, const fwi_agent *state) {
    bool restless = brain->pending_at &&
                    fwi_pending_is_due(fwi_agent_field(state, brain->pending_at), state->now);
    for (int32_t slot = 1; slot < brain->slot_count; slot++) {
        restless |= step_leaf_is_restless(step_tables_of(brain), state, state->slots[slot]);
    }
    return restless;
}

FWI_INLINE bool step_decide(fw_agents *agents, int32_t agent, fwi_agent *state) {
    const fw_brain *brain = agents->brain;
    int32_t shortcut = brain->shortcuts ? brain->shortcuts[fwi_calm_index(brain, state)] : -1;
    bool due = !agents->desc.rest_on_entry;
    if (shortcut >= 0 && !agents->desc.trace &&
        step_leaf_is_restless(step_tables_of(brain), state, state->slots[0])) {
        fwi_chart_take_shortcut(agents, agent, state, shortcut);
    } else {
        fwi_agents_focus(agents, agent);
        due = !fwi_agent_is_stopped(brain, state) && brain->engine->decide(agents);
    }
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
                                 int32_t count, uint8_t *results) {
    const fwi_part *updated = &agents->parts[part];
    fw_call call = {list, count, updated->shown.behavior, part, results, agents};
    memset(results, FW_RUNNING, (uint32_t)count);
    fwi_agents_update(agents, updated, &call);
    uint8_t differing = 0;
    for (int32_t i = 0; i < count; i++) {
        differing |= results[i] ^ FW_RUNNING;
    }
    if (FWI_UNLIKELY(differing)) {
        step_finish(agents, &call);
    }
}

/* Outer states are updated before inner ones. */
static void step_update(fw_agents *agents, int32_t part, const int32_t *list, int32_t count) {
    if (part >= 0) {
        step_update(agents, agents->brain->parts[part].next_updater, list, count);
        step_update_part(agents, part, list, count, agents->results);
    }
}

static FWI_NOINLINE void step_in_full(fw_agents *agents, int32_t agent, fwi_agent *state) {
    const fw_brain *brain = agents->brain;
    bool restless = step_leaf_is_restless(step_tables_of(brain), state, state->slots[0]) ||
                    step_rest_is_restless(brain, state);
    if (!restless || step_decide(agents, agent, state)) {
        for (int32_t slot = 0; slot < brain->slot_count; slot++) {
            step_update(agents, brain->parts[state->slots[slot]].updater, &agent, 1);
        }
    }
}

fw_status fw_agents_step(fw_agents *agents, int32_t agent, uint32_t percepts, int32_t ticks) {
    if (FWI_UNLIKELY(!fwi_agents_has(agents, agent) || agents->busy || ticks < 0)) {
        return FW_BAD_ARGUMENT;
    }
    const fw_brain *brain = agents->brain;
    fwi_agent *state = fwi_agents_state(agents, agent);
    int32_t leaf = state->slots[0];
    state->now += (uint32_t)ticks;
    state->percepts = percepts;
    agents->busy = true;
    step_tables tables = {agents->parts, brain->calm, brain->calm_bits};
    if (FWI_LIKELY(agents->parts[leaf].stands_alone &&
                   !step_leaf_is_restless(tables, state, leaf))) {
        uint8_t result;
        step_update_part(agents, leaf, &(int32_t){agent}, 1, &result);
    } else {
        step_in_full(agents, agent, state);
    }
    return fwi_agents_end(agents);
}

static int32_t *step_bucket(const fw_agents *agents, int32_t bucket) {
    return agents->buckets + (size_t)bucket * agents->batch_size;
}

static void step_empty_buckets(fw_agents *agents) {
    for (int32_t bucket = 0; bucket < agents->brain->bucket_count; bucket++) {
        agents->bucket_ends[bucket] = step_bucket(agents, bucket);
    }
}

/* Moves the clocks on, and sorts the agents by their first leaf or as having something to decide.
 */
FWI_INLINE void step_sort(fw_agents *agents, int32_t first, int32_t count, const uint32_t *percepts,
                          uint32_t ticks, bool one_leaf) {
    const fw_brain *brain = agents->brain;
    step_tables tables = step_tables_of(brain);
    size_t size = brain->agent_size;
    uint8_t *at = (uint8_t *)fwi_agents_state(agents, first);
    int32_t **ends = agents->bucket_ends;
    for (int32_t agent = first; agent < first + count; agent++, at += size) {
        fwi_agent *state = (fwi_agent *)at;
        uint32_t leaf = state->slots[0];
        state->now += ticks;
        state->percepts = percepts ? percepts[agent] : state->percepts;
        bool restless = step_leaf_is_restless(tables, state, leaf);
        restless |= !one_leaf && step_rest_is_restless(brain, state);
        *ends[tables.parts[leaf].bucket & (restless - 1)]++ = agent;
    }
}

static void step_update_buckets(fw_agents *agents) {
    const fw_brain *brain = agents->brain;
    for (int32_t bucket = FWI_BUCKET_FIRST_LEAF; bucket < brain->bucket_count; bucket++) {
        const int32_t *list = step_bucket(agents, bucket);
        if (agents->bucket_ends[bucket] > list) {
            step_update(agents, brain->parts[brain->bucket_leaves[bucket]].updater, list,
                        (int32_t)(agents->bucket_ends[bucket] - list));
        }
    }
}

/* Sorts agents that have decided by the leaf in one of their slots. */
static void step_sort_again(fw_agents *agents, int32_t slot, int32_t first, int32_t count) {
    step_empty_buckets(agents);
    for (int32_t i = 0; i < count; i++) {
        int32_t leaf = fwi_agents_state(agents, first + i)->slots[slot];
        *agents->bucket_ends[agents->brain->parts[leaf].bucket & (agents->resting[i] - 1)]++ =
            first + i;
    }
}

static void step_batch(fw_agents *agents, int32_t first, int32_t count, const uint32_t *percepts,
                       uint32_t ticks) {
    const fw_brain *brain = agents->brain;
    step_empty_buckets(agents);
    if (brain->slot_count == 1 && !brain->pending_at && percepts) {
        step_sort(agents, first, count, percepts, ticks, true);
    } else {
        step_sort(agents, first, count, percepts, ticks, false);
    }
    memset(agents->resting, 0, (uint32_t)agents->batch_size);
    agents->had_mail = false;
    const int32_t *end = agents->bucket_ends[FWI_BUCKET_RESTLESS];
    for (const int32_t *agent = step_bucket(agents, FWI_BUCKET_RESTLESS); agent < end; agent++) {
        fwi_agent *state = fwi_agents_state(agents, *agent);
        if (step_decide(agents, *agent, state)) {
            *agents->bucket_ends[brain->parts[state->slots[0]].bucket]++ = *agent;
        } else {
            agents->resting[*agent - first] = true;
        }
    }
    for (int32_t slot = 0; slot < brain->slot_count; slot++) {
        if (slot > 0 || agents->had_mail) { /* an event can move an agent that was sorted already */
            step_sort_again(agents, slot, first, count);
        }
        step_update_buckets(agents);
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
