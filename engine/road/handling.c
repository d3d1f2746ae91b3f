#include "engine/road/handling.h"

#include "engine/road/vehicle_specs.h"
#include "engine/state/drivetrain.h"

enum {
    GRAVITY = MPS2(10),
    AIR_DRAG = MPS2(1), /* at 216 km/h, where a speed_t is ONE */
    SLIDE_DRAG = MPS2(7),
    OFF_ROAD_DRAG = MPS2(9), /* for each side of the car */
    PULL_UP_BRAKING = MPS2(26),

    GRIP_LOST_BRAKING = PERCENT(35),
    GRIP_LOST_PER_SIDE_OFF = PERCENT(15),
    /* A slide runs wide under power and tucks in without it, so the throttle steers. */
    SLIDE_STEERING_ON_POWER = PERCENT(80),
    SLIDE_STEERING_OFF_POWER = PERCENT(115),
    RESPONSE_GRIPPING = PERCENT(20),
    RESPONSE_SLIDING = PERCENT(9),
};

static number_t sides_off_road(const body_t *body, const cross_section_t *road)
{
    const length_t past_kerb =
        abs32(abs32(body->offset) - road->split) - road->half_width - GRIPPING_KERB;
    return (past_kerb > -CAR_HALF_WIDTH / 2) + (past_kerb > CAR_HALF_WIDTH / 2);
}

static ratio_t wanted_slide(const road_car_t *car, const input_t *controls,
                            const chassis_t *chassis, ratio_t demand)
{
    const ratio_t lost = fixed_mul(GRIP_LOST_BRAKING, input_pedal_share(controls->brake)) +
                         mul16(GRIP_LOST_PER_SIDE_OFF, car->handling.sides_off);
    const ratio_t load = fixed_mul(abs32(demand), car->body.speed);
    return clamp32(2 * (load - fixed_mul(chassis->grip, ONE - lost)), 0, ONE);
}

static void steer(road_car_t *car, const input_t *controls, const chassis_t *chassis,
                  const cross_section_t *road)
{
    body_t *body = &car->body;
    handling_t *handling = &car->handling;
    handling->lock =
        fixed_ease(handling->lock, mul16(controls->steer, ONE / STEER_MAX), PERCENT(30));
    const ratio_t demand = fixed_mul(handling->lock, handling_authority(body->speed));
    handling->slide =
        fixed_approach(handling->slide, wanted_slide(car, controls, chassis, demand), ONE / 24);

    const ratio_t in_slide = fixed_mix(SLIDE_STEERING_OFF_POWER, SLIDE_STEERING_ON_POWER,
                                       input_pedal_share(controls->throttle));
    const speed_t steered =
        fixed_mul(fixed_mul(chassis->steering, demand), fixed_mix(ONE, in_slide, handling->slide));
    const speed_t wanted = clamp32(steered - handling_bend_push(road->curvature, body->speed),
                                   -MAX_SIDE_SPEED, MAX_SIDE_SPEED);
    body->side_speed = fixed_ease(body->side_speed, wanted,
                                  fixed_mix(RESPONSE_GRIPPING, RESPONSE_SLIDING, handling->slide));
}

static accel_t off_road_drag(const road_car_t *car, const chassis_t *chassis, accel_t pull)
{
    const number_t sides_off = car->handling.sides_off;
    const speed_t limit = sides_off == 1 ? 2 * chassis->off_road_speed : chassis->off_road_speed;
    if (sides_off == 0 || car->body.speed <= limit)
        return 0;
    return max32(pull, 0) + mul16(OFF_ROAD_DRAG, sides_off);
}

static void settle_dust(road_car_t *car)
{
    const ratio_t wanted = car->handling.sides_off > 0 ? min32(ONE, 3 * car->body.speed) : 0;
    car->handling.dust = fixed_approach(car->handling.dust, wanted, ONE / 16);
}

void handling_step(road_car_t *car, const car_t *driver, const entrant_t *entrant,
                   const cross_section_t *road, accel_t pull)
{
    const input_t *controls = &driver->controls;
    const chassis_t *chassis = &entrant->chassis;
    body_t *body = &car->body;
    car->handling.sides_off = sides_off_road(body, road);
    settle_dust(car);
    steer(car, controls, chassis, road);

    const ratio_t brake = input_pedal_share(controls->brake);
    /* The brakes always win, even against the strongest engine. */
    const accel_t driven = pull > 0 ? fixed_mul(pull, ONE - brake) : pull;
    const accel_t held_back = fixed_mul(chassis->brakes, brake) +
                              fixed_mul(fixed_mul(AIR_DRAG, body->speed), body->speed) +
                              fixed_mul(SLIDE_DRAG, car->handling.slide) +
                              fixed_mul(GRAVITY, road->slope) + off_road_drag(car, chassis, driven);
    body->speed = clamp32(body->speed + (driven - held_back) / ACCELS_PER_SPEED, 0,
                          max32(body->speed, drivetrain_limit(driver, entrant)));
}

length_t handling_safe_offset(const body_t *body, const cross_section_t *road)
{
    const length_t middle = toward(side_of(body->offset), road->split);
    const length_t room = course_lane_offset(road, 1);
    return clamp32(body->offset, middle - room, middle + room);
}

void handling_pull_up(road_car_t *car, const cross_section_t *road)
{
    body_t *body = &car->body;
    const speed_t limit = body->speed / 4;
    body->speed = max32(0, body->speed - PULL_UP_BRAKING / ACCELS_PER_SPEED);
    body->side_speed =
        clamp32((handling_safe_offset(body, road) - body->offset) / 16, -limit, limit);
    car->handling.lock = fixed_ease(car->handling.lock, 0, PERCENT(10));
    car->handling.slide = fixed_approach(car->handling.slide, 0, ONE / 24);
    car->handling.sides_off = sides_off_road(body, road);
    settle_dust(car);
}
