/* Draws frames as the picture options ask. */
#ifndef CLI_COMMON_EASEL_H
#define CLI_COMMON_EASEL_H

#include "cli/common/options.h"
#include "engine/art/picture.h"
#include "engine/scene/shot.h"

extern const option_t picture_options[];

typedef struct {
    picture_t picture;
    shot_t shot;
    scene_t *scene;
    void *workspace;
} easel_t;

easel_t easel_from_options(const arguments_t *arguments);
void easel_draw(easel_t *easel, const setup_t *setup, const state_t *state, int32_t car);
void easel_free(easel_t *easel);

#endif
