/* Knocks, spins and tumbles, and the recovery that follows them. */
#include "engine/road/handling.h"

enum { RECOVERY_SPEED = KMH(60) };

ticks_t incident_duration(number_t incident)
{
    static const uint8_t durations[INCIDENT_COUNT] = {[INCIDENT_KNOCK] = 24,
                                                      [INCIDENT_SPIN] = 80,
                                                      [INCIDENT_TUMBLE] = 130,
                                                      [INCIDENT_RECOVERY] = 45};
    return durations[incident];
}

void incident_begin(road_car_t *car, number_t incident, int32_t side)
{
    car->handling.incident = incident;
    car->handling.incident_age = 0;
    car->handling.incident_side = side;
    if (incident == INCIDENT_KNOCK || incident == INCIDENT_RECOVERY)
        car->body.speed = 0;
    car->body.side_speed = toward(side, car->body.speed / 8);
}

static bool is_safely_placed(const body_t *body, const cross_section_t *road)
{
    return abs32(handling_safe_offset(body, road) - body->offset) < METRE;
}

void incident_step(road_car_t *car, const cross_section_t *road)
{
    body_t *body = &car->body;
    handling_t *handling = &car->handling;
    const bool is_recovery = handling->incident == INCIDENT_RECOVERY;
    handling->lock = fixed_ease(handling->lock, 0, PERCENT(10));
    handling->slide =
        fixed_approach(handling->slide, handling->incident == INCIDENT_SPIN ? ONE : 0, ONE / 12);
    handling->dust =
        fixed_approach(handling->dust, handling->incident == INCIDENT_TUMBLE ? ONE : 0, ONE / 12);
    body->speed = fixed_ease(body->speed, 0, PERCENT(3));
    body->side_speed = is_recovery ? clamp32((handling_safe_offset(body, road) - body->offset) / 8,
                                             -RECOVERY_SPEED, RECOVERY_SPEED)
                                   : fixed_ease(body->side_speed, 0, PERCENT(3));

    handling->incident_age = min32(handling->incident_age + 1, MAX_INCIDENT_TICKS);
    if (handling->incident_age < incident_duration(handling->incident))
        return;
    if (is_safely_placed(body, road) && (is_recovery || handling->incident == INCIDENT_SPIN)) {
        handling->incident = INCIDENT_NONE;
        handling->incident_age = 0;
    } else if (!is_recovery) {
        incident_begin(car, INCIDENT_RECOVERY, handling->incident_side);
    }
}
