#include "cli/window/cabinet.h"

#include "cli/common/interrupt.h"
#include "cli/common/message.h"
#include "cli/common/sound_options.h"
#include "cli/window/devices.h"
#include "formats/io/home.h"
#include "formats/io/memory.h"
#include "formats/media/png_file.h"
#include "lib/clock/pace.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

enum { MAX_FRAMES_PER_SECOND = 250 }; /* for a display that does not pace us */

static bool open_parts(cabinet_t *cabinet, const arguments_t *arguments, const char *advice)
{
    framing_t *framing = &cabinet->screen.framing;
    if (!settings_from_options(&cabinet->settings, arguments, cabinet->fault))
        return false;
    const char *problem = pads_open(&cabinet->pads, devices_choose, &cabinet->settings);
    if (problem != NULL)
        message_say("going on without pads: %s", problem);
    cabinet->keyboard =
        (keyboard_t){&cabinet->settings.keys, .second_keys = &cabinet->settings.second_keys};
    problem = window_open(&cabinet->window, &cabinet->keyboard, memory_require(cabinet->pads));
    if (problem != NULL)
        return FAIL(cabinet->fault, "cannot open a window: %s. %s", problem, advice);
    if (!option_given(arguments, "no-audio") &&
        (problem = speaker_open(&cabinet->speaker, machine_fidelity(framing->machines[0]))) != NULL)
        message_say("going on without sound: %s", problem);
    if (!option_given(arguments, "units"))
        framing->hud.uses_mph = cabinet->settings.uses_mph;
    if (cabinet->settings.is_full_screen || option_given(arguments, "full-screen"))
        window_toggle_full_screen(cabinet->window);
    return true;
}

cabinet_t *cabinet_open(const arguments_t *arguments, const char *advice, fault_t *fault)
{
    const framing_t framing = framing_from_options(arguments, MEDIUM_WINDOW);
    const int32_t tune = tune_from_options(arguments);
    cabinet_t *cabinet = memory_zeroed(1, sizeof *cabinet);
    cabinet->screen.framing = framing;
    cabinet->tune = tune;
    cabinet->overlay = overlay_open();
    cabinet->fault = fault;
    interrupt_catch(false);
    if (open_parts(cabinet, arguments, advice))
        return cabinet;
    cabinet_close(cabinet);
    return NULL;
}

void cabinet_close(cabinet_t *cabinet)
{
    if (cabinet == NULL)
        return;
    screen_clear(&cabinet->screen);
    overlay_close(&cabinet->overlay);
    speaker_close(&cabinet->speaker);
    pads_close(cabinet->pads);
    window_close(cabinet->window);
    free(cabinet);
}

void cabinet_split(cabinet_t *cabinet, bool is_split)
{
    screen_clear(&cabinet->screen);
    cabinet->screen.is_split = cabinet->keyboard.is_shared = cabinet->speaker.hears_two = is_split;
}

input_t cabinet_drive(cabinet_t *cabinet, controls_t *controls, const setup_t *setup,
                      const state_t *state, int32_t car)
{
    const bool is_split = cabinet->screen.is_split;
    const hands_t hands = window_take_hands(cabinet->window, is_split ? car : 0);
    const feedback_t feedback = feedback_of(state, setup, car);
    pads_feel(cabinet->pads, is_split ? car : EVERY_SEAT, &feedback);
    return controls_input(controls, &hands, state->cars[car].drivetrain.gear);
}

void cabinet_rest(cabinet_t *cabinet)
{
    for (int32_t seat = 0; seat < MAX_SEATS; seat++)
        window_take_hands(cabinet->window, seat);
    speaker_hush(&cabinet->speaker);
    pads_feel(cabinet->pads, EVERY_SEAT, &(feedback_t){0});
}

void cabinet_notify(cabinet_t *cabinet, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cabinet->notice, sizeof cabinet->notice, format, arguments);
    va_end(arguments);
    cabinet->notice_end_s = clock_seconds() + 1.5;
}

static void take_screenshot(cabinet_t *cabinet)
{
    fault_t fault = {0};
    char *path = home_prepare_dated("screenshots", "png", &fault);
    if (path != NULL && png_file_write(path, 0, &cabinet->screen.picture, &fault))
        message_say("the screenshot is %s", path);
    cabinet_notify(cabinet, path != NULL && fault.verdict == VERDICT_OK ? "SCREENSHOT SAVED"
                                                                        : "NO SCREENSHOT");
    message_report(&fault, VERDICT_OK);
    free(path);
}

static void change_looks(cabinet_t *cabinet, actions_t actions)
{
    framing_t *framing = &cabinet->screen.framing;
    framing->hud.is_hidden ^= actions_have(actions, ACTION_HUD);
    framing->hud.shows_inputs ^= actions_have(actions, ACTION_INPUTS);
    framing->hud.uses_mph ^= actions_have(actions, ACTION_UNITS);
    cabinet->settings.shows_frame_counter ^= actions_have(actions, ACTION_FRAME_COUNTER);
    if (actions_have(actions, ACTION_FULL_SCREEN))
        window_toggle_full_screen(cabinet->window);
    cabinet->wants_screenshot |= actions_have(actions, ACTION_SCREENSHOT);
    if (actions_have(actions, ACTION_VIEW)) {
        framing->view = (view_t)((framing->view + 1) % VIEW_COUNT);
        cabinet_notify(cabinet, "%s VIEW", view_names[framing->view]);
    }
    if (actions_have(actions, ACTION_MODEL)) {
        framing->machines[0] = (machine_t)((framing->machines[0] + 1) % MACHINE_COUNT);
        screen_clear(&cabinet->screen);
        cabinet_notify(cabinet, "%s", machine_names[framing->machines[0]]);
    }
}

bool cabinet_next_deed(cabinet_t *cabinet, deed_t *deed)
{
    cabinet->is_closed |= interrupt_has_come();
    if (!window_next_deed(cabinet->window, deed))
        return false;
    if (deed->is_repeat)
        deed->actions &= action_bit(ACTION_LEFT) | action_bit(ACTION_RIGHT) |
                         action_bit(ACTION_UP) | action_bit(ACTION_DOWN) |
                         action_bit(ACTION_STEP_BACK) | action_bit(ACTION_STEP_FORWARD);
    cabinet->is_closed |= deed->closes;
    change_looks(cabinet, deed->actions);
    return true;
}

static void add_notices(cabinet_t *cabinet, double now_s)
{
    cabinet->frames_counted++;
    if (now_s - cabinet->counted_s >= 0.5) {
        cabinet->frames_per_second =
            (int32_t)lround(cabinet->frames_counted / (now_s - cabinet->counted_s));
        cabinet->frames_counted = 0;
        cabinet->counted_s = now_s;
    }
    if (cabinet->settings.shows_frame_counter)
        overlay_text(&cabinet->overlay, HUD_RIGHT, 1, -3, 6, 3, INK_GREEN, "%d FPS",
                     (int)cabinet->frames_per_second);
    if (now_s < cabinet->notice_end_s)
        hud_text(cabinet->overlay.scene, HUD_RIGHT, -HUD_MARGIN, 94, 5, INK_GOLD, cabinet->notice);
}

void cabinet_show(cabinet_t *cabinet, const shot_t *shot, bool is_exact)
{
    const double now_s = clock_seconds();
    const picture_t size = window_canvas(cabinet->window, cabinet->wants_screenshot);
    screen_draw(&cabinet->screen, &size, shot, is_exact || cabinet->wants_screenshot);
    if (cabinet->wants_screenshot)
        take_screenshot(cabinet);
    cabinet->wants_screenshot = false;
    add_notices(cabinet, now_s);
    const char *problem =
        window_show(cabinet->window, overlay_draw(&cabinet->overlay, &cabinet->screen.picture));
    if (problem != NULL) {
        fault_set(cabinet->fault, VERDICT_ERROR, "cannot draw in the window: %s", problem);
        cabinet->is_closed = true;
    }
    pace_wait_until(now_s + 1.0 / MAX_FRAMES_PER_SECOND);
}
