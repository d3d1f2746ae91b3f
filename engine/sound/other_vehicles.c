/* Rivals and traffic, heard from the followed car. */
#include "engine/race/geometry.h"
#include "engine/race/race.h"
#include "engine/road/course.h"
#include "engine/sound/sources.h"

enum {
    /* Less than the distance behind at which traffic leaves the race, so that it fades first. */
    EARSHOT = 32 * METRE,
    /* A vehicle hums once in this much road. It divides a segment, so a new stage is no jolt. */
    WAVELENGTH = 2 * METRE,
    /* The speed of sound, in wavelengths for each cycle of the hum. It sets the Doppler shift. */
    DOPPLER_DIVISOR = 3,
};

typedef struct {
    ratio_t left, right;
    length_t range;
} heard_t;

static heard_t hear_at(gap_t gap, speed_t speed)
{
    const length_t range = min32(abs32(gap.along), 2 * EARSHOT);
    const ratio_t nearness =
        gap.parted ? 0 : fixed_share(EARSHOT - range - abs32(gap.across), EARSHOT);
    const ratio_t level =
        fixed_mul(fixed_mul(nearness, nearness), fixed_share(speed, KMH(100)) / 3);
    const loudness_t placed =
        loudness_of((ramp_t){level, level}, clamp32(gap.across / 4, -PERCENT(90), PERCENT(90)));
    return (heard_t){placed.left.from, placed.right.from, range};
}

static heard_t hear(const setup_t *setup, const body_t *listener, const body_t *source)
{
    return hear_at(course_gap(setup, listener, source), source->speed);
}

static heard_t hear_rival(const sound_spec_t *spec, const state_t *state, int32_t car)
{
    return hear_at(geometry_of(spec->setup->event.simulation)->car_gap(state, spec->car, car),
                   race_motion(state, spec->setup, car).speed);
}

/* Away from a road a car has no odometer, so it is heard by its engine. */
static void add_rival_engine(sound_list_t *list, const sound_spec_t *spec, int32_t car)
{
    const heard_t from = hear_rival(spec, spec->before, car);
    const heard_t to = hear_rival(spec, spec->after, car);
    const uint32_t crank = (uint32_t)spec->before->cars[car].drivetrain.crank;
    const uint32_t turned =
        ((uint32_t)spec->after->cars[car].drivetrain.crank - crank) % CRANK_PERIOD;
    const tone_t tone = {crank * (CYCLE / ONE), turned * (CYCLE / ONE), 5, 2, {ONE / 2, ONE / 2}};
    const loudness_t loudness = {.left = {from.left, to.left}, .right = {from.right, to.right}};
    sound_list_add_tone(list, PART_TRAFFIC, &tone, &loudness);
}

static void add_vehicle(sound_list_t *list, const sound_spec_t *spec, const body_t *before,
                        const body_t *after, uint32_t harmonic)
{
    const heard_t from = hear(spec->setup, &spec->before->road.cars[spec->car].body, before);
    const heard_t to = hear(spec->setup, &spec->after->road.cars[spec->car].body, after);
    const length_t delay = from.range / DOPPLER_DIVISOR;
    const length_t hummed =
        course_gap(spec->setup, before, after).along + delay - to.range / DOPPLER_DIVISOR;
    const wave_phase_t phase = (uint32_t)(before->distance - delay) * (CYCLE / WAVELENGTH);
    const wave_phase_t pitch = (uint32_t)clamp32(hummed, 0, SEGMENT_LENGTH) * (CYCLE / WAVELENGTH);
    const tone_t tone = {phase, pitch, harmonic, 2, {ONE / 2, ONE / 2}};
    const loudness_t loudness = {.left = {from.left, to.left}, .right = {from.right, to.right}};
    sound_list_add_tone(list, PART_TRAFFIC, &tone, &loudness);
}

void sound_add_other_vehicles(sound_list_t *list, const sound_spec_t *spec)
{
    static const uint8_t harmonics[VEHICLE_COUNT] = {[VEHICLE_SALOON] = 7,
                                                     [VEHICLE_HATCH] = 9,
                                                     [VEHICLE_PICKUP] = 5,
                                                     [VEHICLE_VAN] = 5,
                                                     [VEHICLE_TRUCK] = 3};
    enum { RIVAL_HARMONIC = 9 };
    const road_state_t *before = &spec->before->road;
    const road_state_t *after = &spec->after->road;
    for (int32_t car = 0; car < spec->setup->event.cars; car++) {
        if (car != spec->car && !simulation_of(spec->setup->event.simulation)->has_traffic)
            add_rival_engine(list, spec, car);
        else if (car != spec->car)
            add_vehicle(list, spec, &before->cars[car].body, &after->cars[car].body,
                        RIVAL_HARMONIC);
    }
    for (int32_t slot = 0; slot < spec->setup->event.traffic_most; slot++) {
        const number_t vehicle = before->traffic[slot].plan.vehicle;
        if (vehicle != VEHICLE_NONE && after->traffic[slot].plan.vehicle == vehicle)
            add_vehicle(list, spec, &before->traffic[slot].body, &after->traffic[slot].body,
                        harmonics[vehicle]);
    }
}
