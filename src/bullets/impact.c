#include "bullets/impact.h"

bool fwi_hitboxes_are_valid(const fw_hitbox *hitboxes, int32_t count) {
    bool valid = count == 0 || (count > 0 && hitboxes);
    for (int32_t i = 0; valid && i < count; i++) {
        const fw_hitbox *box = &hitboxes[i];
        valid = fwi_bullet_point_fits(box->center) && fwi_bullet_point_fits(box->moved) &&
                fwi_bullet_length_fits(box->size.x) && fwi_bullet_length_fits(box->size.y) &&
                fwi_bullet_length_fits(box->radius);
    }
    return valid;
}

static float impact_on_circle(fw_vec2 from, fw_vec2 velocity, double radius) {
    double outside = (double)from.x * from.x + (double)from.y * from.y - radius * radius;
    if (outside <= 0) {
        return 0;
    }
    double closing = -((double)from.x * velocity.x + (double)from.y * velocity.y);
    double speed_squared = (double)velocity.x * velocity.x + (double)velocity.y * velocity.y;
    double miss = (double)from.x * velocity.y - (double)from.y * velocity.x;
    double discriminant = speed_squared * radius * radius - miss * miss;
    return closing > 0 && discriminant >= 0 ? (float)(outside / (closing + sqrt(discriminant)))
                                            : INFINITY;
}

/* Narrows the span of time to when one coordinate is within `half` of zero. */
static bool impact_clip(float from, float velocity, float half, float *enter, float *leave) {
    if (velocity == 0) {
        return fabsf(from) <= half;
    }
    float low = (-half - from) / velocity;
    float high = (half - from) / velocity;
    *enter = fwi_maxf(*enter, fwi_minf(low, high));
    *leave = fwi_minf(*leave, fwi_maxf(low, high));
    return *enter <= *leave;
}

static float impact_on_box(fw_vec2 from, fw_vec2 velocity, float half_width, float half_height) {
    float enter = 0;
    float leave = INFINITY;
    bool touches = impact_clip(from.x, velocity.x, half_width, &enter, &leave) &&
                   impact_clip(from.y, velocity.y, half_height, &enter, &leave);
    return touches ? enter : INFINITY;
}

/* A point that enters the box around the shape beside a corner can only touch that corner. */
float fwi_impact_time(fw_vec2 from, fw_vec2 velocity, fw_vec2 size, float radius) {
    if (size.x == 0 && size.y == 0) {
        return impact_on_circle(from, velocity, radius);
    }
    fw_vec2 half = fwi_scale(size, 0.5f);
    float time = impact_on_box(from, velocity, half.x + radius, half.y + radius);
    if (time == INFINITY || radius == 0) {
        return time;
    }
    fw_vec2 entry = fwi_add(from, fwi_scale(velocity, time));
    if (fabsf(entry.x) <= half.x || fabsf(entry.y) <= half.y) {
        return time;
    }
    fw_vec2 corner = {copysignf(half.x, entry.x), copysignf(half.y, entry.y)};
    return impact_on_circle(fwi_subtract(from, corner), velocity, radius);
}
