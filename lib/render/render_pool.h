/* Draws a clip's frames ahead on several threads, and delivers them in order. */
#ifndef LIB_RENDER_RENDER_POOL_H
#define LIB_RENDER_RENDER_POOL_H

#include "lib/playback/clip_reader.h"
#include "lib/render/frame_composer.h"
#include "lib/render/frame_request.h"

enum { RENDER_POOL_SLOTS = 20 };

typedef struct {
    size_t slot;    /* less than RENDER_POOL_SLOTS, and unique among the frames not yet delivered */
    int64_t number; /* its tick, or its place in a film */
    bool is_new;    /* false if it repeats the previous frame */
} queued_frame_t;

/* `process` runs on the thread that drew the frame; `deliver` on the caller's, in order. */
typedef struct {
    void (*process)(void *context, const queued_frame_t *frame, const picture_t *picture);
    bool (*deliver)(void *context, const queued_frame_t *frame, fault_t *fault);
    void *context;
} frame_sink_t;

typedef struct render_pool render_pool_t;

/* The ghosts must outlive the pool. */
render_pool_t *render_pool_create(const render_settings_t *settings, const ghost_set_t *ghosts,
                                  size_t thread_count, frame_sink_t sink);

/* Queues the frame at a fraction of the clip's current tick, and may first deliver an earlier one.
 * Returns NULL if that fails. */
const queued_frame_t *render_pool_submit(render_pool_t *pool, const clip_t *clip, ratio_t fraction,
                                         fault_t *fault);

/* The same in two steps, for any frame: the first gives a request to fill in, or NULL. */
frame_request_t *render_pool_reserve(render_pool_t *pool, fault_t *fault);
const queued_frame_t *render_pool_queue(render_pool_t *pool, int64_t number);

/* Delivers the rest, unless there is a fault that is not benign, and frees the pool. */
void render_pool_finish(render_pool_t *pool, fault_t *fault);

#endif
