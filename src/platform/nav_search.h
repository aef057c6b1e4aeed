#ifndef FOEWIT_PLATFORM_NAV_SEARCH_H
#define FOEWIT_PLATFORM_NAV_SEARCH_H

#include "platform/nav.h"

typedef struct fwi_nav_mark {
    uint64_t cost; /* the miss in the upper half, and the ticks in the lower */
    int32_t end;   /* the node where the route ends */
    int32_t next;  /* the arc to take, or FWI_NAV_NONE at the end */
    int32_t place; /* in the heap, or FWI_NAV_NONE once the rest is final */
} fwi_nav_mark;

struct fw_nav_search {
    fw_allocator allocator;
    const fw_nav_graph *graph;
    uint64_t revision; /* of the graph when it was aimed; 0 before that */
    fw_nav_goal goal;
    int32_t first, end; /* the nodes in range */
    int32_t seeded;     /* the first of them that has no mark yet */
    fwi_nav_mark *marks;
    int32_t *heap;
    int32_t heap_size;
};

static inline bool fwi_nav_search_is_done(const fw_nav_search *search) {
    return search->seeded == search->end && search->heap_size == 0;
}

#endif
