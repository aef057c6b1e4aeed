/* The aliens: one table of transitions, and a behaviour for each of its five states. */
#include "common/numbers.h"
#include "foewit/maths.h"
#include "invaders/brains.h"

#include <math.h>

const char *const invaders_state_names[] = {"patrol",  "aiming", "shooting",
                                            "retreat", "dive",   NULL};

static const char percept_names[] = "may_aim may_dive in_range overhead at_bottom";
enum { MAY_AIM = 1, MAY_DIVE = 2, IN_RANGE = 4, OVERHEAD = 8, AT_BOTTOM = 16 };

static const fw_state states[] = {{"patrol"}, {"aiming"}, {"shooting"}, {"retreat"}, {"dive"}};

static const fw_transition transitions[] = {
    {"patrol", "aiming", "may_aim && random() < zeal", .after = PATROL_TICKS},
    {"patrol", "dive", "may_dive && overhead", .chance = DIVE_CHANCE},
    {"aiming", "shooting", "in_range", .after = AIMING_TICKS},
    {"aiming", "patrol", .after = AIMING_GIVE_UP},
    {"shooting", "retreat", .after = SHOOTING_TICKS},
    {"retreat", "patrol", .after = RETREAT_TICKS},
    {"dive", "patrol", "at_bottom"},
    {"dive", "patrol", .after = DIVE_TICKS},
};

enum { VARIABLE_ZEAL };
static const fw_variable variables[] = {[VARIABLE_ZEAL] = {"zeal"}};

/* So that a full formation is fair, only so many leave it at once, times the difficulty. */
#define SHOOTERS_AT_ONCE 3.0f
#define DIVERS_AT_ONCE 1.0f

#define HOME_RANGE (2.0f * FORMATION_DROP)
#define WEAVE_RATE 0.3f /* radians a tick */

static fw_vec2 toward(fw_vec2 from, fw_vec2 to, float most) {
    fw_vec2 way = {to.x - from.x, to.y - from.y};
    float length = sqrtf(way.x * way.x + way.y * way.y);
    return length > most ? (fw_vec2){way.x * most / length, way.y * most / length} : way;
}

static alien_command act(const brains *brains, int32_t slot, alien_state state) {
    const scene *now = &brains->world->now;
    const alien *alien = &now->aliens[slot];
    float time = (float)fw_agents_time(brains->aliens, slot);
    switch (state) {
    case STATE_AIMING:
        return (alien_command){
            toward(alien->at, (fw_vec2){now->ship.x, alien->at.y}, ALIEN_SPEED * AIMING_PACE)};
    case STATE_SHOOTING:
        return (alien_command){.fire = true};
    case STATE_RETREAT:
        return (alien_command){{fw_cos(time * WEAVE_RATE) * ALIEN_SPEED, -1}};
    case STATE_DIVE:
        if (alien->at.y > now->ship.y - DIVE_COMMIT && alien->velocity.y > 1) {
            return (alien_command){alien->velocity, .dive = true};
        }
        return (alien_command){toward(alien->at, now->ship, ALIEN_SPEED * DIVE_PACE), .dive = true};
    default:
        /* On top of the formation's own speed, or it could never catch a fast one up. */
        return (alien_command){toward(alien->at, invaders_slot(now, slot),
                                      ALIEN_SPEED + fabsf(now->formation_moved.x))};
    }
}

static void update(void *user, const fw_call *call) {
    brains *brains = user;
    for (int32_t i = 0; i < call->count; i++) {
        int32_t slot = call->agents[i];
        brains->commands.aliens[slot] = act(brains, slot, (alien_state)call->behavior);
    }
}

fw_status invaders_create_aliens(brains *brains, uint64_t seed, fw_error *error) {
    fw_behavior behaviors[ALIEN_STATES];
    for (int32_t state = 0; state < ALIEN_STATES; state++) {
        behaviors[state] = (fw_behavior){invaders_state_names[state], update};
    }
    fw_chart_desc desc = {
        .states = states,
        .state_count = COUNT_OF(states),
        .transitions = transitions,
        .transition_count = COUNT_OF(transitions),
        .bindings = {percept_names, behaviors, ALIEN_STATES, variables, COUNT_OF(variables)}};
    fw_status status = fw_chart_create(&desc, &brains->alien_brain, error);
    if (status != FW_OK) {
        return status;
    }
    return fw_agents_create(&(fw_agents_desc){brains->alien_brain, MAX_ALIENS, brains, seed},
                            &brains->aliens);
}

static void start_wave(brains *brains) {
    const scene *now = &brains->world->now;
    for (int32_t slot = 0; slot < MAX_ALIENS; slot++) {
        fw_agents_start(brains->aliens, slot);
        fw_agents_set(brains->aliens, slot, VARIABLE_ZEAL, AIMING_CHANCE * now->difficulty);
    }
    brains->memories.started_waves = now->wave + 1;
}

/* `in_state` counts the living aliens in each state. */
static uint32_t perceive(const scene *now, int32_t slot, const int32_t *in_state) {
    const alien *alien = &now->aliens[slot];
    fw_vec2 home = invaders_slot(now, slot);
    bool ready = now->stage_tick >= 0 &&
                 fabsf(alien->at.x - home.x) + fabsf(alien->at.y - home.y) < HOME_RANGE;
    int32_t shooters = in_state[STATE_AIMING] + in_state[STATE_SHOOTING] + in_state[STATE_RETREAT];
    float across = fabsf(alien->at.x - now->ship.x);
    return (ready && shooters < (int32_t)(SHOOTERS_AT_ONCE * now->difficulty) ? MAY_AIM : 0) |
           (ready && (float)in_state[STATE_DIVE] < DIVERS_AT_ONCE * now->difficulty ? MAY_DIVE
                                                                                    : 0) |
           (across <= AIMING_RANGE ? IN_RANGE : 0) | (across <= DIVE_RANGE ? OVERHEAD : 0) |
           (alien->at.y >= FIELD_HEIGHT - ALIEN_RADIUS ? AT_BOTTOM : 0);
}

void invaders_command_aliens(brains *brains) {
    const scene *now = &brains->world->now;
    if (brains->memories.started_waves != now->wave + 1) {
        start_wave(brains);
    }
    int32_t in_state[ALIEN_STATES] = {0};
    for (int32_t slot = 0; slot < MAX_ALIENS; slot++) {
        in_state[fw_agents_behavior(brains->aliens, slot)] += now->aliens[slot].health > 0;
    }
    /* They decide one by one, so that the caps hold, and take turns at going first. */
    const int32_t stride = 17;
    for (int32_t i = 0; i < MAX_ALIENS; i++) {
        int32_t slot = (now->tick % MAX_ALIENS * stride + i) % MAX_ALIENS;
        if (now->aliens[slot].health > 0) {
            uint32_t percepts = perceive(now, slot, in_state);
            in_state[fw_agents_behavior(brains->aliens, slot)]--;
            fw_agents_step(brains->aliens, slot, percepts, 1);
            int32_t state = fw_agents_behavior(brains->aliens, slot);
            in_state[state]++;
            brains->memories.state_ticks[state]++;
        }
    }
}
