/* A battle's hash, snapshots and saved form. */
#include "tactics/battle.h"

#include "foewit/hash.h"

#define BATTLE_TAG "FWBT"
enum { BATTLE_VERSION = 1 };

/* A unit is a run of 32-bit numbers and then its flags, which are stored as one more. */
enum { BATTLE_UNIT_NUMBERS = offsetof(fw_unit, leader) / sizeof(int32_t) };
_Static_assert(BATTLE_UNIT_NUMBERS == 27, "a change to fw_unit needs a new saved version");

typedef struct battle_unit_words {
    uint32_t words[BATTLE_UNIT_NUMBERS + 1];
} battle_unit_words;

static battle_unit_words battle_pack_unit(const fw_unit *unit) {
    battle_unit_words packed;
    memcpy(packed.words, unit, BATTLE_UNIT_NUMBERS * sizeof(uint32_t));
    packed.words[BATTLE_UNIT_NUMBERS] =
        (uint32_t)(unit->leader | unit->ignores_cover << 1 | unit->acted << 2);
    return packed;
}

static fw_unit battle_read_unit(fw_stream *stream) {
    battle_unit_words packed;
    for (size_t i = 0; i < FWI_COUNT(packed.words); i++) {
        packed.words[i] = fw_stream_read_u32(stream);
    }
    uint32_t flags = packed.words[BATTLE_UNIT_NUMBERS];
    fw_unit unit = {.leader = flags & 1, .ignores_cover = flags & 2, .acted = flags & 4};
    memcpy(&unit, packed.words, BATTLE_UNIT_NUMBERS * sizeof(uint32_t));
    return unit;
}

uint64_t fw_battle_hash(const fw_battle *battle) {
    if (!battle) {
        return 0;
    }
    const fw_turn *turn = &battle->state.turn;
    const int32_t numbers[] = {turn->round, turn->team, turn->unit, (int32_t)turn->ending,
                               turn->winner};
    uint64_t hash = fw_hash_u64(0, battle->state.dice.state);
    for (size_t i = 0; i < FWI_COUNT(numbers); i++) {
        hash = fw_hash_u64(hash, (uint32_t)numbers[i]);
    }
    for (int32_t unit = 0; unit < battle->unit_count; unit++) {
        battle_unit_words packed = battle_pack_unit(&battle->units[unit]);
        for (size_t i = 0; i < FWI_COUNT(packed.words); i += 2) {
            hash = fw_hash_u64(hash, (uint64_t)packed.words[i] << 32 | packed.words[i + 1]);
        }
    }
    return hash;
}

uint64_t fwi_battle_shape(const fw_battle *battle) {
    uint64_t shape = fw_hash_u64((uint64_t)battle->grid->width, (uint64_t)battle->grid->height);
    shape = fw_hash_u64(shape, (uint64_t)battle->rules.item_count);
    for (int32_t i = 0; i < battle->unit_count; i++) {
        const fw_unit *unit = &battle->units[i];
        shape = fw_hash_u64(shape,
                            (uint64_t)(unit->team | unit->max_range << 8 | unit->movement << 16));
    }
    return shape;
}

fw_status fw_battle_snapshot(const fw_battle *battle, fw_stream *stream) {
    if (!battle) {
        return FW_BAD_ARGUMENT;
    }
    fw_stream_write_u64(stream, fwi_battle_shape(battle));
    fw_stream_write(stream, &battle->state, sizeof battle->state);
    return fw_stream_write(stream, battle->units, (size_t)battle->unit_count * sizeof(fw_unit));
}

fw_status fw_battle_restore(fw_battle *battle, fw_stream *stream) {
    if (!battle || !stream) {
        return FW_BAD_ARGUMENT;
    }
    size_t unit_bytes = (size_t)battle->unit_count * sizeof(fw_unit);
    if (fw_stream_read_u64(stream) != fwi_battle_shape(battle) ||
        fw_stream_remaining(stream) < sizeof battle->state + unit_bytes) {
        return FW_BAD_DATA;
    }
    fw_stream_read(stream, &battle->state, sizeof battle->state);
    fwi_battle_replace_units(battle, fw_stream_data(stream) + fw_stream_size(stream) -
                                         fw_stream_remaining(stream));
    fw_battle_commit(battle);
    return fw_stream_read(stream, NULL, unit_bytes);
}

fw_status fw_battle_save(const fw_battle *battle, fw_stream *stream) {
    if (!battle) {
        return FW_BAD_ARGUMENT;
    }
    const fwi_battle_state *state = &battle->state;
    const fw_turn *turn = &state->turn;
    const int32_t numbers[] = {battle->unit_count,
                               turn->round,
                               turn->team,
                               turn->unit,
                               (int32_t)turn->ending,
                               turn->winner,
                               state->last_loss_round,
                               state->last_blow_round};
    size_t record = fw_stream_begin_record(stream, BATTLE_TAG, BATTLE_VERSION);
    for (size_t i = 0; i < FWI_COUNT(numbers); i++) {
        fw_stream_write_u32(stream, (uint32_t)numbers[i]);
    }
    fw_stream_write_u64(stream, state->trail);
    fw_stream_write_u64(stream, state->dice.state);
    for (int32_t unit = 0; unit < battle->unit_count; unit++) {
        battle_unit_words packed = battle_pack_unit(&battle->units[unit]);
        for (size_t i = 0; i < FWI_COUNT(packed.words); i++) {
            fw_stream_write_u32(stream, packed.words[i]);
        }
    }
    return fw_stream_end_record(stream, record);
}

/* Sets `sound` to false for a number out of its range. */
static int32_t battle_read_number(fw_stream *stream, int32_t least, int32_t most, bool *sound) {
    uint32_t above = fw_stream_read_u32(stream) - (uint32_t)least;
    *sound &= above <= (uint32_t)(most - least);
    return *sound ? least + (int32_t)above : least;
}

static bool battle_read_state(fw_stream *stream, int32_t *unit_count, fwi_battle_state *state) {
    bool sound = true;
    fw_turn *turn = &state->turn;
    *unit_count = battle_read_number(stream, 2, FW_MAX_UNITS, &sound);
    turn->round = battle_read_number(stream, 1, INT32_MAX, &sound);
    turn->team = battle_read_number(stream, 0, 1, &sound);
    turn->unit = battle_read_number(stream, FW_NOBODY, *unit_count - 1, &sound);
    turn->ending = (fw_ending)battle_read_number(stream, FW_ENDING_NONE, FW_ENDING_DRAW, &sound);
    turn->winner = battle_read_number(stream, FW_NOBODY, 1, &sound);
    state->last_loss_round = battle_read_number(stream, 1, turn->round, &sound);
    state->last_blow_round = battle_read_number(stream, 0, turn->round, &sound);
    state->trail = state->previous_trail = fw_stream_read_u64(stream);
    state->dice.state = fw_stream_read_u64(stream);
    return sound;
}

static bool battle_can_go_on(const fw_battle *battle) {
    bool someone_is_ready = false;
    for (int32_t i = 0; i < battle->unit_count; i++) {
        someone_is_ready |= fw_battle_is_ready(battle, i);
    }
    return someone_is_ready && battle->living[0] > 0 && battle->living[1] > 0 &&
           battle->rules.by_priority == (battle->state.turn.unit != FW_NOBODY);
}

static fw_status battle_load_body(fw_battle_desc *rules, fw_stream *stream, fw_battle **battle) {
    fwi_battle_state state = {0};
    if (!battle_read_state(stream, &rules->unit_count, &state)) {
        return FW_BAD_DATA;
    }
    fw_unit *units = fwi_allocate(&rules->allocator, (size_t)rules->unit_count, sizeof *units);
    if (!units) {
        return FW_OUT_OF_MEMORY;
    }
    for (int32_t i = 0; i < rules->unit_count; i++) {
        units[i] = battle_read_unit(stream);
    }
    rules->units = units;
    fw_status status =
        fw_stream_status(stream) == FW_OK ? fwi_battle_make(rules, battle, NULL) : FW_BAD_DATA;
    fwi_release(&rules->allocator, units);
    if (status != FW_OK) {
        return status;
    }
    (*battle)->state = state;
    return state.turn.ending != FW_ENDING_NONE || battle_can_go_on(*battle) ? FW_OK : FW_BAD_DATA;
}

fw_status fw_battle_load(const fw_battle_desc *desc, fw_stream *stream, fw_battle **battle,
                         fw_error *error) {
    if (battle) {
        *battle = NULL;
    }
    if (!desc || !battle) {
        return fw_error_set(error, FW_BAD_ARGUMENT, NULL, 0, "loading a battle needs its rules");
    }
    fw_status status = fw_stream_open_record(stream, BATTLE_TAG, BATTLE_VERSION, NULL, error);
    if (status != FW_OK) {
        return status;
    }
    fw_battle_desc rules = *desc;
    status = battle_load_body(&rules, stream, battle);
    if (status == FW_OK) {
        return FW_OK;
    }
    fw_battle_destroy(*battle);
    *battle = NULL;
    return status == FW_OUT_OF_MEMORY
               ? fw_error_set(error, status, NULL, 0, "out of memory")
               : fw_error_set(error, FW_BAD_DATA, NULL, 0,
                              "the saved battle is damaged, or does not fit these rules");
}
