/* foewit brain: checks a chart or a tree, sends a chart events, and draws either. */
#define _POSIX_C_SOURCE 200809L

#include "cli.h"

#include "common/palette.h"
#include "foewit/formats/scxml.h"
#include "foewit/formats/tree_xml.h"
#include "foewit/maths.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    CLOCK_RATE = 1000,
    LONGEST_WAIT = 24 * 60 * 60 * CLOCK_RATE,
    PICTURE_WIDTH = 520,
    PICTURE_MARGIN = 12,
    PICTURE_ROW = 22,
    PICTURE_MOST_ROWS = 180
};

typedef struct brain_options {
    const char *events, *dot, *svg;
    bool trace, json;
} brain_options;

extern const command brain_command;

static bool is_tree(const fw_brain *brain) {
    return !strcmp(fw_brain_part(brain, 0)->type, "tree");
}

/* Takes either kind, whatever the file is called. The likelier kind gives the message. */
static fw_status load(const char *path, fw_brain **brain, fw_error *error) {
    const fw_bindings stubs = {.ticks_per_second = CLOCK_RATE, .stub_unknown = true};
    fw_source source = {.name = path};
    fw_stream *contents;
    fw_status status = fw_source_read(&source, &contents, error);
    if (status != FW_OK) {
        return status;
    }
    source.data = fw_stream_data(contents);
    source.size = fw_stream_size(contents);
    const char *root = strstr(source.data, "<root"), *chart = strstr(source.data, "<scxml");
    bool holds_tree = root && (!chart || root < chart);
    status = (holds_tree ? fw_tree_xml_load : fw_scxml_load)(&source, &stubs, brain, error);
    if (status != FW_OK && status != FW_OVER_LIMIT &&
        (holds_tree ? fw_scxml_load : fw_tree_xml_load)(&source, &stubs, brain, NULL) == FW_OK) {
        status = FW_OK;
    }
    fw_stream_destroy(contents);
    return status;
}

static const char *name_of(const fw_brain *brain, int32_t part) {
    return part > 0 ? fw_brain_part(brain, part)->name : "*";
}

static void print_change(void *user, const fw_change *change) {
    const fw_brain *brain = user;
    if (change->kind == FW_CHANGE_MOVE) {
        fprintf(stderr, "  %s -> %s: %s\n", cli_plain(name_of(brain, change->from)).message,
                cli_plain(name_of(brain, change->to)).message, change->why);
    } else if (change->kind == FW_CHANGE_LOG) {
        fprintf(stderr, "  log %s\n", change->why);
    } else {
        bool enters = change->kind == FW_CHANGE_ENTER;
        fprintf(stderr, "    %s %s\n", enters ? "enter" : "exit",
                cli_plain(name_of(brain, enters ? change->to : change->from)).message);
    }
}

static void record_step(const fw_brain *brain, const fw_agents *agents, const char *label,
                        json_t *steps) {
    json_t *leaves = json_array();
    if (!steps) {
        printf("%s:", cli_plain(label).message);
    }
    for (int32_t i = 1; i < fw_brain_part_count(brain); i++) {
        const fw_part *part = fw_brain_part(brain, i);
        if (part->child_count == 0 && fw_agents_is_active(agents, 0, i)) {
            json_array_append_new(leaves, json_string(part->name));
            if (!steps) {
                printf(" %s", cli_plain(part->name).message);
            }
        }
    }
    if (steps) {
        json_array_append(steps, leaves);
    } else {
        printf("\n");
        fflush(stdout);
    }
    json_decref(leaves);
}

/* In steps of one tick, so that a timer that starts on the way can also end on the way. */
static fw_status pass_time(fw_agents *agents, int32_t ticks) {
    fw_status status = fw_agents_step(agents, 0, 0, ticks > 0);
    for (int32_t passed = 1; passed < ticks && status == FW_OK; passed++) {
        status = fw_agents_step(agents, 0, 0, 1);
    }
    return status;
}

/* An item such as +250ms or +2s lets that much time pass. Any other is an event. */
static fw_status play_item(fw_agents *agents, const char *item) {
    double amount;
    size_t length = item[0] == '+' ? fw_number_parse(item, &amount) : 0;
    if (length == 0) {
        return fw_agents_send(agents, 0, item, 0);
    }
    double ticks = !strcmp(item + length, "s") ? amount * CLOCK_RATE : amount;
    bool has_unit = !strcmp(item + length, "s") || !strcmp(item + length, "ms");
    return has_unit && ticks <= LONGEST_WAIT ? pass_time(agents, (int32_t)lround(ticks))
                                             : FW_BAD_ARGUMENT;
}

static int run_chart(const char *path, const fw_brain *brain, fw_agents *agents,
                     const brain_options *options) {
    json_t *steps = options->json ? json_array() : NULL;
    char *events = strdup(options->events ? options->events : "");
    const char *item = "start";
    fw_status status = events ? fw_agents_start(agents, 0) : FW_OUT_OF_MEMORY;
    for (char *rest = events; status == FW_OK; rest = NULL) {
        record_step(brain, agents, item, steps);
        if (!(item = strtok(rest, ", \t"))) {
            break;
        }
        status = play_item(agents, item);
    }
    int code = EXIT_OK;
    if (status != FW_OK) {
        code = cli_fail("%s: at \"%s\": %s", path, item,
                        status == FW_OVER_LIMIT     ? "the chart does not come to rest: a cycle of "
                                                      "transitions or events, or a full queue"
                        : status == FW_BAD_ARGUMENT ? "write a wait as +250ms or +2s, up to a day"
                                                    : fw_status_name(status));
    } else if (steps) {
        cli_print_json(json_pack("{sO}", "steps", steps));
    }
    json_decref(steps);
    free(events);
    return code;
}

static int show_tree(const fw_brain *brain, const brain_options *options) {
    if (options->events) {
        return cli_fail("--events is for charts, and this is a behaviour tree");
    }
    int32_t nodes = fw_brain_part_count(brain) - 1, leaves = 0;
    for (int32_t i = 1; i <= nodes; i++) {
        const fw_part *part = fw_brain_part(brain, i);
        leaves += part->child_count == 0;
        int indent = 0;
        for (int32_t at = part->parent; at > 0; at = fw_brain_part(brain, at)->parent) {
            indent += 2;
        }
        if (!options->json) {
            bool named = strcmp(part->name, part->type) != 0;
            printf("%*s%s%s%s\n", indent, "", cli_plain(part->type).message, named ? " " : "",
                   named ? cli_plain(part->name).message : "");
        }
    }
    if (options->json) {
        cli_print_json(json_pack("{sisi}", "nodes", (int)nodes, "leaves", (int)leaves));
    } else {
        printf("%d nodes, %d leaves\n", (int)nodes, (int)leaves);
    }
    return EXIT_OK;
}

static int write_dot(const fw_brain *brain, const char *path) {
    fw_stream *dot;
    fw_status status = fw_stream_create(NULL, &dot);
    status = status == FW_OK ? fw_brain_write_dot(brain, dot) : status;
    int code = status == FW_OK ? cli_write_file(path, dot) : cli_fail("%s", fw_status_name(status));
    fw_stream_destroy(dot);
    return code;
}

static int write_picture(const fw_brain *brain, const fw_agents *agents, const char *path) {
    int32_t rows =
        (fw_brain_part_count(brain) - 1) * (is_tree(brain) ? 1 : 3); /* room for transitions */
    fw_rect area = {PICTURE_MARGIN, PICTURE_MARGIN, PICTURE_WIDTH,
                    PICTURE_ROW * (rows < PICTURE_MOST_ROWS ? rows : PICTURE_MOST_ROWS)};
    fw_rect page = {0, 0, area.width + 2 * PICTURE_MARGIN, area.height + 2 * PICTURE_MARGIN};
    fw_draw_list *list;
    if (fw_draw_list_create(&(fw_draw_list_desc){page.width, page.height}, &list) != FW_OK) {
        return cli_fail("out of memory");
    }
    fw_draw_rect(list, page, COLOR_NIGHT);
    fw_agents_draw(agents, 0, area, list);
    int code = cli_write_svg(path, list);
    fw_draw_list_destroy(list);
    return code;
}

static int run(int argc, char **argv) {
    brain_options options = {0};
    const option_spec specs[] = {
        {"events", .text = &options.events},
        {"dot", .text = &options.dot, .is_output = true},
        {"svg", .text = &options.svg, .is_output = true},
        {"trace", .flag = &options.trace},
        {0},
    };
    arguments given = cli_parse(&brain_command, argc, argv, specs, 1, 1);
    options.json = given.json;
    fw_brain *brain;
    fw_error error;
    if (load(given.words[0], &brain, &error) != FW_OK) {
        return cli_fail("%s", error.message);
    }
    fw_agents *agents;
    fw_agents_desc desc = {brain, 1, brain, .trace = options.trace ? print_change : NULL};
    int code = fw_agents_create(&desc, &agents) == FW_OK ? EXIT_OK : cli_fail("out of memory");
    if (code == EXIT_OK && options.dot) {
        code = write_dot(brain, options.dot);
    }
    if (code == EXIT_OK) {
        code = is_tree(brain) ? show_tree(brain, &options)
                              : run_chart(given.words[0], brain, agents, &options);
    }
    if (code == EXIT_OK && options.svg) {
        code = write_picture(brain, agents, options.svg);
    }
    fw_agents_destroy(agents);
    fw_brain_destroy(brain);
    return code;
}

const command brain_command = {
    "brain",
    "check, run and draw a statechart or a behaviour tree",
    "usage: foewit brain FILE [--events A,B,...] [--trace] [--dot FILE] [--svg FILE] [--json]\n"
    "\n"
    "FILE is an SCXML chart or a BehaviorTree.CPP version 4 tree. Names that a game would bind\n"
    "read as 0, and unknown nodes are stubs. For a chart, prints the active leaf states at the\n"
    "start and after each event. For a tree, prints its nodes with subtrees written out.\n"
    "\n"
    "  --events A,B   events to send; an item such as +250ms or +2s waits, in steps of 1 ms\n"
    "  --trace        say what changes and why, on standard error\n"
    "  --dot FILE     write a Graphviz graph\n"
    "  --svg FILE     draw it as the games' inspectors do\n"
    "\n"
    "example: foewit brain boss.scxml --events hit,+2s,hit --dot boss.dot\n",
    run,
};
