#include "xml.h"

const char *fwi_xml_get(const fwi_xml *element, const char *attribute) {
    for (int32_t i = 0; i < element->attribute_count; i++) {
        if (strcmp(element->attributes[i].name, attribute) == 0) {
            return element->attributes[i].value;
        }
    }
    return NULL;
}

const fwi_xml *fwi_xml_find(const fwi_xml *element, const char *name) {
    const fwi_xml *child = element->child;
    while (child && strcmp(child->name, name) != 0) {
        child = child->next;
    }
    return child;
}
