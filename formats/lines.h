/* Lines for a reader that has the file's contents already. */
#ifndef FOEWIT_FORMATS_LINES_H
#define FOEWIT_FORMATS_LINES_H

#include "foewit/formats/text.h"

/* As fw_lines_load, with no second copy: the lines own `contents`, and a failure destroys it. */
fw_status fwi_lines_adopt(const fw_source *source, fw_stream *contents, fw_lines **lines,
                          fw_error *error);

#endif
