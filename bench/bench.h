/* What the benchmarks share. Each takes the data folder as its one argument. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include "foewit/core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The CPU time that this thread has used. */
double bench_seconds(void);

/* Ends the program when a call has failed, so that no figure comes from broken work. */
void bench_require(fw_status status, const char *what);

void bench_heading(const char *title);
void bench_figure(const char *what, double value, const char *unit);

/* Our time and a peer's from the same run, with their ratio. */
void bench_ratio(const char *what, double ours, const char *peer, double theirs, const char *unit);

#ifdef __cplusplus
}
#endif

#endif
