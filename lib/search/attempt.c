#include "lib/search/attempt.h"

#include "engine/state/timing.h"

enum {
    MILLISECOND_US = 1000,
    SECOND_US = 1000000,
    /* How long an error of speed is taken to last. */
    SLOWER_US = 1500000,
    FASTER_US = 700000,
    TOO_FAST_US = 300000,
    US_PER_METRE_ASIDE = 8000,
    DRIFT_TICKS = 20,
    CUT_SETTLING_POINTS = SECONDS(2),
    /* A penalty or a reset of the guide's may come this much sooner. */
    LEEWAY_POINTS = SECONDS(6),
};

void attempt_copy(attempt_t *copy, const attempt_t *attempt, const search_source_t *source)
{
    copy->follower = attempt->follower;
    copy->is_repeating = attempt->is_repeating;
    search_run_copy(&copy->run, &attempt->run, source);
}

static bool breaks_rules(const attempt_t *attempt, const attempt_rules_t *rules, bool is_wrecked)
{
    const timing_t *timing = &attempt->run.state.cars[rules->source->car].timing;
    const guide_point_t *allowed =
        &rules->guide.points[min32(attempt->follower.point + LEEWAY_POINTS, rules->guide.last)];
    return timing->status == STATUS_TIMEOUT ||
           (!rules->allows_penalties && timing->penalty > allowed->penalty) ||
           (!rules->allows_resets && timing->resets + is_wrecked > allowed->resets);
}

/* A car that is slower than the guide will go on losing, and a faster one gaining until it must
 * brake. One that is too fast or off the line will have to pay for putting that right. */
static int64_t cost_of_errors(const follower_t *follower, const guide_t *guide,
                              const follower_error_t *error)
{
    const speed_t meant = follower_guide_speed(follower, guide);
    const speed_t most = guide->points[follower->point].most_speed;
    const int64_t spare = min32(error->speed, most) - meant;
    const int64_t excess = max32(error->speed - max32(most, meant), 0);
    const int64_t aside = error->distance + (int64_t)abs32(error->drift) * DRIFT_TICKS;
    return (excess * TOO_FAST_US - spare * (spare < 0 ? SLOWER_US : FASTER_US)) /
               max32(meant, KMH(50)) +
           aside * US_PER_METRE_ASIDE / METRE;
}

static int64_t loss_so_far(const attempt_t *attempt, const attempt_rules_t *rules)
{
    const state_t *state = &attempt->run.state;
    const guide_point_t *point = &rules->guide.points[attempt->follower.point];
    const int64_t late = (int64_t)(state->race.tick - point->tick) * ONE - attempt->follower.share;
    const int64_t penalty = state->cars[rules->source->car].timing.penalty - point->penalty;
    return late * SECOND_US / TICKS_PER_SECOND / ONE + penalty * MILLISECOND_US;
}

static bool has_tweak_begun(const follower_t *follower)
{
    for (size_t i = 0; i < follower->tweaks.count; i++) {
        if (follower->tweaks.tweaks[i].first <= follower->point)
            return true;
    }
    return false;
}

/* Returns false at the goal. */
static bool step(attempt_t *attempt, const search_source_t *source, input_t input,
                 search_drive_t *drive)
{
    const timing_t *timing = &attempt->run.state.cars[source->car].timing;
    if (drive != NULL)
        search_drive_put(drive, attempt->run.state.race.tick, input);
    search_run_step(&attempt->run, source, input);
    return timing->laps < source->timing.laps && timing->status != STATUS_FINISHED;
}

/* It stops at a point of the guide, with nothing lost. Returns false at the goal. */
static bool repeat(attempt_t *attempt, const attempt_rules_t *rules, attempt_limits_t limits,
                   search_drive_t *drive)
{
    follower_t *follower = &attempt->follower;
    const state_t *state = &attempt->run.state;
    for (; follower->point < limits.point && state->race.tick < limits.tick; follower->point++) {
        if (has_tweak_begun(follower)) {
            attempt->is_repeating = false;
            break;
        }
        while (state->race.tick < rules->guide.points[follower->point + 1].tick) {
            if (!step(attempt, rules->source, rules->drive.inputs[state->race.tick], drive))
                return false;
        }
    }
    follower->resets = state->cars[rules->source->car].timing.resets;
    return true;
}

static attempt_end_t follow(attempt_t *attempt, const attempt_rules_t *rules,
                            attempt_limits_t limits, search_drive_t *drive, int64_t *loss_us)
{
    const search_source_t *source = rules->source;
    const ticks_t holding_ticks = follower_ops(source)->holding_ticks;
    follower_t *follower = &attempt->follower;
    const state_t *state = &attempt->run.state;
    for (ticks_t least_lag = INT32_MAX;;) {
        const follower_error_t error = follower_locate(follower, &rules->guide, state, source);
        const ticks_t lag = state->race.tick - max32(follower->point, follower->cut_end);
        least_lag = min32(least_lag, state->race.tick - follower->point);
        if (error.is_lost || lag - least_lag > limits.most_loss ||
            breaks_rules(attempt, rules, error.is_wrecked))
            return ATTEMPT_FAILED;
        if (follower->cut_end != 0)
            limits.point = max32(limits.point, follower->cut_end + CUT_SETTLING_POINTS);
        const bool is_past = follower->point >= limits.point && limits.point < rules->guide.last;
        if (!error.is_wrecked && follower->cut_end == 0 &&
            (state->race.tick >= limits.tick || (is_past && !error.is_unsettled))) {
            *loss_us =
                loss_so_far(attempt, rules) + cost_of_errors(follower, &rules->guide, &error);
            return ATTEMPT_UNDER_WAY;
        }
        const input_t input = follower_drive(follower, &rules->guide, state, source, error.speed);
        for (ticks_t i = 0; i < holding_ticks; i++) {
            if (!step(attempt, source, input, drive))
                return ATTEMPT_AT_GOAL;
        }
    }
}

attempt_result_t attempt_drive(attempt_t *attempt, const attempt_rules_t *rules,
                               attempt_limits_t limits, search_drive_t *drive)
{
    const state_t *state = &attempt->run.state;
    const timing_t *timing = &state->cars[rules->source->car].timing;
    const ticks_t first_tick = state->race.tick;
    attempt_result_t result = {.end = ATTEMPT_UNDER_WAY};
    if (attempt->is_repeating && !repeat(attempt, rules, limits, drive))
        result.end = ATTEMPT_AT_GOAL;
    else if (!attempt->is_repeating)
        result.end = follow(attempt, rules, limits, drive, &result.loss_us);
    if (result.end == ATTEMPT_AT_GOAL) {
        attempt->follower.point = rules->guide.last;
        result.loss_us = (int64_t)(timing->line_time - rules->time) * MILLISECOND_US;
        if (breaks_rules(attempt, rules, false) || timing->status != rules->source->timing.status)
            result.end = ATTEMPT_FAILED;
    }
    result.point = attempt->follower.point;
    result.ticks = state->race.tick - first_tick;
    return result;
}
