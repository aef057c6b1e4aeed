/* Making agents, starting and stopping them, and looking inside. */
#include "decide/agents.h"

#include "core/numbers.h"
#include "core/utf8.h"

#include <stdio.h>

enum {
    AGENTS_MAX_BATCH = 1024,
    AGENTS_MIN_BATCH = 32,
    AGENTS_LIST_ENTRIES = 1 << 16,
    AGENTS_BASE_MAIL = 64,
    AGENTS_MAIL_EACH = 4,
    AGENTS_MAX_MAIL = 1 << 26,
};

void fwi_agents_reset(const fw_brain *brain, fwi_agent *state) {
    fw_random *random = fwi_agent_field(state, brain->random_at), kept = {0};
    if (brain->random_at) {
        kept = *random;
    }
    size_t start = offsetof(fwi_agent, change);
    memset((uint8_t *)state + start, 0, brain->agent_size - start);
    if (brain->random_at) {
        *random = kept;
    }
    for (int32_t slot = 1; slot < brain->slot_count; slot++) {
        state->slots[slot] = (uint16_t)brain->part_count;
    }
    for (int32_t i = 0; i < brain->variable_count; i++) {
        ((double *)fwi_agent_field(state, brain->variables_at))[i] =
            brain->variables[i].shown.value;
    }
}

static bool agents_allocate(fw_agents *agents) {
    const fw_brain *brain = agents->brain;
    fwi_arena *arena = &agents->arena;
    int32_t rows = brain->part_count + 1;
    size_t batch =
        (size_t)fwi_min(fwi_max(agents->desc.count, 1),
                        fwi_clamp(AGENTS_LIST_ENTRIES / rows, AGENTS_MIN_BATCH, AGENTS_MAX_BATCH));
    agents->batch_size = (int32_t)batch;
    agents->mailbox.capacity = AGENTS_BASE_MAIL + AGENTS_MAIL_EACH * agents->batch_size;
    /* Enough to tell every agent a few things, and for every state of a batch to finish. */
    int64_t most_mail = AGENTS_BASE_MAIL + (int64_t)AGENTS_MAIL_EACH * agents->desc.count +
                        (int64_t)rows * agents->batch_size;
    agents->mailbox.limit = (int32_t)(most_mail < AGENTS_MAX_MAIL ? most_mail : AGENTS_MAX_MAIL);
    agents->resting = fwi_arena_take(arena, batch, 1);
    agents->results = fwi_arena_take(arena, batch, 1);
    agents->cues = fwi_arena_take(arena, (size_t)rows, sizeof *agents->cues);
    agents->lists = fwi_arena_take(arena, batch * rows, sizeof(int32_t));
    agents->list_ends = fwi_arena_take(arena, (size_t)rows, sizeof(int32_t *));
    agents->mailbox.messages =
        fwi_arena_take(arena, (size_t)agents->mailbox.capacity, sizeof(fwi_message));
    agents->workspace = brain->engine->make_workspace(brain, arena);
    agents->nested = fwi_arena_take(arena, (size_t)brain->nested_count, sizeof *agents->nested);
    agents->states = agents->own_states =
        fwi_allocate(&arena->allocator, (size_t)agents->desc.count, brain->agent_size);
    return agents->resting && agents->results && agents->cues && agents->lists &&
           agents->list_ends && agents->mailbox.messages && agents->workspace && agents->nested &&
           agents->states;
}

static void agents_update_nothing(void *user, const fw_call *call) {
    (void)user, (void)call;
}

void fwi_agents_connect_cues(fw_agents *agents) {
    const fw_brain *brain = agents->brain;
    const uint32_t *never_calm = brain->calm; /* the root's row */
    for (int32_t i = 0; i <= brain->part_count; i++) {
        const fwi_part *part = &brain->parts[i];
        size_t row = (size_t)i << brain->calm_bits;
        bool alone = brain->slot_count == 1 && !brain->pending_at && part->next_updater < 0;
        agents->cues[i] = (fwi_cue){
            {&agents->agent, 1, part->shown.behavior, i, &agents->result, agents},
            part->code.update   ? part->code.update
            : part->nested >= 0 ? fwi_nested_update
                                : agents_update_nothing,
            alone ? brain->calm + row : never_calm,
            brain->shortcuts && !agents->desc.trace ? brain->shortcuts + row : NULL,
        };
        agents->list_ends[i] = agents->lists + (size_t)i * agents->batch_size;
    }
}

static void agents_seed_own(fw_agents *agents, int32_t agent, uint64_t seed) {
    if (agents->brain->random_at) {
        *(fw_random *)fwi_agent_field(fwi_agents_state(agents, agent), agents->brain->random_at) =
            fw_random_seed(fw_hash_u64(seed, (uint64_t)agent));
    }
}

fw_status fw_agents_create(const fw_agents_desc *desc, fw_agents **agents) {
    if (agents) {
        *agents = NULL;
    }
    if (!desc || !desc->brain || desc->count < 0 || !agents) {
        return FW_BAD_ARGUMENT;
    }
    fw_agents *made = fwi_allocate(&desc->allocator, 1, sizeof *made);
    if (!made) {
        return FW_OUT_OF_MEMORY;
    }
    *made = (fw_agents){desc->brain,
                        .agent_size = desc->brain->agent_size,
                        .leaf_timer_at = desc->brain->leaf_timer_at,
                        .calm_mask = (1u << desc->brain->calm_bits) - 1,
                        .desc = *desc,
                        .arena.allocator = desc->allocator};
    fw_status status = agents_allocate(made) ? fwi_nested_create(made) : FW_OUT_OF_MEMORY;
    if (status != FW_OK) {
        fw_agents_destroy(made);
        return status;
    }
    fwi_agents_connect_scope(made);
    fwi_agents_connect_cues(made);
    for (int32_t agent = 0; agent < desc->count; agent++) {
        fwi_agents_reset(made->brain, fwi_agents_state(made, agent));
        agents_seed_own(made, agent, desc->seed);
    }
    *agents = made;
    return FW_OK;
}

void fw_agents_destroy(fw_agents *agents) {
    if (!agents) {
        return;
    }
    /* The brain may be gone already, so the nested sets are found without it. */
    for (int32_t i = 0; i < agents->nested_count; i++) {
        fw_agents_destroy(agents->nested[i].agents);
    }
    fwi_release(&agents->desc.allocator, agents->own_states);
    fwi_arena_release(&agents->arena);
    fwi_release(&agents->desc.allocator, agents);
}

static void agents_halt(fw_agents *agents) {
    if (!fwi_agent_is_stopped(agents->brain, agents->state)) {
        agents->brain->engine->stop(agents);
        fwi_agent_mark_stopped(agents->brain, agents->state);
    }
}

fw_status fw_agents_start(fw_agents *agents, int32_t agent) {
    fw_status status = fwi_agents_begin(agents, agent);
    if (status != FW_OK) {
        return status;
    }
    agents_halt(agents);
    status = fwi_agents_end(agents); /* what the exits sent is not for the new life */
    fwi_agents_begin(agents, agent);
    fwi_agents_report(agents, status);
    fwi_agents_reset(agents->brain, agents->state);
    if (agents->brain->random_at && agents->scope.random->state == 0) { /* newly attached */
        agents_seed_own(agents, agent, agents->desc.seed);
    }
    agents->brain->engine->start(agents);
    return fwi_agents_end(agents);
}

fw_status fw_agents_seed(fw_agents *agents, int32_t agent, uint64_t seed) {
    if (!fwi_agents_has(agents, agent)) {
        return FW_BAD_ARGUMENT;
    }
    agents_seed_own(agents, agent, seed);
    for (int32_t i = 0; i < agents->nested_count; i++) {
        fw_agents_seed(agents->nested[i].agents, agent, fw_hash_u64(seed, (uint64_t)i));
    }
    return FW_OK;
}

fw_status fw_agents_stop(fw_agents *agents, int32_t agent) {
    fw_status status = fwi_agents_begin(agents, agent);
    if (status != FW_OK) {
        return status;
    }
    agents_halt(agents);
    return fwi_agents_end(agents);
}

size_t fw_agents_state_size(const fw_agents *agents) {
    size_t size = agents ? agents->brain->agent_size : 0;
    for (int32_t i = 0; agents && i < agents->nested_count; i++) {
        size += fw_agents_state_size(agents->nested[i].agents);
    }
    return size;
}

fw_status fw_agents_attach(fw_agents *agents, void *states, size_t size) {
    if (!agents || agents->busy || (uintptr_t)states % sizeof(double) != 0) {
        return FW_BAD_ARGUMENT;
    }
    if (agents->nested_count > 0) {
        return FW_UNSUPPORTED;
    }
    if (states && size < (size_t)agents->desc.count * agents->brain->agent_size) {
        return FW_BUFFER_TOO_SMALL;
    }
    agents->states = states ? states : agents->own_states;
    return FW_OK;
}

int32_t fw_agents_leaf(const fw_agents *agents, int32_t agent) {
    int32_t leaf = fwi_agents_has(agents, agent) ? fwi_agents_state(agents, agent)->slots[0] : 0;
    return leaf > 0 && leaf < agents->brain->part_count ? leaf : -1;
}

int32_t fw_agents_behavior(const fw_agents *agents, int32_t agent) {
    for (int32_t part = fw_agents_leaf(agents, agent); part > 0;
         part = fwi_part_parent(agents->brain, part)) {
        if (agents->brain->parts[part].shown.behavior >= 0) {
            return agents->brain->parts[part].shown.behavior;
        }
    }
    return -1;
}

bool fw_agents_is_active(const fw_agents *agents, int32_t agent, int32_t part) {
    return fwi_agents_has(agents, agent) && fw_brain_part(agents->brain, part) &&
           agents->brain->engine->is_active(agents->brain, fwi_agents_state(agents, agent), part);
}

uint32_t fw_agents_time(const fw_agents *agents, int32_t agent) {
    int32_t leaf = fw_agents_leaf(agents, agent);
    return leaf < 0 ? 0
                    : fwi_agent_time(fwi_agents_state(agents, agent), &agents->brain->parts[leaf]);
}

fw_result fw_agents_result(const fw_agents *agents, int32_t agent) {
    const fwi_agent *state = fwi_agents_has(agents, agent) ? fwi_agents_state(agents, agent) : NULL;
    return state && !fwi_agent_is_stopped(agents->brain, state)
               ? agents->brain->engine->result(agents->brain, state)
               : FW_IDLE;
}

fw_status fw_agents_last_change(const fw_agents *agents, int32_t agent, fw_change *change) {
    if (!fwi_agents_has(agents, agent) || !change) {
        return FW_BAD_ARGUMENT;
    }
    *change = (fw_change){FW_CHANGE_NONE, agent, -1, -1};
    const fwi_agent *state = fwi_agents_state(agents, agent);
    if (state->change) {
        change->kind = FW_CHANGE_MOVE;
        agents->brain->engine->describe(agents->brain, state, change);
    }
    return FW_OK;
}

void fwi_change_explain(fw_change *change, const char *first, const char *second) {
    snprintf(change->why, sizeof change->why, "%s%s%s", first, *first && *second ? ": " : "",
             second);
    fwi_utf8_clean(change->why);
}

void fwi_agents_trace(fw_agents *agents, fw_change_kind kind, int32_t from, int32_t to,
                      const char *why) {
    fw_change change = {kind, agents->agent, from, to};
    fwi_change_explain(&change, why, "");
    if (kind == FW_CHANGE_MOVE) {
        agents->brain->engine->describe(agents->brain, agents->state, &change);
    }
    agents->desc.trace(agents->desc.user, &change);
}
