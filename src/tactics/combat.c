/* The combat formula, and the exact odds of an exchange of blows. */
#include "tactics/battle.h"

/* Auras do not add up: the strongest one in range counts. */
static int32_t combat_aura(const fw_battle *battle, const fw_clash *clash) {
    const fwi_roster *heroes = &battle->heroes[clash->striker->team];
    int32_t bonus = 0;
    for (int32_t i = 0; i < heroes->count; i++) {
        const fw_unit *hero = &battle->units[heroes->units[i]];
        if (hero != clash->striker && hero->hp > 0 && hero->aura > bonus &&
            fwi_battle_distance(battle, hero->cell, clash->from) <= hero->aura_range) {
            bonus = hero->aura;
        }
    }
    return bonus;
}

fw_strike fwi_battle_strike(const fw_battle *battle, const fw_clash *clash) {
    const fw_unit *striker = clash->striker, *target = clash->target;
    int32_t damage = fwi_max(1, striker->attack + combat_aura(battle, clash) - target->defence -
                                    fwi_battle_cover(battle, target, clash->at));
    fw_strike strike = {1, striker->hit, damage, striker->critical, 2 * damage};
    if (battle->rules.strike) {
        battle->rules.strike(battle->rules.user, battle, clash, &strike);
    }
    return (fw_strike){fwi_clamp(strike.blows, 0, FW_MAX_BLOWS), fwi_clamp(strike.hit, 0, 100),
                       fwi_clamp(strike.damage, 0, FW_MAX_STAT), fwi_clamp(strike.critical, 0, 100),
                       fwi_clamp(strike.critical_damage, 0, FW_MAX_STAT)};
}

void fwi_battle_exchange(const fw_battle *battle, const fw_action *attack, fw_strike strikes[2]) {
    const fw_unit *attacker = &battle->units[attack->unit],
                  *defender = &battle->units[attack->target];
    bool counters =
        defender->attack > 0 &&
        fwi_unit_reaches(defender, fwi_battle_distance(battle, attack->to, defender->cell));
    strikes[0] = fwi_battle_strike(
        battle, &(fw_clash){attacker, defender, attack->to, defender->cell, false});
    strikes[1] = counters ? fwi_battle_strike(battle, &(fw_clash){defender, attacker,
                                                                  defender->cell, attack->to, true})
                          : (fw_strike){0};
}

/* Chances by hit points, which fall along the list. */
typedef struct combat_spread {
    int32_t count;
    int32_t hp[FW_MAX_FATES];
    double chance[FW_MAX_FATES];
} combat_spread;

static void combat_add(combat_spread *spread, int32_t hp, double chance) {
    if (chance <= 0) {
        return;
    }
    int32_t slot = spread->count;
    while (slot > 0 && spread->hp[slot - 1] < hp) {
        slot--;
    }
    if (slot > 0 && spread->hp[slot - 1] == hp) {
        spread->chance[slot - 1] += chance;
        return;
    }
    for (int32_t i = spread->count++; i > slot; i--) {
        spread->hp[i] = spread->hp[i - 1];
        spread->chance[i] = spread->chance[i - 1];
    }
    spread->hp[slot] = hp;
    spread->chance[slot] = chance;
}

/* Until one side dies, the blows that each takes are independent of those that it deals. So each
 * side is followed alone, as if the other lived on, and a death settles the other as it then is. */
typedef struct combat_side {
    combat_spread buffers[2], settled;
    combat_spread *standing; /* the hit points with which it is still alive */
    double alive, death;
} combat_side;

static void combat_take_blow(combat_side *victim, combat_side *striker, const fw_strike *strike) {
    const double chances[] = {(100 - strike->hit) / 100.0,
                              strike->hit * (100 - strike->critical) / 10000.0,
                              strike->hit * strike->critical / 10000.0};
    const int32_t damages[] = {0, strike->damage, strike->critical_damage};
    const combat_spread *before = victim->standing;
    victim->standing = &victim->buffers[before == victim->buffers];
    victim->standing->count = 0;
    victim->alive = 0;
    double slain = 0;
    for (int32_t i = 0; i < before->count; i++) {
        for (int32_t kind = 0; kind < 3; kind++) {
            double chance = before->chance[i] * chances[kind];
            if (before->hp[i] > damages[kind]) {
                combat_add(victim->standing, before->hp[i] - damages[kind], chance);
                victim->alive += chance;
            } else {
                slain += chance;
            }
        }
    }
    victim->death += slain * striker->alive;
    for (int32_t i = 0; i < striker->standing->count; i++) {
        combat_add(&striker->settled, striker->standing->hp[i],
                   striker->standing->chance[i] * slain);
    }
}

static void combat_conclude(combat_side *side, double other_alive, fw_odds *odds) {
    combat_spread *all = &side->settled;
    for (int32_t i = 0; i < side->standing->count; i++) {
        combat_add(all, side->standing->hp[i], side->standing->chance[i] * other_alive);
    }
    combat_add(all, 0, side->death);
    odds->death = side->death;
    odds->count = all->count;
    odds->mean_hp = 0;
    for (int32_t i = 0; i < all->count; i++) {
        odds->hp[i] = all->hp[i];
        odds->chance[i] = all->chance[i];
        odds->mean_hp += all->hp[i] * all->chance[i];
    }
}

void fwi_exchange_odds(const fw_strike strikes[2], int32_t attacker_hp, int32_t defender_hp,
                       fw_forecast *forecast) {
    combat_side sides[2];
    for (int32_t i = 0; i < 2; i++) {
        combat_side *side = &sides[i];
        side->standing = side->buffers;
        side->standing->count = side->settled.count = 0;
        side->alive = 1;
        side->death = 0;
        combat_add(side->standing, i == 0 ? attacker_hp : defender_hp, 1);
    }
    for (int32_t blow = 0; blow < fwi_max(strikes[0].blows, strikes[1].blows); blow++) {
        for (int32_t i = 0; i < 2; i++) {
            if (blow < strikes[i].blows) {
                combat_take_blow(&sides[1 - i], &sides[i], &strikes[i]);
            }
        }
    }
    forecast->attacker.strike = strikes[0];
    forecast->defender.strike = strikes[1];
    combat_conclude(&sides[0], sides[1].alive, &forecast->attacker);
    combat_conclude(&sides[1], sides[0].alive, &forecast->defender);
}

fw_status fw_battle_forecast(const fw_battle *battle, const fw_action *attack,
                             fw_forecast *forecast) {
    if (!attack || !forecast || attack->kind != FW_ACTION_ATTACK ||
        !fwi_battle_allows_deed(battle, attack)) {
        return FW_BAD_ARGUMENT;
    }
    fw_strike strikes[2];
    memset(forecast, 0, sizeof *forecast);
    fwi_battle_exchange(battle, attack, strikes);
    fwi_exchange_odds(strikes, battle->units[attack->unit].hp, battle->units[attack->target].hp,
                      forecast);
    return FW_OK;
}
