/* A crowd: two teams, each with a 2x2 giant, trade rooms through a door that is two cells wide. */
#include <foewit/crowd.h>
#include <stdio.h>

enum { WIDTH = 25, HEIGHT = 8, TEAM = 7, AGENTS = 2 * TEAM };

static void show(const fw_grid *grid, const fw_crowd *crowd, int tick) {
    printf("tick %d\n", tick);
    for (fw_cell cell = {0, 0}; cell.y < HEIGHT; cell.y++) {
        for (cell.x = 0; cell.x < WIDTH; cell.x++) {
            fw_crowd_id id = fw_crowd_at(crowd, cell);
            fw_crowd_state state;
            if (fw_crowd_get(crowd, &id, 1, &state) == FW_OK) {
                putchar((state.agent.movement ? "AB" : "ab")[state.agent.group]);
            } else {
                putchar(fw_grid_terrain(grid, cell) == FW_BLOCKED ? '#' : '.');
            }
        }
        putchar('\n');
    }
}

int main(void) {
    /* An agent's size comes from its movement class. */
    const fw_movement classes[] = {{.size = 1}, {.size = 2}};
    fw_grid *grid;
    fw_grid_create(&(fw_grid_desc){WIDTH, HEIGHT, .classes = classes, .class_count = 2}, &grid);
    for (int y = 0; y < HEIGHT; y++) {
        fw_grid_set(grid, (fw_cell){WIDTH / 2, y}, y == 3 || y == 4 ? 1 : FW_BLOCKED);
    }

    fw_crowd *crowd;
    fw_crowd_create(&(fw_crowd_desc){.grid = grid, .capacity = AGENTS, .group_count = 2}, &crowd);
    fw_crowd_id ids[AGENTS];
    for (int i = 0; i < AGENTS; i++) {
        int team = i / TEAM, row = i % TEAM;
        fw_crowd_agent agent = {.cell = {team ? WIDTH - 2 : 0, row},
                                .movement = row == TEAM - 1,
                                .group = team,
                                .speed = 0.5f}; /* a cell every two ticks */
        fw_crowd_add(crowd, &agent, &ids[i]);
    }
    fw_crowd_set_goal(crowd, 0, &(fw_crowd_goal){.cell = {WIDTH - 3, 4}});
    fw_crowd_set_goal(crowd, 1, &(fw_crowd_goal){.cell = {2, 4}});

    int tick = 0, busy = AGENTS;
    for (; busy > 0 && tick < 1000; tick++) {
        if (tick % 30 == 0) {
            show(grid, crowd, tick);
        }
        fw_crowd_step(crowd);

        /* A game would draw each agent at its state's `center`. */
        fw_crowd_state states[AGENTS];
        fw_crowd_get(crowd, ids, AGENTS, states);
        busy = 0;
        for (int i = 0; i < AGENTS; i++) {
            busy += states[i].activity == FW_CROWD_MOVING || states[i].activity == FW_CROWD_WAITING;
        }
    }
    show(grid, crowd, tick);
    fw_crowd_destroy(crowd);
    fw_grid_destroy(grid);
    return busy;
}
