#include "lib/player/watched_race.h"

#include "engine/race/race.h"
#include "formats/io/memory.h"

static void add_state(watched_race_t *race, const state_t *state)
{
    for (int32_t car = 0; car < race->setup->event.cars; car++) {
        const timing_t *timing = &state->cars[car].timing;
        if (state->race.tick == race->first_tick ||
            timing->laps <= race->state.cars[car].timing.laps)
            continue;
        race->laps =
            memory_grow(race->laps, &race->lap_capacity, race->lap_count + 1, sizeof *race->laps);
        race->laps[race->lap_count++] =
            (watched_lap_t){car, timing->laps, state->race.tick, timing->last_lap};
    }
    race->state = *state;
    state_cache_add(race->playback.states, state);
    race->playback.last_tick = state_cache_count(race->playback.states) - 1;
}

static void add_ghost_state(watched_race_t *race, ticks_t tick)
{
    state_t state = {0};
    ghost_whole_state(&race->ghost, race->setup, tick, &state);
    add_state(race, &state);
}

static bool begin_ghost(watched_race_t *race, series_t *series)
{
    if (!ghost_read(&race->ghost, series, OWN_CAR, &race->verdict))
        return false;
    layout_t layout;
    race->setup = &race->ghost.setup;
    race->first_tick = race->ghost.first_tick;
    race->expected_ticks = race->ghost.last_tick - race->first_tick;
    state_layout(&layout, race->setup);
    race->playback.states = state_cache_create(&layout);
    add_ghost_state(race, race->first_tick);
    return true;
}

static bool begin_replay(watched_race_t *race)
{
    replay_t *replay = replay_open(race->path, REPLAY_VERIFYING, &race->verdict);
    if (replay == NULL)
        return false;
    race->setup = &replay->setup;
    race->expected_ticks = reader_peek_last_tick(&replay->reader);
    race->playback = (playback_t){replay, .states = state_cache_create(&replay->shape.state)};
    add_state(race, &replay->state);
    return true;
}

watched_race_t *watched_race_open(const char *path, fault_t *fault)
{
    watched_race_t *race = memory_zeroed(1, sizeof *race);
    race->path = memory_format("%s", path);
    /* Whatever is not a ghost is left for the replay's reader to explain. */
    series_t *series = series_open_race(race->path, &(fault_t){0});
    const bool ok =
        series != NULL && series->ghost != NULL ? begin_ghost(race, series) : begin_replay(race);
    series_close(series);
    if (ok)
        return race;
    fault_pass_on(fault, &race->verdict);
    watched_race_close(race);
    return NULL;
}

void watched_race_close(watched_race_t *race)
{
    if (race == NULL)
        return;
    playback_close(&race->playback);
    ghost_free(&race->ghost);
    memory_free(race->laps);
    memory_free(race->path);
    memory_free(race);
}

bool watched_race_read(watched_race_t *race, int32_t ticks)
{
    playback_t *playback = &race->playback;
    for (; ticks > 0; ticks--) {
        if (playback->replay != NULL && replay_next(playback->replay, &race->verdict))
            add_state(race, &playback->replay->state);
        else if (playback->replay == NULL && playback->last_tick < race->expected_ticks)
            add_ghost_state(race, race->first_tick + playback->last_tick + 1);
        else
            return false;
    }
    return true;
}
