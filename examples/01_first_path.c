/* The first path: around a wall, and past some mud. */
#include <foewit/path.h>
#include <stdio.h>

int main(void) {
    /* What it costs to enter each cell. 0 is a wall. */
    const uint8_t terrain[3][5] = {{1, 1, 0, 1, 1}, {1, 9, 0, 1, 1}, {1, 1, 1, 1, 1}};
    fw_grid *grid;
    fw_search *search; /* scratch memory, one a thread; the grid is shared */
    fw_grid_create(&(fw_grid_desc){.width = 5, .height = 3, .terrain = (uint8_t *)terrain}, &grid);
    fw_search_create(&(fw_search_desc){.grid = grid}, &search);

    fw_cell cells[16];
    fw_path path = {.cells = cells, .capacity = 16};
    fw_status status = fw_search_find(search, &(fw_query){.start = {0, 0}, .goal = {4, 0}}, &path);
    printf("%s, cost %.2f\n", fw_status_name(status), path.cost);
    for (int i = 0; i < path.count; i++) {
        printf("%d,%d\n", cells[i].x, cells[i].y);
    }
    fw_search_destroy(search);
    fw_grid_destroy(grid);
    return status != FW_OK;
}
