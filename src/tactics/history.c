/* Undo: each action notes the state, and each unit as it was before a change. */
#include "tactics/battle.h"

/* In one action a unit may be marked as acted, woken, and cleared for the next round. On top of
 * that come the mover, a patient, and one change for each blow. */
enum { HISTORY_CHANGES_A_UNIT = 3, HISTORY_OTHER_CHANGES = 2 + 2 * FW_MAX_BLOWS };

bool fwi_battle_make_room(fw_battle *battle) {
    const fw_allocator *allocator = &battle->arena.allocator;
    size_t most = (size_t)battle->unit_count * HISTORY_CHANGES_A_UNIT + HISTORY_OTHER_CHANGES;
    return fwi_reserve(allocator, &battle->frames, &battle->frame_capacity, battle->frame_count + 1,
                       sizeof(fwi_battle_frame)) &&
           fwi_reserve(allocator, &battle->changes, &battle->change_capacity,
                       battle->change_count + most, sizeof(fwi_unit_change));
}

bool fwi_battle_begin_action(fw_battle *battle) {
    if (!fwi_battle_make_room(battle)) {
        return false;
    }
    battle->frames[battle->frame_count++] = (fwi_battle_frame){battle->state, battle->change_count};
    return true;
}

fw_unit *fwi_battle_edit(fw_battle *battle, int32_t unit) {
    battle->changes[battle->change_count++] = (fwi_unit_change){unit, battle->units[unit]};
    return &battle->units[unit];
}

fw_status fw_battle_undo(fw_battle *battle) {
    if (!battle || battle->frame_count == 0) {
        return battle ? FW_STALE : FW_BAD_ARGUMENT;
    }
    const fwi_battle_frame *frame = &battle->frames[--battle->frame_count];
    while (battle->change_count > frame->first_change) {
        const fwi_unit_change *change = &battle->changes[--battle->change_count];
        fwi_battle_lift(battle, change->index);
        battle->units[change->index] = change->before;
        fwi_battle_put(battle, change->index);
    }
    battle->state = frame->state;
    return FW_OK;
}

void fw_battle_commit(fw_battle *battle) {
    if (battle) {
        battle->frame_count = battle->change_count = 0;
    }
}
