/* What the readers of charts and of trees share. The first failure sticks. */
#ifndef FOEWIT_FORMATS_XML_READER_H
#define FOEWIT_FORMATS_XML_READER_H

#include "foewit/brain.h"
#include "xml.h"

typedef struct fwi_xml_reader {
    fwi_arena arena;
    fw_stream *text;   /* the script or the attributes being put together */
    size_t text_bytes; /* of all those taken so far */
    fw_bindings bindings;
    const char *file;
    fw_status status;
    fw_error *error;
} fwi_xml_reader;

/* Checks the arguments of a public reader. Always close it. */
bool fwi_xml_reader_open(fwi_xml_reader *reader, const fw_source *source,
                         const fw_bindings *bindings, fw_brain **brain, fw_error *error);
fw_status fwi_xml_reader_close(fwi_xml_reader *reader);

void fwi_xml_reader_fail(fwi_xml_reader *reader, const fwi_xml *element, fw_status status,
                         const char *format, ...) FW_PRINTF(4, 5);

/* Refuses any attribute outside `allowed`, whose names stand between blanks: " id name ". Those in
 * another namespace belong to editors, and pass. */
void fwi_xml_reader_allow(fwi_xml_reader *reader, const fwi_xml *element, const char *allowed);

/* The attribute's value. When it is missing the reader fails, and the value is empty. */
const char *fwi_xml_reader_require(fwi_xml_reader *reader, const fwi_xml *element,
                                   const char *attribute);

/* Adds a cleared item to a table that the caller releases, or returns NULL. */
void *fwi_xml_reader_append(fwi_xml_reader *reader, const fwi_xml *element, void *table,
                            int32_t *count, size_t *room, size_t size);

/* Appends `value` to the text in quotation marks, with a backslash before any inside it. */
void fwi_xml_reader_quote(fwi_xml_reader *reader, const char *value);

/* False once the reader has failed, as it does when its texts grow too large. */
bool fwi_xml_reader_has_room(fwi_xml_reader *reader, const fwi_xml *element);

/* Moves the text into the arena. NULL when it is empty. */
const char *fwi_xml_reader_take_text(fwi_xml_reader *reader);

static inline bool fwi_xml_is(const fwi_xml *element, const char *name) {
    return !strcmp(element->name, name);
}

#endif
