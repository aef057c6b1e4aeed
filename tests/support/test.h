/* cmocka, and the few checks that tests of every module want. */
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "foewit/formats/source.h"

#include <string.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

/* cmocka leaves a failed test by longjmp, which the static analyser cannot see. */
#ifdef __clang_analyzer__
#include <stdlib.h>
#undef assert_non_null
#define assert_non_null(pointer) ((pointer) ? (void)0 : abort())
#endif

#define assert_status(call, expected)                                                              \
    assert_string_equal(fw_status_name(call), fw_status_name(expected))
#define assert_ok(call) assert_status(call, FW_OK)
#define assert_near(value, expected, tolerance)                                                    \
    check_near(value, expected, tolerance, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

void check_near(double value, double expected, double tolerance, const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);

/* A file that lives in a string. */
#define TEXT_SOURCE(file, text) (&(fw_source){.name = (file), .data = (text), .size = strlen(text)})

typedef struct allocation_count {
    int64_t calls;   /* so far, failed ones included */
    int64_t live;    /* blocks not yet released */
    int64_t bytes;   /* asked for so far */
    int64_t failing; /* this call fails, counted from 1; 0 for none */
} allocation_count;

fw_allocator counting_allocator(allocation_count *count);

/* Runs `scene` once for each allocation that it makes, failing that one. The scene must then return
 * FW_OUT_OF_MEMORY and leak nothing; with no failure it must return FW_OK. */
void fail_each_allocation(fw_status (*scene)(fw_allocator allocator));

#endif
