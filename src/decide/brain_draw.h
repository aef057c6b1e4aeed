/* Diagrams as outlines, which stay legible in a narrow panel: a row for each state, transition or
 * node. */
#ifndef FOEWIT_DECIDE_BRAIN_DRAW_H
#define FOEWIT_DECIDE_BRAIN_DRAW_H

#include "decide/agents.h"

enum { FWI_DIAGRAM_MAX_ROWS = 256, FWI_DIAGRAM_TEXT_SIZE = 200 };

static const fw_color fwi_diagram_lit = 0xffdf5eff, fwi_diagram_ink = 0xf6f4eeff,
                      fwi_diagram_dim = 0xaab6ccff, fwi_diagram_faint = 0x66728fff,
                      fwi_diagram_box = 0x363d5aff, fwi_diagram_dark = 0x12101eff,
                      fwi_diagram_taken = 0x5cd8f0ff, fwi_diagram_good = 0x6cc553ff,
                      fwi_diagram_bad = 0xe8484fff;

typedef enum fwi_diagram_detail {
    FWI_DIAGRAM_ALL,
    FWI_DIAGRAM_ACTIVE_RULES, /* every part, but only the transitions of active states */
    FWI_DIAGRAM_ACTIVE_PARTS, /* and only the children of active parts */
} fwi_diagram_detail;

typedef struct fwi_diagram_row {
    int32_t part, depth;
    int32_t transition; /* or -1 for the part itself */
    /* A row has a label and a note, unless they were too long together and each got a row. */
    bool omits_label, omits_note;
} fwi_diagram_row;

typedef struct fwi_diagram {
    const fw_brain *brain;
    const fwi_agent *state;
    fw_draw_list *list;
    fw_rect area;
    fwi_diagram_detail detail;
    fwi_diagram_row rows[FWI_DIAGRAM_MAX_ROWS];
    int32_t count, room; /* rows kept, and the most that fit */
    int32_t seen, first; /* rows met, kept or not, and the first of them to keep */
    int32_t leaf_row;    /* among those met: the agent's first leaf */
    int32_t deepest;
    /* In pixels: the height of a row and of its text, a level's indent, and the room for arrows. */
    float row, font, indent, gutter;
} fwi_diagram;

static inline bool fwi_diagram_is_active(const fwi_diagram *picture, int32_t part) {
    return picture->brain->engine->is_active(picture->brain, picture->state, part);
}

static inline float fwi_diagram_middle(const fwi_diagram *picture, int32_t row) {
    return picture->area.y + picture->row * (row + 0.5f);
}

static inline float fwi_diagram_left(const fwi_diagram *picture, int32_t row) {
    return picture->area.x + picture->indent * picture->rows[row].depth;
}

/* An estimate on the wide side. */
float fwi_diagram_width(const char *text, float size);

/* Draws as much of `text` as fits in `room`, and returns its width. */
float fwi_diagram_label(const fwi_diagram *picture, fw_vec2 at, float room, float size,
                        fw_align align, fw_color color, const char *text);

/* Splits crowded rows in two, for as long as rows stay easy to read. */
void fwi_diagram_wrap(fwi_diagram *picture,
                      bool (*is_crowded)(const fwi_diagram *picture, int32_t row));

void fwi_diagram_chart(fwi_diagram *picture);
void fwi_diagram_tree(fwi_diagram *picture);

#endif
