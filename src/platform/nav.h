/* The inside of the navigation graph. Lengths are subpixels unless they are floats. */
#ifndef FOEWIT_PLATFORM_NAV_INTERNAL_H
#define FOEWIT_PLATFORM_NAV_INTERNAL_H

#include "foewit/platform_nav.h"
#include "platform/scene.h"

enum {
    FWI_NAV_NONE = -1,
    FWI_NAV_NO_FLOOR = INT32_MIN,
    FWI_NAV_MAX_RANGE = 64, /* columns or rows that one edge can span */
    FWI_NAV_MAX_TICKS = 600,
};

/* One for every cell, column after column, each from row -1 down. */
typedef struct fwi_nav_node {
    int32_t floor;    /* where the feet rest, or FWI_NAV_NO_FLOOR */
    int32_t walks[2]; /* the node that a walk reaches to the left, and to the right */
    int32_t first_out, first_in;
} fwi_nav_node;

typedef struct fwi_nav_arc {
    fw_nav_edge edge;
    int32_t from, to;
    int32_t next_out; /* in order of `to`, so that a repair leaves no trace */
    int32_t next_in;  /* or the next free one */
} fwi_nav_arc;

/* The cells from one corner to the other, both included. */
typedef struct fwi_nav_area {
    fw_cell first, last;
} fwi_nav_area;

struct fw_nav_graph {
    fw_allocator allocator;
    fwi_scene scene; /* over the two copies below */
    uint8_t *tiles;
    fw_platform *platforms;
    fw_gait gait;
    float top_speed;
    float braking;         /* 1 / (2 * acceleration) */
    uint8_t fastest;       /* FW_INPUT_SPRINT, unless that is slower */
    int32_t width, height; /* of the character */
    int32_t rows;          /* of nodes */
    int32_t range;         /* no flight strays more columns than this from its target */
    int32_t above, below;  /* nor its feet more rows than these */
    int32_t climb;         /* more rows than any jump rises */
    fwi_nav_node *nodes;
    fwi_nav_arc *arcs;
    size_t arc_count, arc_capacity;
    int32_t free_arc;
    fwi_nav_area dirty; /* holds the tiles that the edges do not reflect yet */
    uint64_t revision;
};

static inline int32_t fwi_nav_index(const fw_nav_graph *graph, fw_cell cell) {
    return cell.x * graph->rows + cell.y + 1;
}

static inline fw_cell fwi_nav_cell(const fw_nav_graph *graph, int32_t index) {
    return (fw_cell){index / graph->rows, index % graph->rows - 1};
}

/* NULL unless the character can stand there. */
static inline fwi_nav_node *fwi_nav_node_at(const fw_nav_graph *graph, fw_cell cell) {
    if (cell.x < 0 || cell.x >= graph->scene.level.width || cell.y < -1 ||
        cell.y >= graph->scene.level.height) {
        return NULL;
    }
    fwi_nav_node *node = &graph->nodes[fwi_nav_index(graph, cell)];
    return node->floor == FWI_NAV_NO_FLOOR ? NULL : node;
}

/* The left side of a character in the middle of a column. */
static inline int32_t fwi_nav_left(const fw_nav_graph *graph, int32_t column) {
    return column * graph->scene.tile + (graph->scene.tile - graph->width) / 2;
}

static inline uint8_t fwi_nav_toward(const fw_nav_graph *graph, int32_t sign) {
    return graph->fastest | (sign < 0 ? FW_INPUT_LEFT : FW_INPUT_RIGHT);
}

/* Whether the tile under a node is all that holds the character up there. */
static inline bool fwi_nav_is_plain(const fw_nav_graph *graph) {
    return graph->width < graph->scene.tile && graph->scene.level.platform_count == 0;
}

/* Off plain ground, a character has arrived when it is nearer to a spot than this. */
static inline int32_t fwi_nav_hair(const fw_nav_graph *graph) {
    return fwi_subpixels(graph->gait.acceleration) + 1;
}

/* The cell must be a node. */
fw_character fwi_nav_stand(const fw_nav_graph *graph, fw_cell cell);

/* The input that brings a character to rest in the middle of a column soonest. */
uint8_t fwi_nav_steer_to(const fw_nav_graph *graph, const fw_character *character, int32_t column);

/* FW_PENDING while an edge is being flown, then FW_OK or FW_UNREACHABLE. */
fw_status fwi_nav_progress(const fw_nav_graph *graph, const fw_nav_edge *edge, int32_t tick,
                           const fw_character *character);

typedef struct fwi_nav_flight {
    bool landed;
    bool bumped;  /* its head, on the way */
    bool perched; /* it ended on higher ground, from which the graph goes on */
    bool brushed; /* against anything but the ground */
    int32_t ticks;
} fwi_nav_flight;

/* Rehearses an edge between two nodes with the real controller. */
fwi_nav_flight fwi_nav_fly(const fw_nav_graph *graph, const fw_nav_edge *edge, fw_character start);

/* Steering stops within half a step of a spot: whether an edge lands from there on both sides. */
bool fwi_nav_has_margin(const fw_nav_graph *graph, const fw_nav_edge *edge,
                        const fw_character *start);

/* Whether a column has another floor just above or below this cell, as where a slope runs under a
 * plank. A walk to the cell may then end on the wrong one. */
static inline bool fwi_nav_forks(const fw_nav_graph *graph, fw_cell cell) {
    return fwi_nav_node_at(graph, (fw_cell){cell.x, cell.y - 1}) ||
           fwi_nav_node_at(graph, (fw_cell){cell.x, cell.y + 1});
}

/* How long the highest jump lasts if it lands `rise` pixels higher; negative if it cannot. */
float fwi_nav_air_ticks(const fw_gait *gait, float rise);

/* Tries the ways of getting from `edge->from` to `edge->to`, and fills in the first that works.
 * With `start` NULL it must work from rest, and also from as near to there as steering can get. */
fwi_nav_flight fwi_nav_find_way(const fw_nav_graph *graph, fw_nav_edge *edge,
                                const fw_character *start);

bool fwi_nav_add_edge(fw_nav_graph *graph, const fw_nav_edge *edge);

/* The three passes of a build, each of which needs the last one done for the cells around. */
void fwi_nav_find_floor(fw_nav_graph *graph, fw_cell cell);
void fwi_nav_find_walks(fw_nav_graph *graph, fw_cell cell);
bool fwi_nav_find_arrivals(fw_nav_graph *graph, fw_cell target);

#endif
