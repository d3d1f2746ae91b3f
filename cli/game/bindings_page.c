#include "cli/game/bindings_page.h"

#include "cli/game/control_names.h"
#include "formats/io/memory.h"
#include "formats/settings/rebinding.h"

#include <stdio.h>
#include <string.h>

enum { ROW_HEIGHT = 10, NOTE_HEIGHT = 20, TEXT_TINY = 3 };

/* Player 2's keys have the first few. The row after them restores. */
static const int32_t row_actions[] = {
    ACTION_THROTTLE,    ACTION_BRAKE,      ACTION_LEFT,    ACTION_RIGHT,   ACTION_SHIFT_UP,
    ACTION_SHIFT_DOWN,  ACTION_RESET,      ACTION_PAUSE,   ACTION_RESTART, ACTION_VIEW,
    ACTION_HUD,         ACTION_INPUTS,     ACTION_UNITS,   ACTION_MODEL,   ACTION_FRAME_COUNTER,
    ACTION_FULL_SCREEN, ACTION_SCREENSHOT, ACTION_HELP,    ACTION_REWIND,  ACTION_SAVE_PLACE,
    ACTION_LOAD_PLACE,  ACTION_SLOW,       ACTION_ADVANCE, ACTION_GEAR_1,  ACTION_GEAR_2,
    ACTION_GEAR_3,      ACTION_GEAR_4,     ACTION_GEAR_5,  ACTION_GEAR_6};

enum { SECOND_PLAYER_ROWS = ACTION_RESET + 1 };

static const char *const titles[RACING_ACTIONS] = {
    [ACTION_LEFT] = "STEER LEFT",
    [ACTION_RIGHT] = "STEER RIGHT",
    [ACTION_THROTTLE] = "ACCELERATE",
    [ACTION_BRAKE] = "BRAKE",
    [ACTION_SHIFT_UP] = "GEAR UP",
    [ACTION_SHIFT_DOWN] = "GEAR DOWN",
    [ACTION_RESET] = "PUT CAR BACK",
    [ACTION_GEAR_1] = "GEAR 1",
    [ACTION_GEAR_2] = "GEAR 2",
    [ACTION_GEAR_3] = "GEAR 3",
    [ACTION_GEAR_4] = "GEAR 4",
    [ACTION_GEAR_5] = "GEAR 5",
    [ACTION_GEAR_6] = "GEAR 6",
    [ACTION_RESTART] = "RESTART",
    [ACTION_PAUSE] = "PAUSE",
    [ACTION_QUIT] = "GO BACK",
    [ACTION_VIEW] = "VIEW",
    [ACTION_MODEL] = "MACHINE",
    [ACTION_HUD] = "HIDE HUD",
    [ACTION_INPUTS] = "SHOW PEDALS",
    [ACTION_UNITS] = "KM/H OR MPH",
    [ACTION_FRAME_COUNTER] = "FRAME COUNTER",
    [ACTION_FULL_SCREEN] = "FULL SCREEN",
    [ACTION_SCREENSHOT] = "SCREENSHOT",
    [ACTION_HELP] = "SHOW KEYS",
    [ACTION_REWIND] = "REWIND",
    [ACTION_SLOW] = "SLOW CLOCK",
    [ACTION_ADVANCE] = "ONE TICK",
    [ACTION_SAVE_PLACE] = "SAVE PLACE",
    [ACTION_LOAD_PLACE] = "LOAD PLACE",
};

void bindings_page_open_keys(bindings_page_t *page, game_session_t *game, int32_t seat)
{
    *page = (bindings_page_t){game, seat == 0 ? &game->settings.keys : &game->settings.second_keys,
                              KEYBOARD_ID, .device_name = ""};
    page->list.count = (seat == 0 ? (int32_t)COUNT_OF(row_actions) : SECOND_PLAYER_ROWS) + 1;
}

void bindings_page_open_device(bindings_page_t *page, game_session_t *game,
                               const device_info_t *device)
{
    *page =
        (bindings_page_t){game, settings_of_device(&game->settings, device->name, device->is_pad),
                          device->id, .list.count = COUNT_OF(row_actions) + 1};
    snprintf(page->device_name, sizeof page->device_name, "%s", device->name);
}

static bool is_listed_device(const bindings_page_t *page)
{
    return page->bindings->name[0] != '\0';
}

static bool is_restoring_row(const bindings_page_t *page, int32_t row)
{
    return row == page->list.count - 1;
}

static int32_t slots_of(const bindings_page_t *page, int32_t action)
{
    return min32((int32_t)bindings_count(page->bindings, action) + 1, MAX_CONTROLS);
}

/* A wheel and separate pedals number their axes alike, so one that is changed is given controls of
 * its own. Pads are all laid out the same, and go on sharing. */
static void stop_sharing(bindings_page_t *page)
{
    settings_t *settings = &page->game->settings;
    device_info_t devices[MAX_DEVICES];
    bool is_shared = false;
    for (size_t i = pads_list(page->game->pads, EVERY_SEAT, devices); i-- > 0;)
        is_shared |= devices[i].bindings == page->bindings && !devices[i].is_pad &&
                     strcmp(devices[i].name, page->device_name) != 0;
    if (!is_shared || *page->device_name == '\0' ||
        strcmp(page->bindings->name, page->device_name) == 0)
        return;
    settings_add_device(settings, page->device_name, page->bindings);
    page->bindings = settings_of_device(settings, page->device_name, false);
    pads_choose_bindings(page->game->pads);
}

/* The action of the other player's that has a key; or NO_ACTION. */
static int32_t find_shared_use(const bindings_page_t *page, const control_t *control)
{
    const settings_t *settings = &page->game->settings;
    const bindings_t *other =
        page->bindings == &settings->keys ? &settings->second_keys : &settings->keys;
    for (int32_t action = 0; action < RACING_ACTIONS; action++) {
        if (bindings_use(other, action, control))
            return action;
    }
    return NO_ACTION;
}

static void give(bindings_page_t *page, const control_t *control)
{
    const int32_t action = row_actions[page->list.cursor];
    stop_sharing(page);
    const control_t old = page->bindings->controls[action][page->slot];
    const rebinding_t result = bindings_give(page->bindings, action, (size_t)page->slot, control);
    const int32_t shared_use = find_shared_use(page, control);
    const control_text_t label = control_label(control);
    int32_t loser = 0;
    while (loser < RACING_ACTIONS && !actions_have(result.losers, (action_t)loser))
        loser++;
    page->has_conflict = result.losers != 0 || shared_use != NO_ACTION;
    if (result.swapped != NO_ACTION)
        snprintf(page->message, sizeof page->message, "Swapped: %s was for %s, which is now %s.",
                 label.text, titles[result.swapped], control_label(&old).text);
    else if (result.losers != 0)
        snprintf(page->message, sizeof page->message, "%s was taken from %s%s.", label.text,
                 titles[loser],
                 bindings_count(page->bindings, loser) == 0 ? ", which now has nothing" : "");
    else if (shared_use != NO_ACTION)
        snprintf(page->message, sizeof page->message,
                 "Both players have %s. On a split screen it is player 2's alone.", label.text);
    else
        snprintf(page->message, sizeof page->message, "%s is now %s.", titles[action],
                 control->kind == CONTROL_AXIS ? control_format(control, control_name).text
                                               : label.text);
}

static void restore(bindings_page_t *page)
{
    const settings_t *own = &page->game->settings;
    settings_t *usual = memory_zeroed(1, sizeof *usual);
    const bindings_t *const pairs[][2] = {{&own->keys, &usual->keys},
                                          {&own->second_keys, &usual->second_keys},
                                          {&own->pad, &usual->pad},
                                          {&own->wheel, &usual->wheel}};
    const bindings_t *source = &usual->devices[0];
    settings_load(usual, NULL, control_find, &(fault_t){0});
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        source = pairs[i][0] == page->bindings ? pairs[i][1] : source;
    memcpy(page->bindings->controls, source->controls, RACING_ACTIONS * sizeof *source->controls);
    memory_free(usual);
    page->has_conflict = false;
    snprintf(page->message, sizeof page->message,
             is_listed_device(page) ? "All are cleared." : "The usual controls are back.");
}

static void handle_while_binding(bindings_page_t *page, const input_event_t *event)
{
    const bool is_key = event->control.kind == CONTROL_KEY && !event->is_repeat;
    const bool is_keyboard = page->device_id == KEYBOARD_ID;
    const bool cancels = (is_key && event->control.index == control_find(CONTROL_KEY, "Escape")) ||
                         event->clicks || event->right_clicks ||
                         (is_keyboard && event->actions != 0);
    control_t control = event->control;
    device_reading_t reading;
    const bool has_control = is_keyboard
                                 ? is_key
                                 : pads_read_device(page->game->pads, page->device_id, &reading) &&
                                       control_capture_update(&page->capture, &reading, &control);
    page->game->keyboard.is_binding = !cancels && !has_control;
    if (has_control && !cancels)
        give(page, &control);
}

static void select_row(bindings_page_t *page)
{
    static const char *const answers[] = {"KEEP MINE", "GO AHEAD"};
    if (is_restoring_row(page, page->list.cursor)) {
        dialog_ask(&page->dialog, is_listed_device(page) ? "CLEAR ALL?" : "RESTORE THE DEFAULTS?",
                   "This changes every control on this page.", answers, COUNT_OF(answers));
        return;
    }
    page->capture = (control_capture_t){.steers = row_actions[page->list.cursor] <= ACTION_RIGHT};
    page->game->keyboard.is_binding =
        page->device_id == KEYBOARD_ID ||
        pads_read_device(page->game->pads, page->device_id, &page->capture.rest);
}

static void clear_slot(bindings_page_t *page, int32_t action)
{
    const control_t *control = &page->bindings->controls[action][page->slot];
    if (control->kind == CONTROL_NONE)
        return;
    page->has_conflict = false;
    snprintf(page->message, sizeof page->message, "%s is no longer for %s.",
             control_label(control).text, titles[action]);
    stop_sharing(page);
    bindings_remove(page->bindings, action, (size_t)page->slot);
}

static void handle_in_list(bindings_page_t *page, input_event_t *event)
{
    const overlay_t *overlay = &page->game->overlay;
    const overlay_target_t *cell = event_take_target(overlay, page, event);
    const int32_t row = page->list.cursor;
    page_handle(overlay, event);
    list_handle(&page->list, overlay, event);
    page->slot = page->list.cursor != row ? 0 : page->slot;
    if (cell != NULL) {
        page->list.cursor = cell->index / MAX_CONTROLS;
        page->slot = cell->index % MAX_CONTROLS;
    }
    if (!is_restoring_row(page, page->list.cursor)) {
        const int32_t action = row_actions[page->list.cursor];
        page->slot = clamp32(page->slot + actions_way(event->actions, ACTION_LEFT, ACTION_RIGHT), 0,
                             slots_of(page, action) - 1);
        if (actions_have(event->actions, ACTION_DELETE) || (cell != NULL && event->right_clicks))
            clear_slot(page, action);
    }
    if (actions_have(event->actions, ACTION_SELECT))
        select_row(page);
}

bool bindings_page_handle(bindings_page_t *page, input_event_t *event)
{
    device_reading_t reading;
    if (page->device_id != KEYBOARD_ID &&
        !pads_read_device(page->game->pads, page->device_id, &reading)) {
        page->game->keyboard.is_binding = false;
        return false;
    }
    if (page->game->keyboard.is_binding) {
        handle_while_binding(page, event);
    } else if (page->dialog.is_open) {
        if (dialog_handle(&page->dialog, &page->game->overlay, event) == 1)
            restore(page);
    } else {
        handle_in_list(page, event);
        return !actions_go_back(event->actions);
    }
    return true;
}

static void show_cell(bindings_page_t *page, int32_t row, int32_t slot, hud_rect_t rect)
{
    overlay_t *overlay = &page->game->overlay;
    const int32_t action = row_actions[row];
    const control_t *control = &page->bindings->controls[action][slot];
    const bool is_here = row == page->list.cursor && slot == page->slot;
    const bool is_empty = control->kind == CONTROL_NONE;
    /* Keys alone must be able to drive; a set of pedals need not steer. */
    const bool is_needed = slot == 0 && action < ANALOG_ACTIONS && !is_listed_device(page);
    control_text_t label = is_empty ? (control_text_t){"+"} : control_label(control);
    hud_ink_t ink = is_empty ? INK_GREY : INK_WHITE;
    if (is_empty && is_needed) {
        label = (control_text_t){"NONE"};
        ink = INK_RED;
    }
    if (is_here || !is_empty)
        overlay_fill(overlay, hud_rect_inset(rect, 1, 1),
                     (fill_style_t){is_here ? (hud_ink_t){0x10102C, 0x10102C}
                                            : (hud_ink_t){0x2C4496, 0x1A2664},
                                    ONE, is_here ? FILL_FRAMED : FILL_SLANTED, .edge = 0xFFD23C});
    const int32_t size = label_width(label.text, TEXT_SMALL) < rect.width ? TEXT_SMALL : TEXT_TINY;
    label_show(overlay, rect, (label_style_t){size, is_here ? INK_GOLD : ink, HUD_MIDDLE}, "%s",
               label.text);
    overlay_add_target(overlay, (overlay_target_t){rect, page, row * MAX_CONTROLS + slot,
                                                   action_bit(ACTION_SELECT)});
}

static void show_row(bindings_page_t *page, int32_t row)
{
    enum { TITLE_WIDTH = 72 };
    overlay_t *overlay = &page->game->overlay;
    const hud_rect_t rect = list_row_rect(&page->list, row);
    const int32_t width = (rect.width - TITLE_WIDTH) / MAX_CONTROLS;
    const label_style_t style = {TEXT_USUAL, row == page->list.cursor ? INK_WHITE : INK_CYAN,
                                 HUD_LEFT};
    if (is_restoring_row(page, row)) {
        list_show_entry(overlay, &page->list, row,
                        is_listed_device(page) ? "CLEAR ALL" : "RESTORE DEFAULTS");
        return;
    }
    label_show(overlay, rect, style, "%s", titles[row_actions[row]]);
    for (int32_t slot = 0; slot < slots_of(page, row_actions[row]); slot++)
        show_cell(page, row, slot,
                  (hud_rect_t){rect.x + TITLE_WIDTH + slot * width, rect.y, width, rect.height});
}

static void show_prompt(const bindings_page_t *page)
{
    enum { WIDTH = 260, HEIGHT = 72, MARGIN = 10 };
    overlay_t *overlay = &page->game->overlay;
    const hud_rect_t panel = {(overlay_width(overlay) - WIDTH) / 2, (OVERLAY_HEIGHT - HEIGHT) / 2,
                              WIDTH, HEIGHT};
    const hud_rect_t inside = hud_rect_inset(panel, MARGIN, 5);
    const bool is_keyboard = page->device_id == KEYBOARD_ID;
    overlay_dim(overlay);
    overlay_fill(overlay, panel,
                 (fill_style_t){{0x1C2260, 0x0C0E2C}, ONE, FILL_FRAMED, .edge = 0xFFD23C});
    label_show(overlay, (hud_rect_t){inside.x, inside.y, inside.width, 14},
               (label_style_t){TEXT_LARGE, INK_GOLD, HUD_MIDDLE}, "%s",
               titles[row_actions[page->list.cursor]]);
    label_show_wrapped(overlay,
                       (hud_rect_t){inside.x, inside.y + (is_keyboard ? 26 : 18), inside.width, 16},
                       (label_style_t){TEXT_USUAL, INK_WHITE, HUD_MIDDLE},
                       is_keyboard ? "Press the key that you want."
                                   : "Press a button, or move a pedal, stick or wheel all the way. "
                                     "Then let it go back.");
    hud_rect_t bar = {inside.x + 40, inside.y + 41, inside.width - 80, 4};
    if (!is_keyboard) {
        overlay_fill(overlay, bar, (fill_style_t){INK_DIM, .opacity = ONE});
        bar.width = fixed_scale(bar.width, page->capture.travel);
        overlay_fill(overlay, bar, (fill_style_t){INK_GREEN, .opacity = ONE});
    }
    label_show(overlay, (hud_rect_t){inside.x, inside.y + 52, inside.width, 8},
               (label_style_t){TEXT_SMALL, INK_GREY, HUD_MIDDLE}, "ESC OR A CLICK CANCELS");
}

static const char *note_of(const bindings_page_t *page)
{
    const settings_t *settings = &page->game->settings;
    if (page->bindings == &settings->second_keys)
        return "For a split screen. Player 1 then does without these keys.";
    if (page->bindings == &settings->pad)
        return "All pads share these controls.";
    return "The arrows, Enter, Esc and the mouse always work the menus.";
}

void bindings_page_show(bindings_page_t *page)
{
    static const hint_t hints[] = {{"ESC", "BACK", ACTION_QUIT},
                                   {"ENTER", "CHANGE", ACTION_SELECT},
                                   {"DEL", "CLEAR", ACTION_DELETE},
                                   {"END", "DEFAULTS", ACTION_TO_END}};
    overlay_t *overlay = &page->game->overlay;
    hud_rect_t body = page_body(overlay);
    const char *keys_title =
        page->bindings == &page->game->settings.keys ? "KEYS" : "PLAYER 2'S KEYS";
    const bool has_message = *page->message != '\0';
    const hud_ink_t ink = page->has_conflict ? INK_GOLD : INK_GREEN;
    page_show_title(overlay, page->device_id == KEYBOARD_ID ? keys_title : "CONTROLS",
                    page->device_name);
    body.height = min32(body.height - NOTE_HEIGHT - 2, page->list.count * ROW_HEIGHT + 4);
    overlay_panel(overlay, body);
    list_show(overlay, &page->list, hud_rect_inset(body, 3, 2), ROW_HEIGHT);
    for (int32_t row = page->list.top; row < page->list.end; row++)
        show_row(page, row);
    const hud_rect_t note = {body.x, body.y + body.height + 2, body.width, NOTE_HEIGHT};
    overlay_panel(overlay, note);
    label_show(overlay, hud_rect_inset(note, 4, 0),
               (label_style_t){TEXT_SMALL, has_message ? ink : INK_GREY, HUD_MIDDLE}, "%s",
               has_message ? page->message : note_of(page));
    page_show_hints(overlay, hints, COUNT_OF(hints));
    if (page->game->keyboard.is_binding)
        show_prompt(page);
    dialog_show(overlay, &page->dialog);
}
