/* Runs a referee on a UDP socket, in real time. */
#ifndef LIB_NET_SERVER_H
#define LIB_NET_SERVER_H

#include "lib/net/referee.h"
#include "lib/net/udp_socket.h"

#include <pthread.h>
#include <stdatomic.h>

enum { DEFAULT_CUT_OFF_TICKS = SECONDS(120) };

typedef struct {
    const char *address;  /* or NULL for the default */
    const char *password; /* or NULL */
    ticks_t cut_off;      /* how long the race goes on after the winner has finished */
} server_settings_t;

typedef struct {
    udp_socket_t *udp;
    referee_t referee;
    atomic_bool must_stop; /* for another thread to set */
} server_t;

/* Makes a race's settings those of a server, which has two players unless told otherwise. */
void server_adapt_race(race_settings_t *race);

/* Listens for the players of a planned session, which must outlive it. Returns NULL on a fault. */
server_t *server_open(race_session_t *session, const server_settings_t *settings, fault_t *fault);
void server_close(server_t *server);

/* Returns when the race is over or has been stopped, and the clients know. */
void server_run(server_t *server);

/* A server on a thread of its own, for a player who hosts a race. It keeps no replay, since that
 * player's own is the same. */
typedef struct {
    race_session_t *session;
    server_t *server;
    pthread_t thread;
    fault_t fault;
    char own_address[MAX_ADDRESS_BYTES + 1];    /* for this machine to connect to */
    char public_address[MAX_ADDRESS_BYTES + 1]; /* for the others */
} server_thread_t;

/* After success, stop it. */
bool server_thread_start(server_thread_t *hosted, race_settings_t race,
                         const server_settings_t *settings, fault_t *fault);

/* Ends the race, if it still goes on. */
void server_thread_stop(server_thread_t *hosted, fault_t *fault);

#endif
