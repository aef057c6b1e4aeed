/* Attributes and custom properties, with the reader's limits and its first failure. */
#include "map/tiled.h"

#include "foewit/maths.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

void fwi_tiled_fail(fwi_tiled *tiled, fw_status status, int32_t line, const char *format, ...) {
    if (tiled->status != FW_OK) {
        return;
    }
    char cause[sizeof(fw_error)];
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    tiled->status = fw_error_set(tiled->reader->error, status, tiled->file, line, "%s", cause);
}

bool fwi_tiled_keep(fwi_tiled *tiled, fw_status status) {
    tiled->status = tiled->status == FW_OK ? status : tiled->status;
    return tiled->status == FW_OK;
}

void *fwi_tiled_take(fwi_tiled *tiled, size_t count, size_t size) {
    void *block = tiled->status == FW_OK ? fwi_arena_take(tiled->arena, count, size) : NULL;
    fwi_tiled_keep(tiled, block ? FW_OK : FW_OUT_OF_MEMORY);
    return block;
}

bool fwi_tiled_spend(fwi_tiled *tiled, size_t *total, double amount, size_t limit, int32_t line,
                     const char *what) {
    if (amount > (double)(limit - *total)) {
        fwi_tiled_fail(tiled, FW_OVER_LIMIT, line, "more than the limit of %d %s", (int)limit,
                       what);
    } else {
        *total += (size_t)amount;
    }
    return tiled->status == FW_OK;
}

bool fwi_tiled_is(const fwi_xml *element, const char *name) {
    return strcmp(element->name, name) == 0;
}

size_t fwi_tiled_count(const fwi_xml *parent, const char *name) {
    size_t count = 0;
    for (const fwi_xml *child = parent->child; child; child = child->next) {
        count += fwi_tiled_is(child, name);
    }
    return count;
}

const char *fwi_tiled_text(const fwi_xml *element, const char *name, const char *otherwise) {
    const char *text = fwi_xml_get(element, name);
    return text ? text : otherwise;
}

double fwi_tiled_number(fwi_tiled *tiled, const fwi_xml *element, const char *name,
                        double otherwise) {
    const char *text = fwi_xml_get(element, name);
    if (!text) {
        return otherwise;
    }
    double value;
    const char *start = text + strspn(text, " ");
    const char *end = start + fw_number_parse(start, &value);
    if (end == start || end[strspn(end, " ")] || fabs(value) > 1e12) {
        fwi_tiled_fail(tiled, FW_BAD_DATA, element->line,
                       "the %s of a %s must be a number, not \"%.40s\"", name, element->name, text);
        return otherwise;
    }
    return value;
}

int64_t fwi_tiled_integer(fwi_tiled *tiled, const fwi_xml *element, const char *name, int64_t least,
                          int64_t most) {
    double value = fwi_tiled_number(tiled, element, name, 0);
    if (value < (double)least || value > (double)most || value != floor(value)) {
        fwi_tiled_fail(tiled, FW_BAD_DATA, element->line,
                       "the %s of a %s must be a whole number from %lld to %lld", name,
                       element->name, (long long)least, (long long)most);
        return least;
    }
    return (int64_t)value;
}

bool fwi_tiled_flag(const fwi_xml *element, const char *name, bool otherwise) {
    const char *text = fwi_xml_get(element, name);
    return text ? strcmp(text, "0") != 0 && !fwi_same_word(text, "false") : otherwise;
}

/* ---- Properties ---- */

/* The members of a class or of its owner, or the items of a list. */
static const fwi_xml *first_member(const fwi_xml *owner) {
    const fwi_xml *properties = fwi_xml_find(owner, "properties");
    return properties ? properties->child : fwi_xml_find(owner, "item");
}

static size_t count_values(const fwi_xml *owner) {
    size_t count = 0;
    for (const fwi_xml *member = first_member(owner); member; member = member->next) {
        count += 1 + count_values(member);
    }
    return count;
}

/* An item of a list is named by its index. */
static const char *member_name(fwi_tiled *tiled, const char *prefix, const fwi_xml *member,
                               int32_t index) {
    char number[16];
    snprintf(number, sizeof number, "%d", (int)index);
    const char *own = fwi_tiled_text(member, "name", prefix ? number : "");
    if (!prefix) {
        return own;
    }
    size_t size = strlen(prefix) + strlen(own) + 2;
    fwi_tiled_spend(tiled, &tiled->expanded, (double)size, FWI_TILED_MAX_EXPANDED, member->line,
                    "bytes of properties");
    char *name = fwi_tiled_take(tiled, size, 1);
    if (name) {
        snprintf(name, size, "%s.%s", prefix, own);
    }
    return name;
}

static void flatten_members(fwi_tiled *tiled, const fwi_xml *owner, const char *prefix,
                            fw_property *items, int32_t *count) {
    int32_t index = 0;
    for (const fwi_xml *member = first_member(owner); member; member = member->next) {
        const char *name = member_name(tiled, prefix, member, index++);
        if (!name) {
            return;
        }
        items[(*count)++] = (fw_property){name, fwi_tiled_text(member, "value", member->text)};
        flatten_members(tiled, member, name, items, count);
    }
}

fwi_traits fwi_tiled_traits(fwi_tiled *tiled, const fwi_xml *element) {
    fwi_traits traits = {fwi_tiled_text(element, "class", ""), .file = tiled->file,
                         .line = element->line};
    traits.type = *traits.type ? traits.type : fwi_tiled_text(element, "type", "");
    fw_property *items = fwi_tiled_take(tiled, count_values(element), sizeof *items);
    if (items) {
        flatten_members(tiled, element, NULL, items, &traits.properties.count);
        traits.properties.items = items;
    }
    return traits;
}
