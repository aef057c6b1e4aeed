/* Behaviour trees from BehaviorTree.CPP version 4 files, such as Groot writes.
 * docs/formats/tree-xml.md lists what is read. */
#ifndef FOEWIT_FORMATS_TREE_XML_H
#define FOEWIT_FORMATS_TREE_XML_H

#include "foewit/formats/source.h"
#include "foewit/tree.h"

#ifdef __cplusplus
extern "C" {
#endif

/* `bindings` may be NULL. */
FW_API fw_status fw_tree_xml_load(const fw_source *source, const fw_bindings *bindings,
                                  fw_brain **brain, fw_error *error);

#ifdef __cplusplus
}
#endif

#endif
