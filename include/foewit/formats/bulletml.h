/* BulletML files, read the way libBulletML reads them. docs/formats/bulletml.md has the rules. */
#ifndef FOEWIT_FORMATS_BULLETML_H
#define FOEWIT_FORMATS_BULLETML_H

#include "foewit/formats/source.h"
#include "foewit/pattern.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Release the pattern with fw_pattern_destroy. */
FW_API fw_status fw_bulletml_load(const fw_source *source, fw_pattern **pattern, fw_error *error);

#ifdef __cplusplus
}
#endif

#endif
