/* Sweeps along one axis at a time. A box meets a slope with its corner, so that it never overlaps
 * one, and only faces that lie ahead can stop it, so that seams do not exist. */
#include "platform/scene.h"

/* A tile's height at each side, in halves of a tile. */
typedef struct sweep_profile {
    int32_t left, right;
} sweep_profile;

static sweep_profile sweep_profile_of(int32_t shape) {
    static const sweep_profile slopes[] = {{0, 2}, {2, 0}, {0, 1}, {1, 2}, {2, 1}, {1, 0}};
    bool sloped = fwi_within(shape, FW_TILE_RISE, FW_TILE_FALL_LOW);
    return sloped ? slopes[shape - FW_TILE_RISE] : (sweep_profile){2, 2};
}

/* The cells of the level that cover the places from `from` to `to`, both included. */
typedef struct sweep_cells {
    int32_t first, last;
} sweep_cells;

static sweep_cells sweep_columns(const fwi_scene *scene, int32_t from, int32_t to) {
    return (sweep_cells){fwi_scene_cell(scene, fwi_max(from, 0)),
                         fwi_scene_any_cell(scene, fwi_min(to, scene->right - 1))};
}

static sweep_cells sweep_rows(const fwi_scene *scene, int32_t from, int32_t to) {
    return (sweep_cells){fwi_scene_cell(scene, fwi_max(from, 0)),
                         fwi_scene_any_cell(scene, fwi_min(to, scene->foot - 1))};
}

/* The highest point of a tile within the width of `box`. */
static int32_t sweep_surface(const fwi_scene *scene, sweep_profile profile, fw_cell cell,
                             fw_box box) {
    int32_t corner = profile.right > profile.left ? box.x + box.width : box.x;
    int32_t offset = fwi_clamp(corner - cell.x * scene->tile, 0, scene->tile);
    int32_t height = (profile.left * scene->tile + (profile.right - profile.left) * offset + 1) / 2;
    return (cell.y + 1) * scene->tile - height;
}

static void sweep_meet(fwi_sweep *sweep, int32_t gap, bool slope) {
    if (gap >= 0 && gap < sweep->distance) {
        *sweep = (fwi_sweep){gap, true, slope};
    }
}

static void sweep_across_tile(const fwi_scene *scene, fw_box box, bool rightward, fw_cell cell,
                              fwi_sweep *sweep) {
    int32_t shape = fwi_scene_shape(scene, cell.x, cell.y);
    if (shape < FW_TILE_SOLID) {
        return;
    }
    sweep_profile profile = sweep_profile_of(shape);
    int32_t near_side = rightward ? profile.left : profile.right;
    int32_t rise = (rightward ? profile.right : profile.left) - near_side;
    int32_t gap =
        rightward ? cell.x * scene->tile - (box.x + box.width) : box.x - (cell.x + 1) * scene->tile;
    int32_t feet = fwi_max((cell.y + 1) * scene->tile - (box.y + box.height), -1);
    int32_t clearance = 2 * feet - near_side * scene->tile;
    if (clearance < 0) {
        sweep_meet(sweep, gap, false);
    } else if (rise > 0 && clearance / rise < scene->tile) {
        sweep_meet(sweep, gap + clearance / rise, true);
    }
}

fwi_sweep fwi_sweep_across(const fwi_scene *scene, fw_box box, int32_t step) {
    bool rightward = step > 0;
    int32_t right = box.x + box.width;
    fwi_sweep sweep = {.distance = abs(step)};
    sweep_cells rows = sweep_rows(scene, box.y, box.y + box.height - 1);
    sweep_cells columns = rightward ? sweep_columns(scene, right - 1, right - 1 + step)
                                    : sweep_columns(scene, box.x + step, box.x);
    for (int32_t i = 0; i <= columns.last - columns.first && !sweep.stopped; i++) {
        fw_cell cell = {rightward ? columns.first + i : columns.last - i, rows.first};
        for (; cell.y <= rows.last; cell.y++) {
            sweep_across_tile(scene, box, rightward, cell, &sweep);
        }
    }
    if (scene->level.walled) {
        sweep_meet(&sweep, rightward ? scene->right - right : box.x, false);
    }
    for (int32_t i = 0; i < scene->level.platform_count; i++) {
        fw_box other = scene->level.platforms[i].box;
        if (!scene->level.platforms[i].one_way && i != scene->pusher &&
            fwi_spans_overlap(box.y, box.height, other.y, other.height)) {
            sweep_meet(&sweep, rightward ? other.x - right : box.x - other.x - other.width, false);
        }
    }
    return sweep;
}

fwi_sweep fwi_sweep_up(const fwi_scene *scene, fw_box box, int32_t distance) {
    fwi_sweep sweep = {.distance = distance};
    sweep_cells rows = sweep_rows(scene, box.y - distance, box.y - 1);
    sweep_cells columns = sweep_columns(scene, box.x, box.x + box.width - 1);
    for (int32_t row = rows.last; row >= rows.first && !sweep.stopped; row--) {
        for (int32_t column = columns.first; column <= columns.last; column++) {
            if (fwi_scene_shape(scene, column, row) >= FW_TILE_CEILING) {
                sweep_meet(&sweep, box.y - (row + 1) * scene->tile, false);
            }
        }
    }
    for (int32_t i = 0; i < scene->level.platform_count; i++) {
        fw_box other = scene->level.platforms[i].box;
        if (!scene->level.platforms[i].one_way && i != scene->pusher &&
            fwi_spans_overlap(box.x, box.width, other.x, other.width)) {
            sweep_meet(&sweep, box.y - other.y - other.height, false);
        }
    }
    return sweep;
}

fwi_sweep fwi_sweep_down(const fwi_scene *scene, fw_box box, int32_t distance, bool drops) {
    int32_t bottom = box.y + box.height;
    fwi_sweep sweep = {.distance = distance + 1};
    sweep_cells rows = sweep_rows(scene, bottom, bottom + distance);
    sweep_cells columns = sweep_columns(scene, box.x, box.x + box.width - 1);
    for (int32_t row = rows.first; row <= rows.last && !sweep.stopped; row++) {
        for (int32_t column = columns.first; column <= columns.last; column++) {
            int32_t shape = fwi_scene_shape(scene, column, row);
            if (shape >= FW_TILE_SOLID || (shape == FW_TILE_ONE_WAY && !drops)) {
                sweep_profile profile = sweep_profile_of(shape);
                int32_t surface = sweep_surface(scene, profile, (fw_cell){column, row}, box);
                sweep_meet(&sweep, surface - bottom, profile.left != profile.right);
            }
        }
    }
    for (int32_t i = 0; i < scene->level.platform_count; i++) {
        fw_box other = scene->level.platforms[i].box;
        if (!(drops && scene->level.platforms[i].one_way) && i != scene->pusher &&
            fwi_spans_overlap(box.x, box.width, other.x, other.width)) {
            sweep_meet(&sweep, other.y - bottom, false);
        }
    }
    sweep.distance = fwi_min(sweep.distance, distance);
    return sweep;
}

bool fwi_scene_has_room(const fwi_scene *scene, fw_box box) {
    sweep_cells rows = sweep_rows(scene, box.y, box.y + box.height - 1);
    sweep_cells columns = sweep_columns(scene, box.x, box.x + box.width - 1);
    for (fw_cell cell = {.y = rows.first}; cell.y <= rows.last; cell.y++) {
        for (cell.x = columns.first; cell.x <= columns.last; cell.x++) {
            int32_t shape = fwi_scene_shape(scene, cell.x, cell.y);
            if (shape >= FW_TILE_SOLID &&
                box.y + box.height > sweep_surface(scene, sweep_profile_of(shape), cell, box)) {
                return false;
            }
        }
    }
    for (int32_t i = 0; i < scene->level.platform_count; i++) {
        const fw_platform *platform = &scene->level.platforms[i];
        if (!platform->one_way && fwi_boxes_overlap(box, platform->box)) {
            return false;
        }
    }
    return !scene->level.walled || (box.x >= 0 && box.x + box.width <= scene->right);
}

/* A slope is climbed as small stairs: up, across and down again. Each part is a sweep, so the box
 * can no more enter a solid here than anywhere else. */
fwi_sweep fwi_walk_across(const fwi_scene *scene, fw_box *box, int32_t step) {
    int32_t sign = step > 0 ? 1 : -1;
    fwi_sweep walk = {0};
    while (walk.distance < abs(step) && !walk.stopped) {
        fwi_sweep flat = fwi_sweep_across(scene, *box, step - sign * walk.distance);
        box->x += sign * flat.distance;
        walk.distance += flat.distance;
        walk.stopped = flat.stopped;
        if (flat.by_slope) {
            int32_t stair = fwi_min(abs(step) - walk.distance, scene->tile / 4);
            int32_t lift = fwi_sweep_up(scene, *box, stair).distance;
            box->y -= lift;
            int32_t gained = fwi_sweep_across(scene, *box, sign * stair).distance;
            box->x += sign * gained;
            box->y += fwi_sweep_down(scene, *box, lift, false).distance;
            walk = (fwi_sweep){walk.distance + gained, gained == 0, true};
        }
    }
    return walk;
}
