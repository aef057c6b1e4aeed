#include "cli.h"

#include "common/match.h"
#include "foewit/maths.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_OPTIONS = 24, FIRST_SPEC = 256 };

/* As in "a, b or c". */
static phrase list_of(const char *const *names) {
    phrase list = {""};
    for (int32_t i = 0; i < name_count(names); i++) {
        const char *joint = names[i + 1] ? ", " : " or ";
        list = phrase_format("%s%s%s", list.text, i > 0 ? joint : "", names[i]);
    }
    return list;
}

int32_t cli_choose(const char *what, const char *word, const char *const *choices) {
    int32_t index = name_index(choices, word);
    if (index < 0) {
        exit(cli_fail("%s must be %s, not \"%s\"", what, list_of(choices).text, word));
    }
    return index;
}

const game *cli_choose_game(const char *word) {
    const char *names[MAX_GAMES + 1] = {0};
    for (int i = 0; i < MAX_GAMES && all_games[i]; i++) {
        names[i] = all_games[i]->name;
    }
    return all_games[cli_choose("the game", word, names)];
}

/* A mistyped name would otherwise be reported as no more than a missing file. */
static void check_level(const game *game, const char *level) {
    match_setup setup = {.level = game_level(game, level, 0)};
    if (!level_is_built_in(game, &setup) && access(level, F_OK) != 0 && errno == ENOENT) {
        exit(cli_fail("%s: %s. Built-in levels: %s; also %s", level, strerror(ENOENT),
                      list_of(game->levels).text, list_of(game->extra_levels).text));
    }
}

match_setup cli_match_setup(const game *game, const match_options *options) {
    match_setup setup = {
        .level = options->level, .legend = options->legend, .two_players = options->two_players};
    if (options->two_players && !game->takes_two_players) {
        exit(cli_fail("%s is for one player", game->name));
    }
    if (options->level) {
        check_level(game, options->level);
    }
    setup.player = options->player ? cli_choose("--player", options->player, game->players) : 0;
    setup.enemy = options->enemy ? cli_choose("--enemy", options->enemy, game->enemies) : 0;
    if (options->difficulty) {
        setup.difficulty =
            (difficulty)cli_choose("--difficulty", options->difficulty, difficulty_names);
    }
    return setup;
}

static void read_number(const option_spec *spec, const char *word) {
    double value = 0;
    char *end = NULL;
    errno = 0;
    if (spec->integer) {
        *spec->integer = strtoll(word, &end, 10);
        value = (double)*spec->integer;
    } else {
        end = (char *)word + fw_number_parse(word, &value);
        *spec->real = value;
    }
    if (end == word || *end || errno || value < spec->least || value > spec->most) {
        exit(cli_fail("--%s must be a %snumber from %s to %s, not \"%s\"", spec->name,
                      spec->integer ? "whole " : "", number(spec->least).text,
                      number(spec->most).text, word));
    }
}

static void read_option(const option_spec *spec, const char *word) {
    if (spec->flag) {
        *spec->flag = true;
    } else if (spec->text) {
        *spec->text = word;
    } else if (spec->choices) {
        *spec->integer = cli_choose(phrase_format("--%s", spec->name).text, word, spec->choices);
    } else {
        read_number(spec, word);
    }
}

static _Noreturn void refuse_usage(const command *command, const char *cause) {
    cli_fail("%s", cause);
    fprintf(stderr, "%.*s\nAdd --help for more.\n", (int)strcspn(command->help, "\n"),
            command->help);
    exit(EXIT_BAD_INPUT);
}

static void protect_input(const char *input, const option_spec *output) {
    struct stat read, written;
    if (input && stat(input, &read) == 0 && stat(*output->text, &written) == 0 &&
        S_ISREG(read.st_mode) && read.st_dev == written.st_dev && read.st_ino == written.st_ino) {
        exit(cli_fail("%s: --%s would overwrite this input; name another file", input,
                      output->name));
    }
}

static void protect_inputs(const arguments *given, const option_spec *specs,
                           const option_spec *output) {
    for (int i = 0; i < given->count; i++) {
        protect_input(given->words[i], output);
    }
    for (const option_spec *spec = specs; spec->name; spec++) {
        if (spec->text && !spec->is_output) {
            protect_input(*spec->text, output);
        }
    }
}

arguments cli_parse(const command *command, int argc, char **argv, const option_spec *specs,
                    int least, int most) {
    struct option table[MAX_OPTIONS + 1] = {{"help", no_argument, NULL, 'h'},
                                            {"version", no_argument, NULL, 'V'},
                                            {"json", no_argument, NULL, 'j'}};
    for (int i = 0; specs[i].name && i + 3 < MAX_OPTIONS; i++) {
        table[i + 3] = (struct option){
            specs[i].name, specs[i].flag ? no_argument : required_argument, NULL, FIRST_SPEC + i};
    }
    /* Words are gathered in order at the front of argv. A word such as -1,5 is no option. */
    arguments result = {.words = argv};
    for (int code = 0; code != -1;) {
        if (optind < argc && argv[optind][0] == '-' && isdigit((unsigned char)argv[optind][1])) {
            argv[result.count++] = argv[optind++];
            continue;
        }
        const char *word = argv[optind];
        code = getopt_long(argc, argv, "-:h", table, NULL);
        if (code == 'h' || code == 'V') {
            fputs(code == 'h' ? command->help : "foewit " FW_VERSION "\n", stdout);
            exit(cli_flush(EXIT_OK));
        }
        if (code == '?' || code == ':') {
            refuse_usage(
                command,
                phrase_format(code == ':' ? "%s needs a value" : "unknown option %s", word).text);
        }
        if (code == 1) {
            argv[result.count++] = optarg;
        } else if (code >= FIRST_SPEC) {
            read_option(&specs[code - FIRST_SPEC], optarg);
        }
        result.json |= code == 'j';
    }
    while (optind < argc) {
        argv[result.count++] = argv[optind++];
    }
    if (result.count < least || result.count > most) {
        refuse_usage(command, result.count < least ? "too few arguments" : "too many arguments");
    }
    for (const option_spec *spec = specs; spec->name; spec++) {
        if (spec->is_output && *spec->text) {
            protect_inputs(&result, specs, spec);
        }
    }
    return result;
}
