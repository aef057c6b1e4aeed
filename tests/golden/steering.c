#include "golden.h"

#include "foewit/hash.h"
#include "foewit/steer.h"

enum { COUNT = 24, HALF = COUNT / 2 };

/* Half of the vehicles wander and shy from the other half, which chase one of them in a wedge. */
uint64_t golden_steering(void) {
    const float tick = 1.0f / 60;
    fw_random random = fw_random_seed(1);
    fw_vehicle vehicles[COUNT];
    for (int i = 0; i < COUNT; i++) {
        vehicles[i] = (fw_vehicle){{(float)i, (float)(i % 5)}, {0, 0}, 5, 20, 0.3f};
    }
    uint64_t hash = 0;
    for (int frame = 0; frame < 600; frame++) {
        fw_vehicle *hunters = vehicles + HALF;
        fw_vec2 slots[HALF], aim;
        int32_t scratch[2 * COUNT];
        fw_intercept_solve(
            &(fw_intercept){hunters->position, 9, vehicles->position, vehicles->velocity}, &aim,
            NULL);
        fw_formation_slots(&(fw_formation){FW_FORMATION_WEDGE, aim, (float)frame * tick}, HALF,
                           slots);
        fw_formation_assign(hunters, HALF, slots);
        fw_steer_arrive(hunters, HALF, &(fw_steer_target){.positions = slots}, tick);
        fw_steer_pursue(hunters, 1,
                        &(fw_steer_target){vehicles->position, NULL, vehicles->velocity});
        fw_steer_wander(vehicles, HALF, 0.2f, 1, &random);
        fw_steer_evade(vehicles, HALF,
                       &(fw_steer_target){hunters->position, NULL, hunters->velocity, 4});
        fw_steer_separate(vehicles, COUNT, 0.4f, 2, scratch);
        fw_steer_walls walls = {.boxes = &(fw_rect){4, 6, 12, 2}, .box_count = 1};
        fw_steer_avoid_walls(vehicles, COUNT, &walls, tick);
        fw_steer_advance(vehicles, COUNT, tick);
        hash = fw_hash_bytes(hash, vehicles, sizeof vehicles);
    }
    return hash;
}
