/* Reading a field. The flow is worked out from the values when it is asked for. */
#include "path/field.h"

#include "core/numbers.h"

static double field_distance_at(const fw_field *field, int32_t index) {
    uint32_t value = fwi_field_value(field, index);
    return value < field->state.cut_off ? (double)value / field->state.straight : INFINITY;
}

double fw_field_distance(const fw_field *field, fw_cell cell) {
    if (!field || !fwi_grid_contains(field->grid, cell)) {
        return INFINITY;
    }
    return field_distance_at(field, fwi_grid_index(field->grid, cell));
}

fw_status fw_field_distances(const fw_field *field, float *distances) {
    if (!field || !distances) {
        return FW_BAD_ARGUMENT;
    }
    for (fw_cell cell = {0, 0}; cell.y < field->grid->height; cell.y++) {
        for (cell.x = 0; cell.x < field->grid->width; cell.x++) {
            *distances++ = (float)field_distance_at(field, fwi_grid_index(field->grid, cell));
        }
    }
    return FW_OK;
}

static fwi_field_move field_best_portal(const fw_field *field, int32_t index) {
    const uint8_t *costs = fwi_field_layer(field)->costs;
    fwi_field_move best = {index, UINT64_MAX};
    int32_t count;
    const fwi_portal *portals = fwi_grid_portals_from(field->grid, index, &count);
    for (int32_t i = 0; i < count && costs[index] != FW_BLOCKED; i++) {
        uint32_t value = fwi_field_value(field, portals[i].to);
        uint64_t total = value + fwi_field_portal_cost(field, &portals[i]);
        if (costs[portals[i].to] != FW_BLOCKED && value < field->values[index] &&
            total < best.total) {
            best = (fwi_field_move){portals[i].to, total};
        }
    }
    return best;
}

int32_t fwi_field_moves(const fw_field *field, int32_t index, fwi_field_move *moves) {
    int32_t count = 0;
    for (unsigned left = fwi_field_layer(field)->exits[index]; left; left &= left - 1) {
        int d = fwi_lowest_bit(left);
        int32_t to = fwi_grid_step(field->grid, index, d);
        uint64_t value = fwi_field_value(field, to);
        uint32_t step = fwi_field_toll(field, to) * fwi_field_step_cost(field, d);
        moves[count] = (fwi_field_move){to, value + step};
        count += value != FWI_UNREACHED;
    }
    if (field->grid->flags[index] & FWI_PORTAL_FROM) {
        moves[count] = field_best_portal(field, index);
        count += moves[count].to != index;
    }
    return count;
}

/* A cell whose value is below that of every way on is a source, and the flow ends there. After an
 * edit that test no longer holds, so then any step downhill will do. */
static fwi_field_move field_flow(const fw_field *field, int32_t index) {
    fwi_field_move moves[FWI_FIELD_MOVES];
    uint32_t value = field->values[index];
    fwi_field_move best = {index, fw_field_is_stale(field) ? UINT64_MAX : (uint64_t)value + 1};
    for (int32_t i = 0, count = fwi_field_moves(field, index, moves); i < count; i++) {
        if (moves[i].total < best.total && field->values[moves[i].to] < value) {
            best = moves[i];
        }
    }
    return best;
}

/* Whether a way that ends on this cell may have been cut by an edit. */
static bool field_ends_by_edit(const fw_field *field, int32_t index) {
    return fw_field_is_stale(field) && field->values[index] > 0;
}

fw_status fw_field_next(const fw_field *field, fw_cell from, fw_cell *next) {
    if (!field || !next) {
        return FW_BAD_ARGUMENT;
    }
    *next = from;
    if (!fwi_grid_contains(field->grid, from)) {
        return FW_OUT_OF_BOUNDS;
    }
    int32_t index = fwi_grid_index(field->grid, from);
    if (fwi_field_value(field, index) == FWI_UNREACHED) {
        return FW_UNREACHABLE;
    }
    int32_t to = field_flow(field, index).to;
    *next = fwi_grid_cell(field->grid, to);
    bool is_cut = to == index && field_ends_by_edit(field, index);
    return field->values[index] < field->state.cut_off && !is_cut ? FW_OK : FW_PARTIAL;
}

fw_status fw_field_next_many(const fw_field *field, const fw_cell *from, int32_t count,
                             fw_cell *next) {
    if (!field || count < 0 || (count > 0 && (!from || !next))) {
        return FW_BAD_ARGUMENT;
    }
    fw_status result = FW_OK;
    for (int32_t i = 0; i < count; i++) {
        fw_status status = fw_field_next(field, from[i], &next[i]);
        result = status < 0 ? status : result;
    }
    return result;
}

fw_status fw_field_route(const fw_field *field, fw_cell from, fw_path *path) {
    if (!path || path->capacity < 0 || (path->capacity > 0 && !path->cells)) {
        return FW_BAD_ARGUMENT;
    }
    fw_cell next;
    fw_status status = fw_field_next(field, from, &next);
    *path = (fw_path){path->cells, path->capacity};
    if (status == FW_UNREACHABLE) {
        bool blocked = fw_grid_cost(field->grid, field->state.movement, from) == FW_BLOCKED;
        path->shortfall = blocked ? FW_SHORTFALL_START_BLOCKED : FW_SHORTFALL_NO_ROUTE;
    }
    if (status != FW_OK && status != FW_PARTIAL) {
        return status;
    }
    uint64_t cost = 0;
    int32_t index = fwi_grid_index(field->grid, from);
    for (;;) {
        if (path->count++ < path->capacity) {
            path->cells[path->count - 1] = fwi_grid_cell(field->grid, index);
        }
        fwi_field_move move = field_flow(field, index);
        if (move.to == index) {
            break;
        }
        cost += move.total - field->values[move.to];
        index = move.to;
    }
    path->cost = (double)cost / field->state.straight;
    path->shortfall = field->values[index] >= field->state.cut_off ? FW_SHORTFALL_NO_ROUTE
                      : field_ends_by_edit(field, index)           ? FW_SHORTFALL_EDITS
                                                                   : FW_SHORTFALL_NONE;
    status = path->shortfall == FW_SHORTFALL_NONE ? FW_OK : FW_PARTIAL;
    return path->count > path->capacity ? FW_BUFFER_TOO_SMALL : status;
}

/* How hard the hazards push on a unit at `index`, in cost. */
static double field_push(const fw_field *field, int32_t index, const fw_hazard *hazards,
                         int32_t count) {
    fw_cell at = fwi_grid_cell(field->grid, index);
    int32_t extent = fwi_field_layer(field)->size - 1;
    double push = 0;
    for (const fw_hazard *hazard = hazards; count-- > 0; hazard++) {
        fw_cell nearest = {fwi_clamp(at.x, hazard->low.x - extent, hazard->high.x),
                           fwi_clamp(at.y, hazard->low.y - extent, hazard->high.y)};
        float gap = fwi_length((fw_vec2){(float)(nearest.x - at.x), (float)(nearest.y - at.y)});
        if (gap == 0 || gap < hazard->radius) {
            push += hazard->strength * (gap == 0 ? 1 : 1 - gap / hazard->radius);
        }
    }
    return push;
}

static bool field_hazards_are_valid(const fw_hazard *hazards, int32_t count) {
    const int32_t far = 1 << 24;
    bool valid = count == 0 || (count > 0 && hazards);
    for (int32_t i = 0; valid && i < count; i++) {
        const fw_hazard *h = &hazards[i];
        valid = isfinite(h->strength) && isfinite(h->radius) && h->radius >= 0 &&
                h->low.x <= h->high.x && h->low.y <= h->high.y &&
                fwi_min(h->low.x, h->low.y) >= -far && fwi_max(h->high.x, h->high.y) <= far;
    }
    return valid;
}

fw_status fw_field_dodge(const fw_field *field, fw_cell from, const fw_hazard *hazards,
                         int32_t count, fw_cell *next) {
    fw_status status = field_hazards_are_valid(hazards, count) ? fw_field_next(field, from, next)
                                                               : FW_BAD_ARGUMENT;
    if (status != FW_OK && status != FW_PARTIAL) {
        return status;
    }
    int32_t index = fwi_grid_index(field->grid, from);
    fwi_field_move moves[FWI_FIELD_MOVES + 1];
    int32_t move_count = fwi_field_moves(field, index, moves);

    /* Waiting wastes the time of a step, unless the unit has arrived. */
    uint64_t flowing = field_flow(field, index).total;
    uint32_t wait = fwi_field_toll(field, index) * field->state.straight;
    uint64_t waiting = fwi_same_cell(*next, from) ? field->values[index] : flowing + wait;
    moves[move_count++] = (fwi_field_move){index, waiting};
    double least = INFINITY;
    for (int32_t i = 0; i < move_count; i++) {
        double potential = (double)moves[i].total / field->state.straight +
                           field_push(field, moves[i].to, hazards, count);
        if (potential < least) {
            least = potential;
            *next = fwi_grid_cell(field->grid, moves[i].to);
        }
    }
    return status;
}

static void field_draw_cell(const fw_field *field, fw_cell cell, fw_color color,
                            fw_draw_list *list) {
    const double half_faded = 12; /* the distance at which the shade has lost half its strength */
    fw_cell next;
    if (fw_field_next(field, cell, &next) == FW_UNREACHABLE) {
        return;
    }
    float nearness = (float)(half_faded / (half_faded + fw_field_distance(field, cell)));
    fw_grid_draw_cell(field->grid, cell, 1, fw_color_fade(color, 0.6f * nearness), list);
    fw_vec2 center = fw_grid_center(field->grid, cell);
    if (fwi_same_cell(next, cell)) {
        fw_draw_circle(list, center, 0.25f, color);
        return;
    }
    fw_vec2 way = fwi_subtract(fw_grid_center(field->grid, next), center);
    way = fwi_scale(way, 0.3f / fwi_length(way));
    fw_draw_arrow(list, fwi_subtract(center, way), fwi_add(center, way), 0.06f, color);
}

void fw_field_draw(const fw_field *field, fw_color color, fw_draw_list *list) {
    if (!field || !list) {
        return;
    }
    fw_cell first, last;
    fwi_grid_visible(field->grid, list, &first, &last);
    for (int32_t y = first.y; y <= last.y; y++) {
        for (int32_t x = first.x; x <= last.x; x++) {
            field_draw_cell(field, (fw_cell){x, y}, color, list);
        }
    }
}
