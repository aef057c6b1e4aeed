/* What every module shares: statuses, error messages, the allocator and small geometry types.
 *
 * Conventions of the whole library:
 * - An object comes from fw_noun_create(desc, &object) and goes back through fw_noun_destroy, which
 *   accepts NULL. After a failed create the pointer is NULL.
 * - In a desc, zero is the default. A desc is read during the call and never kept.
 * - A desc that asks for more things than an object can hold is FW_OVER_LIMIT.
 * - Arguments run: the object, inputs, outputs, then an optional fw_error.
 * - There is no global state. Any number of threads may read an object that none is changing.
 * - x grows to the right and y downward. Angles are radians from +x toward +y. */
#ifndef FOEWIT_CORE_H
#define FOEWIT_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define FW_VERSION "0.1.0"

#if defined(_WIN32) && defined(FW_BUILD_SHARED)
#define FW_API __declspec(dllexport)
#elif defined(__GNUC__) && defined(FW_BUILD_SHARED)
#define FW_API __attribute__((visibility("default")))
#else
#define FW_API
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#define FW_PRINTF(pattern, first) __attribute__((format(printf, pattern, first)))
#else
#define FW_PRINTF(pattern, first)
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Zero is success, a positive status is another kind of answer, and a negative one is a failure. */
typedef enum fw_status {
    FW_OK = 0,
    FW_PARTIAL = 1,           /* the best answer short of what was asked */
    FW_UNREACHABLE = 2,       /* there is no answer */
    FW_PENDING = 3,           /* the budget ran out: call again to go on */
    FW_BAD_ARGUMENT = -1,     /* NULL, NaN, or a value outside its range */
    FW_OUT_OF_MEMORY = -2,    /* nothing leaked, and the object is still usable */
    FW_BUFFER_TOO_SMALL = -3, /* the output says how much room is needed */
    FW_OUT_OF_BOUNDS = -4,    /* a cell outside its map */
    FW_BAD_COST = -5,         /* a cost outside its stated range */
    FW_UNSUPPORTED = -6,      /* a feature or a mix of options that the library refuses */
    FW_OVER_LIMIT = -7,       /* a stated limit was passed, or a pool or a queue is full */
    FW_STALE = -8,            /* a handle or a result refers to something that has gone */
    FW_BAD_DATA = -9,         /* a file, a definition or saved bytes break their format */
    FW_NEWER_VERSION = -10,   /* saved by a later release */
    FW_IO_ERROR = -11,        /* a file could not be read or written */
} fw_status;

/* A few lower-case words, such as "out of memory". */
FW_API const char *fw_status_name(fw_status status);

/* The release that is linked, where FW_VERSION is the one that was compiled against. */
FW_API const char *fw_version(void);

/* Why a definition or a file was refused. Every fw_error parameter may be NULL. */
typedef struct fw_error {
    int32_t line;      /* from 1, or 0 when no line is to blame */
    char message[508]; /* "file:line: cause" as valid UTF-8 without control characters */
} fw_error;

/* Fills in `error` and returns `status`. `file` may be NULL and `line` 0. */
FW_API fw_status fw_error_set(fw_error *error, fw_status status, const char *file, int32_t line,
                              const char *format, ...) FW_PRINTF(5, 6);

/* Where an object gets its memory. All zeros means malloc and free; otherwise give both functions.
 * `allocate` returns NULL on failure, or a block aligned as malloc's are. */
typedef struct fw_allocator {
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *block);
    void *user;
} fw_allocator;

/* A cell of a grid, counted from zero at the top left. */
typedef struct fw_cell {
    int32_t x, y;
} fw_cell;

/* A point or a displacement in continuous space. */
typedef struct fw_vec2 {
    float x, y;
} fw_vec2;

/* An upright box, by its top left corner and its size. */
typedef struct fw_rect {
    float x, y, width, height;
} fw_rect;

#ifdef __cplusplus
}
#endif

#endif
