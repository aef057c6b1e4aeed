#include "foewit/draw.h"

#include "core/numbers.h"

fw_color fw_color_fade(fw_color color, float opacity) {
    return fw_color_mix(color & 0xffffff00u, color, opacity);
}

fw_color fw_color_mix(fw_color from, fw_color to, float amount) {
    uint32_t weight = (uint32_t)(fwi_clampf(amount, 0, 1) * 256);
    fw_color mixed = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        uint32_t sum = (from >> shift & 0xff) * (256 - weight) + (to >> shift & 0xff) * weight;
        mixed |= sum >> 8 << shift;
    }
    return mixed;
}

fw_color fw_sprite_pixel(const fw_sprite *sprite, fw_color color, int32_t x, int32_t y) {
    if (!sprite || !sprite->pixels || x < 0 || y < 0 || x >= sprite->width || y >= sprite->height) {
        return 0;
    }
    char pixel = sprite->pixels[(size_t)y * (size_t)sprite->width + (size_t)x];
    switch (pixel) {
    case '1':
        return fw_color_mix(color | 0xff, 0x100c24ff, 0.45f);
    case '2':
        return color | 0xff;
    case '3':
        return fw_color_mix(color | 0xff, 0xffffffff, 0.45f);
    default:
        return sprite->palette ? sprite->palette[pixel & 0x7f] : 0;
    }
}
