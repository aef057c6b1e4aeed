/* A behaviour tree from a file that Groot can edit. Run it beside 03_sentry.xml, or name a file. */
#include <foewit/formats/tree_xml.h>
#include <stdio.h>

/* An action lasts until it gives a result, or until something more pressing displaces it. */
static void walk(void *positions, const fw_call *call) {
    for (int i = 0; i < call->count; i++) {
        ((double *)positions)[call->agents[i]] += fw_tree_read_port(call, call->agents[i], 0);
    }
}

static void stand_still(void *positions, const fw_call *call) {
    printf("  stops at %g\n", ((double *)positions)[call->agents[0]]);
}

/* A query is over at once, and succeeds unless it returns 0. */
static double shout(void *positions, const fw_call *call) {
    (void)positions;
    printf("  \"%s\"\n", fw_agents_text(call->owner, fw_tree_read_port(call, call->agents[0], 0)));
    return 1;
}

static const fw_port speed = {"speed", FW_TYPE_NUMBER, "1"}, words = {"words", FW_TYPE_TEXT};
static const fw_behavior behaviors[] = {
    {"Walk", .update = walk, .exit = stand_still, .ports = &speed, .port_count = 1},
    {"Shout", .query = shout, .ports = &words, .port_count = 1},
};
static const fw_variable ammo = {"ammo", 2, FW_TYPE_INTEGER};

int main(int argc, char **argv) {
    fw_bindings bindings = {"see", behaviors, 2, &ammo, 1};
    fw_source file = {.name = argc > 1 ? argv[1] : "03_sentry.xml"};
    fw_brain *brain;
    fw_error error;
    if (fw_tree_xml_load(&file, &bindings, &brain, &error) != FW_OK) {
        puts(error.message);
        return 1;
    }
    double positions[1] = {0};
    fw_agents *sentries;
    fw_agents_create(&(fw_agents_desc){.brain = brain, .count = 1, .user = positions}, &sentries);

    for (int tick = 0; tick < 12; tick++) {
        uint32_t percepts[1] = {tick >= 2 && tick < 10};
        printf("tick %d, ammo %g\n", tick, fw_agents_get(sentries, 0, 0));
        fw_agents_step_all(sentries, percepts, 1);
    }
    fw_agents_destroy(sentries);
    fw_brain_destroy(brain);
    return 0;
}
