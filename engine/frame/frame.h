/* Builds the scene of one frame, in any kind of world. */
#ifndef ENGINE_FRAME_FRAME_H
#define ENGINE_FRAME_FRAME_H

#include "engine/scene/frame_spec.h"

/* Reads the states and never writes them. */
void scene_build(scene_t *scene, const frame_spec_t *spec);

#endif
