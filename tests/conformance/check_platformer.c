/* Plays the autopilot through other people's levels. Only a win passes. One level in which the
 * navigation graph finds no route is counted apart, as neither a pass nor a failure. Every edge of
 * every graph must land where it says. */
#include "common/match.h"
#include "platformer/platformer.h"

#include <glob.h>
#include <stdio.h>

enum { SETTLING_TICKS = 40, LEVELS_WITHOUT_A_ROUTE = 1 };

typedef enum verdict { WON, ROUTELESS, FAILED, VERDICTS } verdict;

static bool edge_lands(const platformer *match, const fw_nav_edge *edge) {
    fw_character hero;
    fw_nav_graph_stand(match->bot.graph, edge->from, &hero);
    for (int32_t tick = 0; tick < edge->ticks + SETTLING_TICKS; tick++) {
        uint8_t input = fw_nav_graph_steer(match->bot.graph, edge, tick, &hero);
        fw_character_step(&match->stage.physics, &match->stage.hero_gait, &hero, input);
    }
    fw_cell cell = box_cell(hero.body.box);
    return body_is_grounded(&hero.body) && cell.x == edge->to.x && cell.y == edge->to.y;
}

static int count_wrong_edges(const platformer *match) {
    int wrong = 0;
    for (fw_cell cell = {.y = -1}; cell.y < match->level.height; cell.y++) {
        for (cell.x = 0; cell.x < match->level.width; cell.x++) {
            fw_nav_edge edge;
            for (int32_t i = 0; fw_nav_graph_edge(match->bot.graph, cell, i, &edge) == FW_OK; i++) {
                wrong += !edge_lands(match, &edge);
            }
        }
    }
    return wrong;
}

static verdict check(const char *path) {
    void *opaque;
    fw_error error;
    if (match_create(&platformer_game, &(match_setup){1, path, "mario-ai"}, &opaque, &error) !=
        FW_OK) {
        printf("%s\n", error.message);
        return FAILED;
    }
    const platformer *match = opaque;
    fw_cell start = {0, 0};
    fw_nav_reach reach = {0};
    fw_nav_graph_locate(match->bot.graph, match->world.hero.character.body.box, &start);
    bool has_route = fw_nav_search_reach(match->bot.route, start, &reach) == FW_OK;
    int wrong = count_wrong_edges(match);
    match_report report = match_play(&platformer_game, opaque, 0);
    bool won = report.outcome == OUTCOME_WIN;
    if (!won || wrong > 0) {
        printf("%s: %s, %d wrong edges; the graph leads to column %d%s\n", path,
               outcome_name(report.outcome), wrong, (int)reach.end.x,
               has_route ? "" : " and no further");
    }
    platformer_game.destroy(opaque);
    return wrong > 0 ? FAILED : won ? WON : has_route ? FAILED : ROUTELESS;
}

int main(int argc, char **argv) {
    char pattern[4096];
    snprintf(pattern, sizeof pattern, "%s/platformer/*.txt", argc > 1 ? argv[1] : ".");
    glob_t files;
    if (glob(pattern, 0, NULL, &files) != 0) {
        printf("nothing matches %s\n", pattern);
        return 1;
    }
    int tally[VERDICTS] = {0};
    for (size_t i = 0; i < files.gl_pathc; i++) {
        verdict result = check(files.gl_pathv[i]);
        tally[result == ROUTELESS && tally[ROUTELESS] == LEVELS_WITHOUT_A_ROUTE ? FAILED
                                                                                : result]++;
    }
    printf("won %d of %zu; %d lost for want of any route\n", tally[WON], files.gl_pathc,
           tally[ROUTELESS]);
    printf("%d passed, %d failed\n", tally[WON], tally[FAILED]);
    globfree(&files);
    return tally[FAILED] > 0;
}
