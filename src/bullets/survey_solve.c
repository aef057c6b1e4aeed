/* Dynamic programming over the survey's lattice, backward in time: a point's value is its own cost
 * in that slice, plus the least value among it and its four neighbours in the next. */
#include "bullets/marks.h"
#include "bullets/survey.h"

enum {
    SURVEY_WALLED = INT16_MAX,
    SURVEY_DOOMED = 28000, /* values stop here, which leaves room to add one more slice */
    /* Peril counts for less as the forecast grows unsure. */
    SURVEY_LASTING_WEIGHT = 30,
    SURVEY_FADING_WEIGHT = 60,
    SURVEY_HALF_FADED_SLICE = 20,
    /* Later slices share their stamps, in twos and then in fours. */
    SURVEY_SINGLE_SLICES = 32,
    SURVEY_PAIRED_SLICES = 64,
    SURVEY_MOST_SHARED = 4,
};

typedef struct survey_box {
    int32_t left, top, right, bottom; /* all included */
} survey_box;

FWI_INLINE void survey_stamp(fwi_survey *survey, float x, float y, int32_t size) {
    const int32_t to_corner = FWI_SURVEY_STAMP - (FWI_SURVEY_STAMP / 2 - 1);
    uint32_t fine_x = (uint32_t)(int32_t)((x + (float)to_corner) * FWI_SURVEY_OFFSETS);
    uint32_t fine_y = (uint32_t)(int32_t)((y + (float)to_corner) * FWI_SURVEY_OFFSETS);
    const uint64_t *stamp =
        survey->stamps[size][fine_y % FWI_SURVEY_OFFSETS][fine_x % FWI_SURVEY_OFFSETS];
    uint8_t *row = survey->peril + fine_y / FWI_SURVEY_OFFSETS * FWI_SURVEY_STRIDE +
                   fine_x / FWI_SURVEY_OFFSETS;
    for (int i = 0; i < FWI_SURVEY_STAMP; i++, row += FWI_SURVEY_STRIDE) {
        uint64_t peril;
        memcpy(&peril, row, sizeof peril);
        peril |= stamp[i];
        memcpy(row, &peril, sizeof peril);
    }
}

FWI_INLINE void survey_stamp_tracks(fwi_survey *survey, const fwi_survey_tracks *tracks,
                                    int32_t count, float time, survey_box box) {
    const float overhang = (FWI_SURVEY_STAMP - 1) / 2.0f;
    fw_vec2 center = {(float)(box.left + box.right) / 2, (float)(box.top + box.bottom) / 2};
    fw_vec2 half = {center.x - (float)box.left + overhang, center.y - (float)box.top + overhang};
    float x[FWI_SURVEY_CHUNK], y[FWI_SURVEY_CHUNK];
    uint8_t marks[FWI_SURVEY_CHUNK + FWI_MARK_GROUP];
    int32_t inside[FWI_SURVEY_CHUNK];
    for (int32_t i = 0; i < count; i++) {
        x[i] = tracks->x[i] + tracks->vx[i] * time;
        y[i] = tracks->y[i] + tracks->vy[i] * time;
        marks[i] = (fabsf(x[i] - center.x) < half.x) & (fabsf(y[i] - center.y) < half.y);
    }
    count = fwi_list_marks(marks, count, inside);
    for (int32_t k = 0; k < count; k++) {
        survey_stamp(survey, x[inside[k]], y[inside[k]], tracks->size[inside[k]]);
    }
}

FWI_INLINE int16_t survey_less(int16_t a, int16_t b) {
    return a < b ? a : b;
}

FWI_INLINE void survey_settle_row(const int16_t *restrict later, const uint8_t *restrict peril,
                                  const uint8_t *restrict comfort, int16_t weight, int32_t count,
                                  int16_t *restrict values) {
    for (int32_t i = 0; i < count; i++) {
        int16_t across = survey_less(later[i - 1], later[i + 1]);
        int16_t along = survey_less(later[i - FWI_SURVEY_STRIDE], later[i + FWI_SURVEY_STRIDE]);
        int16_t least =
            survey_less(survey_less(across, along), survey_less(later[i], SURVEY_DOOMED));
        values[i] = (int16_t)(least + peril[i] * weight + comfort[i]);
    }
}

/* Only the points that the ship can have reached by this slice are solved. */
FWI_INLINE void survey_solve_slice(fwi_survey *survey, int32_t slice) {
    survey_box box = {fwi_max(survey->ship.x - slice, 0), fwi_max(survey->ship.y - slice, 0),
                      fwi_min(survey->ship.x + slice, survey->last.x),
                      fwi_min(survey->ship.y + slice, survey->last.y)};
    int32_t width = box.right - box.left + 1;
    int32_t first = FWI_SURVEY_ORIGIN + box.top * FWI_SURVEY_STRIDE + box.left;
    int32_t shared = slice <= SURVEY_SINGLE_SLICES   ? 1
                     : slice <= SURVEY_PAIRED_SLICES ? 2
                                                     : SURVEY_MOST_SHARED;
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
        int16_t *values = survey->values[slice % 2] + i;
        survey_settle_row(survey->values[(slice + 1) % 2] + i, survey->peril + i,
                          survey->comfort + i, (int16_t)weight, padded, values);
        values[width] = SURVEY_WALLED;
        if (slice < FW_COURSE_POINTS) {
            memcpy(fwi_survey_kept(survey, slice, (fw_cell){box.left, y}), values,
                   (size_t)width * sizeof *values);
        }
    }
}

FWI_INLINE void survey_solve(fwi_survey *survey, int32_t slices) {
    slices = (slices + SURVEY_MOST_SHARED - 1) / SURVEY_MOST_SHARED * SURVEY_MOST_SHARED;
    int32_t end = FWI_SURVEY_ORIGIN + (survey->last.y + 2) * FWI_SURVEY_STRIDE;
    for (int32_t i = 0; i < end; i++) {
        survey->values[0][i] = survey->values[1][i] = SURVEY_WALLED;
    }
    for (int32_t y = 0; y <= survey->last.y; y++) {
        memset(survey->values[(slices + 1) % 2] + FWI_SURVEY_ORIGIN + y * FWI_SURVEY_STRIDE, 0,
               (size_t)(survey->last.x + 1) * sizeof(int16_t));
    }
    for (int32_t slice = slices; slice > 0; slice--) {
        survey_solve_slice(survey, slice);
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
