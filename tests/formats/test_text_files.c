#define _POSIX_C_SOURCE 200809L
#include "support/program.h"

#include "foewit/formats/map.h"
#include "foewit/formats/scxml.h"
#include "foewit/formats/text.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>

TEST(the_way_a_file_was_saved_makes_no_difference) {
    static const char *const forms[] = {"ab\n\ncd\n", "ab\r\n\r\ncd",
                                        "\357\273\277ab \t\r \rcd\r\r\r", "ab\n\ncd\n \n\n"};
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        fw_lines *lines;
        assert_ok(fw_lines_load(TEXT_SOURCE("a.txt", forms[i]), &lines, NULL));
        assert_int_equal(fw_lines_count(lines), 3);
        assert_string_equal(fw_lines_get(lines, 0), "ab");
        assert_string_equal(fw_lines_get(lines, 1), "");
        assert_string_equal(fw_lines_get(lines, 2), "cd");
        fw_lines_destroy(lines);
    }
}

TEST(utf16_and_missing_files_are_named) {
    fw_lines *lines;
    fw_error error;
    assert_status(fw_lines_load(&(fw_source){"a.txt", "\xff\xfe.\0#\0", 6}, &lines, &error),
                  FW_BAD_DATA);
    assert_contains(error.message, "a.txt:1: this is not UTF-8");
    assert_status(fw_lines_load(&(fw_source){"没有.txt"}, &lines, &error), FW_IO_ERROR);
    assert_contains(error.message, "没有.txt: No such file");
}

static fw_status read_sample_entries(fw_allocator allocator) {
    fw_source *source =
        TEXT_SOURCE("a.txt", "# note\nName = a = b\n[ Unit ]\n\tHP:\t7\n[unit]\nhp=8");
    source->allocator = allocator;
    fw_entries *entries;
    fw_status status = fw_entries_load(source, &entries, NULL);
    if (status == FW_OK) {
        assert_int_equal(fw_entries_count(entries), 3);
        assert_string_equal(fw_entries_find(entries, "", "name")->value, "a = b");
        assert_string_equal(fw_entries_find(entries, "unit", "hp")->value, "7");
        assert_int_equal(fw_entries_get(entries, 2)->section_line, 5);
        assert_null(fw_entries_find(entries, "", "hp"));
    }
    fw_entries_destroy(entries);
    return status;
}

TEST(entries_ignore_case_and_separator) {
    fail_each_allocation(read_sample_entries);
}

TEST(bad_entries_name_their_line) {
    static const char *const cases[][2] = {
        {"a = 1\nb\n", "a.txt:2: expected key = value"},
        {"[a\n", "a.txt:1: a section heading"},
        {"a = 1\n\nA = 2\n", "a.txt:3: \"a\" was already given on line 1"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        fw_entries *entries;
        fw_error error;
        assert_status(fw_entries_load(TEXT_SOURCE("a.txt", cases[i][0]), &entries, &error),
                      FW_BAD_DATA);
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(a_section_name_past_the_limit_is_refused) {
    for (int extra = 0; extra < 2; extra++) {
        char text[FW_MAX_SECTION_NAME + 4];
        snprintf(text, sizeof text, "[%*s]", FW_MAX_SECTION_NAME + extra, "a");
        fw_entries *entries;
        assert_status(fw_entries_load(TEXT_SOURCE("a.txt", text), &entries, NULL),
                      extra ? FW_OVER_LIMIT : FW_OK);
        fw_entries_destroy(entries);
    }
}

TEST(xml_may_start_with_empty_lines_and_may_not_declare_entities) {
    static const char *const cases[][2] = {
        {"\r\n\n  <?xml version='1.0'?>\n<scxml><odd/></scxml>", "a.scxml:4: <odd>"},
        {"<!DOCTYPE scxml [<!ENTITY e SYSTEM 'other.txt'>]>\n<scxml>&e;</scxml>",
         "a.scxml:1: <!ENTITY>"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        fw_brain *brain;
        fw_error error;
        assert_true(fw_scxml_load(TEXT_SOURCE("a.scxml", cases[i][0]), NULL, &brain, &error) <
                    FW_OK);
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(xml_that_would_swamp_the_parser_meets_a_limit) {
    static const char *const cases[][4] = {
        {"<scxml>", "<e%d/>", "</scxml>", "a:1: more than the limit of 4,096 different names"},
        {"<scxml>", "<e a%d=''/>", "</scxml>", "4,096 different names"},
        {"<scxml>", "<e xmlns:p%d='s'/>", "</scxml>", "4,096 different names"},
        {"\r\n<scxml", " a%d='>'", "/>", "a:2: more than the limit of 4,096 attributes"},
        {"<!DOCTYPE scxml [", "<!ATTLIST e%d>", "]><scxml/>", "DOCTYPE is longer than the limit"},
        {"<!DOCTYPE scxml [<!ELEMENT scxml ANY>]><!--", "'%d'", "--><scxml><state/></scxml>", ""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        fw_stream *text;
        assert_ok(fw_stream_create(&(fw_stream_desc){cases[i][0], strlen(cases[i][0])}, &text));
        for (int n = 0; n < 5000; n++) {
            fw_stream_print(text, cases[i][1], n);
        }
        assert_ok(fw_stream_print(text, "%s", cases[i][2]));
        fw_brain *brain;
        fw_error error = {0};
        assert_status(fw_scxml_load(TEXT_SOURCE("a", fw_stream_data(text)), NULL, &brain, &error),
                      *cases[i][3] ? FW_OVER_LIMIT : FW_OK);
        assert_contains(error.message, cases[i][3]);
        fw_brain_destroy(brain);
        fw_stream_destroy(text);
    }
}

/* The largest files would otherwise pass 256 MB before they were refused. */
TEST(a_text_map_is_copied_only_once) {
    enum { SIZE = 1 << 20 };
    static char row[SIZE];
    allocation_count count = {0};
    fw_source source = {"a", memset(row, '.', SIZE), SIZE, .allocator = counting_allocator(&count)};
    fw_map *map;
    assert_status(fw_map_load(&source, NULL, &map, NULL), FW_OVER_LIMIT);
    assert_in_range(count.bytes, SIZE, SIZE + SIZE / 2);
}

static fw_status read_endlessly(void *user, const char *name, fw_stream *contents) {
    (void)user, (void)name;
    static const char block[1 << 20];
    while (fw_stream_size(contents) <= FW_MAX_FILE_SIZE) {
        fw_stream_write(contents, block, sizeof block);
    }
    return FW_OK;
}

TEST(a_file_past_the_size_limit_is_refused) {
    fw_stream *contents;
    fw_error error;
    assert_status(fw_source_read(&(fw_source){"big", .read = read_endlessly}, &contents, &error),
                  FW_OVER_LIMIT);
    assert_contains(error.message, "limit of 72 MB");
}

TEST(a_full_disk_leaves_the_old_file_whole) {
    fw_stream *fresh, *found;
    write_scratch_file("kept.save", "old");
    assert_ok(fw_stream_create(NULL, &fresh));
    assert_ok(fw_stream_print(fresh, "%5000s", "new"));
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, usual.rlim_max});
    fw_status status = fw_file_write("kept.save", fresh, NULL);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_status(status, FW_IO_ERROR);
    assert_ok(fw_source_read(&(fw_source){"kept.save"}, &found, NULL));
    assert_string_equal(fw_stream_data(found), "old");
    fw_stream_destroy(found);
    assert_ok(fw_file_write("kept.save", fresh, NULL));
    assert_ok(fw_source_read(&(fw_source){"kept.save"}, &found, NULL));
    assert_string_equal(fw_stream_data(found), fw_stream_data(fresh));
    fw_stream_destroy(found);
    fw_stream_destroy(fresh);
}

/* Each case is a chart and a part of the message that refuses it. */
static void assert_charts_refused(const char *const cases[][2], size_t count) {
    fw_brain *brain;
    for (size_t i = 0; i < count; i++) {
        fw_error error;
        assert_status(fw_scxml_load(TEXT_SOURCE("a", cases[i][0]), NULL, &brain, &error),
                      FW_BAD_DATA);
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(slips_in_xml_are_named_with_their_remedy) {
    static const char *const cases[][2] = {
        {"<scxml>\n<state id='a'>\n</scxml>",
         "a:3: expected </state>, to close the element of line 2"},
        {"<scxml>\n<state id='a'/>", "a:2: expected </scxml>, to close the element of line 1"},
        {"<scxml>\n<transition cond='a && b'/></scxml>",
         "a:2: column 22: in XML, write & as &amp;"},
        {"<scxml><log label='R&D team'/></scxml>", "write & as &amp;"},
        {"<scxml><transition cond='a < 3'/></scxml>", "a:1: column 28: a tag or a quotation"},
        {"<scxml><script>a = b < 3</script></scxml>", "as &lt;"},
        {"<scxml><state id='caf\xe9'/></scxml>", "saved as UTF-8"},
        {"<?xml version='1.0' encoding='GBK'?><scxml><state id='\xb0\xa1'/></scxml>", "UTF-8"},
        {"<scxml><state id=a/></scxml>", "a:1: column 18: this is not well-formed XML"},
        {"", "a:1: bad XML: no element found"},
    };
    assert_charts_refused(cases, sizeof cases / sizeof *cases);
}

#define SCRIPTED(statement)                                                                        \
    "<scxml><state><onentry>\n" statement "<raise event='next'/></onentry></state></scxml>"

TEST(a_fault_in_a_script_quotes_only_what_the_file_has) {
    static const char *const cases[][2] = {
        {SCRIPTED("<log expr='[1, (2)]'/>"), "a:2: the expression cannot go on with \"[1, (2)]\""},
        {SCRIPTED("<if cond='1 and 2'/>"), "a:2: the expression cannot go on with \"and 2\""},
        {SCRIPTED("<script>{\n}</script>"), "a:2: the expression cannot go on with \"{\""},
        {SCRIPTED("<log expr='1 +'/>"), "a:2: unfinished expression: a value is missing"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        fw_brain *brain;
        fw_error error;
        assert_status(fw_scxml_load(TEXT_SOURCE("a", cases[i][0]), NULL, &brain, &error),
                      FW_BAD_DATA);
        assert_string_equal(error.message, cases[i][1]);
    }
}

TEST(a_chart_may_hold_comments_but_nothing_that_could_never_run) {
    static const char *const cases[][2] = {
        {SCRIPTED("fire()"), "a:1: stray text \"fire()\" inside <onentry>"},
        {SCRIPTED("<if cond='1'>x = 1</if>"), "a:2: stray text \"x = 1\" inside <if>"},
        {"<scxml><state><transition event='a, b'/></state></scxml>", "a:1: put blanks, not commas"},
    };
    assert_charts_refused(cases, sizeof cases / sizeof *cases);
    fw_brain *brain;
    const char *idle = SCRIPTED("<script>// not yet</script><script>/* later */</script><script/>");
    assert_ok(fw_scxml_load(TEXT_SOURCE("a", idle), NULL, &brain, NULL));
    fw_brain_destroy(brain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_way_a_file_was_saved_makes_no_difference),
        cmocka_unit_test(utf16_and_missing_files_are_named),
        cmocka_unit_test(entries_ignore_case_and_separator),
        cmocka_unit_test(bad_entries_name_their_line),
        cmocka_unit_test(a_section_name_past_the_limit_is_refused),
        cmocka_unit_test(xml_may_start_with_empty_lines_and_may_not_declare_entities),
        cmocka_unit_test(xml_that_would_swamp_the_parser_meets_a_limit),
        cmocka_unit_test(a_text_map_is_copied_only_once),
        cmocka_unit_test(a_file_past_the_size_limit_is_refused),
        cmocka_unit_test(a_full_disk_leaves_the_old_file_whole),
        cmocka_unit_test(slips_in_xml_are_named_with_their_remedy),
        cmocka_unit_test(a_fault_in_a_script_quotes_only_what_the_file_has),
        cmocka_unit_test(a_chart_may_hold_comments_but_nothing_that_could_never_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
