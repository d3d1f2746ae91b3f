/* A server's race in the window. Nothing pauses it, and what is shown is the forecast. */
#include "cli/window/demo.h"
#include "cli/window/game.h"
#include "engine/math/fixed.h"
#include "formats/io/memory.h"

#include <stdlib.h>

typedef struct {
    cabinet_t *cabinet;
    client_t *client;
    const char *invitation;
    controls_t controls;
    int32_t watched_car;
    bool is_asking; /* whether to leave */
    int32_t cursor;
    demo_t demo;
} online_t;

enum { LEAVING_CHOICES = 2 };

static const choice_t *leaving_choices(const online_t *online)
{
    static const choice_t choices[2][LEAVING_CHOICES] = {
        {{"GO ON RACING", WISH_CONTINUE}, {"LEAVE", WISH_LEAVE}},
        {{"GO ON RACING", WISH_CONTINUE}, {"END THE RACE FOR ALL", WISH_LEAVE}}};
    return choices[online->invitation != NULL];
}

static void take_deed(online_t *online, const deed_t *deed)
{
    client_t *client = online->client;
    const bool quits = actions_have(deed->actions, ACTION_QUIT);
    if (client->stage != CLIENT_RACING) {
        client->is_done |= quits || actions_have(deed->actions, ACTION_BACK);
        return;
    }
    /* The throttle may be held, and it shares a key with the cursor. */
    const wish_t wish =
        online->is_asking && !deed->is_repeat
            ? choices_take(leaving_choices(online), LEAVING_CHOICES, &online->cursor, deed)
            : WISH_NONE;
    client->is_done |= wish == WISH_LEAVE;
    if (wish == WISH_CONTINUE || quits || actions_have(deed->actions, ACTION_PAUSE)) {
        online->is_asking = !online->is_asking;
        online->cursor = 0;
    }
    if (client->forecast.car == SPECTATOR && actions_have(deed->actions, ACTION_FOLLOW)) {
        online->watched_car = (online->watched_car + 1) % client->run->setup.event.cars;
        cabinet_notify(online->cabinet, "%.24s",
                       client->run->setup.entrants[online->watched_car].driver);
    }
}

static void show_lobby(online_t *online)
{
    const lobby_t *lobby = &online->client->lobby;
    overlay_t *overlay = &online->cabinet->overlay;
    const bool is_calling = online->client->stage == CLIENT_CALLING;
    overlay->dimmed_width = WHOLE_WIDTH;
    hud_text(overlay->scene, HUD_MIDDLE, 0, 40, 11, INK_GOLD,
             is_calling ? "CALLING" : "WAITING FOR PLAYERS");
    if (online->invitation != NULL)
        overlay_text(overlay, HUD_MIDDLE, 0, 0, 56, 6, INK_CYAN, "THEY JOIN AT %s",
                     online->invitation);
    else
        hud_text(overlay->scene, HUD_MIDDLE, 0, 56, 6, INK_CYAN, online->client->server);
    for (int32_t car = 0; car < lobby->players; car++) {
        const bool is_free = lobby->names[car][0] == '\0';
        phrase_t name = {0};
        phrase_add_name(&name, is_free ? "- - -" : lobby->names[car], 24);
        hud_text(overlay->scene, HUD_MIDDLE, 0, 82 + 14 * car, 7,
                 car == lobby->car ? INK_GREEN : INK_WHITE, name.text);
    }
    hud_text(overlay->scene, HUD_MIDDLE, 0, 219, 4, INK_WHITE, "ESC LEAVES");
    if (!demo_show(&online->demo, online->cabinet, VIEW_TV))
        demo_attract(&online->demo, online->cabinet);
}

static int32_t followed_car(const online_t *online)
{
    const int32_t own = online->client->forecast.car;
    return own != SPECTATOR ? own : online->watched_car;
}

static void drive(online_t *online)
{
    cabinet_t *cabinet = online->cabinet;
    forecast_t *forecast = &online->client->forecast;
    while (client_is_due(online->client)) {
        const input_t input = forecast->car != SPECTATOR
                                  ? cabinet_drive(cabinet, &online->controls, forecast->setup,
                                                  &forecast->state, forecast->car)
                                  : (input_t){0};
        forecast_step(forecast, &input);
        speaker_play(&cabinet->speaker,
                     &(hearing_t){forecast->setup, &forecast->before, &forecast->state,
                                  followed_car(online), cabinet->tune});
    }
}

static void show_race(online_t *online)
{
    cabinet_t *cabinet = online->cabinet;
    const client_t *client = online->client;
    const forecast_t *forecast = &client->forecast;
    const double past_end = client->position - forecast->end_tick;
    shot_t shot = framing_shot(&cabinet->screen.framing, forecast->setup, &forecast->before,
                               followed_car(online));
    shot.after = &forecast->state;
    shot.share = past_end < 0 ? max32((ratio_t)((1 + past_end) * ONE), 0) : ONE;
    if (past_end > SECONDS(1) / 2.0)
        hud_text(cabinet->overlay.scene, HUD_MIDDLE, 0, 70, 7, INK_RED, "WAITING FOR THE SERVER");
    if (online->is_asking)
        choices_show(&cabinet->overlay, leaving_choices(online), LEAVING_CHOICES, online->cursor,
                     96);
    cabinet_show(cabinet, &shot, false);
}

void online_drive(cabinet_t *cabinet, connection_t *connection, const char *invitation)
{
    client_t *client = &connection->client;
    online_t *online = memory_zeroed(1, sizeof *online);
    *online = (online_t){cabinet, client, .invitation = invitation};
    demo_attract(&online->demo, cabinet);
    while (!client->is_done && !cabinet->is_closed) {
        const bool was_racing = client->stage == CLIENT_RACING;
        for (deed_t deed; !client->is_done && cabinet_next_deed(cabinet, &deed);)
            take_deed(online, &deed);
        connection_listen(connection, false);
        if (client->stage == CLIENT_RACING && !was_racing) {
            demo_free(&online->demo, cabinet);
            cabinet_rest(cabinet);
        }
        drive(online);
        connection_report(connection);
        (client->stage == CLIENT_RACING ? show_race : show_lobby)(online);
    }
    demo_free(&online->demo, cabinet);
    cabinet_rest(cabinet);
    free(online);
}
