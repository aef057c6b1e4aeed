/* Where units can go, and what they threaten from there. */
#include "tactics/battle.h"

fw_status fwi_battle_flood(const fw_battle *battle, int32_t unit, fw_range *range) {
    const fw_unit *mover = &battle->units[unit];
    return fw_range_find(range, &(fw_range_query){.start = mover->cell,
                                                  .movement = mover->movement,
                                                  .allowance = (float)mover->move,
                                                  .marks = battle->marks[mover->team],
                                                  .block_mask = FWI_MARK_FOE,
                                                  .no_stop_mask = FWI_MARK_ALLY,
                                                  .halt_mask = FWI_MARK_ZONES});
}

fw_status fwi_battle_fit_range(const fw_battle *battle, fw_range *range) {
    int32_t farthest[FW_MAX_CLASSES] = {0};
    fw_status status = FW_OK;
    for (int32_t i = 0; status >= 0 && i < battle->unit_count; i++) {
        const fw_unit *unit = &battle->units[i];
        if (unit->move >= farthest[unit->movement]) {
            farthest[unit->movement] = unit->move + 1;
            status = fwi_battle_flood(battle, i, range);
        }
    }
    return status < 0 ? status : FW_OK;
}

static fw_status ranges_begin_list(fw_battle *battle, int32_t unit, const fw_cell *cells,
                                   int32_t capacity, int32_t *count) {
    if (count) {
        *count = 0;
    }
    if (!fwi_battle_is_alive(battle, unit) || !count || capacity < 0 || (!cells && capacity > 0)) {
        return FW_BAD_ARGUMENT;
    }
    return fwi_battle_flood(battle, unit, battle->range);
}

fw_status fw_battle_moves(fw_battle *battle, int32_t unit, fw_cell *cells, int32_t capacity,
                          int32_t *count) {
    fw_status status = ranges_begin_list(battle, unit, cells, capacity, count);
    if (status != FW_OK) {
        return status;
    }
    const fw_cell *found = fw_range_cells(battle->range, count);
    for (int32_t i = 0; i < *count && i < capacity; i++) {
        cells[i] = found[i];
    }
    return *count > capacity ? FW_BUFFER_TOO_SMALL : FW_OK;
}

fw_status fw_battle_route(fw_battle *battle, int32_t unit, fw_cell to, fw_cell *cells,
                          int32_t capacity, int32_t *count) {
    fw_status status = ranges_begin_list(battle, unit, cells, capacity, count);
    if (status != FW_OK) {
        return status;
    }
    fw_path path = {.cells = cells, .capacity = capacity};
    status = fwi_grid_contains(battle->grid, to) ? fw_range_route(battle->range, to, &path)
                                                 : FW_UNREACHABLE;
    *count = path.count;
    return status;
}

bool fw_battle_can_follow(const fw_battle *battle, int32_t unit, const fw_cell *cells,
                          int32_t count) {
    if (!fwi_battle_is_alive(battle, unit) || !cells || count < 1) {
        return false;
    }
    const fw_unit *mover = &battle->units[unit];
    double spent = 0;
    bool halted = false;
    for (int32_t i = 1; i < count; i++) {
        double cost = fw_grid_step_cost(battle->grid, mover->movement, cells[i - 1], cells[i]);
        uint8_t mark = cost > 0 ? battle->marks[mover->team][fwi_battle_index(battle, cells[i])]
                                : FWI_MARK_FOE;
        if (halted || (mark & FWI_MARK_FOE)) {
            return false;
        }
        halted = mark & FWI_MARK_ZONES;
        spent += cost;
    }
    return fwi_same_cell(cells[0], mover->cell) && spent <= mover->move;
}

/* What a sweep does at each cell that a unit could strike, from each place that it could do so. */
typedef struct ranges_sweep {
    const fw_unit *victim; /* whose expected damage is wanted, or NULL for a mere count */
    uint8_t *counts;
    float *damage;
} ranges_sweep;

static float ranges_mean_damage(const fw_battle *battle, const fw_clash *clash) {
    fw_strike strike = fwi_battle_strike(battle, clash);
    int32_t per_hundred_hits =
        strike.damage * (100 - strike.critical) + strike.critical_damage * strike.critical;
    return (float)((double)per_hundred_hits * strike.hit * strike.blows / 10000);
}

/* The first pass leaves the worst for each cell in the scratch map. The second moves it out, so
 * that a cell struck from several places counts once. */
static void ranges_visit(fw_battle *battle, const ranges_sweep *sweep, const fw_clash *clash,
                         bool is_first_pass) {
    int32_t at = fwi_battle_index(battle, clash->at);
    float *worst = &battle->scratch[at];
    if (is_first_pass) {
        *worst = sweep->victim ? fwi_maxf(*worst, ranges_mean_damage(battle, clash)) : 1;
        return;
    }
    if (sweep->victim) {
        sweep->damage[at] += *worst;
    } else if (*worst > 0 && sweep->counts[at] < UINT8_MAX) {
        sweep->counts[at]++;
    }
    *worst = 0;
}

static fw_status ranges_sweep_unit(fw_battle *battle, int32_t unit, const ranges_sweep *sweep) {
    const fw_unit *striker = &battle->units[unit];
    if (striker->hp == 0 || striker->attack == 0) {
        return FW_OK;
    }
    fw_status status = fwi_battle_flood(battle, unit, battle->range);
    int32_t count;
    const fw_cell *places = fw_range_cells(battle->range, &count);
    int32_t first = battle->ring_starts[striker->min_range],
            end = battle->ring_starts[striker->max_range + 1];
    for (int32_t pass = 0; pass < 2; pass++) {
        for (int32_t place = 0; place < count; place++) {
            for (int32_t i = first; i < end; i++) {
                fw_clash clash = {striker, sweep->victim, places[place],
                                  fwi_battle_ring_cell(battle, places[place], i)};
                if (fwi_grid_contains(battle->grid, clash.at)) {
                    ranges_visit(battle, sweep, &clash, pass == 0);
                }
            }
        }
    }
    return status < 0 ? status : FW_OK;
}

fw_status fwi_battle_add_threat(fw_battle *battle, int32_t unit, uint8_t *counts) {
    return ranges_sweep_unit(battle, unit, &(ranges_sweep){.counts = counts});
}

static size_t ranges_cell_count(const fw_battle *battle) {
    return (size_t)battle->grid->width * (size_t)battle->grid->height;
}

fw_status fw_battle_threat(fw_battle *battle, int32_t team, int32_t unit, uint8_t *counts) {
    if (!battle || !counts || team < 0 || team > 1 ||
        (unit != FW_NOBODY &&
         (!fwi_battle_is_alive(battle, unit) || battle->units[unit].team != team))) {
        return FW_BAD_ARGUMENT;
    }
    memset(counts, 0, ranges_cell_count(battle));
    fwi_roster counted = unit == FW_NOBODY ? battle->teams[team] : (fwi_roster){&unit, 1};
    fw_status status = FW_OK;
    for (int32_t i = 0; status == FW_OK && i < counted.count; i++) {
        status = fwi_battle_add_threat(battle, counted.units[i], counts);
    }
    return status;
}

fw_status fw_battle_danger(fw_battle *battle, int32_t unit, float *damage) {
    if (!fwi_battle_is_alive(battle, unit) || !damage) {
        return FW_BAD_ARGUMENT;
    }
    memset(damage, 0, ranges_cell_count(battle) * sizeof *damage);
    ranges_sweep sweep = {.victim = &battle->units[unit], .damage = damage};
    const fwi_roster *foes = &battle->teams[1 - sweep.victim->team];
    fw_status status = FW_OK;
    fwi_battle_lift(battle, unit); /* once it has moved, it no longer bars the way */
    for (int32_t i = 0; status == FW_OK && i < foes->count; i++) {
        status = ranges_sweep_unit(battle, foes->units[i], &sweep);
    }
    fwi_battle_put(battle, unit);
    return status;
}
