/* Draws frames as the picture options ask. */
#ifndef CLI_COMMON_EASEL_H
#define CLI_COMMON_EASEL_H

#include "cli/common/booth.h"
#include "cli/common/picture_options.h"

/* Set the framing and any ghosts, and zero the rest. */
typedef struct {
    framing_t framing;
    const pack_t *pack;
    picture_t picture; /* the last frame */
    booth_t booths[MACHINE_COUNT];
    colour_t *own_pixels; /* unless the frame is one machine's picture, just as it is */
} easel_t;

/* Has one machine draw, and leaves the others' panels as they are. */
void easel_draw_panel(easel_t *easel, int32_t panel, const shot_t *shot);
void easel_draw(easel_t *easel, const shot_t *shot);

/* Draws at each machine's own pace, unless every tick is wanted. `second` is as for booth_pace.
 * Returns whether the picture has changed. */
bool easel_draw_paced(easel_t *easel, const shot_t *shot, const state_t second[]);

/* It can be used again, and at another size. */
void easel_free(easel_t *easel);

#endif
