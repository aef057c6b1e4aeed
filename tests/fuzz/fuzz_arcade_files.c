/* Language files and the arcade's settings. */
#include "foewit/formats/text.h"
#include "settings.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fw_error error;
    fw_entries *entries;
    fw_entries_load(&(fw_source){"words.txt", data, size}, &entries, &error);
    for (int32_t i = 0; i < fw_entries_count(entries); i++) {
        const fw_entry *entry = fw_entries_get(entries, i);
        if (!fw_entries_find(entries, entry->section, entry->key)) {
            abort();
        }
        say_with(NULL, entry->value, entry->key, entry->value, NULL);
    }
    fw_entries_destroy(entries);

    /* Once as it is, and once sealed in a good record, to get past the checksum. */
    fw_stream *stream;
    settings loaded;
    fw_stream_create(&(fw_stream_desc){data, size}, &stream);
    settings_load(stream, &loaded, &error);
    fw_stream_clear(stream);
    size_t record = fw_stream_begin_record(stream, "FWAR", 1);
    fw_stream_write(stream, data, size);
    fw_stream_end_record(stream, record);
    settings_load(stream, &loaded, &error);
    fw_stream_destroy(stream);
    return 0;
}
