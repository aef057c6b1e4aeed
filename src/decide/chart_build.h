/* What the files that build a chart share. */
#ifndef FOEWIT_DECIDE_CHART_BUILD_H
#define FOEWIT_DECIDE_CHART_BUILD_H

#include "decide/chart.h"

typedef struct fwi_chart_builder {
    fwi_builder base;
    const fw_chart_desc *desc;
    fwi_chart *chart;
    int32_t *part_of; /* for each listed state */
    int32_t *claims;  /* for each state, the child that a list of targets leads through */
    size_t event_room;
    int32_t listed, sends;
} fwi_chart_builder;

void fwi_chart_add_standard_events(fwi_chart_builder *builder);

/* The event PREFIX.state.STATE, which is added if need be. */
int32_t fwi_chart_state_event(fwi_chart_builder *builder, const char *prefix, const char *state);

/* 0, and a failure, when there is no such state. */
int32_t fwi_chart_find_state(fwi_chart_builder *builder, const char *name, size_t length);

/* Lists of names between blanks, as fw_transition has them. */
fwi_indices fwi_chart_read_targets(fwi_chart_builder *builder, const char *words);
fwi_indices fwi_chart_read_events(fwi_chart_builder *builder, const char *words);

bool fwi_chart_resolve(fwi_builder *base, fw_symbol *symbol);

#endif
