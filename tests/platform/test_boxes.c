#include "support/test.h"

#include "foewit/box.h"
#include "foewit/random.h"

#include <math.h>

static fw_rect random_rect(fw_random *random, int32_t spread, int32_t largest) {
    fw_rect rect;
    rect.x = (float)fw_random_between(random, -spread, spread);
    rect.y = (float)fw_random_between(random, -spread, spread);
    rect.width = (float)fw_random_between(random, 0, largest);
    rect.height = (float)fw_random_between(random, 0, largest);
    return rect;
}

static fw_rect shifted(fw_rect rect, fw_vec2 move, float share) {
    return (fw_rect){rect.x + move.x * share, rect.y + move.y * share, rect.width, rect.height};
}

TEST(boxes_that_only_touch_do_not_overlap) {
    fw_rect box = {0, 0, 10, 10};
    assert_true(fw_rect_overlaps(box, (fw_rect){9, 9, 10, 10}));
    assert_false(fw_rect_overlaps(box, (fw_rect){10, 0, 10, 10}));
    assert_false(fw_rect_overlaps(box, (fw_rect){5, 5, 0, 0}));
    assert_false(fw_rect_overlaps(box, (fw_rect){NAN, 5, 1, 1}));
}

TEST(no_shorter_move_than_the_separation_parts_two_boxes) {
    static const fw_vec2 ways[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    fw_random random = fw_random_seed(1);
    for (int i = 0; i < 5000; i++) {
        fw_rect a = random_rect(&random, 10, 30);
        fw_rect b = random_rect(&random, 10, 30);
        fw_vec2 out = fw_rect_separation(a, b);
        float length = fabsf(out.x) + fabsf(out.y);
        assert_int_equal(length > 0, fw_rect_overlaps(a, b));
        assert_false(fw_rect_overlaps(shifted(a, out, 1), b));
        for (int way = 0; way < 4 && length > 0; way++) {
            assert_true(fw_rect_overlaps(shifted(a, ways[way], length - 0.5f), b));
        }
    }
}

TEST(a_sweep_agrees_with_small_steps) {
    enum { STEPS = 512 };
    fw_random random = fw_random_seed(2);
    int hits = 0;
    for (int i = 0; i < 3000; i++) {
        fw_rect a = random_rect(&random, 12, 12);
        fw_rect b = random_rect(&random, 12, 12);
        fw_rect way = random_rect(&random, 16, 0);
        fw_vec2 move = {way.x, way.y};
        int step = 0;
        while (step <= STEPS && !fw_rect_overlaps(shifted(a, move, (float)step / STEPS), b)) {
            step++;
        }
        fw_sweep_hit hit;
        assert_int_equal(fw_rect_sweep(a, move, b, &hit), step <= STEPS);
        if (step <= STEPS) {
            hits++;
            assert_near(hit.time, (double)step / STEPS, 1.01 / STEPS);
            assert_int_equal(hit.normal.x * move.x + hit.normal.y * move.y<0, step> 0);
        }
    }
    assert_in_range(hits, 300, 2000);
    assert_false(
        fw_rect_sweep((fw_rect){0, 0, 1, 1}, (fw_vec2){NAN, 0}, (fw_rect){0, 0, 1, 1}, NULL));
}

TEST(rounding_leaves_no_overlap_after_a_separation_or_a_sweep) {
    fw_random random = fw_random_seed(4);
    for (int i = 0; i < 20000; i++) {
        float n[10], far = i % 2 ? 500 : -70000;
        for (int k = 0; k < 10; k++) {
            n[k] = fw_random_float(&random) * 30 + 1;
        }
        fw_rect a = {far + n[0], n[1], n[2], n[3]}, b = {far + n[4], n[5], n[6], n[7]};
        fw_vec2 out = fw_rect_separation(a, b), move = {n[8] - 16, n[9] - 16};
        assert_false(fw_rect_overlaps(shifted(a, out, 1), b));
        fw_sweep_hit hit;
        if (fw_rect_overlaps(a, b)) {
            assert_true(fw_rect_overlaps(shifted(a, out, 1 - 0.05f / hypotf(out.x, out.y)), b) ||
                        hypotf(out.x, out.y) < 0.05f);
        } else if (fw_rect_sweep(a, move, b, &hit)) {
            assert_false(fw_rect_overlaps(shifted(a, move, hit.time), b));
        }
    }
}

TEST(the_broad_phase_finds_what_all_pairs_would) {
    enum { MOST = 1200, ROOM = 1 << 18 };
    static fw_rect boxes[MOST];
    static fw_box_pair found[ROOM];
    static uint8_t seen[MOST][MOST];
    fw_random random = fw_random_seed(3);
    fw_broad_phase *phase;
    assert_ok(fw_broad_phase_create(&(fw_broad_phase_desc){MOST}, &phase));
    for (uint8_t round = 1; round <= 24; round++) {
        int32_t count = round % 8 ? fw_random_between(&random, 0, 300) : MOST;
        for (int32_t i = 0; i < count; i++) {
            boxes[i] = random_rect(&random, 50 * round, i % 97 == 5 ? 30000 : 30);
            boxes[i].y *= i % 50 == 7 ? 1e30f : 1;
        }
        fw_box_pairs pairs = {found, ROOM};
        assert_ok(fw_broad_phase_find(phase, boxes, count, &pairs));
        for (int32_t i = 0; i < pairs.count; i++) {
            assert_int_not_equal(seen[found[i].first][found[i].second], round);
            seen[found[i].first][found[i].second] = round;
        }
        fw_box_pairs half = {found + pairs.count, pairs.count / 2}; /* takes the scalar code */
        fw_broad_phase_find(phase, boxes, count, &half);
        assert_int_equal(half.count, pairs.count);
        assert_memory_equal(half.items, found, (size_t)half.capacity * sizeof *found);
        for (int32_t i = 0; i < count * count; i++) {
            int32_t a = i / count, b = i % count;
            assert_true((seen[a][b] == round) == (a < b && fw_rect_overlaps(boxes[a], boxes[b])));
        }
    }
    fw_broad_phase_destroy(phase);
}

static fw_status find_in_a_pile(fw_allocator allocator) {
    fw_rect pile[] = {{0, 0, 2, 2}, {1, 1, 2, 2}, {0, 1, 2, 2}, {0, 0, -1, 1}, {0}};
    fw_broad_phase *phase;
    fw_status status = fw_broad_phase_create(&(fw_broad_phase_desc){4, allocator}, &phase);
    if (status == FW_OK) {
        fw_box_pairs pairs = {0};
        assert_status(fw_broad_phase_find(phase, pile, 3, &pairs), FW_BUFFER_TOO_SMALL);
        assert_int_equal(pairs.count, 3);
        assert_status(fw_broad_phase_find(phase, pile, 4, &pairs), FW_BAD_ARGUMENT);
        assert_status(fw_broad_phase_find(phase, pile, 5, &pairs), FW_OVER_LIMIT);
        assert_status(fw_broad_phase_find(phase, NULL, 1, &pairs), FW_BAD_ARGUMENT);
    }
    fw_broad_phase_destroy(phase);
    return status;
}

TEST(the_broad_phase_says_what_went_wrong) {
    fail_each_allocation(find_in_a_pile);
}

TEST(too_many_boxes_are_over_the_limit) {
    fw_broad_phase *phase;
    assert_status(fw_broad_phase_create(&(fw_broad_phase_desc){INT32_MAX}, &phase), FW_OVER_LIMIT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boxes_that_only_touch_do_not_overlap),
        cmocka_unit_test(no_shorter_move_than_the_separation_parts_two_boxes),
        cmocka_unit_test(a_sweep_agrees_with_small_steps),
        cmocka_unit_test(rounding_leaves_no_overlap_after_a_separation_or_a_sweep),
        cmocka_unit_test(the_broad_phase_finds_what_all_pairs_would),
        cmocka_unit_test(the_broad_phase_says_what_went_wrong),
        cmocka_unit_test(too_many_boxes_are_over_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
