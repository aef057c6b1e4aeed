/* Danger from exact times of impact, for single places and for maps. */
#include "bullets/danger.h"

#include "bullets/marks.h"

enum { DANGER_CHUNK = 1024 };

bool fwi_bullet_arrays_are_valid(const fw_bullet_arrays *bullets) {
    return bullets && (bullets->count == 0 ||
                       (bullets->count > 0 && bullets->x && bullets->y && bullets->vx &&
                        bullets->vy && bullets->radius && !bullets->ax == !bullets->ay));
}

static float danger_level(float impact, int32_t horizon) {
    return impact < (float)horizon ? 1 / (floorf(impact) + 1) : 0;
}

/* Marks the bullets whose stretch of track within the horizon passes near `center`. */
static void danger_mark_near(const fw_bullet_arrays bullets, int32_t first, int32_t count,
                             fw_vec2 center, float reach, float delay, float horizon,
                             uint8_t *restrict marks) {
    const float rounding = 1.01f;
    for (int32_t i = 0; i < count; i++) {
        fw_vec2 v = {bullets.vx[first + i], bullets.vy[first + i]};
        fw_vec2 from = {bullets.x[first + i] - center.x, bullets.y[first + i] - center.y};
        fw_vec2 middle = fwi_add(from, fwi_scale(v, delay + horizon / 2));
        float miss = from.x * v.y - from.y * v.x;
        float near = (reach + bullets.radius[first + i]) * rounding;
        marks[i] = (miss * miss <= near * near * fwi_dot(v, v)) &
                   (fabsf(middle.x) <= fabsf(v.x) * horizon / 2 + near) &
                   (fabsf(middle.y) <= fabsf(v.y) * horizon / 2 + near);
    }
}

static void danger_note(fw_danger *danger, float impact, int32_t horizon) {
    float level = danger_level(impact, horizon);
    if (level > 0 && (danger->level == 0 || impact < danger->first_impact)) {
        danger->first_impact = impact;
    }
    danger->level += level;
}

void fwi_danger_add(const fw_bullet_arrays *bullets, const fw_hitbox *places, int32_t count,
                    float reach, int32_t delay, int32_t horizon, fw_danger *dangers) {
    uint8_t marks[DANGER_CHUNK + FWI_MARK_GROUP];
    int32_t near[DANGER_CHUNK];
    for (int32_t first = 0; first < bullets->count; first += DANGER_CHUNK) {
        int32_t chunk = fwi_min(bullets->count - first, DANGER_CHUNK);
        danger_mark_near(*bullets, first, chunk, places->center, reach, (float)delay,
                         (float)horizon, marks);
        int32_t near_count = fwi_list_marks(marks, chunk, near);
        for (int32_t n = 0; n < near_count; n++) {
            int32_t i = first + near[n];
            fw_vec2 velocity = {bullets->vx[i], bullets->vy[i]};
            fw_vec2 at =
                fwi_add((fw_vec2){bullets->x[i], bullets->y[i]}, fwi_scale(velocity, (float)delay));
            for (int32_t k = 0; k < count; k++) {
                float impact =
                    fwi_impact_time(fwi_subtract(at, places[k].center), velocity, places[k].size,
                                    places[k].radius + bullets->radius[i]);
                danger_note(&dangers[k], impact, horizon);
            }
        }
    }
}

static bool danger_horizon_is_valid(int32_t horizon) {
    return horizon > 0 && horizon <= FW_MAX_DODGE_FRAMES;
}

fw_status fw_danger_at(const fw_bullet_arrays *bullets, const fw_hitbox *places, int32_t count,
                       int32_t horizon, fw_danger *dangers) {
    if (!fwi_bullet_arrays_are_valid(bullets) || !fwi_hitboxes_are_valid(places, count) ||
        !danger_horizon_is_valid(horizon) || (count > 0 && !dangers)) {
        return FW_BAD_ARGUMENT;
    }
    for (int32_t i = 0; i < count; i++) {
        dangers[i] = (fw_danger){.first_impact = -1};
        float reach = fwi_length(places[i].size) / 2 + places[i].radius;
        fwi_danger_add(bullets, &places[i], 1, reach, 0, horizon, &dangers[i]);
    }
    return FW_OK;
}

static bool danger_map_is_valid(const fw_danger_map *map) {
    return map && map->levels && map->columns > 0 && map->rows > 0 &&
           map->columns <= INT32_MAX / map->rows && fwi_bullet_rect_fits(map->area) &&
           map->area.width > 0 && map->area.height > 0 && fwi_bullet_length_fits(map->radius) &&
           danger_horizon_is_valid(map->horizon);
}

/* The cell, of `count` along one axis, that holds `offset`, or the nearest one. */
static int32_t danger_cell(float offset, float cell_size, int32_t count) {
    return fwi_min((int32_t)fwi_clampf(offset / cell_size, 0, FWI_BULLET_RANGE), count - 1);
}

/* `at` is measured from the corner of the map. */
static void danger_map_add(const fw_danger_map *map, fw_vec2 at, fw_vec2 velocity, float radius) {
    fw_vec2 cell = {map->area.width / (float)map->columns, map->area.height / (float)map->rows};
    float horizon = (float)map->horizon;
    float end_y = at.y + velocity.y * horizon;
    int32_t last_row = danger_cell(fwi_maxf(at.y, end_y) + radius, cell.y, map->rows);
    for (int32_t row = danger_cell(fwi_minf(at.y, end_y) - radius, cell.y, map->rows);
         row <= last_row; row++) {
        /* The stretch of the track that comes within `radius` of this row. */
        float y = ((float)row + 0.5f) * cell.y;
        bool level = velocity.y == 0;
        float enter = level ? 0 : fwi_clampf((y - radius - at.y) / velocity.y, 0, horizon);
        float leave = level ? horizon : fwi_clampf((y + radius - at.y) / velocity.y, 0, horizon);
        float one_x = at.x + velocity.x * enter;
        float other_x = at.x + velocity.x * leave;
        int32_t last = danger_cell(fwi_maxf(one_x, other_x) + radius, cell.x, map->columns);
        for (int32_t column = danger_cell(fwi_minf(one_x, other_x) - radius, cell.x, map->columns);
             column <= last; column++) {
            fw_vec2 from = {at.x - ((float)column + 0.5f) * cell.x, at.y - y};
            map->levels[row * map->columns + column] +=
                danger_level(fwi_impact_time(from, velocity, (fw_vec2){0}, radius), map->horizon);
        }
    }
}

fw_status fw_danger_map_fill(const fw_danger_map *map, const fw_bullet_arrays *bullets) {
    if (!danger_map_is_valid(map) || !fwi_bullet_arrays_are_valid(bullets)) {
        return FW_BAD_ARGUMENT;
    }
    for (int32_t i = 0; i < map->columns * map->rows; i++) {
        map->levels[i] = 0;
    }
    for (int32_t i = 0; i < bullets->count; i++) {
        danger_map_add(map, (fw_vec2){bullets->x[i] - map->area.x, bullets->y[i] - map->area.y},
                       (fw_vec2){bullets->vx[i], bullets->vy[i]}, map->radius + bullets->radius[i]);
    }
    return FW_OK;
}

void fw_danger_map_draw(const fw_danger_map *map, fw_color color, fw_draw_list *list) {
    if (!danger_map_is_valid(map)) {
        return;
    }
    fw_rect cell = {.width = map->area.width / (float)map->columns,
                    .height = map->area.height / (float)map->rows};
    for (int32_t row = 0; row < map->rows; row++) {
        for (int32_t column = 0; column < map->columns; column++) {
            /* The root makes a bullet that is still far off faint but visible. */
            float strength = sqrtf(fwi_clampf(map->levels[row * map->columns + column], 0, 1));
            cell.x = map->area.x + (float)column * cell.width;
            cell.y = map->area.y + (float)row * cell.height;
            if (strength > 0) {
                fw_draw_rect(list, cell, fw_color_fade(color, strength));
            }
        }
    }
}
