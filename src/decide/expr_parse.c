/* A precedence-climbing parser. After the first failure every step returns a harmless zero. */
#include "decide/expr_scan.h"

#include "core/numbers.h"

enum { EXPR_FLAG_COUNT = 32, EXPR_QUOTED = -1 /* the index of a constant such as '2' */ };

/* Loosest first. */
typedef enum expr_level {
    EXPR_OR,
    EXPR_AND,
    EXPR_COMPARE,
    EXPR_BIT_OR,
    EXPR_BIT_AND,
    EXPR_SUM,
    EXPR_PRODUCT,
    EXPR_UNARY, /* what the right side of a product is read at */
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

static const fwi_expr expr_zero = {.op = FWI_OP_CONSTANT, .size = 1};

static const fwi_expr *expr_statements(fwi_parser *parser);
static const fwi_expr *expr_assignment(fwi_parser *parser);

static const fwi_expr *expr_refuse(fwi_parser *parser, fw_status status, const char *cause,
                                   const char *subject) {
    fwi_scan_fail(parser, status, cause, subject);
    return &expr_zero;
}

/* Completes a term from its operands, and folds it when they are constant. */
static const fwi_expr *expr_make(fwi_parser *parser, fwi_expr term) {
    const fwi_expr *left = term.left ? term.left : &expr_zero;
    const fwi_expr *right = term.right ? term.right : &expr_zero;
    term.uses = left->uses | right->uses;
    term.uses |= term.op > FWI_OP_CONSTANT && term.op <= FWI_OP_JOIN ? 1 << term.op : 0;
    term.flags = left->flags | right->flags | (term.op == FWI_OP_FLAG ? 1u << term.index : 0);
    term.size = 1 + (term.left ? left->size : 0) + (term.right ? right->size : 0);
    term.depth = fwi_max(left->depth + 1, right->depth + (term.op != FWI_OP_THEN));
    bool has_text = fwi_is_text(left->value) || fwi_is_text(right->value);
    if (term.op == FWI_OP_ADD &&
        (has_text || left->index == EXPR_QUOTED || right->index == EXPR_QUOTED)) {
        term.op = FWI_OP_JOIN;
        term.uses |= FWI_USES_JOIN;
    } else if (has_text && term.op >= FWI_OP_NEGATE && term.op != FWI_OP_EQUAL &&
               term.op != FWI_OP_UNEQUAL) {
        return expr_refuse(parser, FW_UNSUPPORTED,
                           "a text can only be joined or tested for equality", NULL);
    }
    if (!term.uses && term.op != FWI_OP_THEN && term.op != FWI_OP_CONSTANT) {
        double value = fwi_expr_value(&term, &(fw_expr_scope){0});
        term = (fwi_expr){.op = FWI_OP_CONSTANT, .size = 1, .value = value};
    }
    if (term.depth > FW_EXPR_MAX_DEPTH || term.size > FW_EXPR_MAX_TERMS ||
        ++parser->terms > FW_EXPR_MAX_TERMS) {
        return expr_refuse(parser, FW_OVER_LIMIT, "the expression is too long or too deep", NULL);
    }
    fwi_expr *made = fwi_arena_take(parser->arena, 1, sizeof *made);
    if (!made) {
        return expr_refuse(parser, FW_OUT_OF_MEMORY, "out of memory", NULL);
    }
    *made = term;
    return made;
}

static const fwi_expr *expr_pair(fwi_parser *parser, fwi_operator op, const fwi_expr *left,
                                 const fwi_expr *right) {
    bool picks =
        (op == FWI_OP_AND || op == FWI_OP_OR) && parser->host && parser->host->picks_operands;
    return expr_make(parser, (fwi_expr){.op = op, .index = picks, .left = left, .right = right});
}

static const fwi_expr *expr_constant(fwi_parser *parser, double value) {
    return expr_make(parser, (fwi_expr){.op = FWI_OP_CONSTANT, .value = value});
}

static void expr_resolve(fwi_parser *parser, fw_symbol *symbol) {
    const fw_expr_desc *desc = parser->desc;
    symbol->line = parser->line;
    fw_status status = desc->resolve ? desc->resolve(desc->user, symbol) : FW_BAD_DATA;
    if (status == FW_OK && ((unsigned)symbol->kind > FW_SYMBOL_CALL || symbol->index < 0 ||
                            (symbol->kind == FW_SYMBOL_FLAG && symbol->index >= EXPR_FLAG_COUNT))) {
        status = FW_BAD_ARGUMENT;
    }
    if (status != FW_OK) {
        fwi_scan_fail(parser, status,
                      status == FW_BAD_DATA ? "unknown name" : fw_status_name(status),
                      symbol->name);
        *symbol = (fw_symbol){.name = symbol->name};
    } else if (symbol->assigned && symbol->kind != FW_SYMBOL_VARIABLE) {
        fwi_scan_fail(parser, FW_BAD_DATA, "only a variable can be assigned, not", symbol->name);
    }
}

static const fwi_expr *expr_symbol(fwi_parser *parser, const fw_symbol *symbol,
                                   const fwi_expr *first, const fwi_expr *second) {
    fwi_expr term = {.op = symbol->kind, .index = symbol->index, .right = second};
    term.left = first || symbol->kind != FW_SYMBOL_CALL ? first : &expr_zero;
    term.value = symbol->kind == FW_SYMBOL_CONSTANT ? symbol->value : 0;
    return expr_make(parser, term);
}

/* What follows the opening bracket. */
static const fwi_expr *expr_call(fwi_parser *parser, const char *name) {
    const char *plain = strncmp(name, "Math.", 5) ? name : name + 5;
    const expr_word *function = NULL;
    for (size_t i = 0; i < FWI_COUNT(expr_functions); i++) {
        function = strcmp(plain, expr_functions[i].text) ? function : &expr_functions[i];
    }
    fw_symbol symbol = {.name = name};
    if (!function) {
        char next = fwi_scan_peek(parser);
        symbol.subject = next == '\'' || next == '"' ? fwi_scan_quoted(parser) : NULL;
        expr_resolve(parser, &symbol);
    }
    const fwi_expr *arguments[2] = {0};
    int32_t count = 0;
    bool more = symbol.subject ? fwi_scan_accept(parser, ",") : fwi_scan_peek(parser) != ')';
    for (; more; more = fwi_scan_accept(parser, ",")) {
        arguments[count++ > 0] = expr_assignment(parser);
    }
    fwi_scan_expect(parser, ")");
    int32_t most = symbol.kind == FW_SYMBOL_CALL ? fwi_min(symbol.argument_count, 2) : 0;
    if (function ? count != function->rank : count > most) {
        return expr_refuse(parser, FW_BAD_DATA, "the wrong number of arguments for", name);
    }
    return function ? expr_pair(parser, function->op, arguments[0], arguments[1])
                    : expr_symbol(parser, &symbol, arguments[0], arguments[1]);
}

static const fwi_expr *expr_primary(fwi_parser *parser) {
    char next = fwi_scan_peek(parser), name[FWI_EXPR_MAX_NAME + 1];
    if (next == '\'' || next == '"') {
        double value = fw_expr_text(fwi_scan_quoted(parser));
        return expr_make(parser, (fwi_expr){FWI_OP_CONSTANT, .index = EXPR_QUOTED, .value = value});
    }
    if (fwi_scan_accept(parser, "(")) {
        const fwi_expr *inner = expr_statements(parser);
        fwi_scan_expect(parser, ")");
        return inner;
    }
    if (!fwi_scan_name(parser, name)) {
        return expr_constant(parser, fwi_scan_number(parser));
    }
    if (!strcmp(name, "true") || !strcmp(name, "false")) {
        return expr_constant(parser, name[0] == 't');
    }
    if (fwi_scan_accept(parser, "(")) {
        return expr_call(parser, name);
    }
    fw_symbol symbol = {.name = name};
    expr_resolve(parser, &symbol);
    return expr_symbol(parser, &symbol, NULL, NULL);
}

static void expr_descend(fwi_parser *parser) {
    if (++parser->nesting > FW_EXPR_MAX_DEPTH) {
        fwi_scan_fail(parser, FW_OVER_LIMIT, "the expression is too long or too deep", NULL);
    }
}

/* `name op= value`, or with FWI_OP_ASSIGN `name = value`. */
static const fwi_expr *expr_assign(fwi_parser *parser, const char *name, fwi_operator op,
                                   const fwi_expr *value) {
    fw_symbol symbol = {.name = name, .assigned = true};
    expr_resolve(parser, &symbol);
    if (op != FWI_OP_ASSIGN) {
        value = expr_pair(parser, op, expr_symbol(parser, &symbol, NULL, NULL), value);
    }
    return expr_make(parser, (fwi_expr){FWI_OP_ASSIGN, .index = symbol.index, .left = value});
}

static const fwi_expr *expr_unary(fwi_parser *parser) {
    char sign = fwi_scan_peek(parser), name[FWI_EXPR_MAX_NAME + 1];
    if (!sign || !strchr("+-!~", sign)) {
        return expr_primary(parser);
    }
    const char *rest = parser->at + 1;
    /* ++x and --x count, but BulletML's --$1 is two signs. */
    if ((fwi_scan_accept(parser, "++") || fwi_scan_accept(parser, "--")) &&
        fwi_scan_peek(parser) != '$' && fwi_scan_name(parser, name)) {
        return expr_assign(parser, name, FWI_OP_ADD, expr_constant(parser, sign == '+' ? 1 : -1));
    }
    fwi_scan_return_to(parser, rest);
    expr_descend(parser);
    const fwi_expr *operand = expr_unary(parser);
    parser->nesting--;
    fwi_operator op = sign == '-' ? FWI_OP_NEGATE : sign == '!' ? FWI_OP_NOT : FWI_OP_BIT_NOT;
    return sign == '+' ? operand : expr_pair(parser, op, operand, NULL);
}

static const expr_word *expr_next_operator(fwi_parser *parser, expr_level loosest) {
    const char *start = fwi_scan_place(parser);
    bool doubled = !strncmp(start, "++", 2) || !strncmp(start, "--", 2);
    if (doubled && fwi_scan_at_new_line(parser)) {
        return NULL;
    }
    if (doubled && strchr(" \t\r\n", start[2])) { /* a--1 is two signs, but a-- - 1 is not */
        fwi_scan_fail(parser, FW_UNSUPPORTED, "x++ and x-- must stand alone, not before",
                      start + 2);
    }
    for (size_t i = 0; i < FWI_COUNT(expr_operators); i++) {
        if (*start == *expr_operators[i].text && fwi_scan_accept(parser, expr_operators[i].text)) {
            bool binds = expr_operators[i].rank >= (int32_t)loosest;
            parser->at = binds ? parser->at : start;
            return binds ? &expr_operators[i] : NULL;
        }
    }
    return NULL;
}

static const fwi_expr *expr_binary(fwi_parser *parser, expr_level loosest) {
    const fwi_expr *left = expr_unary(parser), *compared = NULL;
    bool ordered = false;
    for (const expr_word *word; (word = expr_next_operator(parser, loosest));) {
        const fwi_expr *right = expr_binary(parser, word->rank + 1);
        bool orders = word->op != FWI_OP_EQUAL && word->op != FWI_OP_UNEQUAL;
        if (word->rank != EXPR_COMPARE || !compared) {
            left = expr_pair(parser, word->op, left, right);
        } else if (orders != ordered) { /* ECMAScript and BehaviorTree.CPP disagree on a < b == c */
            fwi_scan_fail(parser, FW_UNSUPPORTED,
                          "use brackets between an ordering and an equality", NULL);
        } else if (compared->uses & FWI_HAS_EFFECTS) {
            fwi_scan_fail(parser, FW_UNSUPPORTED, "a call or a draw between two comparisons", NULL);
        } else { /* a < b < c means a < b && b < c */
            left =
                expr_pair(parser, FWI_OP_AND, left, expr_pair(parser, word->op, compared, right));
        }
        compared = word->rank == EXPR_COMPARE ? right : NULL;
        ordered = orders;
    }
    return left;
}

static const fwi_expr *expr_choice(fwi_parser *parser) {
    const fwi_expr *test = expr_binary(parser, EXPR_OR);
    if (!fwi_scan_accept(parser, "?")) {
        return test;
    }
    const fwi_expr *yes = expr_assignment(parser);
    fwi_scan_expect(parser, ":");
    const fwi_expr *no = expr_assignment(parser);
    return expr_pair(parser, FWI_OP_CHOOSE, test, expr_pair(parser, FWI_OP_THEN, yes, no));
}

/* Reads the sign and the value that follow an assigned name. NULL when it is not assigned. */
static const fwi_expr *expr_assigned_value(fwi_parser *parser, fwi_operator *op) {
    const char *start = fwi_scan_place(parser);
    if (fwi_scan_accept(parser, "++") || fwi_scan_accept(parser, "--")) {
        *op = *start == '+' ? FWI_OP_ADD : FWI_OP_SUBTRACT;
        bool alone = strchr(";)", fwi_scan_peek(parser)) || fwi_scan_at_new_line(parser);
        return alone ? expr_constant(parser, 1) : NULL; /* not a--1 */
    }
    for (size_t i = 0; i < FWI_COUNT(expr_assignments) && strncmp(start, "==", 2) != 0; i++) {
        if (fwi_scan_accept(parser, expr_assignments[i].text)) {
            *op = expr_assignments[i].op;
            return expr_assignment(parser);
        }
    }
    return NULL;
}

static const fwi_expr *expr_assignment(fwi_parser *parser) {
    expr_descend(parser);
    const char *start = fwi_scan_place(parser);
    char name[FWI_EXPR_MAX_NAME + 1];
    bool named = fwi_scan_name(parser, name);
    if (named && !strcmp(name, "var")) {
        fwi_scan_name(parser, name);
    }
    fwi_operator op = FWI_OP_ASSIGN;
    const fwi_expr *term = named ? expr_assigned_value(parser, &op) : NULL;
    if (term) {
        term = expr_assign(parser, name, op, term);
    } else {
        fwi_scan_return_to(parser, start);
        term = expr_choice(parser);
    }
    parser->nesting--;
    return term;
}

static const fwi_expr *expr_statements(fwi_parser *parser) {
    /* Gathered backward, then chained to the right. */
    const fwi_expr *last = expr_assignment(parser);
    fwi_expr *earlier = NULL;
    while (fwi_scan_accept(parser, ";") ||
           (fwi_scan_peek(parser) != ')' && fwi_scan_at_new_line(parser))) {
        if (strchr(";)", fwi_scan_peek(parser))) {
            continue;
        }
        fwi_expr *link = fwi_arena_take(parser->arena, 1, sizeof *link);
        if (!link) {
            return expr_refuse(parser, FW_OUT_OF_MEMORY, "out of memory", NULL);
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

fw_status fwi_expr_parse(const fw_expr_desc *desc, fwi_arena *arena, const fwi_expr_host *host,
                         const fwi_expr **term, fw_error *error) {
    fwi_parser parser = {desc, arena, host, desc->text, desc->line, .error = error};
    *term = expr_statements(&parser);
    fwi_scan_finish(&parser);
    return parser.status;
}
