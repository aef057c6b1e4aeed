#include "tactics/sprites.h"

#include "common/palette.h"

SPRITE(infantry, 16, 16,
       "................"
       ".....kkkkk....k."
       "....kSwwSSk..kwk"
       "...kSwSSSSsk.kwk"
       "...ksssssssk.kwk"
       "...ksTTkTTkk.kwk"
       "...ksTTTTTTk.kSk"
       "..kkkkTTTTk.kyyy"
       ".k3332kk222kkkMk"
       "k332Y21k3222TTk."
       "k32YYY1k2221kkk."
       "k322Y21kMyMMk..."
       ".k2211k12221k..."
       "..k11kssk.kssk.."
       "...kkkmmk.kmmmk."
       ".....kkk...kkk..");

SPRITE(guard, 16, 16,
       "......k33k....k."
       "....kkk32kk..kwk"
       "...kSwwSSSsk.kSk"
       "...kSwSSSSsk.kMk"
       "...kSSkkkkkk.kMk"
       "...kSSSSkSsk.kMk"
       ".kkkkkkSSSskkkMk"
       "kSwwwwSkkkkSSkMk"
       "kw3322Sk322kSSSk"
       "kw3Y22sk222kkkMk"
       "kwYYY2sk221k.kMk"
       "kS2Y21skyyyk.kMk"
       "kS2211skSSsk.kMk"
       "kS2111skkSsk.kMk"
       ".kssssk.kssskkMk"
       "..kkkk...kkk..k.");

SPRITE(cavalry, 16, 16,
       ".....kkk.......w"
       "....kSwSk.....kS"
       "....kSTTk....kM."
       "....kSTTk.kkkMk."
       "...k3222kkmmkk.."
       "...k3222TkmMMMk."
       "...k1221kmMMwkMk"
       ".kkkk11kkmMMMMMk"
       "kmk33ss32MMMkktk"
       "kmM32ss22MMMk.k."
       "kmM22mm21MMMk..."
       "kmMY1Y1Y1MMk...."
       ".kMMkkkkkMMk...."
       ".kMkmk..kMkmk..."
       ".kSkSk..kSkSk..."
       "..k.k....k.k....");

SPRITE(archer, 16, 16,
       "......kk........"
       ".....k33k..kk..."
       "..w.k3322k.kOk.."
       ".wSk332222kwkOk."
       ".kMk32TTTTkw.kOk"
       ".kMk2TTkTkkw.kOk"
       ".kMMkTTTTk.w..Ok"
       "..kMkk22kkkwkkOk"
       "..kk3222TTtttttw"
       "...k32221kkwkkOk"
       "...k2MMyMk.w.kOk"
       "...k22211k.w.kOk"
       "...kk111kk.wkOk."
       "...kMk.kMk.kOk.."
       "..kmmk.kmmk.k..."
       "...kk...kk......");

SPRITE(healer, 16, 16,
       ".............kk."
       ".....kkkk...kLGk"
       "....kwwwwk.kLwGg"
       "...kwwwwwSk.kGgk"
       "...kwwTTTTk..ky."
       "...kwTTkTkk..ky."
       "...kSTTTTTk..ky."
       "...kk32221kkkky."
       "..kwww32wwwwTTy."
       "..kwww32wwSkkky."
       "..kw333222Sk.ky."
       "..kwww22wwSk.ky."
       "..kwww21wwSk.ky."
       ".kwwwwwwwSSSkky."
       ".k3322222111kky."
       "..kkkkkkkkkk..k.");

SPRITE(flyer, 16, 16,
       "kk.....kkk......"
       "kwkk..kSwSk....."
       "kwwwk.kSTTk....."
       "kCwwwkkSTTk.kkk."
       ".kwwwwk322kkwwwk"
       "kCCwwwk322Tkwkwy"
       ".kkCwwwk21kwwwyy"
       ".kCCCwwk11wwwkky"
       "..kkCCw3ss2wwk.."
       "..kkkkw2ss2wwk.."
       ".kwwwww1mm1wSk.."
       "kwwSSwwwwwwSk..."
       "kSkkkSSSSSSk...."
       ".k...kykkyk....."
       ".....kyykyyk...."
       "......kk.kk.....");

SPRITE(hero, 16, 16,
       "....Y.Y.Y.....k."
       "...kYYYYYk...kwk"
       "...kyYRYyk...kwk"
       "..kooooook...kwk"
       "..koTTTTTk...kwk"
       "..koTTkTkk...kCk"
       "..kkTTTTTk...kCk"
       ".k32kTTTkk..kYYY"
       "k332kSwSSSkkkkyk"
       "k32kSwYYSSSTTTk."
       "k32kSSYYSskkkk.."
       "k221kyyyyyk....."
       "k221k3222k......"
       "k211kSkkSk......"
       "k111kykkyyk....."
       ".kkkkkk.kk......");

SPRITE(tuft, 16, 16,
       "................"
       "................"
       "..........L....."
       ".........g.g...."
       "................"
       "................"
       "...g.g.........."
       "....g..........."
       "................"
       "................"
       "................"
       "...........g.g.."
       "............g..."
       ".....w.........."
       ".....g.........."
       "................");

SPRITE(forest, 16, 16,
       "....f..........."
       "...fGf.........."
       "...fGgf....f...."
       "..fGggf...fGf..."
       "..fGgggf..fGgf.."
       ".ffGggff.fGggf.."
       ".fGGgggf.fGgggf."
       "fGGgggggffGggff."
       "ffgggggffGGgggf."
       ".fffmfffGGgggggf"
       "...fMf.ffgggggff"
       "...fMf.fGGggggff"
       ".......ffffmfff."
       "..........fMf..."
       "..........fMf..."
       "................");

SPRITE(mountain, 16, 16,
       "................"
       "......dd........"
       ".....dwwd......."
       ".....dwCd......."
       "....dwwCCd......"
       "....dwSCsd..d..."
       "...dSSSssd.dwd.."
       "...dSSSsssdwwCd."
       "..dSSSSsssdSCsd."
       "..dSSsSssdSSssd."
       ".dSSsSSssdSSsssd"
       ".dSSSSssdSSSsssd"
       "dSSSSSssdSSssssd"
       "dSSSSsssssSssssd"
       ".dddddddddddddd."
       "................");

SPRITE(ripple, 16, 16,
       "................"
       "................"
       "................"
       "...cCc.........."
       "..c...c........."
       "................"
       "................"
       "..........cCc..."
       ".........c...c.."
       "................"
       "................"
       "................"
       "....cCc........."
       "...c...c........"
       "................"
       "................");

SPRITE(pebbles, 16, 16,
       "................"
       "................"
       "....M..........."
       "...........T...."
       "................"
       "................"
       "........MM......"
       "..T............."
       "................"
       "................"
       ".............M.."
       ".....TT........."
       "................"
       "..M.......M....."
       "................"
       "................");

SPRITE(fort, 16, 16,
       "................"
       ".dd.dd....dd.dd."
       ".dSdSd....dSdSd."
       ".dSSSd.dd.dSSSd."
       ".dwSsddSSddwSsd."
       ".dSksdSSSSdSksd."
       ".dSksSSsSSSSksd."
       ".dSSsSSSSsSSSsd."
       ".dSSSSddddSSSsd."
       ".dsSSdmmmmdSSsd."
       ".dSSSdmMMmdSssd."
       ".dSsSdmMMmdSSsd."
       ".dSSSdmMMmdSSsd."
       ".dsssdmMMmdsssd."
       ".dddddddddddddd."
       "................");

SPRITE(wall, 16, 16,
       "................"
       "................"
       "..SSSSSdSSSSSS.."
       "..sssssdssssss.."
       "..sssssdssssss.."
       "..dddddddddddd.."
       "..SSdSSSSSSdSS.."
       "..ssdssssssdss.."
       "..ssdssssssdss.."
       "..dddddddddddd.."
       "..SSSSSdSSSSSS.."
       "..sssssdssssss.."
       "..sssssdssssss.."
       "..dddddddddddd.."
       "................"
       "................");

SPRITE(flag, 8, 8,
       ".Ykkkkk."
       ".w33332k"
       ".w33222k"
       ".w2221k."
       ".wkk111k"
       ".w..kkk."
       ".w......"
       "kSk.....");

SPRITE(crown, 8, 8,
       "........"
       "k..kk..k"
       "YkkYYkkY"
       "YYkYYkYY"
       "YYYRRYYY"
       "yyyyyyyy"
       "kkkkkkkk"
       "........");

SPRITE(asleep, 8, 8,
       "........"
       "kkkkkk.."
       "kwwwwk.."
       "kkkwkk.."
       "kkwkk..."
       "kwwwwk.."
       "kkkkkk.."
       "........");

SPRITE(potion, 8, 8,
       "...MM..."
       "...SS..."
       "..k32k.."
       ".k3w22k."
       ".k3222k."
       ".k2211k."
       "..kkkk.."
       "........");

const fw_sprite *const tactics_unit_sprites[CLASS_COUNT] = {
    [CLASS_INFANTRY] = &infantry, [CLASS_GUARD] = &guard,   [CLASS_CAVALRY] = &cavalry,
    [CLASS_ARCHER] = &archer,     [CLASS_HEALER] = &healer, [CLASS_FLYER] = &flyer,
    [CLASS_HERO] = &hero,
};

const fw_sprite *const tactics_ground_sprites[GROUND_COUNT] = {
    [GROUND_GRASS] = &tuft,  [GROUND_FOREST] = &forest, [GROUND_MOUNTAIN] = &mountain,
    [GROUND_LAKE] = &ripple, [GROUND_ROAD] = &pebbles,  [GROUND_FORT] = &fort,
    [GROUND_WALL] = &wall,
};

const fw_sprite *const tactics_badge_sprites[BADGE_COUNT] = {
    [BADGE_FLAG] = &flag,
    [BADGE_CROWN] = &crown,
    [BADGE_ASLEEP] = &asleep,
    [BADGE_ITEM] = &potion,
};
