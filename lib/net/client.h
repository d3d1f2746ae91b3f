/* A client's side of a race. It records what the server confirms, and drives far enough ahead of
 * that for its inputs to arrive in time. Times are in ticks of its own clock, which starts at 0. */
#ifndef LIB_NET_CLIENT_H
#define LIB_NET_CLIENT_H

#include "lib/net/prediction.h"
#include "lib/net/transport.h"
#include "lib/race/session.h"

typedef enum { CLIENT_CONNECTING, CLIENT_WAITING, CLIENT_HAS_SETUP, CLIENT_RACING } client_stage_t;

/* Fill in the first group, and zero the rest. */
typedef struct {
    transport_t transport;
    const char *server;      /* for messages */
    hello_t hello;           /* but for its proof */
    race_session_t *session; /* with no setup yet; it will hold the confirmed race */
    fault_t *fault;
    const char *password; /* or NULL */
    secret_t identity;    /* needed from client_on_connect on */

    client_stage_t stage;
    channel_t channel;
    bool is_greeted, has_keys, is_done;
    bool is_authenticated;  /* the server has shown that it has the same keys */
    bool has_replay_failed; /* the replay could not be written */
    lobby_t lobby;
    bytes_t packed_setup;
    prediction_t prediction;
    double position; /* in the race, which the prediction keeps just past */
    double received_time, updated_time;
    int32_t reported_clock;
    double offsets[2], offset_time; /* the greatest of this window and of the last; its start */
    bool has_ending;
    race_ending_t ending;
} client_t;

/* The server has accepted the connection, has sent something, or has disconnected. */
void client_on_connect(client_t *client);
void client_on_receive(client_t *client, const uint8_t *data, size_t size, double now);
void client_on_disconnect(client_t *client);

/* Each round: update it, drive while a tick is due, and report. */
void client_update(client_t *client, double now);
bool client_is_due(const client_t *client);
void client_send_report(client_t *client, double now);

/* Ends its session, which closes the replay and reports the result. */
void client_close(client_t *client);

#endif
