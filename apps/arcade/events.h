#ifndef APPS_ARCADE_EVENTS_H
#define APPS_ARCADE_EVENTS_H

#include "painter.h"
#include "shell.h"

/* Passes SDL's waiting events to the shell. False when the window was closed. */
bool events_pump(shell *shell, const painter *painter);

#endif
