/* Ticking and halting a node, whatever its kind, and a whole tick of one agent.
 *
 * A tick that comes back to a running action leaves its update for later, to be made along with
 * other agents'. If that update ends the action, the tick is resumed: it goes straight down to the
 * action, testing nothing again, and carries on from its result. */
#include "decide/tree.h"

static bool tree_hook_holds(fw_agents *agents, int32_t index, const fwi_expr *hook) {
    return hook && fwi_is_true(fwi_agents_run(agents, index, hook));
}

static void tree_run_hook(fw_agents *agents, int32_t index, const fwi_tree_node *node,
                          fwi_hook hook) {
    if (node->hooks && node->hooks[hook]) {
        fwi_agents_run(agents, index, node->hooks[hook]);
    }
}

void fwi_tree_halt_others(fw_agents *agents, int32_t parent, int32_t spared) {
    fwi_tree_work *work = agents->workspace;
    for (int32_t child = parent + 1; child < work->nodes[parent].end;
         child = work->nodes[child].end) {
        if (child != spared && work->marks[child] & FWI_MARK_RUNNING) {
            fwi_tree_halt(agents, child);
        }
    }
}

static bool tree_has_behavior(const fw_agents *agents, int32_t index) {
    fwi_node_kind kind = agents->brain->tree->nodes[index].kind;
    return kind == FWI_NODE_ACTION || kind == FWI_NODE_CUSTOM;
}

void fwi_tree_enter(fw_agents *agents, int32_t index) {
    if (tree_has_behavior(agents, index)) {
        if (agents->desc.trace) {
            fwi_agents_trace(agents, FW_CHANGE_ENTER, -1, index, "");
        }
        fwi_agents_enter(agents, index);
    }
}

static void tree_exit(fw_agents *agents, int32_t index, fw_result result) {
    if (tree_has_behavior(agents, index)) {
        fwi_agents_exit(agents, index);
        if (agents->desc.trace) {
            fwi_agents_trace(agents, FW_CHANGE_EXIT, index, -1, fwi_result_name(result));
        }
    }
}

/* A reload has put this node above one that runs. */
static void tree_arrive(fw_agents *agents, int32_t part) {
    const fwi_tree_node *node = &agents->brain->tree->nodes[part];
    if (node->kind == FWI_NODE_TIMEOUT) {
        fwi_tree_set_timer(agents, node);
    }
    fwi_tree_enter(agents, part);
}

static void tree_leave(fw_agents *agents, int32_t part) {
    tree_exit(agents, part, FW_IDLE);
}

/* Ends a run, with FW_IDLE for a halt. Only words that are meant to last are kept. */
static void tree_close(fw_agents *agents, int32_t index, fw_result result) {
    fwi_tree_work *work = agents->workspace;
    const fwi_tree_node *node = &work->nodes[index];
    for (int32_t child = index + 1; child < node->end; child = work->nodes[child].end) {
        if (work->marks[child] & FWI_MARK_RUNNING) {
            fwi_tree_halt(agents, child);
        }
        work->marks[child] = 0;
    }
    if (node->words > 0 && !(node->traits & FWI_NODE_REMEMBERS)) {
        memset(fwi_node_words(agents, node), 0, node->words * sizeof(uint32_t));
    }
    tree_exit(agents, index, result);
    work->marks[index] = 0;
}

/* A TryCatch can be asked to give its last child one tick when it is halted. */
static void tree_catch_halt(fw_agents *agents, int32_t index) {
    fwi_tree_work *work = agents->workspace;
    const fwi_tree_node *node = &work->nodes[index];
    int32_t last = fwi_part_toward(agents->brain, index, node->end - 1);
    if (fwi_is_true(fwi_node_port_value(agents, node, 0)) &&
        !(work->marks[last] & FWI_MARK_RUNNING)) {
        fwi_tree_halt_others(agents, index, 0);
        fwi_tree_tick(agents, last);
    }
}

void fwi_tree_halt(fw_agents *agents, int32_t index) {
    fwi_tree_work *work = agents->workspace;
    const fwi_tree_node *node = &work->nodes[index];
    if (!(work->marks[index] & FWI_MARK_RUNNING)) {
        return;
    }
    work->cause_is_settled = true;
    agents->lull = 0;
    work->halting++;
    if (node->kind == FWI_NODE_TRY) {
        tree_catch_halt(agents, index);
    }
    tree_close(agents, index, FW_IDLE);
    work->halting--;
    work->leaf = work->leaf == index ? 0 : work->leaf;
    tree_run_hook(agents, index, node, FWI_HOOK_ON_HALTED);
}

/* The result that a node's conditions give in its place, or FW_IDLE to let it tick. */
static fw_result tree_check_hooks(fw_agents *agents, int32_t index, bool fresh) {
    static const fw_result results[] = {FW_FAILURE, FW_SUCCESS, FW_SKIPPED};
    fwi_tree_work *work = agents->workspace;
    const fwi_expr **hooks = work->nodes[index].hooks;
    for (fwi_hook hook = FWI_HOOK_FAILURE_IF; fresh && hook <= FWI_HOOK_SKIP_IF; hook++) {
        if (tree_hook_holds(agents, index, hooks[hook])) {
            fwi_tree_note_cause(work, index, results[hook]);
            return results[hook];
        }
    }
    if (!hooks[FWI_HOOK_WHILE] || tree_hook_holds(agents, index, hooks[FWI_HOOK_WHILE])) {
        return FW_IDLE;
    }
    fwi_tree_note_cause(work, index, FW_SKIPPED);
    fwi_tree_halt(agents, index);
    return FW_SKIPPED;
}

FWI_INLINE fw_result tree_tick_body(fw_agents *agents, int32_t index, bool fresh) {
    fwi_tree_work *work = agents->workspace;
    const fwi_tree_node *node = &work->nodes[index];
    work->marks[index] |= FWI_MARK_RUNNING;
    fw_result result = node->kind >= FWI_NODE_SEQUENCE ? fwi_tree_tick_control(agents, index, fresh)
                       : node->kind >= FWI_NODE_PASS ? fwi_tree_tick_decorator(agents, index, fresh)
                                                     : fwi_tree_tick_leaf(agents, index, fresh);
    bool changes_nothing = result == FW_RUNNING ? !fresh : fresh && node->inert;
    agents->lull = changes_nothing ? agents->lull : 0;
    if (result != FW_RUNNING) {
        /* Most nodes that end as soon as they start leave nothing behind. */
        if (fresh && !node->words && node->kind != FWI_NODE_ACTION &&
            node->kind != FWI_NODE_WHILE && !fwi_node_runs_several(node)) {
            work->marks[index] = 0;
        } else {
            tree_close(agents, index, result);
        }
    }
    return result;
}

fw_result fwi_tree_tick(fw_agents *agents, int32_t index) {
    fwi_tree_work *work = agents->workspace;
    const fwi_tree_node *node = &work->nodes[index];
    bool fresh = !(work->marks[index] & FWI_MARK_RUNNING);
    agents->work_left--;
    fw_result result =
        node->hooks && !work->resumed ? tree_check_hooks(agents, index, fresh) : FW_IDLE;
    if (result == FW_IDLE) {
        result = tree_tick_body(agents, index, fresh);
    }
    if (node->hooks && fwi_result_is_final(result)) {
        tree_run_hook(agents, index, node,
                      result == FW_SUCCESS ? FWI_HOOK_ON_SUCCESS : FWI_HOOK_ON_FAILURE);
        tree_run_hook(agents, index, node, FWI_HOOK_POST);
    }
    return result;
}

static fwi_tree_work *tree_begin(fw_agents *agents) {
    fwi_tree_work *work = agents->workspace;
    *work = (fwi_tree_work){agents->brain->tree->nodes, fwi_tree_agent_of(agents->state)->marks};
    return work;
}

static void tree_tick_root(fw_agents *agents, const fwi_tree_work *work) {
    fwi_agent *state = agents->state;
    fwi_tree_agent *own = fwi_tree_agent_of(state);
    own->result = (uint8_t)fwi_tree_tick(agents, 1);
    own->marks[0] = own->result == FW_RUNNING;
    bool moved = work->leaf && (work->leaf != state->slots[0] || work->leaf_is_new);
    state->slots[0] = (uint16_t)work->leaf;
    if (moved) {
        own->started = state->now;
        own->from = state->change;
        own->cause = (uint16_t)work->cause;
        own->cause_result = (uint8_t)work->cause_result;
        state->change = (uint16_t)work->leaf;
        if (agents->desc.trace) {
            fwi_agents_trace(agents, FW_CHANGE_MOVE, -1, -1, "");
        }
    }
}

static bool tree_decide(fw_agents *agents) {
    fwi_tree_work *work = tree_begin(agents);
    tree_tick_root(agents, work);
    const fwi_tree_node *leaf = &work->nodes[work->leaf];
    bool waits = work->deferred || (leaf->kind == FWI_NODE_SLEEP && leaf->deferrable);
    agents->lull = waits ? agents->lull : 0;
    return work->deferred;
}

static void tree_finish(fw_agents *agents, int32_t part, fw_result result) {
    fwi_tree_work *work = tree_begin(agents);
    work->resumed = part;
    work->answer = result;
    tree_tick_root(agents, work);
}

/* A tree does nothing until its first tick. */
static void tree_start(fw_agents *agents) {
    (void)agents;
}

static void tree_stop(fw_agents *agents) {
    tree_begin(agents);
    fwi_tree_halt(agents, 0);
}

static void *tree_make_workspace(const fw_brain *brain, fwi_arena *arena) {
    (void)brain;
    return fwi_arena_take(arena, 1, sizeof(fwi_tree_work));
}

static bool tree_is_active(const fw_brain *brain, const fwi_agent *state, int32_t part) {
    (void)brain;
    return fwi_tree_agent_of(state)->marks[part] & FWI_MARK_RUNNING;
}

static fw_result tree_result(const fw_brain *brain, const fwi_agent *state) {
    (void)brain;
    return fwi_tree_agent_of(state)->result;
}

static void tree_describe(const fw_brain *brain, const fwi_agent *state, fw_change *change) {
    const fwi_tree_agent *own = fwi_tree_agent_of(state);
    const fwi_tree_node *node = &brain->tree->nodes[own->cause];
    const fw_part *cause = &brain->parts[own->cause].shown;
    change->from = own->from ? own->from : -1;
    change->to = state->change;
    if (own->cause) {
        bool shows_code = node->code && cause->name == cause->type;
        fwi_change_explain(change, shows_code ? node->detail : cause->name,
                           fwi_result_name(own->cause_result));
    } else {
        fwi_change_explain(change, "first in line", "");
    }
}

const fwi_engine fwi_tree_engine = {
    .start = tree_start,
    .stop = tree_stop,
    .decide = tree_decide,
    .finish = tree_finish,
    .arrive = tree_arrive,
    .leave = tree_leave,
    .make_workspace = tree_make_workspace,
    .is_active = tree_is_active,
    .result = tree_result,
    .describe = tree_describe,
};
