/* What fills the window: one player's picture, or two players' halves. */
#ifndef CLI_WINDOW_SCREEN_H
#define CLI_WINDOW_SCREEN_H

#include "cli/common/easel.h"
#include "engine/drivers/controls.h"

/* Set the framing, and zero the rest. */
typedef struct {
    framing_t framing;
    const pack_t *pack; /* to change this, clear it first */
    bool is_split;      /* likewise */
    picture_t picture;  /* the last frame */

    easel_t easels[MAX_SEATS];
    colour_t *joined;
    double due_s[MAX_SEATS][MACHINE_COUNT]; /* each panel's next picture */
} screen_t;

/* The second half follows the car after the shot's. A console draws no more often than it could,
 * unless the shot `is_exact`. */
void screen_draw(screen_t *screen, const picture_t *size, const shot_t *shot, bool is_exact);

/* Call it before a setup that has been shown is released, since consoles keep parts of it. */
void screen_clear(screen_t *screen);

#endif
