/* The part of a replay that `render` and `export` work on, and its pictures. */
#ifndef CLI_COMMON_CLIP_H
#define CLI_COMMON_CLIP_H

#include "cli/common/options.h"
#include "cli/common/progress.h"
#include "engine/art/picture.h"
#include "engine/scene/shot.h"
#include "formats/replay/replay.h"

extern const option_t clip_options[];
extern const option_t picture_options[];

enum { END_OF_TIME = MAX_TICKS + 1 };

typedef struct {
    int64_t from, to; /* `to` is exclusive */
    int32_t lap;      /* from 1, or 0 for any */
    int32_t car;
    bool is_one_tick;
} range_t;

range_t range_from_options(const arguments_t *arguments);

typedef enum {
    CLIP_OF_FRAMES, /* a frame lasts until the next state, so the last state has none */
    CLIP_OF_STATES,
} clip_kind_t;

typedef struct {
    replay_t *replay;
    range_t range;
    clip_kind_t kind;
    state_t state; /* the present one */
    int64_t count; /* of those so far */
    bool is_spent;
    progress_t progress;
} clip_t;

/* Goes to the start of the range, and fails if it is empty. The replay stays the caller's. */
bool clip_open(clip_t *clip, replay_t *replay, const range_t *range, clip_kind_t kind,
               fault_t *fault);

/* Moves to the first state, then to each next. After the last it checks the rest of the file. */
bool clip_next(clip_t *clip, fault_t *fault);

/* Draws frames for a clip. */
typedef struct {
    picture_t picture;
    shot_t shot;
    scene_t *scene;
    void *workspace;
} easel_t;

easel_t easel_from_options(const arguments_t *arguments);
void easel_draw(easel_t *easel, const clip_t *clip);
void easel_free(easel_t *easel);

#endif
