/* Paint walls and mud, drag the ends, change the options, and watch the search. */
#include "playground.h"
#include "screens.h"

#include "common/numbers.h"
#include "common/palette.h"
#include "common/ui.h"
#include "foewit/maths.h"

#include <math.h>

enum {
    ITEM_MAP,
    ITEM_BRUSH,
    ITEM_MOVES,
    ITEM_CORNERS,
    ITEM_SIZE,
    ITEM_TURN_COST,
    ITEM_PARTIAL,
    ITEM_SMOOTH,
    ITEM_PREPARED,
    ITEM_WATCH,
    ITEM_BACK
};
enum { MAX_SIZE = 3, TURN_COSTS = 6, SIDE_LEFT = 752, SIDE_WIDTH = 260 };

static const fw_rect map_window = {8, 8, 732, SCREEN_HEIGHT - 16};
static const char *const layout_keys[LAYOUT_COUNT] = {"map.rooms", "map.swamp", "map.maze",
                                                      "map.empty"};
static const char *const corner_keys[] = {"corners.never", "corners.one", "corners.always"};
static const char *const brush_keys[] = {"brush.wall", "brush.mud", "brush.erase"};
static const uint8_t brush_grounds[] = {GROUND_WALL, GROUND_MUD, GROUND_PLAIN};

static const char *on_or_off(const shell *shell, bool on) {
    return shell_say(shell, on ? "on" : "off");
}

static menu playground_menu(const shell *shell) {
    const playground *ground = shell->playground;
    const char *moves[] = {"8", "4", shell_say(shell, "hex")};
    const char *refused = shell_say(shell, "status.refused");
    menu items = {.first = {SIDE_LEFT, 188, SIDE_WIDTH, 34}};
    menu_add_option(&items, ITEM_MAP, shell_say(shell, "map"),
                    shell_say(shell, layout_keys[ground->layout]));
    menu_add_option(&items, ITEM_BRUSH, shell_say(shell, "brush"),
                    shell_say(shell, brush_keys[ground->brush]));
    menu_add_option(&items, ITEM_MOVES, shell_say(shell, "moves"), moves[ground->moves]);
    menu_add_option(&items, ITEM_CORNERS, shell_say(shell, "corners"),
                    ground->moves == FW_MOVES_8 ? shell_say(shell, corner_keys[ground->corners])
                                                : refused);
    menu_add_option(&items, ITEM_SIZE, shell_say(shell, "size"),
                    ground->moves == FW_MOVES_HEX_ODD_ROWS ? refused : number(ground->size).text);
    menu_add_option(&items, ITEM_TURN_COST, shell_say(shell, "turn_cost"),
                    number(ground->query.turn_cost).text);
    menu_add_option(&items, ITEM_PARTIAL, shell_say(shell, "partial"),
                    on_or_off(shell, ground->query.partial));
    menu_add_option(&items, ITEM_SMOOTH, shell_say(shell, "smooth"),
                    on_or_off(shell, ground->query.smooth));
    menu_add_option(&items, ITEM_PREPARED, shell_say(shell, "prepared"),
                    on_or_off(shell, ground->prepared));
    menu_add(&items, ITEM_WATCH, shell_say(shell, "replay"));
    menu_add(&items, ITEM_BACK, shell_say(shell, "back"));
    return items;
}

static void change_option(playground *ground, menu_choice choice) {
    switch (choice.id) {
    case ITEM_MAP:
        playground_lay_out(ground, (layout)menu_cycle(ground->layout, choice.step, LAYOUT_COUNT));
        return;
    case ITEM_BRUSH:
        ground->brush = menu_cycle(ground->brush, choice.step, COUNT_OF(brush_grounds));
        return;
    case ITEM_WATCH:
        playground_begin_watching(ground);
        return;
    case ITEM_MOVES:
        ground->moves = (fw_moves)menu_cycle(ground->moves, choice.step, FW_MOVES_HEX_ODD_ROWS + 1);
        break;
    case ITEM_CORNERS:
        ground->corners =
            (fw_corners)menu_cycle(ground->corners, choice.step, COUNT_OF(corner_keys));
        break;
    case ITEM_SIZE:
        ground->size = menu_cycle(ground->size - 1, choice.step, MAX_SIZE) + 1;
        break;
    case ITEM_TURN_COST:
        ground->query.turn_cost =
            (float)menu_cycle((int32_t)ground->query.turn_cost, choice.step, TURN_COSTS);
        break;
    case ITEM_PARTIAL:
        ground->query.partial ^= true;
        break;
    case ITEM_SMOOTH:
        ground->query.smooth ^= true;
        break;
    case ITEM_PREPARED:
        ground->prepared ^= true;
        break;
    default:
        return;
    }
    playground_rebuild(ground);
}

static fw_view map_camera(const playground *ground) {
    fw_vec2 extent = fw_grid_extent(ground->grid);
    return ui_camera(map_window, extent, (fw_vec2){0, 0}, 16);
}

static bool covers(const playground *ground, fw_cell end, fw_cell cell) {
    return cell.x >= end.x && cell.x < end.x + ground->size && cell.y >= end.y &&
           cell.y < end.y + ground->size;
}

/* Paints all the way from the last point, so that a quick stroke leaves no gaps. */
static void paint_stroke(playground *ground, fw_vec2 to, uint8_t brush) {
    fw_vec2 from = ground->last_point;
    int32_t steps = 1 + (int32_t)(2 * (fabsf(to.x - from.x) + fabsf(to.y - from.y)));
    for (int32_t i = 1; i <= steps; i++) {
        float part = (float)i / (float)steps;
        fw_vec2 point = {from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part};
        playground_paint(ground, fw_grid_cell_at(ground->grid, point), brush);
    }
}

static void follow_pointer(playground *ground, const shell_input *input) {
    const uint32_t buttons = HOT_CLICK | HOT_RIGHT_CLICK;
    fw_view camera = map_camera(ground);
    fw_vec2 point = ui_camera_to_world(&camera, input->game.pointer);
    fw_cell cell = fw_grid_cell_at(ground->grid, point);
    if (input->pressed & buttons && fw_grid_contains(ground->grid, cell)) {
        fw_query *query = &ground->query;
        ground->dragged = covers(ground, query->start, cell)  ? &query->start
                          : covers(ground, query->goal, cell) ? &query->goal
                                                              : NULL;
        ground->last_point = point;
        ground->painting = true;
        ground->erasing = input->pressed & HOT_RIGHT_CLICK;
    }
    bool strokes = ground->painting && (input->game.pointer_moved || input->pressed & buttons);
    ground->painting &= (input->held & buttons) != 0;
    if (!strokes) {
        return;
    }
    if (ground->dragged) {
        *ground->dragged = (fw_cell){clamp_int(cell.x, 0, PLAYGROUND_WIDTH - ground->size),
                                     clamp_int(cell.y, 0, PLAYGROUND_HEIGHT - ground->size)};
    } else {
        paint_stroke(ground, point, ground->erasing ? GROUND_PLAIN : brush_grounds[ground->brush]);
    }
    ground->last_point = point;
    playground_search(ground);
}

static void playground_screen_tick(shell *shell, const shell_input *input) {
    if (!shell->playground) {
        shell->playground = playground_create();
    }
    if (!shell->playground ||
        (input->pressed & BUTTON_CANCEL && !(input->pressed & HOT_RIGHT_CLICK))) {
        shell_open(shell, &title_screen);
        return;
    }
    menu items = playground_menu(shell);
    menu_choice choice = menu_update(&items, input, &shell->cursor, &shell->output.sounds);
    change_option(shell->playground, choice);
    follow_pointer(shell->playground, input);
    playground_tick(shell->playground);
    if (choice.id == ITEM_BACK) {
        shell_open(shell, &title_screen);
    }
}

static const char *status_word(fw_status status) {
    static const char *const words[] = {[FW_OK] = "found",
                                        [FW_PARTIAL] = "partial",
                                        [FW_UNREACHABLE] = "unreachable",
                                        [FW_PENDING] = "searching"};
    return status >= FW_OK ? words[status] : "refused";
}

static bool has_path(const playground *ground) {
    return ground->status == FW_OK || ground->status == FW_PARTIAL;
}

static void draw_end(const playground *ground, fw_cell end, fw_color color, const char *letter,
                     fw_draw_list *list) {
    float size = (float)ground->size;
    fw_vec2 center = fw_grid_center(ground->grid, end);
    center = (fw_vec2){center.x + (size - 1) / 2, center.y + (size - 1) / 2};
    fw_draw_circle(list, center, size / 2 + 0.2f, COLOR_BLACK);
    fw_draw_circle(list, center, size / 2 + 0.1f, color);
    fw_draw_text(list, center, 0.8f, FW_ALIGN_CENTER, COLOR_BLACK, letter);
}

static void draw_map(const playground *ground, fw_draw_list *list) {
    fw_view camera = map_camera(ground);
    float half = (float)(ground->size - 1) / 2;
    fw_draw_push_view(list, &camera);
    for (int32_t i = 0; i < PLAYGROUND_CELLS; i++) {
        uint8_t kind = ground->ground[i];
        fw_color color = kind == GROUND_WALL  ? COLOR_SILVER
                         : kind == GROUND_MUD ? COLOR_BROWN
                                              : COLOR_NIGHT;
        fw_grid_draw_cell(ground->grid, (fw_cell){i % PLAYGROUND_WIDTH, i / PLAYGROUND_WIDTH},
                          kind == GROUND_PLAIN ? 0.9f : 1, color, list);
    }
    fw_draw_push_view(list, &(fw_view){.offset = {half, half}});
    fw_search_draw(ground->search, fw_color_fade(COLOR_CYAN, 0.5f), list);
    if (has_path(ground)) {
        fw_path_draw(&ground->path, ground->grid, COLOR_YELLOW, list);
    }
    fw_draw_pop_view(list);
    draw_end(ground, ground->query.start, COLOR_GREEN, "A", list);
    draw_end(ground, ground->query.goal, COLOR_RED, "B", list);
    fw_draw_pop_view(list);
}

static void playground_screen_draw(shell *shell) {
    const playground *ground = shell->playground;
    fw_draw_rect(shell->list, (fw_rect){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT}, COLOR_BLACK);
    if (!ground) {
        return;
    }
    draw_map(ground, shell->list);
    const struct {
        const char *key;
        phrase value;
    } figures[] = {
        {"status",
         say_with(shell->language,
                  phrase_format("arcade.status.%s", status_word(ground->status)).text, NULL)},
        {"cost", has_path(ground) ? number(ground->path.cost) : (phrase){"–"}},
        {"nodes", number(ground->path.nodes)},
        {"time", phrase_format("%s µs", fw_number_format(ground->microseconds, 2,
                                                         (char[FW_NUMBER_SIZE]){0}))},
    };
    fw_draw_text(shell->list, (fw_vec2){SIDE_LEFT, 28}, TEXT_LARGE, FW_ALIGN_LEFT, COLOR_ORANGE,
                 shell_say(shell, "playground"));
    ui_panel(shell->list, (fw_rect){SIDE_LEFT, 54, SIDE_WIDTH, 122});
    for (int32_t i = 0; i < COUNT_OF(figures); i++) {
        ui_stat(shell->list, (fw_rect){SIDE_LEFT + 12, 63 + (float)i * 26, SIDE_WIDTH - 24, 26},
                shell_say(shell, figures[i].key), figures[i].value.text);
    }
    menu items = playground_menu(shell);
    menu_draw(&items, shell->cursor, shell->list);
}

void playground_release(shell *shell) {
    playground_destroy(shell->playground);
}

phrase playground_describe(const shell *shell) {
    const playground *ground = shell->playground;
    return ground ? phrase_format("%s cost %s", status_word(ground->status),
                                  number(has_path(ground) ? ground->path.cost : 0).text)
                  : (phrase){""};
}

const screen playground_screen = {"playground", playground_screen_tick, playground_screen_draw,
                                  "help.playground"};
