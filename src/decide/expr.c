#include "decide/expr.h"

#include "core/cpu.h"
#include "foewit/maths.h"

#include <float.h>
#include <math.h>

struct fw_expr {
    fwi_expr root;
    fwi_arena arena;
};

/* Most operands are constants or variables, which need no call. */
FWI_INLINE double term_operand(const fwi_expr *term, const fw_expr_scope *scope) {
    if (term->op == FWI_OP_CONSTANT) {
        return term->value;
    }
    if (term->op == FWI_OP_INPUT) {
        return scope->inputs[term->index];
    }
    return term->op == FWI_OP_VARIABLE ? scope->variables[term->index]
                                       : fwi_expr_value(term, scope);
}

static int64_t term_bits(double value) {
    return fabs(value) < 0x1p63 ? (int64_t)value : 0;
}

static double term_join(const fw_expr_scope *scope, double left, double right) {
    return scope->join ? scope->join(scope->user, left, right) : NAN;
}

static double term_assign(const fw_expr_scope *scope, int32_t index, double value) {
    value = isnan(value) ? NAN : value; /* processors disagree on the sign of a computed NaN */
    if (scope->assign) {
        scope->assign(scope->user, index, value);
    } else {
        scope->variables[index] = value;
    }
    return scope->variables[index];
}

/* From products and square roots alone, which give the same bits everywhere, unlike pow. */
static double term_power(double base, double exponent) {
    double whole = floor(fabs(exponent)), fraction = fabs(exponent) - whole, result = 1;
    if (!(whole < 0x1p63)) {
        return NAN;
    }
    double square = base, root = base;
    for (uint64_t bits = (uint64_t)whole; bits > 0; bits >>= 1) {
        result *= bits & 1 ? square : 1;
        square *= square;
    }
    for (int digit = 0; digit < DBL_MANT_DIG && fraction > 0; digit++) {
        root = sqrt(root);
        fraction *= 2;
        result *= fraction >= 1 ? root : 1;
        fraction -= fraction >= 1;
    }
    return exponent < 0 ? 1 / result : result;
}

static double term_function(fwi_operator op, double left, double right) {
    switch (op) {
    case FWI_OP_REMAINDER:
        return fmod(left, right);
    case FWI_OP_BIT_AND:
        return (double)(term_bits(left) & term_bits(right));
    case FWI_OP_BIT_OR:
        return (double)(term_bits(left) | term_bits(right));
    case FWI_OP_BIT_XOR:
        return (double)(term_bits(left) ^ term_bits(right));
    case FWI_OP_BIT_NOT:
        return (double)~term_bits(left);
    case FWI_OP_POWER:
        return term_power(left, right);
    case FWI_OP_MIN:
        return left < right ? left : right;
    case FWI_OP_MAX:
        return left > right ? left : right;
    case FWI_OP_ABS:
        return fabs(left);
    case FWI_OP_FLOOR:
        return floor(left);
    case FWI_OP_CEIL:
        return ceil(left);
    case FWI_OP_ROUND:
        return floor(left + 0.5);
    default:
        return sqrt(left);
    }
}

FWI_INLINE double term_combine(const fwi_expr *term, const fw_expr_scope *scope, double left) {
    double right = term->right ? term_operand(term->right, scope) : 0;
    switch (term->op) {
    case FWI_OP_ADD:
        if (FWI_UNLIKELY(left + right >= FWI_EMPTY_TEXT) &&
            (fwi_is_text(left) || fwi_is_text(right))) {
            return term_join(scope, left, right);
        }
        return left + right;
    case FWI_OP_SUBTRACT:
        return left - right;
    case FWI_OP_MULTIPLY:
        return left * right;
    case FWI_OP_DIVIDE:
        return left / right;
    case FWI_OP_NEGATE:
        return -left;
    case FWI_OP_NOT:
        return !fwi_is_true(left);
    case FWI_OP_EQUAL:
        return left == right;
    case FWI_OP_UNEQUAL:
        return left != right;
    case FWI_OP_LESS:
        return left < right;
    case FWI_OP_AT_MOST:
        return left <= right;
    case FWI_OP_GREATER:
        return left > right;
    case FWI_OP_AT_LEAST:
        return left >= right;
    case FWI_OP_ASSIGN:
        return term_assign(scope, term->index, left);
    case FWI_OP_CALL:
        return scope->call(scope->user, term->index, left, right);
    case FWI_OP_JOIN:
        return term_join(scope, left, right);
    default:
        return term_function(term->op, left, right);
    }
}

double fwi_expr_value(const fwi_expr *term, const fw_expr_scope *scope) {
    /* Statements chain to the right, so a long script is a loop. */
    for (; term->op == FWI_OP_THEN; term = term->right) {
        fwi_expr_value(term->left, scope);
    }
    if (term->op < FWI_OP_CALL) {
        return term->op == FWI_OP_FLAG     ? (scope->flags >> term->index) & 1
               : term->op == FWI_OP_RANDOM ? fw_random_float(scope->random)
                                           : term_operand(term, scope);
    }
    double left = term_operand(term->left, scope);
    if (term->op > FWI_OP_OR || term->op < FWI_OP_CHOOSE) {
        return term_combine(term, scope, left);
    }
    bool holds = fwi_is_true(left);
    if (term->op == FWI_OP_CHOOSE) {
        return term_operand(holds ? term->right->left : term->right->right, scope);
    }
    double picked = holds == (term->op == FWI_OP_OR) ? left : term_operand(term->right, scope);
    return term->index ? picked : fwi_is_true(picked);
}

fw_status fw_expr_create(const fw_expr_desc *desc, fw_expr **expr, fw_error *error) {
    if (expr) {
        *expr = NULL;
    }
    if (!desc || !desc->text || !expr) {
        return fw_error_set(error, FW_BAD_ARGUMENT, NULL, 0, "an expression needs a text");
    }
    fwi_arena arena = {.allocator = desc->allocator};
    fw_expr *made = fwi_arena_take(&arena, 1, sizeof *made);
    if (!made) {
        return fw_error_set(error, FW_OUT_OF_MEMORY, desc->file, 0, "out of memory");
    }
    const fwi_expr *root;
    fw_status status = fwi_expr_parse(desc, &arena, NULL, &root, error);
    if (status != FW_OK) {
        fwi_arena_release(&arena);
        return status;
    }
    *made = (fw_expr){*root, arena};
    *expr = made;
    return FW_OK;
}

void fw_expr_destroy(fw_expr *expr) {
    if (expr) {
        fwi_arena_release(&expr->arena);
    }
}

double fw_expr_evaluate(const fw_expr *expr, const fw_expr_scope *scope) {
    static const fw_expr_scope empty = {0};
    scope = scope ? scope : &empty;
    unsigned missing = (scope->inputs ? 0 : FWI_USES_INPUTS) |
                       (scope->variables ? 0 : FWI_USES_VARIABLES | FWI_USES_ASSIGN) |
                       (scope->random ? 0 : FWI_USES_RANDOM) | (scope->call ? 0 : FWI_USES_CALL);
    return expr && !(expr->root.uses & missing) ? term_operand(&expr->root, scope) : NAN;
}

bool fw_expr_is_constant(const fw_expr *expr, double *value) {
    bool constant = expr && expr->root.op == FWI_OP_CONSTANT;
    if (constant && value) {
        *value = expr->root.value;
    }
    return constant;
}

double fw_expr_text(const char *text) {
    if (!text || !*text) {
        return FWI_EMPTY_TEXT;
    }
    double number;
    char shortest[FW_NUMBER_SIZE];
    if (fw_number_parse(text, &number) &&
        !strcmp(fw_number_format(number, FWI_TEXT_DECIMALS, shortest), text)) {
        return number;
    }
    return FWI_EMPTY_TEXT * (1 + (double)fwi_text_key(text, strlen(text)) * 0x1p-52);
}
