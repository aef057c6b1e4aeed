/* The built-in nodes, and the literals that their ports take. */
#include "decide/tree.h"

#include "core/numbers.h"
#include "foewit/maths.h"

/* clang-format off */
#define TREE_MANY FW_BRAIN_MAX_PARTS
#define TREE_CASE(number) {"case_" #number, FW_TYPE_ANY}
#define TREE_LOOP(type) \
    {{"queue", FW_TYPE_TEXT}, {"value", type, ""}, {"if_empty", FWI_PORT_STATUS, "SUCCESS"}}

/* Name, kind, result, least and most children, words, traits and ports. */
static const fwi_node_type tree_types[] = {
    {"AlwaysSuccess", FWI_NODE_CONSTANT, FW_SUCCESS},
    {"AlwaysFailure", FWI_NODE_CONSTANT, FW_FAILURE},
    {"ScriptCondition", FWI_NODE_CONDITION, .ports = {{"code", FWI_PORT_CODE}}},
    {"Script", FWI_NODE_SCRIPT, .ports = {{"code", FWI_PORT_CODE}}},
    {"SetBlackboard", FWI_NODE_SET, .ports = {{"output_key", FWI_PORT_KEY}, {"value"}}},
    {"UnsetBlackboard", FWI_NODE_UNSET, .ports = {{"key", FWI_PORT_KEY}}},
    {"Sleep", FWI_NODE_SLEEP, .words = 2, .ports = {{"msec", FWI_PORT_DURATION}}},
    {"WasEntryUpdated", FWI_NODE_WAS_UPDATED, FW_IDLE, 0, 0, 1, FWI_NODE_REMEMBERS,
     {{"entry", FWI_PORT_KEY}}},

    {"SubTree", FWI_NODE_SUBTREE},
    {"Inverter", FWI_NODE_INVERTER, FW_IDLE, 1, 1},
    {"ForceSuccess", FWI_NODE_FORCE, FW_SUCCESS, 1, 1},
    {"ForceFailure", FWI_NODE_FORCE, FW_FAILURE, 1, 1},
    {"KeepRunningUntilFailure", FWI_NODE_KEEP_RUNNING, FW_IDLE, 1, 1},
    {"Repeat", FWI_NODE_REPEAT, FW_SUCCESS, 1, 1, 1, 0, {{"num_cycles", FW_TYPE_INTEGER}}},
    {"RetryUntilSuccessful", FWI_NODE_REPEAT, FW_FAILURE, 1, 1, 1, 0,
     {{"num_attempts", FW_TYPE_INTEGER}}},
    {"RunOnce", FWI_NODE_RUN_ONCE, FW_IDLE, 1, 1, 1, FWI_NODE_REMEMBERS,
     {{"then_skip", FW_TYPE_BOOL, "true"}}},
    {"Precondition", FWI_NODE_PRECONDITION, FW_IDLE, 1, 1, 0, 0,
     {{"if", FWI_PORT_CODE}, {"else", FWI_PORT_STATUS, "FAILURE"}}},
    {"Delay", FWI_NODE_DELAY, FW_IDLE, 1, 1, 2, 0, {{"delay_msec", FWI_PORT_DURATION}}},
    {"Timeout", FWI_NODE_TIMEOUT, FW_IDLE, 1, 1, 2, 0, {{"msec", FWI_PORT_DURATION}}},
    {"Cooldown", FWI_NODE_COOLDOWN, FW_IDLE, 1, 1, 2, FWI_NODE_REMEMBERS,
     {{"msec", FWI_PORT_DURATION}}},
    {"SkipUnlessUpdated", FWI_NODE_IF_UPDATED, FW_SKIPPED, 1, 1, 1, FWI_NODE_REMEMBERS,
     {{"entry", FWI_PORT_KEY}}},
    {"WaitValueUpdate", FWI_NODE_IF_UPDATED, FW_RUNNING, 1, 1, 1, FWI_NODE_REMEMBERS,
     {{"entry", FWI_PORT_KEY}}},
    {"LoopInt", FWI_NODE_LOOP, FW_IDLE, 1, 1, 1, 0, TREE_LOOP(FW_TYPE_INTEGER)},
    {"LoopDouble", FWI_NODE_LOOP, FW_IDLE, 1, 1, 1, 0, TREE_LOOP(FW_TYPE_NUMBER)},
    {"LoopBool", FWI_NODE_LOOP, FW_IDLE, 1, 1, 1, 0, TREE_LOOP(FW_TYPE_BOOL)},
    {"LoopString", FWI_NODE_LOOP, FW_IDLE, 1, 1, 1, 0, TREE_LOOP(FW_TYPE_TEXT)},

    {"Sequence", FWI_NODE_SEQUENCE, FW_SUCCESS, 1, TREE_MANY, 1, FWI_NODE_HAS_CURSOR},
    {"Fallback", FWI_NODE_SEQUENCE, FW_FAILURE, 1, TREE_MANY, 1, FWI_NODE_HAS_CURSOR},
    {"AsyncSequence", FWI_NODE_SEQUENCE, FW_SUCCESS, 1, TREE_MANY, 1,
     FWI_NODE_HAS_CURSOR | FWI_NODE_YIELDS},
    {"AsyncFallback", FWI_NODE_SEQUENCE, FW_FAILURE, 1, TREE_MANY, 1,
     FWI_NODE_HAS_CURSOR | FWI_NODE_YIELDS},
    {"SequenceWithMemory", FWI_NODE_SEQUENCE, FW_SUCCESS, 1, TREE_MANY, 1,
     FWI_NODE_HAS_CURSOR | FWI_NODE_YIELDS | FWI_NODE_REMEMBERS},
    {"SequenceStar", FWI_NODE_SEQUENCE, FW_SUCCESS, 1, TREE_MANY, 1,
     FWI_NODE_HAS_CURSOR | FWI_NODE_YIELDS | FWI_NODE_REMEMBERS},
    {"FallbackWithMemory", FWI_NODE_SEQUENCE, FW_FAILURE, 1, TREE_MANY, 1,
     FWI_NODE_HAS_CURSOR | FWI_NODE_YIELDS | FWI_NODE_REMEMBERS},
    {"ReactiveSequence", FWI_NODE_REACTIVE, FW_SUCCESS, 1, TREE_MANY},
    {"ReactiveFallback", FWI_NODE_REACTIVE, FW_FAILURE, 1, TREE_MANY},
    {"IfThenElse", FWI_NODE_IF, FW_IDLE, 2, 3, 1, FWI_NODE_HAS_CURSOR},
    {"WhileDoElse", FWI_NODE_WHILE, FW_IDLE, 2, 3},
    {"Switch2", FWI_NODE_SWITCH, FW_IDLE, 3, 3, 0, 0, {{"variable"}, TREE_CASE(1), TREE_CASE(2)}},
    {"Switch3", FWI_NODE_SWITCH, FW_IDLE, 4, 4, 0, 0,
     {{"variable"}, TREE_CASE(1), TREE_CASE(2), TREE_CASE(3)}},
    {"Switch4", FWI_NODE_SWITCH, FW_IDLE, 5, 5, 0, 0,
     {{"variable"}, TREE_CASE(1), TREE_CASE(2), TREE_CASE(3), TREE_CASE(4)}},
    {"Switch5", FWI_NODE_SWITCH, FW_IDLE, 6, 6, 0, 0,
     {{"variable"}, TREE_CASE(1), TREE_CASE(2), TREE_CASE(3), TREE_CASE(4), TREE_CASE(5)}},
    {"Switch6", FWI_NODE_SWITCH, FW_IDLE, 7, 7, 0, 0,
     {{"variable"}, TREE_CASE(1), TREE_CASE(2), TREE_CASE(3), TREE_CASE(4), TREE_CASE(5),
      TREE_CASE(6)}},
    {"TryCatch", FWI_NODE_TRY, FW_SUCCESS, 2, TREE_MANY, 1, FWI_NODE_HAS_CURSOR,
     {{"catch_on_halt", FW_TYPE_BOOL, "false"}}},
    {"RandomSelector", FWI_NODE_RANDOM, FW_IDLE, 1, TREE_MANY, 1, FWI_NODE_HAS_CURSOR},
    {"UtilitySelector", FWI_NODE_UTILITY, FW_IDLE, 1, TREE_MANY, 1, FWI_NODE_HAS_CURSOR,
     {{"inertia", FW_TYPE_NUMBER, "0"}}},
    {"Parallel", FWI_NODE_PARALLEL, FW_IDLE, 1, TREE_MANY, 0, 0,
     {{"success_count", FW_TYPE_INTEGER, "-1"}, {"failure_count", FW_TYPE_INTEGER, "1"}}},
    {"ParallelAll", FWI_NODE_PARALLEL_ALL, FW_IDLE, 1, TREE_MANY, 0, 0,
     {{"max_failures", FW_TYPE_INTEGER, "1"}}},
};
/* clang-format on */

const fwi_node_type *fwi_tree_find_type(const char *name) {
    for (size_t i = 0; i < FWI_COUNT(tree_types); i++) {
        if (!strcmp(tree_types[i].name, name)) {
            return &tree_types[i];
        }
    }
    return NULL;
}

const char *fwi_result_name(fw_result result) {
    static const char *const names[] = {"halted", "running", "success", "failure", "skipped"};
    return names[result];
}

/* Whether `text` is the lower-case `word` in any letter case, between blanks. */
static bool tree_spells(const char *text, const char *word) {
    size_t length = fwi_next_word(&text, 0), same = 0;
    while (same < length && (text[same] | 32) == word[same]) {
        same++;
    }
    return same == length && !word[same] && !fwi_next_word(&text, length);
}

bool fwi_tree_parse_literal(const char *text, int32_t type, double *value) {
    if (type == FWI_PORT_STATUS) {
        for (fw_result result = FW_RUNNING; result <= FW_SKIPPED; result++) {
            *value = result;
            if (tree_spells(text, fwi_result_name(result))) {
                return true;
            }
        }
        return false;
    }
    const char *word = text;
    size_t length = fwi_next_word(&word, 0);
    bool number =
        length > 0 && fw_number_parse(word, value) == length && !fwi_next_word(&word, length);
    if (type == FW_TYPE_TEXT || !number) {
        bool truth = tree_spells(text, "true");
        bool boolean = type != FW_TYPE_TEXT && (truth || tree_spells(text, "false"));
        *value = boolean ? truth : fw_expr_text(text);
    }
    return type == FWI_PORT_DURATION ? fwi_type_accepts(FW_TYPE_NUMBER, *value) && *value >= 0
                                     : fwi_type_accepts((fw_type)type, *value);
}

uint32_t fwi_tree_ticks(const fw_brain *brain, const fwi_tree_node *node, double value) {
    double ticks = ceil(node->in_ticks ? value : value * brain->ticks_per_second / 1000);
    return ticks > 0 ? (uint32_t)(ticks < INT32_MAX ? ticks : INT32_MAX) : 0;
}
