/* Textures made from sprites and from text, kept while they are in use. */
#ifndef APPS_ARCADE_TEXTURE_CACHE_H
#define APPS_ARCADE_TEXTURE_CACHE_H

#include <SDL.h>

typedef struct cached_texture {
    uint64_t key, last_use;
    SDL_Texture *texture;
    int width, height, ascent;
} cached_texture;

enum { CACHE_SETS = 512, CACHE_WAYS = 8 };

/* Starts as all zeros. The renderer frees the textures that are left. */
typedef struct texture_cache {
    cached_texture sets[CACHE_SETS][CACHE_WAYS];
    uint64_t uses;
} texture_cache;

/* The entry for a hash. When its texture is NULL, the caller fills it in. */
cached_texture *texture_cache_find(texture_cache *cache, uint64_t key);

/* Makes the entry's texture from `surface`, which may be NULL, and frees the surface. */
void cached_texture_fill(cached_texture *entry, SDL_Renderer *renderer, SDL_Surface *surface);

#endif
