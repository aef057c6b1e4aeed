/* The levels, brains, patterns and texts that come with the games. */
#ifndef GAMES_COMMON_CONTENT_H
#define GAMES_COMMON_CONTENT_H

#include "foewit/formats/source.h"

/* Holds the name that its source points to, so keep it in place while the source is in use. */
typedef struct content_file {
    char name[1024];
    fw_source source;
} content_file;

/* The source for a path under content/, such as content_open(&file, "tanks/%s.txt", level). */
const fw_source *content_open(content_file *file, const char *format, ...) FW_PRINTF(2, 3);

#endif
