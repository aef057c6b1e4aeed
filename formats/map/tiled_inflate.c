/* Compressed tile layers. The size is known beforehand, so nothing can expand past it. */
#include "map/tiled.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

static fw_status inflate_zlib_or_gzip(const uint8_t *data, size_t size, uint8_t *out,
                                      size_t out_size) {
    enum { EITHER_HEADER = 32 };
    z_stream stream = {
        .next_in = data, .avail_in = (uInt)size, .next_out = out, .avail_out = (uInt)out_size};
    if (inflateInit2(&stream, MAX_WBITS + EITHER_HEADER) != Z_OK) {
        return FW_OUT_OF_MEMORY;
    }
    int result = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (result == Z_MEM_ERROR) {
        return FW_OUT_OF_MEMORY;
    }
    return result == Z_STREAM_END && stream.avail_out == 0 ? FW_OK : FW_BAD_DATA;
}

fw_status fwi_tiled_inflate(const char *compression, const uint8_t *data, size_t size, uint8_t *out,
                            size_t out_size) {
    if (fwi_same_word(compression, "zlib") || fwi_same_word(compression, "gzip")) {
        return inflate_zlib_or_gzip(data, size, out, out_size);
    }
    if (fwi_same_word(compression, "zstd")) {
        size_t result = ZSTD_decompress(out, out_size, data, size);
        if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation) {
            return FW_OUT_OF_MEMORY;
        }
        return result == out_size ? FW_OK : FW_BAD_DATA;
    }
    return FW_UNSUPPORTED;
}
