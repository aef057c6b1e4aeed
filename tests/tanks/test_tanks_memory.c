/* A game takes no allocator, so this program stands in for the C library's and counts the calls.
 * That needs glibc, and no sanitizer that does the same. */
#include "tanks/tank_scene.h"

#include <stdlib.h>

#ifdef __has_feature
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer) ||                         \
    __has_feature(memory_sanitizer)
#define SANITIZED
#endif
#endif

#if defined(__GLIBC__) && !defined(SANITIZED) && !defined(__SANITIZE_ADDRESS__) &&                 \
    !defined(__SANITIZE_THREAD__)

void *plain_malloc(size_t size) __asm__("__libc_malloc");
void *plain_calloc(size_t nmemb, size_t size) __asm__("__libc_calloc");
void *plain_realloc(void *ptr, size_t size) __asm__("__libc_realloc");

static volatile int64_t allocations;

void *malloc(size_t size) {
    allocations++;
    return plain_malloc(size);
}

void *calloc(size_t nmemb, size_t size) {
    allocations++;
    return plain_calloc(nmemb, size);
}

void *realloc(void *ptr, size_t size) {
    allocations++;
    return plain_realloc(ptr, size);
}

static void check_ticks(match_setup setup, int32_t ticks) {
    void *match;
    allocations = 0;
    assert_ok(match_create(&tanks_game, &setup, &match, NULL));
    assert_true(allocations > 0);
    allocations = 0;
    for (int32_t tick = 0; tick < ticks; tick++) {
        tanks_game.tick(match, &(game_input){0});
    }
    assert_int_equal(allocations, 0);
    tanks_game.destroy(match);
}

TEST(a_tick_allocates_nothing) {
    for (int32_t ai = AI_SQUAD; ai <= AI_CLASSIC; ai++) {
        for (uint64_t seed = 1; seed <= 8; seed++) {
            check_ticks((match_setup){seed, "all", .enemy = ai}, 60 * TICKS_PER_SECOND);
        }
    }
    check_ticks((match_setup){1, "battle"}, 20 * TICKS_PER_SECOND);
}

#else

TEST(a_tick_allocates_nothing) {
    skip();
}

#endif

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_tick_allocates_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
