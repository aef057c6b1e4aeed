/* Explosions, sparks, rising numbers and sounds. Plain data: keep it in the match's snapshot, and
 * out of its hash and its rules. */
#ifndef GAMES_COMMON_EFFECTS_H
#define GAMES_COMMON_EFFECTS_H

#include "common/sound.h"
#include "foewit/draw.h"

typedef enum effect_kind {
    EFFECT_EXPLOSION,
    EFFECT_SPARKS,
    EFFECT_DEBRIS, /* pieces that fly up and fall */
    EFFECT_PUFF,
    EFFECT_RING,
    EFFECT_NUMBER, /* `value`, rising and fading */
} effect_kind;

typedef struct effect {
    effect_kind kind;
    fw_vec2 at;
    float size; /* a radius, or a number's height, in the units that the effects are drawn in */
    fw_color color;
    int32_t value;
    int32_t born; /* set by effects_add */
} effect;

enum { MAX_EFFECTS = 96 };

/* Starts as all zeros. A new effect replaces the oldest. */
typedef struct effects {
    effect items[MAX_EFFECTS];
    int32_t next, now;
    uint32_t sounds; /* for match_report */
} effects;

/* Call at the start of each tick. */
void effects_tick(effects *effects);
void effects_add(effects *effects, effect effect);
void effects_sound(effects *effects, sound sound);
void effects_draw(const effects *effects, fw_draw_list *list);

#endif
