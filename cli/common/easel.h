/* Draws frames as the picture options ask. */
#ifndef CLI_COMMON_EASEL_H
#define CLI_COMMON_EASEL_H

#include "cli/common/booth.h"
#include "cli/common/clip.h"
#include "cli/common/picture_options.h"

/* Set the framing and any ghosts, and zero the rest. */
typedef struct {
    framing_t framing;
    const pack_t *pack;
    picture_t picture; /* the last frame */
    booth_t booths[MACHINE_COUNT];
    colour_t *own_pixels; /* unless the frame is one machine's picture, just as it is */
} easel_t;

/* A state as the framing shows it. */
shot_t easel_shot(const easel_t *easel, const setup_t *setup, const state_t *state, int32_t car);

/* Has one machine draw, and leaves the others' panels as they are. */
void easel_draw_panel(easel_t *easel, int32_t panel, const shot_t *shot);
void easel_draw(easel_t *easel, const shot_t *shot);

/* The clip's present frame, at each machine's own pace unless every tick is wanted. */
void easel_draw_clip(easel_t *easel, const clip_t *clip);

/* It can be used again, and at another size. */
void easel_free(easel_t *easel);

#endif
