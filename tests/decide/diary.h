/* A brain under test, whose behaviours write down what happens to them. */
#ifndef TESTS_DECIDE_DIARY_H
#define TESTS_DECIDE_DIARY_H

#include "support/test.h"

#include "foewit/formats/scxml.h"
#include "foewit/formats/tree_xml.h"

#define LENGTH(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))

enum { P = 1, Q = 2, R = 4 };

/* The behaviours a to f note "+a" on entry, "a" at an update and "-a" on exit. A log notes its
 * text. */
typedef struct diary {
    fw_brain *brain;
    fw_agents *agents;
    char text[4096], read[4096];
    fw_result results[6]; /* what each update gives, unless FW_IDLE */
    const char *send_on_exit;
} diary;

/* The percepts p, q and r, those behaviours, and a query `ask` that notes "?" and is true. */
fw_bindings diary_bindings(void);

/* Loads the inside of an <scxml> or a <BehaviorTree>, or else a whole <root>. */
fw_status diary_load_chart(const char *xml, const fw_bindings *bindings, fw_brain **brain,
                           fw_error *error);
fw_status diary_load_tree(const char *xml, const fw_bindings *bindings, fw_brain **brain,
                          fw_error *error);

/* Gives the diary one agent of a brain, which it then owns. */
void diary_open(diary *book, fw_brain *brain);
void diary_open_chart(diary *book, const char *xml);
void diary_open_tree(diary *book, const char *xml);
void diary_close(diary *book);

/* Each returns what was noted since the last of them. */
const char *diary_read(diary *book);
const char *diary_step(diary *book, uint32_t percepts, int32_t ticks);
const char *diary_send(diary *book, const char *event);

double diary_variable(const diary *book, const char *name);

#endif
