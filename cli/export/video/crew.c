#include "cli/export/video/crew.h"

#include "formats/io/memory.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { SPARE_TAKES = 4, MOST_THREADS = 16 }; /* more than that could only wait for the encoder */

typedef struct {
    shot_t shot;
    state_t second[TICKS_PER_SECOND], after;
    char *chapter;
    video_frame_t *frame;
    bool is_drawn, is_new;
} take_t;

struct crew {
    const framing_t *framing;
    const pack_t *pack;
    video_t *video;
    take_t *takes; /* a ring */
    size_t take_count;
    size_t asked, begun, encoded;
    bool is_dismissed;
    pthread_mutex_t lock;
    pthread_cond_t has_work, has_frame;
    pthread_t threads[MOST_THREADS];
    size_t thread_count;
};

static void *draw_takes(void *shared)
{
    crew_t *crew = shared;
    easel_t easel = {*crew->framing, .pack = crew->pack};
    pthread_mutex_lock(&crew->lock);
    while (!crew->is_dismissed) {
        if (crew->begun == crew->asked) {
            pthread_cond_wait(&crew->has_work, &crew->lock);
            continue;
        }
        take_t *take = &crew->takes[crew->begun++ % crew->take_count];
        pthread_mutex_unlock(&crew->lock);
        take->is_new = easel_draw_paced(&easel, &take->shot, take->second);
        if (take->is_new)
            video_frame_fill(take->frame, &easel.picture);
        pthread_mutex_lock(&crew->lock);
        take->is_drawn = true;
        pthread_cond_signal(&crew->has_frame);
    }
    pthread_mutex_unlock(&crew->lock);
    easel_free(&easel);
    return NULL;
}

crew_t *crew_hire(const job_t *job, const pack_t *pack, video_t *video)
{
    const framing_t *framing = &job->order->framing;
    crew_t *crew = memory_zeroed(1, sizeof *crew);
    *crew = (crew_t){framing,
                     pack,
                     video,
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .has_work = PTHREAD_COND_INITIALIZER,
                     .has_frame = PTHREAD_COND_INITIALIZER,
                     .thread_count = job->threads < MOST_THREADS ? job->threads : MOST_THREADS};
    /* A console's pace depends on its last picture, so one thread has to draw them all. */
    if (framing_has_console(framing) && !framing->draws_every_tick)
        crew->thread_count = 1;
    crew->take_count = crew->thread_count + SPARE_TAKES;
    crew->takes = memory_zeroed(crew->take_count, sizeof *crew->takes);
    for (size_t i = 0; i < crew->take_count; i++)
        crew->takes[i].frame = video_frame_create(&job->order->video);
    for (size_t i = 0; i < crew->thread_count; i++)
        memory_require(pthread_create(&crew->threads[i], NULL, draw_takes, crew) == 0 ? crew
                                                                                      : NULL);
    return crew;
}

static bool encode_oldest(crew_t *crew, fault_t *fault)
{
    take_t *take = &crew->takes[crew->encoded++ % crew->take_count];
    pthread_mutex_lock(&crew->lock);
    while (!take->is_drawn)
        pthread_cond_wait(&crew->has_frame, &crew->lock);
    pthread_mutex_unlock(&crew->lock);
    if (take->chapter != NULL)
        video_add_chapter(crew->video, take->chapter);
    return video_add(crew->video, take->is_new ? take->frame : NULL, fault);
}

bool crew_shoot(crew_t *crew, const clip_t *clip, ratio_t share, const char *chapter,
                fault_t *fault)
{
    if (crew->asked - crew->encoded == crew->take_count && !encode_oldest(crew, fault))
        return false;
    take_t *take = &crew->takes[crew->asked % crew->take_count];
    const size_t now = (size_t)clip->state.race.tick % TICKS_PER_SECOND;
    memcpy(take->second, clip->second, (now + 1) * sizeof(state_t));
    take->after = clip->replay->state;
    take->shot =
        framing_shot(crew->framing, &clip->replay->setup, &take->second[now], clip->range.car);
    take->shot.after = share != 0 ? &take->after : take->shot.before;
    take->shot.share = share;
    free(take->chapter);
    take->chapter = chapter != NULL ? memory_format("%s", chapter) : NULL;
    pthread_mutex_lock(&crew->lock);
    take->is_drawn = false;
    crew->asked++;
    pthread_cond_signal(&crew->has_work);
    pthread_mutex_unlock(&crew->lock);
    return true;
}

void crew_dismiss(crew_t *crew, fault_t *fault)
{
    while (fault_is_benign(fault) && crew->encoded < crew->asked)
        encode_oldest(crew, fault);
    pthread_mutex_lock(&crew->lock);
    crew->is_dismissed = true;
    pthread_cond_broadcast(&crew->has_work);
    pthread_mutex_unlock(&crew->lock);
    for (size_t i = 0; i < crew->thread_count; i++)
        pthread_join(crew->threads[i], NULL);
    for (size_t i = 0; i < crew->take_count; i++) {
        video_frame_free(crew->takes[i].frame);
        free(crew->takes[i].chapter);
    }
    free(crew->takes);
    free(crew);
}
