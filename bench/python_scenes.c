/* The scenes of python_batches.py, and their batch calls from C. They last until the
 * program ends. */
#include "foewit/foewit.h"

#include <stdlib.h>

enum { SIDE = 256, PATH_CELLS = 4 * SIDE, TILE = 32 };

typedef struct scene {
    void *object, *inputs, *outputs, *statuses;
} scene;

/* Defines NAME_repeat, which makes the call, and begins NAME_make, which fills in the scene. */
#define BATCH(name, call)                                                                          \
    fw_status name##_repeat(const scene *scene, int32_t count, int32_t calls);                     \
    fw_status name##_repeat(const scene *scene, int32_t count, int32_t calls) {                    \
        fw_status status = count > 0 ? FW_OK : FW_BAD_ARGUMENT;                                    \
        while (status == FW_OK && calls-- > 0) {                                                   \
            status = call;                                                                         \
        }                                                                                          \
        return status;                                                                             \
    }                                                                                              \
    fw_status name##_make(scene *scene, int32_t count);                                            \
    fw_status name##_make(scene *scene, int32_t count)

static void *zeros(int32_t count, size_t size) {
    void *block = calloc((size_t)count, size);
    if (!block) {
        abort();
    }
    return block;
}

/* Ground with a pillar in every block of 8 by 8 cells. A failure shows in the next call. */
static fw_grid *pillared_grid(void) {
    fw_grid *grid = NULL;
    fw_grid_create(&(fw_grid_desc){SIDE, SIDE}, &grid);
    for (int32_t y = 1; y < SIDE; y += 8) {
        for (int32_t x = 1; x < SIDE; x += 8) {
            fw_grid_set(grid, (fw_cell){x, y}, FW_BLOCKED);
        }
    }
    return grid;
}

/* Scattered cells in the even rows, which have no pillars. The first 32,768 all differ. */
static fw_cell open_cell(int32_t index) {
    int32_t place = index * 7919 % (SIDE * SIDE / 2);
    return (fw_cell){place % SIDE, place / SIDE * 2};
}

BATCH(paths,
      fw_search_find_many(scene->object, scene->inputs, count, scene->outputs, scene->statuses)) {
    fw_query *queries = zeros(count, sizeof *queries);
    fw_path *paths = zeros(count, sizeof *paths);
    for (int32_t i = 0; i < count; i++) {
        queries[i] = (fw_query){open_cell(i), open_cell(i + 1)};
        paths[i] = (fw_path){zeros(PATH_CELLS, sizeof(fw_cell)), PATH_CELLS};
    }
    fw_search *search = NULL;
    fw_status status = fw_search_create(&(fw_search_desc){pillared_grid()}, &search);
    *scene = (struct scene){search, queries, paths, zeros(count, sizeof(fw_status))};
    return status;
}

BATCH(fields, fw_field_next_many(scene->object, scene->inputs, count, scene->outputs)) {
    fw_cell *cells = zeros(count, sizeof *cells);
    for (int32_t i = 0; i < count; i++) {
        cells[i] = open_cell(i);
    }
    fw_field *field = NULL;
    fw_field_create(&(fw_field_desc){pillared_grid()}, &field);
    *scene = (struct scene){field, cells, zeros(count, sizeof *cells)};
    return fw_field_build(field, &(fw_field_query){cells, 1});
}

BATCH(agents, fw_agents_step_all(scene->object, scene->inputs, 1)) {
    static const fw_state states[] = {{"patrol"}, {"chase"}};
    static const fw_transition transitions[] = {{"patrol", "chase", "see"},
                                                {"chase", "patrol", .after = 8}};
    uint32_t *percepts = zeros(count, sizeof *percepts);
    for (int32_t i = 0; i < count; i++) {
        percepts[i] = i % 3 == 0;
    }
    fw_brain *brain = NULL;
    fw_agents *agents = NULL;
    fw_chart_create(&(fw_chart_desc){states, 2, transitions, 2, {"see"}}, &brain, NULL);
    fw_status status = fw_agents_create(&(fw_agents_desc){brain, count}, &agents);
    *scene = (struct scene){agents, percepts};
    return status;
}

BATCH(bullets, fw_bullets_step(scene->object, (fw_vec2){0, 0})) {
    fw_bullets *bullets = NULL;
    fw_bullets_create(&(fw_bullets_desc){count, {-1000, -1000, 2000, 2000}}, &bullets);
    *scene = (struct scene){bullets};
    return fw_bullets_fire(bullets, &(fw_volley){count, .spread = 2 * FW_PI, .speed = 1},
                           (fw_vec2){0, 0}, (fw_vec2){0, 0});
}

/* Bodies that walk along the floor of a level two tiles high. */
BATCH(bodies, fw_body_move_many(scene->object, scene->outputs, count)) {
    uint8_t *tiles = zeros(2 * SIDE, 1);
    for (int32_t x = 0; x < SIDE; x++) {
        tiles[SIDE + x] = FW_TILE_SOLID;
    }
    fw_level *level = zeros(1, sizeof *level);
    *level = (fw_level){tiles, .width = SIDE, .height = 2, .tile_size = TILE};
    fw_body *bodies = zeros(count, sizeof *bodies);
    for (int32_t i = 0; i < count; i++) {
        fw_rect box = {(float)(open_cell(i).x * TILE) / 2, 0, TILE, TILE};
        bodies[i] = (fw_body){fw_box_from_rect(box), .velocity = {3, 1}};
    }
    *scene = (struct scene){level, .outputs = bodies};
    return FW_OK;
}

BATCH(crowd, fw_crowd_step(scene->object)) {
    fw_crowd *crowd = NULL;
    fw_status status = fw_crowd_create(
        &(fw_crowd_desc){pillared_grid(), count, .field_budget = SIDE * SIDE}, &crowd);
    for (int32_t i = 0; i < count && status == FW_OK; i++) {
        status = fw_crowd_add(crowd, &(fw_crowd_agent){open_cell(i)}, NULL);
    }
    *scene = (struct scene){crowd};
    return status == FW_OK ? fw_crowd_set_goal(crowd, 0, &(fw_crowd_goal){open_cell(0)}) : status;
}
