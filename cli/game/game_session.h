/* What every screen shares: the window, sound, controls and display settings. */
#ifndef CLI_GAME_GAME_SESSION_H
#define CLI_GAME_GAME_SESSION_H

#include "cli/game/viewport.h"
#include "cli/options/options.h"
#include "formats/settings/settings_file.h"
#include "lib/clock/pace.h"
#include "lib/render/overlay.h"
#include "ports/pc/platform/speaker.h"
#include "ports/pc/platform/window.h"

typedef struct {
    settings_t settings;
    window_t *window;
    keyboard_t keyboard;
    pads_t *pads;
    speaker_t speaker;
    int32_t tune;
    viewport_t viewport;
    overlay_t overlay; /* what is added to it shows in the next frame */
    bool is_closed;    /* by the user, a signal or a fault */
    fault_t *fault;

    bool wants_screenshot; /* of the next frame */
    double counted_s, notice_end_s;
    int32_t frames_counted, frames_per_second;
    char notice[HUD_TEXT_BYTES];
} game_session_t;

/* Returns NULL if there can be no window; `advice` then ends the message. */
game_session_t *game_session_open(const arguments_t *arguments, const char *advice, fault_t *fault);
void game_session_close(game_session_t *game);

/* Returns false when there are no more for now. It has already handled those that change only how
 * things are shown. A held key repeats only what moves a cursor. */
bool game_session_next_event(game_session_t *game, input_event_t *event);

/* Shows a line for a moment. */
void game_session_notify(game_session_t *game, const char *format, ...) PRINTF_LIKE(2, 3);

/* Draws a frame, as viewport_draw does, and the overlay, and waits for the display. */
void game_session_show(game_session_t *game, const frame_spec_t *spec, bool is_exact);

/* The input of a car's next tick, from the person who drives it, who also gets force feedback. */
input_t game_session_drive(game_session_t *game, controls_t *controls, const setup_t *setup,
                           const state_t *state, int32_t car);

/* For while nobody drives: stops the sound and the rumble, and discards pending key presses. */
void game_session_idle(game_session_t *game);

/* Splits the picture, the sound and the controls between two players, or joins them again. */
void game_session_split(game_session_t *game, bool is_split);

#endif
