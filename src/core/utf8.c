#include "core/utf8.h"

#include <stdbool.h>
#include <stdint.h>

/* The length of the printable character at `text`, or 0 when there is none. */
static int printable_length(const unsigned char *text) {
    static const uint32_t least[] = {0, 0, 0xa0, 0x800, 0x10000};
    if (text[0] < 0x80) {
        return text[0] >= ' ' && text[0] != 0x7f;
    }
    if (text[0] < 0xc0 || text[0] >= 0xf8) {
        return 0;
    }
    int length = 2 + (text[0] >= 0xe0) + (text[0] >= 0xf0);
    uint32_t code = text[0] & (0x7fu >> length);
    for (int i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80) {
            return 0;
        }
        code = code << 6 | (text[i] & 0x3fu);
    }
    bool barred_from_xml = (code >= 0xd800 && code < 0xe000) || code == 0xfffe || code == 0xffff;
    return code >= least[length] && code <= 0x10ffff && !barred_from_xml ? length : 0;
}

void fwi_utf8_clean(char *text) {
    while (*text) {
        int length = printable_length((const unsigned char *)text);
        if (length == 0) {
            *text = '?';
            length = 1;
        }
        text += length;
    }
}
