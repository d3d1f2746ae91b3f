#include "lib/film/film.h"

#include "formats/io/memory.h"

#include <inttypes.h>
#include <math.h>

bool film_check_machines(const shot_list_t *list, const render_settings_t *render, fault_t *fault)
{
    for (const shot_t *shot = list->shots; shot < list->shots + list->count; shot++) {
        for (int32_t i = 0; i < shot->key_count && render_settings_have_console(render); i++) {
            if (shot->keys[i].camera.zoom != ONE)
                return FAIL(fault,
                            "%s:%zu: a console cannot zoom; change the camera's distance instead",
                            list->name, shot->line);
        }
    }
    return true;
}

static bool check_subject(const film_source_t *source, const shot_t *shot, fault_t *fault)
{
    const replay_t *replay = source->playback->replay;
    const int32_t ghost_count = source->ghosts != NULL ? source->ghosts->count : 0;
    if (shot->subject.ghost > ghost_count)
        return FAIL(fault, "%s:%zu: there is no ghost %" PRId32 " to follow; --ghost gave %" PRId32,
                    source->list->name, shot->line, shot->subject.ghost, ghost_count);
    return shot->subject.car < replay->setup.event.cars ||
           FAIL(fault, "%s:%zu: there is no car %" PRId32 " to follow; %s has cars 0 to %" PRId32,
                source->list->name, shot->line, shot->subject.car, replay->name,
                replay->setup.event.cars - 1);
}

/* Slow motion and a camera path are no machine's own pace, and have to be smooth. */
static bool needs_every_frame(const shot_t *shot)
{
    bool is_slow = false;
    for (int32_t i = 0; i < shot->speed_count; i++)
        is_slow |= shot->speeds[i] < REAL_TIME_SPEED;
    return is_slow || shot->key_count > 1;
}

bool film_open(film_t *film, const film_source_t *source, int32_t frames, int32_t seconds,
               fault_t *fault)
{
    const shot_list_t *list = source->list;
    film->source = *source;
    film->render = *source->render;
    for (const shot_t *shot = list->shots; shot < list->shots + list->count; shot++) {
        if (!check_subject(source, shot, fault))
            return false;
        film->render.draws_every_tick |= needs_every_frame(shot);
    }
    return timeline_plan(&film->timeline, list, source->playback->last_tick, frames, seconds,
                         fault);
}

bool film_read(film_t *film, film_source_t source, replay_t *replay, int32_t frames,
               int32_t seconds, fault_t *fault)
{
    source.playback = &film->own_playback;
    return playback_read(&film->own_playback, replay, (progress_listener_t){0}, fault) &&
           film_open(film, &source, frames, seconds, fault);
}

void film_close(film_t *film)
{
    state_cache_free(film->own_playback.states);
    timeline_free(&film->timeline);
}

int32_t film_car_of(const film_t *film, const shot_t *shot)
{
    return shot->subject.car != OWN_CAR ? shot->subject.car
                                        : film->source.playback->replay->setup.own_car;
}

const take_t *film_frame(const film_t *film, int64_t index, frame_request_t *frame)
{
    /* Keeps a position that should be a whole tick from falling just short of it. */
    static const double slack = 1e-7;
    const playback_t *playback = film->source.playback;
    const take_t *take = timeline_take_at(&film->timeline, index);
    const shot_t *shot = take->shot;
    const double time = timeline_time_of(&film->timeline, index - take->first_frame);
    const double position = fmin(take_position(take, time) + slack, take->to - slack);
    const ticks_t tick = (ticks_t)position;
    const bool is_paced =
        render_settings_have_console(&film->render) && !film->render.draws_every_tick;
    for (ticks_t i = is_paced ? tick - tick % TICKS_PER_SECOND : tick; i <= tick; i++)
        state_cache_get(playback->states, i, &frame->second[i % TICKS_PER_SECOND]);
    state_cache_get(playback->states, tick + 1, &frame->after);
    frame_request_start(frame, &film->render, &playback->replay->setup, tick,
                        (ratio_t)((position - tick) * ONE), film_car_of(film, shot));
    frame->is_after_cut = index == take->first_frame;
    frame->spec.view = shot->view;
    frame->spec.followed_ghost = shot->subject.ghost;
    frame->spec.hud = shot->hud;
    frame->spec.hud.shows_name |= film->render.adds_name;
    frame->spec.hud.shows_inputs |= film->render.adds_inputs;
    frame->spec.caption = *shot->caption != '\0' ? shot->caption : NULL;
    if (shot->key_count != 0) {
        frame->camera = take_camera(take, time);
        frame->spec.camera = &frame->camera;
    }
    return take;
}

const queued_frame_t *film_submit(const film_t *film, render_pool_t *pool, int64_t index,
                                  fault_t *fault)
{
    frame_request_t *request = render_pool_reserve(pool, fault);
    if (request == NULL)
        return NULL;
    film_frame(film, index, request);
    return render_pool_queue(pool, index);
}

char *film_chapter(const film_t *film, int64_t index)
{
    const take_t *take = timeline_take_at(&film->timeline, index);
    if (take->first_frame != index)
        return NULL;
    return *take->shot->caption != '\0'
               ? memory_format("%s", take->shot->caption)
               : memory_format("Shot %td", take - film->timeline.takes + 1);
}

void film_notify_progress(const film_t *film, int64_t frame, progress_listener_t progress)
{
    const timeline_t *timeline = &film->timeline;
    progress_notify(progress, frame * timeline->ticks / timeline->frame_count, timeline->ticks);
}
