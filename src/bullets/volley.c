#include "bullets/impact.h"
#include "bullets/pool.h"
#include "foewit/maths.h"

bool fwi_volley_is_valid(const fw_volley *volley) {
    return volley && volley->count >= 0 && volley->count <= FW_MAX_BULLETS &&
           fwi_bullet_number_fits(volley->heading) && fwi_bullet_length_fits(volley->spread) &&
           fwi_bullet_length_fits(volley->noise) && fwi_bullet_number_fits(volley->speed) &&
           fwi_bullet_length_fits(volley->radius) && fwi_motion_is_valid(&volley->motion);
}

void fwi_volley_fire(fw_bullets *pool, const fw_volley *volley, fw_vec2 origin, fw_vec2 target) {
    const float whole_turn = 2 * FW_PI;
    int32_t count = fwi_max(volley->count, 1);
    float first = volley->heading;
    float step = 0;
    if (volley->aimed) {
        first += fw_atan2(target.y - origin.y, target.x - origin.x);
    }
    if (volley->noise > 0) {
        first += (fw_random_float(&pool->now.random) * 2 - 1) * volley->noise;
    }
    if (volley->spread >= whole_turn) {
        step = whole_turn / (float)count;
    } else if (count > 1) {
        first -= volley->spread / 2;
        step = volley->spread / (float)(count - 1);
    }
    int32_t fitting = fwi_min(count, pool->capacity - pool->now.totals.bullets);
    pool->now.totals.dropped += count - fitting;
    bool gains_speed = volley->motion.thrust > 0 || volley->motion.min_speed > 0;
    float speed = volley->speed == 0 && gains_speed ? FWI_BULLET_CRAWL : volley->speed;
    fw_bullet bullet = {.position = origin,
                        .radius = volley->radius,
                        .kind = volley->kind,
                        .motion = volley->motion};
    for (int32_t i = 0; i < fitting; i++) {
        bullet.velocity = fwi_scale(fw_direction(first + step * (float)i), speed);
        fwi_pool_add(pool, &bullet);
    }
}

fw_status fw_bullets_fire(fw_bullets *bullets, const fw_volley *volley, fw_vec2 origin,
                          fw_vec2 target) {
    if (!bullets || !fwi_volley_is_valid(volley) || !fwi_bullet_point_fits(origin) ||
        !fwi_bullet_point_fits(target)) {
        return FW_BAD_ARGUMENT;
    }
    int64_t dropped = bullets->now.totals.dropped;
    fwi_volley_fire(bullets, volley, origin, target);
    return bullets->now.totals.dropped == dropped ? FW_OK : FW_OVER_LIMIT;
}
