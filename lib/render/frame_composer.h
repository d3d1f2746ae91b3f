/* Composes a frame from the pictures of one or more machines, scaled and side by side. */
#ifndef LIB_RENDER_FRAME_COMPOSER_H
#define LIB_RENDER_FRAME_COMPOSER_H

#include "lib/render/machine_renderer.h"
#include "lib/render/render_settings.h"

/* Set the settings and any ghosts, and zero the rest. */
typedef struct {
    render_settings_t settings;
    const ghost_set_t *ghosts;
    picture_t picture; /* the last frame */
    machine_renderer_t renderers[MACHINE_COUNT];
    colour_t *own_pixels; /* NULL if the frame is one machine's picture, unchanged */
} frame_composer_t;

/* Draws one machine's panel, and leaves the others as they are. */
void frame_composer_draw_panel(frame_composer_t *composer, int32_t panel, const frame_spec_t *spec);
void frame_composer_draw(frame_composer_t *composer, const frame_spec_t *spec);

/* Draws at each machine's own pace, unless every tick is wanted. `second` is as for
 * machine_renderer_draw_paced. Returns whether the picture has changed. */
bool frame_composer_draw_paced(frame_composer_t *composer, const frame_spec_t *spec,
                               const state_t second[]);

/* It can be used again, and at another size. */
void frame_composer_free(frame_composer_t *composer);

#endif
