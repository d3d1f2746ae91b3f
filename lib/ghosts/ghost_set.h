/* The ghosts shown in a race's frames. They never affect its state. */
#ifndef LIB_GHOSTS_GHOST_SET_H
#define LIB_GHOSTS_GHOST_SET_H

#include "engine/frame/frame.h"
#include "lib/ghosts/ghost.h"

/* Zero it for an empty one. */
typedef struct {
    int32_t count;
    ghost_t ghosts[MAX_GHOSTS];
} ghost_set_t;

/* The set must not be full. An incomplete file is added, and leaves a fault. */
bool ghost_set_add(ghost_set_t *set, const char *path, const setup_t *setup, fault_t *fault);
void ghost_set_free(ghost_set_t *set);

/* Adds the ghosts to a frame spec, which then points into `frames`. Any thread may call it. */
void ghost_set_add_to_frame(const ghost_set_t *set, frame_spec_t *spec,
                            ghost_frame_t frames[MAX_GHOSTS]);

#endif
