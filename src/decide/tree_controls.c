/* Nodes that choose among several children, and what a user's own such node can do. */
#include "decide/tree.h"

#include <math.h>

/* Looking over this many children is as much work as ticking one. */
enum { CONTROL_LOOKS_A_TICK = 8 };

#define CONTROL_EACH_CHILD(child, work, index)                                                     \
    for (int32_t child = (index) + 1; (child) < (work)->nodes[index].end;                          \
         (child) = (work)->nodes[child].end)

/* The child on the way to the leaf at which a tick is being resumed. */
static int32_t control_resumed_child(const fw_agents *agents, int32_t index) {
    return fwi_part_toward(agents->brain, index, fwi_tree_work_of(agents)->resumed);
}

/* Ticks a child, and notes on the parent that not all of its children were skipped. */
FWI_INLINE fw_result control_try(fw_agents *agents, fwi_tree_work *work, int32_t index,
                                 int32_t child) {
    const fwi_tree_node *node = &work->nodes[child];
    /* Most children are a test, or an idle branch that its first test keeps shut. */
    int32_t test = child + (node->gated && !(work->marks[child] & FWI_MARK_RUNNING));
    fw_result result =
        work->nodes[test].is_test ? fwi_node_test(&work->nodes[test], &agents->scope) : FW_IDLE;
    if (result != FW_IDLE && (test == child || result != node->result)) {
        agents->work_left -= work->nodes[test].code ? work->nodes[test].code->size : 1;
        fwi_tree_note_cause(work, test, result);
    } else {
        result = fwi_tree_tick(agents, child);
    }
    work->marks[index] |= fwi_result_is_final(result) ? FWI_MARK_TRIED : 0;
    return result;
}

static uint8_t control_marks_for(fw_result result) {
    return result == FW_FAILURE   ? FWI_MARK_DONE | FWI_MARK_FAILED
           : result == FW_SUCCESS ? FWI_MARK_DONE
                                  : 0;
}

static fw_result control_ran_through(const fwi_tree_work *work, int32_t index) {
    return work->marks[index] & FWI_MARK_TRIED ? (fw_result)work->nodes[index].result : FW_SKIPPED;
}

/* Sequences and fallbacks that go on from where they were, over the children before `end`. */
static fw_result control_sequence(fw_agents *agents, int32_t index, int32_t end, bool fresh) {
    fwi_tree_work *work = agents->workspace;
    const fwi_tree_node *node = &work->nodes[index];
    uint32_t *cursor = fwi_node_words(agents, node);
    work->marks[index] |= fresh && *cursor > (uint32_t)index + 1 ? FWI_MARK_TRIED : 0;
    for (int32_t child = *cursor ? (int32_t)*cursor : index + 1; child < end;
         child = work->nodes[child].end) {
        bool was_running = work->marks[child] & FWI_MARK_RUNNING;
        *cursor = (uint32_t)child;
        fw_result result = control_try(agents, work, index, child);
        if (result != node->result && result != FW_SKIPPED) {
            return result;
        }
        if (node->traits & FWI_NODE_YIELDS && result != FW_SKIPPED && !was_running &&
            work->nodes[child].end < end) {
            *cursor = (uint32_t)work->nodes[child].end;
            return FW_RUNNING;
        }
    }
    *cursor = 0;
    return control_ran_through(work, index);
}

static fw_result control_reactive(fw_agents *agents, int32_t index, bool fresh) {
    fwi_tree_work *work = agents->workspace;
    const fwi_tree_node *node = &work->nodes[index];
    int32_t child = index + 1;
    if (work->resumed) {
        child = control_resumed_child(agents, index);
    } else {
        work->marks[index] &= ~FWI_MARK_TRIED;
    }
    for (; child < node->end; child = work->nodes[child].end) {
        fw_result result = control_try(agents, work, index, child);
        if (result == FW_RUNNING && !fresh && !work->deferred) {
            fwi_tree_halt_others(agents, index, child);
        }
        if (result != node->result && result != FW_SKIPPED) {
            return result;
        }
    }
    return control_ran_through(work, index);
}

/* An action in the place of a condition runs once, and then stands for its result. */
static fw_result control_test(fw_agents *agents, int32_t test) {
    fwi_tree_work *work = agents->workspace;
    if (work->marks[test] & FWI_MARK_DONE) {
        return work->marks[test] & FWI_MARK_FAILED ? FW_FAILURE : FW_SUCCESS;
    }
    fw_result result = fwi_tree_tick(agents, test);
    if (work->nodes[test].kind == FWI_NODE_ACTION || work->nodes[test].kind == FWI_NODE_SLEEP) {
        work->marks[test] |= control_marks_for(result);
    }
    return result;
}

/* IfThenElse asks its first child once, and WhileDoElse at every tick. */
static fw_result control_branch(fw_agents *agents, int32_t index) {
    const fwi_tree_work *work = agents->workspace;
    const fwi_tree_node *node = &work->nodes[index];
    uint32_t test = (uint32_t)index + 1;
    uint32_t unkept = work->resumed ? (uint32_t)control_resumed_child(agents, index) : 0;
    uint32_t *cursor = node->kind == FWI_NODE_IF ? fwi_node_words(agents, node) : &unkept;
    if (*cursor <= test) {
        *cursor = test;
        fw_result result = control_test(agents, (int32_t)test);
        int32_t branch = work->nodes[test].end;
        branch = result == FW_SUCCESS ? branch : work->nodes[branch].end;
        if (!fwi_result_is_final(result) || branch == node->end) {
            return result;
        }
        fwi_tree_halt_others(agents, index, branch);
        *cursor = (uint32_t)branch;
    }
    return fwi_tree_tick(agents, (int32_t)*cursor);
}

static fw_result control_switch(fw_agents *agents, int32_t index) {
    const fwi_tree_work *work = agents->workspace;
    const fwi_tree_node *node = &work->nodes[index];
    if (work->resumed) {
        return fwi_tree_tick(agents, control_resumed_child(agents, index));
    }
    int32_t child = index + 1;
    for (int32_t port = 1; work->nodes[child].end < node->end;
         port++, child = work->nodes[child].end) {
        if (fwi_node_port_value(agents, node, 0) == fwi_node_port_value(agents, node, port)) {
            break;
        }
    }
    fwi_tree_halt_others(agents, index, child);
    return fwi_tree_tick(agents, child);
}

static fw_result control_try_catch(fw_agents *agents, int32_t index, bool fresh) {
    const fwi_tree_node *node = &fwi_tree_work_of(agents)->nodes[index];
    int32_t last = fwi_part_toward(agents->brain, index, node->end - 1);
    uint32_t *cursor = fwi_node_words(agents, node);
    if (*cursor != (uint32_t)last) {
        fw_result result = control_sequence(agents, index, last, fresh);
        if (result != FW_FAILURE) {
            return result;
        }
        *cursor = (uint32_t)last;
    }
    return fwi_tree_tick(agents, last) == FW_RUNNING ? FW_RUNNING : FW_FAILURE;
}

/* The best or a random child among those not yet tried, or 0. */
static int32_t control_pick(fw_agents *agents, int32_t index, int32_t current) {
    const fwi_tree_work *work = agents->workspace;
    const fwi_tree_node *node = &work->nodes[index];
    int32_t picked = 0;
    double best = -INFINITY, total = 0;
    CONTROL_EACH_CHILD(child, work, index) {
        if (work->marks[child] & FWI_MARK_DONE) {
            continue;
        }
        const fwi_expr *rating = work->nodes[child].score;
        double score = rating ? fwi_agents_run(agents, child, rating) : 1;
        if (node->kind == FWI_NODE_UTILITY) {
            score += child == current ? fwi_node_port_value(agents, node, 0) : 0;
            picked = score > best ? child : picked;
            best = score > best ? score : best;
        } else if (score > 0) { /* each replaces the pick with its share of the weight so far */
            total += score;
            picked = fw_random_float(agents->scope.random) * total < score ? child : picked;
        }
    }
    return picked;
}

/* A fallback that tries its children in the order of their scores, or in a random one. */
static fw_result control_select(fw_agents *agents, int32_t index) {
    fwi_tree_work *work = agents->workspace;
    uint32_t *cursor = fwi_node_words(agents, &work->nodes[index]);
    while (agents->work_left >= 0 || work->resumed) {
        if (!*cursor || (work->nodes[index].kind == FWI_NODE_UTILITY && !work->resumed)) {
            *cursor = (uint32_t)control_pick(agents, index, (int32_t)*cursor);
        }
        int32_t child = (int32_t)*cursor;
        if (!child) {
            return FW_FAILURE;
        }
        agents->work_left -= agents->brain->parts[index].shown.child_count / CONTROL_LOOKS_A_TICK;
        fwi_tree_halt_others(agents, index, child);
        fw_result result = fwi_tree_tick(agents, child);
        if (result == FW_RUNNING || result == FW_SUCCESS) {
            return result;
        }
        work->marks[child] |= FWI_MARK_DONE;
        *cursor = 0;
    }
    fwi_agents_report(agents, FW_OVER_LIMIT);
    return FW_FAILURE;
}

/* A negative threshold counts back from all the children. */
static double control_threshold(const fw_agents *agents, const fwi_tree_node *node, int32_t port,
                                int32_t count) {
    double given = fwi_node_port_value(agents, node, port);
    return given >= 0 ? given : count + given + 1 > 0 ? count + given + 1 : 0;
}

static fw_result control_parallel(fw_agents *agents, int32_t index) {
    fwi_tree_work *work = agents->workspace;
    const fwi_tree_node *node = &work->nodes[index];
    int32_t count = agents->brain->parts[index].shown.child_count, tally[FW_SKIPPED + 1] = {0};
    CONTROL_EACH_CHILD(child, work, index) {
        if (work->marks[child] & FWI_MARK_DONE) {
            tally[work->marks[child] & FWI_MARK_FAILED ? FW_FAILURE : FW_SUCCESS]++;
        }
    }
    bool waits_for_all = node->kind == FWI_NODE_PARALLEL_ALL;
    bool skips_count = fwi_node_port_value(agents, node, 0) < 0;
    double needed = control_threshold(agents, node, 0, count);
    double fatal = control_threshold(agents, node, !waits_for_all, count);
    CONTROL_EACH_CHILD(child, work, index) {
        if (!(work->marks[child] & FWI_MARK_DONE)) {
            fw_result result = fwi_tree_tick(agents, child);
            tally[result]++;
            work->marks[child] |= control_marks_for(result);
        }
        if (!waits_for_all && tally[FW_SUCCESS] + (skips_count ? tally[FW_SKIPPED] : 0) >= needed) {
            return FW_SUCCESS;
        }
        if (!waits_for_all && (count - tally[FW_FAILURE] < needed || tally[FW_FAILURE] == fatal)) {
            return FW_FAILURE;
        }
    }
    if (tally[FW_SKIPPED] == count) {
        return FW_SKIPPED;
    }
    if (!waits_for_all || tally[FW_RUNNING] > 0) {
        return FW_RUNNING;
    }
    return tally[FW_FAILURE] >= fatal ? FW_FAILURE : FW_SUCCESS;
}

static fw_result control_custom(fw_agents *agents, int32_t index, bool fresh) {
    fwi_tree_work *work = agents->workspace;
    if (fresh) {
        fwi_tree_enter(agents, index);
    }
    work->custom = index;
    fw_result result =
        agents->brain->parts[index].code.control(agents->desc.user, fwi_agents_call(agents, index));
    work->custom = 0;
    return result == FW_SKIPPED ? result : fwi_result_checked((int)result);
}

fw_result fwi_tree_tick_control(fw_agents *agents, int32_t index, bool fresh) {
    const fwi_tree_node *node = &fwi_tree_work_of(agents)->nodes[index];
    if (node->kind == FWI_NODE_REACTIVE) {
        return control_reactive(agents, index, fresh);
    }
    switch (node->kind) {
    case FWI_NODE_SEQUENCE:
        return control_sequence(agents, index, node->end, fresh);
    case FWI_NODE_IF:
    case FWI_NODE_WHILE:
        return control_branch(agents, index);
    case FWI_NODE_SWITCH:
        return control_switch(agents, index);
    case FWI_NODE_TRY:
        return control_try_catch(agents, index, fresh);
    case FWI_NODE_RANDOM:
    case FWI_NODE_UTILITY:
        return control_select(agents, index);
    case FWI_NODE_CUSTOM:
        return control_custom(agents, index, fresh);
    default:
        return control_parallel(agents, index);
    }
}

/* The work of the tick, if `call` is that of the control function now running. */
static fwi_tree_work *control_work_of(const fw_call *call) {
    fwi_tree_work *work =
        call && call->owner && call->owner->brain->tree ? call->owner->workspace : NULL;
    return work && work->custom > 0 && work->custom == call->part ? work : NULL;
}

/* The part that is the call's child at `place`, or 0. */
static int32_t control_child_of(const fw_call *call, int32_t place) {
    const fwi_tree_work *work = control_work_of(call);
    if (work) {
        CONTROL_EACH_CHILD(child, work, call->part) {
            if (place-- == 0) {
                return child;
            }
        }
    }
    return 0;
}

fw_result fw_tree_tick_child(const fw_call *call, int32_t child) {
    int32_t index = child >= 0 ? control_child_of(call, child) : 0;
    if (!index) {
        return FW_FAILURE;
    }
    if (call->owner->work_left < 0) { /* only running ends every loop that a node might be in */
        fwi_agents_report(call->owner, FW_OVER_LIMIT);
        return FW_RUNNING;
    }
    fwi_tree_work *work = call->owner->workspace;
    work->custom = 0;
    fw_result result = fwi_tree_tick(call->owner, index);
    work->custom = call->part;
    return result;
}

fw_status fw_tree_halt_child(const fw_call *call, int32_t child) {
    int32_t index = child >= 0 ? control_child_of(call, child) : 0;
    if (!index) {
        return FW_BAD_ARGUMENT;
    }
    fwi_tree_work *work = call->owner->workspace;
    work->custom = 0;
    fwi_tree_halt(call->owner, index);
    work->custom = call->part;
    return FW_OK;
}

int32_t *fw_tree_memory(const fw_call *call) {
    const fwi_tree_work *work = control_work_of(call);
    return work ? (int32_t *)fwi_node_words(call->owner, &work->nodes[call->part]) : NULL;
}
