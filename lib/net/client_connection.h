/* Runs a client on a UDP socket, in real time. */
#ifndef LIB_NET_CLIENT_CONNECTION_H
#define LIB_NET_CLIENT_CONNECTION_H

#include "lib/net/client.h"
#include "lib/net/udp_socket.h"
#include "lib/race/headless.h"

typedef struct {
    udp_socket_t *udp;
    client_t client;
    double start_s;
} connection_t;

/* Connects to the server that a planned session's settings name. Returns NULL on a fault. */
connection_t *connection_open(race_session_t *session, fault_t *fault);
void connection_close(connection_t *connection);

/* Receives until the next tick is due, if it `waits`, and brings the client up to date. */
void connection_receive(connection_t *connection, bool waits);

/* Call it after driving the ticks that were due. */
void connection_send(connection_t *connection);

/* Drives or watches a server's race, with no window. Returns false if a bot has stopped reading. */
bool headless_client_drive(headless_driver_t *headless, connection_t *connection);

#endif
