/* The sizes and habits of everything on the road. */
#ifndef ENGINE_ROAD_VEHICLE_SPECS_H
#define ENGINE_ROAD_VEHICLE_SPECS_H

#include "engine/state/road_state.h"

enum { CAR_HALF_WIDTH = CENTIMETRES(100), CAR_HALF_LENGTH = CENTIMETRES(220) };

typedef struct {
    length_t half_width, half_length;
    kilos_t mass;
    speed_t slowest, fastest; /* cruising */
} vehicle_t;

static inline const vehicle_t *vehicle_of(const traffic_t *traffic)
{
    static const vehicle_t vehicles[VEHICLE_COUNT] = {
        [VEHICLE_SALOON] = {CENTIMETRES(95), CENTIMETRES(230), 1500, KMH(170), KMH(215)},
        [VEHICLE_HATCH] = {CENTIMETRES(88), CENTIMETRES(190), 1000, KMH(160), KMH(200)},
        [VEHICLE_PICKUP] = {CENTIMETRES(100), CENTIMETRES(250), 2000, KMH(155), KMH(190)},
        [VEHICLE_VAN] = {CENTIMETRES(105), CENTIMETRES(250), 2600, KMH(150), KMH(180)},
        [VEHICLE_TRUCK] = {CENTIMETRES(130), CENTIMETRES(480), 12000, KMH(140), KMH(165)},
    };
    return &vehicles[traffic->plan.vehicle];
}

#endif
