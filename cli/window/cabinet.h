/* What a person races or watches with: a window, sound and controls, and how things are shown. */
#ifndef CLI_WINDOW_CABINET_H
#define CLI_WINDOW_CABINET_H

#include "cli/common/overlay.h"
#include "cli/common/progress.h"
#include "cli/window/screen.h"
#include "formats/content/settings_file.h"
#include "ports/pc/platform/speaker.h"
#include "ports/pc/platform/window.h"

typedef struct {
    settings_t settings;
    window_t *window;
    keyboard_t keyboard;
    pads_t *pads;
    speaker_t speaker;
    int32_t tune;
    screen_t screen;
    overlay_t overlay; /* what is added to it shows in the next frame */
    bool is_closed;    /* by the user, a signal or a fault */
    fault_t *fault;

    bool wants_screenshot; /* of the next frame */
    double counted_s, notice_end_s;
    int32_t frames_counted, frames_per_second;
    char notice[HUD_TEXT_BYTES];
} cabinet_t;

/* Returns NULL if there can be no window; `advice` then ends the message. */
cabinet_t *cabinet_open(const arguments_t *arguments, const char *advice, fault_t *fault);
void cabinet_close(cabinet_t *cabinet);

/* Returns false when there are no more for now. It has already seen to those that change only how
 * things are shown. A held key repeats only what moves a cursor. */
bool cabinet_next_deed(cabinet_t *cabinet, deed_t *deed);

/* Shows a line for a moment. */
void cabinet_notify(cabinet_t *cabinet, const char *format, ...) PRINTF_LIKE(2, 3);

/* Draws a shot, as screen_draw does, and the overlay, and waits for the display. */
void cabinet_show(cabinet_t *cabinet, const shot_t *shot, bool is_exact);

/* The input of a car's next tick, from the person who drives it, who also feels its last. */
input_t cabinet_drive(cabinet_t *cabinet, controls_t *controls, const setup_t *setup,
                      const state_t *state, int32_t car);

/* For while nobody drives: it stills the sound and the pads, and forgets what has been tapped. */
void cabinet_rest(cabinet_t *cabinet);

/* Gives two players each their half of the picture, the sound and the controls; or takes
 * it back. */
void cabinet_split(cabinet_t *cabinet, bool is_split);

#endif
