#include "platformer/rig.h"
#include "common/match.h"

platformer *rig_open(const char *rows) {
    void *match;
    fw_error error = {0};
    match_create(&platformer_game, &(match_setup){.source = TEXT_SOURCE("rig.txt", rows)}, &match,
                 &error);
    assert_string_equal(error.message, "");
    assert_non_null(match);
    return match;
}

void rig_hold(platformer *match, uint8_t buttons, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        platformer_game.tick(match, &(game_input){true, {{buttons, tick == 0 ? buttons : 0}}});
        const char *broken = platformer_game.check(match);
        assert_string_equal(broken ? broken : "", "");
    }
}

actor *rig_find(platformer *match, actor_kind kind) {
    for (int32_t i = 0; i < match->world.actor_count; i++) {
        if (match->world.actors[i].kind == kind) {
            return &match->world.actors[i];
        }
    }
    return NULL;
}

void rig_put_hero(platformer *match, float x, float feet) {
    fw_body *body = &match->world.hero.character.body;
    fw_rect box = fw_box_to_rect(body->box);
    *body = (fw_body){
        fw_box_from_rect((fw_rect){x - box.width / 2, feet - box.height, box.width, box.height})};
}

float rig_middle(const fw_character *character) {
    return (float)box_middle(character->body.box) / FW_SUBPIXELS;
}

float rig_feet(const fw_character *character) {
    return (float)box_bottom(character->body.box) / FW_SUBPIXELS;
}
