/* Plays a pattern from 240,160 at a target at 240,560, and writes down what it fires. */
#ifndef TESTS_BULLETS_FIRING_LOG_H
#define TESTS_BULLETS_FIRING_LOG_H

#include "foewit/pattern.h"

/* Each bullet as "frame:direction@speed", in BulletML's degrees and to one decimal, between blanks.
 * Destroys the pattern. The text lasts until the next call. */
const char *firing_log(fw_pattern *pattern, bool loops, int32_t frames);

#endif
