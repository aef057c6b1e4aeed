#include "common/brain_file.h"

#include "common/content.h"
#include "common/game.h"
#include "foewit/formats/scxml.h"
#include "foewit/formats/tree_xml.h"

#include <string.h>

fw_status brain_file_run(const char *path, const fw_bindings *bindings, fw_agents_desc desc,
                         fw_brain **brain, fw_agents **agents, fw_error *error) {
    content_file file;
    const fw_source *source = content_open(&file, "%s", path);
    fw_brain *fresh;
    fw_status status = strstr(path, ".scxml") ? fw_scxml_load(source, bindings, &fresh, error)
                                              : fw_tree_xml_load(source, bindings, &fresh, error);
    if (status != FW_OK) {
        return status;
    }
    desc.brain = fresh;
    status = *agents ? fw_agents_reload(*agents, fresh) : fw_agents_create(&desc, agents);
    if (status != FW_OK) {
        fw_brain_destroy(fresh);
        return explained(status, file.name, error);
    }
    fw_brain_destroy(*brain);
    *brain = fresh;
    return FW_OK;
}
