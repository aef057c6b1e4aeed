/* Files that refer to other files. */
#ifndef FOEWIT_FORMATS_INCLUDE_H
#define FOEWIT_FORMATS_INCLUDE_H

#include "core/arena.h"
#include "foewit/formats/source.h"

/* The source for a path written in `parent`, with its tidied name kept in `arena`. */
fw_status fwi_source_beside(const fw_source *parent, const char *reference, fwi_arena *arena,
                            fw_source *child);

#endif
