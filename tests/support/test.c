#include "support/test.h"

#include <math.h>
#include <stdlib.h>

void check_near(double value, double expected, double tolerance, const char *file, int line) {
    if (!(fabs(value - expected) <= tolerance)) {
        print_error("%.12g is not within %g of %.12g\n", value, tolerance, expected);
        _fail(file, line);
    }
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (!strstr(text, part)) {
        print_error("\"%s\" is not in \"%s\"\n", part, text);
        _fail(file, line);
    }
}

static void *counted_allocate(void *user, size_t size) {
    allocation_count *count = user;
    if (++count->calls == count->failing) {
        return NULL;
    }
    void *block = malloc(size);
    count->live += block != NULL;
    count->bytes += (int64_t)size;
    return block ? memset(block, 0xa5, size) : NULL; /* shows up code that expects zeros */
}

static void counted_release(void *user, void *block) {
    ((allocation_count *)user)->live--;
    free(block);
}

fw_allocator counting_allocator(allocation_count *count) {
    return (fw_allocator){counted_allocate, counted_release, count};
}

void fail_each_allocation(fw_status (*scene)(fw_allocator allocator)) {
    allocation_count whole = {0};
    assert_ok(scene(counting_allocator(&whole)));
    assert_int_equal(whole.live, 0);
    assert_true(whole.calls > 0);
    for (int64_t failing = 1; failing <= whole.calls; failing++) {
        allocation_count count = {.failing = failing};
        assert_status(scene(counting_allocator(&count)), FW_OUT_OF_MEMORY);
        assert_int_equal(count.live, 0);
    }
}
