/* Keeps names from users' files harmless wherever they are shown. */
#ifndef FOEWIT_CORE_UTF8_H
#define FOEWIT_CORE_UTF8_H

/* Turns control characters, and bytes that are not valid UTF-8, into question marks. */
void fwi_utf8_clean(char *text);

#endif
