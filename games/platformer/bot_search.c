/* Best-first search over copies of the world. A node is never finished with: each visit tries one
 * more move from it and makes it a little dearer, so that effort spreads back from an obstacle. */
#include "platformer/bot.h"

#include "common/numbers.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_NODES = 512,
    WORLD_WORDS = 1 << 17,
    HERO_STEPS = 5,        /* what a tick costs beside its actors */
    ENOUGH_GAIN = 260,     /* a search stops once it is this many ticks nearer the goal */
    SAFE_TICKS_AHEAD = 80, /* a plan is trusted once it survives this long */
    PRICE_OF_TRY = 5,
    PRICE_OF_VISIT = 2,
    PRICE_OF_HIT = 300,
    TICKS_A_PRICE = 8, /* time spent counts for this much less than distance left */
    TRAIL_SPACING = 4,
};

typedef struct node {
    int32_t parent;
    int32_t world;                /* where its copy starts */
    int32_t first_edit, end_edit; /* in the stage's log, made by the move that led here */
    int32_t tick, move_ticks;     /* since the root, and of that move */
    int32_t distance, price, place, tries;
    uint8_t commands[MAX_MOVE_TICKS];
} node;

typedef struct bot_tree {
    bot *bot;
    brains *brains;
    stage *stage;
    int32_t budget, node_count, words_used;
    int32_t current; /* the node whose tiles are on the stage */
    int32_t root_hits;
    world world;
    node nodes[MAX_NODES];
    uint64_t words[WORLD_WORDS];
} bot_tree;

bot_tree *platformer_bot_tree_create(void) {
    return malloc(sizeof(bot_tree));
}

static void undo_edits(stage *stage, int32_t first, int32_t end) {
    while (end-- > first) {
        stage->cells[stage->edits[end].index] = stage->edits[end].before;
    }
}

/* Puts a node's tiles on the stage. Parents come before their children in the array. */
static void stage_node(bot_tree *tree, int32_t target) {
    while (tree->current > target) {
        const node *left = &tree->nodes[tree->current];
        undo_edits(tree->stage, left->first_edit, left->end_edit);
        tree->current = left->parent;
    }
    if (tree->current < target) {
        const node *entered = &tree->nodes[target];
        stage_node(tree, entered->parent);
        for (int32_t i = entered->first_edit; i < entered->end_edit; i++) {
            tree->stage->cells[tree->stage->edits[i].index] = tree->stage->edits[i].after;
        }
        tree->current = target;
    }
}

static void load_node(bot_tree *tree, int32_t index) {
    const uint64_t *words = &tree->words[tree->nodes[index].world];
    stage_node(tree, index);
    memcpy(&tree->world, words, offsetof(world, actors));
    memcpy(&tree->world, words, world_size(&tree->world));
}

static void keep_node(bot_tree *tree, node *made, int32_t parent_distance) {
    const world *world = &tree->world;
    fw_cell cell = box_cell(world->hero.character.body.box);
    int32_t distance = platformer_bot_distance(tree->bot, world);
    made->world = tree->words_used;
    made->end_edit = tree->stage->edit_count;
    made->distance = distance == NOBODY ? parent_distance : distance;
    made->price = made->distance + made->tick / TICKS_A_PRICE +
                  (world->hits - tree->root_hits) * PRICE_OF_HIT;
    made->place = (int32_t)((uint32_t)(cell.x * 17 + cell.y) % PLACES);
    made->tries = 0;
    memcpy(&tree->words[made->world], world, world_size(world));
    tree->words_used += (int32_t)(world_size(world) / sizeof(uint64_t));
    tree->current = tree->node_count++;
}

static bool has_room(const bot_tree *tree) {
    return tree->budget > 0 && tree->node_count < MAX_NODES &&
           (size_t)tree->words_used + sizeof(world) / sizeof(uint64_t) <= WORLD_WORDS &&
           tree->stage->edit_count + MAX_EDITS_A_TICK <= MAX_EDITS;
}

static void mark_trail(bot_tree *tree, trail_kind kind, int32_t limit) {
    bot_trail *trail = &tree->bot->trail;
    if (trail->count < limit) {
        fw_vec2 at = rect_center(fw_box_to_rect(tree->world.hero.character.body.box));
        /* A pipe breaks the line, which would otherwise cross the level. */
        bool in_pipe = tree->world.hero.warping > 0;
        trail->points[trail->count++] = (trail_point){at, in_pipe ? TRAIL_START : kind};
    }
}

static void play_tick(bot_tree *tree, uint8_t command) {
    platformer_enemies_think(tree->brains, &tree->world, tree->stage);
    platformer_world_tick(&tree->world, tree->stage, command);
    tree->budget -= HERO_STEPS + tree->world.actor_count;
}

static bool move_is_over(const bot_move *move, int32_t ticks, bool was_airborne, const hero *hero) {
    if (move->kind == MOVE_REPLAY) {
        return move->replay[ticks - 1] & PLAN_WAYPOINT;
    }
    bool taking_off = move->pilot.tick > 0 && !was_airborne;
    return hero->bounced || (body_is_grounded(&hero->character.body) && !hero->warping &&
                             !taking_off && (was_airborne || ticks >= move->ticks));
}

/* Plays a move from the loaded node, and keeps the result if the hero lives. */
static bool try_move(bot_tree *tree, bot_move move) {
    enum { TRAIL_ROOM = MAX_TRAIL - MAX_PLAN_TICKS / TRAIL_SPACING - 2 };
    const world *world = &tree->world;
    const node *parent = &tree->nodes[tree->current];
    node *made = &tree->nodes[tree->node_count];
    made->parent = tree->current;
    made->first_edit = tree->stage->edit_count;
    int32_t ticks = 0;
    int32_t longest = min_int(MAX_MOVE_TICKS, MAX_PLAN_TICKS - parent->tick);
    bool was_airborne = false;
    bool over = false;
    mark_trail(tree, TRAIL_START, TRAIL_ROOM);
    while (!over && ticks < longest && !world->hero.dead &&
           tree->stage->edit_count + MAX_EDITS_A_TICK <= MAX_EDITS) {
        made->commands[ticks] = platformer_bot_steer(tree->bot, &move, ticks, world);
        play_tick(tree, made->commands[ticks++]);
        over =
            world->outcome == OUTCOME_WIN || move_is_over(&move, ticks, was_airborne, &world->hero);
        was_airborne |= !body_is_grounded(&world->hero.character.body);
        if (ticks % TRAIL_SPACING == 0 || over || world->hero.dead) {
            mark_trail(tree, world->hero.dead ? TRAIL_DIED : TRAIL_TRIED, TRAIL_ROOM);
        }
    }
    tree->bot->trail.moves++;
    tree->bot->trail.ticks += ticks;
    tree->budget -= HERO_STEPS;
    /* A long fall is cut into several moves, as long as there is ground to come. */
    over |= ticks == MAX_MOVE_TICKS && platformer_bot_distance(tree->bot, world) != NOBODY;
    if (!over || world->hero.dead) {
        undo_edits(tree->stage, made->first_edit, tree->stage->edit_count);
        tree->stage->edit_count = made->first_edit;
        return false;
    }
    made->move_ticks = ticks;
    made->tick = parent->tick + ticks;
    keep_node(tree, made, parent->distance);
    return true;
}

/* What is left of the old plan becomes the first branch, so that no gain is ever lost. */
static void replay_plan(bot_tree *tree) {
    const bot_memory *memory = &tree->bot->memory;
    bool alive = true;
    while (alive && has_room(tree) && tree->world.outcome == OUTCOME_PLAYING) {
        node *last = &tree->nodes[tree->current];
        int32_t next = memory->next + last->tick;
        alive = next < memory->length &&
                try_move(tree, (bot_move){.kind = MOVE_REPLAY, .replay = &memory->plan[next]});
    }
}

static int32_t cheapest_node(const bot_tree *tree) {
    const uint16_t *visits = tree->bot->memory.visits;
    int32_t cheapest = 0;
    int32_t least = INT32_MAX;
    for (int32_t i = 0; i < tree->node_count; i++) {
        const node *node = &tree->nodes[i];
        int32_t price =
            node->price + node->tries * PRICE_OF_TRY + visits[node->place] * PRICE_OF_VISIT;
        if (price <= least && node->distance > 0) {
            least = price;
            cheapest = i;
        }
    }
    return cheapest;
}

/* A win; or else the best of those that last long enough to trust; or else the longest life. */
static int32_t best_node(const bot_tree *tree) {
    int32_t best = 0;
    int64_t least = INT64_MAX;
    for (int32_t i = 0; i < tree->node_count; i++) {
        const node *node = &tree->nodes[i];
        int64_t shortfall = node->distance == 0 ? 0 : 1 + max_int(SAFE_TICKS_AHEAD - node->tick, 0);
        int64_t rank = shortfall << 32 | node->price;
        if (rank < least) {
            least = rank;
            best = i;
        }
    }
    return best;
}

static void adopt_plan(bot_tree *tree, int32_t last) {
    bot_memory *memory = &tree->bot->memory;
    memory->next = 0;
    memory->length = tree->nodes[last].tick;
    for (const node *node = &tree->nodes[last]; node > tree->nodes;
         node = &tree->nodes[node->parent]) {
        for (int32_t i = 0; i < node->move_ticks; i++) {
            memory->plan[node->tick - node->move_ticks + i] = node->commands[i];
        }
        memory->plan[node->tick - 1] |= PLAN_WAYPOINT;
    }
}

static void trace_plan(bot_tree *tree) {
    const bot_memory *memory = &tree->bot->memory;
    stage *stage = tree->stage;
    load_node(tree, 0);
    stage->edit_count = 0;
    mark_trail(tree, TRAIL_START, MAX_TRAIL);
    for (int32_t i = 0; i < memory->length; i++) {
        play_tick(tree, (uint8_t)memory->plan[i]);
        if ((i + 1) % TRAIL_SPACING == 0) {
            mark_trail(tree, TRAIL_CHOSEN, MAX_TRAIL);
        }
    }
    undo_edits(stage, 0, stage->edit_count);
}

static bool is_enough(const bot_tree *tree) {
    const node *last = &tree->nodes[tree->node_count - 1];
    return last->distance == 0 || (last->tick >= 2 * SAFE_TICKS_AHEAD &&
                                   last->price <= tree->nodes[0].price - ENOUGH_GAIN);
}

int32_t platformer_bot_search(bot *bot, brains *brains, const world *world, stage *stage,
                              int32_t budget) {
    bot_tree *tree = bot->tree;
    effects *effects = stage->effects;
    stage->effects = NULL;
    stage->edit_count = 0;
    tree->bot = bot;
    tree->brains = brains;
    tree->stage = stage;
    tree->budget = budget;
    tree->node_count = tree->words_used = 0;
    tree->root_hits = world->hits;
    if (bot->memory.setbacks == 0) { /* otherwise it goes on to look where it has not yet */
        memset(bot->memory.visits, 0, sizeof bot->memory.visits);
    }
    memcpy(&tree->world, world, world_size(world));
    bot->trail.count = bot->trail.moves = bot->trail.ticks = 0;
    tree->nodes[0] = (node){.parent = NOBODY};
    keep_node(tree, &tree->nodes[0], INT32_MAX / 4);
    replay_plan(tree);
    while (has_room(tree) && !is_enough(tree)) {
        int32_t index = cheapest_node(tree);
        node *chosen = &tree->nodes[index];
        bot->memory.visits[chosen->place]++;
        load_node(tree, index);
        try_move(tree, platformer_bot_choose(bot, &tree->world, chosen->tries++));
    }
    int32_t best = best_node(tree);
    adopt_plan(tree, best);
    stage_node(tree, 0);
    trace_plan(tree);
    stage->edit_count = 0;
    stage->effects = effects;
    return tree->nodes[best].distance;
}
