/* The parts that vehicles are made of. Each is symmetric about X = 0. */
#ifndef ENGINE_ART_STUDIO_VEHICLE_PARTS_H
#define ENGINE_ART_STUDIO_VEHICLE_PARTS_H

#include "engine/art/studio/models.h"

/* A cross-section of a body: upright from `floor` to `waist`, then rounding in to `top`. */
typedef struct {
    int32_t z, half_width, floor, waist, top;
} rib_t;

/* Ribs run from tail to nose. `stripe` is the finish of two bands along the top. */
void vehicle_add_body(sculpt_model_t *m, finish_t stripe, const rib_t ribs[], int32_t count);

/* Painted pillars and roof around glass. Each rectangle's `left` is taken from its `right`. */
void vehicle_add_cabin(sculpt_model_t *m, level_rect_t sill, level_rect_t roof);

void vehicle_add_axle(sculpt_model_t *m, int32_t z, int32_t outer_x, int32_t radius,
                      int32_t tyre_width);

/* A pair of brake lights with an amber one outside each, given by the right one's lower left. */
void vehicle_add_tail_lights(sculpt_model_t *m, vector_t lower_left, int32_t width, int32_t height);

/* Headlamps with a grille between them, and a strip below. */
void vehicle_add_front(sculpt_model_t *m, vector_t lower_right, int32_t height);

/* A bumper with a number plate above it, on a tail at `z`. */
void vehicle_add_bumper(sculpt_model_t *m, colour_t colour, int32_t z, int32_t y,
                        int32_t half_width);

#endif
