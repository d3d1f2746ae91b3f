#include "lib/playback/clip_reader.h"

#include "formats/io/user_text.h"
#include "formats/series/series_times.h"

#include <inttypes.h>

void clip_range_keep_to_seconds(clip_range_t *range)
{
    if (range->bound_in_seconds == NULL)
        range->from_s = range->to_s = NAN;
    range->has_from &= isnan(range->from_s) != 0;
    range->has_to &= isnan(range->to_s) != 0;
}

static void shift_bound(int64_t *tick, double *time_s, double first_time_s)
{
    if (isnan(*time_s) || first_time_s == 0)
        return;
    *time_s -= first_time_s;
    *tick = llround(fmin(fmax(*time_s * TICKS_PER_SECOND, 0), MAX_TICKS));
}

void clip_range_count_from_first_row(clip_range_t *range, double first_time_s)
{
    if (!range->is_from_before_end)
        shift_bound(&range->from, &range->from_s, first_time_s);
    if (!range->is_to_before_end)
        shift_bound(&range->to, &range->to_s, first_time_s);
}

bool clip_range_find_clock(const clip_range_t *range, const series_t *series, series_clock_t *clock,
                           fault_t *fault)
{
    const log_choices_t choices = {.time_column = range->time_column};
    if (range->time_column != NULL)
        return series_is_foreign(series) && series_find_clock(series, &choices, clock, fault);
    /* Beside its ticks, an engine's "time" may be anything, such as how long a frame took. */
    return (series_is_foreign(series) &&
            series_find_clock(series, &choices, clock, &(fault_t){0}) &&
            (series->tick_column < 0 ||
             text_names_match(series->table.columns[clock->column].name, "time_s"))) ||
           FAIL(fault,
                "%s: its ticks are not known to be sixtieths of a second; give --%s as a tick, "
                "such as t750",
                series->name, range->bound_in_seconds);
}

bool clip_range_apply_seconds(clip_range_t *range, series_t *series, fault_t *fault)
{
    if (range->bound_in_seconds == NULL || !series_is_foreign(series))
        return true;
    series_clock_t clock;
    clip_range_keep_to_seconds(range);
    if (series->tick_column < 0 && (range->has_from || range->has_to))
        return FAIL(fault, "%s: give both --from and --to in seconds, or both as ticks",
                    series->name);
    return clip_range_find_clock(range, series, &clock, fault) &&
           series_keep_times(series, &clock, range->from_s, range->to_s, fault);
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
