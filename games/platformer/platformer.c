/* The Platformer behind the common game interface. */
#include "platformer/platformer.h"

#include "common/match.h"
#include "common/numbers.h"
#include "foewit/hash.h"

#include <stdlib.h>
#include <string.h>

static const char *const levels[] = {"meadow", "hills", "skyway", "caverns", "hunt", "keep", NULL};
static const char *const extra_levels[] = {"orchard", NULL};
static const char *const players[] = {"auto", NULL};
static const char *const enemies[] = {"chart", NULL};
static const char *const states[] = {"patrol", "chase", "shell", "slide", "falling", "dying", NULL};

static void destroy(void *opaque) {
    platformer *match = opaque;
    if (match) {
        platformer_bot_free(&match->bot);
        platformer_brains_free(&match->brains);
        platformer_level_free(&match->level);
        free(match->stage.cells);
        free(match);
    }
}

static bool column_has_bricks(const level *level, int32_t x) {
    for (int32_t y = 0; y < level->height; y++) {
        if (level_tile(level, level->tiles, (fw_cell){x, y}) == TERRAIN_BRICK) {
            return true;
        }
    }
    return false;
}

/* The Video Game Level Corpus records a castle in the background as bricks, which can wall in the
 * first ground. There the hero starts on the first ground that leads furthest. */
static fw_cell choose_start(const platformer *match, const char *legend) {
    const level *level = &match->level;
    fw_cell start = level->start;
    bool is_loose = legend && name_equals(legend, "vglc");
    bool past_bricks = false;
    int32_t least = INT32_MAX;
    for (int32_t x = level->start.x; is_loose && x < level->start.x + SCREEN_COLUMNS; x++) {
        past_bricks |= column_has_bricks(level, x);
        fw_cell cell;
        fw_nav_reach reach;
        if ((past_bricks || x == level->start.x) && platformer_level_ground(level, x, &cell) &&
            fw_nav_search_reach(match->bot.route, cell, &reach) <= FW_PARTIAL &&
            reach.miss < least) {
            least = reach.miss;
            start = cell;
        }
    }
    return start;
}

static fw_status prepare(platformer *match, const match_setup *setup) {
    if (!platformer_stage_create(&match->stage, &match->level, setup)) {
        return FW_OUT_OF_MEMORY;
    }
    fw_status status = platformer_hunters_prepare(&match->brains, &match->stage);
    status =
        status == FW_OK ? platformer_bot_create(&match->bot, &match->stage, setup->seed) : status;
    if (status == FW_OK) {
        fw_cell start = choose_start(match, setup->legend);
        platformer_world_start(&match->world, &match->stage, setup, start);
        match->level_index = name_index(levels, setup->level);
        int32_t extra = name_index(extra_levels, setup->level);
        match->level_name = match->level_index >= 0 ? levels[match->level_index]
                            : extra >= 0            ? extra_levels[extra]
                                                    : NULL;
        match->stage.effects = &match->scenery.effects;
        match->scenery.focus_y = (float)(start.y * TILE);
    }
    return status;
}

static fw_status start(void *opaque, const match_setup *setup, fw_error *error) {
    platformer *match = opaque;
    content_file file;
    bool is_tiled = name_index(extra_levels, setup->level) >= 0;
    const fw_source *source = level_open(&file, &platformer_game, setup, is_tiled ? "tmx" : "txt");
    fw_status status = platformer_level_load(source, setup->legend, &match->level, error);
    if (status == FW_OK) {
        status = platformer_charts_load(&match->brains, &match->world, error);
    }
    return status == FW_OK ? explained(prepare(match, setup), source->name, error) : status;
}

/* Down and jump drop through one-way ground. With a direction too, they are a crouching jump. */
static uint8_t command_of(const platformer *match, pad pad) {
    uint8_t held = pad.held | pad.pressed;
    bool drops = (held & BUTTON_DOWN) && (held & BUTTON_A) && !match->world.hero.character.rising &&
                 !(held & (BUTTON_LEFT | BUTTON_RIGHT));
    return (held & BUTTON_LEFT ? FW_INPUT_LEFT : 0) | (held & BUTTON_RIGHT ? FW_INPUT_RIGHT : 0) |
           (held & (BUTTON_A | BUTTON_UP) && !drops ? FW_INPUT_JUMP : 0) |
           (held & BUTTON_B ? FW_INPUT_SPRINT : 0) | (held & BUTTON_DOWN ? COMMAND_DOWN : 0) |
           (pad.pressed & (BUTTON_B | BUTTON_C) ? COMMAND_FIRE : 0) | (drops ? FW_INPUT_DROP : 0);
}

static void update_graphs(platformer *match, int32_t index) {
    fw_cell cell = {index % match->level.width, index / match->level.width};
    platformer_bot_set_tile(&match->bot, &match->stage, cell);
    if (match->brains.graph) {
        fw_nav_graph_set_tile(match->brains.graph, cell,
                              (fw_tile)platformer_shapes[match->stage.cells[index]]);
    }
}

static void follow_edits(platformer *match) {
    const stage *stage = &match->stage;
    for (const cell_edit *edit = stage->edits; edit < stage->edits + stage->edit_count; edit++) {
        if (edit->index < match->level.width * match->level.height &&
            platformer_shapes[edit->before] != platformer_shapes[edit->after]) {
            update_graphs(match, edit->index);
            match->bot.memory.rest = 0; /* its plan foresaw hunters on the old graph */
        }
    }
}

static void tick(void *opaque, const game_input *input) {
    platformer *match = opaque;
    world *world = &match->world;
    scenery *scenery = &match->scenery;
    effects_tick(&scenery->effects);
    if (world->outcome != OUTCOME_PLAYING) {
        return;
    }
    uint8_t command;
    if (input->manual) {
        platformer_bot_forget(&match->bot);
        command = command_of(match, input->pads[0]);
    } else {
        command = platformer_bot_command(&match->bot, &match->brains, world, &match->stage);
    }
    match->stage.edit_count = 0;
    platformer_enemies_think(&match->brains, world, &match->stage);
    platformer_world_tick(world, &match->stage, command);
    follow_edits(match);
    for (int32_t i = 0; i < world->actor_count; i++) {
        scenery->state_ticks[world->actors[i].state] += actor_is_enemy(&world->actors[i]);
    }
    float feet = (float)box_bottom(world->hero.character.body.box) / FW_SUBPIXELS - TILE;
    scenery->focus_y += (feet - scenery->focus_y) / 8;
    scenery->manual = input->manual;
}

static void report(const void *opaque, match_report *report) {
    const platformer *match = opaque;
    *report = (match_report){.outcome = match->world.outcome,
                             .ticks = match->world.tick,
                             .score = match->world.score,
                             .lives = match->world.lives,
                             .sounds = match->scenery.effects.sounds};
    memcpy(report->state_ticks, match->scenery.state_ticks, sizeof match->scenery.state_ticks);
}

static size_t cell_count(const platformer *match) {
    return (size_t)match->level.width * (size_t)match->level.height +
           (size_t)match->level.spawn_count;
}

static uint64_t hash_actor(uint64_t hash, const actor *actor) {
    const fw_nav_edge *edge = &actor->pilot.edge;
    int32_t fields[] = {actor->id,     actor->spawn,    actor->age,        actor->facing,
                        actor->kind,   actor->blows,    actor->grace,      actor->state,
                        actor->winged, actor->in_shell, actor->pilot.tick, edge->to.x,
                        edge->to.y,    actor->command};
    hash = fw_hash_bytes(hash, actor->mind, sizeof actor->mind);
    return fw_hash_bytes(fw_character_hash(hash, &actor->character), fields, sizeof fields);
}

static uint64_t hash(const void *opaque) {
    const platformer *match = opaque;
    const world *world = &match->world;
    const hero *hero = &world->hero;
    const bot_memory *memory = &match->bot.memory;
    int32_t fields[] = {
        world->tick,         world->score,        world->coins,    world->lives,
        world->outcome,      world->boss_health,  world->quarry.x, world->quarry.y,
        world->checkpoint.x, world->checkpoint.y, hero->power,     hero->facing,
        hero->safe,          hero->star,          hero->dead,      hero->warping,
        memory->next,        memory->rest,        memory->record,  memory->setbacks};
    uint64_t hash = fw_hash_bytes(memory->random.state, fields, sizeof fields);
    hash = fw_hash_bytes(hash, memory->plan, (size_t)memory->length * sizeof memory->plan[0]);
    hash = fw_hash_bytes(fw_character_hash(hash, &hero->character), match->stage.cells,
                         cell_count(match));
    for (int32_t i = 0; i < world->actor_count; i++) {
        hash = hash_actor(hash, &world->actors[i]);
    }
    return hash;
}

static size_t trail_size(const bot_trail *trail) {
    return (size_t)trail->count * sizeof trail->points[0];
}

static fw_status snapshot(const void *opaque, fw_stream *stream) {
    const platformer *match = opaque;
    fw_stream_write(stream, &match->world, world_size(&match->world));
    fw_stream_write(stream, &match->bot.memory, sizeof match->bot.memory);
    fw_stream_write(stream, &match->scenery, sizeof match->scenery);
    fw_stream_write(stream, &match->bot.trail,
                    offsetof(bot_trail, points) + trail_size(&match->bot.trail));
    return fw_stream_write(stream, match->stage.cells, cell_count(match));
}

/* The graphs are not stored: they follow from the tiles, and are repaired wherever those differ. */
static fw_status restore(void *opaque, fw_stream *stream) {
    platformer *match = opaque;
    world *world = &match->world;
    fw_stream_read(stream, world, offsetof(struct world, actors));
    fw_stream_read(stream, world->actors, (size_t)world->actor_count * sizeof(actor));
    fw_stream_read(stream, &match->bot.memory, sizeof match->bot.memory);
    fw_stream_read(stream, &match->scenery, sizeof match->scenery);
    fw_stream_read(stream, &match->bot.trail, offsetof(bot_trail, points));
    fw_stream_read(stream, match->bot.trail.points, trail_size(&match->bot.trail));
    fw_status status = fw_stream_read(stream, match->stage.cells, cell_count(match));
    for (int32_t i = 0; status == FW_OK && i < match->level.width * match->level.height; i++) {
        terrain first = (terrain)match->level.tiles[i];
        if (first == TERRAIN_BRICK || first == TERRAIN_HIDDEN_BLOCK) {
            update_graphs(match, i);
        }
    }
    return status;
}

static const char *check(const void *opaque) {
    const platformer *match = opaque;
    const world *world = &match->world;
    fw_level tiles = match->stage.physics;
    tiles.platform_count = 0;
    if (!fw_level_has_room(&tiles, world->hero.character.body.box)) {
        return "the hero is inside a solid tile";
    }
    for (const actor *actor = world->actors; actor < world->actors + world->actor_count; actor++) {
        bool is_solid = actor->kind <= ACTOR_HUNTER ||
                        (actor->kind >= ACTOR_FIREBALL && actor->kind <= ACTOR_FLOWER);
        if (is_solid && actor->state != STATE_DYING &&
            !fw_level_has_room(&tiles, actor->character.body.box)) {
            return "an enemy or an item is inside a solid tile";
        }
    }
    return (world->lives == 0) != (world->outcome == OUTCOME_LOSS)
               ? "the lives and the outcome disagree"
               : NULL;
}

static phrase describe(const void *opaque) {
    const world *world = &((const platformer *)opaque)->world;
    fw_cell cell = box_cell(world->hero.character.body.box);
    return phrase_format("hero at %d,%d", (int)cell.x, (int)cell.y);
}

static const char *const *brain_files(const void *opaque) {
    (void)opaque;
    return platformer_chart_files;
}

static fw_status reload(void *opaque, fw_error *error) {
    platformer *match = opaque;
    match->bot.memory.rest = 0;
    return platformer_charts_load(&match->brains, &match->world, error);
}

const game platformer_game = {
    .name = "platformer",
    .levels = levels,
    .extra_levels = extra_levels,
    .players = players,
    .enemies = enemies,
    .states = states,
    .tick_limit = TICK_LIMIT,
    .match_size = sizeof(platformer),
    .start = start,
    .destroy = destroy,
    .tick = tick,
    .report = report,
    .hash = hash,
    .snapshot = snapshot,
    .restore = restore,
    .check = check,
    .draw = platformer_draw,
    .pick = platformer_pick,
    .inspect = platformer_inspect,
    .describe = describe,
    .brains = brain_files,
    .reload = reload,
};
