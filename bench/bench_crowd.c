/* A crowd, a fifth of it 2x2, chases a target among walls and mud while blasts change the map. A
 * frame's time includes the blast, all work on fields, every step, and reading the agents back. */
#include "bench.h"

#include "foewit/crowd.h"
#include "foewit/random.h"

#include <libtcod/path.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WALL = FW_BLOCKED, FLOOR = 1, MUD = 3, SIZES = 2, BIG_ONE_IN = 5 };
enum { BLAST_FRAMES = 30, BLAST_RADIUS = 3, BLAST_SIDE = 2 * BLAST_RADIUS + 1 };
enum { TARGET_FRAMES = 4, VAULT_RADIUS = 6, MOST_FRAMES = 1000 };

/* libtcod cannot slice a field, so it rebuilds its two as often as the crowd gets through
 * its own. */
enum { PEER_REFRESH_FRAMES = 16 };

/* The target paces a square about the middle of the map. */
typedef enum haunt { IN_THE_OPEN, ON_A_WALL, SEALED_IN, HAUNTS } haunt;
static const char *const haunt_names[HAUNTS] = {"reachable", "on a wall", "sealed in"};

typedef struct scene {
    int32_t side, count, frames, runs;
    haunt where;
    fw_random random;
    fw_grid *grid;
    fw_crowd *crowd;
    fw_crowd_id *ids;
    fw_crowd_state *states;
} scene;

static void *allocate(size_t count, size_t size) {
    void *block = calloc(count, size);
    bench_require(block ? FW_OK : FW_OUT_OF_MEMORY, "allocate");
    return block;
}

static int32_t beat_radius(const scene *s) {
    return s->where == SEALED_IN ? VAULT_RADIUS - 2 : s->side / 8;
}

static fw_cell on_square(const scene *s, int32_t radius, int32_t steps) {
    int32_t along = steps % (2 * radius) - radius, middle = s->side / 2;
    const fw_cell edges[] = {
        {along, -radius}, {radius, along}, {-along, radius}, {-radius, -along}};
    fw_cell offset = edges[steps / (2 * radius) % 4];
    return (fw_cell){middle + offset.x, middle + offset.y};
}

static fw_cell target_at(const scene *s, int32_t frame) {
    return on_square(s, beat_radius(s), frame / TARGET_FRAMES);
}

static fw_cell random_cell(scene *s, int32_t margin) {
    int32_t x = fw_random_between(&s->random, margin, s->side - 1 - margin);
    return (fw_cell){x, fw_random_between(&s->random, margin, s->side - 1 - margin)};
}

/* The ground that the target's haunt needs at a cell, or else `usual`. */
static uint8_t ground_at(const scene *s, fw_cell cell, uint8_t usual) {
    int32_t x = abs(cell.x - s->side / 2), y = abs(cell.y - s->side / 2), ring = x > y ? x : y;
    if (s->where == SEALED_IN) {
        return ring < VAULT_RADIUS ? FLOOR : ring == VAULT_RADIUS ? WALL : usual;
    }
    return ring != beat_radius(s) ? usual : s->where == ON_A_WALL ? WALL : FLOOR;
}

static void make_map(scene *s) {
    const int32_t longest = 12, cells_per_patch = 100;
    size_t cells = (size_t)s->side * (size_t)s->side;
    uint8_t *terrain = memset(allocate(cells, 1), FLOOR, cells);
    for (int32_t patch = 0; patch < s->side * s->side / cells_per_patch; patch++) {
        fw_cell corner = random_cell(s, 0);
        int32_t length = fw_random_between(&s->random, 3, longest);
        int32_t breadth = patch % 3 ? fw_random_between(&s->random, 1, 3) : length / 2 + 1;
        for (int32_t i = 0; i < length * breadth; i++) {
            int32_t x = corner.x + (patch % 2 ? i % length : i / length);
            int32_t y = corner.y + (patch % 2 ? i / length : i % length);
            terrain[y % s->side * s->side + x % s->side] = patch % 3 ? WALL : MUD;
        }
    }
    for (int32_t i = 0; i < s->side * s->side; i++) {
        terrain[i] = ground_at(s, (fw_cell){i % s->side, i / s->side}, terrain[i]);
    }
    const fw_movement classes[SIZES] = {{.size = 1}, {.size = 2}};
    fw_grid_desc desc = {s->side, s->side, terrain, .classes = classes, .class_count = SIZES};
    bench_require(fw_grid_create(&desc, &s->grid), "grid");
    free(terrain);
}

static void open_scene(scene *s) {
    s->random = fw_random_seed(1);
    make_map(s);
    s->ids = allocate((size_t)s->count, sizeof *s->ids);
    s->states = allocate((size_t)s->count, sizeof *s->states);
    bench_require(fw_crowd_create(&(fw_crowd_desc){s->grid, .capacity = s->count}, &s->crowd),
                  "crowd");
    for (int32_t i = 0; i < s->count;) {
        fw_crowd_agent agent = {random_cell(s, 1), .movement = i % BIG_ONE_IN == 0};
        bool in_vault = ground_at(s, agent.cell, MUD) != MUD;
        i += !in_vault && fw_crowd_add(s->crowd, &agent, &s->ids[i]) == FW_OK;
    }
    bench_require(fw_crowd_get(s->crowd, s->ids, s->count, s->states), "get");
}

static void close_scene(scene *s) {
    fw_crowd_destroy(s->crowd);
    fw_grid_destroy(s->grid);
    free(s->ids);
    free(s->states);
}

/* Leaves a muddy crater, and a heap of rubble in its middle on whoever stood there. */
static void blast(scene *s, int32_t frame) {
    if (frame % BLAST_FRAMES != BLAST_FRAMES - 1) {
        return;
    }
    fw_cell middle = random_cell(s, BLAST_RADIUS), cells[BLAST_SIDE * BLAST_SIDE];
    uint8_t terrain[BLAST_SIDE * BLAST_SIDE];
    for (int32_t i = 0; i < BLAST_SIDE * BLAST_SIDE; i++) {
        int32_t x = i % BLAST_SIDE - BLAST_RADIUS, y = i / BLAST_SIDE - BLAST_RADIUS;
        cells[i] = (fw_cell){middle.x + x, middle.y + y};
        terrain[i] = ground_at(s, cells[i], abs(x) + abs(y) <= 1 ? WALL : MUD);
    }
    bench_require(fw_grid_set_many(s->grid, cells, terrain, BLAST_SIDE * BLAST_SIDE), "blast");
}

static double mean_distance(const scene *s, int32_t frame) {
    double sum = 0;
    for (int32_t i = 0; i < s->count; i++) {
        sum += fw_grid_distance(s->grid, s->states[i].agent.cell, target_at(s, frame));
    }
    return sum / s->count;
}

static int32_t least_distance(const scene *s, int32_t frame) {
    int32_t least = s->side;
    for (int32_t i = 0; i < s->count; i++) {
        int32_t distance = fw_grid_distance(s->grid, s->states[i].agent.cell, target_at(s, frame));
        least = distance < least ? distance : least;
    }
    return least;
}

static void play_frame(scene *s, int32_t frame) {
    bench_require(fw_crowd_set_goal(s->crowd, 0, &(fw_crowd_goal){target_at(s, frame), 1}), "goal");
    bench_require(fw_crowd_step(s->crowd), "step");
    bench_require(fw_crowd_get(s->crowd, s->ids, s->count, s->states), "get");
}

/* ---- The same scene on libtcod's fields. Agents step downhill into empty cells, or wait. ---- */

typedef struct peer_class {
    int32_t side;
    uint8_t *costs;
    TCOD_dijkstra_t field;
} peer_class;

typedef struct peer {
    peer_class classes[SIZES];
    bool *taken;
    double *rest; /* by agent: frames until its next step */
} peer;

/* The field spreads from the target, so an agent takes each step the other way. */
static float peer_step_cost(int x, int y, int to_x, int to_y, void *user) {
    const peer_class *class = user;
    const uint8_t *row = &class->costs[(ptrdiff_t)y * class->side],
                  *to_row = &class->costs[(ptrdiff_t)to_y * class->side];
    bool open = to_row[to_x] && (x == to_x || y == to_y || (row[to_x] && to_row[x]));
    return !open ? 0 : row[x] ? (float)row[x] : 1;
}

/* Marks a body's cells, and says whether any was taken before. */
static bool peer_cover(const scene *s, peer *host, const fw_crowd_agent *agent, const bool *mark) {
    bool taken = false;
    for (int32_t i = 0, size = agent->movement + 1; i < size * size; i++) {
        bool *cell = &host->taken[(agent->cell.y + i / size) * s->side + agent->cell.x + i % size];
        taken |= *cell;
        *cell = mark ? *mark : *cell;
    }
    return taken;
}

static void peer_move(const scene *s, peer *host, int32_t index) {
    fw_crowd_agent *agent = &s->states[index].agent, trial = *agent;
    TCOD_dijkstra_t field = host->classes[agent->movement].field;
    fw_cell from = agent->cell, around[8];
    float least = TCOD_dijkstra_get_distance(field, from.x, from.y);
    double paid = 0;
    peer_cover(s, host, agent, &(bool){false});
    for (int32_t i = fw_grid_neighbors(s->grid, from, around); i-- > 0;) {
        trial.cell = around[i];
        float distance = TCOD_dijkstra_get_distance(field, trial.cell.x, trial.cell.y);
        double cost = distance >= 0 && distance < least
                          ? fw_grid_step_cost(s->grid, trial.movement, from, trial.cell)
                          : 0;
        if (cost > 0 && !peer_cover(s, host, &trial, NULL)) {
            least = distance;
            *agent = trial;
            paid = cost;
        }
    }
    host->rest[index] = paid > 0 ? host->rest[index] + paid : 0;
    peer_cover(s, host, agent, &(bool){true});
}

static void play_peer_frame(scene *s, int32_t frame, peer *host) {
    for (int32_t c = 0; c < SIZES && frame % PEER_REFRESH_FRAMES == 0; c++) {
        TCOD_dijkstra_compute(host->classes[c].field, target_at(s, frame).x, target_at(s, frame).y);
    }
    for (int32_t i = 0; i < s->count; i++) {
        if (--host->rest[i] <= 0) {
            peer_move(s, host, i);
        }
    }
}

/* The peer is not charged for keeping its maps of costs up to date. */
static void update_peer(const scene *s, peer *host) {
    for (int32_t c = 0; c < SIZES; c++) {
        for (int32_t i = 0; i < s->side * s->side; i++) {
            host->classes[c].costs[i] =
                (uint8_t)fw_grid_cost(s->grid, c, (fw_cell){i % s->side, i / s->side});
        }
    }
}

static void open_peer(const scene *s, peer *host) {
    size_t cells = (size_t)s->side * (size_t)s->side;
    host->taken = allocate(cells, sizeof *host->taken);
    host->rest = allocate((size_t)s->count, sizeof *host->rest);
    for (peer_class *class = host->classes; class < host->classes + SIZES; class ++) {
        *class = (peer_class){
            s->side, allocate(cells, 1),
            TCOD_dijkstra_new_using_function(s->side, s->side, peer_step_cost, class, 1.41f)};
    }
    for (int32_t i = 0; i < s->count; i++) {
        peer_cover(s, host, &s->states[i].agent, &(bool){true});
    }
}

static void close_peer(peer *host) {
    for (int32_t c = 0; c < SIZES; c++) {
        TCOD_dijkstra_delete(host->classes[c].field);
        free(host->classes[c].costs);
    }
    free(host->taken);
    free(host->rest);
}

/* ---- Measuring ---- */

typedef struct result {
    double mean, worst; /* ms a frame */
    double first, last; /* the mean distance from the target, in cells */
    double nearest;     /* the least distance at the end */
} result;

static void play(scene *s, peer *host, double *times, result *found) {
    found->first = mean_distance(s, 0);
    for (int32_t frame = 0; frame < s->frames; frame++) {
        if (host && frame % PEER_REFRESH_FRAMES == 0) {
            update_peer(s, host);
        }
        double start = bench_seconds();
        blast(s, frame);
        if (host) {
            play_peer_frame(s, frame, host);
        } else {
            play_frame(s, frame);
        }
        double time = (bench_seconds() - start) * 1e3;
        times[frame] = times[frame] > 0 && times[frame] < time ? times[frame] : time;
    }
    found->last = mean_distance(s, s->frames);
    found->nearest = least_distance(s, s->frames);
}

/* Every run does the same work, so the least time of a frame leaves out only the
 * machine's noise. */
static result measure(scene s, bool with_peer) {
    double times[MOST_FRAMES] = {0};
    result found = {0};
    for (int32_t run = 0; run < s.runs; run++) {
        open_scene(&s);
        if (with_peer) {
            peer host;
            open_peer(&s, &host);
            play(&s, &host, times, &found);
            close_peer(&host);
        } else {
            play(&s, NULL, times, &found);
        }
        close_scene(&s);
    }
    for (int32_t frame = 0; frame < s.frames; frame++) {
        found.mean += times[frame] / s.frames;
        found.worst = times[frame] > found.worst ? times[frame] : found.worst;
    }
    bench_require(found.last < found.first / 2 ? FW_OK : FW_PARTIAL, "closing on the target");
    return found;
}

static void report(scene s, bool with_peer) {
    char title[128];
    snprintf(title, sizeof title, "%d agents on %dx%d for %d frames, target %s", s.count, s.side,
             s.side, s.frames, haunt_names[s.where]);
    bench_heading(title);
    result ours = measure(s, false);
    if (with_peer) {
        result theirs = measure(s, true);
        bench_ratio("mean frame", ours.mean, "libtcod", theirs.mean, "ms");
        bench_ratio("worst frame", ours.worst, "libtcod", theirs.worst, "ms");
        bench_figure("libtcod's mean distance at the end", theirs.last, "cells");
    } else {
        bench_figure("mean frame", ours.mean, "ms");
        bench_figure("worst frame", ours.worst, "ms");
    }
    bench_figure("mean distance at the start", ours.first, "cells");
    bench_figure("mean distance at the end", ours.last, "cells");
    bench_figure("nearest agent at the end", ours.nearest, "cells");
}

int main(void) {
    for (haunt where = IN_THE_OPEN; where < HAUNTS; where++) {
        /* libtcod's fields lead nowhere when the target is sealed in. */
        report((scene){256, 200, .frames = 480, .runs = 3, .where = where}, where == IN_THE_OPEN);
    }
    for (haunt where = IN_THE_OPEN; where < HAUNTS; where++) {
        report((scene){1024, 10000, .frames = 1000, .runs = 1, .where = where}, false);
    }
    return 0;
}
