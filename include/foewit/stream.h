/* A growing run of bytes: where snapshots, saves, SVG and DOT are written.
 *
 * For rollback, each object with changing state has fw_noun_snapshot, which appends to a stream,
 * and fw_noun_restore, which reads on from it. A snapshot is quick and suits only the build that
 * made it. For files there are fw_noun_save and fw_noun_load, which use portable records.
 *
 * The first failure sticks: later writes do nothing and later reads give zeros, so one look at
 * fw_stream_status covers a whole sequence. A stream that is cleared and reused
 * stops allocating. */
#ifndef FOEWIT_STREAM_H
#define FOEWIT_STREAM_H

#include "foewit/core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct fw_stream fw_stream;

typedef struct fw_stream_desc {
    const void *data; /* first contents, copied */
    size_t size;
    fw_allocator allocator;
} fw_stream_desc;

/* `desc` may be NULL. */
FW_API fw_status fw_stream_create(const fw_stream_desc *desc, fw_stream **stream);
FW_API void fw_stream_destroy(fw_stream *stream);

/* Empties the stream and forgets any failure. */
FW_API void fw_stream_clear(fw_stream *stream);

/* Makes reading start again from the first byte, and forgets a failed read. */
FW_API void fw_stream_rewind(fw_stream *stream);

FW_API fw_status fw_stream_status(const fw_stream *stream);

/* The contents, followed by a zero byte that the size leaves out. Valid until the next write. */
FW_API const char *fw_stream_data(const fw_stream *stream);
FW_API size_t fw_stream_size(const fw_stream *stream);

/* The count of bytes not read yet. */
FW_API size_t fw_stream_remaining(const fw_stream *stream);

FW_API fw_status fw_stream_write(fw_stream *stream, const void *data, size_t size);

/* Like printf. No argument may point into the stream itself. */
FW_API fw_status fw_stream_print(fw_stream *stream, const char *format, ...) FW_PRINTF(2, 3);

/* Reading past the end is FW_BAD_DATA. With `data` NULL the bytes are skipped. */
FW_API fw_status fw_stream_read(fw_stream *stream, void *data, size_t size);

/* Portable values: little-endian numbers, and text after its length. */
FW_API fw_status fw_stream_write_u32(fw_stream *stream, uint32_t value);
FW_API fw_status fw_stream_write_u64(fw_stream *stream, uint64_t value);
FW_API fw_status fw_stream_write_float(fw_stream *stream, float value);
FW_API fw_status fw_stream_write_text(fw_stream *stream, const char *text);
FW_API uint32_t fw_stream_read_u32(fw_stream *stream);
FW_API uint64_t fw_stream_read_u64(fw_stream *stream);
FW_API float fw_stream_read_float(fw_stream *stream);

/* The text lives in the stream, until the next write. After a failure it is empty. */
FW_API const char *fw_stream_read_text(fw_stream *stream);

/* A record frames a stored format: a four-letter tag, a version, a length and a checksum. Write
 * the body between these two calls, giving the second what the first returned. Records nest. */
FW_API size_t fw_stream_begin_record(fw_stream *stream, const char *tag, uint32_t version);
FW_API fw_status fw_stream_end_record(fw_stream *stream, size_t start);

/* Checks the whole of the next record and moves to its body. Another tag or any damage is
 * FW_BAD_DATA, and a version above `newest` is FW_NEWER_VERSION. `version` may be NULL. */
FW_API fw_status fw_stream_open_record(fw_stream *stream, const char *tag, uint32_t newest,
                                       uint32_t *version, fw_error *error);

#ifdef __cplusplus
}
#endif

#endif
