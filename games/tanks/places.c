/* Choosing where the base, the players and the enemy go on a map that does not say. */
#include "tanks/stage.h"

#include <math.h>

enum {
    LONGEST_MARCH = 90, /* from a spawn point to the base, so that a huge map still sees a fight */
    SHORTEST_MARCH = 16,
    START_GAP = 4,     /* between a player's start and the base, which clears its wall */
    CRAMPED_SHARE = 3, /* tanks should reach a third of the open ground */
};

static const double spawn_march_share = 0.7; /* of the longest march, for the other spawn points */

typedef struct survey {
    stage *stage;
    const fw_field *field;
    fw_cell anchor; /* every place must be connected to this one */
    double longest;
} survey;

fw_status tanks_build_siege_field(const stage *stage, fw_field *field) {
    fw_cell sides[HEADINGS * 3];
    int32_t count = 0;
    for (int32_t i = 0; i < COUNT_OF(sides); i++) {
        heading side = (heading)(i / 3);
        sides[count] = stepped(stepped(stage->places.base, side, TILE), turned(side, 1), i % 3 - 1);
        count += fw_grid_contains(stage->grid, sides[count]);
    }
    return fw_field_build(
        field,
        &(fw_field_query){.sources = sides, .source_count = count, .limit = stage->siege_reach});
}

bool tanks_is_cramped(const stage *stage) {
    fw_cell member;
    if (fw_grid_largest_region(stage->grid, TANK_CLASS, &member) != FW_OK) {
        return true;
    }
    int32_t open = 0, reached = 0;
    for (fw_cell cell = {0, 0}; cell.y < stage->height; cell.y++) {
        for (cell.x = 0; cell.x < stage->width; cell.x++) {
            ground kind = tanks_ground_at(stage->grid, cell);
            open += kind != GROUND_STEEL && kind != GROUND_RIVER;
            reached += fw_grid_connected(stage->grid, TANK_CLASS, cell, member);
        }
    }
    return reached * CRAMPED_SHARE < open;
}

/* In the largest region, as near as can be to the bottom centre. */
static bool choose_base(stage *stage) {
    fw_cell *base = &stage->places.base;
    if (fw_grid_largest_region(stage->grid, TANK_CLASS, base) != FW_OK) {
        return false;
    }
    fw_cell wanted = {stage->width / 2 - 1, stage->height - TILE};
    for (fw_cell cell = {0, 0}; cell.y < stage->height; cell.y++) {
        for (cell.x = 0; cell.x < stage->width; cell.x++) {
            if (manhattan(cell, wanted) < manhattan(*base, wanted) &&
                fw_grid_connected(stage->grid, TANK_CLASS, cell, *base)) {
                *base = cell;
            }
        }
    }
    return true;
}

/* Cell `index` of the 4x4 square whose middle is the base. */
static fw_cell around_base(const stage *stage, int32_t index) {
    return (fw_cell){stage->places.base.x - 1 + index % 4, stage->places.base.y - 1 + index / 4};
}

static void build_base(stage *stage, bool walled) {
    for (int32_t corner = 0; corner < TILE * TILE; corner++) {
        fw_grid_set(stage->grid, corner_of(stage->places.base, corner), GROUND_BASE);
    }
    for (int32_t i = 0; walled && i < 4 * 4; i++) {
        if (tanks_ground_at(stage->grid, around_base(stage, i)) == GROUND_EMPTY) {
            fw_grid_set(stage->grid, around_base(stage, i), GROUND_BRICK);
        }
    }
}

static int32_t gap_to_nearest(fw_cell cell, const fw_cell *others, int32_t count) {
    int32_t gap = INT32_MAX;
    for (int32_t i = 0; i < count; i++) {
        gap = min_int(gap, max_int(abs(cell.x - others[i].x), abs(cell.y - others[i].y)));
    }
    return gap;
}

/* These rate a stand that is `march` from the base. Higher is better, and 0 will not do. */
typedef double (*rating)(const survey *survey, fw_cell stand, double march);

static double rate_remoteness(const survey *survey, fw_cell stand, double march) {
    (void)survey;
    (void)stand;
    return march >= SHORTEST_MARCH ? march : 0;
}

static double rate_spawn(const survey *survey, fw_cell stand, double march) {
    const places *places = &survey->stage->places;
    bool far = march >= survey->longest * spawn_march_share && march >= SHORTEST_MARCH;
    return far ? march + gap_to_nearest(stand, places->spawns, places->spawn_count) * 2.0 : 0;
}

static double rate_start(const survey *survey, fw_cell stand, double march) {
    const places *places = &survey->stage->places;
    bool apart = gap_to_nearest(stand, &places->base, 1) >= START_GAP &&
                 gap_to_nearest(stand, places->starts, places->start_count) >= START_GAP;
    return apart ? 1 / (1 + march) : 0;
}

static bool find_best(const survey *survey, rating rate, bool anchored, fw_cell *best) {
    const stage *stage = survey->stage;
    fw_cell base = stage->places.base;
    double top = 0;
    for (int32_t y = base.y - LONGEST_MARCH; y <= base.y + LONGEST_MARCH; y++) {
        for (int32_t x = max_int(base.x - LONGEST_MARCH, 0);
             y >= 0 && y < stage->height && x <= base.x + LONGEST_MARCH && x < stage->width; x++) {
            fw_cell stand = {x, y};
            double march = fw_field_distance(survey->field, stand);
            double score = march <= LONGEST_MARCH ? rate(survey, stand, march) : 0;
            if (score > top &&
                (!anchored || fw_grid_connected(stage->grid, TANK_CLASS, stand, survey->anchor))) {
                top = score;
                *best = stand;
            }
        }
    }
    return top > 0;
}

/* Chooses places if there are none, makes room on each, and says whether all can be used. */
static bool settle(const survey *survey, rating rate, int32_t wanted, fw_cell *stands,
                   int32_t *count) {
    fw_grid *grid = survey->stage->grid;
    wanted = *count > 0 ? 0 : wanted;
    while (*count < wanted && find_best(survey, rate, true, &stands[*count])) {
        ++*count;
    }
    bool usable = *count > 0;
    for (int32_t i = 0; i < *count; i++) {
        usable &= fw_grid_connected(grid, TANK_CLASS, stands[i], survey->anchor);
        for (int32_t corner = 0; corner < TILE * TILE; corner++) {
            if (tanks_ground_at(grid, corner_of(stands[i], corner)) == GROUND_BRICK) {
                fw_grid_set(grid, corner_of(stands[i], corner), GROUND_EMPTY);
            }
        }
    }
    return usable;
}

/* The base may cut its region in two, so the places all go to the side that has a mark or else
 * reaches farthest. */
static bool settle_tanks(stage *stage, const fw_field *field) {
    places *places = &stage->places;
    survey survey = {stage, field, places->spawn_count > 0 ? places->spawns[0] : places->starts[0]};
    bool marked = places->spawn_count + places->start_count > 0;
    fw_cell farthest = survey.anchor;
    find_best(&survey, rate_remoteness, marked, &farthest);
    survey.anchor = marked ? survey.anchor : farthest;
    survey.longest = fw_field_distance(field, farthest);
    return isfinite(fw_field_distance(field, survey.anchor)) &&
           settle(&survey, rate_spawn, SPAWN_POINTS, places->spawns, &places->spawn_count) &&
           settle(&survey, rate_start, MAX_PLAYERS, places->starts, &places->start_count);
}

/* Well past every spawn point, and yet on a huge map a fallen brick costs little to account for. */
static float measure_siege(const places *places, const fw_field *field) {
    double longest = 0;
    for (int32_t i = 0; i < places->spawn_count; i++) {
        double march = fw_field_distance(field, places->spawns[i]);
        longest = march > longest ? march : longest;
    }
    return (float)longest + 2 * LONGEST_MARCH;
}

fw_status tanks_settle_places(stage *stage) {
    bool chosen = stage->places.base_count == 0;
    if (min_int(stage->width, stage->height) < TILE || (chosen && !choose_base(stage))) {
        return FW_UNREACHABLE;
    }
    build_base(stage, chosen);
    fw_field *field;
    fw_status status = fw_field_create(&(fw_field_desc){.grid = stage->grid}, &field);
    status = status == FW_OK ? tanks_build_siege_field(stage, field) : status;
    status = status == FW_OK && !settle_tanks(stage, field) ? FW_UNREACHABLE : status;
    if (status == FW_OK) {
        stage->siege_reach = measure_siege(&stage->places, field);
    }
    fw_field_destroy(field);
    stage->wall_count = 0;
    for (int32_t i = 0; i < 4 * 4; i++) {
        if (tanks_ground_at(stage->grid, around_base(stage, i)) == GROUND_BRICK) {
            stage->wall[stage->wall_count++] = around_base(stage, i);
        }
    }
    return status;
}
