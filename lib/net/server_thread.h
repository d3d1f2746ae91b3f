/* A server on a thread of its own, for a player who hosts a race. It keeps no replay, since that
 * player's own is the same. */
#ifndef LIB_NET_SERVER_THREAD_H
#define LIB_NET_SERVER_THREAD_H

#include "lib/net/server.h"

#include <pthread.h>

typedef struct {
    race_session_t *session;
    server_t *server;
    pthread_t thread;
    fault_t fault;
    char own_address[MAX_ADDRESS_BYTES + 1];    /* for this machine to connect to */
    char public_address[MAX_ADDRESS_BYTES + 1]; /* for the others */
} server_thread_t;

/* After success, close it. */
bool server_thread_start(server_thread_t *hosted, race_settings_t race,
                         const server_settings_t *settings, fault_t *fault);

/* Ends the race, if it still goes on. */
void server_thread_stop(server_thread_t *hosted, fault_t *fault);

#endif
