#include "steer/vehicle.h"

#include "steer/ink.h"

/* Solves |offset + velocity t| = speed t. This form of the root needs no special case for a shot
 * exactly as fast as its target. */
double fwi_intercept_time(const fw_intercept *intercept) {
    double x = (double)intercept->target.x - intercept->shooter.x;
    double y = (double)intercept->target.y - intercept->shooter.y;
    double vx = intercept->target_velocity.x, vy = intercept->target_velocity.y;
    double speed = intercept->shot_speed;
    double apart = x * x + y * y;
    if (apart == 0) {
        return 0;
    }
    double receding = x * vx + y * vy;
    double discriminant = receding * receding - (vx * vx + vy * vy - speed * speed) * apart;
    double closing = discriminant >= 0 ? sqrt(discriminant) - receding : 0;
    return closing * FW_STEER_LIMIT > apart ? apart / closing : -1;
}

fw_status fw_intercept_solve(const fw_intercept *intercept, fw_vec2 *point, float *time) {
    if (!intercept || !point || !fwi_steer_is_vector(intercept->shooter) ||
        !fwi_steer_is_amount(intercept->shot_speed) || !fwi_steer_is_vector(intercept->target) ||
        !fwi_steer_is_vector(intercept->target_velocity)) {
        return FW_BAD_ARGUMENT;
    }
    double root = fwi_intercept_time(intercept);
    float when = root > 0 ? (float)root : 0;
    *point = fwi_add(intercept->target, fwi_scale(intercept->target_velocity, when));
    if (time) {
        *time = when;
    }
    return root < 0 ? FW_UNREACHABLE : FW_OK;
}

void fw_intercept_draw(const fw_intercept *intercept, float line_width, fw_draw_list *list) {
    fw_vec2 point;
    if (fw_intercept_solve(intercept, &point, NULL) == FW_OK) {
        fw_draw_arrow(list, intercept->target, point, line_width, FWI_INK_ROUTE);
        fw_draw_arrow(list, intercept->shooter, point, line_width, FWI_INK_DANGER);
        fw_draw_ring(list, point, 4 * line_width, line_width, FWI_INK_GOAL);
    }
}
