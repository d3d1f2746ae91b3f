/* A referee at work on a socket, in true time. */
#ifndef CLI_NET_SERVER_H
#define CLI_NET_SERVER_H

#include "cli/net/link.h"
#include "cli/net/referee.h"

#include <stdatomic.h>

typedef struct {
    link_t *link;
    referee_t referee;
    run_t run;
    atomic_bool must_stop; /* for another thread to set */
} server_t;

extern const option_t server_options[];

/* Settles the race and listens. The arguments must outlive it. Returns NULL on a fault. */
server_t *server_open(const arguments_t *arguments, fault_t *fault);
void server_close(server_t *server);

/* Returns when the race is over or has been stopped, and the clients know. */
void server_run(server_t *server);

#endif
