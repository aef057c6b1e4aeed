/* BulletML has no conditions, so an action that calls itself, however indirectly, never returns.
 * Such a call becomes a jump, and then the depth of every stack is known before anything runs. */
#include "bullets/compiler.h"

#include "core/numbers.h"

static int32_t link_frame_size(const fwi_script_compiler *compiler, int32_t routine) {
    return compiler->drafts[compiler->drafts[routine].owner].frame_size;
}

/* False when the routine does not fit on the stack above `below` other numbers. */
static bool link_measure(fwi_script_compiler *compiler, int32_t routine, int32_t below) {
    fwi_routine_draft *draft = &compiler->drafts[routine];
    if (draft->stack_size > 0 || below > FWI_SCRIPT_MAX_STACK) {
        return below + draft->stack_size <= FWI_SCRIPT_MAX_STACK;
    }
    int32_t depth = link_frame_size(compiler, routine);
    int32_t deepest = depth;
    draft->measuring = true;
    for (fwi_script_instruction *at = &compiler->pattern->code[draft->entry];
         at->op != FWI_DO_RETURN && at->op != FWI_DO_END; at++) {
        depth += (at->op == FWI_DO_REPEAT) - (at->op == FWI_DO_LOOP);
        int32_t callee = 0;
        if (at->op == FWI_DO_CALL) {
            /* As in libBulletML, the end of a top action is the end of whatever called it. */
            if (compiler->drafts[at->link].measuring || at->link < compiler->pattern->top_count) {
                at->op = FWI_DO_JUMP;
                callee = link_frame_size(compiler, at->link);
            } else if (link_measure(compiler, at->link, below + depth + FWI_SCRIPT_LINK)) {
                callee = FWI_SCRIPT_LINK + compiler->drafts[at->link].stack_size;
            } else {
                return false;
            }
        }
        deepest = fwi_max(deepest, depth + callee);
    }
    draft->measuring = false;
    draft->stack_size = deepest;
    return below + deepest <= FWI_SCRIPT_MAX_STACK;
}

fw_status fwi_script_link(fwi_script_compiler *compiler) {
    fw_pattern *pattern = compiler->pattern;
    pattern->routines =
        fwi_arena_take(&pattern->arena, compiler->draft_count, sizeof *pattern->routines);
    if (!pattern->routines) {
        return FW_OUT_OF_MEMORY;
    }
    for (int32_t i = 0; i < (int32_t)compiler->draft_count; i++) {
        const fwi_routine_draft *draft = &compiler->drafts[i];
        if (!link_measure(compiler, i, 0)) {
            return fw_error_set(
                compiler->grammar.error, FW_OVER_LIMIT, compiler->grammar.desc->name,
                draft->element->line,
                "references, repeats and parameters nest past the stack's limit of %d numbers",
                FWI_SCRIPT_MAX_STACK);
        }
        pattern->routines[i] = (fwi_script_routine){draft->entry, link_frame_size(compiler, i)};
        pattern->stack_size = fwi_max(pattern->stack_size, draft->stack_size);
    }
    return FW_OK;
}
