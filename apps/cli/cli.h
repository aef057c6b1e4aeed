/* What the commands of `foewit` share: options, errors and output. */
#ifndef APPS_CLI_H
#define APPS_CLI_H

#include "common/game.h"

#include <jansson.h>

enum { EXIT_OK = 0, EXIT_NEGATIVE = 1, EXIT_BAD_INPUT = 2 };

typedef struct command {
    const char *name;
    const char *summary;
    const char *help; /* usage, options and an example */
    int (*run)(int argc, char **argv);
} command;

/* Give one destination, which keeps its value when the option is absent. */
typedef struct option_spec {
    const char *name;
    bool *flag;
    const char **text;
    int64_t *integer;
    double *real;
    double least, most;         /* for an integer or a real */
    const char *const *choices; /* for an integer: words for 0, 1..., ending with NULL */
    bool is_output;             /* for a text: a path to write, which may not be an input */
} option_spec;

typedef struct arguments {
    char **words; /* what is left after the options */
    int count;
    bool json;
} arguments;

/* Reads `specs`, which end with {0}, and also --help, --version and --json. Exits after help, and
 * after bad usage, which includes fewer words than `least` or more than `most`. */
arguments cli_parse(const command *command, int argc, char **argv, const option_spec *specs,
                    int least, int most);

/* The index of `word` among `choices`, in any letter case. Exits when it is not one of them. */
int32_t cli_choose(const char *what, const char *word, const char *const *choices);
const game *cli_choose_game(const char *word);

/* The options that set up a match, which `foewit sim` and the arcade share. */
typedef struct match_options {
    const char *level, *legend, *player, *enemy, *difficulty;
    bool two_players;
} match_options;

// clang-format off
#define MATCH_OPTION_SPECS(options) \
    {"level", .text = &(options).level}, \
    {"legend", .text = &(options).legend}, \
    {"player", .text = &(options).player}, \
    {"enemy", .text = &(options).enemy}, \
    {"difficulty", .text = &(options).difficulty}, \
    {"two-players", .flag = &(options).two_players}
// clang-format on

/* Exits when the game has no such choice. */
match_setup cli_match_setup(const game *game, const match_options *options);

/* Prints the cause on standard error, with control characters removed, and
 * returns EXIT_BAD_INPUT. */
int cli_fail(const char *format, ...) FW_PRINTF(1, 2);

/* A name from a user's file, made safe to print: cli_plain(name).message */
fw_error cli_plain(const char *text);

/* Flushes standard output. Returns `code`, or EXIT_BAD_INPUT if any output was lost. */
int cli_flush(int code);

/* Prints one line of JSON and releases the object. */
void cli_print_json(json_t *object);

/* Shows how far long work has come, if standard error is a terminal. Clears itself at `total`. */
void cli_progress(const char *what, int64_t done, int64_t total);

/* These return an exit code. */
int cli_write_file(const char *path, const fw_stream *contents);
int cli_write_svg(const char *path, const fw_draw_list *list);

/* The CPU time that this thread has used. */
double cli_cpu_seconds(void);

#endif
