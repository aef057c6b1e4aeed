#include "decide/diary.h"

#include <stdio.h>

static void note(diary *book, const char *mark, const char *word) {
    size_t used = strlen(book->text);
    snprintf(book->text + used, sizeof book->text - used, "%s%s%s", used ? " " : "", mark, word);
}

static void note_enter(void *user, const fw_call *call) {
    note(user, "+", (char[]){(char)('a' + call->behavior), 0});
}

static void note_update(void *user, const fw_call *call) {
    diary *book = user;
    note(book, "", (char[]){(char)('a' + call->behavior), 0});
    if (book->results[call->behavior] != FW_IDLE) {
        memset(call->results, book->results[call->behavior], (size_t)call->count);
    }
}

static void note_exit(void *user, const fw_call *call) {
    diary *book = user;
    note(book, "-", (char[]){(char)('a' + call->behavior), 0});
    if (book->send_on_exit) {
        fw_agents_send(call->owner, call->agents[0], book->send_on_exit, 0);
        book->send_on_exit = NULL;
    }
}

static double note_query(void *user, const fw_call *call) {
    (void)call;
    note(user, "?", "");
    return 1;
}

static void note_log(void *user, const fw_change *change) {
    if (change->kind == FW_CHANGE_LOG) {
        note(user, "", change->why);
    }
}

fw_bindings diary_bindings(void) {
    static const fw_behavior behaviors[] = {
        {"a", note_update, note_enter, note_exit},
        {"b", note_update, note_enter, note_exit},
        {"c", note_update, note_enter, note_exit},
        {"d", note_update, note_enter, note_exit},
        {"e", note_update, note_enter, note_exit},
        {"f", note_update, note_enter, note_exit},
        {"ask", .query = note_query},
    };
    return (fw_bindings){"p q r", behaviors, LENGTH(behaviors), .ticks_per_second = 100};
}

fw_status diary_load_chart(const char *xml, const fw_bindings *bindings, fw_brain **brain,
                           fw_error *error) {
    char text[1 << 16];
    snprintf(text, sizeof text, "<scxml xmlns='http://www.w3.org/2005/07/scxml'>%s</scxml>", xml);
    fw_bindings usual = diary_bindings();
    return fw_scxml_load(TEXT_SOURCE("chart", text), bindings ? bindings : &usual, brain, error);
}

fw_status diary_load_tree(const char *xml, const fw_bindings *bindings, fw_brain **brain,
                          fw_error *error) {
    char text[8192];
    snprintf(text, sizeof text,
             strncmp(xml, "<root", 5) ? "<root><BehaviorTree>%s</BehaviorTree></root>" : "%s", xml);
    fw_bindings usual = diary_bindings();
    return fw_tree_xml_load(TEXT_SOURCE("tree", text), bindings ? bindings : &usual, brain, error);
}

void diary_open(diary *book, fw_brain *brain) {
    *book = (diary){brain};
    assert_ok(
        fw_agents_create(&(fw_agents_desc){brain, 1, book, .trace = note_log}, &book->agents));
}

void diary_open_chart(diary *book, const char *xml) {
    fw_error error;
    if (diary_load_chart(xml, NULL, &book->brain, &error) != FW_OK) {
        fail_msg("%s", error.message);
    }
    diary_open(book, book->brain);
}

void diary_open_tree(diary *book, const char *xml) {
    fw_error error;
    if (diary_load_tree(xml, NULL, &book->brain, &error) != FW_OK) {
        fail_msg("%s", error.message);
    }
    diary_open(book, book->brain);
}

void diary_close(diary *book) {
    fw_agents_destroy(book->agents);
    fw_brain_destroy(book->brain);
}

const char *diary_read(diary *book) {
    memcpy(book->read, book->text, sizeof book->read);
    book->text[0] = '\0';
    return book->read;
}

const char *diary_step(diary *book, uint32_t percepts, int32_t ticks) {
    assert_ok(fw_agents_step(book->agents, 0, percepts, ticks));
    return diary_read(book);
}

const char *diary_send(diary *book, const char *event) {
    assert_ok(fw_agents_send(book->agents, 0, event, 7));
    return diary_read(book);
}

double diary_variable(const diary *book, const char *name) {
    return fw_agents_get(book->agents, 0, fw_brain_find_variable(book->brain, name));
}
