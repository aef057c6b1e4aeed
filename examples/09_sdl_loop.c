/* Foewit in a plain SDL2 loop. A hunter follows the mouse, and a click builds or clears a wall.
 * Given a number, it runs that many frames and reports whether the hunter arrived. */
#include <SDL.h>
#include <foewit/path.h>
#include <stdlib.h>

enum { WIDTH = 32, HEIGHT = 20, TILE = 24, FRAMES_PER_STEP = 4 };

static void fill_cell(SDL_Renderer *renderer, fw_cell cell, int margin, Uint32 rgb) {
    int side = TILE - 2 * margin;
    SDL_SetRenderDrawColor(renderer, rgb >> 16, rgb >> 8 & 0xff, rgb & 0xff, 0xff);
    SDL_RenderFillRect(renderer,
                       &(SDL_Rect){cell.x * TILE + margin, cell.y * TILE + margin, side, side});
}

static void draw(SDL_Renderer *renderer, const fw_grid *grid, const fw_path *path, fw_cell hunter) {
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        fw_cell cell = {i % WIDTH, i / WIDTH};
        fill_cell(renderer, cell, 0,
                  fw_grid_terrain(grid, cell) == FW_BLOCKED ? 0xaab6cc : 0x1e2036);
    }
    for (int i = 0; i < path->count; i++) {
        fill_cell(renderer, path->cells[i], 9, 0xffdf5e);
    }
    fill_cell(renderer, hunter, 3, 0xe8484f);
    SDL_RenderPresent(renderer);
}

static void follow_mouse(fw_grid *grid, fw_cell *prey) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_MOUSEMOTION) {
            *prey = (fw_cell){event.motion.x / TILE, event.motion.y / TILE};
        } else if (event.type == SDL_MOUSEBUTTONDOWN) {
            fw_grid_set(grid, *prey, fw_grid_terrain(grid, *prey) == FW_BLOCKED ? 1 : FW_BLOCKED);
        }
    }
}

int main(int argc, char **argv) {
    SDL_Window *window;
    SDL_Renderer *renderer;
    if (SDL_CreateWindowAndRenderer(WIDTH * TILE, HEIGHT * TILE, 0, &window, &renderer) != 0) {
        SDL_Log("%s", SDL_GetError());
        return 1;
    }
    fw_grid *grid;
    fw_search *search;
    fw_grid_create(&(fw_grid_desc){.width = WIDTH, .height = HEIGHT}, &grid);
    fw_search_create(&(fw_search_desc){.grid = grid}, &search);
    for (int y = 0; y < 12; y++) {
        fw_grid_set(grid, (fw_cell){12, y}, FW_BLOCKED);
    }

    fw_cell hunter = {6, 6}, prey = {18, 6}, cells[WIDTH * HEIGHT];
    long frames = argc > 1 ? strtol(argv[1], NULL, 10) : -1;
    for (long frame = 0; frame != frames && !SDL_QuitRequested(); frame++) {
        follow_mouse(grid, &prey);
        /* A search takes microseconds, so ask every frame. `partial` copes with a prey in
         * a wall. */
        fw_query query = {
            .start = hunter, .goal = prey, .partial = true, .leave_blocked_start = true};
        fw_path path = {.cells = cells, .capacity = WIDTH * HEIGHT};
        fw_search_find(search, &query, &path);
        if (path.count > 1 && frame % FRAMES_PER_STEP == 0) {
            hunter = cells[1];
        }
        draw(renderer, grid, &path, hunter);
        SDL_Delay(16);
    }
    fw_search_destroy(search);
    fw_grid_destroy(grid);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return frames >= 0 && (hunter.x != prey.x || hunter.y != prey.y);
}
