/* Loads a file, and runs, draws and reloads whatever loads. */
#include "exercise_brain.h"
#include "foewit/formats/tree_xml.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Every included file is the same one, and none comes from the disk. */
static fw_status serve(void *user, const char *name, fw_stream *contents) {
    (void)user, (void)name;
    return fw_stream_print(contents, "<root><BehaviorTree ID='Other'><a/></BehaviorTree></root>");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fw_bindings bindings = exercise_bindings();
    fw_brain *brain = NULL;
    fw_error error;
    if (size > 0) {
        fw_tree_xml_load(&(fw_source){"fuzz.xml", data, size, serve}, &bindings, &brain, &error);
    }
    exercise_brain(brain);
    return 0;
}
