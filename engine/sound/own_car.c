#include "engine/race/race.h"
#include "engine/sound/sources.h"

/* How loud each of a car's sounds is in one state. */
typedef struct {
    ratio_t engine, rasp, wind, skid, rumble, impact;
} levels_t;

static ratio_t impact_level(ticks_t bump_tick, const handling_t *handling, ticks_t tick)
{
    enum { RING_TICKS = 24, BOUNCE_TICKS = 40 };
    const ratio_t bump =
        bump_tick == 0 ? 0 : ramp_dying(ONE, PERCENT(82), tick - bump_tick, RING_TICKS).from;
    if (handling->incident != INCIDENT_TUMBLE)
        return bump;
    const ticks_t age = handling->incident_age;
    const ratio_t peak = ONE - age * (ONE / 256);
    return max32(bump, ramp_dying(peak, PERCENT(90), age % BOUNCE_TICKS, BOUNCE_TICKS).from);
}

static levels_t levels_of(const state_t *state, const setup_t *setup, int32_t index)
{
    const car_t *car = &state->cars[index];
    const motion_t motion = race_motion(state, setup, index);
    /* The note drops away during a shift, as the driver lifts. */
    const ratio_t load =
        car->drivetrain.shift_wait > 0 ? 0 : input_pedal_share(car->controls.throttle);
    const ratio_t pace = fixed_share(motion.speed, KMH(300));
    const ratio_t moving = min32(ONE, 4 * pace);
    const ratio_t braking =
        !motion.can_skid ? 0 : max32(0, input_pedal_share(car->controls.brake) - PERCENT(70));
    return (levels_t){
        .engine = PERCENT(14) + fixed_mul(PERCENT(10), load) +
                  fixed_mul(PERCENT(6), car->drivetrain.revs),
        .rasp = PERCENT(22) + fixed_mul(PERCENT(40), load),
        .wind = fixed_mul(fixed_mul(PERCENT(7), pace), pace),
        .skid = fixed_mul(fixed_mul(max32(motion.slide, braking), moving), (ONE - motion.dust) / 7),
        .rumble = fixed_mul(PERCENT(55), motion.dust),
        .impact =
            impact_level(motion.bump_tick, &state->road.cars[index].handling, state->race.tick),
    };
}

static uint32_t cylinders_of(number_t body)
{
    if (body == ART_WEDGE)
        return 10;
    return body == ART_FASTBACK ? 4 : 6;
}

static void add_engine(sound_list_t *list, const sound_spec_t *spec, const levels_t *from,
                       const levels_t *to)
{
    const uint32_t cylinders = cylinders_of(spec->setup->entrants[spec->car].trim.body);
    const uint32_t crank = (uint32_t)spec->before->cars[spec->car].drivetrain.crank;
    const uint32_t turned =
        ((uint32_t)spec->after->cars[spec->car].drivetrain.crank - crank) % CRANK_PERIOD;
    /* The firing note, roughened once a cycle; and half of it, for body. */
    tone_t tone = {
        crank * (CYCLE / ONE), turned * (CYCLE / ONE), cylinders, 1, {from->rasp, to->rasp}};
    const loudness_t loudness = loudness_of((ramp_t){from->engine, to->engine}, 0);
    sound_list_add_tone(list, PART_ENGINE, &tone, &loudness);
    tone.carrier = tone.modulator = cylinders / 2;
    sound_list_add_tone(list, PART_ENGINE, &tone, &loudness);
}

static void add_noise(sound_list_t *list, int32_t points, ratio_t from, ratio_t to)
{
    const loudness_t loudness = loudness_of((ramp_t){from, to}, 0);
    sound_list_add_noise(list, PART_ROAR, points, &loudness);
}

/* Two wavering tones a little apart, one for each side of the car. */
static void add_skid(sound_list_t *list, ramp_t level)
{
    for (int32_t side = -1; side <= 1; side += 2) {
        tone_t tone = tone_steady(list, HERTZ(side < 0 ? 23 : 29));
        tone.carrier = side < 0 ? 43 : 40;
        tone.modulation = (ramp_t){PERCENT(70), PERCENT(70)};
        const loudness_t loudness = loudness_of(level, toward(side, ONE / 2));
        sound_list_add_tone(list, PART_TYRES, &tone, &loudness);
    }
}

void sound_add_own_car(sound_list_t *list, const sound_spec_t *spec)
{
    const levels_t from = levels_of(spec->before, spec->setup, spec->car);
    const levels_t to = levels_of(spec->after, spec->setup, spec->car);
    add_engine(list, spec, &from, &to);
    add_skid(list, (ramp_t){from.skid, to.skid});
    add_noise(list, 40, from.wind + from.skid / 2, to.wind + to.skid / 2);
    add_noise(list, 5, from.rumble + from.impact, to.rumble + to.impact);
    add_noise(list, 70, from.rumble / 8 + from.impact / 2, to.rumble / 8 + to.impact / 2);
}
