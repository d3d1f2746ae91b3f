#include "lib/playback/playback.h"

#include "engine/math/fixed.h"

#include <math.h>

enum { SLOWEST_STEP = -3, FASTEST_STEP = 4 };

bool playback_open(playback_t *playback, const char *path, progress_listener_t progress,
                   fault_t *fault)
{
    replay_t *replay = replay_open(path, REPLAY_TRUSTING, fault);
    *playback = (playback_t){0};
    return replay != NULL && playback_read(playback, replay, progress, fault);
}

bool playback_read(playback_t *playback, replay_t *replay, progress_listener_t progress,
                   fault_t *fault)
{
    *playback = (playback_t){.replay = replay};
    const int64_t total_ticks = reader_peek_last_tick(&replay->reader);
    playback->states = state_cache_create(&replay->shape.state);
    do {
        state_cache_add(playback->states, &replay->state);
        progress_notify(progress, replay->tick, total_ticks);
    } while (replay_next(replay, fault));
    progress_notify(progress, PROGRESS_ENDED, 0);
    playback->last_tick = state_cache_count(playback->states) - 1;
    return fault_is_benign(fault);
}

void playback_close(playback_t *playback)
{
    state_cache_free(playback->states);
    replay_close(playback->replay);
}

double playback_speed(const playback_t *playback)
{
    return playback->speed_step == SLOWEST_STEP ? 0.1 : ldexp(1, playback->speed_step);
}

void playback_change_speed(playback_t *playback, int32_t steps)
{
    playback->speed_step = clamp32(playback->speed_step + steps, SLOWEST_STEP, FASTEST_STEP);
}

void playback_seek(playback_t *playback, double tick)
{
    playback->pace.position = fmin(fmax(tick, 0), playback->last_tick);
}

void playback_step(playback_t *playback, int32_t direction)
{
    const double position = playback->pace.position;
    playback->is_paused = true;
    playback_seek(playback, (direction < 0 ? ceil(position) : floor(position)) + direction);
}

static bool is_at_end(const playback_t *playback)
{
    return playback->pace.position == (playback->is_reversed ? 0 : playback->last_tick);
}

void playback_toggle_pause(playback_t *playback)
{
    playback->is_paused = !playback->is_paused;
    if (playback->is_paused) {
        playback_seek(playback, floor(playback->pace.position));
    } else if (is_at_end(playback)) {
        playback->is_reversed = false;
        playback_seek(playback, 0);
    }
}

void playback_advance(playback_t *playback, double now_s, double trim)
{
    const double rate = playback_speed(playback) * (playback->is_reversed ? -trim : trim);
    pace_advance(&playback->pace, now_s, playback->is_paused ? 0 : rate);
    playback_seek(playback, playback->pace.position);
    playback->is_paused |= is_at_end(playback);
}

void playback_states(const playback_t *playback, ticks_t tick, state_t states[2])
{
    state_cache_get(playback->states, tick, &states[0]);
    state_cache_get(playback->states, min32(tick + 1, playback->last_tick), &states[1]);
}
