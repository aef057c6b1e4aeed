/* Saving by name, loading, and hot reload.
 *
 * A load fills a new set of agents, so that a failure changes nothing. Only then do parts that have
 * gone exit, the new set takes the old one's place, and parts that have come are entered. */
#include "decide/store.h"

#include "decide/chart.h"
#include "decide/tree.h"

#include <math.h>

static const char store_tag[] = "AGNT";
enum { STORE_VERSION = 1 };

/* A part that is active after a load, but was not saved so. */
typedef struct store_arrival {
    fw_agents *agents;
    int32_t agent, part;
    bool only_nested; /* the part was active, and it is the brain inside it that is new */
} store_arrival;

typedef struct store_load {
    fw_stream *stream;
    fwi_arena arena;
    store_arrival *arrivals;
    size_t arrival_count, arrival_room;
    fw_status status;
} store_load;

static uint32_t store_writes(const fwi_agent *state, const fwi_variable *variable) {
    return variable->count_at ? *fwi_agent_word(state, variable->count_at) : 0;
}

static void store_write_agent(const fw_agents *agents, int32_t agent, fw_stream *stream) {
    const fw_brain *brain = agents->brain;
    const fwi_agent *state = fwi_agents_state(agents, agent);
    fw_stream_write_u32(stream, state->now);
    fw_stream_write_u32(stream, state->percepts);
    fw_stream_write_u32(stream, fwi_agent_is_stopped(brain, state));
    fw_stream_write_u32(stream, brain->random_at != 0);
    if (brain->random_at) {
        fw_stream_write_u64(stream,
                            ((const fw_random *)fwi_agent_field(state, brain->random_at))->state);
    }
    for (int32_t i = 0; i < brain->variable_count; i++) {
        double value = fw_agents_get(agents, agent, i);
        uint64_t bits;
        memcpy(&bits, &value, sizeof bits);
        fw_stream_write_u64(stream, bits);
        fw_stream_write_u32(stream, store_writes(state, &brain->variables[i]));
        if (fwi_is_text(value)) {
            fw_stream_write_text(stream, fw_agents_text(agents, value));
        }
    }
    (brain->chart ? fwi_chart_save : fwi_tree_save)(brain, state, stream);
}

static fw_status store_write_nested(const fw_agents *agents, const fwi_part *part,
                                    fw_stream *stream);

static fw_status store_write(const fw_agents *agents, fw_stream *stream) {
    const fw_brain *brain = agents->brain;
    fw_stream_write_u32(stream, brain->tree != NULL);
    fw_stream_write_u32(stream, (uint32_t)agents->desc.count);
    fw_stream_write_u64(stream, brain->fingerprint);
    fw_stream_write_u32(stream, (uint32_t)brain->part_count);
    for (int32_t i = 0; i < brain->part_count; i++) {
        fw_stream_write_text(stream, brain->parts[i].key);
    }
    fw_stream_write_u32(stream, (uint32_t)brain->variable_count);
    for (int32_t i = 0; i < brain->variable_count; i++) {
        fw_stream_write_text(stream, brain->variables[i].shown.name);
    }
    for (int32_t agent = 0; agent < agents->desc.count; agent++) {
        store_write_agent(agents, agent, stream);
    }
    fw_status status = fw_stream_write_u32(stream, (uint32_t)agents->nested_count);
    for (int32_t i = 0; i < brain->part_count && status == FW_OK; i++) {
        if (brain->parts[i].nested >= 0) {
            fw_stream_write_u32(stream, (uint32_t)i);
            status = store_write_nested(agents, &brain->parts[i], stream);
        }
    }
    return status;
}

/* The length lets a load pass over a nested brain that is no longer there. */
static fw_status store_write_nested(const fw_agents *agents, const fwi_part *part,
                                    fw_stream *stream) {
    const fw_agents *inner = agents->nested[part->nested].agents;
    fw_stream *body;
    fw_status status =
        fw_stream_create(&(fw_stream_desc){.allocator = agents->desc.allocator}, &body);
    status = status == FW_OK ? store_write(inner, body) : status;
    if (status == FW_OK) {
        fw_stream_write_u32(stream, inner->brain->tree != NULL);
        fw_stream_write_u64(stream, fw_stream_size(body));
        status = fw_stream_write(stream, fw_stream_data(body), fw_stream_size(body));
    }
    fw_stream_destroy(body);
    return status;
}

fw_status fw_agents_save(const fw_agents *agents, fw_stream *stream) {
    if (!agents || agents->busy || !stream) {
        return FW_BAD_ARGUMENT;
    }
    size_t start = fw_stream_begin_record(stream, store_tag, STORE_VERSION);
    fw_status status = store_write(agents, stream);
    return status == FW_OK ? fw_stream_end_record(stream, start) : status;
}

static bool store_ok(store_load *load) {
    load->status = load->status == FW_OK ? fw_stream_status(load->stream) : load->status;
    return load->status == FW_OK;
}

/* Reads a list of names, and returns what each of them is in `names`. */
static int32_t *store_read_names(store_load *load, const fwi_names *names, uint32_t *count) {
    *count = fwi_store_read_count(load->stream);
    int32_t *indices = fwi_arena_take(&load->arena, (size_t)*count + 1, sizeof *indices);
    load->status = indices ? load->status : FW_OUT_OF_MEMORY;
    for (uint32_t i = 0; indices && i < *count; i++) {
        indices[i] = fwi_names_find(names, fw_stream_read_text(load->stream));
    }
    return indices;
}

static void store_read_variable(store_load *load, fw_agents *agents, int32_t index) {
    uint64_t bits = fw_stream_read_u64(load->stream);
    uint32_t writes = fw_stream_read_u32(load->stream);
    double value, ignored;
    memcpy(&value, &bits, sizeof value);
    const char *text = fwi_is_text(value) ? fw_stream_read_text(load->stream) : "";
    const fwi_variable *variable = index >= 0 ? &agents->brain->variables[index] : NULL;
    bool is_given = variable && (variable->shown.constant || (variable->is_argument && !writes));
    if (variable && !is_given && store_ok(load) &&
        (variable->shown.type == FW_TYPE_ANY || fwi_type_accepts(variable->shown.type, value))) {
        load->status = fw_agents_keep_text(agents, text, &ignored);
        agents->scope.variables[index] = value;
        if (variable->count_at) {
            *fwi_agent_word(agents->state, variable->count_at) = writes;
        }
    }
}

static void store_read_agent(store_load *load, const fwi_loader *loader, const int32_t *variables,
                             uint32_t variable_count) {
    fw_agents *agents = loader->agents;
    const fw_brain *brain = agents->brain;
    fwi_agent *state = agents->state;
    fwi_agents_reset(brain, state);
    state->now = fw_stream_read_u32(load->stream);
    state->percepts = fw_stream_read_u32(load->stream);
    bool stopped = fw_stream_read_u32(load->stream);
    if (brain->chart && !loader->same_brain) {
        fwi_chart_set_up_data(agents); /* for variables that the save does not have */
    }
    if (fw_stream_read_u32(load->stream)) {
        uint64_t random = fw_stream_read_u64(load->stream);
        if (brain->random_at) {
            agents->scope.random->state = random;
        }
    }
    for (uint32_t i = 0; i < variable_count; i++) {
        store_read_variable(load, agents, variables[i]);
    }
    memset(loader->kept, 0, (size_t)brain->part_count * sizeof *loader->kept);
    (brain->chart ? fwi_chart_load : fwi_tree_load)(loader);
    if (stopped && state->slots[0] == 0 &&
        (brain->chart || !brain->engine->is_active(brain, state, 0))) {
        fwi_agent_mark_stopped(brain, state);
    }
}

static void store_expect(store_load *load, store_arrival arrival) {
    if (fwi_reserve(&load->arena.allocator, &load->arrivals, &load->arrival_room,
                    load->arrival_count + 1, sizeof arrival)) {
        load->arrivals[load->arrival_count++] = arrival;
    } else {
        load->status = FW_OUT_OF_MEMORY;
    }
}

/* Stops an agent, and those nested in it, without a word to any behaviour. */
static void store_silence(fw_agents *agents, int32_t agent) {
    fwi_agent *state = fwi_agents_state(agents, agent);
    if (!fwi_agent_is_stopped(agents->brain, state)) {
        fwi_agents_reset(agents->brain, state);
        fwi_agent_mark_stopped(agents->brain, state);
    }
    for (int32_t i = 0; i < agents->nested_count; i++) {
        store_silence(agents->nested[i].agents, agent);
    }
}

/* A nested brain runs exactly while its part is active. */
static void store_match_nested(store_load *load, fw_agents *agents, int32_t part) {
    fw_agents *inner = agents->nested[agents->brain->parts[part].nested].agents;
    for (int32_t agent = 0; agent < agents->desc.count; agent++) {
        if (!fw_agents_is_active(agents, agent, part)) {
            store_silence(inner, agent);
        } else if (fwi_agent_is_stopped(inner->brain, fwi_agents_state(inner, agent))) {
            store_expect(load, (store_arrival){agents, agent, part, true});
        }
    }
}

static void store_read(store_load *load, fw_agents *agents);

static void store_read_nested(store_load *load, const fwi_loader *loader) {
    fw_agents *agents = loader->agents;
    const fw_brain *brain = agents->brain;
    for (uint32_t count = fwi_store_read_count(load->stream); count > 0 && store_ok(load);
         count--) {
        int32_t part = fwi_loader_part(loader), nested = part >= 0 ? brain->parts[part].nested : -1;
        bool is_tree = fw_stream_read_u32(load->stream);
        uint64_t size = fw_stream_read_u64(load->stream);
        if (nested >= 0 && is_tree == (agents->nested[nested].agents->brain->tree != NULL)) {
            store_read(load, agents->nested[nested].agents);
        } else {
            fw_stream_read(load->stream, NULL, size < SIZE_MAX ? (size_t)size : SIZE_MAX);
        }
    }
    for (int32_t part = 0; part < brain->part_count && store_ok(load); part++) {
        if (brain->parts[part].nested >= 0) {
            store_match_nested(load, agents, part);
        }
    }
}

static void store_read(store_load *load, fw_agents *agents) {
    const fw_brain *brain = agents->brain;
    bool is_tree = fw_stream_read_u32(load->stream);
    if (fw_stream_read_u32(load->stream) != (uint32_t)agents->desc.count ||
        is_tree != (brain->tree != NULL)) {
        load->status = FW_STALE;
        return;
    }
    fwi_loader loader = {agents, load->stream,
                         .same_brain = fw_stream_read_u64(load->stream) == brain->fingerprint};
    uint32_t variable_count;
    loader.parts = store_read_names(load, &brain->part_keys, &loader.part_count);
    const int32_t *variables = store_read_names(load, &brain->variable_names, &variable_count);
    loader.kept = fwi_arena_take(&load->arena, (size_t)brain->part_count, sizeof *loader.kept);
    if (!loader.parts || !variables || !loader.kept) {
        load->status = FW_OUT_OF_MEMORY;
        return;
    }
    loader.parts[0] = 0;
    for (int32_t agent = 0; agent < agents->desc.count && store_ok(load); agent++) {
        fwi_agents_begin(agents, agent);
        store_read_agent(load, &loader, variables, variable_count);
        agents->mailbox.count = 0;
        fwi_agents_end(agents);
        for (int32_t part = 1; part < brain->part_count; part++) {
            if (!loader.kept[part] && fw_agents_is_active(agents, agent, part)) {
                store_expect(load, (store_arrival){agents, agent, part, false});
            }
        }
    }
    store_read_nested(load, &loader);
}

/* Exits the active parts of one agent that are not active in `fresh`, inner ones first. */
static void store_dismiss(fw_agents *old, const fw_agents *fresh, int32_t agent) {
    fwi_agents_begin(old, agent);
    for (int32_t index = old->brain->part_count - 1; index > 0; index--) {
        const fwi_part *part = &old->brain->parts[index];
        if (!fw_agents_is_active(old, agent, index)) {
            continue;
        }
        int32_t heir = fwi_names_find(&fresh->brain->part_keys, part->key);
        if (!fw_agents_is_active(fresh, agent, heir)) {
            old->brain->engine->leave(old, index);
        } else if (part->nested >= 0 && fresh->brain->parts[heir].nested < 0) {
            fwi_nested_stop(old, part->nested);
        } else if (part->nested >= 0) {
            store_dismiss(old->nested[part->nested].agents,
                          fresh->nested[fresh->brain->parts[heir].nested].agents, agent);
        }
    }
    old->mailbox.count = 0;
    fwi_agents_end(old);
}

/* Enters a part, or starts the brain inside it, that a load has made active. */
static void store_greet(const store_arrival *arrival, fw_agents *agents) {
    if (!fw_agents_is_active(agents, arrival->agent, arrival->part)) {
        return;
    }
    fwi_agents_begin(agents, arrival->agent);
    int32_t nested = agents->brain->parts[arrival->part].nested;
    if (!arrival->only_nested) {
        agents->brain->engine->arrive(agents, arrival->part);
    } else if (fwi_agent_is_stopped(
                   agents->nested[nested].agents->brain,
                   fwi_agents_state(agents->nested[nested].agents, arrival->agent))) {
        fwi_nested_start(agents, nested);
    }
    agents->busy = false; /* what the entries send waits until all have been made */
}

static void store_swap(fw_agents *agents, fw_agents *fresh) {
    fw_agents old = *agents;
    *agents = *fresh;
    *fresh = old;
    fwi_agents_connect_scope(agents);
    fwi_agents_connect_cues(agents);
    if (old.states != old.own_states) {
        agents->states = memcpy(old.states, agents->own_states,
                                (size_t)agents->desc.count * agents->brain->agent_size);
    }
}

/* Delivers the events that the entries have sent. */
static void store_flush(fw_agents *agents) {
    agents->busy = true;
    fwi_agents_end(agents);
    for (int32_t i = 0; i < agents->nested_count; i++) {
        store_flush(agents->nested[i].agents);
    }
}

/* FW_STALE when the stream holds another count of agents or another kind of brain. */
static fw_status store_replace(fw_agents *agents, const fw_brain *brain, fw_stream *stream,
                               bool dismiss) {
    store_load load = {stream, {.allocator = agents->desc.allocator}};
    fw_agents_desc desc = agents->desc;
    desc.brain = brain;
    fw_agents *fresh;
    load.status = fw_agents_create(&desc, &fresh);
    if (store_ok(&load)) {
        store_read(&load, fresh);
    }
    if (store_ok(&load)) {
        for (int32_t agent = 0; dismiss && agent < desc.count; agent++) {
            store_dismiss(agents, fresh, agent);
        }
        store_swap(agents, fresh);
        for (size_t i = 0; i < load.arrival_count; i++) {
            store_greet(&load.arrivals[i],
                        load.arrivals[i].agents == fresh ? agents : load.arrivals[i].agents);
        }
        store_flush(agents);
    }
    fw_agents_destroy(fresh);
    fwi_release(&load.arena.allocator, load.arrivals);
    fwi_arena_release(&load.arena);
    return load.status;
}

fw_status fw_agents_load(fw_agents *agents, fw_stream *stream, fw_error *error) {
    if (!agents || agents->busy) {
        return fw_error_set(error, FW_BAD_ARGUMENT, NULL, 0,
                            "a load needs agents that are not in a step");
    }
    fw_status status = fw_stream_open_record(stream, store_tag, STORE_VERSION, NULL, error);
    if (status != FW_OK) {
        return status;
    }
    status = store_replace(agents, agents->brain, stream, false);
    if (status == FW_STALE) {
        return fw_error_set(error, FW_BAD_DATA, NULL, 0,
                            "saved from another count of agents or another kind of brain");
    }
    return status == FW_OK ? FW_OK
                           : fw_error_set(error, status, NULL, 0, "cannot load the agents: %s",
                                          fw_status_name(status));
}

fw_status fw_agents_reload(fw_agents *agents, const fw_brain *brain) {
    if (!agents || agents->busy || !brain) {
        return FW_BAD_ARGUMENT;
    }
    bool attached = agents->states != agents->own_states;
    if (brain->engine != agents->brain->engine ||
        (attached && (brain->agent_size != agents->brain->agent_size || brain->nested_count > 0))) {
        return FW_UNSUPPORTED;
    }
    fw_stream *stream;
    fw_status status =
        fw_stream_create(&(fw_stream_desc){.allocator = agents->desc.allocator}, &stream);
    status = status == FW_OK ? store_write(agents, stream) : status;
    status = status == FW_OK ? store_replace(agents, brain, stream, true) : status;
    fw_stream_destroy(stream);
    return status;
}
