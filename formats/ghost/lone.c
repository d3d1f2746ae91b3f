#include "formats/ghost/lone.h"

#include "engine/math/fixed.h"
#include "formats/content/track_file.h"

#define DRIVER(member) offsetof(state_t, cars[0].member), sizeof(car_t)
#define ON_ROAD(member) offsetof(state_t, road.cars[0].member), sizeof(road_car_t)

/* Ghosts store these in this order. */
static const struct {
    size_t offset_bytes, stride_bytes;
    int32_t dropped_bits;
} kept[] = {
    {offsetof(state_t, race.tick), 0, 0},
    {DRIVER(controls.steer), 0},
    {DRIVER(controls.throttle), 0},
    {DRIVER(controls.brake), 0},
    {ON_ROAD(body.stage), 0},
    {ON_ROAD(body.from_stage), 0},
    {ON_ROAD(body.branch), 0},
    {ON_ROAD(body.distance), LONE_LENGTH_BITS},
    {ON_ROAD(body.offset), LONE_LENGTH_BITS},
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
    {DRIVER(drivetrain.gear), 0},
    {DRIVER(drivetrain.revs), 8},
    {DRIVER(timing.status), 0},
    {DRIVER(timing.laps), 0},
    {DRIVER(timing.line_time), 0},
    {DRIVER(timing.last_lap), 0},
    {DRIVER(timing.best_lap), 0},
    {DRIVER(timing.sector), 0},
    {DRIVER(timing.split), 0},
    {DRIVER(timing.bonus), 0},
    {DRIVER(timing.penalty), 0},
    {DRIVER(timing.resets), 0},
    {DRIVER(timing.done_tick), 0},
};

_Static_assert(COUNT_OF(kept) == LONE_FIELDS, "a row holds every field that is kept");

void lone_layout(layout_t *layout)
{
    layout_t whole;
    state_layout(&whole, &(setup_t){.event.cars = 1});
    layout->count = LONE_FIELDS;
    for (size_t i = 0; i < LONE_FIELDS; i++) {
        const slot_t *slot = whole.slots;
        while (slot->offset_bytes != kept[i].offset_bytes)
            slot++;
        layout->slots[i] = *slot;
    }
}

void lone_add_columns(table_t *table)
{
    layout_t layout;
    lone_layout(&layout);
    table_add_layout(table, &layout, COLUMN_STATE);
    for (size_t i = 0; i < LONE_FIELDS; i++)
        table->columns[table->count - LONE_FIELDS + i].numerator <<= kept[i].dropped_bits;
}

/* A time trial sees one stage. The others are made straight and level, and then pack to nothing. */
static void flatten_others(const road_track_t *track, const stage_t *own)
{
    segment_t *segments = (segment_t *)track->segments;
    for (int32_t i = 0; i < track->header->segment_count; i++) {
        if (i < own->first_segment || i >= own->first_segment + own->segment_count)
            segments[i] = (segment_t){.half_width = MIN_WIDTH_METRES * METRE / TRACK_UNIT};
    }
}

void lone_setup(setup_t *lone, const setup_t *setup, int32_t car)
{
    *lone = (setup_t){setup->event, {setup->entrants[car]}, .rules = setup->rules};
    lone->event.cars = lone->event.players = 1;
    track_copy(&lone->track, &setup->track);
    if (lone->event.mode == MODE_TRIAL)
        flatten_others(&lone->track, &lone->track.stages[lone->event.stage]);
}

void lone_pack(int64_t row[LONE_FIELDS], const layout_t *layout, const state_t *state, int32_t car)
{
    for (size_t i = 0; i < LONE_FIELDS; i++) {
        slot_t slot = layout->slots[i];
        slot.offset_bytes += (size_t)car * kept[i].stride_bytes;
        row[i] = shift_down(slot_get(&slot, state), kept[i].dropped_bits);
    }
}

bool lone_unpack(state_t *lone, const layout_t *layout, const int64_t row[LONE_FIELDS])
{
    for (size_t i = 0; i < LONE_FIELDS; i++) {
        const int32_t bits = kept[i].dropped_bits;
        if (row[i] < shift_down(INT32_MIN, bits) || row[i] > INT32_MAX >> bits)
            return false;
        slot_set(&layout->slots[i], lone, (int32_t)row[i] * (1 << bits));
    }
    return true;
}
