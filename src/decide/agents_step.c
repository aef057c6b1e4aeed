/* Stepping agents, one at a time or in batches.
 *
 * Most agents have nothing to decide in most steps, and one look in the brain's calm table says so
 * without a branch. A batch sorts the agents by their active leaves, hands the few restless ones to
 * the engine, and then updates each leaf's agents in one call. */
#include "decide/agents.h"

#include "core/numbers.h"
#include "decide/chart.h"

enum { STEP_MAIL_ROUNDS = 8, STEP_MAIL_WORK_EACH = 256 };

static FWI_NOINLINE fw_status step_widen_mailbox(fw_agents *agents, fwi_mailbox *mailbox) {
    int32_t capacity = fwi_min(2 * mailbox->capacity, mailbox->limit);
    if (capacity <= mailbox->capacity) {
        return FW_OVER_LIMIT;
    }
    fwi_mailbox wider = {.count = mailbox->count, .capacity = capacity, .limit = mailbox->limit};
    wider.messages = fwi_arena_take(&agents->arena, (size_t)capacity, sizeof *wider.messages);
    if (!wider.messages) {
        return FW_OUT_OF_MEMORY;
    }
    for (int32_t i = 0; i < wider.count; i++) {
        wider.messages[i] = fwi_mailbox_take(mailbox);
    }
    *mailbox = wider;
    return FW_OK;
}

fw_status fwi_agents_post(fw_agents *agents, fwi_mailbox *mailbox, fwi_message message) {
    fw_status status =
        mailbox->count < mailbox->capacity ? FW_OK : step_widen_mailbox(agents, mailbox);
    if (status != FW_OK) {
        fwi_agents_report(agents, status);
        return status;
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
    /* Events that keep causing events run out of work. One that is passed on to many agents at
     * once earns a little more for each. */
    int64_t work_left = (int64_t)agents->brain->work_limit * STEP_MAIL_ROUNDS * mailbox->count;
    int32_t audience = 0;
    while (mailbox->count > 0 && work_left + (int64_t)audience * STEP_MAIL_WORK_EACH > 0) {
        audience = fwi_clamp(mailbox->count, audience, agents->desc.count);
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

FWI_INLINE uint32_t step_time_in_leaf(const fwi_agent *state, uint32_t leaf_timer_at) {
    return state->now - *fwi_agent_word(state, leaf_timer_at);
}

FWI_INLINE uint32_t step_calm(const fw_agents *agents, const fwi_agent *state, uint32_t leaf) {
    return agents->brain
        ->calm[leaf << agents->brain->calm_bits | (state->percepts & agents->calm_mask)];
}

/* Whether an agent of any brain has something to decide. */
FWI_INLINE bool step_is_restless(const fw_agents *agents, const fwi_agent *state) {
    const fw_brain *brain = agents->brain;
    uint32_t time = step_time_in_leaf(state, agents->leaf_timer_at);
    bool restless = time >= step_calm(agents, state, state->slots[0]);
    for (int32_t slot = 1; slot < brain->slot_count; slot++) {
        uint32_t leaf = state->slots[slot];
        restless |= fwi_agent_time(state, &brain->parts[leaf]) >= step_calm(agents, state, leaf);
    }
    if (brain->lull_at) {
        const fwi_lull *lull = fwi_agent_field(state, brain->lull_at);
        restless &= (lull->percepts != state->percepts) | (time >= lull->until);
    }
    if (brain->pending_at) {
        restless |= fwi_pending_is_due(fwi_agent_field(state, brain->pending_at), state->now);
    }
    return restless;
}

static FWI_NOINLINE bool step_ask_engine(fw_agents *agents, int32_t agent, fwi_agent *state) {
    const fw_brain *brain = agents->brain;
    if (fwi_agent_is_stopped(brain, state)) {
        return false;
    }
    fwi_agents_focus(agents, agent);
    agents->lull = FWI_NEVER;
    bool due = brain->engine->decide(agents);
    if (brain->lull_at && agents->lull > 0) {
        uint32_t time = step_time_in_leaf(state, agents->leaf_timer_at);
        uint32_t until = agents->lull < FWI_NEVER - time ? time + agents->lull : FWI_NEVER;
        *(fwi_lull *)fwi_agent_field(state, brain->lull_at) = (fwi_lull){state->percepts, until};
    }
    return due;
}

/* The move that the tables foresee for an agent whose first leaf is not calm, if any. */
FWI_INLINE fwi_shortcut step_shortcut(const fw_agents *agents, const fwi_agent *state) {
    const fwi_shortcut *row = agents->cues[state->slots[0]].shortcuts;
    return row ? row[state->percepts & agents->calm_mask] : (fwi_shortcut){0};
}

/* True when the agent's leaves are still to be updated. */
FWI_INLINE bool step_decide(fw_agents *agents, int32_t agent, fwi_agent *state,
                            fwi_shortcut shortcut) {
    bool due = !agents->desc.rest_on_entry;
    if (shortcut.target) {
        agents->agent = agent;
        fwi_chart_take_shortcut(agents, state, shortcut);
    } else {
        due = step_ask_engine(agents, agent, state);
    }
    step_check_mail(agents);
    return due;
}

static FWI_NOINLINE void step_finish(fw_agents *agents, int32_t agent, int32_t part, int result) {
    fwi_agents_focus(agents, agent);
    agents->brain->engine->finish(agents, part, fwi_result_checked(result));
}

/* ---- One agent ---- */

/* Outer states are updated before inner ones. */
static void step_update_one(fw_agents *agents, int32_t agent, int32_t part) {
    int32_t outer = agents->brain->parts[part].next_updater;
    if (outer >= 0) {
        step_update_one(agents, agent, outer);
    }
    agents->agent = agent;
    int result = fwi_agents_update(agents, &agents->cues[part]);
    if (result != FW_RUNNING) {
        step_finish(agents, agent, part, result);
    }
}

static FWI_NOINLINE fw_status step_in_full(fw_agents *agents, int32_t agent, fwi_agent *state) {
    const fw_brain *brain = agents->brain;
    if (!step_is_restless(agents, state) ||
        step_decide(agents, agent, state, step_shortcut(agents, state))) {
        for (int32_t slot = 0; slot < brain->slot_count; slot++) {
            int32_t updater = brain->parts[state->slots[slot]].updater;
            if (updater >= 0) {
                step_update_one(agents, agent, updater);
            }
        }
    }
    return fwi_agents_end(agents);
}

/* Ends a calm step whose update gave a result, sent an event or met a failure. */
static FWI_NOINLINE fw_status step_follow_up(fw_agents *agents) {
    if (agents->result != FW_RUNNING) {
        int32_t leaf = fwi_agents_state(agents, agents->agent)->slots[0];
        step_finish(agents, agents->agent, leaf, agents->result);
    }
    return fwi_agents_end(agents);
}

fw_status fw_agents_step(fw_agents *agents, int32_t agent, uint32_t percepts, int32_t ticks) {
    if (FWI_UNLIKELY(!fwi_agents_has(agents, agent) || agents->busy || ticks < 0)) {
        return FW_BAD_ARGUMENT;
    }
    fwi_agent *state = fwi_agents_state(agents, agent);
    const fwi_cue *cue = &agents->cues[state->slots[0]];
    state->percepts = percepts;
    state->now += (uint32_t)ticks;
    uint32_t time = step_time_in_leaf(state, agents->leaf_timer_at);
    agents->busy = true;
    if (FWI_UNLIKELY(time >= cue->calm[percepts & agents->calm_mask])) {
        return step_in_full(agents, agent, state);
    }
    agents->agent = agent;
    int result = fwi_agents_update(agents, cue);
    if (FWI_UNLIKELY((result ^ FW_RUNNING) | agents->mailbox.count | agents->status)) {
        return step_follow_up(agents);
    }
    agents->busy = false;
    return FW_OK;
}

/* ---- A batch ---- */

static int32_t *step_list(const fw_agents *agents, int32_t part) {
    return agents->lists + (size_t)part * agents->batch_size;
}

/* Adds an agent to its leaf's list or, without a branch, to the root's. */
FWI_INLINE void step_enlist(int32_t **ends, int32_t agent, uint32_t leaf, bool aside) {
    *ends[leaf & (aside - 1u)]++ = agent;
}

/* Moves the clocks on, and sorts the agents by their first leaf. The restless are set aside. */
static void step_sort(fw_agents *agents, int32_t first, int32_t count, const uint32_t *percepts,
                      uint32_t ticks) {
    for (int32_t agent = first; agent < first + count; agent++) {
        fwi_agent *state = fwi_agents_state(agents, agent);
        state->now += ticks;
        state->percepts = percepts ? percepts[agent] : state->percepts;
        step_enlist(agents->list_ends, agent, state->slots[0], step_is_restless(agents, state));
    }
}

/* The same where the calm table says all, with everything in registers. */
static FWI_NOINLINE void step_sort_by_table(fw_agents *agents, int32_t first, int32_t count,
                                            const uint32_t *percepts, uint32_t ticks) {
    const uint32_t *calm = agents->brain->calm;
    size_t mask = agents->calm_mask, size = agents->agent_size;
    uint32_t timer_at = agents->leaf_timer_at;
    uint8_t *at = (uint8_t *)fwi_agents_state(agents, first);
    int32_t **ends = agents->list_ends;
    for (ptrdiff_t agent = first; agent < first + count; agent++, at += size) {
        fwi_agent *state = (fwi_agent *)at;
        uint32_t leaf = state->slots[0], bits = percepts[agent];
        state->percepts = bits;
        state->now += ticks;
        bool restless =
            step_time_in_leaf(state, timer_at) >= calm[leaf * (mask + 1) + (bits & mask)];
        step_enlist(ends, (int32_t)agent, leaf, restless);
    }
}

/* Sorts agents that have decided by the leaf in one of their slots. The resting are set aside. */
static void step_sort_again(fw_agents *agents, int32_t slot, int32_t first, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        step_enlist(agents->list_ends, first + i, fwi_agents_state(agents, first + i)->slots[slot],
                    agents->resting[i]);
    }
}

static void step_decide_restless(fw_agents *agents, int32_t first) {
    memset(agents->resting, 0, (uint32_t)agents->batch_size);
    agents->had_mail = false;
    for (const int32_t *agent = agents->lists, *end = agents->list_ends[0]; agent < end; agent++) {
        fwi_agent *state = fwi_agents_state(agents, *agent);
        /* An event from another agent may have moved this one since it was set aside. */
        bool restless = !agents->had_mail || step_is_restless(agents, state);
        if (!restless || step_decide(agents, *agent, state, step_shortcut(agents, state))) {
            step_enlist(agents->list_ends, *agent, state->slots[0], false);
        } else {
            agents->resting[*agent - first] = true;
        }
    }
}

static void step_update_many(fw_agents *agents, int32_t part, const int32_t *list, int32_t count) {
    if (part < 0) {
        return;
    }
    step_update_many(agents, agents->brain->parts[part].next_updater, list, count);
    uint8_t *results = memset(agents->results, FW_RUNNING, (uint32_t)count), differing = 0;
    const fwi_cue *cue = &agents->cues[part];
    cue->update(agents->desc.user,
                &(fw_call){list, count, cue->call.behavior, part, results, agents});
    for (int32_t i = 0; i < count; i++) {
        differing |= results[i] ^ FW_RUNNING;
    }
    for (int32_t i = 0; differing && i < count; i++) {
        if (results[i] != FW_RUNNING) {
            step_finish(agents, list[i], part, results[i]);
        }
    }
}

/* Updates and empties the lists. With more parts than agents, it is the agents that are walked. */
static void step_update_lists(fw_agents *agents, int32_t slot, int32_t first, int32_t count) {
    const fw_brain *brain = agents->brain;
    bool by_part = brain->part_count <= count;
    agents->list_ends[0] = agents->lists;
    for (int32_t i = 0; i < (by_part ? brain->part_count : count); i++) {
        int32_t leaf = by_part ? i + 1 : fwi_agents_state(agents, first + i)->slots[slot];
        int32_t *list = step_list(agents, leaf), length = (int32_t)(agents->list_ends[leaf] - list);
        if (length > 0) {
            agents->list_ends[leaf] = list;
            step_update_many(agents, brain->parts[leaf].updater, list, length);
        }
    }
}

static void step_batch(fw_agents *agents, int32_t first, int32_t count, const uint32_t *percepts,
                       uint32_t ticks) {
    const fw_brain *brain = agents->brain;
    bool table_says_all = brain->slot_count == 1 && !brain->pending_at && !brain->lull_at;
    (table_says_all && percepts ? step_sort_by_table : step_sort)(agents, first, count, percepts,
                                                                  ticks);
    step_decide_restless(agents, first);
    /* An event can move an agent that was sorted already. */
    for (int32_t part = 0; agents->had_mail && part <= brain->part_count; part++) {
        agents->list_ends[part] = step_list(agents, part);
    }
    for (int32_t slot = 0; slot < brain->slot_count; slot++) {
        if (slot > 0 || agents->had_mail) {
            step_sort_again(agents, slot, first, count);
        }
        step_update_lists(agents, slot, first, count);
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
