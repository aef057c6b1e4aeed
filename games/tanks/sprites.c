#include "tanks/sprites.h"

#include "common/palette.h"
#include "foewit/maths.h"

SPRITE(brick, 8, 8,
       "OOOmOOOO"
       "ooomOooo"
       "ooomoooo"
       "mmmmmmmm"
       "OOOOOOOm"
       "Ooooooom"
       "ooooooom"
       "mmmmmmmm");

SPRITE(steel, 8, 8,
       "wwwwwwwS"
       "wSSSSSSs"
       "wSwSSsSs"
       "wSSSSSSs"
       "wSSSSSSs"
       "wSsSSsSs"
       "wSSSSSSs"
       "Sssssssd");

SPRITE(river_low, 8, 8,
       "bbbbbbbb"
       "bBBbbbbb"
       "BbbBbbbb"
       "bbbbbbbb"
       "bbbbbbbb"
       "bbbbbBBb"
       "bbbbBbbB"
       "bbbbbbbb");

SPRITE(river_high, 8, 8,
       "bbbbbbbb"
       "bbBcbbbb"
       "bBbbBbbb"
       "bbbbbbbb"
       "bbbbbbbb"
       "bbbbcBbb"
       "bbbBbbBb"
       "bbbbbbbb");

SPRITE(grass, 8, 8,
       "fgGgfggf"
       "gGLGggGg"
       "gGGgfGgg"
       "fggfgggf"
       ".gGggf.g"
       "gGLGgGGg"
       "ggGggGgg"
       "fggf.ggf");

SPRITE(mud, 8, 8,
       "mmmmmmmm"
       "mMMmmmmm"
       "mmmmmMmm"
       "mmmmmmMm"
       "mmmmmmmm"
       "mmMMMmmm"
       "Mmmmmmmm"
       "mmmmmmMm");

SPRITE(ice, 8, 8,
       "11111111"
       "11121111"
       "11211111"
       "12111111"
       "11111111"
       "11111121"
       "11111211"
       "11111111");

SPRITE(tracks_a, 16, 16,
       "................"
       "dsd..........dsd"
       "kdk..........kdk"
       "sSs..........sSs"
       "dsd..........dsd"
       "kdk..........kdk"
       "sSs..........sSs"
       "dsd..........dsd"
       "kdk..........kdk"
       "sSs..........sSs"
       "dsd..........dsd"
       "kdk..........kdk"
       "sSs..........sSs"
       "dsd..........dsd"
       "kdk..........kdk"
       "sSs..........sSs");

SPRITE(tracks_b, 16, 16,
       "................"
       "kdk..........kdk"
       "sSs..........sSs"
       "dsd..........dsd"
       "kdk..........kdk"
       "sSs..........sSs"
       "dsd..........dsd"
       "kdk..........kdk"
       "sSs..........sSs"
       "dsd..........dsd"
       "kdk..........kdk"
       "sSs..........sSs"
       "dsd..........dsd"
       "kdk..........kdk"
       "sSs..........sSs"
       "dsd..........dsd");

SPRITE(basic_hull, 16, 16,
       ".......SS......."
       ".......SS......."
       ".......ss......."
       "...1111ss1111..."
       "..13333ss22221.."
       "..13222ss22221.."
       "..1321kkkk1221.."
       "..132k3322k221.."
       "..13k332222k21.."
       "..13k322222k21.."
       "..13k222222k21.."
       "..132k1111k221.."
       "..1322kkkk2221.."
       "..122222222221.."
       "...1111111111..."
       "................");

SPRITE(fast_hull, 16, 16,
       ".......SS......."
       ".......SS......."
       "......1ss1......"
       ".....13ss21....."
       "....132ss221...."
       "...1322ss2221..."
       "...132kkkk221..."
       "...13k3ww2k21..."
       "..132k3222k221.."
       "..132k2222k221.."
       ".13222kkkk22221."
       ".13222222222221."
       "1322111111112221"
       "1221.kOkkOk.1221"
       "111...Y..Y...111"
       "................");

SPRITE(rapid_hull, 16, 16,
       ".....S....S....."
       ".....S....S....."
       ".....s....s....."
       "...11s1111s11..."
       "..133s3322s221.."
       "..132s2222s221.."
       "..13kkkkkkkk21.."
       "..1k33332222k1.."
       "..1k32YYYY22k1.."
       "..1k32YYYY22k1.."
       "..1k22222222k1.."
       "..13k111111k21.."
       "..132kkkkkk221.."
       "..122222222221.."
       "...1111111111..."
       "................");

SPRITE(armoured_hull, 16, 16,
       "......SSSS......"
       "......kSSk......"
       "111111kssk111111"
       "133333kssk222221"
       "13w222kssk222w21"
       "132kkkkkkkkkk221"
       "13k3333322222k21"
       "13k3w222222w2k21"
       "13k3221111222k21"
       "13k3221111222k21"
       "13k3222222222k21"
       "13k1111111111k21"
       "132kkkkkkkkkk221"
       "13w2222222222w21"
       "1222222222222221"
       "1111111111111111");

SPRITE(player_hull, 16, 16,
       ".......ww......."
       ".......ww......."
       "......kSSk......"
       "....11kSSk11...."
       "...133kSSk221..."
       "..1332kSSk2221.."
       "..132kkkkkk221.."
       "..13k333222k21.."
       "..1k332ww222k1.."
       "..1k32wwww22k1.."
       "..1k322ww222k1.."
       "..13k222222k21.."
       "..132kkkkkk221.."
       "..132222222221.."
       "..112121121211.."
       "...1111111111...");

SPRITE(base_standing, 16, 16,
       ".......ww......."
       "......w32w......"
       ".....333222....."
       ".....332222....."
       "....33222222...."
       "....32222222...."
       ".....122221....."
       ".S.S..1221..S.S."
       ".SSS.S.11.S.SSS."
       ".SsSSSSSSSSSSsS."
       ".SsssSssssSsssS."
       ".SsksSskksSsksS."
       ".SsksSkYYkSsksS."
       ".SsssSkYYkSsssS."
       "SSSSSSkYYkSSSSSS"
       "sdddddddddddddds");

SPRITE(base_fallen, 16, 16,
       "................"
       "................"
       "................"
       "......d........."
       ".......d........"
       "......d...d....."
       ".........d......"
       "..s.......d....."
       ".ss............."
       ".sds....k....s.."
       ".sdds..kok..sds."
       ".sdkds.oOo.sdds."
       ".sddsdkoYoksdkd."
       "ssdkddsdodsddsds"
       "sddddkdddddkdddd"
       "dddddddddddddddd");

SPRITE(heart, 7, 7,
       ".22.22."
       "2332222"
       "2322222"
       "2222221"
       ".22221."
       "..221.."
       "...1...");

SPRITE(shield_icon, 8, 8,
       "cccccccc"
       "cwBBBBwc"
       "cwBBBBwc"
       "cBBBBBBc"
       "cBBBBBBc"
       ".cBBBBc."
       "..cBBc.."
       "...cc...");

SPRITE(freeze_icon, 8, 8,
       "C..ww..C"
       ".C.ww.C."
       "..CwwC.."
       "wwwccwww"
       "wwwccwww"
       "..CwwC.."
       ".C.ww.C."
       "C..ww..C");

SPRITE(fortify_icon, 8, 8,
       "wS.ww.Sw"
       "wS.ww.Sw"
       "wSSSSSSw"
       ".SSSSSS."
       ".SSssSS."
       ".SSkkSS."
       ".SSkkSS."
       "ssssssss");

SPRITE(upgrade_icon, 8, 8,
       "...YY..."
       "...YY..."
       "YYYwwYYY"
       ".YwwwwY."
       "..YYYY.."
       ".YYYYYY."
       ".Yy..yY."
       "Yy....yY");

SPRITE(bomb_icon, 8, 8,
       "......YO"
       "....tt.Y"
       "..sst..."
       ".sSsss.."
       "sSwsssd."
       "sSssssd."
       ".ssssd.."
       "..ddd...");

SPRITE(life_icon, 8, 8,
       "...ww..."
       "...ww..."
       "G.GwwG.G"
       "gGGGGGGg"
       "GGLLLLGG"
       "gGLLLLGg"
       "GGGGGGGG"
       "g......g");

fw_color tanks_kind_color(tank_kind kind) {
    static const fw_color colors[KIND_COUNT] = {
        [KIND_BASIC] = COLOR_RED,       [KIND_FAST] = COLOR_CYAN,     [KIND_RAPID] = COLOR_PURPLE,
        [KIND_ARMOURED] = COLOR_SILVER, [KIND_PLAYER] = COLOR_YELLOW, [KIND_ALLY] = COLOR_GREEN,
    };
    return colors[kind];
}

void tanks_draw_ground(fw_draw_list *list, ground kind, fw_cell cell, int32_t phase) {
    static const fw_sprite *const sprites[GROUND_COUNT] = {
        [GROUND_BRICK] = &brick, [GROUND_STEEL] = &steel, [GROUND_RIVER] = &river_low,
        [GROUND_GRASS] = &grass, [GROUND_MUD] = &mud,     [GROUND_ICE] = &ice,
    };
    const fw_sprite *sprite = kind == GROUND_RIVER && phase % 2 ? &river_high : sprites[kind];
    if (sprite) {
        fw_draw_sprite(list, sprite, (fw_rect){(float)cell.x, (float)cell.y, 1, 1}, 0, false,
                       COLOR_ICE);
    }
}

void tanks_draw_tank(fw_draw_list *list, tank_kind kind, fw_rect box, heading facing, int32_t phase,
                     fw_color color) {
    static const fw_sprite *const hulls[KIND_COUNT] = {
        [KIND_BASIC] = &basic_hull,       [KIND_FAST] = &fast_hull,     [KIND_RAPID] = &rapid_hull,
        [KIND_ARMOURED] = &armoured_hull, [KIND_PLAYER] = &player_hull, [KIND_ALLY] = &basic_hull,
    };
    float angle = (float)facing * FW_PI / 2;
    fw_draw_sprite(list, phase % 2 ? &tracks_a : &tracks_b, box, angle, false, color);
    fw_draw_sprite(list, hulls[kind], box, angle, false, color);
}

void tanks_draw_base(fw_draw_list *list, fw_rect box, bool standing, fw_color color) {
    fw_draw_sprite(list, standing ? &base_standing : &base_fallen, box, 0, false, color);
}

void tanks_draw_bonus(fw_draw_list *list, bonus_kind kind, fw_rect box) {
    static const fw_sprite *const icons[BONUS_KINDS] = {
        [BONUS_SHIELD] = &shield_icon,   [BONUS_FREEZE] = &freeze_icon,
        [BONUS_FORTIFY] = &fortify_icon, [BONUS_UPGRADE] = &upgrade_icon,
        [BONUS_BOMB] = &bomb_icon,       [BONUS_LIFE] = &life_icon,
    };
    fw_draw_rect(list, box, COLOR_DARK_PURPLE);
    fw_draw_frame(list, box, box.width / 16, COLOR_WHITE);
    fw_draw_sprite(list, icons[kind], rect_inset(box, box.width / 6), 0, false, COLOR_WHITE);
}

void tanks_draw_heart(fw_draw_list *list, fw_rect box, fw_color color) {
    fw_draw_sprite(list, &heart, box, 0, false, color);
}
