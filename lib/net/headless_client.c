#include "lib/net/headless_client.h"

#include "engine/race/race.h"

/* The race does not wait for a slow bot, so that is asked only about the last tick due. */
static bool choose_input(headless_driver_t *headless, bot_thread_t *bot, const client_t *client,
                         input_t *input)
{
    race_session_t *session = headless->session;
    const state_t *state = &client->prediction.state;
    if (bot != NULL)
        return client->prediction.end_tick + 1 <= client->position || race_is_over(state) ||
               bot_thread_ask(bot, state, headless->car, input, headless->fault);
    *input = session->settings.driver == DRIVER_FILE
                 ? script_input(&session->script, 0, state->race.tick)
                 : ai_drive(&session->ais[headless->car], &session->setup, state);
    return !headless_ai_gives_up(headless);
}

bool headless_client_drive(headless_driver_t *headless, connection_t *connection)
{
    client_t *client = &connection->client;
    const race_session_t *session = headless->session;
    bot_thread_t *bot = session->settings.driver == DRIVER_PIPE
                            ? bot_thread_open(&session->setup, &headless->bot)
                            : NULL;
    input_t input = {0};
    while (!client->is_done) {
        connection_receive(connection, true);
        headless->car = client->prediction.car;
        while (headless->car != SPECTATOR && client_is_due(client)) {
            client->is_done = !choose_input(headless, bot, client, &input);
            prediction_step(&client->prediction, &input);
        }
        connection_send(connection);
    }
    return bot == NULL || bot_thread_close(bot);
}
