/* What a tank can tell about its surroundings. */
#include "tanks/minds.h"

enum { FAR_AWAY = 9999 };

/* Between the cells of the two tanks that face each other, so that a wall which one only brushes
 * does not hide it. */
bool tanks_in_sight(const world *world, fw_cell from, fw_cell to) {
    fw_cell eye = {from.x + (to.x > from.x), from.y + (to.y > from.y)};
    fw_cell mark = {to.x + (from.x > to.x), to.y + (from.y > to.y)};
    return manhattan(from, to) <= SIGHT_TILES * TILE && fw_grid_sees(world->stage.grid, eye, mark);
}

threat tanks_find_threat(const world *world, int32_t slot, fw_cell stand, int32_t age) {
    threat first = {NULL, INT32_MAX};
    fw_cell center = center_of(stand);
    for (const shot *shot = world->shots; shot < world->shots + world->now.shot_count; shot++) {
        int32_t aside = is_vertical(shot->toward) ? shot->at.x - center.x : shot->at.y - center.y;
        if (abs(aside) > CELL || shot->age < age ||
            is_enemy(world, shot->shooter) == is_enemy(world, slot)) {
            continue;
        }
        int32_t gap = ahead_of(shot->at, shot->toward, center) - CELL;
        fw_cell in_line =
            stepped(stand, is_vertical(shot->toward) ? HEADING_RIGHT : HEADING_DOWN, aside / CELL);
        if (gap > -TILE * CELL && gap <= SHOT_WARNING * CELL && gap / shot->speed < first.ticks &&
            tanks_bricks_ahead(world->stage.grid, in_line, turned(shot->toward, 2), gap / CELL) ==
                0) {
            first = (threat){shot, gap / shot->speed};
        }
    }
    return first;
}

static void look_around(const world *world, int32_t slot, senses *senses) {
    fw_cell here = nearest_stand(&world->tanks[slot]);
    int32_t nearest = FAR_AWAY * TILE;
    senses->foe = NOBODY;
    senses->allies = 0;
    for (int32_t other = 0; other < world->tank_count; other++) {
        const tank *tank = &world->tanks[other];
        int32_t distance = manhattan(here, tank->stand);
        if (is_enemy(world, other)) {
            senses->allies += distance <= ALLY_TILES * TILE && other != slot && is_active(tank);
        } else if (distance < nearest && is_active(tank)) {
            nearest = distance;
            senses->foe = other;
        }
    }
    if (senses->foe != NOBODY || !(senses->percepts & PERCEPT_VISIBLE)) {
        senses->distance = nearest / TILE; /* a foe that has just gone is remembered where it was */
    }
    senses->sees_foe = senses->foe != NOBODY &&
                       tanks_in_sight(world, here, nearest_stand(&world->tanks[senses->foe])) &&
                       !tanks_is_hidden_from(world, senses->foe, slot);
}

void tanks_sense(minds *minds, int32_t slot) {
    const world *world = minds->world;
    const tank *tank = &world->tanks[slot];
    senses *senses = &minds->each[slot].senses;
    int32_t now = world->now.tick;
    look_around(world, slot, senses);
    if (senses->sees_foe) {
        senses->last_seen = nearest_stand(&world->tanks[senses->foe]);
        senses->visible_until = now + MEMORY_TICKS;
    }
    if (tanks_find_threat(world, slot, nearest_stand(tank), 0).shot) {
        senses->shot_until = now + DUCKING_TICKS;
    }
    if (senses->allies >= ISOLATING_ALLIES && senses->distance < ISOLATED_TILES) {
        senses->isolated_until = now + MEMORY_TICKS;
    }
    uint32_t fresh = (now < senses->visible_until ? PERCEPT_VISIBLE : 0) |
                     (now < senses->shot_until ? PERCEPT_SHOT : 0) |
                     (is_wounded(tank) ? PERCEPT_WOUNDED : 0) |
                     (now < senses->isolated_until ? PERCEPT_ISOLATED : 0);
    /* Only danger can interrupt a state that has just begun. */
    uint32_t danger = fresh & (PERCEPT_SHOT | PERCEPT_WOUNDED);
    senses->percepts = now < senses->committed_until ? senses->percepts | danger : fresh;
}
