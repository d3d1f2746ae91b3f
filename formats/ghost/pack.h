/* The ghosts that join a race's pictures. They only ever read its states. */
#ifndef FORMATS_GHOST_PACK_H
#define FORMATS_GHOST_PACK_H

#include "engine/scene/shot.h"
#include "formats/ghost/ghost.h"

/* Zero it for an empty one. */
typedef struct {
    int32_t count;
    ghost_t ghosts[MAX_GHOSTS];
} pack_t;

/* There must be room. An incomplete file is added, and leaves a fault. */
bool pack_add(pack_t *pack, const char *path, const setup_t *setup, fault_t *fault);
void pack_free(pack_t *pack);

/* Gives a shot its ghosts, which are kept in `phantoms`. Any thread may call it. */
void pack_join(const pack_t *pack, shot_t *shot, phantom_t phantoms[MAX_GHOSTS]);

#endif
