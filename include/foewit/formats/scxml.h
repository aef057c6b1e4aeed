/* Statecharts from SCXML files. docs/formats/scxml.md lists what is read.
 *
 *     <state id="patrol">
 *       <transition event="tick" cond="see &amp;&amp; time >= 30" target="chase"/>
 *     </state> */
#ifndef FOEWIT_FORMATS_SCXML_H
#define FOEWIT_FORMATS_SCXML_H

#include "foewit/chart.h"
#include "foewit/formats/source.h"

#ifdef __cplusplus
extern "C" {
#endif

/* `bindings` may be NULL. */
FW_API fw_status fw_scxml_load(const fw_source *source, const fw_bindings *bindings,
                               fw_brain **brain, fw_error *error);

#ifdef __cplusplus
}
#endif

#endif
