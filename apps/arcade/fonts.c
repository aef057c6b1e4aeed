#include "fonts.h"

#include "foewit/hash.h"

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>
#include <math.h>
#include <stdlib.h>

typedef enum script { SCRIPT_LATIN, SCRIPT_CHINESE, SCRIPT_TIBETAN, SCRIPT_COUNT } script;

/* Tibetan letters stack only when the shaper is told the script. */
static const struct {
    const char *pattern, *tag;
} faces[SCRIPT_COUNT] = {
    {"DejaVu Sans,sans-serif", "Latn"},
    {"WenQuanYi Micro Hei:lang=zh-cn", "Hani"},
    {"Noto Serif Tibetan:lang=bo", "Tibt"},
};

struct fonts {
    SDL_Renderer *renderer;
    texture_cache *cache;
    TTF_Font *faces[SCRIPT_COUNT];
    int sizes[SCRIPT_COUNT];
};

static TTF_Font *open_face(script script) {
    FcPattern *wanted = FcNameParse((const FcChar8 *)faces[script].pattern);
    FcResult result;
    FcChar8 *path;
    FcConfigSubstitute(NULL, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcPattern *found = FcFontMatch(NULL, wanted, &result);
    TTF_Font *face = NULL;
    SDL_SetError("no font is installed");
    if (found && FcPatternGetString(found, FC_FILE, 0, &path) == FcResultMatch) {
        face = TTF_OpenFont((const char *)path, 16);
    }
    if (face) {
#if SDL_TTF_VERSION_ATLEAST(2, 20, 0)
        TTF_SetFontScriptName(face, faces[script].tag);
#endif
        TTF_SetFontHinting(face, TTF_HINTING_LIGHT);
    }
    FcPatternDestroy(found);
    FcPatternDestroy(wanted);
    return face;
}

fonts *fonts_open(SDL_Renderer *renderer, texture_cache *cache) {
    fonts *made = TTF_Init() == 0 ? calloc(1, sizeof *made) : NULL;
    for (script id = 0; made && id < SCRIPT_COUNT; id++) {
        made->renderer = renderer;
        made->cache = cache;
        made->faces[id] = open_face(id);
        if (!made->faces[id]) {
            fonts_close(made);
            return NULL;
        }
    }
    return made;
}

void fonts_close(fonts *fonts) {
    for (script id = 0; fonts && id < SCRIPT_COUNT; id++) {
        TTF_CloseFont(fonts->faces[id]);
    }
    free(fonts);
    TTF_Quit();
}

/* By the first bytes of a UTF-8 character: Tibetan is U+0F00 to U+0FFF, and CJK starts
 * at U+3000. */
static script script_at(const char *text) {
    unsigned char lead = (unsigned char)text[0];
    if (lead == 0xe0 && (unsigned char)text[1] >= 0xbc) {
        return SCRIPT_TIBETAN;
    }
    return lead >= 0xe3 ? SCRIPT_CHINESE : SCRIPT_LATIN;
}

/* The texture of the run of one script at `*text`, which moves past it. */
static const cached_texture *next_run(fonts *fonts, const char **text, int size) {
    const char *start = *text;
    script id = script_at(start);
    while (**text && ((**text & 0xc0) == 0x80 || script_at(*text) == id)) {
        ++*text;
    }
    size_t length = (size_t)(*text - start);
    cached_texture *run =
        texture_cache_find(fonts->cache, fw_hash_bytes((uint64_t)size << 32, start, length));
    if (!run->texture) {
        char piece[1024];
        SDL_utf8strlcpy(piece, start, SDL_min(length + 1, sizeof piece));
        if (fonts->sizes[id] != size) {
            TTF_SetFontSize(fonts->faces[id], fonts->sizes[id] = size);
        }
        cached_texture_fill(
            run, fonts->renderer,
            TTF_RenderUTF8_Blended(fonts->faces[id], piece, (SDL_Color){255, 255, 255, 255}));
        run->ascent = TTF_FontAscent(fonts->faces[id]);
    }
    return run;
}

void fonts_draw(fonts *fonts, const fw_draw_command *command) {
    int size = (int)SDL_clamp(command->size + 0.25f, 3, 400);
    int width = 0;
    for (const char *text = command->text; *text;) {
        width += next_run(fonts, &text, size)->width;
    }
    int x = (int)lroundf(command->a.x - (float)(width * (int)command->align) / 2);
    int baseline = (int)lroundf(command->a.y + command->size * 0.35f);
    fw_color color = command->color;
    for (const char *text = command->text; *text;) {
        const cached_texture *run = next_run(fonts, &text, size);
        SDL_SetTextureColorMod(run->texture, (Uint8)(color >> 24), (Uint8)(color >> 16),
                               (Uint8)(color >> 8));
        SDL_SetTextureAlphaMod(run->texture, (Uint8)color);
        SDL_RenderCopy(fonts->renderer, run->texture, NULL,
                       &(SDL_Rect){x, baseline - run->ascent, run->width, run->height});
        x += run->width;
    }
}
