#include "formats/replay/summary.h"

#include "engine/state/timing.h"
#include "formats/io/memory.h"
#include "formats/replay/tick_row.h"

void summary_add(summary_t *summary, const state_t *state, const int64_t values[], size_t count)
{
    summary->ticks = state->race.tick;
    for (size_t car = 0; car < MAX_CARS; car++) {
        const timing_t *timing = &state->cars[car].timing;
        lap_times_t *laps = &summary->laps[car];
        if (timing->laps > summary->timings[car].laps) {
            laps->times =
                memory_grow(laps->times, &laps->capacity, laps->count + 1, sizeof *laps->times);
            laps->times[laps->count++] = timing->last_lap;
        }
        summary->timings[car] = *timing;
    }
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

void summary_free(summary_t *summary)
{
    for (size_t car = 0; car < MAX_CARS; car++)
        memory_free(summary->laps[car].times);
    *summary = (summary_t){0};
}
