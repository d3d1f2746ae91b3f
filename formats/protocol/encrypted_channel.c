#include "formats/protocol/encrypted_channel.h"

#include "formats/io/memory.h"

#include <sodium.h>
#include <string.h>

enum {
    FRAME_HEAD_BYTES = 9, /* a kind and a number, which are the nonce too */
    TAG_BYTES = crypto_aead_chacha20poly1305_ietf_ABYTES,
    NONCE_BYTES = crypto_aead_chacha20poly1305_ietf_NPUBBYTES,
    REPLAY_WINDOW = 64,
    ARGON2_PASSES = 2,
    ARGON2_BYTES = 64 << 20,
};

_Static_assert(KEY_BYTES == crypto_kx_PUBLICKEYBYTES && KEY_BYTES == crypto_sign_PUBLICKEYBYTES &&
                   SALT_BYTES == crypto_pwhash_SALTBYTES && SIGNATURE_SIZE == crypto_sign_BYTES,
               "the packets have room for libsodium's sizes");

static void require_sodium(void)
{
    if (sodium_init() < 0)
        memory_require(NULL);
}

void channel_fill_randomly(uint8_t *bytes, size_t size)
{
    require_sodium();
    randombytes_buf(bytes, size);
}

static secret_t keyed_hash(const uint8_t *bytes, size_t size, const secret_t *key)
{
    secret_t hash;
    crypto_generichash(hash.bytes, KEY_BYTES, bytes, size, key->bytes, KEY_BYTES);
    return hash;
}

secret_t channel_hash_password(const char *password, const uint8_t salt[SALT_BYTES])
{
    secret_t hash = {{0}};
    require_sodium();
    if (password == NULL)
        return keyed_hash(salt, SALT_BYTES, &hash);
    if (crypto_pwhash(hash.bytes, KEY_BYTES, password, strlen(password), salt, ARGON2_PASSES,
                      ARGON2_BYTES, crypto_pwhash_ALG_ARGON2ID13) != 0)
        memory_require(NULL);
    return hash;
}

const uint8_t *channel_start(channel_t *channel, bool is_server)
{
    require_sodium();
    *channel = (channel_t){.is_server = is_server};
    crypto_kx_keypair(channel->public_keys[is_server], channel->private_key.bytes);
    return channel->public_keys[is_server];
}

bool channel_agree(channel_t *channel, const uint8_t peer_key[KEY_BYTES],
                   const secret_t *password_hash)
{
    uint8_t keys[2][KEY_BYTES];
    memcpy(channel->public_keys[!channel->is_server], peer_key, KEY_BYTES);
    const bool ok =
        (channel->is_server ? crypto_kx_server_session_keys : crypto_kx_client_session_keys)(
            keys[0], keys[1], channel->public_keys[channel->is_server], channel->private_key.bytes,
            peer_key) == 0;
    if (ok) {
        channel->receiving_key = keyed_hash(keys[0], KEY_BYTES, password_hash);
        channel->sending_key = keyed_hash(keys[1], KEY_BYTES, password_hash);
    }
    sodium_memzero(keys, sizeof keys);
    sodium_memzero(&channel->private_key, sizeof channel->private_key);
    return ok;
}

void channel_encrypt(channel_t *channel, bytes_t *encrypted, const bytes_t *plain, bool is_reliable)
{
    uint8_t nonce[NONCE_BYTES] = {0};
    bytes_add_number(encrypted, is_reliable ? ENCRYPTED_RELIABLE : ENCRYPTED_UNRELIABLE, 1);
    bytes_add_number(encrypted, channel->sent[is_reliable]++, 8);
    memcpy(nonce, encrypted->data + encrypted->size - FRAME_HEAD_BYTES, FRAME_HEAD_BYTES);
    crypto_aead_chacha20poly1305_ietf_encrypt(bytes_room(encrypted, plain->size + TAG_BYTES), NULL,
                                              plain->data, plain->size, NULL, 0, NULL, nonce,
                                              channel->sending_key.bytes);
    encrypted->size += plain->size + TAG_BYTES;
}

static bool is_fresh(const channel_t *channel, uint64_t kind, uint64_t number)
{
    if (kind != ENCRYPTED_UNRELIABLE)
        return kind == ENCRYPTED_RELIABLE && number == channel->reliable_received;
    const uint64_t age = channel->newest - number;
    return number > channel->newest || (age < REPLAY_WINDOW && (channel->recent >> age & 1) == 0);
}

static void note_unreliable(channel_t *channel, uint64_t number)
{
    if (number > channel->newest) {
        const uint64_t advance = number - channel->newest;
        channel->recent = advance < REPLAY_WINDOW ? channel->recent << advance : 0;
        channel->newest = number;
    }
    channel->recent |= UINT64_C(1) << (channel->newest - number);
}

bool channel_decrypt(channel_t *channel, bytes_t *plain, const uint8_t *data, size_t size)
{
    cursor_t cursor = {data, size, false};
    const uint64_t kind = cursor_number(&cursor, 1);
    const uint64_t number = cursor_number(&cursor, 8);
    if (size < FRAME_HEAD_BYTES + TAG_BYTES || !is_fresh(channel, kind, number))
        return false;
    uint8_t nonce[NONCE_BYTES] = {0};
    memcpy(nonce, data, FRAME_HEAD_BYTES);
    if (crypto_aead_chacha20poly1305_ietf_decrypt(bytes_room(plain, cursor.left), NULL, NULL,
                                                  cursor.next, cursor.left, NULL, 0, nonce,
                                                  channel->receiving_key.bytes) != 0)
        return false;
    plain->size += cursor.left - TAG_BYTES;
    if (kind == ENCRYPTED_RELIABLE)
        channel->reliable_received++;
    else
        note_unreliable(channel, number);
    return true;
}

bool channel_is_first(const uint8_t *data, size_t size)
{
    cursor_t cursor = {data, size, false};
    return cursor_number(&cursor, 1) == ENCRYPTED_RELIABLE && cursor_number(&cursor, 8) == 0;
}

seat_proof_t channel_sign(const channel_t *channel, const secret_t *identity,
                          const uint8_t salt[SALT_BYTES])
{
    seat_proof_t proof;
    uint8_t private_key[crypto_sign_SECRETKEYBYTES];
    crypto_sign_seed_keypair(proof.key, private_key, keyed_hash(salt, SALT_BYTES, identity).bytes);
    crypto_sign_detached(proof.signature, NULL, (const uint8_t *)channel->public_keys,
                         sizeof channel->public_keys, private_key);
    sodium_memzero(private_key, sizeof private_key);
    return proof;
}

bool channel_verify(const channel_t *channel, const seat_proof_t *proof)
{
    return crypto_sign_verify_detached(proof->signature, (const uint8_t *)channel->public_keys,
                                       sizeof channel->public_keys, proof->key) == 0;
}
