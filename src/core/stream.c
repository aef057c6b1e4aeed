#include "foewit/stream.h"

#include "core/endian.h"
#include "core/memory.h"
#include "foewit/hash.h"

#include <stdarg.h>
#include <stdio.h>

struct fw_stream {
    fw_allocator allocator;
    uint8_t *bytes;
    size_t size, capacity, cursor;
    fw_status status;
};

enum { RECORD_TAG_SIZE = 4 };

/* Offsets in a record, which starts with its tag. The checksum covers all that follows it. */
enum { RECORD_CHECKSUM = 4, RECORD_VERSION = 12, RECORD_LENGTH = 16, RECORD_BODY = 24 };

fw_status fw_stream_create(const fw_stream_desc *desc, fw_stream **stream) {
    if (!stream) {
        return FW_BAD_ARGUMENT;
    }
    fw_stream_desc given = desc ? *desc : (fw_stream_desc){0};
    *stream = fwi_allocate(&given.allocator, 1, sizeof **stream);
    if (!*stream) {
        return FW_OUT_OF_MEMORY;
    }
    (*stream)->allocator = given.allocator;
    fw_status status = fw_stream_write(*stream, given.data, given.size);
    if (status != FW_OK) {
        fw_stream_destroy(*stream);
        *stream = NULL;
    }
    return status;
}

void fw_stream_destroy(fw_stream *stream) {
    if (stream) {
        fwi_release(&stream->allocator, stream->bytes);
        fwi_release(&stream->allocator, stream);
    }
}

void fw_stream_clear(fw_stream *stream) {
    if (stream) {
        stream->size = stream->cursor = 0;
        stream->status = FW_OK;
    }
}

void fw_stream_rewind(fw_stream *stream) {
    if (stream) {
        stream->cursor = 0;
        stream->status = stream->status == FW_BAD_DATA ? FW_OK : stream->status;
    }
}

fw_status fw_stream_status(const fw_stream *stream) {
    return stream ? stream->status : FW_BAD_ARGUMENT;
}

const char *fw_stream_data(const fw_stream *stream) {
    return stream && stream->size > 0 ? (const char *)stream->bytes : "";
}

size_t fw_stream_size(const fw_stream *stream) {
    return stream ? stream->size : 0;
}

size_t fw_stream_remaining(const fw_stream *stream) {
    return stream ? stream->size - stream->cursor : 0;
}

/* Lengthens the stream and returns the new bytes, or NULL after any failure. */
static uint8_t *stream_extend(fw_stream *stream, size_t size) {
    if (fw_stream_status(stream) != FW_OK) {
        return NULL;
    }
    if (size > PTRDIFF_MAX || !fwi_reserve(&stream->allocator, &stream->bytes, &stream->capacity,
                                           stream->size + size + 1, 1)) {
        stream->status = FW_OUT_OF_MEMORY;
        return NULL;
    }
    stream->size += size;
    stream->bytes[stream->size] = 0;
    return stream->bytes + stream->size - size;
}

fw_status fw_stream_write(fw_stream *stream, const void *data, size_t size) {
    if (!data && size > 0) {
        return FW_BAD_ARGUMENT;
    }
    /* The bytes may be the stream's own, which move when it grows. */
    size_t offset = (uintptr_t)data - (uintptr_t)fw_stream_data(stream);
    bool is_own = offset < fw_stream_size(stream);
    uint8_t *room = size > 0 ? stream_extend(stream, size) : NULL;
    if (room) {
        memmove(room, is_own ? stream->bytes + offset : data, size);
    }
    return fw_stream_status(stream);
}

fw_status fw_stream_print(fw_stream *stream, const char *format, ...) {
    if (!format) {
        return FW_BAD_ARGUMENT;
    }
    char brief[256];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(brief, sizeof brief, format, arguments);
    va_end(arguments);
    if (length < (int)sizeof brief) {
        return length < 0 ? FW_BAD_ARGUMENT : fw_stream_write(stream, brief, (size_t)length);
    }
    char *room = (char *)stream_extend(stream, (size_t)length);
    if (room) {
        va_start(arguments, format);
        vsnprintf(room, (size_t)length + 1, format, arguments);
        va_end(arguments);
    }
    return fw_stream_status(stream);
}

fw_status fw_stream_read(fw_stream *stream, void *data, size_t size) {
    if (fw_stream_status(stream) == FW_OK && size > fw_stream_remaining(stream)) {
        stream->status = FW_BAD_DATA;
    }
    fw_status status = fw_stream_status(stream);
    if (data && status == FW_OK) {
        memcpy(data, fw_stream_data(stream) + stream->cursor, size);
    } else if (data) {
        memset(data, 0, size);
    }
    if (status == FW_OK) {
        stream->cursor += size;
    }
    return status;
}

static fw_status stream_write_number(fw_stream *stream, uint64_t value, size_t size) {
    uint8_t bytes[8];
    fwi_store_u64(bytes, value);
    return fw_stream_write(stream, bytes, size);
}

static uint64_t stream_read_number(fw_stream *stream, size_t size) {
    uint8_t bytes[8] = {0};
    fw_stream_read(stream, bytes, size);
    return fwi_load_u64(bytes);
}

fw_status fw_stream_write_u32(fw_stream *stream, uint32_t value) {
    return stream_write_number(stream, value, 4);
}

fw_status fw_stream_write_u64(fw_stream *stream, uint64_t value) {
    return stream_write_number(stream, value, 8);
}

fw_status fw_stream_write_float(fw_stream *stream, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return fw_stream_write_u32(stream, bits);
}

fw_status fw_stream_write_text(fw_stream *stream, const char *text) {
    text = text ? text : "";
    size_t size = strlen(text) + 1;
    fw_stream_write_u32(stream, (uint32_t)size);
    return fw_stream_write(stream, text, size);
}

uint32_t fw_stream_read_u32(fw_stream *stream) {
    return (uint32_t)stream_read_number(stream, 4);
}

uint64_t fw_stream_read_u64(fw_stream *stream) {
    return stream_read_number(stream, 8);
}

float fw_stream_read_float(fw_stream *stream) {
    uint32_t bits = fw_stream_read_u32(stream);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

const char *fw_stream_read_text(fw_stream *stream) {
    size_t size = fw_stream_read_u32(stream);
    if (fw_stream_read(stream, NULL, size) != FW_OK) {
        return "";
    }
    const char *text = fw_stream_data(stream) + stream->cursor - size;
    if (size == 0 || text[size - 1] != '\0') {
        stream->status = FW_BAD_DATA;
        return "";
    }
    return text;
}

size_t fw_stream_begin_record(fw_stream *stream, const char *tag, uint32_t version) {
    size_t start = fw_stream_size(stream);
    if (!tag || strlen(tag) != RECORD_TAG_SIZE) {
        return SIZE_MAX;
    }
    fw_stream_write(stream, tag, RECORD_TAG_SIZE);
    fw_stream_write_u64(stream, 0);
    fw_stream_write_u32(stream, version);
    fw_stream_write_u64(stream, 0);
    return start;
}

static uint64_t record_checksum(const uint8_t *record, size_t length) {
    return fw_hash_bytes(0, record + RECORD_VERSION, length - RECORD_VERSION);
}

fw_status fw_stream_end_record(fw_stream *stream, size_t start) {
    if (fw_stream_status(stream) != FW_OK) {
        return fw_stream_status(stream);
    }
    if (start > stream->size || stream->size - start < RECORD_BODY) {
        return FW_BAD_ARGUMENT;
    }
    uint8_t *record = stream->bytes + start;
    fwi_store_u64(record + RECORD_LENGTH, stream->size - start);
    fwi_store_u64(record + RECORD_CHECKSUM, record_checksum(record, stream->size - start));
    return FW_OK;
}

fw_status fw_stream_open_record(fw_stream *stream, const char *tag, uint32_t newest,
                                uint32_t *version, fw_error *error) {
    if (fw_stream_status(stream) != FW_OK || !tag || strlen(tag) != RECORD_TAG_SIZE) {
        return fw_error_set(error, FW_BAD_ARGUMENT, NULL, 0, "a record needs a stream and a tag");
    }
    const uint8_t *record = (const uint8_t *)fw_stream_data(stream) + stream->cursor;
    size_t remaining = fw_stream_remaining(stream);
    if (remaining < RECORD_TAG_SIZE || memcmp(record, tag, RECORD_TAG_SIZE) != 0) {
        return fw_error_set(error, FW_BAD_DATA, NULL, 0, "not this kind of saved data (%s)", tag);
    }
    uint64_t length = remaining < RECORD_BODY ? UINT64_MAX : fwi_load_u64(record + RECORD_LENGTH);
    if (length > remaining) {
        return fw_error_set(error, FW_BAD_DATA, NULL, 0, "the saved data is cut off");
    }
    if (length < RECORD_BODY ||
        fwi_load_u64(record + RECORD_CHECKSUM) != record_checksum(record, (size_t)length)) {
        return fw_error_set(error, FW_BAD_DATA, NULL, 0, "the saved data is damaged");
    }
    uint32_t found = fwi_load_u32(record + RECORD_VERSION);
    if (found > newest) {
        return fw_error_set(error, FW_NEWER_VERSION, NULL, 0,
                            "saved by a newer release, as version %u; this one reads up to %u",
                            (unsigned)found, (unsigned)newest);
    }
    if (version) {
        *version = found;
    }
    stream->cursor += RECORD_BODY;
    return FW_OK;
}
