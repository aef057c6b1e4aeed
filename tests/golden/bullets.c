#include "golden.h"

#include "foewit/dodge.h"
#include "foewit/hash.h"
#include "foewit/pattern.h"

#define CHILDREN(...)                                                                              \
    .children = (const fw_script_element[]){__VA_ARGS__},                                          \
    .child_count = sizeof((fw_script_element[]){__VA_ARGS__}) / sizeof(fw_script_element)

static fw_status make_script(fw_pattern **pattern) {
    const fw_script_element term = {"term", .text = "20 + 30 * $rand"};
    const fw_script_element turn = {"changeDirection", CHILDREN({"direction", .text = "0"}, term)};
    const fw_script_element fall = {"accel", CHILDREN({"vertical", .text = "$rank"}, term)};
    const fw_script_element action = {"action", CHILDREN(turn, fall)};
    const fw_script_element bullet = {"bullet", CHILDREN(action)};
    const fw_script_element fire = {
        "fire", CHILDREN({"direction", "absolute", .text = "360 * $rand"}, bullet)};
    const fw_script_element top = {"action", .label = "top", CHILDREN(fire, {"wait", .text = "2"})};
    const fw_script_element root = {"bulletml", CHILDREN(top)};
    return fw_pattern_create(&(fw_pattern_desc){.script = &root}, pattern, NULL);
}

static uint64_t dodge_for_a_while(fw_bullets *pool, fw_dodger *dodger, fw_rect field) {
    fw_course course = {0};
    fw_ship ship = {{150, 250}, 6, 3, field};
    uint64_t hash = 0;
    for (int frame = 0; frame < 400; frame++) {
        fw_bullet_arrays seen = fw_bullets_arrays(pool);
        fw_dodge dodge;
        fw_dodger_plan(
            dodger,
            &(fw_dodge_query){ship, &seen, 1, {150, 250}, 0.3f, frame < 300 ? &course : NULL},
            &dodge);
        ship.position = fw_ship_step(&ship, dodge.move);
        fw_bullets_step(pool, ship.position);
        fw_hitbox around = {ship.position, {30, 20}, 10};
        fw_bullet_hit hit = {0};
        fw_danger danger;
        int32_t count;
        seen = fw_bullets_arrays(pool);
        fw_bullets_hits(pool, &around, 1, &hit, 1, &count);
        fw_danger_at(&seen, &around, 1, 30, &danger);
        hash = fw_hash_float(fw_hash_float(hash, hit.time), danger.level);
        hash = fw_hash_u64(fw_hash_u64(hash, (uint64_t)count), (uint64_t)dodge.move);
    }
    return fw_hash_u64(hash, fw_bullets_hash(pool));
}

uint64_t golden_bullets(void) {
    const fw_rect field = {0, 0, 300, 300};
    const fw_pattern_part swirl = {
        .volley = {3, 0, 1, true, 0.3f, 1.5f, 2, .motion = {0.01f, 0.02f, 0.01f, .frames = 60}},
        .wait = 7,
        .repeat = 9,
        .spin = 0.7f};
    fw_pattern *patterns[2] = {0};
    fw_bullets *pool = NULL;
    fw_dodger *dodger = NULL;
    uint64_t hash = 0;
    fw_bullets_desc desc = {512, field, (const fw_pattern *const *)patterns, 2, .seed = 1};
    if (make_script(&patterns[0]) == FW_OK &&
        fw_pattern_create(&(fw_pattern_desc){&swirl}, &patterns[1], NULL) == FW_OK &&
        fw_bullets_create(&desc, &pool) == FW_OK && fw_dodger_create(NULL, &dodger) == FW_OK) {
        fw_bullets_start(pool, &(fw_emitter){0, {100, 60}, true, .rank = 0.7}, NULL);
        fw_bullets_start(pool, &(fw_emitter){1, {200, 60}, true}, NULL);
        hash = dodge_for_a_while(pool, dodger, field);
    }
    fw_dodger_destroy(dodger);
    fw_bullets_destroy(pool);
    fw_pattern_destroy(patterns[0]);
    fw_pattern_destroy(patterns[1]);
    return hash;
}
