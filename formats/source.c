#include "foewit/formats/source.h"

#include "include.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

/* Stops just past the limit, so that an endless file is refused too. */
static fw_status read_disk(const char *path, fw_stream *contents) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return errno == ENOMEM ? FW_OUT_OF_MEMORY : FW_IO_ERROR;
    }
    char block[16384];
    size_t size = sizeof block;
    fw_status status = FW_OK;
    while (status == FW_OK && size == sizeof block &&
           fw_stream_size(contents) <= FW_MAX_FILE_SIZE) {
        size = fread(block, 1, sizeof block, file);
        status = ferror(file) ? FW_IO_ERROR : fw_stream_write(contents, block, size);
    }
    int cause = errno;
    fclose(file);
    errno = cause;
    return status;
}

static fw_status read_any(const fw_source *source, fw_stream *contents) {
    fw_status status;
    if (source->data) {
        status = source->size > FW_MAX_FILE_SIZE
                     ? FW_OVER_LIMIT
                     : fw_stream_write(contents, source->data, source->size);
    } else if (source->read) {
        status = source->read(source->user, source->name, contents);
    } else {
        status = read_disk(source->name, contents);
    }
    if (status != FW_OK) {
        return status;
    }
    return fw_stream_size(contents) > FW_MAX_FILE_SIZE ? FW_OVER_LIMIT : fw_stream_status(contents);
}

fw_status fw_source_read(const fw_source *source, fw_stream **contents, fw_error *error) {
    if (contents) {
        *contents = NULL;
    }
    if (!source || !contents || (!source->name && !source->data)) {
        return fw_error_set(error, FW_BAD_ARGUMENT, NULL, 0, "a source needs a name or data");
    }
    fw_status status =
        fw_stream_create(&(fw_stream_desc){.allocator = source->allocator}, contents);
    if (status == FW_OK) {
        status = read_any(source, *contents);
    }
    if (status == FW_OK) {
        return FW_OK;
    }
    const char *cause =
        status == FW_IO_ERROR && !source->read ? strerror(errno) : fw_status_name(status);
    fw_stream_destroy(*contents);
    *contents = NULL;
    if (status == FW_OVER_LIMIT) {
        return fw_error_set(error, status, source->name, 0, "larger than the limit of %d MB",
                            FW_MAX_FILE_SIZE >> 20);
    }
    return fw_error_set(error, status, source->name, 0, "%s", cause);
}

static bool is_separator(char c) {
    return c == '/' || c == '\\';
}

/* Drops the last folder of the first `*length` bytes of `path`, if it has one to drop. */
static bool leave_folder(const char *path, size_t *length) {
    size_t start = *length > 0 ? *length - 1 : 0;
    while (start > 0 && path[start - 1] != '/') {
        start--;
    }
    if (*length - start < 2 || (*length - start == 3 && memcmp(path + start, "../", 3) == 0)) {
        return false;
    }
    *length = start;
    return true;
}

/* Removes `.` and `folder/..`, so that one file has one name: archives and cycle checks need it. */
static void tidy_path(char *path) {
    size_t length = 0;
    for (const char *part = path; *part;) {
        size_t size = strcspn(part, "/\\");
        size += part[size] != '\0';
        bool is_folder = is_separator(part[size - 1]);
        bool stays = is_folder && (size == 1 ? length > 1 : size == 2 && part[0] == '.');
        bool leaves = is_folder && size == 3 && part[0] == '.' && part[1] == '.';
        if (!stays && !(leaves && leave_folder(path, &length))) {
            memmove(path + length, part, size);
            length += size;
            path[length - 1] = is_folder ? '/' : path[length - 1];
        }
        part += size;
    }
    path[length] = '\0';
}

fw_status fwi_source_beside(const fw_source *parent, const char *reference, fwi_arena *arena,
                            fw_source *child) {
    bool absolute = is_separator(reference[0]) || (reference[0] && reference[1] == ':');
    size_t folder = absolute || !parent->name ? 0 : strlen(parent->name);
    while (folder > 0 && !is_separator(parent->name[folder - 1])) {
        folder--;
    }
    size_t size = folder + strlen(reference) + 1;
    char *path = fwi_arena_take(arena, size, 1);
    if (!path) {
        return FW_OUT_OF_MEMORY;
    }
    snprintf(path, size, "%.*s%s", (int)folder, folder > 0 ? parent->name : "", reference);
    tidy_path(path);
    *child = (fw_source){
        .name = path, .read = parent->read, .user = parent->user, .allocator = parent->allocator};
    return FW_OK;
}
