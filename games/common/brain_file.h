/* Charts and trees that live in content/ and can be edited while a game runs. */
#ifndef GAMES_COMMON_BRAIN_FILE_H
#define GAMES_COMMON_BRAIN_FILE_H

#include "foewit/brain.h"

/* Reads an SCXML chart (*.scxml) or a behaviour tree, and runs it in place of `*brain`. Where
 * `*agents` is NULL they are made from `desc`. After an error the old brain runs on. */
fw_status brain_file_run(const char *path, const fw_bindings *bindings, fw_agents_desc desc,
                         fw_brain **brain, fw_agents **agents, fw_error *error);

#endif
