/* Running state stored by name, which serves both for files and for hot reload. */
#ifndef FOEWIT_DECIDE_STORE_H
#define FOEWIT_DECIDE_STORE_H

#include "decide/agents.h"

/* Reads the agents of one brain, which may have been edited since they were saved. */
typedef struct fwi_loader {
    fw_agents *agents; /* new ones, with the focus on the agent being read */
    fw_stream *stream;
    int32_t *parts; /* for each saved part, the part that it now is, or -1 */
    uint32_t part_count;
    bool same_brain;
    bool *kept; /* for each part, whether this agent was saved in it */
} fwi_loader;

/* Reads the number of a saved part, and returns the part that it now is, or -1. */
static inline int32_t fwi_loader_part(const fwi_loader *loader) {
    uint32_t saved = fw_stream_read_u32(loader->stream);
    return saved < loader->part_count ? loader->parts[saved] : -1;
}

/* Reads the length of a list. One that the stream has no room for fails it, and gives 0. */
static inline uint32_t fwi_store_read_count(fw_stream *stream) {
    uint32_t count = fw_stream_read_u32(stream);
    if (count > fw_stream_remaining(stream) / sizeof(uint32_t)) {
        fw_stream_read(stream, NULL, SIZE_MAX);
        return 0;
    }
    return count;
}

/* Each engine's share of an agent. A load leaves a valid state, whatever it has read, and calls no
 * behaviour. */
void fwi_chart_save(const fw_brain *brain, const fwi_agent *state, fw_stream *stream);
void fwi_chart_load(const fwi_loader *loader);
void fwi_tree_save(const fw_brain *brain, const fwi_agent *state, fw_stream *stream);
void fwi_tree_load(const fwi_loader *loader);

#endif
