/* The expression language of chart guards, tree scripts and BulletML: parsed once, with names
 * resolved and constants folded, then evaluated in double precision from left to right.
 *
 *     see && !hurt && time > 30        shots += 1; mood := 'angry'        $1 + $rand * 20
 *
 * docs/expressions.md has the grammar. Every value is a double. True is 1, and a text is a huge
 * number made from its hash, so texts compare and copy as numbers do. */
#ifndef FOEWIT_EXPR_H
#define FOEWIT_EXPR_H

#include "foewit/random.h"

#ifdef __cplusplus
extern "C" {
#endif

/* No expression nests deeper, counting each operator of a chain such as a + b + c. */
#define FW_EXPR_MAX_DEPTH 256

/* No text has more operators and operands. */
#define FW_EXPR_MAX_TERMS 65536

typedef enum fw_symbol_kind {
    FW_SYMBOL_CONSTANT, /* `value`, folded into the expression */
    FW_SYMBOL_INPUT,    /* scope.inputs[index] */
    FW_SYMBOL_VARIABLE, /* scope.variables[index], the only kind that can be assigned */
    FW_SYMBOL_FLAG,     /* bit `index` of scope.flags */
    FW_SYMBOL_RANDOM,   /* a new fw_random_float at each occurrence, as random() is */
    FW_SYMBOL_CALL,     /* what scope.call returns for `index`, at each occurrence */
} fw_symbol_kind;

/* A name in an expression. The parser fills in the first four fields and you the rest. */
typedef struct fw_symbol {
    const char *name;
    const char *subject; /* a call's first argument when that is quoted, as in In('a'); or NULL */
    bool assigned;       /* the expression writes to it here */
    int32_t line;
    fw_symbol_kind kind;
    int32_t index;
    int32_t argument_count; /* the most that a call takes after its subject, up to 2 */
    double value;
} fw_symbol;

typedef struct fw_expr_desc {
    const char *text;
    /* Says what a name means. FW_BAD_DATA reports `name` as unknown. NULL knows no names. */
    fw_status (*resolve)(void *user, fw_symbol *symbol);
    void *user;
    const char *file; /* where the text stands, for messages */
    int32_t line;
    fw_allocator allocator;
} fw_expr_desc;

/* What an evaluation reads and writes. Give whatever your symbols refer to. */
typedef struct fw_expr_scope {
    const double *inputs;
    double *variables;
    uint32_t flags;
    fw_random *random;
    double (*call)(void *user, int32_t index, double first, double second);
    void (*assign)(void *user, int32_t index, double value); /* optional: makes each assignment */
    double (*join)(void *user, double left, double right);   /* optional: joins two texts */
    void *user;
} fw_expr_scope;

typedef struct fw_expr fw_expr;

FW_API fw_status fw_expr_create(const fw_expr_desc *desc, fw_expr **expr, fw_error *error);
FW_API void fw_expr_destroy(fw_expr *expr);

/* The value of the last statement. NaN when `expr` is NULL or the scope lacks a part that it needs.
 * Division by zero gives infinity or NaN, so check a result before casting it. */
FW_API double fw_expr_evaluate(const fw_expr *expr, const fw_expr_scope *scope);

/* True when the whole expression was folded to one number. `value` may be NULL. */
FW_API bool fw_expr_is_constant(const fw_expr *expr, double *value);

/* The value that stands for `text`. A number in its shortest form, such as "2.5", is itself. */
FW_API double fw_expr_text(const char *text);

#ifdef __cplusplus
}
#endif

#endif
