#include "lib/render/render_pool.h"

#include "formats/io/memory.h"
#include "lib/threads/thread_pool.h"

#include <string.h>

enum { SPARE_SLOTS = 4, MAX_THREADS = RENDER_POOL_SLOTS - SPARE_SLOTS };

typedef struct {
    queued_frame_t frame;
    frame_request_t request;
} frame_job_t;

struct render_pool {
    render_settings_t settings;
    frame_sink_t sink;
    frame_job_t *jobs; /* a ring */
    size_t slot_count, submitted, delivered;
    thread_pool_t *threads;
    frame_composer_t composers[MAX_THREADS];
};

static void draw_frame(void *context, size_t index, size_t thread)
{
    render_pool_t *pool = context;
    frame_composer_t *composer = &pool->composers[thread];
    frame_job_t *job = &pool->jobs[index % pool->slot_count];
    for (size_t i = 0; job->request.is_after_cut && i < MACHINE_COUNT; i++)
        composer->renderers[i].is_pacing = false;
    job->frame.is_new =
        frame_composer_draw_paced(composer, &job->request.spec, job->request.second);
    pool->sink.process(pool->sink.context, &job->frame, &composer->picture);
}

render_pool_t *render_pool_create(const render_settings_t *settings, const ghost_set_t *ghosts,
                                  size_t thread_count, frame_sink_t sink)
{
    thread_count = thread_count < MAX_THREADS ? thread_count : MAX_THREADS;
    /* A console's pace depends on its last picture, so one thread has to draw them all. */
    if (render_settings_have_console(settings) && !settings->draws_every_tick)
        thread_count = 1;
    render_pool_t *pool = memory_zeroed(1, sizeof *pool);
    *pool = (render_pool_t){*settings, sink, .slot_count = thread_count + SPARE_SLOTS};
    pool->jobs = memory_zeroed(pool->slot_count, sizeof *pool->jobs);
    for (size_t i = 0; i < thread_count; i++)
        pool->composers[i] = (frame_composer_t){*settings, .ghosts = ghosts};
    pool->threads = thread_pool_create(thread_count, pool->slot_count, draw_frame, pool);
    return pool;
}

static bool deliver_oldest(render_pool_t *pool, fault_t *fault)
{
    const frame_job_t *job = &pool->jobs[pool->delivered % pool->slot_count];
    thread_pool_wait(pool->threads, pool->delivered++);
    return pool->sink.deliver(pool->sink.context, &job->frame, fault);
}

frame_request_t *render_pool_reserve(render_pool_t *pool, fault_t *fault)
{
    if (pool->submitted - pool->delivered == pool->slot_count && !deliver_oldest(pool, fault))
        return NULL;
    return &pool->jobs[pool->submitted % pool->slot_count].request;
}

const queued_frame_t *render_pool_queue(render_pool_t *pool, int64_t number)
{
    const size_t slot = pool->submitted++ % pool->slot_count;
    pool->jobs[slot].frame = (queued_frame_t){slot, .number = number};
    thread_pool_submit(pool->threads);
    return &pool->jobs[slot].frame;
}

const queued_frame_t *render_pool_submit(render_pool_t *pool, const clip_t *clip, ratio_t fraction,
                                         fault_t *fault)
{
    frame_request_t *request = render_pool_reserve(pool, fault);
    if (request == NULL)
        return NULL;
    const ticks_t tick = clip->state.race.tick;
    memcpy(request->second, clip->second, (size_t)(tick % TICKS_PER_SECOND + 1) * sizeof(state_t));
    request->after = clip->replay->state;
    frame_request_start(request, &pool->settings, &clip->replay->setup, tick, fraction,
                        clip->range.car);
    return render_pool_queue(pool, tick);
}

void render_pool_finish(render_pool_t *pool, fault_t *fault)
{
    while (fault_is_benign(fault) && pool->delivered < pool->submitted)
        deliver_oldest(pool, fault);
    thread_pool_free(pool->threads);
    for (size_t i = 0; i < MAX_THREADS; i++)
        frame_composer_free(&pool->composers[i]);
    memory_free(pool->jobs);
    memory_free(pool);
}
