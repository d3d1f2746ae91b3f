#include "formats/replay/summary.h"

#include "engine/race/timing.h"
#include "formats/io/memory.h"
#include "formats/replay/row.h"

#include <stdlib.h>

void summary_add(summary_t *summary, const state_t *state, const int64_t values[], size_t count)
{
    const timing_t *timing = &state->cars[0].timing;
    if (timing->laps > summary->timings[0].laps) {
        summary->laps = memory_grow(summary->laps, &summary->lap_capacity, summary->lap_count + 1,
                                    sizeof *summary->laps);
        summary->laps[summary->lap_count++] = timing->last_lap;
    }
    summary->ticks = state->race.tick;
    for (size_t car = 0; car < MAX_CARS; car++)
        summary->timings[car] = state->cars[car].timing;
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
    free(summary->laps);
    *summary = (summary_t){0};
}
