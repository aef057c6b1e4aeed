/* Scenarios from files, as docs/formats/tactics.md describes them. */
#ifndef GAMES_TACTICS_SCENARIO_FILE_H
#define GAMES_TACTICS_SCENARIO_FILE_H

#include "tactics/rules.h"

/* Fills a cleared scenario from a scenario file, a Tiled map or a bare map. `legend` may be NULL.
 * Free the scenario's ground afterwards, whatever the status. */
fw_status scenario_load(const fw_source *source, const fw_legend *legend, scenario *scenario,
                        fw_error *error);

#endif
