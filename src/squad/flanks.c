/* Places are chosen by farthest-point sampling around the target, and then shared out as roles. */
#include "core/numbers.h"
#include "grid/grid.h"
#include "squad/squad.h"

#include <float.h>

/* What each step short of the wanted distance counts against the first place. Above 1, so that
 * being nearer to the member never makes up for it. */
static const float flank_crowding_cost = 2;

static bool flank_allows(const fw_flank_query *query, fw_cell cell) {
    if (fw_grid_cost(query->grid, query->movement, cell) == FW_BLOCKED) {
        return false;
    }
    fw_cell offset = fwi_grid_displacement(query->grid, cell, query->target);
    int32_t distance = fwi_grid_steps(query->grid, offset);
    return distance >= fwi_max(query->min_distance, 1) && distance <= query->distance &&
           (!query->aligned || fwi_grid_is_aligned(query->grid, offset)) &&
           (!query->in_sight || fw_grid_sees(query->grid, cell, query->target)) &&
           (!query->accept || query->accept(query->user, cell.x, cell.y));
}

static int32_t flank_list_spots(fw_squad *squad, const fw_flank_query *query) {
    int32_t count = 0;
    for (int32_t y = -query->distance; y <= query->distance; y++) {
        for (int32_t x = -query->distance; x <= query->distance; x++) {
            fw_cell cell = {query->target.x + x, query->target.y + y};
            if (flank_allows(query, cell)) {
                squad->spots[count++] = (fwi_flank_spot){cell, FLT_MAX};
            }
        }
    }
    return count;
}

/* A side is kept while the place stays within 45 degrees of it. */
static bool flank_keeps_side(const fw_flank_query *query, const fw_flank *flank, fw_cell place) {
    fw_vec2 before = {(float)flank->side.x, (float)flank->side.y};
    fw_vec2 after = {(float)(place.x - query->target.x), (float)(place.y - query->target.y)};
    return fwi_dot(before, after) > fabsf(before.x * after.y - before.y * after.x);
}

static float flank_cost(const fw_flank_query *query, const fw_flank *flanks, int32_t member,
                        fw_cell place) {
    if (!fw_grid_connected(query->grid, query->movement, query->members[member], place)) {
        return INFINITY;
    }
    return (float)fw_grid_distance(query->grid, query->members[member], place) -
           (flank_keeps_side(query, &flanks[member], place) ? query->inertia : 0);
}

static float flank_crowding(const fw_flank_query *query, fw_cell place) {
    int32_t shortfall = query->distance - fw_grid_distance(query->grid, place, query->target);
    return flank_crowding_cost * (float)shortfall;
}

/* The spot most like the place that `member` had before, or NULL if its side has closed. */
static const fwi_flank_spot *flank_renew(const fw_squad *squad, int32_t spot_count,
                                         const fw_flank_query *query, const fw_flank *flanks,
                                         int32_t member) {
    const fw_flank *flank = &flanks[member];
    const fwi_flank_spot *best = NULL;
    float least = INFINITY;
    for (const fwi_flank_spot *spot = squad->spots; spot < squad->spots + spot_count; spot++) {
        if (spot->clearance < 0 || !flank_keeps_side(query, flank, spot->cell)) {
            continue;
        }
        fw_vec2 shift = {(float)(spot->cell.x - query->target.x) - (float)flank->side.x,
                         (float)(spot->cell.y - query->target.y) - (float)flank->side.y};
        float cost = fwi_length(shift) + flank_crowding(query, spot->cell);
        if (cost < least && isfinite(flank_cost(query, flanks, member, spot->cell))) {
            best = spot;
            least = cost;
        }
    }
    return best;
}

/* The best spot that `member` can reach, or NULL. */
static const fwi_flank_spot *flank_pick(const fw_squad *squad, int32_t spot_count,
                                        const fw_flank_query *query, const fw_flank *flanks,
                                        int32_t member) {
    const fwi_flank_spot *best = NULL;
    float least = INFINITY;
    for (const fwi_flank_spot *spot = squad->spots; spot < squad->spots + spot_count; spot++) {
        if (spot->clearance < (best ? best->clearance : 0)) {
            continue;
        }
        float cost =
            flank_cost(query, flanks, member, spot->cell) + flank_crowding(query, spot->cell);
        if (cost < (best && spot->clearance == best->clearance ? least : INFINITY)) {
            best = spot;
            least = cost;
        }
    }
    return best;
}

/* Lists a place at `index`, and lowers the clearance of the spots around it. */
static void flank_claim(fw_squad *squad, int32_t spot_count, const fw_flank_query *query,
                        fw_cell place, int32_t index) {
    squad->places[index] = place;
    fw_vec2 center = fw_grid_center(query->grid, place);
    for (fwi_flank_spot *spot = squad->spots; spot < squad->spots + spot_count; spot++) {
        fw_vec2 apart = fwi_subtract(fw_grid_center(query->grid, spot->cell), center);
        int32_t gap = fwi_max(abs(spot->cell.x - place.x), abs(spot->cell.y - place.y));
        spot->clearance = gap < fwi_max(query->spacing, 1)
                              ? -1
                              : fwi_minf(spot->clearance, fwi_dot(apart, apart));
    }
}

static int32_t flank_nearest_member(const fw_flank_query *query) {
    int32_t nearest = 0;
    for (int32_t member = 1; member < query->member_count; member++) {
        if (fw_grid_distance(query->grid, query->members[member], query->target) <
            fw_grid_distance(query->grid, query->members[nearest], query->target)) {
            nearest = member;
        }
    }
    return nearest;
}

/* Sides that are held go first. Otherwise the ring would turn as the members came nearer. */
static int32_t flank_choose_places(fw_squad *squad, const fw_flank_query *query,
                                   const fw_flank *flanks) {
    int32_t spot_count = flank_list_spots(squad, query);
    int32_t first = flank_nearest_member(query);
    int32_t count = 0;
    for (int32_t i = 0; i < query->member_count; i++) {
        int32_t member = (first + i) % query->member_count;
        const fwi_flank_spot *spot = flank_renew(squad, spot_count, query, flanks, member);
        squad->choices[member] = spot ? count : FW_NO_ROLE;
        if (spot) {
            flank_claim(squad, spot_count, query, spot->cell, count++);
        }
    }
    for (int32_t i = 0; i < query->member_count; i++) {
        int32_t member = (first + i) % query->member_count;
        const fwi_flank_spot *spot = squad->choices[member] == FW_NO_ROLE
                                         ? flank_pick(squad, spot_count, query, flanks, member)
                                         : NULL;
        if (spot) {
            flank_claim(squad, spot_count, query, spot->cell, count++);
        }
    }
    return count;
}

static fw_status flank_check(const fw_squad *squad, const fw_flank_query *query,
                             const fw_flank *flanks) {
    if (!squad || !query || !fwi_grid_layer(query->grid, query->movement) ||
        query->member_count < 0 || (query->member_count > 0 && (!query->members || !flanks)) ||
        query->distance < 1 || query->min_distance < 0 || query->min_distance > query->distance ||
        query->spacing < 0 || !isfinite(query->inertia) || query->inertia < 0) {
        return FW_BAD_ARGUMENT;
    }
    if (query->distance > FW_MAX_FLANK_DISTANCE ||
        query->member_count > fwi_min(squad->max_members, squad->max_roles)) {
        return FW_OVER_LIMIT;
    }
    bool inside = fw_grid_contains(query->grid, query->target);
    for (int32_t member = 0; member < query->member_count; member++) {
        inside &= fw_grid_contains(query->grid, query->members[member]);
    }
    return inside ? FW_OK : FW_OUT_OF_BOUNDS;
}

fw_status fw_squad_flank(fw_squad *squad, const fw_flank_query *query, fw_flank *flanks) {
    fw_status status = flank_check(squad, query, flanks);
    if (status != FW_OK) {
        return status;
    }
    int32_t place_count = flank_choose_places(squad, query, flanks);
    for (int32_t member = 0; member < query->member_count; member++) {
        for (int32_t place = 0; place < place_count; place++) {
            squad->costs[member * place_count + place] =
                flank_cost(query, flanks, member, squad->places[place]);
        }
    }
    status = fw_squad_assign(
        squad, &(fw_role_query){query->member_count, place_count, squad->costs}, squad->choices);
    for (int32_t member = 0; member < query->member_count; member++) {
        flanks[member] = (fw_flank){.cell = query->members[member]};
        if (squad->choices[member] != FW_NO_ROLE) {
            fw_cell cell = squad->places[squad->choices[member]];
            flanks[member] = (fw_flank){cell, {cell.x - query->target.x, cell.y - query->target.y}};
        }
    }
    return status == FW_PARTIAL && place_count == 0 ? FW_UNREACHABLE : status;
}

void fw_flanks_draw(const fw_flank_query *query, const fw_flank *flanks, fw_color color,
                    fw_draw_list *list) {
    if (!query || !query->grid || !query->members || !flanks) {
        return;
    }
    for (int32_t member = 0; member < query->member_count; member++) {
        if (flanks[member].side.x != 0 || flanks[member].side.y != 0) {
            fw_vec2 place = fw_grid_center(query->grid, flanks[member].cell);
            fw_draw_line(list, fw_grid_center(query->grid, query->members[member]), place, 0.06f,
                         fw_color_fade(color, 0.5f));
            fw_draw_arrow(list, place, fw_grid_center(query->grid, query->target), 0.08f, color);
            fw_draw_ring(list, place, 0.45f, 0.12f, color);
        }
    }
}
