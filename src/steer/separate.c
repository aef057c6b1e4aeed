/* Separation, with a spatial hash that lives in the caller's scratch array. Its tiles suit a
 * vehicle of average size, and the larger of each pair looks for the smaller, so one giant slows no
 * other. */
#include "steer/vehicle.h"

#include "foewit/maths.h"

typedef struct separation {
    fw_vehicle *vehicles;
    int32_t count;
    int32_t *first, *next; /* a list of vehicles for each bucket */
    float gap, weight;
    float tiles_per_unit;
} separation;

static fw_cell separation_tile(const separation *s, fw_vec2 position) {
    const float far = 1 << 30;
    return (fw_cell){(int32_t)floorf(fwi_clampf(position.x * s->tiles_per_unit, -far, far)),
                     (int32_t)floorf(fwi_clampf(position.y * s->tiles_per_unit, -far, far))};
}

static int32_t separation_bucket(const separation *s, fw_cell tile) {
    uint32_t mixed = ((uint32_t)tile.x + (uint32_t)tile.y * 0x85ebca6bu) * 0x9e3779b1u;
    return (int32_t)(((uint64_t)mixed * (uint32_t)s->count) >> 32);
}

/* The push grows from nothing at the edge of the gap to full speed at one place. */
static void separation_push(const separation *s, int32_t one, int32_t other) {
    fw_vehicle *a = &s->vehicles[one], *b = &s->vehicles[other];
    fw_vec2 away = fwi_subtract(a->position, b->position);
    float reach = a->radius + b->radius + s->gap;
    float distance = fwi_length(away);
    if (distance >= reach) {
        return;
    }
    if (distance == 0) { /* any direction will do that differs from pair to pair */
        away = fw_direction((float)(one % 1024));
    }
    fw_vec2 push = fwi_steer_resize(away, s->weight * (1 - distance / reach));
    a->force = fwi_add(a->force, fwi_scale(push, a->max_speed));
    b->force = fwi_subtract(b->force, fwi_scale(push, b->max_speed));
}

/* Whether it falls to `one` to look for `other`. */
static bool separation_leads(const separation *s, int32_t one, int32_t other) {
    float own = s->vehicles[one].radius, theirs = s->vehicles[other].radius;
    return own > theirs || (own == theirs && one > other);
}

static void separation_meet_tile(const separation *s, int32_t vehicle, fw_cell tile) {
    for (int32_t i = s->first[separation_bucket(s, tile)]; i >= 0; i = s->next[i]) {
        if (separation_leads(s, vehicle, i) &&
            fwi_same_cell(separation_tile(s, s->vehicles[i].position), tile)) {
            separation_push(s, vehicle, i);
        }
    }
}

/* Looks in the tiles within reach, or at every vehicle if those are fewer. */
static void separation_meet(const separation *s, int32_t vehicle) {
    fw_vec2 at = s->vehicles[vehicle].position;
    float reach = 2 * s->vehicles[vehicle].radius + s->gap;
    fw_cell first = separation_tile(s, (fw_vec2){at.x - reach, at.y - reach});
    fw_cell last = separation_tile(s, (fw_vec2){at.x + reach, at.y + reach});
    if (((int64_t)last.x - first.x + 1) * ((int64_t)last.y - first.y + 1) > s->count) {
        for (int32_t i = 0; i < s->count; i++) {
            if (separation_leads(s, vehicle, i)) {
                separation_push(s, vehicle, i);
            }
        }
        return;
    }
    for (fw_cell tile = first; tile.y <= last.y; tile.y++) {
        for (tile.x = first.x; tile.x <= last.x; tile.x++) {
            separation_meet_tile(s, vehicle, tile);
        }
    }
}

fw_status fw_steer_separate(fw_vehicle *vehicles, int32_t count, float gap, float weight,
                            int32_t *scratch) {
    if (!fwi_vehicles_are_valid(vehicles, count) || !fwi_steer_is_amount(gap) ||
        !fwi_steer_is_amount(weight) || (count > 0 && !scratch)) {
        return FW_BAD_ARGUMENT;
    }
    double reach = gap;
    for (int32_t i = 0; i < count; i++) {
        reach += 2.0 * vehicles[i].radius / count;
        scratch[i] = -1;
    }
    if (count == 0 || reach * FW_STEER_LIMIT < 1) {
        return FW_OK;
    }
    separation s = {vehicles,
                    count,
                    scratch,
                    scratch + count,
                    gap,
                    fwi_steer_or_one(weight),
                    (float)(1 / (2 * reach))};
    for (int32_t i = 0; i < count; i++) {
        int32_t bucket = separation_bucket(&s, separation_tile(&s, vehicles[i].position));
        s.next[i] = s.first[bucket];
        s.first[bucket] = i;
    }
    for (int32_t i = 0; i < count; i++) {
        separation_meet(&s, i);
    }
    return FW_OK;
}
