#include "map_files.h"

#include <math.h>

enum { PICTURE_SIDE = 1024, LARGEST_CELL = 40, NARROWEST_PICTURE = 480, CAPTION_HEIGHT = 28 };

int cli_load_map(const char *path, const char *legend, bool allow_unmarked, fw_map **map) {
    fw_error error;
    fw_legend *loaded = NULL;
    fw_status status =
        legend ? fw_legend_load(&(fw_source){.name = legend}, NULL, &loaded, &error) : FW_OK;
    if (status == FW_OK) {
        fw_map_options options = {.legend = loaded, .allow_unmarked = allow_unmarked};
        status = fw_map_load(&(fw_source){.name = path}, &options, map, &error);
    }
    fw_legend_destroy(loaded);
    return status == FW_OK ? EXIT_OK : cli_fail("%s", error.message);
}

int cli_begin_map_picture(const fw_grid *grid, const char *caption, fw_draw_list **list) {
    fw_vec2 extent = fw_grid_extent(grid);
    float scale = fminf(PICTURE_SIDE / fmaxf(extent.x, extent.y), LARGEST_CELL);
    scale = scale > 1 ? floorf(scale) : scale; /* whole pixels leave no seams between rows */
    fw_draw_list_desc picture = {.width = fmaxf(ceilf(extent.x * scale), NARROWEST_PICTURE),
                                 .height = ceilf(extent.y * scale) + CAPTION_HEIGHT};
    fw_status status = fw_draw_list_create(&picture, list);
    if (status != FW_OK) {
        return cli_fail("%s", fw_status_name(status));
    }
    fw_draw_rect(*list, (fw_rect){0, 0, picture.width, picture.height}, 0xffffffff);
    fw_draw_text(*list, (fw_vec2){8, picture.height - CAPTION_HEIGHT / 2.0f}, 14, FW_ALIGN_LEFT,
                 0x2e3440ff, caption);
    fw_draw_push_view(*list, &(fw_view){.scale = scale});
    return EXIT_OK;
}
