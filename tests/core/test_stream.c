#include "support/test.h"

static fw_stream *sample_record(uint32_t version) {
    fw_stream *stream;
    assert_ok(fw_stream_create(NULL, &stream));
    size_t record = fw_stream_begin_record(stream, "TEST", version);
    fw_stream_write_u32(stream, 0x01020304);
    fw_stream_write_text(stream, "żółw");
    fw_stream_write_float(stream, -1.5f);
    assert_ok(fw_stream_end_record(stream, record));
    return stream;
}

static fw_status open_copy(const void *bytes, size_t size) {
    fw_stream *copy;
    assert_ok(fw_stream_create(&(fw_stream_desc){bytes, size}, &copy));
    fw_status status = fw_stream_open_record(copy, "TEST", 1, NULL, NULL);
    fw_stream_destroy(copy);
    return status;
}

TEST(a_record_reads_back_and_is_little_endian) {
    fw_stream *stream = sample_record(1);
    uint32_t version;
    assert_memory_equal(fw_stream_data(stream) + 24, "\4\3\2\1", 4);
    assert_ok(fw_stream_open_record(stream, "TEST", 2, &version, NULL));
    assert_int_equal(version, 1);
    assert_int_equal(fw_stream_read_u32(stream), 0x01020304);
    assert_string_equal(fw_stream_read_text(stream), "żółw");
    assert_near(fw_stream_read_float(stream), -1.5, 0);
    assert_ok(fw_stream_status(stream));
    assert_int_equal(fw_stream_read_u64(stream), 0);
    assert_status(fw_stream_status(stream), FW_BAD_DATA);
    fw_stream_destroy(stream);
}

TEST(any_flipped_bit_or_cut_is_refused) {
    fw_stream *stream = sample_record(1);
    uint8_t bytes[64];
    size_t size = fw_stream_size(stream);
    for (size_t bit = 0; bit < size * 8; bit++) {
        memcpy(bytes, fw_stream_data(stream), size);
        assert_status(open_copy(bytes, bit / 8), FW_BAD_DATA);
        bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_status(open_copy(bytes, size), FW_BAD_DATA);
    }
    fw_stream_destroy(stream);
}

TEST(a_newer_version_has_its_own_status) {
    fw_stream *stream = sample_record(2);
    assert_status(open_copy(fw_stream_data(stream), fw_stream_size(stream)), FW_NEWER_VERSION);
    fw_stream_destroy(stream);
}

TEST(a_stream_can_append_its_own_contents) {
    fw_stream *stream;
    assert_ok(fw_stream_create(&(fw_stream_desc){"abc", 3}, &stream));
    for (int i = 0; i < 10; i++) {
        assert_ok(fw_stream_write(stream, fw_stream_data(stream), fw_stream_size(stream)));
    }
    assert_int_equal(strspn(fw_stream_data(stream), "abc"), 3 << 10);
    fw_stream_destroy(stream);
}

static fw_status print_long_lines(fw_allocator allocator) {
    fw_stream *stream;
    fw_status status = fw_stream_create(&(fw_stream_desc){"x", 1, allocator}, &stream);
    if (status == FW_OK) {
        for (int i = 0; i < 10; i++) {
            fw_stream_print(stream, "%500d", i);
        }
        status = fw_stream_status(stream);
        assert_true(status != FW_OK || strlen(fw_stream_data(stream)) == 5001);
        fw_stream_clear(stream);
        assert_ok(fw_stream_print(stream, "usable"));
    }
    fw_stream_destroy(stream);
    return status;
}

TEST(running_out_of_memory_sticks_until_cleared) {
    fail_each_allocation(print_long_lines);
}

TEST(messages_name_the_place_and_hold_no_control_characters) {
    fw_error error;
    assert_status(fw_error_set(&error, FW_BAD_DATA, "地图.txt", 7, "bad %s", "\033[2J\xff\xc2\x9b"),
                  FW_BAD_DATA);
    assert_string_equal(error.message, "地图.txt:7: bad ?[2J???");
    assert_int_equal(error.line, 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_record_reads_back_and_is_little_endian),
        cmocka_unit_test(any_flipped_bit_or_cut_is_refused),
        cmocka_unit_test(a_newer_version_has_its_own_status),
        cmocka_unit_test(a_stream_can_append_its_own_contents),
        cmocka_unit_test(running_out_of_memory_sticks_until_cleared),
        cmocka_unit_test(messages_name_the_place_and_hold_no_control_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
