/* Parsed expressions, for the brains that keep many in one arena and look inside their guards. */
#ifndef FOEWIT_DECIDE_EXPR_H
#define FOEWIT_DECIDE_EXPR_H

#include "core/arena.h"
#include "foewit/expr.h"
#include "foewit/hash.h"

/* The values of texts run from the empty text up to twice that. */
#define FWI_EMPTY_TEXT 0x1p1000

/* How finely a number is written when it is used as a text. */
enum { FWI_TEXT_DECIMALS = 9 };

/* The order counts: the parser and the evaluator test for ranges of these. */
typedef enum fwi_operator {
    FWI_OP_CONSTANT = FW_SYMBOL_CONSTANT,
    FWI_OP_INPUT = FW_SYMBOL_INPUT,
    FWI_OP_VARIABLE = FW_SYMBOL_VARIABLE,
    FWI_OP_FLAG = FW_SYMBOL_FLAG,
    FWI_OP_RANDOM = FW_SYMBOL_RANDOM,
    FWI_OP_CALL = FW_SYMBOL_CALL,
    FWI_OP_ASSIGN,
    FWI_OP_JOIN,
    FWI_OP_THEN,   /* left; right */
    FWI_OP_CHOOSE, /* left ? right->left : right->right */
    FWI_OP_AND,
    FWI_OP_OR,
    FWI_OP_NOT,
    FWI_OP_NEGATE,
    FWI_OP_ADD,
    FWI_OP_SUBTRACT,
    FWI_OP_MULTIPLY,
    FWI_OP_DIVIDE,
    FWI_OP_REMAINDER,
    FWI_OP_EQUAL,
    FWI_OP_UNEQUAL,
    FWI_OP_LESS,
    FWI_OP_AT_MOST,
    FWI_OP_GREATER,
    FWI_OP_AT_LEAST,
    FWI_OP_BIT_AND,
    FWI_OP_BIT_OR,
    FWI_OP_BIT_XOR,
    FWI_OP_BIT_NOT,
    FWI_OP_POWER,
    FWI_OP_MIN,
    FWI_OP_MAX,
    FWI_OP_ABS,
    FWI_OP_FLOOR,
    FWI_OP_CEIL,
    FWI_OP_ROUND,
    FWI_OP_SQRT,
} fwi_operator;

/* The parts of a scope that a term needs. */
enum {
    FWI_USES_INPUTS = 1 << FWI_OP_INPUT,
    FWI_USES_VARIABLES = 1 << FWI_OP_VARIABLE,
    FWI_USES_FLAGS = 1 << FWI_OP_FLAG,
    FWI_USES_RANDOM = 1 << FWI_OP_RANDOM,
    FWI_USES_CALL = 1 << FWI_OP_CALL,
    FWI_USES_ASSIGN = 1 << FWI_OP_ASSIGN,
    FWI_USES_JOIN = 1 << FWI_OP_JOIN,
    FWI_HAS_EFFECTS = FWI_USES_RANDOM | FWI_USES_CALL | FWI_USES_ASSIGN,
};

typedef struct fwi_expr {
    uint8_t op, uses;
    uint16_t depth;
    int32_t index;  /* of a symbol; in && and ||, whether it gives an operand */
    int32_t size;   /* the most terms that one evaluation visits */
    uint32_t flags; /* the flags that it reads */
    double value;
    const struct fwi_expr *left, *right;
} fwi_expr;

/* What a brain adds to the parsing. */
typedef struct fwi_expr_host {
    fw_status (*keep_text)(void *user, const char *text); /* is shown each quoted text */
    bool picks_operands; /* && and || give an operand, as in ECMAScript, and not 1 or 0 */
} fwi_expr_host;

/* Parses into `arena`. `host` may be NULL. */
fw_status fwi_expr_parse(const fw_expr_desc *desc, fwi_arena *arena, const fwi_expr_host *host,
                         const fwi_expr **term, fw_error *error);

double fwi_expr_value(const fwi_expr *term, const fw_expr_scope *scope);

/* The 52 bits that make the fraction of a text's value. */
static inline uint64_t fwi_text_key(const char *text, size_t length) {
    return fw_hash_bytes(0, text, length) >> 12 | 1;
}

static inline bool fwi_is_text(double value) {
    return value >= FWI_EMPTY_TEXT && value < 2 * FWI_EMPTY_TEXT;
}

/* Zero, NaN and the empty text are false. */
static inline bool fwi_is_true(double value) {
    return (value < 0 || value > 0) && value != FWI_EMPTY_TEXT;
}

#endif
