/* Making a battle, and checking what it is made from. */
#include "tactics/battle.h"

enum { BATTLE_USUAL_HP = 10, BATTLE_SURE_HIT = 100 };

static bool battle_within(int32_t value, int32_t most) {
    return value >= 0 && value <= most;
}

static const char *battle_rules_fault(const fw_battle_desc *desc) {
    if (!desc->units || desc->unit_count < 2) {
        return "a battle needs at least 2 units";
    }
    bool sound = battle_within(desc->cover_count, desc->cover ? FWI_TERRAINS : 0) &&
                 battle_within(desc->item_count, desc->items ? FW_MAX_STAT : 0) &&
                 battle_within(desc->first_team, 1) && desc->round_limit >= 0 &&
                 desc->alarm_round >= 0;
    for (int32_t i = 0; sound && desc->cover && i < desc->cover_count; i++) {
        sound = desc->cover[i] >= -FW_MAX_STAT && desc->cover[i] <= FW_MAX_STAT;
    }
    for (int32_t i = 0; sound && desc->items && i < desc->item_count; i++) {
        const fw_item *item = &desc->items[i];
        sound = battle_within(item->hp, FW_MAX_STAT) && battle_within(item->attack, FW_MAX_STAT) &&
                battle_within(item->defence, FW_MAX_STAT);
    }
    for (int32_t team = 0; sound && team < 2; team++) {
        const fw_objective *objective = &desc->objectives[team];
        sound = objective->hold_rounds >= 0 &&
                (!objective->seize || fwi_grid_contains(desc->grid, objective->place));
    }
    return sound ? NULL : "the cover, the items, an objective or a limit is out of range";
}

static bool battle_stats_are_sound(const fw_unit *unit, int32_t item_count) {
    const int32_t limits[][2] = {
        {unit->team, 1},
        {unit->move, FW_MAX_MOVE},
        {unit->max_hp, FW_MAX_STAT},
        {unit->hp, unit->max_hp},
        {unit->attack, FW_MAX_STAT},
        {unit->defence, FW_MAX_STAT},
        {unit->hit, BATTLE_SURE_HIT},
        {unit->critical, BATTLE_SURE_HIT},
        {unit->max_range, FW_MAX_RANGE},
        {unit->min_range, unit->max_range},
        {unit->healing, FW_MAX_STAT},
        {unit->aura, FW_MAX_STAT},
        {unit->aura_range, FW_MAX_RANGE},
        {unit->stance, FW_STANCE_WANDER},
    };
    bool sound = unit->max_hp > 0 && unit->min_range > 0;
    for (size_t i = 0; i < FWI_COUNT(limits); i++) {
        sound &= battle_within(limits[i][0], limits[i][1]);
    }
    for (int32_t slot = 0; slot < FW_UNIT_ITEMS; slot++) {
        sound &= battle_within(unit->items[slot], item_count);
    }
    return sound;
}

static const char *battle_unit_fault(const fw_battle *battle, const fw_unit *unit) {
    const fwi_layer *layer = fwi_grid_layer(battle->grid, unit->movement);
    if (!battle_stats_are_sound(unit, battle->rules.item_count)) {
        return "has a number out of its range";
    }
    if (!layer || layer->size > 1) {
        return "needs a movement class of the grid, of size 1";
    }
    if (fw_grid_cost(battle->grid, unit->movement, unit->cell) == FW_BLOCKED &&
        (unit->hp > 0 || !fwi_grid_contains(battle->grid, unit->cell))) {
        return "is on a cell where it cannot stand";
    }
    if (unit->stance == FW_STANCE_PATROL &&
        !(fwi_grid_contains(battle->grid, unit->waypoint) &&
          fwi_grid_contains(battle->grid, unit->next_waypoint))) {
        return "patrols to a cell outside the board";
    }
    return unit->hp > 0 && fw_battle_unit_at(battle, unit->cell) != FW_NOBODY
               ? "is on the same cell as another"
               : NULL;
}

static void *battle_copy(fw_battle *battle, const void *items, int32_t count, size_t size) {
    void *copy = fwi_arena_take(&battle->arena, (size_t)count, size);
    return copy && count > 0 ? memcpy(copy, items, (size_t)count * size) : copy;
}

static bool battle_allocate(fw_battle *battle, const fw_battle_desc *desc) {
    fwi_arena *arena = &battle->arena;
    size_t cells = (size_t)desc->grid->width * (size_t)desc->grid->height;
    battle->rules.units = battle->units =
        battle_copy(battle, desc->units, desc->unit_count, sizeof(fw_unit));
    battle->rules.cover = battle_copy(battle, desc->cover, desc->cover_count, sizeof(int32_t));
    battle->rules.items = battle_copy(battle, desc->items, desc->item_count, sizeof(fw_item));
    battle->occupants = fwi_arena_take(arena, cells, sizeof(int16_t));
    battle->scratch = fwi_arena_take(arena, cells, sizeof(float));
    battle->marks[0] = fwi_arena_take(arena, cells, 1);
    battle->marks[1] = fwi_arena_take(arena, cells, 1);
    battle->held[0] = fwi_arena_take(arena, cells / 64 + 1, sizeof(uint64_t));
    battle->held[1] = fwi_arena_take(arena, cells / 64 + 1, sizeof(uint64_t));
    bool made = battle->units && battle->rules.cover && battle->rules.items && battle->occupants &&
                battle->scratch && battle->marks[0] && battle->marks[1] && battle->held[0] &&
                battle->held[1];
    fwi_roster *rosters[] = {&battle->teams[0], &battle->teams[1], &battle->heroes[0],
                             &battle->heroes[1], &battle->by_priority};
    for (size_t i = 0; made && i < FWI_COUNT(rosters); i++) {
        rosters[i]->units = fwi_arena_take(arena, (size_t)desc->unit_count, sizeof(int32_t));
        made = rosters[i]->units != NULL;
    }
    return made && fwi_battle_make_room(battle) &&
           fw_range_create(&(fw_range_desc){.grid = desc->grid, .allocator = desc->allocator},
                           &battle->range) == FW_OK;
}

static bool battle_list_rings(fw_battle *battle) {
    int32_t reach = 0;
    for (int32_t i = 0; i < battle->unit_count; i++) {
        reach = fwi_max(reach, battle->units[i].max_range);
    }
    size_t side = 2 * (size_t)reach + 1;
    battle->rings = fwi_arena_take(&battle->arena, side * side, sizeof(fw_cell));
    int32_t count = 0;
    for (int32_t distance = 0; battle->rings && distance <= reach; distance++) {
        for (int32_t y = -distance; y <= distance; y++) {
            for (int32_t x = -distance; x <= distance; x++) {
                if (fwi_grid_steps(battle->grid, (fw_cell){x, y}) == distance) {
                    battle->rings[count++] = (fw_cell){x, y};
                }
            }
        }
        battle->ring_starts[distance + 1] = count;
    }
    return battle->rings != NULL;
}

static bool battle_acts_before(const fw_battle *battle, const fw_unit *a, const fw_unit *b) {
    return a->priority != b->priority ? a->priority > b->priority
                                      : a->team != b->team && a->team == battle->rules.first_team;
}

static void battle_enlist(fw_battle *battle, int32_t index) {
    const fw_unit *unit = &battle->units[index];
    fwi_roster *team = &battle->teams[unit->team], *heroes = &battle->heroes[unit->team];
    team->units[team->count++] = index;
    if (unit->aura > 0) {
        heroes->units[heroes->count++] = index;
    }
    int32_t *order = battle->by_priority.units;
    int32_t slot = battle->by_priority.count++;
    for (; slot > 0 && battle_acts_before(battle, unit, &battle->units[order[slot - 1]]); slot--) {
        order[slot] = order[slot - 1];
    }
    order[slot] = index;
    fwi_battle_put(battle, index);
}

static void battle_fill_defaults(fw_unit *unit) {
    unit->max_hp = unit->max_hp ? unit->max_hp : fwi_max(unit->hp, BATTLE_USUAL_HP);
    unit->hp = unit->hp ? unit->hp : unit->max_hp;
    unit->hit = unit->hit ? unit->hit : BATTLE_SURE_HIT;
    unit->min_range = unit->min_range ? unit->min_range : 1;
    unit->max_range = unit->max_range ? unit->max_range : unit->min_range;
    unit->next_waypoint = unit->cell;
    unit->acted = false;
}

static fw_status battle_field_units(fw_battle *battle, bool is_new, fw_error *error) {
    for (int32_t i = 0; i < battle->unit_count; i++) {
        if (is_new) {
            battle_fill_defaults(&battle->units[i]);
        }
        const char *fault = battle_unit_fault(battle, &battle->units[i]);
        if (fault) {
            return fw_error_set(error, FW_BAD_ARGUMENT, NULL, 0, "unit %d %s", (int)i, fault);
        }
        battle_enlist(battle, i);
    }
    if (battle->teams[0].count == 0 || battle->teams[1].count == 0) {
        return fw_error_set(error, FW_BAD_ARGUMENT, NULL, 0, "each team needs a unit");
    }
    return battle_list_rings(battle) ? fwi_battle_fit_range(battle, battle->range)
                                     : FW_OUT_OF_MEMORY;
}

static fw_status battle_open(fw_battle *battle) {
    const fw_battle_desc *rules = &battle->rules;
    battle->state =
        (fwi_battle_state){.turn = {1, rules->first_team, FW_NOBODY, FW_ENDING_NONE, FW_NOBODY},
                           .last_loss_round = 1,
                           .dice = fw_random_seed(rules->seed)};
    fw_status status = fwi_battle_pass_turn(battle, true);
    fw_battle_commit(battle);
    return status;
}

static fw_status battle_build(const fw_battle_desc *desc, bool is_new, fw_battle **battle,
                              fw_error *error) {
    if (!battle) {
        return fw_error_set(error, FW_BAD_ARGUMENT, NULL, 0, "nowhere to put the battle");
    }
    *battle = NULL;
    if (!desc || !desc->grid || desc->grid->wraps) {
        return fw_error_set(error, FW_BAD_ARGUMENT, NULL, 0,
                            "a battle needs a grid that does not wrap");
    }
    if (desc->unit_count > FW_MAX_UNITS || desc->cover_count > FWI_TERRAINS ||
        desc->item_count > FW_MAX_STAT) {
        return fw_error_set(error, FW_OVER_LIMIT, NULL, 0,
                            "over %d units, %d kinds of cover or %d items", FW_MAX_UNITS,
                            FWI_TERRAINS, FW_MAX_STAT);
    }
    const char *fault = battle_rules_fault(desc);
    if (fault) {
        return fw_error_set(error, FW_BAD_ARGUMENT, NULL, 0, "%s", fault);
    }
    fw_battle *made = fwi_allocate(&desc->allocator, 1, sizeof *made);
    fw_status status = FW_OUT_OF_MEMORY;
    if (made) {
        *made = (fw_battle){.arena = {desc->allocator},
                            .rules = *desc,
                            .grid = desc->grid,
                            .unit_count = desc->unit_count};
        status = battle_allocate(made, desc) ? battle_field_units(made, is_new, error) : status;
    }
    status = status == FW_OK && is_new ? battle_open(made) : status;
    if (status == FW_OK) {
        *battle = made;
    } else {
        fw_battle_destroy(made);
    }
    return status == FW_OUT_OF_MEMORY ? fw_error_set(error, status, NULL, 0, "out of memory")
                                      : status;
}

fw_status fw_battle_create(const fw_battle_desc *desc, fw_battle **battle, fw_error *error) {
    return battle_build(desc, true, battle, error);
}

fw_status fwi_battle_make(const fw_battle_desc *desc, fw_battle **battle, fw_error *error) {
    return battle_build(desc, false, battle, error);
}

void fw_battle_destroy(fw_battle *battle) {
    if (battle) {
        fw_range_destroy(battle->range);
        fwi_release(&battle->arena.allocator, battle->frames);
        fwi_release(&battle->arena.allocator, battle->changes);
        fwi_arena_release(&battle->arena);
        fwi_release(&battle->arena.allocator, battle);
    }
}
