/* The baseline: the enemy of the old arcade games, with no pathfinding. It roams, then drifts
 * toward the player, then toward the base. */
#include "tanks/minds.h"

static bool one_in(minds *minds, uint32_t odds) {
    return fw_random_below(&minds->shared.random, odds) == 0;
}

/* Along one of the two axes, by chance, unless it is level with the goal on one already. */
static heading drift_toward(minds *minds, fw_cell from, fw_cell goal) {
    bool across = from.y == goal.y || (from.x != goal.x && one_in(minds, 2));
    return heading_to(from, across ? (fw_cell){goal.x, from.y} : (fw_cell){from.x, goal.y});
}

static heading decide(minds *minds, int32_t slot) {
    const world *world = minds->world;
    const mind *mind = &minds->each[slot];
    fw_cell stand = world->tanks[slot].stand;
    if (mind->state == STATE_ATTACK_BASE) {
        return drift_toward(minds, stand, world->stage.places.base);
    }
    if (mind->state == STATE_CHASE && mind->senses.foe != NOBODY) {
        return drift_toward(minds, stand, world->tanks[mind->senses.foe].stand);
    }
    return (heading)fw_random_below(&minds->shared.random, HEADINGS);
}

tank_command tanks_act_classic(minds *minds, int32_t slot) {
    const world *world = minds->world;
    const tank *tank = &world->tanks[slot];
    minds->each[slot].state = world->now.tick < CLASSIC_ROAM_TICKS   ? STATE_PATROL
                              : world->now.tick < CLASSIC_HUNT_TICKS ? STATE_CHASE
                                                                     : STATE_ATTACK_BASE;
    tank_command command = {tank->facing, one_in(minds, CLASSIC_FIRE_ODDS)};
    if (tank->speed > 0 || tank->turning > 0) {
        return command;
    }
    if (!tanks_can_stand(world, stepped(tank->stand, tank->facing, 1), slot)) {
        if (one_in(minds, CLASSIC_BLOCKED_TURN_ODDS)) {
            command.drive = one_in(minds, 2) ? decide(minds, slot)
                                             : turned(tank->facing, one_in(minds, 2) ? 1 : 3);
        }
    } else if ((tank->stand.x + tank->stand.y) % TILE == 0 && one_in(minds, CLASSIC_TURN_ODDS)) {
        command.drive = decide(minds, slot);
    }
    return command;
}
