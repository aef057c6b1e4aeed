#include "support/test.h"

#include "foewit/draw.h"

#include <math.h>

static const fw_color white = 0xffffffff;

static fw_draw_list *new_list(void) {
    fw_draw_list *list;
    assert_ok(fw_draw_list_create(&(fw_draw_list_desc){100, 100}, &list));
    return list;
}

TEST(nested_views_compose_and_clip) {
    fw_draw_list *list = new_list();
    fw_draw_push_view(list, &(fw_view){{10, 10}, 2, {10, 10, 40, 40}});
    fw_draw_push_view(list, &(fw_view){{1, 0}, 4});
    assert_near(fw_draw_visible(list).x, -0.25, 0);
    assert_near(fw_draw_visible(list).width, 5, 0);
    fw_draw_circle(list, (fw_vec2){1, 1}, 0.5f, white);
    fw_draw_circle(list, (fw_vec2){9, 1}, 0.5f, white);
    fw_draw_line(list, (fw_vec2){NAN, 1}, (fw_vec2){1, 1}, 1, white);
    fw_draw_pop_view(list);
    fw_draw_pop_view(list);
    int32_t count;
    const fw_draw_command *commands = fw_draw_list_commands(list, &count);
    assert_int_equal(count, 3);
    assert_near(commands[0].b.x, 50, 0);
    assert_near(commands[1].a.x, 20, 0);
    assert_near(commands[1].b.x, 4, 0);
    assert_int_equal(commands[2].kind, FW_DRAW_CLIP);
    assert_near(commands[2].b.x, 100, 0);
    fw_draw_list_destroy(list);
}

TEST(a_frame_too_thick_for_its_box_just_fills_it) {
    fw_draw_list *list = new_list();
    fw_draw_frame(list, (fw_rect){10, 20, 30, 4}, 6, white);
    int32_t count;
    const fw_draw_command *commands = fw_draw_list_commands(list, &count);
    assert_int_equal(count, 2);
    assert_true(commands[0].a.y == 20 && commands[0].b.y == 22);
    assert_true(commands[1].a.y == 22 && commands[1].b.y == 24);
    fw_draw_list_destroy(list);
}

TEST(text_stays_text_in_svg) {
    fw_draw_list *list = new_list();
    fw_stream *svg;
    assert_ok(fw_stream_create(NULL, &svg));
    fw_draw_text(list, (fw_vec2){5.5f, 5}, 10, FW_ALIGN_LEFT, white, "</text><b a=\"1\">&\1\xfe敌");
    assert_ok(fw_draw_list_write_svg(list, svg));
    assert_contains(fw_stream_data(svg), "x=\"5.5\"");
    assert_contains(fw_stream_data(svg), "xml:space=\"preserve\"");
    assert_contains(fw_stream_data(svg),
                    ">&#60;/text&#62;&#60;b a=&#34;1&#34;&#62;&#38;??敌</text>");
    fw_stream_destroy(svg);
    fw_draw_list_destroy(list);
}

static fw_status draw_many_words(fw_allocator allocator) {
    static const char *const words[] = {"patrol", "chase", "evade"};
    fw_draw_list *list;
    fw_status status = fw_draw_list_create(&(fw_draw_list_desc){100, 100, allocator}, &list);
    for (int i = 0; i < 200; i++) {
        fw_draw_text(list, (fw_vec2){5, 5}, 10, FW_ALIGN_LEFT, white, words[i % 3]);
    }
    int32_t count;
    const fw_draw_command *commands = fw_draw_list_commands(list, &count);
    for (int i = 0; i < count; i++) {
        assert_string_equal(commands[i].text, words[i % 3]);
    }
    status = status == FW_OK ? fw_draw_list_status(list) : status;
    fw_draw_list_destroy(list);
    return status;
}

TEST(texts_survive_growth_and_failed_growth) {
    fail_each_allocation(draw_many_words);
}

TEST(sprites_take_the_colour_they_are_drawn_in) {
    static const fw_color palette[128] = {['k'] = 0x000000ff};
    static const fw_sprite sprite = {3, 1, "2k.", palette};
    assert_int_equal(fw_sprite_pixel(&sprite, 0x33669980, 0, 0), 0x336699ff);
    assert_int_equal(fw_sprite_pixel(&sprite, 0x33669980, 1, 0), 0x000000ff);
    assert_int_equal(fw_sprite_pixel(&sprite, 0x33669980, 2, 0), 0);
    assert_int_equal(fw_sprite_pixel(&sprite, 0x33669980, 3, 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nested_views_compose_and_clip),
        cmocka_unit_test(a_frame_too_thick_for_its_box_just_fills_it),
        cmocka_unit_test(text_stays_text_in_svg),
        cmocka_unit_test(texts_survive_growth_and_failed_growth),
        cmocka_unit_test(sprites_take_the_colour_they_are_drawn_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
