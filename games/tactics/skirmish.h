/* Battles that nobody wrote: made from a seed, or armies set down on a bare map. */
#ifndef GAMES_TACTICS_SKIRMISH_H
#define GAMES_TACTICS_SKIRMISH_H

#include "tactics/rules.h"

typedef enum skirmish_kind { SKIRMISH_SQUARE, SKIRMISH_HEX, SKIRMISH_PRIORITY } skirmish_kind;

/* Fills a cleared scenario with 8 against 8 on 16x16, the same for both sides when turned half way
 * round. The player moves first on odd seeds. */
fw_status skirmish_generate(skirmish_kind kind, uint64_t seed, scenario *scenario, fw_error *error);

/* Adds two equal armies, facing each other across the middle of the map's largest region. */
fw_status skirmish_deploy(scenario *scenario, fw_error *error);

#endif
