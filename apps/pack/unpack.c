/* In a build with packed content, these take the place of the disk and the parsers. */
#include "packed.h"

#include "common/content.h"
#include "map/tiled.h"
#include "xml_mend.h"

#include <stdarg.h>
#include <stdio.h>

static fw_status read_packed(void *user, const char *name, fw_stream *contents) {
    (void)user;
    for (const packed_file *file = packed_files; file->name; file++) {
        if (strcmp(file->name, name) == 0) {
            return fw_stream_write(contents, file->data, file->size);
        }
    }
    return FW_IO_ERROR;
}

const fw_source *content_open(content_file *file, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(file->name, sizeof file->name, format, arguments);
    va_end(arguments);
    file->source = (fw_source){.name = file->name, .read = read_packed};
    return &file->source;
}

static fw_status refuse_unpacked(const char *name, fw_error *error) {
    return fw_error_set(error, FW_UNSUPPORTED, name, 0, "this build reads only its own content");
}

fw_status fwi_xml_load(const fw_source *source, fwi_arena *arena, const fwi_xml **root,
                       fw_error *error) {
    (void)arena;
    fw_stream *contents;
    fw_status status = fw_source_read(source, &contents, error);
    *root = NULL;
    for (const packed_file *file = packed_files; status == FW_OK && file->name; file++) {
        if (file->tree && strcmp(file->data, fw_stream_data(contents)) == 0) {
            *root = file->tree;
        }
    }
    fw_stream_destroy(contents);
    return status != FW_OK || *root ? status : refuse_unpacked(source->name, error);
}

/* Packed XML is well-formed, and mending would change the text by which its tree is found. */
fw_status fwi_xml_load_mended(const fw_source *source, fwi_arena *arena, const fwi_xml **root,
                              size_t *bytes, fw_error *error) {
    (void)bytes;
    return fwi_xml_load(source, arena, root, error);
}

fw_status fwi_tiled_json_load(const fw_source *held, const char *root, fwi_arena *arena,
                              const fwi_xml **tree, fw_error *error) {
    (void)root, (void)arena, (void)tree;
    return refuse_unpacked(held->name, error);
}

fw_status fwi_tiled_inflate(const char *compression, const uint8_t *data, size_t size, uint8_t *out,
                            size_t out_size) {
    (void)compression, (void)data, (void)size, (void)out, (void)out_size;
    return FW_UNSUPPORTED;
}
