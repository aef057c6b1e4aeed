#include "cli.h"

#include <stdio.h>
#include <string.h>

extern const command path_command, scen_command, map_command, brain_command, bullets_command,
    sim_command;

static const command *const commands[] = {
    &path_command,    &scen_command, &map_command, &brain_command,
    &bullets_command, &sim_command,  NULL};

static void print_overview(FILE *out) {
    fputs("usage: foewit COMMAND [options]\n\nEnemy AI for 2D games, from the command line.\n\n",
          out);
    for (int i = 0; commands[i]; i++) {
        fprintf(out, "  %-9s%s\n", commands[i]->name, commands[i]->summary);
    }
    fputs("\nEvery command takes --help, --version and --json.\n\nexample: foewit sim tanks "
          "--seeds 1-5\n",
          out);
}

static int run(int argc, char **argv) {
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_BAD_INPUT;
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0) {
        print_overview(stdout);
        return EXIT_OK;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("foewit " FW_VERSION);
        return EXIT_OK;
    }
    for (int i = 0; commands[i]; i++) {
        if (strcmp(argv[1], commands[i]->name) == 0) {
            return commands[i]->run(argc - 1, argv + 1);
        }
    }
    return cli_fail("unknown command \"%s\": foewit --help lists them", argv[1]);
}

int main(int argc, char **argv) {
    return cli_flush(run(argc, argv));
}
