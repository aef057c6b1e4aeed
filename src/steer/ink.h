/* The colours of this folder's drawings. */
#ifndef FOEWIT_STEER_INK_H
#define FOEWIT_STEER_INK_H

#define FWI_INK_AGENT 0x3b7dd8ffu
#define FWI_INK_ROUTE 0x2fa36bffu
#define FWI_INK_GOAL 0xe0a020ffu
#define FWI_INK_DANGER 0xd9443cffu

#endif
