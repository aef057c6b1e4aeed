#include "decide/names.h"

#include "decide/expr.h"
#include "foewit/maths.h"

static fwi_name *names_place(const fwi_names *names, uint64_t key, const char *text,
                             size_t length) {
    for (size_t at = (size_t)(key >> 1);; at++) {
        fwi_name *place = &names->places[at & (names->capacity - 1)];
        if (!place->text || (place->key == key && (!text || (!strncmp(place->text, text, length) &&
                                                             !place->text[length])))) {
            return place;
        }
    }
}

int32_t fwi_names_find_part(const fwi_names *names, const char *text, size_t length) {
    const fwi_name *place =
        names->count ? names_place(names, fwi_text_key(text, length), text, length) : NULL;
    return place && place->text ? place->index : -1;
}

int32_t fwi_names_find(const fwi_names *names, const char *text) {
    return text ? fwi_names_find_part(names, text, strlen(text)) : -1;
}

static bool names_grow(fwi_names *names, fwi_arena *arena) {
    fwi_names grown = {.capacity = names->capacity ? names->capacity * 2 : 8,
                       .count = names->count};
    grown.places = fwi_arena_take(arena, grown.capacity, sizeof *grown.places);
    if (!grown.places) {
        return false;
    }
    for (size_t i = 0; i < names->capacity; i++) {
        const fwi_name *name = &names->places[i];
        if (name->text) {
            *names_place(&grown, name->key, name->text, strlen(name->text)) = *name;
        }
    }
    *names = grown;
    return true;
}

const char *fwi_names_add(fwi_names *names, fwi_arena *arena, const char *text, size_t length,
                          int32_t index) {
    if (names->count * 2 >= names->capacity && !names_grow(names, arena)) {
        return NULL;
    }
    uint64_t key = fwi_text_key(text, length);
    fwi_name *place = names_place(names, key, text, length);
    if (!place->text) {
        *place = (fwi_name){key, fwi_arena_text(arena, text, length), index};
        names->count += place->text != NULL;
    }
    return place->text;
}

const char *fwi_names_text(const fwi_names *names, double value) {
    if (value == FWI_EMPTY_TEXT) {
        return "";
    }
    if (!names->count) {
        return NULL;
    }
    if (!fwi_is_text(value)) {
        char digits[FW_NUMBER_SIZE];
        size_t length = strlen(fw_number_format(value, FWI_TEXT_DECIMALS, digits));
        return names_place(names, fwi_text_key(digits, length), digits, length)->text;
    }
    return names_place(names, (uint64_t)((value / FWI_EMPTY_TEXT - 1) * 0x1p52), NULL, 0)->text;
}

size_t fwi_next_word(const char **text, size_t previous_length) {
    static const char blanks[] = " \t\r\n";
    if (!*text) {
        return 0;
    }
    *text += previous_length;
    *text += strspn(*text, blanks);
    return strcspn(*text, blanks);
}
