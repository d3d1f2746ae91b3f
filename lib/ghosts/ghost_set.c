#include "lib/ghosts/ghost_set.h"

#include "formats/io/file_paths.h"
#include "formats/io/memory.h"
#include "formats/replay/replay.h"
#include "formats/track/track_memory.h"
#include "lib/ghosts/standings.h"

#include <string.h>

/* Returns whether the ghost's track is now the set's. */
static bool share_track(ghost_set_t *set, ghost_t *ghost)
{
    track_t *own = &ghost->setup.track;
    if (set->track.words == NULL) {
        set->track = *own;
    } else if (own->word_count == set->track.word_count &&
               memcmp(own->words, set->track.words, own->word_count * sizeof *own->words) == 0) {
        track_free(own);
        *own = set->track;
    }
    return own->words == set->track.words;
}

const ghost_t *ghost_set_find(const ghost_set_t *set, const char *alias)
{
    for (int32_t i = 0; alias != NULL && i < set->count; i++) {
        if (set->ghosts[i].alias != NULL && strcmp(set->ghosts[i].alias, alias) == 0)
            return &set->ghosts[i];
    }
    return NULL;
}

ghost_t *ghost_set_adopt(ghost_set_t *set, ghost_t *ghost, const setup_t *setup, fault_t *fault)
{
    const ghost_t *replaced = ghost_set_find(set, ghost->alias);
    const int32_t index = replaced != NULL ? (int32_t)(replaced - set->ghosts) : set->count;
    if (index == MAX_GHOSTS)
        fault_set(fault, VERDICT_ERROR, "%s: more ghosts than the limit of %d", ghost->file,
                  MAX_GHOSTS);
    if (index == MAX_GHOSTS || !ghost_check_course(ghost, setup, "this race", fault)) {
        ghost_free(ghost);
        return NULL;
    }
    ghost->borrows_track = share_track(set, ghost);
    ghost->paint = replaced != NULL ? replaced->paint : ghost_set_paint(index);
    ghost->restarts = ghost_is_one_lap(ghost, &setup->event);
    set->ghosts = memory_grow(set->ghosts, &set->capacity, (size_t)index + 1, sizeof *ghost);
    if (index < set->count)
        ghost_free(&set->ghosts[index]);
    else
        set->count++;
    set->ghosts[index] = *ghost;
    *ghost = (ghost_t){0};
    return &set->ghosts[index];
}

bool ghost_set_add(ghost_set_t *set, const char *path, const setup_t *setup, fault_t *fault)
{
    ghost_t ghost;
    const bool ok = ghost_load(&ghost, path, OWN_CAR, fault) &&
                    ghost_set_adopt(set, &ghost, setup, fault) != NULL;
    ghost_free(&ghost);
    return ok;
}

void ghost_set_read_cars(ghost_set_t *set, const char *path)
{
    set->cars = memory_zeroed(MAX_CARS, sizeof *set->cars);
    set->car_count = ghost_load_every_car(set->cars, path);
}

void ghost_set_add_cars(ghost_set_t *set, const char *path)
{
    if (set->count != 0 && path_is_file(path))
        ghost_set_read_cars(set, path);
}

void ghost_set_assign_paints(ghost_set_t *set, const event_t *event)
{
    if (set->count <= SMALL_FIELD)
        return;
    uint16_t order[MAX_GHOSTS];
    standing_t *standings = memory_zeroed((size_t)set->count, sizeof *standings);
    for (int32_t i = 0; i < set->count; i++)
        standings[i] = standing_at_end(&set->ghosts[i], event);
    standings_sort(order, standings, set->count);
    for (int32_t i = 0; i < set->count; i++)
        set->ghosts[order[i]].paint = ghost_set_paint(i);
    memory_free(standings);
}

void ghost_set_remove_cars(ghost_set_t *set)
{
    while (set->car_count > 0)
        ghost_free(&set->cars[--set->car_count]);
    memory_free(set->cars);
    set->cars = NULL;
}

void ghost_set_free(ghost_set_t *set)
{
    ghost_set_remove_cars(set);
    while (set->count > 0)
        ghost_free(&set->ghosts[--set->count]);
    memory_free(set->ghosts);
    track_free(&set->track);
    *set = (ghost_set_t){0};
}

/* `hue` is in 256ths of a sixth of the circle, from where this channel is strongest. */
static uint32_t channel_at(int32_t hue, int32_t low, int32_t high)
{
    const int32_t away = abs32((hue + 3 * 256) % (6 * 256) - 3 * 256);
    return (uint32_t)(low + (high - low) * clamp32(2 * 256 - away, 0, 256) / 256);
}

colour_t ghost_set_paint(int32_t index)
{
    static const colour_t first[] = {0x28D8FF, 0xFFE028, 0x46F050, 0xFF5AD2,
                                     0xFF8C1E, 0xF4F4F4, 0xA06EFF, 0x3C6EFF};
    if (index < (int32_t)COUNT_OF(first))
        return first[index];
    /* Steps of the golden angle keep neighbours far apart. Red is left for the driven car. */
    enum { HUES = 1361, STEP = 520, FIRST_HUE = 90 };
    const int32_t hue = FIRST_HUE + index * STEP % HUES;
    const int32_t low = 10 + index % 3 * 36;
    const int32_t high = 255 - index % 7 * 4;
    return colour_of(channel_at(hue, low, high), channel_at(hue + 4 * 256, low, high),
                     channel_at(hue + 2 * 256, low, high));
}

static void take_seat(state_t *state, int32_t car, const ghost_t *ghost, const lap_shift_t *shift,
                      const setup_t *setup)
{
    state_t own = {0};
    lap_shift_whole_state(shift, ghost, setup, state->race.tick, &own);
    state->cars[car] = own.cars[0];
    state->road.cars[car] = own.road.cars[0];
    state->stunt.cars[car] = own.stunt.cars[0];
}

void ghost_set_follow(const ghost_set_t *set, frame_spec_t *spec, followed_drive_t *drive)
{
    if (spec->followed_ghost < 1 || spec->followed_ghost > set->count)
        return;
    const ghost_t *ghost = &set->ghosts[spec->followed_ghost - 1];
    *drive = (followed_drive_t){*spec->setup, *spec->before, *spec->after};
    entrant_t *entrant = &drive->setup.entrants[spec->car];
    *entrant = ghost->setup.entrants[0];
    entrant->trim.paint = (number_t)ghost->paint;
    memcpy(entrant->driver, ghost->name, sizeof entrant->driver);
    if (!ghost->restarts)
        drive->setup.event.laps = ghost->setup.event.laps;
    const lap_shift_t shift = lap_shift_for(ghost, &spec->before->cars[spec->car].timing);
    take_seat(&drive->before, spec->car, ghost, &shift, spec->setup);
    take_seat(&drive->after, spec->car, ghost, &shift, spec->setup);
    spec->setup = &drive->setup;
    spec->before = &drive->before;
    spec->after = &drive->after;
}
