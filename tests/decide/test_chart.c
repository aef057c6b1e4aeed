#include "decide/diary.h"

#include <math.h>

TEST(a_step_takes_the_first_true_transition_and_says_why) {
    static const fw_state states[] = {{"a"}, {"b"}, {"c"}};
    static const fw_transition transitions[] = {
        {"a", "b", "p"},
        {"a", "c", "p || q"},
        {"b", "c", "p", .after = 3},
        {NULL, "a", .event = "reset"},
    };
    diary book;
    assert_ok(fw_chart_create(&(fw_chart_desc){states, 3, transitions, 4, diary_bindings()},
                              &book.brain, NULL));
    diary_open(&book, book.brain);
    assert_string_equal(diary_step(&book, 0, 1), "+a a");
    assert_string_equal(diary_step(&book, P | Q, 1), "-a +b b");
    assert_string_equal(diary_step(&book, P, 2), "b");
    assert_int_equal(fw_agents_time(book.agents, 0), 2);
    assert_string_equal(diary_step(&book, P, 1), "-b +c c");
    fw_change change;
    assert_ok(fw_agents_last_change(book.agents, 0, &change));
    assert_int_equal(change.from, fw_brain_find_part(book.brain, "b"));
    assert_int_equal(change.to, fw_agents_leaf(book.agents, 0));
    assert_string_equal(change.why, "p, after 3");
    assert_int_equal(fw_agents_behavior(book.agents, 0), 2);
    assert_string_equal(diary_send(&book, "reset.now"), "-c +a");
    assert_ok(fw_agents_stop(book.agents, 0));
    assert_string_equal(diary_step(&book, P, 1), "-a");
    assert_int_equal(fw_agents_leaf(book.agents, 0), -1);
    diary_close(&book);
}

TEST(an_event_sent_during_an_exit_waits_for_the_entry) {
    diary book;
    diary_open_chart(
        &book,
        "<state id='a'><transition event='go' target='b'/><transition event='x' "
        "target='d'/></state>"
        "<state id='b'><transition event='x' target='c'/></state><state id='c'/><state id='d'/>");
    book.send_on_exit = "x";
    assert_string_equal(diary_send(&book, "go"), "+a -a +b -b +c");
    diary_close(&book);
}

TEST(endless_cycles_are_reported_and_leave_a_valid_state) {
    static const char *const cycles[] = {
        "<state id='x'><transition target='y'/></state><state id='y'><transition "
        "target='x'/></state>",
        "<state id='x'><onentry><raise event='e'/></onentry><transition event='e' "
        "target='x'/></state>",
        "<state id='x'><onentry><send event='e'/></onentry><transition event='e' "
        "target='x'/></state>",
        "<state id='x'><onentry><raise event='e'/><raise event='e'/></onentry><transition "
        "event='e' target='x'/></state>",
    };
    for (int i = 0; i < LENGTH(cycles); i++) {
        diary book;
        diary_open_chart(&book, cycles[i]);
        assert_status(fw_agents_step(book.agents, 0, 0, 1), FW_OVER_LIMIT);
        assert_true(fw_agents_leaf(book.agents, 0) > 0);
        diary_close(&book);
    }
}

TEST(data_conditions_and_logs_run_in_order) {
    diary book;
    diary_open_chart(&book, "<datamodel><data id='n' expr='1'/><data id='who'>old "
                            "one</data></datamodel><script>var m = n + 1</script>"
                            "<state id='x'><transition cond='n &lt; 100'><assign location='n' "
                            "expr='n * m'/></transition>"
                            "<transition event='hit' cond='_event.data === 7 &amp;&amp; In(\"x\") "
                            "&amp;&amp; ask()' target='y'>"
                            "<if cond='n == 1'><log expr='1'/><elseif cond='n == 128'/><log "
                            "label='n' expr='who + \" \" + n'/>"
                            "<else/><log expr='3'/></if></transition></state><state id='y'/>");
    assert_string_equal(diary_send(&book, "hit"), "? n: old one 128");
    assert_true(diary_variable(&book, "n") == 128);
    diary_close(&book);
}

TEST(scripts_give_what_ecmascript_gives) {
    diary book;
    diary_open_chart(&book,
                     "<script>var n = 1\n n--\n n = n // note\n || 4\n "
                     "++n</script><state><onentry><log expr='n'/>"
                     "<log expr='n &amp;&amp; \"a\"'/><log expr='n + \"2\"'/></onentry></state>");
    assert_string_equal(diary_step(&book, 0, 1), "5 a 52");
    diary_close(&book);
}

TEST(hundreds_of_regions_can_finish_at_once) {
    enum { REGIONS = 300 };
    fw_stream *xml;
    assert_ok(fw_stream_create(NULL, &xml));
    fw_stream_print(xml, "<parallel id='all'><transition event='done.state.all' target='a'/>");
    for (int i = 0; i < REGIONS; i++) {
        fw_stream_print(xml,
                        "<state><state><transition event='go' target='end%d'/></state><final "
                        "id='end%d'/></state>",
                        i, i);
    }
    fw_stream_print(xml, "</parallel><state id='a'/>");
    diary book;
    diary_open_chart(&book, fw_stream_data(xml));
    assert_string_equal(diary_send(&book, "go"), "+a");
    diary_close(&book);
    fw_stream_destroy(xml);
}

TEST(delayed_events_come_in_order_and_can_be_cancelled) {
    diary book;
    diary_open_chart(
        &book, "<state id='x'><onentry><send event='late' delay='0.3s'/><send event='soon' "
               "delayexpr=\"'70ms'\"/>"
               "<send id='k' event='never' delay='100ms'/></onentry>"
               "<transition event='soon'><log label='soon'/><cancel sendid='k'/></transition>"
               "<transition event='*'><log expr='_event.name == \"late\"'/></transition></state>");
    assert_string_equal(diary_step(&book, 0, 0), "");
    assert_string_equal(diary_step(&book, 0, 6), "");
    assert_string_equal(diary_step(&book, 0, 1), "soon");
    assert_string_equal(diary_step(&book, 0, 22), "");
    assert_string_equal(diary_step(&book, 0, 1), "1");
    diary_close(&book);
}

TEST(final_states_and_results_raise_done_events) {
    diary book;
    diary_open_chart(&book,
                     "<parallel id='both'><transition event='done.state.both' target='failure'/>"
                     "<state id='x'><state id='a'><transition event='done.state.a' "
                     "target='x2'/></state><final id='x2'/></state>"
                     "<state id='y'><state id='b'><transition event='error' "
                     "target='y2'/></state><final id='y2'/></state>"
                     "</parallel><final id='failure'/>");
    book.results[0] = FW_SUCCESS;
    assert_string_equal(diary_step(&book, 0, 1), "+a +b a b -a");
    assert_int_equal(fw_agents_result(book.agents, 0), FW_RUNNING);
    book.results[1] = FW_FAILURE;
    assert_string_equal(diary_step(&book, 0, 1), "b -b");
    assert_int_equal(fw_agents_result(book.agents, 0), FW_FAILURE);
    diary_close(&book);
}

TEST(a_chance_is_drawn_once_however_many_regions_share_it) {
    enum { COUNT = 4000 };
    static const fw_state states[] = {
        {"both", .kind = FW_STATE_PARALLEL}, {"x", "both"}, {"y", "both"}, {"out"}};
    static const fw_transition leave = {"both", "out", .chance = 0.25f};
    fw_brain *brain;
    fw_agents *agents;
    assert_ok(fw_chart_create(&(fw_chart_desc){states, 4, &leave, 1}, &brain, NULL));
    assert_ok(fw_agents_create(&(fw_agents_desc){brain, COUNT}, &agents));
    assert_ok(fw_agents_step_all(agents, NULL, 1));
    int left = 0;
    for (int i = 0; i < COUNT; i++) {
        left += fw_agents_leaf(agents, i) == fw_brain_find_part(brain, "out");
    }
    assert_near(left, COUNT / 4.0, 100);
    fw_agents_destroy(agents);
    fw_brain_destroy(brain);
}

TEST(an_editors_markup_makes_no_difference) {
    static const char text[] =
        "\xef\xbb\xbf<?xml version='1.0'?>\r\n<s:scxml xmlns:s='http://www.w3.org/2005/07/scxml' "
        "xmlns:qt='urn:qt' "
        "qt:editorversion='4' version='1.0' binding='early' name='n' initial=' b "
        "'>\r\n<qt:editorinfo g='1'/>"
        "<s:state id='a'/><s:state id='b'><qt:editorinfo g='2'/><s:transition type='external' "
        "event=' go  on.* ' "
        "cond='' target='a'><qt:editorinfo points='3'/></s:transition></s:state></s:scxml>\r\n";
    diary book;
    fw_bindings bindings = diary_bindings();
    assert_ok(fw_scxml_load(TEXT_SOURCE("qt.scxml", text), &bindings, &book.brain, NULL));
    diary_open(&book, book.brain);
    assert_string_equal(diary_send(&book, "on.x"), "+b -b +a");
    diary_close(&book);
}

TEST(what_is_wrong_or_unsupported_is_named_with_its_line) {
    static const char *const cases[][2] = {
        {"<state id='a'>\n<invoke src='x'/></state>", "chart:2: <invoke>"},
        {"<state><onentry>\n\n<foreach array='a' item='i'/></onentry></state>",
         "chart:3: <foreach>"},
        {"<state>\n<transition cond='_sessionid'/></state>", "chart:2: \"_sessionid\" is not in"},
        {"<state><onentry><assign location='_name' expr='1'/></onentry></state>", "\"_name\""},
        {"<state><transition cond='return'/></state>", "\"return\" is not in"},
        {"<state><onentry><x:fire xmlns:x='urn:x'/></onentry></state>", "<fire>"},
        {"<state><onentry><send event='e' target='#_parent'/></onentry></state>", "#_parent"},
        {"<state><onentry><send event='e' delay='1,5s'/></onentry></state>", "\"1,5s\""},
        {"<state><onentry><send event='e'><param name='n'/></send></onentry></state>", "<param>"},
        {"<state><onexit>\n<log/>\n<assign location='n' expr='[1]'/></onexit></state>", "chart:3:"},
        {"<state>\n<transition cond='sea' target='a'/></state><state id='a'/>",
         "chart:2: unknown name \"sea\""},
        {"<state><transition cond='Date.now()'/></state>", "Date.now"},
        {"<state><transition cond='In(\"z\")'/></state>", "no state \"z\""},
        {"<state>\n<transition target='z'/></state>", "chart:2: there is no state \"z\""},
        {"<state id='a'><transition target='a b'/></state><state id='b'/>", "together"},
        {"<state id='a'/>\n<state id='a'/>", "chart:2: there are two states"},
        {"<state id='a' initial='b'><state/></state><state id='b'/>", "cannot start in"},
        {"<state><history id='h'><transition target='h'/></history><state/></state>",
         "cannot start in"},
        {"<state><transition evnt='x'/></state>", "\"evnt\""},
        {"<final><transition/></final>", "no transition can leave"},
        {"<datamodel><data id='x' src='f'/></datamodel><state/>", "\"src\""},
        {"", "no state"},
    };
    for (int i = 0; i < LENGTH(cases); i++) {
        fw_brain *brain;
        fw_error error;
        assert_true(diary_load_chart(cases[i][0], NULL, &brain, &error) < 0);
        assert_null(brain);
        assert_contains(error.message, cases[i][1]);
    }
}

static void step_again(void *user, const fw_call *call) {
    *(fw_status *)user = fw_agents_step(call->owner, 0, 0, 1);
}

TEST(bad_arguments_give_a_status) {
    fw_brain *brain;
    fw_agents *agents;
    fw_status inner = FW_OK;
    fw_chart_desc desc = {&(fw_state){"a"},
                          1,
                          &(fw_transition){"a", .chance = NAN},
                          1,
                          {.behaviors = &(fw_behavior){"a", step_again}, 1}};
    assert_status(fw_chart_create(NULL, &brain, NULL), FW_BAD_ARGUMENT);
    assert_status(fw_chart_create(&desc, &brain, NULL), FW_BAD_ARGUMENT);
    desc.transition_count = 0;
    assert_ok(fw_chart_create(&desc, &brain, NULL));
    assert_status(fw_agents_create(&(fw_agents_desc){brain, -1}, &agents), FW_BAD_ARGUMENT);
    assert_ok(fw_agents_create(&(fw_agents_desc){brain, 1, &inner}, &agents));
    assert_status(fw_agents_step(agents, 1, 0, 1), FW_BAD_ARGUMENT);
    assert_status(fw_agents_step(agents, 0, 0, -1), FW_BAD_ARGUMENT);
    assert_status(fw_agents_send(agents, 0, "e", NAN), FW_BAD_ARGUMENT);
    assert_status(fw_agents_set(agents, 0, 0, 1), FW_BAD_ARGUMENT);
    assert_ok(fw_agents_step(agents, 0, 0, 1));
    assert_status(inner, FW_BAD_ARGUMENT);
    fw_agents_destroy(agents);
    fw_brain_destroy(brain);
}

TEST(a_33rd_percept_is_over_the_limit) {
    const char *percepts = "a b c d e f g h i j k l m n o p q r s t u v w x y z A B C D E F G";
    fw_chart_desc desc = {&(fw_state){"idle"}, 1, .bindings.percepts = percepts};
    fw_brain *brain;
    assert_status(fw_chart_create(&desc, &brain, NULL), FW_OVER_LIMIT);
    desc.bindings.percepts += 2;
    assert_ok(fw_chart_create(&desc, &brain, NULL));
    fw_brain_destroy(brain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_takes_the_first_true_transition_and_says_why),
        cmocka_unit_test(an_event_sent_during_an_exit_waits_for_the_entry),
        cmocka_unit_test(endless_cycles_are_reported_and_leave_a_valid_state),
        cmocka_unit_test(data_conditions_and_logs_run_in_order),
        cmocka_unit_test(scripts_give_what_ecmascript_gives),
        cmocka_unit_test(hundreds_of_regions_can_finish_at_once),
        cmocka_unit_test(delayed_events_come_in_order_and_can_be_cancelled),
        cmocka_unit_test(final_states_and_results_raise_done_events),
        cmocka_unit_test(a_chance_is_drawn_once_however_many_regions_share_it),
        cmocka_unit_test(an_editors_markup_makes_no_difference),
        cmocka_unit_test(what_is_wrong_or_unsupported_is_named_with_its_line),
        cmocka_unit_test(bad_arguments_give_a_status),
        cmocka_unit_test(a_33rd_percept_is_over_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
