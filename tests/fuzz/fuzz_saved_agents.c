/* Loads the body of a save, under a right checksum, into a chart that runs a tree, and plays on. */
#include "exercise_brain.h"
#include "foewit/formats/scxml.h"
#include "foewit/formats/tree_xml.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char tree_text[] =
    "<root><BehaviorTree><ReactiveFallback><Sequence><p/><Parallel><a/><Sleep "
    "msec='90'/></Parallel></Sequence>"
    "<WhileDoElse><a/><TryCatch><a/><chase/></TryCatch><RandomSelector><a/><RunOnce><Script "
    "code='hits += 1'/></RunOnce>"
    "</RandomSelector></WhileDoElse></ReactiveFallback></BehaviorTree></root>";

static const char chart_text[] =
    "<scxml><datamodel><data id='hits'/><data id='mood'>calm</data></datamodel><parallel "
    "id='alive'>"
    "<onentry><send event='go' delay='1s'/></onentry><history id='before' type='deep'/>"
    "<state id='x'><history id='h'/><state id='fight'/><final id='y'/><transition event='go' "
    "target='y'/></state>"
    "<state id='z'/><transition event='stun' target='b'/></parallel>"
    "<state id='b'><transition event='t' target='before'/><transition event='go' "
    "target='h'/></state></scxml>";

/* The input is a list of changes to a real save: two bytes of place, and the byte to put there. */
static void mutate(const fw_stream *saved, const uint8_t *changes, size_t size, fw_stream *out) {
    enum { RECORD_HEADER = 24, MOST = 4096 };
    uint8_t body[MOST];
    size_t length = fw_stream_size(saved) - RECORD_HEADER;
    memcpy(body, fw_stream_data(saved) + RECORD_HEADER, length);
    for (size_t i = 0; i + 2 < size; i += 3) {
        body[(changes[i] | changes[i + 1] << 8) % length] = changes[i + 2];
    }
    size_t start = fw_stream_begin_record(out, "AGNT", 1);
    fw_stream_write(out, body, length);
    fw_stream_end_record(out, start);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fw_bindings bindings = exercise_bindings();
    fw_brain *tree, *chart;
    fw_tree_xml_load(&(fw_source){"tree", tree_text, sizeof tree_text - 1}, &bindings, &tree, NULL);
    bindings = (fw_bindings){.behaviors = &(fw_behavior){"fight", .brain = tree}, 1};
    fw_scxml_load(&(fw_source){"chart", chart_text, sizeof chart_text - 1}, &bindings, &chart,
                  NULL);
    fw_agents *agents;
    fw_stream *saved, *changed;
    fw_agents_create(&(fw_agents_desc){chart, 2}, &agents);
    fw_stream_create(NULL, &saved);
    fw_stream_create(NULL, &changed);
    fw_agents_step_all(agents, (uint32_t[]){0, 1}, 1);
    fw_agents_send(agents, 0, "stun", 0);
    fw_agents_save(agents, saved);
    mutate(saved, data, size, changed);
    fw_agents_load(agents, changed, NULL);
    exercise_agents(agents);
    fw_stream_destroy(saved);
    fw_stream_destroy(changed);
    fw_agents_destroy(agents);
    fw_brain_destroy(chart);
    fw_brain_destroy(tree);
    return 0;
}
