/* Pads, wheels, pedals and gear levers, through SDL2. They can come and go at any time. */
#ifndef PORTS_PC_PLATFORM_PADS_H
#define PORTS_PC_PLATFORM_PADS_H

#include "engine/drivers/controls.h"
#include "engine/drivers/force_feedback.h"

typedef struct pads pads_t;

/* The bindings for a device, which must outlive it. `is_pad` if its controls have names. */
typedef const bindings_t *bindings_chooser_t(const void *context, const char *name, bool is_pad);

/* Returns why there can be none, or NULL. Close them either way. */
const char *pads_open(pads_t **opened, bindings_chooser_t *choose, const void *context);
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

/* As in settings_file.h. */
int32_t pads_find_control(control_kind_t kind, const char *name);

#endif
