#include "steer/vehicle.h"

#include "foewit/maths.h"

#include "core/assignment.h"
#include "steer/ink.h"

static bool formation_is_valid(const fw_formation *formation, int32_t count) {
    return formation && (uint32_t)formation->shape <= FW_FORMATION_BLOCK &&
           fwi_steer_is_vector(formation->position) && fwi_steer_is_number(formation->heading) &&
           fwi_steer_is_amount(formation->spacing) && formation->columns >= 0 && count >= 0;
}

static fw_vec2 formation_block_offset(int32_t columns, int32_t slot, int32_t count) {
    if (columns == 0) {
        columns = (int32_t)ceilf(sqrtf((float)count));
    }
    int32_t rank = slot / columns;
    int32_t in_rank = fwi_min(columns, count - rank * columns);
    return (fw_vec2){(float)-rank, (float)(slot % columns) - (float)(in_rank - 1) / 2};
}

/* In spacings, with x forward. */
static fw_vec2 formation_offset(const fw_formation *formation, int32_t slot, int32_t count) {
    int32_t out = (slot + 1) / 2;
    float side = (float)(slot % 2 ? out : -out);
    switch (formation->shape) {
    case FW_FORMATION_LINE:
        return (fw_vec2){0, side};
    case FW_FORMATION_COLUMN:
        return (fw_vec2){(float)-slot, 0};
    case FW_FORMATION_WEDGE:
        return fwi_scale((fw_vec2){(float)-out, side}, sqrtf(0.5f));
    case FW_FORMATION_RING: {
        float radius = count > 1 ? 0.5f / fw_sin(FW_PI / (float)count) : 0;
        return fwi_scale(fw_direction(2 * FW_PI * (float)slot / (float)count), radius);
    }
    default:
        return formation_block_offset(formation->columns, slot, count);
    }
}

static fw_vec2 formation_slot(const fw_formation *formation, int32_t slot, int32_t count) {
    fw_vec2 ahead =
        fwi_scale(fw_direction(formation->heading), fwi_steer_or_one(formation->spacing));
    fw_vec2 right = {-ahead.y, ahead.x};
    fw_vec2 offset = formation_offset(formation, slot, count);
    return fwi_add(formation->position,
                   fwi_add(fwi_scale(ahead, offset.x), fwi_scale(right, offset.y)));
}

fw_status fw_formation_slots(const fw_formation *formation, int32_t count, fw_vec2 *slots) {
    if (!formation_is_valid(formation, count) || (count > 0 && !slots)) {
        return FW_BAD_ARGUMENT;
    }
    if (count > FW_FORMATION_MAX_SLOTS) {
        return FW_OVER_LIMIT;
    }
    for (int32_t i = 0; i < count; i++) {
        slots[i] = formation_slot(formation, i, count);
    }
    return FW_OK;
}

typedef struct formation_muster {
    const fw_vehicle *vehicles;
    int32_t count;
    fw_vec2 slots[FW_FORMATION_MAX_SLOTS];
    float costs[FW_FORMATION_MAX_SLOTS];

    /* From the middle of the vehicles to that of the slots. Taking this march out of every trip
     * leaves the best order as it was, and makes it quicker to find and safe from rounding. */
    fw_vec2 march;
} formation_muster;

static const float *formation_costs_of(void *user, int32_t vehicle) {
    formation_muster *muster = user;
    fw_vec2 from = fwi_add(muster->vehicles[vehicle].position, muster->march);
    for (int32_t slot = 0; slot < muster->count; slot++) {
        fw_vec2 trip = fwi_subtract(muster->slots[slot], from);
        muster->costs[slot] = fwi_dot(trip, trip);
    }
    return muster->costs;
}

static void formation_order(const fw_vehicle *vehicles, int32_t count, fw_vec2 *slots) {
    const double longest_trip = 6.0 * FW_STEER_LIMIT;
    fwi_member members[FW_FORMATION_MAX_SLOTS];
    fwi_role roles[FW_FORMATION_MAX_SLOTS + 1];
    formation_muster muster = {vehicles, count};
    for (int32_t i = 0; i < count; i++) {
        fw_vec2 trip = fwi_subtract(slots[i], vehicles[i].position);
        muster.march = fwi_add(muster.march, fwi_scale(trip, 1 / (float)count));
        muster.slots[i] = slots[i];
    }
    fwi_assignment_solve(&(fwi_assignment){count, count, formation_costs_of, &muster,
                                           longest_trip * longest_trip, .members = members,
                                           .roles = roles});
    for (int32_t i = 0; i < count; i++) {
        slots[i] = muster.slots[members[i].role];
    }
}

fw_status fw_formation_assign(const fw_vehicle *vehicles, int32_t count, fw_vec2 *slots) {
    bool valid = fwi_vehicles_are_valid(vehicles, count) && (count == 0 || slots);
    for (int32_t i = 0; valid && i < count; i++) {
        valid = fwi_steer_is_vector(slots[i]);
    }
    if (!valid) {
        return FW_BAD_ARGUMENT;
    }
    if (count > FW_FORMATION_MAX_SLOTS) {
        return FW_OVER_LIMIT;
    }
    formation_order(vehicles, count, slots);
    return FW_OK;
}

void fw_formation_draw(const fw_formation *formation, int32_t count, fw_draw_list *list) {
    if (!formation_is_valid(formation, count) || count > FW_FORMATION_MAX_SLOTS) {
        return;
    }
    float spacing = fwi_steer_or_one(formation->spacing);
    float width = spacing / 20;
    for (int32_t i = 0; i < count; i++) {
        fw_draw_ring(list, formation_slot(formation, i, count), spacing / 4, width, FWI_INK_GOAL);
    }
    fw_vec2 ahead = fwi_scale(fw_direction(formation->heading), spacing);
    fw_draw_arrow(list, formation->position, fwi_add(formation->position, ahead), width,
                  FWI_INK_ROUTE);
}
