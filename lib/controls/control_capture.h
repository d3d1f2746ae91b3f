/* Finds which control of a device a person works, and how far it goes. */
#ifndef LIB_CONTROLS_CONTROL_CAPTURE_H
#define LIB_CONTROLS_CONTROL_CAPTURE_H

#include "engine/drivers/device_reading.h"

/* Set `rest` and `steers`, and zero the others. */
typedef struct {
    device_reading_t rest;
    bool steers;    /* a wheel then keeps its whole half, since steering_range shortens that */
    control_t held; /* what has been worked and not yet let go */
    ratio_t travel; /* of that, as a share of the most that it could have */
} control_capture_t;

/* Returns true once a control has been worked and let go. It is then as a settings file can say. */
bool control_capture_update(control_capture_t *capture, const device_reading_t *reading,
                            control_t *control);

#endif
