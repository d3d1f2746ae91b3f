/* Where all the controls of a pad or a wheel are. */
#ifndef ENGINE_DRIVERS_DEVICE_READING_H
#define ENGINE_DRIVERS_DEVICE_READING_H

#include "engine/drivers/controls.h"

enum { MAX_DEVICE_AXES = 32, MAX_DEVICE_BUTTONS = 256, MAX_DEVICE_HATS = 8 };

/* What the device lacks reads 0. */
typedef struct {
    bool is_pad; /* its controls are numbered as a pad's are named */
    int32_t axes[MAX_DEVICE_AXES], buttons[MAX_DEVICE_BUTTONS], hats[MAX_DEVICE_HATS];
} device_reading_t;

#endif
