/* Encrypts and authenticates one connection's packets, with libsodium: see chicane-protocol(5). */
#ifndef FORMATS_PROTOCOL_ENCRYPTED_CHANNEL_H
#define FORMATS_PROTOCOL_ENCRYPTED_CHANNEL_H

#include "formats/protocol/packet.h"

typedef struct {
    uint8_t bytes[KEY_BYTES];
} secret_t;

typedef struct {
    uint8_t public_keys[2][KEY_BYTES]; /* the client's and the server's */
    secret_t private_key;              /* wiped once there are the next two */
    secret_t sending_key, receiving_key;
    bool is_server;
    uint64_t sent[2];           /* counts: unreliable, reliable */
    uint64_t reliable_received; /* those come in order */
    uint64_t newest, recent;    /* the highest unreliable number received; a bit for each below */
} channel_t;

void channel_fill_randomly(uint8_t *bytes, size_t size);

/* Slow on purpose, unless the password is NULL. */
secret_t channel_hash_password(const char *password, const uint8_t salt[SALT_BYTES]);

/* Makes a key pair for this connection alone. Returns the public half. */
const uint8_t *channel_start(channel_t *channel, bool is_server);

/* Fails on a key that no honest peer would send. */
bool channel_agree(channel_t *channel, const uint8_t peer_key[KEY_BYTES],
                   const secret_t *password_hash);

void channel_encrypt(channel_t *channel, bytes_t *encrypted, const bytes_t *plain,
                     bool is_reliable);

/* Fails on anything but a packet that the peer encrypted and that has not been received before. */
bool channel_decrypt(channel_t *channel, bytes_t *plain, const uint8_t *data, size_t size);

/* Whether it claims to be the first reliable packet that its sender encrypted. */
bool channel_is_first(const uint8_t *data, size_t size);

/* Signs this connection with a key that the same secret gives again for the same salt. */
seat_proof_t channel_sign(const channel_t *channel, const secret_t *identity,
                          const uint8_t salt[SALT_BYTES]);
bool channel_verify(const channel_t *channel, const seat_proof_t *proof);

#endif
