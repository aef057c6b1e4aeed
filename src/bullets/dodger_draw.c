#include "bullets/dodger.h"
#include "bullets/forecast.h"

#define DODGER_CLEAR_COLOR 0x3b8be690u
#define DODGER_HIT_COLOR 0xe8484f80u
#define DODGER_COURSE_COLOR 0x35804affu
#define DODGER_ROUTE_COLOR 0xb9e878ffu

enum { DODGER_TRACK_PIECES = 6 };

static fw_vec2 dodger_lifted(const fwi_dodge_node *node, float rise) {
    return (fw_vec2){node->at.x, node->at.y - (float)node->frame * rise};
}

void fw_dodger_draw(const fw_dodger *dodger, float rise, fw_draw_list *list) {
    if (!dodger) {
        return;
    }
    const fwi_dodge_node *nodes = dodger->nodes;
    for (int32_t i = 1; i < dodger->node_count; i++) {
        fw_draw_line(list, dodger_lifted(&nodes[nodes[i].parent], rise),
                     dodger_lifted(&nodes[i], rise), 1,
                     nodes[i].hit ? DODGER_HIT_COLOR : DODGER_CLEAR_COLOR);
    }
    const fw_course *course = &dodger->course;
    for (int32_t frame = 0; course->spacing > 0 && frame < FW_COURSE_POINTS; frame++) {
        fwi_dodge_node from = {fwi_course_at(course, frame), .frame = (uint8_t)frame};
        fwi_dodge_node to = {fwi_course_at(course, frame + 1), .frame = (uint8_t)(frame + 1)};
        fw_draw_line(list, dodger_lifted(&from, rise), dodger_lifted(&to, rise), 3,
                     DODGER_COURSE_COLOR);
    }
    for (int32_t i = dodger->node_count - 1; i > 0; i = nodes[i].parent) {
        fw_vec2 at = dodger_lifted(&nodes[i], rise);
        fw_draw_line(list, dodger_lifted(&nodes[nodes[i].parent], rise), at, 2.5f,
                     DODGER_ROUTE_COLOR);
        fw_draw_circle(list, at, 2.5f, DODGER_ROUTE_COLOR);
    }
}

void fw_dodge_draw_tracks(const fw_bullet_arrays *bullets, int32_t frames, fw_color color,
                          fw_draw_list *list) {
    if (!fwi_bullet_arrays_are_valid(bullets) || frames <= 0) {
        return;
    }
    for (int32_t i = 0; i < bullets->count; i++) {
        fw_vec2 change = bullets->ax ? (fw_vec2){bullets->ax[i], bullets->ay[i]} : (fw_vec2){0};
        fwi_forecast forecast =
            fwi_forecast_begin((fw_vec2){bullets->x[i], bullets->y[i]},
                               (fw_vec2){bullets->vx[i], bullets->vy[i]}, change);
        int pieces = forecast.turn == 0 && forecast.thrust == 0 ? 1 : DODGER_TRACK_PIECES;
        for (int piece = 0; piece < pieces; piece++) {
            fwi_forecast next = fwi_forecast_advance(forecast, (float)frames / (float)pieces);
            fw_draw_line(list, forecast.position, next.position, 1, color);
            forecast = next;
        }
    }
}
