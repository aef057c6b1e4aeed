#include "invaders/levels.h"

#include "foewit/maths.h"

#define DOWN (FW_PI / 2)

const char *const invaders_boss_patterns[BOSS_PATTERNS] = {"rain",     "lance",   "bloom",
                                                           "pinwheel", "serpent", "comet"};

const alien_traits invaders_alien_traits[ALIEN_KINDS] = {
    [ALIEN_DRONE] = {"drone", 10, 1, {.heading = DOWN}},
    [ALIEN_SNIPER] = {"sniper", 20, 1, {.aimed = true, .noise = 0.12f, .speed = 3.5f}},
    [ALIEN_FANTAIL] = {"fantail", 30, 1, {.count = 3, .heading = DOWN, .spread = 0.6f, .speed = 4}},
    [ALIEN_JELLY] = {"jelly",
                     40,
                     2,
                     {.count = 12, .heading = DOWN, .spread = 2 * FW_PI, .speed = 3}},
    [ALIEN_SEEKER] = {"seeker",
                      50,
                      2,
                      {.heading = DOWN, .speed = 3, .motion = {.homing = 0.02f, .frames = 90}}},
    [ALIEN_SPINNER] = {"spinner", 80, 3},
};

/* Two arms of a spiral that turn opposite ways, woven shot for shot. */
static const fw_pattern_part spinner_arms[] = {
    {.volley =
         {.heading = DOWN - 0.9f, .speed = 2.6f, .radius = BULLET_RADIUS, .kind = ALIEN_SPINNER},
     .wait = 2,
     .repeat = 5,
     .spin = 0.4f},
    {.volley =
         {.heading = DOWN + 0.9f, .speed = 3.4f, .radius = BULLET_RADIUS, .kind = ALIEN_SPINNER},
     .wait = 2,
     .repeat = 5,
     .spin = -0.4f},
};

const fw_pattern_part invaders_spinner_pattern = {FW_PATTERN_WEAVE, .parts = spinner_arms,
                                                  .part_count = 2};

const char *const invaders_level_names[] = {"moonfall", "shoals", "hive", NULL};
const char *const invaders_practice_names[] = {"bloom", NULL};

/* clang-format off */
const level_plan invaders_levels[] = {
    {{{1.0f, {"...........",
              ".212121212.",
              ".111111111.",
              ".000000000.",
              ".000000000."}},
      {1.2f, {"3....4....3",
              "22..212..22",
              ".11.111.11.",
              "..0000000..",
              "....000...."}},
      {1.4f, {"....353....",
              "..2241422..",
              "11121112111",
              "..0000000..",
              "....000...."}}},
     .boss_health = 60, .boss_rank = 0.2},
    {{{1.4f, {"4.2.4.2.4.2",
              ".1.3.1.3.1.",
              "2.1.2.1.2.1",
              ".0.0.0.0.0.",
              "0.0.0.0.0.0"}},
      {1.6f, {".353...353.",
              "24142.24142",
              "11.11.11.11",
              "00000.00000",
              ".000...000."}},
      {1.8f, {"..3454543..",
              ".22.....22.",
              "11..444..11",
              ".10.....01.",
              "..0000000.."}}},
     .boss_health = 80, .boss_rank = 0.5},
    {{{1.8f, {"5.........5",
              "443.....344",
              "22222.22222",
              ".111111111.",
              "...00000..."}},
      {2.0f, {"35.35.35.35",
              "44.22.44.22",
              "11.11.11.11",
              "22.00.22.00",
              "00.00.00.00"}},
      {2.3f, {"53453535435",
              "24242424242",
              "12121212121",
              "11111111111",
              "00000000000"}}},
     .boss_health = 100, .boss_rank = 0.8},
};
/* clang-format on */
