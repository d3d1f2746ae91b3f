/* What every screen shares: the window, sound, controls and display settings. */
#ifndef CLI_GAME_GAME_SESSION_H
#define CLI_GAME_GAME_SESSION_H

#include "cli/game/help.h"
#include "cli/options/options.h"
#include "formats/settings/settings_file.h"
#include "lib/clock/pace.h"
#include "lib/render/overlay.h"
#include "lib/render/viewport.h"
#include "lib/ui/route_aids.h"
#include "ports/pc/platform/speaker.h"
#include "ports/pc/platform/window.h"

/* What keys change of how a frame looks, and a race keeps apart from the other screens. */
typedef struct {
    view_t view;
    bool hides_hud, shows_inputs;
} game_look_t;

typedef struct {
    settings_t settings;
    settings_t saved_settings; /* as they were read, or last saved */
    char *settings_path;       /* or NULL */
    window_t *window;
    keyboard_t keyboard;
    pads_t *pads;
    speaker_t speaker;
    int32_t tune;
    viewport_t viewport;
    overlay_t overlay; /* what is added to it shows in the next frame */
    fault_t *fault;

    /* The keys of the screen, which sets this before each game_session_show. */
    help_t help;
    bool shows_help; /* events then go to it, and not to the screen */

    bool is_racing;
    game_look_t other_look;  /* the race's outside one, and the other screens' in one */
    bool has_used_keys_last; /* or the mouse, rather than a pad or a wheel */
    bool teaches_driving;
    route_map_t route_map;
    picture_t enlarged; /* the frame, at the window's size */

    double counted_s, notice_end_s, message_end_s;
    int32_t frames_counted, frames_per_second;
    char notice[HUD_TEXT_BYTES];
    char *message; /* longer than a notice; or NULL */
    bool message_is_fault;
    bool wants_screenshot; /* of the next frame */
    bool has_failed_to_remember;
    bool is_closed; /* by the user, a signal or a fault */
} game_session_t;

/* Returns NULL if there can be no window; `advice` then ends the message. */
game_session_t *game_session_open(const arguments_t *arguments, const char *advice, fault_t *fault);
void game_session_close(game_session_t *game);

/* Returns false when there are no more for now. It has already handled those that change only how
 * things are shown. A held key repeats only what moves a cursor or the camera. */
bool game_session_next_event(game_session_t *game, input_event_t *event);

/* Writes to the settings file what has changed in the settings. */
bool game_session_save_settings(game_session_t *game, fault_t *fault);

/* Keeps choices for next time. NULL leaves one as it is. A failure is only said, and only once. */
void game_session_remember(game_session_t *game, const char *car, const char *track,
                           bool shifts_by_hand);

game_look_t game_session_look(const game_session_t *game);
void game_session_set_look(game_session_t *game, game_look_t look);

/* For the start and the end of a live race. It has the look that the last one had. */
void game_session_set_racing(game_session_t *game, bool is_racing);

/* Shows a line for a moment. */
void game_session_notify(game_session_t *game, const char *format, ...) PRINTF_LIKE(2, 3);

/* Shows, for some seconds or until a key, where a file has been saved; or, given a fault, why it
 * has not. */
void game_session_tell_saved(game_session_t *game, const char *path, const fault_t *fault);

/* Draws a frame, as viewport_draw does, and the overlay, and waits for the display. */
void game_session_show(game_session_t *game, const frame_spec_t *spec, bool is_exact);

/* The same for a screen that is all overlay, over a picture of the window's size. It does not wait.
 */
void game_session_show_page(game_session_t *game, const picture_t *background);

/* The input of a car's next tick, from the person who drives it, who also gets force feedback. */
input_t game_session_drive(game_session_t *game, controls_t *controls, const setup_t *setup,
                           const state_t *state, int32_t car);

/* Stops the sound and the rumble. */
void game_session_hush(game_session_t *game);

/* For while nobody drives: does that, and discards pending key presses. */
void game_session_idle(game_session_t *game);

/* Splits the picture, the sound and the controls between two players, or joins them again. */
void game_session_split(game_session_t *game, bool is_split);

#endif
