/* Sets a survey up from a query, and reads the course from its solution. */
#include "bullets/survey.h"

#include "bullets/forecast.h"
#include "core/memory.h"

#define SURVEY_LARGEST_RADIUS 3.0f /* in steps; a larger mean makes the lattice coarser */
#define SURVEY_CURVE_FRAMES 30.0f  /* a curve is expected to last this long */
#define SURVEY_WALL_STEPS 15.0f    /* nearer a wall than this, there is less room to dodge */
#define SURVEY_WALL_COST 8.0f
#define SURVEY_MOST_PULL 14.0f /* along each axis: little enough that no goal is worth a hit */

/* Peril rises by degrees, since the ship can slip through where the lattice says it would just
 * touch. Each value holds the bits of the next, so that OR keeps the greatest. */
static const struct {
    float gap; /* from the bullet's edge, in steps */
    uint8_t peril;
} survey_rings[] = {{-0.3f, 31}, {-0.1f, 15}, {0.1f, 7}, {0.6f, 1}, {INFINITY, 0}};

static void survey_cut_stamp(uint64_t *rows, float radius, fw_cell part) {
    const int32_t before_middle = FWI_SURVEY_STAMP / 2 - 1;
    fw_vec2 center = {(float)before_middle + ((float)part.x + 0.5f) / FWI_SURVEY_OFFSETS,
                      (float)before_middle + ((float)part.y + 0.5f) / FWI_SURVEY_OFFSETS};
    for (int32_t y = 0; y < FWI_SURVEY_STAMP; y++) {
        uint8_t row[FWI_SURVEY_STAMP];
        for (int32_t x = 0; x < FWI_SURVEY_STAMP; x++) {
            float gap = fwi_length(fwi_subtract((fw_vec2){(float)x, (float)y}, center)) - radius;
            size_t ring = 0;
            while (gap >= survey_rings[ring].gap) {
                ring++;
            }
            row[x] = survey_rings[ring].peril;
        }
        memcpy(&rows[y], row, sizeof row);
    }
}

/* The first whole number at or above `at`, kept from `least` to one past `most`. */
static int32_t survey_first_point(float at, int32_t least, int32_t most) {
    return (int32_t)ceilf(fwi_clampf(at, (float)least, (float)(most + 1)));
}

void fwi_survey_paint(fwi_survey *survey, fw_vec2 center, float radius, fwi_survey_box box) {
    for (size_t ring = 0; survey_rings[ring].peril > 0; ring++) {
        float reach = radius + survey_rings[ring].gap;
        int32_t bottom = survey_first_point(center.y + reach, box.top, box.bottom);
        for (int32_t y = survey_first_point(center.y - reach, box.top, box.bottom); y < bottom;
             y++) {
            float down = (float)y - center.y;
            float half = sqrtf(fwi_maxf(reach * reach - down * down, 0));
            uint8_t *row = survey->peril + FWI_SURVEY_ORIGIN + y * FWI_SURVEY_STRIDE;
            int32_t right = survey_first_point(center.x + half, box.left, box.right);
            for (int32_t x = survey_first_point(center.x - half, box.left, box.right); x < right;
                 x++) {
                row[x] |= survey_rings[ring].peril;
            }
        }
    }
}

fwi_survey *fwi_survey_create(const fw_allocator *allocator, int32_t capacity) {
    size_t chunks = (size_t)capacity / FWI_SURVEY_CHUNK + 1;
    fwi_survey *survey =
        fwi_allocate(allocator, 1, sizeof *survey + chunks * sizeof *survey->tracks);
    for (int32_t i = 0; survey && i < (int32_t)FWI_COUNT(survey->stamps); i++) {
        fw_cell part = {i % FWI_SURVEY_OFFSETS, i / FWI_SURVEY_OFFSETS % FWI_SURVEY_OFFSETS};
        int32_t size = i / (FWI_SURVEY_OFFSETS * FWI_SURVEY_OFFSETS);
        survey_cut_stamp(survey->stamps[i], (float)size / FWI_SURVEY_EIGHTHS, part);
    }
    return survey;
}

/* Along one axis, given the steps of room on each side: the ship's point and the last one. */
static void survey_fit(float before, float after, int32_t *ship, int32_t *last) {
    const int32_t most = FWI_SURVEY_SPAN - 1;
    int32_t low = (int32_t)fwi_clampf(before, 0, (float)most);
    int32_t high = (int32_t)fwi_clampf(after, 0, (float)most);
    *ship = fwi_min(low, fwi_max(most / 2, most - high));
    *last = fwi_min(*ship + high, most);
}

static float survey_radius(const fw_bullet_arrays *seen, int32_t i) {
    return fwi_clampf(seen->radius[i], 0, FWI_BULLET_RANGE);
}

static float survey_mean_radius(const fw_dodge_query *query) {
    float sum = 0;
    int32_t count = 0;
    for (int32_t set = 0; set < query->threat_count; set++) {
        for (int32_t i = 0; i < query->threats[set].count; i++, count++) {
            sum += survey_radius(&query->threats[set], i);
        }
    }
    return sum / (float)fwi_max(count, 1);
}

static void survey_lay_lattice(fwi_survey *survey, const fw_dodge_query *query) {
    const fw_ship *ship = &query->ship;
    float radius = ship->radius + survey_mean_radius(query);
    const fw_rect *walls = &ship->walls;
    fw_vec2 at = fwi_ship_after_delay(ship);
    float speed = fwi_ship_pace(ship);
    survey->slice_frames =
        (int32_t)fwi_clampf(radius / speed / SURVEY_LARGEST_RADIUS + 1, 1, FW_MAX_DODGE_FRAMES);
    survey->safe_slices = (ship->safe_frames - ship->delay) / survey->slice_frames;
    float step = survey->step = speed * (float)survey->slice_frames;
    survey_fit((at.x - walls->x) / step, (walls->x + walls->width - at.x) / step, &survey->ship.x,
               &survey->last.x);
    survey_fit((at.y - walls->y) / step, (walls->y + walls->height - at.y) / step, &survey->ship.y,
               &survey->last.y);
    survey->origin =
        (fw_vec2){at.x - (float)survey->ship.x * step, at.y - (float)survey->ship.y * step};
}

/* Along one axis, with lengths in steps. The pull levels off with distance. */
static float survey_axis_cost(int32_t point, int32_t last, float goal, float eagerness) {
    float cramp = fwi_maxf(1 - (float)fwi_min(point, last - point) / SURVEY_WALL_STEPS, 0);
    float pull = fabsf(goal - (float)point) * eagerness;
    return cramp * cramp * SURVEY_WALL_COST + pull / (1 + pull / SURVEY_MOST_PULL);
}

/* Where the lattice ends before the field does, a goal far beyond would pull equally on all
 * of it. */
static float survey_goal_in_view(float goal, int32_t ship, int32_t last) {
    const float view = FWI_SURVEY_SPAN / 2.0f;
    return last < FWI_SURVEY_SPAN - 1 ? goal
                                      : fwi_clampf(goal, (float)ship - view, (float)ship + view);
}

static void survey_rate_places(fwi_survey *survey, const fw_dodge_query *query) {
    fw_vec2 goal = fwi_scale(fwi_subtract(query->goal, survey->origin), 1 / survey->step);
    goal.x = survey_goal_in_view(goal.x, survey->ship.x, survey->last.x);
    goal.y = survey_goal_in_view(goal.y, survey->ship.y, survey->last.y);
    float columns[FWI_SURVEY_SPAN] = {0};
    for (int32_t x = 0; x <= survey->last.x; x++) {
        columns[x] = survey_axis_cost(x, survey->last.x, goal.x, query->eagerness);
    }
    for (int32_t y = 0; y <= survey->last.y; y++) {
        float row = survey_axis_cost(y, survey->last.y, goal.y, query->eagerness);
        uint8_t *comfort = survey->comfort + FWI_SURVEY_ORIGIN + y * FWI_SURVEY_STRIDE;
        for (int32_t x = 0; x < FWI_SURVEY_SPAN; x++) {
            comfort[x] = (uint8_t)(row + columns[x]);
        }
    }
}

/* A curving bullet is given the straight line that it will be on when its curve ends. */
static void survey_add_tracks(fwi_survey *survey, const fw_bullet_arrays *seen,
                              const fw_ship *ship) {
    float scale = 1 / survey->step;
    for (int32_t i = 0; i < seen->count; i++) {
        fw_vec2 at = {seen->x[i], seen->y[i]};
        fw_vec2 velocity = {seen->vx[i], seen->vy[i]};
        if (seen->ax && (seen->ax[i] != 0 || seen->ay[i] != 0)) {
            fwi_forecast now =
                fwi_forecast_begin(at, velocity, (fw_vec2){seen->ax[i], seen->ay[i]});
            fwi_forecast later = fwi_forecast_advance(now, SURVEY_CURVE_FRAMES);
            velocity = fwi_scale(later.heading, later.speed);
            at = fwi_subtract(later.position, fwi_scale(velocity, SURVEY_CURVE_FRAMES));
        }
        at = fwi_subtract(fwi_add(at, fwi_scale(velocity, (float)ship->delay)), survey->origin);
        fwi_survey_tracks *tracks = &survey->tracks[survey->track_count / FWI_SURVEY_CHUNK];
        int32_t lane = survey->track_count++ % FWI_SURVEY_CHUNK;
        tracks->x[lane] = at.x * scale;
        tracks->y[lane] = at.y * scale;
        tracks->vx[lane] = velocity.x * scale * (float)survey->slice_frames;
        tracks->vy[lane] = velocity.y * scale * (float)survey->slice_frames;
        tracks->radius[lane] = (survey_radius(seen, i) + ship->radius) * scale;
        float eighths = tracks->radius[lane] * FWI_SURVEY_EIGHTHS + 0.5f;
        tracks->size[lane] = (uint32_t)fwi_minf(eighths, FWI_SURVEY_SIZES);
    }
}

/* Staying comes first, so it wins a tie. */
static fw_cell survey_step_downhill(fwi_survey *survey, int32_t slice, fw_cell from) {
    static const fw_cell steps[] = {{0, 0}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    fw_cell best = from;
    for (size_t i = 1; i < FWI_COUNT(steps); i++) {
        fw_cell to = {fwi_clamp(from.x + steps[i].x, 0, survey->last.x),
                      fwi_clamp(from.y + steps[i].y, 0, survey->last.y)};
        if (*fwi_survey_kept(survey, slice, to) < *fwi_survey_kept(survey, slice, best)) {
            best = to;
        }
    }
    return best;
}

void fwi_survey_plot(fwi_survey *survey, const fw_dodge_query *query, int32_t frames) {
    survey_lay_lattice(survey, query);
    survey_rate_places(survey, query);
    survey->track_count = 0;
    for (int32_t set = 0; set < query->threat_count; set++) {
        survey_add_tracks(survey, &query->threats[set], &query->ship);
    }
    fwi_survey_solve(survey, fwi_max(frames / survey->slice_frames, FW_COURSE_POINTS));

    fw_course *course = query->course;
    *course = (fw_course){.spacing = survey->slice_frames, .safe_frames = query->ship.safe_frames};
    fw_cell at = survey->ship;
    for (int32_t slice = 0; slice < FW_COURSE_POINTS; slice++) {
        at = slice > 0 ? survey_step_downhill(survey, slice, at) : at;
        course->points[slice] =
            fwi_add(survey->origin, fwi_scale((fw_vec2){(float)at.x, (float)at.y}, survey->step));
    }
}
