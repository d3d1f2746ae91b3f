/* What fills the window: one player's picture, or two players' halves. */
#ifndef CLI_GAME_VIEWPORT_H
#define CLI_GAME_VIEWPORT_H

#include "cli/common/easel.h"
#include "engine/drivers/controls.h"

/* Set the render settings, and zero the rest. */
typedef struct {
    framing_t settings;
    const pack_t *ghost_set; /* to change this, clear it first */
    bool is_split;           /* likewise */
    picture_t picture;       /* the last frame */

    easel_t composers[MAX_SEATS];
    colour_t *joined;
    double due_s[MAX_SEATS][MACHINE_COUNT]; /* each panel's next picture */
} viewport_t;

/* The second half follows the car after the frame's. A console draws no more often than it could,
 * unless the frame `is_exact`. */
void viewport_draw(viewport_t *viewport, const picture_t *size, const shot_t *spec, bool is_exact);

/* Call it before a setup that has been shown is released, since consoles keep parts of it. */
void viewport_clear(viewport_t *viewport);

#endif
