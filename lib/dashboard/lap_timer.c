#include "lib/dashboard/lap_timer.h"

static const lap_t *nearest_lap(const outing_t *outing, double time_s)
{
    const lap_t *lap = outing_lap_at(outing, time_s);
    if (lap != NULL || outing->lap_count == 0)
        return lap;
    lap = outing->laps;
    while (lap + 1 < outing->laps + outing->lap_count && lap[1].start_s <= time_s)
        lap++;
    return lap;
}

lap_timer_t lap_timer_read(const outing_t *outing, const outing_t *rival, double time_s)
{
    const lap_t *lap = nearest_lap(outing, time_s);
    lap_timer_t timer = {lap, .time_ms = NO_TIME, .last_ms = NO_TIME};
    if (lap == NULL)
        return timer;
    const lap_t *reference = timer.reference = outing_best_lap(rival, lap->course);
    if (lap > outing->laps && lap[-1].kind == LAP_WHOLE)
        timer.last_ms = lap[-1].time_ms;
    if (lap->kind == LAP_OUT)
        return timer;
    timer.time_ms = time_s < lap->end_s ? lap_stopwatch(lap, time_s) : lap->time_ms;
    timer.has_delta =
        reference != NULL && lap->distances_m != NULL && reference->distances_m != NULL;
    if (!timer.has_delta)
        return timer;
    /* A lap is level with itself, even where it stands still. */
    if (reference != lap)
        timer.delta_ms = timer.time_ms - lap_time_at(reference, lap_distance_at(lap, time_s));
    timer.reference_m = lap_distance_at(reference, reference->start_s + time_s - lap->start_s);
    return timer;
}
