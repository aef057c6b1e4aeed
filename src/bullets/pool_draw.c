#include "bullets/pool.h"
#include "core/numbers.h"

#define POOL_STRAIGHT_COLOR 0xffdf5effu
#define POOL_STEERED_COLOR 0x5cd8f0ffu
#define POOL_SCRIPTED_COLOR 0xff8fbcffu
#define POOL_EMITTER_COLOR 0xf6f4eeffu

enum { POOL_TAIL_FRAMES = 4, POOL_LEAST_DRAWN_RADIUS = 2, POOL_EMITTER_RADIUS = 9 };

void fw_bullets_draw(const fw_bullets *bullets, fw_draw_list *list) {
    if (!bullets) {
        return;
    }
    for (int32_t i = 0; i < bullets->now.totals.bullets; i++) {
        fw_color color = i < bullets->now.steered                    ? POOL_STEERED_COLOR
                         : bullets->slots[bullets->slot[i]].scripted ? POOL_SCRIPTED_COLOR
                                                                     : POOL_STRAIGHT_COLOR;
        uint32_t age = (uint32_t)bullets->now.frame - bullets->born[i];
        float tail = age < POOL_TAIL_FRAMES ? (float)age : POOL_TAIL_FRAMES;
        float radius = fwi_maxf(bullets->radius[i], POOL_LEAST_DRAWN_RADIUS);
        fw_vec2 at = {bullets->x[i], bullets->y[i]};
        fw_vec2 from = {at.x - bullets->vx[i] * tail, at.y - bullets->vy[i] * tail};
        fw_draw_line(list, from, at, radius, fw_color_fade(color, 0.35f));
        fw_draw_circle(list, at, radius, color);
    }
    for (int32_t i = 0; i < bullets->now.emitters_used; i++) {
        if (fwi_emitter_plays(&bullets->emitters[i])) {
            fw_draw_ring(list, bullets->emitters[i].position, POOL_EMITTER_RADIUS, 2,
                         POOL_EMITTER_COLOR);
        }
    }
}
