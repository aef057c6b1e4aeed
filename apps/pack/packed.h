/* The content folder as C data. foewit-pack writes it, with each XML file already parsed. */
#ifndef APPS_PACK_PACKED_H
#define APPS_PACK_PACKED_H

#include "xml.h"

typedef struct packed_file {
    const char *name; /* NULL ends the list */
    const char *data;
    size_t size;
    const fwi_xml *tree; /* NULL unless it is XML */
} packed_file;

extern const packed_file packed_files[];

#endif
