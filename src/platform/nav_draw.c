#include "platform/nav.h"

static fw_vec2 nav_feet(const fw_character *character) {
    fw_rect box = fw_box_to_rect(character->body.box);
    return (fw_vec2){box.x + box.width / 2, box.y + box.height};
}

static void nav_draw_flight(const fw_nav_graph *graph, const fw_nav_edge *edge, float width,
                            fw_color color, fw_draw_list *list) {
    enum { TICKS_A_SEGMENT = 4 };
    fw_character character = fwi_nav_stand(graph, edge->from);
    fw_vec2 last = nav_feet(&character);
    for (int32_t tick = 0; tick < edge->ticks; tick++) {
        uint8_t input = fw_nav_graph_steer(graph, edge, tick, &character);
        fwi_character_step(&graph->scene, &graph->gait, &character, input);
        if ((edge->ticks - 1 - tick) % TICKS_A_SEGMENT == 0) {
            fw_draw_line(list, last, nav_feet(&character), width, color);
            last = nav_feet(&character);
        }
    }
}

/* An arrow into the ground or out of it. A line between a link's ends could cross the level. */
static void nav_draw_mouth(fw_vec2 feet, float tile, bool enters, fw_color color,
                           fw_draw_list *list) {
    fw_vec2 above = {feet.x, feet.y - tile};
    fw_draw_arrow(list, enters ? above : feet, enters ? feet : above, tile / 12, color);
}

void fw_nav_graph_draw(const fw_nav_graph *graph, fw_color walks, fw_color jumps, fw_color falls,
                       fw_draw_list *list) {
    if (!graph || !list) {
        return;
    }
    const fw_level *level = &graph->scene.level;
    float tile = (float)level->tile_size;
    fw_rect seen = fw_draw_visible(list);
    int32_t first =
        (int32_t)fwi_clampf(seen.x / tile - (float)graph->range, 0, (float)level->width);
    int32_t end = (int32_t)fwi_clampf((seen.x + seen.width) / tile + (float)graph->range, 0,
                                      (float)level->width);
    for (int32_t index = first * graph->rows; index < end * graph->rows; index++) {
        if (graph->nodes[index].floor == FWI_NAV_NO_FLOOR) {
            continue;
        }
        fw_character here = fwi_nav_stand(graph, fwi_nav_cell(graph, index));
        fw_draw_circle(list, nav_feet(&here), tile / 10, walks);
        for (int32_t arc = graph->nodes[index].first_out; arc != FWI_NAV_NONE;
             arc = graph->arcs[arc].next_out) {
            const fw_nav_edge *edge = &graph->arcs[arc].edge;
            if (edge->kind == FW_NAV_LINK) {
                nav_draw_mouth(nav_feet(&here), tile, true, walks, list);
            } else if (edge->kind != FW_NAV_WALK) {
                nav_draw_flight(graph, edge, tile / 22, edge->kind == FW_NAV_JUMP ? jumps : falls,
                                list);
            } else if (fwi_nav_node_at(graph, edge->to)) {
                fw_character there = fwi_nav_stand(graph, edge->to);
                fw_draw_line(list, nav_feet(&here), nav_feet(&there), tile / 20, walks);
            }
        }
        for (int32_t arc = graph->nodes[index].first_in; arc != FWI_NAV_NONE;
             arc = graph->arcs[arc].next_in) {
            if (graph->arcs[arc].edge.kind == FW_NAV_LINK) {
                nav_draw_mouth(nav_feet(&here), tile, false, walks, list);
            }
        }
    }
}
