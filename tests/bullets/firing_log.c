#include "bullets/firing_log.h"

#include "foewit/maths.h"
#include "support/test.h"

#include <math.h>
#include <stdio.h>

enum { LOG_CAPACITY = 256 };

const char *firing_log(fw_pattern *pattern, bool loops, int32_t frames) {
    static char text[4096];
    fw_bullet_id known[LOG_CAPACITY] = {0};
    fw_bullets *pool;
    fw_bullets_desc desc = {LOG_CAPACITY, {0}, (const fw_pattern *const *)&pattern, 1};
    assert_ok(fw_bullets_create(&desc, &pool));
    assert_ok(fw_bullets_start(pool, &(fw_emitter){0, {240, 160}, loops, .rank = 0.5}, NULL));
    size_t length = 0;
    text[0] = '\0';
    for (int32_t frame = 0; frame < frames; frame++) {
        assert_ok(fw_bullets_step(pool, (fw_vec2){240, 560}));
        fw_bullet_arrays all = fw_bullets_arrays(pool);
        for (int32_t i = 0; i < all.count; i++) {
            fw_bullet_id id = fw_bullets_id(pool, i);
            if (known[id % LOG_CAPACITY] == id) {
                continue;
            }
            known[id % LOG_CAPACITY] = id;
            char direction[FW_NUMBER_SIZE], speed[FW_NUMBER_SIZE];
            double degrees = atan2((double)all.vx[i], -all.vy[i]) * 180 / FW_PI;
            fw_number_format(fmod(degrees + 360.01, 360), 1, direction);
            fw_number_format(hypot((double)all.vx[i], all.vy[i]), 1, speed);
            length += (size_t)snprintf(text + length, sizeof text - length, "%s%d:%s@%s",
                                       length ? " " : "", frame, direction, speed);
            assert_true(length < sizeof text);
        }
    }
    fw_bullets_destroy(pool);
    fw_pattern_destroy(pattern);
    return text;
}
