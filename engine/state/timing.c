#include "engine/state/timing.h"

enum {
    COUNTDOWN_CAP = SECONDS(99),
    SPEED_PER_POINT = 512,
    BONUS_PER_TICK = 500,
};

millis_t timing_clock(moment_t moment)
{
    if (moment.tick < GREEN_LIGHT_TICK)
        return 0;
    /* Three ticks are 50 ms exactly, so the error never adds up. */
    const uint32_t ticks = (uint32_t)(moment.tick - GREEN_LIGHT_TICK);
    const uint32_t rest = (ticks % 3 * ONE + (uint32_t)moment.share) * 50;
    return (millis_t)(ticks / 3 * 50 + (rest + 3 * ONE / 2) / (3 * ONE));
}

millis_t timing_elapsed(const timing_t *timing, moment_t now)
{
    if (timing->status == STATUS_FINISHED)
        return timing_result(timing);
    return timing_own_clock(
        timing, timing->status == STATUS_RACING ? now : (moment_t){.tick = timing->done_tick});
}

void timing_extend(timing_t *timing, const event_t *event, int32_t allowance_s)
{
    static const int8_t at_start_s[DIFFICULTY_COUNT] = {5, 0, -3, -5};
    static const int8_t at_checkpoint_s[DIFFICULTY_COUNT] = {4, 0, -1, -2};
    if (!timing_has_countdown(event))
        return;
    const int8_t *extra_s = timing->laps == 0 ? at_start_s : at_checkpoint_s;
    const ticks_t allowance = SECONDS(max32(1, allowance_s + extra_s[event->difficulty]));
    timing->time_left = min32(timing->time_left + allowance, max32(COUNTDOWN_CAP, allowance));
}

void timing_count_down(timing_t *timing, const event_t *event, ticks_t tick, speed_t speed)
{
    if (!timing_has_countdown(event) || timing->status != STATUS_RACING)
        return;
    timing_score(timing, event, speed / SPEED_PER_POINT);
    timing->time_left = max32(0, timing->time_left - 1);
    if (timing->time_left == 0) {
        timing->status = STATUS_TIMEOUT;
        timing->done_tick = tick + 1;
    }
}

void timing_score(timing_t *timing, const event_t *event, number_t points)
{
    if (timing_has_countdown(event) && timing->status == STATUS_RACING)
        timing->score = min32(timing->score + points, MAX_SCORE);
}

void timing_split(timing_t *timing, moment_t moment)
{
    timing->sector++;
    timing->split = max32(0, timing_own_clock(timing, moment) - timing->line_time);
    timing->split_tick = moment.tick + 1;
}

void timing_lap(timing_t *timing, moment_t moment)
{
    const millis_t now = timing_own_clock(timing, moment);
    timing->last_lap = max32(0, now - timing->line_time);
    if (timing->laps == 0 || timing->last_lap < timing->best_lap)
        timing->best_lap = timing->last_lap;
    timing->laps = min32(timing->laps + 1, MAX_TICKS);
    timing->line_time = now;
    timing->line_tick = moment.tick + 1;
    timing->sector = 1;
    timing->split = 0;
}

void timing_finish(timing_t *timing, const event_t *event, ticks_t tick)
{
    timing->bonus = min32(timing->time_left, MAX_SCORE / BONUS_PER_TICK) * BONUS_PER_TICK;
    timing_score(timing, event, timing->bonus);
    timing->status = STATUS_FINISHED;
    timing->done_tick = tick + 1;
}
