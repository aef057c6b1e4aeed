/* Loads a file, and runs, draws and reloads whatever loads. */
#include "exercise_brain.h"
#include "foewit/formats/scxml.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fw_bindings bindings = exercise_bindings();
    fw_brain *brain = NULL;
    fw_error error;
    if (size > 0) {
        fw_scxml_load(&(fw_source){"fuzz.xml", data, size}, &bindings, &brain, &error);
    }
    exercise_brain(brain);
    return 0;
}
