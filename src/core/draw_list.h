#ifndef FOEWIT_CORE_DRAW_LIST_H
#define FOEWIT_CORE_DRAW_LIST_H

#include "foewit/draw.h"

enum { FWI_MAX_VIEWS = 16 };

/* A view with all those around it applied, in pixels. */
typedef struct fwi_placed_view {
    fw_vec2 offset;
    float scale;
    fw_vec2 low, high;
} fwi_placed_view;

struct fw_draw_list {
    fw_allocator allocator;
    fw_status status;
    fw_draw_command *commands;
    size_t count, capacity;
    char *text; /* the text of every text command, one after another */
    size_t text_size, text_capacity;
    fwi_placed_view views[FWI_MAX_VIEWS];
    int32_t depth;
};

#endif
