/* Each file here plays a fixed scene through the public API and returns a hash of all that
 * happened. The scenes use libc and libfoewit alone, so that they run on every platform. */
#ifndef TESTS_GOLDEN_H
#define TESTS_GOLDEN_H

#include <stdint.h>

/* CMake lists the files: NAME.c defines golden_NAME. */
#define X(name) uint64_t golden_##name(void);
GOLDEN_LIST
#undef X

#endif
