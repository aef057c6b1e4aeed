/* The games' text, from content/lang/CODE/PART.txt. The part is "arcade" or a game's name. */
#ifndef GAMES_COMMON_LANGUAGE_H
#define GAMES_COMMON_LANGUAGE_H

#include "foewit/core.h"

typedef struct language language;

/* English stands in for any part or key that the language lacks. */
fw_status language_load(const char *code, language **language, fw_error *error);
void language_destroy(language *language);

/* The text for "part.key", such as "tanks.score". An unknown key is returned as it is. */
const char *say(const language *language, const char *key);

/* The text for a member of a group, as in say_name(language, "tanks.state", "patrol"). A name that
 * has none, such as one from a user's file, is returned as it is. */
const char *say_name(const language *language, const char *group, const char *name);

/* Text built on the stack: say_with(language, "tanks.stage", number(3).text, NULL).text */
typedef struct phrase {
    char text[320];
} phrase;

/* Replaces {1}, {2} and so on with the strings after the key, which end with NULL. */
phrase say_with(const language *language, const char *key, ...);

/* Like snprintf, for text that needs no translation and for building keys. */
phrase phrase_format(const char *format, ...) FW_PRINTF(1, 2);

/* With at most one decimal. */
phrase number(double value);

#endif
