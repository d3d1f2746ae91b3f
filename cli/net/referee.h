/* The server's side of a race: it seats the clients, runs the true simulation, and tells them what
 * each tick's inputs were. Its only clock is its beat. */
#ifndef CLI_NET_REFEREE_H
#define CLI_NET_REFEREE_H

#include "cli/net/mail.h"
#include "cli/racing/run.h"

enum {
    NOBODY = -1,
    MAX_SPECTATORS = 32,
    MAX_PACKETS_PER_SECOND = 300,
    MAX_SERVED_TICKS = SECONDS(6 * 3600), /* all inputs are kept, for whoever joins late */
    MAX_ADDRESS_BYTES = 21,
    MAX_HELLO_BYTES = 320,
};

typedef enum {
    GUEST_NONE,
    GUEST_REFUSED,
    GUEST_STRANGER,
    GUEST_CHALLENGED, /* has been sent a key */
    GUEST_APPLICANT,  /* has said hello, which has not yet been opened */
    GUEST_VETTED,     /* knows the password */
    GUEST_ADMITTED,
    GUEST_BRIEFED, /* has been sent the setup */
    GUEST_READY,   /* and has answered */
} guest_stage_t;

typedef struct {
    guest_stage_t stage;
    int64_t stage_beat, heard_beat;
    char address[MAX_ADDRESS_BYTES + 1];
    channel_t channel;
    uint8_t sealed_hello[MAX_HELLO_BYTES];
    size_t sealed_hello_size;
    hello_t hello;
    int32_t car;
    int32_t allowance; /* of packets */
    ticks_t confirmed_tick, history_end;
    int32_t offset;
} guest_t;

typedef struct {
    ticks_t tick;
    input_t input;
} dated_input_t;

typedef struct {
    int32_t peer;                  /* or NOBODY */
    char name[MAX_NAME_BYTES + 1]; /* as its driver gave it */
    uint8_t key[KEY_BYTES];        /* which only that driver can sign with */
    dated_input_t coming[MAX_LEAD_TICKS], held;
} seat_t;

typedef enum { PHASE_GATHERING, PHASE_BRIEFING, PHASE_RACING, PHASE_CLOSING, PHASE_CLOSED } phase_t;

/* Fill in the first group, zero the rest, and start it. */
typedef struct {
    mail_t mail;
    run_t *run;       /* planned, and not begun */
    const char *path; /* of the replay, or NULL */
    unsigned flags;
    const char *password; /* or NULL */
    ticks_t cut_off;      /* how long the race goes on after the winner has finished */
    fault_t *fault;

    phase_t phase;
    int64_t beat, phase_beat;
    uint8_t salt[SALT_BYTES];
    secret_t password_hash;
    guest_t guests[MAX_PEERS];
    seat_t seats[MAX_CARS];
    bytes_t briefing;
    bytes_t inputs; /* of every tick, as they are sent */
    bytes_t checks; /* of every state */
    ending_t ending;
} referee_t;

void referee_start(referee_t *referee);
void referee_free(referee_t *referee);

/* A peer has connected, has sent something, or has gone. */
void referee_meet(referee_t *referee, int32_t peer, const char *address);
void referee_hear(referee_t *referee, int32_t peer, const uint8_t *data, size_t size);
void referee_part(referee_t *referee, int32_t peer);

/* Call it 60 times a second until the phase is PHASE_CLOSED. */
void referee_beat(referee_t *referee);

/* Ends the race where it is, and closes its replay. Go on beating, for the clients to learn
 * of it. */
void referee_stop(referee_t *referee);

#endif
