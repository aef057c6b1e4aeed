#include "map/reader.h"

fw_status fwi_map_read_tmx(const fwi_map_reader *reader) {
    return fw_error_set(reader->error, FW_UNSUPPORTED, reader->source->name, 0,
                        "Tiled maps are not supported yet");
}

fw_status fwi_map_read_tiled_json(const fwi_map_reader *reader) {
    return fwi_map_read_tmx(reader);
}
