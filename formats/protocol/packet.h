/* What a server and its clients say to each other: see chicane-protocol(5). */
#ifndef FORMATS_PROTOCOL_PACKET_H
#define FORMATS_PROTOCOL_PACKET_H

#include "engine/state/car_state.h"
#include "formats/io/bytes.h"

enum {
    PROTOCOL_VERSION = 2,
    MAX_PACKET_BYTES = 32768,
    MAX_CHUNK_BYTES = 16384,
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
    PACKET_UPDATE,
    PACKET_HISTORY,
    PACKET_END,
    PACKET_CHALLENGE,
    PACKET_HELLO,
} packet_kind_t;

/* The first byte of a packet that holds one of those, encrypted. */
enum { ENCRYPTED_UNRELIABLE = 128, ENCRYPTED_RELIABLE };

typedef enum {
    REFUSED_VERSION = 1,
    REFUSED_PASSWORD,
    REFUSED_NO_ROOM,
    REFUSED_MALFORMED,
    REFUSED_FLOOD,
    REFUSED_DESYNC,
    REFUSED_SILENCE,
    REFUSED_CLOSING,
} refusal_reason_t;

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

/* A part of a packed setup. */
typedef struct {
    int32_t car;
    size_t whole_size, size;
    const uint8_t *bytes;
} setup_chunk_t;

/* The inputs of some cars for some ticks, as they are sent. */
typedef struct {
    ticks_t first_tick, ticks;
    int32_t cars;
    const uint8_t *bytes;
} input_block_t;

typedef struct {
    int32_t clock; /* the client's own, in ticks */
    ticks_t confirmed_tick;
    uint32_t checksum; /* the low half of the state hash there */
    input_block_t inputs;
} input_report_t;

typedef struct {
    int32_t offset; /* the race's tick when a report came, less that report's clock */
    input_block_t inputs;
} race_update_t;

typedef struct {
    ticks_t tick;
    uint64_t state_hash;
    char failure[UINT8_MAX + 1]; /* what stopped the server; otherwise empty */
} race_ending_t;

typedef struct {
    packet_kind_t kind;
    union {
        greeting_t greeting;
        challenge_t challenge;
        hello_t hello;
        refusal_t refusal;
        lobby_t lobby;
        setup_chunk_t chunk;
        input_report_t report;
        race_update_t update;
        input_block_t history;
        race_ending_t ending;
    };
} packet_t;

/* Returns what is wrong with the bytes, or NULL. The packet points into them. */
const char *packet_read(packet_t *packet, const uint8_t *data, size_t size);
void packet_write(bytes_t *bytes, const packet_t *packet);

/* The others are repeated until they no longer matter. */
bool packet_is_reliable(packet_kind_t kind);

void input_block_add(bytes_t *bytes, const input_t *input);
input_t input_block_get(const input_block_t *block, ticks_t tick, int32_t car);

#endif
