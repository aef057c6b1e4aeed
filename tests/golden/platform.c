#include "golden.h"

#include "foewit/box.h"
#include "foewit/hash.h"
#include "foewit/platform_nav.h"
#include "foewit/random.h"

enum { WIDTH = 60, HEIGHT = 12, CROWD = 32, TICKS = 400, MAX_PAIRS = CROWD * CROWD };

static uint64_t hash_meetings(uint64_t hash, fw_broad_phase *phase, const fw_character *crowd) {
    fw_rect boxes[CROWD];
    fw_box_pair room[MAX_PAIRS];
    fw_box_pairs pairs = {room, MAX_PAIRS};
    for (int i = 0; i < CROWD; i++) {
        boxes[i] = fw_box_to_rect(crowd[i].body.box);
    }
    fw_broad_phase_find(phase, boxes, CROWD, &pairs);
    for (int32_t i = 0; i < pairs.count; i++) {
        fw_vec2 way_out = fw_rect_separation(boxes[room[i].first], boxes[room[i].second]);
        hash = fw_hash_float(fw_hash_u64(hash, (uint64_t)room[i].first), way_out.x + way_out.y);
    }
    return hash;
}

/* Half of a crowd follows the graph and half presses keys at random, beside a moving platform. */
uint64_t golden_platform(void) {
    fw_random random = fw_random_seed(1);
    uint8_t tiles[WIDTH * HEIGHT];
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        uint32_t shape = fw_random_below(&random, 80);
        tiles[i] = (uint8_t)(i >= WIDTH * (HEIGHT - 1)   ? FW_TILE_SOLID
                             : shape <= FW_TILE_FALL_LOW ? shape
                                                         : 0);
    }
    fw_platform ram = {fw_box_from_rect((fw_rect){0, 300, 64, 40}), 700, -20};
    fw_level level = {tiles, NULL, WIDTH, HEIGHT, 32, true, &ram, 1};
    fw_gait gait = fw_gait_default();
    fw_nav_graph *graph;
    fw_nav_search *search;
    fw_broad_phase *phase;
    fw_nav_graph_create(&(fw_nav_graph_desc){&level, &gait, {24, 32}}, &graph);
    fw_nav_search_create(&(fw_nav_search_desc){graph}, &search);
    fw_broad_phase_create(&(fw_broad_phase_desc){CROWD}, &phase);
    fw_nav_search_aim(search, &(fw_nav_goal){{WIDTH - 1, 2}});
    fw_character crowd[CROWD];
    fw_nav_pilot pilots[CROWD] = {0};
    for (int i = 0; i < CROWD; i++) {
        crowd[i] = (fw_character){{fw_box_from_rect((fw_rect){(float)i * 40.3f, -40, 24, 32})}};
    }
    uint64_t hash = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        ram.box.x += ram.step_x;
        ram.box.y += ram.step_y;
        for (int i = 0; i < CROWD; i++) {
            uint8_t input = (uint8_t)fw_random_next(&random);
            if (i % 2) {
                fw_nav_search_follow(search, &pilots[i], &crowd[i], &input);
            }
            fw_character_step(&level, &gait, &crowd[i], input);
            hash = fw_character_hash(hash, &crowd[i]);
        }
        hash = hash_meetings(hash, phase, crowd);
    }
    fw_broad_phase_destroy(phase);
    fw_nav_search_destroy(search);
    fw_nav_graph_destroy(graph);
    return hash;
}
