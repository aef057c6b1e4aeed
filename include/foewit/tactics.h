/* The rules of a turn-based battle between two teams: ranges, routes, exact odds, threat, turns and
 * victory, with every action undoable. commander.h plays them.
 *
 * The board is a grid of yours: squares with 4 or 8 moves, or hexagons. A unit passes through
 * allies but cannot stop on one, and enemies block it. Units keep their index for the whole battle,
 * dead or alive. Calls that find a range use scratch memory in the battle, so take it as not const.
 *
 * A call that fills a list always sets `count`, and is FW_BUFFER_TOO_SMALL if that is above
 * `capacity`. As many of the first items as fit are then written. */
#ifndef FOEWIT_TACTICS_H
#define FOEWIT_TACTICS_H

#include "foewit/grid.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FW_MAX_UNITS 4096
#define FW_MAX_STAT 30000 /* hit points, attack, defence, healing and their like */
#define FW_MAX_RANGE 32   /* of an attack or an aura */
#define FW_MAX_MOVE 1000
#define FW_MAX_BLOWS 4
#define FW_UNIT_ITEMS 3

/* In place of a unit or a team. */
#define FW_NOBODY (-1)

/* What a commander does with a unit until it wakes: when it is attacked, when its turn starts with
 * an enemy within its reach, when another of its group wakes, or in the battle's `alarm_round`. */
typedef enum fw_stance {
    FW_STANCE_ACTIVE,   /* awake from the start */
    FW_STANCE_REACTIVE, /* holds its place */
    FW_STANCE_PATROL,   /* walks between `waypoint` and where it began */
    FW_STANCE_WANDER,   /* strays a step or two at random */
} fw_stance;

typedef struct fw_unit {
    fw_cell cell;
    int32_t team;                    /* 0 or 1 */
    int32_t kind;                    /* yours, such as a class for your combat formula */
    int32_t movement;                /* its class in the grid, which must be of size 1 */
    int32_t move;                    /* the cost that it can spend in a turn; 0 never moves */
    int32_t max_hp;                  /* 0 means 10, or `hp` if that is more */
    int32_t hp;                      /* 0 means dead, but in a desc it means `max_hp` */
    int32_t attack, defence;         /* with an attack of 0 it is unarmed */
    int32_t hit, critical;           /* in percent; a hit of 0 means 100 */
    int32_t min_range, max_range;    /* in steps; a 0 means 1 for min, and the min for max */
    int32_t healing;                 /* what it can restore to another ally within its range */
    int32_t priority;                /* with turns by priority, the highest acts first */
    int32_t aura, aura_range;        /* added to the attack of other allies within that range */
    int32_t items[FW_UNIT_ITEMS];    /* each counts from 1 into the battle's items; 0 is none */
    int32_t stance;                  /* an fw_stance; becomes FW_STANCE_ACTIVE on waking */
    int32_t group;                   /* allies that share a group above 0 wake together */
    fw_cell waypoint, next_waypoint; /* of a patrol; the battle sets the second, and swaps them */
    bool leader;                     /* its death loses the battle */
    bool ignores_cover;              /* gains nothing from terrain, as a flyer */
    bool acted;                      /* in this round */
} fw_unit;

/* Using an item spends it and the unit's action. It heals up to `max_hp`, and raises attack and
 * defence for the rest of the battle. */
typedef struct fw_item {
    int32_t hp, attack, defence;
} fw_item;

/* What a team can win by, besides routing the other or killing a leader. */
typedef struct fw_objective {
    bool seize; /* ending an action on `place` */
    fw_cell place;
    int32_t hold_rounds; /* above 0: lasting until this many rounds have ended */
} fw_objective;

typedef struct fw_battle fw_battle;

/* One side of an exchange. The two sides strike in turn, the attacker first, until one is dead or
 * both have used their blows. */
typedef struct fw_strike {
    int32_t blows;           /* 0 to FW_MAX_BLOWS */
    int32_t hit;             /* the chance of each, in percent */
    int32_t damage;          /* of a plain hit */
    int32_t critical;        /* the percentage of hits that are critical */
    int32_t critical_damage; /* of those */
} fw_strike;

/* Who strikes whom. While options are weighed a unit may not have moved yet, so use these cells and
 * not the units' own. */
typedef struct fw_clash {
    const fw_unit *striker, *target;
    fw_cell from, at;
    bool is_counter;
} fw_clash;

/* A combat formula. It is asked only when the striker is armed and in range, and `strike` arrives
 * holding the default: one blow of attack + aura - defence - cover, at least 1, and twice that when
 * critical. It must depend on its arguments alone. Values out of range are clamped. */
typedef void (*fw_strike_fn)(void *user, const fw_battle *battle, const fw_clash *clash,
                             fw_strike *strike);

typedef struct fw_battle_desc {
    const fw_grid *grid; /* must outlive the battle, and must not wrap */
    const fw_unit *units;
    int32_t unit_count;
    const int32_t *cover; /* defence by terrain; terrain past `cover_count` gives none */
    int32_t cover_count;
    const fw_item *items;
    int32_t item_count;
    fw_objective objectives[2]; /* by team */
    int32_t first_team;         /* moves first in each round, and wins ties of priority */
    bool by_priority;           /* units take turns one by one, in place of side by side */
    bool zones_of_control;      /* stepping next to an enemy ends a move */
    int32_t round_limit;        /* above 0: a draw once this many rounds have ended */
    int32_t alarm_round;        /* above 0: from this round on, a unit wakes at its turn */
    uint64_t seed;              /* of the dice */
    fw_strike_fn strike;        /* NULL keeps the default formula */
    void *user;
    fw_allocator allocator;
} fw_battle_desc;

/* Each team needs a unit, and each unit a cell of its own that it can stand on. */
FW_API fw_status fw_battle_create(const fw_battle_desc *desc, fw_battle **battle, fw_error *error);
FW_API void fw_battle_destroy(fw_battle *battle);

/* ---- The position ---- */

typedef enum fw_ending {
    FW_ENDING_NONE, /* the battle goes on */
    FW_ENDING_ROUT,
    FW_ENDING_LEADER,
    FW_ENDING_SEIZE,
    FW_ENDING_HOLD,
    FW_ENDING_DRAW,
} fw_ending;

typedef struct fw_turn {
    int32_t round; /* from 1 */
    int32_t team;  /* whose turn it is */
    int32_t unit;  /* the one that must act, with turns by priority; otherwise FW_NOBODY */
    fw_ending ending;
    int32_t winner; /* a team, or FW_NOBODY */
} fw_turn;

/* These two point into the battle, and so stay up to date. `count` may be NULL. */
FW_API const fw_turn *fw_battle_turn(const fw_battle *battle);
FW_API const fw_unit *fw_battle_units(const fw_battle *battle, int32_t *count);

/* The living unit on a cell, or FW_NOBODY. */
FW_API int32_t fw_battle_unit_at(const fw_battle *battle, fw_cell cell);

/* Whether the unit may act now. */
FW_API bool fw_battle_is_ready(const fw_battle *battle, int32_t unit);

/* ---- Ranges: for any living unit, as if its turn had come ---- */

/* The cells where it can stop, its own included. */
FW_API fw_status fw_battle_moves(fw_battle *battle, int32_t unit, fw_cell *cells, int32_t capacity,
                                 int32_t *count);

/* The cheapest route from its own cell to one in its range, which may be an ally's, with both ends.
 * Any other cell is FW_UNREACHABLE. */
FW_API fw_status fw_battle_route(fw_battle *battle, int32_t unit, fw_cell to, fw_cell *cells,
                                 int32_t capacity, int32_t *count);

/* Whether it can afford to follow these very cells, the first being its own. */
FW_API bool fw_battle_can_follow(const fw_battle *battle, int32_t unit, const fw_cell *cells,
                                 int32_t count);

/* Maps have one entry a cell, row after row. This one counts, up to 255, the units of `team` that
 * could move and strike each cell. A `unit` other than FW_NOBODY is counted alone. */
FW_API fw_status fw_battle_threat(fw_battle *battle, int32_t team, int32_t unit, uint8_t *counts);

/* The damage that `unit` should expect on each cell if every enemy that could strike it there did,
 * each from its best place and with no counter-attack. */
FW_API fw_status fw_battle_danger(fw_battle *battle, int32_t unit, float *damage);

/* ---- Actions ---- */

typedef enum fw_action_kind {
    FW_ACTION_WAIT,
    FW_ACTION_ATTACK,
    FW_ACTION_HEAL,
    FW_ACTION_ITEM,
    FW_ACTION_END_TURN, /* all who may act now stay as they are; the other fields are ignored */
} fw_action_kind;

/* A unit's whole turn: a move, which may be to its own cell, and then one deed. */
typedef struct fw_action {
    fw_action_kind kind;
    int32_t unit;
    fw_cell to;
    int32_t target; /* the unit attacked or healed, or the slot of the item */
} fw_action;

/* All that a living unit could do after moving to `to`: attacks and healing in the order of their
 * targets, then items that would change something, and last waiting. */
FW_API fw_status fw_battle_actions(const fw_battle *battle, int32_t unit, fw_cell to,
                                   fw_action *actions, int32_t capacity, int32_t *count);

/* The most values that one side's hit points can take after an exchange. */
#define FW_MAX_FATES 16

/* What may become of one side. */
typedef struct fw_odds {
    fw_strike strike; /* what it deals */
    double death;     /* the chance that it dies */
    double mean_hp;
    int32_t count;               /* of the outcomes below */
    int32_t hp[FW_MAX_FATES];    /* that it may be left with, the highest first */
    double chance[FW_MAX_FATES]; /* of each */
} fw_odds;

typedef struct fw_forecast {
    fw_odds attacker, defender;
} fw_forecast;

/* The exact odds of an attack, whether or not the unit could get to `to`. */
FW_API fw_status fw_battle_forecast(const fw_battle *battle, const fw_action *attack,
                                    fw_forecast *forecast);

typedef struct fw_blow {
    int32_t striker, target;
    int32_t damage; /* hit points lost */
    bool hit, critical;
} fw_blow;

/* What an action came to, for showing it. */
typedef struct fw_action_result {
    fw_blow blows[2 * FW_MAX_BLOWS];
    int32_t blow_count;
    int32_t healed; /* hit points restored */
} fw_action_result;

/* Plays an action, and passes the turn when nobody is left to act in it. One that breaks the rules
 * is FW_BAD_ARGUMENT and changes nothing. `result` may be NULL. */
FW_API fw_status fw_battle_apply(fw_battle *battle, const fw_action *action,
                                 fw_action_result *result);

/* Takes back the latest action, dice and all. FW_STALE when none is remembered. */
FW_API fw_status fw_battle_undo(fw_battle *battle);

/* Makes the actions so far final. The history grows until this is called; a battle that is
 * committed after each action never allocates. */
FW_API void fw_battle_commit(fw_battle *battle);

/* ---- Rollback and saved games: these cover the units, the turn and the dice ---- */

FW_API uint64_t fw_battle_hash(const fw_battle *battle);
FW_API fw_status fw_battle_snapshot(const fw_battle *battle, fw_stream *stream);

/* Into a battle made from the same desc, whose history it forgets. A failure changes nothing. */
FW_API fw_status fw_battle_restore(fw_battle *battle, fw_stream *stream);

FW_API fw_status fw_battle_save(const fw_battle *battle, fw_stream *stream);

/* Makes a battle under the rules of `desc`, whose units and seed are ignored. */
FW_API fw_status fw_battle_load(const fw_battle_desc *desc, fw_stream *stream, fw_battle **battle,
                                fw_error *error);

#ifdef __cplusplus
}
#endif

#endif
