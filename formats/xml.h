/* The one XML reader: a file becomes a tree of elements that the format readers walk. */
#ifndef FOEWIT_FORMATS_XML_H
#define FOEWIT_FORMATS_XML_H

#include "core/arena.h"
#include "foewit/formats/source.h"

enum {
    FWI_XML_MAX_SIZE = 32 << 20,
    FWI_XML_MAX_DEPTH = 256,
    FWI_XML_MAX_PARTS = 2200000, /* elements and attributes together */
    FWI_XML_MAX_NAMES = 4096,    /* different ones, of elements, attributes and namespaces */
    FWI_XML_MAX_DOCTYPE = 4096,  /* bytes */
};

/* A name in a namespace is spelled "namespace name". */
typedef struct fwi_xml_attribute {
    const char *name, *value;
} fwi_xml_attribute;

typedef struct fwi_xml {
    const char *name;  /* without any prefix */
    const char *space; /* its namespace, or empty */
    const char *text;  /* the text directly inside it, trimmed; never NULL */
    fwi_xml_attribute *attributes;
    struct fwi_xml *child, *next;
    int32_t attribute_count;
    int32_t line;
} fwi_xml;

/* The tree lives in `arena`. No DTD or external entity is ever read. */
fw_status fwi_xml_load(const fw_source *source, fwi_arena *arena, const fwi_xml **root,
                       fw_error *error);

/* The value of an attribute, or NULL. */
const char *fwi_xml_get(const fwi_xml *element, const char *attribute);

/* The first child of that name, or NULL. */
const fwi_xml *fwi_xml_find(const fwi_xml *element, const char *name);

#endif
