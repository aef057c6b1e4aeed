/* The `auto` player, which also drives the allies of the large battle. It knows what the screen
 * shows and no more: not a tank in the grass, nor what the enemy means to do. */
#include "tanks/minds.h"

enum {
    BASE_WEIGHT = 2,    /* an enemy's nearness to the base counts this much more than to us */
    QUARRY_INERTIA = 6, /* cells */
    HUNTING_RANGE = 10,
    STAND_AND_FIGHT = 8, /* it stops for any enemy in line this near */
    BONUS_REACH = 16,
    BASE_IN_DANGER = 12,
    STANDOFF_TICKS = 30 * TICKS_PER_SECOND, /* with no enemy arriving or falling */
    BREAK_OFF_TICKS = 3 * TICKS_PER_SECOND,
};

typedef struct outlook {
    int32_t quarry, in_line; /* slots, or NOBODY */
    heading line;
} outlook;

static outlook survey_enemies(const minds *minds, int32_t slot) {
    const world *world = minds->world;
    const tank *own = &world->tanks[slot];
    int32_t base_weight = own->kind == KIND_PLAYER && !world->stage.is_battle ? BASE_WEIGHT : 0;
    outlook seen = {NOBODY, NOBODY, NO_HEADING};
    int32_t least = INT32_MAX, nearest = SIGHT_TILES * TILE;
    for (int32_t other = world->first_enemy; other < world->tank_count; other++) {
        const tank *enemy = &world->tanks[other];
        int32_t distance = manhattan(own->stand, enemy->stand);
        int32_t cost = distance + base_weight * manhattan(enemy->stand, world->stage.places.base) -
                       (other == minds->each[slot].quarry ? QUARRY_INERTIA : 0);
        if ((cost >= least && distance >= nearest) || !is_active(enemy) ||
            tanks_is_hidden_from(world, other, slot)) {
            continue;
        }
        if (cost < least) {
            least = cost;
            seen.quarry = other;
        }
        heading line = distance < nearest ? tanks_aim(world, slot, other, NULL, NULL) : NO_HEADING;
        if (line != NO_HEADING) {
            nearest = distance;
            seen.in_line = other;
            seen.line = line;
        }
    }
    return seen;
}

/* Shoots a shot down if it comes head on, or else steps aside if there is time. */
static bool defend(const world *world, int32_t slot, tank_command *command) {
    const tank *own = &world->tanks[slot];
    threat threat = tanks_find_threat(world, slot, own->stand, REACTION_TICKS);
    if (!threat.shot || own->shielded > threat.ticks) {
        return false;
    }
    if (beside(threat.shot->at, threat.shot->toward, center_of(own->stand)) == 0 &&
        own->reloading < threat.ticks) {
        *command = face(own, turned(threat.shot->toward, 2), true);
        return true;
    }
    int32_t ticks;
    *command = (tank_command){tanks_sidestep(world, slot, threat.shot, &ticks)};
    return ticks < threat.ticks;
}

static errand choose_errand(const world *world, int32_t slot, int32_t quarry) {
    const bonus *bonus = &world->now.bonus;
    const places *places = &world->stage.places;
    bool urgent =
        quarry != NOBODY && manhattan(world->tanks[quarry].stand, places->base) < BASE_IN_DANGER;
    if (bonus->ticks_left > 0 && slot < world->player_count &&
        manhattan(world->tanks[slot].stand, bonus->stand) < BONUS_REACH / (urgent ? 3 : 1)) {
        return (errand){ERRAND_GO, bonus->stand};
    }
    if (quarry == NOBODY) {
        return (errand){ERRAND_NONE};
    }
    return (errand){ERRAND_FIRE_ON, nearest_stand(&world->tanks[quarry]), TILE, HUNTING_RANGE};
}

/* A tank and its last foe can answer each other's moves for ever, unless one does
 * something else. */
static bool breaks_off(const world *world) {
    int32_t quiet = world->now.tick - world->now.next_spawn_tick;
    return quiet >= STANDOFF_TICKS && quiet % STANDOFF_TICKS < BREAK_OFF_TICKS;
}

tank_command tanks_autopilot(minds *minds, int32_t slot) {
    const world *world = minds->world;
    const tank *own = &world->tanks[slot];
    tank_command command = no_command;
    if (own->speed > 0 || defend(world, slot, &command)) {
        return command;
    }
    outlook seen = survey_enemies(minds, slot);
    minds->each[slot].quarry = seen.quarry;
    if (seen.in_line != NOBODY) {
        int32_t distance = manhattan(own->stand, world->tanks[seen.in_line].stand);
        bool stays = distance <= (seen.in_line == seen.quarry ? HUNTING_RANGE : STAND_AND_FIGHT);
        if (stays || is_loaded(own)) {
            return face(own, seen.line, true);
        }
    }
    errand errand = choose_errand(world, slot, seen.quarry);
    if (errand.kind == ERRAND_NONE || breaks_off(world)) {
        return tanks_wander(minds, slot, NO_HEADING);
    }
    command = tanks_advance(minds, slot, tanks_pursue(minds, slot, errand));
    fw_cell next = stepped(own->stand, command.drive, 1);
    bool steps_into_fire = tanks_find_threat(world, slot, next, REACTION_TICKS).shot &&
                           !tanks_find_threat(world, slot, own->stand, REACTION_TICKS).shot;
    return steps_into_fire ? no_command : command;
}
