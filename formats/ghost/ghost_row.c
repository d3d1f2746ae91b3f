#include "formats/ghost/ghost_row.h"

#include "engine/math/fixed.h"
#include "engine/race/race.h"
#include "formats/track/track_memory.h"

#define DRIVER(member) offsetof(state_t, cars[0].member), sizeof(car_t)
#define ON_ROAD(member) offsetof(state_t, road.cars[0].member), sizeof(road_car_t)
#define IN_WORLD(member) offsetof(state_t, stunt.cars[0].member), sizeof(stunt_car_t)

typedef struct {
    size_t offset_bytes, stride_bytes;
    int32_t dropped_bits;
} stored_field_t;

/* Ghosts store these in this order: the first, those of their kind of track, and the last. */
static const stored_field_t first_fields[] = {
    {offsetof(state_t, race.tick), 0, 0},
    {DRIVER(controls.steer), 0},
    {DRIVER(controls.throttle), 0},
    {DRIVER(controls.brake), 0},
};

static const stored_field_t road_fields[] = {
    {ON_ROAD(body.stage), 0},
    {ON_ROAD(body.from_stage), 0},
    {ON_ROAD(body.branch), 0},
    {ON_ROAD(body.distance), GHOST_ROW_LENGTH_BITS},
    {ON_ROAD(body.offset), GHOST_ROW_LENGTH_BITS},
    {ON_ROAD(body.speed), 3},
    {ON_ROAD(handling.lock), 8},
    {ON_ROAD(handling.slide), 9},
    {ON_ROAD(handling.dust), 9},
    {ON_ROAD(handling.incident), 0},
    {ON_ROAD(handling.incident_age), 0},
    {ON_ROAD(handling.incident_side), 0},
    {ON_ROAD(handling.bump_tick), 0},
    {ON_ROAD(handling.legs), 0},
    {ON_ROAD(handling.forks), 0},
    {ON_ROAD(handling.route), 0},
};

static const stored_field_t stunt_fields[] = {
    {IN_WORLD(body.x), GHOST_ROW_LENGTH_BITS},
    {IN_WORLD(body.y), GHOST_ROW_LENGTH_BITS},
    {IN_WORLD(body.z), GHOST_ROW_LENGTH_BITS},
    {IN_WORLD(body.qx), 10},
    {IN_WORLD(body.qy), 10},
    {IN_WORLD(body.qz), 10},
    {IN_WORLD(body.qw), 10},
    {IN_WORLD(ride.speed), 3},
    {IN_WORLD(ride.lock), 8},
    {IN_WORLD(ride.slide), 9},
    {IN_WORLD(ride.dust), 9},
    {IN_WORLD(ride.wheels_down), 0},
    {IN_WORLD(ride.reversing), 0},
    {IN_WORLD(ride.condition), 0},
    {IN_WORLD(route.distance), GHOST_ROW_LENGTH_BITS},
    {IN_WORLD(route.offset), 10},
};

static const stored_field_t last_fields[] = {
    {DRIVER(drivetrain.gear), 0},  {DRIVER(drivetrain.revs), 8},  {DRIVER(timing.status), 0},
    {DRIVER(timing.laps), 0},      {DRIVER(timing.line_time), 0}, {DRIVER(timing.last_lap), 0},
    {DRIVER(timing.best_lap), 0},  {DRIVER(timing.sector), 0},    {DRIVER(timing.split), 0},
    {DRIVER(timing.bonus), 0},     {DRIVER(timing.penalty), 0},   {DRIVER(timing.resets), 0},
    {DRIVER(timing.done_tick), 0},
};

_Static_assert(COUNT_OF(first_fields) + COUNT_OF(road_fields) + COUNT_OF(last_fields) ==
                       GHOST_ROW_FIELDS &&
                   sizeof stunt_fields == sizeof road_fields,
               "a row holds every field that is kept");

static const stored_field_t *field_at(size_t index, bool is_stunt)
{
    if (index < COUNT_OF(first_fields))
        return &first_fields[index];
    index -= COUNT_OF(first_fields);
    if (index >= COUNT_OF(road_fields))
        return &last_fields[index - COUNT_OF(road_fields)];
    return is_stunt ? &stunt_fields[index] : &road_fields[index];
}

static bool is_for_stunts(const layout_t *layout)
{
    return layout->slots[COUNT_OF(first_fields)].offset_bytes == stunt_fields[0].offset_bytes;
}

void ghost_row_layout(layout_t *layout, const setup_t *setup)
{
    layout_t whole;
    state_layout(&whole, &(setup_t){.event = {setup->event.simulation, .cars = 1}});
    layout->count = GHOST_ROW_FIELDS;
    for (size_t i = 0; i < GHOST_ROW_FIELDS; i++) {
        const slot_t *slot = whole.slots;
        while (slot->offset_bytes != field_at(i, setup_is_stunt(setup))->offset_bytes)
            slot++;
        layout->slots[i] = *slot;
    }
}

void ghost_row_add_columns(table_t *table, const setup_t *setup)
{
    layout_t layout;
    ghost_row_layout(&layout, setup);
    table_add_layout(table, &layout, COLUMN_STATE);
    for (size_t i = 0; i < GHOST_ROW_FIELDS; i++)
        table->columns[table->count - GHOST_ROW_FIELDS + i].numerator <<=
            field_at(i, setup_is_stunt(setup))->dropped_bits;
}

/* A time trial sees one stage. The others are made straight and level, and then compress to
 * nothing. */
static void flatten_others(const track_t *track, const stage_t *own)
{
    segment_t *segments = (segment_t *)track->segments;
    for (int32_t i = 0; i < track->header->segment_count; i++) {
        if (i < own->first_segment || i >= own->first_segment + own->segment_count)
            segments[i] = (segment_t){.half_width = MIN_WIDTH_METRES * METRE / TRACK_UNIT};
    }
}

void ghost_setup_from_race(setup_t *single_car, const setup_t *setup, int32_t car)
{
    *single_car = (setup_t){setup->event,
                            {setup->entrants[car]},
                            .rules = setup->rules,
                            .stunt_rules = setup->stunt_rules};
    /* A ghost has no place for the tick, so this alone says that it had help. */
    single_car->is_practice = setup_is_assisted(setup);
    single_car->event.cars = single_car->event.players = 1;
    track_copy(&single_car->track, &setup->track);
    if (single_car->event.mode == MODE_TRIAL)
        flatten_others(&single_car->track, &single_car->track.stages[single_car->event.stage]);
}

void ghost_row_pack(int64_t row[GHOST_ROW_FIELDS], const layout_t *layout, const state_t *state,
                    int32_t car)
{
    const bool is_stunt = is_for_stunts(layout);
#pragma GCC unroll 33
    for (size_t i = 0; i < GHOST_ROW_FIELDS; i++) {
        const stored_field_t *field = field_at(i, is_stunt);
        const slot_t slot = {.offset_bytes =
                                 field->offset_bytes + (size_t)car * field->stride_bytes};
        row[i] = shift_down(slot_get(&slot, state), field->dropped_bits);
    }
}

static const int64_t *restore_fields(state_t *single_car, const stored_field_t fields[],
                                     size_t count, const int64_t values[])
{
#pragma GCC unroll 16
    for (size_t i = 0; i < count; i++)
        slot_set(&(slot_t){.offset_bytes = fields[i].offset_bytes}, single_car,
                 (int32_t)values[i] * (1 << fields[i].dropped_bits));
    return values + count;
}

void ghost_row_restore(state_t *single_car, bool is_stunt, const int64_t row[GHOST_ROW_FIELDS])
{
    row = restore_fields(single_car, first_fields, COUNT_OF(first_fields), row);
    row = restore_fields(single_car, is_stunt ? stunt_fields : road_fields, COUNT_OF(road_fields),
                         row);
    restore_fields(single_car, last_fields, COUNT_OF(last_fields), row);
}

bool ghost_row_unpack(state_t *single_car, const layout_t *layout,
                      const int64_t row[GHOST_ROW_FIELDS])
{
    const bool is_stunt = is_for_stunts(layout);
#pragma GCC unroll 33
    for (size_t i = 0; i < GHOST_ROW_FIELDS; i++) {
        const int32_t bits = field_at(i, is_stunt)->dropped_bits;
        if (row[i] < shift_down(INT32_MIN, bits) || row[i] > INT32_MAX >> bits)
            return false;
    }
    ghost_row_restore(single_car, is_stunt, row);
    return true;
}
