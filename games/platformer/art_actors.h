/* The hero, the enemies and the items. All face right. */
#ifndef GAMES_PLATFORMER_ART_ACTORS_H
#define GAMES_PLATFORMER_ART_ACTORS_H

#include "common/palette.h"

SPRITE(hero_stand_art, 12, 12,
       "..o.....o..."
       ".oOo...oOo.."
       ".oKOoooOKo.."
       ".oOOOOOOOOo."
       ".oOOOkOOkOo."
       ".oOwwkwwkww."
       "..owwwwwwwkk"
       "w.12222221.."
       "Oo.233332..."
       "oO.122221..."
       "...oO..oO..."
       "...mmm.mmm..");

SPRITE(hero_run_art, 12, 12,
       "..o.....o..."
       ".oOo...oOo.."
       ".oKOoooOKo.."
       ".oOOOOOOOOo."
       ".oOOOkOOkOo."
       ".oOwwkwwkww."
       "..owwwwwwwkk"
       ".112222221.."
       "wO.233332O.."
       ".oo122221..."
       "..oO....Oo.."
       ".mmm.....mm.");

SPRITE(hero_pass_art, 12, 12,
       "..o.....o..."
       ".oOo...oOo.."
       ".oKOoooOKo.."
       ".oOOOOOOOOo."
       ".oOOOkOOkOo."
       ".oOwwkwwkww."
       "..owwwwwwwkk"
       "..12222221.."
       "wOo233332..."
       ".oO122221..."
       "....oOOo...."
       "....mmmm....");

SPRITE(hero_jump_art, 12, 12,
       "..o.....o..."
       ".oOo...oOo.."
       ".oKOoooOKo.."
       ".oOOOOOOOOo."
       ".oOOOkOOkOo."
       ".oOwwkwwkww."
       "..owwwwwwwkk"
       ".112222221O."
       "...233332..."
       "wOo122221mm."
       "..oOo......."
       "..mm........");

SPRITE(tall_stand_art, 12, 24,
       ".o.......o.."
       "oOo.....oOo."
       "oKOo...oOKo."
       "oKOOoooOOKo."
       "oOOOOOOOOOo."
       "oOOOOOOOOOOo"
       "oOOOOkOOkOOo"
       "oOOwwkwwkww."
       ".owwwwwwwwkk"
       "..owwwwwww.."
       ".1122222211."
       "11233333321."
       "1.12222221.."
       "..O233332O.."
       "..O23YY32O.."
       "w.w233332w.."
       "wO.222222..."
       "OO.mmyymm..."
       "oOo122221..."
       ".oo122221..."
       "...oO..oO..."
       "...oO..oO..."
       "...mm..mm..."
       "...mmm.mmm..");

SPRITE(tall_run_art, 12, 24,
       ".o.......o.."
       "oOo.....oOo."
       "oKOo...oOKo."
       "oKOOoooOOKo."
       "oOOOOOOOOOo."
       "oOOOOOOOOOOo"
       "oOOOOkOOkOOo"
       "oOOwwkwwkww."
       ".owwwwwwwwkk"
       "..owwwwwww.."
       ".1122222211."
       "11233333321."
       "1.12222221.."
       "..O233332O.."
       "..O23YY32O.."
       "w.w233332w.."
       "wO.222222..."
       "OO.mmyymm..."
       "oOo122221..."
       ".oo1222221.."
       "..oOo..oOo.."
       ".oOo....oO.."
       "mmm.....mm.."
       "mm......mmm.");

SPRITE(tall_pass_art, 12, 24,
       ".o.......o.."
       "oOo.....oOo."
       "oKOo...oOKo."
       "oKOOoooOOKo."
       "oOOOOOOOOOo."
       "oOOOOOOOOOOo"
       "oOOOOkOOkOOo"
       "oOOwwkwwkww."
       ".owwwwwwwwkk"
       "..owwwwwww.."
       ".1122222211."
       "11233333321."
       "1.12222221.."
       "..O233332O.."
       "..O23YY32O.."
       "w.w233332w.."
       "wO.222222..."
       "OO.mmyymm..."
       "oOo122221..."
       ".oo122221..."
       "....oOOo...."
       "....oOOo...."
       "....mmm....."
       "....mmmm....");

SPRITE(tall_jump_art, 12, 24,
       ".o.......o.."
       "oOo.....oOo."
       "oKOo...oOKo."
       "oKOOoooOOKo."
       "oOOOOOOOOOo."
       "oOOOOOOOOOOo"
       "oOOOOkOOkOOo"
       "oOOwwkwwkww."
       ".owwwwwwwwkk"
       "..owwwwwww.."
       ".1122222211."
       "11233333321."
       "1.12222221.."
       "..O233332O.."
       "..O23YY32O.."
       "w.w233332w.."
       "wO.222222..."
       "OO.mmyymm..."
       "oOo122221..."
       ".oo122222Oo."
       "..oOo...oOo."
       ".oOo....mmm."
       ".mm........."
       ".m..........");

SPRITE(walker_art, 12, 12,
       "............"
       "............"
       "...pp...pp.."
       "....p...p..."
       "...pppppp..."
       "..pPPPPPPp.."
       ".pPKPPPPPPp."
       ".pPPPwwPwwp."
       ".pPPPwkPwkp."
       ".pPPPPPPPPp."
       "..pppppppp.."
       "..kk....kk..");

SPRITE(walker_step_art, 12, 12,
       "............"
       "............"
       "...pp...pp.."
       "....p...p..."
       "...pppppp..."
       "..pPPPPPPp.."
       ".pPKPPPPPPp."
       ".pPPPwwPwwp."
       ".pPPPwkPwkp."
       ".pPPPPPPPPp."
       "..pppppppp.."
       "....kk.kk...");

SPRITE(shelled_art, 12, 12,
       "............"
       "........w.w."
       "........k.k."
       "..bbbb..T.T."
       ".bBBBBb.TTT."
       "bBcccBBbTTT."
       "bBcbbcBbTTT."
       "bBcBbcBbTTt."
       "bBBccBBbTT.."
       ".bBBBBbTTT.."
       "TTTTTTTTTt.."
       ".tttttttt...");

SPRITE(shelled_step_art, 12, 12,
       "............"
       "........w.w."
       "........k.k."
       "..bbbb..T.T."
       ".bBBBBb.TTT."
       "bBcccBBbTTT."
       "bBcbbcBbTTT."
       "bBcBbcBbTTt."
       "bBBccBBbTT.."
       ".bBBBBbTTT.."
       ".TTTTTTTTt.."
       "..t.ttt.tt..");

SPRITE(shell_art, 12, 12,
       "............"
       "............"
       "............"
       "....bbbb...."
       "..bbBBBBbb.."
       "..bBcccBBb.."
       ".bBcBbbcBBb."
       ".bBcBBbcBBb."
       ".bBBcccBBBb."
       "..bBBBBBBb.."
       "..bbBBBBbb.."
       "....bbbb....");

SPRITE(spiked_art, 12, 12,
       "............"
       ".....w......"
       ".w...S...w.."
       "..S.rrr.S..."
       "...rRRRr...."
       "wSrRRRRRrSw."
       "..rRRRRRRr.."
       ".rRRRYYRYYr."
       "wrRRRYkRYkr."
       ".rRRRRRRRRr."
       "..rrrrrrrr.."
       "..kk....kk..");

SPRITE(spiked_step_art, 12, 12,
       "............"
       ".....w......"
       ".w...S...w.."
       "..S.rrr.S..."
       "...rRRRr...."
       "wSrRRRRRrSw."
       "..rRRRRRRr.."
       ".rRRRYYRYYr."
       "wrRRRYkRYkr."
       ".rRRRRRRRRr."
       "..rrrrrrrr.."
       "....kk.kk...");

SPRITE(hunter_art, 12, 12,
       "...k....k..."
       "..kSk..kSk.."
       "..kSSkkSSk.."
       "..kSSSSSSk.."
       "RRRRRRRRRRR."
       "R.kSSYkSYk.."
       "..kSSSSwwwwk"
       "...kSSSwwww."
       "w..kSSSSk..."
       "wwkSSwwSk..."
       "..kSk..kSk.."
       ".kkk....kkk.");

SPRITE(hunter_step_art, 12, 12,
       "...k....k..."
       "..kSk..kSk.."
       "..kSSkkSSk.."
       "..kSSSSSSk.."
       "RRRRRRRRRRR."
       "R.kSSYkSYk.."
       "..kSSSSwwwwk"
       "...kSSSwwww."
       "w..kSSSSk..."
       "wwkSSwwSk..."
       "....kSSk...."
       "....kkkk....");

SPRITE(wing_art, 6, 6,
       "w....."
       "ww...."
       "Cwww.."
       ".Cwwww"
       "..CCww"
       "....CC");

SPRITE(plant_art, 8, 12,
       ".w....w."
       "KPw..wPK"
       "KPP..PPK"
       "pPPwwPPp"
       "pPKPPKPp"
       ".pPPPPp."
       "..pppp.."
       "...gG..."
       "G..gG..G"
       "gG.gG.Gg"
       ".gGgGGg."
       "...gG...");

SPRITE(plant_shut_art, 8, 12,
       "...KK..."
       "..KwwK.."
       ".KPwwPK."
       "pPPwwPPp"
       "pPKPPKPp"
       ".pPPPPp."
       "..pppp.."
       "...gG..."
       "G..gG..G"
       "gG.gG.Gg"
       ".gGgGGg."
       "...gG...");

SPRITE(cannonball_art, 8, 6,
       "...kkkk."
       "O.kdsSdk"
       "YOkddsdk"
       "OYkddddk"
       "O.kddddk"
       "...kkkk.");

SPRITE(flame_art, 6, 6,
       "..RR.."
       ".ROOR."
       "ROYYOR"
       "ROYwOR"
       ".ROOR."
       "..RR..");

SPRITE(boss_art, 16, 16,
       "..Y...YY...Y...."
       "..YY.YYYY.YY...."
       "..yYYYRRYYYy...."
       "..111111111111.."
       ".12333333333321."
       ".1232kkk22kkk21."
       ".1222kYw22kYw21."
       ".12222222222221."
       "11122kwkwkwk2111"
       "13312kkkkkkk1331"
       "1221122222211221"
       "122112OYYO211221"
       ".11.12OOOO21.11."
       "....11111111...."
       "...1221..1221..."
       "..11111..11111..");

SPRITE(boss_step_art, 16, 16,
       "..Y...YY...Y...."
       "..YY.YYYY.YY...."
       "..yYYYRRYYYy...."
       "..111111111111.."
       ".12333333333321."
       ".1232kkk22kkk21."
       ".1222kYw22kYw21."
       ".12222222222221."
       "11122kwkwkwk2111"
       "13312kkkkkkk1331"
       "1221122222211221"
       "122112OYYO211221"
       ".11.12OOOO21.11."
       "....11111111...."
       "....1221.1221..."
       "....1111.1111...");

SPRITE(mushroom_art, 12, 12,
       "............"
       "............"
       ".....bb....."
       "....bccb...."
       "...bcCccb..."
       "..bccccCcb.."
       ".bcCcccccBb."
       "bBBBBBBBBBBb"
       ".bbbTTTTbbb."
       "....TwwT...."
       "....TwwT...."
       "...tTTTTt...");

SPRITE(star_art, 12, 12,
       ".....YY....."
       ".....YY....."
       "....YwwY...."
       "....YwwY...."
       "..YYYwwYYY.."
       "YYYwwwwwwYYY"
       "yYYYYwwYYYYy"
       "..yYYYYYYy.."
       "....YYYY...."
       "....yYYy...."
       ".....yy....."
       ".....yy.....");

SPRITE(flower_art, 12, 12,
       "............"
       ".....R......"
       "..R.ROR.R..."
       "..ROROROR..."
       "..ROOYOOR..."
       "..ROYwYOR..."
       "...ROYOR...."
       "....RRR....."
       ".G...g...G.."
       ".gGG.g.GGg.."
       "..ggGgGgg..."
       ".....g......");

#endif
