/* What an enemy does in each of its five states. When it changes state is up to the chart or the
 * tree in content/tanks. */
#include "tanks/minds.h"

enum {
    ATTACK_RANGE = 10,
    COVER_RANGE = 11, /* the nearest that a defender or a wounded tank comes */
    WIDE_FLANK = 7,
    BASE_FLANK = 5,
    AT_BAY_TICKS = 2 * TICKS_PER_SECOND, /* a wounded tank that is cornered fights this long */
    REAR_GUARD_TICKS = 3 * TICKS_PER_SECOND,
};

static tank_command run_errand(minds *minds, int32_t slot, errand errand) {
    return tanks_advance(minds, slot, tanks_pursue(minds, slot, errand));
}

/* Tanks are not walls in the grid, so a route to the far side of one would run into it. This gives
 * the next corner on the way round, and then the place itself. */
static fw_cell way_round(const world *world, int32_t slot, fw_cell target, fw_cell place) {
    fw_cell stand = world->tanks[slot].stand;
    heading out = heading_to(target, place);
    int32_t aside = beside(target, out, stand);
    if (ahead_of(target, out, stand) >= TILE) {
        return place;
    }
    heading side = turned(out, aside >= 0 ? 1 : 3);
    for (int32_t tries = 0; tries < 2; tries++, side = turned(side, 2)) {
        fw_cell abreast = stepped(target, side, TILE);
        bool past = ahead_of(target, side, stand) >= TILE;
        fw_cell corner = stepped(abreast, out, past ? TILE : -TILE);
        if (tanks_ground_is_clear(world->stage.grid, abreast) &&
            !tanks_is_taken(world, corner, slot) &&
            fw_grid_connected(world->stage.grid, TANK_CLASS, stand, corner)) {
            return corner;
        }
    }
    return place;
}

/* Goes to the tank's place around a target, and faces it from there. False if it has none. */
static bool take_flank(minds *minds, int32_t slot, fw_cell target, int32_t distance,
                       tank_command *command) {
    const tank *tank = &minds->world->tanks[slot];
    fw_cell place;
    if (!tanks_find_flank(minds, slot, target, distance, &place)) {
        return false;
    }
    errand errand = {ERRAND_GO, way_round(minds->world, slot, target, place)};
    *command = same_cell(place, tank->stand) ? face(tank, heading_to(place, target), false)
                                             : run_errand(minds, slot, errand);
    return true;
}

static tank_command close_in(minds *minds, int32_t slot, int32_t min_range, int32_t range) {
    const tank *tank = &minds->world->tanks[slot];
    const senses *senses = &minds->each[slot].senses;
    heading line = tanks_line_of_fire(minds->world->stage.grid, tank->stand, senses->last_seen, 0);
    if (line != NO_HEADING && manhattan(tank->stand, senses->last_seen) <= range) {
        return face(tank, line, false);
    }
    return run_errand(minds, slot, (errand){ERRAND_FIRE_ON, senses->last_seen, min_range, range});
}

/* A squad's patrol leans toward the base, while its defender hangs back. */
static tank_command patrol(minds *minds, int32_t slot) {
    fw_cell stand = minds->world->tanks[slot].stand, next = stand;
    if (works_as_squad(minds) && minds->each[slot].role != ROLE_DEFENDER) {
        fw_field_next(tanks_siege_field(minds), stand, &next);
    }
    return tanks_wander(minds, slot, same_cell(next, stand) ? NO_HEADING : heading_to(stand, next));
}

static tank_command chase(minds *minds, int32_t slot) {
    const mind *mind = &minds->each[slot];
    tank_command command;
    if (mind->role == ROLE_DEFENDER || mind->senses.percepts & PERCEPT_WOUNDED) {
        return close_in(minds, slot, COVER_RANGE, FIRING_RANGE);
    }
    if (mind->role == ROLE_FLANKER &&
        take_flank(minds, slot, mind->senses.last_seen, WIDE_FLANK, &command)) {
        return command;
    }
    return close_in(minds, slot, TILE, ATTACK_RANGE);
}

static tank_command surround(minds *minds, int32_t slot) {
    tank_command command;
    return take_flank(minds, slot, minds->each[slot].senses.last_seen, FLANK_TILES * TILE, &command)
               ? command
               : close_in(minds, slot, TILE, ATTACK_RANGE);
}

/* For a while a defender lets its leader go first. */
static bool guards_rear(const minds *minds, int32_t slot) {
    const world *world = minds->world;
    const mind *mind = &minds->each[slot];
    if (mind->role != ROLE_DEFENDER || world->now.tick - mind->state_since > REAR_GUARD_TICKS) {
        return false;
    }
    int32_t leader = tanks_leader_of(minds, slot);
    fw_cell base = world->stage.places.base;
    return leader != NOBODY &&
           manhattan(world->tanks[slot].stand, base) < manhattan(world->tanks[leader].stand, base);
}

static tank_command attack_base(minds *minds, int32_t slot) {
    const world *world = minds->world;
    const tank *tank = &world->tanks[slot];
    fw_cell base = world->stage.places.base;
    int32_t distance = manhattan(tank->stand, base);
    heading line = distance <= SIEGE_RANGE
                       ? tanks_line_of_fire(world->stage.grid, tank->stand, base, SIEGE_RANGE)
                       : NO_HEADING;
    if (line != NO_HEADING) {
        return face(tank, line, true);
    }
    tank_command command = no_command;
    if (guards_rear(minds, slot) ||
        (minds->each[slot].role == ROLE_FLANKER && distance < 2 * STAGE_SIDE &&
         take_flank(minds, slot, base, BASE_FLANK, &command))) {
        return command;
    }
    heading toward = tanks_pursue(minds, slot, (errand){ERRAND_SIEGE, base});
    bool sealed = toward == NO_HEADING && world->now.fortified > 0;
    return sealed ? tanks_wander(minds, slot, NO_HEADING) : tanks_advance(minds, slot, toward);
}

/* The free step that leads farthest from the foe, and out of its line of fire if it can. */
static heading back_off(const minds *minds, int32_t slot) {
    const world *world = minds->world;
    const tank *tank = &world->tanks[slot];
    fw_cell foe = minds->each[slot].senses.last_seen;
    heading best = NO_HEADING;
    int32_t top = 0;
    for (int32_t i = 0; i < HEADINGS; i++) {
        heading toward = turned(tank->facing, i);
        fw_cell next = stepped(tank->stand, toward, 1);
        int32_t aside = min_int(min_int(abs(next.x - foe.x), abs(next.y - foe.y)), TILE) + 1;
        if (manhattan(next, foe) > manhattan(tank->stand, foe) && aside > top &&
            tanks_can_stand(world, next, slot)) {
            best = toward;
            top = aside;
        }
    }
    return best;
}

static tank_command evade(minds *minds, int32_t slot) {
    const world *world = minds->world;
    mind *mind = &minds->each[slot];
    threat threat = tanks_find_threat(world, slot, world->tanks[slot].stand, 0);
    if (threat.shot) {
        return (tank_command){tanks_dodge(minds, slot, threat.shot)};
    }
    if (!(mind->senses.percepts & PERCEPT_WOUNDED && mind->senses.percepts & PERCEPT_VISIBLE)) {
        return no_command;
    }
    heading away = back_off(minds, slot);
    if (away == NO_HEADING) {
        mind->at_bay_until = world->now.tick + AT_BAY_TICKS;
    }
    return world->now.tick < mind->at_bay_until ? close_in(minds, slot, TILE, ATTACK_RANGE)
                                                : (tank_command){away};
}

/* A squad hits and runs: it drives into no shot, and keeps out of line while it reloads. */
static tank_command keep_covered(minds *minds, int32_t slot, tank_command command) {
    const world *world = minds->world;
    fw_cell stand = world->tanks[slot].stand, next = stepped(stand, command.drive, 1);
    bool evades = minds->each[slot].state == STATE_EVADE && command.drive != NO_HEADING;
    shot feared;
    if (tanks_fears_gun(minds, slot, stand, &feared)) {
        heading side = evades ? NO_HEADING : tanks_dodge(minds, slot, &feared);
        return side == NO_HEADING ? command : (tank_command){side};
    }
    if (command.drive != NO_HEADING &&
        (tanks_fears_gun(minds, slot, next, &feared) ||
         (!evades && tanks_find_threat(world, slot, next, 0).shot))) {
        return no_command;
    }
    return command;
}

/* The line to the foe, or else to the base, if one is clear and the gun is ready. */
static heading find_shot(const minds *minds, int32_t slot) {
    const world *world = minds->world;
    const tank *tank = &world->tanks[slot];
    const senses *senses = &minds->each[slot].senses;
    heading line = NO_HEADING;
    if (!is_loaded(tank)) {
        return line;
    }
    if (senses->sees_foe && is_active(&world->tanks[senses->foe])) {
        bool leads = works_as_squad(minds) && senses->foe < world->player_count;
        line = tanks_aim(world, slot, senses->foe, minds->leads,
                         leads ? &minds->shared.trails[senses->foe] : NULL);
    }
    fw_cell base = world->stage.places.base;
    if (line == NO_HEADING && tank->speed == 0 && manhattan(tank->stand, base) <= FIRING_RANGE) {
        line = tanks_line_of_fire(world->stage.grid, tank->stand, base, 0);
    }
    return line;
}

tank_command tanks_act(minds *minds, int32_t slot) {
    static tank_command (*const states[STATE_COUNT])(struct minds *, int32_t) = {
        [STATE_PATROL] = patrol, [STATE_CHASE] = chase,       [STATE_ATTACK_BASE] = attack_base,
        [STATE_EVADE] = evade,   [STATE_SURROUND] = surround,
    };
    const tank *tank = &minds->world->tanks[slot];
    heading line = find_shot(minds, slot);
    if (line != NO_HEADING) {
        return face(tank, line, true);
    }
    if (tank->speed > 0) {
        return no_command;
    }
    tank_command command = states[minds->each[slot].state](minds, slot);
    return works_as_squad(minds) ? keep_covered(minds, slot, command) : command;
}
