/* What a server and its clients say to each other: see chicane-protocol(5). */
#ifndef FORMATS_PROTOCOL_PACKET_H
#define FORMATS_PROTOCOL_PACKET_H

#include "engine/race/car.h"
#include "formats/io/bytes.h"

enum {
    PROTOCOL_VERSION = 2,
    MAX_PACKET_BYTES = 32768,
    MAX_PIECE_BYTES = 16384,
    MAX_PASSWORD_BYTES = 127,
    KEY_BYTES = 32,
    SALT_BYTES = 16,
    SIGNATURE_SIZE = 64,
    MAX_LEAD_TICKS = SECONDS(2), /* how far a client may drive past what has been confirmed */
    SILENCE_TICKS = SECONDS(10), /* after which either side gives the other up */
    HEARTBEAT_TICKS = 6,
    WIRE_INPUT_BYTES = 4,
    SPECTATOR = -1, /* in place of a car */
};

typedef enum {
    PACKET_GREETING = 1,
    PACKET_REFUSAL,
    PACKET_LOBBY,
    PACKET_WAITING,
    PACKET_SETUP,
    PACKET_REPORT,
    PACKET_NEWS,
    PACKET_HISTORY,
    PACKET_END,
    PACKET_CHALLENGE,
    PACKET_HELLO,
} packet_kind_t;

/* The first byte of a packet that holds one of those, encrypted. */
enum { SEALED_UNRELIABLE = 128, SEALED_RELIABLE };

typedef enum {
    REFUSED_VERSION = 1,
    REFUSED_PASSWORD,
    REFUSED_NO_ROOM,
    REFUSED_MALFORMED,
    REFUSED_FLOOD,
    REFUSED_DESYNC,
    REFUSED_SILENCE,
    REFUSED_CLOSING,
} reason_t;

typedef struct {
    int32_t version; /* if it is not ours, the rest is not read */
    uint8_t public_key[KEY_BYTES];
} greeting_t;

typedef struct {
    uint8_t public_key[KEY_BYTES], salt[SALT_BYTES];
    bool needs_password;
} challenge_t;

typedef struct {
    uint8_t key[KEY_BYTES], signature[SIGNATURE_SIZE];
} seat_proof_t;

typedef struct {
    int32_t road_physics, stunt_physics;
    bool is_spectator, shifts_by_hand;
    driver_kind_t driver_kind;
    char name[MAX_NAME_BYTES + 1];
    seat_proof_t proof;
} hello_t;

typedef struct {
    int32_t reason;
    char text[UINT8_MAX + 1];
} refusal_t;

typedef struct {
    int32_t car, players;
    char names[MAX_CARS][MAX_NAME_BYTES + 1]; /* empty for a free seat */
} lobby_t;

/* A part of a briefing. */
typedef struct {
    int32_t car;
    size_t whole_size, size;
    const uint8_t *bytes;
} piece_t;

/* The inputs of some cars for some ticks, as they are sent. */
typedef struct {
    ticks_t first_tick, ticks;
    int32_t cars;
    const uint8_t *bytes;
} strip_t;

typedef struct {
    int32_t clock; /* the client's own, in ticks */
    ticks_t confirmed_tick;
    uint32_t check; /* the low half of the state hash there */
    strip_t inputs;
} report_t;

typedef struct {
    int32_t offset; /* the race's tick when a report came, less that report's clock */
    strip_t inputs;
} news_t;

typedef struct {
    ticks_t tick;
    uint64_t state_hash;
    char failure[UINT8_MAX + 1]; /* what stopped the server; otherwise empty */
} ending_t;

typedef struct {
    packet_kind_t kind;
    union {
        greeting_t greeting;
        challenge_t challenge;
        hello_t hello;
        refusal_t refusal;
        lobby_t lobby;
        piece_t piece;
        report_t report;
        news_t news;
        strip_t history;
        ending_t ending;
    };
} packet_t;

/* Returns what is wrong with the bytes, or NULL. The packet points into them. */
const char *packet_read(packet_t *packet, const uint8_t *data, size_t size);
void packet_write(bytes_t *bytes, const packet_t *packet);

/* The others are repeated until they no longer matter. */
bool packet_is_reliable(packet_kind_t kind);

void strip_add_input(bytes_t *bytes, const input_t *input);
input_t strip_input(const strip_t *strip, ticks_t tick, int32_t car);

#endif
