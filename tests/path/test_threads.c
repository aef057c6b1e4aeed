/* Many threads on one grid, each with its own search. Meant for ThreadSanitizer too. */
#include "support/test.h"

#include "foewit/path.h"
#include "foewit/random.h"

#include <pthread.h>

enum { SIDE = 64, THREADS = 6, QUERIES = 120, ROOM = 512 };

typedef struct worker {
    const fw_grid *grid;
    const fw_query *queries;
    fw_status outcome, statuses[QUERIES];
    fw_path paths[QUERIES];
    fw_cell cells[QUERIES][ROOM];
} worker;

static void *answer_all(void *argument) {
    worker *self = argument;
    for (int32_t i = 0; i < QUERIES; i++) {
        self->paths[i] = (fw_path){.cells = self->cells[i], .capacity = ROOM};
    }
    fw_search *search;
    self->outcome = fw_search_create(&(fw_search_desc){.grid = self->grid}, &search);
    if (self->outcome == FW_OK) {
        self->outcome =
            fw_search_find_many(search, self->queries, QUERIES, self->paths, self->statuses);
    }
    fw_search_destroy(search);
    return NULL;
}

static void check_threads_agree(const fw_grid *grid, const fw_query *queries) {
    static worker workers[THREADS + 1];
    pthread_t threads[THREADS];
    for (int32_t i = 0; i < THREADS; i++) {
        workers[i] = (worker){.grid = grid, .queries = queries};
        assert_int_equal(pthread_create(&threads[i], NULL, answer_all, &workers[i]), 0);
    }
    for (int32_t i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    }
    worker *alone = &workers[THREADS];
    *alone = (worker){.grid = grid, .queries = queries};
    answer_all(alone);
    for (int32_t i = 0; i < THREADS; i++) {
        assert_ok(workers[i].outcome);
        assert_memory_equal(workers[i].statuses, alone->statuses, sizeof alone->statuses);
        assert_memory_equal(workers[i].cells, alone->cells, sizeof alone->cells);
    }
}

TEST(threads_get_the_answers_of_one_thread) {
    static const int32_t even[] = {FW_BLOCKED, 1, 1}, uneven[] = {FW_BLOCKED, 1, 4};
    static const fw_movement classes[] = {{even}, {uneven}, {uneven, .size = 2}};
    static uint8_t terrain[SIDE * SIDE];
    fw_random random = fw_random_seed(1);
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        terrain[i] = fw_random_chance(&random, 0.1f) ? 0 : 1 + i / 5 % 2;
    }
    fw_query queries[QUERIES];
    for (int32_t i = 0; i < QUERIES; i++) {
        int32_t from = (int32_t)fw_random_below(&random, SIDE * SIDE);
        int32_t to = (int32_t)fw_random_below(&random, SIDE * SIDE);
        queries[i] =
            (fw_query){{from % SIDE, from / SIDE}, {to % SIDE, to / SIDE}, i % 3,
                       .in_sight = i % 7 == 0,     .partial = i % 2,       .smooth = i % 5 == 0,
                       .turn_cost = i % 11 == 0};
    }
    fw_grid *grid;
    assert_ok(fw_grid_create(&(fw_grid_desc){SIDE, SIDE, terrain, .classes = classes,
                                             .class_count = 3, .terrain_count = 3},
                             &grid));
    check_threads_agree(grid, queries);
    assert_ok(fw_grid_prepare(grid));
    check_threads_agree(grid, queries);
    assert_ok(fw_grid_set(grid, (fw_cell){SIDE / 2, SIDE / 2}, 0));
    assert_ok(fw_grid_set_portal(grid, (fw_cell){1, 1}, (fw_cell){SIDE - 2, SIDE - 2}, 1));
    check_threads_agree(grid, queries);
    fw_grid_destroy(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_get_the_answers_of_one_thread)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
