/* A server's race in the window. Nothing pauses it, and what is shown is the prediction. */
#include "cli/game/screens.h"
#include "engine/math/fixed.h"
#include "formats/io/memory.h"

#include <stdlib.h>

static const help_line_t lobby_keys[] = {{"LEAVE", .actions = {HELP_KEY(QUIT)}}};
static const help_line_t race_keys[] = {
    HELP_DRIVING_LINES,
    {.meaning = "THE RACE"},
    {"WATCH ANOTHER CAR", .actions = {HELP_KEY(FOLLOW)}},
    {"ASK TO LEAVE", .actions = {HELP_KEY(QUIT) | HELP_KEY(PAUSE)}},
};

typedef struct {
    game_session_t *game;
    client_t *client;
    const char *public_address;
    controls_t controls;
    int32_t watched_car;
    dialog_t leaving;
    demo_race_t demo;
} online_screen_t;

static void ask_whether_to_leave(online_screen_t *online)
{
    static const char *const guest_answers[] = {"GO ON RACING", "LEAVE"};
    static const char *const host_answers[] = {"GO ON RACING", "END THE RACE FOR ALL"};
    dialog_ask(&online->leaving, "LEAVE THE RACE?", "It goes on while you choose.",
               online->public_address != NULL ? host_answers : guest_answers, 2);
}

static void handle_event(online_screen_t *online, input_event_t *event)
{
    client_t *client = online->client;
    const overlay_t *overlay = &online->game->overlay;
    const bool pauses = actions_have(event->actions, ACTION_PAUSE);
    if (client->stage != CLIENT_RACING) {
        page_handle(overlay, event);
        client->is_done |= actions_go_back(event->actions);
        return;
    }
    /* Somebody who has not noticed the question steers its cursor, and may brake with Space. */
    if (!event->is_from_device && actions_have(event->actions, ACTION_BRAKE))
        event->actions &= ~action_bit(ACTION_SELECT);
    /* The throttle may be held, and it shares a key with the cursor. */
    if (online->leaving.is_open && pauses)
        online->leaving.is_open = false;
    else if (online->leaving.is_open && !event->is_repeat)
        client->is_done |= dialog_handle(&online->leaving, overlay, event) > DIALOG_CONFIRMED;
    else if (pauses || actions_have(event->actions, ACTION_QUIT))
        ask_whether_to_leave(online);
    if (client->prediction.car == SPECTATOR && actions_have(event->actions, ACTION_FOLLOW)) {
        online->watched_car = (online->watched_car + 1) % client->session->setup.event.cars;
        game_session_notify(online->game, "%.24s",
                            client->session->setup.entrants[online->watched_car].driver);
    }
}

static void show_lobby(online_screen_t *online)
{
    enum { WIDTH = 220, ROW_HEIGHT = 15, PLAYERS_Y = 36 };
    static const hint_t hints[] = {{"ESC", "LEAVE", ACTION_QUIT}};
    const lobby_t *lobby = &online->client->lobby;
    overlay_t *overlay = &online->game->overlay;
    const bool is_host = online->public_address != NULL;
    const int32_t height = PLAYERS_Y + lobby->players * ROW_HEIGHT + 5;
    const hud_rect_t panel = {(overlay_width(overlay) - WIDTH) / 2,
                              (PAGE_TOP + PAGE_BOTTOM - height) / 2, WIDTH, height};
    const int32_t x = panel.x + 10;
    page_show_title(overlay,
                    online->client->stage == CLIENT_CONNECTING ? "CALLING" : "WAITING FOR PLAYERS",
                    NULL);
    page_show_hints(overlay, hints, COUNT_OF(hints));
    overlay_panel(overlay, panel);
    label_show(overlay, (hud_rect_t){x, panel.y + 5, WIDTH - 20, 10},
               (label_style_t){TEXT_USUAL, INK_CYAN, HUD_MIDDLE},
               is_host ? "OTHERS JOIN AT" : "THE SERVER IS");
    label_show(overlay, (hud_rect_t){x, panel.y + 17, WIDTH - 20, 12},
               (label_style_t){TEXT_LARGE, INK_GOLD, HUD_MIDDLE}, "%s",
               is_host ? online->public_address : online->client->server);
    for (int32_t car = 0; car < lobby->players; car++) {
        const bool is_free = lobby->names[car][0] == '\0';
        const hud_rect_t row = {x, panel.y + PLAYERS_Y + car * ROW_HEIGHT, WIDTH - 20, ROW_HEIGHT};
        if (car == lobby->car)
            overlay_fill(overlay, hud_rect_inset(row, -5, 1), FILL_CURSOR);
        label_show(overlay, row, (label_style_t){6, is_free ? INK_GREY : INK_WHITE, HUD_LEFT},
                   "%d  %s", (int)car + 1, is_free ? "WAITING..." : lobby->names[car]);
    }
    online->game->help = (help_t){"LOBBY", lobby_keys, COUNT_OF(lobby_keys)};
    demo_race_show_endless(&online->demo, online->game);
}

static int32_t followed_car(const online_screen_t *online)
{
    const int32_t own = online->client->prediction.car;
    return own != SPECTATOR ? own : online->watched_car;
}

static void drive(online_screen_t *online)
{
    game_session_t *game = online->game;
    prediction_t *prediction = &online->client->prediction;
    while (client_is_due(online->client)) {
        const input_t input = prediction->car != SPECTATOR
                                  ? game_session_drive(game, &online->controls, prediction->setup,
                                                       &prediction->state, prediction->car)
                                  : (input_t){0};
        prediction_step(prediction, &input);
        speaker_play(&game->speaker,
                     &(sound_spec_t){prediction->setup, &prediction->before, &prediction->state,
                                     followed_car(online), .tune = game->tune});
    }
}

static void show_race(online_screen_t *online)
{
    game_session_t *game = online->game;
    const client_t *client = online->client;
    const prediction_t *prediction = &client->prediction;
    const double past_end = client->position - prediction->end_tick;
    frame_spec_t spec = render_settings_frame_spec(&game->viewport.settings, prediction->setup,
                                                   &prediction->before, followed_car(online));
    spec.after = &prediction->state;
    spec.share = past_end < 0 ? max32((ratio_t)((1 + past_end) * ONE), 0) : ONE;
    if (past_end > SECONDS(1) / 2.0) {
        const hud_rect_t panel = {overlay_width(&game->overlay) / 2 - 85, 58, 170, 17};
        overlay_panel(&game->overlay, panel);
        label_show(&game->overlay, panel, (label_style_t){TEXT_LARGE, INK_RED, HUD_MIDDLE},
                   "WAITING FOR THE SERVER");
    }
    dialog_show(&game->overlay, &online->leaving);
    game->help = (help_t){"ONLINE RACE", race_keys, COUNT_OF(race_keys)};
    game_session_show(game, &spec, false);
}

void online_screen_run(game_session_t *game, connection_t *connection, const char *public_address)
{
    client_t *client = &connection->client;
    online_screen_t *online = memory_zeroed(1, sizeof *online);
    *online = (online_screen_t){game, client, .public_address = public_address};
    demo_race_start_next(&online->demo, game);
    while (!client->is_done && !game->is_closed) {
        const bool was_racing = client->stage == CLIENT_RACING;
        for (input_event_t event; !client->is_done && game_session_next_event(game, &event);)
            handle_event(online, &event);
        connection_receive(connection, false);
        if (client->stage == CLIENT_RACING && !was_racing) {
            demo_race_free(&online->demo, game);
            game_session_idle(game);
            game_session_set_racing(game, true);
        }
        drive(online);
        connection_send(connection);
        (client->stage == CLIENT_RACING ? show_race : show_lobby)(online);
    }
    demo_race_free(&online->demo, game);
    game_session_idle(game);
    game_session_set_racing(game, false);
    free(online);
}
