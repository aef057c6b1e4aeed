/* The frame of a check that judges each file of a set by itself. */
#ifndef TESTS_CONFORMANCE_EACH_FILE_H
#define TESTS_CONFORMANCE_EACH_FILE_H

#include <glob.h>
#include <stdbool.h>
#include <stdio.h>

/* Prints the tally and returns the exit code. */
static inline int check_each_file(const char *folder, const char *names,
                                  bool (*check)(const char *path)) {
    char pattern[4096];
    snprintf(pattern, sizeof pattern, "%s/%s", folder, names);
    glob_t files;
    if (glob(pattern, 0, NULL, &files) != 0) {
        printf("nothing matches %s\n", pattern);
        return 1;
    }
    size_t passed = 0, count = files.gl_pathc;
    for (size_t i = 0; i < count; i++) {
        passed += check(files.gl_pathv[i]);
    }
    globfree(&files);
    printf("%zu passed, %zu failed\n", passed, count - passed);
    return passed != count;
}

#endif
