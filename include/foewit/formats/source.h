/* Where readers get their bytes: a path, memory, or a game's own archive. Also safe writing. */
#ifndef FOEWIT_FORMATS_SOURCE_H
#define FOEWIT_FORMATS_SOURCE_H

#include "foewit/stream.h"

#ifdef __cplusplus
extern "C" {
#endif

/* No reader takes a larger file. */
#define FW_MAX_FILE_SIZE (72 << 20)

/* Appends the file `name` to `contents`. Returns FW_OK, or FW_IO_ERROR when there is none. */
typedef fw_status (*fw_read_fn)(void *user, const char *name, fw_stream *contents);

/* The usual source is just a path: &(fw_source){.name = "guard.scxml"}. */
typedef struct fw_source {
    const char *name; /* names the file in messages; what it includes is found beside it */
    const void *data; /* the contents, when they are in memory already */
    size_t size;
    fw_read_fn read; /* serves `name`, unless `data` is given, and all includes; NULL is the disk */
    void *user;
    fw_allocator allocator; /* for the reader's own work and for what it makes */
} fw_source;

/* Reads the whole source into a new stream. */
FW_API fw_status fw_source_read(const fw_source *source, fw_stream **contents, fw_error *error);

/* Replaces the file at `path` in one step: after a crash or a full disk the old one is whole. */
FW_API fw_status fw_file_write(const char *path, const fw_stream *contents, fw_error *error);

#ifdef __cplusplus
}
#endif

#endif
