#include "engine/state/drivetrain.h"

enum {
    IDLE_REVS = PERCENT(12),
    LAUNCH_REVS = PERCENT(55), /* the clutch slips up to here in first gear */
    PEAK_REVS = PERCENT(75),
    UPSHIFT_REVS = PERCENT(96),
    DOWNSHIFT_REVS = PERCENT(80), /* as they would be in the lower gear */
    MANUAL_SHIFT_TICKS = 5,
    AUTOMATIC_SHIFT_TICKS = 10, /* slower, so that shifting by hand can win time */
    ENGINE_BRAKING = MPS2(3),
    OVERREV_BRAKING = MPS2(9),
};

static ratio_t torque_at(ratio_t revs)
{
    if (revs < PEAK_REVS)
        return PERCENT(25) + revs;
    return ONE - (revs - PEAK_REVS) / 2;
}

static int32_t wanted_shift(const car_t *car, const entrant_t *entrant, speed_t speed,
                            number_t pressed)
{
    const number_t gear = car->drivetrain.gear;
    if (entrant->trim.manual)
        return ((pressed & BUTTON_SHIFT_UP) != 0) - ((pressed & BUTTON_SHIFT_DOWN) != 0);
    if (car->drivetrain.shift_wait > 0)
        return 0;
    if (speed >= fixed_mul(entrant->gears[gear - 1].top_speed, UPSHIFT_REVS))
        return 1;
    if (gear > 1 && speed < fixed_mul(entrant->gears[gear - 2].top_speed, DOWNSHIFT_REVS))
        return -1;
    return 0;
}

/* At the limit an engine goes through one cycle a tick, which is 7200 rpm. */
static void set_revs(drivetrain_t *drivetrain, ratio_t revs)
{
    drivetrain->revs = revs;
    drivetrain->crank = (drivetrain->crank + revs) & (CRANK_PERIOD - 1);
}

void drivetrain_idle(car_t *car)
{
    const ratio_t wanted = max32(IDLE_REVS, input_pedal_share(car->controls.throttle));
    set_revs(&car->drivetrain, fixed_ease(car->drivetrain.revs, wanted, PERCENT(8)));
    car->drivetrain.gear = 1;
    car->drivetrain.shift_wait = 0;
}

accel_t drivetrain_drive(car_t *car, const entrant_t *entrant, speed_t speed, number_t pressed)
{
    drivetrain_t *drivetrain = &car->drivetrain;
    const number_t selected = clamp32(drivetrain->gear + wanted_shift(car, entrant, speed, pressed),
                                      1, entrant->chassis.gear_count);
    if (selected != drivetrain->gear) {
        drivetrain->gear = selected;
        drivetrain->shift_wait = entrant->trim.manual ? MANUAL_SHIFT_TICKS : AUTOMATIC_SHIFT_TICKS;
    }

    const gear_t *gear = &entrant->gears[selected - 1];
    const ratio_t throttle = input_pedal_share(car->controls.throttle);
    const ratio_t lowest = selected == 1 ? fixed_mix(IDLE_REVS, LAUNCH_REVS, throttle) : IDLE_REVS;
    const ratio_t revs = max32(lowest, fixed_share(speed, gear->top_speed));
    set_revs(drivetrain, fixed_approach(drivetrain->revs, revs, PERCENT(4)));

    if (drivetrain->shift_wait > 0) {
        drivetrain->shift_wait--;
        return 0;
    }
    if (speed > gear->top_speed + KMH(2))
        return -OVERREV_BRAKING;
    return fixed_mix(-ENGINE_BRAKING, fixed_mul(gear->pull, torque_at(revs)), throttle);
}
