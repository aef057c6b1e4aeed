/* Keeping out of the way of shots: by a plain rule, or by a potential field. */
#include "tanks/minds.h"

enum { PULL_STEPS = 4, FIELD_REACH = 12, WALL_REACH = 2 };

static const float shot_push = 12, wall_push = 0.4f;

static int32_t steps_to_clear(const world *world, int32_t slot, const shot *shot, heading side) {
    fw_cell stand = world->tanks[slot].stand;
    int32_t steps = TILE + ahead_of(center_of(stand), side, shot->at) / CELL;
    for (int32_t step = 1; step <= steps; step++) {
        if (!tanks_can_stand(world, stepped(stand, side, step), slot)) {
            return 0;
        }
    }
    return steps;
}

heading tanks_sidestep(const world *world, int32_t slot, const shot *shot, int32_t *ticks) {
    const tank *tank = &world->tanks[slot];
    heading best = NO_HEADING;
    *ticks = INT32_MAX;
    for (int32_t quarters = 1; quarters < HEADINGS; quarters += 2) {
        heading side = turned(shot->toward, quarters);
        int32_t steps = steps_to_clear(world, slot, shot, side);
        int32_t time = (steps - 1) * CELL / tank_models[tank->kind].speed +
                       SHOT_RADIUS / tank_models[tank->kind].speed +
                       (side == tank->facing ? 0 : TURN_TICKS);
        if (steps > 0 && time < *ticks) {
            best = side;
            *ticks = time;
        }
    }
    return best;
}

static fw_hazard hazard_between(fw_cell a, fw_cell b, float strength, float radius) {
    return (fw_hazard){{min_int(a.x, b.x), min_int(a.y, b.y)},
                       {max_int(a.x, b.x), max_int(a.y, b.y)},
                       strength,
                       radius};
}

/* Each of a shot's two files of cells pushes by itself, so being half out of its way is better. */
static int32_t add_shot_lane(const world *world, const shot *shot, fw_hazard *hazards) {
    for (int32_t side = 0; side < TILE; side++) {
        fw_cell from = tanks_shot_cell(shot, side), to = from;
        for (int32_t step = 0; step < SHOT_WARNING; step++) {
            ground next = tanks_ground_at(world->stage.grid, stepped(to, shot->toward, 1));
            to = stepped(to, shot->toward, next != GROUND_BRICK && next != GROUND_STEEL);
        }
        hazards[side] = hazard_between(from, to, shot_push, 0);
    }
    return TILE;
}

bool tanks_fears_gun(const minds *minds, int32_t slot, fw_cell stand, shot *feared) {
    const mind *mind = &minds->each[slot];
    if (!mind->senses.sees_foe || mind->state == STATE_ATTACK_BASE ||
        minds->world->tanks[slot].reloading <= COVER_TICKS) {
        return false;
    }
    int32_t fired_at = minds->world->tanks[mind->senses.foe].fired_at;
    if (fired_at == 0 || minds->world->now.tick - fired_at > FEAR_TICKS) {
        return false;
    }
    fw_cell foe = mind->senses.last_seen;
    *feared = (shot){center_of(foe), tanks_line_of_fire(minds->world->stage.grid, foe, stand, 0)};
    return feared->toward != NO_HEADING;
}

int32_t tanks_list_hazards(const minds *minds, int32_t slot, fw_hazard hazards[MAX_HAZARDS]) {
    const world *world = minds->world;
    fw_cell stand = nearest_stand(&world->tanks[slot]);
    int32_t count = 0;
    for (int32_t side = 0; side < HEADINGS; side++) {
        int32_t row = 0;
        while (row < WALL_REACH &&
               tanks_ground_is_clear(world->stage.grid, stepped(stand, (heading)side, row + 1))) {
            row++;
        }
        if (row < WALL_REACH) {
            hazards[count++] =
                hazard_between(cell_ahead(stand, (heading)side, row, 0),
                               cell_ahead(stand, (heading)side, row, 1), wall_push, WALL_REACH + 1);
        }
    }
    shot feared;
    if (tanks_fears_gun(minds, slot, stand, &feared)) {
        count += add_shot_lane(world, &feared, hazards + count);
    }
    for (const shot *shot = world->shots;
         shot < world->shots + world->now.shot_count && count + TILE <= MAX_HAZARDS; shot++) {
        int32_t ahead = ahead_of(shot->at, shot->toward, center_of(stand));
        if (!is_enemy(world, shot->shooter) && ahead > -CELL &&
            ahead <= (SHOT_WARNING + 1) * CELL &&
            abs(beside(shot->at, shot->toward, center_of(stand))) <= TILE * CELL) {
            count += add_shot_lane(world, shot, hazards + count);
        }
    }
    return count;
}

/* A few steps along the route, or the tank's own stand if it has left it. */
static fw_cell pull_point(const route *route, fw_cell stand) {
    fw_cell point = route->at;
    for (int32_t i = route->next; i < min_int(route->count, route->next + PULL_STEPS); i++) {
        point = stepped(point, (heading)route->steps[i], 1);
    }
    return route->count > 0 && manhattan(point, stand) <= PULL_STEPS + TILE ? point : stand;
}

static heading follow_potential(minds *minds, int32_t slot) {
    fw_cell stand = minds->world->tanks[slot].stand;
    fw_cell goal = pull_point(&minds->each[slot].route, stand), next = stand;
    fw_hazard hazards[MAX_HAZARDS];
    int32_t count = tanks_list_hazards(minds, slot, hazards);
    fw_field_build(minds->near_field,
                   &(fw_field_query){.sources = &goal, .source_count = 1, .limit = FIELD_REACH});
    fw_field_dodge(minds->near_field, stand, hazards, count, &next);
    return same_cell(next, stand) ? NO_HEADING : heading_to(stand, next);
}

/* The field looks one step ahead and knows nothing of other tanks, so its way is checked. */
heading tanks_dodge(minds *minds, int32_t slot, const shot *shot) {
    heading pushed = works_as_squad(minds) ? follow_potential(minds, slot) : NO_HEADING;
    if (pushed != NO_HEADING && is_vertical(pushed) != is_vertical(shot->toward) &&
        steps_to_clear(minds->world, slot, shot, pushed) > 0) {
        return pushed;
    }
    int32_t ticks;
    return tanks_sidestep(minds->world, slot, shot, &ticks);
}
