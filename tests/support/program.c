#define _POSIX_C_SOURCE 200809L
#include "support/program.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

static const char *read_back(const char *name, fw_stream **kept) {
    fw_stream_destroy(*kept);
    assert_ok(fw_source_read(&(fw_source){.name = name}, kept, NULL));
    return fw_stream_data(*kept);
}

program_run run_foewit(const char *format, ...) {
    static fw_stream *out, *err;
    char words[2048];
    char line[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    snprintf(line, sizeof line, "'%s' %s >run.out 2>run.err", FOEWIT_PROGRAM, words);
    int result = system(line);
    assert_true(WIFEXITED(result));
    return (program_run){WEXITSTATUS(result), read_back("run.out", &out),
                         read_back("run.err", &err)};
}

void write_scratch_file(const char *name, const char *text) {
    FILE *file = fopen(name, "wb");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}
