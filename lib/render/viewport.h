/* What fills the window: one player's picture, or two players' halves. */
#ifndef LIB_RENDER_VIEWPORT_H
#define LIB_RENDER_VIEWPORT_H

#include "engine/drivers/controls.h"
#include "lib/render/frame_composer.h"

/* Set the render settings, and zero the rest. */
typedef struct {
    render_settings_t settings;
    const ghost_set_t *ghosts; /* to change this, clear it first */
    bool is_split;             /* likewise */
    picture_t picture;         /* the last frame */

    frame_composer_t composers[MAX_SEATS];
    colour_t *joined;
    double due_s[MAX_SEATS][MACHINE_COUNT]; /* each panel's next picture */
} viewport_t;

/* The second half follows the car after the frame's. A console draws no more often than it could,
 * unless the frame `is_exact`. */
void viewport_draw(viewport_t *viewport, const picture_t *size, const frame_spec_t *spec,
                   double now_s, bool is_exact);

/* A console's picture is nearly square, so two are larger side by side. */
bool viewport_is_side_by_side(const render_settings_t *settings);

/* Call it before a setup that has been shown is released, since consoles keep parts of it. */
void viewport_clear(viewport_t *viewport);

#endif
