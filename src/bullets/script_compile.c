/* BulletML elements become instructions. Each top action, each definition that is referred to and
 * each bullet's script is a routine, written in the order that they are first needed. */
#include "bullets/compiler.h"

#include "core/numbers.h"

/* Labelled elements that nest are written once for each that holds them, so code has limits too. */
enum { COMPILE_MAX_CODE = 4 * FW_MAX_PATTERN_SIZE, COMPILE_MAX_FORMULA_BYTES = 2 << 20 };

#define COMPILE_REFUSE(failure, element, ...)                                                      \
    (compiler->status = fw_error_set(compiler->grammar.error, failure,                             \
                                     compiler->grammar.desc->name, (element)->line, __VA_ARGS__))

static void compile_emit(fwi_script_compiler *compiler, fwi_script_instruction instruction) {
    if (compiler->status == FW_OK && compiler->pattern->code_size == COMPILE_MAX_CODE) {
        COMPILE_REFUSE(FW_OVER_LIMIT, compiler->drafts[compiler->current].element,
                       "the script expands past the limit of %d commands", COMPILE_MAX_CODE);
    }
    if (compiler->status == FW_OK && !fwi_pattern_emit(compiler->pattern, instruction)) {
        compiler->status = FW_OUT_OF_MEMORY;
    }
}

static void compile_op(fwi_script_compiler *compiler, fwi_script_op op, int32_t link) {
    compile_emit(compiler, (fwi_script_instruction){.op = (uint8_t)op, .link = link});
}

/* Queues a routine to be written later. With no owner it has parameters of its own. */
static int32_t compile_queue(fwi_script_compiler *compiler, const fw_script_element *element,
                             int32_t owner) {
    int32_t routine = (int32_t)compiler->draft_count;
    if (!fwi_reserve(&compiler->pattern->arena.allocator, &compiler->drafts,
                     &compiler->draft_capacity, compiler->draft_count + 1,
                     sizeof *compiler->drafts)) {
        compiler->status = FW_OUT_OF_MEMORY;
        return FWI_SCRIPT_NOWHERE;
    }
    compiler->drafts[compiler->draft_count++] =
        (fwi_routine_draft){.element = element,
                            .owner = owner == FWI_SCRIPT_NOWHERE ? routine : owner,
                            .frame_size = 1};
    return routine;
}

static fw_status compile_resolve(void *user, fw_symbol *symbol) {
    fwi_script_compiler *compiler = user;
    const char *name = symbol->name;
    if (name[0] != '$' || symbol->assigned) {
        return FW_BAD_DATA;
    }
    symbol->kind = strcmp(name, "$rand") == 0 ? FW_SYMBOL_RANDOM : FW_SYMBOL_INPUT;
    symbol->index = 0;
    if (symbol->kind == FW_SYMBOL_RANDOM || strcmp(name, "$rank") == 0) {
        return FW_OK;
    }
    for (name++; *name >= '0' && *name <= '9' && symbol->index <= FWI_SCRIPT_MAX_PARAMETERS;) {
        symbol->index = symbol->index * 10 + (*name++ - '0');
    }
    if (*name || symbol->index < 1 || symbol->index > FWI_SCRIPT_MAX_PARAMETERS) {
        return FW_BAD_DATA;
    }
    fwi_routine_draft *owner = &compiler->drafts[compiler->drafts[compiler->current].owner];
    owner->frame_size = fwi_max(owner->frame_size, symbol->index + 1);
    return FW_OK;
}

/* Writes an instruction that takes its number from `element`, unless that is NULL. */
static void compile_number(fwi_script_compiler *compiler, fwi_script_op op,
                           const fw_script_element *element, int32_t link) {
    if (!element || compiler->status != FW_OK) {
        return;
    }
    compiler->formula_bytes += strlen(element->text);
    if (compiler->formula_bytes > COMPILE_MAX_FORMULA_BYTES) {
        COMPILE_REFUSE(FW_OVER_LIMIT, element, "formulas pass the limit of 2 MB in all");
        return;
    }
    fw_expr_desc desc = {.text = element->text,
                         .resolve = compile_resolve,
                         .user = compiler,
                         .file = compiler->grammar.desc->name,
                         .line = element->line,
                         .allocator = compiler->pattern->arena.allocator};
    const fwi_expr *term;
    compiler->status =
        fwi_expr_parse(&desc, &compiler->pattern->arena, NULL, &term, compiler->grammar.error);
    if (compiler->status != FW_OK) {
        return;
    }
    bool constant = term->op == FWI_OP_CONSTANT;
    if (constant && (!isfinite(term->value) || fwi_is_text(term->value))) {
        COMPILE_REFUSE(FW_BAD_DATA, element, "\"%.40s\" is not a finite number", element->text);
    }
    compile_emit(compiler, (fwi_script_instruction){.op = (uint8_t)op,
                                                    .basis = (uint8_t)fwi_basis_of(element),
                                                    .link = link,
                                                    .formula = constant ? NULL : term,
                                                    .constant = term->value});
}

static int compile_compare_labels(const void *left, const void *right) {
    const fwi_definition *a = left;
    const fwi_definition *b = right;
    return a->tag != b->tag ? (int)a->tag - (int)b->tag
                            : strcmp(a->element->label, b->element->label);
}

static int compile_compare_definitions(const void *left, const void *right) {
    const fwi_definition *a = left;
    const fwi_definition *b = right;
    int order = compile_compare_labels(a, b);
    return order ? order : a->order - b->order;
}

/* Sorts the definitions for look-up. Of those that share a label, the last in the file stays. */
static void compile_index_labels(fwi_grammar *grammar) {
    fwi_definition *all = grammar->definitions;
    size_t kept = 0;
    qsort(all, grammar->definition_count, sizeof *all, compile_compare_definitions);
    for (size_t i = 0; i < grammar->definition_count; i++) {
        if (i + 1 == grammar->definition_count || compile_compare_labels(&all[i], &all[i + 1])) {
            all[kept++] = all[i];
        }
    }
    grammar->definition_count = kept;
}

static void compile_reference(fwi_script_compiler *compiler, const fw_script_element *reference) {
    fwi_definition key = {reference, (fwi_tag)(fwi_tag_of(reference) - FWI_TAG_ACTION_REF)};
    fwi_definition *found =
        bsearch(&key, compiler->grammar.definitions, compiler->grammar.definition_count, sizeof key,
                compile_compare_labels);
    if (!found) {
        COMPILE_REFUSE(FW_BAD_DATA, reference, "<%s> refers to \"%.80s\", which is not defined",
                       reference->name, reference->label);
        return;
    }
    if (found->routine == FWI_SCRIPT_NOWHERE) {
        found->routine = compile_queue(compiler, found->element, FWI_SCRIPT_NOWHERE);
    }
    int32_t count = fwi_min(reference->child_count, FWI_SCRIPT_MAX_PARAMETERS);
    compile_emit(compiler, (fwi_script_instruction){FWI_DO_CALL, .count = (uint8_t)count,
                                                    .link = found->routine});
    for (int32_t i = 0; i < count; i++) {
        compile_number(compiler, FWI_DO_PARAMETER, &reference->children[i], 0);
    }
}

static void compile_element(fwi_script_compiler *compiler, const fw_script_element *element);

/* A <fire> or a <bullet>. */
static void compile_shot(fwi_script_compiler *compiler, const fw_script_element *element) {
    compile_number(compiler, FWI_DO_SPEED, fwi_child_of(element, FWI_TAG_SPEED), 0);
    compile_number(compiler, FWI_DO_DIRECTION, fwi_child_of(element, FWI_TAG_DIRECTION), 0);
    if (fwi_tag_of(element) == FWI_TAG_FIRE) {
        const fw_script_element *bullet = fwi_child_of(element, FWI_TAG_BULLET);
        compile_element(compiler, bullet ? bullet : fwi_child_of(element, FWI_TAG_BULLET_REF));
    } else if (fwi_child_of(element, FWI_TAG_ACTION) || fwi_child_of(element, FWI_TAG_ACTION_REF)) {
        int32_t owner = compiler->drafts[compiler->current].owner;
        compile_op(compiler, FWI_DO_SHOOT, compile_queue(compiler, element, owner));
    } else {
        compile_op(compiler, FWI_DO_SHOOT, FWI_SCRIPT_NOWHERE);
    }
}

static void compile_change(fwi_script_compiler *compiler, const fw_script_element *element) {
    compile_number(compiler, FWI_DO_TERM, fwi_child_of(element, FWI_TAG_TERM), 0);
    compile_number(compiler, FWI_DO_CHANGE_DIRECTION, fwi_child_of(element, FWI_TAG_DIRECTION), 0);
    compile_number(compiler, FWI_DO_CHANGE_SPEED, fwi_child_of(element, FWI_TAG_SPEED), 0);
    compile_number(compiler, FWI_DO_CHANGE_DRIFT, fwi_child_of(element, FWI_TAG_HORIZONTAL), 0);
    compile_number(compiler, FWI_DO_CHANGE_DRIFT, fwi_child_of(element, FWI_TAG_VERTICAL), 1);
}

/* The body of an <action> or a <repeat>. Even an empty one is a command that a wait holds back. */
static void compile_commands(fwi_script_compiler *compiler, const fw_script_element *element) {
    int32_t start = compiler->pattern->code_size;
    for (int32_t i = 0; i < element->child_count; i++) {
        if (fwi_tag_of(&element->children[i]) != FWI_TAG_TIMES) {
            compile_element(compiler, &element->children[i]);
        }
    }
    if (compiler->pattern->code_size == start) {
        compile_op(compiler, FWI_DO_NOTHING, 0);
    }
}

static void compile_repeat(fwi_script_compiler *compiler, const fw_script_element *element) {
    compile_number(compiler, FWI_DO_REPEAT, fwi_child_of(element, FWI_TAG_TIMES), 0);
    int32_t body = compiler->pattern->code_size;
    compile_commands(compiler, element);
    compile_op(compiler, FWI_DO_LOOP, body);
}

static void compile_element(fwi_script_compiler *compiler, const fw_script_element *element) {
    if (compiler->status != FW_OK) {
        return;
    }
    switch (fwi_tag_of(element)) {
    case FWI_TAG_ACTION:
        compile_commands(compiler, element);
        break;
    case FWI_TAG_FIRE:
    case FWI_TAG_BULLET:
        compile_shot(compiler, element);
        break;
    case FWI_TAG_REPEAT:
        compile_repeat(compiler, element);
        break;
    case FWI_TAG_CHANGE_DIRECTION:
    case FWI_TAG_CHANGE_SPEED:
    case FWI_TAG_ACCEL:
        compile_change(compiler, element);
        break;
    case FWI_TAG_VANISH:
        compile_op(compiler, FWI_DO_VANISH, 0);
        break;
    case FWI_TAG_WAIT:
        compile_number(compiler, FWI_DO_WAIT, element, 0);
        break;
    default:
        compile_reference(compiler, element);
    }
}

/* A bullet's actions run in turn, a frame apart. As in libBulletML, each <actionRef> comes after
 * every <action>. */
static void compile_bullet_script(fwi_script_compiler *compiler, const fw_script_element *bullet) {
    const fwi_tag passes[] = {FWI_TAG_ACTION, FWI_TAG_ACTION_REF};
    int32_t written = 0;
    for (size_t pass = 0; pass < FWI_COUNT(passes); pass++) {
        for (int32_t i = 0; i < bullet->child_count; i++) {
            if (fwi_tag_of(&bullet->children[i]) != passes[pass]) {
                continue;
            }
            if (written++ > 0) {
                compile_op(compiler, FWI_DO_NEXT_FRAME, 0);
            }
            compile_element(compiler, &bullet->children[i]);
        }
    }
}

static void compile_routine(fwi_script_compiler *compiler, int32_t routine) {
    const fw_script_element *element = compiler->drafts[routine].element;
    bool is_script = compiler->drafts[routine].owner != routine;
    compiler->current = routine;
    compiler->drafts[routine].entry = compiler->pattern->code_size;
    if (is_script) {
        compile_bullet_script(compiler, element);
    } else {
        compile_element(compiler, element);
    }
    bool ends = is_script || routine < compiler->pattern->top_count;
    compile_op(compiler, ends ? FWI_DO_END : FWI_DO_RETURN, 0);
}

static void compile_queue_tops(fwi_script_compiler *compiler) {
    const fw_script_element *root = compiler->grammar.desc->script;
    for (size_t i = 0; i < compiler->grammar.definition_count && compiler->status == FW_OK; i++) {
        fwi_definition *definition = &compiler->grammar.definitions[i];
        if (definition->tag == FWI_TAG_ACTION &&
            strncmp(definition->element->label, "top", strlen("top")) == 0) {
            definition->routine = compile_queue(compiler, definition->element, FWI_SCRIPT_NOWHERE);
        }
    }
    compiler->pattern->top_count = (int32_t)compiler->draft_count;
    if (compiler->status == FW_OK && compiler->draft_count == 0) {
        COMPILE_REFUSE(FW_BAD_DATA, root, "no <action> has a label that starts with \"top\"");
    } else if (compiler->draft_count > FWI_SCRIPT_MAX_TOPS) {
        COMPILE_REFUSE(FW_OVER_LIMIT, root, "more than the limit of %d top actions",
                       FWI_SCRIPT_MAX_TOPS);
    }
}

fw_status fwi_pattern_compile_script(fw_pattern *pattern, const fw_pattern_desc *desc,
                                     fw_error *error) {
    fwi_script_compiler compiler = {.grammar = {.desc = desc, .error = error}, .pattern = pattern};
    compiler.status = fwi_grammar_check(&compiler.grammar);
    compile_queue_tops(&compiler);
    if (compiler.status == FW_OK) {
        pattern->horizontal = desc->script->type && strcmp(desc->script->type, "horizontal") == 0;
        compile_index_labels(&compiler.grammar);
    }
    for (size_t i = 0; i < compiler.draft_count && compiler.status == FW_OK; i++) {
        compile_routine(&compiler, (int32_t)i);
    }
    fw_status status = compiler.status == FW_OK ? fwi_script_link(&compiler) : compiler.status;
    fwi_release(&desc->allocator, compiler.grammar.definitions);
    fwi_release(&desc->allocator, compiler.drafts);
    return status;
}
