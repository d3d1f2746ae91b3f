/* A shot list fitted to one replay: which instant of the race each frame of the film shows. */
#ifndef LIB_FILM_TIMELINE_H
#define LIB_FILM_TIMELINE_H

#include "formats/shots/shot_list.h"

/* Times on the screen are in sixtieths of a second, so that at real time they are ticks. */
typedef struct {
    const shot_t *shot;
    ticks_t from, to;
    int64_t first_frame, frame_count;
    double key_times[MAX_CAMERA_KEYS]; /* on the screen, since the shot began */
} take_t;

typedef struct {
    take_t *takes;
    size_t count;
    int32_t frames, seconds; /* the rate, as a fraction */
    int64_t frame_count;
    int64_t ticks; /* that it shows, counting repeats */
} timeline_t;

/* Refuses a shot that the replay does not reach. The list must outlive it. Free it either way. */
bool timeline_plan(timeline_t *timeline, const shot_list_t *list, ticks_t last_tick, int32_t frames,
                   int32_t seconds, fault_t *fault);
void timeline_free(timeline_t *timeline);

/* A frame past the end belongs to the last. */
const take_t *timeline_take_at(const timeline_t *timeline, int64_t frame);

/* How long so many frames last on the screen. */
double timeline_time_of(const timeline_t *timeline, int64_t frames);

/* The tick, with a fraction, at a time since the shot began. It runs on past the shot's end. */
double take_position(const take_t *take, double time);

/* For a shot that has keys. */
free_camera_t take_camera(const take_t *take, double time);

#endif
