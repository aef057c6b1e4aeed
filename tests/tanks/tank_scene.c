#include "tanks/tank_scene.h"

tanks_match *scene_create(enemy_ai ai, fw_cell player) {
    void *handle;
    assert_ok(match_create(&tanks_game, &(match_setup){.seed = 1, .enemy = ai}, &handle, NULL));
    tanks_match *scene = handle;
    assert_non_null(scene);
    scene->world.now.next_spawn_tick = INT32_MAX;
    scene_fill(scene, (fw_cell){0, 0}, STAGE_SIDE, STAGE_SIDE, GROUND_EMPTY);
    scene_fill(scene, scene->world.stage.places.base, TILE, TILE, GROUND_BASE);
    scene_put(scene, PLAYER, KIND_PLAYER, player);
    return scene;
}

void scene_fill(tanks_match *scene, fw_cell corner, int32_t width, int32_t height, ground kind) {
    for (int32_t i = 0; i < width * height; i++) {
        fw_cell cell = {corner.x + i % width, corner.y + i / width};
        assert_ok(fw_grid_set(scene->world.stage.grid, cell, (int32_t)kind));
    }
}

tank *scene_put(tanks_match *scene, int32_t slot, tank_kind kind, fw_cell stand) {
    tank *tank = &scene->world.tanks[slot];
    if (tank->health > 0) {
        tanks_hold_ground(&scene->world, slot, false);
    }
    tanks_add_tank(&scene->world, slot, kind, stand);
    tank->arriving = tank->shielded = 0;
    return tank;
}

void scene_play(tanks_match *scene, int32_t ticks, uint8_t buttons) {
    for (int32_t i = 0; i < ticks; i++) {
        tanks_game.tick(scene, &(game_input){.manual = true, .pads = {{.held = buttons}}});
        const char *fault = tanks_game.check(scene);
        assert_string_equal(fault ? fault : "", "");
    }
}
