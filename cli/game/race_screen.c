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

static menu_command_t handle_event(race_screen_t *live, const input_event_t *event)
{
    menu_command_t command =
        live->is_paused
            ? menu_items_handle(pause_choices, COUNT_OF(pause_choices), &live->cursor, event)
            : MENU_NONE;
    if (actions_have(event->actions, ACTION_RESTART))
        return MENU_RESTART;
    if (actions_have(event->actions, ACTION_QUIT))
        return MENU_LEAVE;
    if (command == MENU_CONTINUE || actions_have(event->actions, ACTION_PAUSE) ||
        (event->unplugs && !live->is_paused)) {
        live->is_paused = !live->is_paused;
        live->cursor = 0;
        command = MENU_NONE;
    }
    return command;
}

static bool catch_up(race_screen_t *live)
{
    game_session_t *game = live->game;
    race_session_t *session = live->session;
    while (session->state.race.tick <= live->pace.position && !race_session_is_over(session)) {
        input_t inputs[MAX_SEATS];
        for (int32_t seat = 0; seat < session->seats; seat++)
            inputs[seat] = game_session_drive(game, &live->controls[seat], &session->setup,
                                              &session->state, session->setup.own_car + seat);
        live->before = session->state;
        if (!race_session_step(session, inputs, session->setup.own_car, session->seats,
                               game->fault))
            return false;
        speaker_play(&game->speaker,
                     &(sound_spec_t){&session->setup, &live->before, &session->state,
                                     session->setup.own_car, game->tune});
    }
    return true;
}

static void show(race_screen_t *live)
{
    game_session_t *game = live->game;
    const bool is_waiting = live->pace.position < live->session->setup.resumed_tick;
    frame_spec_t spec = render_settings_frame_spec(&game->viewport.settings, &live->session->setup,
                                                   &live->before, live->session->setup.own_car);
    spec.after = &live->session->state;
    spec.share = is_waiting ? 0 : pace_share(&live->pace);
    if (live->is_paused || is_waiting) {
        game_session_idle(game);
        hud_text(game->overlay.scene, HUD_MIDDLE, 0, 84, 14, INK_WHITE,
                 live->is_paused ? "PAUSED" : "GET READY");
    }
    if (live->is_paused) {
        spec.hud = (hud_style_t){.is_hidden = true};
        game->overlay.dimmed_width = WHOLE_WIDTH;
        menu_items_show(&game->overlay, pause_choices, COUNT_OF(pause_choices), live->cursor, 110);
    }
    game_session_show(game, &spec, false);
}

menu_command_t race_screen_run(game_session_t *game, race_session_t *session, bool *is_intact)
{
    const ticks_t first_tick = session->state.race.tick;
    race_screen_t live = {game,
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
            command = handle_event(&live, &event);
        if (command != MENU_NONE || game->is_closed)
            break;
        pace_advance(&live.pace, clock_seconds(), live.is_paused ? 0 : 1);
        *is_intact = catch_up(&live);
        show(&live);
    }
    game_session_idle(game);
    return command;
}
