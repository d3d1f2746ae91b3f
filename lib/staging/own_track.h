/* The track that an Ultimate Stunts replay was driven on, as a world to stage it in. */
#ifndef LIB_STAGING_OWN_TRACK_H
#define LIB_STAGING_OWN_TRACK_H

#include "lib/staging/staged_world.h"

/* The file that a replay names, to be freed; or NULL if it is not near the replay. */
char *own_track_find(const outing_t *outing);

/* Fails, and leaves the world empty, unless the replay fits the track. */
bool own_track_open(staged_world_t *world, const char *path, const outing_t *outing,
                    fault_t *fault);

/* From the game's axes into the world's. */
void own_track_place(driven_path_t *path, const staged_world_t *world, const outing_t *outing);

#endif
