/* Making a world and its stages, and questions about it. */
#include "invaders/world.h"

#include "common/content.h"
#include "common/match.h"
#include "common/numbers.h"
#include "foewit/formats/bulletml.h"

#include <string.h>

static const float difficulty_factors[] = {
    [DIFFICULTY_NORMAL] = 1, [DIFFICULTY_EASY] = 0.75f, [DIFFICULTY_HARD] = 1.3f};
static const double practice_ranks[] = {
    [DIFFICULTY_NORMAL] = 0.5, [DIFFICULTY_EASY] = 0.1, [DIFFICULTY_HARD] = 1};

static const char shield_shape[SHIELD_ROWS][SHIELD_COLUMNS + 1] = {
    ".######.",
    "########",
    "###..###",
    "##....##",
};

static fw_status load_built_in(const char *name, fw_pattern **pattern, fw_error *error) {
    content_file file;
    return fw_bulletml_load(content_open(&file, "invaders/patterns/%s.xml", name), pattern, error);
}

static fw_status load_campaign_patterns(world *world, fw_error *error) {
    fw_status status = fw_pattern_create(&(fw_pattern_desc){.part = &invaders_spinner_pattern},
                                         &world->patterns[PATTERN_SPINNER], error);
    for (int32_t i = 0; i < BOSS_PATTERNS && status == FW_OK; i++) {
        status = load_built_in(invaders_boss_patterns[i], &world->patterns[PATTERN_FIRST_FILE + i],
                               error);
    }
    return status;
}

static fw_status load_practice_pattern(world *world, const match_setup *setup, fw_error *error) {
    const char *level = setup->level;
    const char *slash = strrchr(level, '/');
    world->pattern_name = phrase_format("%s", slash ? slash + 1 : level);
    int32_t built_in = name_index(invaders_practice_names, level);
    if (built_in >= 0) {
        return load_built_in(invaders_practice_names[built_in], world->patterns, error);
    }
    if (setup->legend) {
        return fw_error_set(error, FW_BAD_ARGUMENT, level, 0, "a BulletML file takes no legend");
    }
    fw_status status = fw_bulletml_load(setup->source ? setup->source : &(fw_source){.name = level},
                                        world->patterns, error);
    if (status == FW_IO_ERROR && !slash && !strchr(level, '.')) {
        fw_error_set(error, status, level, 0,
                     "neither a BulletML file nor one of moonfall, shoals, hive and bloom");
    }
    return status;
}

static fw_status create_pools(world *world, uint64_t seed) {
    fw_rect bounds = rect_inset((fw_rect){0, 0, FIELD_WIDTH, FIELD_HEIGHT}, -FIELD_MARGIN);
    fw_status status = fw_bullets_create(
        &(fw_bullets_desc){.capacity = world->level ? MAX_BULLETS : PRACTICE_BULLETS,
                           .bounds = bounds,
                           .patterns = (const fw_pattern *const *)world->patterns,
                           .pattern_count = world->level ? MAX_PATTERNS : 1,
                           .seed = seed},
        &world->bullets);
    return status == FW_OK ? fw_bullets_create(&(fw_bullets_desc){MAX_SHOTS, bounds}, &world->shots)
                           : status;
}

static void begin_practice(world *world) {
    world->now.stage = STAGE_PRACTICE;
    world->now.stage_tick = -BANNER_TICKS;
    world->now.boss.at = (fw_vec2){FIELD_WIDTH / 2.0f, PRACTICE_EMITTER_LINE};
}

fw_status invaders_create_world(world *world, const match_setup *setup, fw_error *error) {
    int32_t level = name_index(invaders_level_names, setup->level);
    world->level = level >= 0 ? &invaders_levels[level] : NULL;
    world->setting = setup->difficulty;
    fw_status status = world->level ? load_campaign_patterns(world, error)
                                    : load_practice_pattern(world, setup, error);
    if (status != FW_OK) {
        return status;
    }
    if (create_pools(world, setup->seed) != FW_OK) {
        return explained(FW_OUT_OF_MEMORY, NULL, error);
    }
    scene *now = &world->now;
    now->score = setup->score;
    now->lives = setup->lives > 0 ? min_int(setup->lives + 1, MAX_LIVES) : STARTING_LIVES;
    now->ship = (fw_vec2){FIELD_WIDTH / 2.0f, SHIP_LINE};
    if (!world->level) {
        begin_practice(world);
        return FW_OK;
    }
    for (int32_t i = 0; i < SHIELD_BLOCKS; i++) {
        bool solid = shield_shape[i / SHIELD_COLUMNS % SHIELD_ROWS][i % SHIELD_COLUMNS] == '#';
        now->blocks[i] = solid ? BLOCK_STRENGTH : 0;
    }
    invaders_begin_wave(world, 0);
    return FW_OK;
}

void invaders_destroy_world(world *world) {
    fw_bullets_destroy(world->bullets);
    fw_bullets_destroy(world->shots);
    for (int32_t i = 0; i < MAX_PATTERNS; i++) {
        fw_pattern_destroy(world->patterns[i]);
    }
}

double invaders_rank(const world *world) {
    return world->level ? world->level->boss_rank * difficulty_factors[world->setting]
                        : practice_ranks[world->setting];
}

/* The aliens start above the field, and fly to their slots while the banner shows. */
void invaders_begin_wave(world *world, int32_t wave) {
    const wave_plan *plan = &world->level->waves[wave];
    scene *now = &world->now;
    now->stage = STAGE_WAVE;
    now->wave = wave;
    now->stage_tick = -BANNER_TICKS;
    now->difficulty = plan->difficulty * difficulty_factors[world->setting];
    now->formation =
        (fw_vec2){(FIELD_WIDTH - (FORMATION_COLUMNS - 1) * SLOT_WIDTH) / 2.0f, FORMATION_TOP};
    now->formation_moved = (fw_vec2){0};
    now->sweep = wave % 2 ? -1 : 1;
    now->aliens_left = 0;
    for (int32_t slot = 0; slot < MAX_ALIENS; slot++) {
        char mark = plan->rows[slot / FORMATION_COLUMNS][slot % FORMATION_COLUMNS];
        now->aliens[slot] = (alien){0};
        if (mark != '.') {
            fw_vec2 home = invaders_slot(now, slot);
            now->aliens[slot] =
                (alien){.at = {home.x, home.y - FORMATION_TOP - FORMATION_ROWS * SLOT_HEIGHT},
                        .kind = mark - '0',
                        .health = invaders_alien_traits[mark - '0'].health};
            now->aliens_left++;
        }
    }
    now->aliens_at_first = now->aliens_left;
}

void invaders_begin_boss(world *world) {
    scene *now = &world->now;
    now->stage = STAGE_BOSS;
    now->stage_tick = -BANNER_TICKS;
    now->boss = (boss){.at = {FIELD_WIDTH / 2.0f, -BOSS_HEIGHT},
                       .health = world->level->boss_health,
                       .full_health = world->level->boss_health};
}

fw_ship invaders_ship(const world *world) {
    float top = world->level ? SHIP_LINE : SHIP_EDGE;
    float bottom = world->level ? SHIP_LINE : FIELD_HEIGHT - SHIP_EDGE;
    return (fw_ship){.position = world->now.ship,
                     .radius = world->level ? SHIP_RADIUS : PRACTICE_HULL_RADIUS,
                     .speed = SHIP_SPEED,
                     .walls = {SHIP_EDGE, top, FIELD_WIDTH - 2 * SHIP_EDGE, bottom - top},
                     .safe_frames = world->now.safe_ticks};
}

fw_vec2 invaders_slot(const scene *now, int32_t slot) {
    fw_cell place = {slot % FORMATION_COLUMNS, slot / FORMATION_COLUMNS};
    return (fw_vec2){now->formation.x + (float)(place.x * SLOT_WIDTH),
                     now->formation.y + (float)(place.y * SLOT_HEIGHT)};
}

fw_rect invaders_block(int32_t block) {
    int32_t shield = block / (SHIELD_COLUMNS * SHIELD_ROWS);
    int32_t left = FIELD_WIDTH * (shield + 1) / (SHIELDS + 1) - SHIELD_COLUMNS * BLOCK_SIZE / 2;
    int32_t row = block / SHIELD_COLUMNS % SHIELD_ROWS;
    return (fw_rect){(float)(left + block % SHIELD_COLUMNS * BLOCK_SIZE),
                     (float)(SHIELD_TOP + row * BLOCK_SIZE), BLOCK_SIZE, BLOCK_SIZE};
}

fw_vec2 invaders_gun(const boss *boss, int32_t gun) {
    return (fw_vec2){boss->at.x + (float)((gun - 1) * BOSS_GUN_GAP),
                     boss->at.y + BOSS_HEIGHT / 3.0f};
}

fw_bullet_arrays invaders_rammers(const scene *now, rammers *room) {
    fw_bullet_arrays arrays = {0, room->x, room->y, room->vx, room->vy, room->radius};
    for (int32_t slot = 0; slot < MAX_ALIENS; slot++) {
        const alien *alien = &now->aliens[slot];
        if (alien->health > 0 && alien->diving) {
            int32_t i = arrays.count++;
            room->x[i] = alien->at.x;
            room->y[i] = alien->at.y;
            room->vx[i] = alien->velocity.x;
            room->vy[i] = alien->velocity.y;
            room->radius[i] = ALIEN_RADIUS;
            room->slots[i] = slot;
        }
    }
    return arrays;
}

const char *invaders_check_world(const world *world) {
    const scene *now = &world->now;
    fw_ship ship = invaders_ship(world);
    fw_vec2 held = fw_ship_step(&ship, FW_SHIP_STAY);
    if (held.x != now->ship.x || held.y != now->ship.y) {
        return "the ship is outside its walls";
    }
    if (now->lives < 0 || (now->lives == 0 && now->outcome != OUTCOME_LOSS)) {
        return "the ship has no lives and has not lost";
    }
    fw_rect sky = rect_inset((fw_rect){0, 0, FIELD_WIDTH, FIELD_HEIGHT}, -FIELD_HEIGHT / 2.0f);
    int32_t alive = 0;
    for (int32_t slot = 0; slot < MAX_ALIENS; slot++) {
        alive += now->aliens[slot].health > 0;
        if (now->aliens[slot].health > 0 && !rect_contains(sky, now->aliens[slot].at)) {
            return "an alien has flown away";
        }
    }
    if (alive != now->aliens_left) {
        return "the count of aliens is wrong";
    }
    return world->level && fw_bullets_totals(world->bullets).dropped > 0 ? "the bullet pool filled"
                                                                         : NULL;
}
