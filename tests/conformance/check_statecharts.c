/* Runs each chart of the SCION test framework against the states that its .json file expects. */
#include "foewit/formats/scxml.h"

#include "each_file.h"

#include <jansson.h>
#include <string.h>

static bool is_in(const fw_brain *brain, const fw_agents *agents, const json_t *expected) {
    size_t leaves = 0, found = 0;
    for (int32_t part = 1; part < fw_brain_part_count(brain); part++) {
        leaves += fw_agents_is_active(agents, 0, part) && !fw_brain_part(brain, part)->child_count;
    }
    for (size_t i = 0; i < json_array_size(expected); i++) {
        const char *name = json_string_value(json_array_get(expected, i));
        found += fw_agents_is_active(agents, 0, fw_brain_find_part(brain, name));
    }
    return leaves == found && found == json_array_size(expected);
}

/* The first step that goes wrong, counting the start as 0; or -1. */
static int first_wrong_step(const fw_brain *brain, fw_agents *agents, const json_t *script) {
    if (fw_agents_start(agents, 0) != FW_OK ||
        !is_in(brain, agents, json_object_get(script, "initialConfiguration"))) {
        return 0;
    }
    const json_t *steps = json_object_get(script, "events");
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const json_t *step = json_array_get(steps, i);
        const char *event =
            json_string_value(json_object_get(json_object_get(step, "event"), "name"));
        int32_t wait = (int32_t)json_integer_value(json_object_get(step, "after"));
        if ((wait > 0 && fw_agents_step(agents, 0, 0, wait) != FW_OK) ||
            fw_agents_send(agents, 0, event, 0) != FW_OK ||
            !is_in(brain, agents, json_object_get(step, "nextConfiguration"))) {
            return (int)i + 1;
        }
    }
    return -1;
}

static bool check(const char *path) {
    char script_path[4096];
    snprintf(script_path, sizeof script_path, "%.*s.json", (int)(strrchr(path, '.') - path), path);
    fw_brain *brain;
    fw_error error;
    if (fw_scxml_load(&(fw_source){.name = path}, &(fw_bindings){.ticks_per_second = 1000}, &brain,
                      &error) != FW_OK) {
        printf("%s\n", error.message);
        return false;
    }
    json_t *script = json_load_file(script_path, 0, NULL);
    fw_agents *agents;
    fw_agents_create(&(fw_agents_desc){.brain = brain, .count = 1}, &agents);
    int wrong = first_wrong_step(brain, agents, script);
    if (wrong >= 0) {
        printf("%s: wrong states at step %d\n", path, wrong);
    }
    fw_agents_destroy(agents);
    fw_brain_destroy(brain);
    json_decref(script);
    return wrong < 0;
}

int main(int argc, char **argv) {
    return check_each_file(argc > 1 ? argv[1] : ".", "statecharts/*.scxml", check);
}
