/* The enemies' brains: each tick they perceive, step a chart, and leave a command for the rules. */
#ifndef GAMES_PLATFORMER_BRAINS_H
#define GAMES_PLATFORMER_BRAINS_H

#include "foewit/brain.h"
#include "platformer/world.h"

enum { CHART_ENEMY, CHART_BOSS, CHART_COUNT };

/* One agent serves every enemy in turn, each of which keeps its own state. */
typedef struct chart {
    fw_brain *brain;
    fw_agents *agent;
} chart;

typedef struct brains {
    chart charts[CHART_COUNT];
    fw_nav_graph *graph; /* the hunters', or NULL in a level without any */
    fw_nav_search *search;
} brains;

/* The charts' files under content/, ending with NULL. */
extern const char *const platformer_chart_files[];

/* After an error the old charts stay. Otherwise every enemy starts its chart again. */
fw_status platformer_charts_load(brains *brains, world *world, fw_error *error);
fw_status platformer_hunters_prepare(brains *brains, const stage *stage);
void platformer_brains_free(brains *brains);

void platformer_enemies_think(brains *brains, world *world, stage *stage);

/* The agent, made to stand for this enemy. */
fw_agents *platformer_agent_of(const brains *brains, actor *enemy);

#endif
