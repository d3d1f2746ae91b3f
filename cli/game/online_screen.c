/* A server's race in the window. Nothing pauses it, and what is shown is the prediction. */
#include "cli/game/demo_race.h"
#include "cli/game/screens.h"
#include "engine/math/fixed.h"
#include "formats/io/memory.h"

#include <stdlib.h>

enum { LEAVING_CHOICES = 2 };

typedef struct {
    game_session_t *game;
    client_t *client;
    const char *public_address;
    menu_item_t leaving_choices[LEAVING_CHOICES];
    controls_t controls;
    int32_t watched_car;
    bool is_asking; /* whether to leave */
    int32_t cursor;
    demo_race_t demo;
} online_screen_t;

static void handle_event(online_screen_t *online, const input_event_t *event)
{
    client_t *client = online->client;
    const bool quits = actions_have(event->actions, ACTION_QUIT);
    if (client->stage != CLIENT_RACING) {
        client->is_done |= quits || actions_have(event->actions, ACTION_BACK);
        return;
    }
    /* The throttle may be held, and it shares a key with the cursor. */
    const menu_command_t command =
        online->is_asking && !event->is_repeat
            ? menu_items_handle(online->leaving_choices, LEAVING_CHOICES, &online->cursor, event)
            : MENU_NONE;
    client->is_done |= command == MENU_LEAVE;
    if (command == MENU_CONTINUE || quits || actions_have(event->actions, ACTION_PAUSE)) {
        online->is_asking = !online->is_asking;
        online->cursor = 0;
    }
    if (client->prediction.car == SPECTATOR && actions_have(event->actions, ACTION_FOLLOW)) {
        online->watched_car = (online->watched_car + 1) % client->session->setup.event.cars;
        game_session_notify(online->game, "%.24s",
                            client->session->setup.entrants[online->watched_car].driver);
    }
}

static void show_lobby(online_screen_t *online)
{
    const lobby_t *lobby = &online->client->lobby;
    overlay_t *overlay = &online->game->overlay;
    const bool is_connecting = online->client->stage == CLIENT_CONNECTING;
    overlay->dimmed_width = WHOLE_WIDTH;
    hud_text(overlay->scene, HUD_MIDDLE, 0, 40, 11, INK_GOLD,
             is_connecting ? "CALLING" : "WAITING FOR PLAYERS");
    if (online->public_address != NULL)
        overlay_text(overlay, HUD_MIDDLE, 0, 0, 56, 6, INK_CYAN, "THEY JOIN AT %s",
                     online->public_address);
    else
        hud_text(overlay->scene, HUD_MIDDLE, 0, 56, 6, INK_CYAN, online->client->server);
    for (int32_t car = 0; car < lobby->players; car++) {
        const bool is_free = lobby->names[car][0] == '\0';
        hud_string_t name = {0};
        hud_string_add_name(&name, is_free ? "- - -" : lobby->names[car], 24);
        hud_text(overlay->scene, HUD_MIDDLE, 0, 82 + 14 * car, 7,
                 car == lobby->car ? INK_GREEN : INK_WHITE, name.text);
    }
    hud_text(overlay->scene, HUD_MIDDLE, 0, 219, 4, INK_WHITE, "ESC LEAVES");
    if (!demo_race_show(&online->demo, online->game, VIEW_TV))
        demo_race_start_next(&online->demo, online->game);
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
                                     followed_car(online), game->tune});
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
    if (past_end > SECONDS(1) / 2.0)
        hud_text(game->overlay.scene, HUD_MIDDLE, 0, 70, 7, INK_RED, "WAITING FOR THE SERVER");
    if (online->is_asking)
        menu_items_show(&game->overlay, online->leaving_choices, LEAVING_CHOICES, online->cursor,
                        96);
    game_session_show(game, &spec, false);
}

void online_screen_run(game_session_t *game, connection_t *connection, const char *public_address)
{
    client_t *client = &connection->client;
    online_screen_t *online = memory_zeroed(1, sizeof *online);
    const char *leaving = public_address != NULL ? "END THE RACE FOR ALL" : "LEAVE";
    *online = (online_screen_t){
        game, client, public_address,
        .leaving_choices = {{"GO ON RACING", MENU_CONTINUE}, {leaving, MENU_LEAVE}}};
    demo_race_start_next(&online->demo, game);
    while (!client->is_done && !game->is_closed) {
        const bool was_racing = client->stage == CLIENT_RACING;
        for (input_event_t event; !client->is_done && game_session_next_event(game, &event);)
            handle_event(online, &event);
        connection_receive(connection, false);
        if (client->stage == CLIENT_RACING && !was_racing) {
            demo_race_free(&online->demo, game);
            game_session_idle(game);
        }
        drive(online);
        connection_send(connection);
        (client->stage == CLIENT_RACING ? show_race : show_lobby)(online);
    }
    demo_race_free(&online->demo, game);
    game_session_idle(game);
    free(online);
}
