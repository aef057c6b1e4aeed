#include "crowd_layouts.h"

#include "support/test.h"

enum { WIDTH = 56, HEIGHT = 36, PLACING_TRIES = 40 };

typedef struct area {
    int32_t x, y, width, height;
} area;

typedef struct plan {
    fw_random random;
    int32_t widest; /* the size of the largest agent */
    int32_t agents;
    area ends[2]; /* agents start in one and finish in the other */
    uint8_t terrain[HEIGHT][WIDTH];
    bool promised[HEIGHT][WIDTH];
} plan;

static int32_t roll(plan *made, int32_t low, int32_t high) {
    return fw_random_between(&made->random, low, high);
}

static area dig(plan *made, area hole) {
    for (int32_t y = hole.y; y < hole.y + hole.height; y++) {
        memset(&made->terrain[y][hole.x], 1, (size_t)hole.width);
    }
    return hole;
}

static void plan_rooms(plan *made, int32_t length, bool bends) {
    int32_t side = 3 * made->widest + roll(made, 3, 6), bore = made->widest + roll(made, 0, 2) / 2;
    int32_t first = roll(made, 0, side - bore), second = bends ? roll(made, 0, side - bore) : first;
    int32_t top = first < second ? first : second, bend = side + length / 2 - bore / 2;
    made->ends[0] = dig(made, (area){0, 0, side, side});
    made->ends[1] = dig(made, (area){side + length, 0, side, side});
    dig(made, (area){side, first, bend - side + bore, bore});
    dig(made, (area){bend, top, bore, first + second - 2 * top + bore});
    dig(made, (area){bend, second, side + length - bend, bore});
    made->agents = roll(made, 2, 20);
}

static void plan_bay(plan *made) {
    int32_t bore = made->widest, length = roll(made, 5 * bore, WIDTH);
    dig(made, (area){0, bore, length, bore});
    dig(made, (area){roll(made, 2 * bore, length - 3 * bore), 0, bore, bore});
    made->ends[0] = (area){0, bore, bore, bore};
    made->ends[1] = (area){length - bore, bore, bore, bore};
    made->agents = 2;
}

static void plan_dead_end(plan *made) {
    int32_t side = 3 * made->widest + 3, length = roll(made, 3, 20);
    dig(made, (area){0, 0, side, side});
    int32_t mouth = roll(made, 0, side - made->widest);
    made->ends[0] = dig(made, (area){side, mouth, length, made->widest});
    made->ends[1] = (area){0, 0, side + length, side};
    made->agents = roll(made, 2, 6);
}

static void plan_warren(plan *made) {
    int32_t side = 2 * made->widest + 5, pitch = side + 1;
    for (int32_t room = 0; room < 9; room++) {
        int32_t x = room % 3 * pitch, y = room / 3 * pitch;
        int32_t door = roll(made, 1, made->widest + 1);
        dig(made, (area){x, y, side, side});
        if (x > 0) {
            dig(made, (area){x - 1, y + roll(made, 0, side - made->widest), 1, made->widest});
        }
        if (y > 0) {
            door = x == 0 ? made->widest : door;
            dig(made, (area){x + roll(made, 0, side - door), y - 1, door, 1});
        }
    }
    made->ends[0] = made->ends[1] = (area){0, 0, 3 * pitch - 1, 3 * pitch - 1};
    made->agents = roll(made, 10, 40);
}

static fw_cell pick_cell(plan *made, area within, int32_t size) {
    int32_t x = within.x + roll(made, 0, within.width - size);
    return (fw_cell){x, within.y + roll(made, 0, within.height - size)};
}

/* Sets aside every cell that an agent could cover while it stands on its goal. */
static bool promise(plan *made, fw_cell goal, int32_t size) {
    for (int pass = 0; pass < 2; pass++) {
        for (int32_t y = goal.y < size ? 0 : goal.y - size + 1; y < goal.y + size; y++) {
            for (int32_t x = goal.x < size ? 0 : goal.x - size + 1; x < goal.x + size; x++) {
                if (pass == 0 && made->promised[y][x]) {
                    return false;
                }
                made->promised[y][x] |= pass == 1;
            }
        }
    }
    return true;
}

static void populate(plan *made, referee *match) {
    static const float speeds[] = {1, 1, 0.5f, 0.3f};
    bool even_pace = roll(made, 0, 1);
    for (int32_t tries = 0; match->count < made->agents && tries < PLACING_TRIES * made->agents;
         tries++) {
        int32_t side = match->count % 2, size = roll(made, 1, made->widest);
        fw_crowd_agent agent = {pick_cell(made, made->ends[side], size), size - 1,
                                .group = match->count};
        agent.speed = even_pace ? 1 : speeds[roll(made, 0, 3)];
        fw_crowd_goal goal = {pick_cell(made, made->ends[!side], size), 0};
        if (fw_grid_connected(match->grid, agent.movement, agent.cell, goal.cell) &&
            promise(made, goal.cell, size) && referee_add(match, agent)) {
            assert_ok(fw_crowd_set_goal(match->crowd, agent.group, &goal));
        }
    }
}

void layout_open(referee *match, layout_kind kind, uint64_t seed) {
    plan made = {.random = fw_random_seed(seed * LAYOUT_KINDS + kind)};
    made.widest = roll(&made, 1, REFEREE_SIZES);
    if (kind == LAYOUT_DOORWAY || kind == LAYOUT_CORRIDOR) {
        plan_rooms(&made, kind == LAYOUT_DOORWAY ? 1 : roll(&made, 6, 26), kind == LAYOUT_CORRIDOR);
    } else if (kind == LAYOUT_BAY) {
        plan_bay(&made);
    } else if (kind == LAYOUT_DEAD_END) {
        plan_dead_end(&made);
    } else {
        plan_warren(&made);
    }
    for (int32_t mud = roll(&made, 0, 1) * 150; mud > 0; mud--) {
        fw_cell cell = pick_cell(&made, (area){0, 0, WIDTH, HEIGHT}, 1);
        made.terrain[cell.y][cell.x] = made.terrain[cell.y][cell.x] ? 3 : FW_BLOCKED;
    }
    fw_moves moves = roll(&made, 0, 1) ? FW_MOVES_8 : FW_MOVES_4;
    referee_open(
        match,
        (fw_grid_desc){WIDTH, HEIGHT, &made.terrain[0][0], moves, .corners = FW_CORNERS_NEVER},
        seed);
    populate(&made, match);
}
