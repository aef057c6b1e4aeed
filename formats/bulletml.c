/* Turns the XML tree into plain script elements. Their meaning is checked by the compiler. */
#include "foewit/formats/bulletml.h"

#include "xml_mend.h"

typedef struct bulletml_reader {
    fwi_arena arena;
    const char *file;
    fw_error *error;
    int32_t elements;
} bulletml_reader;

static fw_status read_attributes(const bulletml_reader *reader, const fwi_xml *xml,
                                 fw_script_element *element) {
    for (int32_t i = 0; i < xml->attribute_count; i++) {
        const fwi_xml_attribute *attribute = &xml->attributes[i];
        bool from_another_vocabulary = strchr(attribute->name, ' ') != NULL;
        if (strcmp(attribute->name, "type") == 0) {
            element->type = attribute->value;
        } else if (strcmp(attribute->name, "label") == 0) {
            element->label = attribute->value;
        } else if (!from_another_vocabulary) {
            return fw_error_set(reader->error, FW_UNSUPPORTED, reader->file, xml->line,
                                "the attribute \"%.40s\" of <%.40s> is not part of BulletML",
                                attribute->name, xml->name);
        }
    }
    return FW_OK;
}

static fw_status read_element(bulletml_reader *reader, const fwi_xml *xml,
                              fw_script_element *element) {
    *element = (fw_script_element){.name = xml->name, .text = xml->text, .line = xml->line};
    for (const fwi_xml *child = xml->child; child; child = child->next) {
        element->child_count++;
    }
    reader->elements += element->child_count;
    if (reader->elements > FW_MAX_PATTERN_SIZE) {
        return fw_error_set(reader->error, FW_OVER_LIMIT, reader->file, xml->line,
                            "more than the limit of %d elements", FW_MAX_PATTERN_SIZE);
    }
    fw_script_element *next =
        fwi_arena_take(&reader->arena, (size_t)element->child_count, sizeof *next);
    if (!next) {
        return fw_error_set(reader->error, FW_OUT_OF_MEMORY, reader->file, 0, "out of memory");
    }
    element->children = next;
    fw_status status = read_attributes(reader, xml, element);
    for (const fwi_xml *child = xml->child; child && status == FW_OK; child = child->next) {
        status = read_element(reader, child, next++);
    }
    return status;
}

fw_status fw_bulletml_load(const fw_source *source, fw_pattern **pattern, fw_error *error) {
    if (pattern) {
        *pattern = NULL;
    }
    if (!source || !pattern) {
        return fw_error_set(error, FW_BAD_ARGUMENT, NULL, 0, "no source, or nowhere to put it");
    }
    bulletml_reader reader = {
        .arena.allocator = source->allocator, .file = source->name, .error = error};
    const fwi_xml *root;
    fw_script_element script;
    size_t bytes = 0;
    fw_status status = fwi_xml_load_mended(source, &reader.arena, &root, &bytes, error);
    if (status == FW_OK && strcmp(root->name, "bulletml") != 0) {
        status = fw_error_set(error, FW_BAD_DATA, source->name, root->line,
                              "the root element is <%.40s>, not <bulletml>", root->name);
    }
    if (status == FW_OK) {
        status = read_element(&reader, root, &script);
    }
    if (status == FW_OK) {
        fw_pattern_desc desc = {
            .script = &script, .name = source->name, .allocator = source->allocator};
        status = fw_pattern_create(&desc, pattern, error);
    }
    fwi_arena_release(&reader.arena);
    return status;
}
