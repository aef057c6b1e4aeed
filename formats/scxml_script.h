/* SCXML's executable content, rewritten as a script in the expression language. */
#ifndef FOEWIT_FORMATS_SCXML_SCRIPT_H
#define FOEWIT_FORMATS_SCXML_SCRIPT_H

#include "xml_reader.h"

/* Whether an element is SCXML's own. Editors keep their layout in other namespaces. */
bool fwi_scxml_owns(const fwi_xml *element);

/* These append statements to the reader's text, each marked with its line. */
void fwi_scxml_write_block(fwi_xml_reader *reader, const fwi_xml *block);
void fwi_scxml_write_statement(fwi_xml_reader *reader, const fwi_xml *element);
void fwi_scxml_write_data(fwi_xml_reader *reader, const fwi_xml *datamodel);

#endif
