#include "cli/game/game_session.h"

#include "cli/game/control_names.h"
#include "cli/game/device_settings.h"
#include "cli/game/driving_aids.h"
#include "cli/game/help_page.h"
#include "cli/game/widgets.h"
#include "cli/options/media_options.h"
#include "cli/output/interrupt.h"
#include "cli/output/message.h"
#include "formats/io/memory.h"
#include "formats/io/user_folders.h"
#include "formats/media/png_file.h"
#include "formats/settings/settings_writer.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

enum {
    MAX_FRAMES_PER_SECOND = 250, /* for a display that does not pace us */
    SHARP_WIDTH = 1920,
    MESSAGE_BOTTOM = 158, /* above where a tall picture parts the HUD */
};

static bool open_parts(game_session_t *game, const arguments_t *arguments, const char *advice)
{
    render_settings_t *render = &game->viewport.settings;
    if (!settings_from_options(&game->settings, arguments, game->fault))
        return false;
    game->saved_settings = game->settings;
    game->settings_path = settings_path_from_options(arguments);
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
    speaker_set_volumes(&game->speaker, game->settings.music_percent,
                        game->settings.effects_percent);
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
    game->other_look = game_session_look(game);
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
    free(game->enlarged.pixels);
    free(game->settings_path);
    free(game->message);
    free(game);
}

bool game_session_save_settings(game_session_t *game, fault_t *fault)
{
    const settings_change_t change = {&game->saved_settings, &game->settings, control_find,
                                      control_name};
    if (settings_agree(change.before, change.after))
        return true;
    if (game->settings_path == NULL)
        return FAIL(fault, "settings have no place: neither XDG_CONFIG_HOME nor HOME is set");
    if (!settings_save(game->settings_path, &change, fault))
        return false;
    game->saved_settings = game->settings;
    return true;
}

void game_session_remember(game_session_t *game, const char *car, const char *track,
                           bool shifts_by_hand)
{
    settings_t *settings = &game->settings;
    fault_t fault = {0};
    if (car != NULL && car != settings->car)
        snprintf(settings->car, sizeof settings->car, "%s", car);
    if (track != NULL && track != settings->track)
        snprintf(settings->track, sizeof settings->track, "%s", track);
    settings->shifts_by_hand = shifts_by_hand;
    if (!game_session_save_settings(game, &fault) && !game->has_failed_to_remember)
        message_say("your choices will not be remembered: %s", fault.text);
    game->has_failed_to_remember |= fault.verdict != VERDICT_OK;
}

game_look_t game_session_look(const game_session_t *game)
{
    const render_settings_t *render = &game->viewport.settings;
    return (game_look_t){render->view, render->hud.is_hidden, render->hud.shows_inputs};
}

void game_session_set_look(game_session_t *game, game_look_t look)
{
    render_settings_t *render = &game->viewport.settings;
    render->view = look.view;
    render->hud.is_hidden = look.hides_hud;
    render->hud.shows_inputs = look.shows_inputs;
}

void game_session_set_racing(game_session_t *game, bool is_racing)
{
    const game_look_t look = game_session_look(game);
    if (is_racing == game->is_racing)
        return;
    game->is_racing = is_racing;
    game_session_set_look(game, game->other_look);
    game->other_look = look;
    if (is_racing)
        driving_aids_begin(game);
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
    game->keyboard.is_driving = true;
    const control_state_t reading = window_read_controls(game->window, is_split ? car : 0);
    const feedback_t feedback = feedback_of(state, setup, car);
    pads_send_feedback(game->pads, is_split ? car : EVERY_SEAT, &feedback);
    return controls_input(controls, &reading, state->cars[car].drivetrain.gear);
}

void game_session_hush(game_session_t *game)
{
    speaker_fade_out(&game->speaker);
    pads_send_feedback(game->pads, EVERY_SEAT, &(feedback_t){0});
}

void game_session_idle(game_session_t *game)
{
    game->keyboard.is_driving = false;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++)
        window_read_controls(game->window, seat);
    game_session_hush(game);
}

void game_session_notify(game_session_t *game, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(game->notice, sizeof game->notice, format, arguments);
    va_end(arguments);
    game->notice_end_s = clock_seconds() + 1.5;
}

void game_session_tell_saved(game_session_t *game, const char *path, const fault_t *fault)
{
    game->message_is_fault = fault->verdict != VERDICT_OK;
    char *shown = game->message_is_fault ? NULL : path_for_people(path);
    free(game->message);
    game->message =
        shown != NULL ? memory_format("Saved as %s", shown) : memory_format("%s", fault->text);
    game->message_end_s = clock_seconds() + (game->message_is_fault ? 8 : 4);
    free(shown);
}

static void take_screenshot(game_session_t *game, const picture_t *picture)
{
    fault_t fault = {0};
    char *path = home_prepare_dated("screenshots", "png", &fault);
    if (path != NULL && png_file_write(path, 0, picture, &fault))
        message_say("the screenshot is %s", path);
    /* A driver needs to see the road. */
    if (game->keyboard.is_driving)
        game_session_notify(game,
                            fault.verdict == VERDICT_OK ? "SCREENSHOT SAVED" : "NO SCREENSHOT");
    else
        game_session_tell_saved(game, path, &fault);
    message_report(&fault, VERDICT_OK);
    free(path);
}

static void change_display(game_session_t *game, actions_t actions)
{
    render_settings_t *render = &game->viewport.settings;
    render->hud.is_hidden ^= actions_have(actions, ACTION_HUD);
    render->hud.shows_inputs ^= actions_have(actions, ACTION_INPUTS);
    render->adds_inputs &= render->hud.shows_inputs;
    render->hud.uses_mph ^= actions_have(actions, ACTION_UNITS);
    game->settings.shows_frame_counter ^= actions_have(actions, ACTION_FRAME_COUNTER);
    if (actions_have(actions, ACTION_FULL_SCREEN))
        window_toggle_full_screen(game->window);
    game->wants_screenshot |= actions_have(actions, ACTION_SCREENSHOT);
    if (actions_have(actions, ACTION_VIEW)) {
        render->view = render->view < VIEW_TV ? render->view + 1 : VIEW_CHASE;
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
                          action_bit(ACTION_STEP_BACK) | action_bit(ACTION_STEP_FORWARD) |
                          action_bit(ACTION_CAMERA_LEFT) | action_bit(ACTION_CAMERA_RIGHT) |
                          action_bit(ACTION_CAMERA_UP) | action_bit(ACTION_CAMERA_DOWN) |
                          action_bit(ACTION_CAMERA_IN) | action_bit(ACTION_CAMERA_OUT);
    game->is_closed |= event->closes;
    if (event->actions != 0 || event->clicks) {
        game->has_used_keys_last = !event->is_from_device;
        game->message_end_s = 0;
    }
    if (game->keyboard.is_binding)
        return true;
    change_display(game, game->shows_help ? event->actions & action_bit(ACTION_FULL_SCREEN)
                                          : event->actions);
    if (help_page_handle(game, event))
        *event = (input_event_t){.unplugs = event->unplugs, .x = event->x, .y = event->y};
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
        hud_text(game->overlay.scene, HUD_RIGHT, -HUD_MARGIN, 88, 5, INK_GOLD, game->notice);
    if (now_s < game->message_end_s && !game->keyboard.is_driving && !game->shows_help)
        paragraph_show(&game->overlay, MESSAGE_BOTTOM, game->message_is_fault ? INK_RED : INK_GREEN,
                       game->message);
}

/* Where frames are drawn small to keep up, a page over one is still to be sharp. */
static const picture_t *enlarge(game_session_t *game, const picture_t *frame)
{
    const picture_t size = window_size(game->window);
    picture_t *enlarged = &game->enlarged;
    const int32_t width = min32(size.width, SHARP_WIDTH);
    const int32_t height = size.height * width / size.width;
    if (!game->overlay.is_centred || frame->width >= width)
        return frame;
    if (enlarged->width != width || enlarged->height != height) {
        free(enlarged->pixels);
        *enlarged = (picture_t){memory_zeroed((size_t)width * (size_t)height, sizeof(colour_t)),
                                width, height};
    }
    fill_with_picture(enlarged, (pixel_box_t){0, 0, width, height}, frame);
    return enlarged;
}

static void present(game_session_t *game, const picture_t *picture)
{
    const char *problem = window_show(game->window, picture);
    if (problem != NULL) {
        fault_set(game->fault, VERDICT_ERROR, "cannot draw in the window: %s", problem);
        game->is_closed = true;
    }
}

void game_session_show(game_session_t *game, const frame_spec_t *spec, bool is_exact)
{
    const double now_s = clock_seconds();
    const picture_t size = window_canvas(game->window, game->wants_screenshot);
    viewport_draw(&game->viewport, &size, spec, now_s, is_exact || game->wants_screenshot);
    if (game->wants_screenshot)
        take_screenshot(game, &game->viewport.picture);
    game->wants_screenshot = false;
    /* An online race is driven on under a dialog. */
    if (game->keyboard.is_driving && !game->overlay.is_centred)
        driving_aids_show(game, spec);
    add_notices(game, now_s);
    /* A frame with nothing on it is left clean. */
    if (game->shows_help || !spec->hud.is_hidden || game->overlay.scene->hud_count != 0)
        help_page_show(game);
    game->help = (help_t){0};
    present(game, overlay_draw(&game->overlay, enlarge(game, &game->viewport.picture)));
    pace_wait_until(now_s + 1.0 / MAX_FRAMES_PER_SECOND);
}

void game_session_show_page(game_session_t *game, const picture_t *background)
{
    if (!game->wants_screenshot)
        add_notices(game, clock_seconds());
    help_page_show(game);
    game->help = (help_t){0};
    const picture_t *page = overlay_draw(&game->overlay, background);
    if (game->wants_screenshot)
        take_screenshot(game, page);
    game->wants_screenshot = false;
    present(game, page);
}
