#include "lib/playback/clip_reader.h"

#include <inttypes.h>

bool clip_check_time_unit(const series_t *series, const char *bound_in_seconds, fault_t *fault)
{
    return bound_in_seconds == NULL || !series_is_foreign(series) ||
           FAIL(fault,
                "%s: its ticks are not known to be sixtieths of a second; give --%s as a tick, "
                "such as t750",
                series->name, bound_in_seconds);
}

/* A car whose race is over is past every lap. */
static int32_t lap_of(const clip_t *clip)
{
    const timing_t *timing = &clip->replay->state.cars[clip->range.car].timing;
    return timing->status == STATUS_RACING ? timing->laps + 1 : INT32_MAX;
}

static bool find_start(clip_t *clip, fault_t *fault)
{
    replay_t *replay = clip->replay;
    bool found = replay_seek(replay, clip->range.from - clip->range.from % TICKS_PER_SECOND, fault);
    while (found && (replay->tick < clip->range.from || lap_of(clip) < clip->range.lap)) {
        clip->second[replay->tick % TICKS_PER_SECOND] = replay->state;
        found = replay_next(replay, fault);
    }
    if (found && (clip->range.lap == 0 || lap_of(clip) == clip->range.lap))
        return true;
    /* If the file is cut or damaged, report that, and not that it is short. */
    if (fault->verdict != VERDICT_OK)
        return false;
    if (clip->range.lap != 0)
        return FAIL(fault, "%s: there is no lap %" PRId32, replay->name, clip->range.lap);
    return FAIL(fault, "%s: there is no tick %" PRId64 "; it ends at tick %" PRId64, replay->name,
                clip->range.from, replay->tick);
}

/* Makes the replay's state the current one, and reads one ahead. */
static bool advance(clip_t *clip, fault_t *fault)
{
    if (clip->is_at_end || clip->replay->tick >= clip->range.to ||
        (clip->range.lap != 0 && lap_of(clip) != clip->range.lap))
        return false;
    clip->state = clip->second[clip->replay->tick % TICKS_PER_SECOND] = clip->replay->state;
    clip->is_at_end = !replay_next(clip->replay, fault);
    return !clip->is_at_end || clip->kind == CLIP_OF_STATES || clip->range.is_one_tick;
}

bool clip_open(clip_t *clip, replay_t *replay, const clip_range_t *range, clip_kind_t kind,
               progress_listener_t progress, fault_t *fault)
{
    *clip = (clip_t){.replay = replay, .range = *range, .kind = kind, .progress = progress};
    if (range->from < 0 || range->to <= 0)
        return FAIL(fault, "%s: there is nothing before tick 0", replay->name);
    if (!replay_resolve_car(replay, &clip->range.car, fault))
        return false;
    const int64_t last_tick = progress.update != NULL ? reader_peek_last_tick(&replay->reader) : -1;
    if (range->lap == 0 && last_tick >= 0)
        clip->total_ticks =
            (range->to < last_tick ? range->to : last_tick + (kind == CLIP_OF_STATES)) -
            range->from;
    if (!find_start(clip, fault))
        return false;
    if (advance(clip, fault))
        return fault_is_benign(fault);
    if (fault->verdict != VERDICT_OK)
        return false;
    return FAIL(fault, "%s: there are no frames from tick %" PRId64 ", where it ends", replay->name,
                replay->tick);
}

bool clip_next(clip_t *clip, fault_t *fault)
{
    while (clip->count == 0 || (fault_is_benign(fault) && advance(clip, fault))) {
        progress_notify(clip->progress, clip->count, clip->total_ticks);
        if (clip->count++ % clip->range.step == 0)
            return true;
    }
    progress_notify(clip->progress, PROGRESS_ENDED, 0);
    if (fault->verdict == VERDICT_OK)
        replay_check_rest(clip->replay, fault);
    return false;
}
