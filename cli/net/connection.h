/* A client at work on a socket, in true time. */
#ifndef CLI_NET_CONNECTION_H
#define CLI_NET_CONNECTION_H

#include "cli/net/client.h"
#include "cli/net/link.h"

typedef struct {
    link_t *link;
    client_t client;
    double start_s;
} connection_t;

extern const option_t connection_options[];

/* Refuses what is for the server to settle. */
void connection_check_options(const arguments_t *arguments);

/* Calls the server that --connect names. `run` is planned, and `path` is for its replay, or NULL.
 * Returns NULL on a fault. */
connection_t *connection_open(const arguments_t *arguments, run_t *run, const char *path,
                              unsigned flags, fault_t *fault);
void connection_close(connection_t *connection);

/* Listens until the next tick is due, if it `waits`, and brings the client up to date. */
void connection_listen(connection_t *connection, bool waits);

/* Call it after driving the ticks that were due. */
void connection_report(connection_t *connection);

#endif
