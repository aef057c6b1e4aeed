/* strtod and printf follow the locale's decimal mark, and a library must not change the locale. */
#include "foewit/maths.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static bool is_decimal_digit(char c) {
    return c >= '0' && c <= '9';
}

/* Exact up to 1e22, which makes numbers of up to 15 digits correctly rounded. */
static double power_of_ten(int64_t exponent) {
    double power = 1;
    for (int64_t i = 0; i < exponent && isfinite(power); i++) {
        power *= 10;
    }
    return power;
}

/* Adds any exponent at `text` to `exponent`, and returns its end. */
static const char *read_decimal_exponent(const char *text, int64_t *exponent) {
    if (*text != 'e' && *text != 'E') {
        return text;
    }
    const char *at = text + 1 + (text[1] == '-' || text[1] == '+');
    if (!is_decimal_digit(*at)) {
        return text;
    }
    int64_t size = 0;
    for (; is_decimal_digit(*at); at++) {
        size = size < INT32_MAX ? size * 10 + (*at - '0') : size;
    }
    *exponent += text[1] == '-' ? -size : size;
    return at;
}

size_t fw_number_parse(const char *text, double *value) {
    if (!text || !value) {
        return 0;
    }
    const char *at = text + (*text == '-' || *text == '+');
    if (!is_decimal_digit(at[*at == '.'])) {
        return 0;
    }
    uint64_t digits = 0;
    int64_t exponent = 0;
    for (bool fraction = false; is_decimal_digit(*at) || (*at == '.' && !fraction); at++) {
        if (*at == '.') {
            fraction = true;
        } else if (digits < UINT64_MAX / 10 - 1) {
            digits = digits * 10 + (uint64_t)(*at - '0');
            exponent -= fraction;
        } else {
            exponent += !fraction;
        }
    }
    at = read_decimal_exponent(at, &exponent);
    double size = exponent < 0 || digits == 0 ? (double)digits / power_of_ten(-exponent)
                                              : (double)digits * power_of_ten(exponent);
    if (!isfinite(size)) {
        return 0;
    }
    *value = *text == '-' ? -size : size;
    return (size_t)(at - text);
}

char *fw_number_format(double value, int32_t decimals, char text[FW_NUMBER_SIZE]) {
    if (!text) {
        return NULL;
    }
    if (!isfinite(value)) {
        snprintf(text, FW_NUMBER_SIZE, "%s", isnan(value) ? "nan" : value < 0 ? "-inf" : "inf");
        return text;
    }
    decimals = decimals < 0 ? 0 : decimals > 9 ? 9 : decimals;
    double size = fabs(value);
    int exponent = 0;
    for (bool huge = size >= 1e18; huge && size >= 10; exponent++) {
        size /= 10;
    }
    unsigned long long whole = (unsigned long long)size;
    double unit = power_of_ten(decimals);
    unsigned long fraction = (unsigned long)floor((size - (double)whole) * unit + 0.5);
    if (fraction >= (unsigned long)unit) {
        whole++;
        fraction = 0;
    }
    const char *sign = value < 0 && (whole || fraction) ? "-" : "";
    int length =
        snprintf(text, FW_NUMBER_SIZE, "%s%llu.%0*lu", sign, whole, (int)decimals, fraction);
    while (text[length - 1] == '0') {
        length--;
    }
    length -= text[length - 1] == '.';
    text[length] = '\0';
    if (exponent > 0) {
        snprintf(text + length, (size_t)(FW_NUMBER_SIZE - length), "e%d", exponent);
    }
    return text;
}
