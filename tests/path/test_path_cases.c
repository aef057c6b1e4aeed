/* Small model-written cases, after faults and wishes reported against other pathfinders. */
#include "support/test.h"

#include "foewit/field.h"
#include "foewit/range.h"

#include <jansson.h>

enum { ROOM = 64, CASE_COUNT = 21 };

typedef struct path_case {
    const json_t *json, *options;
    fw_grid *grid;
    fw_search *search;
    fw_query query;
    fw_cell goals[ROOM], cells[ROOM];
    fw_path path;
} path_case;

static int32_t integer_at(const json_t *array, size_t index) {
    return (int32_t)json_integer_value(json_array_get(array, index));
}

static fw_cell cell_of(const json_t *pair) {
    return (fw_cell){integer_at(pair, 0), integer_at(pair, 1)};
}

static const json_t *option(const path_case *c, const char *name) {
    return json_object_get(c->options, name);
}

static uint8_t terrain_of(char symbol) {
    return symbol == '#' ? FW_BLOCKED : symbol == '.' ? 1 : (uint8_t)(symbol - '0');
}

static void make_grid(path_case *c) {
    const json_t *rows = json_object_get(c->json, "rows");
    const char *corners = json_string_value(json_object_get(c->json, "corner_cutting"));
    uint8_t terrain[ROOM];
    fw_movement unit = {.size = (int32_t)json_integer_value(json_object_get(c->json, "unit_size"))};
    fw_grid_desc desc = {
        .width = (int32_t)json_string_length(json_array_get(rows, 0)),
        .height = (int32_t)json_array_size(rows),
        .terrain = terrain,
        .moves =
            json_integer_value(json_object_get(c->json, "moves")) == 4 ? FW_MOVES_4 : FW_MOVES_8,
        .corners = strcmp(corners, "always") == 0 ? FW_CORNERS_ALWAYS : FW_CORNERS_NEVER,
        .wrap_x = json_is_true(option(c, "wrap_x")),
        .classes = &unit,
        .class_count = 1};
    for (int32_t i = 0; i < desc.width * desc.height; i++) {
        terrain[i] =
            terrain_of(json_string_value(json_array_get(rows, i / desc.width))[i % desc.width]);
    }
    assert_ok(fw_grid_create(&desc, &c->grid));
    size_t i;
    const json_t *item;
    json_array_foreach(option(c, "forbidden_steps"), i, item) {
        fw_cell from = cell_of(json_array_get(item, 0)), to = cell_of(json_array_get(item, 1));
        bool back_is_open = fw_grid_step_cost(c->grid, 0, to, from) > 0;
        assert_ok(
            fw_grid_set_edge(c->grid, to, from, back_is_open ? FW_EDGE_ONE_WAY : FW_EDGE_WALL));
    }
    json_array_foreach(option(c, "portals"), i, item) {
        assert_ok(fw_grid_set_portal(c->grid, cell_of(json_array_get(item, 0)),
                                     cell_of(json_array_get(item, 1)), integer_at(item, 2)));
    }
}

static void make_query(path_case *c) {
    c->goals[0] = cell_of(json_object_get(c->json, "goal"));
    c->query = (fw_query){.start = cell_of(json_object_get(c->json, "start")),
                          .goal = c->goals[0],
                          .partial = json_is_true(option(c, "partial")),
                          .turn_cost = (float)json_number_value(option(c, "turn_cost"))};
    size_t i;
    const json_t *item;
    json_array_foreach(option(c, "extra_goals"), i, item) {
        c->goals[i + 1] = cell_of(item);
        c->query.goals = c->goals;
        c->query.goal_count = (int32_t)i + 2;
    }
    c->path = (fw_path){.cells = c->cells, .capacity = ROOM};
}

static fw_status ask(path_case *c) {
    int32_t budget = (int32_t)json_integer_value(option(c, "expansions_per_call"));
    if (budget == 0) {
        return fw_search_find(c->search, &c->query, &c->path);
    }
    assert_ok(fw_search_begin(c->search, &c->query));
    fw_status status = FW_PENDING;
    for (int32_t calls = 0; status == FW_PENDING && calls < ROOM; calls++) {
        status = fw_search_step(c->search, budget, &c->path);
    }
    return status;
}

static void check_end(const path_case *c, fw_cell end) {
    assert_memory_equal(&c->cells[c->path.count - 1], &end, sizeof end);
}

static void check_answer(path_case *c, const char *cost_key) {
    const json_t *cost = json_object_get(c->json, cost_key);
    const json_t *partial = json_object_get(c->json, "expected_partial");
    const json_t *goal = json_object_get(c->json, "expected_goal");
    assert_status(ask(c), partial ? FW_PARTIAL : json_is_null(cost) ? FW_UNREACHABLE : FW_OK);
    if (partial) {
        assert_near(c->path.cost, json_number_value(json_object_get(partial, "cost")), 1e-5);
        check_end(c, cell_of(json_object_get(partial, "end")));
    } else if (!json_is_null(cost)) {
        assert_near(c->path.cost, json_number_value(cost), 1e-5);
        check_end(c, goal ? cell_of(goal) : c->query.goal);
    }
}

static void check_field(const path_case *c) {
    fw_field *field;
    assert_ok(fw_field_create(&(fw_field_desc){.grid = c->grid}, &field));
    assert_ok(fw_field_build(field, &(fw_field_query){.sources = c->goals, .source_count = 1}));
    assert_near(fw_field_distance(field, c->query.start), c->path.cost, 1e-5);
    fw_field_destroy(field);
}

static void check_range(const path_case *c) {
    fw_range *range;
    assert_ok(fw_range_create(&(fw_range_desc){.grid = c->grid}, &range));
    float allowance = (float)json_number_value(option(c, "range"));
    assert_ok(
        fw_range_find(range, &(fw_range_query){.start = c->query.start, .allowance = allowance}));
    const json_t *expected = json_object_get(c->json, "expected_reachable");
    int32_t count;
    fw_range_cells(range, &count);
    assert_int_equal(count, json_array_size(expected));
    for (int32_t i = 0; i < count; i++) {
        assert_true(fw_range_contains(range, cell_of(json_array_get(expected, (size_t)i))));
    }
    fw_range_destroy(range);
}

/* What two of the cases say only in their notes. */
static void check_notes(path_case *c) {
    const char *id = json_string_value(json_object_get(c->json, "id"));
    if (strcmp(id, "start-blocked") == 0) {
        assert_int_equal(c->path.shortfall, FW_SHORTFALL_START_BLOCKED);
        c->query.leave_blocked_start = true;
        assert_ok(ask(c));
        assert_near(c->path.cost, 4, 0);
    } else if (strcmp(id, "one-way") == 0) {
        c->query = (fw_query){.start = c->query.goal, .goal = c->query.start};
        assert_ok(ask(c));
        assert_near(c->path.cost, 3, 0);
    }
}

static void run_case(void **state) {
    path_case c = {.json = *state, .options = json_object_get(*state, "options")};
    make_grid(&c);
    make_query(&c);
    assert_ok(fw_search_create(&(fw_search_desc){.grid = c.grid}, &c.search));
    for (json_int_t i = 0; i <= json_integer_value(option(&c, "repeat")); i++) {
        check_answer(&c, "expected_cost");
        assert_ok(fw_grid_prepare(c.grid));
    }
    size_t i;
    const json_t *edit;
    json_array_foreach(option(&c, "edits"), i, edit) {
        char symbol = json_string_value(json_array_get(edit, 2))[0];
        assert_ok(fw_grid_set(c.grid, cell_of(edit), terrain_of(symbol)));
        check_answer(&c, "expected_cost_after_edits");
    }
    if (option(&c, "use_field")) {
        check_field(&c);
    }
    if (option(&c, "range")) {
        check_range(&c);
    }
    check_notes(&c);
    fw_search_destroy(c.search);
    fw_grid_destroy(c.grid);
}

int main(void) {
    json_t *cases = json_load_file(SOURCE_FOLDER "/tests/fixtures/path-cases.json", 0, NULL);
    if (json_array_size(cases) != CASE_COUNT) {
        return 1;
    }
    struct CMUnitTest tests[CASE_COUNT];
    for (size_t i = 0; i < CASE_COUNT; i++) {
        json_t *one = json_array_get(cases, i);
        tests[i] = (struct CMUnitTest){json_string_value(json_object_get(one, "id")), run_case,
                                       .initial_state = one};
    }
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    json_decref(cases);
    return failures;
}
