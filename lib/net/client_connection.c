#include "lib/net/client_connection.h"

#include "engine/race/race.h"
#include "formats/io/memory.h"
#include "formats/protocol/identity.h"
#include "lib/clock/pace.h"

#include <math.h>

connection_t *connection_open(race_session_t *session, fault_t *fault)
{
    const race_settings_t *settings = &session->settings;
    const player_request_t *player = &settings->request.seats[0];
    hello_t hello = {ROAD_PHYSICS_VERSION, STUNT_PHYSICS_VERSION, settings->join.is_spectator,
                     .shifts_by_hand = player->manual == 1,
                     .driver_kind = driver_kind_of(settings->driver)};
    snprintf(hello.name, sizeof hello.name, "%s", player->name != NULL ? player->name : "");
    udp_socket_t *udp = udp_socket_connect(settings->join.address, fault);
    if (udp == NULL)
        return NULL;
    connection_t *connection = memory_zeroed(1, sizeof *connection);
    *connection =
        (connection_t){udp,
                       {udp_socket_transport(udp, settings->say), udp_socket_address(udp), hello,
                        session, .fault = fault, .password = settings->join.password},
                       clock_seconds()};
    return connection;
}

void connection_close(connection_t *connection)
{
    if (connection == NULL)
        return;
    client_close(&connection->client);
    udp_socket_close(connection->udp);
    memory_free(connection);
}

static double time_now(const connection_t *connection)
{
    return (clock_seconds() - connection->start_s) * TICKS_PER_SECOND;
}

static void on_connect(void *context, int32_t peer, const char *address)
{
    (void)peer;
    (void)address;
    client_t *client = &((connection_t *)context)->client;
    fault_t fault = {0};
    if (!client->hello.is_spectator && !identity_load(&client->identity, &fault))
        client->transport.say("this client could not rejoin after a restart: %s", fault.text);
    client_on_connect(client);
}

static void on_receive(void *context, int32_t peer, const uint8_t *data, size_t size)
{
    (void)peer;
    client_on_receive(&((connection_t *)context)->client, data, size, time_now(context));
}

static void on_disconnect(void *context, int32_t peer)
{
    (void)peer;
    client_on_disconnect(&((connection_t *)context)->client);
}

void connection_receive(connection_t *connection, bool waits)
{
    const double next_s =
        connection->start_s + (floor(time_now(connection)) + 1) / TICKS_PER_SECOND;
    udp_socket_poll(connection->udp,
                    &(udp_handlers_t){connection, on_connect, on_receive, on_disconnect},
                    waits ? next_s : 0);
    client_update(&connection->client, time_now(connection));
    connection->client.is_done |= race_session_is_interrupted(connection->client.session);
}

void connection_send(connection_t *connection)
{
    client_send_report(&connection->client, time_now(connection));
    udp_socket_flush(connection->udp);
}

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
