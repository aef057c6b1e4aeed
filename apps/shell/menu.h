/* A column of buttons. Screens build theirs afresh for each tick and each picture. */
#ifndef APPS_SHELL_MENU_H
#define APPS_SHELL_MENU_H

#include "controls.h"

enum { MAX_MENU_ITEMS = 16, MENU_NOTHING = -1 };

typedef struct menu_item {
    int32_t id;
    phrase label;
    bool is_option; /* left and right change it */
} menu_item;

typedef struct menu {
    fw_rect first; /* the top button */
    menu_item items[MAX_MENU_ITEMS];
    int32_t count;
} menu;

typedef struct menu_choice {
    int32_t id;   /* or MENU_NOTHING */
    int32_t step; /* -1 or 1, for an option */
} menu_choice;

void menu_add(menu *menu, int32_t id, const char *label);
void menu_add_option(menu *menu, int32_t id, const char *name, const char *value);

/* Moves the cursor, adds to `sounds` and says what was chosen. */
menu_choice menu_update(const menu *menu, const shell_input *input, int32_t *cursor,
                        uint32_t *sounds);
void menu_draw(const menu *menu, int32_t cursor, fw_draw_list *list);

/* `value` moved by `step` around a ring of `count`. */
int32_t menu_cycle(int32_t value, int32_t step, int32_t count);

#endif
