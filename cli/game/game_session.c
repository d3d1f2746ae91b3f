#include "cli/game/game_session.h"

#include "cli/game/device_settings.h"
#include "cli/options/media_options.h"
#include "cli/output/interrupt.h"
#include "cli/output/message.h"
#include "formats/io/memory.h"
#include "formats/io/user_folders.h"
#include "formats/media/png_file.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

enum { MAX_FRAMES_PER_SECOND = 250 }; /* for a display that does not pace us */

static bool open_parts(game_session_t *game, const arguments_t *arguments, const char *advice)
{
    render_settings_t *render = &game->viewport.settings;
    if (!settings_from_options(&game->settings, arguments, game->fault))
        return false;
    const char *problem = pads_open(&game->pads, devices_choose, &game->settings);
    if (problem != NULL)
        message_say("going on without pads: %s", problem);
    game->keyboard = (keyboard_t){&game->settings.keys, .second_keys = &game->settings.second_keys};
    problem = window_open(&game->window, &game->keyboard, memory_require(game->pads));
    if (problem != NULL)
        return FAIL(game->fault, "cannot open a window: %s. %s", problem, advice);
    if (!option_given(arguments, "no-audio") &&
        (problem = speaker_open(&game->speaker, machine_fidelity(render->machines[0]))) != NULL)
        message_say("going on without sound: %s", problem);
    if (!option_given(arguments, "units"))
        render->hud.uses_mph = game->settings.uses_mph;
    if (game->settings.is_full_screen || option_given(arguments, "full-screen"))
        window_toggle_full_screen(game->window);
    return true;
}

game_session_t *game_session_open(const arguments_t *arguments, const char *advice, fault_t *fault)
{
    const render_settings_t render = render_settings_from_options(arguments, MEDIUM_WINDOW);
    const int32_t tune = tune_from_options(arguments);
    game_session_t *game = memory_zeroed(1, sizeof *game);
    game->viewport.settings = render;
    game->tune = tune;
    game->overlay = overlay_open();
    game->fault = fault;
    interrupt_catch(false);
    if (open_parts(game, arguments, advice))
        return game;
    game_session_close(game);
    return NULL;
}

void game_session_close(game_session_t *game)
{
    if (game == NULL)
        return;
    viewport_clear(&game->viewport);
    overlay_close(&game->overlay);
    speaker_close(&game->speaker);
    pads_close(game->pads);
    window_close(game->window);
    free(game);
}

void game_session_split(game_session_t *game, bool is_split)
{
    viewport_clear(&game->viewport);
    game->viewport.is_split = game->keyboard.is_shared = game->speaker.hears_two = is_split;
}

input_t game_session_drive(game_session_t *game, controls_t *controls, const setup_t *setup,
                           const state_t *state, int32_t car)
{
    const bool is_split = game->viewport.is_split;
    const control_state_t reading = window_read_controls(game->window, is_split ? car : 0);
    const feedback_t feedback = feedback_of(state, setup, car);
    pads_send_feedback(game->pads, is_split ? car : EVERY_SEAT, &feedback);
    return controls_input(controls, &reading, state->cars[car].drivetrain.gear);
}

void game_session_idle(game_session_t *game)
{
    for (int32_t seat = 0; seat < MAX_SEATS; seat++)
        window_read_controls(game->window, seat);
    speaker_fade_out(&game->speaker);
    pads_send_feedback(game->pads, EVERY_SEAT, &(feedback_t){0});
}

void game_session_notify(game_session_t *game, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(game->notice, sizeof game->notice, format, arguments);
    va_end(arguments);
    game->notice_end_s = clock_seconds() + 1.5;
}

static void take_screenshot(game_session_t *game)
{
    fault_t fault = {0};
    char *path = home_prepare_dated("screenshots", "png", &fault);
    if (path != NULL && png_file_write(path, 0, &game->viewport.picture, &fault))
        message_say("the screenshot is %s", path);
    game_session_notify(game, fault.verdict == VERDICT_OK ? "SCREENSHOT SAVED" : "NO SCREENSHOT");
    message_report(&fault, VERDICT_OK);
    free(path);
}

static void change_display(game_session_t *game, actions_t actions)
{
    render_settings_t *render = &game->viewport.settings;
    render->hud.is_hidden ^= actions_have(actions, ACTION_HUD);
    render->hud.shows_inputs ^= actions_have(actions, ACTION_INPUTS);
    render->hud.uses_mph ^= actions_have(actions, ACTION_UNITS);
    game->settings.shows_frame_counter ^= actions_have(actions, ACTION_FRAME_COUNTER);
    if (actions_have(actions, ACTION_FULL_SCREEN))
        window_toggle_full_screen(game->window);
    game->wants_screenshot |= actions_have(actions, ACTION_SCREENSHOT);
    if (actions_have(actions, ACTION_VIEW)) {
        render->view = (view_t)((render->view + 1) % VIEW_COUNT);
        game_session_notify(game, "%s VIEW", view_names[render->view]);
    }
    if (actions_have(actions, ACTION_MODEL)) {
        render->machines[0] = (machine_t)((render->machines[0] + 1) % MACHINE_COUNT);
        viewport_clear(&game->viewport);
        game_session_notify(game, "%s", machine_names[render->machines[0]]);
    }
}

bool game_session_next_event(game_session_t *game, input_event_t *event)
{
    game->is_closed |= interrupt_has_come();
    if (!window_next_event(game->window, event))
        return false;
    if (event->is_repeat)
        event->actions &= action_bit(ACTION_LEFT) | action_bit(ACTION_RIGHT) |
                          action_bit(ACTION_UP) | action_bit(ACTION_DOWN) |
                          action_bit(ACTION_STEP_BACK) | action_bit(ACTION_STEP_FORWARD);
    game->is_closed |= event->closes;
    change_display(game, event->actions);
    return true;
}

static void add_notices(game_session_t *game, double now_s)
{
    game->frames_counted++;
    if (now_s - game->counted_s >= 0.5) {
        game->frames_per_second = (int32_t)lround(game->frames_counted / (now_s - game->counted_s));
        game->frames_counted = 0;
        game->counted_s = now_s;
    }
    if (game->settings.shows_frame_counter)
        overlay_text(&game->overlay, HUD_RIGHT, 1, -3, 6, 3, INK_GREEN, "%d FPS",
                     (int)game->frames_per_second);
    if (now_s < game->notice_end_s)
        hud_text(game->overlay.scene, HUD_RIGHT, -HUD_MARGIN, 94, 5, INK_GOLD, game->notice);
}

void game_session_show(game_session_t *game, const frame_spec_t *spec, bool is_exact)
{
    const double now_s = clock_seconds();
    const picture_t size = window_canvas(game->window, game->wants_screenshot);
    viewport_draw(&game->viewport, &size, spec, is_exact || game->wants_screenshot);
    if (game->wants_screenshot)
        take_screenshot(game);
    game->wants_screenshot = false;
    add_notices(game, now_s);
    const char *problem =
        window_show(game->window, overlay_draw(&game->overlay, &game->viewport.picture));
    if (problem != NULL) {
        fault_set(game->fault, VERDICT_ERROR, "cannot draw in the window: %s", problem);
        game->is_closed = true;
    }
    pace_wait_until(now_s + 1.0 / MAX_FRAMES_PER_SECOND);
}
