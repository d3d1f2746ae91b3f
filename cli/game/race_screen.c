/* A race in the window, and its pause. The clock says only how many ticks are due. */
#include "cli/game/screens.h"
#include "lib/clock/pace.h"

enum { READY_TICKS = SECONDS(2) }; /* before a resumed race moves */

static const menu_item_t pause_choices[] = {
    {"CONTINUE", MENU_CONTINUE}, {"RESTART", MENU_RESTART}, {"LEAVE", MENU_LEAVE}};

typedef struct {
    game_session_t *game;
    race_session_t *session;
    state_t before;
    controls_t controls[MAX_SEATS];
    pace_t pace;
    bool is_paused;
    int32_t cursor;
} race_screen_t;

static menu_command_t handle_event(race_screen_t *screen, const input_event_t *event)
{
    menu_command_t command =
        screen->is_paused
            ? menu_items_handle(pause_choices, COUNT_OF(pause_choices), &screen->cursor, event)
            : MENU_NONE;
    if (actions_have(event->actions, ACTION_RESTART))
        return MENU_RESTART;
    if (actions_have(event->actions, ACTION_QUIT))
        return MENU_LEAVE;
    if (command == MENU_CONTINUE || actions_have(event->actions, ACTION_PAUSE) ||
        (event->unplugs && !screen->is_paused)) {
        screen->is_paused = !screen->is_paused;
        screen->cursor = 0;
        command = MENU_NONE;
    }
    return command;
}

static bool catch_up(race_screen_t *screen)
{
    game_session_t *game = screen->game;
    race_session_t *session = screen->session;
    while (session->state.race.tick <= screen->pace.position && !race_session_is_over(session)) {
        input_t inputs[MAX_SEATS];
        for (int32_t seat = 0; seat < session->seats; seat++)
            inputs[seat] = game_session_drive(game, &screen->controls[seat], &session->setup,
                                              &session->state, session->setup.own_car + seat);
        screen->before = session->state;
        if (!race_session_step(session, inputs, session->setup.own_car, session->seats,
                               game->fault))
            return false;
        speaker_play(&game->speaker,
                     &(sound_spec_t){&session->setup, &screen->before, &session->state,
                                     session->setup.own_car, game->tune});
    }
    return true;
}

static void show(race_screen_t *screen)
{
    game_session_t *game = screen->game;
    const bool is_waiting = screen->pace.position < screen->session->setup.resumed_tick;
    frame_spec_t spec =
        render_settings_frame_spec(&game->viewport.settings, &screen->session->setup,
                                   &screen->before, screen->session->setup.own_car);
    spec.after = &screen->session->state;
    spec.share = is_waiting ? 0 : pace_share(&screen->pace);
    if (screen->is_paused || is_waiting) {
        game_session_idle(game);
        hud_text(game->overlay.scene, HUD_MIDDLE, 0, 84, 14, INK_WHITE,
                 screen->is_paused ? "PAUSED" : "GET READY");
    }
    if (screen->is_paused) {
        spec.hud = (hud_style_t){.is_hidden = true};
        game->overlay.dimmed_width = WHOLE_WIDTH;
        menu_items_show(&game->overlay, pause_choices, COUNT_OF(pause_choices), screen->cursor,
                        110);
    }
    game_session_show(game, &spec, false);
}

menu_command_t race_screen_run(game_session_t *game, race_session_t *session, bool *is_intact)
{
    const ticks_t first_tick = session->state.race.tick;
    race_screen_t screen = {game,
                            session,
                            session->state,
                            {{.eased = session->state.cars[session->setup.own_car].controls},
                             {.eased = session->state.cars[1].controls}},
                            .pace = {.position = first_tick - (first_tick != 0 ? READY_TICKS : 0)}};
    menu_command_t command = MENU_NONE;
    game_session_idle(game);
    *is_intact = true;
    while (*is_intact && !race_session_is_over(session)) {
        for (input_event_t event; command == MENU_NONE && game_session_next_event(game, &event);)
            command = handle_event(&screen, &event);
        if (command != MENU_NONE || game->is_closed)
            break;
        pace_advance(&screen.pace, clock_seconds(), screen.is_paused ? 0 : 1);
        *is_intact = catch_up(&screen);
        show(&screen);
    }
    game_session_idle(game);
    return command;
}
