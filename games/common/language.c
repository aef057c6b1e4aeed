#include "common/language.h"

#include "common/content.h"
#include "common/match.h"
#include "foewit/formats/text.h"
#include "foewit/maths.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PARTS = MAX_GAMES + 1, MAX_ARGUMENTS = 9 };

typedef struct language_part {
    const char *name;
    fw_entries *own, *english;
} language_part;

struct language {
    language_part parts[MAX_PARTS];
    int32_t count;
};

static fw_status add_part(language *words, const char *code, const char *name, fw_error *error) {
    language_part *part = &words->parts[words->count++];
    content_file file;
    part->name = name;
    fw_status status =
        fw_entries_load(content_open(&file, "lang/en/%s.txt", name), &part->english, error);
    if (status != FW_OK) {
        return status;
    }
    status = fw_entries_load(content_open(&file, "lang/%s/%s.txt", code, name), &part->own, error);
    return status == FW_IO_ERROR ? FW_OK : status;
}

static bool has_own_text(const language *words) {
    for (int32_t i = 0; i < words->count; i++) {
        if (words->parts[i].own) {
            return true;
        }
    }
    return false;
}

fw_status language_load(const char *code, language **language, fw_error *error) {
    *language = calloc(1, sizeof **language);
    if (!*language) {
        return fw_error_set(error, FW_OUT_OF_MEMORY, NULL, 0, "out of memory");
    }
    fw_status status = add_part(*language, code, "arcade", error);
    for (int32_t i = 0; status == FW_OK && all_games[i] && i + 1 < MAX_PARTS; i++) {
        status = add_part(*language, code, all_games[i]->name, error);
    }
    if (status == FW_OK && !has_own_text(*language)) {
        status = fw_error_set(error, FW_BAD_ARGUMENT, NULL, 0,
                              "no language \"%s\": try en, zh or bo", code);
    }
    if (status != FW_OK) {
        language_destroy(*language);
        *language = NULL;
    }
    return status;
}

void language_destroy(language *language) {
    for (int32_t i = 0; language && i < language->count; i++) {
        fw_entries_destroy(language->parts[i].own);
        fw_entries_destroy(language->parts[i].english);
    }
    free(language);
}

const char *say(const language *language, const char *key) {
    for (int32_t i = 0; language && i < language->count; i++) {
        const language_part *part = &language->parts[i];
        size_t length = strlen(part->name);
        if (strncmp(key, part->name, length) == 0 && key[length] == '.') {
            const fw_entry *entry = fw_entries_find(part->own, "", key + length + 1);
            entry = entry ? entry : fw_entries_find(part->english, "", key + length + 1);
            return entry ? entry->value : key;
        }
    }
    return key;
}

const char *say_name(const language *language, const char *group, const char *name) {
    phrase key = phrase_format("%s.%s", group, name);
    const char *text = say(language, key.text);
    return text == key.text ? name : text;
}

phrase say_with(const language *language, const char *key, ...) {
    const char *values[MAX_ARGUMENTS];
    int32_t count = 0;
    va_list arguments;
    va_start(arguments, key);
    while (count < MAX_ARGUMENTS && (values[count] = va_arg(arguments, const char *))) {
        count++;
    }
    va_end(arguments);

    phrase result;
    size_t used = 0;
    for (const char *at = say(language, key); *at; at++) {
        bool is_slot = at[0] == '{' && at[1] >= '1' && at[1] < '1' + count && at[2] == '}';
        const char *piece = is_slot ? values[at[1] - '1'] : (const char[]){*at, '\0'};
        while (*piece && used + 1 < sizeof result.text) {
            result.text[used++] = *piece++;
        }
        at += is_slot ? 2 : 0;
    }
    result.text[used] = '\0';
    return result;
}

phrase phrase_format(const char *format, ...) {
    phrase result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

phrase number(double value) {
    phrase result;
    fw_number_format(value, 1, result.text);
    return result;
}
