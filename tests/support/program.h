/* Runs the built `foewit` as a user would. */
#ifndef TESTS_SUPPORT_PROGRAM_H
#define TESTS_SUPPORT_PROGRAM_H

#include "support/test.h"

typedef struct program_run {
    int exit_code;
    const char *out, *err; /* valid until the next run */
} program_run;

/* Takes the rest of a shell command line. Runs in the test's own scratch folder. */
program_run run_foewit(const char *format, ...) FW_PRINTF(1, 2);

/* Writes a file into that folder. */
void write_scratch_file(const char *name, const char *text);

#endif
