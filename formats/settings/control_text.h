/* How a settings file spells a control. */
#ifndef FORMATS_SETTINGS_CONTROL_TEXT_H
#define FORMATS_SETTINGS_CONTROL_TEXT_H

#include "engine/drivers/controls.h"

enum { MAX_CONTROL_BYTES = 40, LEAST_TRAVEL_PERCENT = 10 };

typedef enum {
    DEVICE_KEYS,
    DEVICE_SECOND_KEYS,
    DEVICE_PAD,
    DEVICE_WHEEL,
    DEVICE_NAMED
} device_kind_t;

typedef struct {
    char text[MAX_CONTROL_BYTES + 1];
} control_text_t;

/* The platform's number for a key, or for a pad's button or axis; or -1. */
typedef int32_t control_finder_t(control_kind_t kind, const char *name);

/* The reverse. */
typedef control_text_t control_namer_t(control_kind_t kind, int32_t index);

/* `text` has at most MAX_CONTROL_BYTES. */
bool control_parse(control_t *control, const char *text, device_kind_t kind,
                   control_finder_t *find);

/* An axis's ends are rounded to whole percentages. */
control_text_t control_format(const control_t *control, control_namer_t *name);

/* An axis reads from -100 to 100 percent. */
int32_t axis_reading_of(int32_t percent);
int32_t axis_percent_of(int32_t reading);

#endif
