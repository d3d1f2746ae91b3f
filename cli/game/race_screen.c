/* A race in the window, and its pause. The clock says only how many ticks are due. */
#include "cli/game/practice_controls.h"
#include "cli/game/screens.h"

static const menu_item_t pause_choices[] = {{"CONTINUE", MENU_CONTINUE},
                                            {"RESTART", MENU_RESTART},
                                            {"OPTIONS", MENU_OPTIONS},
                                            {"LEAVE THE RACE", MENU_LEAVE}};

static const help_line_t driving_keys[] = {
    HELP_DRIVING_LINES,
    {.meaning = "THE RACE"},
    {"PAUSE OR LEAVE", .actions = {HELP_KEY(QUIT) | HELP_KEY(PAUSE)}},
    {"RESTART", .actions = {HELP_KEY(RESTART)}},
    {"VIEW", .actions = {HELP_KEY(VIEW)}},
    {"HIDE THE HUD", .actions = {HELP_KEY(HUD)}},
    {"SHOW THE PEDALS", .actions = {HELP_KEY(INPUTS)}},
    {.meaning = "PRACTICE: SETS NO RECORD"},
    {"REWIND, WHILE HELD", .actions = {HELP_KEY(REWIND)}},
    {"SAVE / LOAD A PLACE", .actions = {HELP_KEY(SAVE_PLACE), HELP_KEY(LOAD_PLACE)}},
    {"CHOOSE A PLACE", .actions = {HELP_KEY(MARK_IN), HELP_KEY(MARK_OUT)}},
    {"SLOW THE CLOCK", .actions = {HELP_KEY(SLOW)}},
    {"STOP IT; ONE TICK", .actions = {HELP_KEY(ADVANCE)}},
    {"START IT AGAIN", .actions = {HELP_KEY(PAUSE)}},
};

enum { PRACTICE_LINES = 7 }; /* the last of those */

static const help_line_t pause_keys[] = {
    {.meaning = "PAUSED"},
    {"CHOOSE", .actions = {HELP_KEY(UP), HELP_KEY(DOWN)}, "POINT"},
    {"DO IT", .actions = {HELP_KEY(SELECT)}, "CLICK"},
    {"CONTINUE", .actions = {HELP_KEY(QUIT) | HELP_KEY(PAUSE)}},
    {"RESTART", .actions = {HELP_KEY(RESTART)}},
    {"VIEW", .actions = {HELP_KEY(VIEW)}},
    HELP_DRIVING_LINES,
};

typedef struct {
    game_session_t *game;
    race_session_t *session;
    practice_controls_t clock;
    controls_t controls[MAX_SEATS];
    bool is_paused;
    list_t choices;
    /* A pad's button for going back also resets the car, and is still down as the pause ends. */
    bool ignores_reset[MAX_SEATS];
} race_screen_t;

static bool is_held_up(const race_screen_t *screen)
{
    return screen->is_paused || screen->game->shows_help;
}

static frame_spec_t frame_of(race_screen_t *screen)
{
    const race_session_t *session = screen->session;
    frame_spec_t spec = render_settings_frame_spec(
        &screen->game->viewport.settings, &session->setup, &session->state, session->setup.own_car);
    practice_fill_frame(&screen->clock.practice, &spec);
    if (is_held_up(screen))
        spec.hud = (hud_style_t){.is_hidden = true};
    return spec;
}

static menu_command_t handle_while_paused(race_screen_t *screen, input_event_t *event)
{
    const overlay_t *overlay = &screen->game->overlay;
    page_handle(overlay, event);
    /* The throttle may be held, and it shares a key with the cursor. */
    if (!event->is_repeat)
        list_handle(&screen->choices, overlay, event);
    if (actions_have(event->actions, ACTION_SELECT))
        return pause_choices[screen->choices.cursor].command;
    if (actions_go_back(event->actions) || actions_have(event->actions, ACTION_PAUSE))
        return MENU_CONTINUE;
    return actions_have(event->actions, ACTION_RESTART) ? MENU_RESTART : MENU_NONE;
}

static menu_command_t handle_while_driving(race_screen_t *screen, const input_event_t *event)
{
    const bool quits = actions_have(event->actions, ACTION_QUIT);
    if (practice_controls_handle(&screen->clock, event))
        return MENU_NONE;
    if (actions_have(event->actions, ACTION_RESTART))
        return MENU_RESTART;
    /* The editor's test drive is not recorded, so there is nothing to lose. */
    if (quits && screen->session->settings.replay_path == NULL)
        return MENU_LEAVE;
    screen->is_paused =
        quits || actions_have(event->actions, ACTION_PAUSE) || event->unplugs || event->clicks;
    screen->choices = (list_t){.count = COUNT_OF(pause_choices)};
    return MENU_NONE;
}

static menu_command_t handle_events(race_screen_t *screen)
{
    game_session_t *game = screen->game;
    menu_command_t command = MENU_NONE;
    input_event_t event = {0};
    while (command == MENU_NONE && !(screen->is_paused && event_needs_frame(&event))) {
        game->keyboard.is_driving = !is_held_up(screen);
        if (!game_session_next_event(game, &event))
            break;
        command = screen->is_paused ? handle_while_paused(screen, &event)
                                    : handle_while_driving(screen, &event);
    }
    if (command == MENU_OPTIONS) {
        const frame_spec_t spec = frame_of(screen);
        options_screen_run(game, &spec);
    }
    screen->is_paused &= command != MENU_CONTINUE;
    return command == MENU_RESTART || command == MENU_LEAVE ? command : MENU_NONE;
}

static input_t read_input(race_screen_t *screen, int32_t seat)
{
    const race_session_t *session = screen->session;
    const state_t *state = practice_state(&screen->clock.practice);
    const int32_t car = session->setup.own_car + seat;
    /* The wheel and the pedals are where they were then. */
    if (practice_has_gone_back(&screen->clock.practice))
        screen->controls[seat] = (controls_t){.eased = state->cars[car].controls};
    input_t input =
        game_session_drive(screen->game, &screen->controls[seat], &session->setup, state, car);
    screen->ignores_reset[seat] &= (input.buttons & BUTTON_RESET) != 0;
    input.buttons &= screen->ignores_reset[seat] ? ~BUTTON_RESET : ~0;
    return input;
}

static bool catch_up(race_screen_t *screen)
{
    game_session_t *game = screen->game;
    race_session_t *session = screen->session;
    practice_t *practice = &screen->clock.practice;
    while (practice_tick_is_due(practice)) {
        input_t inputs[MAX_SEATS];
        for (int32_t seat = 0; seat < session->seats; seat++)
            inputs[seat] = read_input(screen, seat);
        const int32_t best_laps = session->best_laps.kept_count;
        const int32_t branches = practice->kept_count;
        const millis_t best = session->best_before_help;
        if (!practice_step(practice, inputs, game->fault))
            return false;
        if (session->best_laps.kept_count != best_laps)
            game_session_notify(game, "LAP RECORD");
        if (practice->kept_count != branches)
            game_session_notify(game, "LAST TRY KEPT AS A BRANCH");
        if (session->best_before_help != best)
            game_session_notify(game, "LAST TRY KEPT AS YOUR BEST");
        if (practice_controls_in_real_time(&screen->clock))
            speaker_play(&game->speaker,
                         &(sound_spec_t){&session->setup, &practice->before, &session->state,
                                         session->setup.own_car, .tune = game->tune});
    }
    return true;
}

static void show_pause_menu(race_screen_t *screen)
{
    enum { WIDTH = 150, ROW_HEIGHT = 16, PADDING = 5 };
    static const hint_t hints[] = {{"ESC", "CONTINUE", ACTION_QUIT}};
    overlay_t *overlay = &screen->game->overlay;
    const int32_t height = screen->choices.count * ROW_HEIGHT + 2 * PADDING;
    const hud_rect_t panel = {(overlay_width(overlay) - WIDTH) / 2, (OVERLAY_HEIGHT - height) / 2,
                              WIDTH, height};
    overlay_dim(overlay);
    page_show_title(overlay, "PAUSED", NULL);
    overlay_panel(overlay, panel);
    list_show(overlay, &screen->choices, hud_rect_inset(panel, PADDING, PADDING), ROW_HEIGHT);
    for (int32_t row = 0; row < screen->choices.count; row++)
        list_show_entry(overlay, &screen->choices, row, pause_choices[row].label);
    page_show_hints(overlay, hints, COUNT_OF(hints));
}

static void show(race_screen_t *screen)
{
    game_session_t *game = screen->game;
    const frame_spec_t spec = frame_of(screen);
    if (is_held_up(screen) || screen->clock.practice.ready_ticks > 0)
        game_session_idle(game);
    else if (!practice_controls_in_real_time(&screen->clock))
        game_session_hush(game);
    /* The map stays while the race waits or rewinds. */
    game->keyboard.is_driving = !is_held_up(screen);
    for (int32_t seat = 0; seat < MAX_SEATS; seat++)
        screen->ignores_reset[seat] |= is_held_up(screen);
    if (screen->is_paused)
        show_pause_menu(screen);
    else if (!game->shows_help)
        practice_controls_show(&screen->clock);
    game->help = (help_t){"RACE", driving_keys, COUNT_OF(driving_keys)};
    game->help.count -= race_session_can_branch(screen->session) ? 0 : PRACTICE_LINES;
    if (screen->is_paused)
        game->help = (help_t){"PAUSE", pause_keys, COUNT_OF(pause_keys)};
    game_session_show(game, &spec, false);
}

menu_command_t race_screen_run(game_session_t *game, race_session_t *session, bool *is_intact)
{
    race_screen_t screen = {
        game,
        session,
        {.game = game},
        .controls = {{.eased = session->state.cars[session->setup.own_car].controls},
                     {.eased = session->state.cars[1].controls}}};
    practice_start(&screen.clock.practice, session);
    menu_command_t command = MENU_NONE;
    game_session_idle(game);
    game_session_set_racing(game, true);
    *is_intact = true;
    while (*is_intact && !race_session_is_over(session)) {
        command = handle_events(&screen);
        if (command != MENU_NONE || game->is_closed)
            break;
        practice_controls_run_clock(&screen.clock, is_held_up(&screen));
        *is_intact = catch_up(&screen);
        show(&screen);
    }
    game_session_idle(game);
    game_session_set_racing(game, false);
    practice_free(&screen.clock.practice);
    return command;
}
