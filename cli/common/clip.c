#include "cli/common/clip.h"

#include "cli/common/message.h"

#include <inttypes.h>

const option_t clip_options[] = {
    {"from", 0, "TIME", "start here: 12.5, 1:02.5 or t750"},
    {"to", 0, "TIME", "stop just before this"},
    {"lap", 0, "N", "only this lap or stage of the race, from 1"},
    {"tick", 0, "N", "only this tick"},
    {"follow", 0, "CAR", "the car to follow, from 0; by default the replay's own"},
    {0},
};

range_t range_from_options(const arguments_t *arguments)
{
    option_excludes(arguments, "tick", (const char *[]){"from", "to", "lap", NULL});
    option_excludes(arguments, "lap", (const char *[]){"from", "to", NULL});
    option_excludes(arguments, "tick", (const char *[]){"step", NULL});
    option_limit_repeats(arguments, "lap", 1, NULL);
    option_limit_repeats(arguments, "follow", 1, NULL);
    range_t range = {
        .from = option_time(arguments, "from", option_number(arguments, "tick", 0, MAX_TICKS, 0)),
        .to = option_time(arguments, "to", END_OF_TIME),
        .lap = (int32_t)option_number(arguments, "lap", 1, MAX_TICKS, 0),
        .car = (int32_t)option_number(arguments, "follow", 0, MAX_CARS - 1, OWN_CAR),
        .step = (int32_t)option_number(arguments, "step", 1, MAX_TICKS, 1),
        .is_one_tick = option_given(arguments, "tick"),
    };
    if (range.is_one_tick)
        range.to = range.from + 1;
    if (range.to <= range.from)
        message_wrong_usage("--to must come after --from");
    return range;
}

bool option_suits_series(const arguments_t *arguments, const char *name, const series_t *series,
                         fault_t *fault)
{
    const char *time = option_text(arguments, name);
    return time == NULL || *time == 't' || !series_is_foreign(series) ||
           FAIL(fault,
                "%s: its ticks are not known to be sixtieths of a second; give --%s as a tick, "
                "such as t750",
                series->name, name);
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
    /* Where the file is cut or damaged, that is the news, and not that it is short. */
    if (fault->verdict != VERDICT_OK)
        return false;
    if (clip->range.lap != 0)
        return FAIL(fault, "%s: there is no lap %" PRId32, replay->name, clip->range.lap);
    return FAIL(fault, "%s: there is no tick %" PRId64 "; it ends at tick %" PRId64, replay->name,
                clip->range.from, replay->tick);
}

/* Takes the replay's state as the present one, and reads one ahead. */
static bool take_state(clip_t *clip, fault_t *fault)
{
    if (clip->is_spent || clip->replay->tick >= clip->range.to ||
        (clip->range.lap != 0 && lap_of(clip) != clip->range.lap))
        return false;
    clip->state = clip->second[clip->replay->tick % TICKS_PER_SECOND] = clip->replay->state;
    clip->is_spent = !replay_next(clip->replay, fault);
    return !clip->is_spent || clip->kind == CLIP_OF_STATES || clip->range.is_one_tick;
}

bool clip_open(clip_t *clip, replay_t *replay, const range_t *range, clip_kind_t kind,
               fault_t *fault)
{
    *clip = (clip_t){
        .replay = replay, .range = *range, .kind = kind, .progress = progress_start("ticks", 0)};
    if (!replay_resolve_car(replay, &clip->range.car, fault))
        return false;
    const int64_t last_tick =
        clip->progress.is_wanted ? reader_peek_last_tick(&replay->reader) : -1;
    if (range->lap == 0 && last_tick >= 0)
        clip->progress.total =
            (range->to < last_tick ? range->to : last_tick + (kind == CLIP_OF_STATES)) -
            range->from;
    if (!find_start(clip, fault))
        return false;
    if (take_state(clip, fault))
        return fault_is_benign(fault);
    if (fault->verdict != VERDICT_OK)
        return false;
    return FAIL(fault, "%s: there are no frames from tick %" PRId64 ", where it ends", replay->name,
                replay->tick);
}

bool clip_next(clip_t *clip, fault_t *fault)
{
    while (clip->count == 0 || (fault_is_benign(fault) && take_state(clip, fault))) {
        progress_show(&clip->progress, clip->count);
        if (clip->count++ % clip->range.step == 0)
            return true;
    }
    progress_clear(&clip->progress);
    if (fault->verdict == VERDICT_OK)
        replay_check_rest(clip->replay, fault);
    return false;
}
