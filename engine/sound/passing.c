/* Rivals and traffic, heard from the followed car. */
#include "engine/road/course.h"
#include "engine/sound/parts.h"

enum {
    /* Less than the distance behind at which traffic leaves the race, so that it fades first. */
    EARSHOT = 32 * METRE,
    /* A vehicle hums one cycle in this much road. It divides a segment, so a new stage is
     * no jolt. */
    WAVELENGTH = 2 * METRE,
    /* The speed of sound, in wavelengths for each of the hum's cycles. It sets the
     * Doppler shift. */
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

static heard_t hear_in_world(const stunt_car_t *listener, const stunt_car_t *source)
{
    const vector_t gap =
        vector_limit(vector_sub(stunt_place(source), stunt_place(listener)), 2 * EARSHOT);
    return hear_at((gap_t){.along = vector_length(gap),
                           .across = vector_dot(gap, basis_of(stunt_gaze(listener)).right) / 2},
                   source->ride.speed);
}

/* On a stunt track a car has no odometer, so it is heard by its engine. */
static void add_stunt_rival(score_t *score, const hearing_t *hearing, int32_t car)
{
    const heard_t from = hear_in_world(&hearing->before->stunt.cars[hearing->car],
                                       &hearing->before->stunt.cars[car]);
    const heard_t to =
        hear_in_world(&hearing->after->stunt.cars[hearing->car], &hearing->after->stunt.cars[car]);
    const uint32_t crank = (uint32_t)hearing->before->cars[car].drivetrain.crank;
    const uint32_t turned =
        ((uint32_t)hearing->after->cars[car].drivetrain.crank - crank) % CRANK_PERIOD;
    const tone_t tone = {crank * (CYCLE / ONE), turned * (CYCLE / ONE), 5, 2, {ONE / 2, ONE / 2}};
    score_add_tone(score, PART_TRAFFIC, &tone,
                   &(loudness_t){.left = {from.left, to.left}, .right = {from.right, to.right}});
}

static void add_vehicle(score_t *score, const hearing_t *hearing, const body_t *before,
                        const body_t *after, uint32_t harmonic)
{
    const heard_t from =
        hear(hearing->setup, &hearing->before->road.cars[hearing->car].body, before);
    const heard_t to = hear(hearing->setup, &hearing->after->road.cars[hearing->car].body, after);
    const length_t delay = from.range / DOPPLER_DIVISOR;
    const length_t hummed =
        course_gap(hearing->setup, before, after).along + delay - to.range / DOPPLER_DIVISOR;
    const tone_t tone = {(uint32_t)(before->distance - delay) * (CYCLE / WAVELENGTH),
                         (uint32_t)clamp32(hummed, 0, SEGMENT_LENGTH) * (CYCLE / WAVELENGTH),
                         harmonic,
                         2,
                         {ONE / 2, ONE / 2}};
    const loudness_t loudness = {.left = {from.left, to.left}, .right = {from.right, to.right}};
    score_add_tone(score, PART_TRAFFIC, &tone, &loudness);
}

void sound_add_other_vehicles(score_t *score, const hearing_t *hearing)
{
    static const uint8_t harmonics[VEHICLE_COUNT] = {[VEHICLE_SALOON] = 7,
                                                     [VEHICLE_HATCH] = 9,
                                                     [VEHICLE_PICKUP] = 5,
                                                     [VEHICLE_VAN] = 5,
                                                     [VEHICLE_TRUCK] = 3};
    enum { RIVAL_HARMONIC = 9 };
    const road_state_t *before = &hearing->before->road;
    const road_state_t *after = &hearing->after->road;
    for (int32_t car = 0; car < hearing->setup->event.cars; car++) {
        if (car != hearing->car && setup_is_stunt(hearing->setup))
            add_stunt_rival(score, hearing, car);
        else if (car != hearing->car)
            add_vehicle(score, hearing, &before->cars[car].body, &after->cars[car].body,
                        RIVAL_HARMONIC);
    }
    for (int32_t slot = 0; slot < hearing->setup->event.traffic_most; slot++) {
        const number_t vehicle = before->traffic[slot].plan.vehicle;
        if (vehicle != VEHICLE_NONE && after->traffic[slot].plan.vehicle == vehicle)
            add_vehicle(score, hearing, &before->traffic[slot].body, &after->traffic[slot].body,
                        harmonics[vehicle]);
    }
}
