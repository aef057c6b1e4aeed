/* Small pieces of text, read the same way in every locale. */
#include "map/reader.h"

#include "foewit/maths.h"

static int lower_case(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool fwi_starts_with(const char *text, const char *word) {
    for (; *word; text++, word++) {
        if (lower_case(*text) != lower_case(*word)) {
            return false;
        }
    }
    return true;
}

bool fwi_same_word(const char *text, const char *word) {
    return fwi_starts_with(text, word) && text[strlen(word)] == '\0';
}

size_t fwi_symbol_size(const char *text) {
    size_t size = 1;
    while ((uint8_t)text[0] >= 0xc0 && size < 4 && ((uint8_t)text[size] & 0xc0) == 0x80) {
        size++;
    }
    return size;
}

bool fwi_read_integer(const char **text, int64_t *value) {
    enum { MAX_DIGITS = 18 };
    const char *digits = *text + (**text == '-');
    int64_t number = 0;
    size_t count = 0;
    for (; digits[count] >= '0' && digits[count] <= '9'; count++) {
        if (count == MAX_DIGITS) {
            return false;
        }
        number = number * 10 + (digits[count] - '0');
    }
    if (count > 0) {
        *value = digits == *text ? number : -number;
        *text = digits + count;
    }
    return count > 0;
}

int32_t fwi_read_cost(const char *text) {
    if (fwi_same_word(text, "blocked")) {
        return FW_BLOCKED;
    }
    double cost;
    size_t size = fw_number_parse(text, &cost);
    bool fits = size > 0 && text[size] == '\0' && cost >= 0 && cost <= FW_MAX_COST;
    return fits && cost == (int32_t)cost ? (int32_t)cost : -1;
}
