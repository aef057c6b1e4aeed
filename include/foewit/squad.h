/* Making a group act as a team: who takes which role, and who goes to which side of a target.
 *
 * Both calls take last time's answer and keep to it until another is better by a margin that you
 * set, so that orders do not flicker. That answer is all the state there is, and it lives in your
 * arrays. */
#ifndef FOEWIT_SQUAD_H
#define FOEWIT_SQUAD_H

#include "foewit/path.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FW_MAX_SQUAD_MEMBERS (1 << 20)
#define FW_MAX_ROLES 1024
#define FW_MAX_FLANK_DISTANCE 16

#define FW_NO_ROLE (-1)

/* Scratch memory for one thread. One serves any number of teams, and no call allocates. */
typedef struct fw_squad fw_squad;

/* A call with more than this is FW_OVER_LIMIT. */
typedef struct fw_squad_desc {
    int32_t max_members; /* 0 means 64 */
    int32_t max_roles;   /* also the most members that can flank at once; 0 means 16 */
    fw_allocator allocator;
} fw_squad_desc;

/* `desc` may be NULL. */
FW_API fw_status fw_squad_create(const fw_squad_desc *desc, fw_squad **squad);
FW_API void fw_squad_destroy(fw_squad *squad);

/* ---- Roles ---- */

typedef struct fw_role_query {
    int32_t member_count, role_count;

    /* At member * role_count + role: how badly the role suits the member. INFINITY forbids it. To
     * have one role filled before the rest, lower its cost for everyone. */
    const float *costs;
    const int32_t *places; /* by role: how many may hold it; NULL means one each */
    float inertia;         /* taken off the cost of the role that a member holds already */
} fw_role_query;

/* `roles` has an entry for each member: going in, its present role or FW_NO_ROLE. As many members
 * as possible get a role, at the least total cost. FW_PARTIAL says that some got none. */
FW_API fw_status fw_squad_assign(fw_squad *squad, const fw_role_query *query, int32_t *roles);

/* ---- Flanks ---- */

typedef struct fw_flank_query {
    const fw_grid *grid;
    int32_t movement;       /* the members' class in the grid */
    fw_cell target;         /* may be blocked */
    const fw_cell *members; /* where each is now */
    int32_t member_count;

    /* From the target, by fw_grid_distance. Places lie at `distance` (1 to FW_MAX_FLANK_DISTANCE)
     * where there is room, and otherwise nearer, down to `min_distance` (0 means 1). */
    int32_t distance, min_distance;
    int32_t spacing;     /* two places differ by this much in x or in y; 0 means 1 */
    bool in_sight;       /* of the target, by fw_grid_sees */
    bool aligned;        /* with the target, as in fw_query */
    fw_accept_fn accept; /* a further test of each place; may be NULL */
    void *user;
    float inertia; /* the steps that a member must save before it swaps sides with another */
} fw_flank_query;

/* Start each as all zeros. Hand it back at the next call, and its side stays in use while open. */
typedef struct fw_flank {
    fw_cell cell; /* where to go; the member's own cell if it got no place */
    fw_cell side; /* `cell` less the target; 0,0 if it got no place */
} fw_flank;

/* Gives each member a place of its own that fw_grid_connected says it can reach. The first lies on
 * the nearest member's side, and each next one as far as it can from those before, so two members
 * take opposite sides. FW_PARTIAL: some got no place. FW_UNREACHABLE: nobody got one. */
FW_API fw_status fw_squad_flank(fw_squad *squad, const fw_flank_query *query, fw_flank *flanks);

/* A ring on each place, joined to the target and to its member. */
FW_API void fw_flanks_draw(const fw_flank_query *query, const fw_flank *flanks, fw_color color,
                           fw_draw_list *list);

#ifdef __cplusplus
}
#endif

#endif
