/* Separation, with a spatial hash that lives in the caller's scratch array. */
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
    if (distance == 0) {
        away = fw_direction((float)(one % 1024));
    }
    fw_vec2 push = fwi_steer_resize(away, s->weight * (1 - distance / reach));
    a->force = fwi_add(a->force, fwi_scale(push, a->max_speed));
    b->force = fwi_subtract(b->force, fwi_scale(push, b->max_speed));
}

/* Meets the vehicles listed so far, then joins them, so each pair is met once. */
static void separation_insert(const separation *s, int32_t vehicle) {
    fw_cell home = separation_tile(s, s->vehicles[vehicle].position);
    for (int32_t around = 0; around < 9; around++) {
        fw_cell tile = {home.x + around % 3 - 1, home.y + around / 3 - 1};
        for (int32_t i = s->first[separation_bucket(s, tile)]; i >= 0; i = s->next[i]) {
            if (fwi_same_cell(separation_tile(s, s->vehicles[i].position), tile)) {
                separation_push(s, vehicle, i);
            }
        }
    }
    int32_t bucket = separation_bucket(s, home);
    s->next[vehicle] = s->first[bucket];
    s->first[bucket] = vehicle;
}

fw_status fw_steer_separate(fw_vehicle *vehicles, int32_t count, float gap, float weight,
                            int32_t *scratch) {
    if (!fwi_vehicles_are_valid(vehicles, count) || !fwi_steer_is_amount(gap) ||
        !fwi_steer_is_amount(weight) || (count > 0 && !scratch)) {
        return FW_BAD_ARGUMENT;
    }
    float reach = 0;
    for (int32_t i = 0; i < count; i++) {
        reach = fwi_maxf(reach, 2 * vehicles[i].radius + gap);
        scratch[i] = -1;
    }
    if (reach > 0) {
        separation s = {vehicles, count, scratch, scratch + count, gap, fwi_steer_or_one(weight),
                        1 / reach};
        for (int32_t i = 0; i < count; i++) {
            separation_insert(&s, i);
        }
    }
    return FW_OK;
}
