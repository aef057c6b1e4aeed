#include "common/effects.h"

#include "common/language.h"
#include "common/numbers.h"
#include "common/palette.h"
#include "common/ui.h"
#include "foewit/maths.h"
#include "foewit/random.h"

static const int32_t lifetimes[] = {
    [EFFECT_EXPLOSION] = 32, [EFFECT_SPARKS] = 14, [EFFECT_DEBRIS] = 34,
    [EFFECT_PUFF] = 18,      [EFFECT_RING] = 24,   [EFFECT_NUMBER] = 48,
};

void effects_tick(effects *effects) {
    effects->now++;
    effects->sounds = 0;
}

void effects_add(effects *effects, effect effect) {
    effect.born = effects->now;
    effect.color = effect.color ? effect.color : COLOR_WHITE;
    effects->items[effects->next] = effect;
    effects->next = (effects->next + 1) % MAX_EFFECTS;
}

void effects_sound(effects *effects, sound sound) {
    effects->sounds |= 1u << sound;
}

/* Where the next particle has got to. Its flight comes from the seed, so none is stored. */
static fw_vec2 scatter(fw_random *random, fw_vec2 from, float reach, float progress) {
    fw_vec2 heading = fw_direction(fw_random_float(random) * 2 * FW_PI);
    float distance = reach * (0.4f + 0.6f * fw_random_float(random)) * progress * (2 - progress);
    return (fw_vec2){from.x + heading.x * distance, from.y + heading.y * distance};
}

static void draw_particles(fw_draw_list *list, fw_random *random, const effect *effect,
                           float progress, float fall) {
    float side = effect->size * 0.3f * (1 - progress * 0.7f);
    for (int i = 0; i < 8; i++) {
        fw_vec2 at = scatter(random, effect->at, effect->size * 1.7f, progress);
        at.y += fall * effect->size * progress * (progress - 0.55f);
        fw_color color = fw_color_mix(effect->color, i % 2 ? COLOR_WHITE : COLOR_BLACK, 0.2f);
        fw_draw_rect(list, rect_around(at, side, side), fw_color_fade(color, 3 * (1 - progress)));
    }
}

static void draw_explosion(fw_draw_list *list, fw_random *random, const effect *effect,
                           float progress) {
    static const fw_color heat[] = {COLOR_WHITE, COLOR_YELLOW,   COLOR_ORANGE,
                                    COLOR_RED,   COLOR_DARK_RED, COLOR_SLATE};
    float radius =
        effect->size * 0.6f * (progress < 0.2f ? 0.5f + progress * 2.5f : (1 - progress) * 1.25f);
    fw_draw_ring(list, effect->at, effect->size * (0.5f + progress * 2.4f), effect->size * 0.08f,
                 fw_color_fade(COLOR_SAND, 0.8f - progress * 2));
    for (int i = 0; i < 9; i++) {
        fw_vec2 at = scatter(random, effect->at, effect->size * (1 - (float)i * 0.08f),
                             progress * 0.8f + 0.2f);
        int32_t shade = clamp_int((int32_t)(progress * 5) + 2 - i / 3, 0, COUNT_OF(heat) - 1);
        fw_draw_circle(list, at, radius * (1 - (float)i * 0.05f), heat[shade]);
    }
    draw_particles(list, random, effect, progress, 0);
}

static void draw_effect(fw_draw_list *list, const effect *effect, fw_random random,
                        float progress) {
    fw_color fading = fw_color_fade(effect->color, 1 - progress);
    switch (effect->kind) {
    case EFFECT_EXPLOSION:
        draw_explosion(list, &random, effect, progress);
        break;
    case EFFECT_SPARKS:
    case EFFECT_DEBRIS:
        draw_particles(list, &random, effect, progress, effect->kind == EFFECT_DEBRIS ? 9 : 0);
        break;
    case EFFECT_PUFF:
        for (int i = 0; i < 5; i++) {
            fw_draw_circle(list, scatter(&random, effect->at, effect->size, progress),
                           effect->size * (0.5f - progress * 0.3f), fading);
        }
        break;
    case EFFECT_RING:
        fw_draw_ring(list, effect->at, effect->size * progress * (2 - progress),
                     effect->size * 0.1f, fading);
        break;
    case EFFECT_NUMBER:
        ui_shadowed_text(list, (fw_vec2){effect->at.x, effect->at.y - effect->size * 2 * progress},
                         effect->size, FW_ALIGN_CENTER,
                         fw_color_fade(effect->color, 3 * (1 - progress)),
                         number(effect->value).text);
        break;
    }
}

void effects_draw(const effects *effects, fw_draw_list *list) {
    for (int32_t i = 0; i < MAX_EFFECTS; i++) {
        int32_t slot = (effects->next + i) % MAX_EFFECTS;
        const effect *effect = &effects->items[slot];
        float progress = (float)(effects->now - effect->born) / (float)lifetimes[effect->kind];
        if (effect->size > 0 && progress < 1) {
            draw_effect(list, effect, fw_random_seed((uint64_t)effect->born * MAX_EFFECTS + slot),
                        progress);
        }
    }
}
