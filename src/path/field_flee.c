/* A flee field's sources. Every cell is a refuge, with a handicap for how near the threat is. */
#include "path/field.h"

static const float field_usual_daring = 1.2f;

/* Whether a step away from the threat gains more than it costs. Such a cell need not be a source,
 * and on open ground that is nearly all of them. `rate` is the gain for each unit of value. */
static bool field_is_outdone(const fw_field *field, const fw_field *threat, int32_t index,
                             double rate) {
    const fw_grid *grid = field->grid;
    for (unsigned left = fwi_field_layer(field)->exits[index]; left; left &= left - 1) {
        int d = fwi_lowest_bit(left);
        int32_t to = fwi_grid_step(grid, index, d);
        uint32_t value = fwi_field_value(threat, to);
        double gain = ((double)value - threat->values[index]) * rate * FWI_STRAIGHT;
        if (value < threat->state.cut_off &&
            gain > fwi_field_toll(field, to) * grid->step_costs[d]) {
            return true;
        }
    }
    return false;
}

/* An open cell beyond the threat's limit. */
static bool field_is_haven(const fw_field *field, const fw_field *threat, int32_t index) {
    return threat->values[index] > threat->state.reach &&
           fwi_field_layer(threat)->costs[index] != FW_BLOCKED &&
           fwi_field_layer(field)->costs[index] != FW_BLOCKED;
}

/* Only the havens that a cell within the threat's limit can step into need to be sources. */
static bool field_add_gates(fw_field *field, const fw_field *threat) {
    const fw_grid *grid = field->grid;
    bool ok = true;
    for (int32_t index = threat->state.low; index <= threat->state.high; index++) {
        bool within = threat->values[index] <= threat->state.reach;
        for (unsigned left = within ? fwi_field_layer(field)->exits[index] : 0; left;
             left &= left - 1) {
            int32_t to = fwi_grid_step(grid, index, fwi_lowest_bit(left));
            ok = ok && (!field_is_haven(field, threat, to) || fwi_field_add_source(field, to, 0));
        }
    }
    for (int32_t i = 0; i < grid->portal_count; i++) {
        int32_t to = grid->portals[i].to;
        ok = ok && (!field_is_haven(field, threat, to) || fwi_field_add_source(field, to, 0));
    }
    return ok;
}

/* Cells beyond the threat's limit are as safe as can be, or they would flow back in to its rim. */
static bool field_add_havens(fw_field *field, const fw_field *threat) {
    bool ok = field_add_gates(field, threat);
    for (int32_t index = 0; ok && index < field->grid->cell_count; index++) {
        int32_t first = index;
        while (field_is_haven(field, threat, index)) { /* the border ends each run */
            index++;
        }
        ok = index == first || fwi_pairs_append(&field->havens, &field->allocator,
                                                fwi_pair((uint32_t)(index - first), first));
    }
    return ok;
}

bool fwi_field_add_refuges(fw_field *field, const fw_field *threat, float daring) {
    const fwi_field_state *state = &threat->state;
    uint32_t farthest = 0;
    for (int32_t index = state->low; index <= state->high; index++) {
        uint32_t value = fwi_field_value(threat, index);
        farthest = value < state->cut_off && value > farthest ? value : farthest;
    }
    double rate = (double)(daring > 0 ? daring : field_usual_daring) / state->straight;
    bool ok = state->limit == 0 || field_add_havens(field, threat);
    for (int32_t index = state->low; ok && index <= state->high; index++) {
        uint32_t value = fwi_field_value(threat, index);
        ok = value > farthest || field_is_outdone(field, threat, index, rate) ||
             fwi_field_add_source(field, index, (float)((farthest - value) * rate));
    }
    return ok;
}
