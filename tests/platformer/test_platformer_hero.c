#include "platformer/rig.h"

#define HALL(high, low)                                                                            \
    "....................\n"                                                                       \
    "....................\n" high "\n"                                                             \
    "....................\n"                                                                       \
    "....................\n" low "\n"                                                              \
    "XXXXXXXXXXXXXXXXXXXX\n"
#define OPEN "...................."
enum { FLOOR = 6 * TILE };

static float height_of(const platformer *match) {
    return fw_box_to_rect(match->world.hero.character.body.box).height;
}

static void jump(platformer *match) {
    rig_hold(match, 0, 1);
    rig_hold(match, BUTTON_A, 45);
}

TEST(a_mushroom_grows_the_hero_and_a_hit_shrinks_it_on_the_ground_with_a_short_safety) {
    platformer *match = rig_open(HALL(OPEN, "M.@.....G..........."));
    rig_hold(match, 0, 2);
    assert_near(rig_find(match, ACTOR_MUSHROOM)->character.body.velocity.x, 1, 0);
    rig_hold(match, 0, 45);
    assert_near(height_of(match), 64, 0);
    while (match->world.hits == 0) {
        rig_hold(match, 0, 1);
    }
    rig_hold(match, 0, 1);
    assert_near(height_of(match), 32, 0);
    assert_near(rig_feet(&match->world.hero.character), FLOOR, 0);
    rig_hold(match, 0, SAFE_TICKS - 2);
    assert_int_equal(match->world.hits, 1);
    rig_hold(match, 0, 30);
    assert_true(match->world.hero.dead > 0);
    platformer_game.destroy(match);
}

TEST(growing_under_a_ceiling_waits_for_room) {
    platformer *match = rig_open("..........\nXXXX......\nM.@.......\nXXXXXXXXXX\n");
    rig_hold(match, 0, 60);
    assert_int_equal(match->world.hero.power, POWER_GROWN);
    assert_near(height_of(match), 32, 0);
    assert_near(rig_middle(&match->world.hero.character), 2.5 * TILE, 0);
    rig_hold(match, BUTTON_RIGHT, 25);
    assert_near(height_of(match), 64, 0);
    platformer_game.destroy(match);
}

TEST(a_star_starts_at_2_and_minus_5_and_makes_the_hero_deadly) {
    platformer *match = rig_open(HALL(OPEN, "S..@.......Y........"));
    const fw_body *star = &rig_find(match, ACTOR_STAR)->character.body;
    assert_near(star->velocity.x, 2, 0);
    assert_near(star->velocity.y, -5, 0);
    rig_hold(match, 0, 300);
    assert_true(match->world.hero.star > 0);
    assert_null(rig_find(match, ACTOR_SPIKED));
    assert_int_equal(match->world.hits, 0);
    platformer_game.destroy(match);
}

TEST(a_flower_gives_fireballs) {
    platformer *match = rig_open(HALL(OPEN, "@F..........Y......."));
    rig_hold(match, BUTTON_B, 1);
    assert_null(rig_find(match, ACTOR_FIREBALL));
    rig_hold(match, BUTTON_RIGHT, 10);
    rig_hold(match, 0, 10);
    rig_hold(match, BUTTON_B, 80);
    assert_null(rig_find(match, ACTOR_SPIKED));
    platformer_game.destroy(match);
}

TEST(blocks_give_what_they_hold_once) {
    platformer *match = rig_open(HALL("?$h+!*#.............", "@..................."));
    for (int x = 0; x < 7; x++) {
        for (int again = 0; again < 2; again++) {
            rig_put_hero(match, ((float)x + 0.5f) * TILE, FLOOR);
            match->world.actor_count = again ? 0 : match->world.actor_count;
            jump(match);
            assert_int_equal(rig_find(match, ACTOR_MUSHROOM) != NULL, x == 4 && !again);
            assert_int_equal(rig_find(match, ACTOR_STAR) != NULL, x == 5 && !again);
        }
        assert_int_equal(match->stage.cells[2 * 20 + x],
                         x < 6 ? TERRAIN_USED_BLOCK : TERRAIN_BRICK);
    }
    assert_int_equal(match->world.coins, 3);
    assert_int_equal(match->world.lives, 4);
    platformer_game.destroy(match);
}

TEST(a_grown_hero_breaks_a_brick_and_the_graph_follows_even_through_a_rollback) {
    platformer *match = rig_open(HALL("..#.................", "..@................."));
    fw_character stander;
    fw_stream *before;
    assert_ok(fw_stream_create(NULL, &before));
    assert_ok(platformer_game.snapshot(match, before));
    match->world.hero.power = POWER_GROWN;
    jump(match);
    assert_status(fw_nav_graph_stand(match->bot.graph, (fw_cell){2, 1}, &stander), FW_UNREACHABLE);
    assert_ok(platformer_game.restore(match, before));
    assert_ok(fw_nav_graph_stand(match->bot.graph, (fw_cell){2, 1}, &stander));
    fw_stream_destroy(before);
    platformer_game.destroy(match);
}

TEST(a_pipe_leads_elsewhere_and_down_with_jump_drops_through_a_plank) {
    platformer *match = rig_open("(.....)...\nPP....==..\n..........\n..........\nXXXXXXXXXX\n");
    rig_put_hero(match, 40, TILE);
    rig_hold(match, BUTTON_DOWN, WARP_TICKS + 5);
    assert_near(rig_middle(&match->world.hero.character), 6.5 * TILE, 0);
    assert_near(rig_feet(&match->world.hero.character), TILE, 0);
    rig_hold(match, BUTTON_DOWN | BUTTON_A, 60);
    assert_near(rig_feet(&match->world.hero.character), 4 * TILE, 0);
    platformer_game.destroy(match);
}

TEST(a_pit_costs_a_life_and_play_resumes_at_the_checkpoint) {
    platformer *match = rig_open("@.oc......\nXXXXX...XX\n");
    while (match->world.lives == 3) {
        rig_hold(match, BUTTON_RIGHT, 1);
    }
    assert_near(rig_middle(&match->world.hero.character), 3.5 * TILE, 0);
    assert_int_equal(match->world.coins, 1);
    rig_hold(match, BUTTON_RIGHT, 400);
    assert_int_equal(match->world.outcome, OUTCOME_LOSS);
    platformer_game.destroy(match);
}

TEST(a_lift_carries_the_hero_and_a_crusher_kills_it) {
    platformer *match = rig_open(".@..............\n>...............\n................\n");
    rig_hold(match, 0, 190);
    assert_near(rig_middle(&match->world.hero.character), (1.5 + LIFT_TRAVEL) * TILE, 2);
    platformer_game.destroy(match);
    match = rig_open(HALL("v...................", ".@.................."));
    rig_hold(match, 0, 16);
    assert_int_equal(match->world.hero.dead, 0);
    rig_hold(match, 0, 1);
    assert_true(match->world.hero.dead > 0);
    platformer_game.destroy(match);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_mushroom_grows_the_hero_and_a_hit_shrinks_it_on_the_ground_with_a_short_safety),
        cmocka_unit_test(growing_under_a_ceiling_waits_for_room),
        cmocka_unit_test(a_star_starts_at_2_and_minus_5_and_makes_the_hero_deadly),
        cmocka_unit_test(a_flower_gives_fireballs),
        cmocka_unit_test(blocks_give_what_they_hold_once),
        cmocka_unit_test(a_grown_hero_breaks_a_brick_and_the_graph_follows_even_through_a_rollback),
        cmocka_unit_test(a_pipe_leads_elsewhere_and_down_with_jump_drops_through_a_plank),
        cmocka_unit_test(a_pit_costs_a_life_and_play_resumes_at_the_checkpoint),
        cmocka_unit_test(a_lift_carries_the_hero_and_a_crusher_kills_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
