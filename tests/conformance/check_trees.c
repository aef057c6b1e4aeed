/* Loads other people's BehaviorTree.CPP files with stubs for their leaves, and ticks them. */
#include "foewit/formats/tree_xml.h"

#include "each_file.h"

enum { TICKS = 1000 };

static bool check(const char *path) {
    fw_brain *brain;
    fw_error error;
    if (fw_tree_xml_load(&(fw_source){.name = path}, &(fw_bindings){.stub_unknown = true}, &brain,
                         &error) != FW_OK) {
        printf("%s\n", error.message);
        return false;
    }
    fw_agents *agents;
    fw_status status = fw_agents_create(&(fw_agents_desc){.brain = brain, .count = 1}, &agents);
    for (int tick = 0; tick < TICKS && status == FW_OK; tick++) {
        status = fw_agents_step(agents, 0, 0, 1);
    }
    if (status != FW_OK) {
        printf("%s: %s\n", path, fw_status_name(status));
    }
    fw_agents_destroy(agents);
    fw_brain_destroy(brain);
    return status == FW_OK;
}

int main(int argc, char **argv) {
    return check_each_file(argc > 1 ? argv[1] : ".", "trees/*.xml", check);
}
