#include "bullets/grammar.h"

#include "core/numbers.h"

#define TAG(name) (1u << FWI_TAG_##name)
#define ANY_ACTION (TAG(ACTION) | TAG(ACTION_REF))
#define ANY_BULLET (TAG(BULLET) | TAG(BULLET_REF))
#define ANY_COMMAND                                                                                \
    (ANY_ACTION | TAG(FIRE) | TAG(FIRE_REF) | TAG(REPEAT) | TAG(CHANGE_DIRECTION) |                \
     TAG(CHANGE_SPEED) | TAG(ACCEL) | TAG(VANISH) | TAG(WAIT))

/* Sets of children, which may come in any order. */
typedef struct grammar_rule {
    const char *name;
    uint32_t many;     /* any number of these */
    uint32_t optional; /* at most one of each */
    uint32_t needs[2]; /* exactly one from each set */
} grammar_rule;

static const grammar_rule grammar_rules[FWI_TAG_UNKNOWN] = {
    [FWI_TAG_BULLETML] = {"bulletml", .many = TAG(ACTION) | TAG(FIRE) | TAG(BULLET)},
    [FWI_TAG_ACTION] = {"action", .many = ANY_COMMAND},
    [FWI_TAG_FIRE] = {"fire", .optional = TAG(DIRECTION) | TAG(SPEED), .needs = {ANY_BULLET}},
    [FWI_TAG_BULLET] = {"bullet", .many = ANY_ACTION, .optional = TAG(DIRECTION) | TAG(SPEED)},
    [FWI_TAG_ACTION_REF] = {"actionRef", .many = TAG(PARAM)},
    [FWI_TAG_FIRE_REF] = {"fireRef", .many = TAG(PARAM)},
    [FWI_TAG_BULLET_REF] = {"bulletRef", .many = TAG(PARAM)},
    [FWI_TAG_REPEAT] = {"repeat", .many = ANY_COMMAND, .needs = {TAG(TIMES)}},
    [FWI_TAG_CHANGE_DIRECTION] = {"changeDirection", .needs = {TAG(DIRECTION), TAG(TERM)}},
    [FWI_TAG_CHANGE_SPEED] = {"changeSpeed", .needs = {TAG(SPEED), TAG(TERM)}},
    [FWI_TAG_ACCEL] = {"accel", .optional = TAG(HORIZONTAL) | TAG(VERTICAL), .needs = {TAG(TERM)}},
    [FWI_TAG_VANISH] = {"vanish"},
    [FWI_TAG_WAIT] = {"wait"},
    [FWI_TAG_DIRECTION] = {"direction"},
    [FWI_TAG_SPEED] = {"speed"},
    [FWI_TAG_HORIZONTAL] = {"horizontal"},
    [FWI_TAG_VERTICAL] = {"vertical"},
    [FWI_TAG_TERM] = {"term"},
    [FWI_TAG_TIMES] = {"times"},
    [FWI_TAG_PARAM] = {"param"},
};

static const char *const grammar_bases[] = {"aim", "absolute", "relative", "sequence"};
static const char *const grammar_layouts[] = {"none", "vertical", "horizontal"};

static int32_t grammar_find(const char *word, const char *const *words, int32_t count) {
    while (count-- > 0 && strcmp(word, words[count]) != 0) {
    }
    return count;
}

fwi_tag fwi_tag_of(const fw_script_element *element) {
    int tag = element->name ? 0 : FWI_TAG_UNKNOWN;
    while (tag < FWI_TAG_UNKNOWN && strcmp(element->name, grammar_rules[tag].name) != 0) {
        tag++;
    }
    return (fwi_tag)tag;
}

fwi_script_basis fwi_basis_of(const fw_script_element *element) {
    return element->type ? (fwi_script_basis)grammar_find(element->type, grammar_bases,
                                                          FWI_COUNT(grammar_bases))
                         : FWI_FROM_AIM;
}

const fw_script_element *fwi_child_of(const fw_script_element *element, fwi_tag tag) {
    for (int32_t i = 0; i < element->child_count; i++) {
        if (strcmp(element->children[i].name, grammar_rules[tag].name) == 0) {
            return &element->children[i];
        }
    }
    return NULL;
}

#define GRAMMAR_REFUSE(status, element, ...)                                                       \
    fw_error_set(grammar->error, status, grammar->desc->name, (element)->line, __VA_ARGS__)

static fw_status grammar_check_fields(fwi_grammar *grammar, const fw_script_element *element,
                                      fwi_tag tag) {
    const char *name = element->name;
    const char *type = element->type;
    bool has_text = element->text && element->text[0];
    if (tag >= FWI_TAG_WAIT && !has_text) {
        return GRAMMAR_REFUSE(FW_BAD_DATA, element, "<%s> needs a number", name);
    }
    if (tag < FWI_TAG_VANISH && has_text) {
        return GRAMMAR_REFUSE(FW_BAD_DATA, element, "<%s> holds the stray text \"%.40s\"", name,
                              element->text);
    }
    if (tag >= FWI_TAG_ACTION_REF && tag <= FWI_TAG_BULLET_REF && !element->label) {
        return GRAMMAR_REFUSE(FW_BAD_DATA, element, "<%s> needs a label", name);
    }
    if (type && tag == FWI_TAG_BULLETML &&
        grammar_find(type, grammar_layouts, FWI_COUNT(grammar_layouts)) < 0) {
        return GRAMMAR_REFUSE(FW_BAD_DATA, element,
                              "type \"%.40s\" is not none, vertical or horizontal", type);
    }
    if (type && tag != FWI_TAG_BULLETML &&
        grammar_find(type, grammar_bases, FWI_COUNT(grammar_bases)) < 0) {
        return GRAMMAR_REFUSE(FW_BAD_DATA, element,
                              "type \"%.40s\" is not aim, absolute, relative or sequence", type);
    }
    return FW_OK;
}

static fw_status grammar_check_children(fwi_grammar *grammar, const fw_script_element *element,
                                        const grammar_rule *rule) {
    uint32_t seen = 0;
    for (int32_t i = 0; i < element->child_count; i++) {
        const fw_script_element *child = &element->children[i];
        fwi_tag tag = fwi_tag_of(child);
        if (tag == FWI_TAG_UNKNOWN) {
            return GRAMMAR_REFUSE(FW_UNSUPPORTED, child, "<%.40s> is not part of BulletML",
                                  child->name ? child->name : "");
        }
        uint32_t bit = 1u << tag;
        uint32_t rivals = bit & rule->needs[0]   ? rule->needs[0]
                          : bit & rule->needs[1] ? rule->needs[1]
                                                 : bit & rule->optional;
        if (!rivals && !(bit & rule->many)) {
            return GRAMMAR_REFUSE(FW_BAD_DATA, child, "<%s> cannot stand inside <%s>", child->name,
                                  rule->name);
        }
        if (seen & rivals) {
            return GRAMMAR_REFUSE(FW_BAD_DATA, child, "<%s> is one too many for this <%s>",
                                  child->name, rule->name);
        }
        seen |= bit;
    }
    for (int tag = 0; tag < FWI_TAG_UNKNOWN; tag++) {
        for (size_t set = 0; set < FWI_COUNT(rule->needs); set++) {
            if ((rule->needs[set] >> tag & 1) && !(rule->needs[set] & seen)) {
                return GRAMMAR_REFUSE(FW_BAD_DATA, element, "<%s> lacks its <%s>", rule->name,
                                      grammar_rules[tag].name);
            }
        }
    }
    return FW_OK;
}

static fw_status grammar_define(fwi_grammar *grammar, const fw_script_element *element,
                                fwi_tag tag) {
    size_t count = grammar->definition_count;
    if (!fwi_reserve(&grammar->desc->allocator, &grammar->definitions,
                     &grammar->definition_capacity, count + 1, sizeof(fwi_definition))) {
        return FW_OUT_OF_MEMORY;
    }
    grammar->definitions[grammar->definition_count++] =
        (fwi_definition){element, tag, (int32_t)count, FWI_SCRIPT_NOWHERE};
    return FW_OK;
}

static fw_status grammar_check_element(fwi_grammar *grammar, const fw_script_element *element,
                                       int32_t depth) {
    if (element->child_count < 0 || (element->child_count > 0 && !element->children)) {
        return GRAMMAR_REFUSE(FW_BAD_ARGUMENT, element, "an element's children are missing");
    }
    if (depth == FW_MAX_PATTERN_DEPTH) {
        return GRAMMAR_REFUSE(FW_OVER_LIMIT, element, "elements nest deeper than the limit of %d",
                              FW_MAX_PATTERN_DEPTH);
    }
    if (++grammar->elements > FW_MAX_PATTERN_SIZE) {
        return GRAMMAR_REFUSE(FW_OVER_LIMIT, element, "more than the limit of %d elements",
                              FW_MAX_PATTERN_SIZE);
    }
    fwi_tag tag = fwi_tag_of(element);
    fw_status status = grammar_check_children(grammar, element, &grammar_rules[tag]);
    if (status == FW_OK) {
        status = grammar_check_fields(grammar, element, tag);
    }
    if (status == FW_OK && element->label && tag <= FWI_TAG_BULLET) {
        status = grammar_define(grammar, element, tag);
    }
    for (int32_t i = 0; i < element->child_count && status == FW_OK; i++) {
        status = grammar_check_element(grammar, &element->children[i], depth + 1);
    }
    return status;
}

fw_status fwi_grammar_check(fwi_grammar *grammar) {
    const fw_script_element *root = grammar->desc->script;
    if (fwi_tag_of(root) != FWI_TAG_BULLETML) {
        return GRAMMAR_REFUSE(FW_BAD_DATA, root, "the root element is <%.40s>, not <bulletml>",
                              root->name ? root->name : "");
    }
    return grammar_check_element(grammar, root, 0);
}
