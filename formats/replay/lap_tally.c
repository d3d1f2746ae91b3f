#include "formats/replay/lap_tally.h"

#include "engine/math/fixed.h"
#include "engine/race/race.h"
#include "engine/state/timing.h"

#include <math.h>

static void count_lap(lap_tally_t *tally, millis_t time_ms)
{
    millis_t *bests = tally->best_sectors_ms[tally->stage];
    millis_t start_ms = 0;
    for (int32_t sector = 0; sector < SECTORS_PER_LAP; sector++) {
        /* A short cut can pass several sectors in one tick. */
        const millis_t end_ms = sector + 1 < tally->timing.sector
                                    ? clamp32(tally->ends_ms[sector], start_ms, time_ms)
                                    : time_ms;
        if (!tally->has_sectors[tally->stage] || end_ms - start_ms < bests[sector])
            bests[sector] = end_ms - start_ms;
        start_ms = end_ms;
    }
    if (tally->best_ms == 0 || time_ms < tally->best_ms) {
        tally->best_ms = time_ms;
        tally->best_stage = tally->stage;
    }
    tally->has_sectors[tally->stage] = true;
}

void lap_tally_add(lap_tally_t *tally, const setup_t *setup, const state_t *state, int32_t car)
{
    const timing_t *timing = &state->cars[car].timing;
    if (!tally->has_begun) {
        tally->has_lap_start =
            timing->line_time >=
            timing_own_clock(timing, (moment_t){.tick = max32(state->race.tick - 1, 0)});
    } else if (timing->laps > tally->timing.laps) {
        if (tally->has_lap_start)
            count_lap(tally, timing->last_lap);
        tally->has_lap_start = true;
        tally->timing.sector = 1;
    }
    for (int32_t sector = max32(tally->timing.sector, 1); sector < timing->sector; sector++)
        tally->ends_ms[sector - 1] = timing->split;
    tally->has_begun = true;
    tally->timing = *timing;
    tally->stage = race_lap_stage(state, setup, car);
    tally->top_speed = max32(tally->top_speed, race_motion(state, setup, car).speed);
}

lap_facts_t lap_facts_of_tally(const lap_tally_t *tally)
{
    lap_facts_t facts = {NO_TIME, NO_TIME, (double)tally->top_speed * TICKS_PER_SECOND / METRE};
    if (tally->best_ms != 0) {
        facts.best_ms = tally->best_ms;
        facts.ideal_ms = 0;
        for (size_t sector = 0; sector < SECTORS_PER_LAP; sector++)
            facts.ideal_ms += tally->best_sectors_ms[tally->best_stage][sector];
    }
    return facts;
}

static json_t *json_millis(millis_t time_ms)
{
    return time_ms != NO_TIME ? json_integer(time_ms) : json_null();
}

void lap_facts_add_json(json_t *object, const lap_facts_t *facts)
{
    json_object_set_new(object, "best_ms", json_millis(facts->best_ms));
    json_object_set_new(object, "ideal_ms", json_millis(facts->ideal_ms));
    json_object_set_new(object, "top_kmh",
                        isnan(facts->top_speed_mps)
                            ? json_null()
                            : json_real(round(facts->top_speed_mps * 36) / 10));
}
