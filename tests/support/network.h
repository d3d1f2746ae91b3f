/* A referee and its clients on a simulated network, which runs faster than real time. */
#ifndef TESTS_SUPPORT_NETWORK_H
#define TESTS_SUPPORT_NETWORK_H

#include "lib/net/client.h"
#include "lib/net/referee.h"

enum { NETWORK_CLIENTS = 40 };

typedef struct network network_t;

typedef struct {
    network_t *network;
    client_t client;
    race_session_t session;
    fault_t fault;
    int64_t start_tick;
    bool is_dead;              /* it neither receives nor sends */
    int64_t reliable_ticks[2]; /* when the last such packet arrives, each way */
    bytes_t given;             /* an input_t for each tick, as its driver meant it */
    bytes_t captured[2];       /* all that was sent to it, and by it, each after a u32 size */
    int32_t rollbacks;
} test_client_t;

typedef struct {
    int64_t clock_tick;
    int32_t peer;
    bool is_for_referee;
    bytes_t bytes;
} datagram_t;

struct network {
    int32_t delay_ticks, jitter_ticks, loss_percent; /* each way */
    uint32_t random;
    referee_t referee;
    race_session_t session;
    fault_t fault;
    test_client_t members[NETWORK_CLIENTS];
    int32_t member_count;
    datagram_t *datagrams;
    size_t datagram_count, datagram_capacity;
};

/* The AI drives the cars past `event.players`. */
network_t *network_open(const char *track_yaml, event_t event, const char *password);
void network_close(network_t *network);

/* A client whose car the AI drives. Its hello, password and identity may be changed until the next
 * tick. All start as one user. */
test_client_t *network_join(network_t *network, const char *name);

/* As if a member had sent these bytes, and they had arrived at once. */
void network_inject(network_t *network, const test_client_t *member, const void *data, size_t size);
void network_inject_encrypted(network_t *network, test_client_t *member, const bytes_t *packet);

/* Stops early if the referee has closed. */
void network_run(network_t *network, int64_t ticks);

#endif
