/* Plays a replay in the window. */
#ifndef CLI_WINDOW_VIEWER_H
#define CLI_WINDOW_VIEWER_H

#include "cli/common/deck.h"
#include "cli/window/cabinet.h"

/* Returns when the user leaves. The ghosts are those of the cabinet's easel. */
void viewer_run(cabinet_t *cabinet, deck_t *deck, int32_t car);

#endif
