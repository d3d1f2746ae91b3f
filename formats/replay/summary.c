#include "formats/replay/summary.h"

#include "engine/state/timing.h"
#include "formats/io/memory.h"
#include "formats/replay/tick_row.h"

static void add_lap(lap_times_t *laps, millis_t time)
{
    laps->times = memory_grow(laps->times, &laps->capacity, laps->count + 1, sizeof *laps->times);
    laps->times[laps->count++] = time;
}

void summary_add(summary_t *summary, const setup_t *setup, const state_t *state,
                 const int64_t values[], size_t count)
{
    summary->ticks = state->race.tick;
    for (size_t car = 0; car < MAX_CARS; car++) {
        const timing_t *timing = &state->cars[car].timing;
        if (timing->laps > summary->timings[car].laps)
            add_lap(&summary->laps[car], timing->last_lap);
        summary->timings[car] = *timing;
    }
    for (int32_t car = 0; car < setup->event.cars; car++)
        lap_tally_add(&summary->tallies[car], setup, state, car);
    summary->state_hash = row_hash(summary->state_hash, values, count);
}

const char *summary_result(const summary_t *summary, int32_t car)
{
    if (summary->timings[car].status == STATUS_FINISHED)
        return "finished";
    return summary->timings[car].status == STATUS_TIMEOUT ? "timeout" : "stopped";
}

int32_t summary_place(const summary_t *summary, int32_t car)
{
    const timing_t *own = &summary->timings[car];
    int32_t place = 1;
    for (const timing_t *other = summary->timings; other < summary->timings + MAX_CARS; other++)
        place += other->status == STATUS_FINISHED && timing_result(other) < timing_result(own);
    return own->status == STATUS_FINISHED ? place : 0;
}

void summary_encode(bytes_t *claim, const summary_t *summary)
{
    const timing_t *timing = &summary->timings[0];
    bytes_add_number(claim, summary->state_hash, 8);
    bytes_add_number(claim, (uint32_t)timing->status, 4);
    bytes_add_number(claim, timing->status == STATUS_FINISHED ? (uint32_t)timing_result(timing) : 0,
                     4);
    bytes_add_number(claim, (uint32_t)timing->penalty, 4);
    bytes_add_number(claim, (uint32_t)timing->resets, 4);
}

void summary_copy(summary_t *summary, const summary_t *other)
{
    summary_free(summary);
    *summary = *other;
    for (size_t car = 0; car < MAX_CARS; car++) {
        const lap_times_t *laps = &other->laps[car];
        summary->laps[car] = (lap_times_t){0};
        for (size_t i = 0; i < laps->count; i++)
            add_lap(&summary->laps[car], laps->times[i]);
    }
}

void summary_free(summary_t *summary)
{
    for (size_t car = 0; car < MAX_CARS; car++)
        memory_free(summary->laps[car].times);
    *summary = (summary_t){0};
}
