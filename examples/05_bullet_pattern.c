/* A boss weaves a spiral with aimed fans, and a ship plans its way through them. */
#include "foewit/dodge.h"
#include "foewit/maths.h"
#include "foewit/pattern.h"

#include <stdio.h>

static const fw_pattern_part strands[] = {
    {.volley = {.count = 6, .spread = 2 * FW_PI, .speed = 2},
     .wait = 3,
     .repeat = 20,
     .spin = 0.2f},
    {.volley = {.count = 3, .spread = 0.5f, .aimed = true, .speed = 4}, .wait = 6, .repeat = 8},
};
static const fw_pattern_part weave = {FW_PATTERN_WEAVE, .parts = strands, .part_count = 2};

static int play(fw_bullets *bullets, fw_dodger *dodger, fw_rect field) {
    fw_ship ship = {.position = {240, 560}, .radius = 8, .speed = 4, .walls = field};
    fw_course course = {0};
    int hits = 0;
    fw_bullets_start(bullets, &(fw_emitter){.position = {240, 160}, .loops = true}, NULL);
    for (int frame = 0; frame < 600; frame++) {
        /* The planner sees what a player would: where the bullets are and how they move. */
        fw_bullet_arrays seen = fw_bullets_arrays(bullets);
        fw_dodge_query query = {
            ship, &seen, 1, .goal = {240, 560}, .eagerness = 0.2f, .course = &course};
        fw_dodge dodge;
        fw_dodger_plan(dodger, &query, &dodge);

        fw_vec2 from = ship.position;
        ship.position = fw_ship_step(&ship, dodge.move);
        fw_bullets_step(bullets, ship.position);

        fw_hitbox hull = {ship.position, .radius = ship.radius,
                          .moved = {ship.position.x - from.x, ship.position.y - from.y}};
        fw_bullet_hit hit;
        int32_t count;
        fw_bullets_hits(bullets, &hull, 1, &hit, 1, &count);
        if (count > 0) {
            fw_bullets_remove(bullets, hit.bullet);
            hits++;
        }
    }
    printf("%d bullets fired, %d hit the ship\n", (int)fw_bullets_totals(bullets).fired, hits);
    return hits;
}

int main(void) {
    const fw_rect field = {0, 0, 480, 640};
    fw_pattern *pattern = NULL; /* or fw_bulletml_load(&(fw_source){.name = "boss.xml"}, ...) */
    fw_bullets *bullets = NULL;
    fw_dodger *dodger = NULL;
    fw_pattern_create(&(fw_pattern_desc){.part = &weave}, &pattern, NULL);
    const fw_pattern *patterns[] = {pattern};
    fw_bullets_desc desc = {.bounds = field, .patterns = patterns, .pattern_count = 1};
    bool unharmed = fw_bullets_create(&desc, &bullets) == FW_OK &&
                    fw_dodger_create(NULL, &dodger) == FW_OK && play(bullets, dodger, field) == 0;
    fw_dodger_destroy(dodger);
    fw_bullets_destroy(bullets);
    fw_pattern_destroy(pattern);
    return unharmed ? 0 : 1;
}
