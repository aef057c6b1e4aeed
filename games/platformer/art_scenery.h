/* Tiles and scenery. Most take their colour from the theme. */
#ifndef GAMES_PLATFORMER_ART_SCENERY_H
#define GAMES_PLATFORMER_ART_SCENERY_H

#include "common/palette.h"

SPRITE(coin_art, 8, 8,
       "..yyyy.."
       ".yYYYYy."
       "yYwYYYYy"
       "yYwYyYYy"
       "yYYYyYYy"
       "yYYYYYYy"
       ".yYYYYy."
       "..yyyy..");

SPRITE(heart_art, 7, 6,
       ".RR.RR."
       "RKRRRRR"
       "RRRRRRR"
       ".RRRRR."
       "..RRR.."
       "...R...");

SPRITE(soil_art, 12, 12,
       "222222222222"
       "222122222232"
       "222222222222"
       "232222212222"
       "222222222222"
       "222223222221"
       "212222222222"
       "222222222322"
       "222212222222"
       "223222222222"
       "222222122222"
       "222222222222");

SPRITE(turf_art, 12, 5,
       "333333333333"
       "223222232222"
       "222222222222"
       "122112221122"
       ".11..111..11");

SPRITE(stone_art, 12, 12,
       "333333333331"
       "322222222221"
       "323222222121"
       "322222222221"
       "322222222221"
       "322222222221"
       "322222222221"
       "322222222221"
       "322222222221"
       "321222222121"
       "322222222221"
       "111111111111");

SPRITE(brick_art, 12, 12,
       "333331333331"
       "222221222221"
       "222221222221"
       "111111111111"
       "331333331333"
       "221222221222"
       "221222221222"
       "111111111111"
       "333331333331"
       "222221222221"
       "222221222221"
       "111111111111");

SPRITE(question_art, 12, 12,
       "133333333331"
       "322222222221"
       "3222wwww2221"
       "322ww11ww221"
       "3221122ww221"
       "32222www1221"
       "32222ww12221"
       "322221122221"
       "32222ww22221"
       "32222ww22221"
       "322221122221"
       "111111111111");

SPRITE(plank_art, 12, 4,
       "TTTTTTTTTTTT"
       "tttttMtttttM"
       "MMMMMMMMMMMM"
       ".mm......mm.");

SPRITE(lattice_art, 12, 12,
       "1..........1"
       ".1........1."
       "..1......1.."
       "...1....1..."
       "....1..1...."
       ".....11....."
       ".....11....."
       "....1..1...."
       "...1....1..."
       "..1......1.."
       ".1........1."
       "1..........1");

SPRITE(cannon_art, 12, 12,
       "kk.kkkkkk.kk"
       "ksksSSSSsksk"
       "ksksssssskSk"
       "kdkddddddkdk"
       "kdkddddddkdk"
       "kdkddRRddkdk"
       "kk.kdRRdk.kk"
       "...kddddk..."
       "..kMMMMMMk.."
       ".kMttttttMk."
       ".kMMMMMMMMk."
       "kkkkkkkkkkkk");

SPRITE(girder_art, 12, 6,
       "SSSSSSSSSSSS"
       "sYYddYYddYYs"
       "sYddYYddYYds"
       "ssssssssssss"
       "..d......d.."
       "...dddddd...");

SPRITE(cloud_art, 20, 6,
       "......wwww.........."
       "....wwwwwwww..www..."
       "...wwwwwwwwwwwwwww.."
       ".wwwwwwwwwwwwwwwwww."
       "wwwwwwwwwwwwwwwwwwww"
       ".CCCCCCCCCCCCCCCCCC.");

SPRITE(tuft_art, 8, 5,
       "..3....."
       ".32..K.."
       ".22.KYK3"
       "2.2..2.2"
       "2.22.2.2");

SPRITE(pennant_art, 10, 8,
       "33........"
       "23333....."
       "22222333.."
       "222ww22223"
       "222ww22221"
       "22222111.."
       "21111....."
       "11........");

#endif
