/* A frame's spec together with what it points to, so that it can wait its turn to be drawn. */
#ifndef LIB_RENDER_FRAME_REQUEST_H
#define LIB_RENDER_FRAME_REQUEST_H

#include "lib/render/render_settings.h"

/* It points into itself, and so must not be moved. */
typedef struct {
    frame_spec_t spec;
    state_t
        second[TICKS_PER_SECOND]; /* by tick; a paced console needs all since the whole second */
    state_t after;
    free_camera_t camera;
    bool is_after_cut; /* nothing of the frame before may stay on the screen */
} frame_request_t;

/* Fills in the rest, given the states. */
static inline void frame_request_start(frame_request_t *frame, const render_settings_t *settings,
                                       const setup_t *setup, ticks_t tick, ratio_t share,
                                       int32_t car)
{
    frame->spec =
        render_settings_frame_spec(settings, setup, &frame->second[tick % TICKS_PER_SECOND], car);
    frame->spec.after = share != 0 ? &frame->after : frame->spec.before;
    frame->spec.share = share;
    frame->is_after_cut = false;
}

#endif
