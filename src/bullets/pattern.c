#include "bullets/program.h"

#include "foewit/hash.h"

bool fwi_pattern_emit(fw_pattern *pattern, fwi_script_instruction instruction) {
    if (!fwi_reserve(&pattern->arena.allocator, &pattern->code, &pattern->code_capacity,
                     (size_t)pattern->code_size + 1, sizeof instruction)) {
        return false;
    }
    pattern->code[pattern->code_size++] = instruction;
    uint64_t shape = (uint64_t)(uint32_t)instruction.link << 8 | instruction.op;
    pattern->fingerprint = fw_hash_u64(pattern->fingerprint, shape);
    return true;
}

fw_status fw_pattern_create(const fw_pattern_desc *desc, fw_pattern **pattern, fw_error *error) {
    if (pattern) {
        *pattern = NULL;
    }
    if (!desc || !pattern || !desc->part == !desc->script) {
        return fw_error_set(error, FW_BAD_ARGUMENT, NULL, 0,
                            "a pattern needs either a part or a script");
    }
    fwi_arena arena = {.allocator = desc->allocator};
    fw_pattern *made = fwi_arena_take(&arena, 1, sizeof *made);
    fw_status status = FW_OUT_OF_MEMORY;
    if (made) {
        made->arena = arena;
        status = desc->part ? fwi_pattern_compile_parts(made, desc, error)
                            : fwi_pattern_compile_script(made, desc, error);
    }
    if (status != FW_OK) {
        fw_pattern_destroy(made);
        return status == FW_OUT_OF_MEMORY
                   ? fw_error_set(error, status, desc->name, 0, "out of memory")
                   : status;
    }
    *pattern = made;
    return FW_OK;
}

void fw_pattern_destroy(fw_pattern *pattern) {
    if (pattern) {
        fwi_release(&pattern->arena.allocator, pattern->code);
        fwi_arena_release(&pattern->arena);
    }
}
