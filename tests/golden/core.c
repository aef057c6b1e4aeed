#include "golden.h"

#include "foewit/hash.h"
#include "foewit/maths.h"
#include "foewit/random.h"

uint64_t golden_core(void) {
    fw_random random = fw_random_seed(1);
    uint64_t hash = 0;
    for (int i = 0; i < 10000; i++) {
        float angle = (fw_random_float(&random) - 0.5f) * 100;
        fw_vec2 direction = fw_direction(angle);
        char text[FW_NUMBER_SIZE];
        double parsed;
        size_t length = fw_number_parse(fw_number_format(angle, 6, text), &parsed);
        hash = fw_hash_bytes(hash, text, length);
        hash = fw_hash_float(hash, (float)parsed);
        hash = fw_hash_float(hash, direction.x);
        hash = fw_hash_float(hash, fw_atan2(direction.y, direction.x));
    }
    return hash;
}
