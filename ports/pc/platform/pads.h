/* Pads, wheels, pedals and gear levers, through SDL2. They can come and go at any time. */
#ifndef PORTS_PC_PLATFORM_PADS_H
#define PORTS_PC_PLATFORM_PADS_H

#include "engine/drivers/controls.h"
#include "engine/drivers/device_reading.h"
#include "engine/drivers/force_feedback.h"

typedef struct pads pads_t;

/* The bindings for a device, which must outlive it. `is_pad` if its controls have names. */
typedef const bindings_t *bindings_chooser_t(void *context, const char *name, bool is_pad);

/* Returns why there can be none, or NULL. Close them either way. */
const char *pads_open(pads_t **opened, bindings_chooser_t *choose, void *context);
void pads_close(pads_t *pads);

/* Opens devices that have been plugged in. Returns whether one has been unplugged. */
bool pads_refresh(pads_t *pads);

/* In place of a seat: every device, as when one person has them all. */
enum { EVERY_SEAT = -1 };

/* Devices that name no player take turns, and the last to come is the second player's. */
void pads_read(const pads_t *pads, int32_t seat, control_state_t *controls);

/* Force feedback or rumble. It expires unless it is renewed, so that a stall cannot leave a wheel
 * pulling. */
void pads_send_feedback(pads_t *pads, int32_t seat, const feedback_t *feedback);

/* Waits a moment for a device to come or a control to move, and says so as a settings file would.
 * `text` is left empty if nothing happened. */
void pads_watch(pads_t *pads, char *text, size_t capacity);

/* A device that is plugged in. It lasts until pads_refresh. */
typedef struct {
    int32_t id; /* which no other device has had */
    bool is_pad;
    const char *name;
    const bindings_t *bindings;
} device_info_t;

enum { MAX_DEVICES = 16 };

/* Returns how many there are at a seat. */
size_t pads_list(const pads_t *pads, int32_t seat, device_info_t devices[MAX_DEVICES]);

/* Returns false if it has been unplugged. */
bool pads_read_device(pads_t *pads, int32_t id, device_reading_t *reading);

/* Asks again for each device's bindings. */
void pads_choose_bindings(pads_t *pads);

#endif
