/* Reads the signs, names, numbers and texts of an expression. A failure ends the input. */
#ifndef FOEWIT_DECIDE_EXPR_SCAN_H
#define FOEWIT_DECIDE_EXPR_SCAN_H

#include "decide/expr.h"

enum { FWI_EXPR_MAX_NAME = 255 };

typedef struct fwi_parser {
    const fw_expr_desc *desc;
    fwi_arena *arena;
    const fwi_expr_host *host;
    const char *at;
    int32_t line, nesting, terms;
    fw_status status;
    fw_error *error;
} fwi_parser;

/* Keeps the first failure. `subject`, which may be NULL, is quoted after `cause`. */
void fwi_scan_fail(fwi_parser *parser, fw_status status, const char *cause, const char *subject);

/* The next character after blanks, comments, and marks such as #12 that give a file's line. */
char fwi_scan_peek(fwi_parser *parser);

/* Where that character is, and a way back to such a place, unless a failure has ended the input. */
const char *fwi_scan_place(fwi_parser *parser);
void fwi_scan_return_to(fwi_parser *parser, const char *place);

/* Whether what comes next is on a new line of a brain's script, after something was read. */
bool fwi_scan_at_new_line(fwi_parser *parser);

/* These two read only what does come next, and say whether it did. */
bool fwi_scan_accept(fwi_parser *parser, const char *sign);
bool fwi_scan_name(fwi_parser *parser, char name[FWI_EXPR_MAX_NAME + 1]);

/* These fail when something else comes next. */
void fwi_scan_expect(fwi_parser *parser, const char *sign);
double fwi_scan_number(fwi_parser *parser);
void fwi_scan_finish(fwi_parser *parser);

/* A quoted text, in which a backslash protects a quotation mark or another backslash. */
const char *fwi_scan_quoted(fwi_parser *parser);

#endif
