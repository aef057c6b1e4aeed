/* An enemy that finds its way across platforms, by the same keys that a player would press. */
#include <foewit/platform_nav.h>

#include <stdio.h>

enum { WIDTH = 24, HEIGHT = 8, TILE = 32 };

int main(void) {
    char picture[HEIGHT][WIDTH + 1] = {
        "                        ", "                        ", "                   ==== ",
        "                        ", "            ###         ", "                        ",
        "      ##                ", "#########     ##########",
    };

    /* The level reads our own tiles, through a table that gives the shape of each. */
    const uint8_t shapes[256] = {['#'] = FW_TILE_SOLID, ['='] = FW_TILE_ONE_WAY};
    uint8_t tiles[WIDTH * HEIGHT];
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        tiles[i] = (uint8_t)picture[i / WIDTH][i % WIDTH];
    }
    fw_level level = {tiles, shapes, WIDTH, HEIGHT, TILE, .walled = true};

    /* The graph holds the jumps that a character of this size and gait can really make. */
    fw_gait gait = fw_gait_default();
    fw_nav_graph *graph;
    fw_nav_search *search;
    fw_nav_graph_desc desc = {.level = &level, .gait = &gait, .size = {24, 32}};
    if (fw_nav_graph_create(&desc, &graph) != FW_OK) {
        return 1;
    }
    fw_status status = fw_nav_search_create(&(fw_nav_search_desc){.graph = graph}, &search);

    /* Each tick: aim at the player, ask for an input, and move. */
    fw_character enemy = {.body.box = fw_box_from_rect((fw_rect){4, 6 * TILE, 24, 32})};
    fw_nav_pilot pilot = {0};
    fw_cell player = {21, 1};
    int ticks = 0;
    for (status = status == FW_OK ? FW_PENDING : status; status == FW_PENDING; ticks++) {
        uint8_t input;
        fw_nav_search_aim(search, &(fw_nav_goal){.cell = player});
        status = fw_nav_search_follow(search, &pilot, &enemy, &input);
        fw_character_step(&level, &gait, &enemy, input);

        fw_rect box = fw_box_to_rect(enemy.body.box);
        int row = (int)(box.y + box.height / 2) / TILE;
        char *cell = &picture[row > 0 ? row : 0][(int)(box.x + box.width / 2) / TILE];
        if (*cell == ' ') {
            *cell = '.';
        }
    }

    picture[player.y][player.x] = '@';
    for (int y = 0; y < HEIGHT; y++) {
        puts(picture[y]);
    }
    printf("%s after %d ticks\n", fw_status_name(status), ticks);
    fw_nav_search_destroy(search);
    fw_nav_graph_destroy(graph);
    return status != FW_OK;
}
