/* The planner's memory, and when its two searches run. */
#include "bullets/dodger.h"

#include "bullets/marks.h"
#include "core/memory.h"

enum {
    DODGER_DEFAULT_CAPACITY = 4096,
    DODGER_DEFAULT_FORESIGHT = 224,
    DODGER_HORIZON_ON_COURSE = 10,
    DODGER_HORIZON_ALONE = 40,
    DODGER_PLACES_A_FRAME = 7, /* of horizon, in the default budget */
    DODGER_LEAST_BUDGET = 32,
    DODGER_MOST_BUDGET = 1 << 20,
    DODGER_STROKE_ARRAYS = 5,
    DODGER_COURSE_LIFE = 20,      /* frames */
    DODGER_COURSE_LEAST_LIFE = 4, /* even when the ship has been driven off it */
};

#define DODGER_OFF_COURSE 0.75f /* frames of flight */

static bool dodger_frames_are_valid(int32_t frames) {
    return frames >= 0 && frames <= FW_MAX_DODGE_FRAMES;
}

static int32_t dodger_horizon(const fw_dodger_desc *desc, bool has_course) {
    return desc->horizon ? desc->horizon
           : has_course  ? DODGER_HORIZON_ON_COURSE
                         : DODGER_HORIZON_ALONE;
}

static int32_t dodger_budget(const fw_dodger_desc *desc, bool has_course) {
    return desc->budget ? desc->budget
                        : fwi_max(dodger_horizon(desc, has_course) * DODGER_PLACES_A_FRAME,
                                  DODGER_LEAST_BUDGET);
}

static bool dodger_allocate(fw_dodger *dodger) {
    const fw_allocator *from = &dodger->desc.allocator;
    size_t budget = (size_t)dodger_budget(&dodger->desc, false);
    /* An odd number of blocks keeps the arrays from competing for the same cache sets. */
    size_t blocks = ((size_t)dodger->desc.capacity / FWI_DODGE_LANES + 1) | 1;
    size_t room = blocks * FWI_DODGE_LANES;
    float *strokes = fwi_allocate(from, room, DODGER_STROKE_ARRAYS * sizeof *strokes);
    if (strokes) {
        dodger->strokes = (fwi_strokes){strokes, strokes + room, strokes + 2 * room,
                                        strokes + 3 * room, strokes + 4 * room};
    }
    dodger->threats = fwi_allocate_raw(from, blocks, sizeof *dodger->threats);
    dodger->marks = fwi_allocate_raw(from, room + FWI_MARK_GROUP, 1);
    dodger->marked = fwi_allocate_raw(from, room, sizeof *dodger->marked);
    dodger->nodes = fwi_allocate_raw(from, budget + 1, sizeof *dodger->nodes);
    dodger->arrivals =
        fwi_allocate_raw(from, budget, FW_SHIP_MOVE_COUNT * sizeof *dodger->arrivals);
    dodger->cell_holders = fwi_allocate_raw(from, budget, sizeof *dodger->cell_holders);
    dodger->survey = fwi_survey_create(from, dodger->desc.capacity);
    return strokes && dodger->threats && dodger->marks && dodger->marked && dodger->nodes &&
           dodger->arrivals && dodger->cell_holders && dodger->survey;
}

fw_status fw_dodger_create(const fw_dodger_desc *desc, fw_dodger **dodger) {
    fw_dodger_desc given = desc ? *desc : (fw_dodger_desc){0};
    if (dodger) {
        *dodger = NULL;
    }
    if (!dodger || given.capacity < 0 || !dodger_frames_are_valid(given.horizon) ||
        !dodger_frames_are_valid(given.foresight) || given.budget > DODGER_MOST_BUDGET ||
        (given.budget != 0 && given.budget < DODGER_LEAST_BUDGET)) {
        return FW_BAD_ARGUMENT;
    }
    if (given.capacity > FW_MAX_BULLETS) {
        return FW_OVER_LIMIT;
    }
    given.capacity = given.capacity ? given.capacity : DODGER_DEFAULT_CAPACITY;
    given.foresight = given.foresight ? given.foresight : DODGER_DEFAULT_FORESIGHT;
    fw_dodger *made = fwi_allocate(&given.allocator, 1, sizeof *made);
    if (made) {
        made->desc = given;
    }
    if (!made || !dodger_allocate(made)) {
        fw_dodger_destroy(made);
        return FW_OUT_OF_MEMORY;
    }
    *dodger = made;
    return FW_OK;
}

void fw_dodger_destroy(fw_dodger *dodger) {
    if (!dodger) {
        return;
    }
    void *blocks[] = {dodger->strokes.x,    dodger->threats, dodger->marks,
                      dodger->marked,       dodger->nodes,   dodger->arrivals,
                      dodger->cell_holders, dodger->survey,  dodger};
    for (size_t i = 0; i < FWI_COUNT(blocks); i++) {
        fwi_release(&dodger->desc.allocator, blocks[i]);
    }
}

fw_vec2 fwi_course_at(const fw_course *course, int32_t frames) {
    int32_t time = course->age + frames;
    fw_vec2 from = course->points[fwi_min(time / course->spacing, FW_COURSE_POINTS - 1)];
    fw_vec2 to = course->points[fwi_min(time / course->spacing + 1, FW_COURSE_POINTS - 1)];
    float along = (float)(time % course->spacing) / (float)course->spacing;
    return fwi_add(from, fwi_scale(fwi_subtract(to, from), along));
}

/* Ages the course by a frame, and says whether it still serves. */
static bool dodger_keep_course(fw_course *course, const fw_ship *ship) {
    if (course->spacing <= 0 || course->age < 0 || course->age >= DODGER_COURSE_LIFE - 1 ||
        ship->safe_frames > course->safe_frames) {
        return false;
    }
    course->age++;
    course->safe_frames = ship->safe_frames;
    float astray = fwi_length(fwi_subtract(fwi_ship_after_delay(ship), fwi_course_at(course, 0)));
    return astray <= ship->speed * DODGER_OFF_COURSE || course->age < DODGER_COURSE_LEAST_LIFE;
}

static fw_status dodger_check(const fw_dodger *dodger, const fw_dodge_query *query) {
    if (!dodger || !query || !fwi_ship_is_valid(&query->ship) ||
        !fwi_bullet_point_fits(query->goal) || !(query->eagerness >= 0 && query->eagerness <= 1) ||
        query->threat_count < 0 || (query->threat_count > 0 && !query->threats)) {
        return FW_BAD_ARGUMENT;
    }
    int64_t bullets = 0;
    for (int32_t i = 0; i < query->threat_count; i++) {
        if (!fwi_bullet_arrays_are_valid(&query->threats[i])) {
            return FW_BAD_ARGUMENT;
        }
        bullets += query->threats[i].count;
    }
    return bullets > dodger->desc.capacity ? FW_OVER_LIMIT : FW_OK;
}

fw_status fw_dodger_plan(fw_dodger *dodger, const fw_dodge_query *query, fw_dodge *dodge) {
    if (!dodge) {
        return FW_BAD_ARGUMENT;
    }
    *dodge = (fw_dodge){FW_SHIP_STAY};
    fw_status status = dodger_check(dodger, query);
    if (status != FW_OK) {
        return status;
    }
    bool has_course = query->course != NULL;
    if (has_course && !dodger_keep_course(query->course, &query->ship)) {
        fwi_survey_plot(dodger->survey, query, dodger->desc.foresight);
    }
    dodger->course = has_course ? *query->course : (fw_course){0};
    fwi_dodger_search(dodger, query, dodger_horizon(&dodger->desc, has_course),
                      dodger_budget(&dodger->desc, has_course));
    const fwi_dodge_node *end = &dodger->nodes[dodger->node_count - 1];
    const fwi_dodge_node *step = end;
    while (step->parent > 0) {
        step = &dodger->nodes[step->parent];
    }
    *dodge = (fw_dodge){(fw_ship_move)step->move, dodger->node_count - 1};
    return end->hit ? FW_PARTIAL : FW_OK;
}
