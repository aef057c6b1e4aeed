/* Writes beside the target, flushes to the disk, then renames over it. */
#define _POSIX_C_SOURCE 200809L
#include "foewit/formats/source.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#ifdef _WIN32
#include <io.h>
#include <process.h>
#include <windows.h>
#define process_id() _getpid()
#define flush_to_disk(file) (_commit(_fileno(file)) == 0)
#define replace_file(from, to) (MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING) != 0)
#else
#include <unistd.h>
#define process_id() getpid()
#define flush_to_disk(file) (fsync(fileno(file)) == 0)
#define replace_file(from, to) (rename(from, to) == 0)
#endif

fw_status fw_file_write(const char *path, const fw_stream *contents, fw_error *error) {
    fw_status status = path ? fw_stream_status(contents) : FW_BAD_ARGUMENT;
    if (status != FW_OK) {
        return fw_error_set(error, status, path, 0, "not written: %s", fw_status_name(status));
    }
    char draft[FILENAME_MAX];
    if (snprintf(draft, sizeof draft, "%s.%d.new", path, (int)process_id()) >= (int)sizeof draft) {
        return fw_error_set(error, FW_IO_ERROR, path, 0, "not written: the path is too long");
    }
    FILE *file = fopen(draft, "wb");
    size_t size = fw_stream_size(contents);
    bool written = file && fwrite(fw_stream_data(contents), 1, size, file) == size &&
                   fflush(file) == 0 && flush_to_disk(file);
    bool closed = file && fclose(file) == 0;
    if (written && closed && replace_file(draft, path)) {
        return FW_OK;
    }
    fw_error_set(error, FW_IO_ERROR, path, 0, "not written: %s", strerror(errno));
    remove(draft);
    return FW_IO_ERROR;
}
