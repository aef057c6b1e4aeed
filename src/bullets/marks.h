/* How every pass over many bullets works: a plain loop that compilers vectorise writes a byte of 0
 * or 1 for each, and only the few that it marked get further attention. */
#ifndef FOEWIT_BULLETS_MARKS_H
#define FOEWIT_BULLETS_MARKS_H

#include "core/cpu.h"
#include "core/endian.h"

#include <string.h>

/* Marks are read in groups, so their array needs this many spare bytes at its end. */
enum { FWI_MARK_GROUP = 64 };

/* Lists the indexes of the marks that are set, in rising order, and returns how many. */
FWI_INLINE int32_t fwi_list_marks(uint8_t *marks, int32_t count, int32_t *indexes) {
    const uint64_t gather_low_bits = 0x0102040810204080u;
    int32_t found = 0;
    memset(marks + count, 0, FWI_MARK_GROUP);
    for (int32_t first = 0; first < count; first += FWI_MARK_GROUP) {
        uint64_t bits = 0;
        for (int shift = 0; shift < FWI_MARK_GROUP; shift += 8) {
            bits |= (fwi_load_u64(marks + first + shift) * gather_low_bits) >> 56 << shift;
        }
        for (; bits; bits &= bits - 1) {
            indexes[found++] = first + fwi_lowest_bit(bits);
        }
    }
    return found;
}

#endif
