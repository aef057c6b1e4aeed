/* A commander's life, and what it tells of its choices. */
#include "tactics/commander.h"

#include "foewit/hash.h"

#define COMMANDER_USUAL_FUZZINESS 0.15f

static bool commander_desc_is_sound(const fw_commander_desc *desc) {
    fw_random random = {0};
    return desc && desc->battle && (uint32_t)desc->kind <= FW_COMMANDER_RANDOM &&
           desc->budget >= 0 && fw_fuzzy_choose(&desc->chooser, 0, NULL, 1, &random, NULL) == FW_OK;
}

static fw_status commander_equip(fw_commander *commander) {
    const fw_battle *battle = commander->battle;
    const fw_allocator *allocator = &commander->desc.allocator;
    commander->sources = fwi_allocate(allocator, (size_t)battle->unit_count + 1, sizeof(fw_cell));
    fw_status status =
        commander->sources
            ? fw_range_create(&(fw_range_desc){.grid = battle->grid, .allocator = *allocator},
                              &commander->range)
            : FW_OUT_OF_MEMORY;
    status = status == FW_OK ? fwi_battle_fit_range(battle, commander->range) : status;
    status = status == FW_OK ? fwi_compasses_create(commander) : status;
    if (status != FW_OK || commander->desc.kind != FW_COMMANDER_PLANNER) {
        return status;
    }
    fw_battle_desc rules = battle->rules;
    rules.allocator = *allocator;
    rules.seed = 0;
    commander->threat =
        fwi_allocate(allocator, (size_t)battle->grid->width, (size_t)battle->grid->height);
    return commander->threat ? fwi_battle_make(&rules, &commander->shadow, NULL) : FW_OUT_OF_MEMORY;
}

fw_status fw_commander_create(const fw_commander_desc *desc, fw_commander **commander) {
    if (commander) {
        *commander = NULL;
    }
    if (!commander || !commander_desc_is_sound(desc)) {
        return FW_BAD_ARGUMENT;
    }
    fw_commander *made = fwi_allocate(&desc->allocator, 1, sizeof *made);
    if (!made) {
        return FW_OUT_OF_MEMORY;
    }
    made->desc = *desc;
    made->desc.budget = desc->budget > 0 ? desc->budget : FW_PLANNER_BUDGET;
    made->desc.chooser.chance =
        desc->chooser.chance > 0 ? desc->chooser.chance : COMMANDER_USUAL_FUZZINESS;
    made->battle = made->board = desc->battle;
    fw_status status = commander_equip(made);
    if (status != FW_OK) {
        fw_commander_destroy(made);
        return status;
    }
    *commander = made;
    return FW_OK;
}

void fw_commander_destroy(fw_commander *commander) {
    if (!commander) {
        return;
    }
    fwi_compasses_release(commander);
    fw_battle_destroy(commander->shadow);
    fw_range_destroy(commander->range);
    fwi_release(&commander->desc.allocator, commander->threat);
    fwi_release(&commander->desc.allocator, commander->sources);
    fwi_release(&commander->desc.allocator, commander);
}

/* The first ready unit, or only one that is asleep. */
static int32_t commander_next_unit(const fw_battle *battle, bool must_be_asleep) {
    const fw_turn *turn = &battle->state.turn;
    if (battle->rules.by_priority) {
        bool is_awake = battle->units[turn->unit].stance == FW_STANCE_ACTIVE;
        return must_be_asleep && is_awake ? FW_NOBODY : turn->unit;
    }
    const fwi_roster *team = &battle->teams[turn->team];
    for (int32_t i = battle->state.passed[turn->team]; i < team->count; i++) {
        const fw_unit *unit = &battle->units[team->units[i]];
        if (!unit->acted && !(must_be_asleep && unit->stance == FW_STANCE_ACTIVE) &&
            fw_battle_is_ready(battle, team->units[i])) {
            return team->units[i];
        }
    }
    return FW_NOBODY;
}

/* Starts on a position that it has not seen. Its chances are drawn from that position's trail, so
 * they need no saving. */
static void commander_begin(fw_commander *commander) {
    const fw_battle *battle = commander->battle;
    fwi_thought *thought = &commander->thought;
    bool plans = commander->desc.kind == FW_COMMANDER_PLANNER;
    bool follows = thought->decided && thought->trail == battle->state.previous_trail &&
                   thought->grid_hash == battle->grid->hash;
    thought->begun = true;
    thought->searching = false;
    thought->trail = battle->state.trail;
    thought->grid_hash = battle->grid->hash;
    thought->random = fw_random_seed(fw_hash_u64(commander->desc.seed, thought->trail));
    if (plans && follows && fwi_planner_resume(commander)) {
        return;
    }
    int32_t unit = commander_next_unit(battle, plans);
    if (unit != FW_NOBODY) {
        fwi_choose_simply(commander, unit);
    } else {
        fwi_planner_begin(commander);
    }
}

fw_status fw_commander_think(fw_commander *commander, int32_t slice, fw_action *action) {
    if (!commander || !action || slice < 0) {
        return FW_BAD_ARGUMENT;
    }
    const fw_battle *battle = commander->battle;
    fwi_thought *thought = &commander->thought;
    if (battle->state.turn.ending != FW_ENDING_NONE) {
        return FW_UNREACHABLE;
    }
    commander->failure = FW_OK;
    if (fwi_commander_scout(commander, slice)) {
        return FW_PENDING;
    }
    if (!thought->begun || thought->trail != battle->state.trail ||
        thought->grid_hash != battle->grid->hash) {
        commander_begin(commander);
    }
    if (thought->searching) {
        fwi_planner_search(commander, slice > 0 ? slice : INT64_MAX);
    }
    thought->begun = commander->failure == FW_OK;
    thought->decided = thought->begun && !thought->searching;
    if (thought->decided) {
        *action = thought->plan.orders[0].action;
    }
    return thought->decided ? FW_OK : thought->begun ? FW_PENDING : commander->failure;
}

int32_t fw_commander_explain(const fw_commander *commander, int32_t unit,
                             fw_candidate candidates[FW_MAX_CANDIDATES]) {
    for (int32_t i = 0; commander && candidates && i < commander->thought.explained_count; i++) {
        const fwi_shortlist *options = &commander->thought.options[i];
        if (commander->thought.explained[i] == unit) {
            memcpy(candidates, options->items, (size_t)options->count * sizeof *candidates);
            return options->count;
        }
    }
    return 0;
}

int32_t fw_commander_plan(const fw_commander *commander, fw_action actions[FW_MAX_PLAN]) {
    int32_t count = commander && actions ? commander->thought.plan.count : 0;
    for (int32_t i = 0; i < count; i++) {
        actions[i] = commander->thought.plan.orders[i].action;
    }
    return count;
}

fw_status fw_commander_snapshot(const fw_commander *commander, fw_stream *stream) {
    if (!commander) {
        return FW_BAD_ARGUMENT;
    }
    fw_stream_write_u64(stream, fwi_battle_shape(commander->battle) + commander->desc.kind);
    return fw_stream_write(stream, &commander->thought, sizeof commander->thought);
}

fw_status fw_commander_restore(fw_commander *commander, fw_stream *stream) {
    if (!commander || !stream) {
        return FW_BAD_ARGUMENT;
    }
    if (fw_stream_read_u64(stream) != fwi_battle_shape(commander->battle) + commander->desc.kind ||
        fw_stream_remaining(stream) < sizeof commander->thought) {
        return FW_BAD_DATA;
    }
    commander->prepared = false;
    commander->scouted_stints = 0;
    return fw_stream_read(stream, &commander->thought, sizeof commander->thought);
}
