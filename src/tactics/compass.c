/* Path distances to a unit's goal: its waypoint, the place to seize, or the nearest enemy.
 *
 * A field is built only as far out as the units that use it. Distances are cut off at one move
 * beyond the unit's own, so how far the field happens to reach never changes an answer. */
#include "tactics/commander.h"

#include "foewit/hash.h"

/* A first guess at a path's cost is this many times the straight distance. */
enum { COMPASS_DETOUR = 2 };

/* The goals of a unit, which are the same for its whole team unless it is on patrol. */
typedef struct compass_goals {
    bool has_place, has_enemies;
    fw_cell place;
} compass_goals;

fw_status fwi_compass_create(const fw_commander *commander, fwi_compass *compass) {
    fw_field_desc desc = {.grid = commander->battle->grid, .allocator = commander->desc.allocator};
    fw_status status = fw_field_create(&desc, &compass->field);
    /* Beginning with the most sources that there can be makes room for them now. */
    fw_field_query fullest = {.sources = commander->sources,
                              .source_count = commander->battle->unit_count};
    status = status == FW_OK ? fw_field_begin(compass->field, &fullest) : status;
    return status < 0 ? status : FW_OK;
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
static int32_t compass_list(fw_commander *commander, const fw_unit *unit,
                            const compass_goals *goals, fw_cell *nearest) {
    const fw_battle *battle = commander->battle;
    const fwi_roster *foes = &battle->teams[1 - unit->team];
    int32_t count = 0, least = INT32_MAX;
    if (goals->has_place) {
        commander->sources[count++] = goals->place;
    }
    for (int32_t i = 0; goals->has_enemies && i < foes->count; i++) {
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

static void compass_extend(fw_commander *commander, fwi_compass *compass, const fw_unit *unit,
                           const compass_goals *goals) {
    const fw_grid *grid = commander->battle->grid;
    fw_cell nearest = unit->cell;
    int32_t count = compass_list(commander, unit, goals, &nearest);
    int32_t guess = COMPASS_DETOUR *
                    (fwi_battle_distance(commander->battle, unit->cell, nearest) + unit->move + 1);
    compass->limit = fwi_maxf(2 * compass->limit, (float)guess);
    bool whole = compass->limit > (float)(grid->width + grid->height) / 2;
    compass->limit = whole ? INFINITY : compass->limit;
    fw_status status =
        fw_field_build(compass->field, &(fw_field_query){.sources = commander->sources,
                                                         .source_count = count,
                                                         .movement = unit->movement,
                                                         .limit = whole ? 0 : compass->limit});
    if (status == FW_OUT_OF_MEMORY) {
        commander->failure = status;
        compass->key++;
    }
}

fwi_bearing fwi_commander_bearing(fw_commander *commander, int32_t index) {
    const fw_battle *battle = commander->battle;
    const fw_unit *unit = &battle->units[index];
    fwi_compass *compass = &commander->compasses[unit->team][unit->movement];
    compass_goals goals = compass_goals_of(commander, unit);
    uint64_t key = fw_hash_u64(
        battle->grid->hash ^ (goals.has_enemies ? battle->footprints[1 - unit->team] : 0),
        goals.has_place ? (uint64_t)fwi_battle_index(battle, goals.place) + 1 : 0);
    if (key != compass->key) {
        *compass = (fwi_compass){.field = compass->field, .key = key};
    }
    fwi_bearing bearing = {.field = compass->field};
    for (;; compass_extend(commander, compass, unit, &goals)) {
        bearing.here =
            compass->limit > 0 ? (float)fw_field_distance(compass->field, unit->cell) : INFINITY;
        bearing.farthest = bearing.here + (float)unit->move;
        if (bearing.farthest <= compass->limit) {
            break;
        }
    }
    if (isinf(bearing.here)) {
        bearing = (fwi_bearing){.goal = unit->cell};
        compass_list(commander, unit, &goals, &bearing.goal);
        bearing.here = fwi_bearing_distance(&bearing, battle, unit->cell);
    }
    return bearing;
}

float fwi_bearing_distance(const fwi_bearing *bearing, const fw_battle *battle, fw_cell cell) {
    return bearing->field
               ? fwi_minf((float)fw_field_distance(bearing->field, cell), bearing->farthest)
               : (float)fwi_battle_distance(battle, cell, bearing->goal);
}
