/* Dynamic programming over the survey's lattice, backward in time: a point's value is its own cost
 * in that slice, plus the least value among it and its four neighbours in the next. Beyond the
 * course itself the forecast is rough, and slices are taken two at a time, with steps of two. */
#include "bullets/marks.h"
#include "bullets/survey.h"

enum {
    SURVEY_WALLED = INT16_MAX,
    SURVEY_DOOMED = 28000, /* values stop here, which leaves room to add one more slice */
    /* Peril counts for less as the forecast grows unsure. */
    SURVEY_LASTING_WEIGHT = 30,
    SURVEY_FADING_WEIGHT = 60,
    SURVEY_HALF_FADED_SLICE = 20,
    /* Far slices share their stamps, in fours and then in eights. */
    SURVEY_FAR_SLICE = 64,
    SURVEY_FAR_SHARED = 4,
    SURVEY_FARTHEST_SLICE = 128,
    SURVEY_MOST_SHARED = 8,
};

FWI_INLINE void survey_stamp(const uint64_t *restrict stamp, uint8_t *restrict row) {
    for (int i = 0; i < FWI_SURVEY_STAMP; i++, row += FWI_SURVEY_STRIDE) {
        uint64_t peril;
        memcpy(&peril, row, sizeof peril);
        peril |= stamp[i];
        memcpy(row, &peril, sizeof peril);
    }
}

/* Where the corner of a bullet's stamp lies along one axis, in parts of a step. */
FWI_INLINE uint32_t survey_fine(float at) {
    const int32_t to_corner = FWI_SURVEY_STAMP - (FWI_SURVEY_STAMP / 2 - 1);
    return (uint32_t)(int32_t)fwi_clampf((at + (float)to_corner) * FWI_SURVEY_OFFSETS, 0,
                                         FWI_SURVEY_STRIDE * FWI_SURVEY_OFFSETS);
}

FWI_INLINE void survey_stamp_tracks(fwi_survey *survey, const fwi_survey_tracks *tracks,
                                    int32_t count, float time, fwi_survey_box box) {
    const float overhang = (FWI_SURVEY_STAMP - 1) / 2.0f;
    const uint32_t parts = FWI_SURVEY_OFFSETS;
    fw_vec2 center = {(float)(box.left + box.right) / 2, (float)(box.top + box.bottom) / 2};
    fw_vec2 half = {center.x - (float)box.left + overhang, center.y - (float)box.top + overhang};
    uint32_t stamps[FWI_SURVEY_CHUNK], corners[FWI_SURVEY_CHUNK];
    uint8_t marks[FWI_SURVEY_CHUNK + FWI_MARK_GROUP];
    int32_t inside[FWI_SURVEY_CHUNK];
    for (int32_t i = 0; i < count; i++) {
        float x = tracks->x[i] + tracks->vx[i] * time;
        float y = tracks->y[i] + tracks->vy[i] * time;
        uint32_t fine_x = survey_fine(x), fine_y = survey_fine(y);
        uint32_t size = tracks->size[i];
        stamps[i] = (size * parts + fine_y % parts) * parts + fine_x % parts;
        corners[i] = fine_y / parts * FWI_SURVEY_STRIDE + fine_x / parts;
        marks[i] = (fabsf(x - center.x) < half.x) & (fabsf(y - center.y) < half.y);
        marks[i] |= size == FWI_SURVEY_SIZES;
    }
    count = fwi_list_marks(marks, count, inside);
    for (int32_t k = 0; k < count; k++) {
        int32_t i = inside[k];
        if (FWI_LIKELY(stamps[i] < FWI_COUNT(survey->stamps))) {
            survey_stamp(survey->stamps[stamps[i]], survey->peril + corners[i]);
        } else {
            fw_vec2 at = {tracks->x[i] + tracks->vx[i] * time, tracks->y[i] + tracks->vy[i] * time};
            fwi_survey_paint(survey, at, tracks->radius[i], box);
        }
    }
}

FWI_INLINE int16_t survey_less(int16_t a, int16_t b) {
    return a < b ? a : b;
}

FWI_INLINE void survey_settle_row(const int16_t *restrict later, const uint8_t *restrict peril,
                                  const uint8_t *restrict comfort, int16_t weight, int32_t stride,
                                  int32_t count, int16_t *restrict values) {
    const int32_t rows = stride * FWI_SURVEY_STRIDE;
    for (int32_t i = 0; i < count; i++) {
        int16_t across = survey_less(later[i - stride], later[i + stride]);
        int16_t along = survey_less(later[i - rows], later[i + rows]);
        int16_t least =
            survey_less(survey_less(across, along), survey_less(later[i], SURVEY_DOOMED));
        values[i] = (int16_t)(least + (peril[i] * weight + comfort[i]) * stride);
    }
}

/* Only the points that the ship can have reached by this slice are solved. */
FWI_INLINE void survey_solve_slice(fwi_survey *survey, int32_t slice, int32_t stride) {
    fwi_survey_box box = {fwi_max(survey->ship.x - slice, 0), fwi_max(survey->ship.y - slice, 0),
                          fwi_min(survey->ship.x + slice, survey->last.x),
                          fwi_min(survey->ship.y + slice, survey->last.y)};
    int32_t width = box.right - box.left + 1;
    int32_t first = FWI_SURVEY_ORIGIN + box.top * FWI_SURVEY_STRIDE + box.left;
    int32_t shared = slice > SURVEY_FARTHEST_SLICE ? SURVEY_MOST_SHARED
                     : slice > SURVEY_FAR_SLICE    ? SURVEY_FAR_SHARED
                                                   : stride;
    int32_t turn = slice / stride % 2;
    if (slice % shared == 0) {
        memset(survey->peril + first, 0, (size_t)(box.bottom - box.top + 1) * FWI_SURVEY_STRIDE);
        for (int32_t i = 0; i < survey->track_count; i += FWI_SURVEY_CHUNK) {
            survey_stamp_tracks(survey, &survey->tracks[i / FWI_SURVEY_CHUNK],
                                fwi_min(survey->track_count - i, FWI_SURVEY_CHUNK),
                                (float)slice - (float)(shared - 1) / 2, box);
        }
    }
    int32_t fading =
        SURVEY_FADING_WEIGHT * SURVEY_HALF_FADED_SLICE / (SURVEY_HALF_FADED_SLICE + slice);
    int32_t weight = slice <= survey->safe_slices ? 0 : SURVEY_LASTING_WEIGHT + fading;
    int32_t padded = (width + FWI_SURVEY_LANES - 1) / FWI_SURVEY_LANES * FWI_SURVEY_LANES;
    for (int32_t y = box.top, i = first; y <= box.bottom; y++, i += FWI_SURVEY_STRIDE) {
        int16_t *values = survey->values[turn] + i;
        survey_settle_row(survey->values[!turn] + i, survey->peril + i, survey->comfort + i,
                          (int16_t)weight, stride, padded, values);
        values[width] = values[width + 1] = SURVEY_WALLED;
        if (slice < FW_COURSE_POINTS) {
            memcpy(fwi_survey_kept(survey, slice, (fw_cell){box.left, y}), values,
                   (size_t)width * sizeof *values);
        }
    }
}

FWI_INLINE void survey_solve(fwi_survey *survey, int32_t slices) {
    slices = (slices + SURVEY_MOST_SHARED - 1) / SURVEY_MOST_SHARED * SURVEY_MOST_SHARED;
    int32_t end = FWI_SURVEY_ORIGIN + (survey->last.y + 3) * FWI_SURVEY_STRIDE;
    for (int32_t i = 0; i < end; i++) {
        survey->values[0][i] = survey->values[1][i] = SURVEY_WALLED;
    }
    for (int32_t y = 0; y <= survey->last.y; y++) {
        memset(survey->values[1] + FWI_SURVEY_ORIGIN + y * FWI_SURVEY_STRIDE, 0,
               (size_t)(survey->last.x + 1) * sizeof(int16_t));
    }
    for (int32_t slice = slices; slice >= FW_COURSE_POINTS; slice -= 2) {
        survey_solve_slice(survey, slice, 2);
    }
    for (int32_t slice = FW_COURSE_POINTS - 1; slice > 0; slice--) {
        survey_solve_slice(survey, slice, 1);
    }
}

FWI_WIDE static void survey_solve_wide(fwi_survey *survey, int32_t slices) {
    survey_solve(survey, slices);
}

void fwi_survey_solve(fwi_survey *survey, int32_t slices) {
    if (fwi_cpu_is_wide()) {
        survey_solve_wide(survey, slices);
    } else {
        survey_solve(survey, slices);
    }
}
