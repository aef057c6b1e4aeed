#include "decide/diary.h"

#include <stdio.h>

/* Each step is "percepts and results: notes = status", where Sa makes `a` succeed in that step. */
static void expect(const char *xml, const char *const *steps) {
    diary book;
    diary_open_tree(&book, xml);
    for (; *steps; steps++) {
        const char *at = *steps;
        uint32_t percepts = 0;
        memset(book.results, 0, sizeof book.results);
        for (; *at != ':'; at++) {
            if (*at == 'S' || *at == 'F') {
                book.results[at[1] - 'a'] = *at == 'S' ? FW_SUCCESS : FW_FAILURE;
            }
            percepts |= *at >= 'p' && *at <= 'r' ? 1u << (*at - 'p') : 0;
        }
        char found[sizeof book.text + 8];
        const char *notes = diary_step(&book, percepts, 1);
        snprintf(found, sizeof found, "%s=%c", notes, "IRSFK"[fw_agents_result(book.agents, 0)]);
        if (strcmp(found, at + 1) != 0) {
            fail_msg("%s\nat \"%s\" gave \"%s\"", xml, *steps, found);
        }
    }
    diary_close(&book);
}

#define EXPECT(xml, ...) expect(xml, (const char *const[]){__VA_ARGS__, NULL})

TEST(sequences_resume_restart_or_remember) {
    EXPECT("<Sequence><p/><a/><b/></Sequence>", ":=F", "p:+a a=R", "Sa:a -a +b b=R", "Fb:b -b=F",
           ":=F");
    EXPECT("<Fallback><a/><b/></Fallback>", "Fa:+a a -a +b b=R", "Sb:b -b=S");
    EXPECT("<ReactiveSequence><ask/><p/><a/></ReactiveSequence>", "p:? +a a=R", "p:? a=R",
           "pSa:? a -a=S", "p:? +a a=R", ":? -a=F");
    EXPECT("<SequenceWithMemory><a/><b/></SequenceWithMemory>", "Sa:+a a -a=R", "Fb:+b b -b=F",
           "Sb:+b b -b=S", ":+a a=R");
}

TEST(a_displaced_action_is_halted_before_the_new_one_starts) {
    EXPECT("<ReactiveFallback><Sequence><p/><a/></Sequence><b _onHalted='log(\"halted\", "
           "1)'/></ReactiveFallback>",
           ":+b b=R", "p:-b halted: 1 +a a=R", ":a=R", "Fa:a -a +b b=R");
    EXPECT("<WhileDoElse><p/><a/><b/></WhileDoElse>", "p:+a a=R", ":-a +b b=R", "Sb:b -b=S");
    EXPECT("<IfThenElse><p/><a/><b/></IfThenElse>", "p:+a a=R", ":a=R", "Sa:a -a=S", ":+b b=R");
    EXPECT("<Switch2 variable='{v}' case_1='0' case_2='two'><a _post='v := \"two\"'/><b _post='v = "
           "5'/><c/></Switch2>",
           "Sa:+a a -a=S", "Fb:+b b -b=F", ":+c c=R");
}

TEST(parallels_count_their_children) {
    EXPECT("<Parallel><a/><b/></Parallel>", "Sa:+a a -a +b b=R", "Sb:b -b=S", ":+a a +b b=R",
           "Fa:a -a -b=F");
    EXPECT("<Parallel success_count='-2' failure_count='2'><a/><b/><c/></Parallel>",
           "FaSb:+a a -a +b b -b +c c=R", "Sc:c -c=S");
    EXPECT("<ParallelAll><a/><b/></ParallelAll>", "Fa:+a a -a +b b=R", "Sb:b -b=F");
    EXPECT("<TryCatch catch_on_halt='true' _while='!p'><a/><ask/></TryCatch>", "Fa:+a a -a ?=F",
           ":+a a=R", "p:-a ?=K");
}

TEST(loops_are_bounded_and_a_halt_resets_them) {
    EXPECT("<Repeat num_cycles='-1'><ask/></Repeat>", ":?=R", ":?=R");
    EXPECT("<Repeat num_cycles='2' _while='!p'><a/></Repeat>", ":+a a=R", "Sa:a -a +a a -a=S",
           "Sa:+a a -a=R", "p:=K", "Sa:+a a -a=R");
    EXPECT("<RetryUntilSuccessful num_attempts='2'><p/></RetryUntilSuccessful>", ":=R", ":=F",
           "p:=S");
    EXPECT("<KeepRunningUntilFailure><Inverter><p/></Inverter></KeepRunningUntilFailure>", ":=R",
           "p:=F");
    EXPECT("<RunOnce><ForceFailure><ask/></ForceFailure></RunOnce>", ":?=F", ":=K");
    EXPECT("<LoopString queue='x;y z' value='{v}'><Script code='log(\"\", v .. 1)'/></LoopString>",
           ":x1=R", ":y z1=R", ":=S");
}

TEST(time_comes_from_the_caller) {
    EXPECT("<Sleep msec='15'/>", ":=R", ":=R", ":=S", ":=R");
    EXPECT("<Delay ticks='2' _while='!p'><ask/></Delay>", ":=R", "p:=K", ":=R", ":=R", ":?=S");
    EXPECT("<Timeout ticks='2'><a/></Timeout>", ":+a a=R", ":a=R", ":-a=F");
    EXPECT("<Cooldown ticks='2'><ask/></Cooldown>", ":?=S", ":=F", ":?=S");
}

TEST(a_utility_selector_keeps_its_choice_within_its_inertia) {
    EXPECT(
        "<UtilitySelector inertia='1.5'><a _score='1'/><b _score='2*p + 3*q'/></UtilitySelector>",
        ":+a a=R", "p:a=R", "q:-a +b b=R", "qFb:b -b +a a=R", "qFa:a -a=F");
}

TEST(a_random_selector_follows_its_weights) {
    diary book;
    diary_open_tree(
        &book,
        "<RandomSelector><Script _weight='3' code='x += 1'/><AlwaysFailure/><Script code='y += 1'/>"
        "<Script _weight='0' code='x = 1e9'/></RandomSelector>");
    for (int i = 0; i < 4000; i++) {
        diary_step(&book, 0, 1);
    }
    assert_near(diary_variable(&book, "x"), 3000, 100);
    assert_near(diary_variable(&book, "x") + diary_variable(&book, "y"), 4000, 0);
    diary_close(&book);
}

TEST(loose_xml_that_behaviortree_cpp_takes_is_taken) {
    EXPECT("<!-- a -- b --><ask name=\"it's\"_skipIf='p && 1 < 2 &amp;&amp; !q'/>", ":?=S", "p:=K",
           "pq:?=S");
}

TEST(subtrees_have_their_own_blackboards) {
    EXPECT("<root><BehaviorTree ID='Show'><Script code='own += 1; log(\"\", in .. own .. "
           "@top)'/></BehaviorTree>"
           "<BehaviorTree ID='Main'><Sequence><Script code='top := 9; in := 1; own := 5'/><SubTree "
           "ID='Show' in='{top}'/>"
           "<SubTree ID='Show' in='x'/><SubTree ID='Show' _autoremap='true'/><SubTree "
           "ID='Show'/><SubTree ID='Show' in='{=}'/>"
           "</Sequence></BehaviorTree><TreeNodesModel><SubTree ID='Show'><input_port name='in' "
           "default='4'/></SubTree>"
           "</TreeNodesModel></root>",
           ":919 x19 169 419 119=S");
    EXPECT("<Sequence><SetBlackboard _skipIf='!p' output_key='v' value='1'/><SkipUnlessUpdated "
           "entry='{v}'><ask/>"
           "</SkipUnlessUpdated></Sequence>",
           ":=K", "p:?=S", ":=K");
}

/* Ticks the next child each time that it starts, after doubling its port into another. */
static fw_result take_turns(void *user, const fw_call *call) {
    (void)user;
    int32_t *turn = fw_tree_memory(call);
    assert_ok(fw_tree_write_port(call, 0, 1, 2 * fw_tree_read_port(call, 0, 0)));
    assert_status(fw_tree_write_port(call, 0, 0, 1), FW_BAD_ARGUMENT);
    assert_ok(fw_tree_halt_child(call, !(*turn % 2)));
    fw_tree_tick_child(call, *turn % 2);
    return ++*turn < 3 ? FW_RUNNING : FW_SUCCESS;
}

static fw_result never_stop(void *user, const fw_call *call) {
    (void)user;
    fw_result result = FW_SUCCESS;
    while (result == FW_SUCCESS) {
        result = fw_tree_tick_child(call, 0);
    }
    return result;
}

static fw_status load_with_own_nodes(const char *xml, fw_brain **brain, fw_error *error) {
    static const fw_port ports[] = {{"in", FW_TYPE_INTEGER, "21"}, {"out", FW_TYPE_NUMBER}};
    static const fw_variable variables[] = {{"label", .type = FW_TYPE_TEXT},
                                            {"TEN", 10, .constant = true},
                                            {"count", .type = FW_TYPE_INTEGER}};
    fw_bindings bindings = diary_bindings();
    fw_behavior behaviors[] = {bindings.behaviors[0],
                               bindings.behaviors[1],
                               {"Turns", .control = take_turns, .ports = ports, .port_count = 2},
                               {"Forever", .control = never_stop}};
    bindings = (fw_bindings){"p", behaviors, LENGTH(behaviors), variables, LENGTH(variables)};
    return diary_load_tree(xml, &bindings, brain, error);
}

TEST(users_nodes_have_typed_ports_and_bounded_work) {
    diary book;
    assert_ok(
        load_with_own_nodes("<Control ID='Turns' in='TEN' out='{x}'><a/><Action ID='b'/></Control>",
                            &book.brain, NULL));
    diary_open(&book, book.brain);
    assert_string_equal(diary_step(&book, 0, 1), "+a a");
    assert_string_equal(diary_step(&book, 0, 1), "-a +b b");
    assert_string_equal(diary_step(&book, 0, 1), "-b +a a -a");
    assert_true(diary_variable(&book, "x") == 20);
    assert_status(fw_agents_set(book.agents, 0, 2, 0.5), FW_BAD_ARGUMENT);
    diary_close(&book);
    assert_ok(load_with_own_nodes("<Fallback><Sequence><p/><Script code='count = "
                                  "0.5'/></Sequence><Forever><AlwaysSuccess/></Forever></Fallback>",
                                  &book.brain, NULL));
    diary_open(&book, book.brain);
    assert_status(fw_agents_step(book.agents, 0, P, 1), FW_BAD_DATA);
    assert_status(fw_agents_step(book.agents, 0, 0, 1), FW_OVER_LIMIT);
    diary_close(&book);
}

TEST(the_last_change_names_the_deciding_node) {
    diary book;
    diary_open_tree(&book, "<ReactiveFallback><ReactiveSequence><p/><a/></ReactiveSequence><q/><b/"
                           "></ReactiveFallback>");
    diary_step(&book, P, 1);
    diary_step(&book, 0, 1);
    fw_change change;
    assert_ok(fw_agents_last_change(book.agents, 0, &change));
    assert_int_equal(change.from, fw_brain_find_part(book.brain, "a"));
    assert_int_equal(change.to, fw_brain_find_part(book.brain, "b"));
    assert_string_equal(change.why, "p: failure");
    diary_close(&book);
}

static fw_status serve(void *user, const char *name, fw_stream *contents) {
    (void)user;
    static const char *const files[][2] = {
        {"ai/main.xml", "<root><include path='sub/one.xml'/><include "
                        "path='two.xml'/><BehaviorTree><SubTree ID='One'/></BehaviorTree></root>"},
        {"ai/sub/one.xml", "<root><include path='../two.xml'/><BehaviorTree ID='One'><SubTree "
                           "ID='Two'/></BehaviorTree></root>"},
        {"ai/two.xml", "<root><BehaviorTree ID='Two'>\n<a/></BehaviorTree></root>"},
        {"ai/loop.xml", "<root><include path='./loop.xml'/></root>"},
    };
    for (int i = 0; i < LENGTH(files); i++) {
        if (!strcmp(name, files[i][0])) {
            return fw_stream_print(contents, "%s", files[i][1]);
        }
    }
    return FW_IO_ERROR;
}

static fw_status load_with_includes(fw_allocator allocator) {
    fw_bindings bindings = diary_bindings();
    fw_brain *brain;
    fw_status status =
        fw_tree_xml_load(&(fw_source){"ai/main.xml", .read = serve, .allocator = allocator},
                         &bindings, &brain, NULL);
    assert_int_equal(fw_brain_part_count(brain), status == FW_OK ? 4 : 0);
    fw_brain_destroy(brain);
    return status;
}

TEST(includes_are_found_beside_their_file) {
    fail_each_allocation(load_with_includes);
    fw_brain *brain;
    fw_error error;
    fw_tree_xml_load(&(fw_source){"ai/main.xml", .read = serve}, NULL, &brain, &error);
    assert_contains(error.message, "ai/two.xml:2: unknown node \"a\"");
    fw_tree_xml_load(&(fw_source){"ai/loop.xml", .read = serve}, NULL, &brain, &error);
    assert_contains(error.message, "includes itself");
}

TEST(what_is_wrong_or_unsupported_is_named_with_its_line) {
    static const char *const cases[][2] = {
        {"<Sequence>\n<Walk/></Sequence>", "tree:2: unknown node \"Walk\""},
        {"<!-- \n -- \n--><Walk/>", "tree:3:"},
        {"<a speed='1'/>", "no port \"speed\""},
        {"<a _skipif='p'/>", "_skipif"},
        {"<a _score='1'/>", "_score"},
        {"<UtilitySelector><a/></UtilitySelector>", "needs a _score"},
        {"<Sleep/>", "needs the port \"msec\""},
        {"<Sleep msec='1,5'/>", "\"1,5\""},
        {"<Sleep msec='{label}'/>", "takes a number"},
        {"<Turns in='1.5' out='{x}'/>", "a whole number"},
        {"<Inverter><a/><b/></Inverter>", "at most 1 child"},
        {"<Parallel success_count='2'><a/></Parallel>", "above the count"},
        {"<ScriptCondition code='hp > 1'/>", "unknown name \"hp\""},
        {"<Script code='TEN = 1'/>", "only a variable"},
        {"<SubTree ID='Gone'/>", "\"Gone\""},
        {"<a/><b/>", "exactly one"},
        {"<root><BehaviorTree ID='T'><SubTree ID='T'/></BehaviorTree></root>", "contains itself"},
        {"<root BTCPP_format='3'/>", "only 4"},
        {"<root><include ros_pkg='x' path='y'/></root>", "ros_pkg"},
        {"<root main_tree_to_execute='X'><BehaviorTree><a/></BehaviorTree></root>", "\"X\""},
    };
    for (int i = 0; i < LENGTH(cases); i++) {
        fw_brain *brain;
        fw_error error;
        assert_true(load_with_own_nodes(cases[i][0], &brain, &error) < 0);
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(subtrees_that_multiply_meet_the_limit) {
    char xml[8000] = "<root>";
    for (int i = 0; i < 40; i++) {
        snprintf(xml + strlen(xml), sizeof xml - strlen(xml),
                 "<BehaviorTree ID='%d'><Sequence><SubTree ID='%d'/><SubTree "
                 "ID='%d'/></Sequence></BehaviorTree>",
                 i, i + 1, i + 1);
    }
    snprintf(xml + strlen(xml), sizeof xml - strlen(xml),
             "<BehaviorTree ID='40'><a/></BehaviorTree></root>");
    fw_brain *brain;
    assert_status(diary_load_tree(xml, NULL, &brain, NULL), FW_OVER_LIMIT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sequences_resume_restart_or_remember),
        cmocka_unit_test(a_displaced_action_is_halted_before_the_new_one_starts),
        cmocka_unit_test(parallels_count_their_children),
        cmocka_unit_test(loops_are_bounded_and_a_halt_resets_them),
        cmocka_unit_test(time_comes_from_the_caller),
        cmocka_unit_test(a_utility_selector_keeps_its_choice_within_its_inertia),
        cmocka_unit_test(a_random_selector_follows_its_weights),
        cmocka_unit_test(loose_xml_that_behaviortree_cpp_takes_is_taken),
        cmocka_unit_test(subtrees_have_their_own_blackboards),
        cmocka_unit_test(users_nodes_have_typed_ports_and_bounded_work),
        cmocka_unit_test(the_last_change_names_the_deciding_node),
        cmocka_unit_test(includes_are_found_beside_their_file),
        cmocka_unit_test(what_is_wrong_or_unsupported_is_named_with_its_line),
        cmocka_unit_test(subtrees_that_multiply_meet_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
