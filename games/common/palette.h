/* The one palette of all four games. */
#ifndef GAMES_COMMON_PALETTE_H
#define GAMES_COMMON_PALETTE_H

#include "foewit/draw.h"

/* The letter beside each colour is its name in a sprite, where `.` is clear. */
#define COLOR_BLACK 0x12101effu       /* k */
#define COLOR_NIGHT 0x1e2036ffu       /* n */
#define COLOR_SLATE 0x363d5affu       /* d */
#define COLOR_GREY 0x66728fffu        /* s */
#define COLOR_SILVER 0xaab6ccffu      /* S */
#define COLOR_WHITE 0xf6f4eeffu       /* w */
#define COLOR_DARK_RED 0x92293effu    /* r */
#define COLOR_RED 0xe8484fffu         /* R */
#define COLOR_RUST 0xb8552fffu        /* o */
#define COLOR_ORANGE 0xf68f3cffu      /* O */
#define COLOR_GOLD 0xd9a330ffu        /* y */
#define COLOR_YELLOW 0xffdf5effu      /* Y */
#define COLOR_PINE 0x1f4a3cffu        /* f */
#define COLOR_DARK_GREEN 0x35804affu  /* g */
#define COLOR_GREEN 0x6cc553ffu       /* G */
#define COLOR_LIME 0xb9e878ffu        /* L */
#define COLOR_DARK_BLUE 0x24479affu   /* b */
#define COLOR_BLUE 0x3b8be6ffu        /* B */
#define COLOR_CYAN 0x5cd8f0ffu        /* c */
#define COLOR_ICE 0xc4eefaffu         /* C */
#define COLOR_DARK_PURPLE 0x5a3482ffu /* p */
#define COLOR_PURPLE 0xac66dcffu      /* P */
#define COLOR_PINK 0xff8fbcffu        /* K */
#define COLOR_DARK_BROWN 0x4a2f2affu  /* m */
#define COLOR_BROWN 0x84573bffu       /* M */
#define COLOR_TAN 0xc8946affu         /* t */
#define COLOR_SAND 0xf2d0a4ffu        /* T */

extern const fw_color palette[128];

/* Defines a sprite from rows of palette letters, and checks its size when compiling. */
#define SPRITE(name, width, height, rows)                                                          \
    _Static_assert(sizeof(rows) == (width) * (height) + 1, #name " has a ragged row");             \
    static const fw_sprite name = {width, height, rows, palette}

#endif
