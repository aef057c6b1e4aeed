#define _POSIX_C_SOURCE 200809L
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

double bench_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void bench_require(fw_status status, const char *what) {
    if (status < FW_OK) {
        fprintf(stderr, "%s: %s\n", what, fw_status_name(status));
        exit(EXIT_FAILURE);
    }
}

void bench_heading(const char *title) {
    printf("\n%s\n", title);
}

void bench_figure(const char *what, double value, const char *unit) {
    printf("  %-48s %10.3f %s\n", what, value, unit);
    fflush(stdout);
}

void bench_ratio(const char *what, double ours, const char *peer, double theirs, const char *unit) {
    printf("  %-48s %10.3f %s   %s %.3f   ratio %.2f\n", what, ours, unit, peer, theirs,
           theirs / ours);
    fflush(stdout);
}
