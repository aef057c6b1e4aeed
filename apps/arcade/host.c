/* What the shell asks of its host. Files live in the user's data folder: ~/.local/share/foewit. */
#include "shell.h"

#include "foewit/formats/source.h"

#include <SDL.h>
#include <errno.h>

typedef struct stored_path {
    char text[4096]; /* empty when the user has no data folder */
} stored_path;

static stored_path path_of(const char *name) {
    stored_path path = {""};
    char *folder = SDL_GetPrefPath(NULL, "foewit");
    if (folder) {
        SDL_snprintf(path.text, sizeof path.text, "%s%s", folder, name);
        SDL_free(folder);
    }
    return path;
}

fw_status host_load(const char *name, fw_stream **contents, fw_error *error) {
    stored_path path = path_of(name);
    fw_status status = fw_source_read(&(fw_source){.name = path.text}, contents, error);
    return status == FW_IO_ERROR && errno == ENOENT ? FW_UNREACHABLE : status;
}

fw_status host_store(const char *name, const fw_stream *contents, fw_error *error) {
    stored_path path = path_of(name);
    if (!path.text[0]) {
        return fw_error_set(error, FW_IO_ERROR, name, 0, "not written: %s", SDL_GetError());
    }
    return fw_file_write(path.text, contents, error);
}

double host_seconds(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}
