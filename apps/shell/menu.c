#include "menu.h"

#include "common/numbers.h"
#include "common/palette.h"
#include "common/sound.h"
#include "common/ui.h"

enum { BUTTON_GAP = 6, ARROW_ZONE = 36 };

void menu_add(menu *menu, int32_t id, const char *label) {
    if (menu->count < MAX_MENU_ITEMS) {
        menu->items[menu->count++] = (menu_item){id, phrase_format("%s", label)};
    }
}

void menu_add_option(menu *menu, int32_t id, const char *name, const char *value) {
    menu_add(menu, id, phrase_format("%s: %s", name, value).text);
    menu->items[menu->count - 1].is_option = true;
}

int32_t menu_cycle(int32_t value, int32_t step, int32_t count) {
    return count > 0 ? (value + step + count) % count : 0;
}

static fw_rect item_rect(const menu *menu, int32_t index) {
    fw_rect rect = menu->first;
    rect.y += (float)index * (rect.height + BUTTON_GAP);
    return rect;
}

menu_choice menu_update(const menu *menu, const shell_input *input, int32_t *cursor,
                        uint32_t *sounds) {
    int32_t before = *cursor;
    int32_t down = !!(input->pressed & BUTTON_DOWN) - !!(input->pressed & BUTTON_UP);
    int32_t across = !!(input->pressed & BUTTON_RIGHT) - !!(input->pressed & BUTTON_LEFT);
    int32_t step = input->pressed & BUTTON_A ? 1 : 0;
    *cursor = menu_cycle(*cursor, down, menu->count);
    for (int32_t i = 0; i < menu->count && (input->game.pointer_moved || input->game.clicked);
         i++) {
        if (rect_contains(item_rect(menu, i), input->game.pointer)) {
            *cursor = i;
            step = !input->game.clicked                                 ? step
                   : input->game.pointer.x < menu->first.x + ARROW_ZONE ? -1
                                                                        : 1;
        }
    }
    const menu_item *item = &menu->items[*cursor];
    step = item->is_option && across != 0 ? across : step;
    *sounds |= step != 0 ? 1u << SOUND_CONFIRM : *cursor != before ? 1u << SOUND_CURSOR : 0;
    return (menu_choice){step != 0 ? item->id : MENU_NOTHING, step};
}

static void draw_arrow_head(fw_draw_list *list, fw_vec2 tip, float back, fw_color color) {
    fw_draw_triangle(list, tip, (fw_vec2){tip.x + back, tip.y - 6},
                     (fw_vec2){tip.x + back, tip.y + 6}, color);
}

void menu_draw(const menu *menu, int32_t cursor, fw_draw_list *list) {
    for (int32_t i = 0; i < menu->count; i++) {
        fw_rect rect = item_rect(menu, i);
        ui_button(list, rect, menu->items[i].label.text, i == cursor);
        if (menu->items[i].is_option) {
            fw_color color = i == cursor ? COLOR_YELLOW : COLOR_GREY;
            draw_arrow_head(list, (fw_vec2){rect.x + 8, rect_center(rect).y}, 7, color);
            draw_arrow_head(list, (fw_vec2){rect.x + rect.width - 8, rect_center(rect).y}, -7,
                            color);
        }
    }
}
