#include "platform/sketch.h"

#include <math.h>

static const char room[] = "........\n"
                           "........\n"
                           "........\n"
                           "########\n";
enum { FLOOR = 96 };

static void fall(const fw_level *level, fw_body *body, float speed) {
    body->velocity = (fw_vec2){speed, fminf(body->velocity.y + 0.6f, 12)};
    assert_ok(fw_body_move(level, body));
}

static void drive(fw_platform *platform, float x, float y) {
    platform->step_x = (int32_t)(x * FW_SUBPIXELS);
    platform->step_y = (int32_t)(y * FW_SUBPIXELS);
    platform->box.x += platform->step_x;
    platform->box.y += platform->step_y;
}

static const fw_level *with_platform(sketch *sketch, const char *rows,
                                     const fw_platform *platform) {
    sketch_draw(sketch, rows);
    sketch->level.platforms = platform;
    sketch->level.platform_count = 1;
    return &sketch->level;
}

TEST(a_body_crosses_the_seams_of_a_floor_at_full_speed) {
    sketch sketch;
    const fw_level *level = sketch_draw(&sketch, room);
    fw_body body = sketch_body(0, FLOOR - 32, 32, 32);
    for (int tick = 1; tick <= 100; tick++) {
        fall(level, &body, 2);
        assert_int_equal(body.contacts, FW_CONTACT_BELOW);
        assert_near(sketch_left(&body), 2 * tick, 0);
    }
}

TEST(no_speed_takes_a_body_through_a_wall_a_floor_or_a_thin_platform) {
    sketch sketch;
    fw_platform sheet = {fw_box_from_rect((fw_rect){0, 8, 256, 0.01f})};
    const fw_level *level =
        with_platform(&sketch, "........\n#......#\n#......#\n========\n", &sheet);
    for (int power = 0; power < 76; power++) {
        float speed = 200 * powf(3, (float)power);
        fw_body body = sketch_body(100, 50, 1, 1);
        body.velocity = (fw_vec2){speed, speed};
        assert_ok(fw_body_move(level, &body));
        assert_int_equal(body.contacts, FW_CONTACT_RIGHT | FW_CONTACT_BELOW);
        assert_near(sketch_left(&body), 223, 0);
        assert_near(sketch_feet(&body), FLOOR, 0);
        body.velocity = (fw_vec2){-speed, -speed};
        assert_ok(fw_body_move(level, &body));
        assert_int_equal(body.contacts, FW_CONTACT_LEFT | FW_CONTACT_ABOVE);
        assert_near(sketch_left(&body), 32, 0);
        assert_near(sketch_feet(&body), 9.01, 0.01);
    }
}

TEST(one_way_ground_is_passed_from_below_and_dropped_through_on_request) {
    sketch sketch;
    const fw_level *level = sketch_draw(&sketch, "..\n==\n..\n##\n");
    fw_body body = sketch_body(4, FLOOR - 20, 20, 20);
    body.velocity.y = -11;
    for (int tick = 0; tick < 60; tick++) {
        fall(level, &body, 0);
    }
    assert_near(sketch_feet(&body), 32, 0);
    body.drops = true;
    for (int tick = 0; tick < 60; tick++) {
        fall(level, &body, 0);
    }
    assert_near(sketch_feet(&body), FLOOR, 0);
}

TEST(growing_needs_room_and_shrinking_keeps_the_feet_down) {
    sketch sketch;
    const fw_level *level = sketch_draw(&sketch, "....\n#...\n....\n####\n");
    fw_body body = sketch_body(30, FLOOR - 32, 24, 32);
    fw_box before = body.box;
    assert_status(fw_body_resize(level, &body, (fw_vec2){24, 64}), FW_UNREACHABLE);
    assert_memory_equal(&body.box, &before, sizeof before);
    fall(level, &body, 2);
    assert_ok(fw_body_resize(level, &body, (fw_vec2){24, 64}));
    assert_near(sketch_left(&body), 32, 0);
    assert_near(sketch_feet(&body), FLOOR, 0);
    assert_ok(fw_body_resize(level, &body, (fw_vec2){12, 16}));
    assert_near(sketch_left(&body), 38, 0);
    assert_near(sketch_feet(&body), FLOOR, 0);
}

TEST(a_platform_keeps_its_rider_whichever_way_it_goes) {
    static const fw_vec2 steps[] = {{0, -1}, {0, -40}, {3, -2}, {-7, 0}, {0, 30}, {0.3f, 0.7f}};
    for (int i = 0; i < 12; i++) {
        sketch sketch;
        fw_platform lift = {fw_box_from_rect((fw_rect){0, 500, 64, 8}), .one_way = i % 2};
        const fw_level *level = with_platform(&sketch, ".\n", &lift);
        fw_body body = sketch_body(20, 468, 24, 32);
        for (int tick = 0; tick < 50; tick++) {
            drive(&lift, steps[i / 2].x, steps[i / 2].y);
            fall(level, &body, 0);
            assert_int_equal(body.contacts, FW_CONTACT_BELOW);
            assert_int_equal(body.box.y + body.box.height, lift.box.y);
            assert_int_equal(body.box.x - lift.box.x, 20 * FW_SUBPIXELS);
        }
    }
}

TEST(a_one_way_platform_picks_up_only_what_was_above_it) {
    sketch sketch;
    fw_platform lift = {fw_box_from_rect((fw_rect){0, FLOOR - 2, 64, 8}), .one_way = true};
    const fw_level *level = with_platform(&sketch, room, &lift);
    fw_body below = sketch_body(4, FLOOR - 32, 24, 32);
    fw_body above = sketch_body(30, FLOOR - 36, 24, 32);
    for (int tick = 0; tick < 30; tick++) {
        drive(&lift, 0, -5);
        fall(level, &below, 0);
        fall(level, &above, 0);
        assert_near(sketch_feet(&below), FLOOR, 0);
        assert_int_equal(above.box.y + above.box.height, lift.box.y);
    }
}

TEST(a_crush_is_reported_only_without_room_and_ejects_nothing) {
    sketch sketch;
    fw_platform press = {fw_box_from_rect((fw_rect){0, 0, 64, 32})};
    const fw_level *level = with_platform(&sketch, room, &press);
    fw_body body = sketch_body(60, FLOOR - 32, 24, 32);
    for (int tick = 1; tick <= 20; tick++) {
        drive(&press, 0, 2);
        fall(level, &body, 0);
        assert_int_equal(!!(body.contacts & FW_CONTACT_CRUSHED), tick > 16);
        assert_near(sketch_left(&body), 60, 0);
        assert_near(sketch_feet(&body), FLOOR, 0);
    }
}

TEST(a_platform_pushes_a_body_along_until_a_wall_crushes_it) {
    sketch sketch;
    fw_platform ram = {fw_box_from_rect((fw_rect){0, FLOOR - 32, 32, 32})};
    const fw_level *level = with_platform(&sketch, "......\n......\n.....#\n######\n", &ram);
    fw_body body = sketch_body(36, FLOOR - 32, 24, 32);
    for (int tick = 1; tick <= 27; tick++) {
        drive(&ram, 4, 0);
        fall(level, &body, 0);
        assert_int_equal(!!(body.contacts & FW_CONTACT_CRUSHED), tick == 27);
        assert_near(sketch_left(&body), fmin(32 + 4 * tick, 136), 0);
    }
}

TEST(a_one_way_lift_leaves_its_rider_under_a_ceiling_unharmed) {
    sketch sketch;
    fw_platform lift = {fw_box_from_rect((fw_rect){0, 80, 64, 8}), .one_way = true};
    const fw_level *level = with_platform(&sketch, "##\n..\n..\n##\n", &lift);
    fw_body body = sketch_body(4, 48, 24, 32);
    for (int tick = 0; tick < 40; tick++) {
        drive(&lift, 0, -2);
        fall(level, &body, 0);
        assert_false(body.contacts & FW_CONTACT_CRUSHED);
    }
    assert_near(sketch_feet(&body), FLOOR, 0);
}

static const char hills[] = "..........................\n"
                            "..../#\\....../\\....12#34..\n"
                            ".../###\\..../##\\.12#####34\n"
                            "##########################\n";

TEST(a_body_stands_still_on_a_slope) {
    sketch sketch;
    const fw_level *level = sketch_draw(&sketch, hills);
    fw_body body = sketch_body(90, 0, 24, 32);
    for (int tick = 0; tick < 100; tick++) {
        fall(level, &body, 0);
    }
    assert_int_equal(body.contacts, FW_CONTACT_BELOW | FW_CONTACT_SLOPE);
    assert_near(sketch_left(&body), 90, 0);
    assert_near(sketch_feet(&body), FLOOR - 18, 0);
}

TEST(a_body_keeps_to_the_ground_and_its_speed_over_crests) {
    static const float speeds[] = {0.3f, 1, 2.5f, 8, 13, 30};
    sketch sketch;
    const fw_level *level = sketch_draw(&sketch, hills);
    for (int i = 0; i < 12; i++) {
        float speed = speeds[i / 2] * (i % 2 ? -1.0f : 1.0f);
        fw_body body = sketch_body(i % 2 ? 800 : 0, 0, 24, 32);
        for (int tick = 0; tick < 30; tick++) {
            fall(level, &body, 0);
        }
        for (int tick = 0; tick < (int)(770 / fabsf(speed)); tick++) {
            float before = sketch_left(&body);
            assert_false(fw_body_wall_ahead(level, &body, speed));
            assert_false(fw_body_ledge_ahead(level, &body, copysignf(2, speed)));
            fall(level, &body, speed);
            assert_int_equal(body.contacts & ~FW_CONTACT_SLOPE, FW_CONTACT_BELOW);
            assert_near(sketch_left(&body) - before, speed, 0.002);
        }
    }
}

TEST(a_long_probe_sees_a_pit_on_its_way_and_follows_slopes) {
    sketch sketch;
    const fw_level *level = sketch_draw(&sketch, "..........\n"
                                                 "##\\.../###\n"
                                                 "##########\n");
    fw_body body = sketch_body(0, 0, 24, 32);
    for (int distance = 0; distance < 290; distance += 10) {
        assert_false(fw_body_ledge_ahead(level, &body, (float)distance));
    }
    sketch.tiles[2 * 10 + 4] = FW_TILE_EMPTY;
    for (int distance = 0; distance < 290; distance += 10) {
        assert_int_equal(fw_body_ledge_ahead(level, &body, (float)distance),
                         distance > 4 * 32 - 24);
    }
}

TEST(probes_see_a_wall_and_a_ledge_at_their_distance) {
    sketch sketch;
    const fw_level *level = sketch_draw(&sketch, "#...\n#==.\n####\n");
    fw_body body = sketch_body(40, 0, 24, 32);
    assert_false(fw_body_wall_ahead(level, &body, -8));
    assert_true(fw_body_wall_ahead(level, &body, -8.1f));
    assert_false(fw_body_wall_ahead(level, &body, 100));
    assert_false(fw_body_ledge_ahead(level, &body, -20));
    assert_false(fw_body_ledge_ahead(level, &body, 32));
    assert_true(fw_body_ledge_ahead(level, &body, 32.1f));
}

TEST(bad_arguments_give_a_status) {
    sketch sketch;
    fw_level level = *sketch_draw(&sketch, room);
    fw_body bodies[] = {sketch_body(0, 0, 8, 8), sketch_body(NAN, 0, 8, 8),
                        sketch_body(0, 0, -8, 8), sketch_body(0, 0, 8, 8), sketch_body(0, 0, 8, 8)};
    bodies[0].velocity.x = NAN;
    bodies[3].velocity.y = INFINITY;
    bodies[4].velocity.x = 1;
    for (int i = 0; i < 4; i++) {
        assert_status(fw_body_move(&level, &bodies[i]), FW_BAD_ARGUMENT);
    }
    assert_status(fw_body_move_many(&level, bodies, 5), FW_BAD_ARGUMENT);
    assert_near(sketch_left(&bodies[4]), 1, 0);
    assert_status(fw_body_move(NULL, &bodies[4]), FW_BAD_ARGUMENT);
    assert_status(fw_body_move(&level, NULL), FW_BAD_ARGUMENT);
    assert_status(fw_body_resize(&level, &bodies[4], (fw_vec2){NAN, 1}), FW_BAD_ARGUMENT);
    level.platform_count = 1;
    assert_status(fw_body_move(&level, &bodies[4]), FW_BAD_ARGUMENT);
    level = (fw_level){sketch.tiles, .width = -1, .height = 1, .tile_size = 8};
    assert_status(fw_body_move(&level, &bodies[4]), FW_BAD_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_crosses_the_seams_of_a_floor_at_full_speed),
        cmocka_unit_test(no_speed_takes_a_body_through_a_wall_a_floor_or_a_thin_platform),
        cmocka_unit_test(one_way_ground_is_passed_from_below_and_dropped_through_on_request),
        cmocka_unit_test(growing_needs_room_and_shrinking_keeps_the_feet_down),
        cmocka_unit_test(a_platform_keeps_its_rider_whichever_way_it_goes),
        cmocka_unit_test(a_one_way_platform_picks_up_only_what_was_above_it),
        cmocka_unit_test(a_crush_is_reported_only_without_room_and_ejects_nothing),
        cmocka_unit_test(a_platform_pushes_a_body_along_until_a_wall_crushes_it),
        cmocka_unit_test(a_one_way_lift_leaves_its_rider_under_a_ceiling_unharmed),
        cmocka_unit_test(a_body_stands_still_on_a_slope),
        cmocka_unit_test(a_body_keeps_to_the_ground_and_its_speed_over_crests),
        cmocka_unit_test(a_long_probe_sees_a_pit_on_its_way_and_follows_slopes),
        cmocka_unit_test(probes_see_a_wall_and_a_ledge_at_their_distance),
        cmocka_unit_test(bad_arguments_give_a_status),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
