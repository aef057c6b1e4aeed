/* Above the tanks: roles and flanks for each squad, which is SQUAD_SIZE slots in a row. */
#include "tanks/minds.h"

enum { FLANK_TICKS = ROLE_TICKS / 2, FLANK_INERTIA = 6, FARTHEST_RANKED = 4096 };

typedef struct roll_call {
    int32_t slots[SQUAD_SIZE];
    int32_t count;
} roll_call;

static roll_call call_roll(const world *world, int32_t slot) {
    int32_t first = slot - (slot - world->first_enemy) % SQUAD_SIZE;
    roll_call roll = {0};
    for (int32_t other = first; other < min_int(first + SQUAD_SIZE, world->tank_count); other++) {
        if (is_active(&world->tanks[other])) {
            roll.slots[roll.count++] = other;
        }
    }
    return roll;
}

/* Nearness counts most for the first role and not at all for the last, so the cheapest assignment
 * is the order of distance. */
static void assign_squad(minds *minds, roll_call roll) {
    static const int32_t places[ROLE_COUNT] = {1, 1, 1, SQUAD_SIZE};
    float costs[SQUAD_SIZE * ROLE_COUNT];
    int32_t roles[SQUAD_SIZE];
    for (int32_t i = 0; i < roll.count; i++) {
        const mind *mind = &minds->each[roll.slots[i]];
        int32_t nearness = 2 * FARTHEST_RANKED - min_int(mind->senses.distance, FARTHEST_RANKED);
        roles[i] = (int32_t)mind->role;
        for (int32_t role = 0; role < ROLE_COUNT; role++) {
            costs[i * ROLE_COUNT + role] = (float)(-nearness * (ROLE_REST - role));
        }
    }
    fw_squad_assign(minds->squad,
                    &(fw_role_query){roll.count, ROLE_COUNT, costs, places, ROLE_INERTIA / 2.0f},
                    roles);
    for (int32_t i = 0; i < roll.count; i++) {
        minds->each[roll.slots[i]].role = (role)roles[i];
    }
}

void tanks_assign_roles(minds *minds) {
    const world *world = minds->world;
    for (int32_t slot = world->first_enemy + world->now.tick % ROLE_TICKS * SQUAD_SIZE;
         slot < world->tank_count; slot += ROLE_TICKS * SQUAD_SIZE) {
        assign_squad(minds, call_roll(world, slot));
    }
}

int32_t tanks_leader_of(const minds *minds, int32_t slot) {
    roll_call roll = call_roll(minds->world, slot);
    for (int32_t i = 0; i < roll.count; i++) {
        if (minds->each[roll.slots[i]].role == ROLE_LEADER) {
            return roll.slots[i];
        }
    }
    return NOBODY;
}

typedef struct flank_test {
    const fw_grid *grid;
    fw_cell target;
    int32_t bricks;
} flank_test;

static bool can_fire_from(void *user, int32_t x, int32_t y) {
    const flank_test *test = user;
    return tanks_line_of_fire(test->grid, (fw_cell){x, y}, test->target, test->bricks) !=
           NO_HEADING;
}

/* Those who surround share out the sides. A flanker only keeps away from its leader's. */
static roll_call flanking_party(const minds *minds, int32_t slot) {
    roll_call roll = call_roll(minds->world, slot), party = {0};
    const mind *own = &minds->each[slot];
    for (int32_t i = 0; i < roll.count; i++) {
        const mind *other = &minds->each[roll.slots[i]];
        bool joins = own->state == STATE_SURROUND
                         ? other->state == STATE_SURROUND && other->senses.foe == own->senses.foe
                         : other->role == ROLE_LEADER;
        if (joins || other == own) {
            party.slots[party.count++] = roll.slots[i];
        }
    }
    return party;
}

static void share_flanks(minds *minds, int32_t slot, fw_cell target, int32_t distance) {
    const world *world = minds->world;
    roll_call party = flanking_party(minds, slot);
    bool surrounds = minds->each[slot].state == STATE_SURROUND;
    fw_cell stands[SQUAD_SIZE];
    fw_flank flanks[SQUAD_SIZE];
    for (int32_t i = 0; i < party.count; i++) {
        stands[i] = world->tanks[party.slots[i]].stand;
        flanks[i] = minds->each[party.slots[i]].flank;
        if (party.slots[i] != slot && !surrounds) {
            flanks[i].side = stepped((fw_cell){0, 0}, heading_to(target, stands[i]), distance);
        }
    }
    bool at_base = same_cell(target, world->stage.places.base);
    fw_flank_query query = {
        .grid = world->stage.grid,
        .target = target,
        .members = stands,
        .member_count = party.count,
        .distance = distance,
        .min_distance = TILE,
        .spacing = TILE,
        .aligned = true,
        .accept = can_fire_from,
        .user = &(flank_test){world->stage.grid, target, at_base ? SIEGE_RANGE : 0},
        .inertia = FLANK_INERTIA,
    };
    fw_squad_flank(minds->squad, &query, flanks);
    for (int32_t i = 0; i < party.count; i++) {
        mind *mind = &minds->each[party.slots[i]];
        if (party.slots[i] == slot || surrounds) {
            mind->flank = flanks[i];
            mind->flank_until = world->now.tick + FLANK_TICKS;
        }
    }
}

bool tanks_find_flank(minds *minds, int32_t slot, fw_cell target, int32_t distance,
                      fw_cell *place) {
    const mind *mind = &minds->each[slot];
    if (minds->world->now.tick >= mind->flank_until) {
        share_flanks(minds, slot, target, distance);
    }
    *place = mind->flank.cell;
    return mind->flank.side.x != 0 || mind->flank.side.y != 0;
}
