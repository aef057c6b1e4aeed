/* When the autopilot searches, and the graph that guides it. */
#include "platformer/bot.h"

#include "common/numbers.h"

#include <stdlib.h>

enum {
    FULL_BUDGET = 60000, /* steps of one body in one tick: a few milliseconds */
    IDLE_BUDGET = 4000,
    PATIENCE = 60,        /* fruitless searches, after which most get the idle budget */
    RESERVE_TICKS = 90,   /* a plan is renewed with this much left, to leave room to turn back */
    LEAST_REST_TICKS = 8, /* between searches */
    IDLE_REST_TICKS = 40,
};

/* The graph knows no timetables, so it takes a lift's whole track for ground. The search, which
 * plays the real rules, finds out when that is true. */
static void lay_tracks(uint8_t *tracks, const level *level) {
    for (const lift *lift = level->lifts; lift < level->lifts + level->lift_count; lift++) {
        for (int32_t y = 0; y >= lift->travel.y && lift->mark != MARK_CRUSHER; y--) {
            for (int32_t x = 0; x < lift->size.x + lift->travel.x; x++) {
                fw_cell cell = {lift->cell.x + x, lift->cell.y + y};
                if (level_holds(level, cell)) {
                    tracks[cell.y * level->width + cell.x] = true;
                }
            }
        }
    }
}

static uint8_t guide_shape(const bot *bot, const stage *stage, int32_t index) {
    uint8_t shape = platformer_shapes[stage->cells[index]];
    return shape == FW_TILE_EMPTY && bot->tracks[index] ? FW_TILE_ONE_WAY : shape;
}

static fw_status build_guide(bot *bot, const stage *stage, uint8_t *shapes) {
    const level *level = stage->level;
    lay_tracks(bot->tracks, level);
    for (int32_t i = 0; i < level->width * level->height; i++) {
        shapes[i] = guide_shape(bot, stage, i);
    }
    fw_level guide = {shapes, NULL, level->width, level->height, TILE, .walled = true};
    fw_nav_graph_desc desc = {
        &guide, &stage->hero_gait, {HERO_WIDTH, HERO_HEIGHT}, level->warps, level->warp_count};
    fw_status status = fw_nav_graph_create(&desc, &bot->graph);
    if (status == FW_OK) {
        status = fw_nav_search_create(&(fw_nav_search_desc){bot->graph}, &bot->route);
    }
    return status == FW_OK ? fw_nav_search_aim(bot->route, &level->goal) : status;
}

fw_status platformer_bot_create(bot *bot, const stage *stage, uint64_t seed) {
    size_t tile_count = (size_t)stage->level->width * (size_t)stage->level->height;
    uint8_t *shapes = malloc(tile_count);
    bot->memory.random = fw_random_seed(seed);
    bot->tracks = calloc(tile_count, 1);
    bot->tree = platformer_bot_tree_create();
    fw_status status =
        shapes && bot->tracks && bot->tree ? build_guide(bot, stage, shapes) : FW_OUT_OF_MEMORY;
    free(shapes);
    return status;
}

void platformer_bot_free(bot *bot) {
    fw_nav_search_destroy(bot->route);
    fw_nav_graph_destroy(bot->graph);
    free(bot->tracks);
    free(bot->tree);
}

void platformer_bot_set_tile(bot *bot, const stage *stage, fw_cell cell) {
    int32_t index = cell.y * stage->level->width + cell.x;
    fw_nav_graph_set_tile(bot->graph, cell, (fw_tile)guide_shape(bot, stage, index));
}

void platformer_bot_forget(bot *bot) {
    bot_memory *memory = &bot->memory;
    memory->next = memory->length = memory->rest = memory->record = memory->setbacks = 0;
    bot->trail.count = 0;
}

static void renew_plan(bot *bot, brains *brains, const world *world, stage *stage) {
    bot_memory *memory = &bot->memory;
    bool idles = memory->setbacks > PATIENCE && memory->setbacks % (PATIENCE / 2) != 0;
    fw_nav_search_aim(bot->route, &stage->level->goal);
    int32_t distance =
        platformer_bot_search(bot, brains, world, stage, idles ? IDLE_BUDGET : FULL_BUDGET);
    bool gained = memory->record == 0 || distance + 1 < memory->record;
    memory->record = gained ? distance + 1 : memory->record;
    memory->setbacks = gained ? 0 : memory->setbacks + 1;
    memory->rest = distance == 0 ? memory->length
                                 : max_int(memory->length - RESERVE_TICKS,
                                           idles ? IDLE_REST_TICKS : LEAST_REST_TICKS);
}

uint8_t platformer_bot_command(bot *bot, brains *brains, const world *world, stage *stage) {
    bot_memory *memory = &bot->memory;
    if (world->hero.dead) {
        platformer_bot_forget(bot);
        return 0;
    }
    if (memory->rest == 0 || (memory->length > 0 && memory->next == memory->length)) {
        renew_plan(bot, brains, world, stage);
    }
    memory->rest--;
    return memory->next < memory->length ? (uint8_t)memory->plan[memory->next++] : 0;
}
