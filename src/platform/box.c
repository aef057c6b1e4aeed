#include "foewit/box.h"

#include "core/numbers.h"

#include <float.h>

static bool rect_has_area(fw_rect rect) {
    return rect.x + rect.width > rect.x && rect.y + rect.height > rect.y;
}

bool fw_rect_overlaps(fw_rect a, fw_rect b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height && rect_has_area(a) && rect_has_area(b);
}

/* Rounding can leave a box that has made `share` of its move a hair inside the other. This changes
 * the share by as little as will keep it out, going the way of `nudge`. */
static float rect_ease(fw_rect moving, fw_vec2 move, fw_rect other, float share, float nudge) {
    while (share > 0 &&
           fw_rect_overlaps((fw_rect){moving.x + move.x * share, moving.y + move.y * share,
                                      moving.width, moving.height},
                            other)) {
        share += nudge;
        nudge *= 2;
    }
    return fwi_maxf(share, 0);
}

static float rect_way_out(float start, float size, float other_start, float other_size) {
    float back = start + size - other_start;
    float forward = other_start + other_size - start;
    return back <= forward ? -back : forward;
}

fw_vec2 fw_rect_separation(fw_rect a, fw_rect b) {
    if (!fw_rect_overlaps(a, b)) {
        return (fw_vec2){0, 0};
    }
    float x = rect_way_out(a.x, a.width, b.x, b.width);
    float y = rect_way_out(a.y, a.height, b.y, b.height);
    fw_vec2 out = fabsf(x) < fabsf(y) ? (fw_vec2){x, 0} : (fw_vec2){0, y};
    return fwi_scale(out, rect_ease(a, out, b, 1, FLT_EPSILON));
}

/* The times between which two boxes overlap along one axis. */
typedef struct rect_window {
    float enter, leave;
} rect_window;

static rect_window rect_meeting(float start, float size, float move, float other_start,
                                float other_size) {
    float near_gap = other_start - (start + size);
    float far_gap = other_start + other_size - start;
    if (move == 0) {
        bool level = near_gap < 0 && far_gap > 0;
        return level ? (rect_window){-INFINITY, INFINITY} : (rect_window){INFINITY, -INFINITY};
    }
    return move > 0 ? (rect_window){near_gap / move, far_gap / move}
                    : (rect_window){far_gap / move, near_gap / move};
}

bool fw_rect_sweep(fw_rect moving, fw_vec2 move, fw_rect obstacle, fw_sweep_hit *hit) {
    rect_window x = rect_meeting(moving.x, moving.width, move.x, obstacle.x, obstacle.width);
    rect_window y = rect_meeting(moving.y, moving.height, move.y, obstacle.y, obstacle.height);
    float enter = fwi_maxf(x.enter, y.enter);
    float leave = fwi_minf(x.leave, y.leave);
    bool hits = x.enter < x.leave && y.enter < y.leave && enter < leave && enter < 1 && leave > 0 &&
                rect_has_area(moving) && rect_has_area(obstacle);
    if (hit) {
        *hit = (fw_sweep_hit){.time = hits ? rect_ease(moving, move, obstacle, enter, -FLT_EPSILON)
                                           : 1};
        if (hits && enter >= 0 && x.enter > y.enter) {
            hit->normal.x = move.x > 0 ? -1.0f : 1.0f;
        } else if (hits && enter >= 0) {
            hit->normal.y = move.y > 0 ? -1.0f : 1.0f;
        }
    }
    return hits;
}
