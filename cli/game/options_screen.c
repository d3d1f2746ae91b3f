/* The options. Each change takes effect, and is saved, as it is made. */
#include "cli/game/bindings_page.h"
#include "cli/game/demo_race.h"
#include "cli/game/screens.h"
#include "cli/output/message.h"
#include "formats/io/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    OPTION_KEYS,
    OPTION_SECOND_KEYS,
    OPTION_DEVICE, /* stands for a row for each device, or for one that says that there is none */
    OPTION_MUSIC,
    OPTION_EFFECTS,
    OPTION_FULL_SCREEN,
    OPTION_UNITS,
    OPTION_GEARS,
    OPTION_NAME,
    OPTION_COUNT,
};

enum { VOLUME_STEP = 10, WIDTH = 284, ROW_HEIGHT = 13, NOTE_HEIGHT = 42 };

static const struct {
    const char *label, *note;
} options[OPTION_COUNT] = {
    {"KEYS", "Choose the keys that you drive with."},
    {"PLAYER 2'S KEYS", "Choose the second player's keys, for a split screen."},
    {"PAD OR WHEEL", "Choose a device's controls. Plug one in at any time."},
    {"MUSIC", "How loud the music is. Videos that you export are not affected."},
    {"EFFECTS", "How loud engines, tyres and signals are."},
    {"FULL SCREEN", "Fill the screen, or use a window."},
    {"UNITS", "How speeds are shown."},
    {"GEARS", "Who changes gear, from the next race on."},
    {"NAME", "Your name in replays and high scores, from the next race on."},
};

static const help_line_t option_keys[] = {
    {.meaning = "OPTIONS"},
    {"CHOOSE A ROW", .actions = {HELP_KEY(UP), HELP_KEY(DOWN)}, "POINT"},
    {"CHANGE IT", .actions = {HELP_KEY(LEFT), HELP_KEY(RIGHT)}, "CLICK"},
    {"OPEN IT", .actions = {HELP_KEY(SELECT)}, "CLICK"},
    {"GO BACK", .actions = {HELP_KEY(QUIT) | HELP_KEY(BACK)}},
};

static const help_line_t binding_keys[] = {
    {.meaning = "CONTROLS"},
    {"CHOOSE AN ACTION", .actions = {HELP_KEY(UP), HELP_KEY(DOWN)}, "WHEEL"},
    {"CHOOSE A CONTROL", .actions = {HELP_KEY(LEFT), HELP_KEY(RIGHT)}},
    {"CHANGE IT, OR ADD AT +", .actions = {HELP_KEY(SELECT)}, "CLICK"},
    {"CLEAR IT", .actions = {HELP_KEY(DELETE)}, "RIGHT CLICK"},
    {"RESTORE: THE LAST ROW", .actions = {HELP_KEY(TO_END)}},
    {"GO BACK", .actions = {HELP_KEY(QUIT) | HELP_KEY(BACK)}},
};

typedef struct {
    game_session_t *game;
    const frame_spec_t *paused;
    demo_race_t demo; /* if no race is paused */
    pace_t sample_pace;
    ticks_t sample_tick;
    list_t list;
    device_info_t devices[MAX_DEVICES];
    int32_t device_count;
    dialog_t prompt, warning;
    bindings_page_t page;
    bool shows_page, has_left;
    fault_t problem; /* of the last try at saving */
} options_screen_t;

static void list_devices(options_screen_t *screen)
{
    screen->device_count = (int32_t)pads_list(screen->game->pads, EVERY_SEAT, screen->devices);
    screen->list.count = OPTION_COUNT + max32(screen->device_count - 1, 0);
}

static int32_t option_at(const options_screen_t *screen, int32_t row)
{
    return row < OPTION_DEVICE ? row
                               : max32(row - (screen->list.count - OPTION_COUNT), OPTION_DEVICE);
}

/* Each different failure is said once, and then stays at the foot of the list. */
static void save(options_screen_t *screen)
{
    static const char *const answers[] = {"OK"};
    fault_t fault = {0};
    if (!game_session_save_settings(screen->game, &fault) &&
        strcmp(fault.text, screen->problem.text) != 0) {
        char *message = memory_format("%s\nYour changes last until you quit.", fault.text);
        dialog_ask(&screen->warning, "NOT SAVED", message, answers, COUNT_OF(answers));
        message_report(&fault, VERDICT_OK);
        free(message);
    }
    screen->problem = fault;
}

static void turn(options_screen_t *screen, int32_t option, int32_t way)
{
    game_session_t *game = screen->game;
    settings_t *settings = &game->settings;
    hud_style_t *hud = &game->viewport.settings.hud;
    if (option == OPTION_MUSIC || option == OPTION_EFFECTS) {
        int32_t *percent =
            option == OPTION_MUSIC ? &settings->music_percent : &settings->effects_percent;
        *percent = clamp32(*percent + VOLUME_STEP * way, 0, 100);
        speaker_set_volumes(&game->speaker, settings->music_percent, settings->effects_percent);
    } else if (option == OPTION_FULL_SCREEN) {
        settings->is_full_screen = !window_is_full_screen(game->window);
        window_toggle_full_screen(game->window);
    } else if (option == OPTION_UNITS) {
        settings->uses_mph = hud->uses_mph = !hud->uses_mph;
    } else if (option == OPTION_GEARS) {
        settings->shifts_by_hand = !settings->shifts_by_hand;
    }
}

static void select_row(options_screen_t *screen, int32_t option)
{
    game_session_t *game = screen->game;
    if (option <= OPTION_SECOND_KEYS) {
        bindings_page_open_keys(&screen->page, game, option - OPTION_KEYS);
        screen->shows_page = true;
    } else if (option == OPTION_DEVICE && screen->device_count != 0) {
        bindings_page_open_device(&screen->page, game,
                                  &screen->devices[screen->list.cursor - OPTION_DEVICE]);
        screen->shows_page = true;
    } else if (option == OPTION_NAME) {
        dialog_prompt(&screen->prompt, "YOUR NAME", "", game->settings.name,
                      sizeof game->settings.name);
    } else {
        turn(screen, option, 1);
    }
}

static void handle_in_list(options_screen_t *screen, input_event_t *event)
{
    list_devices(screen);
    page_handle(&screen->game->overlay, event);
    list_handle(&screen->list, &screen->game->overlay, event);
    const int32_t option = option_at(screen, screen->list.cursor);
    const int32_t way = actions_way(event->actions, ACTION_LEFT, ACTION_RIGHT);
    const bool is_volume = option == OPTION_MUSIC || option == OPTION_EFFECTS;
    if (actions_go_back(event->actions))
        screen->has_left = true;
    else if (actions_have(event->actions, ACTION_SELECT))
        select_row(screen, option);
    else if (way != 0 && (is_volume || !event->is_repeat))
        turn(screen, option, way);
}

static void handle_event(options_screen_t *screen, input_event_t *event)
{
    game_session_t *game = screen->game;
    settings_t before;
    memcpy(&before, &game->settings, sizeof before);
    if (screen->warning.is_open)
        dialog_handle(&screen->warning, &game->overlay, event);
    else if (screen->shows_page)
        screen->shows_page = bindings_page_handle(&screen->page, event);
    else if (!screen->prompt.is_open)
        handle_in_list(screen, event);
    else if (dialog_handle(&screen->prompt, &game->overlay, event) == DIALOG_CONFIRMED)
        snprintf(game->settings.name, sizeof game->settings.name, "%.*s", MAX_NAME_BYTES,
                 screen->prompt.text);
    game->keyboard.is_typing = screen->prompt.is_typing;
    if (!settings_agree(&before, &game->settings))
        save(screen);
}

static panel_row_t line_of(const options_screen_t *screen, int32_t row)
{
    const game_session_t *game = screen->game;
    const settings_t *settings = &game->settings;
    const int32_t option = option_at(screen, row);
    const bool lacks_device = option == OPTION_DEVICE && screen->device_count == 0;
    const char *const values[OPTION_COUNT] = {
        [OPTION_KEYS] = "CHANGE...",
        [OPTION_SECOND_KEYS] = "CHANGE...",
        [OPTION_DEVICE] = option == OPTION_DEVICE && !lacks_device
                              ? screen->devices[row - OPTION_DEVICE].name
                              : "NONE PLUGGED IN",
        [OPTION_FULL_SCREEN] = window_is_full_screen(game->window) ? "YES" : "NO",
        [OPTION_UNITS] = game->viewport.settings.hud.uses_mph ? "MPH" : "KM/H",
        [OPTION_GEARS] = settings->shifts_by_hand ? "MANUAL" : "AUTOMATIC",
        [OPTION_NAME] = *settings->name != '\0' ? settings->name : "TYPE ONE..."};
    const bool is_choice = option >= OPTION_MUSIC && option <= OPTION_GEARS;
    panel_row_t line = {options[option].label, is_choice ? PANEL_ROW_CHOICE : PANEL_ROW_BUTTON,
                        .is_dim = lacks_device};
    if (values[option] != NULL)
        snprintf(line.value, sizeof line.value, "%s", values[option]);
    else
        snprintf(
            line.value, sizeof line.value, "%d%%",
            (int)(option == OPTION_MUSIC ? settings->music_percent : settings->effects_percent));
    return line;
}

static void show_note(const options_screen_t *screen, hud_rect_t panel)
{
    overlay_t *overlay = &screen->game->overlay;
    const bool has_failed = screen->problem.verdict != VERDICT_OK;
    const char *own_path = screen->game->settings_path;
    char *path = path_for_people(own_path != NULL ? own_path : "");
    hud_rect_t rect = hud_rect_inset(panel, 6, 3);
    overlay_panel(overlay, panel);
    const int32_t height =
        label_show_wrapped(overlay, rect, (label_style_t){TEXT_SMALL, INK_WHITE, HUD_MIDDLE},
                           options[option_at(screen, screen->list.cursor)].note);
    char *text = has_failed ? memory_format("Not saved: %s", screen->problem.text)
                            : memory_format("Changes are saved at once, in\n%s", path);
    rect.y += height + 3;
    rect.height -= height + 3;
    if (has_failed || own_path != NULL)
        label_show_wrapped(overlay, rect,
                           (label_style_t){TEXT_SMALL, has_failed ? INK_RED : INK_GREY, HUD_MIDDLE},
                           text);
    free(text);
    free(path);
}

static void show_list(options_screen_t *screen)
{
    static const hint_t hints[] = {{"ESC", "BACK", ACTION_QUIT},
                                   {"ENTER", "CHANGE", ACTION_SELECT}};
    overlay_t *overlay = &screen->game->overlay;
    const hud_rect_t body = page_body(overlay);
    list_devices(screen);
    const hud_rect_t panel = {(overlay_width(overlay) - WIDTH) / 2, body.y, WIDTH,
                              body.height - NOTE_HEIGHT - 2};
    const hud_rect_t inside = hud_rect_inset(panel, 3, 3);
    page_show_title(overlay, "OPTIONS", NULL);
    overlay_panel(overlay, panel);
    list_show(overlay, &screen->list, inside,
              clamp32(inside.height / screen->list.count, 10, ROW_HEIGHT + 1));
    for (int32_t row = screen->list.top; row < screen->list.end; row++) {
        const panel_row_t line = line_of(screen, row);
        list_show_row(overlay, &screen->list, row, &line);
    }
    show_note(screen, (hud_rect_t){panel.x, panel.y + panel.height + 2, WIDTH, NOTE_HEIGHT});
    page_show_hints(overlay, hints, COUNT_OF(hints));
    dialog_show(overlay, &screen->prompt);
}

/* A paused race is silent, so to judge a volume by, its moment is held while the music goes on. */
static void play_sample(options_screen_t *screen)
{
    game_session_t *game = screen->game;
    const int32_t option = option_at(screen, screen->list.cursor);
    const bool is_wanted = option == OPTION_MUSIC || option == OPTION_EFFECTS;
    pace_advance(&screen->sample_pace, clock_seconds(), is_wanted ? 1 : 0);
    if (!is_wanted)
        speaker_fade_out(&game->speaker);
    for (; screen->sample_tick < pace_tick(&screen->sample_pace); screen->sample_tick++) {
        state_t states[2] = {*screen->paused->before, *screen->paused->before};
        for (int32_t i = 0; i < 2; i++) {
            states[i].race.tick =
                max32(states[i].race.tick, GREEN_LIGHT_TICK + SECONDS(1)) + screen->sample_tick + i;
            states[i].race.end_tick = 0;
        }
        speaker_play(&game->speaker, &(sound_spec_t){screen->paused->setup, &states[0], &states[1],
                                                     screen->paused->car, .tune = game->tune});
    }
}

static void show(options_screen_t *screen)
{
    game_session_t *game = screen->game;
    overlay_dim(&game->overlay);
    if (screen->shows_page)
        bindings_page_show(&screen->page);
    else
        show_list(screen);
    dialog_show(&game->overlay, &screen->warning);
    game->help = screen->shows_page ? (help_t){"CONTROLS", binding_keys, COUNT_OF(binding_keys)}
                                    : (help_t){"OPTIONS", option_keys, COUNT_OF(option_keys)};
    if (screen->paused != NULL) {
        play_sample(screen);
        game_session_show(game, screen->paused, false);
    } else if (!demo_race_show(&screen->demo, game, VIEW_TV)) {
        demo_race_start_next(&screen->demo, game);
    }
}

void options_screen_run(game_session_t *game, const frame_spec_t *paused)
{
    options_screen_t *screen = memory_zeroed(1, sizeof *screen);
    screen->game = game;
    screen->paused = paused;
    if (paused == NULL)
        demo_race_start_next(&screen->demo, game);
    while (!screen->has_left && !game->is_closed) {
        window_start_text_input();
        show(screen);
        for (input_event_t event; !screen->has_left && game_session_next_event(game, &event);) {
            handle_event(screen, &event);
            if (event_needs_frame(&event))
                break;
        }
    }
    game->keyboard.is_typing = game->keyboard.is_binding = false;
    if (paused == NULL)
        demo_race_free(&screen->demo, game);
    free(screen);
}
