/* The brains of Tanks: they read a world and write one command a tank. */
#ifndef GAMES_TANKS_MINDS_H
#define GAMES_TANKS_MINDS_H

#include "foewit/brain.h"
#include "foewit/squad.h"
#include "tanks/habits.h"

typedef enum enemy_ai { AI_SQUAD, AI_TREE, AI_SOLO, AI_CLASSIC } enemy_ai;

typedef enum enemy_state {
    STATE_PATROL,
    STATE_CHASE,
    STATE_ATTACK_BASE,
    STATE_EVADE,
    STATE_SURROUND,
    STATE_COUNT
} enemy_state;

/* The leader and the rest are both attackers. */
typedef enum role { ROLE_LEADER, ROLE_FLANKER, ROLE_DEFENDER, ROLE_REST, ROLE_COUNT } role;

typedef enum percept {
    PERCEPT_VISIBLE = 1 << 0,
    PERCEPT_SHOT = 1 << 1,
    PERCEPT_WOUNDED = 1 << 2,
    PERCEPT_ISOLATED = 1 << 3,
} percept;

/* As in world.h, these structs are hashed and so have no padding. */

typedef struct senses {
    int32_t foe;       /* the slot of the nearest tank of the other side, or NOBODY */
    int32_t distance;  /* to it, in tiles */
    int32_t allies;    /* nearby */
    int32_t sees_foe;  /* at this moment, where PERCEPT_VISIBLE lingers */
    fw_cell last_seen; /* the foe's stand */
    int32_t visible_until, shot_until, isolated_until, committed_until;
    uint32_t percepts;
} senses;

typedef enum errand_kind { ERRAND_NONE, ERRAND_GO, ERRAND_FIRE_ON, ERRAND_SIEGE } errand_kind;

/* Where a tank wants to be: at `place`, in a firing position on it, or beside the base. */
typedef struct errand {
    errand_kind kind;
    fw_cell place;
    int32_t min_range, range;
} errand;

enum { ROUTE_STEPS = 48 };

typedef struct route {
    errand errand;
    fw_cell start, at; /* `at` is where steps[next] begins */
    int32_t next, count;
    int32_t planned_at;
    uint32_t ground_mark; /* part of the grid's hash at that time */
    int32_t is_detour;
    uint8_t steps[ROUTE_STEPS]; /* headings */
} route;

typedef struct mind {
    int32_t born; /* of the tank that this mind is for, plus 1; 0 for none */
    enemy_state state;
    int32_t state_since;
    role role;
    senses senses;
    route route;
    fw_flank flank;
    int32_t flank_until;
    heading wander;
    int32_t wander_until, at_bay_until;
    int32_t waited; /* ticks behind another tank */
    int32_t quarry; /* the autopilot's */
} mind;

/* What the minds remember together. */
typedef struct shared_memory {
    fw_random random;
    int64_t state_ticks[STATE_COUNT];
    trail trails[MAX_PLAYERS];
} shared_memory;

typedef struct minds {
    const world *world;
    enemy_ai ai;

    mind *each; /* by slot */
    shared_memory shared;
    fw_learner *leads;
    fw_brain *brain;
    fw_agents *agents; /* by slot, counted from the first enemy */

    /* None of these carries anything from one tick to the next. */
    tank_command *commands;
    int32_t searches_left;
    fw_search *search;
    fw_squad *squad;
    fw_field *siege_field; /* built again before use whenever the ground has changed */
    fw_field *near_field;
} minds;

/* A shot on course for a tank. */
typedef struct threat {
    const shot *shot; /* NULL for none */
    int32_t ticks;    /* until it hits */
} threat;

extern const char *const tanks_state_names[];

/* ---- minds.c ---- */

/* After a failure, too, call tanks_destroy_minds. */
fw_status tanks_create_minds(const world *world, const match_setup *setup, minds *minds,
                             fw_error *error);
void tanks_destroy_minds(minds *minds);
uint64_t tanks_hash_minds(const minds *minds, uint64_t hash);
fw_status tanks_snapshot_minds(const minds *minds, fw_stream *stream);
fw_status tanks_restore_minds(minds *minds, fw_stream *stream);

/* Fills in `commands`, for the players too. */
void tanks_think(minds *minds);

/* ---- senses.c ---- */

void tanks_sense(minds *minds, int32_t slot);
bool tanks_in_sight(const world *world, fw_cell from, fw_cell to);

/* The first shot, at least `age` ticks old, that would hit the tank if it were at `stand`. */
threat tanks_find_threat(const world *world, int32_t slot, fw_cell stand, int32_t age);

/* ---- routes.c ---- */

/* The next step of an errand. NO_HEADING when it is done, cannot be, or must wait for a search. */
heading tanks_pursue(minds *minds, int32_t slot, errand errand);

/* Drives that way, shooting through brick and finding a way round other tanks. */
tank_command tanks_advance(minds *minds, int32_t slot, heading toward);

/* Takes a new heading now and then: `drawn` if there is one and it is open, or else any. */
tank_command tanks_wander(minds *minds, int32_t slot, heading drawn);

/* The way to the base over the ground as it is now. */
const fw_field *tanks_siege_field(const minds *minds);

/* Runs the search for an errand, which `minds->search` can then draw. */
fw_status tanks_find_route(const minds *minds, int32_t slot, fw_cell start, errand errand,
                           fw_path *path);

/* ---- dodging.c ---- */

enum { MAX_HAZARDS = 16 };

/* The quicker way out of a shot's line, and the ticks that it takes. NO_HEADING if there
 * is none. */
heading tanks_sidestep(const world *world, int32_t slot, const shot *shot, int32_t *ticks);

/* Whether the foe could hit a tank at `stand` that cannot yet shoot back, and with what shot. */
bool tanks_fears_gun(const minds *minds, int32_t slot, fw_cell stand, shot *feared);

/* What pushes on a tank in its potential field. */
int32_t tanks_list_hazards(const minds *minds, int32_t slot, fw_hazard hazards[MAX_HAZARDS]);

/* A step out of a shot's line. A squad's is pulled toward where the tank was going. */
heading tanks_dodge(minds *minds, int32_t slot, const shot *shot);

/* ---- coordinator.c ---- */

void tanks_assign_roles(minds *minds);

/* The tank's place around `target`, or false if there is none for it. */
bool tanks_find_flank(minds *minds, int32_t slot, fw_cell target, int32_t distance, fw_cell *place);

/* The slot of the squad's leader, or NOBODY. */
int32_t tanks_leader_of(const minds *minds, int32_t slot);

/* ---- brain.c, states.c, classic.c, autopilot.c ---- */

/* The chart or the tree, as a list of names. The classic enemy has neither. */
const char *const *tanks_brain_files(const minds *minds);

/* Reads the chart or the tree, in place of any that is running. */
fw_status tanks_load_brain(minds *minds, fw_error *error);

/* What an enemy does in its present state, firing included. */
tank_command tanks_act(minds *minds, int32_t slot);
tank_command tanks_act_classic(minds *minds, int32_t slot);
tank_command tanks_autopilot(minds *minds, int32_t slot);

static inline bool works_as_squad(const minds *minds) {
    return minds->ai == AI_SQUAD || minds->ai == AI_TREE;
}

/* Turns on the spot. */
static inline tank_command face(const tank *tank, heading toward, bool fire) {
    return (tank_command){toward == tank->facing ? NO_HEADING : toward, fire};
}

#endif
