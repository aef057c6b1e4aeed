/* Many small blocks that are released together, such as the nodes and names of a definition. */
#ifndef FOEWIT_CORE_ARENA_H
#define FOEWIT_CORE_ARENA_H

#include "core/memory.h"

typedef struct fwi_arena_page {
    struct fwi_arena_page *previous;
    size_t used, size;
    uint64_t bytes[];
} fwi_arena_page;

/* Set the allocator and leave the rest zero. */
typedef struct fwi_arena {
    fw_allocator allocator;
    fwi_arena_page *page;
} fwi_arena;

/* `count` cleared items, aligned to 8 bytes, or NULL. */
static inline void *fwi_arena_take(fwi_arena *arena, size_t count, size_t size) {
    enum { FIRST_PAGE = 2048, LARGE_PAGE = 1 << 20 };
    if (size != 0 && count > (size_t)PTRDIFF_MAX / 2 / size) {
        return NULL;
    }
    size_t bytes = (count * size + 7) & ~(size_t)7;
    fwi_arena_page *page = arena->page;
    if (!page || page->size - page->used < bytes) {
        size_t usual = !page ? FIRST_PAGE : page->size < LARGE_PAGE ? page->size * 2 : LARGE_PAGE;
        size_t room = bytes > usual ? bytes : usual;
        page = fwi_allocate_raw(&arena->allocator, 1, sizeof *page + room);
        if (!page) {
            return NULL;
        }
        page->previous = arena->page;
        page->used = 0;
        page->size = room;
        arena->page = page;
    }
    void *block = (char *)page->bytes + page->used;
    page->used += bytes;
    return memset(block, 0, bytes);
}

/* A terminated copy of `length` bytes of text, or NULL. */
static inline char *fwi_arena_text(fwi_arena *arena, const char *text, size_t length) {
    char *copy = fwi_arena_take(arena, length + 1, 1);
    return copy && length > 0 ? memcpy(copy, text, length) : copy;
}

/* `arena` may live in one of its own blocks. */
static inline void fwi_arena_release(fwi_arena *arena) {
    fwi_arena held = *arena;
    arena->page = NULL;
    while (held.page) {
        fwi_arena_page *previous = held.page->previous;
        fwi_release(&held.allocator, held.page);
        held.page = previous;
    }
}

#endif
