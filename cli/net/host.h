/* A server on a thread of its own, for a player who hosts a race. It keeps no replay, since that
 * player's own is the same. */
#ifndef CLI_NET_HOST_H
#define CLI_NET_HOST_H

#include "cli/net/server.h"

#include <pthread.h>

typedef struct {
    server_t *server;
    pthread_t thread;
    fault_t fault;
    char own_address[MAX_ADDRESS_BYTES + 1]; /* for this machine to call */
    char invitation[MAX_ADDRESS_BYTES + 1];  /* for the others */
} host_t;

/* The arguments are those of `serve`, and must outlive it. After success, close it. */
bool host_open(host_t *host, const arguments_t *arguments, fault_t *fault);

/* Ends the race, if it still goes on. */
void host_close(host_t *host, fault_t *fault);

#endif
