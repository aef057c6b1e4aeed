/* The one interface behind which every game sits. The match runner, the arcade, the web page and
 * the tests that cover all games use this and name no game.
 *
 * A match is one level. It shares nothing that changes with other matches, so threads can run them
 * side by side, and it depends only on its setup and its inputs. */
#ifndef GAMES_COMMON_GAME_H
#define GAMES_COMMON_GAME_H

#include "common/language.h"
#include "foewit/draw.h"
#include "foewit/formats/source.h"

enum {
    TICKS_PER_SECOND = 60,
    SCREEN_WIDTH = 1024, /* what a game draws on, its own score panel included */
    SCREEN_HEIGHT = 640,
    MAX_PLAYERS = 2,
    MAX_ENEMY_STATES = 8,
    NOBODY = -1,
};

typedef enum button {
    BUTTON_LEFT = 1 << 0,
    BUTTON_RIGHT = 1 << 1,
    BUTTON_UP = 1 << 2,
    BUTTON_DOWN = 1 << 3,
    BUTTON_A = 1 << 4,      /* Space, Z, Enter: fire, jump, confirm */
    BUTTON_B = 1 << 5,      /* X, Shift: sprint, fireball, next unit */
    BUTTON_C = 1 << 6,      /* C: a third action */
    BUTTON_CANCEL = 1 << 7, /* Escape, Backspace, right click */
} button;

typedef struct pad {
    uint8_t held;
    uint8_t pressed; /* went down since the last tick */
} pad;

/* What people did during one tick. All zeros leaves everything to the AI. */
typedef struct game_input {
    bool manual; /* the pads steer the player, and the autopilot rests */
    pad pads[MAX_PLAYERS];
    fw_vec2 pointer; /* on the screen */
    bool pointer_moved, clicked;
} game_input;

typedef enum difficulty { DIFFICULTY_NORMAL, DIFFICULTY_EASY, DIFFICULTY_HARD } difficulty;

/* Zero is the default. The strings need last only as long as the call that takes them. */
typedef struct match_setup {
    uint64_t seed;
    const char *level;  /* a built-in level's name or a path; match_create never passes NULL on */
    const char *legend; /* a name or a path, or NULL */
    int32_t player, enemy; /* indexes into the game's lists of AIs */
    difficulty difficulty;
    bool two_players;
    bool watched;         /* somebody is looking: turns are animated, and the AI view is kept fed */
    int32_t score, lives; /* carried over from the last level; 0 lives means a fresh start */
    const fw_source *source; /* a level file in memory, to play in place of `level` */
} match_setup;

/* For the player. */
typedef enum outcome { OUTCOME_PLAYING, OUTCOME_WIN, OUTCOME_LOSS, OUTCOME_DRAW } outcome;

/* What the game's own menu asked of its host during the last tick. */
typedef enum request { REQUEST_NONE, REQUEST_SAVE, REQUEST_LOAD } request;

typedef struct match_report {
    outcome outcome;
    int32_t ticks, score, lives;
    int64_t state_ticks[MAX_ENEMY_STATES]; /* summed over enemies, in the order of `states` */
    uint32_t sounds;                       /* one bit for each sound that the last tick started */
    bool can_cancel; /* BUTTON_CANCEL would undo something, so it won't pause */
    bool is_decided; /* nothing is left to save, though the last blow may still be playing out */
    bool no_enemies; /* the level has none to inspect */
    request request;
} match_report;

typedef struct game_view {
    fw_draw_list *list;
    const language *language;
    bool shows_ai;
    int32_t selected; /* the enemy being inspected, or NOBODY */
} game_view;

/* Lists of names end with NULL. */
typedef struct game {
    const char *name;
    const char *const *levels;       /* the campaign, which `--level all` takes in turn */
    const char *const *extra_levels; /* built in, but outside the campaign */
    const char *const *players;      /* AIs, the best first */
    const char *const *enemies;
    const char *const *states; /* of the enemies, in lower case */
    int32_t tick_limit;        /* at which a match with no person in it is a draw */
    bool takes_two_players;
    fw_rect inspector; /* a fixed place for that panel; all zeros keeps it clear of the click */

    /* match_create hands `start` this many zeroed bytes, and after a failure calls `destroy`, which
     * frees them. */
    size_t match_size;
    fw_status (*start)(void *match, const match_setup *setup, fw_error *error);
    void (*destroy)(void *match);

    /* Does not allocate. After the outcome is known, only effects play on. */
    void (*tick)(void *match, const game_input *input);
    void (*report)(const void *match, match_report *report);

    /* Covers the rules and the brains, and is the same on every platform. */
    uint64_t (*hash)(const void *match);
    fw_status (*snapshot)(const void *match, fw_stream *stream);
    fw_status (*restore)(void *match, fw_stream *stream);

    /* Describes an invariant that does not hold, or returns NULL. */
    const char *(*check)(const void *match);

    /* Paints the whole screen and changes nothing. */
    void (*draw)(const void *match, const game_view *view);

    /* The enemy at a point of the screen, or NOBODY. */
    int32_t (*pick)(const void *match, fw_vec2 point);

    /* Draws the selected enemy's brain in `panel`. False when that enemy has gone. */
    bool (*inspect)(const void *match, const game_view *view, fw_rect panel);

    /* Optional. What a person is doing, in a few words, for the arcade's --log. */
    phrase (*describe)(const void *match);

    /* Goes with `reload`: the content files that this match's enemies run, or NULL. */
    const char *const *(*brains)(const void *match);

    /* Optional. Reads `brains` again; after an error the old ones stay. Outdates all snapshots. */
    fw_status (*reload)(void *match, fw_error *error);

    /* Optional. A portable saved game, and a new, watched match made from one. */
    fw_status (*save)(const void *match, fw_stream *stream, fw_error *error);
    fw_status (*load)(fw_stream *stream, void **match, fw_error *error);

    /* Goes with `load`: how that match began. The level is NULL unless it is a built-in one. */
    match_setup (*setup_of)(const void *match);
} game;

/* Passes a status on. For a failure whose name says it all, it also fills in the error. */
static inline fw_status explained(fw_status status, const char *file, fw_error *error) {
    return status < FW_OK ? fw_error_set(error, status, file, 0, "%s", fw_status_name(status))
                          : status;
}

#endif
