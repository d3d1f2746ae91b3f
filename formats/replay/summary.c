#include "formats/replay/summary.h"

#include "engine/race/timing.h"
#include "formats/io/memory.h"
#include "formats/replay/row.h"

#include <stdlib.h>

void summary_add(summary_t *summary, const state_t *state, const int64_t values[], size_t count)
{
    const timing_t *timing = &state->cars[0].timing;
    if (timing->laps > summary->timing.laps) {
        summary->laps = memory_grow(summary->laps, &summary->lap_capacity, summary->lap_count + 1,
                                    sizeof *summary->laps);
        summary->laps[summary->lap_count++] = timing->last_lap;
    }
    summary->ticks = state->race.tick;
    summary->timing = *timing;
    summary->state_hash = row_hash(summary->state_hash, values, count);
}

const char *summary_result(const summary_t *summary)
{
    if (summary->timing.status == STATUS_FINISHED)
        return "finished";
    return summary->timing.status == STATUS_TIMEOUT ? "timeout" : "stopped";
}

void summary_encode(bytes_t *claim, const summary_t *summary)
{
    const timing_t *timing = &summary->timing;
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
