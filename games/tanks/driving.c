/* How tanks move. Each holds the cells under it and those that it is driving into, so two can
 * never overlap. */
#include "tanks/world.h"

int32_t tanks_holder(const world *world, fw_cell cell) {
    const stage *stage = &world->stage;
    bool inside = cell.x >= 0 && cell.y >= 0 && cell.x < stage->width && cell.y < stage->height;
    return inside ? world->holders[cell.y * stage->width + cell.x] - 1 : NOBODY;
}

bool tanks_is_taken(const world *world, fw_cell stand, int32_t slot) {
    for (int32_t corner = 0; corner < TILE * TILE; corner++) {
        int32_t holder = tanks_holder(world, corner_of(stand, corner));
        if (holder != NOBODY && holder != slot) {
            return true;
        }
    }
    return false;
}

bool tanks_can_stand(const world *world, fw_cell stand, int32_t slot) {
    return tanks_ground_is_clear(world->stage.grid, stand) && !tanks_is_taken(world, stand, slot);
}

bool tanks_is_hidden(const world *world, int32_t slot) {
    const tank *tank = &world->tanks[slot];
    return (tank->fired_at == 0 || world->now.tick - tank->fired_at > EXPOSED_TICKS) &&
           tanks_ground_under(world->stage.grid, nearest_stand(tank), GROUND_GRASS) == TILE * TILE;
}

bool tanks_is_hidden_from(const world *world, int32_t slot, int32_t watcher) {
    return !are_touching(world->tanks[slot].stand, world->tanks[watcher].stand) &&
           tanks_is_hidden(world, slot);
}

void tanks_hold_ground(world *world, int32_t slot, bool holds) {
    const tank *tank = &world->tanks[slot];
    for (int32_t step = 0; step <= (tank->speed > 0); step++) {
        for (int32_t corner = 0; corner < TILE * TILE; corner++) {
            fw_cell cell = corner_of(stepped(tank->stand, tank->facing, step), corner);
            world->holders[cell.y * world->stage.width + cell.x] = holds ? (uint16_t)(slot + 1) : 0;
        }
    }
}

static void end_step(world *world, int32_t slot) {
    tank *tank = &world->tanks[slot];
    tanks_hold_ground(world, slot, false);
    tank->stand = nearest_stand(tank);
    tank->progress = 0;
    tank->speed = 0;
    tanks_hold_ground(world, slot, true);
}

static void begin_step(world *world, int32_t slot) {
    tank *tank = &world->tanks[slot];
    fw_cell next = stepped(tank->stand, tank->facing, 1);
    if (tanks_can_stand(world, next, slot)) {
        tank->speed =
            tank_models[tank->kind].speed / fw_grid_cost(world->stage.grid, TANK_CLASS, next);
        tanks_hold_ground(world, slot, true);
    }
}

static bool has_momentum_on_ice(const world *world, const tank *tank) {
    return tank->run >= SKID_RUN &&
           tanks_ground_under(world->stage.grid, tank->stand, GROUND_ICE) >= TILE;
}

/* A turn in mid-step settles on the nearer cell, so that a person need not time it. */
static void turn(world *world, int32_t slot, heading toward) {
    tank *tank = &world->tanks[slot];
    end_step(world, slot);
    tank->facing = toward;
    tank->turning = TURN_TICKS;
    tank->run = 0;
}

void tanks_drive(world *world, int32_t slot, heading toward) {
    tank *tank = &world->tanks[slot];
    bool skids = tank->run < 0;
    if (toward != tank->facing && has_momentum_on_ice(world, tank)) {
        skids = tank->speed == 0;
        if (skids) {
            tank->run = -1; /* which the end of the skid brings back to 0 */
            begin_step(world, slot);
        }
    } else if (toward != tank->facing && toward != NO_HEADING && !skids) {
        turn(world, slot, toward);
    } else if (toward == tank->facing && tank->speed == 0 && tank->turning == 0) {
        begin_step(world, slot);
    }
    tank->progress += tank->speed;
    if (tank->progress >= CELL) {
        end_step(world, slot);
        tank->run++;
    } else if (tank->speed == 0) {
        tank->run = 0;
    }
}
