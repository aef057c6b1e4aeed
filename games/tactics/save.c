/* Saved games. A save holds the whole scenario, so it outlives the file that it came from. */
#include "tactics/match.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SAVE_TAG "FWTG"
enum { SAVE_VERSION = 1, MAX_SAVED_COUNT = 1 << 30 };

/* Writes or reads, so that the order of the fields is listed once. */
typedef struct transfer {
    fw_stream *stream;
    bool reads, sound;
} transfer;

static void transfer_number(transfer *transfer, int32_t *value, int32_t most) {
    if (!transfer->reads) {
        fw_stream_write_u32(transfer->stream, (uint32_t)*value);
        return;
    }
    uint32_t found = fw_stream_read_u32(transfer->stream);
    transfer->sound &= found <= (uint32_t)most;
    *value = transfer->sound ? (int32_t)found : 0;
}

/* For enumerations and flags. */
static int32_t transfer_choice(transfer *transfer, int32_t value, int32_t last) {
    transfer_number(transfer, &value, last);
    return value;
}

static void transfer_text(transfer *transfer, char *text, size_t size) {
    if (transfer->reads) {
        snprintf(text, size, "%s", fw_stream_read_text(transfer->stream));
    } else {
        fw_stream_write_text(transfer->stream, text);
    }
}

static void transfer_settings(transfer *transfer, tactics_match *match) {
    scenario *scenario = &match->scenario;
    transfer_text(transfer, scenario->title, sizeof scenario->title);
    transfer_number(transfer, &scenario->width, MAX_BOARD_SIDE);
    transfer_number(transfer, &scenario->height, MAX_BOARD_SIDE);
    scenario->moves = transfer_choice(transfer, scenario->moves, FW_MOVES_HEX_EVEN_COLUMNS);
    transfer->sound &= scenario->moves != FW_MOVES_8;
    scenario->by_priority = transfer_choice(transfer, scenario->by_priority, true);
    scenario->zones_of_control = transfer_choice(transfer, scenario->zones_of_control, true);
    transfer_number(transfer, &scenario->first_team, TEAM_ENEMY);
    transfer_number(transfer, &scenario->round_limit, MAX_ROUNDS);
    transfer_number(transfer, &scenario->alarm_round, MAX_ROUNDS);
    for (int32_t team = 0; team < 2; team++) {
        fw_objective *objective = &scenario->objectives[team];
        objective->seize = transfer_choice(transfer, objective->seize, true);
        transfer_number(transfer, &objective->place.x, MAX_BOARD_SIDE);
        transfer_number(transfer, &objective->place.y, MAX_BOARD_SIDE);
        transfer_number(transfer, &objective->hold_rounds, MAX_ROUNDS);
        transfer_number(transfer, &match->kinds[team], FW_COMMANDER_RANDOM);
    }
    transfer_number(transfer, &scenario->unit_count, MAX_TROOPS);
    for (int32_t i = 0; i < scenario->unit_count; i++) {
        transfer_text(transfer, scenario->names[i], NAME_SIZE);
    }
    match->difficulty = transfer_choice(transfer, match->difficulty, DIFFICULTY_HARD);
    transfer_number(transfer, &match->tally.ticks, MAX_SAVED_COUNT);
    transfer_number(transfer, &match->tally.carried_score, MAX_SAVED_COUNT);
}

static size_t ground_size(const scenario *scenario) {
    return (size_t)scenario->width * (size_t)scenario->height;
}

fw_status tactics_save(const void *handle, fw_stream *stream, fw_error *error) {
    tactics_match *copy = malloc(sizeof *copy); /* a transfer may assign to what it is given */
    fw_status status = FW_OUT_OF_MEMORY;
    if (copy) {
        memcpy(copy, handle, sizeof *copy);
        size_t record = fw_stream_begin_record(stream, SAVE_TAG, SAVE_VERSION);
        transfer_settings(&(transfer){.stream = stream}, copy);
        fw_stream_write_u64(stream, copy->seed);
        fw_stream_write(stream, copy->scenario.ground, ground_size(&copy->scenario));
        fw_battle_save(copy->battle, stream);
        status = fw_stream_end_record(stream, record);
        free(copy);
    }
    return explained(status, NULL, error);
}

static fw_status refuse_save(fw_error *error) {
    return fw_error_set(error, FW_BAD_DATA, NULL, 0, "the saved game is damaged");
}

/* The library has checked the units by its own limits. The game's are tighter. */
static fw_status adopt_units(tactics_match *match, fw_error *error) {
    int32_t count;
    const fw_unit *units = fw_battle_units(match->battle, &count);
    if (count != match->scenario.unit_count) {
        return refuse_save(error);
    }
    for (int32_t i = 0; i < count; i++) {
        if (units[i].kind < 0 || units[i].kind >= CLASS_COUNT || units[i].move > MAX_UNIT_MOVE) {
            return refuse_save(error);
        }
        match->scenario.units[i] = units[i];
    }
    return FW_OK;
}

static fw_status read_match(fw_stream *stream, tactics_match *match, fw_error *error) {
    scenario *scenario = &match->scenario;
    transfer reading = {.stream = stream, .reads = true, .sound = true};
    transfer_settings(&reading, match);
    match->seed = fw_stream_read_u64(stream);
    if (!reading.sound || ground_size(scenario) == 0 ||
        ground_size(scenario) > fw_stream_remaining(stream)) {
        return refuse_save(error);
    }
    fw_status status =
        scenario_set_board(scenario, scenario->width, scenario->height, scenario->moves, error);
    if (status == FW_OK) {
        fw_stream_read(stream, scenario->ground, ground_size(scenario));
        status = scenario_make_grid(scenario, &match->grid, error);
    }
    if (status == FW_OK) {
        fw_battle_desc rules = scenario_rules(scenario, match->grid, 0);
        status = fw_battle_load(&rules, stream, &match->battle, error);
    }
    status = status == FW_OK ? adopt_units(match, error) : status;
    return status == FW_OK ? tactics_start(match, error) : status;
}

fw_status tactics_load(fw_stream *stream, void **handle, fw_error *error) {
    *handle = NULL;
    fw_status status = fw_stream_open_record(stream, SAVE_TAG, SAVE_VERSION, NULL, error);
    if (status != FW_OK) {
        return status;
    }
    tactics_match *match = calloc(1, sizeof *match);
    if (!match) {
        return explained(FW_OUT_OF_MEMORY, NULL, error);
    }
    match->watched = true;
    status = read_match(stream, match, error);
    if (status == FW_OK) {
        *handle = match;
    } else {
        tactics_destroy(match);
    }
    return status;
}
