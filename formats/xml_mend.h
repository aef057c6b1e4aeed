/* BehaviorTree.CPP and libBulletML take more than XML allows, and their users' files rely on it. */
#ifndef FOEWIT_FORMATS_XML_MEND_H
#define FOEWIT_FORMATS_XML_MEND_H

#include "xml.h"

/* As fwi_xml_load, but also takes a bare & anywhere, a bare < in an attribute, attributes with no
 * blank between them, and any bytes inside a comment. Adds the size of the file to `*bytes`. */
fw_status fwi_xml_load_mended(const fw_source *source, fwi_arena *arena, const fwi_xml **root,
                              size_t *bytes, fw_error *error);

#endif
