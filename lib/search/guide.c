#include "lib/search/guide.h"

#include "engine/race/race.h"
#include "formats/io/memory.h"
#include "lib/search/follower.h"

static guide_point_t point_of(const state_t *state, const search_source_t *source, input_t input)
{
    const timing_t *timing = &state->cars[source->car].timing;
    guide_point_t point = {.tick = state->race.tick,
                           .penalty = timing->penalty,
                           .resets = timing->resets,
                           .input = input,
                           .speed = race_motion(state, &source->setup, source->car).speed};
    follower_ops(source)->describe(&point, state, source);
    return point;
}

/* A flight must begin at the speed that it did. Braking is allowed for at half strength. */
static void limit_speeds(guide_t *guide, const chassis_t *chassis)
{
    const speed_t braking = chassis->brakes / ACCELS_PER_SPEED / 2;
    speed_t most = MAX_SPEED;
    for (int32_t i = guide->last; i >= 0; i--) {
        guide_point_t *point = &guide->points[i];
        const bool is_flat_out = point->input.throttle == PEDAL_MAX && point->input.brake == 0;
        most = is_flat_out && !point->is_flying ? clamp32(most + braking, point->speed, MAX_SPEED)
                                                : point->speed;
        point->most_speed = most;
    }
}

static void average_turns(guide_t *guide, ticks_t holding_ticks)
{
    for (int32_t i = 0; i + holding_ticks <= guide->last; i++) {
        ratio_t sum = 0;
        for (int32_t ahead = 0; ahead < holding_ticks; ahead++)
            sum += guide->points[i + ahead].turn;
        guide->points[i].turn = sum / holding_ticks;
    }
}

void guide_make(guide_t *guide, search_run_t *run, const search_source_t *source,
                const search_drive_t *drive)
{
    size_t count = 0;
    for (ticks_t tick = run->state.race.tick; tick <= drive->ticks; tick++) {
        const input_t input = drive->inputs[min32(tick, drive->ticks - 1)];
        const guide_point_t point = point_of(&run->state, source, input);
        while (count > 1 && guide->points[count - 1].progress > point.progress)
            count--;
        guide->points = memory_grow(guide->points, &guide->capacity, count + 1, sizeof point);
        guide->points[count++] = point;
        if (tick < drive->ticks)
            search_run_step(run, source, input);
    }
    guide->last = (int32_t)count - 1;
    average_turns(guide, follower_ops(source)->holding_ticks);
    limit_speeds(guide, &source->setup.entrants[source->car].chassis);
}

int32_t guide_find(const guide_t *guide, int64_t progress)
{
    int32_t low = 0;
    for (int32_t high = guide->last; low < high;) {
        const int32_t middle = (low + high + 1) / 2;
        if (guide->points[middle].progress <= progress)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}
