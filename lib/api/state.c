#include "lib/api/state.h"

#include "engine/race/geometry.h"
#include "engine/race/race.h"
#include "engine/state/timing.h"
#include "formats/journal/cell.h"

#include <math.h>
#include <stdio.h>

int64_t chicane_tick(const chicane_state_t *state)
{
    return state->tick;
}

int32_t chicane_field_count(const chicane_state_t *state)
{
    return !state->scope->has_failed && state->table != NULL ? (int32_t)state->table->count : 0;
}

int32_t chicane_field_find(const chicane_state_t *state, const char *name)
{
    return chicane_field_count(state) != 0 ? table_find(state->table, name) : -1;
}

static const column_t *column_of(const chicane_state_t *state, int32_t field)
{
    return field >= 0 && field < chicane_field_count(state) ? &state->table->columns[field] : NULL;
}

const char *chicane_field_name(const chicane_state_t *state, int32_t field)
{
    return column_of(state, field) != NULL ? column_of(state, field)->name : NULL;
}

const char *chicane_field_unit(const chicane_state_t *state, int32_t field)
{
    return column_of(state, field) != NULL ? column_of(state, field)->unit : NULL;
}

/* A row that has the field's value, or NULL. A race keeps none, since most ticks are never read. */
static const int64_t *row_with(const chicane_state_t *state, int32_t field,
                               int64_t spare[MAX_SLOTS])
{
    if (column_of(state, field) == NULL)
        return NULL;
    if (state->layout == NULL)
        return state->row;
    spare[field] = slot_get(&state->layout->slots[field], state->race);
    return spare;
}

double chicane_field_value(const chicane_state_t *state, int32_t field)
{
    int64_t spare[MAX_SLOTS];
    const int64_t *row = row_with(state, field, spare);
    return row != NULL ? cell_value(column_of(state, field), row) : NAN;
}

typedef struct {
    memory_scope_t scope;
    const column_t *column;
    cell_text_t cell;
} spelling_t;

static bool spell(void *handle, const void *row, fault_t *fault)
{
    spelling_t *spelling = handle;
    spelling->cell = cell_text(spelling->column, row);
    (void)fault;
    return true;
}

size_t chicane_field_text(const chicane_state_t *state, int32_t field, char *text, size_t capacity)
{
    int64_t spare[MAX_SLOTS];
    const int64_t *row = row_with(state, field, spare);
    spelling_t spelling = {.column = column_of(state, field)};
    if (row != NULL)
        api_call(spell, &spelling, row, NULL);
    return (size_t)snprintf(text, capacity, "%s", spelling.cell.text);
}

static bool has_car(const chicane_state_t *state, int32_t car)
{
    return api_state_has_race(state) && car >= 0 && car < state->setup->event.cars;
}

bool chicane_car(const chicane_state_t *state, int32_t car, chicane_car_t *result)
{
    static const unit_t kmh = {UNIT_speed};
    if (!has_car(state, car))
        return false;
    const setup_t *setup = state->setup;
    const state_t *race = state->race;
    const timing_t *timing = &race->cars[car].timing;
    const motion_t motion = race_motion(race, setup, car);
    *result = (chicane_car_t){
        .speed_kmh = (double)motion.speed * kmh.numerator / kmh.denominator,
        .distance_m = (double)race_lap_distance(race, setup, car) / METRE,
        .offset_m = (double)motion.offset / METRE,
        .lap_length_m = (double)race_lap_length(setup, race_lap_stage(race, setup, car)) / METRE,
        .laps = timing->laps,
        .place = race_position(race, setup, car),
        .time_ms = timing_elapsed(timing, (moment_t){.tick = race->race.tick}),
        .is_racing = timing->status == STATUS_RACING,
        .has_finished = timing->status == STATUS_FINISHED,
    };
    return true;
}

double chicane_curvature(const chicane_state_t *state, int32_t car, double ahead_m)
{
    if (!has_car(state, car) || !isfinite(ahead_m))
        return NAN;
    const setup_t *setup = state->setup;
    const geometry_t *geometry = geometry_of(setup->event.simulation);
    const int32_t stage = race_lap_stage(state->race, setup, car);
    const double lap_m = (double)race_lap_length(setup, stage) / METRE;
    double distance_m = (double)race_lap_distance(state->race, setup, car) / METRE + ahead_m;
    if (setup->event.mode == MODE_TRIAL)
        distance_m -= floor(distance_m / lap_m) * lap_m;
    const double segment = distance_m / SEGMENT_METRES;
    if (segment < 0 || segment >= geometry->segment_count(&setup->track, stage))
        return 0;
    track_cursor_t cursor = {0};
    return (double)geometry->curvature(&cursor, &setup->track, stage, (int32_t)segment) /
           CURVATURE_ONE;
}
