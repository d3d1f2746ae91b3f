/* The sound that goes with a frame. */
#ifndef LIB_RENDER_FRAME_SOUND_H
#define LIB_RENDER_FRAME_SOUND_H

#include "lib/ghosts/ghost_set.h"
#include "ports/common/model/sound_fidelity.h"

/* The frame's tick, as it is heard from the car or the ghost that it follows. */
static inline void frame_sound_render(stereo_t samples[], fidelity_t fidelity, frame_spec_t spec,
                                      const ghost_set_t *ghosts, int32_t tune)
{
    followed_drive_t drive;
    ghost_set_follow(ghosts, &spec, &drive);
    fidelity_render(samples, fidelity,
                    &(sound_spec_t){spec.setup, spec.before, spec.after, spec.car, .tune = tune});
}

#endif
