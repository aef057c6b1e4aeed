/* foewit brain. */
#include "support/program.h"

#include "foewit/formats/source.h"

TEST(the_command_runs_charts_and_counts_trees) {
    write_scratch_file(
        "c.xml",
        "<scxml><state id='a\"&amp;'><transition event='go' target='b'/></state><parallel id='b'>"
        "<onentry><send event='up' delay='1s'/></onentry><state id='x'/><state id='y'/>"
        "<transition event='up' target='z'/></parallel><state id='z'/></scxml>");
    program_run run = run_foewit("brain c.xml --events go,+1s --json --dot c.dot");
    assert_string_equal(run.out, "{\"steps\":[[\"a\\\"&\"],[\"x\",\"y\"],[\"z\"]]}\n");
    fw_stream *dot;
    assert_ok(fw_source_read(&(fw_source){"c.dot"}, &dot, NULL));
    assert_contains(fw_stream_data(dot), "label=\"a\\\"&amp;\"");
    fw_stream_destroy(dot);
    write_scratch_file(
        "t.xml", "<root><BehaviorTree><Own><Walk to='{x}'/><Look/></Own></BehaviorTree></root>");
    assert_string_equal(run_foewit("brain t.xml --json").out, "{\"nodes\":3,\"leaves\":2}\n");
    write_scratch_file("loop.xml", "<scxml><state id='a'><transition target='a'/></state></scxml>");
    run = run_foewit("brain loop.xml");
    assert_int_equal(run.exit_code, 2);
    assert_contains(run.err, "cycle");
    assert_int_equal(run_foewit("brain missing.xml").exit_code, 2);
}

TEST(a_wait_on_the_command_line_runs_timers_one_after_another) {
    write_scratch_file(
        "lights.xml", "<scxml><state id='red'><onentry><send event='on' delay='1s'/></onentry>"
                      "<transition event='on' target='amber'/></state>"
                      "<state id='amber'><onentry><send event='on' delay='1s'/></onentry>"
                      "<transition event='on' target='green'/></state><state id='green'/></scxml>");
    assert_string_equal(run_foewit("brain lights.xml --events +2s --json").out,
                        "{\"steps\":[[\"red\"],[\"green\"]]}\n");
    assert_string_equal(run_foewit("brain lights.xml --events +1.999s,+1ms --json").out,
                        "{\"steps\":[[\"red\"],[\"amber\"],[\"green\"]]}\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_command_runs_charts_and_counts_trees),
        cmocka_unit_test(a_wait_on_the_command_line_runs_timers_one_after_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
