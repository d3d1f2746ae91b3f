/* What a person races or watches with: a window, sound and controls, and how things are shown. */
#ifndef CLI_WINDOW_CABINET_H
#define CLI_WINDOW_CABINET_H

#include "cli/common/easel.h"
#include "cli/common/overlay.h"
#include "cli/common/progress.h"
#include "formats/content/settings_file.h"
#include "ports/pc/platform/speaker.h"
#include "ports/pc/platform/window.h"

typedef struct {
    settings_t settings;
    window_t *window;
    pads_t *pads;
    speaker_t speaker;
    int32_t tune;
    easel_t easel;
    overlay_t overlay; /* what is added to it shows in the next frame */
    bool is_closed;    /* by the user, a signal or a fault */
    fault_t *fault;

    bool wants_screenshot;       /* of the next frame */
    double due_s[MACHINE_COUNT]; /* each panel's next picture */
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

/* Draws a shot and the overlay, and waits for the display. A console draws no more often than it
 * could, unless the shot `is_exact`. */
void cabinet_show(cabinet_t *cabinet, const shot_t *shot, bool is_exact);

/* Call it before a setup that has been shown is released, since consoles keep parts of it. */
void cabinet_forget(cabinet_t *cabinet);

#endif
