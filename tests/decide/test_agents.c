/* What charts and trees share: nesting, copies, saves, reloads, diagrams and the
 * decision workload. */
#include "decide/diary.h"
#include "foewit/expr.h"

#include "../../bench/decision_workload.h"

#include <stdlib.h>

static const char outer_chart[] =
    "<datamodel><data id='hits' expr='1'/><data id='mood' expr='\"calm\" + 1'/></datamodel>"
    "<state id='alive'><onentry><send event='bored' delay='9s'/></onentry><history id='before' "
    "type='deep'/>"
    "<state id='a'><transition event='tick' cond='p' target='fight'/></state>"
    "<state id='fight'><transition event='done.state.fight' target='a'/></state>"
    "<transition event='stun' target='b'/></state>"
    "<state id='b'><transition event='tick' cond='time > 1 + random()' target='before'/></state>";

/* A chart whose state runs a tree, whose leaf runs a chart. */
typedef struct family {
    fw_brain *inner, *tree, *outer;
} family;

static fw_status family_load(family *brains) {
    fw_bindings bindings = diary_bindings();
    fw_behavior behaviors[5] = {bindings.behaviors[0], bindings.behaviors[1], bindings.behaviors[2],
                                bindings.behaviors[3]};
    fw_status status =
        diary_load_chart("<state id='d'><transition event='hit' target='end'><script>hits += "
                         "1</script></transition></state><final id='end'/>",
                         NULL, &brains->inner, NULL);
    bindings.behaviors = behaviors;
    bindings.behavior_count = LENGTH(behaviors);
    behaviors[4] = (fw_behavior){"Combo", .brain = brains->inner};
    status = status
                 ? status
                 : diary_load_tree("<Sequence><c/><Combo/><Script code='hits *= 10'/></Sequence>",
                                   &bindings, &brains->tree, NULL);
    behaviors[4] = (fw_behavior){"fight", .brain = brains->tree};
    return status ? status : diary_load_chart(outer_chart, &bindings, &brains->outer, NULL);
}

static void family_open(diary *book, family *brains) {
    assert_ok(family_load(brains));
    diary_open(book, brains->outer);
}

static void family_close(diary *book, family *brains) {
    diary_close(book);
    fw_brain_destroy(brains->tree);
    fw_brain_destroy(brains->inner);
}

static void play_to_the_combo(diary *book) {
    assert_string_equal(diary_step(book, P, 1), "+a -a +c c");
    assert_string_equal(diary_send(book, "stun"), "-c +b");
    book->results[2] = FW_SUCCESS;
    assert_string_equal(diary_step(book, 0, 5), "-b +c c -c +d d");
}

static void play_from_the_combo(diary *book) {
    assert_string_equal(diary_step(book, 0, 1), "d");
    assert_string_equal(diary_send(book, "hit"), "-d");
    assert_string_equal(diary_step(book, 0, 1), "+a");
    assert_true(diary_variable(book, "hits") == 20);
    assert_string_equal(fw_agents_text(book->agents, diary_variable(book, "mood")), "calm1");
}

TEST(brains_nest_and_roll_back_together) {
    diary book;
    family brains;
    family_open(&book, &brains);
    play_to_the_combo(&book);
    fw_stream *snapshot;
    assert_ok(fw_stream_create(NULL, &snapshot));
    assert_ok(fw_agents_snapshot(book.agents, snapshot));
    uint64_t hash = fw_agents_hash(book.agents);
    play_from_the_combo(&book);
    assert_int_not_equal(fw_agents_hash(book.agents), hash);
    assert_ok(fw_agents_restore(book.agents, snapshot));
    assert_int_equal(fw_agents_hash(book.agents), hash);
    play_from_the_combo(&book);
    assert_status(fw_agents_restore(book.agents, snapshot), FW_BAD_DATA);
    fw_stream_destroy(snapshot);
    family_close(&book, &brains);
}

TEST(the_first_saved_format_still_loads_and_damage_is_refused) {
    diary book;
    family brains;
    family_open(&book, &brains);
    fw_stream *saved, *changed;
    assert_ok(
        fw_source_read(&(fw_source){SOURCE_FOLDER "/tests/fixtures/agents-v1.bin"}, &saved, NULL));
    assert_ok(fw_agents_load(book.agents, saved, NULL));
    assert_string_equal(diary_read(&book), "");
    uint64_t hash = fw_agents_hash(book.agents);
    for (size_t size = 0; size < fw_stream_size(saved); size += 7) {
        assert_ok(fw_stream_create(&(fw_stream_desc){fw_stream_data(saved), size}, &changed));
        assert_status(fw_agents_load(book.agents, changed, NULL), FW_BAD_DATA);
        fw_stream_destroy(changed);
    }
    fw_stream_clear(saved);
    fw_stream_end_record(saved, fw_stream_begin_record(saved, "AGNT", 2));
    assert_status(fw_agents_load(book.agents, saved, NULL), FW_NEWER_VERSION);
    assert_int_equal(fw_agents_hash(book.agents), hash);
    play_from_the_combo(&book);
    fw_stream_destroy(saved);
    family_close(&book, &brains);
}

static const char *reload(diary *book, const char *xml) {
    fw_brain *next;
    assert_ok((strstr(xml, "<state") ? diary_load_chart : diary_load_tree)(xml, NULL, &next, NULL));
    assert_ok(fw_agents_reload(book->agents, next));
    fw_brain_destroy(book->brain);
    book->brain = next;
    return diary_read(book);
}

TEST(a_reloaded_chart_keeps_states_timers_and_variables_by_name) {
    diary book;
    diary_open_chart(
        &book, "<state id='a'><onentry><script>n = 4</script></onentry><state id='b'/></state>");
    diary_step(&book, 0, 1);
    diary_step(&book, 0, 9);
    assert_string_equal(
        reload(
            &book,
            "<datamodel><data id='m' expr='2'/><data id='n' expr='1'/></datamodel><state id='e'/>"
            "<parallel id='c'><state id='d'/><state id='b'><transition event='tick' cond='time > "
            "10' target='e'/></state></parallel>"),
        "-a +c +d");
    assert_true(diary_variable(&book, "n") == 4 && diary_variable(&book, "m") == 2);
    assert_string_equal(diary_step(&book, 0, 1), "c d b");
    assert_string_equal(diary_step(&book, 0, 1), "-b -d -c +e e");
    assert_string_equal(reload(&book, "<state id='f'/>"), "-e +f");
    diary_close(&book);
}

TEST(a_timeout_that_a_reload_puts_over_a_running_action_counts_from_then) {
    diary book;
    diary_open_tree(&book, "<a/>");
    assert_string_equal(diary_step(&book, 0, 50), "+a a");
    assert_string_equal(reload(&book, "<Timeout ticks='3'><a/></Timeout>"), "");
    assert_string_equal(diary_step(&book, 0, 2), "a");
    assert_string_equal(diary_step(&book, 0, 1), "-a");
    diary_close(&book);
}

#define PATROL_GIVEN(arguments)                                                                    \
    "<root main_tree_to_execute='Main'><BehaviorTree ID='Main'><SubTree ID='Patrol' " arguments    \
    "/></BehaviorTree><BehaviorTree ID='Patrol'><Script code='laps -= 1; @pace := speed'/>"        \
    "</BehaviorTree></root>"

TEST(a_reload_takes_up_the_edited_arguments_of_a_subtree) {
    diary book;
    diary_open_tree(&book, PATROL_GIVEN("speed='5' laps='3'"));
    diary_step(&book, 0, 1);
    reload(&book, PATROL_GIVEN("speed='7' laps='9'"));
    diary_step(&book, 0, 1);
    assert_true(diary_variable(&book, "pace") == 7);
    assert_true(diary_variable(&book, "Patrol/laps") == 1);
    diary_close(&book);
}

TEST(a_reloaded_tree_keeps_its_running_action) {
    diary book;
    diary_open_tree(&book, "<Sequence><ask/><a/></Sequence>");
    assert_string_equal(diary_step(&book, 0, 1), "? +a a");
    assert_string_equal(
        reload(&book, "<Sequence><b/><ask/><Inverter><a/></Inverter><c/></Sequence>"), "");
    book.results[0] = FW_FAILURE;
    assert_string_equal(diary_step(&book, 0, 1), "a -a +c c");
    assert_string_equal(reload(&book, "<Sequence><b/></Sequence>"), "-c");
    assert_string_equal(diary_step(&book, 0, 1), "+b b");
    diary_close(&book);
}

TEST(state_can_live_in_the_callers_memory) {
    diary book;
    diary_open_chart(&book,
                     "<state id='a'><transition event='go' target='b'/></state><state id='b'/>");
    uint64_t first[2] = {0}, second[2];
    assert_status(fw_agents_attach(book.agents, first, 8), FW_BUFFER_TOO_SMALL);
    assert_ok(fw_agents_attach(book.agents, first, sizeof first));
    assert_ok(fw_agents_start(book.agents, 0));
    memcpy(second, first, sizeof first);
    assert_string_equal(diary_send(&book, "go"), "+a -a +b");
    assert_ok(fw_agents_attach(book.agents, second, sizeof second));
    assert_string_equal(diary_step(&book, 0, 1), "a");
    diary_close(&book);
}

static fw_status load_run_and_reload(fw_allocator allocator) {
    static const char chart[] =
        "<scxml><state id='fight'><onentry><send event='e' delay='1s'/></onentry></state></scxml>";
    static const fw_node nodes[] = {
        {0, "Sequence"}, {1, "Script", "code=\"x := 'y'\""}, {1, "Sleep", "ticks=5"}};
    fw_brain *tree, *outer = NULL;
    fw_agents *agents = NULL;
    fw_status status =
        fw_tree_create(&(fw_tree_desc){nodes, 3, .allocator = allocator}, &tree, NULL);
    fw_bindings bindings = {.behaviors = &(fw_behavior){"fight", .brain = tree}, 1};
    fw_source source = {"chart", chart, sizeof chart - 1, .allocator = allocator};
    status = status ? status : fw_scxml_load(&source, &bindings, &outer, NULL);
    status = status
                 ? status
                 : fw_agents_create(&(fw_agents_desc){outer, 2, .allocator = allocator}, &agents);
    status = status ? status : fw_agents_step_all(agents, NULL, 1);
    if (status == FW_OK) {
        uint64_t hash = fw_agents_hash(agents);
        status = fw_agents_reload(agents, outer);
        assert_int_equal(fw_agents_hash(agents), hash);
        assert_ok(fw_agents_step_all(agents, NULL, 1));
    }
    fw_agents_destroy(agents);
    fw_brain_destroy(outer);
    fw_brain_destroy(tree);
    return status;
}

TEST(out_of_memory_is_reported_and_changes_nothing) {
    fail_each_allocation(load_run_and_reload);
}

static uint32_t run_workload(fw_status (*make)(fw_brain **), const uint8_t *percepts, int ticks,
                             bool batched, size_t most_bytes) {
    static uint32_t wide[WORKLOAD_AGENTS];
    static body bodies[WORKLOAD_AGENTS];
    memset(bodies, 0, sizeof bodies);
    allocation_count count = {0};
    fw_brain *brain;
    fw_agents *agents;
    assert_ok(make(&brain));
    assert_ok(
        fw_agents_create(&(fw_agents_desc){brain, WORKLOAD_AGENTS, bodies, .rest_on_entry = true,
                                           .allocator = counting_allocator(&count)},
                         &agents));
    int64_t allocations = count.calls;
    for (int tick = 0; tick < ticks; tick++) {
        assert_ok(workload_tick(agents, WORKLOAD_AGENTS, percepts + tick * WORKLOAD_AGENTS,
                                batched ? wide : NULL));
    }
    assert_int_equal(count.calls, allocations);
    assert_true(fw_agents_state_size(agents) <= most_bytes);
    fw_agents_destroy(agents);
    fw_brain_destroy(brain);
    return workload_checksum(bodies, WORKLOAD_AGENTS);
}

TEST(the_decision_workload_gives_its_checksums_without_allocating) {
    static uint8_t percepts[WORKLOAD_AGENTS * WORKLOAD_TICKS];
    workload_percepts(percepts, WORKLOAD_AGENTS, WORKLOAD_TICKS);
    assert_int_equal(run_workload(workload_machine, percepts, WORKLOAD_TICKS, true, 16),
                     MACHINE_CHECKSUM);
    assert_int_equal(run_workload(workload_machine, percepts, WORKLOAD_TICKS, false, 16),
                     MACHINE_CHECKSUM);
    assert_int_equal(run_workload(workload_tree, percepts, WORKLOAD_TICKS, true, 64),
                     TREE_CHECKSUM);
    assert_int_equal(run_workload(workload_tree, percepts, 50, false, 64), 0x8db32316);
}

TEST(a_diagram_stays_in_its_area_and_always_shows_the_running_leaf) {
    fw_node nodes[400] = {{0, "Sequence"}};
    for (int i = 1; i < LENGTH(nodes); i++) {
        nodes[i] = (fw_node){1, i == 300 ? "a" : "AlwaysSuccess"};
    }
    diary book;
    assert_ok(
        fw_tree_create(&(fw_tree_desc){nodes, LENGTH(nodes), diary_bindings()}, &book.brain, NULL));
    diary_open(&book, book.brain);
    diary_step(&book, 0, 1);
    fw_draw_list *list;
    assert_ok(fw_draw_list_create(&(fw_draw_list_desc){1000, 1000}, &list));
    fw_agents_draw(book.agents, 0, (fw_rect){100, 100, 400, 480}, list);
    int32_t count, shown = 0;
    const fw_draw_command *commands = fw_draw_list_commands(list, &count);
    for (const fw_draw_command *it = commands; it < commands + count; it++) {
        assert_true(it->a.x >= 100 && it->a.x <= 500 && it->a.y >= 100 && it->a.y <= 580);
        shown += it->kind == FW_DRAW_TEXT && !strcmp(it->text, "a") && it->size >= 11;
    }
    assert_int_equal(shown, 1);
    fw_draw_list_destroy(list);
    diary_close(&book);
}

TEST(a_diagram_gives_a_long_guard_a_row_of_its_own) {
    static const char guard[] = "p || q || r || (time > 1000 || time == 1)";
    diary book;
    diary_open_chart(&book,
                     "<state><transition event='e' target='somewhere_else' cond='p || q || r || "
                     "(time > 1000 || time == 1)'/></state><state id='somewhere_else'/>");
    fw_draw_list *list;
    assert_ok(fw_draw_list_create(&(fw_draw_list_desc){400, 400}, &list));
    fw_agents_draw(book.agents, 0, (fw_rect){0, 0, 400, 400}, list);
    int32_t count, guards = 0, targets = 0;
    const fw_draw_command *commands = fw_draw_list_commands(list, &count);
    for (const fw_draw_command *it = commands; it < commands + count; it++) {
        guards += it->kind == FW_DRAW_TEXT && strstr(it->text, guard);
        targets += it->kind == FW_DRAW_TEXT && !strcmp(it->text, "somewhere_else");
    }
    assert_int_equal(guards, 1);
    assert_int_equal(targets, 2);
    fw_draw_list_destroy(list);
    diary_close(&book);
}

enum { HERD = 4 };

static void warn_the_rest(void *user, const fw_call *call) {
    (void)user;
    for (int32_t other = 0; other < HERD; other++) {
        assert_ok(fw_agents_send(call->owner, other, "alarm", 0));
    }
}

static void note_behavior(void *user, const fw_call *call) {
    for (int32_t i = 0; i < call->count; i++) {
        int32_t *story = (int32_t *)user + call->agents[i];
        *story = *story * 10 + call->behavior + 1;
    }
}

TEST(agents_that_another_moves_during_a_batch_are_updated_once_where_they_are) {
    static const fw_behavior behaviors[] = {
        {"graze", note_behavior}, {"call", note_behavior, warn_the_rest}, {"flee", note_behavior}};
    static const fw_state states[] = {{"graze"}, {"call"}, {"flee"}};
    static const fw_transition transitions[] = {{"graze", "call", "see"},
                                                {"graze", "flee", .event = "alarm"},
                                                {"flee", "graze", .after = 2}};
    fw_brain *brain;
    fw_agents *agents;
    int32_t stories[HERD] = {0};
    assert_ok(fw_chart_create(&(fw_chart_desc){states, 3, transitions, 3, {"see", behaviors, 3}},
                              &brain, NULL));
    assert_ok(fw_agents_create(&(fw_agents_desc){brain, HERD, stories}, &agents));
    for (int step = 0; step < 4; step++) {
        assert_ok(fw_agents_step_all(agents, (uint32_t[HERD]){0, step == 1, step == 1, 0}, 1));
    }
    assert_memory_equal(stories, ((int32_t[HERD]){1331, 1222, 1331, 1331}), sizeof stories);
    fw_agents_destroy(agents);
    fw_brain_destroy(brain);
}

TEST(attached_agents_have_luck_of_their_own) {
    enum { COUNT = 400, WORDS = 8 };
    static const fw_state states[] = {{"calm"}, {"angry"}};
    static const fw_transition rare = {"calm", "angry", .chance = 0.1f};
    static uint64_t memory[COUNT * WORDS];
    fw_brain *brain;
    fw_agents *own, *attached, *one;
    assert_ok(fw_chart_create(&(fw_chart_desc){states, 2, &rare, 1}, &brain, NULL));
    assert_ok(fw_agents_create(&(fw_agents_desc){brain, COUNT, .seed = 7}, &own));
    assert_ok(fw_agents_create(&(fw_agents_desc){brain, COUNT, .seed = 7}, &attached));
    assert_ok(fw_agents_create(&(fw_agents_desc){brain, 1}, &one));
    assert_ok(fw_agents_attach(attached, memory, sizeof memory));
    int angry = 0;
    for (int32_t i = 0; i < COUNT; i++) {
        uint64_t mind[WORDS] = {0};
        assert_ok(fw_agents_start(attached, i));
        assert_ok(fw_agents_attach(one, mind, sizeof mind));
        assert_ok(fw_agents_seed(one, 0, (uint64_t)i));
        assert_ok(fw_agents_start(one, 0));
        assert_ok(fw_agents_step(one, 0, 0, 1));
        angry += fw_agents_leaf(one, 0) == fw_brain_find_part(brain, "angry");
        assert_ok(fw_agents_start(own, i));
    }
    assert_in_range(angry, 20, 60);
    assert_ok(fw_agents_step_all(own, NULL, 1));
    assert_ok(fw_agents_step_all(attached, NULL, 1));
    assert_int_equal(fw_agents_hash(attached), fw_agents_hash(own));
    assert_status(fw_agents_seed(one, 1, 0), FW_BAD_ARGUMENT);
    fw_agents_destroy(own);
    fw_agents_destroy(attached);
    fw_agents_destroy(one);
    fw_brain_destroy(brain);
}

enum { HORDE = 100000 };

static void raise_alarm(void *user, const fw_call *call) {
    (void)user;
    for (int32_t agent = 0; agent < HORDE; agent++) {
        assert_ok(fw_agents_send(call->owner, agent, "alarm", 0));
    }
}

static void finish_at_once(void *user, const fw_call *call) {
    (void)user;
    memset(call->results, FW_SUCCESS, (size_t)call->count);
}

TEST(one_agent_can_alert_a_horde) {
    static const fw_state states[] = {{"idle"}, {"shout"}, {"alert"}};
    static const fw_transition transitions[] = {{"idle", "shout", .event = "spotted"},
                                                {NULL, "alert", .event = "alarm"}};
    fw_bindings bindings = {NULL, &(fw_behavior){"shout", .enter = raise_alarm}, 1};
    fw_brain *brain;
    fw_agents *agents;
    assert_ok(fw_chart_create(&(fw_chart_desc){states, 3, transitions, 2, bindings}, &brain, NULL));
    assert_ok(fw_agents_create(&(fw_agents_desc){brain, HORDE}, &agents));
    assert_ok(fw_agents_send(agents, 0, "unheard", 0)); /* so that the ring starts part way round */
    assert_ok(fw_agents_send(agents, 0, "spotted", 0));
    for (int32_t agent = 0; agent < HORDE; agent++) {
        assert_int_equal(fw_agents_leaf(agents, agent), fw_brain_find_part(brain, "alert"));
    }
    fw_agents_destroy(agents);
    fw_brain_destroy(brain);
}

TEST(every_region_of_a_whole_batch_can_finish_in_one_step) {
    static const fw_state states[] = {{"all", NULL, FW_STATE_PARALLEL},
                                      {"a", "all"},
                                      {"b", "all"},
                                      {"c", "all"},
                                      {"d", "all"},
                                      {"e", "all"},
                                      {"over"}};
    static const fw_transition last = {"all", "over", .event = "done.state.e"};
    fw_behavior behaviors[5];
    for (int i = 0; i < 5; i++) {
        behaviors[i] = (fw_behavior){states[i + 1].name, finish_at_once};
    }
    fw_brain *brain;
    fw_agents *agents;
    assert_ok(
        fw_chart_create(&(fw_chart_desc){states, 7, &last, 1, {NULL, behaviors, 5}}, &brain, NULL));
    assert_ok(fw_agents_create(&(fw_agents_desc){brain, 1000}, &agents));
    assert_ok(fw_agents_step_all(agents, NULL, 1));
    assert_int_equal(fw_agents_leaf(agents, 999), fw_brain_find_part(brain, "over"));
    fw_agents_destroy(agents);
    fw_brain_destroy(brain);
}

/* The text is new to the brain, so keeping it and loading it both allocate. */
static fw_status carry_a_text_over(fw_allocator allocator) {
    fw_brain *brain;
    fw_agents *saved = NULL, *loaded = NULL;
    fw_stream *stream = NULL;
    double value = 0;
    assert_ok(diary_load_chart("<datamodel><data id='v' expr='0'/></datamodel><state/>", NULL,
                               &brain, NULL));
    int32_t variable = fw_brain_find_variable(brain, "v");
    fw_agents_desc desc = {brain, 1, .allocator = allocator};
    fw_status status = fw_agents_create(&desc, &saved);
    status = status ? status : fw_agents_create(&desc, &loaded);
    status = status ? status : fw_agents_start(saved, 0);
    status = status ? status : fw_agents_keep_text(saved, "north gate", &value);
    status = status ? status : fw_agents_set(saved, 0, variable, value);
    status = status ? status : fw_stream_create(&(fw_stream_desc){.allocator = allocator}, &stream);
    status = status ? status : fw_agents_save(saved, stream);
    status = status ? status : fw_agents_load(loaded, stream, NULL);
    if (status == FW_OK) {
        assert_string_equal(fw_agents_text(loaded, fw_agents_get(loaded, 0, variable)),
                            "north gate");
        assert_true(value == fw_expr_text("north gate"));
    }
    fw_stream_destroy(stream);
    fw_agents_destroy(loaded);
    fw_agents_destroy(saved);
    fw_brain_destroy(brain);
    return status;
}

TEST(a_kept_text_survives_a_save_unless_memory_runs_out) {
    fail_each_allocation(carry_a_text_over);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(brains_nest_and_roll_back_together),
        cmocka_unit_test(the_first_saved_format_still_loads_and_damage_is_refused),
        cmocka_unit_test(a_reloaded_chart_keeps_states_timers_and_variables_by_name),
        cmocka_unit_test(a_timeout_that_a_reload_puts_over_a_running_action_counts_from_then),
        cmocka_unit_test(a_reload_takes_up_the_edited_arguments_of_a_subtree),
        cmocka_unit_test(a_reloaded_tree_keeps_its_running_action),
        cmocka_unit_test(state_can_live_in_the_callers_memory),
        cmocka_unit_test(out_of_memory_is_reported_and_changes_nothing),
        cmocka_unit_test(the_decision_workload_gives_its_checksums_without_allocating),
        cmocka_unit_test(a_diagram_stays_in_its_area_and_always_shows_the_running_leaf),
        cmocka_unit_test(a_diagram_gives_a_long_guard_a_row_of_its_own),
        cmocka_unit_test(agents_that_another_moves_during_a_batch_are_updated_once_where_they_are),
        cmocka_unit_test(attached_agents_have_luck_of_their_own),
        cmocka_unit_test(one_agent_can_alert_a_horde),
        cmocka_unit_test(every_region_of_a_whole_batch_can_finish_in_one_step),
        cmocka_unit_test(a_kept_text_survives_a_save_unless_memory_runs_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
