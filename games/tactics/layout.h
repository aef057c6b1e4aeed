/* Where things are on the screen and what the menus hold, which the input and the view share. */
#ifndef GAMES_TACTICS_LAYOUT_H
#define GAMES_TACTICS_LAYOUT_H

#include "tactics/match.h"

enum { BOARD_WIDTH = 768 };

#define BOARD_WINDOW ((fw_rect){0, 0, BOARD_WIDTH, SCREEN_HEIGHT})
#define END_TURN_BUTTON ((fw_rect){BOARD_WIDTH + 16, SCREEN_HEIGHT - 44, 224, 32})

fw_view layout_camera(const tactics_match *match);

/* Scrolls once the cursor nears an edge of the window. */
void layout_follow_cursor(tactics_match *match);

/* The cell under a point of the screen, or false when there is none. */
bool layout_cell_at(const tactics_match *match, fw_vec2 point, fw_cell *cell);

typedef enum entry {
    ENTRY_ATTACK,
    ENTRY_HEAL,
    ENTRY_ITEM,
    ENTRY_WAIT,
    ENTRY_END_TURN,
    ENTRY_DANGER,
    ENTRY_SAVE,
    ENTRY_LOAD,
    ENTRY_FIRST_SLOT, /* and the other slots of items after it */
} entry;

enum { MAX_ENTRIES = 4 };

/* Has no entries in a phase without a menu. */
typedef struct menu {
    int32_t entries[MAX_ENTRIES];
    int32_t count;
    fw_rect box;
} menu;

menu layout_menu(const tactics_match *match);
fw_rect layout_menu_row(const menu *menu, int32_t row);

/* The targets, or item slots, for one kind of action by the chosen unit where it has moved to. */
int32_t layout_targets(const tactics_match *match, fw_action_kind kind,
                       int32_t targets[MAX_TROOPS]);

#endif
