#include "squad/squad.h"

#include "core/numbers.h"

enum { SQUAD_USUAL_MEMBERS = 64, SQUAD_USUAL_ROLES = 16 };

fw_status fw_squad_create(const fw_squad_desc *desc, fw_squad **squad) {
    if (!squad) {
        return FW_BAD_ARGUMENT;
    }
    *squad = NULL;
    static const fw_squad_desc defaults = {0};
    desc = desc ? desc : &defaults;
    if (desc->max_members < 0 || desc->max_roles < 0) {
        return FW_BAD_ARGUMENT;
    }
    if (desc->max_members > FW_MAX_SQUAD_MEMBERS || desc->max_roles > FW_MAX_ROLES) {
        return FW_OVER_LIMIT;
    }
    fw_squad made = {
        .arena.allocator = desc->allocator,
        .max_members = desc->max_members > 0 ? desc->max_members : SQUAD_USUAL_MEMBERS,
        .max_roles = desc->max_roles > 0 ? desc->max_roles : SQUAD_USUAL_ROLES,
    };
    size_t flankers = (size_t)fwi_min(made.max_members, made.max_roles);
    size_t side = 2 * FW_MAX_FLANK_DISTANCE + 1;
    fw_squad *home = fwi_arena_take(&made.arena, 1, sizeof made);
    made.members = fwi_arena_take(&made.arena, (size_t)made.max_members, sizeof(fwi_member));
    made.roles = fwi_arena_take(&made.arena, (size_t)made.max_roles + 1, sizeof(fwi_role));
    made.spots = fwi_arena_take(&made.arena, side * side, sizeof(fwi_flank_spot));
    made.places = fwi_arena_take(&made.arena, flankers, sizeof(fw_cell));
    made.costs = fwi_arena_take(&made.arena, flankers * flankers, sizeof(float));
    made.choices = fwi_arena_take(&made.arena, flankers, sizeof(int32_t));
    if (!home || !made.members || !made.roles || !made.spots || !made.places || !made.costs ||
        !made.choices) {
        fwi_arena_release(&made.arena);
        return FW_OUT_OF_MEMORY;
    }
    *home = made;
    *squad = home;
    return FW_OK;
}

void fw_squad_destroy(fw_squad *squad) {
    if (squad) {
        fwi_arena_release(&squad->arena);
    }
}
