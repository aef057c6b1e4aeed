/* Functions whose libc versions differ between platforms or locales, giving the same bits on all.
 * sqrtf, fabsf, floorf, ceilf and fmodf are exact everywhere and need no stand-in. */
#ifndef FOEWIT_MATHS_H
#define FOEWIT_MATHS_H

#include "foewit/core.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FW_PI 3.14159265358979323846f

/* Within 1e-7 for angles up to a million radians. Larger ones, infinity and NaN count as 0. */
FW_API float fw_sin(float angle);
FW_API float fw_cos(float angle);

/* The unit vector (cos, sin). */
FW_API fw_vec2 fw_direction(float angle);

/* The angle of (x, y), from -pi to pi, within 3e-7. The zero vector and NaN give 0. */
FW_API float fw_atan2(float y, float x);

/* Reads a decimal such as -12, +.5 or 1e-3 at the start of `text`, with a point in every locale.
 * Returns the count of bytes read, or 0 when no finite number is there. */
FW_API size_t fw_number_parse(const char *text, double *value);

/* Room for anything that fw_number_format writes. */
#define FW_NUMBER_SIZE 40

/* Writes `value` rounded to at most `decimals` places (0 to 9), without trailing zeros and with a
 * point in every locale. From 1e18 on it uses an exponent. Returns `text`. */
FW_API char *fw_number_format(double value, int32_t decimals, char text[FW_NUMBER_SIZE]);

#ifdef __cplusplus
}
#endif

#endif
