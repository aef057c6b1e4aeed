/* The inside of a commander, for the files of this module. */
#ifndef FOEWIT_TACTICS_COMMANDER_H
#define FOEWIT_TACTICS_COMMANDER_H

#include "foewit/commander.h"
#include "foewit/field.h"
#include "tactics/battle.h"

/* The best few options, the best first. */
typedef struct fwi_shortlist {
    fw_candidate items[FW_MAX_CANDIDATES];
    int32_t count;
} fwi_shortlist;

/* How a unit's places are ranked, on top of what it can do from them. All zeros is
 * no preference. */
typedef struct fwi_taste {
    float approach; /* for each step nearer to its goal */
    float caution;  /* against each enemy that threatens the place */
    float cover;    /* for each point of defence */
    float whim;     /* the most that chance adds */
    float cohesion; /* against each step that it strays from `rally` */
    fw_cell rally;
} fwi_taste;

/* The steps by which a cell strays from a group's middle. Those far off are a group of
 * their own. */
FWI_INLINE int32_t fwi_straying(const fw_battle *battle, fw_cell middle, fw_cell cell) {
    enum { HUDDLE = 3, DETACHED = 10 };
    return fwi_clamp(fwi_battle_distance(battle, middle, cell), HUDDLE, DETACHED) - HUDDLE;
}

/* A distance field, and what it was built for. It is only a cache. */
typedef struct fwi_compass {
    fw_field *field;
    uint64_t key;
    float limit; /* 0 before the first build, and infinity for the whole board */
    bool is_building;
} fwi_compass;

/* Allies that can cross the same ground share a compass. */
typedef struct fwi_compass_set {
    fwi_compass *items; /* the first is for patrols */
    int32_t count;
    int32_t *by_unit; /* its place among the items */
    int32_t *owners;  /* by item: the first unit to use it */
} fwi_compass_set;

/* How far the sliced building of a team's compasses has come: see compass.c. */
typedef struct fwi_scouting {
    uint64_t key, trail;
    int64_t stints;
    bool is_done;
} fwi_scouting;

/* The most units of each side in an imagined turn, where each may act twice: see front.c. */
enum { FWI_FRONT_SIDE = FW_MAX_PLAN + 2, FWI_FRONT_STEPS = 4 * FWI_FRONT_SIDE };

typedef struct fwi_step {
    int32_t unit;  /* FW_NOBODY for the next order of the plan */
    float weight;  /* of what comes of it */
    bool advances; /* with no deed to do, it is expected to walk toward its goal */
} fwi_step;

typedef struct fwi_front {
    int32_t units[2 * FWI_FRONT_SIDE]; /* the friends, then the foes */
    int32_t friend_count, unit_count;
    fwi_step steps[FWI_FRONT_STEPS];
    int32_t step_count;
    float scale; /* of worth: about one hit point */
    float pull;  /* the worth of a step toward the objective */
    float zeal;  /* and of making an attack, whatever comes of it */
} fwi_front;

typedef enum fwi_order_mode {
    FWI_ORDER_KEEP,    /* the same action, or if that has become illegal then as below */
    FWI_ORDER_RETHINK, /* its best deed, or else the same place, or else it stays */
    FWI_ORDER_SAMPLE,  /* the best deed or place by the plan's taste */
    FWI_ORDER_MOVE,    /* the best place by the plan's taste, leaving deeds aside */
} fwi_order_mode;

typedef struct fwi_order {
    fw_action action;
    fwi_order_mode mode;
    int32_t hp[2]; /* that the unit and its target are expected to have afterwards */
} fwi_order;

typedef struct fwi_plan {
    fwi_order orders[FW_MAX_PLAN];
    int32_t count;
    fwi_taste taste;
    float score;
} fwi_plan;

/* All that a snapshot holds. */
typedef struct fwi_thought {
    uint64_t trail, grid_hash; /* of the position that it is about */
    bool begun, decided, searching;
    fwi_scouting scouting;
    fw_random random;
    fwi_plan plan; /* for the kinds that do not plan, one order */
    fwi_front front;
    int32_t trials;       /* in this search */
    int64_t nodes, spare; /* left for this search, and for later ones in this turn */
    int32_t explained[FW_MAX_PLAN];
    fwi_shortlist options[FW_MAX_PLAN];
    int32_t explained_count;
} fwi_thought;

struct fw_commander {
    fw_commander_desc desc;
    const fw_battle *battle;
    const fw_battle *board; /* where options are weighed: the battle, or the planner's shadow */
    fwi_thought thought;
    fw_status failure; /* of a range or a field, since the start of this call */
    fw_range *range;
    fw_cell *sources;
    fwi_compass_set compasses;
    int64_t scouted_stints; /* really done; after a restore, fewer than the thought has */
    int32_t scouted_units;

    /* The planner's. They follow from the battle and the thought while `prepared` holds. */
    bool prepared;
    fw_battle *shadow;
    uint8_t *threat;
};

/* weigh.c */
void fwi_shortlist_offer(fwi_shortlist *list, int32_t room, const fw_action *action, float score);
float fwi_commander_worth(const fw_commander *commander, const fw_unit *unit, int32_t hp);

/* Finds the unit's range on the board. The two calls after it need that done. */
void fwi_commander_flood(fw_commander *commander, int32_t unit);

/* Offers each attack, healing and seizure, or each place to walk to. */
void fwi_weigh_deeds(fw_commander *commander, int32_t index, const fwi_taste *taste, int32_t room,
                     fwi_shortlist *list);
void fwi_weigh_moves(fw_commander *commander, int32_t index, const fwi_taste *taste, int32_t room,
                     fwi_shortlist *list);

/* False when the unit surely has no deed, wherever it moves. */
bool fwi_may_have_deed(const fw_battle *board, int32_t index);

/* Waiting at `to`, or using an item there if that is worth it. */
fw_action fwi_idle_action(const fw_battle *board, int32_t index, fw_cell to);

/* The expected change in worth from an action, and the likeliest hit points that it leaves its
 * unit and its target with. */
float fwi_action_gain(const fw_commander *commander, const fw_action *action, int32_t hp[2]);

/* compass.c: the way from where a unit stands in the battle to its goal. */
typedef struct fwi_bearing {
    const fw_field *field; /* NULL when no way leads there, and `goal` is aimed at directly */
    fw_cell goal;
    float here, farthest;
} fwi_bearing;

fw_status fwi_compasses_create(fw_commander *commander);
void fwi_compasses_release(fw_commander *commander);

/* Spends a slice on the fields that the team to move will need. False once they are built. */
bool fwi_commander_scout(fw_commander *commander, int32_t slice);

fwi_bearing fwi_commander_bearing(fw_commander *commander, int32_t index);
float fwi_bearing_distance(const fwi_bearing *bearing, const fw_battle *battle, fw_cell cell);

/* simple.c: the whole choice of one unit by a kind that does not plan, or of one that is asleep. */
void fwi_choose_simply(fw_commander *commander, int32_t index);

/* front.c: picks the units of a new plan, and lays out the turn to imagine around the plan. */
void fwi_front_gather(fw_commander *commander);
void fwi_front_survey(fw_commander *commander);

/* The middle of the front's friends once the plan has been played. */
fw_cell fwi_front_middle(const fw_commander *commander, const fwi_plan *plan);

/* rollout.c: plays a plan on the shadow, settles its orders and its score, and counts the nodes. */
int32_t fwi_rollout(fw_commander *commander, fwi_plan *plan);

/* planner.c. The first goes on with the plan if the battle has only played its first order. */
bool fwi_planner_resume(fw_commander *commander);
void fwi_planner_begin(fw_commander *commander);
void fwi_planner_search(fw_commander *commander, int64_t slice);

#endif
