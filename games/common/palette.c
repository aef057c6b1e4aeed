#include "common/palette.h"

const fw_color palette[128] = {
    ['k'] = COLOR_BLACK,    ['n'] = COLOR_NIGHT,      ['d'] = COLOR_SLATE,
    ['s'] = COLOR_GREY,     ['S'] = COLOR_SILVER,     ['w'] = COLOR_WHITE,
    ['r'] = COLOR_DARK_RED, ['R'] = COLOR_RED,        ['o'] = COLOR_RUST,
    ['O'] = COLOR_ORANGE,   ['y'] = COLOR_GOLD,       ['Y'] = COLOR_YELLOW,
    ['f'] = COLOR_PINE,     ['g'] = COLOR_DARK_GREEN, ['G'] = COLOR_GREEN,
    ['L'] = COLOR_LIME,     ['b'] = COLOR_DARK_BLUE,  ['B'] = COLOR_BLUE,
    ['c'] = COLOR_CYAN,     ['C'] = COLOR_ICE,        ['p'] = COLOR_DARK_PURPLE,
    ['P'] = COLOR_PURPLE,   ['K'] = COLOR_PINK,       ['m'] = COLOR_DARK_BROWN,
    ['M'] = COLOR_BROWN,    ['t'] = COLOR_TAN,        ['T'] = COLOR_SAND,
};
