/* A client's side of a race. It records what the server confirms, and drives far enough ahead of
 * that for its inputs to arrive in time. Times are in ticks of its own clock, which starts at 0. */
#ifndef CLI_NET_CLIENT_H
#define CLI_NET_CLIENT_H

#include "cli/net/forecast.h"
#include "cli/net/mail.h"
#include "cli/racing/run.h"

typedef enum { CLIENT_CALLING, CLIENT_WAITING, CLIENT_BRIEFED, CLIENT_RACING } client_stage_t;

/* Fill in the first group, and zero the rest. */
typedef struct {
    mail_t mail;
    const char *server; /* for messages */
    hello_t hello;      /* but for its proof */
    run_t *run;         /* with no setup yet; it will hold the confirmed race */
    const char *path;   /* of the replay, or NULL */
    unsigned flags;
    fault_t *fault;
    const char *password; /* or NULL */
    secret_t identity;    /* needed from client_greet on */

    client_stage_t stage;
    channel_t channel;
    bool is_greeted, has_keys, is_done;
    bool is_authenticated; /* the server has shown that it has the same keys */
    bool is_unsound;       /* the replay could not be written */
    lobby_t lobby;
    bytes_t briefing;
    forecast_t forecast;
    double position; /* in the race, which the forecast keeps just past */
    double heard_time, updated_time;
    int32_t reported_clock;
    double offsets[2], offset_time; /* the greatest of this spell and of the last; its start */
    bool has_ending;
    ending_t ending;
} client_t;

/* The server has answered the call, has sent something, or has hung up. */
void client_greet(client_t *client);
void client_hear(client_t *client, const uint8_t *data, size_t size, double now);
void client_lose(client_t *client);

/* Each round: update it, drive while a tick is due, and report. */
void client_update(client_t *client, double now);
bool client_is_due(const client_t *client);
void client_report(client_t *client, double now);

/* Closes its replay, and says how the race went. */
void client_close(client_t *client);

#endif
