#include "texture_cache.h"

cached_texture *texture_cache_find(texture_cache *cache, uint64_t key) {
    cached_texture *set = cache->sets[key % CACHE_SETS];
    cached_texture *chosen = set;
    for (int way = 1; way < CACHE_WAYS && chosen->key != key; way++) {
        chosen = set[way].key == key || set[way].last_use < chosen->last_use ? &set[way] : chosen;
    }
    if (chosen->key != key) {
        if (chosen->texture) {
            SDL_DestroyTexture(chosen->texture);
        }
        *chosen = (cached_texture){.key = key};
    }
    chosen->last_use = ++cache->uses;
    return chosen;
}

void cached_texture_fill(cached_texture *entry, SDL_Renderer *renderer, SDL_Surface *surface) {
    if (surface) {
        entry->texture = SDL_CreateTextureFromSurface(renderer, surface);
        entry->width = surface->w;
        entry->height = surface->h;
        SDL_FreeSurface(surface);
    }
}
