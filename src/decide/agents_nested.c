/* A state that runs a tree, or a leaf that runs a chart. Each such part has a set of agents of its
 * own, which follows the outer agent's clock and percepts and trades variables with it. */
#include "decide/agents.h"

static fw_status nested_create_one(fw_agents *agents, const fwi_part *part) {
    const fw_brain *outer = agents->brain, *inner = part->code.brain;
    fwi_nested *nested = &agents->nested[part->nested];
    fw_agents_desc desc = agents->desc;
    desc.brain = inner;
    desc.seed = fw_hash_bytes(desc.seed, part->key, strlen(part->key));
    desc.trace = NULL; /* its parts are numbered in another brain */
    nested->shared =
        fwi_arena_take(&agents->arena, (size_t)inner->variable_count, sizeof *nested->shared);
    fw_status status = nested->shared ? fw_agents_create(&desc, &nested->agents) : FW_OUT_OF_MEMORY;
    for (int32_t i = 0; status == FW_OK && i < inner->variable_count; i++) {
        int32_t ours = fw_brain_find_variable(outer, inner->variables[i].shown.name);
        if (ours >= 0 && !inner->variables[i].shown.constant &&
            !outer->variables[ours].shown.constant) {
            nested->shared[nested->shared_count][0] = ours;
            nested->shared[nested->shared_count++][1] = i;
        }
    }
    for (int32_t agent = 0; status == FW_OK && agent < desc.count; agent++) {
        fwi_agent_mark_stopped(inner, fwi_agents_state(nested->agents, agent));
    }
    return status;
}

fw_status fwi_nested_create(fw_agents *agents) {
    agents->nested_count = agents->brain->nested_count;
    fw_status status = FW_OK;
    for (int32_t i = 0; status == FW_OK && i < agents->brain->part_count; i++) {
        if (agents->brain->parts[i].nested >= 0) {
            status = nested_create_one(agents, &agents->brain->parts[i]);
        }
    }
    return status;
}

static void nested_trade(fw_agents *agents, const fwi_nested *nested, int32_t agent, bool inward) {
    fw_agents *from = inward ? agents : nested->agents, *to = inward ? nested->agents : agents;
    for (int32_t i = 0; i < nested->shared_count; i++) {
        int32_t target = nested->shared[i][inward];
        double value = fw_agents_get(from, agent, nested->shared[i][!inward]);
        if (value != fw_agents_get(to, agent, target)) {
            fwi_agents_store(to, fwi_agents_state(to, agent), target, value);
            const char *text = fw_agents_text(from, value);
            fwi_agents_report(agents, text ? fw_agents_keep_text(to, text, &value) : FW_OK);
        }
    }
}

void fwi_nested_start(fw_agents *agents, int32_t nested) {
    fw_agents *inner = agents->nested[nested].agents;
    fwi_agent *state = fwi_agents_state(inner, agents->agent);
    state->now = agents->state->now;
    state->percepts = agents->state->percepts;
    fwi_agents_begin(inner, agents->agent);
    fwi_agents_reset(inner->brain, state);
    nested_trade(agents, &agents->nested[nested], agents->agent, true);
    inner->brain->engine->start(inner);
    fwi_agents_report(agents, fwi_agents_end(inner));
    nested_trade(agents, &agents->nested[nested], agents->agent, false);
}

void fwi_nested_stop(fw_agents *agents, int32_t nested) {
    nested_trade(agents, &agents->nested[nested], agents->agent, true);
    fwi_agents_report(agents, fw_agents_stop(agents->nested[nested].agents, agents->agent));
    nested_trade(agents, &agents->nested[nested], agents->agent, false);
}

void fwi_nested_update(void *user, const fw_call *call) {
    (void)user;
    fw_agents *agents = call->owner;
    int32_t nested = agents->brain->parts[call->part].nested;
    fw_agents *inner = agents->nested[nested].agents;
    for (int32_t i = 0; i < call->count; i++) {
        int32_t agent = call->agents[i];
        const fwi_agent *outer = fwi_agents_state(agents, agent);
        fwi_agents_state(inner, agent)->now = outer->now;
        nested_trade(agents, &agents->nested[nested], agent, true);
        fwi_agents_report(agents, fw_agents_step(inner, agent, outer->percepts, 0));
        nested_trade(agents, &agents->nested[nested], agent, false);
        fw_result result = fw_agents_result(inner, agent);
        call->results[i] = (uint8_t)(result == FW_SKIPPED ? FW_RUNNING : result);
    }
}

void fwi_nested_send(fw_agents *agents, int32_t agent, const char *event, double data) {
    for (int32_t i = 0; i < agents->nested_count; i++) {
        const fwi_nested *nested = &agents->nested[i];
        if (fwi_agent_is_stopped(nested->agents->brain, fwi_agents_state(nested->agents, agent))) {
            continue;
        }
        bool runs_now = !nested->agents->busy; /* otherwise it trades when its own call ends */
        if (runs_now) {
            nested_trade(agents, nested, agent, true);
        }
        fwi_agents_report(agents, fw_agents_send(nested->agents, agent, event, data));
        if (runs_now) {
            nested_trade(agents, nested, agent, false);
        }
    }
}
