/* Patterns from C. The parts are written out as one timeline of volleys, which becomes a program
 * of nothing but volleys and waits. */
#include "bullets/impact.h"
#include "bullets/pool.h"
#include "foewit/maths.h"

/* Bounds the work on parts that repeat and fire nothing. */
enum { TIMELINE_MAX_VISITS = 20 * FW_MAX_PATTERN_SIZE };

typedef struct timeline_shot {
    const fw_volley *volley;
    float turn;
    int64_t frame;
    int64_t order; /* among shots of one frame, or of one weave */
    int64_t wait;  /* in a weave, until its own part's next shot */
} timeline_shot;

typedef struct timeline {
    const fw_pattern_desc *desc;
    fw_error *error;
    timeline_shot *shots;
    size_t count, capacity, visits;
} timeline;

static int timeline_compare(const void *left, const void *right) {
    const timeline_shot *a = left;
    const timeline_shot *b = right;
    if (a->frame != b->frame) {
        return a->frame < b->frame ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

/* Sorts the shots from `first` on by frame, keeping the order of those that share one. */
static void timeline_sort(timeline *line, size_t first) {
    for (size_t i = first; i < line->count; i++) {
        line->shots[i].order = (int64_t)i;
    }
    if (line->count > first) {
        qsort(line->shots + first, line->count - first, sizeof *line->shots, timeline_compare);
    }
    line->visits += line->count - first;
}

static fw_status timeline_refuse(const timeline *line, fw_status status, const char *cause) {
    return fw_error_set(line->error, status, line->desc->name, 0, "%s", cause);
}

static fw_status timeline_add_part(timeline *line, const fw_pattern_part *part, float turn,
                                   int32_t depth, int64_t *frame);

static fw_status timeline_add_shot(timeline *line, const fw_volley *volley, float turn,
                                   int64_t frame) {
    if (!fwi_volley_is_valid(volley)) {
        return timeline_refuse(line, FW_BAD_ARGUMENT, "a volley has a number out of range");
    }
    if (!fwi_reserve(&line->desc->allocator, &line->shots, &line->capacity, line->count + 1,
                     sizeof *line->shots)) {
        return FW_OUT_OF_MEMORY;
    }
    line->shots[line->count++] = (timeline_shot){.volley = volley, .turn = turn, .frame = frame};
    return FW_OK;
}

/* Numbers each strand's shots 0, 1, 2... in place of their frames, so that sorting deals them out
 * in turn, and then gives them frames again. A strand's opening pause comes before the weave. */
static fw_status timeline_add_weave(timeline *line, const fw_pattern_part *weave, float turn,
                                    int32_t depth, int64_t *frame) {
    size_t first = line->count;
    for (int32_t i = 0; i < weave->part_count; i++) {
        size_t strand = line->count;
        int64_t end = 0;
        fw_status status = timeline_add_part(line, &weave->parts[i], turn, depth, &end);
        if (status != FW_OK) {
            return status;
        }
        timeline_sort(line, strand);
        for (size_t k = line->count; k-- > strand;) {
            timeline_shot *shot = &line->shots[k];
            shot->wait = end - shot->frame;
            end = shot->frame;
            shot->frame = (int64_t)(k - strand);
        }
        *frame += end;
    }
    timeline_sort(line, first);
    for (size_t i = first; i < line->count; i++) {
        line->shots[i].frame = *frame;
        *frame += line->shots[i].wait;
    }
    return FW_OK;
}

static fw_status timeline_add_once(timeline *line, const fw_pattern_part *part, float turn,
                                   int32_t depth, int64_t *frame) {
    int64_t start = *frame;
    fw_status status = FW_OK;
    switch (part->kind) {
    case FW_PATTERN_VOLLEY:
        return timeline_add_shot(line, &part->volley, turn, start);
    case FW_PATTERN_PAUSE:
        return FW_OK;
    case FW_PATTERN_WEAVE:
        return timeline_add_weave(line, part, turn, depth, frame);
    case FW_PATTERN_SEQUENCE:
    case FW_PATTERN_LAYER:
        for (int32_t i = 0; i < part->part_count && status == FW_OK; i++) {
            int64_t end = part->kind == FW_PATTERN_LAYER ? start : *frame;
            status = timeline_add_part(line, &part->parts[i], turn, depth, &end);
            *frame = end > *frame ? end : *frame;
        }
        return status;
    }
    return timeline_refuse(line, FW_BAD_ARGUMENT, "a part has an unknown kind");
}

static fw_status timeline_add_part(timeline *line, const fw_pattern_part *part, float turn,
                                   int32_t depth, int64_t *frame) {
    if (part->wait < 0 || part->repeat < 0 || !fwi_bullet_number_fits(part->spin) ||
        part->part_count < 0 || (part->part_count > 0 && !part->parts)) {
        return timeline_refuse(line, FW_BAD_ARGUMENT, "a part has a number out of range");
    }
    if (depth == FW_MAX_PATTERN_DEPTH) {
        return timeline_refuse(line, FW_OVER_LIMIT, "parts nest deeper than the limit of 256");
    }
    for (int32_t i = 0; i < fwi_max(part->repeat, 1); i++) {
        float spun = (float)fmod(turn + (double)part->spin * i, 2 * (double)FW_PI);
        fw_status status = timeline_add_once(line, part, spun, depth + 1, frame);
        if (status != FW_OK) {
            return status;
        }
        if (line->count > FW_MAX_PATTERN_SIZE || ++line->visits > TIMELINE_MAX_VISITS) {
            return timeline_refuse(line, FW_OVER_LIMIT, "more than the limit of 200,000 volleys");
        }
        *frame += part->wait;
    }
    return FW_OK;
}

static bool timeline_emit_wait(fw_pattern *pattern, int64_t frames) {
    return frames == 0 || fwi_pattern_emit(pattern, (fwi_script_instruction){
                                                        FWI_DO_WAIT, .constant = (double)frames});
}

static bool timeline_emit(const timeline *line, int64_t end, fw_pattern *pattern) {
    pattern->volleys = fwi_arena_take(&pattern->arena, line->count, sizeof *pattern->volleys);
    pattern->routines = fwi_arena_take(&pattern->arena, 1, sizeof *pattern->routines);
    if (!pattern->volleys || !pattern->routines) {
        return false;
    }
    pattern->top_count = pattern->stack_size = pattern->routines->frame_size = 1;
    int64_t frame = 0;
    for (size_t i = 0; i < line->count; i++) {
        const timeline_shot *shot = &line->shots[i];
        pattern->volleys[i] = *shot->volley;
        pattern->volleys[i].heading += shot->turn;
        if (!timeline_emit_wait(pattern, shot->frame - frame) ||
            !fwi_pattern_emit(pattern,
                              (fwi_script_instruction){FWI_DO_VOLLEY, .link = (int32_t)i})) {
            return false;
        }
        frame = shot->frame;
    }
    return timeline_emit_wait(pattern, end - frame) &&
           fwi_pattern_emit(pattern, (fwi_script_instruction){FWI_DO_END});
}

fw_status fwi_pattern_compile_parts(fw_pattern *pattern, const fw_pattern_desc *desc,
                                    fw_error *error) {
    timeline line = {.desc = desc, .error = error};
    int64_t end = 0;
    fw_status status = timeline_add_part(&line, desc->part, 0, 0, &end);
    if (status == FW_OK) {
        timeline_sort(&line, 0);
        status = timeline_emit(&line, end, pattern) ? FW_OK : FW_OUT_OF_MEMORY;
    }
    fwi_release(&desc->allocator, line.shots);
    return status;
}
