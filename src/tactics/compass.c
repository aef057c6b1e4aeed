/* Path distances to a unit's goal: its waypoint, the place to seize, or the nearest enemy.
 *
 * A field is built only as far out as the units that use it. Distances are cut off at one move
 * beyond the unit's own, so how far the field happens to reach never changes an answer. */
#include "tactics/commander.h"

#include "foewit/hash.h"
#include "path/field.h"

/* A first guess at a path's cost is this many times the straight distance. */
enum { COMPASS_DETOUR = 2 };

/* A field is sliced into stints of this many cells, each costing about as much as these nodes. */
enum { COMPASS_STINT_CELLS = 2048, COMPASS_STINT_NODES = 32 };

/* The goals of a unit, which are the same for its whole team unless it is on patrol. */
typedef struct compass_goals {
    bool has_place, has_enemies;
    fw_cell place;
} compass_goals;

/* The dearest ground that the unit can pay to enter, or FW_MAX_COST if that is all of it
 * or none. */
static int32_t compass_dearest(const fw_battle *battle, const fw_unit *unit) {
    const fwi_layer *layer = &battle->grid->layers[unit->movement];
    if (unit->move >= layer->max_cost || unit->move < layer->min_cost) {
        return FW_MAX_COST;
    }
    int32_t cost = unit->move;
    while (layer->cost_counts[cost] == 0) {
        cost--;
    }
    return cost;
}

static bool compass_suits_both(const fw_battle *battle, const fw_unit *a, const fw_unit *b) {
    return a->team == b->team && a->movement == b->movement &&
           compass_dearest(battle, a) == compass_dearest(battle, b);
}

static fw_status compass_add(fw_commander *commander) {
    fwi_compass *compass = &commander->compasses.items[commander->compasses.count++];
    fw_field_desc desc = {.grid = commander->battle->grid, .allocator = commander->desc.allocator};
    fw_status status = fw_field_create(&desc, &compass->field);
    /* Beginning with the most sources that there can be, and repulsion, makes room for them now. */
    fw_field_query fullest = {
        .sources = commander->sources, .source_count = commander->battle->unit_count, .limit = 1};
    status = status == FW_OK ? fwi_field_begin(compass->field, &fullest, 1) : status;
    return status < 0 ? status : FW_OK;
}

fw_status fwi_compasses_create(fw_commander *commander) {
    const fw_battle *battle = commander->battle;
    const fw_allocator *allocator = &commander->desc.allocator;
    fwi_compass_set *set = &commander->compasses;
    size_t most = (size_t)battle->unit_count + 1;
    set->items = fwi_allocate(allocator, most, sizeof *set->items);
    set->by_unit = fwi_allocate(allocator, most, sizeof *set->by_unit);
    set->owners = fwi_allocate(allocator, most, sizeof *set->owners);
    fw_status status =
        set->items && set->by_unit && set->owners ? compass_add(commander) : FW_OUT_OF_MEMORY;
    for (int32_t i = 0; status == FW_OK && i < battle->unit_count; i++) {
        int32_t item = 1;
        while (item < set->count &&
               !compass_suits_both(battle, &battle->units[i], &battle->units[set->owners[item]])) {
            item++;
        }
        set->by_unit[i] = item;
        if (item == set->count) {
            set->owners[item] = i;
            status = compass_add(commander);
        }
    }
    return status;
}

void fwi_compasses_release(fw_commander *commander) {
    fwi_compass_set *set = &commander->compasses;
    for (int32_t i = 0; i < set->count; i++) {
        fw_field_destroy(set->items[i].field);
    }
    fwi_release(&commander->desc.allocator, set->items);
    fwi_release(&commander->desc.allocator, set->by_unit);
    fwi_release(&commander->desc.allocator, set->owners);
}

static compass_goals compass_goals_of(const fw_commander *commander, const fw_unit *unit) {
    const fw_objective *objective = &commander->battle->rules.objectives[unit->team];
    if (unit->stance == FW_STANCE_PATROL) {
        return (compass_goals){.has_place = true, .place = unit->waypoint};
    }
    bool can_seize = objective->seize && fw_grid_connected(commander->battle->grid, unit->movement,
                                                           unit->cell, objective->place);
    return (compass_goals){can_seize, !can_seize || commander->desc.kind != FW_COMMANDER_PLANNER,
                           objective->place};
}

/* Lists the goals in the commander's sources, and finds the nearest in a straight line. */
static int32_t compass_list(fw_commander *commander, const fw_unit *unit, fw_cell *nearest) {
    compass_goals goals = compass_goals_of(commander, unit);
    const fw_battle *battle = commander->battle;
    const fwi_roster *foes = &battle->teams[1 - unit->team];
    int32_t count = 0, least = INT32_MAX;
    if (goals.has_place) {
        commander->sources[count++] = goals.place;
    }
    for (int32_t i = 0; goals.has_enemies && i < foes->count; i++) {
        const fw_unit *foe = &battle->units[foes->units[i]];
        commander->sources[count] = foe->cell;
        count += foe->hp > 0;
    }
    for (int32_t i = 0; i < count; i++) {
        int32_t distance = fwi_battle_distance(battle, unit->cell, commander->sources[i]);
        *nearest = distance < least ? commander->sources[i] : *nearest;
        least = fwi_min(least, distance);
    }
    return count;
}

/* Begins a field that reaches farther than the last. */
static fw_status compass_begin(fw_commander *commander, fwi_compass *compass, const fw_unit *unit) {
    const fw_grid *grid = commander->battle->grid;
    fw_cell nearest = unit->cell;
    int32_t count = compass_list(commander, unit, &nearest);
    int32_t guess = COMPASS_DETOUR *
                    (fwi_battle_distance(commander->battle, unit->cell, nearest) + unit->move + 1);
    compass->limit = fwi_maxf(2 * compass->limit, (float)guess);
    bool whole = compass->limit > (float)(grid->width + grid->height) / 2;
    compass->limit = whole ? INFINITY : compass->limit;
    fw_field_query query = {.sources = commander->sources,
                            .source_count = count,
                            .movement = unit->movement,
                            .limit = whole ? 0 : compass->limit};
    return fwi_field_begin(compass->field, &query, compass_dearest(commander->battle, unit));
}

static void compass_extend(fw_commander *commander, fwi_compass *compass, const fw_unit *unit,
                           int32_t cells) {
    fw_status status = compass->is_building ? FW_PENDING : compass_begin(commander, compass, unit);
    status = status < 0 ? status : fw_field_step(compass->field, cells);
    compass->is_building = status == FW_PENDING;
    if (status == FW_OUT_OF_MEMORY) {
        commander->failure = status;
        compass->key++;
    }
}

static void compass_reset(fwi_compass *compass, uint64_t key) {
    *compass = (fwi_compass){.field = compass->field, .key = key};
}

/* The unit's compass, emptied if it was built for other goals. */
static fwi_compass *compass_of(fw_commander *commander, const fw_unit *unit) {
    const fw_battle *battle = commander->battle;
    const fwi_compass_set *set = &commander->compasses;
    fwi_compass *compass =
        &set->items[unit->stance == FW_STANCE_PATROL ? 0 : set->by_unit[unit - battle->units]];
    compass_goals goals = compass_goals_of(commander, unit);
    uint64_t place = goals.has_place ? (uint64_t)fwi_battle_index(battle, goals.place) + 1 : 0;
    uint64_t ground = (uint64_t)unit->movement << 8 | (uint64_t)compass_dearest(battle, unit);
    uint64_t key = fw_hash_u64(battle->grid->hash ^
                                   (goals.has_enemies ? battle->footprints[1 - unit->team] : 0),
                               place << 16 | ground);
    if (key != compass->key) {
        compass_reset(compass, key);
    }
    return compass;
}

static bool compass_covers(const fwi_compass *compass, const fw_unit *unit) {
    return compass->limit > 0 && !compass->is_building &&
           (float)fw_field_distance(compass->field, unit->cell) + (float)unit->move <=
               compass->limit;
}

/* One stint for the first unit that lacks its field. False when none does. */
static bool compass_scout_stint(fw_commander *commander) {
    const fw_battle *battle = commander->battle;
    const fwi_roster *team = &battle->teams[battle->state.turn.team];
    if (commander->scouted_stints++ == 0) {
        commander->scouted_units = 0;
        const fwi_compass_set *set = &commander->compasses;
        for (int32_t i = 1; i < set->count; i++) {
            if (battle->units[set->owners[i]].team == battle->state.turn.team) {
                compass_reset(&set->items[i], 0);
            }
        }
    }
    for (; commander->scouted_units < team->count; commander->scouted_units++) {
        const fw_unit *unit = &battle->units[team->units[commander->scouted_units]];
        if (unit->hp == 0 || unit->stance != FW_STANCE_ACTIVE) {
            continue;
        }
        fwi_compass *compass = compass_of(commander, unit);
        if (!compass_covers(compass, unit)) {
            compass_extend(commander, compass, unit, COMPASS_STINT_CELLS);
            return commander->failure == FW_OK;
        }
    }
    return false;
}

/* A snapshot holds no fields, yet a rollback must take as many slices as the first time. So
 * scouting always starts from empty fields, and after a restore it catches up with the stints
 * counted. */
bool fwi_commander_scout(fw_commander *commander, int32_t slice) {
    const fw_battle *battle = commander->battle;
    fwi_scouting *scouting = &commander->thought.scouting;
    int32_t team = battle->state.turn.team;
    uint64_t key = fw_hash_u64(battle->grid->hash ^ battle->footprints[1 - team], (uint64_t)team);
    if (key != scouting->key || (!scouting->is_done && scouting->trail != battle->state.trail)) {
        *scouting = (fwi_scouting){.key = key, .trail = battle->state.trail};
        commander->scouted_stints = 0;
    }
    scouting->is_done |= slice == 0 || commander->desc.kind == FW_COMMANDER_RANDOM;
    scouting->stints += scouting->is_done ? 0 : fwi_max(slice / COMPASS_STINT_NODES, 1);
    while (!scouting->is_done && commander->scouted_stints < scouting->stints) {
        scouting->is_done = !compass_scout_stint(commander);
    }
    return !scouting->is_done;
}

fwi_bearing fwi_commander_bearing(fw_commander *commander, int32_t index) {
    const fw_unit *unit = &commander->battle->units[index];
    fwi_compass *compass = compass_of(commander, unit);
    while (!compass_covers(compass, unit)) {
        compass_extend(commander, compass, unit, INT32_MAX);
    }
    float here = (float)fw_field_distance(compass->field, unit->cell);
    if (!isinf(here)) {
        return (fwi_bearing){
            .field = compass->field, .here = here, .farthest = here + (float)unit->move};
    }
    fwi_bearing bearing = {.goal = unit->cell};
    compass_list(commander, unit, &bearing.goal);
    bearing.here = fwi_bearing_distance(&bearing, commander->battle, unit->cell);
    return bearing;
}

float fwi_bearing_distance(const fwi_bearing *bearing, const fw_battle *battle, fw_cell cell) {
    return bearing->field
               ? fwi_minf((float)fw_field_distance(bearing->field, cell), bearing->farthest)
               : (float)fwi_battle_distance(battle, cell, bearing->goal);
}
