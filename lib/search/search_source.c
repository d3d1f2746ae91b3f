#include "lib/search/search_source.h"

#include "engine/drivers/ai.h"
#include "formats/io/memory.h"
#include "formats/replay/replay.h"
#include "formats/replay/setup_codec.h"
#include "formats/track/track_memory.h"

#include <inttypes.h>
#include <string.h>

static bool is_searchable(const search_source_t *best, const replay_t *replay, int32_t *car,
                          fault_t *fault)
{
    if (!replay_resolve_car(replay, car, fault))
        return false;
    if (*car >= replay->setup.event.players)
        return FAIL(fault, "%s: car %" PRId32 " is a rival, and only a player's can be searched",
                    replay->name, *car);
    return best->name == NULL || setup_hash(&best->setup) == setup_hash(&replay->setup) ||
           FAIL(fault, "%s: its race is not that of %s, so their times cannot be compared",
                replay->name, best->name);
}

/* Drops each rival whose next input is not the AI's. */
static void check_rivals(search_source_t *source, ai_t ais[], const setup_t *setup,
                         const state_t *state, const input_t inputs[])
{
    size_t kept = 0;
    for (size_t i = 0; i < source->rival_count; i++) {
        const int32_t car = source->rivals[i];
        const input_t expected = ai_drive(&ais[car], setup, state);
        if (memcmp(&expected, &inputs[car], sizeof expected) == 0)
            source->rivals[kept++] = car;
    }
    source->rival_count = kept;
}

static bool read_inputs(search_source_t *source, replay_t *replay, fault_t *fault)
{
    const event_t *event = &replay->setup.event;
    const size_t row_bytes = (size_t)event->cars * sizeof(input_t);
    ai_t *ais = memory_zeroed(MAX_CARS, sizeof *ais);
    for (int32_t car = event->players; car < event->cars; car++) {
        ai_start(&ais[car], AI_PLANNER, &replay->setup, car);
        source->rivals[source->rival_count++] = car;
    }
    size_t capacity = 0;
    for (state_t before = replay->state; replay_next(replay, fault); before = replay->state) {
        if (replay->tick > MAX_SEARCH_TICKS) {
            fault_set(fault, VERDICT_ERROR, "%s: is over an hour long, which is too long to search",
                      replay->name);
            break;
        }
        check_rivals(source, ais, &replay->setup, &before, replay->inputs);
        source->inputs = memory_grow(source->inputs, &capacity, (size_t)replay->tick, row_bytes);
        memcpy(&source->inputs[(size_t)source->ticks++ * (size_t)event->cars], replay->inputs,
               row_bytes);
        if (replay->state.cars[source->car].timing.laps != source->timing.laps)
            source->timing = replay->state.cars[source->car].timing;
    }
    memory_free(ais);
    return fault_is_benign(fault);
}

static bool is_better(const timing_t *timing, const timing_t *other)
{
    if (timing->status != other->status)
        return timing->status == STATUS_FINISHED;
    if (timing->status != STATUS_FINISHED && timing->laps != other->laps)
        return timing->laps > other->laps;
    return timing->line_time < other->line_time;
}

bool search_source_offer(search_source_t *source, const char *path, int32_t car, fault_t *fault)
{
    search_source_t offered = {.car = car};
    replay_t *replay = replay_open(path, REPLAY_VERIFYING, fault);
    const bool ok = replay != NULL && fault_is_benign(fault) &&
                    is_searchable(source, replay, &offered.car, fault) &&
                    read_inputs(&offered, replay, fault);
    if (ok && (source->name == NULL || is_better(&offered.timing, &source->timing))) {
        search_source_free(source);
        *source = offered;
        source->name = memory_format("%s", replay->name);
        source->is_lean = replay->is_lean;
        source->setup = replay->setup;
        replay->setup.track = (track_t){0};
    } else {
        search_source_free(&offered);
    }
    replay_close(replay);
    return ok;
}

bool search_source_check(const search_source_t *source, fault_t *fault)
{
    return source->timing.laps > 0 ||
           FAIL(fault,
                "%s: its car finishes no lap or stage, so it has no time to beat; "
                "'chicane race --resume' can drive on from it",
                source->name);
}

void search_source_free(search_source_t *source)
{
    memory_free(source->name);
    memory_free(source->inputs);
    track_free(&source->setup.track);
    *source = (search_source_t){0};
}
