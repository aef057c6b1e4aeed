/* Keeps the earliest hits that fit in the caller's array, and sorts them there. */
#ifndef FOEWIT_BULLETS_EARLIEST_H
#define FOEWIT_BULLETS_EARLIEST_H

#include "foewit/bullets.h"

typedef struct fwi_earliest_hits {
    fw_bullet_hit *hits;
    int32_t capacity;
    int32_t count; /* of all that were offered */
} fwi_earliest_hits;

void fwi_earliest_add(fwi_earliest_hits *kept, const fw_bullet_hit *hit);

/* By time, then hitbox, then bullet. Add nothing afterwards. */
void fwi_earliest_sort(fwi_earliest_hits *kept);

#endif
