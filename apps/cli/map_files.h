/* What the commands that take a map share. */
#ifndef APPS_CLI_MAP_FILES_H
#define APPS_CLI_MAP_FILES_H

#include "cli.h"

#include "foewit/formats/map.h"

/* These return an exit code. `legend` is a path, or NULL for the plain one. */
int cli_load_map(const char *path, const char *legend, bool allow_unmarked, fw_map **map);

/* Starts a picture that fits the grid, with a view of one unit a cell and a caption below. */
int cli_begin_map_picture(const fw_grid *grid, const char *caption, fw_draw_list **list);

#endif
