/* Knocks, spins and tumbles, and the recovery that follows them. The controls do
 * nothing meanwhile. */
#ifndef ENGINE_ROAD_INCIDENT_H
#define ENGINE_ROAD_INCIDENT_H

#include "engine/road/course.h"

ticks_t incident_duration(number_t incident);

/* `side` is the way that the car is thrown. */
void incident_begin(road_car_t *car, number_t incident, int32_t side);

/* Sets the speeds of a car in an incident for one tick. */
void incident_step(road_car_t *car, const cross_section_t *road);

#endif
