/* The steps of building that charts and trees share: bindings, expressions and an
 * agent's layout. */
#include "decide/brain.h"

#include "core/numbers.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    BUILD_MAX_PERCEPTS = 32,
    BUILD_MAX_TERMS = 1 << 20,
    BUILD_MAX_AGENT_SIZE = 1 << 20,
    BUILD_MAX_NAME = 1024,
    BUILD_DEFAULT_TICK_RATE = 60,
    BUILD_CALM_BITS = 10,
    BUILD_CALM_ENTRIES = 1 << 16,
    BUILD_CALM_WORK = 1 << 22,
    BUILD_BASE_WORK = 20000,
    BUILD_WORK_PER_PIECE = 16,
};

bool fwi_build_fail(fwi_builder *builder, fw_status status, const char *format, ...) {
    if (fwi_build_ok(builder)) {
        fw_error cause;
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(cause.message, sizeof cause.message, format, arguments);
        va_end(arguments);
        builder->status =
            fw_error_set(builder->error, status, builder->file, builder->line, "%s", cause.message);
    }
    return false;
}

static void *build_from(fwi_builder *builder, fwi_arena *arena, size_t count, size_t size) {
    void *block = fwi_build_ok(builder) ? fwi_arena_take(arena, count, size) : NULL;
    if (!block) {
        fwi_build_fail(builder, FW_OUT_OF_MEMORY, "out of memory");
    }
    return block;
}

void *fwi_build_take(fwi_builder *builder, size_t count, size_t size) {
    return build_from(builder, &builder->brain->arena, count, size);
}

void *fwi_build_scratch(fwi_builder *builder, size_t count, size_t size) {
    return build_from(builder, &builder->scratch, count, size);
}

const char *fwi_build_text(fwi_builder *builder, const char *text) {
    char *copy = text ? fwi_build_take(builder, strlen(text) + 1, 1) : NULL;
    return copy ? memcpy(copy, text, strlen(text) + 1) : "";
}

const char *fwi_build_name(fwi_builder *builder, fwi_names *names, const char *text, size_t length,
                           int32_t index) {
    if (length > BUILD_MAX_NAME) {
        fwi_build_fail(builder, FW_OVER_LIMIT, "the name \"%.40s...\" is over %d bytes long", text,
                       BUILD_MAX_NAME);
        return "";
    }
    const char *copy = fwi_names_add(names, &builder->brain->arena, text, length, index);
    if (!copy) {
        fwi_build_fail(builder, FW_OUT_OF_MEMORY, "out of memory");
    }
    return copy ? copy : "";
}

bool fwi_build_scratch_name(fwi_builder *builder, fwi_names *names, const char *text,
                            int32_t index) {
    return fwi_names_add(names, &builder->scratch, text, strlen(text), index) ||
           fwi_build_fail(builder, FW_OUT_OF_MEMORY, "out of memory");
}

bool fwi_build_grow(fwi_builder *builder, void *array, size_t *room, int32_t count, size_t size) {
    if ((size_t)count < *room) {
        return fwi_build_ok(builder);
    }
    void *old, *fresh = fwi_build_take(builder, *room * 2 + 4, size);
    if (!fresh) {
        return false;
    }
    memcpy(&old, array, sizeof old);
    if (old) {
        memcpy(fresh, old, *room * size);
    }
    memcpy(array, &fresh, sizeof fresh);
    *room = *room * 2 + 4;
    return true;
}

uint32_t fwi_build_field(fwi_builder *builder, size_t size, size_t alignment) {
    size_t at = (builder->brain->agent_size + alignment - 1) / alignment * alignment;
    if (at + size > BUILD_MAX_AGENT_SIZE) {
        return fwi_build_fail(builder, FW_OVER_LIMIT, "each agent would need over 1 MB of state");
    }
    builder->brain->agent_size = (uint32_t)(at + size);
    return (uint32_t)at;
}

void fwi_build_bind(fwi_builder *builder, fwi_part *part, int32_t behavior) {
    part->shown.behavior = behavior;
    part->code = behavior >= 0 ? builder->brain->behaviors[behavior] : (fw_behavior){0};
    part->nested = part->code.brain ? builder->brain->nested_count++ : -1;
    part->updater = part->next_updater = -1;
}

int32_t fwi_build_variable(fwi_builder *builder, const char *name, bool written) {
    fw_brain *brain = builder->brain;
    int32_t index = fwi_names_find(&brain->variable_names, name);
    if (index < 0) {
        index = brain->variable_count;
        if (index == FW_BRAIN_MAX_PARTS) {
            fwi_build_fail(builder, FW_OVER_LIMIT, "over %d variables", FW_BRAIN_MAX_PARTS);
        }
        if (!fwi_build_grow(builder, &brain->variables, &builder->variable_room, index,
                            sizeof *brain->variables)) {
            return -1;
        }
        name = fwi_build_name(builder, &brain->variable_names, name, strlen(name), index);
        brain->variables[brain->variable_count++] =
            (fwi_variable){{name}, .file = builder->file, .line = builder->line};
    }
    brain->variables[index].known |= written;
    return index;
}

void fwi_build_use_variable(fwi_builder *builder, fw_symbol *symbol, int32_t variable) {
    if (variable >= 0) {
        const fw_variable *shown = &builder->brain->variables[variable].shown;
        symbol->kind = shown->constant ? FW_SYMBOL_CONSTANT : FW_SYMBOL_VARIABLE;
        symbol->index = variable;
        symbol->value = shown->value;
    }
}

void fwi_build_use_call(fwi_builder *builder, fw_symbol *symbol, fwi_call call,
                        int32_t argument_count) {
    fw_brain *brain = builder->brain;
    call.text = fwi_build_text(builder, symbol->subject);
    if (fwi_build_grow(builder, &brain->calls, &builder->call_room, brain->call_count,
                       sizeof call)) {
        symbol->kind = FW_SYMBOL_CALL;
        symbol->index = brain->call_count++;
        symbol->argument_count = argument_count;
        brain->calls[symbol->index] = call;
    }
}

static fw_status build_resolve(void *user, fw_symbol *symbol) {
    fwi_builder *builder = user;
    builder->line = symbol->line;
    int32_t percept = fwi_names_find(&builder->percepts, symbol->name);
    int32_t behavior = fwi_names_find(&builder->behaviors, symbol->name);
    if (symbol->subject && !strcmp(symbol->name, "log")) {
        fwi_build_use_call(builder, symbol, (fwi_call){FWI_CALL_LOG}, 1);
    } else if (percept >= 0 && !symbol->subject) {
        symbol->kind = FW_SYMBOL_FLAG;
        symbol->index = percept;
    } else if (behavior >= 0 && builder->brain->behaviors[behavior].query && !symbol->subject) {
        fwi_build_use_call(builder, symbol, (fwi_call){FWI_CALL_QUERY, behavior}, 0);
    } else if (!builder->resolve(builder, symbol)) {
        return FW_BAD_DATA;
    }
    return builder->status;
}

static fw_status build_keep_text(void *user, const char *text) {
    fw_brain *brain = ((fwi_builder *)user)->brain;
    return fwi_names_add(&brain->texts, &brain->arena, text, strlen(text), 0) ? FW_OK
                                                                              : FW_OUT_OF_MEMORY;
}

const fwi_expr *fwi_build_expr(fwi_builder *builder, const char *text) {
    if (!fwi_build_ok(builder) || fwi_next_word(&text, 0) == 0) {
        return NULL;
    }
    fw_expr_desc desc = {text, build_resolve, builder, builder->file, builder->line};
    const fwi_expr *expr;
    fw_error cause;
    fwi_expr_host host = {build_keep_text, .picks_operands = builder->brain->chart != NULL};
    fw_status status = fwi_expr_parse(&desc, &builder->brain->arena, &host, &expr, &cause);
    builder->line = desc.line;
    if (status != FW_OK && fwi_build_ok(builder)) {
        builder->status = status;
        if (builder->error) {
            *builder->error = cause;
        }
    }
    /* Terms that were folded away took memory too, so the length of the text also counts. */
    builder->terms += fwi_max(expr->size, (int32_t)(strlen(text) / 4 % BUILD_MAX_TERMS));
    if (builder->terms > BUILD_MAX_TERMS) {
        fwi_build_fail(builder, FW_OVER_LIMIT, "the expressions have over %d terms in all",
                       BUILD_MAX_TERMS);
    }
    builder->draws |= (expr->uses & FWI_USES_RANDOM) != 0;
    return fwi_build_ok(builder) ? expr : NULL;
}

bool fwi_build_calm(fwi_builder *builder, int64_t work) {
    fw_brain *brain = builder->brain;
    int32_t bits = fwi_min(brain->percept_count, BUILD_CALM_BITS), rows = brain->part_count + 1;
    while (bits > 0 && (rows << bits > BUILD_CALM_ENTRIES || work << bits > BUILD_CALM_WORK)) {
        bits--;
    }
    brain->calm_bits = bits;
    brain->calm = fwi_build_take(builder, (size_t)rows << bits, sizeof *brain->calm);
    for (int32_t i = brain->part_count << bits; brain->calm && i < rows << bits; i++) {
        brain->calm[i] = FWI_NEVER;
    }
    return fwi_build_ok(builder);
}

static bool build_is_new(fwi_builder *builder, const fwi_names *names, const char *name) {
    if (!name || !*name) {
        return fwi_build_fail(builder, FW_BAD_ARGUMENT, "something in the bindings has no name");
    }
    return fwi_names_find(names, name) < 0 ||
           fwi_build_fail(builder, FW_BAD_ARGUMENT, "\"%s\" is bound twice", name);
}

static void build_behavior(fwi_builder *builder, fw_behavior behavior, int32_t index) {
    if (!build_is_new(builder, &builder->behaviors, behavior.name)) {
        return;
    }
    if (behavior.port_count < 0 || (behavior.port_count > 0 && !behavior.ports) ||
        (behavior.brain && behavior.update)) {
        fwi_build_fail(builder, FW_BAD_ARGUMENT,
                       "\"%s\" lacks its ports, or has both a brain and an update", behavior.name);
        return;
    }
    fw_port *ports = fwi_build_take(builder, (size_t)behavior.port_count, sizeof *ports);
    for (int32_t i = 0; ports && i < behavior.port_count; i++) {
        const fw_port *port = &behavior.ports[i];
        if (!port->name || (unsigned)port->type > FW_TYPE_TEXT) {
            fwi_build_fail(builder, FW_BAD_ARGUMENT,
                           "a port of \"%s\" has no name or no known type", behavior.name);
        }
        ports[i] = (fw_port){fwi_build_text(builder, port->name), port->type,
                             port->fallback ? fwi_build_text(builder, port->fallback) : NULL};
    }
    behavior.ports = ports;
    behavior.name =
        fwi_build_name(builder, &builder->behaviors, behavior.name, strlen(behavior.name), index);
    builder->brain->behaviors[index] = behavior;
}

static void build_declare(fwi_builder *builder, fw_variable variable) {
    fw_brain *brain = builder->brain;
    if (!build_is_new(builder, &brain->variable_names, variable.name) ||
        !build_is_new(builder, &builder->percepts, variable.name)) {
        return;
    }
    if (!fwi_type_accepts(variable.type, variable.value)) {
        fwi_build_fail(builder, FW_BAD_ARGUMENT, "\"%s\" cannot hold its value", variable.name);
    }
    int32_t index = fwi_build_variable(builder, variable.name, true);
    if (index >= 0) {
        variable.name = brain->variables[index].shown.name;
        variable.value =
            variable.type == FW_TYPE_TEXT && !variable.value ? FWI_EMPTY_TEXT : variable.value;
        brain->variables[index].shown = variable;
    }
}

bool fwi_build_begin(fwi_builder *builder, const fw_bindings *bindings, fw_allocator allocator) {
    if (bindings->behavior_count < 0 || (bindings->behavior_count > 0 && !bindings->behaviors) ||
        bindings->variable_count < 0 || (bindings->variable_count > 0 && !bindings->variables) ||
        bindings->ticks_per_second < 0) {
        return fwi_build_fail(builder, FW_BAD_ARGUMENT, "the bindings have a bad count or array");
    }
    fwi_arena arena = builder->scratch = (fwi_arena){.allocator = allocator};
    fw_brain *brain = builder->brain = build_from(builder, &arena, 1, sizeof *brain);
    if (!brain) {
        return false;
    }
    brain->arena = arena;
    brain->ticks_per_second =
        bindings->ticks_per_second ? bindings->ticks_per_second : BUILD_DEFAULT_TICK_RATE;
    builder->stub_unknown = bindings->stub_unknown;
    const char *word = bindings->percepts;
    for (size_t length = 0; fwi_build_ok(builder) && (length = fwi_next_word(&word, length));) {
        if (brain->percept_count == BUILD_MAX_PERCEPTS) {
            return fwi_build_fail(builder, FW_OVER_LIMIT, "over %d percepts", BUILD_MAX_PERCEPTS);
        }
        if (memchr(word, ',', length) ||
            fwi_names_find_part(&builder->percepts, word, length) >= 0) {
            return fwi_build_fail(builder, FW_BAD_ARGUMENT,
                                  "percepts are different names between blanks");
        }
        fwi_build_name(builder, &builder->percepts, word, length, brain->percept_count++);
    }
    brain->behavior_count = bindings->behavior_count;
    brain->behaviors = fwi_build_take(builder, (size_t)brain->behavior_count, sizeof(fw_behavior));
    for (int32_t i = 0; fwi_build_ok(builder) && i < bindings->behavior_count; i++) {
        build_behavior(builder, bindings->behaviors[i], i);
    }
    for (int32_t i = 0; fwi_build_ok(builder) && i < bindings->variable_count; i++) {
        build_declare(builder, bindings->variables[i]);
    }
    return fwi_build_ok(builder);
}

/* A name that is read but never declared or written is most likely misspelt. */
static void build_check_variables(fwi_builder *builder) {
    for (int32_t i = 0; i < builder->brain->variable_count && !builder->stub_unknown; i++) {
        const fwi_variable *variable = &builder->brain->variables[i];
        if (!variable->known) {
            const char *slash = strrchr(variable->shown.name, '/');
            builder->file = variable->file;
            builder->line = variable->line;
            fwi_build_fail(builder, FW_BAD_DATA, "unknown name \"%s\": nothing binds or assigns it",
                           slash ? slash + 1 : variable->shown.name);
        }
    }
}

static void build_index_parts(fwi_builder *builder) {
    fw_brain *brain = builder->brain;
    brain->parts[brain->part_count] =
        (fwi_part){.updater = -1, .next_updater = -1, .nested = -1, .shown.behavior = -1};
    for (int32_t i = 0; i < brain->part_count; i++) {
        const fwi_part *part = &brain->parts[i];
        fwi_build_name(builder, &brain->part_names, part->shown.name, strlen(part->shown.name), i);
        brain->fingerprint = fw_hash_bytes(brain->fingerprint, part->key, strlen(part->key) + 1);
        brain->fingerprint =
            fw_hash_bytes(brain->fingerprint, part->shown.type, strlen(part->shown.type));
        brain->fingerprint = fw_hash_u64(brain->fingerprint, (uint64_t)part->end);
    }
}

static void build_last_fields(fwi_builder *builder) {
    fw_brain *brain = builder->brain;
    if (brain->pending_count > 0) {
        brain->pending_at = fwi_build_field(builder, brain->pending_count * sizeof(fwi_pending), 4);
    }
    if (builder->draws) {
        brain->random_at = fwi_build_field(builder, sizeof(fw_random), 8);
    }
    if (brain->variable_count > 0) {
        brain->variables_at = fwi_build_field(builder, brain->variable_count * sizeof(double), 8);
    }
    fwi_build_field(builder, 0, brain->random_at || brain->variables_at ? 8 : 4);
    if (brain->variable_count > 0 || brain->percept_count > brain->calm_bits) {
        brain->lull_at = fwi_build_field(builder, sizeof(fwi_lull), 4);
    }
    for (int32_t i = 0; i < brain->variable_count; i++) {
        const char *name = brain->variables[i].shown.name;
        brain->fingerprint = fw_hash_bytes(brain->fingerprint, name, strlen(name) + 1);
    }
    brain->fingerprint = fw_hash_u64(brain->fingerprint, brain->agent_size);
    /* Each region can raise an event that every region must be asked about. */
    int32_t pieces = brain->part_count + builder->terms + brain->slot_count * brain->slot_count;
    brain->work_limit = BUILD_BASE_WORK + BUILD_WORK_PER_PIECE * pieces;
}

fw_status fwi_build_finish(fwi_builder *builder, fw_brain **brain) {
    if (fwi_build_ok(builder)) {
        build_check_variables(builder);
        build_index_parts(builder);
        build_last_fields(builder);
    }
    fwi_arena_release(&builder->scratch);
    if (!fwi_build_ok(builder)) {
        fw_brain_destroy(builder->brain);
    }
    *brain = fwi_build_ok(builder) ? builder->brain : NULL;
    return builder->status;
}
