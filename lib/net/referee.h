/* The server's side of a race: it seats the clients, runs the authoritative simulation, and tells
 * them what each tick's inputs were. Its only clock is the count of calls to referee_tick. */
#ifndef LIB_NET_REFEREE_H
#define LIB_NET_REFEREE_H

#include "lib/net/transport.h"
#include "lib/race/session.h"

enum {
    NOBODY = -1,
    MAX_SPECTATORS = 32,
    MAX_PACKETS_PER_SECOND = 300,
    MAX_SERVED_TICKS = SECONDS(6 * 3600), /* all inputs are kept, for whoever joins late */
    MAX_ADDRESS_BYTES = 21,
    MAX_HELLO_BYTES = 320,
};

typedef enum {
    REMOTE_NONE,
    REMOTE_REFUSED,
    REMOTE_CONNECTED,
    REMOTE_CHALLENGED,    /* has been sent a key */
    REMOTE_HELLO_PENDING, /* has said hello, which has not yet been decrypted */
    REMOTE_AUTHENTICATED, /* knows the password */
    REMOTE_ADMITTED,
    REMOTE_SETUP_SENT, /* has been sent the setup */
    REMOTE_READY,      /* and has answered */
} remote_stage_t;

typedef struct {
    remote_stage_t stage;
    int64_t stage_tick, received_tick;
    char address[MAX_ADDRESS_BYTES + 1];
    channel_t channel;
    uint8_t encrypted_hello[MAX_HELLO_BYTES];
    size_t encrypted_hello_size;
    hello_t hello;
    int32_t car;
    int32_t packet_budget;
    ticks_t confirmed_tick, history_end;
    int32_t offset;
} remote_client_t;

typedef struct {
    ticks_t tick;
    input_t input;
} dated_input_t;

typedef struct {
    int32_t peer;                  /* or NOBODY */
    char name[MAX_NAME_BYTES + 1]; /* as its driver gave it */
    uint8_t key[KEY_BYTES];        /* which only that driver can sign with */
    dated_input_t pending[MAX_LEAD_TICKS], held;
} referee_seat_t;

typedef enum {
    PHASE_LOBBY,
    PHASE_SENDING_SETUP,
    PHASE_RACING,
    PHASE_CLOSING,
    PHASE_CLOSED
} referee_phase_t;

/* Fill in the first group, zero the rest, and start it. */
typedef struct {
    transport_t transport;
    race_session_t *session; /* planned, and not begun */
    const char *password;    /* or NULL */
    ticks_t cut_off;         /* how long the race goes on after the winner has finished */
    fault_t *fault;

    referee_phase_t phase;
    int64_t clock_tick, phase_tick;
    uint8_t salt[SALT_BYTES];
    secret_t password_hash;
    remote_client_t remotes[MAX_PEERS];
    referee_seat_t seats[MAX_CARS];
    bytes_t packed_setup;
    bytes_t inputs;    /* of every tick, as they are sent */
    bytes_t checksums; /* of every state */
    race_ending_t ending;
} referee_t;

void referee_start(referee_t *referee);
void referee_free(referee_t *referee);

/* A peer has connected, has sent something, or has gone. */
void referee_on_connect(referee_t *referee, int32_t peer, const char *address);
void referee_on_receive(referee_t *referee, int32_t peer, const uint8_t *data, size_t size);
void referee_on_disconnect(referee_t *referee, int32_t peer);

/* Call it 60 times a second until the phase is PHASE_CLOSED. */
void referee_tick(referee_t *referee);

/* Ends the race and closes its replay. Go on calling referee_tick, to tell the clients. */
void referee_stop(referee_t *referee);

#endif
