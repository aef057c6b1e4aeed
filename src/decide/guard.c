#include "decide/guard.h"

#include <math.h>

static const fwi_onset guard_unknown = {0, false};

static bool guard_is_time(const fwi_expr *expr) {
    return expr->op == FWI_OP_INPUT && expr->index == FWI_INPUT_TIME;
}

/* `time >= limit`, or with `strictly` `time > limit`. */
static fwi_onset guard_time_reaches(const fwi_expr *time, const fwi_expr *limit, bool strictly) {
    if (!guard_is_time(time) || limit->op != FWI_OP_CONSTANT || !(limit->value < INT32_MAX)) {
        return guard_unknown;
    }
    double first = strictly ? floor(limit->value) + 1 : ceil(limit->value);
    return (fwi_onset){first > 0 ? (uint32_t)first : 0, true};
}

static fwi_onset guard_both(const fwi_expr *guard, fwi_known known) {
    fwi_onset left = fwi_guard_onset(guard->left, known);
    if (left.time == FWI_NEVER || (guard->left->uses & FWI_HAS_EFFECTS)) {
        return (fwi_onset){left.time, left.time == FWI_NEVER};
    }
    fwi_onset right = fwi_guard_onset(guard->right, known);
    return (fwi_onset){left.time > right.time ? left.time : right.time, left.exact && right.exact};
}

static fwi_onset guard_either(const fwi_expr *guard, fwi_known known) {
    fwi_onset left = fwi_guard_onset(guard->left, known);
    fwi_onset right = fwi_guard_onset(guard->right, known);
    return (fwi_onset){left.time < right.time ? left.time : right.time,
                       left.exact && (right.exact || left.time == 0)};
}

fwi_onset fwi_guard_onset(const fwi_expr *guard, fwi_known known) {
    if (!guard) {
        return (fwi_onset){0, true};
    }
    if (!(guard->uses & ~FWI_USES_FLAGS) && !(guard->flags & ~known.mask)) {
        bool holds = fwi_is_true(fwi_expr_value(guard, &(fw_expr_scope){.flags = known.percepts}));
        return (fwi_onset){holds ? 0 : FWI_NEVER, true};
    }
    switch (guard->op) {
    case FWI_OP_AND:
        return guard_both(guard, known);
    case FWI_OP_OR:
        return guard_either(guard, known);
    case FWI_OP_GREATER:
    case FWI_OP_AT_LEAST:
        return guard_time_reaches(guard->left, guard->right, guard->op == FWI_OP_GREATER);
    case FWI_OP_LESS:
    case FWI_OP_AT_MOST:
        return guard_time_reaches(guard->right, guard->left, guard->op == FWI_OP_LESS);
    default:
        return guard_unknown;
    }
}
