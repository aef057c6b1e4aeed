/* Reads the input as a legend, with and without a base, and then as a scenario file. */
#include "foewit/formats/map.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void use_legend(const fw_legend *legend) {
    static const char *const maps[] = {
        ". #\nS\n", "type octile\nheight 1\nwidth 3\nmap\n.T@\n",
        ("<map width='2' height='1' tilewidth='1' tileheight='1'><tileset firstgid='1' name='t'/>"
         "<layer name='Walls'><data encoding='csv'>2,5</data></layer></map>")};
    for (size_t i = 0; i < sizeof maps / sizeof *maps; i++) {
        fw_map *map;
        fw_map_load(&(fw_source){"map", maps[i], strlen(maps[i])}, &(fw_map_options){legend}, &map,
                    NULL);
        fw_map_destroy(map);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const fw_terrain terrains[] = {
        {"ground", ".", 1}, {"wall", "#", FW_BLOCKED}, {"swamp", "S", 1, true}};
    fw_source source = {"fuzz", size > 0 ? data : (const uint8_t *)"", size};
    fw_error error;
    for (int with_base = 0; with_base < 2; with_base++) {
        fw_legend *legend;
        if (fw_legend_load(&source, with_base ? &(fw_legend){terrains, 3, "wall"} : NULL, &legend,
                           &error) == FW_OK) {
            use_legend(legend);
        }
        fw_legend_destroy(legend);
    }
    fw_scenario *scenario;
    fw_scenario_load(&source, &scenario, &error);
    fw_scenario_destroy(scenario);
    return 0;
}
