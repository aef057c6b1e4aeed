/* Tabular Q-learning (Watkins 1989): an agent finds out by trial which action pays in each state.
 *
 * You number the states and the actions. In each step, choose an action, carry it out, and report
 * what came of it:
 *
 *     fw_learner_choose(learner, &state, 1, &action);
 *     ...
 *     fw_learner_update(learner, &(fw_experience){state, action, reward, next_state}, 1);
 *
 * Any number of agents can share one learner, and each call takes a batch. A batch with a bad entry
 * gives FW_BAD_ARGUMENT and changes nothing. */
#ifndef FOEWIT_LEARN_H
#define FOEWIT_LEARN_H

#include "foewit/draw.h"

#ifdef __cplusplus
extern "C" {
#endif

/* No table has more values, states times actions. */
#define FW_MAX_LEARNED_VALUES (1 << 24)

/* The next state of a step that ended its episode. */
#define FW_EPISODE_END (-1)

typedef struct fw_learner fw_learner;

typedef struct fw_learner_desc {
    int32_t state_count, action_count;
    float learning_rate; /* the share of each surprise that is learned, up to 1; 0 means 0.1 */
    float discount;      /* the worth of a reward one step later, from 0 (none) to 1 */
    float exploration;   /* the chance of choosing at random, from 0 to 1 */
    float initial_value; /* of every action; a high one gets each action tried */
    uint64_t seed;
    fw_allocator allocator;
} fw_learner_desc;

/* One step of one agent. */
typedef struct fw_experience {
    int32_t state, action;
    float reward;
    int32_t next_state; /* or FW_EPISODE_END */
} fw_experience;

FW_API fw_status fw_learner_create(const fw_learner_desc *desc, fw_learner **learner);
FW_API void fw_learner_destroy(fw_learner *learner);

/* For schedules that settle down. Both run from 0 to 1, and here a learning rate of 0 is 0. */
FW_API fw_status fw_learner_set_rates(fw_learner *learner, float learning_rate, float exploration);

/* An action for each state: by chance a random one, and otherwise the best. Ties fall at random. */
FW_API fw_status fw_learner_choose(fw_learner *learner, const int32_t *states, int32_t count,
                                   int32_t *actions);

/* The best action for each state, the lowest on a tie. Never explores. */
FW_API fw_status fw_learner_best(const fw_learner *learner, const int32_t *states, int32_t count,
                                 int32_t *actions);

/* Learns from each experience in turn, exactly as that many single calls would. */
FW_API fw_status fw_learner_update(fw_learner *learner, const fw_experience *experiences,
                                   int32_t count);

/* The live table, in which an action's value is at state * action_count + action. The counts may be
 * NULL. */
FW_API const float *fw_learner_values(const fw_learner *learner, int32_t *state_count,
                                      int32_t *action_count);

/* Draws `count` states from `first` as rows of one unit a value, brighter for better, with a frame
 * around the best. */
FW_API void fw_learner_draw(const fw_learner *learner, int32_t first, int32_t count,
                            fw_draw_list *list);

/* These cover the table, the rates and the place in the random sequence. */
FW_API uint64_t fw_learner_hash(const fw_learner *learner);
FW_API fw_status fw_learner_snapshot(const fw_learner *learner, fw_stream *stream);
FW_API fw_status fw_learner_restore(fw_learner *learner, fw_stream *stream);

/* A portable record, from which a new learner goes on as this one would. `allocator` may
 * be NULL. */
FW_API fw_status fw_learner_save(const fw_learner *learner, fw_stream *stream);
FW_API fw_status fw_learner_load(fw_stream *stream, const fw_allocator *allocator,
                                 fw_learner **learner, fw_error *error);

#ifdef __cplusplus
}
#endif

#endif
