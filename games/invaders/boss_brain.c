/* The boss. Its chart does all the deciding, by setting variables that become its command. */
#include "common/brain_file.h"
#include "invaders/brains.h"

const char *const invaders_brain_files[] = {"invaders/boss.scxml", NULL};

enum {
    VARIABLE_FIRST_GUN,
    VARIABLE_PACE = VARIABLE_FIRST_GUN + BOSS_GUNS,
    VARIABLE_HEALTH,
    VARIABLE_NONE,
    VARIABLE_FIRST_PATTERN,
    VARIABLE_COUNT = VARIABLE_FIRST_PATTERN + BOSS_PATTERNS,
};

enum { ARRIVED = 1 };

#define DESCENT_SPEED 2.0f
#define FASTEST_PACE 6.0f

fw_status invaders_load_boss(brains *brains, uint64_t seed, fw_error *error) {
    fw_variable variables[VARIABLE_COUNT] = {{"left"}, {"core"},        {"right"},
                                             {"pace"}, {"health", 100}, {"none", .constant = true}};
    for (int32_t i = 0; i < BOSS_PATTERNS; i++) {
        variables[VARIABLE_FIRST_PATTERN + i] =
            (fw_variable){invaders_boss_patterns[i], i + 1, .constant = true};
    }
    fw_bindings bindings = {"arrived", .variables = variables, .variable_count = VARIABLE_COUNT};
    fw_agents_desc desc = {.count = 1, .user = brains, .seed = seed};
    return brain_file_run(invaders_brain_files[0], &bindings, desc, &brains->boss_brain,
                          &brains->boss, error);
}

/* An edited chart can put anything in a variable. */
static float read_variable(const brains *brains, int32_t variable, float most) {
    double value = fw_agents_get(brains->boss, 0, variable);
    return value >= 0 && value <= most ? (float)value : 0;
}

void invaders_command_boss(brains *brains) {
    const scene *now = &brains->world->now;
    const boss *boss = &now->boss;
    boss_command *command = &brains->commands.boss;
    bool arrived = boss->at.y >= BOSS_LINE;
    fw_agents_set(brains->boss, 0, VARIABLE_HEALTH, 100.0 * boss->health / boss->full_health);
    fw_agents_step(brains->boss, 0, arrived && now->stage_tick >= 0 ? ARRIVED : 0, 1);
    for (int32_t gun = 0; gun < BOSS_GUNS; gun++) {
        command->guns[gun] =
            (int32_t)read_variable(brains, VARIABLE_FIRST_GUN + gun, BOSS_PATTERNS);
    }
    float off_center = boss->at.x - FIELD_WIDTH / 2.0f;
    bool leftward = off_center > BOSS_SWAY || (boss->velocity.x < 0 && off_center > -BOSS_SWAY);
    float pace = read_variable(brains, VARIABLE_PACE, FASTEST_PACE);
    command->velocity = (fw_vec2){leftward ? -pace : pace, arrived ? 0 : DESCENT_SPEED};
}
