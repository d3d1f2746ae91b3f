/* A replay that can be played at any speed and in either direction. */
#ifndef LIB_PLAYBACK_PLAYBACK_H
#define LIB_PLAYBACK_PLAYBACK_H

#include "formats/replay/replay.h"
#include "lib/clock/pace.h"
#include "lib/playback/progress_listener.h"
#include "lib/playback/state_cache.h"

typedef struct {
    replay_t *replay;
    state_cache_t *states;
    ticks_t last_tick;
    pace_t pace;
    int32_t speed_step; /* 0 is real time */
    bool is_paused, is_reversed;
} playback_t;

/* Reads the whole replay. An incomplete one plays, and leaves a fault. Close it either way. */
bool playback_open(playback_t *playback, const char *path, progress_listener_t progress,
                   fault_t *fault);
void playback_close(playback_t *playback);

/* The same from a replay at tick 0, which stays the caller's: free only the states. */
bool playback_read(playback_t *playback, replay_t *replay, progress_listener_t progress,
                   fault_t *fault);

/* From 0.1 to 16. */
double playback_speed(const playback_t *playback);
void playback_change_speed(playback_t *playback, int32_t steps);

/* Clamps the tick to the replay. */
void playback_seek(playback_t *playback, double tick);

/* Pauses at the next whole tick in a direction. */
void playback_step(playback_t *playback, int32_t direction);

/* Playing from the end starts again. */
void playback_toggle_pause(playback_t *playback);

/* Plays up to a time of the clock, a little faster or slower by `trim`. It pauses at either end. */
void playback_advance(playback_t *playback, double now_s, double trim);

/* The state of a tick, and the one after it if there is one. */
void playback_states(const playback_t *playback, ticks_t tick, state_t states[2]);

#endif
