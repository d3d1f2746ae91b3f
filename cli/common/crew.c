#include "cli/common/crew.h"

#include "formats/io/memory.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { SPARE_TAKES = 4, MOST_THREADS = MAX_TAKES - SPARE_TAKES };

typedef struct {
    take_t take;
    shot_t shot;
    state_t second[TICKS_PER_SECOND], after;
    bool is_drawn;
} call_t;

struct crew {
    brief_t brief;
    call_t *calls; /* a ring */
    size_t call_count;
    size_t asked, begun, delivered;
    bool is_dismissed;
    pthread_mutex_t lock;
    pthread_cond_t has_work, has_frame;
    pthread_t threads[MOST_THREADS];
    size_t thread_count;
};

static void *draw_takes(void *shared)
{
    crew_t *crew = shared;
    easel_t easel = {*crew->brief.framing, .pack = crew->brief.pack};
    pthread_mutex_lock(&crew->lock);
    while (!crew->is_dismissed) {
        if (crew->begun == crew->asked) {
            pthread_cond_wait(&crew->has_work, &crew->lock);
            continue;
        }
        call_t *call = &crew->calls[crew->begun++ % crew->call_count];
        pthread_mutex_unlock(&crew->lock);
        call->take.is_new = easel_draw_paced(&easel, &call->shot, call->second);
        crew->brief.develop(crew->brief.context, &call->take, &easel.picture);
        pthread_mutex_lock(&crew->lock);
        call->is_drawn = true;
        pthread_cond_signal(&crew->has_frame);
    }
    pthread_mutex_unlock(&crew->lock);
    easel_free(&easel);
    return NULL;
}

crew_t *crew_hire(const brief_t *brief)
{
    const framing_t *framing = brief->framing;
    crew_t *crew = memory_zeroed(1, sizeof *crew);
    *crew = (crew_t){*brief, .lock = PTHREAD_MUTEX_INITIALIZER,
                     .has_work = PTHREAD_COND_INITIALIZER, .has_frame = PTHREAD_COND_INITIALIZER,
                     .thread_count = brief->threads < MOST_THREADS ? brief->threads : MOST_THREADS};
    /* A console's pace depends on its last picture, so one thread has to draw them all. */
    if (framing_has_console(framing) && !framing->draws_every_tick)
        crew->thread_count = 1;
    crew->call_count = crew->thread_count + SPARE_TAKES;
    crew->calls = memory_zeroed(crew->call_count, sizeof *crew->calls);
    for (size_t i = 0; i < crew->thread_count; i++)
        memory_require(pthread_create(&crew->threads[i], NULL, draw_takes, crew) == 0 ? crew
                                                                                      : NULL);
    return crew;
}

static bool deliver_oldest(crew_t *crew, fault_t *fault)
{
    call_t *call = &crew->calls[crew->delivered++ % crew->call_count];
    pthread_mutex_lock(&crew->lock);
    while (!call->is_drawn)
        pthread_cond_wait(&crew->has_frame, &crew->lock);
    pthread_mutex_unlock(&crew->lock);
    return crew->brief.deliver(crew->brief.context, &call->take, fault);
}

const take_t *crew_shoot(crew_t *crew, const clip_t *clip, ratio_t share, fault_t *fault)
{
    if (crew->asked - crew->delivered == crew->call_count && !deliver_oldest(crew, fault))
        return NULL;
    call_t *call = &crew->calls[crew->asked % crew->call_count];
    const size_t now = (size_t)clip->state.race.tick % TICKS_PER_SECOND;
    memcpy(call->second, clip->second, (now + 1) * sizeof(state_t));
    call->after = clip->replay->state;
    call->shot = framing_shot(crew->brief.framing, &clip->replay->setup, &call->second[now],
                              clip->range.car);
    call->shot.after = share != 0 ? &call->after : call->shot.before;
    call->shot.share = share;
    call->take = (take_t){crew->asked % crew->call_count, .tick = clip->state.race.tick};
    pthread_mutex_lock(&crew->lock);
    call->is_drawn = false;
    crew->asked++;
    pthread_cond_signal(&crew->has_work);
    pthread_mutex_unlock(&crew->lock);
    return &call->take;
}

void crew_dismiss(crew_t *crew, fault_t *fault)
{
    while (fault_is_benign(fault) && crew->delivered < crew->asked)
        deliver_oldest(crew, fault);
    pthread_mutex_lock(&crew->lock);
    crew->is_dismissed = true;
    pthread_cond_broadcast(&crew->has_work);
    pthread_mutex_unlock(&crew->lock);
    for (size_t i = 0; i < crew->thread_count; i++)
        pthread_join(crew->threads[i], NULL);
    free(crew->calls);
    free(crew);
}
