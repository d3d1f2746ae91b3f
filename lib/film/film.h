/* A film: a replay cut by a shot list. Any frame of it can be had first. */
#ifndef LIB_FILM_FILM_H
#define LIB_FILM_FILM_H

#include "lib/film/timeline.h"
#include "lib/ghosts/ghost_set.h"
#include "lib/playback/playback.h"
#include "lib/render/render_pool.h"

/* What a film is made from. All of it must outlive the film. */
typedef struct {
    const shot_list_t *list;
    const playback_t *playback;
    const ghost_set_t *ghosts;
    const render_settings_t *render;
} film_source_t;

/* Zero it to begin, and do not move it. */
typedef struct {
    film_source_t source;
    timeline_t timeline;
    render_settings_t render; /* the source's, but drawing every tick if a shot needs that */
    playback_t own_playback;
} film_t;

/* Refuses what a list asks that these machines cannot do, whatever the replay. */
bool film_check_machines(const shot_list_t *list, const render_settings_t *render, fault_t *fault);

/* Refuses a shot that the source cannot give. The rate is a fraction. Close it either way. */
bool film_open(film_t *film, const film_source_t *source, int32_t frames, int32_t seconds,
               fault_t *fault);

/* The same, where the source has no playback: it reads a replay, which stays the caller's. An
 * incomplete one gives a film, and leaves a fault. */
bool film_read(film_t *film, film_source_t source, replay_t *replay, int32_t frames,
               int32_t seconds, fault_t *fault);

void film_close(film_t *film);

/* The car that a shot follows, or whose place its ghost takes. */
int32_t film_car_of(const film_t *film, const shot_t *shot);

/* Fills in a frame, and returns the take that it belongs to. */
const take_t *film_frame(const film_t *film, int64_t index, frame_request_t *frame);

/* As render_pool_submit. */
const queued_frame_t *film_submit(const film_t *film, render_pool_t *pool, int64_t index,
                                  fault_t *fault);

/* The title of a shot that begins with this frame, to be freed; or NULL. */
char *film_chapter(const film_t *film, int64_t index);

void film_notify_progress(const film_t *film, int64_t frame, progress_listener_t progress);

#endif
