#include "decide/brain.h"

#include <math.h>

void fw_brain_destroy(fw_brain *brain) {
    if (brain) {
        fwi_arena_release(&brain->arena);
    }
}

int32_t fw_brain_part_count(const fw_brain *brain) {
    return brain ? brain->part_count : 0;
}

const fw_part *fw_brain_part(const fw_brain *brain, int32_t part) {
    return part >= 0 && part < fw_brain_part_count(brain) ? &brain->parts[part].shown : NULL;
}

int32_t fw_brain_find_part(const fw_brain *brain, const char *name) {
    return brain ? fwi_names_find(&brain->part_names, name) : -1;
}

int32_t fw_brain_find_variable(const fw_brain *brain, const char *name) {
    return brain ? fwi_names_find(&brain->variable_names, name) : -1;
}

bool fwi_type_accepts(fw_type type, double value) {
    bool number = isfinite(value) && !fwi_is_text(value);
    switch (type) {
    case FW_TYPE_NUMBER:
        return number;
    case FW_TYPE_INTEGER:
        return number && value == floor(value);
    case FW_TYPE_BOOL:
        return value == 0 || value == 1;
    default: /* a text such as "12" is a number too */
        return !isnan(value);
    }
}
