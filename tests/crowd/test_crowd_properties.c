/* Seeded scenes. The referee checks every tick of each for overlaps, swaps and forbidden steps. */
#include "crowd_layouts.h"

#include "support/test.h"

enum { LAYOUT_SEEDS = 150, PATIENCE = 5000, CALM_TICKS = 60 };

TEST(everyone_gets_through_every_tight_spot) {
    referee match;
    for (layout_kind kind = LAYOUT_DOORWAY; kind < LAYOUT_KINDS; kind++) {
        int32_t agents = 0;
        for (int seed = 0; seed < LAYOUT_SEEDS; seed++) {
            layout_open(&match, kind, (uint64_t)seed);
            if (!referee_play(&match, match.count, PATIENCE)) {
                fail_msg("layout %d, seed %d: stuck", kind, seed);
            }
            agents += match.count;
            referee_close(&match);
        }
        assert_true(agents > LAYOUT_SEEDS * 19 / 10);
    }
}

static bool comes_to_rest(referee *match) {
    for (int32_t tick = 0, calm = 0; tick < PATIENCE; tick++) {
        referee_tick(match);
        int32_t resting =
            referee_count(match, FW_CROWD_ARRIVED) + referee_count(match, FW_CROWD_STOPPED);
        calm = resting == match->count ? calm + 1 : 0;
        if (calm == CALM_TICKS) {
            return true;
        }
    }
    return false;
}

enum { HALL = 26, HALL_HEIGHT = 20 };

/* Two halls with a passage between, and an army in each that is bound for the other's far wall. */
static int32_t open_halls(referee *match, uint64_t seed) {
    fw_random random = fw_random_seed(seed);
    int32_t widest = fw_random_between(&random, 1, REFEREE_SIZES);
    int32_t bore = widest + fw_random_between(&random, 0, 1);
    int32_t length = fw_random_between(&random, 1, 8), width = 2 * HALL + length;
    int32_t top = fw_random_between(&random, 0, HALL_HEIGHT - bore);
    uint8_t terrain[REFEREE_SIDE * HALL_HEIGHT];
    for (int32_t i = 0; i < width * HALL_HEIGHT; i++) {
        int32_t x = i % width, y = i / width;
        terrain[i] = x < HALL || x >= HALL + length || (y >= top && y < top + bore);
    }
    referee_open(match, (fw_grid_desc){width, HALL_HEIGHT, terrain, .moves = (fw_moves)(seed % 2)},
                 seed);
    for (int32_t group = 0; group < 2; group++) {
        fw_crowd_goal goal = {{group ? 0 : width - 1, HALL_HEIGHT / 2}, 1};
        assert_ok(fw_crowd_set_goal(match->crowd, group, &goal));
        for (int32_t left = fw_random_between(&random, 0, 24); left > 0; left--) {
            fw_crowd_agent agent = {.group = group, .movement = left % 3 ? 0 : left / 3 % widest};
            agent.cell.x = fw_random_between(&random, 0, HALL - 1) + group * (HALL + length);
            agent.cell.y = fw_random_between(&random, 0, HALL_HEIGHT - 1);
            agent.speed = left % 4 ? 1 : 0.4f;
            referee_add(match, agent);
        }
    }
    return length;
}

TEST(armies_trade_halls_and_then_stand_still) {
    referee match;
    for (int seed = 0; seed < 60; seed++) {
        int32_t length = open_halls(&match, (uint64_t)seed);
        if (!comes_to_rest(&match)) {
            fail_msg("seed %d: restless", seed);
        }
        for (int32_t i = 0; i < match.count; i++) {
            const fw_crowd_agent *agent = &match.states[i].agent;
            assert_true(agent->group ? agent->cell.x < HALL : agent->cell.x >= HALL + length);
        }
        referee_close(&match);
    }
}

/* ---- Any grid, with everything changing ---- */

enum { SIDE = 18, GROUPS = 4, CHAOS_AGENTS = 50 };

static fw_cell any_cell(fw_random *random) {
    int32_t x = fw_random_between(random, 0, SIDE - 1);
    return (fw_cell){x, fw_random_between(random, 0, SIDE - 1)};
}

static void open_any_grid(referee *match, uint64_t seed) {
    fw_moves moves = seed % 2 ? FW_MOVES_8 : (fw_moves)(seed / 2 % 6);
    referee_open(match,
                 (fw_grid_desc){SIDE, SIDE, NULL, moves, (fw_corners)(seed % 3),
                                .wrap_x = seed % 5 == 0, .wrap_y = seed % 7 < 2},
                 seed);
}

static void meddle(referee *match, fw_random *random) {
    fw_cell cell = any_cell(random), other = any_cell(random), around[8];
    int32_t pick = fw_random_between(random, 0, 59), choice = fw_random_between(random, 0, 11);
    if (pick < 14) {
        assert_ok(fw_grid_set(match->grid, cell, choice % 4));
    } else if (pick < 16) {
        int32_t count = fw_grid_neighbors(match->grid, cell, around);
        fw_grid_set_edge(match->grid, cell, around[choice % count], (fw_edge)(choice % 3));
    } else if (pick == 16 && choice < 4) {
        fw_grid_set_portal(match->grid, cell, other, 1 + choice);
    } else if (pick < 20) {
        fw_crowd_goal goal = {cell, choice % 3};
        assert_ok(fw_crowd_set_goal(match->crowd, choice % GROUPS, choice == 5 ? NULL : &goal));
    } else if (pick < 23 && match->count > 0) {
        referee_remove(match, choice % match->count);
    } else if (match->count < CHAOS_AGENTS) {
        referee_add(match, (fw_crowd_agent){cell, choice < 8 ? 0 : choice % 3, pick % GROUPS,
                                            pick % 3 ? 1 : 0.3f, pick == 30});
    }
}

static uint64_t play_chaos(referee *match, fw_random random, int32_t ticks) {
    for (int32_t tick = 0; tick < ticks; tick++) {
        meddle(match, &random);
        referee_tick(match);
    }
    return fw_crowd_hash(match->crowd);
}

static uint64_t replay_chaos(referee *match, const referee *past, fw_stream *stream,
                             int32_t ticks) {
    fw_stream_rewind(stream);
    assert_ok(fw_grid_restore(match->grid, stream));
    assert_ok(fw_crowd_restore(match->crowd, stream));
    assert_int_equal(fw_stream_remaining(stream), 0);
    match->count = past->count;
    memcpy(match->ids, past->ids, sizeof match->ids);
    memcpy(match->states, past->states, sizeof match->states);
    return play_chaos(match, fw_random_seed((uint64_t)ticks), ticks);
}

TEST(rules_and_rollback_hold_on_any_grid_through_any_change) {
    referee match, twin;
    for (int32_t seed = 0; seed < 48; seed++) {
        fw_stream *stream;
        assert_ok(fw_stream_create(NULL, &stream));
        open_any_grid(&match, (uint64_t)seed);
        open_any_grid(&twin, (uint64_t)seed);
        uint64_t then = play_chaos(&match, fw_random_seed((uint64_t)seed), 100 + 3 * seed);
        assert_ok(fw_grid_snapshot(match.grid, stream));
        assert_ok(fw_crowd_snapshot(match.crowd, stream));
        referee past = match;
        int32_t ticks = 60 + seed;
        uint64_t unbroken = play_chaos(&match, fw_random_seed((uint64_t)ticks), ticks);
        assert_int_not_equal(unbroken, then);
        assert_int_equal(replay_chaos(&match, &past, stream, ticks), unbroken);
        assert_int_equal(replay_chaos(&twin, &past, stream, ticks), unbroken);
        referee_close(&match);
        referee_close(&twin);
        fw_stream_destroy(stream);
    }
}

TEST(agents_in_a_blind_alley_do_not_repeat_one_round_of_failures) {
    static const uint64_t seeds[] = {10590, 11314, 15272};
    for (size_t i = 0; i < sizeof seeds / sizeof *seeds; i++) {
        referee match;
        layout_open(&match, LAYOUT_DEAD_END, seeds[i]);
        assert_true(referee_play(&match, match.count, PATIENCE));
        referee_close(&match);
    }
}

TEST(a_door_that_swings_while_the_field_is_built_strands_nobody) {
    enum { LONG = 90 };
    for (int32_t shut = 0; shut < 8; shut++) {
        fw_grid *grid;
        fw_crowd *crowd;
        fw_crowd_id id;
        fw_crowd_state walker;
        assert_ok(fw_grid_create(&(fw_grid_desc){LONG, 1}, &grid));
        assert_ok(fw_crowd_create(&(fw_crowd_desc){grid, 1, .field_budget = 10}, &crowd));
        assert_ok(fw_crowd_add(crowd, &(fw_crowd_agent){{LONG - 1, 0}}, &id));
        assert_ok(fw_crowd_set_goal(crowd, 0, &(fw_crowd_goal){{0, 0}}));
        for (int32_t tick = 0; tick < 3 * LONG; tick++) {
            assert_ok(fw_grid_set(grid, (fw_cell){35, 0}, tick < shut || tick > shut + 3));
            assert_ok(fw_crowd_step(crowd));
        }
        assert_ok(fw_crowd_get(crowd, &id, 1, &walker));
        assert_int_equal(walker.activity, FW_CROWD_ARRIVED);
        fw_crowd_destroy(crowd);
        fw_grid_destroy(grid);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everyone_gets_through_every_tight_spot),
        cmocka_unit_test(armies_trade_halls_and_then_stand_still),
        cmocka_unit_test(rules_and_rollback_hold_on_any_grid_through_any_change),
        cmocka_unit_test(agents_in_a_blind_alley_do_not_repeat_one_round_of_failures),
        cmocka_unit_test(a_door_that_swings_while_the_field_is_built_strands_nobody),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
