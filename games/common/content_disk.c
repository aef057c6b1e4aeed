/* Content is read from the disk, so that people can edit it while a game runs. */
#define _POSIX_C_SOURCE 200809L
#include "common/content.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* FOEWIT_CONTENT if it is set, else the installed folder beside the program, else
 * the checkout's. */
static void find_folder(char *folder, size_t size) {
    const char *chosen = getenv("FOEWIT_CONTENT");
    char program[512] = "";
    char *slash =
        readlink("/proc/self/exe", program, sizeof program - 1) > 0 ? strrchr(program, '/') : NULL;
    if (!chosen && slash) {
        *slash = '\0';
        snprintf(folder, size, "%s/../share/foewit/content/", program);
        if (access(folder, R_OK) == 0) {
            return;
        }
    }
    snprintf(folder, size, "%s/", chosen ? chosen : CONTENT_FOLDER);
}

const fw_source *content_open(content_file *file, const char *format, ...) {
    find_folder(file->name, sizeof file->name);
    size_t used = strlen(file->name);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(file->name + used, sizeof file->name - used, format, arguments);
    va_end(arguments);
    file->source = (fw_source){.name = file->name};
    return &file->source;
}
