#include "platform/sketch.h"

#include "foewit/box.h"

enum { PLATFORMS = 3, ALL_SHAPES = FW_TILE_FALL_LOW + 1 };

static const int32_t tile_sizes[] = {32, 24, 7, 100};

static float between(fw_random *random, float low, float high) {
    return low + (high - low) * fw_random_float(random);
}

static fw_box random_box(fw_random *random, const fw_level *level, float largest) {
    float tile = (float)level->tile_size;
    fw_rect rect;
    rect.x = between(random, 0, (float)(level->width - 3) * tile);
    rect.y = between(random, 0, (float)(level->height - 3) * tile);
    rect.width = fw_random_chance(random, 0.3f) ? tile : between(random, 0.05f, largest) * tile;
    rect.height = fw_random_chance(random, 0.3f) ? tile : between(random, 0.05f, largest) * tile;
    return fw_box_from_rect(rect);
}

static fw_character place_at_random(fw_random *random, const fw_level *level, float largest) {
    fw_box box = random_box(random, level, largest);
    while (!fw_level_has_room(level, box)) {
        box = random_box(random, level, largest);
    }
    return (fw_character){.body.box = box};
}

static void knock(fw_random *random, fw_body *body) {
    static const float strengths[] = {4, 30, 300, 1e7f};
    float strength = strengths[fw_random_below(random, 4)];
    body->velocity.x = between(random, -strength, strength);
    body->velocity.y = between(random, -strength, strength);
}

static void wander(fw_random *random, fw_platform *platform, int tick) {
    if (tick % 16 == 0) {
        int32_t most = fw_random_chance(random, 0.2f) ? 40 * FW_SUBPIXELS : 3 * FW_SUBPIXELS;
        platform->step_x = fw_random_between(random, -most, most) * (tick % 48 != 0);
        platform->step_y = fw_random_between(random, -most, most) * (tick % 80 != 0);
    }
    platform->box.x += platform->step_x;
    platform->box.y += platform->step_y;
}

static bool is_inside_platform(const fw_level *level, fw_box box) {
    bool inside = false;
    for (int32_t i = 0; i < level->platform_count; i++) {
        inside |= !level->platforms[i].one_way &&
                  fw_rect_overlaps(fw_box_to_rect(box), fw_box_to_rect(level->platforms[i].box));
    }
    return inside;
}

TEST(no_body_ever_ends_a_tick_inside_a_solid) {
    fw_gait gait = fw_gait_default();
    int crushes = 0;
    for (uint64_t seed = 0; seed < 1000; seed++) {
        fw_random random = fw_random_seed(seed);
        sketch sketch;
        fw_platform platforms[PLATFORMS];
        const fw_level *level =
            sketch_scatter(&sketch, &random, (fw_cell){14, 12}, ALL_SHAPES, 0.25f);
        sketch.level.tile_size = tile_sizes[seed / 2 % 4];
        for (int i = 0; i < PLATFORMS; i++) {
            platforms[i] = (fw_platform){random_box(&random, level, 3), .one_way = i == 0};
        }
        sketch.level.platforms = platforms;
        sketch.level.platform_count = seed % 2 ? PLATFORMS : 0;
        fw_character character = place_at_random(&random, level, 2.5f);
        uint8_t input = 0;
        for (int tick = 0; tick < 200; tick++) {
            for (int i = 0; i < PLATFORMS; i++) {
                wander(&random, &platforms[i], tick);
            }
            input = fw_random_chance(&random, 0.15f) ? (uint8_t)fw_random_next(&random) : input;
            if (fw_random_chance(&random, 0.1f)) {
                knock(&random, &character.body);
                assert_ok(fw_body_move(level, &character.body));
            } else {
                assert_ok(fw_character_step(level, &gait, &character, input));
            }
            fw_box box = character.body.box;
            bool crushed = character.body.contacts & FW_CONTACT_CRUSHED;
            assert_false(sketch_is_inside_tiles(level, box));
            assert_int_equal(is_inside_platform(level, box), crushed);
            assert_in_range(box.x, 0, level->width * level->tile_size * FW_SUBPIXELS - box.width);
            crushes += crushed;
            if (crushed || box.y < 0 || box.y > level->height * level->tile_size * FW_SUBPIXELS) {
                character = place_at_random(&random, level, 2.5f);
            }
        }
    }
    assert_in_range(crushes, 10, 5000);
}

TEST(room_is_judged_as_the_plain_reference_judges_it) {
    fw_random random = fw_random_seed(1);
    sketch sketch;
    const fw_level *level = sketch_scatter(&sketch, &random, (fw_cell){14, 12}, ALL_SHAPES, 0.3f);
    for (int i = 0; i < 20000; i++) {
        fw_box box = random_box(&random, level, 1.5f);
        assert_int_equal(fw_level_has_room(level, box), !sketch_is_inside_tiles(level, box));
    }
}

/* A still platform that comes near every body and touches none makes all moves take the sweeps. */
TEST(the_shortcut_for_ordinary_bodies_gives_what_the_sweeps_do) {
    static const uint8_t reshaped[ALL_SHAPES] = {0, 3, 1, 2, 5, 4, 9, 8, 7, 6};
    for (uint64_t seed = 0; seed < 600; seed++) {
        fw_random random = fw_random_seed(seed);
        sketch sketch;
        int32_t kinds = seed % 2 ? ALL_SHAPES : FW_TILE_SOLID + 1;
        const fw_level *level = sketch_scatter(&sketch, &random, (fw_cell){20, 20}, kinds, 0.25f);
        sketch.level.tile_size = tile_sizes[seed / 2 % 4];
        sketch.level.shapes = seed % 3 ? NULL : reshaped;
        fw_platform veil = {fw_box_from_rect((fw_rect){-1e4f, -1e4f, 2e4f, 2e4f}), .one_way = true};
        fw_level veiled = *level;
        veiled.platforms = &veil;
        veiled.platform_count = 1;
        fw_body body = place_at_random(&random, level, 1.2f).body;
        for (int tick = 0; tick < 150; tick++) {
            if (tick % 10 == 0) {
                body.velocity.x = (float)fw_random_between(&random, -40, 40) / 4;
                body.velocity.y -= (float)fw_random_between(&random, 0, 12);
            }
            body.velocity.y += (float)(tick % 7 != 0);
            fw_body swept = body, batched = body;
            assert_ok(fw_body_move_many(level, &batched, 1));
            assert_ok(fw_body_move(level, &body));
            assert_ok(fw_body_move(&veiled, &swept));
            assert_int_equal(fw_character_hash(0, &(fw_character){body}),
                             fw_character_hash(0, &(fw_character){swept}));
            assert_memory_equal(&batched.box, &swept.box, sizeof swept.box);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_body_ever_ends_a_tick_inside_a_solid),
        cmocka_unit_test(room_is_judged_as_the_plain_reference_judges_it),
        cmocka_unit_test(the_shortcut_for_ordinary_bodies_gives_what_the_sweeps_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
