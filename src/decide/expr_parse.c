/* A precedence-climbing parser. After the first failure every step returns a harmless zero. */
#include "decide/expr.h"

#include "core/numbers.h"
#include "foewit/maths.h"

enum { EXPR_MAX_NAME = 255, EXPR_FLAG_COUNT = 32 };

/* Loosest first. */
typedef enum expr_level {
    EXPR_OR,
    EXPR_AND,
    EXPR_COMPARE,
    EXPR_BIT_OR,
    EXPR_BIT_AND,
    EXPR_SUM,
    EXPR_PRODUCT,
    EXPR_UNARY,
} expr_level;

typedef struct expr_word {
    const char *text;
    fwi_operator op;
    int32_t rank; /* an operator's level, or a function's count of arguments */
} expr_word;

/* A longer sign comes before any that it starts with. */
static const expr_word expr_operators[] = {
    {"||", FWI_OP_OR, EXPR_OR},
    {"&&", FWI_OP_AND, EXPR_AND},
    {"===", FWI_OP_EQUAL, EXPR_COMPARE},
    {"!==", FWI_OP_UNEQUAL, EXPR_COMPARE},
    {"==", FWI_OP_EQUAL, EXPR_COMPARE},
    {"!=", FWI_OP_UNEQUAL, EXPR_COMPARE},
    {"<=", FWI_OP_AT_MOST, EXPR_COMPARE},
    {">=", FWI_OP_AT_LEAST, EXPR_COMPARE},
    {"<", FWI_OP_LESS, EXPR_COMPARE},
    {">", FWI_OP_GREATER, EXPR_COMPARE},
    {"|", FWI_OP_BIT_OR, EXPR_BIT_OR},
    {"^", FWI_OP_BIT_XOR, EXPR_BIT_OR},
    {"&", FWI_OP_BIT_AND, EXPR_BIT_AND},
    {"..", FWI_OP_JOIN, EXPR_SUM},
    {"+", FWI_OP_ADD, EXPR_SUM},
    {"-", FWI_OP_SUBTRACT, EXPR_SUM},
    {"*", FWI_OP_MULTIPLY, EXPR_PRODUCT},
    {"/", FWI_OP_DIVIDE, EXPR_PRODUCT},
    {"%", FWI_OP_REMAINDER, EXPR_PRODUCT},
};

static const expr_word expr_assignments[] = {
    {":=", FWI_OP_ASSIGN},    {"=", FWI_OP_ASSIGN},    {"+=", FWI_OP_ADD},
    {"-=", FWI_OP_SUBTRACT},  {"*=", FWI_OP_MULTIPLY}, {"/=", FWI_OP_DIVIDE},
    {"%=", FWI_OP_REMAINDER},
};

static const expr_word expr_functions[] = {
    {"random", FWI_OP_RANDOM, 0}, {"abs", FWI_OP_ABS, 1},     {"floor", FWI_OP_FLOOR, 1},
    {"ceil", FWI_OP_CEIL, 1},     {"round", FWI_OP_ROUND, 1}, {"sqrt", FWI_OP_SQRT, 1},
    {"min", FWI_OP_MIN, 2},       {"max", FWI_OP_MAX, 2},     {"pow", FWI_OP_POWER, 2},
};

typedef struct expr_parser {
    const fw_expr_desc *desc;
    fwi_arena *arena;
    fw_status (*keep_text)(void *user, const char *text);
    const char *at;
    int32_t line, nesting, terms;
    fw_status status;
    fw_error *error;
} expr_parser;

static const fwi_expr expr_zero = {.op = FWI_OP_CONSTANT, .size = 1};

static const fwi_expr *expr_statements(expr_parser *parser);
static const fwi_expr *expr_assignment(expr_parser *parser);

/* `subject` is quoted after `cause`. */
static const fwi_expr *expr_fail(expr_parser *parser, fw_status status, const char *cause,
                                 const char *subject) {
    if (parser->status == FW_OK) {
        const char *file = parser->desc->file;
        parser->status = subject
                             ? fw_error_set(parser->error, status, file, parser->line,
                                            "%s \"%.64s\"", cause, subject)
                             : fw_error_set(parser->error, status, file, parser->line, "%s", cause);
    }
    parser->at = "";
    return &expr_zero;
}

static const fwi_expr *expr_unexpected(expr_parser *parser) {
    return *parser->at
               ? expr_fail(parser, FW_BAD_DATA, "the expression cannot go on with", parser->at)
               : expr_fail(parser, FW_BAD_DATA, "unfinished expression", parser->desc->text);
}

static bool expr_is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool expr_is_letter(char c) {
    return ((c | 32) >= 'a' && (c | 32) <= 'z') || c == '_' || c == '$' || c == '@' || (c & 0x80);
}

/* Passes blanks, comments, and marks such as #12 that say which line of a file comes next. */
static char expr_peek(expr_parser *parser) {
    for (;;) {
        const char *at = parser->at += strspn(parser->at, " \t\r\n");
        const char *close = at[0] == '/' && at[1] == '*' ? strstr(at + 2, "*/") : NULL;
        if (close) {
            parser->at = close + 2;
        } else if (at[0] == '/' && at[1] == '/') {
            parser->at += strcspn(at, "\n");
        } else if (at[0] == '#' && expr_is_digit(at[1])) {
            for (parser->line = 0; expr_is_digit(*++parser->at);) {
                parser->line = fwi_min(parser->line, INT32_MAX / 10 - 1) * 10 + (*parser->at - '0');
            }
        } else {
            return *at;
        }
    }
}

static bool expr_accept(expr_parser *parser, const char *sign) {
    bool found = expr_peek(parser) == *sign && !strncmp(parser->at, sign, strlen(sign));
    parser->at += found ? strlen(sign) : 0;
    return found;
}

static void expr_expect(expr_parser *parser, const char *sign) {
    if (!expr_accept(parser, sign)) {
        expr_unexpected(parser);
    }
}

/* Completes a term from its operands, and folds it when they are constant. */
static const fwi_expr *expr_make(expr_parser *parser, fwi_expr term) {
    const fwi_expr *left = term.left ? term.left : &expr_zero;
    const fwi_expr *right = term.right ? term.right : &expr_zero;
    term.uses = left->uses | right->uses;
    term.uses |= term.op > FWI_OP_CONSTANT && term.op <= FWI_OP_JOIN ? 1 << term.op : 0;
    term.flags = left->flags | right->flags | (term.op == FWI_OP_FLAG ? 1u << term.index : 0);
    term.size = 1 + (term.left ? left->size : 0) + (term.right ? right->size : 0);
    term.depth = fwi_max(left->depth + 1, right->depth + (term.op != FWI_OP_THEN));
    bool has_text = fwi_is_text(left->value) || fwi_is_text(right->value);
    if (has_text && term.op == FWI_OP_ADD) {
        term.op = FWI_OP_JOIN;
        term.uses |= FWI_USES_JOIN;
    } else if (has_text && term.op >= FWI_OP_NEGATE && term.op != FWI_OP_EQUAL &&
               term.op != FWI_OP_UNEQUAL) {
        return expr_fail(parser, FW_UNSUPPORTED, "a text can only be joined or tested for equality",
                         NULL);
    }
    if (!term.uses && term.op != FWI_OP_THEN) {
        double value = fwi_expr_value(&term, &(fw_expr_scope){0});
        term = (fwi_expr){.op = FWI_OP_CONSTANT, .size = 1, .value = value};
    }
    if (term.depth > FW_EXPR_MAX_DEPTH || term.size > FW_EXPR_MAX_TERMS ||
        ++parser->terms > FW_EXPR_MAX_TERMS) {
        return expr_fail(parser, FW_OVER_LIMIT, "the expression is too long or too deep", NULL);
    }
    fwi_expr *made = fwi_arena_take(parser->arena, 1, sizeof *made);
    if (!made) {
        return expr_fail(parser, FW_OUT_OF_MEMORY, "out of memory", NULL);
    }
    *made = term;
    return made;
}

static const fwi_expr *expr_pair(expr_parser *parser, fwi_operator op, const fwi_expr *left,
                                 const fwi_expr *right) {
    return expr_make(parser, (fwi_expr){.op = op, .left = left, .right = right});
}

static const fwi_expr *expr_constant(expr_parser *parser, double value) {
    return expr_make(parser, (fwi_expr){.op = FWI_OP_CONSTANT, .value = value});
}

static const fwi_expr *expr_number(expr_parser *parser) {
    static const char hex_digits[] = "0123456789abcdef";
    const char *at = parser->at;
    double value = 0;
    size_t length =
        at[0] == '0' && (at[1] | 32) == 'x' ? strspn(at + 2, "0123456789abcdefABCDEF") : 0;
    if (length > 0) {
        for (size_t i = 0; i < length; i++) {
            value = value * 16 + (double)(strchr(hex_digits, at[2 + i] | 32) - hex_digits);
        }
        length += 2;
    } else {
        length = fw_number_parse(at, &value);
        length -= length > 0 && at[length - 1] == '.' && at[length] == '.'; /* as in 1..'st' */
    }
    parser->at += length;
    return length > 0 ? expr_constant(parser, value) : expr_unexpected(parser);
}

/* Reads a quoted text, in which a backslash protects a quotation mark or another backslash. */
static const char *expr_quoted(expr_parser *parser) {
    const char *start = parser->at, *end = start + 1;
    for (; *end && *end != *start; end++) {
        end += end[0] == '\\' && end[1];
    }
    char *text = *end ? fwi_arena_take(parser->arena, (size_t)(end - start), 1) : NULL;
    if (!text) {
        expr_fail(parser, *end ? FW_OUT_OF_MEMORY : FW_BAD_DATA,
                  *end ? "out of memory" : "no closing quotation mark after", *end ? NULL : start);
        return "";
    }
    char *out = text;
    for (const char *in = start + 1; in < end; in++) {
        in += in[0] == '\\' && strchr("'\"\\", in[1]);
        *out++ = *in;
    }
    parser->at = end + 1;
    fw_status status = parser->keep_text ? parser->keep_text(parser->desc->user, text) : FW_OK;
    if (status != FW_OK) {
        expr_fail(parser, status, fw_status_name(status), NULL);
    }
    return text;
}

/* Reads a name if one comes next. */
static bool expr_name(expr_parser *parser, char name[EXPR_MAX_NAME + 1]) {
    if (!expr_is_letter(expr_peek(parser))) {
        return false;
    }
    const char *at = parser->at;
    size_t length = 0;
    while (expr_is_letter(at[length]) || expr_is_digit(at[length]) ||
           (at[length] == '.' && expr_is_letter(at[length + 1]))) {
        length++;
    }
    if (length > EXPR_MAX_NAME) {
        expr_fail(parser, FW_OVER_LIMIT, "too long a name:", at);
        return false;
    }
    memcpy(name, at, length);
    name[length] = '\0';
    parser->at += length;
    return true;
}

static void expr_resolve(expr_parser *parser, fw_symbol *symbol) {
    const fw_expr_desc *desc = parser->desc;
    symbol->line = parser->line;
    fw_status status = desc->resolve ? desc->resolve(desc->user, symbol) : FW_BAD_DATA;
    if (status == FW_OK && ((unsigned)symbol->kind > FW_SYMBOL_CALL || symbol->index < 0 ||
                            (symbol->kind == FW_SYMBOL_FLAG && symbol->index >= EXPR_FLAG_COUNT))) {
        status = FW_BAD_ARGUMENT;
    }
    if (status != FW_OK) {
        expr_fail(parser, status, status == FW_BAD_DATA ? "unknown name" : fw_status_name(status),
                  symbol->name);
        *symbol = (fw_symbol){.name = symbol->name};
    } else if (symbol->assigned && symbol->kind != FW_SYMBOL_VARIABLE) {
        expr_fail(parser, FW_BAD_DATA, "only a variable can be assigned, not", symbol->name);
    }
}

static const fwi_expr *expr_symbol(expr_parser *parser, const fw_symbol *symbol,
                                   const fwi_expr *first, const fwi_expr *second) {
    fwi_expr term = {.op = symbol->kind, .index = symbol->index, .right = second};
    term.left = first || symbol->kind != FW_SYMBOL_CALL ? first : &expr_zero;
    term.value = symbol->kind == FW_SYMBOL_CONSTANT ? symbol->value : 0;
    return expr_make(parser, term);
}

/* What follows the opening bracket. */
static const fwi_expr *expr_call(expr_parser *parser, const char *name) {
    const char *plain = strncmp(name, "Math.", 5) ? name : name + 5;
    const expr_word *function = NULL;
    for (size_t i = 0; i < FWI_COUNT(expr_functions); i++) {
        function = strcmp(plain, expr_functions[i].text) ? function : &expr_functions[i];
    }
    fw_symbol symbol = {.name = name};
    if (!function) {
        char next = expr_peek(parser);
        symbol.subject = next == '\'' || next == '"' ? expr_quoted(parser) : NULL;
        expr_resolve(parser, &symbol);
    }
    const fwi_expr *arguments[2] = {0};
    int32_t count = 0;
    bool more = symbol.subject ? expr_accept(parser, ",") : expr_peek(parser) != ')';
    for (; more; more = expr_accept(parser, ",")) {
        arguments[count++ > 0] = expr_assignment(parser);
    }
    expr_expect(parser, ")");
    int32_t most = symbol.kind == FW_SYMBOL_CALL ? fwi_min(symbol.argument_count, 2) : 0;
    if (function ? count != function->rank : count > most) {
        return expr_fail(parser, FW_BAD_DATA, "the wrong number of arguments for", name);
    }
    return function ? expr_pair(parser, function->op, arguments[0], arguments[1])
                    : expr_symbol(parser, &symbol, arguments[0], arguments[1]);
}

static const fwi_expr *expr_primary(expr_parser *parser) {
    char next = expr_peek(parser), name[EXPR_MAX_NAME + 1];
    if (next == '\'' || next == '"') {
        return expr_constant(parser, fw_expr_text(expr_quoted(parser)));
    }
    if (expr_accept(parser, "(")) {
        const fwi_expr *inner = expr_statements(parser);
        expr_expect(parser, ")");
        return inner;
    }
    if (!expr_name(parser, name)) {
        return expr_number(parser);
    }
    if (!strcmp(name, "true") || !strcmp(name, "false")) {
        return expr_constant(parser, name[0] == 't');
    }
    if (expr_accept(parser, "(")) {
        return expr_call(parser, name);
    }
    fw_symbol symbol = {.name = name};
    expr_resolve(parser, &symbol);
    return expr_symbol(parser, &symbol, NULL, NULL);
}

static void expr_descend(expr_parser *parser) {
    if (++parser->nesting > FW_EXPR_MAX_DEPTH) {
        expr_fail(parser, FW_OVER_LIMIT, "the expression is too long or too deep", NULL);
    }
}

static const fwi_expr *expr_unary(expr_parser *parser) {
    char sign = expr_peek(parser);
    if (!sign || !strchr("+-!~", sign)) {
        return expr_primary(parser);
    }
    parser->at++;
    expr_descend(parser);
    const fwi_expr *operand = expr_unary(parser);
    parser->nesting--;
    fwi_operator op = sign == '-' ? FWI_OP_NEGATE : sign == '!' ? FWI_OP_NOT : FWI_OP_BIT_NOT;
    return sign == '+' ? operand : expr_pair(parser, op, operand, NULL);
}

static const expr_word *expr_next_operator(expr_parser *parser, expr_level loosest) {
    const char *start = (expr_peek(parser), parser->at);
    for (size_t i = 0; i < FWI_COUNT(expr_operators); i++) {
        if (*start == *expr_operators[i].text && expr_accept(parser, expr_operators[i].text)) {
            bool binds = expr_operators[i].rank >= (int32_t)loosest;
            parser->at = binds ? parser->at : start;
            return binds ? &expr_operators[i] : NULL;
        }
    }
    return NULL;
}

static const fwi_expr *expr_binary(expr_parser *parser, expr_level loosest) {
    const fwi_expr *left = expr_unary(parser), *compared = NULL;
    for (const expr_word *word; (word = expr_next_operator(parser, loosest));) {
        const fwi_expr *right = expr_binary(parser, word->rank + 1);
        if (word->rank != EXPR_COMPARE || !compared) {
            left = expr_pair(parser, word->op, left, right);
        } else if (compared->uses & FWI_HAS_EFFECTS) {
            expr_fail(parser, FW_UNSUPPORTED, "a call or a draw between two comparisons", NULL);
        } else { /* a < b < c means a < b && b < c */
            left =
                expr_pair(parser, FWI_OP_AND, left, expr_pair(parser, word->op, compared, right));
        }
        compared = word->rank == EXPR_COMPARE ? right : NULL;
    }
    return left;
}

static const fwi_expr *expr_choice(expr_parser *parser) {
    const fwi_expr *test = expr_binary(parser, EXPR_OR);
    if (!expr_accept(parser, "?")) {
        return test;
    }
    const fwi_expr *yes = expr_assignment(parser);
    expr_expect(parser, ":");
    const fwi_expr *no = expr_assignment(parser);
    return expr_pair(parser, FWI_OP_CHOOSE, test, expr_pair(parser, FWI_OP_THEN, yes, no));
}

/* Reads the sign and the value that follow an assigned name. NULL when it is not assigned. */
static const fwi_expr *expr_assigned_value(expr_parser *parser, fwi_operator *op) {
    const char *start = (expr_peek(parser), parser->at);
    if (expr_accept(parser, "++") || expr_accept(parser, "--")) {
        *op = *start == '+' ? FWI_OP_ADD : FWI_OP_SUBTRACT;
        return strchr(";)", expr_peek(parser)) ? expr_constant(parser, 1) : NULL; /* not a--1 */
    }
    for (size_t i = 0; i < FWI_COUNT(expr_assignments) && strncmp(start, "==", 2) != 0; i++) {
        if (expr_accept(parser, expr_assignments[i].text)) {
            *op = expr_assignments[i].op;
            return expr_assignment(parser);
        }
    }
    return NULL;
}

static const fwi_expr *expr_assignment(expr_parser *parser) {
    expr_descend(parser);
    const char *start = (expr_peek(parser), parser->at);
    char name[EXPR_MAX_NAME + 1];
    bool named = expr_name(parser, name);
    if (named && !strcmp(name, "var")) {
        expr_name(parser, name);
    }
    fwi_operator op = FWI_OP_ASSIGN;
    const fwi_expr *term = named ? expr_assigned_value(parser, &op) : NULL;
    if (term) {
        fw_symbol symbol = {.name = name, .assigned = true};
        expr_resolve(parser, &symbol);
        if (op != FWI_OP_ASSIGN) {
            term = expr_pair(parser, op, expr_symbol(parser, &symbol, NULL, NULL), term);
        }
        term = expr_make(parser, (fwi_expr){FWI_OP_ASSIGN, .index = symbol.index, .left = term});
    } else {
        parser->at = parser->status == FW_OK ? start : "";
        term = expr_choice(parser);
    }
    parser->nesting--;
    return term;
}

static const fwi_expr *expr_statements(expr_parser *parser) {
    /* Gathered backward, then chained to the right. */
    const fwi_expr *last = expr_assignment(parser);
    fwi_expr *earlier = NULL;
    while (expr_accept(parser, ";")) {
        if (strchr(";)", expr_peek(parser))) {
            continue;
        }
        fwi_expr *link = fwi_arena_take(parser->arena, 1, sizeof *link);
        if (!link) {
            return expr_fail(parser, FW_OUT_OF_MEMORY, "out of memory", NULL);
        }
        *link = (fwi_expr){.left = last, .right = earlier};
        earlier = link;
        last = expr_assignment(parser);
    }
    for (const fwi_expr *link = earlier; link; link = link->right) {
        last = expr_pair(parser, FWI_OP_THEN, link->left, last);
    }
    return last;
}

fw_status fwi_expr_parse(const fw_expr_desc *desc, fwi_arena *arena,
                         fw_status (*keep_text)(void *user, const char *text),
                         const fwi_expr **term, fw_error *error) {
    expr_parser parser = {desc, arena, keep_text, desc->text, desc->line, .error = error};
    *term = expr_statements(&parser);
    if (expr_peek(&parser)) {
        expr_unexpected(&parser);
    }
    return parser.status;
}
